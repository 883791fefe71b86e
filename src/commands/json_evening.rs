//! The fields that a private room adds to a state. Every one is a public interface.

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;

use super::json_answers::MeetingJson;
use crate::{
    engine::{Decision, Fixture, MatchId, PackKind, TournamentFormat},
    hub::RoomSession,
    kit::Catalog,
    pages::evening::EveningReport,
    rooms::{Contest, Ranked},
};

#[derive(Serialize)]
pub struct Evening {
    standings: Vec<Standing>,
    evening: Progress,
    tournament: Option<Tournament>,
    playlist: Option<Vec<Entry>>,
    options: Option<Vec<String>>,
    club: Option<String>,
    #[serde(flatten)]
    next: MeetingJson,
    /// How many entries each has.
    room_packs: BTreeMap<PackKind, usize>,
    timers: &'static str,
    /// Those whom a briefing waits for.
    unready: Vec<Arc<str>>,
    displays: usize,
}

#[derive(Serialize)]
struct Standing {
    rank: u32,
    name: Arc<str>,
    points: u32,
    wins: u32,
    gained: u32,
}

#[derive(Serialize)]
struct Progress {
    matches: u32,
    finished: bool,
    highlights: Option<Vec<String>>,
    summary: Option<String>,
}

#[derive(Serialize)]
struct Tournament {
    format: TournamentFormat,
    round: u32,
    finished: bool,
    winners: Vec<Arc<str>>,
    pairings: Vec<Pairing>,
    queue: Option<Vec<Arc<str>>>,
}

#[derive(Serialize)]
struct Pairing {
    round: u32,
    players: [Arc<str>; 2],
    winner: Option<Arc<str>>,
    draw: bool,
    #[serde(rename = "match")]
    match_id: Option<MatchId>,
}

#[derive(Serialize)]
struct Entry {
    game: String,
    options: Option<Vec<String>>,
    tournament: Option<TournamentFormat>,
    minutes: u64,
}

fn tournament(contest: &Contest) -> Tournament {
    let (tournament, name) = (contest.tournament(), |entrant| contest.player(entrant).name.clone());
    let pairings = tournament.pairings.iter().map(|pairing| Pairing {
        round: pairing.round,
        players: pairing.players.map(name),
        winner: pairing.winner().map(name),
        draw: pairing.decision == Some(Decision::Draw),
        match_id: pairing.match_id,
    });
    let has_queue = tournament.format == TournamentFormat::WinnerStays;
    Tournament {
        format: tournament.format,
        round: tournament.round(),
        finished: tournament.is_finished(),
        winners: tournament.winners().into_iter().map(name).collect(),
        pairings: pairings.collect(),
        queue: has_queue.then(|| tournament.queue.iter().copied().map(name).collect()),
    }
}

fn standing(Ranked { rank, player, tally }: &Ranked) -> Standing {
    let name = player.name.clone();
    Standing { rank: *rank, name, points: tally.points, wins: tally.wins, gained: tally.gained }
}

impl Evening {
    pub fn of(session: &RoomSession, catalog: &Catalog) -> Self {
        let room = &session.view().room;
        let (report, finished) = (EveningReport::of(room), room.evening.finished);
        let entry = |fixture: &Fixture| Entry {
            game: fixture.config.game.clone(),
            options: catalog.flags(&fixture.config),
            tournament: fixture.tournament.as_ref().map(|tournament| tournament.format),
            minutes: session.minutes(std::slice::from_ref(fixture)),
        };
        Self {
            standings: room.standings.iter().map(standing).collect(),
            evening: Progress {
                matches: room.evening.matches,
                finished,
                highlights: finished.then(|| report.highlights(catalog)),
                summary: finished.then(|| report.summary(catalog).join("\n")),
            },
            tournament: room.contest.as_ref().map(tournament),
            playlist: room
                .next
                .playlist
                .as_ref()
                .map(|fixtures| fixtures.iter().map(entry).collect()),
            options: catalog.flags(&room.config),
            club: room.club.clone(),
            next: room.next_evening.as_ref().map(MeetingJson::of).unwrap_or_default(),
            timers: if room.waits.is_relaxed { "relaxed" } else { "normal" },
            unready: room
                .waits
                .unready
                .iter()
                .filter_map(|&id| Some(room.member(id)?.player.name.clone()))
                .collect(),
            displays: room.onlookers.displays,
            room_packs: PackKind::ALL
                .iter()
                .map(|&kind| (kind, room.own_pack(kind).texts().len()))
                .collect(),
        }
    }
}
