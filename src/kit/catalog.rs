use std::{collections::BTreeMap, sync::Arc};

use super::{Info, Library, Variant, planner};
use crate::{
    base::{Refusal, RefusalKind, refuse, text},
    engine::{
        Achievement, Facet, Fixture, Leaderboard, Occasion, Pack, PackName, Repertoire, Rulebook,
        Rules, milestones,
    },
};

pub const GAME_KEYS: &str = "1234567890";

pub struct Catalog {
    cabinets: Vec<Info>,
    /// Nobody can play these, but all that is stored of them can still be read.
    switched_off: Vec<Info>,
    /// Of both kinds, in order.
    ids: Vec<&'static str>,
    variants: Vec<Variant>,
    library: Library,
}

impl Catalog {
    pub fn of(all: Vec<Info>, disabled: &[&str], library: Library) -> Self {
        let (ids, mut variants) = (all.iter().map(|cabinet| cabinet.id).collect(), Vec::new());
        for cabinet in &all {
            for mut variant in cabinet.variants.iter().copied() {
                variant.rules.is_offered = !disabled.contains(&cabinet.id);
                variants.push(variant);
            }
        }
        let (switched_off, cabinets) =
            all.into_iter().partition(|cabinet| disabled.contains(&cabinet.id));
        Self { cabinets, switched_off, ids, variants, library }
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn switched_off(&self) -> &[Info] {
        &self.switched_off
    }

    pub fn is_switched_off(&self, game: &str) -> bool {
        self.switched_off.iter().any(|cabinet| cabinet.id == game)
    }

    fn installed(&self, game: &str) -> Option<&Info> {
        let mut all = self.cabinets.iter().chain(&self.switched_off);
        all.find(|cabinet| cabinet.id.eq_ignore_ascii_case(game.trim()))
    }

    /// The digit that opens a game. Switching another off does not change it.
    pub fn key(&self, game: &str) -> Option<char> {
        GAME_KEYS.chars().nth(self.ids.iter().position(|id| *id == game)?)
    }

    /// Those that can be played.
    pub fn cabinets(&self) -> &[Info] {
        &self.cabinets
    }

    pub fn find(&self, game: &str) -> Result<&Info, Refusal> {
        let ids = || self.cabinets.iter().map(|cabinet| cabinet.id);
        match self.installed(game) {
            Some(cabinet) if self.is_switched_off(cabinet.id) => {
                refuse!(NotFound: "The host has switched {} off", cabinet.name)
            }
            Some(cabinet) => Ok(cabinet),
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
        self.installed(game).map_or(game, |cabinet| cabinet.name).into()
    }

    /// `None` for a board that this arcade does not have.
    pub fn board(&self, game: &str, board: &str) -> Option<&'static Leaderboard> {
        self.installed(game)?.boards.iter().find(|offered| offered.id == board)
    }

    /// Every way that some board can be narrowed, once each.
    pub fn facets(&self) -> impl Iterator<Item = &'static Facet> {
        let facets =
            self.cabinets.iter().flat_map(|cabinet| cabinet.boards).flat_map(|board| board.facets);
        facets.map(|facet| (facet.name, facet)).collect::<BTreeMap<_, _>>().into_values()
    }

    /// A room's tally of prizes outlasts a change of game, so it has one name in all.
    pub fn prize_name(&self) -> &'static str {
        let mut boards = self.cabinets.iter().flat_map(|cabinet| cabinet.boards);
        boards.find_map(|board| board.prize).unwrap_or("prize")
    }

    /// Each with its game, after those that belong to none.
    pub fn achievements(&self) -> Vec<(Option<&'static str>, &'static Achievement)> {
        let general = milestones::FOR_ANY_GAME.iter().chain(milestones::FOR_GAME_NIGHTS);
        let mut all: Vec<_> = general.map(|achievement| (None, achievement)).collect();
        for cabinet in self.cabinets.iter().chain(&self.switched_off) {
            for achievement in
                cabinet.variants.iter().flat_map(|variant| variant.rules.properties.achievements)
            {
                // Older versions of the rules have the same ones.
                if all.iter().all(|(_, listed)| listed.id != achievement.id) {
                    all.push((Some(cabinet.id), achievement));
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
    #[cfg(test)]
    pub fn request(&self, game: &str, words: &[String]) -> Result<super::PlayRequest, Refusal> {
        let cabinet = self.find(game)?;
        cabinet.request(&parse_line(cabinet, words.iter().map(String::as_str))?, &self.library)
    }
}

/// Parses the options that someone typed after a game's name.
pub(super) fn parse_line<'a>(
    cabinet: &Info,
    words: impl Iterator<Item = &'a str>,
) -> Result<clap::ArgMatches, Refusal> {
    cabinet
        .command()
        .no_binary_name(true)
        .args_override_self(true)
        .try_get_matches_from(words)
        .map_err(|error| RefusalKind::Invalid.because(error.to_string()))
}

impl Repertoire for Catalog {
    fn suggest(&self, occasion: Occasion) -> Vec<Fixture> {
        planner::suggest(self, occasion)
    }

    fn stand_in(&self, fixture: &Fixture, occasion: Occasion) -> Option<Fixture> {
        planner::stand_in(self, fixture, occasion)
    }

    fn goal(&self, game: &str) -> &'static str {
        self.installed(game).map_or("", |cabinet| cabinet.briefing.goal)
    }

    fn label(&self, fixture: &Fixture) -> String {
        Catalog::label(self, fixture)
    }

    fn pack(&self, name: &PackName) -> Result<Arc<Pack>, Refusal> {
        self.library.find(name)
    }
}
