//! Which of a private room's two sides a player is shown: a match, or the standings.

use tokio::time::Instant;

use crate::rooms::{Phase, RoomView};

pub struct Focus {
    prefers_standings: bool,
    standings_due: Option<Instant>,
}

impl Focus {
    pub fn new(view: &RoomView) -> Self {
        let mut focus = Self { prefers_standings: true, standings_due: None };
        focus.meet_match(view);
        focus
    }

    pub fn is_on_standings(&self, view: &RoomView) -> bool {
        let has_no_match = view.play.is_none() || view.room.phase == Phase::Briefing;
        view.room.config.access.is_private() && (self.prefers_standings || has_no_match)
    }

    /// When the page will turn by itself, to another table or else to the standings.
    pub fn standings_due(&self) -> Option<Instant> {
        self.standings_due
    }

    pub fn turn(&mut self, to_standings: bool) {
        (self.prefers_standings, self.standings_due) = (to_standings, None);
    }

    /// For a view of another match than the last.
    pub fn meet_match(&mut self, view: &RoomView) {
        self.turn(match view.play.as_ref().map(|play| &play.scene) {
            Some(scene) if scene.outcome.is_some() => view.room.is_game_night(),
            Some(_) => false,
            None => true,
        });
    }

    pub fn meet_result(&mut self, view: &RoomView) {
        if let Some(play) = view.play.as_ref().filter(|_| view.room.is_game_night()) {
            self.standings_due = Some(Instant::now() + play.rules.properties.last_look);
        }
    }
}
