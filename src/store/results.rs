//! What a finished match leaves: results, and changes to what outlasts it.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use rusqlite::{Row, params};
use serde::Serialize;
use serde_json::Value;

use super::{
    Chart, DailyRow, Db, Driver, Receipt, Result, StoredMatch,
    db::{Json, json},
};
use crate::{
    base::{Day, PlayerId},
    engine::{
        Access, Achievement, Award, Circumstances, Ledger, Match, MatchId, Outcome, Ranking, Score,
        Seat, SeatTerms, Terms, erased, judge,
    },
};

pub const NEW_BEST: &str = "New personal best!";

pub struct Finish {
    pub outcome: Outcome,
    pub game: Box<dyn Match>,
}

/// What a finished match changed for its players.
#[derive(Clone, Debug, Default)]
pub struct News {
    pub lines: Vec<(Seat, String)>,
    pub earned: Vec<(Seat, &'static Achievement)>,
    /// For a daily: the try that counts, and its player's streak.
    pub daily: Option<(DailyRow, u32)>,
    pub records: Vec<NewRecord>,
}

/// The best score that a board has ever had.
#[derive(Clone, Debug)]
pub struct NewRecord {
    pub holder: Arc<str>,
    pub result: ResultRow,
}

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
    /// Of a finished game for one.
    pub fn runner_and_score(self, run: MatchId) -> Result<Option<(Arc<str>, u32)>> {
        let Some(stored) = self.stored_match(run)? else { return Ok(None) };
        let name = stored.seats.first().map(|seat| seat.occupant.name());
        Ok(name.zip(stored.outcome.and_then(|outcome| outcome.points)))
    }

    pub(super) fn finish_match(self, id: MatchId, finish: Finish) -> Result<News> {
        let Some(stored) = self.stored_match(id)?.filter(|stored| stored.outcome.is_none()) else {
            return Ok(News::default());
        };
        let Finish { outcome, game } = finish;
        let (config, ranked) = (&stored.config, !outcome.scores.is_empty());
        let public = config.access.is_public() || (config.access.is_solo() && ranked);
        let mut books = Books { db: self, stored: &stored, news: News::default(), status: Ok(()) };
        let circumstances = books.circumstances();
        let (verdict, terms) = (judge(&outcome, &circumstances), circumstances.terms.clone());
        self.run(
            "UPDATE matches SET finished = ?2, outcome = ?3, public = ?4, receipt = ?5 WHERE id = ?1",
            params![id, self.now, Json(&outcome), public, Json(Receipt::Judged(circumstances))],
        )?;
        self.run("UPDATE seats SET playing = 0 WHERE match = ?1", [id])?;
        let unranked = if config.access.is_hall() { self.unrank_sign_ins(id)? } else { Vec::new() };
        for award in verdict.awards {
            if unranked.contains(&award.score.seat) {
                let why = "This win does not rank: you signed in after the round began.";
                books.news.lines.push((award.score.seat, why.into()));
            } else {
                books.add_result(award)?;
            }
        }
        for (seat, rating) in verdict.ratings {
            books.put_record(seat, terms.is_program(seat), &erased(&rating));
        }
        books.news.lines.extend(verdict.news);
        if let (Some(run), Some(racer), Some(points)) =
            (config.rival, books.player(Seat(0)), outcome.points)
        {
            self.answer_challenge(racer, run, points)?;
        }
        // A game that panics loses only its own records. The result stands.
        self.run("SAVEPOINT settle", [])?;
        let settle = || {
            let credited = self.credit(&stored, &*game, &outcome, self.now.day(), &mut books.news);
            books.keep(credited);
            game.settle(&mut books);
        };
        if catch_unwind(AssertUnwindSafe(settle)).is_err() {
            self.run("ROLLBACK TO settle", [])?;
            (books.news.earned, books.news.daily) = (Vec::new(), None);
        }
        books.status.clone()?;
        self.run("RELEASE settle", [])?;
        Ok(books.news)
    }

