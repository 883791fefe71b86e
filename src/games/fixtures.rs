//! What friends can play next: one game, a tournament, or a whole evening of them.

use std::time::Duration;

use super::{Catalog, Mode, Setup};
use crate::{
    base::{Refusal, refuse},
    engine::{ENTRANTS, Fixture, RoomConfig, TournamentConfig, TournamentFormat},
};

/// Goes among a game's own options, and takes a tournament's format or [`SINGLE_MATCH`].
pub const FORMAT_FLAG: &str = "--format";
pub const SINGLE_MATCH: &str = "one-match";
const NO_CLOCK: &str = "--clock=0";
const TOURNAMENT_CLOCK: &str = "--clock=30";
const SHORTEST_EVENING: Duration = Duration::from_mins(28);
const LONGEST_EVENING: Duration = Duration::from_mins(34);
/// Beyond this a suggested tournament is a knockout, which leaves time for the other games.
const LONGEST_ROUND_ROBIN: Duration = Duration::from_mins(13);
const MOST_SUGGESTED: usize = 20;

/// Takes the format out of a command line.
fn split_format(options: &[String]) -> Result<(Vec<String>, Option<TournamentFormat>), Refusal> {
    let (mut rest, mut format, mut words) = (Vec::new(), None, options.iter());
    while let Some(word) = words.next() {
        let value = match word.split_once('=') {
            Some((FORMAT_FLAG, value)) => value,
            None if word == FORMAT_FLAG => words.next().map_or("", String::as_str),
            _ => {
                rest.push(word.clone());
                continue;
            }
        };
        format = if value == SINGLE_MATCH { None } else { Some(value.parse()?) };
    }
    Ok((rest, format))
}

impl Catalog {
    pub fn setup(&self, config: &RoomConfig, people: usize) -> Option<Setup> {
        self.find(&config.game).ok()?.setup(config, people)
    }

    fn options_of(&self, config: &RoomConfig) -> Vec<String> {
        self.setup(config, config.fewest_people).map(|setup| setup.options).unwrap_or_default()
    }

    /// A game's line of the set-up screen for friends, with its choices as `last` had them.
    pub fn mode_for_friends(&self, game: &str, last: Option<&RoomConfig>) -> Option<Mode> {
        let modes = self.find(game).ok()?.modes();
        let mut mode = modes.into_iter().find(|mode| mode.for_friends)?;
        let options = last.map(|config| self.options_of(config)).unwrap_or_default();
        mode.choices.iter_mut().for_each(|choice| choice.follow(&options));
        Some(mode)
    }

    fn private_config(&self, game: &str, options: &[String]) -> Result<RoomConfig, Refusal> {
        let cabinet = self.find(game)?;
        let Some(mode) = cabinet.modes().into_iter().find(|mode| mode.for_friends) else {
            refuse!("{} cannot be played in a private room", cabinet.name());
        };
        Ok(self.request(game, &[&mode.options, options].concat())?.config)
    }

    /// A game for friends. `options` change only what they name, from `last`.
    pub fn fixture(
        &self,
        game: &str,
        last: Option<&RoomConfig>,
        options: &[String],
    ) -> Result<Fixture, Refusal> {
        let (changes, format) = split_format(options)?;
        let earlier = last.map(|config| self.options_of(config)).unwrap_or_default();
        let config = self.private_config(game, &[earlier, changes].concat())?;
        let tournament = format.map(|format| self.tournament(format, &config)).transpose()?;
        Ok(Fixture { config: config.into(), tournament })
    }

    fn tournament(
        &self,
        format: TournamentFormat,
        game: &RoomConfig,
    ) -> Result<TournamentConfig, Refusal> {
        if !game.is_for_two() {
            refuse!("A tournament needs a game for two, and {} is not one", self.name(&game.game));
        }
        let mut options = self.options_of(game);
        // Without a clock, one no-show would stop everyone.
        if options.iter().any(|option| option == NO_CLOCK) {
            options.push(TOURNAMENT_CLOCK.into());
        }
        options.push("--first=me".into());
        Ok(TournamentConfig { format, config: self.private_config(&game.game, &options)?.into() })
    }

