//! Matches as they are read back: to resume, to replay and to check.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use rusqlite::{Row, params};
use serde::{Deserialize, Serialize};

use super::{
    Db, Result, StoreError,
    db::{json, optional_json, player, stored_as_text},
};
use crate::{
    base::{
        Player, PlayerId, Refusal, RoomCode, Timestamp,
        text::{counted, listed},
        word_enum,
    },
    engine::{
        CatalogForRooms, Circumstances, Entry, Log, LogBuilder, Match, MatchId, MatchTime, Opening,
        Outcome, RankingTerms, Recording, Replay, RoomConfig, Rulebook, Rules, Seat,
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SeatHolder {
    Person(Player),
    Bot(Arc<str>),
    /// A friend who has been challenged, and has yet to come. Until then the match is none of theirs.
    KeptFor(Player),
    /// A deleted account, or an expired guest.
    Gone,
}

impl SeatHolder {
    pub fn id(&self) -> Option<PlayerId> {
        match self {
            Self::Person(player) => Some(player.id),
            Self::Bot(_) | Self::KeptFor(_) | Self::Gone => None,
        }
    }

    /// Whoever is in the seat, or it is kept for.
    pub fn expected(&self) -> Option<PlayerId> {
        match self {
            Self::Person(player) | Self::KeptFor(player) => Some(player.id),
            Self::Bot(_) | Self::Gone => None,
        }
    }

    pub fn kept_for(&self) -> Option<PlayerId> {
        if let Self::KeptFor(player) = self { Some(player.id) } else { None }
    }

    pub fn name(&self) -> Arc<str> {
        match self {
            Self::Person(Player { name, .. })
            | Self::KeptFor(Player { name, .. })
            | Self::Bot(name) => name.clone(),
            Self::Gone => "(gone)".into(),
        }
    }
}

word_enum! {
    /// Whether a seat's results go on the people's boards or the programs'.
    pub enum Driver {
        Person = "person",
        /// Dealt in through JSON, and has neither acted nor come back as a person.
        LikelyProgram = "likely-program",
        /// Has acted through JSON.
        Program = "program",
    }
}
stored_as_text!(Driver);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatRow {
    pub holder: SeatHolder,
    pub driver: Driver,
    /// False once they have given up, or the match is over.
    pub playing: bool,
    /// When they last sat down.
    pub taken: Timestamp,
    pub has_moved: bool,
    /// Whether any move of theirs had their writing or drawing in it.
    pub has_authored: bool,
}

impl SeatRow {
    pub fn new(holder: SeatHolder, driver: Driver, taken: Timestamp) -> Self {
        Self { holder, driver, playing: true, taken, has_moved: false, has_authored: false }
    }
}

/// What a finished match's results were decided from.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScoringBasis {
    Judged(Circumstances),
    /// The circumstances were not kept. This is the seat, board and score of each result.
    Inherited(Vec<(Seat, String, u32)>),
}

/// What stays of a match even when its replay has gone.
pub struct MatchSummary {
    pub config: RoomConfig,
    pub finished: Option<Timestamp>,
    pub outcome: Option<Outcome>,
    pub basis: Option<ScoringBasis>,
    pub replay_dropped: bool,
    /// Whether people who were not in it may replay it.
    pub public: bool,
    pub seats: Vec<SeatRow>,
    /// Seats whose scores an admin has removed.
    pub removed: Vec<Seat>,
}

/// If nobody plays in a match that has no outcome, it has been given up or called off.
pub fn nobody_plays(seats: &[SeatRow]) -> bool {
    seats.iter().all(|seat| !seat.playing)
}

pub struct StoredMatch {
    pub id: MatchId,
    pub room: RoomCode,
    pub version: u32,
    pub config: RoomConfig,
    pub opening: Opening,
    pub started: Timestamp,
    pub terms: RankingTerms,
    pub someone_removed: bool,
    pub outcome: Option<Outcome>,
    pub snapshot: String,
    /// The end of the log, which the snapshot does not hold.
    pub since_snapshot: Vec<Entry>,
    pub clock: MatchTime,
    /// The most time that can have passed since `clock` was saved.
    pub unsaved_for: Duration,
    pub logged: u32,
    pub seats: Vec<SeatRow>,
    /// Seats whose player is gone or banned, so that nobody is shown what they wrote or drew.
    pub hidden_seats: BTreeSet<Seat>,
}

impl StoredMatch {
    pub fn player_in(&self, seat: Seat) -> Option<PlayerId> {
        self.seats.get(seat.index())?.holder.id()
    }

    /// The seats that have a person in them, and not a bot or nobody.
    pub fn people(&self) -> impl Iterator<Item = (Seat, &Player)> {
        (0..).map(Seat).zip(&self.seats).filter_map(|(seat, row)| match &row.holder {
            SeatHolder::Person(player) => Some((seat, player)),
            _ => None,
        })
    }

    /// The game as it was last saved.
    pub fn restore(&self, rules: &Rules) -> std::result::Result<Box<dyn Match>, Refusal> {
        let mut game = (rules.restore)(&self.snapshot)?;
        Replay::catch_up(&mut *game, &self.since_snapshot, self.clock)?;
        Ok(game)
    }

    pub fn recording(&self, rulebook: &Rulebook, log: Arc<Log>) -> Result<Recording> {
        let rules = rulebook.exact(&self.config.rules, self.version)?;
        let (options, opening) = (self.config.options.clone(), self.opening.clone());
        Ok(Recording { rules, options, opening, log, end: self.clock })
    }
}

/// Everyone else at a table of eight.
const MOST_NAMED: u32 = 7;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Opponents {
    #[serde(rename = "opponents")]
    pub named: Vec<Arc<str>>,
    #[serde(rename = "more_opponents")]
    pub unnamed: u32,
}

impl std::fmt::Display for Opponents {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let rest = (self.unnamed > 0).then(|| counted(self.unnamed, "other"));
        f.pad(&listed(self.named.iter().map(ToString::to_string).chain(rest)))
    }
}

