//! What those in a room are called.

use super::{event::ViewerId, state::Room};
use crate::base::{NICKNAME_MARK, Nickname, Player, PlayerId, Refusal, refuse, text::quoted};

/// A nickname is found without its mark too, unless an account has that name.
pub fn find_by_name<'a>(
    people: impl Iterator<Item = &'a Player> + Clone,
    name: &str,
) -> Option<&'a Player> {
    let called = |name: &str| people.clone().find(|player| player.is_called(name));
    called(name).or_else(|| called(&format!("{NICKNAME_MARK}{name}")))
}

impl Room {
    fn everyone(&self) -> impl Iterator<Item = &Player> + Clone {
        let members = self.party.members.iter().map(|member| &member.player);
        members.chain(self.audience.viewers.values().map(|viewer| &viewer.player))
    }

    pub(super) fn player_called(&self, name: &str) -> Result<Player, Refusal> {
        match find_by_name(self.everyone(), name) {
            Some(player) => Ok(player.clone()),
            None => refuse!(NotFound: "Nobody here is called {}", quoted(name)),
        }
    }

    /// Whoever else here has the nickname.
    fn namesake(&self, player: PlayerId, nickname: &Nickname) -> Option<&Player> {
        let name = nickname.to_string();
        self.everyone().find(|other| other.id != player && other.is_called(&name))
    }

    /// The player under their own nickname, if it is free here, and otherwise under their tag.
    pub(super) fn without_clash(&self, player: &Player) -> Player {
        match player.nickname() {
            Some(nickname) if self.namesake(player.id, &nickname).is_some() => {
                player.going_by(None)
            }
            _ => player.clone(),
        }
    }

    /// What an arrival is called here. `wanted` is a nickname that they have just asked for.
    pub(super) fn name_arrival(
        &mut self,
        player: &Player,
        wanted: Option<&Nickname>,
    ) -> Result<Player, Refusal> {
        let kept = self.party.member(player.id).and_then(|member| member.nickname.as_ref());
        match (wanted, kept) {
            _ if !player.guest => Ok(player.clone()),
            (Some(wanted), _) => self.claim_nickname(player, wanted),
            (None, Some(kept)) => Ok(player.going_by(Some(kept))),
            (None, None) => Ok(self.without_clash(player)),
        }
    }

    /// Someone without a key is a new guest every week, so a lapsed guest gives up their nickname.
    fn claim_nickname(&mut self, player: &Player, nickname: &Nickname) -> Result<Player, Refusal> {
        let Some(holder) = self.namesake(player.id, nickname).cloned() else {
            return Ok(player.going_by(Some(nickname)));
        };
        match self.party.member(holder.id) {
            Some(member) if member.is_lapsed(self.now.date) => {
                self.replace_player(holder.id, &holder.going_by(None));
                if !self.tables.is_busy(holder.id) {
                    self.party.members.retain(|member| member.player.id != holder.id);
                }
                self.party_changed();
                Ok(player.going_by(Some(nickname)))
            }
            Some(member) if !member.is_present() => refuse!(
                "The nickname {} is taken by someone who is away. If that is you, your secret \
                 rejoin line gets your place back, or come in under another and ask the host to \
                 reseat you",
                holder.name
            ),
            _ => refuse!("The nickname {} is taken in this room", holder.name),
        }
    }

    pub(super) fn change_nickname(
        &mut self,
        id: ViewerId,
        nickname: &Nickname,
    ) -> Result<(), Refusal> {
        let player = self.audience.viewers[&id].player.clone();
        if !player.guest {
            refuse!(Forbidden: "Nicknames are for guests: an account keeps its name");
        }
        let renamed = self.claim_nickname(&player, nickname)?;
        self.replace_player(player.id, &renamed);
        self.party_changed();
        self.saver.note_urgent_change();
        self.audience.unserved_viewers.push(id);
        Ok(())
    }
}
