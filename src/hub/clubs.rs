//! A visitor's clubs, and the other rooms that they keep.

use super::Visitor;
use crate::{
    base::{Player, Refusal, RoomCode, Timestamp, refuse, text::listed},
    rooms::{NextEvening, Notice, RoomState},
    store::{Club, Db, Happening, KeptRoom},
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
        format!("{}: {}, {} coming", self.club, self.when, self.next.coming.len())
    }
}

pub(super) fn describe_call_off(host: &str, club: Option<&str>, is_weekly: bool) -> String {
    let what = if is_weekly { "weekly evenings" } else { "next evening" };
    format!("{host} called off the {what} of {}", club.unwrap_or("your club"))
}

#[derive(Clone, Copy)]
pub struct ClubService<'a> {
    pub(super) visitor: &'a Visitor,
}

impl ClubService<'_> {
    pub async fn all(self) -> Result<Vec<Club>, Refusal> {
        self.visitor.read(|db, id| db.clubs(id)).await
    }

    /// Clubs, and then the other rooms that this player has a place in and that have been played in.
    pub async fn kept_rooms(self) -> Result<Vec<KeptRoom>, Refusal> {
        self.visitor.read(|db, id| db.kept_rooms(id)).await
    }

    pub async fn club_rooms(self) -> Result<Vec<KeptRoom>, Refusal> {
        let mut rooms = self.kept_rooms().await?;
        rooms.retain(|room| room.club.is_some());
        Ok(rooms)
    }

    /// The next evenings of this player's clubs, the soonest first.
    pub async fn dates(self) -> Result<Vec<ClubDate>, Refusal> {
        self.dates_of(self.visitor.read(|db, id| db.clubs_with_appointments(id)).await?).await
    }

    pub(super) async fn dates_of(self, clubs: Vec<RoomCode>) -> Result<Vec<ClubDate>, Refusal> {
        let mut dates = Vec::new();
        for code in clubs {
            dates.extend(self.date_of(code).await?);
        }
        dates.sort_by_key(|date| date.next.start);
        Ok(dates)
    }

    /// Any club's. Whoever asks must have its code.
    pub async fn date_of(self, room: RoomCode) -> Result<Option<ClubDate>, Refusal> {
        let found = self.visitor.hub.rooms.next_evening(room).await?;
        Ok(found.map(|(club, next)| ClubDate { room, club, when: self.when(&next), next }))
    }

    /// "Fri 8 Jan 2027, 19:30 your time".
    pub fn when(self, next: &NextEvening) -> String {
        next.appointment.in_words(next.start, self.visitor.zone())
    }

    /// When it is, and who has answered, in sentences.
    pub fn describe(self, next: &NextEvening) -> Vec<String> {
        let weekly = if next.appointment.is_weekly { ", and every week" } else { "" };
        let answered = |label, players: &[Player]| {
            (!players.is_empty())
                .then(|| format!("{label}: {}.", listed(players.iter().map(|it| &it.name))))
        };
        let when = format!("Next evening: {}{weekly}.", self.when(next));
        let lines = [
            Some(when),
            answered("Coming", &next.coming),
            answered("Not coming", &next.not_coming),
        ];
        lines.into_iter().flatten().collect()
    }

    /// Tells the members that this player has called the evening off: at once if they are online,
    /// and under Today in any case. `room` is as it was before.
    pub(super) async fn tell_of_call_off(self, room: &RoomState) -> Result<(), Refusal> {
        let Some(next) = &room.next_evening else { return Ok(()) };
        let (hub, host, weekly) =
            (&self.visitor.hub, self.visitor.player(), next.appointment.is_weekly);
        let members: Vec<_> = room.people.iter().map(|member| member.id()).collect();
        let notice =
            Notice::Text(describe_call_off(&host.name, room.club.as_deref(), weekly) + ".");
        let (news, others) = (Happening::CalledOff { room: room.code, weekly }, members.clone());
        let post = move |db: Db| {
            let mut others = others.into_iter().filter(|&member| member != host.id);
            others.try_for_each(|member| db.post(member, host.id, &news))
        };
        hub.store.write(post).await?;
        hub.presence.tell(|session| members.iter().any(|&id| session.belongs_to(id)), &notice);
        Ok(())
    }

    pub fn now(self) -> Timestamp {
        self.visitor.hub.store.clock().now()
    }

    pub fn calendar_link(self, room: RoomCode) -> Option<String> {
        self.visitor.link(&format!("/j/{room}/next.ics"))
    }

    /// For a member who opens a new room in line mode, and may have meant the club's.
    pub fn point_to(self, KeptRoom { code, club, .. }: &KeptRoom) {
        let (club, line) = (club.as_deref().unwrap_or_default(), self.visitor.own_join_line(*code));
        self.visitor
            .session
            .tell(Notice::Text(format!("This is a new room. For your club, {club}: {line}")));
    }

    /// Someone else's club looks like one that does not exist.
    pub async fn own_club(self, code: RoomCode) -> Result<KeptRoom, Refusal> {
        match self.club_rooms().await?.into_iter().find(|room| room.code == code) {
            Some(room) => Ok(room),
            None => refuse!(NotFound: "You are not a member of a club with the code {code}"),
        }
    }

    /// Gives up this player's place in a room or a club, and any match that they have there.
    pub async fn leave_for_good(self, code: RoomCode) -> Result<(), Refusal> {
        if !self.visitor.read(|db, id| db.rooms_of(id)).await?.contains(&code) {
            refuse!(NotFound: "You have no place in a room or club with the code {code}");
        }
        self.visitor.hub.rooms.leave(code, self.visitor.id()).await
    }
}
