//! One drawer's turn: the word, the picture and the guesses.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{
    base::{Refusal, refuse},
    engine::{Change, MatchTime, Phrase, Seat},
    kit::{
        party::{Nearness, SecretWord, Steps},
        sheet::Easel,
    },
};

pub const TIME_TO_DRAW: Duration = Duration::from_secs(60);
const HINTS_AFTER: [Duration; 2] = [Duration::from_secs(30), Duration::from_secs(45)];
const FOR_GUESSING: [u32; 3] = [3, 2, 1];
/// The drawer gets a point for each right guess, up to this many.
const MOST_FOR_DRAWING: usize = 3;
const GUESSES_KEPT: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Choosing,
    Drawing,
    Reveal,
}

/// A guess that everyone may see. A close one is kept from the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guess {
    /// Rises through the turn.
    pub number: u32,
    pub seat: Seat,
    /// `None` for a right guess, which would give the word away.
    pub text: Option<Arc<str>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Turn {
    pub drawer: Seat,
    pub phase: Phase,
    /// `None` until it is chosen.
    pub word: Option<SecretWord>,
    began: MatchTime,
    hints_passed: usize,
    pub easel: Easel,
    /// Only the latest are kept.
    pub guesses: Arc<Vec<Guess>>,
    /// The players who have guessed the word, in order.
    pub solvers: Vec<Seat>,
    /// Each player's last guess, if it was close.
    pub close: BTreeMap<Seat, Arc<str>>,
    pub is_wiped: bool,
}

impl Turn {
    pub fn new(drawer: Seat) -> Self {
        Self {
            drawer,
            phase: Phase::Choosing,
            word: None,
            began: MatchTime::default(),
            hints_passed: 0,
            easel: Easel::default(),
            guesses: Arc::default(),
            solvers: Vec::new(),
            close: BTreeMap::new(),
            is_wiped: false,
        }
    }

    pub fn begin_drawing(&mut self, word: Phrase, steps: &mut Steps, now: MatchTime) {
        (self.phase, self.word, self.began) = (Phase::Drawing, Some(SecretWord::new(word)), now);
        steps.ask(now + TIME_TO_DRAW, |seat| seat != self.drawer);
    }

    /// How much of the time for drawing is left.
    pub fn thousandths_left(&self, now: MatchTime) -> u32 {
        let left = (self.began + TIME_TO_DRAW).0.saturating_sub(now.0);
        (u128::from(left) * 1000 / TIME_TO_DRAW.as_millis()) as u32
    }

    pub fn knows_word(&self, seat: Seat) -> bool {
        seat == self.drawer || self.solvers.contains(&seat)
    }

    pub fn next_hint(&self) -> Option<MatchTime> {
        HINTS_AFTER.get(self.hints_passed).map(|&after| self.began + after)
    }

    pub fn give_hint(&mut self, rng: &mut crate::engine::Rng) {
        self.hints_passed += 1;
        self.word.iter_mut().for_each(|word| word.give_a_letter(rng));
    }

    /// Refuses all but the drawer, and them too outside the time for drawing.
    pub fn easel_of(&mut self, seat: Seat) -> Result<&mut Easel, Refusal> {
        match self.phase {
            _ if seat != self.drawer => refuse!("It is not your turn to draw"),
            Phase::Choosing => refuse!("Choose a word first"),
            Phase::Drawing => Ok(&mut self.easel),
            Phase::Reveal => refuse!("The time for drawing is over"),
        }
    }

    fn show_guess(&mut self, seat: Seat, text: Option<Arc<str>>) {
        let guesses = Arc::make_mut(&mut self.guesses);
        let number = guesses.last().map_or(0, |last| last.number.wrapping_add(1));
        if guesses.len() >= GUESSES_KEPT {
            guesses.remove(0);
        }
        guesses.push(Guess { number, seat, text });
    }

    pub fn guess(
        &mut self,
        steps: &mut Steps,
        seat: Seat,
        text: Arc<str>,
    ) -> Result<Change, Refusal> {
        let Some(word) = self.word.as_ref().filter(|_| self.phase == Phase::Drawing) else {
            refuse!("There is nothing to guess just now");
        };
        if self.knows_word(seat) {
            refuse!("You know the word already");
        } else if !steps.takes_part(seat) {
            refuse!("You have left this match");
        }
        self.close.remove(&seat);
        match word.judge(&text, steps.version) {
            Nearness::Close => {
                self.close.insert(seat, text);
                Ok(Change::Own)
            }
            Nearness::Wrong => {
                self.show_guess(seat, Some(text));
                Ok(Change::Shown)
            }
            Nearness::Right => {
                steps.note_acted(seat)?;
                let before = self.solvers.len();
                steps.award(seat, FOR_GUESSING[before.min(FOR_GUESSING.len() - 1)]);
                steps.award(self.drawer, (before < MOST_FOR_DRAWING).into());
                self.solvers.push(seat);
                self.show_guess(seat, None);
                Ok(Change::Durable)
            }
        }
    }

    /// Takes away the picture, and the guesses with it.
    pub fn wipe(&mut self) {
        (self.easel, self.guesses, self.is_wiped) = (Easel::default(), Arc::default(), true);
    }
}
