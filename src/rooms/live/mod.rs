//! One match: the game as it is, as it is being saved, and as it may be seen.

mod absences;
mod bots;
mod hindsight;
mod journal;
mod match_clock;
mod unranked;

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Arc,
    time::Duration,
};

use serde_json::Value;
use tokio::time::Instant;

use self::{
    absences::Absences,
    bots::Bots,
    hindsight::{Hindsight, Past},
    journal::Journal,
    match_clock::MatchClock,
};
pub use self::{
    absences::SHORT_DROP,
    bots::{BotTurn, Thought},
    hindsight::Sight,
    unranked::FinishedMatch,
};
use crate::{
    base::{PlayerId, Refusal, RefusalKind, refuse, round_trip::POOR_ROUND_TRIP_MS},
    engine::{
        Budget, Censor, Change, Entry, Input, Match, MatchId, MatchTime, Moderation, Outcome,
        PackEntry, RankingTerms, Rng, Rules, Seat, Timing, View,
    },
    store::{Finish, MatchNews, MatchProgress, MatchStart, SeatHolder, SeatRow, StoredMatch},
};

/// Bounds a replay's memory. Hours of play stay far below it.
const LONGEST_LOG: u32 = 200_000;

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
    pub news: Arc<MatchNews>,
}

/// What an input would make of a position.
struct Successor {
    game: Arc<dyn Match>,
    change: Change,
    outcome: Option<Outcome>,
}

impl Successor {
    fn of(game: &dyn Match, at: MatchTime, input: &Input<Value>) -> Result<Self, Refusal> {
        let (game, applied) = game.after(at, input);
        if *input == Input::Tick {
            let moved_on = applied.is_ok() && game.deadline().is_none_or(|next| next > at);
            assert!(moved_on, "a due tick is taken, and moves the deadline");
        }
        let (change, outcome) = (applied?, game.outcome());
        Ok(Self { game, change: if outcome.is_some() { Change::Durable } else { change }, outcome })
    }
}

pub struct LiveMatch {
    pub id: MatchId,
    pub rules: Rules,
    pub seats: Vec<SeatRow>,
    pub terms: RankingTerms,
    /// False if the game moves for its players, so that making no move costs them no points.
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
    /// Writing that has not been sent. It is in no log, nobody sees it, and it outlasts a lost connection.
    drafts: BTreeMap<Seat, Value>,
    journal: Journal,
    /// The position that the save under way holds.
    saving: Option<Position>,
    clock: MatchClock,
    hindsight: Hindsight,
    last_input: MatchTime,
    bots: Bots,
    /// The most that has happened in the game since the room last asked.
    progress: Change,
    /// Whether anything has changed that the room's own state shows.
    changed: bool,
}

