//! A visitor's groups: their tables, their recaps, and the visitor's rivals. Only members see a group.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::time::Instant;

use super::{Visitor, leaderboards, people};
use crate::{
    base::{Day, KeyedLock, NICKNAME_MARK, Refusal, RefusalKind, RoomCode, is_same_name, refuse},
    engine::Ranking,
    recap::Recap,
    rooms::RoomState,
    scores::Query,
    store::{self, DailyRow, Db, Group, GroupTable, Period, Rival, Standing, evenings},
};

/// Long enough for a whole room to ask, and too short to show what has since been taken away.
const FINALE_SHARED_FOR: Duration = Duration::from_secs(5);

/// From the one that the player last played in.
pub async fn all(visitor: &Visitor) -> Result<Vec<Group>, Refusal> {
    visitor.read(store::groups::of_member).await
}

/// Someone else's room looks like one that does not exist.
pub fn no_place() -> Refusal {
    RefusalKind::NotFound.because("You have no place in a room or club with that code")
}

/// With no code, the group that the player last played in.
pub async fn table(
    visitor: &Visitor,
    code: Option<RoomCode>,
    period: Period,
) -> Result<GroupTable, Refusal> {
    let read = move |db: Db, member| {
        let mut groups = store::groups::of_member(db, member)?.into_iter();
        match (groups.find(|group| code.is_none_or(|code| group.room == code)), code) {
            (Some(group), _) => store::groups::table(db, group, period),
            (None, Some(code)) if store::places::has_place(db, code, member)? => {
                refuse!(NotFound: "That room has no table until it has finished a match")
            }
            (None, Some(_)) => Err(no_place().into()),
            (None, None) => {
                refuse!(NotFound: "You are in no group yet: finish a match with friends, in a private room")
            }
        }
    };
    visitor.read(read).await
}

/// What a group's members have done alone.
pub struct SoloScores {
    /// Each board of best scores, with its members' rows, best first.
    pub bests: Vec<(Query, Vec<Standing>)>,
    /// Each with its player's name, best first.
    pub dailies: Vec<(Arc<str>, DailyRow)>,
}

pub async fn solo_scores(
    visitor: &Visitor,
    GroupTable { group, period, .. }: &GroupTable,
) -> Result<SoloScores, Refusal> {
    let (room, period, mut queries) = (group.room, *period, leaderboards::every_query(visitor));
    queries.retain(|query| query.board.ranking == Ranking::Best && !query.board.daily);
    let read = move |db: Db, _| {
        let mut bests = Vec::new();
        for query in queries.into_iter().map(|query| Query { period, ..query }) {
            let mut rows = store::leaderboards::top_in_club(db, &query.chart(), room)?;
            rows.retain(|row| row.score > 0);
            bests.push((query, rows));
        }
        Ok(SoloScores { bests, dailies: store::dailies::of_members_today(db, room)? })
    };
    visitor.read(read).await
}

/// Those whom the player has met most come first.
pub async fn rivals(visitor: &Visitor) -> Result<Vec<Rival>, Refusal> {
    visitor.read(store::rivals::of_player).await
}

/// Someone whom the player has never met has an empty record. A guest's `~` may be left out.
pub async fn rivals_called(visitor: &Visitor, name: &str) -> Result<Vec<Rival>, Refusal> {
    let is_called = |rival: &Rival, name: &str| {
        is_same_name(&rival.name, name)
            || is_same_name(&rival.name, &format!("{NICKNAME_MARK}{name}"))
    };
    let mut rivals = rivals(visitor).await?;
    rivals.retain(|rival| is_called(rival, name.trim()));
    if rivals.is_empty() {
        let other = people::find(visitor, name).await?;
        if other.id == visitor.id() {
            refuse!("That is you");
        }
        rivals.push(Rival { id: other.id, name: other.name, records: Default::default() });
    }
    Ok(rivals)
}

/// The last evening that a room finished, or its last on that day. With no code, the room is the
/// one that finished an evening last.
pub async fn recap(
    visitor: &Visitor,
    code: Option<RoomCode>,
    day: Option<Day>,
) -> Result<Recap, Refusal> {
    let catalog = visitor.hub.catalog.clone();
    let read = move |db: Db, member| {
        let room = match code {
            Some(code) if store::places::has_place(db, code, member)? => code,
            Some(_) => return Err(no_place().into()),
            None if let Some(room) = evenings::last_room_of(db, member)? => room,
            None => {
                refuse!(NotFound: "None of your rooms has finished an evening. Its host ends one with finish")
            }
        };
        match (evenings::latest(db, room, day, 1)?.pop(), day) {
            (Some(evening), _) => Recap::read(db, room, evening, &catalog),
            (None, Some(day)) => refuse!(NotFound: "That room finished no evening on {day}"),
            (None, None) => {
                refuse!(NotFound: "That room has finished no evening. Its host ends one with finish")
            }
        }
    };
    visitor.read(read).await
}

/// The finales that are being shown, so that a room's viewers share one reading of its replays.
#[derive(Default)]
pub(super) struct Finales {
    turns: KeyedLock<RoomCode>,
    /// By the room and the number of its evening.
    read: Mutex<HashMap<(RoomCode, u32), Reading>>,
}

struct Reading {
    at: Instant,
    recap: Weak<Recap>,
}

/// The evening that a room is showing the podium of, for anyone who is in the room.
pub(super) async fn finale(visitor: &Visitor, room: &RoomState) -> Result<Arc<Recap>, Refusal> {
    let (finales, catalog) = (&visitor.hub.finales, visitor.hub.catalog.clone());
    let (code, number, day) = (room.code, room.evening.number, room.evening.day_in(&room.zone));
    let _turn = finales.turns.lock(code).await;
    finales.read.lock().retain(|_, reading| reading.at.elapsed() < FINALE_SHARED_FOR);
    let shared = finales.read.lock().get(&(code, number)).and_then(|it| it.recap.upgrade());
    if let Some(recap) = shared {
        return Ok(recap);
    }
    let recap =
        Arc::new(visitor.read(move |db, _| Recap::read(db, code, (number, day), &catalog)).await?);
    let reading = Reading { at: Instant::now(), recap: Arc::downgrade(&recap) };
    finales.read.lock().insert((code, number), reading);
    Ok(recap)
}
