//! Keeps a game's secrets from those who do not know them.

use serde_json::Value;

use super::table::Tables;
use crate::{
    base::{Player, PlayerId, Refusal, refuse},
    engine::{Overheard, Work},
    rooms::party::{Members, SecretRound},
};

const SPOILER: &str = "That would give the word away, so nobody was shown it";

/// The move that a text makes in its speaker's own match, such as a right guess, in place of being
/// shown. Every table is asked, since the chat is the whole room's and anyone can watch any table.
fn ask_tables(tables: &Tables, speaker: PlayerId, text: &str) -> Result<Option<Value>, Refusal> {
    let mut is_spoiler = false;
    for live in tables.unfinished() {
        let seat = live.seat_of(speaker);
        match live.game().overhear(seat, text) {
            Overheard::Move(action) => return Ok(Some(action)),
            Overheard::Spoiler => is_spoiler = true,
            Overheard::Harmless => {}
        }
        // While a move is being stored, what was secret before it still is to everyone.
        if let Some(shown) = live.shown().filter(|_| live.is_ahead()) {
            is_spoiler |= !matches!(shown.position.game.overhear(seat, text), Overheard::Harmless);
        }
    }
    if is_spoiler {
        refuse!("{SPOILER}");
    }
    Ok(None)
}

/// As [`ask_tables`], but someone whom their game has silenced is refused whatever they say.
pub fn overhear(tables: &Tables, speaker: PlayerId, line: &str) -> Result<Option<Value>, Refusal> {
    match tables.unfinished().find_map(|live| live.game().silence(live.seat_of(speaker)?)) {
        Some(why) => Err(why.into()),
        None => ask_tables(tables, speaker, line),
    }
}

/// For a text that can be no move, such as a name or a watcher's line.
pub fn check_harmless(tables: &Tables, speaker: PlayerId, text: &str) -> Result<(), Refusal> {
    match overhear(tables, speaker, text)? {
        Some(_) => refuse!("{SPOILER}"),
        None => Ok(()),
    }
}

/// A wrong guess or a clue is shown as chat is, so it must not hold another table's word either.
pub fn check_text_in_move(
    tables: &Tables,
    player: PlayerId,
    action: &Value,
) -> Result<(), Refusal> {
    match tables.match_of(player).and_then(|live| (live.rules.work_in)(action)) {
        Some(Work::OpenText(text)) => ask_tables(tables, player, &text).map(drop),
        _ => Ok(()),
    }
}

/// The round in which the player's seat has a secret that a rival could use: one who is here,
/// or who saw them go and may have left only to come back in their place.
pub fn secret_round(tables: &Tables, members: &Members, player: PlayerId) -> Option<SecretRound> {
    let live = tables.match_of(player)?;
    let left_at = members.get(player)?.seen;
    let mut rivals = live.still_playing().filter_map(|other| members.get(other));
    let round = live.game().round();
    let could_be_used = round.secret_holders.contains(&live.seat_of(player)?)
        && rivals.any(|rival| rival.is_present() || rival.seen > left_at);
    could_be_used.then_some((live.id, round.number))
}

/// Accounts whose names would give a secret away, and are not shown yet. An account is made outside
/// the room, so its name cannot be refused here. It can only wait.
#[derive(Default)]
pub struct WithheldNames(Vec<Player>);

impl WithheldNames {
    pub fn add(&mut self, player: Player) {
        self.remove(player.id);
        self.0.push(player);
    }

    pub fn remove(&mut self, player: PlayerId) {
        self.0.retain(|other| other.id != player);
    }

    /// The players whose names can be shown now.
    pub fn take_harmless(&mut self, tables: &Tables) -> Vec<Player> {
        self.0.extract_if(.., |it| check_harmless(tables, it.id, &it.name).is_ok()).collect()
    }
}
