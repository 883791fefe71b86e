//! Counts each finished match for its rivals and in its groups' tables, and keeps that true when two
//! players turn out to be one person. Triggers keep the sums: see `migrations/004-groups.sql`.

use rusqlite::params;

use super::{Db, Result, StoredMatch};
use crate::{
    base::{PlayerId, RoomCode},
    engine::{MatchId, Outcome, Seat},
};

/// Someone's row in one group's table.
pub type PersonId = i64;

/// The player's row in that group. It is made if they have none, unless they have been deleted.
pub(super) fn person(db: Db, room: RoomCode, player: PlayerId) -> Result<Option<PersonId>> {
    db.run(
        "INSERT OR IGNORE INTO group_people
         SELECT NULL, ?1, id, iif(name IS NULL, coalesce(going_by, nickname), NULL)
         FROM players LEFT JOIN places ON room = ?1 AND player = id WHERE id = ?2 AND NOT deleted",
        params![room, player],
    )?;
    db.value("SELECT id FROM group_people WHERE room = ?1 AND player = ?2", params![room, player])
}

/// The clubs that all of these people are members of.
fn common_clubs(db: Db, people: &[PlayerId]) -> Result<Vec<RoomCode>> {
    let [first, others @ ..] = people else { return Ok(Vec::new()) };
    let mut clubs = super::places::clubs(db, *first)?;
    for &other in others {
        if clubs.is_empty() {
            break;
        }
        let theirs = super::places::clubs(db, other)?;
        clubs.retain(|club| theirs.contains(club));
    }
    Ok(clubs)
}

pub(super) fn count_match(db: Db, stored: &StoredMatch, outcome: &Outcome) -> Result<()> {
    let StoredMatch { id, room, config, .. } = stored;
    let people: Vec<_> = stored.people().map(|(_, player)| player.id).collect();
    let mut groups = if people.len() > 1 { common_clubs(db, &people)? } else { Vec::new() };
    if config.access.is_private() && !groups.contains(room) {
        groups.push(*room);
    }
    if config.access.is_private() || config.is_rated() {
        db.run("UPDATE matches SET rivals_game = ?2 WHERE id = ?1", params![id, config.game])?;
    } else if groups.is_empty() {
        return Ok(());
    }
    for (seat, player) in stored.people() {
        let Some(place) = outcome.place_of(seat) else { continue };
        let sql =
            "UPDATE seats SET finish_place = ?3, counts_for = ?4 WHERE match = ?1 AND seat = ?2";
        db.run(sql, params![id, seat, place, player.id])?;
    }
    for group in groups {
        let sql = "INSERT INTO group_matches SELECT code, ?2 FROM rooms WHERE code = ?1";
        if db.change(sql, params![group, id])? == 0 {
            continue;
        }
        for (seat, player) in stored.people() {
            if let Some(person) = person(db, group, player.id)? {
                add_placing(db, person, *id, seat)?;
            }
        }
    }
    Ok(())
}

/// A seat that was compared with nobody has none.
fn add_placing(db: Db, person: PersonId, id: MatchId, seat: Seat) -> Result<()> {
    let sql = "INSERT INTO placings SELECT ?1, match, seat, day, game, ahead, level, behind
               FROM comparisons WHERE match = ?2 AND seat = ?3 AND ahead + level + behind > 0";
    db.run(sql, params![person, id, seat])
}

/// One person counts once in a match, so their second seat is taken out of everyone's comparisons.
fn drop_seat(db: Db, id: MatchId, seat: Seat) -> Result<()> {
    let sql =
        "UPDATE seats SET finish_place = NULL, counts_for = NULL WHERE match = ?1 AND seat = ?2";
    db.run(sql, params![id, seat])?;
    let sql = "DELETE FROM placings WHERE match = ?1 RETURNING person, seat";
    for (person, seat) in db.rows(sql, [id], |row| Ok(row.try_into()?))? {
        add_placing(db, person, id, seat)?;
    }
    Ok(())
}

fn count_seat_for(db: Db, id: MatchId, seat: Seat, player: PlayerId) -> Result<()> {
    let sql = "SELECT 1 FROM seats WHERE match = ?1 AND seat != ?2 AND +counts_for = ?3";
    if db.exists(sql, params![id, seat, player])? {
        return drop_seat(db, id, seat);
    }
    let sql = "UPDATE seats SET counts_for = ?3 WHERE match = ?1 AND seat = ?2 AND finish_place IS NOT NULL";
    db.run(sql, params![id, seat, player])
}

/// Gives a player all that is in someone's row of a group's table.
fn inherit(db: Db, room: RoomCode, old: PersonId, heir: PlayerId) -> Result<()> {
    let Some(new) = person(db, room, heir)? else { return Ok(()) };
    let sql = "DELETE FROM placings WHERE person = ?1 RETURNING match, seat";
    for (id, seat) in db.rows(sql, [old], |row| Ok(row.try_into()?))? {
        if db.exists("SELECT 1 FROM placings WHERE person = ?1 AND match = ?2", params![new, id])? {
            drop_seat(db, id, seat)?;
        } else {
            count_seat_for(db, id, seat, heir)?;
            add_placing(db, new, id, seat)?;
        }
    }
    db.run("UPDATE evenings SET person = ?2 WHERE person = ?1", [old, new])?;
    db.run("DELETE FROM group_people WHERE id = ?1", [old])
}

/// Follows a room's places. A guest with no key is a new guest every week, so whoever has a place
/// under the nickname of a guest who no longer has one gets that guest's row.
pub(super) fn follow_places(db: Db, room: RoomCode) -> Result<()> {
    let sql = "SELECT old.id, places.player FROM places
               JOIN group_people AS old ON old.room = ?1 AND old.nickname = going_by
               WHERE places.room = ?1
               AND NOT EXISTS (SELECT 1 FROM places WHERE room = ?1 AND player = old.player)
               AND NOT EXISTS (SELECT 1 FROM players WHERE id = old.player AND name IS NOT NULL)
               AND NOT EXISTS (SELECT 1 FROM handovers WHERE guest = old.player)";
    for (old, heir) in db.rows(sql, [room], |row| Ok(row.try_into()?))? {
        inherit(db, room, old, heir)?;
    }
    let sql = "UPDATE group_people SET nickname = going_by FROM places
               WHERE group_people.room = ?1 AND places.room = ?1 AND places.player = group_people.player
               AND going_by IS NOT NULL AND going_by IS NOT nickname COLLATE BINARY";
    db.run(sql, [room])
}

/// For a guest who has signed in.
pub(super) fn hand_over(db: Db, guest: PlayerId, account: PlayerId) -> Result<()> {
    let sql = "SELECT room, id FROM group_people WHERE player = ?1";
    for (room, old) in db.rows(sql, [guest], |row| Ok(row.try_into()?))? {
        inherit(db, room, old, account)?;
    }
    let sql = "SELECT match, seat FROM seats WHERE counts_for = ?1";
    for (id, seat) in db.rows(sql, [guest], |row| Ok(row.try_into()?))? {
        count_seat_for(db, id, seat, account)?;
    }
    Ok(())
}
