//! A player's finished matches.

use rusqlite::params;
use serde::Serialize;

use super::{
    Db, Result,
    db::json,
    matches::{self, Opponents},
};
use crate::{
    base::{PlayerId, Timestamp, word_enum},
    engine::{CatalogForRooms, MatchId, Outcome, RoomConfig, Seat},
};

word_enum! {
    /// How a match went for one player.
    pub enum WinOrLoss {
        Won = "won",
        Lost = "lost",
        Drawn = "draw",
        NoWinner = "no winner",
    }
}

impl WinOrLoss {
    fn of(seat: Seat, outcome: &Outcome) -> Self {
        if outcome.winners.contains(&seat) {
            Self::Won
        } else if outcome.is_draw() {
            Self::Drawn
        } else if outcome.winners.is_empty() {
            Self::NoWinner
        } else {
            Self::Lost
        }
    }
}

/// Which of a player's matches someone may know of. A viewer also knows of any that they were in.
#[derive(Clone, Copy)]
pub enum MatchVisibility {
    Own,
    /// Matches with public replays. Against bots, only wins have one.
    Replayable {
        viewer: PlayerId,
    },
    /// Public matches, and every solo match against bots, so that no figure has wins without losses.
    Counted {
        viewer: PlayerId,
    },
}

#[derive(Clone, Debug, Serialize)]
pub struct PastMatch {
    #[serde(rename = "match")]
    pub id: MatchId,
    pub game: String,
    pub title: String,
    #[serde(flatten)]
    pub opponents: Opponents,
    pub won: bool,
    pub result: WinOrLoss,
    pub score: Option<u32>,
    pub finished: Timestamp,
    /// False once its replay has expired.
    #[serde(skip)]
    pub has_replay: bool,
}

impl PastMatch {
    pub fn describe_result(&self) -> String {
        match (self.won, self.score) {
            (true, Some(score)) => format!("won {score}"),
            (false, Some(score)) => format!("scored {score}"),
            (_, None) => self.result.to_string(),
        }
    }
}

pub fn has_played(db: Db, player: PlayerId, game: &str) -> Result<bool> {
    let sql = "SELECT 1 FROM seats JOIN matches ON id = match
               WHERE player = ?1 AND plan ->> 'game' = ?2 LIMIT 1";
    db.exists(sql, params![player, game])
}

/// Figures about all of a player's matches. `pages/profile.rs` is given each of them.
pub struct Totals {
    /// Finished ones, private or not.
    pub matches: u32,
}

pub fn totals(db: Db, player: PlayerId) -> Result<Totals> {
    let sql = "SELECT count(*) FROM seats JOIN matches ON id = match
        WHERE player = ?1 AND playing = 0 AND finished IS NOT NULL";
    Ok(Totals { matches: db.value(sql, [player])?.unwrap_or(0) })
}

/// Finished matches, newest first.
pub fn latest(
    db: Db,
    catalog: &dyn CatalogForRooms,
    player: PlayerId,
    visibility: MatchVisibility,
    most: u32,
) -> Result<Vec<PastMatch>> {
    before(db, catalog, MatchId(i64::MAX), player, visibility, most)
}

pub fn before(
    db: Db,
    catalog: &dyn CatalogForRooms,
    before: MatchId,
    player: PlayerId,
    visibility: MatchVisibility,
    most: u32,
) -> Result<Vec<PastMatch>> {
    let (is_wanted, viewer) = match visibility {
        MatchVisibility::Own => ("true", player),
        MatchVisibility::Replayable { viewer } => ("public", viewer),
        MatchVisibility::Counted { viewer } => (
            "(public OR plan ->> 'access' = 'solo' AND EXISTS
                (SELECT 1 FROM seats AS other WHERE other.match = id AND other.label IS NOT NULL))",
            viewer,
        ),
    };
    let sql = format!(
        "SELECT id, plan, seat, outcome, finished, replay_dropped FROM seats JOIN matches ON id = match
         WHERE player = ?1 AND playing = 0 AND finished IS NOT NULL AND ({is_wanted} OR EXISTS
             (SELECT 1 FROM seats AS own WHERE own.player = ?4 AND own.playing = 0 AND own.match = id))
         AND match < ?3 ORDER BY match DESC LIMIT ?2"
    );
    db.rows(&sql, params![player, most, before, viewer], |row| {
        let (id, seat) = (row.get("id")?, row.get("seat")?);
        let (config, outcome): (RoomConfig, Outcome) = (json(row, "plan")?, json(row, "outcome")?);
        let prize = outcome.prizes.iter().find(|(winner, _)| *winner == seat);
        Ok(PastMatch {
            id,
            title: matches::title(db, catalog, &config)?,
            game: config.game,
            opponents: matches::opponents(db, id, seat)?,
            result: WinOrLoss::of(seat, &outcome),
            won: outcome.winners.contains(&seat),
            score: outcome.points.or(prize.map(|(_, prize)| *prize)),
            finished: row.get("finished")?,
            has_replay: !row.get::<_, bool>("replay_dropped")?,
        })
    })
}

/// How many matches each two of these players have begun together today.
pub fn meetings_today(db: Db, players: &[PlayerId]) -> Result<Vec<([PlayerId; 2], u32)>> {
    let sql = "SELECT matches FROM meetings WHERE day = ?1 AND first = ?2 AND second = ?3";
    let mut meetings = Vec::new();
    for (at, &a) in players.iter().enumerate() {
        for &b in &players[at + 1..] {
            let count = db.value(sql, params![db.now.day(), a.min(b), a.max(b)])?;
            meetings.push(([a, b], count.unwrap_or(0)));
        }
    }
    Ok(meetings)
}

/// The players who have not finished a match by these rules. Only their latest matches are
/// looked at, so that a long history costs no more.
pub fn newcomers_to(db: Db, rules: &str, players: &[PlayerId]) -> Result<Vec<PlayerId>> {
    let sql =
        "SELECT 1 FROM (SELECT match FROM seats WHERE player = ?1 ORDER BY match DESC LIMIT 300)
        JOIN matches ON id = match WHERE finished IS NOT NULL AND plan ->> 'rules' = ?2 LIMIT 1";
    let mut newcomers = Vec::new();
    for &player in players {
        if !db.exists(sql, params![player, rules])? {
            newcomers.push(player);
        }
    }
    Ok(newcomers)
}
