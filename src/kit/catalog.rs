use std::collections::BTreeMap;

use super::{Company, Daily, GameInfo, Library, Ruleset};
use crate::{
    base::{Refusal, RefusalKind, refuse, text},
    engine::{Achievement, Facet, Leaderboard, Rulebook, Rules, milestones},
    store::DailyRow,
};

/// The digits, and then letters that the lobby has no other use for.
pub const GAME_KEYS: &str = "1234567890kviz";

pub struct Catalog {
    games: Vec<GameInfo>,
    /// Nobody can play these, but all that is stored of them can still be read.
    switched_off: Vec<GameInfo>,
    /// Of every game in the lobby's order, including any that are switched off.
    ids: Vec<&'static str>,
    groups: [Vec<usize>; 3],
    rulesets: Vec<Ruleset>,
    library: Library,
}

impl Catalog {
    pub fn of(all: Vec<GameInfo>, disabled: &[&str]) -> Self {
        let (ids, mut rulesets) = (all.iter().map(|info| info.id).collect(), Vec::new());
        for info in &all {
            for mut ruleset in info.rulesets.iter().copied() {
                ruleset.rules.is_offered = !disabled.contains(&info.id);
                rulesets.push(ruleset);
            }
        }
        let (switched_off, games): (_, Vec<_>) =
            all.into_iter().partition(|info| disabled.contains(&info.id));
        let groups = Company::ALL.map(|company| {
            let mut group: Vec<_> =
                (0..games.len()).filter(|&at| games[at].company == company).collect();
            group.sort_by_key(|&at| !games[at].is_puzzle());
            group
        });
        Self { games, switched_off, ids, groups, rulesets, library: Library::default() }
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    pub fn switched_off(&self) -> &[GameInfo] {
        &self.switched_off
    }

    pub fn is_switched_off(&self, game: &str) -> bool {
        self.switched_off.iter().any(|info| info.id == game)
    }

    pub(super) fn installed(&self, game: &str) -> Option<&GameInfo> {
        let mut all = self.games.iter().chain(&self.switched_off);
        all.find(|info| info.id.eq_ignore_ascii_case(game.trim()))
    }

    /// The key that opens a game. Switching another off does not change it.
    pub fn key(&self, game: &str) -> Option<char> {
        GAME_KEYS.chars().nth(self.ids.iter().position(|id| *id == game)?)
    }

    /// The games that can be played.
    pub fn games(&self) -> &[GameInfo] {
        &self.games
    }

    pub fn find(&self, game: &str) -> Result<&GameInfo, Refusal> {
        let ids = || self.games.iter().map(|info| info.id);
        match self.installed(game) {
            Some(info) if self.is_switched_off(info.id) => {
                refuse!(NotFound: "The host has switched {game} off", game = info.name)
            }
            Some(info) => Ok(info),
            None => refuse!(
                NotFound: "There is no game called {game}. The games are {games}.{suggestion}",
                game = text::quoted(game),
                games = text::listed(ids()),
                suggestion = text::suggestion(game, ids())
            ),
        }
    }

    /// What people call the game that is stored under this id.
    pub fn name(&self, game: &str) -> String {
        self.installed(game).map_or(game, |info| info.name).into()
    }

    pub fn is_puzzle(&self, game: &str) -> bool {
        self.installed(game).is_some_and(GameInfo::is_puzzle)
    }

    /// The line with which a player shares a try at the game's daily.
    pub fn describe_share(&self, game: &str, figures: &serde_json::Value) -> String {
        let daily = self.installed(game).and_then(|info| info.daily.as_ref());
        daily.and_then(|daily| (daily.describe_share)(figures)).unwrap_or_default()
    }

    /// A try at the game's daily, in a word or two.
    pub fn describe_try(&self, daily: &DailyRow) -> String {
        let of_game = self.installed(&daily.game).and_then(|info| info.daily.as_ref());
        match (of_game.and_then(|it| (it.describe_result)(&daily.share)), daily.score) {
            (Some(result), _) => result,
            (None, Some(score)) => score.to_string(),
            (None, None) if daily.first_won => "solved".into(),
            (None, None) => "tried".into(),
        }
    }

    /// The places in [`Self::games`] of those that are for that company, with the puzzles first.
    pub fn games_for(&self, company: Company) -> &[usize] {
        &self.groups[company as usize]
    }

    /// Each game that has a daily, in the lobby's order.
    pub fn dailies(&self) -> impl Iterator<Item = (&GameInfo, &Daily)> {
        let games = self.groups.iter().flatten().map(|&at| &self.games[at]);
        games.filter_map(|info| Some((info, info.daily.as_ref()?)))
    }

    /// `None` for a board that this arcade does not have.
    pub fn board(&self, game: &str, board: &str) -> Option<&'static Leaderboard> {
        self.installed(game)?.boards.iter().find(|offered| offered.id == board)
    }

    /// Every way that some board can be narrowed, once each.
    pub fn facets(&self) -> impl Iterator<Item = &'static Facet> {
        let facets = self.games.iter().flat_map(|info| info.boards).flat_map(|board| board.facets);
        facets.map(|facet| (facet.name, facet)).collect::<BTreeMap<_, _>>().into_values()
    }

    /// A room's tally of prizes outlasts a change of game, so it has one name in all.
    pub fn prize_name(&self) -> &'static str {
        let mut boards = self.games.iter().flat_map(|info| info.boards);
        boards.find_map(|board| board.prize).unwrap_or("prize")
    }

    /// Each achievement with its game's id. The general ones have none, and come first.
    pub fn achievements(&self) -> Vec<(Option<&'static str>, &'static Achievement)> {
        let general = milestones::FOR_ANY_GAME.iter().chain(milestones::FOR_GAME_NIGHTS);
        let mut all: Vec<_> = general.map(|achievement| (None, achievement)).collect();
        for info in self.games.iter().chain(&self.switched_off) {
            for achievement in info.rulesets.iter().flat_map(|it| it.rules.properties.achievements)
            {
                // Older versions of the rules list the same achievements again.
                if all.iter().all(|(_, listed)| listed.id != achievement.id) {
                    all.push((Some(info.id), achievement));
                }
            }
        }
        all
    }

    pub fn rulebook(&self) -> Rulebook {
        Rulebook(self.rulesets.iter().map(|ruleset| ruleset.rules).collect())
    }

    pub fn ruleset(&self, rules: Rules) -> Ruleset {
        let same = |it: &&Ruleset| (it.rules.id, it.rules.version) == (rules.id, rules.version);
        *self.rulesets.iter().find(same).expect("all rules come from the catalog")
    }

    /// What `play GAME` with these options asks for.
    #[cfg(test)]
    pub fn request(&self, game: &str, words: &[String]) -> Result<super::PlayRequest, Refusal> {
        let info = self.find(game)?;
        info.request(&parse_line(info, words.iter().map(String::as_str))?, &self.library)
    }
}

/// Parses the options that someone typed after a game's name.
pub(super) fn parse_line<'a>(
    info: &GameInfo,
    words: impl Iterator<Item = &'a str>,
) -> Result<clap::ArgMatches, Refusal> {
    info.command()
        .no_binary_name(true)
        .args_override_self(true)
        .try_get_matches_from(words)
        .map_err(|error| RefusalKind::Invalid.because(error.to_string()))
}
