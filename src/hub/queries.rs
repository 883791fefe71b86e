//! What a visitor can ask about the arcade. Each answer is a value, for any front end to show.

use std::{sync::Arc, time::Duration};

use super::{House, Visitor};
use crate::{
    base::{Lateness, Refusal},
    engine::{MatchId, RoomConfig},
    kit::{Catalog, Variant},
    rooms::{ChatWatch, Listing, Lobby, LobbyWatch, Playback},
};

impl Visitor {
    pub fn house(&self) -> Arc<House> {
        self.hub.house()
    }

    pub fn lateness(&self) -> &Lateness {
        &self.hub.metrics.lateness
    }

    pub fn catalog(&self) -> &Catalog {
        &self.hub.catalog
    }

    /// The rules, screen and words of a room's next match.
    pub fn variant_for(&self, config: &RoomConfig) -> Result<Variant, Refusal> {
        Ok(self.hub.catalog.variant(self.hub.rooms.rules_of(config)?))
    }

    pub fn lobby(&self) -> Lobby {
        self.hub.presence.picture()
    }

    pub fn watch_lobby(&self) -> LobbyWatch {
        self.hub.presence.watch()
    }

    pub fn watch_lobby_chat(&self) -> ChatWatch {
        self.hub.presence.watch_chat()
    }

    /// The halls, and then every other public room.
    pub fn public_rooms(&self, most: usize) -> Vec<Listing> {
        self.hub.rooms.listings(&self.hub.halls, most)
    }

    pub fn public_rooms_like(&self, config: &RoomConfig) -> Vec<Listing> {
        self.hub.rooms.listings_of(config)
    }

    pub async fn playback(&self, id: MatchId) -> Result<Playback, Refusal> {
        self.hub.rooms.playback(id, self.id()).await
    }

    pub fn until_midnight(&self) -> Duration {
        self.hub.store.clock().now().until_midnight()
    }
}
