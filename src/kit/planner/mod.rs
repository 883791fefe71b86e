//! Suggests a game night: party games, with a short game between them.

mod candidates;
mod draft;
#[cfg(test)]
mod tests;

use std::{sync::Arc, time::Duration};

use self::{
    candidates::{Candidate, LONGEST_TOURNAMENT, candidates, shuts_someone_out},
    draft::{Draft, drafts},
};
use super::Catalog;
use crate::{
    base::Refusal,
    engine::{
        Access, CatalogForRooms, EveningNeeds, LONGEST_PLAYLIST, Pack, PackName, PlannedGame,
        RecentGames, RoomConfig, Start,
    },
};

/// A host who is still alone is waiting for friends.
const USUAL_COMPANY: usize = 4;
const ALTERNATIVES: usize = 2;

/// A game's part in an evening.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// A short game that needs no explaining. If it is played, that is once, and first.
    Opener,
    /// A party game.
    Main,
    Short,
}

/// How many to plan for, when so many are here.
pub fn expected(people: usize) -> usize {
    if people < 2 { USUAL_COMPANY } else { people }
}

/// The games in turn, round and round. An evening has one opener and one tournament at most.
fn in_turn(games: &[Candidate], first: usize) -> Vec<&Candidate> {
    let mut taken = Vec::<&Candidate>::new();
    for game in games.iter().cycle().skip(first).take(LONGEST_PLAYLIST * games.len()) {
        let clashes = |earlier: &&Candidate| {
            (earlier.role == Role::Opener && game.role == Role::Opener)
                || (earlier.is_tournament() && game.is_tournament())
        };
        if taken.len() < LONGEST_PLAYLIST && !taken.iter().any(clashes) {
            taken.push(game);
        }
    }
    taken
}

impl Catalog {
    /// What a game night's room is set to until its first game starts.
    pub fn game_to_gather_in(&self) -> Option<&RoomConfig> {
        let suggested = self.games().iter().filter(|info| !info.suggestions.is_empty());
        suggested.min_by_key(|info| info.role)?.suggestions[0].first()
    }

    /// Every game that could take that one's place, in its form of the nearest length. Those of its
    /// own kind come first.
    fn in_place_of(
        &self,
        planned_game: &PlannedGame,
        needs: EveningNeeds,
        recent: &RecentGames,
    ) -> Vec<PlannedGame> {
        let mut lists = candidates(self, needs, recent);
        if self.installed(&planned_game.config.game).is_some_and(|info| info.role != Role::Main) {
            lists.reverse();
        }
        let length = self.length(planned_game, expected(needs.people));
        lists.iter().flatten().map(|game| game.nearest_to(length).planned_game.clone()).collect()
    }
}

impl CatalogForRooms for Catalog {
    /// Takes the draft with the fewest faults. Each main game is tried as the first.
    fn suggest(&self, needs: EveningNeeds, recent: &RecentGames) -> Vec<PlannedGame> {
        let wanted = Duration::from_mins(needs.minutes.into());
        let [mains, shorts] = candidates(self, needs, recent);
        let drafts_from = |first| drafts(&in_turn(&mains, first), &in_turn(&shorts, 0), wanted);
        let drafts: Vec<_> = (0..mains.len().max(1)).flat_map(drafts_from).collect();
        let best = drafts.iter().min_by_key(|it| it.faults(wanted, expected(needs.people), recent));
        best.map(Draft::planned_games).unwrap_or_default()
    }

    fn alternatives(
        &self,
        playlist: &[PlannedGame],
        needs: EveningNeeds,
        recent: &RecentGames,
    ) -> Vec<PlannedGame> {
        let Some(next) = playlist.first() else { return Vec::new() };
        let mut others = self.in_place_of(next, needs, recent);
        others.retain(|other| other.config.game != next.config.game);
        others.sort_by_key(|other| {
            let game = &other.config.game;
            (recent.tonight.contains(game), playlist.iter().any(|it| it.config.game == *game))
        });
        others.truncate(ALTERNATIVES);
        others
    }

    fn stand_in(&self, planned_game: &PlannedGame, needs: EveningNeeds) -> Option<PlannedGame> {
        let (people, config) = (expected(needs.people), &planned_game.config);
        let is_too_long = planned_game.tournament.is_some()
            && self.length(planned_game, people) > LONGEST_TOURNAMENT * 3 / 2;
        let shuts_out =
            self.installed(&config.game).is_some_and(|it| shuts_someone_out(it, config, needs));
        if planned_game.seats_all(people) && !is_too_long && !shuts_out {
            return None;
        }
        let mut others = self.in_place_of(planned_game, needs, &RecentGames::default());
        // The same game with another pack is the smallest change.
        others.sort_by_key(|other| other.config.game != config.game);
        others.into_iter().find(|other| other.config.start == Start::ByHost)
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
