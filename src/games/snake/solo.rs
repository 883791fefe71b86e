//! A solo run.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    DAILY_BOARD, SOLO_BOARD,
    grid::{Cell, Direction, Snake},
};
use crate::{
    base::{Refusal, refuse, text::counted, word_enum},
    engine::{
        Change, Fact, Game, Input, Ledger, MatchTime, Medal, Opening, Outcome, Properties, Score,
        Seat, Seed, SeedOrigin, Timing,
    },
};

#[cfg(test)]
use crate::engine::GameSecret;

pub const LIVES: u32 = 3;
pub const BEAT: Duration = Duration::from_millis(600);
/// With a pause at every step, Snake would be a game of patience.
pub const MOST_PAUSES: u32 = 10;
const START_LENGTH: usize = 5;
const FOODS_PER_BONUS: u32 = 15;
const BONUS_POINTS: u32 = 5;
/// How many steps a meal is seen going down.
const MEAL_STEPS: u32 = 4;
/// How many steps a word about an event stays on show.
const EVENT_STEPS: u32 = 12;

word_enum! {
    #[derive(Default)]
    pub enum Level {
        Easy = "easy",
        #[default]
        Medium = "medium",
        Hard = "hard",
    }
}

impl Level {
    pub fn side(self) -> i8 {
        match self {
            Self::Easy => 22,
            Self::Medium => 16,
            Self::Hard => 10,
        }
    }
}

word_enum! {
    #[derive(Default)]
    pub enum Arena {
        #[default]
        Bounded = "bounded",
        Unbounded = "unbounded",
    }
}

/// `None` lets the seed choose the level and arena, as the daily game does.
pub type Options = Option<(Level, Arena)>;

