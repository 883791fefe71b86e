//! A guest signs in to an account, unless that would cost them something.

use super::credential::account;
use crate::{
    base::{Player, PlayerId, refuse},
    store::{self, Db, handovers, keys, matches, places, saved_games},
};

/// The guest who is signing in.
pub struct SigningIn {
    pub guest: PlayerId,
    pub key: Option<String>,
    /// How many clubs the account may be in afterwards.
    pub most_clubs: usize,
}

/// A refusal undoes the whole write, so the code that led here is not spent.
pub(super) fn adopt(db: Db, id: PlayerId, signing_in: SigningIn) -> store::Result<()> {
    let SigningIn { guest, key, most_clubs } = signing_in;
    if let Ok(row) = account(db, guest) {
        refuse!("You are already signed in as {name}", name = row.player.name);
    }
    let row = account(db, id)?;
    if row.banned {
        refuse!(Forbidden: "That account is banned from this arcade");
    }
    check_matches(db, guest, &row.player)?;
    check_clubs(db, guest, &row.player, most_clubs)?;
    key.map_or(Ok(()), |key| keys::add(db, id, &key))?;
    handovers::begin(db, guest, id)
}

/// A player has one seat in a room, so the guest's would be resigned. A public hall's rounds never
/// stop, so there is no waiting for those.
fn check_matches(db: Db, guest: PlayerId, account: &Player) -> store::Result<()> {
    let accounts_games = saved_games::outside_halls(db, account.id)?;
    for (id, room) in saved_games::outside_halls(db, guest)? {
        let plays_there = accounts_games.iter().any(|(_, own)| *own == room);
        // Someone who is out of a match for three or more still has their seat in it.
        let seats = matches::get(db, id)?.map(|stored| stored.seats).unwrap_or_default();
        if plays_there || seats.iter().any(|seat| seat.holder.id() == Some(account.id)) {
            refuse!(
                "You and {name} both play in room {room}: finish or resign first",
                name = account.name
            );
        }
    }
    Ok(())
}

fn check_clubs(db: Db, guest: PlayerId, account: &Player, most: usize) -> store::Result<()> {
    let (own, mut brought) = (places::clubs(db, account.id)?, places::clubs(db, guest)?);
    brought.retain(|club| !own.contains(club));
    match brought.last() {
        Some(club) if own.len() + brought.len() > most => {
            refuse!(Limit: "{name} would be in too many clubs. First give one up: leave {club}", name = account.name)
        }
        _ => Ok(()),
    }
}
