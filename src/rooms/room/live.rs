//! One match: the game as it is, as it is being saved, and as it may be seen.

use std::{
    collections::BTreeSet,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
};

use serde_json::Value;
use tokio::time::Instant;

use super::{
    absences::Absences,
    match_clock::MatchClock,
    thinking::{BotTurn, Panicked, Thinking, Thought},
};
use crate::{
    base::{PlayerId, Refusal, RefusalKind, refuse},
    engine::{
        BotMove, Budget, Censor, Change, Entry, Input, Match, MatchId, MatchTime, Moderation,
        Outcome, PackEntry, Rng, Rules, Seat, Terms, View,
    },
    store::{Finish, MatchStart, News, Occupant, Progress, SeatRow, StoredMatch},
};

/// Bounds a replay's memory. Hours of play stay far below it.
const LONGEST_LOG: u32 = 200_000;

/// Other saves add only to the log. This bounds what must be played again on waking.
const SAVES_TO_A_SNAPSHOT: u8 = 64;

pub fn fault() -> Refusal {
    RefusalKind::Unavailable.because("Something went wrong, so the room went back to its last save")
}

/// A state of the game. It is never changed, only replaced, so a panic cannot leave half a move.
#[derive(Clone)]
pub struct Position {
    pub game: Arc<dyn Match>,
    pub outcome: Option<Arc<Outcome>>,
    /// How many seats the game knows of.
    pub seats: usize,
}

/// What viewers may see: public and private parts alike come from this position.
pub struct Shown {
    pub position: Position,
    pub public: View,
    pub news: Arc<News>,
}

#[derive(Default)]
struct Unsaved {
    start: Option<Arc<MatchStart>>,
    entries: Vec<Entry>,
    seats: BTreeSet<Seat>,
    /// Something in it must be stored before it is seen.
    durable: bool,
}

pub struct Live {
    pub id: MatchId,
    pub rules: Rules,
    pub seats: Vec<SeatRow>,
    pub terms: Terms,
    /// False if it is played for its players.
    pub asks_for_moves: bool,
    /// The `round` and `lot` of its opening, which a rematch goes on from.
    pub series: (u32, u32),
    /// What it drew from its pack, if it began since the room woke.
    pub entries: Vec<PackEntry>,
    /// Whether its clock has run before, so that running is a restart.
    pub has_run: bool,
    pub someone_removed: bool,
    /// Until when it waits for all its players to be at the table, on waking or at its start.
    pub grace_until: Option<Instant>,
    /// Panics in the game's code.
    pub faults: u32,
    pub faults_reported: u32,
    /// When its last step in real time was due.
    pub step_due: Option<Instant>,
    position: Position,
    /// `None` until the match's start is stored.
    shown: Option<Shown>,
    censor: Censor,
    absences: Absences,
    unsaved: Unsaved,
    /// What the save that is under way holds.
    saving: Option<(Unsaved, Position)>,
    /// Entries known to be stored.
    logged: u32,
    /// Counts down to the next save that holds the whole state.
    saves_until_snapshot: u8,
    clock: MatchClock,
    last_input: MatchTime,
    /// Each bot, and when its pause is over if it is one that does not think.
    bots: Vec<(Seat, Option<MatchTime>)>,
    /// Whether anything has been shown since the bots last looked.
    bots_alert: bool,
    thinking: Thinking,
    /// Whether anything has changed that the room's own state shows.
    changed: bool,
}

impl Live {
    fn new(
        id: MatchId,
        rules: Rules,
        game: Box<dyn Match>,
        options: &Value,
        seats: Vec<SeatRow>,
        time: MatchTime,
    ) -> Self {
        let is_bot = |at: &usize| matches!(seats[*at].occupant, Occupant::Bot(_));
        let outcome = game.outcome().map(Arc::new);
        Self {
            id,
            rules,
            terms: Terms::default(),
            asks_for_moves: (rules.outline)(options, seats.len()).asks_for_moves,
            series: (0, 0),
            entries: Vec::new(),
            changed: false,
            has_run: false,
            someone_removed: false,
            grace_until: None,
            faults: 0,
            faults_reported: 0,
            step_due: None,
            position: Position { game: game.into(), outcome, seats: seats.len() },
            shown: None,
            censor: Censor::default(),
            absences: Absences::default(),
            unsaved: Unsaved::default(),
            saving: None,
            logged: 0,
            saves_until_snapshot: 0,
            clock: MatchClock::stopped_at(time),
            last_input: time,
            bots: (0..seats.len()).filter(is_bot).map(|at| (Seat::at(at), None)).collect(),
            bots_alert: true,
            thinking: Thinking::default(),
            seats,
        }
    }