impl LiveMatch {
    fn new(
        id: MatchId,
        rules: Rules,
        game: Box<dyn Match>,
        options: &Value,
        seats: Vec<SeatRow>,
        time: MatchTime,
    ) -> Self {
        let is_bot = |at: &usize| matches!(seats[*at].holder, SeatHolder::Bot(_));
        let bot_seats = (0..seats.len()).filter(is_bot).map(Seat::at);
        let outcome = game.outcome().map(Arc::new);
        Self {
            id,
            rules,
            terms: RankingTerms::default(),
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
            drafts: BTreeMap::new(),
            journal: Journal::default(),
            saving: None,
            clock: MatchClock::at(time),
            hindsight: Hindsight::default(),
            last_input: time,
            bots: Bots::new(bot_seats, rules.properties.bot_thinks),
            progress: Change::Nothing,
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
        live.journal = Journal::of_new_match(start, live.seats.len());
        live
    }

    /// Refuses a save that is damaged, or that the game panics on.
    pub fn resume(rules: Rules, stored: StoredMatch, now: Instant) -> Result<Self, Refusal> {
        let resume = || {
            let game = stored.restore(&rules)?;
            let options = &stored.config.options;
            let mut live = Self::new(stored.id, rules, game, options, stored.seats, stored.clock);
            live.journal = Journal::of_stored_match(stored.logged);
            live.clock.stand_since(now, stored.unsaved_for);
            live.someone_removed = stored.someone_removed;
            live.series = (stored.opening.round, stored.opening.lot);
            live.censor = Censor::of_seats(stored.hidden_seats);
            (live.terms, live.has_run) = (stored.terms, true);
            if live.outcome().is_none() && !rules.properties.grace.is_zero() {
                live.grace_until = Some(now + rules.properties.grace);
            }
            live.show(live.position.clone(), Arc::default());
            for seat in (0..live.seats.len()).map(Seat::at) {
                live.position.game.private(seat);
            }
            if live.outcome().is_none() {
                live.see_everyone_out(now);
            }
            Ok(live)
        };
        catch_unwind(AssertUnwindSafe(resume)).unwrap_or_else(|_| Err(fault()))
    }

    /// After a crash, nobody was there to be seen leaving.
    fn see_everyone_out(&mut self, now: Instant) {
        for seat in self.censor.seats.clone() {
            self.hide_work(seat, now);
        }
        for seat in (0..self.seats.len()).map(Seat::at) {
            if self.player_in(seat).is_some() {
                self.note_away(seat, true, now);
            }
        }
    }

    pub fn take_progress(&mut self) -> Change {
        std::mem::replace(&mut self.progress, Change::Nothing)
    }

    pub fn note_progress(&mut self, change: Change) {
        self.progress = self.progress.max(change);
        if change == Change::Durable {
            self.journal.note_durable_change();
        }
    }

    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    /// Whether a clock that would be running waits for all the players to be at the table.
    pub fn is_in_grace(&self) -> bool {
        self.grace_until.is_some() && self.game().deadline().is_some()
    }

    pub fn end_grace(&mut self) {
        self.changed |= self.grace_until.take().is_some();
    }

    /// The people who have not given up.
    pub fn still_playing(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.iter().filter(|row| row.playing).filter_map(|row| row.holder.id())
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.iter().filter_map(|row| row.holder.id())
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
        self.bots.are_present()
    }

    pub fn inputs(&self) -> u32 {
        self.journal.entries()
    }

    /// Whether something has happened that must be stored before it is seen.
    pub fn is_ahead(&self) -> bool {
        self.journal.is_ahead()
    }

    pub fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        self.seats.iter().position(|row| row.holder.id() == Some(player)).map(Seat::at)
    }

    pub fn player_in(&self, seat: Seat) -> Option<PlayerId> {
        self.seats.get(seat.index())?.holder.id()
    }

    pub fn change_seat(&mut self, seat: Seat, change: impl FnOnce(&mut SeatRow)) {
        let before = self.seats[seat.index()].clone();
        change(&mut self.seats[seat.index()]);
        if before != self.seats[seat.index()] {
            self.journal.note_seat(seat);
            self.changed = true;
        }
    }

