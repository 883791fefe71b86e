//! A match as a series of steps, each with a clock: who is in it, who has acted, and the scores.

use std::{collections::BTreeMap, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{
    base::{Refusal, refuse},
    engine::{MatchTime, Seat, first_version},
};

/// A step waits this long for someone who has just dropped, as a phone does when it changes network.
const TIME_TO_RECONNECT: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    Here,
    AwaySince(MatchTime),
    Left,
}

/// Someone's part in the present step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Participation {
    Watches,
    Asked,
    Acted,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub points: u32,
    /// In this round.
    pub gained: u32,
    pub presence: Presence,
    part: Participation,
    pub has_ever_acted: bool,
}

/// All of it is public: others see who has acted, never what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Steps {
    /// Of the rules that the match follows.
    #[serde(default = "first_version")]
    pub version: u32,
    players: Vec<Player>,
    number: u32,
    /// `None` once the match is over.
    due: Option<MatchTime>,
    /// Whether the step goes on when everyone has acted, because they have yet to agree.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    awaits_agreement: bool,
}

impl Steps {
    pub fn new(version: u32) -> Self {
        Self { version, players: Vec::new(), number: 0, due: None, awaits_agreement: false }
    }

    /// A newcomer watches until the next step that asks for something.
    pub fn add_player(&mut self) -> Seat {
        let (presence, part) = (Presence::Here, Participation::Watches);
        self.players.push(Player { points: 0, gained: 0, presence, part, has_ever_acted: false });
        Seat::at(self.players.len() - 1)
    }

    pub fn players(&self) -> impl Iterator<Item = (Seat, &Player)> + Clone {
        (0..).map(Seat).zip(&self.players)
    }

    pub fn player(&self, seat: Seat) -> &Player {
        &self.players[seat.index()]
    }

    pub fn count(&self) -> usize {
        self.players.len()
    }

    pub fn has(&self, seat: Seat) -> bool {
        seat.index() < self.players.len()
    }

    pub fn has_all(&self, seats: &[Seat]) -> bool {
        seats.iter().all(|&seat| self.has(seat))
    }

    /// The players who have not left for good.
    pub fn still_in(&self) -> impl Iterator<Item = Seat> {
        self.players().filter(|(_, it)| it.presence != Presence::Left).map(|(seat, _)| seat)
    }

    /// Best first.
    pub fn ranked(&self) -> Vec<Seat> {
        let mut seats: Vec<_> = self.still_in().collect();
        seats.sort_by_key(|&seat| std::cmp::Reverse(self.player(seat).points));
        seats
    }

    pub fn is_here(&self, seat: Seat) -> bool {
        self.player(seat).presence == Presence::Here
    }

    pub fn away_since(&self, seat: Seat) -> Option<MatchTime> {
        if let Presence::AwaySince(since) = self.player(seat).presence { Some(since) } else { None }
    }

    /// Returns whether that changed anything. Nobody comes back from having left.
    pub fn set_presence(&mut self, seat: Seat, presence: Presence) -> bool {
        let player = &mut self.players[seat.index()];
        match (player.presence, presence) {
            (Presence::Left, _) | (Presence::AwaySince(_), Presence::AwaySince(_)) => false,
            (Presence::Here, Presence::Here) => false,
            _ => {
                player.presence = presence;
                true
            }
        }
    }

    /// Rises with each step.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// When the step's clock runs out.
    pub fn due(&self) -> Option<MatchTime> {
        self.due
    }

    /// Begins a step that lasts until those who are asked have acted, or else until `due`.
    pub fn ask(&mut self, due: MatchTime, is_asked: impl Fn(Seat) -> bool) {
        for (seat, player) in (0..).map(Seat).zip(&mut self.players) {
            let is_asked = player.presence != Presence::Left && is_asked(seat);
            player.part = if is_asked { Participation::Asked } else { Participation::Watches };
        }
        (self.number, self.due, self.awaits_agreement) = (self.number + 1, Some(due), false);
    }

    /// Begins a step that lasts until `due`, unless the game sees that its players agree.
    pub fn ask_to_agree(&mut self, due: MatchTime, is_asked: impl Fn(Seat) -> bool) {
        self.ask(due, is_asked);
        self.awaits_agreement = true;
    }

    /// Begins a step that is only watched, such as one beat of a reveal.
    pub fn show(&mut self, due: MatchTime) {
        self.ask(due, |_| false);
    }

