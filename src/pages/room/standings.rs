//! A private room between its matches: who is there, how the evening stands, and what is next.

use std::sync::Arc;

use super::{
    People, RoomStatus, Tournament,
    evening::{EveningReport, describe_tables, describe_winners},
};
use crate::{
    base::{
        RoomCode,
        text::{counted, listed},
    },
    engine::{Fixture, RoomConfig},
    hub::{RoomSession, Visitor, clubs, links},
    pages::{Block, Offer, Placed, Tone},
    rooms::{Contest, Next, Phase, RoomState, RoomView, Verb},
};

/// The ways into a room.
pub struct JoinDetails {
    pub code: RoomCode,
    /// The room's, with its club.
    pub name: String,
    /// The same, to stand above the code.
    pub name_without_code: String,
    /// At least one of these two is there.
    pub line: Option<String>,
    pub link: Option<String>,
    /// Why these will not bring everyone, if they will not.
    pub caveat: Option<&'static str>,
    pub is_locked: bool,
    /// Whether friends are still expected, so that it matters more than anything else.
    pub is_pressing: bool,
    /// Whether those who come can only watch.
    pub is_to_watch: bool,
    /// Whether people come by looking at it, and not by being sent it.
    pub is_on_display: bool,
}

fn caveat(visitor: &Visitor) -> Option<&'static str> {
    let address = &visitor.config().address;
    let has_link = address.public_url.as_ref().is_some_and(|link| !link.is_loopback());
    if has_link || !links::offers_ssh(visitor) {
        None
    } else if address.is_local {
        Some("Only this machine can join. For a link, start with --lan or --via.")
    } else {
        links::page(visitor, "").is_none().then_some("This arcade has no link for browsers.")
    }
}

impl JoinDetails {
    pub fn to(view: &RoomView, visitor: &Visitor) -> Self {
        let (room, code, is_on_display) = (&view.room, view.code(), view.display.is_some());
        let expects_more = room.phase == Phase::Gathering
            || (is_on_display && room.phase == Phase::Between && room.running_contest().is_none());
        Self {
            code: room.code,
            name: match &room.club {
                club if code.is_none() => club.as_deref().unwrap_or("Game night").into(),
                Some(club) => format!("{club} · room {}", room.code),
                None => format!("Room {}", room.code),
            },
            name_without_code: room.club.as_deref().unwrap_or("Room").into(),
            line: code.and_then(|code| links::join_line(visitor, code)),
            link: code.and_then(|code| links::join_link(visitor, code)),
            caveat: caveat(visitor),
            is_locked: room.door.is_locked,
            is_pressing: expects_more && !room.door.is_locked && code.is_some(),
            is_on_display,
            is_to_watch: room.config.access.is_solo(),
        }
    }
}

/// What is still to be played.
pub struct Lineup {
    pub heading: String,
    /// The next comes first.
    pub games: Vec<String>,
    /// Those of the next game that are not the usual ones.
    pub settings: Option<String>,
    pub advice: Option<String>,
    /// How long they all take.
    pub minutes: u64,
    pub room: Arc<RoomState>,
}

impl Lineup {
    pub const WHEN_EMPTY: &str = "That was the last game. The podium is next.";

    pub fn of(session: &RoomSession, visitor: &Visitor) -> Self {
        let (room, catalog) = (&session.view().room, visitor.catalog());
        // A game that the host has switched to comes before the playlist.
        let current =
            (room.next.game == Next::Current).then(|| RoomConfig::clone(&room.config).into());
        let listed = room.next.playlist.iter().flat_map(|playlist| playlist.iter().cloned());
        let fixtures: Vec<Fixture> = current.into_iter().chain(listed).collect();
        let minutes = session.minutes(&fixtures);
        let heading = match room.next.playlist.is_some() && !fixtures.is_empty() {
            true => format!("Next: about {length}", length = counted(minutes, "minute")),
            false => "Next".into(),
        };
        Self {
            room: room.clone(),
            minutes,
            heading,
            games: fixtures.iter().map(|fixture| catalog.label(fixture)).collect(),
            settings: fixtures.first().and_then(|next| catalog.describe_settings(next)),
            advice: seating_advice(room).filter(|_| room.next.playlist.is_none()),
        }
    }
}

