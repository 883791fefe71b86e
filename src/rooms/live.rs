//! A room's match: its clock, its bots, and what of it is not yet saved.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use serde_json::Value;
use tokio::time::Instant;

use crate::{
    base::{PlayerId, Refusal, refuse},
    engine::{
        Change, Dice, Entry, Input, Match, MatchId, MatchTime, Outcome, Rules, Seat, Seed, View,
    },
    store::{Finish, MatchStart, News, Occupant, Progress, SeatRow},
};

/// A tick later than this moves the rest of the match back with it, so that none comes in a burst.
const LATENESS: Duration = Duration::from_millis(5);
/// Bounds a replay's memory. Hours of play stay far below it.
const LONGEST_LOG: u32 = 200_000;

/// The match as viewers have it, which lags the match itself until a change is safely stored.
pub(super) struct Shown {
    pub public: View,
    pub progress: u64,
    pub outcome: Option<Arc<Outcome>>,
    pub news: Arc<News>,
}

#[derive(Default)]
pub(super) struct Unsaved {
    pub start: Option<Arc<MatchStart>>,
    pub entries: Vec<Entry>,
    pub seats: BTreeSet<Seat>,
}

impl Unsaved {
    /// Puts back what a failed save took, ahead of what has happened since.
    pub fn restore(&mut self, mut earlier: Self) {
        earlier.entries.append(&mut self.entries);
        earlier.seats.append(&mut self.seats);
        *self = earlier;
    }
}

pub(super) struct Live {
    pub id: MatchId,
    pub rules: Rules,
    pub game: Box<dyn Match>,
    pub seats: Vec<SeatRow>,
    /// `None` until the match's start is stored.
    pub shown: Option<Shown>,
    pub unsaved: Unsaved,
    /// Entries known to be stored.
    pub logged: u32,
    pub over: bool,
    /// Whether the party's tally has its outcome.
    pub counted: bool,
    /// Match time is `base` at `since`, and stands still when there is no `since`.
    base: MatchTime,
    since: Option<Instant>,
    last_input: MatchTime,
    /// Each bot, and when it will have finished thinking.
    bots: Vec<(Seat, Option<MatchTime>)>,
    bots_alert: bool,
    dice: Option<Box<Dice>>,
}

impl Live {
    pub fn new(
        id: MatchId,
        rules: Rules,
        game: Box<dyn Match>,
        seats: Vec<SeatRow>,
        clock: MatchTime,
    ) -> Self {
        let is_bot = |at: &usize| matches!(seats[*at].occupant, Occupant::Bot(_));
        Self {
            id,
            rules,
            over: game.outcome().is_some(),
            game,
            bots: (0..seats.len()).filter(is_bot).map(|at| (Seat::at(at), None)).collect(),
            seats,
            shown: None,
            unsaved: Unsaved::default(),
            logged: 0,
            counted: false,
            base: clock,
            since: None,
            last_input: clock,
            bots_alert: true,
            dice: None,
        }
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.seats.iter().position(|row| row.occupant.id() == Some(player)).map(Seat::at)
    }

    pub fn change_seat(&mut self, seat: Seat, change: impl FnOnce(&mut SeatRow)) {
        let before = self.seats[seat.index()].clone();
        change(&mut self.seats[seat.index()]);
        if before != self.seats[seat.index()] {
            self.unsaved.seats.insert(seat);
        }
    }

    pub fn now(&self) -> MatchTime {
        self.since.map_or(self.base, |since| self.base + since.elapsed())
    }

    pub fn is_ticking(&self) -> bool {
        self.since.is_some()
    }

    pub fn set_ticking(&mut self, ticking: bool) {
        if ticking != self.is_ticking() {
            (self.base, self.since) = (self.input_time(), ticking.then(Instant::now));
        }
    }

    /// Now, but short of a deadline that has yet to tick, which is the order that a replay assumes.
    fn input_time(&self) -> MatchTime {
        let limit = self.game.deadline().map(|deadline| MatchTime(deadline.0.saturating_sub(1)));
        limit.map_or(self.now(), |limit| limit.min(self.now())).max(self.last_input)
    }

