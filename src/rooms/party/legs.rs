//! The games that an evening has had, and what each gave each member. The finale and the recap are made from them.

use serde::{Deserialize, Serialize};

use super::members::Members;
use crate::{
    base::PlayerId,
    engine::TournamentFormat,
    rooms::live::LiveMatch,
    store::{Leg, LegTally},
};

/// A room that is never finished must not grow for ever, so it keeps only its latest.
const MOST_LEGS: usize = 30;
const MOST_MATCHES_IN_A_LEG: usize = 32;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Legs {
    list: Vec<Leg>,
    /// Whether the next result belongs to the last of them.
    is_open: bool,
}

/// Each member's points and wins.
pub fn totals(members: &Members) -> Vec<(PlayerId, u32, u32)> {
    members.all().iter().map(|it| (it.id(), it.tally.points, it.tally.wins)).collect()
}

impl Legs {
    pub fn all(&self) -> &[Leg] {
        &self.list
    }

    pub fn close(&mut self) {
        self.is_open = false;
    }

    /// Notes a match that has just been counted. `before` has the [`totals`] as they were. In a
    /// knockout, a match can give points to people who were not in it.
    pub fn count(
        &mut self,
        live: &LiveMatch,
        game: String,
        tournament: Option<TournamentFormat>,
        before: &[(PlayerId, u32, u32)],
        members: &mut Members,
    ) {
        let leg = self.current(game, tournament);
        leg.matches.push(live.id);
        if leg.matches.len() > MOST_MATCHES_IN_A_LEG {
            leg.matches.remove(0);
        }
        let (number, oldest) = (leg.number, self.list[0].number);
        for (&(player, points, wins), after) in before.iter().zip(totals(members)) {
            if (player, points, wins) == after && live.seat_of(player).is_none() {
                continue;
            }
            members.edit(player, |member| {
                let legs = &mut member.tally.legs;
                let earlier = legs.iter().find(|it| it.leg == number).copied().unwrap_or_default();
                legs.retain(|it| it.leg >= oldest && it.leg != number);
                legs.push(LegTally {
                    leg: number,
                    points: earlier.points + member.tally.points - points,
                    wins: earlier.wins + member.tally.wins - wins,
                });
            });
        }
    }

    fn current(&mut self, game: String, tournament: Option<TournamentFormat>) -> &mut Leg {
        let was_open = std::mem::replace(&mut self.is_open, true);
        let last = self.list.last();
        if !was_open || last.is_none_or(|leg| (&leg.game, leg.tournament) != (&game, tournament)) {
            let number = last.map_or(0, |leg| leg.number + 1);
            self.list.push(Leg { number, game, tournament, matches: Vec::new() });
        }
        if self.list.len() > MOST_LEGS {
            self.list.remove(0);
        }
        self.list.last_mut().expect("one has just been found or added")
    }
}