fn seat_row(row: &Row) -> Result<SeatRow> {
    let holder = match (row.get::<_, Option<bool>>("deleted")?, row.get("label")?) {
        (Some(false), _) if row.get::<_, Option<PlayerId>>("player")?.is_none() => {
            SeatHolder::KeptFor(player(row, "kept_for")?)
        }
        (Some(false), _) => SeatHolder::Person(player(row, "player")?),
        (_, Some(label)) => SeatHolder::Bot(label),
        _ => SeatHolder::Gone,
    };
    Ok(SeatRow {
        holder,
        driver: row.get("driver")?,
        playing: row.get("playing")?,
        taken: row.get("taken")?,
        has_moved: row.get("moved")?,
        has_authored: row.get("authored")?,
    })
}

pub(super) fn last_id(db: Db) -> Result<i64> {
    Ok(db.value("SELECT seq FROM sqlite_sequence WHERE name = 'matches'", [])?.unwrap_or(0))
}

/// The first `most` seats, in order.
pub(super) fn seats(db: Db, id: MatchId, most: u32) -> Result<Vec<SeatRow>> {
    let sql = "SELECT seats.*, name, nickname, deleted FROM seats
               LEFT JOIN players ON id = coalesce(player, kept_for) WHERE match = ?1 ORDER BY seat LIMIT ?2";
    db.rows(sql, params![id, most], seat_row)
}

pub(super) fn opponents(db: Db, id: MatchId, own: Seat) -> Result<Opponents> {
    let seats = seats(db, id, MOST_NAMED + 1)?;
    let others = seats.iter().enumerate().filter(|(at, _)| *at != own.index());
    let named: Vec<_> =
        others.take(MOST_NAMED as usize).map(|(_, row)| row.holder.name()).collect();
    let last_seat = db.value::<u32>("SELECT max(seat) FROM seats WHERE match = ?1", [id])?;
    Ok(Opponents { unnamed: last_seat.unwrap_or(0).saturating_sub(named.len() as u32), named })
}