    pub fn begin(
        id: MatchId,
        rules: Rules,
        game: Box<dyn Match>,
        seats: Vec<SeatRow>,
        start: MatchStart,
    ) -> Self {
        let mut live =
            Self::new(id, rules, game, &start.config.options, seats, MatchTime::default());
        (live.terms, live.series) = (start.terms.clone(), (start.opening.round, start.opening.lot));
        live.entries = start.opening.entries.clone();
        live.unsaved.seats = (0..live.seats.len()).map(Seat::at).collect();
        (live.unsaved.start, live.unsaved.durable) = (Some(start.into()), true);
        live
    }

    /// Refuses a save that is damaged, or that the game panics on.
    pub fn resume(rules: Rules, stored: StoredMatch, now: Instant) -> Result<Self, Refusal> {
        let resume = || {
            let game = stored.restore(&rules)?;
            let options = &stored.config.options;
            let mut live = Self::new(stored.id, rules, game, options, stored.seats, stored.clock);
            (live.logged, live.someone_removed) = (stored.logged, stored.someone_removed);
            live.series = (stored.opening.round, stored.opening.lot);
            live.censor = Censor::of_seats(stored.hidden_seats);
            (live.terms, live.has_run) = (stored.terms.unwrap_or_default(), true);
            if live.outcome().is_none() && !rules.properties.grace.is_zero() {
                live.grace_until = Some(now + rules.properties.grace);
            }
            live.show(live.position.clone(), Arc::default());
            for seat in (0..live.seats.len()).map(Seat::at) {
                live.position.game.private(seat);
            }
            Ok(live)
        };
        catch_unwind(AssertUnwindSafe(resume)).unwrap_or_else(|_| Err(fault()))
    }

    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub fn end_grace(&mut self) {
        self.changed |= self.grace_until.take().is_some();
    }

    /// The people who have not given up.
    pub fn still_playing(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.iter().filter(|row| row.playing).filter_map(|row| row.occupant.id())
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.iter().filter_map(|row| row.occupant.id())
    }

    pub fn game(&self) -> &dyn Match {
        &*self.position.game
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.position.outcome.as_deref()
    }

    pub fn shown(&self) -> Option<&Shown> {
        self.shown.as_ref()
    }

    pub fn clock(&self) -> &MatchClock {
        &self.clock
    }

    pub fn has_bots(&self) -> bool {
        !self.bots.is_empty()
    }

    pub fn inputs(&self) -> u32 {
        let saving = self.saving.as_ref().map_or(0, |(taken, _)| taken.entries.len());
        self.logged + (saving + self.unsaved.entries.len()) as u32
    }

    /// Whether something has happened that must be stored before it is seen.
    pub fn is_ahead(&self) -> bool {
        self.unsaved.durable || self.saving.as_ref().is_some_and(|(taken, _)| taken.durable)
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.seats.iter().position(|row| row.occupant.id() == Some(player)).map(Seat::at)
    }

    pub fn player_in(&self, seat: Seat) -> Option<PlayerId> {
        self.seats.get(seat.index())?.occupant.id()
    }

    pub fn change_seat(&mut self, seat: Seat, change: impl FnOnce(&mut SeatRow)) {
        let before = self.seats[seat.index()].clone();
        change(&mut self.seats[seat.index()]);
        if before != self.seats[seat.index()] {
            self.unsaved.seats.insert(seat);
            self.changed = true;
        }
    }

    /// `is_work` is whether it had the player's writing or drawing in it.
    pub fn note_move(&mut self, seat: Seat, is_work: bool) {
        let row = &mut self.seats[seat.index()];
        if !row.has_moved || (is_work && !row.has_authored) {
            (row.has_moved, row.has_authored) = (true, row.has_authored || is_work);
            self.unsaved.seats.insert(seat);
        }
    }

    /// Whether a seat did what the match asked of it. Nothing is asked once all others have given up.
    pub fn has_played(&self, seat: Seat) -> bool {
        let mut others = (0..).map(Seat).zip(&self.seats).filter(|(other, _)| *other != seat);
        self.seats[seat.index()].has_moved
            || !self.asks_for_moves
            || others.all(|(_, row)| !row.playing)
    }

    /// For a latecomer whom the game has accepted.
    pub fn add_seat(&mut self, row: SeatRow) {
        self.unsaved.seats.insert(Seat::at(self.seats.len()));
        self.seats.push(row);
        (self.position.seats, self.changed) = (self.seats.len(), true);
    }

