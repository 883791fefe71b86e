//! Suggests a game night: something easy, and then games in which everyone acts at once, with a
//! short one after each.

use std::{sync::Arc, time::Duration};

use super::Catalog;
use crate::{
    base::Refusal,
    engine::{
        Access, CatalogForRooms, EveningNeeds, LONGEST_PLAYLIST, Pack, PackName, PlannedGame,
        RoomConfig, Start, TournamentFormat,
    },
};

/// A host who is still alone is waiting for friends.
const USUAL_COMPANY: usize = 4;
/// How far an evening may be from the length that was asked for.
const LEEWAY: Duration = Duration::from_mins(1);
/// In a round robin of longer matches, whoever has a bye would sit for too long.
const LONGEST_TOURNAMENT_MATCH: Duration = Duration::from_secs(75);
const LONGEST_TOURNAMENT: Duration = Duration::from_mins(7);
/// A main game takes about a fifth of the evening, within these bounds.
const SHORTEST_MAIN_GAME: Duration = Duration::from_mins(4);
const LONGEST_MAIN_GAME: Duration = Duration::from_mins(13);

/// A game's part in an evening.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// Needs no explaining. It is played once, first.
    Opener,
    /// Everyone acts at once.
    Main,
    Short,
}

/// How many to plan for, when so many are here.
pub fn expected(people: usize) -> usize {
    if people < 2 { USUAL_COMPANY } else { people }
}

struct Plan<'a> {
    catalog: &'a Catalog,
    needs: EveningNeeds,
    planned_games: Vec<PlannedGame>,
    length: Duration,
}

impl<'a> Plan<'a> {
    fn new(catalog: &'a Catalog, needs: EveningNeeds) -> Self {
        let needs = EveningNeeds { people: expected(needs.people), ..needs };
        Self { catalog, needs, planned_games: Vec::new(), length: Duration::ZERO }
    }

    fn wanted(&self) -> Duration {
        Duration::from_mins(self.needs.minutes.into())
    }

    fn length_of(&self, planned_game: &PlannedGame) -> Duration {
        self.catalog.length(planned_game, self.needs.people)
    }

    /// The config as a match or a tournament in which everyone plays, if there is one.
    fn suited(&self, config: &RoomConfig) -> Option<PlannedGame> {
        let people = self.needs.people;
        let single = PlannedGame::from(config.clone());
        if single.seats_all(people) {
            return Some(single);
        }
        let format = Some(TournamentFormat::RoundRobin);
        let round_robin = self.catalog.planned_game_of(config.clone(), format).ok()?;
        let is_short = self.catalog.match_length(config, people) <= LONGEST_TOURNAMENT_MATCH
            && self.length_of(&round_robin) <= LONGEST_TOURNAMENT;
        let is_first = self.planned_games.iter().all(|earlier| earlier.tournament.is_none());
        (round_robin.seats_all(people) && is_short && is_first).then_some(round_robin)
    }

    /// Of the games with that role that still fit, the one that has been played least, in the form
    /// that is nearest to the `ideal` length.
    fn choose(&self, role: Role, ideal: Duration, may_repeat: bool) -> Option<PlannedGame> {
        let variation = self.needs.variation as usize;
        let time_left = (self.wanted() + LEEWAY).saturating_sub(self.length);
        let mut candidates = Vec::new();
        for info in self.catalog.games() {
            let played = self.planned_games.iter().filter(|it| it.config.game == info.id).count();
            let Some(turn) = (variation + played).checked_rem(info.suggestions.len()) else {
                continue;
            };
            let is_unspeakable = info.rulesets.iter().any(|it| it.why_no_plain_lines.is_some());
            let was_last = self.planned_games.last().is_some_and(|it| it.config.game == info.id);
            if info.role != role
                || (was_last && !may_repeat)
                || (is_unspeakable && self.needs.has_line_reader)
            {
                continue;
            }
            let forms = info.suggestions[turn].iter().filter_map(|config| self.suited(config));
            let fitting = forms.filter(|form| self.length_of(form) <= time_left);
            let best = fitting.min_by_key(|form| self.length_of(form).abs_diff(ideal));
            candidates.extend(best.map(|form| (played, form)));
        }
        let first = variation.checked_rem(candidates.len())?;
        candidates.rotate_left(first);
        candidates.into_iter().min_by_key(|(played, _)| *played).map(|(_, form)| form)
    }

    /// Returns whether there was time for one.
    fn add(&mut self, role: Role, may_repeat: bool) -> bool {
        let is_full =
            self.length + LEEWAY >= self.wanted() || self.planned_games.len() == LONGEST_PLAYLIST;
        let ideal = (self.wanted() / 5).clamp(SHORTEST_MAIN_GAME, LONGEST_MAIN_GAME);
        let Some(planned_game) = self.choose(role, ideal, may_repeat).filter(|_| !is_full) else {
            return false;
        };
        self.length += self.length_of(&planned_game);
        self.planned_games.push(planned_game);
        true
    }
}