    pub fn finish(&mut self) {
        self.show(MatchTime::default());
        self.due = None;
    }

    /// Brings someone into the present step, or has them act in it again.
    pub fn ask_too(&mut self, seat: Seat) {
        self.players[seat.index()].part = Participation::Asked;
    }

    pub fn takes_part(&self, seat: Seat) -> bool {
        let player = self.players.get(seat.index());
        player.is_some_and(|it| it.part != Participation::Watches && it.presence != Presence::Left)
    }

    pub fn has_acted(&self, seat: Seat) -> bool {
        self.player(seat).part == Participation::Acted
    }

    pub fn is_awaited(&self, seat: Seat) -> bool {
        self.takes_part(seat) && !self.has_acted(seat)
    }

    pub fn awaited(&self) -> impl Iterator<Item = Seat> {
        self.still_in().filter(|&seat| self.is_awaited(seat))
    }

    pub fn note_acted(&mut self, seat: Seat) -> Result<(), Refusal> {
        if !self.takes_part(seat) {
            refuse!("You came in during this step, and play from the next");
        }
        self.players[seat.index()].part = Participation::Acted;
        self.credit(seat);
        Ok(())
    }

    /// Counts them as having played in the match.
    pub fn credit(&mut self, seat: Seat) {
        self.players[seat.index()].has_ever_acted = true;
    }

    /// When the step ends, as things stand. That may be in the past, if it has nobody to wait for.
    /// One in which nobody has acted runs its whole clock.
    pub fn ends(&self) -> Option<MatchTime> {
        let due = self.due?;
        let has_anyone_acted =
            self.players.iter().any(|player| player.part == Participation::Acted);
        if self.awaits_agreement || !has_anyone_acted {
            return Some(due);
        }
        let wait_for = |seat| self.away_since(seat).map_or(due, |since| since + TIME_TO_RECONNECT);
        Some(self.awaited().map(wait_for).max().unwrap_or_default().min(due))
    }

    pub fn award(&mut self, seat: Seat, points: u32) {
        let player = &mut self.players[seat.index()];
        player.points += points;
        player.gained += points;
    }

    pub fn begin_round(&mut self) {
        self.players.iter_mut().for_each(|player| player.gained = 0);
    }

    /// Whether counting on from these figures cannot overflow.
    pub fn is_sound(&self) -> bool {
        let is_small = |count: u32| count < u32::MAX / 2;
        is_small(self.number) && self.players.iter().all(|it| is_small(it.points.max(it.gained)))
    }
}

/// What each has handed in during a step, which stays out of the public view.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sealed<T>(BTreeMap<Seat, T>);

/// Deriving it would ask for a default `T`.
impl<T> Default for Sealed<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Sealed<T> {
    /// It takes the place of anything that they handed in before.
    pub fn hand_in(&mut self, steps: &mut Steps, seat: Seat, what: T) -> Result<(), Refusal> {
        steps.note_acted(seat)?;
        self.0.insert(seat, what);
        Ok(())
    }

    /// The step then waits for them again.
    pub fn hand_back(&mut self, steps: &mut Steps, seat: Seat) {
        self.0.remove(&seat);
        steps.ask_too(seat);
    }

    /// Drops what a player handed in, and does not wait for another. Returns whether there was
    /// anything.
    pub fn discard(&mut self, seat: Seat) -> bool {
        self.0.remove(&seat).is_some()
    }

    pub fn retain(&mut self, is_kept: impl Fn(Seat) -> bool) {
        self.0.retain(|&seat, _| is_kept(seat));
    }

    pub fn of(&self, seat: Seat) -> Option<&T> {
        self.0.get(&seat)
    }

    /// The players who have handed in `what`, such as the voters for one answer.
    pub fn seats_with(&self, what: T) -> Vec<Seat>
    where
        T: PartialEq,
    {
        self.all().filter(|(_, theirs)| **theirs == what).map(|(seat, _)| seat).collect()
    }

    pub fn all(&self) -> impl Iterator<Item = (Seat, &T)> {
        self.0.iter().map(|(seat, what)| (*seat, what))
    }

    #[cfg(test)]
    pub fn tamper(&mut self, seat: Seat, change: impl FnOnce(&mut T)) {
        self.0.get_mut(&seat).map(change);
    }
}