    pub fn apply(&mut self, input: Input<Value>) -> Result<Change, Refusal> {
        let full = self.logged + self.unsaved.entries.len() as u32 >= LONGEST_LOG;
        if full && matches!(input, Input::Act(..) | Input::Join(_)) {
            refuse!("This match has had {LONGEST_LOG} moves, and can only be resigned");
        }
        let at = self.input_time();
        let change = self.game.apply(at, &input)?;
        if change != Change::Nothing {
            self.unsaved.entries.push(Entry(at, input));
        }
        Ok(self.applied(at, change))
    }

    fn applied(&mut self, at: MatchTime, change: Change) -> Change {
        self.last_input = at;
        self.over = change >= Change::Shown && self.game.outcome().is_some();
        if self.over { Change::Durable } else { change }
    }

    /// Ticks once, if a tick is due.
    pub fn tick(&mut self) -> Option<Change> {
        let now = self.now();
        let deadline =
            self.game.deadline().filter(|&it| self.is_ticking() && !self.over && it <= now)?;
        if now.since(deadline) > LATENESS {
            (self.base, self.since) = (deadline, Some(Instant::now()));
        }
        let change = self.game.apply(deadline, &Input::Tick).expect("a due tick is never refused");
        assert!(
            self.game.deadline().is_none_or(|next| next > deadline),
            "a tick moves the deadline"
        );
        Some(self.applied(deadline, change))
    }

    /// Makes one bot's move, if one is due. `hurry` skips the pause for effect.
    pub fn move_bot(&mut self, hurry: bool) -> Option<Change> {
        let (now, active) = (self.now(), self.is_ticking() && !self.over);
        for index in (0..self.bots.len()).filter(|_| active) {
            let (seat, due) = self.bots[index];
            if due.map_or(!self.bots_alert, |due| due > now) {
                continue;
            }
            // Asked again after its pause, since the match may have moved on.
            let dice = self.dice.get_or_insert_with(|| Seed(rand::random()).dice("bots", 0).into());
            self.bots[index].1 = None;
            match self.game.bot(&self.shown.as_ref()?.public, seat, dice) {
                Some(it) if due.is_none() && !hurry && !it.pause.is_zero() => {
                    self.bots[index].1 = Some(now + it.pause)
                }
                Some(it) => match self.apply(Input::Act(seat, it.action)) {
                    Ok(Change::Nothing) | Err(_) => {}
                    Ok(change) => {
                        self.bots_alert = true;
                        return Some(change);
                    }
                },
                None => {}
            }
        }
        self.bots_alert &= !active;
        None
    }

    /// When the next tick or bot is due.
    pub fn wake_at(&self) -> Option<Instant> {
        let since = self.since.filter(|_| !self.over)?;
        let due = self.bots.iter().filter_map(|(_, due)| *due).chain(self.game.deadline()).min()?;
        Some(since + due.since(self.base))
    }

    pub fn show(&mut self, news: Option<Arc<News>>) {
        static NO_NEWS: std::sync::LazyLock<Arc<News>> = std::sync::LazyLock::new(Arc::default);
        self.shown = Some(Shown {
            public: self.game.public(),
            progress: self.game.progress(),
            outcome: self.over.then(|| self.game.outcome()).flatten().map(Arc::new),
            news: news.unwrap_or_else(|| NO_NEWS.clone()),
        });
        self.bots_alert = true;
    }

    /// Whether the match is over, and that is stored.
    pub fn is_settled(&self) -> bool {
        self.shown.as_ref().is_some_and(|shown| shown.outcome.is_some())
    }

    pub fn progress(&self, unsaved: &Unsaved) -> Progress {
        let outcome = self.over.then(|| self.game.outcome()).flatten();
        Progress {
            id: self.id,
            start: unsaved.start.clone(),
            snapshot: self.game.snapshot(),
            clock: if self.over { self.last_input } else { self.input_time() },
            awaited: self.game.awaited(),
            logged: self.logged,
            entries: unsaved.entries.clone(),
            seats: unsaved
                .seats
                .iter()
                .map(|&seat| (seat, self.seats[seat.index()].clone()))
                .collect(),
            finish: outcome.map(|outcome| Finish { outcome, game: self.game.duplicate() }),
        }
    }
}