pub fn get(db: Db, id: MatchId) -> Result<Option<StoredMatch>> {
    let seats = seats(db, id, u32::MAX)?;
    let sql = "SELECT entries FROM inputs JOIN snapshots USING (match)
               WHERE match = ?1 AND first >= state_holds ORDER BY first";
    let pieces: Vec<Vec<Entry>> = db.rows(sql, [id], |row| json(row, "entries"))?;
    let sql = "SELECT seat FROM seats LEFT JOIN players ON id = player
               WHERE match = ?1 AND label IS NULL AND coalesce(banned OR deleted, true)";
    let hidden_seats = db.column(sql, [id])?.into_iter().collect();
    db.row("SELECT * FROM matches JOIN snapshots ON match = id WHERE id = ?1", [id], |row| {
        Ok(StoredMatch {
            id,
            room: row.get("room")?,
            version: row.get("version")?,
            config: json(row, "plan")?,
            opening: json(row, "opening")?,
            started: row.get("started")?,
            outcome: optional_json(row, "outcome")?,
            terms: json(row, "terms")?,
            someone_removed: row.get("someone_removed")?,
            snapshot: row.get("state")?,
            since_snapshot: pieces.concat(),
            clock: MatchTime(row.get::<_, i64>("clock")? as u64),
            // Dates are in whole seconds.
            unsaved_for: Duration::from_secs(db.now.0.abs_diff(row.get("updated")?) + 1),
            logged: row.get("logged")?,
            seats,
            hidden_seats,
        })
    })
}

pub fn log(db: Db, id: MatchId) -> Result<Log> {
    let mut log = LogBuilder::default();
    db.rows("SELECT entries FROM inputs WHERE match = ?1 ORDER BY first", [id], |row| {
        log.add(row.get_ref(0)?.as_str()?).map_err(|why| StoreError::Damaged(why.to_string()))
    })?;
    Ok(log.finish())
}

/// A config's title, with the name of the rival's runner for as long as they have one.
pub fn title(db: Db, catalog: &dyn CatalogForRooms, config: &RoomConfig) -> Result<String> {
    let sql = "SELECT name FROM seats JOIN players ON id = player WHERE match = ?1 AND seat = 0";
    let runner = config.rival.map(|rival| db.value::<String>(sql, [rival])).transpose()?;
    Ok(catalog.title(config, runner.flatten().as_deref()))
}

/// The player's next match after that one with their writing or drawing in it, and their seat.
pub fn next_authored(db: Db, player: PlayerId, after: MatchId) -> Result<Option<(MatchId, Seat)>> {
    let sql = "SELECT match, seat FROM seats JOIN snapshots USING (match)
               WHERE player = ?1 AND authored AND match > ?2 ORDER BY match LIMIT 1";
    db.row(sql, params![player, after], |row| Ok(row.try_into()?))
}

pub fn all_ids(db: Db) -> Result<Vec<MatchId>> {
    db.column("SELECT id FROM matches ORDER BY id", [])
}

pub fn summary(db: Db, id: MatchId) -> Result<Option<MatchSummary>> {
    let seats = seats(db, id, u32::MAX)?;
    let sql = "SELECT seat FROM removed_results WHERE match = ?1";
    let removed = db.column(sql, [id])?;
    db.row("SELECT * FROM matches WHERE id = ?1", [id], |row| {
        Ok(MatchSummary {
            config: json(row, "plan")?,
            finished: row.get("finished")?,
            outcome: optional_json(row, "outcome")?,
            basis: optional_json(row, "receipt")?,
            replay_dropped: row.get("replay_dropped")?,
            public: row.get("public")?,
            seats,
            removed,
        })
    })
}

/// The player and the score of a finished game for one.
pub fn runner_and_score(db: Db, run: MatchId) -> Result<Option<(SeatHolder, u32)>> {
    let Some(stored) = get(db, run)? else { return Ok(None) };
    let runner = stored.seats.first().map(|seat| seat.holder.clone());
    Ok(runner.zip(stored.outcome.and_then(|outcome| outcome.points)))
}
