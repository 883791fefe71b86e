//! Takes a player out of the store: an account that is deleted, or a guest who has expired.

use rusqlite::params;

use super::{
    Db, Result,
    chores::{self, Chore},
    players, replays, results,
};
use crate::{base::PlayerId, engine::MatchId};

/// What becomes of a player's answers and drawings, when they are taken out of a match.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum AuthoredWork {
    /// With the whole replay, which cannot be played without them.
    Destroyed,
    /// It is shown to nobody, as that of any seat without a player, and the others keep their replay.
    Hidden,
}

/// Takes a player out of a match, which goes too if nobody else was in it and no table has a guest's
/// row from it. Returns false once they are in none.
pub(super) fn erase_one_match(db: Db, player: PlayerId, work: AuthoredWork) -> Result<bool> {
    let sql = "SELECT match FROM seats WHERE player = ?1
               UNION ALL SELECT match FROM seats WHERE counts_for = ?1 LIMIT 1";
    let Some(id) = db.value::<MatchId>(sql, [player])? else {
        return db.run("DELETE FROM results WHERE player = ?1", [player]).map(|_| false);
    };
    results::delete(db, id, player)?;
    let sql = "SELECT max(authored) FROM seats WHERE match = ?1 AND +player = ?2";
    if work == AuthoredWork::Destroyed && db.value(sql, params![id, player])?.unwrap_or(false) {
        replays::withdraw(db, id)?;
    }
    let sql = "UPDATE seats SET player = NULL, guest = NULL WHERE match = ?1 AND +player = ?2";
    db.run(sql, params![id, player])?;
    let sql = "UPDATE seats SET counts_for = NULL WHERE match = ?1 AND +counts_for = ?2";
    db.run(sql, params![id, player])?;
    let sql = "DELETE FROM matches WHERE id = ?1
               AND NOT EXISTS (SELECT 1 FROM seats WHERE match = ?1 AND coalesce(player, counts_for) IS NOT NULL)
               AND NOT EXISTS (SELECT 1 FROM placings JOIN group_people ON group_people.id = person
                               WHERE match = ?1 AND nickname IS NOT NULL)";
    db.run(sql, [id])?;
    Ok(true)
}

/// Removes all that is kept about a player, and begins the chore of taking them out of their
/// matches. An empty row stays, so that the id is never used again.
pub fn delete_account(db: Db, id: PlayerId) -> Result<()> {
    players::remember(db, id)?;
    for sql in [
        "UPDATE players SET name = NULL, nickname = NULL, password = NULL, recovery = NULL,
         settings = NULL, outfit = NULL, banned = 0, muted = 0, deleted = 1, created = 0, seen = 0,
         came = NULL WHERE id = ?1",
        "DELETE FROM keys WHERE player = ?1",
        "DELETE FROM codes WHERE player = ?1",
        "DELETE FROM relations WHERE player = ?1 OR other = ?1",
        "DELETE FROM places WHERE player = ?1",
        "DELETE FROM mentions WHERE player = ?1",
        "UPDATE evenings SET player = NULL, nickname = NULL, known_as = NULL
         WHERE player = ?1 OR person IN (SELECT id FROM group_people WHERE player = ?1)",
        "UPDATE group_people SET player = NULL, nickname = NULL WHERE player = ?1",
        "UPDATE seats SET kept_for = NULL WHERE kept_for = ?1",
        "DELETE FROM player_records WHERE player = ?1",
        "DELETE FROM standings WHERE player = ?1",
        "DELETE FROM news WHERE player = ?1 OR other = ?1",
        "DELETE FROM achievements WHERE player = ?1",
        "DELETE FROM dailies WHERE player = ?1",
        "DELETE FROM champions WHERE player = ?1",
        "DELETE FROM handovers WHERE guest = ?1 OR account = ?1",
        "DELETE FROM meetings WHERE first = ?1 OR second = ?1",
        "DELETE FROM chores WHERE player = ?1 OR account = ?1",
    ] {
        db.run(sql, [id])?;
    }
    chores::add(db, id, Chore::Erase, None)?;
    chores::work(db, id, Chore::Erase, |_| erase_one_match(db, id, AuthoredWork::Destroyed))
}
