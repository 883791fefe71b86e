//! A small game whose views say exactly how far it has got. It waits on all its seats at once.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    base::{Refusal, refuse},
    engine::{
        BotMove, Budget, Change, Game, Input, MatchTime, Opening, Outcome, Outline, Properties,
        Rng, Seat, places_by,
    },
};

const TURNS_EACH: u32 = 2;
const TIME_TO_MOVE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Hand {
    turns: u32,
    sum: u32,
    gave_up: bool,
}

/// Everyone plays two numbers, and the highest sum wins.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sums {
    /// Each of these must be stored before it is seen.
    pub moves: u32,
    hands: Vec<Hand>,
    due: Option<MatchTime>,
    over: bool,
}

impl Game for Sums {
    const ID: &'static str = "sums";
    const PROPERTIES: Properties = Properties {
        contested: true,
        bot_thinks: true,
        grace: Duration::from_secs(2),
        ..Properties::DEFAULT
    };

    /// Whether there is a clock.
    type Options = bool;
    type Action = u32;
    type Public = u32;
    /// The moves so far, and whether the seat has one to make.
    type Private = (u32, bool);

    fn start(clock: bool, opening: &Opening) -> Result<Self, Refusal> {
        let hands = vec![Hand::default(); opening.entrants.len()];
        Ok(Self { moves: 0, hands, due: clock.then(|| MatchTime(0) + TIME_TO_MOVE), over: false })
    }

    fn apply(&mut self, now: MatchTime, input: Input<u32>) -> Result<Change, Refusal> {
        match input {
            Input::Join(_) => {
                self.hands.push(Hand::default());
                return Ok(Change::Shown);
            }
            Input::Away(_) => return Ok(Change::Hidden),
            Input::Back(_) => return Ok(Change::Own),
            Input::Act(seat, _) if !self.awaited().contains(&seat) => refuse!("Not now"),
            Input::Act(seat, number) => {
                self.hands[seat.index()].turns += 1;
                self.hands[seat.index()].sum += number;
            }
            Input::Leave(seat) => self.hands[seat.index()].gave_up = true,
            Input::Moderate(_) | Input::Timing(_) => return Ok(Change::Nothing),
            Input::Tick => self.over = true,
        }
        self.moves += 1;
        self.over = self.over || self.awaited().is_empty();
        self.due = if self.over { None } else { self.due.map(|_| now + TIME_TO_MOVE) };
        Ok(Change::Durable)
    }

    fn deadline(&self) -> Option<MatchTime> {
        self.due
    }

    fn public(&self) -> u32 {
        self.moves
    }

    fn private(&self, seat: Seat) -> (u32, bool) {
        assert!(seat.index() < self.hands.len(), "a view was asked for before its seat existed");
        (self.moves, self.awaited().contains(&seat))
    }

    fn outline(&has_clock: &bool, _: usize) -> Outline {
        Outline { has_clock, ..Outline::default() }
    }

    fn outcome(&self) -> Option<Outcome> {
        if !self.over {
            return None;
        }
        let places = places_by(self.hands.len(), |seat| self.hands[seat.index()].sum);
        let winners = if places[0].len() == 1 { places[0].clone() } else { Vec::new() };
        Some(Outcome { winners, places, ..Outcome::default() })
    }

    fn awaited(&self) -> Vec<Seat> {
        let seats = (0..).map(Seat).zip(&self.hands);
        seats
            .filter(|(_, hand)| !self.over && !hand.gave_up && hand.turns < TURNS_EACH)
            .map(|(seat, _)| seat)
            .collect()
    }

    fn bot(
        _: &u32,
        &(_, awaited): &(u32, bool),
        _: Seat,
        rng: &mut Rng,
        _: &mut Budget,
    ) -> Option<BotMove<u32>> {
        awaited.then(|| BotMove { action: rng.below(3) as u32, pause: Duration::from_millis(200) })
    }
}
