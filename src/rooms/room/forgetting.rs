//! Taking what a deleted or banned player has left in a room out of everyone's sight.

use super::{Room, party::gone};
use crate::base::PlayerId;

impl Room {
    /// Their lines, answers and drawings go. Their name and their results stay.
    pub(super) fn silence(&mut self, player: PlayerId) {
        self.remove_lines_of(player);
        let now = self.now.instant;
        let seats =
            self.tables.matches_mut().filter_map(|live| Some((live.seat_of(player)?, live)));
        let changes: Vec<_> = seats.map(|(seat, live)| live.hide_work(seat, now)).collect();
        for change in changes {
            self.match_changed(change, None);
            self.audience.hurry();
        }
    }

    pub(super) fn remove_lines_of(&mut self, player: PlayerId) {
        if self.chat.remove_lines_of(player) {
            self.audience.note_room_change();
            self.audience.hurry();
        }
    }

    /// Their name and their place go too. Returns whether that must be stored.
    pub(super) fn forget(&mut self, player: PlayerId) -> bool {
        // First, since their leaving may close a step, which would put their answer to the vote.
        self.silence(player);
        let is_known = self.party.knows(player)
            || self.tables.seat_of(player).is_some()
            || self.audience.viewers().any(|viewer| viewer.player.id == player);
        if is_known {
            self.expel(player, "You have left this room for good");
            self.party.forget(player);
            self.renamed.retain(|other| other.id != player);
            self.replace_player(player, &gone(player));
        }
        is_known
    }
}
