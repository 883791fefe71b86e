//! What friends can play next: one game, or a tournament.

use std::{iter, sync::Arc, time::Duration};

use super::{
    Catalog, GameMode, OptionForm, catalog::parse_line, choices::AnyChosen, planner::expected,
};
use crate::{
    base::{Refusal, refuse, text::listed},
    engine::{ENTRANTS, PlannedGame, RoomConfig, TournamentConfig, TournamentFormat},
};

/// Goes among a game's own options, and takes a tournament's format or [`SINGLE_MATCH`].
const FORMAT_FLAG: &str = "--format";
pub const SINGLE_MATCH: &str = "one-match";
/// Roughly: a briefing, a look at the standings, and the host's word.
const AROUND_A_GAME: Duration = Duration::from_secs(25);
const BETWEEN_ROUNDS: Duration = Duration::from_secs(15);

/// Takes the format out of a command line.
fn split_format(options: &[String]) -> Result<(Vec<&str>, Option<TournamentFormat>), Refusal> {
    let (mut rest, mut format, mut words) = (Vec::new(), None, options.iter());
    while let Some(word) = words.next() {
        let value = match word.split_once('=') {
            Some((FORMAT_FLAG, value)) => value,
            None if word == FORMAT_FLAG => words.next().map_or("", String::as_str),
            _ => {
                rest.push(word.as_str());
                continue;
            }
        };
        format = if value == SINGLE_MATCH { None } else { Some(value.parse()?) };
    }
    Ok((rest, format))
}

impl Catalog {
    /// A config's choices, as they would be in a private room.
    fn chosen(&self, config: &RoomConfig) -> Option<Arc<dyn AnyChosen>> {
        self.find(&config.game).ok()?.mode_for_friends()?.chosen.read(config)
    }

    /// The mode for friends, with the choices that `last` was made from, or else the game's usual ones.
    fn mode_for_friends(&self, game: &str, last: Option<&RoomConfig>) -> Result<GameMode, Refusal> {
        let info = self.find(game)?;
        let Some(mut mode) = info.mode_for_friends().cloned() else {
            refuse!("{game} cannot be played in a private room", game = info.name);
        };
        if let Some(chosen) = last.and_then(|config| mode.chosen.read(config)) {
            mode.chosen = chosen;
        }
        Ok(mode)
    }

    /// A game's line of the set-up screen for friends, with its choices as `last` had them.
    pub fn form_for_friends(&self, game: &str, last: Option<&RoomConfig>) -> Option<OptionForm> {
        Some(OptionForm::new(self.mode_for_friends(game, last).ok()?, self.library()))
    }

    /// A game for friends. The typed `words` change only what they name, from `last`.
    pub fn planned_game(
        &self,
        game: &str,
        last: Option<&RoomConfig>,
        words: &[String],
    ) -> Result<PlannedGame, Refusal> {
        let (words, format) = split_format(words)?;
        let mode = self.mode_for_friends(game, last)?;
        // In a room, `--friend` goes without saying. The parser needs it to know which options fit.
        let line = parse_line(self.find(game)?, iter::once("--friend").chain(words))?;
        self.planned_game_of(mode.chosen.typed(&line, self.library())?.config, format)
    }

    /// As [`Self::planned_game`], but a tournament in this format, whichever the words name.
    pub fn tournament_of(
        &self,
        format: TournamentFormat,
        game: &str,
        last: Option<&RoomConfig>,
        words: &[String],
    ) -> Result<PlannedGame, Refusal> {
        let config = self.planned_game(game, last, words)?.config;
        self.planned_game_of(RoomConfig::clone(&config), Some(format))
    }

    /// A config for friends as one match, or with a format as a tournament.
    pub fn planned_game_of(
        &self,
        config: RoomConfig,
        format: Option<TournamentFormat>,
    ) -> Result<PlannedGame, Refusal> {
        let Some(format) = format else { return Ok(config.into()) };
        let info = self.find(&config.game)?;
        let Some(each_match) = (info.tournament_match)(&config) else {
            refuse!("A tournament needs a game for two, and {game} is not one", game = info.name);
        };
        let tournament = TournamentConfig { format, config: each_match.into() };
        Ok(PlannedGame { config: config.into(), tournament: Some(tournament) })
    }

    /// The options that would set a private room up like this, each as `--flag=value`.
    pub fn flags(&self, config: &RoomConfig) -> Option<Vec<String>> {
        Some(self.chosen(config)?.flags())
    }

    /// How a planned game's matches differ from the usual in ways that its label does not say.
    pub fn describe_settings(&self, planned_game: &PlannedGame) -> Option<String> {
        let config = planned_game.tournament.as_ref().map_or(&planned_game.config, |it| &it.config);
        let differences = self.chosen(config)?.differences();
        (!differences.is_empty())
            .then(|| format!("With {settings}.", settings = listed(differences)))
    }

    /// "Bingo, staged", "Notakto knockout, 3 boards".
    pub fn label(&self, planned_game: &PlannedGame) -> String {
        let name = self.name(&planned_game.config.game);
        let label = match &planned_game.tournament {
            Some(tournament) => format!("{name} {format}", format = tournament.format.in_words()),
            None => name,
        };
        match self.chosen(&planned_game.config) {
            Some(chosen) => format!("{label}, {summary}", summary = chosen.summary()),
            None => label,
        }
    }

    pub(super) fn match_length(&self, config: &RoomConfig, people: usize) -> Duration {
        self.chosen(config).map(|chosen| chosen.length(people)).unwrap_or_default()
    }

