//! The fields that a private room adds to a state. Every one is a public interface.

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;

use super::json_answers::MeetingJson;
use crate::{
    engine::{Decision, MatchId, PackKind, PlannedGame, TournamentFormat},
    hub::RoomSession,
    kit::Catalog,
    pages::evening,
    rooms::{Ranked, RoomTournament},
};

#[derive(Serialize)]
pub struct EveningJson {
    standings: Vec<StandingJson>,
    evening: ProgressJson,
    tournament: Option<TournamentJson>,
    playlist: Option<Vec<PlannedGameJson>>,
    /// The games that the room is voting among, if it is.
    ballot: Option<Vec<CandidateJson>>,
    options: Option<Vec<String>>,
    club: Option<String>,
    #[serde(flatten)]
    next: MeetingJson,
    /// How many entries each of the room's own packs has.
    room_packs: BTreeMap<PackKind, usize>,
    timers: &'static str,
    /// The players whom a briefing waits for.
    unready: Vec<Arc<str>>,
    displays: usize,
}

#[derive(Serialize)]
struct StandingJson {
    rank: u32,
    name: Arc<str>,
    points: u32,
    wins: u32,
    gained: u32,
}

#[derive(Serialize)]
struct ProgressJson {
    matches: u32,
    finished: bool,
    highlights: Option<Vec<String>>,
    summary: Option<String>,
}

#[derive(Serialize)]
struct TournamentJson {
    format: TournamentFormat,
    round: u32,
    finished: bool,
    winners: Vec<Arc<str>>,
    pairings: Vec<PairingJson>,
    queue: Option<Vec<Arc<str>>>,
}

#[derive(Serialize)]
struct PairingJson {
    round: u32,
    players: [Arc<str>; 2],
    winner: Option<Arc<str>>,
    draw: bool,
    #[serde(rename = "match")]
    match_id: Option<MatchId>,
}

#[derive(Serialize)]
struct PlannedGameJson {
    game: String,
    options: Option<Vec<String>>,
    tournament: Option<TournamentFormat>,
    minutes: u64,
}

#[derive(Serialize)]
struct CandidateJson {
    #[serde(flatten)]
    planned_game: PlannedGameJson,
    votes: usize,
}

fn tournament(tournament: &RoomTournament) -> TournamentJson {
    let (progress, name) =
        (tournament.progress(), |entrant| tournament.player(entrant).name.clone());
    let pairings = progress.pairings.iter().map(|pairing| PairingJson {
        round: pairing.round,
        players: pairing.players.map(name),
        winner: pairing.winner().map(name),
        draw: pairing.decision == Some(Decision::Draw),
        match_id: pairing.match_id,
    });
    let has_queue = progress.format == TournamentFormat::WinnerStays;
    TournamentJson {
        format: progress.format,
        round: progress.round(),
        finished: progress.is_finished(),
        winners: progress.winners().into_iter().map(name).collect(),
        pairings: pairings.collect(),
        queue: has_queue.then(|| progress.queue.iter().copied().map(name).collect()),
    }
}

fn standing(Ranked { rank, player, tally }: &Ranked) -> StandingJson {
    let name = player.name.clone();
    StandingJson { rank: *rank, name, points: tally.points, wins: tally.wins, gained: tally.gained }
}

impl EveningJson {
    pub fn of(session: &RoomSession, catalog: &Catalog) -> Self {
        let room = &session.view().room;
        let finished = room.evening.finished;
        let entry = |planned_game: &PlannedGame| PlannedGameJson {
            game: planned_game.config.game.clone(),
            options: catalog.flags(&planned_game.config),
            tournament: planned_game.tournament.as_ref().map(|it| it.format),
            minutes: session.minutes(std::slice::from_ref(planned_game)),
        };
        let candidate =
            |(it, votes): &(_, usize)| CandidateJson { planned_game: entry(it), votes: *votes };
        let unready = room.waits.unready.iter().filter_map(|&id| room.member(id));
        let pack_sizes =
            PackKind::ALL.iter().map(|&kind| (kind, room.own_pack(kind).texts().len()));
        Self {
            standings: room.standings.iter().map(standing).collect(),
            evening: ProgressJson {
                matches: room.evening.matches,
                finished,
                highlights: finished.then(|| evening::highlights(room, catalog)),
                summary: finished.then(|| evening::summary(room, catalog).join("\n")),
            },
            tournament: room.tournament.as_ref().map(tournament),
            playlist: room.next.playlist.as_ref().map(|games| games.iter().map(entry).collect()),
            ballot: room.ballot().map(|ballot| ballot.0.iter().map(candidate).collect()),
            options: catalog.flags(&room.config),
            club: room.club.clone(),
            next: room.next_evening.as_ref().map(MeetingJson::of).unwrap_or_default(),
            timers: if room.waits.is_relaxed { "relaxed" } else { "normal" },
            unready: unready.map(|member| member.player.name.clone()).collect(),
            displays: room.onlookers.displays,
            room_packs: pack_sizes.collect(),
        }
    }
}
