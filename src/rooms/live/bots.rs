//! When a match's bots move. A quick bot is asked in the room. One that thinks is asked once for each
//! position, and answers from another thread.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use serde_json::Value;

use crate::engine::{BotMove, Budget, Match, MatchId, MatchTime, Rng, Seat};

/// Where thinking bots are with the present position. Any change to it starts them afresh.
enum Thinking {
    NotBegun,
    Asked {
        ticket: usize,
        seat: Seat,
        at: MatchTime,
    },
    /// The move is held back until then, for effect.
    Decided {
        seat: Seat,
        action: Value,
        due: MatchTime,
    },
    /// No bot has anything to do.
    Idle,
}

pub struct Bots {
    /// Each with the end of its pause, if it is a quick one that has a move in mind.
    seats: Vec<(Seat, Option<MatchTime>)>,
    do_think: bool,
    /// Whether anything has been shown since the quick bots last looked.
    have_news: bool,
    thinking: Thinking,
}

impl Bots {
    pub fn new(seats: impl Iterator<Item = Seat>, do_think: bool) -> Self {
        let seats = seats.map(|seat| (seat, None)).collect();
        Self { seats, do_think, have_news: true, thinking: Thinking::NotBegun }
    }

    pub fn are_present(&self) -> bool {
        !self.seats.is_empty()
    }

    pub fn set_news(&mut self, have_news: bool) {
        self.have_news = have_news;
    }

    pub fn think_afresh(&mut self) {
        self.thinking = Thinking::NotBegun;
    }

    pub fn are_thinking(&self) -> bool {
        matches!(self.thinking, Thinking::Asked { .. })
    }

    /// Whether they have yet to look at the present position.
    pub fn must_look(&self) -> bool {
        let is_new = if self.do_think {
            matches!(self.thinking, Thinking::NotBegun)
        } else {
            self.have_news
        };
        is_new && self.are_present()
    }

    /// When the next pause is over.
    pub fn next_due(&self) -> Option<MatchTime> {
        match self.thinking {
            Thinking::Decided { due, .. } => Some(due),
            _ => self.seats.iter().filter_map(|(_, due)| *due).min(),
        }
    }

    /// The quick bots whose pause is over, or who have something new to look at.
    pub fn to_ask(&self, now: MatchTime) -> Vec<Seat> {
        let is_due = |due: Option<MatchTime>| due.map_or(self.have_news, |due| due <= now);
        self.seats.iter().filter(|(_, due)| is_due(*due)).map(|(seat, _)| *seat).collect()
    }

    /// A quick bot's choice, if it is to be played now. One that pauses first is asked again
    /// afterwards, since the match may have moved on. `hurry` skips the pause.
    pub fn after_pause(
        &mut self,
        seat: Seat,
        choice: Option<BotMove<Value>>,
        hurry: bool,
        now: MatchTime,
    ) -> Option<Value> {
        let (_, due) = self.seats.iter_mut().find(|(own, _)| *own == seat)?;
        let has_paused = due.take().is_some();
        let BotMove { action, pause } = choice?;
        if has_paused || hurry || pause.is_zero() {
            return Some(action);
        }
        *due = Some(now + pause);
        None
    }

    /// What to ask a thinking bot, if it has become one's turn.
    pub fn ask(
        &mut self,
        id: MatchId,
        game: &Arc<dyn Match>,
        rng: &mut Rng,
        now: MatchTime,
    ) -> Option<Box<BotTurn>> {
        if !self.do_think || !self.must_look() {
            return None;
        }
        self.thinking = Thinking::Idle;
        let is_bot = |seat: &Seat| self.seats.iter().any(|(own, _)| own == seat);
        let seat = game.awaited().into_iter().find(is_bot)?;
        let ticket = rng.below(usize::MAX);
        self.thinking = Thinking::Asked { ticket, seat, at: now };
        Some(Box::new(BotTurn { id, ticket, game: game.clone(), seat, rng: rng.fork() }))
    }

    pub fn take_thought(&mut self, thought: Thought) -> Result<(), Panicked> {
        let Thinking::Asked { ticket, seat, at } = self.thinking else { return Ok(()) };
        if ticket != thought.ticket {
            return Ok(());
        }
        self.thinking = Thinking::NotBegun;
        self.thinking = match thought.choice? {
            Some(BotMove { action, pause }) => Thinking::Decided { seat, action, due: at + pause },
            None => Thinking::Idle,
        };
        Ok(())
    }

    /// A thinking bot's move, once its pause is over.
    pub fn take_decision(&mut self, hurry: bool, now: MatchTime) -> Option<(Seat, Value)> {
        let Thinking::Decided { seat, action, due } = &self.thinking else { return None };
        let decision = (hurry || *due <= now).then(|| (*seat, action.clone()))?;
        self.thinking = Thinking::Idle;
        Some(decision)
    }
}

pub struct BotTurn {
    pub id: MatchId,
    /// Tells its answer from a late one about an earlier position.
    pub ticket: usize,
    pub game: Arc<dyn Match>,
    pub seat: Seat,
    pub rng: Rng,
}

#[derive(Debug)]
pub struct Thought {
    pub id: MatchId,
    pub ticket: usize,
    pub choice: Result<Option<BotMove<Value>>, Panicked>,
}

#[derive(Debug)]
pub struct Panicked;

impl BotTurn {
    pub fn answer(self, budget: &mut Budget) -> Thought {
        let Self { id, ticket, game, seat, mut rng } = self;
        let choose = || game.bot(&game.public(), seat, &mut rng, budget);
        Thought { id, ticket, choice: catch_unwind(AssertUnwindSafe(choose)).map_err(|_| Panicked) }
    }
}
