//! Who plays next in each kind of room, and what latecomers and absentees get.

use std::time::Duration;

use super::{Party, member::Member, members::Members};
use crate::{
    base::PlayerId,
    engine::{Access, Outcome, RoomConfig, Seat, Start},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomKind {
    Solo,
    Friends,
    Queue,
    Hall { rest: Duration },
}

impl RoomKind {
    pub fn of(config: &RoomConfig) -> Self {
        match config.access {
            Access::Solo => Self::Solo,
            Access::Friends => Self::Friends,
            Access::Queue(_) => Self::Queue,
            Access::Hall { rest_ms, .. } => {
                Self::Hall { rest: Duration::from_millis(rest_ms.into()) }
            }
        }
    }

    /// How long after one match the next starts by itself.
    pub fn rest(self) -> Option<Duration> {
        match self {
            Self::Hall { rest } => Some(rest),
            Self::Solo | Self::Friends | Self::Queue => None,
        }
    }

    /// A hall is only whoever is in it now.
    pub fn remembers_members(self) -> bool {
        !matches!(self, Self::Hall { .. })
    }

    /// Whether someone who leaves is still a member.
    pub fn keeps_place(self, seated: bool) -> bool {
        match self {
            Self::Solo | Self::Friends => true,
            Self::Queue => seated,
            Self::Hall { .. } => false,
        }
    }

    /// Whether a stranger may become a member, and not only watch.
    pub fn takes_member(self, party: &Party, is_program: bool) -> bool {
        match self {
            Self::Solo => party.members.all().is_empty(),
            Self::Queue if party.config().is_rated() => {
                party.config().access.is_for_programs() == is_program
            }
            Self::Queue | Self::Friends | Self::Hall { .. } => true,
        }
    }

    /// Whether there is any point in keeping the room once it is empty and its matches are over.
    pub fn outlasts_its_matches(self, party: &Party) -> bool {
        match self {
            Self::Solo | Self::Queue => false,
            Self::Friends => !party.members.all().is_empty(),
            Self::Hall { .. } => true,
        }
    }

    /// Whether a match may begin while one of its players is looking at something else.
    pub fn alerts_players(self) -> bool {
        matches!(self, Self::Friends | Self::Queue)
    }

    /// Among friends, one person's asking is enough. Strangers must each agree.
    pub fn one_asks_for_all(self) -> bool {
        matches!(self, Self::Solo | Self::Friends)
    }

    /// Who would play if a match began now, in seat order. Friends' matches without a clock seat
    /// the absent too, so that two people need never be online together.
    pub fn lineup(self, party: &Party, has_clock: bool) -> Vec<&Member> {
        let config = party.config();
        let is_willing = |member: &&Member| member.ready && !member.is_idle() && !member.sits_out;
        let willing = || party.members.all().iter().filter(is_willing);
        let mut seats_for_present = config.most_people;
        let mut seats_for_absent = 0;
        if self == Self::Friends && config.start == Start::WhenSeated && !has_clock {
            let present = willing().filter(|member| member.is_present()).count();
            seats_for_absent = config.most_people.saturating_sub(present);
        }
        let mut lineup = Vec::new();
        for member in willing().filter(|member| member.is_present() || member.holds_seat) {
            let seats =
                if member.is_present() { &mut seats_for_present } else { &mut seats_for_absent };
            if *seats > 0 {
                *seats -= 1;
                lineup.push(member);
            }
        }
        lineup.sort_by_key(|member| Some(member.id()) != party.schedule.chosen_by());
        lineup
    }

    /// Counts a finished match in the members' tallies. `player_in` says who sat where.
    pub fn end_match(
        self,
        members: &mut Members,
        outcome: &Outcome,
        player_in: impl Fn(Seat) -> Option<PlayerId>,
    ) {
        let goes_on = self.rest().is_some();
        members.edit_all(|member| {
            (member.ready, member.parted) = (goes_on, false);
            let was_active = std::mem::take(&mut member.active);
            member.idle_rounds = if goes_on && !was_active { member.idle_rounds + 1 } else { 0 };
        });
        for winner in outcome.winners.iter().filter_map(|&seat| player_in(seat)) {
            members.edit(winner, |member| member.credit(1, 0));
        }
        for &(seat, prize) in &outcome.prizes {
            if let Some(winner) = player_in(seat) {
                members.edit(winner, |member| member.credit(0, prize));
            }
        }
    }
}
