//! Turning what a host types or chooses into a game for their room.

use super::RoomSession;
use crate::{
    base::Refusal,
    engine::{Fixture, TournamentFormat},
};

impl RoomSession {
    /// A game with the room's last settings for it, changed by these options.
    pub fn fixture(&self, game: &str, options: &[String]) -> Result<Fixture, Refusal> {
        let catalog = self.visitor.catalog();
        catalog.fixture(game, self.view().room.last_config(catalog.find(game)?.id), options)
    }

    /// Likewise, a tournament in the room's own game.
    pub fn tournament(
        &self,
        format: TournamentFormat,
        options: &[String],
    ) -> Result<Fixture, Refusal> {
        let (room, game) = (&self.view().room, &self.view().room.config.game);
        self.visitor.catalog().tournament_of(format, game, room.last_config(game), options)
    }

    /// Roughly how long these take with those who are here.
    pub fn minutes(&self, fixtures: &[Fixture]) -> u64 {
        self.visitor.catalog().minutes(fixtures, self.view().room.players().count())
    }
}