impl CatalogForRooms for Catalog {
    fn suggest(&self, needs: EveningNeeds) -> Vec<PlannedGame> {
        let mut plan = Plan::new(self, needs);
        plan.add(Role::Opener, false);
        loop {
            let (has_main, has_short) = (plan.add(Role::Main, false), plan.add(Role::Short, false));
            if has_main || has_short {
                continue;
            }
            // A game comes twice running only in an arcade that has no other.
            let is_far_short = plan.length + SHORTEST_MAIN_GAME < plan.wanted();
            let has_repeated =
                is_far_short && (plan.add(Role::Main, true) || plan.add(Role::Short, true));
            if !has_repeated {
                return plan.planned_games;
            }
        }
    }

    /// A game of about the same length in which all can play, for one in which they cannot.
    fn stand_in(&self, planned_game: &PlannedGame, needs: EveningNeeds) -> Option<PlannedGame> {
        let plan = Plan::new(
            self,
            EveningNeeds { minutes: EveningNeeds::MINUTES.into_inner().1, ..needs },
        );
        let length = plan.length_of(planned_game);
        let is_too_long = planned_game.tournament.is_some() && length > LONGEST_TOURNAMENT * 3 / 2;
        if planned_game.seats_all(plan.needs.people) && !is_too_long {
            return None;
        }
        let is_at_tables = |other: &PlannedGame| other.config.start == Start::ByHost;
        let mut others = [Role::Main, Role::Short]
            .into_iter()
            .filter_map(|role| plan.choose(role, length, true));
        others.find(is_at_tables)
    }

    fn goal(&self, game: &str) -> &'static str {
        self.installed(game).map_or("", |info| info.briefing.goal)
    }

    fn title(&self, config: &RoomConfig, runner: Option<&str>) -> String {
        let own = || (self.installed(&config.game)?.title)(config);
        match &config.access {
            _ if let Some(house) = config.house_rival => {
                format!("Racing {runner}", runner = house.medal.runner())
            }
            _ if let Some(runner) = runner => format!("Racing {runner}"),
            _ if config.rival.is_some() => "Racing an earlier run".into(),
            Access::Hall { label, .. } => label.clone(),
            _ if let Some(title) = own() => title,
            Access::Solo => "Alone".into(),
            Access::Friends => "With friends".into(),
            Access::Queue(_) => "With anyone".into(),
        }
    }

    fn label(&self, planned_game: &PlannedGame) -> String {
        Catalog::label(self, planned_game)
    }

    fn pack(&self, name: &PackName) -> Result<Arc<Pack>, Refusal> {
        self.library().find(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GamesConfig;

    fn catalog() -> Catalog {
        Catalog::new(&GamesConfig::default())
    }

    #[test]
    fn an_evening_seats_everyone_lasts_as_asked_and_differs_from_the_last() {
        let catalog = catalog();
        for (people, minutes) in (2..=32).flat_map(|n| [10, 30, 75, 180].map(|it| (n, it))) {
            let needs = EveningNeeds { people, minutes, ..EveningNeeds::USUAL };
            let playlist = catalog.suggest(needs);
            let labels: Vec<_> = playlist.iter().map(|it| catalog.label(it)).collect();
            let what = format!("{people} for {minutes}: {labels:?}");
            let count = |is: fn(&PlannedGame) -> bool| playlist.iter().filter(|it| is(it)).count();

            assert!(playlist.iter().all(|planned_game| planned_game.seats_all(people)), "{what}");
            assert!(catalog.minutes(&playlist, people).abs_diff(minutes.into()) <= 3, "{what}");
            assert_eq!(
                (&*playlist[0].config.game, count(|it| it.config.game == "bingo")),
                ("bingo", 1)
            );
            assert!(playlist.windows(2).all(|it| it[0].config.game != it[1].config.game), "{what}");
            assert!(count(|it| it.tournament.is_some()) <= 1, "{what}");
            assert_ne!(playlist, catalog.suggest(EveningNeeds { variation: 1, ..needs }), "{what}");
        }
    }

    #[test]
    fn someone_in_plain_lines_is_offered_no_snake() {
        let has_snake = |has_line_reader| {
            let needs = EveningNeeds { people: 5, minutes: 60, has_line_reader, variation: 0 };
            catalog().suggest(needs).iter().any(|it| it.config.game == "snake")
        };
        assert_eq!([has_snake(false), has_snake(true)], [true, false]);
    }

    #[test]
    fn a_game_that_no_longer_seats_everyone_has_a_stand_in() {
        let catalog = catalog();
        for (planned, come) in [(2, 3), (4, 2), (4, 14), (7, 7)] {
            let needs = EveningNeeds { people: come, ..EveningNeeds::USUAL };
            for planned_game in
                catalog.suggest(EveningNeeds { people: planned, minutes: 60, ..needs })
            {
                let other = catalog.stand_in(&planned_game, needs);
                assert!(planned != come || other.is_none());
                assert!(other.unwrap_or(planned_game).seats_all(come));
            }
        }
    }
}
