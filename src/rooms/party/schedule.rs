//! What a room is playing, and what it will play next.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    members::Members,
    playlist::{Playlist, PlaylistEdit},
    tournament::RoomTournament,
};
use crate::{
    base::{PlayerId, Refusal},
    engine::{CatalogForRooms, EveningNeeds, PlannedGame, RecentGames, RoomConfig, stretch},
};

/// What `start` starts.
#[derive(Clone, Debug, PartialEq)]
pub enum NextGame {
    /// The game that the room is set to.
    Current,
    /// The top of the playlist, or what the room has voted for in its place.
    Listed(PlannedGame),
    Podium,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Schedule {
    #[serde(rename = "plan")]
    config: Arc<RoomConfig>,
    /// Who switched to this game. They sit first, so that "me" in its options means them.
    chosen_by: Option<PlayerId>,
    /// The last settings of each game that it has switched away from.
    earlier_configs: Vec<Arc<RoomConfig>>,
    playlist: Option<Playlist>,
    /// The host has switched to a game that has yet to start, which comes before the playlist.
    is_switched: bool,
    /// Someone has asked for a match since the game was set. A game for two needs no asking at first.
    is_asked_for: bool,
    /// The evening's latest tournament.
    #[serde(rename = "contest")]
    tournament: Option<RoomTournament>,
    /// How many are playing, while the game is at several tables. Otherwise 0.
    people_at_tables: usize,
    /// The games that it has had its briefing for.
    briefed: Vec<String>,
    is_relaxed: bool,
    paused: bool,
    /// How many matches the room has finished.
    round: u32,
    lot: u32,
    /// The last match was called off, and none has begun since.
    #[serde(skip)]
    was_stopped: bool,
    #[serde(skip)]
    changed: bool,
}

impl Schedule {
    pub fn new(config: RoomConfig, lot: u32) -> Self {
        Self {
            config: config.into(),
            chosen_by: None,
            earlier_configs: Vec::new(),
            playlist: None,
            is_switched: false,
            is_asked_for: false,
            tournament: None,
            people_at_tables: 0,
            briefed: Vec::new(),
            is_relaxed: false,
            paused: false,
            round: 0,
            lot,
            was_stopped: false,
            changed: false,
        }
    }

    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub fn config(&self) -> &Arc<RoomConfig> {
        &self.config
    }

    pub fn chosen_by(&self) -> Option<PlayerId> {
        self.chosen_by
    }