/// Who plays, where the next game has too few seats.
fn seating_advice(room: &RoomState) -> Option<String> {
    let (config, names) = (&room.config, room.players().map(|member| &member.player.name));
    match room.players().count().div_ceil(config.most_people) {
        ..=1 => None,
        _ if config.is_for_two() => {
            Some(format!("{} play. A tournament seats everyone.", listed(names.take(2))))
        }
        tables => Some(format!("You all play, at {tables} tables.")),
    }
}

/// The tournament that is under way, or that was the last thing played.
fn contest_on_show(room: &RoomState) -> Option<&Contest> {
    let contest = room.contest.as_ref()?;
    let was_last = room.tables.last().is_some_and(|table| contest.pairing_of(table.id).is_some());
    (was_last || !contest.tournament().is_finished()).then_some(contest)
}

/// The verdict, the podium and the highlights.
pub fn podium(view: &RoomView, visitor: &Visitor) -> Vec<Block> {
    let report = EveningReport::of(&view.room);
    let placed = |rank| {
        let level: Vec<_> = view.room.standings.iter().filter(|row| row.rank == rank).collect();
        Some(Placed {
            names: level.iter().map(|row| row.player.name.clone()).collect(),
            score: counted(level.first()?.tally.points, "point"),
            is_own: level.iter().any(|row| row.player.id == view.you.id),
        })
    };
    let mut blocks = vec![
        Block::Text(Tone::Triumph.line(report.verdict())),
        Block::Podium([1, 2, 3].map(placed)),
    ];
    let highlights = report.highlights(visitor.catalog());
    blocks.extend(highlights.into_iter().map(|line| Block::Text(Tone::Plain.line(line))));
    blocks
}

fn status(view: &RoomView) -> RoomStatus {
    let (room, mut status) = (&view.room, RoomStatus::of(view));
    if let Some(contest) = contest_on_show(room)
        && !contest.is_running()
        && room.phase == Phase::Between
        && !room.next.was_stopped
    {
        status.news.push(describe_winners(contest));
    }
    let waits_for_viewer =
        view.allows(Verb::Start) && room.phase != Phase::Playing && room.waits.starts_at.is_none();
    status.prompt = waits_for_viewer.then_some(Offer::primary(""));
    status
}

/// How the last game came out, at all of its tables.
fn recap(session: &RoomSession) -> Vec<String> {
    let RoomView { room, play, .. } = session.view();
    if let Some(line) = describe_tables(room) {
        return vec![line];
    }
    play.iter().flat_map(|play| session.variant(play).recap(&play.scene)).collect()
}

pub fn blocks(session: &RoomSession, visitor: &Visitor) -> Vec<Block> {
    let (view, room) = (session.view(), &session.view().room);
    let mut blocks = vec![Block::Invitation(JoinDetails::to(view, visitor))];
    if room.evening.finished {
        blocks.extend(podium(view, visitor));
    } else if let Some(contest) = contest_on_show(room) {
        blocks.push(Block::Tournament(Tournament::of(contest, view.you.id)));
    } else {
        blocks.extend(recap(session).into_iter().map(|line| Block::Text(Tone::Triumph.line(line))));
        blocks.push(Block::Lineup(Lineup::of(session, visitor)));
    }
    if let Some(next) = room.next_evening.as_ref().filter(|_| room.phase != Phase::Between) {
        let line =
            format!("Next evening: {}, {} coming.", clubs::when(visitor, next), next.coming.len());
        blocks.push(Block::Text(Tone::Gold.line(line)));
    }
    blocks.extend([Block::People(People::of(view)), Block::Status(status(view))]);
    blocks
}
