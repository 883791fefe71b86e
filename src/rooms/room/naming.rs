//! What those in a room are called.

use super::audience::Audience;
use crate::{
    base::{Nickname, Player, PlayerId},
    rooms::party::Members,
};

/// The names that are in use in a room.
pub struct Names<'a>(pub &'a Members, pub &'a Audience);

impl<'a> Names<'a> {
    /// Whoever else here has the nickname.
    pub fn holder(&self, nickname: &Nickname, other_than: PlayerId) -> Option<&'a Player> {
        let name = nickname.to_string();
        let members = self.0.all().iter().map(|member| &member.player);
        let mut everyone = members.chain(self.1.viewers().map(|viewer| &viewer.player));
        everyone.find(|other| other.id != other_than && other.is_called(&name))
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
        match self.0.get(player.id).and_then(|member| member.nickname.as_ref()) {
            Some(kept) => player.going_by(Some(kept)),
            None => self.without_clash(player),
        }
    }
}