    pub fn set_running(&mut self, running: bool, is_relaxed: bool, now: Instant) {
        let time = self.input_time(now);
        self.changed = true;
        self.clock = if running {
            MatchClock::running_from(time, now).relaxed(is_relaxed)
        } else {
            MatchClock::stopped_at(time).relaxed(is_relaxed)
        };
    }

    /// Now, but short of a deadline that has yet to tick, which is the order that a replay assumes.
    fn input_time(&self, now: Instant) -> MatchTime {
        let mut time = self.clock.time(now);
        if let Some(deadline) = self.game().deadline() {
            time = time.min(MatchTime(deadline.0.saturating_sub(1)));
        }
        time.max(self.last_input)
    }

    fn guarded<T>(&mut self, run: impl FnOnce(&Self) -> Result<T, Refusal>) -> Result<T, Refusal> {
        catch_unwind(AssertUnwindSafe(|| run(self))).unwrap_or_else(|_| {
            self.faults += 1;
            Err(fault())
        })
    }

    fn advance(&mut self, at: MatchTime, input: &Input<Value>) -> Result<Change, Refusal> {
        let (game, mut change, outcome) = self.guarded(|live| {
            let mut game = live.game().duplicate();
            let applied = game.apply(at, input);
            if *input == Input::Tick {
                let moved_on = applied.is_ok() && game.deadline().is_none_or(|next| next > at);
                assert!(moved_on, "a due tick is taken, and moves the deadline");
            }
            let outcome = game.outcome();
            Ok((game, applied?, outcome))
        })?;
        if outcome.is_some() {
            change = Change::Durable;
        }
        if change == Change::Durable {
            self.unsaved.durable = true;
        }
        (self.position.game, self.position.outcome) = (game.into(), outcome.map(Arc::new));
        self.last_input = at;
        // Otherwise someone who kept reconnecting could keep a bot thinking for ever.
        let is_coming_or_going = matches!(input, Input::Away(_) | Input::Back(_));
        if change == Change::Durable || (change != Change::Nothing && !is_coming_or_going) {
            self.thinking = Thinking::NotBegun;
        }
        Ok(change)
    }

    pub fn apply(&mut self, input: Input<Value>, now: Instant) -> Result<Change, Refusal> {
        if self.inputs() >= LONGEST_LOG && matches!(input, Input::Act(..) | Input::Join(_)) {
            refuse!(Limit: "This match has had {LONGEST_LOG} moves, and can only be resigned");
        }
        let at = self.input_time(now);
        let change = self.advance(at, &input)?;
        if change != Change::Nothing {
            // A match between rivals can be called off more easily until someone has moved.
            self.changed |= self.rules.properties.contested && self.inputs() == 0;
            self.unsaved.entries.push(Entry(at, input));
        }
        Ok(change)
    }

    /// Giving up is stored before it is seen, whatever the game makes of it.
    pub fn resign(&mut self, seat: Seat, now: Instant) -> Result<Change, Refusal> {
        self.apply(Input::Leave(seat), now)?;
        self.change_seat(seat, |row| row.playing = false);
        self.absences.end(seat);
        self.unsaved.durable = true;
        Ok(Change::Durable)
    }

    /// Makes a seat nobody's, so that it counts for nothing. `kept` is the same person's other seat.
    pub fn vacate(&mut self, seat: Seat, kept: Option<Seat>, now: Instant) -> Change {
        if let Some(kept) = kept.filter(|_| self.seats[seat.index()].has_authored) {
            // So that deleting their account still finds what they wrote from it.
            self.note_move(kept, true);
        }
        self.hide_work(seat, now);
        let _ = self.resign(seat, now);
        self.change_seat(seat, |row| (row.occupant, row.playing) = (Occupant::Gone, false));
        self.unsaved.durable = true;
        Change::Durable
    }

    pub fn hidden_seats(&self) -> &BTreeSet<Seat> {
        &self.censor.seats
    }

    /// Takes all that a seat has written or drawn out of sight, and out of the play.
    pub fn hide_work(&mut self, seat: Seat, now: Instant) -> Change {
        self.censor.seats.insert(seat);
        if let Some(Shown { position, news, .. }) = self.shown.take() {
            self.show(position, news);
        }
        let withdrawn = self.apply(Input::Moderate(Moderation::Withdraw(seat)), now);
        withdrawn.unwrap_or(Change::Nothing).max(self.go_on_without(seat, now))
    }

