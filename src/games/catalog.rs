use std::collections::BTreeMap;

use super::{Cabinet, Request, Variant};
use crate::{
    base::{Refusal, RefusalKind, refuse, text},
    engine::{Achievement, Facet, Leaderboard, Rulebook, Rules, milestones},
};

pub struct Catalog {
    cabinets: Vec<Box<dyn Cabinet>>,
    variants: Vec<Variant>,
}

impl Catalog {
    pub fn of(cabinets: Vec<Box<dyn Cabinet>>) -> Self {
        let variants = cabinets.iter().flat_map(|cabinet| cabinet.variants()).collect();
        Self { cabinets, variants }
    }

    pub fn cabinets(&self) -> &[Box<dyn Cabinet>] {
        &self.cabinets
    }

    pub fn find(&self, game: &str) -> Result<&dyn Cabinet, Refusal> {
        let ids = || self.cabinets.iter().map(|cabinet| cabinet.id());
        match self.cabinets.iter().find(|cabinet| cabinet.id().eq_ignore_ascii_case(game.trim())) {
            Some(cabinet) => Ok(&**cabinet),
            None => refuse!(
                NotFound: "There is no game called {}. The games are {}.{}",
                text::quoted(game),
                text::listed(ids()),
                text::suggestion(game, ids())
            ),
        }
    }

    /// What people call the game that is stored under this id.
    pub fn name(&self, game: &str) -> String {
        self.find(game).map_or(game, |cabinet| cabinet.name()).into()
    }

    /// `None` for a board that is stored but no longer offered.
    pub fn board(&self, game: &str, board: &str) -> Option<&'static Leaderboard> {
        self.find(game).ok()?.boards().iter().find(|offered| offered.id == board)
    }

    /// Every way that some board can be narrowed, once each.
    pub fn facets(&self) -> impl Iterator<Item = &'static Facet> {
        let facets = self
            .cabinets
            .iter()
            .flat_map(|cabinet| cabinet.boards())
            .flat_map(|board| board.facets);
        facets.map(|facet| (facet.name, facet)).collect::<BTreeMap<_, _>>().into_values()
    }

    /// A room's tally of prizes outlasts a change of game, so it has one name in all.
    pub fn prize_name(&self) -> &'static str {
        self.cabinets.iter().find_map(|cabinet| cabinet.prize_name()).unwrap_or("prize")
    }

    /// Each with its game, after those that belong to none.
    pub fn achievements(&self) -> Vec<(Option<&'static str>, &'static Achievement)> {
        let general = milestones::FOR_ANY_GAME.iter().chain(milestones::FOR_GAME_NIGHTS);
        let mut all: Vec<_> = general.map(|achievement| (None, achievement)).collect();
        for cabinet in &self.cabinets {
            for achievement in
                cabinet.variants().iter().flat_map(|variant| variant.rules.achievements)
            {
                // Older versions of the rules have the same ones.
                if all.iter().all(|(_, listed)| listed.id != achievement.id) {
                    all.push((Some(cabinet.id()), achievement));
                }
            }
        }
        all
    }

    pub fn rulebook(&self) -> Rulebook {
        Rulebook(self.variants.iter().map(|variant| variant.rules).collect())
    }

    pub fn variant(&self, rules: Rules) -> Variant {
        let same = |variant: &&Variant| {
            (variant.rules.id, variant.rules.version) == (rules.id, rules.version)
        };
        *self.variants.iter().find(same).expect("all rules come from the catalog")
    }

    /// What `play GAME` with these options asks for.
    pub fn request(&self, game: &str, options: &[String]) -> Result<Request, Refusal> {
        let cabinet = self.find(game)?;
        let command = cabinet
            .options(clap::Command::new(cabinet.id()))
            .no_binary_name(true)
            .args_override_self(true);
        cabinet.request(
            &command
                .try_get_matches_from(options)
                .map_err(|error| RefusalKind::Invalid.because(error.to_string()))?,
        )
    }
}
