//! Line mode for programs. Every field here is a public interface.

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;
use serde_json::Value;

use super::json_evening::EveningJson;
use crate::{
    base::{Player, Refusal, RefusalKind, RoomCode},
    engine::{FactValue, MatchId, Outfit, Scene, Seat},
    hub::{RoomSession, Visitor, today},
    kit::Ruleset,
    rooms::{ChatLine, Halt, Member, Phase, Play, Playback, RoomState, Verb},
};

/// Lists of players stop here, or the bytes sent at each call would grow as a hall's size squared.
const MOST_LISTED: usize = 32;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum JsonLine<'a> {
    State {
        #[serde(flatten)]
        table: &'a MatchFields<'a>,
        #[serde(flatten)]
        live: Option<&'a LiveFields<'a>>,
    },
    Chat {
        from: &'a str,
        text: &'a str,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        mention: bool,
    },
    Error {
        code: RefusalKind,
        message: String,
    },
    Notice {
        text: String,
    },
}

impl JsonLine<'_> {
    fn line(&self) -> String {
        serde_json::to_string(self).expect("a message has only strings for keys")
    }
}

/// The part of a state that a replay has too.
#[derive(Serialize)]
struct MatchFields<'a> {
    room: Option<RoomCode>,
    game: &'a str,
    #[serde(rename = "match")]
    match_id: Option<MatchId>,
    you: &'a str,
    view: Option<Value>,
    result: Option<MatchResultJson<'a>>,
    seat: Option<Seat>,
    players: Option<Vec<Seated<'a>>>,
}

#[derive(Serialize)]
struct Seated<'a> {
    name: &'a str,
    away: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    wears: Option<&'a Outfit>,
}

#[derive(Serialize)]
struct MatchResultJson<'a> {
    winners: Vec<&'a str>,
    draw: bool,
    places: Vec<Vec<&'a str>>,
    facts: Vec<FactJson<'a>>,
    score: Option<u32>,
    prizes: BTreeMap<&'a str, u32>,
    news: Vec<&'a str>,
    unranked: Option<&'static str>,
    tie_break: Option<&'static str>,
    rivalry: Option<&'a str>,
}

#[derive(Serialize)]
struct FactJson<'a> {
    player: &'a str,
    name: &'a str,
    value: &'a FactValue,
}

/// The part of a state that only a room has.
#[derive(Serialize)]
struct LiveFields<'a> {
    earned: Vec<Earned>,
    share: Option<String>,
    party: Vec<PartyMember<'a>>,
    friendly: bool,
    watching: usize,
    host: Option<&'a str>,
    locked: bool,
    halted: Option<String>,
    join: Option<String>,
    link: Option<String>,
    rejoin: Option<String>,
    #[serde(flatten)]
    of_room: &'a RoomFields,
}

#[derive(Serialize)]
struct Earned {
    id: &'static str,
    title: &'static str,
}

#[derive(Serialize)]
struct PartyMember<'a> {
    name: &'a str,
    away: bool,
    wins: u32,
    prizes: u32,
    benched: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    slow_link_ms: Option<u32>,
}

/// The fields that a move does not change.
#[derive(Serialize)]
struct RoomFields {
    phase: Phase,
    status: String,
    offers: Vec<&'static str>,
    #[serde(flatten)]
    evening: Option<EveningJson>,
}

/// A replay has no `play`, and so no news.
fn result<'a>(scene: &'a Scene, play: Option<&'a Play>) -> Option<MatchResultJson<'a>> {
    let outcome = scene.outcome.as_ref()?;
    let names = |seats: &Vec<Seat>| seats.iter().map(|&seat| scene.name(seat)).collect();
    let mut listed = 0;
    let places = outcome.places.iter().take_while(|place| {
        let has_room = listed < MOST_LISTED;
        listed += place.len();
        has_room
    });
    let facts = outcome.facts.iter().take(MOST_LISTED).map(|fact| FactJson {
        player: scene.name(fact.seat),
        name: &fact.name,
        value: &fact.value,
    });
    Some(MatchResultJson {
        winners: names(&outcome.winners),
        draw: outcome.is_draw(),
        places: places.map(names).collect(),
        facts: facts.collect(),
        score: outcome.points,
        prizes: outcome.prizes.iter().map(|&(seat, prize)| (scene.name(seat), prize)).collect(),
        news: play.into_iter().flat_map(Play::news).collect(),
        rivalry: play.and_then(Play::rivalry),
        unranked: scene.unranked,
        tie_break: outcome.tie_break,
    })
}

