//! Stores all that follows from the end of a match, in the transaction that ends it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rusqlite::params;
use serde_json::Value;

use super::{
    Db, Driver, MatchNews, NewRecord, Result, ScoringBasis, StoredMatch, achievements, comparisons,
    dailies, db::Json, handovers, inbox, matches, records, results::result_row, rivals, standings,
};
use crate::{
    base::Day,
    engine::{
        Award, Circumstances, Ledger, Match, MatchId, Outcome, Ranking, Score, Seat, erased, judge,
    },
};

pub struct Finish {
    pub outcome: Outcome,
    pub game: Box<dyn Match>,
}

pub(super) fn finish_match(db: Db, id: MatchId, finish: Finish) -> Result<MatchNews> {
    let Some(stored) = matches::get(db, id)?.filter(|stored| stored.outcome.is_none()) else {
        return Ok(MatchNews::default());
    };
    let Finish { outcome, game } = finish;
    let (config, ranked) = (&stored.config, !outcome.scores.is_empty());
    let public = config.access.is_public() || (config.access.is_solo() && ranked);
    let mut ledger =
        MatchLedger { db, stored: &stored, news: MatchNews::default(), status: Ok(()) };
    let circumstances = circumstances(db, &stored)?;
    let judgement = judge(&outcome, &circumstances);
    db.run(
        "UPDATE matches SET finished = ?2, outcome = ?3, public = ?4, receipt = ?5 WHERE id = ?1",
        params![id, db.now, Json(&outcome), public, Json(ScoringBasis::Judged(circumstances))],
    )?;
    db.run("UPDATE seats SET playing = 0 WHERE match = ?1", [id])?;
    let unranked = if config.access.is_hall() {
        handovers::unrank_sign_ins(db, id)?
    } else if dailies::is_late_try(db, &stored)? {
        db.column("INSERT INTO removed_results VALUES (?1, 0) RETURNING seat", [id])?
    } else {
        Vec::new()
    };
    for award in judgement.awards {
        if unranked.contains(&award.score.seat) {
            ledger.news.signed_in_late.push(award.score.seat);
        } else {
            ledger.add_result(award)?;
        }
    }
    for (seat, rating) in judgement.ratings {
        let Some(player) = stored.player_in(seat) else { continue };
        let row = params![player, config.rules, stored.terms.is_program(seat), erased(&rating)];
        db.run("INSERT OR REPLACE INTO player_records VALUES (?1, ?2, ?3, ?4)", row)?;
    }
    ledger.news.lines.extend(judgement.news);
    comparisons::count_match(db, &stored, &outcome)?;
    ledger.news.rivalries = rivals::news(db, &stored, &outcome)?;
    if let (Some(run), Some(racer), Some(points)) =
        (config.rival, stored.player_in(Seat(0)), outcome.points)
    {
        inbox::answer_challenge(db, racer, run, points)?;
    }
    // A game that panics loses only its own records. The result stands.
    db.run("SAVEPOINT settle", [])?;
    let settle = || {
        let (today, news) = (db.now.day(), &mut ledger.news);
        let credited = achievements::credit_match(db, &stored, &*game, &outcome, today, news);
        ledger.keep(credited);
        game.settle(&mut ledger);
    };
    if catch_unwind(AssertUnwindSafe(settle)).is_err() {
        db.run("ROLLBACK TO settle", [])?;
        (ledger.news.earned, ledger.news.daily) = (Vec::new(), None);
    }
    ledger.status.clone()?;
    db.run("RELEASE settle", [])?;
    Ok(ledger.news)
}

fn circumstances(db: Db, stored: &StoredMatch) -> Result<Circumstances> {
    let rating = |seat| {
        let Some(player) = stored.player_in(seat) else { return Ok(None) };
        records::rating(db, player, &stored.config.rules, stored.terms.is_program(seat))
    };
    let mut ratings = None;
    if stored.config.is_rated() {
        ratings = Some([rating(Seat(0))?, rating(Seat(1))?].map(Option::unwrap_or_default));
    }
    let seats = (0..).map(Seat).zip(&stored.seats);
    let programs = seats.filter(|(_, row)| row.driver != Driver::Person);
    Ok(Circumstances {
        terms: stored.terms.clone(),
        programs: programs.map(|(seat, _)| seat).collect(),
        someone_removed: stored.someone_removed,
        ratings,
        day: db.now.day(),
    })
}

/// The ledger of one match. Games cannot handle database errors, so the first is kept here and
/// fails the whole save.
struct MatchLedger<'a> {
    db: Db<'a>,
    stored: &'a StoredMatch,
    news: MatchNews,
    status: Result<()>,
}

impl MatchLedger<'_> {
    fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.status = Err(error)).ok()
    }

    fn add_result(&mut self, Award { score, program: bots }: Award) -> Result<()> {
        let Some(player) = self.stored.player_in(score.seat) else { return Ok(()) };
        let (db, game) = (self.db, &self.stored.config.game);
        if score.ranking == Ranking::Best {
            let sql = "SELECT max(score) FROM results
                       WHERE player = ?1 AND game = ?2 AND board = ?3 AND bots = ?4";
            let best = db.value(sql, params![player, game, score.board, bots])?;
            if score.value > best.unwrap_or(0) {
                self.news.new_bests.push(score.seat);
                self.tell(score.seat, "New personal best!".into());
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
            && standings::count_new_result(db, &result, is_daily)?
        {
            let holder = self.stored.seats[score.seat.index()].holder.name();
            self.news.records.push(NewRecord { holder, result });
        }
        Ok(())
    }
}

impl Ledger for MatchLedger<'_> {
    fn leave_for_room(&mut self, record: Value) {
        let StoredMatch { room, config, .. } = self.stored;
        let sql = "INSERT OR REPLACE INTO room_records VALUES (?1, ?2, ?3)";
        self.keep(self.db.run(sql, params![room, config.rules, record]));
    }

    fn first_tries_won(&mut self) -> Option<u32> {
        let ((daily, _), player) = (self.news.daily.as_ref()?, self.stored.player_in(Seat(0))?);
        if daily.first_match != self.stored.id {
            return None;
        }
        self.keep(dailies::wins_in_a_row(self.db, player, &daily.game, self.stored.started))?
    }

    fn today(&self) -> Day {
        self.db.now.day()
    }

    fn tell(&mut self, seat: Seat, news: String) {
        self.news.lines.push((seat, news));
    }
}