    /// A page of them, oldest first, from the one after the result with that id.
    pub fn results_of_player(
        self,
        player: PlayerId,
        after: i64,
        most: u32,
    ) -> Result<Vec<ResultRow>> {
        let sql = "SELECT * FROM results WHERE player = ?1 AND id > ?2 ORDER BY id LIMIT ?3";
        self.rows(sql, params![player, after, most], result_row)
    }

    /// Oldest first.
    pub fn latest_scores(self, player: PlayerId, chart: &Chart, most: u32) -> Result<Vec<u32>> {
        let sql = "SELECT score FROM (SELECT id, score FROM results
            WHERE player = ?1 AND game = ?2 AND board = ?3 AND bots = ?4 ORDER BY id DESC LIMIT ?5)
            ORDER BY id";
        self.rows(sql, params![player, chart.game, chart.board, chart.bots, most], |row| row.get(0))
    }

    pub(super) fn results_since(self, player: PlayerId, day: Day) -> Result<Vec<ResultRow>> {
        let sql = "SELECT * FROM results WHERE player = ?1 AND +day >= ?2";
        self.rows(sql, params![player, day], result_row)
    }

    /// Each account's last score in each game, of the last few stored. Newest first, with names.
    pub fn latest_results(self) -> Result<Vec<(Arc<str>, ResultRow)>> {
        let sql = "SELECT recent.*, name, max(recent.id) FROM (SELECT * FROM results ORDER BY id DESC LIMIT 500) AS recent
                   JOIN players ON players.id = player WHERE name IS NOT NULL AND score > 0 AND ranking != 'latest'
                   GROUP BY player, game ORDER BY recent.id DESC";
        self.rows(sql, [], |row| Ok((row.get("name")?, result_row(row)?)))
    }

    /// Leaves out those of an account that is being erased.
    pub fn results_of_match(self, id: MatchId) -> Result<Vec<ResultRow>> {
        let sql = "SELECT results.* FROM results JOIN players ON players.id = player
                   WHERE match = ?1 AND NOT deleted ORDER BY results.id";
        self.rows(sql, [id], result_row)
    }

    /// Returns how many there were. Begins a chore.
    pub fn remove_results(self, id: MatchId, player: PlayerId) -> Result<usize> {
        let sql = "DELETE FROM results WHERE match = ?1 AND +player = ?2";
        let removed = self.run(sql, params![id, player])?;
        if removed > 0 {
            let sql = "INSERT OR IGNORE INTO removed_results
                       SELECT match, seat FROM seats WHERE match = ?1 AND +player = ?2";
            self.run(sql, params![id, player])?;
            self.recount(player)?;
        }
        Ok(removed)
    }

    pub fn player_record(self, player: PlayerId, rules: &str, bots: bool) -> Result<Option<Value>> {
        let sql =
            "SELECT record FROM player_records WHERE player = ?1 AND rules = ?2 AND bots = ?3";
        self.value(sql, params![player, rules, bots])
    }

    /// Each record, with the rules it belongs to and whether it was made as a program.
    pub fn player_records(self, player: PlayerId) -> Result<Vec<(String, bool, Value)>> {
        let sql = "SELECT rules, bots, record FROM player_records WHERE player = ?1";
        self.rows(sql, [player], |row| row.try_into())
    }
}

/// The first release fixed no terms, so a match that it began gets the likeliest ones.
fn assumed_terms(stored: &StoredMatch) -> Terms {
    let seats = stored.opening.entrants.iter().zip(&stored.seats).map(|(entrant, row)| SeatTerms {
        kind: entrant.kind,
        present: true,
        program: match &stored.config.access {
            queue @ Access::Queue(_) => queue.is_for_programs(),
            _ => row.driver != Driver::Person,
        },
    });
    Terms::new(&stored.config, seats.collect(), [])
}