    /// The game is told at once only if nobody else plays, or if they are banned and will not be back.
    pub fn note_away(&mut self, seat: Seat, was_cut_off: bool, now: Instant) -> Change {
        let may_be_waited_for = self.seats[seat.index()].playing
            && self.players().nth(1).is_some()
            && !self.censor.seats.contains(&seat);
        if !may_be_waited_for {
            return self.go_on_without(seat, now);
        }
        self.absences.begin(seat, self.input_time(now), was_cut_off);
        Change::Nothing
    }

    pub fn note_back(&mut self, seat: Seat, now: Instant) -> Change {
        self.absences.end(seat);
        // Whoever can come back is no longer banned.
        self.censor.seats.remove(&seat);
        self.apply(Input::Back(seat), now).unwrap_or(Change::Nothing)
    }

    pub fn absent_seats(&self) -> Vec<Seat> {
        self.absences.seats()
    }

    /// Tells the game that a seat is away, and no longer waits for it.
    pub fn go_on_without(&mut self, seat: Seat, now: Instant) -> Change {
        self.changed |= self.absences.end(seat);
        self.apply(Input::Away(seat), now).unwrap_or(Change::Nothing)
    }

    /// Tells the game of one absence that has lasted, if there is one.
    pub fn report_absence(&mut self, now: Instant) -> Option<Change> {
        let seat = self.absences.take_due(self.clock.time(now))?;
        // Only a game that waits for people need remember since when.
        if self.rules.properties.fewest_present.is_none() {
            self.absences.end(seat);
        }
        Some(self.apply(Input::Away(seat), now).unwrap_or(Change::Nothing))
    }

    /// Whether so many are missing that its clock must stand still.
    pub fn misses_too_many(&self, is_present: impl Fn(PlayerId) -> bool) -> bool {
        let Some(fewest) = self.rules.properties.fewest_present else { return false };
        let players = self.still_playing().count();
        let present = self.still_playing().filter(|&player| is_present(player)).count();
        self.absences.hold_up(players, present, fewest.min(players))
    }

    /// Ticks once, if a tick is due.
    pub fn tick(&mut self, now: Instant) -> Option<Change> {
        let deadline = self.game().deadline()?;
        let due = self.clock.instant_of(deadline);
        if self.is_ahead() || !self.clock.reach(deadline, now) {
            return None;
        }
        let change = self.advance(deadline, &Input::Tick).ok()?;
        if change == Change::Shown {
            self.step_due = due;
        }
        Some(change)
    }

    /// Makes one bot's move, if one is due. `hurry` skips the pause for effect.
    pub fn move_bot(&mut self, hurry: bool, rng: &mut Rng, now: Instant) -> Option<Change> {
        if self.is_ahead() || !self.clock.is_running() {
            return None;
        }
        let time = self.clock.time(now);
        if self.rules.properties.bot_thinks {
            return self.play_decided_move(hurry, now);
        }
        for index in 0..self.bots.len() {
            let (seat, due) = self.bots[index];
            if due.map_or(!self.bots_alert, |due| due > time) {
                continue;
            }
            // Asked again after its pause, since the match may have moved on.
            self.bots[index].1 = None;
            let choice = self.guarded(|live| {
                Ok(live.shown().and_then(|shown| {
                    live.game().bot(&shown.public, seat, rng, &mut Budget::none())
                }))
            });
            let Ok(Some(choice)) = choice else { continue };
            if due.is_none() && !hurry && !choice.pause.is_zero() {
                self.bots[index].1 = Some(time + choice.pause);
            } else if let Ok(change) = self.apply(Input::Act(seat, choice.action), now)
                && change != Change::Nothing
            {
                self.bots_alert = true;
                return Some(change);
            }
        }
        self.bots_alert = false;
        None
    }

    /// What to ask a thinking bot, if it has become one's turn.
    pub fn bot_turn(&mut self, rng: &mut Rng, now: Instant) -> Option<Box<BotTurn>> {
        if !self.must_ask() {
            return None;
        }
        self.thinking = Thinking::Idle;
        let seat = self
            .game()
            .awaited()
            .into_iter()
            .find(|awaited| self.bots.iter().any(|(bot, _)| bot == awaited))?;
        let ticket = rng.below(usize::MAX);
        self.thinking = Thinking::Asked { ticket, seat, at: self.clock.time(now) };
        Some(Box::new(BotTurn {
            id: self.id,
            ticket,
            game: self.position.game.clone(),
            seat,
            rng: rng.fork(),
        }))
    }

    fn must_ask(&self) -> bool {
        let is_new_position = matches!(self.thinking, Thinking::NotBegun);
        self.rules.properties.bot_thinks
            && self.has_bots()
            && is_new_position
            && !self.is_ahead()
            && self.clock.is_running()
    }