    /// Roughly. Winner stays is reckoned at one turn for everyone.
    pub fn length(&self, planned_game: &PlannedGame, people: usize) -> Duration {
        let each = self.match_length(&planned_game.config, people);
        let play = match &planned_game.tournament {
            Some(tournament) if ENTRANTS.contains(&people) => {
                (each + BETWEEN_ROUNDS) * tournament.format.rounds(people).unwrap_or(people as u32)
            }
            _ => each,
        };
        play + AROUND_A_GAME
    }

    /// Roughly, for all of them.
    pub fn minutes(&self, planned_games: &[PlannedGame], people: usize) -> u64 {
        let lengths = planned_games.iter().map(|it| self.length(it, expected(people)).as_secs());
        lengths.sum::<u64>().div_ceil(60)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{engine::CatalogForRooms, games::GamesConfig};

    fn words(line: &str) -> Vec<String> {
        line.split_whitespace().map(String::from).collect()
    }

    #[test]
    fn every_form_for_friends_is_read_back_from_its_config_and_from_its_flags() {
        let catalog = Catalog::new(&GamesConfig::default());
        for game in catalog.games().iter().map(|info| info.id) {
            let mut form = catalog.form_for_friends(game, None).unwrap();
            for _ in 0..9 {
                for at in 0..form.fields().len() {
                    form.set(at, form.fields()[at].neighbour(1));
                }
                let config = form.request().config;
                assert_eq!(*catalog.planned_game(game, Some(&config), &[]).unwrap().config, config);
                let flags = catalog.flags(&config).unwrap();
                let from_flags = catalog.planned_game(game, None, &flags).unwrap().config;
                assert_eq!(
                    (catalog.title(&from_flags, None), catalog.flags(&from_flags)),
                    (catalog.title(&config, None), Some(flags))
                );
                let shown = catalog.form_for_friends(game, Some(&config)).unwrap();
                // One choice can overrule another, as Bingo's words do its number of cards.
                assert_eq!(shown.request().config, config);
            }
        }
    }

    #[test]
    fn a_typed_line_changes_only_what_it_names() {
        let catalog = Catalog::new(&GamesConfig::default());
        for (game, first, then, flags) in [
            (
                "notakto",
                "--boards 5 --first them",
                "--clock 7",
                "--boards=5 --first=them --clock=7",
            ),
            ("notakto", "--boards 5 --clock 7", "--boards 3", "--boards=3 --first=me --clock=7"),
            (
                "four-in-a-row",
                "--first them --clock 7",
                "--first me --clock 0",
                "--first=me --clock=0",
            ),
            (
                "bingo",
                "--pattern x --pace 0.25 --cards 2",
                "--balls 90",
                "--pattern=90-ball --pace=0.25 --daub=auto --cards=2 --house-bots=0",
            ),
            (
                "snake",
                "--speed fast --house-bots 2",
                "--rounds 1",
                "--speed=fast --rounds=1 --house-bots=2 --bot-level=medium",
            ),
        ] {
            let last = catalog.planned_game(game, None, &words(first)).unwrap().config;
            let next = catalog.planned_game(game, Some(&last), &words(then)).unwrap().config;
            assert_eq!(catalog.flags(&next).unwrap(), words(flags));
        }
    }

    #[test]
    fn a_tournament_has_a_clock_and_decides_who_moves_first() {
        let catalog = Catalog::new(&GamesConfig::default());
        let knockout = |game, line| {
            catalog.tournament_of(TournamentFormat::Knockout, game, None, &words(line))
        };
        for (line, clock) in [("--first them", "30"), ("--first them --clock 7", "7")] {
            let planned_game = knockout("notakto", line).unwrap();
            assert_eq!(
                catalog.describe_settings(&planned_game).unwrap(),
                format!("With {clock} seconds a move.")
            );
            assert_eq!(catalog.flags(&planned_game.config).unwrap()[1], "--first=them");
            let each_match = catalog.flags(&planned_game.tournament.unwrap().config).unwrap();
            assert_eq!(each_match, words(&format!("--boards=3 --first=me --clock={clock}")));
        }
        assert!(knockout("bingo", "").unwrap_err().to_string().contains("a game for two"));
    }

    #[test]
    fn settings_say_only_what_differs_from_the_usual() {
        let catalog = Catalog::new(&GamesConfig::default());
        let described = |game, line| {
            catalog.describe_settings(&catalog.planned_game(game, None, &words(line)).unwrap())
        };
        for game in ["bingo", "notakto", "four-in-a-row", "liars-dice", "snake"] {
            assert_eq!(described(game, ""), None, "{game}");
        }
        assert_eq!(
            described("bingo", "--cards 2 --pace 1").unwrap(),
            "With a call a second and 2 cards each."
        );
        assert_eq!(
            described("snake", "--house-bots 1 --bot-level hard").unwrap(),
            "With 1 hard bot."
        );
    }

    #[test]
    fn a_form_keeps_a_value_that_it_does_not_offer_and_ignores_one_that_it_lacks() {
        let catalog = Catalog::new(&GamesConfig::default());
        let last = catalog.planned_game("four-in-a-row", None, &words("--clock 7")).unwrap().config;
        let mut form = catalog.form_for_friends("four-in-a-row", Some(&last)).unwrap();
        assert_eq!(form.fields()[1].values, ["0", "15", "30", "60", "7"]);
        for (field, value) in [(1, 0), (1, 4), (1, 5), (2, 0)] {
            form.set(field, value);
        }
        assert_eq!(form.request().config, *last);
    }
}
