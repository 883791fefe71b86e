//! What happened while a player was away: challenges, friends' scores and clubs' evenings.

use std::time::Duration;

use rusqlite::params;
use serde::{Deserialize, Serialize};

use super::{
    Db, Result,
    db::{Json, json, player},
};
use crate::{
    base::{Player, PlayerId, RoomCode, Timestamp},
    engine::MatchId,
};

const MOST_KEPT: u32 = 50;
pub(super) const KEPT_FOR: Duration = Duration::from_hours(7 * 24);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum InboxEvent {
    /// To a match, which waits in that room.
    MatchChallenge {
        game: String,
        room: RoomCode,
    },
    RunChallenge {
        game: String,
        run: MatchId,
        score: u32,
    },
    /// They have taken up a challenge to beat a run.
    Raced {
        game: String,
        score: u32,
        against: u32,
    },
    /// They have turned down a challenge or an invitation.
    Declined,
    Passed {
        game: String,
        board: String,
        score: u32,
    },
    /// They have called off a club's next evening, or its weekly ones.
    CalledOff {
        room: RoomCode,
        weekly: bool,
    },
    /// A club played without this player. The other player won.
    Evening {
        room: RoomCode,
    },
}

impl InboxEvent {
    fn subject(&self, other: PlayerId) -> String {
        match self {
            Self::MatchChallenge { .. } => format!("match/{}", other.0),
            Self::RunChallenge { .. } => format!("run/{}", other.0),
            Self::Raced { .. } => format!("raced/{}", other.0),
            Self::Declined => format!("declined/{}", other.0),
            Self::Passed { game, board, .. } => format!("passed/{}/{game}/{board}", other.0),
            Self::CalledOff { room, .. } => format!("called-off/{room}"),
            Self::Evening { room } => format!("evening/{room}"),
        }
    }

    pub fn is_challenge(&self) -> bool {
        matches!(self, Self::MatchChallenge { .. } | Self::RunChallenge { .. })
    }
}

#[derive(Clone, Debug)]
pub struct InboxItem {
    pub id: i64,
    pub other: Player,
    pub event: InboxEvent,
    /// The club's name, for an evening.
    pub club: Option<String>,
    pub added: Timestamp,
    pub seen: Option<Timestamp>,
}

/// Nothing is kept from someone whom the player ignores, so they can crowd out nobody.
pub fn post(db: Db, to: PlayerId, other: PlayerId, event: &InboxEvent) -> Result<()> {
    if event.is_challenge() {
        // That the last one was declined would now be taken for the answer to this one.
        let sql = "DELETE FROM news WHERE player = ?1 AND subject = ?2";
        db.run(sql, params![other, InboxEvent::Declined.subject(to)])?;
    }
    db.run(
        "INSERT OR REPLACE INTO news SELECT NULL, ?1, id, ?3, ?4, ?5, NULL FROM players WHERE id = ?2 AND NOT deleted
         AND EXISTS (SELECT 1 FROM players WHERE id = ?1 AND NOT deleted)
         AND NOT EXISTS (SELECT 1 FROM relations WHERE player = ?1 AND kind = 'ignored' AND other = ?2)",
        params![to, other, event.subject(other), Json(event), db.now],
    )?;
    let sql = "DELETE FROM news WHERE id IN (SELECT id FROM news WHERE player = ?1 ORDER BY id DESC LIMIT -1 OFFSET ?2)";
    db.run(sql, params![to, MOST_KEPT])
}

/// Newest first. A challenge is left out once it has been taken up, or its room or run has gone.
pub fn items(db: Db, owner: PlayerId) -> Result<Vec<InboxItem>> {
    let sql = "
        SELECT news.*, name, nickname, club FROM news JOIN players ON players.id = other
        LEFT JOIN rooms ON code = happening ->> 'room'
        WHERE player = ?1 AND added > ?2
        AND other NOT IN (SELECT other FROM relations WHERE player = ?1 AND kind = 'ignored')
        AND CASE happening ->> 'kind'
            WHEN 'match_challenge' THEN EXISTS (SELECT 1 FROM places WHERE room = code AND player = other)
                AND NOT EXISTS (SELECT 1 FROM places WHERE room = code AND player = ?1)
            WHEN 'run_challenge' THEN EXISTS (SELECT 1 FROM snapshots WHERE match = happening ->> 'run')
            WHEN 'evening' THEN club IS NOT NULL
            ELSE true END
        ORDER BY news.id DESC";
    db.rows(sql, params![owner, db.now.before(KEPT_FOR)], |row| {
        Ok(InboxItem {
            id: row.get("id")?,
            other: player(row, "other")?,
            event: json(row, "happening")?,
            club: row.get("club")?,
            added: row.get("added")?,
            seen: row.get("seen")?,
        })
    })
}

/// Up to and including that item.
pub fn mark_seen(db: Db, owner: PlayerId, newest: i64) -> Result<()> {
    let sql = "UPDATE news SET seen = ?3 WHERE player = ?1 AND id <= ?2 AND seen IS NULL";
    db.run(sql, params![owner, newest, db.now])
}

pub fn dismiss(db: Db, owner: PlayerId, item: i64) -> Result<()> {
    db.run("DELETE FROM news WHERE player = ?1 AND id = ?2", params![owner, item])
}

/// Drops that challenge, if it is waiting, and leaves the challenger the news.
pub fn decline(
    db: Db,
    owner: PlayerId,
    challenger: PlayerId,
    challenge: Option<i64>,
) -> Result<()> {
    challenge.into_iter().try_for_each(|item| dismiss(db, owner, item))?;
    post(db, challenger, owner, &InboxEvent::Declined)
}

/// The rooms in which the challenger's match keeps a seat for that friend.
pub fn rooms_waiting_for(db: Db, friend: PlayerId, challenger: PlayerId) -> Result<Vec<RoomCode>> {
    let sql =
        "SELECT room FROM seats AS kept JOIN matches ON id = kept.match JOIN seats USING (match)
               WHERE kept.kept_for = ?1 AND kept.playing AND +seats.player = ?2";
    db.column(sql, [friend, challenger])
}

/// For when a match that keeps a seat for a friend is called off.
pub(super) fn withdraw_challenge(db: Db, called_off: MatchId) -> Result<()> {
    let sql = "DELETE FROM news WHERE player IN (SELECT kept_for FROM seats WHERE match = ?1)
               AND happening ->> 'kind' = 'match_challenge'
               AND happening ->> 'room' = (SELECT room FROM matches WHERE id = ?1)";
    db.run(sql, [called_off])
}

/// For when the club has a next evening again.
pub fn forget_call_off(db: Db, room: RoomCode) -> Result<()> {
    let sql = "DELETE FROM news WHERE player IN (SELECT player FROM places WHERE room = ?1)
               AND happening ->> 'kind' = 'called_off' AND happening ->> 'room' = ?1";
    db.run(sql, [room])
}

/// Closes a challenge to beat that run, if there is one, and tells the challenger how it went.
pub(super) fn answer_challenge(db: Db, racer: PlayerId, raced: MatchId, scored: u32) -> Result<()> {
    for item in items(db, racer)? {
        if let InboxEvent::RunChallenge { game, run, score } = item.event
            && run == raced
        {
            dismiss(db, racer, item.id)?;
            let answer = InboxEvent::Raced { game, score: scored, against: score };
            post(db, item.other.id, racer, &answer)?;
        }
    }
    Ok(())
}
