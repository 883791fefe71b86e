//! What a finished match leaves: results, and changes to what outlasts it.

use std::collections::BTreeMap;

use rusqlite::{Row, params};
use serde::Serialize;
use serde_json::Value;

use super::{
    Db, Driver, Occupant, Result, SeatRow,
    db::{Json, json},
};
use crate::{
    base::{Day, PlayerId, RoomCode},
    engine::{Access, Ledger, Match, MatchId, Outcome, Owner, Plan, Ranking, Score, Seat},
};

pub struct Finish {
    pub outcome: Outcome,
    pub game: Box<dyn Match>,
}

/// What each seat is told that the match changed for them.
pub type News = Vec<(Seat, String)>;

#[derive(Clone, Debug, Serialize)]
pub struct ResultRow {
    #[serde(skip)]
    pub id: i64,
    #[serde(rename = "match")]
    pub match_id: MatchId,
    #[serde(skip)]
    pub player: PlayerId,
    pub game: String,
    pub board: String,
    pub bots: bool,
    #[serde(skip)]
    pub ranking: Ranking,
    pub score: u32,
    pub details: BTreeMap<String, String>,
    #[serde(skip)]
    pub facets: Vec<String>,
    #[serde(skip)]
    pub day: Day,
}

fn result_row(row: &Row) -> rusqlite::Result<ResultRow> {
    Ok(ResultRow {
        id: row.get("id")?,
        match_id: row.get("match")?,
        player: row.get("player")?,
        game: row.get("game")?,
        board: row.get("board")?,
        bots: row.get("bots")?,
        ranking: row.get("ranking")?,
        score: row.get("score")?,
        details: json(row, "details")?,
        facets: json(row, "facets")?,
        day: row.get("day")?,
    })
}

impl Db<'_> {
    pub(super) fn finish_match(self, id: MatchId, finish: Finish) -> Result<News> {
        let Some(stored) = self.stored_match(id)?.filter(|it| it.outcome.is_none()) else {
            return Ok(News::new());
        };
        let Finish { outcome, game } = finish;
        let (plan, ranked) = (&stored.plan, !outcome.scores.is_empty());
        let public = plan.access.is_public() || (plan.access == Access::Solo && ranked);
        let sql = "UPDATE matches SET finished = ?2, outcome = ?3, public = ?4 WHERE id = ?1";
        self.run(sql, params![id, self.now, Json(&outcome), public])?;
        self.run("UPDATE seats SET playing = 0 WHERE match = ?1", [id])?;
        let (room, seats) = (stored.room, &stored.seats);
        let mut books =
            Books { db: self, id, room, plan, seats, news: News::new(), status: Ok(()) };
        outcome.scores.into_iter().for_each(|score| books.score(score));
        game.settle(&mut books);
        books.status.map(|()| books.news)
    }

    pub fn results_of_player(self, player: PlayerId) -> Result<Vec<ResultRow>> {
        self.rows("SELECT * FROM results WHERE player = ?1 ORDER BY id", [player], result_row)
    }

    pub fn results_of_match(self, id: MatchId) -> Result<Vec<ResultRow>> {
        self.rows("SELECT * FROM results WHERE match = ?1 ORDER BY id", [id], result_row)
    }

    /// Returns how many there were.
    pub fn remove_results(self, id: MatchId, player: PlayerId) -> Result<usize> {
        let sql = "DELETE FROM results WHERE match = ?1 AND player = ?2";
        let removed = self.run(sql, params![id, player])?;
        self.rebuild_standings(player).map(|()| removed)
    }

    /// Each record, with the rules it belongs to and whether it was made as a program.
    pub fn player_records(self, player: PlayerId) -> Result<Vec<(String, bool, Value)>> {
        let sql = "SELECT rules, bots, record FROM player_records WHERE player = ?1";
        self.rows(sql, [player], |row| row.try_into())
    }
}

/// The ledger of one match. Games cannot handle database errors, so the first is kept here and
/// fails the whole save.
struct Books<'a> {
    db: Db<'a>,
    id: MatchId,
    room: RoomCode,
    plan: &'a Plan,
    seats: &'a [SeatRow],
    news: News,
    status: Result<()>,
}

impl Books<'_> {
    fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.status = Err(error)).ok()
    }

    /// Who sits there, and whether as a program.
    fn person(&self, seat: Seat) -> Option<(PlayerId, bool)> {
        let row = self.seats.get(seat.index())?;
        Some((row.occupant.id()?, row.driver != Driver::Person))
    }

    fn add_result(&mut self, player: PlayerId, bots: bool, score: Score) -> Result<()> {
        let (db, game) = (self.db, &self.plan.game);
        if score.ranking == Ranking::Best {
            let sql = "SELECT max(score) FROM results
                       WHERE player = ?1 AND game = ?2 AND board = ?3 AND bots = ?4";
            let best = db.value(sql, params![player, game, score.board, bots])?;
            if score.value > best.unwrap_or(0) {
                self.news.push((score.seat, "New personal best!".into()));
            }
        }
        let Score { board, ranking, value, details, facets, .. } = score;
        let (details, facets, day) =
            (Json(details), Json(facets), score.day.unwrap_or(db.now.day()));
        let added = db.row(
            "INSERT INTO results VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) RETURNING *",
            params![self.id, player, game, board, bots, ranking, value, details, facets, day],
            result_row,
        )?;
        added.filter(|_| self.is_account(score.seat)).map_or(Ok(()), |result| db.stand(&result))
    }
}

impl Ledger for Books<'_> {
    fn is_account(&self, seat: Seat) -> bool {
        let occupant = self.seats.get(seat.index()).map(|row| &row.occupant);
        matches!(occupant, Some(Occupant::Person(player)) if !player.guest)
    }

    fn get(&mut self, owner: Owner) -> Option<Value> {
        let rules = &self.plan.rules;
        let record = match owner {
            Owner::Room => self.db.room_record(self.room, rules),
            Owner::Player(seat) => {
                let (player, bots) = self.person(seat)?;
                let sql = "SELECT record FROM player_records
                           WHERE player = ?1 AND rules = ?2 AND bots = ?3";
                self.db.value(sql, params![player, rules, bots])
            }
        };
        self.keep(record)?
    }

    fn put(&mut self, owner: Owner, record: Value) {
        let rules = &self.plan.rules;
        let written = match owner {
            Owner::Room => {
                let sql = "INSERT OR REPLACE INTO room_records VALUES (?1, ?2, ?3)";
                self.db.run(sql, params![self.room, rules, record])
            }
            Owner::Player(seat) => {
                let Some((player, bots)) = self.person(seat) else { return };
                let sql = "INSERT OR REPLACE INTO player_records VALUES (?1, ?2, ?3, ?4)";
                self.db.run(sql, params![player, rules, bots, record])
            }
        };
        self.keep(written);
    }

    fn score(&mut self, score: Score) {
        let counts = score.against.is_none_or(|seat| self.is_account(seat));
        if let Some((player, bots)) = self.person(score.seat).filter(|_| counts) {
            let added = self.add_result(player, bots, score);
            self.keep(added);
        }
    }

    fn tell(&mut self, seat: Seat, news: String) {
        self.news.push((seat, news));
    }
}
