//! What those in a room are called.

use super::{
    audience::Audience,
    event::{Arrival, ClientMode},
};
use crate::{
    base::{Nickname, Player, PlayerId, Timestamp},
    rooms::party::Members,
};

/// The names that are in use in a room.
pub struct Names<'a> {
    pub members: &'a Members,
    pub audience: &'a Audience,
}

impl<'a> Names<'a> {
    /// Whoever else here has the nickname.
    pub fn holder(&self, nickname: &Nickname, other_than: PlayerId) -> Option<&'a Player> {
        let name = nickname.to_string();
        let members = self.members.all().iter().map(|member| &member.player);
        let mut everyone = members.chain(self.audience.viewers().map(|viewer| &viewer.player));
        everyone.find(|other| other.id != other_than && other.is_called(&name))
    }

    /// Whether the room already shows that member under that nickname.
    pub fn knows_by(&self, player: PlayerId, nickname: &Nickname) -> bool {
        self.members.get(player).is_some_and(|it| it.nickname.as_ref() == Some(nickname))
    }

    /// A screen asks for an absent guest's place by asking for their nickname.
    pub fn place_claimed_by(&self, arrival: &Arrival, now: Timestamp) -> Option<PlayerId> {
        let holder = self.holder(arrival.nickname.as_ref()?, arrival.player.id)?;
        let holder = self.members.get(holder.id)?;
        let can_claim =
            arrival.player.guest && arrival.mode == ClientMode::Screen && !arrival.spectator;
        (can_claim && !holder.is_present() && !holder.is_lapsed(now)).then(|| holder.id())
    }

    /// The player under their own nickname, if it is free here, and otherwise under their tag.
    pub fn without_clash(&self, player: &Player) -> Player {
        match player.nickname() {
            Some(nickname) if self.holder(&nickname, player.id).is_some() => player.going_by(None),
            _ => player.clone(),
        }
    }

    /// What someone who asks for no nickname is called: what they were here, or else elsewhere.
    pub fn usual(&self, player: &Player) -> Player {
        match self.members.get(player.id).and_then(|member| member.nickname.as_ref()) {
            Some(kept) => player.going_by(Some(kept)),
            None => self.without_clash(player),
        }
    }
}
