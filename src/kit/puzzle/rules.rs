//! A puzzle as a match: one run alone, or a race in which each has a copy of their own.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Level, Puzzle, Standing, State, ending};
#[cfg(test)]
use crate::engine::GameSecret;
use crate::{
    base::{Day, Refusal, refuse},
    engine::{
        Change, Feat, Game, Input, Luck, MatchTime, Moment, Opening, Outcome, Overheard,
        Properties, Round, Scale, Seat, SeedOrigin, Timing, erased,
    },
};

/// A run that is left for longer does not rank by time.
const LONGEST_BREAK: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub level: Level,
    pub is_race: bool,
}

/// Why a run does not rank by time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Interruption {
    Paused,
    Left,
}

/// What is fixed as a match starts.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Occasion {
    pub options: Options,
    /// For a daily.
    pub day: Option<Day>,
    pub is_retry: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Run<P> {
    pub puzzle: P,
    pub standing: Standing,
    pub has_moved: bool,
    /// How many had ended before it, which parts two who took the same time.
    pub ended_after: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PuzzleGame<P> {
    pub(super) occasion: Occasion,
    pub(super) runs: Vec<Run<P>>,
    pub(super) interruption: Option<Interruption>,
    /// Short breaks for which the match's clock stood still. They count, or they would be free thinking time.
    breaks_ms: u32,
    away_since: Option<MatchTime>,
    /// In a race. The boards are then hidden, or whoever paused it could think for free.
    is_paused: bool,
}

#[derive(Serialize)]
pub struct PuzzleView<S> {
    pub occasion: Occasion,
    /// By seat.
    pub standings: Vec<Standing>,
    pub interruption: Option<Interruption>,
    pub breaks_ms: u32,
    pub is_paused: bool,
    /// A board for watchers, if nobody could use what it shows.
    pub board: Option<S>,
}

/// Whether its runs rank by time.
pub(super) const fn is_timed<P: Puzzle>() -> bool {
    matches!(P::BOARDS[0].scale, Scale::Time)
}

/// When a racer's time is up, by the match's clock.
pub(super) fn time_up<P: Puzzle>(standing: &Standing) -> MatchTime {
    MatchTime(0) + P::RACE_TIME.saturating_sub(Duration::from_millis(standing.penalty_ms.into()))
}

impl<P: Puzzle> PuzzleGame<P> {
    fn is_race(&self) -> bool {
        self.occasion.options.is_race
    }

    fn open_seats(&self) -> impl Iterator<Item = Seat> {
        (0..)
            .map(Seat)
            .zip(&self.runs)
            .filter(|(_, run)| run.standing.state == State::Open)
            .map(|it| it.0)
    }

    fn is_over(&self) -> bool {
        self.open_seats().next().is_none()
    }

    fn end_run(&mut self, seat: Seat, state: State, now: MatchTime) {
        let ended_after = self.runs.len() - self.open_seats().count();
        let run = &mut self.runs[seat.index()];
        let time_ms = now.0 + u64::from(run.standing.penalty_ms) + u64::from(self.breaks_ms);
        run.standing = Standing { state, time_ms: Some(time_ms), ..run.standing };
        run.ended_after = ended_after;
        if self.is_over() {
            self.runs
                .iter_mut()
                .for_each(|run| run.standing.progress = run.puzzle.final_progress());
        }
    }

    fn check_open(&self, seat: Seat) -> Result<(), Refusal> {
        match self.runs.get(seat.index()).map(|run| run.standing.state) {
            Some(State::Open) => Ok(()),
            Some(_) => refuse!("Your run is over. The race ends when everyone's is"),
            None => refuse!("You are not in this match"),
        }
    }

    fn play(&mut self, seat: Seat, play: P::Move, now: MatchTime) -> Result<Change, Refusal> {
        self.check_open(seat)?;
        let is_race = self.is_race();
        let run = &mut self.runs[seat.index()];
        run.puzzle.play(play, is_race)?;
        let (before, after) = (run.standing, run.puzzle.standing());
        (run.standing, run.has_moved) = (Standing { state: State::Open, ..after }, true);
        let is_late = is_race && time_up::<P>(&after) <= now;
        let state = if is_late { State::OutOfTime } else { after.state };
        if state != State::Open {
            self.end_run(seat, state, now);
        }
        if P::HAS_TURNS || state != State::Open {
            return Ok(Change::Durable);
        }
        Ok(if is_race && before == after { Change::Own } else { Change::Shown })
    }

    fn interrupt(&mut self, why: Interruption) -> Change {
        self.interruption = Some(why);
        Change::Durable
    }

    /// For a run that may still rank by time.
    fn note_break(&mut self, input: &Input<P::Move>, now: MatchTime) -> Change {
        match *input {
            Input::Timing(Timing::Paused) => self.interrupt(Interruption::Paused),
            Input::Timing(Timing::StoodStill(ms)) => {
                self.breaks_ms = self.breaks_ms.saturating_add(ms);
                let is_long = Duration::from_millis(ms.into()) > LONGEST_BREAK;
                if is_long { self.interrupt(Interruption::Left) } else { Change::Shown }
            }
            // The clock runs on while someone watches.
            Input::Away(_) if self.away_since.is_none() => {
                self.away_since = Some(now);
                Change::Hidden
            }
            Input::Back(_) if let Some(since) = self.away_since.take() => {
                let is_long = now.since(since) > LONGEST_BREAK;
                if is_long { self.interrupt(Interruption::Left) } else { Change::Hidden }
            }
            _ => Change::Nothing,
        }
    }

    fn view(&self, has_board: bool) -> PuzzleView<P::Sight> {
        let leader = || &self.runs[ending::places(self)[0][0].index()];
        PuzzleView {
            occasion: self.occasion,
            standings: self.runs.iter().map(|run| run.standing).collect(),
            interruption: self.interruption,
            breaks_ms: self.breaks_ms,
            is_paused: self.is_paused && !self.is_over(),
            board: has_board.then(|| leader().puzzle.sight(self.is_over())),
        }
    }
}

impl<P: Puzzle> Game for PuzzleGame<P> {
    const ID: &'static str = P::ID;
    const PROPERTIES: Properties = Properties {
        achievements: P::ACHIEVEMENTS,
        is_puzzle: true,
        is_timed: is_timed::<P>(),
        grace: Duration::from_secs(30),
        fewest_present: Some(1),
        last_look: Duration::from_secs(6),
        ..Properties::DEFAULT
    };

    type Options = Options;
    type Action = P::Move;
    type Public = PuzzleView<P::Sight>;
    type Private = Option<P::Sight>;

    fn deal(options: &Options, luck: Luck) -> Option<Value> {
        Some(erased(&P::deal(options.level, luck)))
    }

    fn start(options: Options, opening: &Opening) -> Result<Self, Refusal> {
        let deal = opening.deal.as_ref();
        let Some(puzzle) = deal.and_then(|it| P::deserialize(&it.puzzle).ok()).filter(P::is_sound)
        else {
            refuse!(Unavailable: "That puzzle could not be dealt. Please try again");
        };
        let day = if let SeedOrigin::Daily(day) = opening.origin { Some(day) } else { None };
        let run = Run { standing: puzzle.standing(), puzzle, has_moved: false, ended_after: 0 };
        Ok(Self {
            occasion: Occasion { options, day, is_retry: deal.is_some_and(|it| it.is_retry) },
            runs: vec![run; opening.entrants.len()],
            interruption: None,
            breaks_ms: 0,
            away_since: None,
            is_paused: false,
        })
    }

    fn apply(&mut self, now: MatchTime, input: Input<P::Move>) -> Result<Change, Refusal> {
        match input {
            Input::Act(seat, play) => return self.play(seat, play, now),
            Input::Join(_) => refuse!("This puzzle has begun"),
            Input::Leave(seat) if self.check_open(seat).is_ok() => {
                self.end_run(seat, State::GivenUp, now)
            }
            Input::Tick => {
                let is_late = |seat: &Seat| time_up::<P>(&self.runs[seat.index()].standing) <= now;
                for seat in self.open_seats().filter(is_late).collect::<Vec<_>>() {
                    self.end_run(seat, State::OutOfTime, now);
                }
            }
            Input::Timing(Timing::Paused) if self.is_race() => self.is_paused = true,
            Input::Timing(Timing::Resumed) if self.is_paused => self.is_paused = false,
            _ if is_timed::<P>() && !self.is_race() && self.interruption.is_none() => {
                return Ok(self.note_break(&input, now));
            }
            _ => return Ok(Change::Nothing),
        }
        Ok(Change::Durable)
    }

    fn public(&self) -> Self::Public {
        self.view(if self.is_race() { self.is_over() } else { self.occasion.day.is_none() })
    }

    fn private(&self, seat: Seat) -> Option<P::Sight> {
        self.runs.get(seat.index()).map(|run| run.puzzle.sight(self.is_over()))
    }

    fn revealed(&self) -> Self::Public {
        self.view(true)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_over().then(|| ending::outcome(self))
    }

    fn is_sound(&self) -> bool {
        !self.runs.is_empty() && self.runs.iter().all(|run| run.puzzle.is_sound())
    }

    fn deadline(&self) -> Option<MatchTime> {
        self.awaited().into_iter().filter_map(|seat| self.turn_ends(seat)).min()
    }

    fn turn_ends(&self, seat: Seat) -> Option<MatchTime> {
        self.runs.get(seat.index()).map(|run| time_up::<P>(&run.standing))
    }

    fn awaited(&self) -> Vec<Seat> {
        self.open_seats().filter(|_| self.is_race()).collect()
    }

    /// A racer's board would help any rival who took over their seat.
    fn round(&self) -> Round {
        Round { secret_holders: (0..self.runs.len()).map(Seat::at).collect(), ..Round::default() }
    }

    fn share(&self) -> Option<Value> {
        Some(erased(&ending::Share::of(self)))
    }

    fn feats(&self, _: Moment) -> Vec<Feat> {
        if self.is_over() { ending::feats(self) } else { Vec::new() }
    }

    /// Only someone who knows the answer is stopped. Anyone else could try words out in the chat.
    fn overhear(&self, speaker: Option<Seat>, text: &str) -> Overheard<P::Move> {
        let run = speaker.and_then(|seat| self.runs.get(seat.index()));
        match run.filter(|run| run.standing.state == State::Solved) {
            Some(run) if run.puzzle.is_given_away_by(text) => Overheard::Spoiler,
            _ => Overheard::Harmless,
        }
    }

    #[cfg(test)]
    const SECRETS: &'static [GameSecret<Self>] = &[
        GameSecret::OfSeat("a board", |game, seat, rng| {
            if game.public().board.is_none() {
                let other = crate::engine::Seed::numbered(rng.below(1000) as u64);
                game.runs[seat.index()].puzzle = P::deal(game.occasion.options.level, other.into());
            }
        }),
        GameSecret::FromAll("the answer", |game, rng| {
            let open = game.runs.iter_mut().filter(|run| run.standing.state != State::Solved);
            open.for_each(|run| run.puzzle.change_secret(rng));
        }),
    ];
}
