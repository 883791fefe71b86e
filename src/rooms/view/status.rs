//! What a room says to each viewer: how things stand, and any question that it has for them.

use std::fmt;

use super::{
    Halt, Phase, RoomState, RoomView,
    command::{Argument, Command},
    permissions::{Permissions, Starting},
    verbs::Verb,
};
use crate::{
    base::{PlayerId, text::listed},
    engine::Access,
    rooms::party::{ClaimState, Member, NextGame, RoomTournament},
};

/// Stands for the time that is left, in a sentence that counts down. No name can contain it.
const TIME: char = '\0';

/// One sentence on how things stand for a viewer. It names no key or line.
#[derive(Clone, Debug, PartialEq)]
pub struct Status(String);

impl Status {
    /// If it counts down: what comes before the time that is left, and what comes after.
    pub fn around_time(&self) -> Option<(&str, &str)> {
        self.0.split_once(TIME)
    }

    pub fn of(view: &RoomView) -> Self {
        Self::beside_board(view).unwrap_or_else(|| Self("The match is over.".into()))
    }

    /// `None` if a finished board says all that it would.
    pub fn beside_board(view: &RoomView) -> Option<Self> {
        sentence(view).map(Self)
    }
}

/// For a front end that cannot keep the seconds up to date.
impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.replace(TIME, "a moment"))
    }
}

/// Something that one key can answer.
pub struct RoomQuestion {
    pub text: String,
    pub yes: Command,
    /// `None` if declining needs no command.
    pub no: Option<Command>,
}

fn name_of(room: &RoomState, id: Option<PlayerId>) -> &str {
    id.and_then(|id| room.member(id)).map_or("the host", |member| &member.player.name)
}

/// By name, if they are few.
fn names_of(room: &RoomState, people: &[PlayerId]) -> String {
    match people.len() {
        ..=3 => listed(people.iter().map(|&id| name_of(room, Some(id)))),
        _ => "the others".into(),
    }
}

fn sentence(view: &RoomView) -> Option<String> {
    let (room, may) = (&*view.room, view.may());
    if let Some(halt @ Halt::CannotSave(_)) = &room.waits.halt {
        return Some(format!("{halt}."));
    } else if let Some(status) = of_claim(view).or_else(|| of_vote(room, &may)) {
        return Some(status);
    }
    Some(match (&room.waits.halt, room.running_tournament()) {
        (None | Some(Halt::AwaitingPlayers), _) if !view.missing().is_empty() => {
            let missing = names_of(room, view.missing());
            if may.starting(Verb::Start) == Ok(Starting::WithoutTheMissing) {
                format!("The clock waits for {missing} to return, unless you go on without them.")
            } else {
                format!("The clock waits for {missing} to return.")
            }
        }
        (Some(Halt::Paused), _) if room.is_timed_solo() => "Paused.".into(),
        (Some(halt), _) => format!("{halt}."),
        _ if room.waits.is_closing => "The podium is next.".into(),
        _ if room.phase == Phase::Briefing => in_briefing(view),
        _ if view.is_idle => "You are watching until you do something here.".into(),
        _ if may.is_playing() => "Your match is going on.".into(),
        (_, Some(tournament)) => in_tournament(view, tournament),
        _ if room.phase == Phase::Playing => while_others_play(view, &may),
        _ if room.waits.starts_at.is_some() && !room.waits.expected_back.is_empty() => {
            let missing = names_of(room, &room.waits.expected_back);
            format!("Waiting for {missing} to return, or starting in {TIME}.")
        }
        _ if room.waits.starts_at.is_some() || room.waits.is_in_transition => {
            if room.phase == Phase::Gathering || room.is_private() {
                format!("Starting in {TIME}.")
            } else {
                format!("The next round starts in {TIME}.")
            }
        }
        _ => between_matches(view, &may)?,
    })
}

fn in_briefing(view: &RoomView) -> String {
    match view.room.waits.unready[..] {
        [only] if only == view.you.id && !view.spectator => {
            format!("Starting when you are ready, or in {TIME}.")
        }
        [only] => {
            let reader = name_of(&view.room, Some(only));
            format!("Starting when {reader} is ready, or in {TIME}.")
        }
        _ => format!("Starting when all are ready, or in {TIME}."),
    }
}

/// Whether someone who has no seat in what is being played has one in the next game.
fn plays_next(view: &RoomView) -> bool {
    let can_play = !view.spectator && view.room.member(view.you.id).is_some_and(Member::can_play);
    can_play && view.room.next.seats_all
}

