//! A visitor's clubs, and the other rooms that they keep.

use super::{Visitor, links, news, speech};
use crate::{
    base::{Appointment, Player, Refusal, RoomCode, refuse, text::listed},
    rooms::{Argument, Command, NextEvening, Notice, Request, RoomState, Verb},
    store::{self, Club, Db, InboxEvent, KeptRoom},
};

pub struct ClubDate {
    pub room: RoomCode,
    pub club: String,
    pub next: NextEvening,
    /// In the reader's own time, where that is known.
    pub when: String,
}

impl ClubDate {
    pub fn line(&self) -> String {
        format!(
            "{club}: {when}, {count} coming",
            club = self.club,
            when = self.when,
            count = self.next.coming.len()
        )
    }
}

pub async fn all(visitor: &Visitor) -> Result<Vec<Club>, Refusal> {
    visitor.read(store::clubs::of_member).await
}

/// Clubs, and then the other rooms that this player has a place in and that have been played in.
pub async fn kept_rooms(visitor: &Visitor) -> Result<Vec<KeptRoom>, Refusal> {
    visitor.read(store::places::kept_rooms).await
}

pub async fn rooms(visitor: &Visitor) -> Result<Vec<KeptRoom>, Refusal> {
    let mut rooms = kept_rooms(visitor).await?;
    rooms.retain(|room| room.club.is_some());
    Ok(rooms)
}

/// The next evenings of those clubs, the soonest first.
pub(super) async fn dates_of(
    visitor: &Visitor,
    clubs: Vec<RoomCode>,
) -> Result<Vec<ClubDate>, Refusal> {
    let mut dates = Vec::new();
    for code in clubs {
        dates.extend(date_of(visitor, code).await?);
    }
    dates.sort_by_key(|date| date.next.start);
    Ok(dates)
}

/// The next evening of any club. Having its code is enough to be told.
pub async fn date_of(visitor: &Visitor, room: RoomCode) -> Result<Option<ClubDate>, Refusal> {
    let found = visitor.hub.rooms.next_evening(room).await?;
    Ok(found.map(|(club, next)| ClubDate { room, club, when: when(visitor, &next), next }))
}

/// "Fri 8 Jan 2027, 19:30 your time".
pub fn when(visitor: &Visitor, next: &NextEvening) -> String {
    next.appointment.in_words(next.start, visitor.zone())
}

/// "Next evening: Fri 8 Jan 2027, 19:30 your time, 3 coming."
pub fn next_in_brief(visitor: &Visitor, next: &NextEvening) -> String {
    format!(
        "Next evening: {when}, {count} coming.",
        when = when(visitor, next),
        count = next.coming.len()
    )
}

/// What to propose at the end of an evening: the club's name, and the same time next week.
pub fn same_again(visitor: &Visitor, room: &RoomState) -> (String, Appointment) {
    let name =
        room.club.clone().unwrap_or_else(|| format!("{host}'s club", host = visitor.player().name));
    let zone = visitor.zone().filter(|_| room.club.is_none()).unwrap_or(&room.zone);
    (name, Appointment::week_after(room.evening.first_result, zone, visitor.now()))
}

/// What makes a room a club if it is not one, and sets its next evening.
pub fn meet_again(
    visitor: &Visitor,
    name: &str,
    appointment: Appointment,
) -> Result<Command, Refusal> {
    Ok(Command::Verb(
        Verb::SameAgain,
        Argument::Meeting(speech::read_club_name(visitor, name)?, appointment),
    ))
}

/// When it is, and who has answered, in sentences.
pub fn describe(visitor: &Visitor, next: &NextEvening) -> Vec<String> {
    let when = when(visitor, next);
    let mut lines = vec![if next.appointment.is_weekly {
        format!("Next evening: {when}, and every week.")
    } else {
        format!("Next evening: {when}.")
    }];
    let names = |players: &[Player]| listed(players.iter().map(|player| &player.name));
    if !next.coming.is_empty() {
        lines.push(format!("Coming: {names}.", names = names(&next.coming)));
    }
    if !next.not_coming.is_empty() {
        lines.push(format!("Not coming: {names}.", names = names(&next.not_coming)));
    }
    lines
}

/// If the player's `new` date calls an evening off, tells the members: at once if they are online, and
/// under Today in any case. `room` is as it was before.
pub(super) async fn tell_of_new_date(
    visitor: &Visitor,
    room: &RoomState,
    new: Option<&Appointment>,
) -> Result<(), Refusal> {
    let (hub, code) = (&visitor.hub, room.code);
    let was_weekly = room.next_evening.as_ref().is_some_and(|it| it.appointment.is_weekly);
    // A club has one appointment, so a single evening calls off the weekly ones.
    if new.is_some_and(|new| new.is_weekly || !was_weekly) {
        return Ok(hub.store.write(move |db| store::inbox::forget_call_off(db, code)).await?);
    }
    let Some(next) = &room.next_evening else { return Ok(()) };
    let (host, weekly) = (visitor.player(), next.appointment.is_weekly);
    let members: Vec<_> = room.people.iter().map(|member| member.id()).collect();
    let call_off = news::describe_call_off(&host.name, room.club.as_deref(), weekly);
    let notice = Notice::Text(format!("{call_off}."));
    let (news, others) = (InboxEvent::CalledOff { room: code, weekly }, members.clone());
    let post = move |db: Db| {
        let mut others = others.into_iter().filter(|&member| member != host.id);
        others.try_for_each(|member| store::inbox::post(db, member, host.id, &news))
    };
    hub.store.write(post).await?;
    hub.presence.tell(|session| members.iter().any(|&id| session.belongs_to(id)), &notice);
    Ok(())
}

pub fn calendar_link(visitor: &Visitor, room: RoomCode) -> Option<String> {
    links::page(visitor, &format!("/j/{room}/next.ics"))
}

/// For a member who opens a new room in line mode, and may have meant the club's.
pub fn point_to(visitor: &Visitor, KeptRoom { code, club, .. }: &KeptRoom) {
    let (club, line) = (club.as_deref().unwrap_or_default(), links::own_join_line(visitor, *code));
    let text = format!("This is a new room. For your club, {club}: {line}");
    visitor.session.tell(Notice::Text(text));
}

/// Someone else's club looks like one that does not exist.
pub async fn own_club(visitor: &Visitor, code: RoomCode) -> Result<KeptRoom, Refusal> {
    match rooms(visitor).await?.into_iter().find(|room| room.code == code) {
        Some(room) => Ok(room),
        None => refuse!(NotFound: "You are not a member of a club with the code {code}"),
    }
}

/// Gives up this player's place in a room or a club, and any match that they have there.
pub async fn leave_for_good(visitor: &Visitor, code: RoomCode) -> Result<(), Refusal> {
    if !visitor.read(store::places::rooms_of).await?.contains(&code) {
        refuse!(NotFound: "You have no place in a room or club with the code {code}");
    }
    visitor.hub.rooms.ask(code, Request::Leave(visitor.id())).await
}
