//! Line mode for programs. Every field here is a public interface.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::{
    base::{Player, Refusal},
    engine::{Decision, Fixture, Nameplate, Outfit, Scene, Seat, TournamentFormat},
    games::Narrator,
    hub::{EveningReport, RoomSession, Visitor},
    rooms::{ChatLine, Contest, Halt, Play, Playback, Ranked, RoomState, Verb},
};

/// Beyond this, naming everyone to everyone at every call would cost the square of the hall.
const MOST_LISTED: usize = 32;

fn result(scene: &Scene, news: Vec<&str>) -> Option<Value> {
    let outcome = scene.outcome.as_ref()?;
    let prizes: serde_json::Map<_, _> = outcome
        .prizes
        .iter()
        .map(|&(seat, prize)| (scene.name(seat).into(), prize.into()))
        .collect();
    let names = |seats: &Vec<Seat>| seats.iter().map(|&seat| scene.name(seat)).collect::<Vec<_>>();
    let mut listed = 0;
    let places = outcome.places.iter().take_while(|place| {
        let has_room = listed < MOST_LISTED;
        listed += place.len();
        has_room
    });
    let facts = outcome.facts.iter().take(MOST_LISTED).map(
        |fact| json!({"player": scene.name(fact.seat), "name": fact.name, "value": fact.value}),
    );
    Some(json!({
        "places": places.map(names).collect::<Vec<_>>(),
        "draw": outcome.is_draw(),
        "facts": facts.collect::<Vec<_>>(),
        "winners": names(&outcome.winners),
        "score": outcome.points,
        "prizes": prizes,
        "news": news,
    }))
}

fn seats(scene: &Scene) -> Vec<Value> {
    let seat = |plate: &Nameplate| {
        let mut seat = json!({"name": plate.name, "away": plate.away});
        if plate.outfit != Outfit::default() {
            seat["wears"] = json!(plate.outfit);
        }
        seat
    };
    scene.roster.iter().take(MOST_LISTED).map(seat).collect()
}

fn tournament(contest: &Contest) -> Value {
    let tournament = contest.tournament();
    let names =
        |entrants: &[usize]| entrants.iter().map(|&at| contest.name(at)).collect::<Vec<_>>();
    let pairings = tournament.pairings.iter().map(|pairing| {
        json!({
            "round": pairing.round,
            "players": names(&pairing.players),
            "winner": pairing.winner().map(|winner| contest.name(winner)),
            "draw": pairing.decision == Some(Decision::Draw),
            "match": pairing.match_id,
        })
    });
    json!({
        "format": tournament.format,
        "round": tournament.round(),
        "finished": tournament.is_finished(),
        "winners": names(&tournament.winners()),
        "pairings": pairings.collect::<Vec<_>>(),
        "queue": (tournament.format == TournamentFormat::WinnerStays).then(|| names(&tournament.queue)),
    })
}

/// The fields that only a private room has.
fn evening(session: &RoomSession, visitor: &Visitor) -> Value {
    let (room, catalog) = (&session.view().room, visitor.catalog());
    let report = EveningReport::of(room);
    let standings = report.rows.iter().map(|Ranked { rank, player, tally }| {
        json!({"rank": rank, "name": player.name, "points": tally.points, "wins": tally.wins, "gained": tally.gained})
    });
    let entry = |fixture: &Fixture| {
        json!({
            "game": fixture.config.game,
            "options": catalog.flags(&fixture.config),
            "tournament": fixture.tournament.as_ref().map(|tournament| tournament.format),
            "minutes": session.minutes(std::slice::from_ref(fixture)),
        })
    };
    let finished = room.evening.finished;
    json!({
        "standings": standings.collect::<Vec<_>>(),
        "evening": {
            "matches": room.evening.matches,
            "finished": finished,
            "highlights": finished.then(|| report.highlights(catalog)),
            "summary": finished.then(|| report.summary(catalog).join("\n")),
        },
        "tournament": room.contest.as_ref().map(tournament),
        "playlist": room.playlist.as_ref().map(|fixtures| fixtures.iter().map(entry).collect::<Vec<_>>()),
        "options": catalog.flags(&room.config),
        "club": room.club,
    })
}