fn of_claim(view: &RoomView) -> Option<String> {
    let room = &view.room;
    let claim = room.admission.claims.iter().find(|claim| claim.back == view.you.id)?;
    let place = name_of(room, Some(claim.away));
    match claim.state {
        ClaimState::Asked => Some(format!("Waiting to be let back in as {place}.")),
        ClaimState::Allowed(_) => Some(format!("You are {place} again when this round ends.")),
        ClaimState::Denied => None,
    }
}

/// While a game is being played, an idle host is no news until someone asks to go on.
fn of_vote(room: &RoomState, may: &Permissions) -> Option<String> {
    let (vote, host) = (room.waits.vote.as_ref()?, name_of(room, room.host));
    let is_running = !room.waits_for_host()
        && (room.phase == Phase::Playing || room.running_tournament().is_some());
    let has_voted = vote.voters.contains(&may.you.id);
    if is_running && vote.voters.is_empty() {
        return None;
    } else if may.is_host() {
        return Some("The others are waiting for you, and can go on without you.".into());
    } else if is_running && may.is_playing() {
        return Some("Others ask to call this match off: play on to keep it.".into());
    }
    let missing = vote.needed.saturating_sub(vote.voters.len());
    if has_voted {
        return Some(format!(
            "You have asked to go on without {host}, which takes {missing} more."
        ));
    }
    let can_vote = may.starting(Verb::Start) == Ok(Starting::Vote) && may.allows(Verb::Start);
    can_vote.then(|| match missing {
        ..=1 => format!("{host} has wandered off, so you can go on without them."),
        _ => format!("{host} has wandered off, and the room goes on if {missing} more of you ask."),
    })
}

fn in_tournament(view: &RoomView, tournament: &RoomTournament) -> String {
    let (room, progress) = (&view.room, tournament.progress());
    let own = tournament.number_of(view.you.id).filter(|_| !view.spectator);
    let mut open = progress.pairings.iter().filter(|pairing| pairing.decision.is_none()).peekable();
    let is_paired = open.peek().is_some();
    let pairing = own.and_then(|own| open.find(|pairing| pairing.has(own)));
    match (own, pairing) {
        _ if !is_paired && room.players().count() < 2 => "Waiting for players to come back.".into(),
        (Some(own), Some(pairing)) => {
            let [first, second] = pairing.players;
            let opponent = tournament.name(if first == own { second } else { first });
            format!("You play {opponent} in {TIME}.")
        }
        (Some(own), None) if progress.is_out(own) => "You are out, and can watch.".into(),
        (None, _) if plays_next(view) => {
            "You are watching the tournament, and play in the next game.".into()
        }
        (None, _) => "You are watching the tournament.".into(),
        _ if room.phase == Phase::Playing => "Waiting for the other tables.".into(),
        _ if is_paired => format!("You sit out the round that starts in {TIME}."),
        _ => format!("The next round starts in {TIME}."),
    }
}

fn while_others_play(view: &RoomView, may: &Permissions) -> String {
    let room = &view.room;
    let has_had_a_seat = room.tables.iter().any(|table| table.players.contains(&view.you.id));
    match room.tables_in_play().count() {
        _ if view.spectator => "You are watching.".into(),
        _ if room.waits.reserved.contains(&view.you.id) => {
            "Your table is waiting for your opponent.".into()
        }
        _ if may.own_table().is_some() => "You have given up, and the others play on.".into(),
        1 if has_had_a_seat => "One table is still playing.".into(),
        _ if !has_had_a_seat && plays_next(view) => {
            "You are watching, and play in the next game.".into()
        }
        _ if !has_had_a_seat && room.next.seats_all => "You are watching.".into(),
        1 => "You are watching: there is no seat for you in this match.".into(),
        tables => format!("{tables} tables are still playing."),
    }
}