fn players(scene: &Scene) -> Vec<Seated<'_>> {
    let seats = scene.roster.iter().take(MOST_LISTED).map(|plate| Seated {
        name: &plate.name,
        away: plate.away,
        wears: Some(&plate.outfit).filter(|outfit| **outfit != Outfit::default()),
    });
    seats.collect()
}

fn party_member(member: &Member) -> PartyMember<'_> {
    let Member { player, wins, prizes, sits_out, .. } = member;
    PartyMember {
        name: &player.name,
        away: !member.is_present(),
        wins: *wins,
        prizes: *prizes,
        benched: *sits_out,
        slow_link_ms: member.slow_link_ms(),
    }
}

fn room_fields(session: &RoomSession, visitor: &Visitor, is_invited: bool) -> RoomFields {
    let (view, mut offers) = (session.view(), Vec::new());
    for verb in view.may().offers().filter(|&verb| verb != Verb::Decline || is_invited) {
        if !offers.contains(&verb.word()) {
            offers.push(verb.word());
        }
    }
    let evening =
        view.room.config.access.is_private().then(|| EveningJson::of(session, visitor.catalog()));
    RoomFields { phase: view.room.phase, status: view.status(), offers, evening }
}

/// Keeps the room's fields from one state to the next, since most states are only a move.
#[derive(Default)]
pub struct StateWriter(Option<(Arc<RoomState>, bool, RoomFields)>);

impl StateWriter {
    /// `is_invited` is whether the client has an invitation to answer.
    pub fn write(&mut self, session: &RoomSession, visitor: &Visitor, is_invited: bool) -> String {
        let (room, play) = (&session.view().room, session.view().play.as_ref());
        self.0.take_if(|(kept, invited, _)| !Arc::ptr_eq(kept, room) || *invited != is_invited);
        let (.., of_room) = self.0.get_or_insert_with(|| {
            (room.clone(), is_invited, room_fields(session, visitor, is_invited))
        });
        let table = MatchFields {
            room: session.view().code(),
            game: &room.config.game,
            match_id: play.map(|play| play.id),
            you: &session.view().you.name,
            view: play.map(|play| session.ruleset(play).view_in_json(&play.scene)),
            result: play.and_then(|play| result(&play.scene, Some(play))),
            seat: session.scene().and_then(Scene::seat),
            players: session.scene().map(players),
        };
        let (access, address) = (&room.config.access, &visitor.config().address);
        let earned = play.into_iter().flat_map(Play::earned);
        let party_size = if access.is_hall() { 0 } else { MOST_LISTED };
        let code = session.view().code().filter(|_| access.is_private());
        let live = LiveFields {
            earned: earned.map(|earned| Earned { id: earned.id, title: earned.title }).collect(),
            share: play.and_then(|play| today::share(visitor, play)),
            party: room.people.iter().take(party_size).map(party_member).collect(),
            friendly: play.is_some_and(|play| play.scene.friendly.is_some()),
            watching: room.onlookers.watchers,
            host: room.host.and_then(|id| room.member(id)).map(|host| &*host.player.name),
            locked: room.admission.is_locked,
            halted: room.waits.halt.as_ref().map(Halt::to_string),
            join: code.and_then(|code| address.join_line(code)),
            link: code.and_then(|code| address.join_link(code)),
            rejoin: visitor.rejoin_line(),
            of_room,
        };
        JsonLine::State { table: &table, live: Some(&live) }.line()
    }
}

/// Has no `room`, because a private room's code may still be in use.
pub fn replay_state(
    playback: &Playback,
    scene: &Scene,
    ruleset: Ruleset,
    visitor: &Visitor,
) -> String {
    let table = MatchFields {
        room: None,
        game: &playback.config.game,
        match_id: Some(playback.id),
        you: &visitor.player().name,
        view: Some(ruleset.view_in_json(scene)),
        result: result(scene, None),
        seat: scene.seat(),
        players: Some(players(scene)),
    };
    JsonLine::State { table: &table, live: None }.line()
}

pub fn chat(line: &ChatLine, reader: &Player) -> String {
    JsonLine::Chat { from: &line.from.name, text: &line.text, mention: line.mentions(reader) }
        .line()
}

pub fn error(refusal: &Refusal) -> String {
    JsonLine::Error { code: refusal.kind, message: refusal.to_string() }.line()
}

pub fn notice(lines: &[String]) -> String {
    JsonLine::Notice { text: lines.join("\n") }.line()
}
