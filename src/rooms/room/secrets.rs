//! Keeps text that would give a game's secret away from those who do not know it.

use serde_json::Value;

use super::{Room, event::Effect, table::Tables};
use crate::{
    base::{Player, PlayerId, Refusal, refuse},
    engine::Overheard,
};

const SPOILER: &str = "That would give the word away, so nobody was shown it";

/// The move that a line makes in its speaker's own match, such as a right guess, in place of being
/// shown. Every table is asked, since the chat is the whole room's and anyone can watch any table.
pub fn overhear(tables: &Tables, speaker: PlayerId, line: &str) -> Result<Option<Value>, Refusal> {
    let mut is_spoiler = false;
    for live in tables.unfinished().filter(|live| live.rules.properties.is_moderated()) {
        let seat = live.seat_of(speaker);
        match live.game().overhear(seat, line) {
            Overheard::Move(action) => return Ok(Some(action)),
            Overheard::Spoiler => is_spoiler = true,
            Overheard::Harmless => {}
        }
        // While a move is being stored, what was secret before it still is to everyone.
        if let Some(shown) = live.shown().filter(|_| live.is_ahead()) {
            is_spoiler |= !matches!(shown.position.game.overhear(seat, line), Overheard::Harmless);
        }
    }
    if is_spoiler {
        refuse!("{SPOILER}");
    }
    Ok(None)
}

/// For a text that can be no move, such as a name or a watcher's line.
pub fn check_harmless(tables: &Tables, speaker: PlayerId, text: &str) -> Result<(), Refusal> {
    match overhear(tables, speaker, text)? {
        Some(_) => refuse!("{SPOILER}"),
        None => Ok(()),
    }
}

impl Room {
    /// An account is made outside the room, so its name cannot be refused here. It can wait.
    pub(super) fn rename(&mut self, player: Player) {
        self.renamed.retain(|other| other.id != player.id);
        let viewers = self.audience.ids_where(|viewer| viewer.player.id == player.id);
        let shown = viewers.first().and_then(|&id| self.audience.get(id));
        let is_harmless = check_harmless(&self.tables, player.id, &player.name).is_ok();
        let Some(name) = shown.filter(|_| !is_harmless).map(|it| it.player.name.clone()) else {
            return self.replace_player(player.id, &player);
        };
        for id in viewers {
            let why = "Your new name would give the word away, so it shows after this turn.";
            self.effects.push(Effect::Tell(id, why.into()));
        }
        self.replace_player(player.id, &Player { name, ..player.clone() });
        self.renamed.push(player);
    }

    /// Unless the room knows the account by that name already. Returns the player as they were.
    pub(super) fn hide_secret_name(&mut self, player: &mut Player) -> Option<Player> {
        let is_known = self.party.members.get(player.id).is_some_and(|it| it.player == *player);
        if player.guest || is_known || check_harmless(&self.tables, player.id, &player.name).is_ok()
        {
            return None;
        }
        self.renamed.retain(|other| other.id != player.id);
        let hidden = Player { name: "someone".into(), ..player.clone() };
        Some(std::mem::replace(player, hidden))
    }

    pub(super) fn show_new_names(&mut self) {
        let is_harmless = |it: &mut Player| check_harmless(&self.tables, it.id, &it.name).is_ok();
        for player in self.renamed.extract_if(.., is_harmless).collect::<Vec<_>>() {
            self.replace_player(player.id, &player);
        }
    }
}