    pub fn earlier_configs(&self) -> &[Arc<RoomConfig>] {
        &self.earlier_configs
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn lot(&self) -> u32 {
        self.lot
    }

    /// A hall follows the arcade's config as it is now, from its next round.
    pub fn follow(&mut self, config: RoomConfig) {
        self.config = config.into();
    }

    pub fn switch_to(&mut self, config: Arc<RoomConfig>, by: PlayerId) {
        let old = std::mem::replace(&mut self.config, config);
        self.earlier_configs.retain(|earlier| earlier.game != old.game);
        self.earlier_configs.push(old);
        (self.chosen_by, self.is_switched, self.is_asked_for) = (Some(by), true, true);
        (self.people_at_tables, self.was_stopped, self.changed) = (0, false, true);
    }

    pub fn is_asked_for(&self) -> bool {
        self.is_asked_for
    }

    pub fn note_asking(&mut self) {
        (self.is_asked_for, self.changed) = (true, true);
    }

    pub fn note_match_begun(&mut self) {
        (self.is_switched, self.paused, self.was_stopped) = (false, false, false);
        self.changed = true;
    }

    pub fn note_match_finished(&mut self) {
        self.round += 1;
        self.changed = true;
    }

    pub fn was_stopped(&self) -> bool {
        self.was_stopped
    }

    pub fn note_stop(&mut self) {
        (self.was_stopped, self.changed) = (true, true);
    }

    pub fn people_at_tables(&self) -> usize {
        self.people_at_tables
    }

    pub fn set_people_at_tables(&mut self, people: usize) {
        self.changed |= std::mem::replace(&mut self.people_at_tables, people) != people;
    }

    pub fn is_briefed(&self) -> bool {
        self.briefed.contains(&self.config.game)
    }

    pub fn note_briefed(&mut self) {
        if !self.is_briefed() {
            self.briefed.push(self.config.game.clone());
            self.changed = true;
        }
    }

    pub fn is_relaxed(&self) -> bool {
        self.is_relaxed
    }

    pub fn set_relaxed(&mut self, is_relaxed: bool) {
        (self.is_relaxed, self.changed) = (is_relaxed, true);
    }

    /// One of the room's own waits, as its timers are set.
    pub fn stretched(&self, wait: Duration) -> Duration {
        wait * stretch(self.is_relaxed)
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.changed |= self.paused != paused;
        self.paused = paused;
    }

    /// `has_results` is whether there is an evening to finish.
    pub fn next(&self, has_results: bool) -> NextGame {
        let Some(playlist) = self.playlist.as_ref().filter(|_| !self.is_switched) else {
            return NextGame::Current;
        };
        match playlist.planned_games().next() {
            Some(planned_game) => NextGame::Listed(planned_game.clone()),
            None if has_results => NextGame::Podium,
            None => NextGame::Current,
        }
    }

    pub fn playlist(&self) -> Option<&Playlist> {
        self.playlist.as_ref()
    }

    pub fn edit_playlist(&mut self, edit: PlaylistEdit) -> Result<(), Refusal> {
        let mut playlist = self.playlist.clone().unwrap_or_default();
        playlist.edit(edit)?;
        (self.playlist, self.changed) = (Some(playlist), true);
        Ok(())
    }

    pub fn suit_playlist(
        &mut self,
        needs: EveningNeeds,
        recent: &RecentGames,
        catalog: &dyn CatalogForRooms,
    ) {
        if let Some(playlist) = &mut self.playlist {
            self.changed |= playlist.suit(needs, recent, catalog);
        }
    }

    /// Whether there is a game that comes before the rest of a playlist.
    pub fn can_skip(&self) -> bool {
        let has_next =
            |playlist: &Playlist| self.is_switched || playlist.planned_games().next().is_some();
        self.playlist.as_ref().is_some_and(has_next)
    }

    pub fn skip(&mut self) {
        if !self.can_skip() {
            return;
        } else if self.is_switched {
            self.is_switched = false;
        } else if let Some(playlist) = &mut self.playlist {
            playlist.remove(0);
        }
        self.changed = true;
    }

    /// Takes the top game off the playlist, whose rest then stays as it is.
    pub fn take_listed(&mut self, started: &PlannedGame) {
        if let Some(playlist) = &mut self.playlist {
            playlist.take_first_for(started);
            self.changed = true;
        }
    }

    /// What the room may vote among: nothing, if the host has switched to a game.
    pub fn ballot(&self) -> Vec<PlannedGame> {
        self.playlist
            .as_ref()
            .filter(|_| !self.is_switched)
            .map(Playlist::ballot)
            .unwrap_or_default()
    }

    /// A game night's next evening gets a fresh playlist.
    pub fn note_evening_finished(&mut self) {
        if let Some(playlist) = &mut self.playlist {
            playlist.start_afresh();
        }
        (self.is_switched, self.was_stopped, self.changed) = (false, false, true);
    }

    pub fn tournament(&self) -> Option<&RoomTournament> {
        self.tournament.as_ref()
    }

    pub fn running_tournament(&self) -> Option<&RoomTournament> {
        self.tournament.as_ref().filter(|tournament| tournament.is_running())
    }

    pub fn begin_tournament(&mut self, tournament: RoomTournament) {
        (self.tournament, self.is_switched, self.changed) = (Some(tournament), false, true);
    }

    pub fn drop_finished_tournament(&mut self) {
        self.changed |= self.tournament.take_if(|tournament| !tournament.is_running()).is_some();
    }

    pub fn edit_tournament(&mut self, change: impl FnOnce(&mut RoomTournament)) {
        if let Some(tournament) = &mut self.tournament {
            change(tournament);
            self.changed = true;
        }
    }

    pub fn pair_next_round(&mut self, members: &Members) {
        if let Some(tournament) = &mut self.tournament {
            self.changed |= tournament.pair_next_round(members);
        }
    }
}
