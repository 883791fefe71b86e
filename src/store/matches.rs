//! Matches as they are read back: to resume, to replay, and in a player's lists.

use std::{collections::BTreeSet, sync::Arc};

use rusqlite::{Row, params, types::FromSqlError};
use serde::Serialize;

use super::{
    Db, Result,
    db::{Json, json},
    players::player,
};
use crate::{
    base::{
        Player, PlayerId, Refusal, RoomCode, Timestamp,
        text::{counted, listed},
        word_enum,
    },
    engine::{
        Entry, Log, LogBuilder, Match, MatchId, MatchTime, Opening, Outcome, Recording, Replay,
        RoomConfig, Rulebook, Rules, Seat, Terms,
    },
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Occupant {
    Person(Player),
    Bot(Arc<str>),
    /// A deleted account, or an expired guest.
    Gone,
}

impl Occupant {
    pub fn id(&self) -> Option<PlayerId> {
        match self {
            Self::Person(player) => Some(player.id),
            Self::Bot(_) | Self::Gone => None,
        }
    }

    pub fn name(&self) -> Arc<str> {
        match self {
            Self::Person(Player { name, .. }) | Self::Bot(name) => name.clone(),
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatRow {
    pub occupant: Occupant,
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
    pub fn new(occupant: Occupant, driver: Driver, taken: Timestamp) -> Self {
        Self { occupant, driver, playing: true, taken, has_moved: false, has_authored: false }
    }
}

/// A match with no outcome, of which this holds, has been given up or called off.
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
    /// `None` for a match that the first release began.
    pub terms: Option<Terms>,
    pub someone_removed: bool,
    pub outcome: Option<Outcome>,
    pub snapshot: String,
    /// The end of the log, which the snapshot does not hold.
    pub since_snapshot: Vec<Entry>,
    pub clock: MatchTime,
    pub logged: u32,
    pub seats: Vec<SeatRow>,
    /// Those whose player is gone or banned, so that nobody is shown what they wrote or drew.
    pub hidden_seats: BTreeSet<Seat>,
}

impl StoredMatch {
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

word_enum! {
    /// How a match went for one player.
    pub enum Fate {
        Won = "won",
        Lost = "lost",
        Drawn = "draw",
        NoWinner = "no winner",
    }
}

impl Fate {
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

/// Which of a player's matches someone may know of.
#[derive(Clone, Copy)]
pub enum Exposure {
    Own,
    /// Those with public replays. Against bots, only wins have one.
    Replayable,
    /// Those and all the rest alone against bots, so that no figure has the wins without the losses.
    Counted,
}

/// An unfinished match, or a private room between matches.
#[derive(Clone, Debug, Serialize)]
pub struct SavedGame {
    pub room: RoomCode,
    #[serde(rename = "match")]
    pub id: Option<MatchId>,
    pub game: String,
    pub title: String,
    /// Whose turn it is, in a game of turns.
    pub turn: Option<Arc<str>>,
    pub your_turn: bool,
    #[serde(flatten)]
    pub opponents: Opponents,
    pub updated: Timestamp,
    #[serde(skip)]
    pub meeting_point: Option<String>,
    #[serde(skip)]
    pub is_in_hall: bool,
    /// A room whose last match is over, so there is nothing in it to finish.
    #[serde(skip)]
    pub between_matches: bool,
    /// A room in which they have a place, but no seat in its match.
    #[serde(skip)]
    pub others_playing: bool,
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
    pub result: Fate,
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

fn seat_row(row: &Row) -> rusqlite::Result<SeatRow> {
    let occupant = match (row.get::<_, Option<bool>>("deleted")?, row.get("label")?) {
        (Some(false), _) => Occupant::Person(player(row, "player")?),
        (_, Some(label)) => Occupant::Bot(label),
        _ => Occupant::Gone,
    };
    Ok(SeatRow {
        occupant,
        driver: row.get("driver")?,
        playing: row.get("playing")?,
        taken: row.get("taken")?,
        has_moved: row.get("moved")?,
        has_authored: row.get("authored")?,
    })
}

impl Db<'_> {
    pub(super) fn last_match_id(self) -> Result<i64> {
        Ok(self.value("SELECT seq FROM sqlite_sequence WHERE name = 'matches'", [])?.unwrap_or(0))
    }

    pub(super) fn save_seat(self, id: MatchId, seat: Seat, row: &SeatRow) -> Result<()> {
        let player = row.occupant.id();
        player.map_or(Ok(()), |player| self.remember(player))?;
        let label = matches!(row.occupant, Occupant::Bot(_)).then(|| row.occupant.name());
        self.run(
            "INSERT INTO seats
             VALUES (?1, ?2, (SELECT id FROM players WHERE id = ?3 AND NOT deleted), ?4, ?5, ?6, ?7,
                 (SELECT id FROM players WHERE id = ?3 AND NOT deleted AND name IS NULL), ?8, ?9)
             ON CONFLICT DO UPDATE SET player = excluded.player, driver = ?5, playing = ?6, taken = ?7,
                 moved = ?8, authored = ?9",
            params![id, seat, player, label, row.driver, row.playing, row.taken, row.has_moved, row.has_authored],
        )?;
        Ok(())
    }

    /// The first `most` seats, in order.
    pub(super) fn seats(self, id: MatchId, most: u32) -> Result<Vec<SeatRow>> {
        let sql =
            "SELECT seats.*, name, nickname, deleted FROM seats LEFT JOIN players ON id = player
                   WHERE match = ?1 ORDER BY seat LIMIT ?2";
        self.rows(sql, params![id, most], seat_row)
    }

    fn opponents(self, id: MatchId, own: Seat) -> Result<Opponents> {
        let seats = self.seats(id, MOST_NAMED + 1)?;
        let others = seats.iter().enumerate().filter(|(at, _)| *at != own.index());
        let named: Vec<_> =
            others.take(MOST_NAMED as usize).map(|(_, row)| row.occupant.name()).collect();
        let last_seat = self.value::<u32>("SELECT max(seat) FROM seats WHERE match = ?1", [id])?;
        Ok(Opponents { unnamed: last_seat.unwrap_or(0).saturating_sub(named.len() as u32), named })
    }

    pub fn stored_match(self, id: MatchId) -> Result<Option<StoredMatch>> {
        let seats = self.seats(id, u32::MAX)?;
        let sql = "SELECT entries FROM inputs JOIN snapshots USING (match)
                   WHERE match = ?1 AND first >= state_holds ORDER BY first";
        let pieces: Vec<Vec<Entry>> = self.rows(sql, [id], |row| json(row, "entries"))?;
        let sql = "SELECT seat FROM seats LEFT JOIN players ON id = player
                   WHERE match = ?1 AND label IS NULL AND coalesce(banned OR deleted, true)";
        let hidden_seats = self.rows(sql, [id], |row| row.get(0))?.into_iter().collect();
        self.row("SELECT * FROM matches JOIN snapshots ON match = id WHERE id = ?1", [id], |row| {
            Ok(StoredMatch {
                id,
                room: row.get("room")?,
                version: row.get("version")?,
                config: json(row, "plan")?,
                opening: json(row, "opening")?,
                started: row.get("started")?,
                outcome: row.get::<_, Option<Json<_>>>("outcome")?.map(|json| json.0),
                terms: row.get::<_, Option<Json<_>>>("terms")?.map(|json| json.0),
                someone_removed: row.get("someone_removed")?,
                snapshot: row.get("state")?,
                since_snapshot: pieces.concat(),
                clock: MatchTime(row.get::<_, i64>("clock")? as u64),
                logged: row.get("logged")?,
                seats,
                hidden_seats,
            })
        })
    }

    pub fn log(self, id: MatchId) -> Result<Log> {
        let mut log = LogBuilder::default();
        self.rows("SELECT entries FROM inputs WHERE match = ?1 ORDER BY first", [id], |row| {
            Ok(log.add(row.get_ref(0)?.as_str()?).map_err(FromSqlError::other)?)
        })?;
        Ok(log.finish())
    }

    /// A config's title, with the name of the rival's runner for as long as they have one.
    pub fn title(self, config: &RoomConfig) -> Result<String> {
        let Some(rival) = config.rival else { return Ok(config.title.clone()) };
        let sql =
            "SELECT name FROM seats JOIN players ON id = player WHERE match = ?1 AND seat = 0";
        let runner = self.value::<String>(sql, [rival])?;
        Ok(runner.map_or_else(|| config.title.clone(), |name| format!("Racing {name}")))
    }

    /// The player's next match after that one with their writing or drawing in it, and their seat.
    pub fn next_authored(
        self,
        player: PlayerId,
        after: MatchId,
    ) -> Result<Option<(MatchId, Seat)>> {
        let sql = "SELECT match, seat FROM seats JOIN snapshots USING (match)
                   WHERE player = ?1 AND authored AND match > ?2 ORDER BY match LIMIT 1";
        self.row(sql, params![player, after], |row| row.try_into())
    }

    pub fn has_played(self, player: PlayerId, game: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM seats JOIN matches ON id = match
                   WHERE player = ?1 AND plan ->> 'game' = ?2 LIMIT 1";
        Ok(self.value(sql, params![player, game])?.unwrap_or(false))
    }

    /// Unfinished matches, from the one that they last sat down to, and then rooms that wait for one.
    pub fn saved_games(self, player: PlayerId) -> Result<Vec<SavedGame>> {
        let sql = "SELECT id, room, plan, seat, awaited, updated FROM seats
                   JOIN matches ON id = seats.match JOIN snapshots ON snapshots.match = id
                   WHERE player = ?1 AND playing = 1 ORDER BY taken DESC, id DESC";
        let unfinished = self.rows(sql, [player], |row| {
            let seats: (Seat, Vec<Seat>) = (row.get("seat")?, json(row, "awaited")?);
            let config: RoomConfig = json(row, "plan")?;
            Ok((row.get("id")?, row.get("room")?, config, seats, row.get("updated")?))
        })?;
        let mut games = Vec::new();
        for (id, room, config, (seat, awaited), updated) in unfinished {
            let your_turn = awaited.contains(&seat);
            let turn = if your_turn { Some(seat) } else { awaited.first().copied() };
            let mover = turn.map(|turn| self.seats(id, u32::from(turn.0) + 1)).transpose()?;
            games.push(SavedGame {
                room,
                id: Some(id),
                meeting_point: config.access.meeting_point().map(String::from),
                is_in_hall: config.access.is_hall(),
                title: self.title(&config)?,
                game: config.game,
                turn: mover.and_then(|seats| Some(seats.last()?.occupant.name())),
                your_turn,
                opponents: self.opponents(id, seat)?,
                updated,
                between_matches: false,
                others_playing: false,
            });
        }
        let sql =
            "SELECT code, game, title, played, match, updated FROM places JOIN rooms ON code = room
                   WHERE player = ?1 AND offered ORDER BY updated DESC, rooms.rowid DESC";
        let mut rooms = self.rows(sql, [player], |row| {
            let others_playing = row.get::<_, Option<MatchId>>("match")?.is_some();
            Ok(SavedGame {
                room: row.get("code")?,
                id: None,
                game: row.get("game")?,
                title: row.get("title")?,
                turn: None,
                your_turn: false,
                opponents: Opponents::default(),
                updated: row.get("updated")?,
                meeting_point: None,
                is_in_hall: false,
                between_matches: row.get("played")? && !others_playing,
                others_playing,
            })
        })?;
        rooms.retain(|room| games.iter().all(|game| game.room != room.room));
        games.extend(rooms);
        Ok(games)
    }

    /// Finished ones, private or not.
    pub fn count_matches(self, player: PlayerId) -> Result<u32> {
        let sql = "SELECT count(*) FROM seats JOIN matches ON id = match
            WHERE player = ?1 AND playing = 0 AND finished IS NOT NULL";
        Ok(self.value(sql, [player])?.unwrap_or(0))
    }

    /// Finished matches, newest first.
    pub fn history(
        self,
        player: PlayerId,
        exposure: Exposure,
        most: u32,
    ) -> Result<Vec<PastMatch>> {
        self.history_before(MatchId(i64::MAX), player, exposure, most)
    }

    pub fn history_before(
        self,
        before: MatchId,
        player: PlayerId,
        exposure: Exposure,
        most: u32,
    ) -> Result<Vec<PastMatch>> {
        let is_wanted = match exposure {
            Exposure::Own => "true",
            Exposure::Replayable => "public",
            Exposure::Counted => {
                "(public OR plan ->> 'access' = 'solo' AND EXISTS
                    (SELECT 1 FROM seats AS other WHERE other.match = id AND other.label IS NOT NULL))"
            }
        };
        let sql = format!(
            "SELECT id, plan, seat, outcome, finished, replay_dropped FROM seats JOIN matches ON id = match
             WHERE player = ?1 AND playing = 0 AND finished IS NOT NULL AND {is_wanted}
             AND match < ?3 ORDER BY match DESC LIMIT ?2"
        );
        let rows = self.rows(&sql, params![player, most, before], |row| {
            let (config, outcome): (RoomConfig, Outcome) =
                (json(row, "plan")?, json(row, "outcome")?);
            Ok((
                row.get("id")?,
                config,
                row.get("seat")?,
                outcome,
                row.get("finished")?,
                row.get("replay_dropped")?,
            ))
        })?;
        let past = |(id, config, seat, outcome, finished, is_expired): (
            _,
            RoomConfig,
            Seat,
            Outcome,
            _,
            bool,
        )| {
            let prize = outcome.prizes.iter().find(|(winner, _)| *winner == seat);
            Ok(PastMatch {
                id,
                title: self.title(&config)?,
                game: config.game,
                opponents: self.opponents(id, seat)?,
                result: Fate::of(seat, &outcome),
                won: outcome.winners.contains(&seat),
                score: outcome.points.or(prize.map(|(_, prize)| *prize)),
                finished,
                has_replay: !is_expired,
            })
        };
        rows.into_iter().map(past).collect()
    }
}