    /// `is_work` is whether it had the player's writing or drawing in it.
    pub fn note_move(&mut self, seat: Seat, is_work: bool) {
        let row = &mut self.seats[seat.index()];
        if !row.has_moved || (is_work && !row.has_authored) {
            (row.has_moved, row.has_authored) = (true, row.has_authored || is_work);
            self.journal.note_seat(seat);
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
        self.journal.note_seat(Seat::at(self.seats.len()));
        self.seats.push(row);
        (self.position.seats, self.changed) = (self.seats.len(), true);
    }

    pub fn set_running(&mut self, running: bool, is_relaxed: bool, now: Instant) {
        self.clock.set(self.input_time(now), running, is_relaxed, now);
        self.changed = true;
    }

    /// Tells a game that is not over of something about its clock.
    pub fn note_timing(&mut self, timing: Timing, now: Instant) {
        if self.outcome().is_none() {
            let _ = self.apply(Input::Timing(timing), now);
        }
    }

    /// Tells the game that its clock runs again, and how long it stood still.
    pub fn note_restart(&mut self, now: Instant) {
        if let Some(stood) = self.clock.take_standstill(now) {
            let ms = stood.as_millis().try_into().unwrap_or(u32::MAX);
            self.note_timing(Timing::StoodStill(ms), now);
        }
        self.note_timing(Timing::Resumed, now);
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

    /// Returns the position that it replaces.
    fn advance(&mut self, next: Successor, at: MatchTime, input: &Input<Value>) -> Arc<dyn Match> {
        let Successor { game, change, outcome } = next;
        self.note_progress(change);
        (self.position.outcome, self.last_input) = (outcome.map(Arc::new), at);
        // Otherwise someone who kept reconnecting could keep a bot thinking for ever.
        let is_coming_or_going = matches!(input, Input::Away(_) | Input::Back(_));
        if change == Change::Durable || (change != Change::Nothing && !is_coming_or_going) {
            self.bots.think_afresh();
        }
        std::mem::replace(&mut self.position.game, game)
    }

    fn log(&mut self, entry: Entry, now: Instant) {
        // A match between rivals can be called off more easily until someone has moved.
        self.changed |= self.rules.properties.contested && self.inputs() == 0;
        self.journal.add(entry);
        if self.hindsight.note_input() {
            // The time for which a step has waited is not made up.
            self.clock.go_back(self.last_input, now);
        }
    }

    pub fn apply(&mut self, input: Input<Value>, now: Instant) -> Result<Change, Refusal> {
        if self.inputs() >= LONGEST_LOG && matches!(input, Input::Act(..) | Input::Join(_)) {
            refuse!(Limit: "This match has had {LONGEST_LOG} moves, and can only be resigned");
        }
        let at = self.input_time(now);
        let next = self.guarded(|live| Successor::of(live.game(), at, &input))?;
        let change = next.change;
        self.advance(next, at, &input);
        if change != Change::Nothing {
            self.log(Entry(at, input), now);
        }
        Ok(change)
    }

    pub fn note_round_trip(&mut self, ms: u32, now: Instant) {
        if self.rules.properties.takes_late_turns {
            self.hindsight.set_round_trip(Duration::from_millis(ms.into()));
        } else if ms >= POOR_ROUND_TRIP_MS {
            let _ = self.apply(Input::Timing(Timing::SlowLink(ms)), now);
        }
    }

    pub fn is_far(&self) -> bool {
        self.hindsight.is_needed()
    }

    /// Applies a turn to the step that was in sight, and takes the steps since then again.
    pub fn apply_as_seen(
        &mut self,
        input: Input<Value>,
        sight: Sight,
        now: Instant,
    ) -> Result<Change, Refusal> {
        let found = self.hindsight.find(sight, self.clock.time(now));
        let Some((past, steps)) = found.filter(|_| self.inputs() < LONGEST_LOG) else {
            return self.apply(input, now);
        };
        let (seen, at) = (past.game.clone(), MatchTime(past.replaced_at.0 - 1));
        let next = self.guarded(|_| Successor::of(&*seen, at, &input))?;
        if next.change == Change::Nothing {
            return Ok(Change::Nothing);
        }
        self.advance(next, at, &input);
        self.journal.add(Entry(at, input));
        // The last snapshot may hold steps that have just been undone.
        self.journal.ask_for_snapshot();
        let has_waited = self.hindsight.note_input();
        for _ in 0..steps {
            self.step();
            if self.hindsight.waits_until().is_some() {
                break;
            }
        }
        if has_waited {
            self.clock.go_back(self.last_input, now);
        }
        self.note_progress(Change::Shown);
        Ok(Change::Shown)
    }

    /// Giving up is stored before it is seen, whatever the game makes of it.
    pub fn resign(&mut self, seat: Seat, now: Instant) -> Result<(), Refusal> {
        self.apply(Input::Leave(seat), now)?;
        self.change_seat(seat, |row| row.playing = false);
        self.absences.end(seat);
        self.note_progress(Change::Durable);
        Ok(())
    }

    /// Makes a seat nobody's, so that it counts for nothing. `kept` is the same person's other seat.
    pub fn vacate(&mut self, seat: Seat, kept: Option<Seat>, now: Instant) {
        if let Some(kept) = kept.filter(|_| self.seats[seat.index()].has_authored) {
            // So that deleting their account still finds what they wrote from it.
            self.note_move(kept, true);
        }
        self.hide_work(seat, now);
        let _ = self.resign(seat, now);
        self.change_seat(seat, |row| (row.holder, row.playing) = (SeatHolder::Gone, false));
        self.note_progress(Change::Durable);
    }

    /// Takes all that a seat has written or drawn out of sight, and out of the play.
    pub fn hide_work(&mut self, seat: Seat, now: Instant) {
        self.censor.seats.insert(seat);
        if let Some(Shown { position, news, .. }) = self.shown.take() {
            self.show(position, news);
        }
        let _ = self.apply(Input::Moderate(Moderation::Withdraw(seat)), now);
        self.go_on_without(seat, now);
    }

    /// The game is told at once only if nobody else plays, or if they are banned and will not be back.
    pub fn note_away(&mut self, seat: Seat, was_cut_off: bool, now: Instant) {
        let may_be_waited_for = self.seats[seat.index()].playing
            && self.players().nth(1).is_some()
            && !self.censor.seats.contains(&seat);
        if !may_be_waited_for {
            return self.go_on_without(seat, now);
        }
        self.absences.begin(seat, self.input_time(now), was_cut_off);
    }

    pub fn note_back(&mut self, seat: Seat, now: Instant) {
        self.absences.end(seat);
        // Whoever can come back is no longer banned.
        self.censor.seats.remove(&seat);
        let _ = self.apply(Input::Back(seat), now);
    }

    pub fn absent_seats(&self) -> Vec<Seat> {
        self.absences.seats()
    }

    /// Tells the game that a seat is away, and no longer waits for it.
    pub fn go_on_without(&mut self, seat: Seat, now: Instant) {
        self.changed |= self.absences.end(seat);
        let _ = self.apply(Input::Away(seat), now);
    }

    /// Tells the game of the absences that have lasted.
    pub fn report_absences(&mut self, now: Instant) {
        while self.outcome().is_none()
            && let Some(seat) = self.absences.take_due(self.clock.time(now))
        {
            // Only a game that waits for people need remember since when.
            if self.rules.properties.fewest_present.is_none() {
                self.absences.end(seat);
            }
            let _ = self.apply(Input::Away(seat), now);
        }
    }

    /// Whether so many are missing that its clock must stand still.
    pub fn misses_too_many(&self, is_present: impl Fn(PlayerId) -> bool) -> bool {
        let Some(fewest) = self.rules.properties.fewest_present else { return false };
        let players = self.still_playing().count();
        let present = self.still_playing().filter(|&player| is_present(player)).count();
        self.absences.hold_up(players, present, fewest.min(players))
    }

    /// `None` takes the seat's draft back.
    pub fn keep_draft(&mut self, seat: Seat, action: Option<Value>) {
        match action.filter(|action| (self.rules.work_in)(action).is_some_and(|it| it.is_text())) {
            Some(action) => self.drafts.insert(seat, action),
            None => self.drafts.remove(&seat),
        };
    }

    /// Drafts go in just as time runs out, so that they neither cut a step short nor miss it.
    fn hand_in_drafts(&mut self, now: Instant) {
        let is_due = |due| self.clock.instant_of(due).is_some_and(|at| at <= now);
        if self.drafts.is_empty() || !self.game().deadline().is_none_or(is_due) {
            return;
        }
        for (seat, action) in std::mem::take(&mut self.drafts) {
            let is_wanted =
                self.game().awaited().contains(&seat) && !self.censor.seats.contains(&seat);
            // One that is refused, such as the truth itself, has no time left to be changed.
            if is_wanted && self.apply(Input::Act(seat, action), now).is_ok() {
                self.note_move(seat, true);
            }
        }
    }

    /// Takes the next tick, unless it must wait for late turns. Returns what it changed.
    fn step(&mut self) -> Option<Change> {
        let due = self.game().deadline()?;
        let next = self.guarded(|live| Successor::of(live.game(), due, &Input::Tick)).ok()?;
        let (change, next_due) = (next.change, next.game.deadline());
        if next_due.is_none() && self.hindsight.wait_for_turns(due) {
            return None;
        }
        let game = self.advance(next, due, &Input::Tick);
        self.hindsight.note_step(Past { game, replaced_at: due }, next_due);
        Some(change)
    }

    fn next_tick(&self) -> Option<MatchTime> {
        self.hindsight.waits_until().or(self.game().deadline())
    }

    /// Ticks once, if a tick is due. Returns whether that was a step in real time.
    pub fn tick(&mut self, now: Instant) -> bool {
        self.hand_in_drafts(now);
        let Some((deadline, next_tick)) = self.game().deadline().zip(self.next_tick()) else {
            return false;
        };
        let due = self.clock.instant_of(next_tick);
        if self.is_ahead() || due.is_none_or(|due| now < due) || !self.clock.reach(deadline, now) {
            return false;
        }
        let is_step = self.step() == Some(Change::Shown);
        if is_step {
            self.step_due = due;
        }
        is_step
    }

    fn is_running(&self) -> bool {
        self.clock.is_running() && !self.is_ahead()
    }

    /// Makes every bot's move that is due, and returns what to ask one that thinks. `hurry` skips
    /// their pauses for effect.
    pub fn move_bots(&mut self, hurry: bool, rng: &mut Rng, now: Instant) -> Option<Box<BotTurn>> {
        let time = self.clock.time(now);
        if !self.rules.properties.bot_thinks {
            while self.is_running() && self.move_quick_bot(hurry, rng, now) {}
        } else if self.is_running()
            && let Some((seat, action)) = self.bots.take_decision(hurry, time)
        {
            let faults = self.faults;
            let _ = self.apply(Input::Act(seat, action), now);
            if self.faults > faults {
                self.bots.think_afresh();
            }
        }
        if self.is_running() {
            self.bots.ask(self.id, &self.position.game, rng, time)
        } else {
            None
        }
    }

    /// Returns whether a bot moved.
    fn move_quick_bot(&mut self, hurry: bool, rng: &mut Rng, now: Instant) -> bool {
        let time = self.clock.time(now);
        for seat in self.bots.to_ask(time) {
            let choice = self.guarded(|live| {
                let ask =
                    |shown: &Shown| live.game().bot(&shown.public, seat, rng, &mut Budget::none());
                Ok(live.shown().and_then(ask))
            });
            if let Some(action) = self.bots.after_pause(seat, choice.ok().flatten(), hurry, time)
                && self.apply(Input::Act(seat, action), now).is_ok_and(|it| it != Change::Nothing)
            {
                self.bots.set_news(true);
                return true;
            }
        }
        self.bots.set_news(false);
        false
    }

    pub fn is_thinking(&self) -> bool {
        self.bots.are_thinking()
    }

    pub fn take_thought(&mut self, thought: Thought) {
        if self.bots.take_thought(thought).is_err() {
            self.faults += 1;
        }
    }

    /// When the next tick, bot or absence is due.
    pub fn wake_at(&self, now: Instant) -> Option<Instant> {
        if !self.is_running() {
            return None;
        } else if self.bots.must_look() {
            return Some(now);
        }
        let times = [self.next_tick(), self.bots.next_due(), self.absences.next_due()];
        self.clock.instant_of(times.into_iter().flatten().min()?)
    }

    fn show(&mut self, position: Position, news: Arc<MatchNews>) {
        self.changed |= self.shown.is_none();
        let censored = position.game.censored(&self.censor);
        let public = censored.as_deref().unwrap_or(&*position.game).public();
        self.shown = Some(Shown { public, position, news });
        self.bots.set_news(true);
    }

    /// Lets everyone see the game as it now is, unless it is ahead of the store.
    pub fn show_latest(&mut self) {
        if let Some(shown) = &self.shown
            && !self.is_ahead()
        {
            self.show(self.position.clone(), shown.news.clone());
        }
    }

    /// Brings only the private views up to date, which cost nothing until they are asked for.
    pub fn show_latest_privately(&mut self) {
        if !self.is_ahead()
            && let Some(shown) = &mut self.shown
        {
            shown.position = self.position.clone();
        }
    }

    /// What has happened since the last save. [`Self::end_save`] must follow.
    pub fn begin_save(&mut self, now: Instant) -> MatchProgress {
        let (game, outcome) = (&self.position.game, &self.position.outcome);
        let clock = if outcome.is_some() { self.last_input } else { self.input_time(now) };
        let is_whole = self.journal.takes_snapshot(outcome.is_some() || !self.clock.is_running());
        let logged = self.journal.logged();
        let batch = self.journal.begin_save();
        self.saving = Some(self.position.clone());
        MatchProgress {
            id: self.id,
            start: batch.start.clone(),
            snapshot: is_whole.then(|| game.snapshot()),
            clock,
            awaited: game.awaited(),
            logged,
            entries: batch.entries.clone(),
            seats: batch.seats.iter().map(|&it| (it, self.seats[it.index()].clone())).collect(),
            someone_removed: self.someone_removed,
            finish: outcome
                .as_deref()
                .map(|it| Finish { outcome: it.clone(), game: game.duplicate() }),
        }
    }

    /// `news` is `None` if the save failed. Returns whether there is something new to see.
    pub fn end_save(&mut self, news: Option<MatchNews>) -> bool {
        let is_revealing = self.journal.end_save(news.is_some());
        if let (Some(saved), Some(news), true) = (self.saving.take(), news, is_revealing) {
            let safe = if self.is_ahead() { saved } else { self.position.clone() };
            self.show(safe, news.into());
        }
        is_revealing
    }
}