    pub fn is_thinking(&self) -> bool {
        matches!(self.thinking, Thinking::Asked { .. })
    }

    pub fn take_thought(&mut self, thought: Thought) {
        let Thinking::Asked { ticket, seat, at } = self.thinking else { return };
        if ticket != thought.ticket {
            return;
        }
        self.thinking = match thought.choice {
            Ok(Some(BotMove { action, pause })) => {
                Thinking::Decided { seat, action, due: at + pause }
            }
            Ok(None) => Thinking::Idle,
            Err(Panicked) => {
                self.faults += 1;
                Thinking::NotBegun
            }
        };
    }

    fn play_decided_move(&mut self, hurry: bool, now: Instant) -> Option<Change> {
        let Thinking::Decided { seat, action, due } = &self.thinking else { return None };
        if !hurry && *due > self.clock.time(now) {
            return None;
        }
        let (input, faults) = (Input::Act(*seat, action.clone()), self.faults);
        self.thinking = Thinking::Idle;
        let change = self.apply(input, now).ok();
        if self.faults > faults {
            self.thinking = Thinking::NotBegun;
        }
        change
    }

    /// When the next tick, bot or absence is due.
    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        if self.is_ahead() || !self.clock.is_running() {
            return None;
        } else if self.must_ask()
            || (self.bots_alert && self.has_bots() && !self.rules.properties.bot_thinks)
        {
            return Some(now);
        }
        let decided =
            if let Thinking::Decided { due, .. } = self.thinking { Some(due) } else { None };
        let due = self
            .bots
            .iter()
            .filter_map(|(_, due)| *due)
            .chain(decided)
            .chain(self.game().deadline())
            .chain(self.absences.next_due())
            .min()?;
        self.clock.instant_of(due)
    }

    fn show(&mut self, position: Position, news: Arc<News>) {
        self.changed |= self.shown.is_none();
        let censored = position.game.censored(&self.censor);
        let public = censored.as_deref().unwrap_or(&*position.game).public();
        self.shown = Some(Shown { public, position, news });
        self.bots_alert = true;
    }

    /// Lets everyone see the game as it now is, unless it is ahead of the store.
    pub fn show_latest(&mut self) {
        if let Some(shown) = &self.shown
            && !self.is_ahead()
        {
            self.show(self.position.clone(), shown.news.clone());
        }
    }

    /// Likewise, but only for the private views, which cost nothing until they are asked for.
    pub fn show_latest_privately(&mut self) {
        if !self.is_ahead()
            && let Some(shown) = &mut self.shown
        {
            shown.position = self.position.clone();
        }
    }

    /// What has happened since the last save. [`Self::end_save`] must follow.
    pub fn begin_save(&mut self, now: Instant) -> Progress {
        let is_whole =
            self.saves_until_snapshot == 0 || self.outcome().is_some() || !self.clock.is_running();
        self.saves_until_snapshot =
            if is_whole { SAVES_TO_A_SNAPSHOT } else { self.saves_until_snapshot - 1 };
        let (taken, game) = (std::mem::take(&mut self.unsaved), self.game());
        let progress = Progress {
            id: self.id,
            start: taken.start.clone(),
            snapshot: is_whole.then(|| game.snapshot()),
            clock: if self.outcome().is_some() { self.last_input } else { self.input_time(now) },
            awaited: game.awaited(),
            logged: self.logged,
            entries: taken.entries.clone(),
            seats: taken
                .seats
                .iter()
                .map(|&seat| (seat, self.seats[seat.index()].clone()))
                .collect(),
            someone_removed: self.someone_removed,
            finish: self
                .outcome()
                .map(|outcome| Finish { outcome: outcome.clone(), game: game.duplicate() }),
        };
        self.saving = Some((taken, self.position.clone()));
        progress
    }

    /// `news` is `None` if the save failed. Returns whether there is something new to see.
    pub fn end_save(&mut self, news: Option<News>) -> bool {
        let Some((mut taken, saved)) = self.saving.take() else { return false };
        let Some(news) = news else {
            taken.entries.append(&mut self.unsaved.entries);
            taken.seats.append(&mut self.unsaved.seats);
            taken.durable = taken.durable || self.unsaved.durable;
            (self.unsaved, self.saves_until_snapshot) = (taken, 0);
            return false;
        };
        self.logged += taken.entries.len() as u32;
        if taken.durable {
            let safe = if self.unsaved.durable { saved } else { self.position.clone() };
            self.show(safe, news.into());
        }
        taken.durable
    }
}