fn between_matches(view: &RoomView, may: &Permissions) -> Option<String> {
    let (room, label) = (&*view.room, &view.room.next.label);
    let host = name_of(room, room.host);
    let lacks_players = room.players().count() < room.config.fewest_people;
    let keen = room.people.iter().find(|it| it.is_present() && it.ready && it.id() != view.you.id);
    let is_someone_away = room.people.iter().any(|member| !member.is_present());
    let is_someone_benched =
        room.people.iter().any(|member| member.is_present() && member.sits_out);
    Some(match (&room.config.access, may.check(Verb::Start), &room.next.game) {
        (Access::Friends, Ok(()), _) if room.phase == Phase::Podium => {
            "The next match begins a new evening.".into()
        }
        (Access::Friends, Ok(()), NextGame::Podium) => "That was the last game.".into(),
        (Access::Friends, Ok(()), _) if room.next.was_stopped => {
            format!("That was called off, and next is {label}.")
        }
        (Access::Friends, Ok(()), _) if room.next.playlist.is_some() => format!("Next: {label}."),
        (Access::Friends, Ok(()), _) if room.phase == Phase::Gathering => {
            "Start when everyone is here.".into()
        }
        (Access::Queue(_), Ok(()), _) if let Some(keen) = keen => {
            format!("{rival} wants another match.", rival = keen.player.name)
        }
        (_, Ok(()), _) => return None,
        (Access::Friends, Err(_), _) if room.phase == Phase::Podium => {
            "The evening is over.".into()
        }
        (Access::Friends, Err(_), NextGame::Podium) if !may.is_host() => {
            format!("Waiting for {host} to show the podium.")
        }
        (Access::Friends, Err(_), _) if room.next.was_stopped && !may.is_host() => {
            format!("That was called off, and {host} chooses what is next.")
        }
        (Access::Friends, Err(_), _) if room.is_run_by_host() && !may.is_host() => {
            format!("Waiting for {host} to start.")
        }
        _ if view.spectator || (may.is_left_out() && !may.is_host()) => {
            "Waiting for the players.".into()
        }
        (Access::Friends, Err(_), NextGame::Current) if lacks_players && is_someone_benched => {
            "Too few can play while others sit out.".into()
        }
        (Access::Friends, Err(_), NextGame::Current)
            if lacks_players && !room.next.is_current_switched_off =>
        {
            match (room.config.fewest_people - room.players().count(), is_someone_away) {
                (1, true) => "Waiting for a friend to come back.".into(),
                (1, false) => "Waiting for a friend to join.".into(),
                (missing, true) => format!("Waiting for {missing} friends to come back."),
                (missing, false) => format!("Waiting for {missing} friends to join."),
            }
        }
        (Access::Queue(_), ..) if may.is_ready() => "Waiting for an opponent.".into(),
        (Access::Friends, Err(why), _) if room.next.playlist.is_some() => {
            format!("Next: {label}. {why}", why = why.sentence())
        }
        (_, Err(why), _) => why.sentence(),
    })
}

pub fn question(view: &RoomView) -> Option<RoomQuestion> {
    // Every frame asks, and finding the viewer among a hall's members is not free.
    if !view.room.config.access.is_private() {
        return None;
    }
    let (room, may) = (&*view.room, view.may());
    if let Ok(claim) = may.claim_to_answer()
        && may.allows(Verb::Allow)
    {
        let (back, away) = (name_of(room, Some(claim.back)), name_of(room, Some(claim.away)));
        let text = format!("Is {back} really {away}, back again?");
        return Some(RoomQuestion { text, yes: Verb::Allow.into(), no: Some(Verb::Deny.into()) });
    } else if let Some(name) = &room.admission.lock_advice
        && may.menu_label(Verb::Lock, None).is_some()
    {
        let text = format!("{name} could come back as a new guest. Lock the room?");
        return Some(RoomQuestion { text, yes: Verb::Lock.into(), no: None });
    }
    let place = likely_place(view)?;
    let text = format!("Were you here before, as {name}?", name = place.player.name);
    let yes = Command::Verb(Verb::Claim, Argument::Name(place.player.name.to_string()));
    Some(RoomQuestion { text, yes, no: None })
}

/// For a new guest with no key: the place of the last such guest to go, of those who came earlier.
/// A dropped connection may be noticed only after its owner is back, under a name such as `~dev2`.
fn likely_place(view: &RoomView) -> Option<&Member> {
    let (room, claims) = (&view.room, &view.room.admission.claims);
    let at = room.people.iter().position(|member| member.id() == view.you.id)?;
    let you = &room.people[at];
    let has_claimed = claims.iter().any(|claim| claim.back == you.id());
    let is_new_guest = you.is_keyless_guest() && you.tally.matches == 0;
    if !is_new_guest || has_claimed || view.may().check(Verb::Claim).is_err() {
        return None;
    }
    let could_be_own = |place: &&Member| {
        let is_claimed =
            claims.iter().any(|it| it.away == place.id() && it.state != ClaimState::Denied);
        let is_likely = place.seen <= you.seen || you.player.name.starts_with(&*place.player.name);
        is_likely && !is_claimed && !place.is_lapsed(you.seen)
    };
    let absent = room.people[..at].iter().filter(|it| it.is_keyless_guest() && !it.is_present());
    absent.filter(could_be_own).max_by_key(|member| member.seen)
}