/// The ledger of one match. Games cannot handle database errors, so the first is kept here and
/// fails the whole save.
struct Books<'a> {
    db: Db<'a>,
    stored: &'a StoredMatch,
    news: News,
    status: Result<()>,
}

impl Books<'_> {
    fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.status = Err(error)).ok()
    }

    fn player(&self, seat: Seat) -> Option<PlayerId> {
        self.stored.seats.get(seat.index())?.occupant.id()
    }

    fn circumstances(&mut self) -> Circumstances {
        let stored = self.stored;
        let terms = stored.terms.clone().unwrap_or_else(|| assumed_terms(stored));
        let seats = (0..).map(Seat).zip(&stored.seats);
        let programs =
            seats.filter(|(_, row)| row.driver != Driver::Person).map(|(seat, _)| seat).collect();
        let mut ratings = None;
        if self.stored.config.is_rated() {
            ratings = Some([Seat(0), Seat(1)].map(|seat| {
                let record = self.get_record(seat, terms.is_program(seat));
                record.and_then(|record| serde_json::from_value(record).ok()).unwrap_or_default()
            }));
        }
        Circumstances {
            terms,
            programs,
            someone_removed: stored.someone_removed,
            ratings,
            day: self.db.now.day(),
        }
    }

    fn get_record(&mut self, seat: Seat, bots: bool) -> Option<Value> {
        let record = self.db.player_record(self.player(seat)?, &self.stored.config.rules, bots);
        self.keep(record)?
    }

    fn put_record(&mut self, seat: Seat, bots: bool, record: &Value) {
        let Some(player) = self.player(seat) else { return };
        let sql = "INSERT OR REPLACE INTO player_records VALUES (?1, ?2, ?3, ?4)";
        let written = self.db.run(sql, params![player, self.stored.config.rules, bots, record]);
        self.keep(written);
    }

    fn add_result(&mut self, Award { score, program: bots }: Award) -> Result<()> {
        let Some(player) = self.player(score.seat) else { return Ok(()) };
        let (db, game) = (self.db, &self.stored.config.game);
        if score.ranking == Ranking::Best {
            let sql = "SELECT max(score) FROM results
                       WHERE player = ?1 AND game = ?2 AND board = ?3 AND bots = ?4";
            let best = db.value(sql, params![player, game, score.board, bots])?;
            if score.value > best.unwrap_or(0) {
                self.news.lines.push((score.seat, NEW_BEST.into()));
            }
        }
        let is_daily = score.day.is_some();
        let Score { board, ranking, value, details, facets, .. } = score;
        let (details, facets, day) =
            (Json(details), Json(facets), score.day.unwrap_or(db.now.day()));
        let added = db.row(
            "INSERT INTO results VALUES (NULL, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) RETURNING *",
            params![self.stored.id, player, game, board, bots, ranking, value, details, facets, day],
            result_row,
        )?;
        if let Some(result) = added
            && db.count_new_result(&result, is_daily)?
        {
            self.news.records.push(NewRecord {
                holder: self.stored.seats[score.seat.index()].occupant.name(),
                result,
            });
        }
        Ok(())
    }
}

impl Ledger for Books<'_> {
    fn leave_for_room(&mut self, record: Value) {
        let StoredMatch { room, config, .. } = self.stored;
        let sql = "INSERT OR REPLACE INTO room_records VALUES (?1, ?2, ?3)";
        self.keep(self.db.run(sql, params![room, config.rules, record]));
    }

    fn first_tries_won(&mut self) -> Option<u32> {
        let ((daily, _), player) = (self.news.daily.as_ref()?, self.player(Seat(0))?);
        if daily.first_match != self.stored.id {
            return None;
        }
        self.keep(self.db.wins_in_a_row(player, &daily.game, self.stored.started))?
    }

    fn today(&self) -> Day {
        self.db.now.day()
    }

    fn tell(&mut self, seat: Seat, news: String) {
        self.news.lines.push((seat, news));
    }
}