    /// "Bingo, staged", "Notakto knockout, 3 boards".
    pub fn label(&self, fixture: &Fixture) -> String {
        let mut label = self.name(&fixture.config.game);
        if let Some(tournament) = &fixture.tournament {
            label += &format!(" {}", tournament.format.in_words());
        }
        match self.setup(&fixture.config, fixture.config.fewest_people) {
            Some(setup) => format!("{label}, {}", setup.summary),
            None => label,
        }
    }

    /// Roughly. Winner stays is reckoned at one turn for everyone.
    pub fn length(&self, fixture: &Fixture, people: usize) -> Duration {
        let each =
            self.setup(&fixture.config, people).map(|setup| setup.length).unwrap_or_default();
        match &fixture.tournament {
            Some(tournament) if ENTRANTS.contains(&people) => {
                each * tournament.format.rounds(people).unwrap_or(people as u32)
            }
            _ => each,
        }
    }

    /// The setup as a fixture in which all these people play, if there is one.
    fn suited(&self, game: &str, options: &[&str], people: usize) -> Option<Fixture> {
        let options: Vec<_> = options.iter().map(ToString::to_string).collect();
        let single = self.fixture(game, None, &options).ok()?;
        if (single.config.fewest_people..=single.config.most_people).contains(&people) {
            return Some(single);
        } else if !ENTRANTS.contains(&people) {
            return None;
        }
        let as_tournament = |format| {
            let tournament = Some(self.tournament(format, &single.config).ok()?);
            Some(Fixture { tournament, ..single.clone() })
        };
        let round_robin = as_tournament(TournamentFormat::RoundRobin)?;
        if self.length(&round_robin, people) <= LONGEST_ROUND_ROBIN {
            return Some(round_robin);
        }
        as_tournament(TournamentFormat::Knockout)
    }

    /// About half an hour of the games in turn, with nobody left out of any.
    pub fn suggest_playlist(&self, people: usize) -> Vec<Fixture> {
        let (mut playlist, mut total) = (Vec::new(), Duration::ZERO);
        for turn in 0..MOST_SUGGESTED {
            for cabinet in self.cabinets() {
                let options = cabinet.party_games().iter().cycle().nth(turn);
                let fixture =
                    options.and_then(|options| self.suited(cabinet.id(), options, people.max(1)));
                let Some(fixture) = fixture else { continue };
                let length = self.length(&fixture, people);
                if total + length <= LONGEST_EVENING {
                    total += length;
                    playlist.push(fixture);
                }
                if total >= SHORTEST_EVENING || playlist.len() == MOST_SUGGESTED {
                    return playlist;
                }
            }
        }
        playlist
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GamesConfig;

    #[test]
    fn a_suggested_evening_takes_about_half_an_hour_and_leaves_nobody_out() {
        let catalog = Catalog::new(&GamesConfig::default());
        for people in 1..=40 {
            let playlist = catalog.suggest_playlist(people);
            let total: Duration =
                playlist.iter().map(|fixture| catalog.length(fixture, people)).sum();
            assert!((SHORTEST_EVENING..=LONGEST_EVENING).contains(&total), "{people}: {total:?}");
            for Fixture { config, tournament } in &playlist {
                let seats = if tournament.is_some() {
                    ENTRANTS
                } else {
                    config.fewest_people..=config.most_people
                };
                assert!(seats.contains(&people), "{people} in {}", config.title);
            }
        }
    }

    #[test]
    fn every_setup_for_friends_is_opened_again_by_its_own_options() {
        let catalog = Catalog::new(&GamesConfig::default());
        for game in catalog.cabinets().iter().map(|cabinet| cabinet.id()) {
            let mut mode = catalog.mode_for_friends(game, None).unwrap();
            for _ in 0..9 {
                mode.choices.iter_mut().for_each(|choice| choice.turn(1));
                let config = catalog.request(game, &mode.command_line()).unwrap().config;
                assert_eq!(*catalog.fixture(game, Some(&config), &[]).unwrap().config, config);
                let shown = catalog.mode_for_friends(game, Some(&config)).unwrap();
                assert_eq!(shown.command_line(), mode.command_line());
            }
        }
    }
}
