//! What makes a room a club: its name, and when it meets.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::members::Members;
use crate::base::{Appointment, Player, Timestamp, Zone};

const SMALL_MOVE: Duration = Duration::from_hours(2);

/// What a calendar knows an appointment by, so that it moves one event and adds another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Booking {
    /// Tells it from the club's other appointments.
    pub number: u32,
    pub times_moved: u32,
}

/// When a club next meets, with its members' answers.
#[derive(Clone, Debug, PartialEq)]
pub struct NextEvening {
    pub appointment: Appointment,
    pub booking: Booking,
    pub start: Timestamp,
    /// It stays the next evening for a while after it starts.
    pub has_begun: bool,
    pub coming: Vec<Player>,
    pub not_coming: Vec<Player>,
}

/// Every room has one, since any private room dates its evenings and may become a club.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ClubDetails {
    /// `None` if the room is not a club.
    #[serde(rename = "club")]
    name: Option<String>,
    /// When the club meets. The store looks for this field by its name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    appointment: Option<Appointment>,
    /// The booking of the club's latest appointment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    booking: Option<Booking>,
    /// The zone of its latest appointment, or else the first that its owner has come from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    zone: Option<String>,
    #[serde(skip)]
    changed: bool,
}

impl ClubDetails {
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub fn name(&self) -> Option<&String> {
        self.name.as_ref()
    }

    pub fn set_name(&mut self, name: String) {
        (self.name, self.changed) = (Some(name), true);
    }

    /// The time zone in which the room's evenings are dated.
    pub fn zone(&self) -> Zone {
        let noted = || Zone::named(self.zone.as_ref()?).ok();
        self.appointment.as_ref().map(Appointment::zone).or_else(noted).unwrap_or(Zone::UTC)
    }

    pub fn note_owners_zone(&mut self, zone: &Zone) {
        if self.zone.is_none() {
            (self.zone, self.changed) = (Some(zone.name().into()), true);
        }
    }

    pub fn has_evening_to_come(&self, now: Timestamp) -> bool {
        self.appointment.as_ref().is_some_and(|it| it.is_to_come(now))
    }

    /// A new time moves an appointment that is still to come, and otherwise makes a new one.
    fn next_booking(&self, now: Timestamp) -> Booking {
        let Booking { number, times_moved } = self.booking.unwrap_or_default();
        if self.has_evening_to_come(now) {
            Booking { number, times_moved: times_moved.saturating_add(1) }
        } else {
            Booking { number: number.saturating_add(1), times_moved: 0 }
        }
    }

    /// The answers stand if the evening moves by only a little.
    pub fn set_appointment(
        &mut self,
        appointment: Option<Appointment>,
        members: &mut Members,
        now: Timestamp,
    ) {
        let new_start = appointment.as_ref().and_then(|it| it.next(now));
        members.edit_all(|member| {
            let is_near = |(old, _): &(Timestamp, bool), new: Timestamp| {
                old.0.abs_diff(new.0) <= SMALL_MOVE.as_secs()
            };
            let kept = member.answer.zip(new_start).filter(|(answer, new)| is_near(answer, *new));
            member.answer = kept.map(|((_, is_coming), new)| (new, is_coming));
        });
        if let Some(new) = &appointment {
            self.booking = Some(self.next_booking(now));
            self.zone = Some(new.zone().name().into());
        }
        (self.appointment, self.changed) = (appointment, true);
    }

    pub fn next_evening(&self, members: &Members, now: Timestamp) -> Option<NextEvening> {
        let appointment = self.appointment.clone()?;
        let start = appointment.next(now)?;
        let answered = |is_coming| {
            let members = members.all().iter().filter(|it| it.answer == Some((start, is_coming)));
            members.map(|member| member.player.clone()).collect()
        };
        Some(NextEvening {
            appointment,
            booking: self.booking.unwrap_or_default(),
            start,
            has_begun: start <= now,
            coming: answered(true),
            not_coming: answered(false),
        })
    }
}