pub fn box_of(seed: Seed) -> (Level, Arena) {
    let mut rng = seed.rng("mode", 0);
    (Level::ALL[rng.below(3)], Arena::ALL[rng.below(2)])
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Pauses or resumes.
    Pause,
    /// Pauses, unless it already is.
    Hold,
    End,
    #[serde(untagged)]
    Turn(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Waits for a direction.
    Ready,
    Running,
    /// The next step would be fatal, and is being given one more step for a turn to arrive.
    Teetering,
    Paused {
        started: bool,
    },
    Countdown(u8),
    Over {
        filled: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Ate,
    MongooseCame,
    MongooseEaten,
    Crashed,
}

impl Event {
    pub fn points(self) -> u32 {
        match self {
            Self::Ate | Self::MongooseCame => 1,
            Self::MongooseEaten => BONUS_POINTS,
            Self::Crashed => 0,
        }
    }
}

/// The snake as it last crashed. It plays no part in the rules, and is not saved.
#[derive(Clone, Debug, PartialEq)]
pub struct Wreck {
    pub snake: Snake,
    pub at: MatchTime,
}

/// All of a run but its seed and timing, and so also its public view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub level: Level,
    pub arena: Arena,
    pub origin: SeedOrigin,
    pub snake: Snake,
    pub food: Option<Cell>,
    /// Where the mongoose is, and for how many more steps.
    pub bonus: Option<(Cell, u32)>,
    pub foods: u32,
    pub bonuses: u32,
    pub lives: u32,
    pub step: u32,
    pub phase: Phase,
    /// What last happened, and at which step.
    pub event: Option<(Event, u32)>,
    #[serde(default)]
    pub pauses: u32,
    /// The score at the last pause allowed, which is then the one that ranks.
    #[serde(default)]
    pub capped_score: Option<u32>,
    /// Until the next life starts.
    #[serde(skip)]
    pub wreck: Option<Wreck>,
}

impl Run {
    pub fn score(&self) -> u32 {
        self.foods + self.bonuses * BONUS_POINTS
    }

    pub fn period(&self) -> Duration {
        Duration::from_millis(120 - 10 * u64::from(self.foods / FOODS_PER_BONUS).min(6))
    }

    /// The next cell that way. `None` is a solid wall.
    pub fn neighbour(&self, cell: Cell, way: Direction) -> Option<Cell> {
        let (Cell(x, y), side) = (cell.next(way), self.level.side());
        let wrapped = Cell(x.rem_euclid(side), y.rem_euclid(side));
        (self.arena == Arena::Unbounded || wrapped == Cell(x, y)).then_some(wrapped)
    }

    pub fn is_moving(&self) -> bool {
        matches!(self.phase, Phase::Running | Phase::Teetering)
    }

    pub fn bonus_steps(&self) -> u32 {
        self.level.side() as u32 * 2
    }

    pub fn lingering_event(&self) -> Option<Event> {
        let (event, step) = self.event?;
        (self.step.saturating_sub(step) < EVENT_STEPS).then_some(event)
    }

    /// The points that have just been eaten, and how many steps ago.
    pub fn meal(&self) -> Option<(u32, usize)> {
        let (event, step) = self.event?;
        let age = self.step.saturating_sub(step);
        (event.points() > 0 && age < MEAL_STEPS).then_some((event.points(), age as usize))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solo {
    pub(super) run: Run,
    seed: Seed,
    due: MatchTime,
    played_ms: u64,
    longest: usize,
    /// Version 1 does not count pauses.
    #[serde(default = "crate::engine::first_version")]
    version: u32,
}

fn new_snake(level: Level) -> Snake {
    Snake::straight(Cell(level.side() / 2, level.side() / 2), Direction::Right, START_LENGTH)
}

impl Solo {
    /// The `number`th placing tries the same cells in the same order in every run on a seed, so a
    /// ghost meets the same food unless a body is in the way.
    fn free_cell(&self, purpose: &str, number: u32, taken: Option<Cell>) -> Option<Cell> {
        let side = self.run.level.side() as usize;
        let mut rng = self.seed.rng(purpose, number.into());
        let drawn = std::iter::repeat_with(|| rng.below(side * side)).take(4 * side * side);
        drawn
            .chain(0..side * side)
            .map(|at| Cell((at % side) as i8, (at / side) as i8))
            .find(|cell| Some(*cell) != taken && !self.run.snake.body.contains(cell))
    }

    fn place_food(&mut self) {
        let mongoose = self.run.bonus.map(|(cell, _)| cell);
        let food = self.free_cell("food", self.run.foods, mongoose);
        // The mongoose gives up the last free cell.
        self.run.food = food.or_else(|| self.run.bonus.take().map(|(cell, _)| cell));
    }

    fn note(&mut self, event: Event) {
        self.run.event = Some((event, self.run.step));
    }

    fn step(&mut self, now: MatchTime) {
        let run = &mut self.run;
        run.snake.aim();
        let target = run.neighbour(run.snake.head(), run.snake.heading);
        // The tail moves out of the way.
        let is_free = |target: &Cell| run.snake.body.iter().rev().skip(1).all(|it| it != target);
        self.played_ms += run.period().as_millis() as u64;
        if let Some(target) = target.filter(is_free) {
            self.advance(target);
        } else if run.phase == Phase::Running {
            run.phase = Phase::Teetering;
        } else {
            run.wreck = Some(Wreck { snake: run.snake.clone(), at: now });
            self.crash();
        }
    }

    fn advance(&mut self, target: Cell) {
        let run = &mut self.run;
        let eats = run.food == Some(target);
        run.snake.advance(target, eats);
        (run.phase, run.step) = (Phase::Running, run.step + 1);
        self.longest = self.longest.max(run.snake.body.len());
        match run.bonus.take() {
            Some((cell, _)) if cell == target => {
                run.bonuses += 1;
                self.note(Event::MongooseEaten);
            }
            Some((cell, steps @ 2..)) => run.bonus = Some((cell, steps - 1)),
            _ => {}
        }
        if eats {
            self.eat();
        }
    }

    fn eat(&mut self) {
        self.run.foods += 1;
        self.note(Event::Ate);
        self.place_food();
        if self.run.food.is_none() {
            self.run.phase = Phase::Over { filled: true };
        } else if self.run.foods.is_multiple_of(FOODS_PER_BONUS)
            && let Some(cell) = self.free_cell("bonus", self.run.foods, self.run.food)
        {
            self.run.bonus = Some((cell, self.run.bonus_steps()));
            self.note(Event::MongooseCame);
        }
    }

    fn crash(&mut self) {
        self.run.step += 1;
        self.run.lives -= 1;
        self.note(Event::Crashed);
        let run = &mut self.run;
        if run.lives == 0 {
            run.phase = Phase::Over { filled: false };
            return;
        }
        (run.snake, run.phase) = (new_snake(run.level), Phase::Ready);
        run.bonus = run.bonus.filter(|(cell, _)| !run.snake.body.contains(cell));
        if run.food.is_some_and(|food| run.snake.body.contains(&food)) {
            self.place_food();
        }
    }

    fn pause(&mut self) -> Change {
        if matches!(self.run.phase, Phase::Paused { .. }) {
            return Change::Nothing;
        }
        self.run.phase = Phase::Paused { started: self.run.phase != Phase::Ready };
        self.run.snake.forget_turns();
        if self.version > 1 && self.run.capped_score.is_none() {
            self.run.pauses += 1;
            if self.run.pauses >= MOST_PAUSES {
                self.run.capped_score = Some(self.run.score());
            }
        }
        Change::Durable
    }

    fn act(&mut self, now: MatchTime, action: Action) -> Change {
        let run = &mut self.run;
        match (action, run.phase) {
            (Action::End, _) => run.phase = Phase::Over { filled: false },
            (Action::Pause | Action::Turn(_), Phase::Paused { started: true }) => {
                (run.phase, self.due) = (Phase::Countdown(3), now + BEAT);
            }
            (Action::Pause, Phase::Paused { .. }) => run.phase = Phase::Ready,
            (Action::Pause | Action::Hold, _) => return self.pause(),
            (Action::Turn(to), Phase::Ready | Phase::Paused { .. }) => {
                run.snake.steer(to);
                run.wreck = None;
                (run.phase, self.due) = (Phase::Running, now + run.period());
            }
            (Action::Turn(to), _) if run.snake.steer(to) => return Change::Hidden,
            (Action::Turn(_), _) => return Change::Nothing,
        }
        Change::Shown
    }

    fn ranked_score(&self) -> Option<Score> {
        let run = &self.run;
        let value = run.capped_score.unwrap_or(run.score());
        let score = match run.origin {
            SeedOrigin::Fresh => SOLO_BOARD.score(Seat(0), value),
            SeedOrigin::Daily(day) => Score { day: Some(day), ..DAILY_BOARD.score(Seat(0), value) },
            SeedOrigin::Borrowed => return None,
        };
        Some(score.with("level", run.level).with("arena", run.arena))
    }
}

impl Game for Solo {
    const ID: &'static str = "snake";
    const VERSION: u32 = 2;
    const PROPERTIES: Properties = Properties {
        achievements: super::achievements::SOLO,
        takes_late_turns: true,
        ..Properties::DEFAULT
    };
    #[cfg(test)]
    const SECRETS: &'static [GameSecret<Self>] =
        &[GameSecret::FromAll("the food to come", |game, _| {
            game.seed = game.seed.derive("other", 0)
        })];

    type Options = Options;
    type Action = Action;
    type Public = Run;
    type Private = ();

    fn start(options: Options, opening: &Opening) -> Result<Self, Refusal> {
        let (level, arena) = options.unwrap_or_else(|| box_of(opening.seed));
        let run = Run {
            level,
            arena,
            origin: opening.origin,
            snake: new_snake(level),
            food: None,
            bonus: None,
            foods: 0,
            bonuses: 0,
            lives: LIVES,
            step: 0,
            phase: Phase::Ready,
            event: None,
            pauses: 0,
            capped_score: None,
            wreck: None,
        };
        let mut solo = Self {
            run,
            seed: opening.seed,
            due: MatchTime(0),
            played_ms: 0,
            longest: START_LENGTH,
            version: Self::VERSION,
        };
        solo.place_food();
        Ok(solo)
    }

    fn apply(&mut self, now: MatchTime, input: Input<Action>) -> Result<Change, Refusal> {
        Ok(match input {
            Input::Join(_) => refuse!("This run is for one player"),
            Input::Timing(Timing::Resumed) if self.deadline().is_some() => {
                (self.run.phase, self.due) = (Phase::Countdown(3), now + BEAT);
                Change::Shown
            }
            Input::Back(_) | Input::Moderate(_) | Input::Timing(_) => Change::Nothing,
            Input::Away(_) => self.pause(),
            Input::Leave(_) => self.act(now, Action::End),
            Input::Act(_, action) => self.act(now, action),
            Input::Tick => {
                match self.run.phase {
                    Phase::Countdown(left @ 2..) => self.run.phase = Phase::Countdown(left - 1),
                    Phase::Countdown(_) => self.run.phase = Phase::Running,
                    _ => self.step(now),
                }
                let counting = matches!(self.run.phase, Phase::Countdown(_));
                self.due = now + if counting { BEAT } else { self.run.period() };
                Change::Shown
            }
        })
    }

    fn deadline(&self) -> Option<MatchTime> {
        matches!(self.run.phase, Phase::Running | Phase::Teetering | Phase::Countdown(_))
            .then_some(self.due)
    }

    fn public(&self) -> Run {
        self.run.clone()
    }

    fn progress(&self) -> u64 {
        self.run.step.into()
    }

    fn runner(&self, medal: Medal) -> Option<Action> {
        super::runner::choose(&self.run, medal)
    }

    fn outcome(&self) -> Option<Outcome> {
        let Phase::Over { filled } = self.run.phase else { return None };
        let (run, seconds) = (&self.run, self.played_ms / 1000);
        let card = [
            ("Food", run.foods.to_string()),
            ("Bonuses", format!("{bonuses} x {BONUS_POINTS}", bonuses = run.bonuses)),
            ("Length", self.longest.to_string()),
            ("Time", format!("{}:{:02}", seconds / 60, seconds % 60)),
            ("Total", run.score().to_string()),
        ];
        Some(Outcome {
            winners: filled.then_some(Seat(0)).into_iter().collect(),
            places: vec![vec![Seat(0)]],
            facts: vec![
                Fact::count(Seat(0), "foods", run.foods),
                Fact::count(Seat(0), "bonuses", run.bonuses),
                Fact::count(Seat(0), "length", self.longest as u32),
            ],
            practice: run.origin == SeedOrigin::Borrowed,
            points: Some(run.score()),
            scores: self.ranked_score().into_iter().collect(),
            card: card.map(|(label, value)| (label.into(), value)).into(),
            ..Outcome::default()
        })
    }

    fn is_sound(&self) -> bool {
        const HUGE: u32 = u32::MAX / 16;
        let run = &self.run;
        let inside =
            |cell: &Cell| [cell.0, cell.1].iter().all(|at| (0..run.level.side()).contains(at));
        !run.snake.body.is_empty()
            && run.snake.body.iter().chain(&run.food).all(inside)
            && run.bonus.is_none_or(|(cell, steps)| inside(&cell) && steps <= run.bonus_steps())
            && (u32::from(!matches!(run.phase, Phase::Over { .. }))..=LIVES).contains(&run.lives)
            && [run.foods, run.bonuses, run.step, run.pauses].iter().all(|&count| count < HUGE)
            && self.played_ms < u64::MAX / 2
    }

    fn follow_version(&mut self, version: u32) {
        self.version = version;
    }

    fn settle(&self, ledger: &mut dyn Ledger) {
        if let (Some(score), Some(_)) = (self.run.capped_score, self.ranked_score()) {
            ledger.tell(Seat(0), format!("Ranks as {score} (tenth pause)."));
        }
        if matches!(self.run.origin, SeedOrigin::Daily(_)) && self.run.score() == 0 {
            ledger.tell(Seat(0), "It takes an apple to count.".into());
        }
    }

    fn share(&self) -> Option<Value> {
        Some(json!({"score": self.ranked_score()?.value, "length": self.longest}))
    }
}

pub fn describe_share(figures: &Value) -> Option<String> {
    const POINTS_A_SQUARE: u64 = 10;
    let (score, length) = (figures["score"].as_u64()?, figures["length"].as_u64()?);
    let body = "🟩".repeat(score.div_ceil(POINTS_A_SQUARE).min(15) as usize);
    Some(format!("{body}🐍 {points}, length {length}", points = counted(score, "point")))
}
