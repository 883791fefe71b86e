//! Turning what a host types or chooses into something for their room: games, and the club's name.

use super::RoomSession;
use crate::{
    base::{Refusal, refuse, text},
    engine::{Fixture, TournamentFormat},
    rooms::Command,
};

pub const LONGEST_CLUB_NAME: usize = 30;

impl RoomSession {
    /// A game with the room's last settings for it, changed by these options.
    pub fn fixture(&self, game: &str, options: &[String]) -> Result<Fixture, Refusal> {
        let catalog = self.visitor.catalog();
        catalog.fixture(game, self.view().room.last_config(catalog.find(game)?.id()), options)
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
        let people = self.view().room.players().count();
        let lengths = fixtures.iter().map(|fixture| self.visitor.catalog().length(fixture, people));
        lengths.map(|length| length.as_secs()).sum::<u64>().div_ceil(60)
    }

    /// Makes the room a club, or renames the club.
    pub async fn make_club(&mut self, typed: &str) -> Result<(), Refusal> {
        let name = text::clean(text::clean(typed, usize::MAX).trim(), LONGEST_CLUB_NAME);
        if name.is_empty() {
            refuse!(Invalid: "A club needs a name");
        }
        self.visitor.social().allow_speech()?;
        self.send(Command::Club(name.trim_end().into())).await
    }
}