/// The fields that a move does not change.
fn room_fields(session: &RoomSession, visitor: &Visitor, is_invited: bool) -> Value {
    let (view, mut offers) = (session.view(), Vec::new());
    for verb in view.may().offers().filter(|&verb| verb != Verb::Decline || is_invited) {
        if !offers.contains(&verb.word()) {
            offers.push(verb.word());
        }
    }
    let mut fields =
        if view.room.config.access.is_private() { evening(session, visitor) } else { json!({}) };
    fields["phase"] = json!(view.room.phase);
    fields["status"] = view.status().into();
    fields["offers"] = offers.into();
    fields
}

/// Keeps the room's fields from one state to the next. A large tournament's are long, and most
/// states are only a move.
#[derive(Default)]
pub struct StateWriter(Option<(Arc<RoomState>, bool, String)>);

impl StateWriter {
    /// `is_invited` is whether the client has an invitation to answer.
    pub fn write(&mut self, session: &RoomSession, visitor: &Visitor, is_invited: bool) -> String {
        let (room, state) = (&session.view().room, state(session, visitor));
        self.0
            .take_if(|(of_room, invited, _)| !Arc::ptr_eq(of_room, room) || *invited != is_invited);
        let (.., fields) = self.0.get_or_insert_with(|| {
            (room.clone(), is_invited, room_fields(session, visitor, is_invited).to_string())
        });
        format!("{},{}", &state[..state.len() - 1], &fields[1..])
    }
}

fn state(session: &RoomSession, visitor: &Visitor) -> String {
    let (room, play) = (&session.view().room, session.view().play.as_ref());
    let listed =
        room.people.iter().take(if room.config.access.is_hall() { 0 } else { MOST_LISTED });
    let people = listed.map(|member| json!({"name": member.player.name, "away": !member.is_present(), "wins": member.wins, "prizes": member.prizes, "benched": member.sits_out}));
    let earned = play.into_iter().flat_map(Play::earned);
    json!({
        "type": "state",
        "room": room.code,
        "game": room.config.game,
        "match": play.map(|play| play.id),
        "you": session.view().you.name,
        "view": play.map(|play| session.variant(play).narrator.json(&play.scene)),
        "result": play.and_then(|play| result(&play.scene, play.news().collect())),
        "earned": earned.map(|earned| json!({"id": earned.id, "title": earned.title})).collect::<Vec<_>>(),
        "share": play.and_then(|play| visitor.dailies().share(play)),
        "seat": session.scene().and_then(Scene::seat),
        "players": session.scene().map(seats),
        "party": people.collect::<Vec<_>>(),
        "friendly": play.is_some_and(|play| play.scene.friendly.is_some()),
        "watching": room.watchers,
        "host": room.people.iter().find(|member| Some(member.player.id) == room.host).map(|member| &member.player.name),
        "locked": room.locked,
        "halted": room.halt.as_ref().map(Halt::to_string),
        "join": (room.config.access.is_private()).then(|| visitor.house().address.join_line(room.code)),
        "link": visitor.house().address.join_link(room.code).filter(|_| room.config.access.is_private()),
        "rejoin": visitor.rejoin_line(),
    })
    .to_string()
}

/// Has no `room`, because a private room's code may still be in use.
pub fn replay_state(
    playback: &Playback,
    scene: &Scene,
    narrator: &dyn Narrator,
    visitor: &Visitor,
) -> String {
    json!({
        "type": "state",
        "room": null,
        "game": playback.config.game,
        "match": playback.id,
        "you": visitor.player().name,
        "view": narrator.json(scene),
        "result": result(scene, Vec::new()),
        "seat": scene.seat(),
        "players": seats(scene),
    })
    .to_string()
}

pub fn chat(line: &ChatLine, reader: &Player) -> String {
    let mut chat = json!({"type": "chat", "from": line.from.name, "text": line.text});
    if line.mentions(reader) {
        chat["mention"] = true.into();
    }
    chat.to_string()
}

pub fn error(refusal: &Refusal) -> String {
    json!({"type": "error", "code": refusal.kind, "message": refusal.to_string()}).to_string()
}

pub fn notice(lines: &[String]) -> String {
    json!({"type": "notice", "text": lines.join("\n")}).to_string()
}
