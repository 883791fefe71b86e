//! Positions with a right answer: the lesson, a streak of puzzles, and the daily.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    PUZZLES_BOARD,
    daily::{self, Playout},
    position::{Grid, MOST_BOARDS, Position, Square},
    reasons::{simplest_win, why_it_wins},
    theory::winning_moves,
};
use crate::{
    base::{Day, Refusal, refuse},
    engine::{
        Change, Fact, Game, Input, Ledger, Luck, MatchTime, Opening, Outcome, Properties, Seat,
        Seed, SeedOrigin, erased,
    },
};

const SOLVER: Seat = Seat(0);
const PUZZLES_PER_SIZE: u32 = 3;
/// In version 1 the daily was a single move.
const DAILY_BOARDS: usize = 3;

struct Step {
    boards: &'static [&'static str],
    /// Whether a move does what was asked.
    passes: fn(&Position, Square) -> bool,
    task: &'static str,
    retry: &'static str,
    moral: &'static str,
}

const LESSON: [Step; 3] = [
    Step {
        boards: &["XX.......", "........."],
        passes: |position, square| position.after(square).0[0].is_dead(),
        task: "Both players play X. Three in a row kills a board. Kill board A.",
        retry: "That makes no line. Finish the top row of board A",
        moral: "Board A is dead, and out of the game. Play goes on while any board lives.",
    },
    Step {
        boards: &["XXX......", "XX.X.X.XX"],
        passes: |_, _| true,
        task: "Only board B is left, and it is your turn. Play any free cell.",
        retry: "",
        moral: "You killed the last board, so you lost. That is the whole game: do not be the one.",
    },
    Step {
        boards: &["XXX......", "XX.X.X.X."],
        passes: |position, square| winning_moves(position).contains(&square),
        task: "Now turn it round. Find the move that leaves your opponent no safe cell.",
        retry: "That would kill the last board. One cell makes no line",
        moral: "Every cell left kills the board, so you win. The course shows how to get there.",
    },
];

/// A position with a winning move, where most moves do not win.
pub fn generate(seed: Seed, number: u32, boards: usize) -> Position {
    let mut rng = seed.rng("puzzle", number.into());
    loop {
        let mut live_grid = |_| loop {
            let grid =
                (0..2 + rng.below(4)).fold(Grid::default(), |grid, _| grid.with(rng.below(9)));
            if !grid.is_dead() {
                break grid;
            }
        };
        let position = Position((0..boards).map(&mut live_grid).collect());
        if (1..=position.moves().len() / 3).contains(&winning_moves(&position).len()) {
            return position;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Course {
    Lesson,
    Streak,
    Daily,
    /// The strategy course, which has rules of its own and shares only the view.
    Strategy,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Mark(Square),
    Next,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Puzzles {
    course: Course,
    seed: Seed,
    day: Option<Day>,
    solved: u32,
    /// The answer on show: in the lesson until `Next`, and otherwise because it was the last.
    answer: Option<Square>,
    over: bool,
    /// The daily, from version 2 on.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    playout: Option<Playout>,
}

#[derive(Clone, Debug, Serialize)]
pub struct PuzzleView {
    pub course: Course,
    pub solved: u32,
    pub position: Position,
    pub answer: Option<Square>,
    pub last: Option<Square>,
    pub text: String,
    /// Why the solution is one, once it is shown.
    pub reason: Option<String>,
    /// Empty until the end.
    pub winning: Vec<Square>,
}

impl Puzzles {
    fn step(&self) -> Option<&'static Step> {
        if self.course == Course::Lesson { LESSON.get(self.solved as usize) } else { None }
    }

    fn position(&self) -> Position {
        let growing = (1 + self.solved / PUZZLES_PER_SIZE) as usize;
        match (self.step(), self.course) {
            (Some(step), _) => Position::drawn(step.boards),
            (None, Course::Daily) => generate(self.seed, 0, DAILY_BOARDS),
            (None, _) => generate(self.seed, self.solved, growing.min(MOST_BOARDS)),
        }
    }

    fn answered_well(&self) -> bool {
        if let Some(playout) = &self.playout {
            return playout.is_won();
        }
        self.answer.is_some_and(|square| {
            self.course == Course::Lesson || winning_moves(&self.position()).contains(&square)
        })
    }

    fn view_of(&self, playout: &Playout) -> PuzzleView {
        let (position, (text, reason)) = (playout.position(), playout.commentary(self.over));
        PuzzleView {
            course: self.course,
            solved: self.solved,
            winning: if self.over { winning_moves(&position) } else { Vec::new() },
            position: playout.slip.map_or(position.clone(), |slip| position.after(slip)),
            answer: playout.last().filter(|_| self.over),
            last: playout.last(),
            text,
            reason,
        }
    }

    fn mark(&mut self, square: Square) -> Result<(), Refusal> {
        if let Some(playout) = &mut self.playout {
            playout.mark(square)?;
            self.over = playout.is_won() || playout.slip.is_some();
            return Ok(());
        }
        let position = self.position();
        position.check(square)?;
        match self.step() {
            Some(step) if !(step.passes)(&position, square) => return Err(step.retry.into()),
            Some(_) => self.over = self.solved as usize == LESSON.len() - 1,
            None if self.course == Course::Streak && winning_moves(&position).contains(&square) => {
                self.solved += 1;
                return Ok(());
            }
            None => self.over = true,
        }
        self.answer = Some(square);
        Ok(())
    }
}

impl Course {
    fn why_unranked(self, solved: u32) -> Option<&'static str> {
        match self {
            Self::Daily => Some("This daily has no leaderboard."),
            Self::Streak if solved == 0 => Some("This run scored nothing, so it does not rank."),
            _ => None,
        }
    }
}

impl Game for Puzzles {
    const ID: &'static str = "notakto-puzzle";
    const VERSION: u32 = 2;
    const PROPERTIES: Properties = Properties {
        achievements: super::achievements::PUZZLES,
        is_puzzle: true,
        ..Properties::DEFAULT
    };

    type Options = Course;
    type Action = Action;
    type Public = PuzzleView;
    type Private = ();

    fn start(course: Course, opening: &Opening) -> Result<Self, Refusal> {
        let day = match opening.origin {
            SeedOrigin::Daily(day) => Some(day),
            SeedOrigin::Fresh | SeedOrigin::Borrowed => None,
        };
        let dealt = opening.deal.as_ref().and_then(|deal| Position::deserialize(&deal.puzzle).ok());
        let (seed, playout) = (opening.seed, dealt.map(Playout::new));
        Ok(Self { course, seed, day, solved: 0, answer: None, over: false, playout })
    }

    fn deal(course: &Course, luck: Luck) -> Option<Value> {
        if *course == Course::Daily { daily::deal(luck.seed).map(|it| erased(&it)) } else { None }
    }

    fn apply(&mut self, _: MatchTime, input: Input<Action>) -> Result<Change, Refusal> {
        match (input, self.answer) {
            (Input::Join(_), _) => refuse!("Puzzles are for one player"),
            (
                Input::Away(_)
                | Input::Back(_)
                | Input::Moderate(_)
                | Input::Timing(_)
                | Input::Tick,
                _,
            ) => {
                return Ok(Change::Nothing);
            }
            (Input::Leave(_), _) => (self.over, self.answer) = (true, None),
            (Input::Act(_, Action::Mark(square)), None) => self.mark(square)?,
            (Input::Act(_, Action::Next), Some(_)) => {
                (self.solved, self.answer) = (self.solved + 1, None)
            }
            (Input::Act(_, Action::Mark(_)), Some(_)) => {
                refuse!("This step is done: go on to the next")
            }
            (Input::Act(_, Action::Next), None) => refuse!("Make a move first"),
        }
        Ok(Change::Durable)
    }

    fn public(&self) -> PuzzleView {
        if let Some(playout) = &self.playout {
            return self.view_of(playout);
        }
        let asked = self.position();
        let shows_solution = self.over && self.course != Course::Lesson;
        let winning = if shows_solution { winning_moves(&asked) } else { Vec::new() };
        let solution =
            || format!("Winning: {squares}.", squares = crate::base::text::listed(&winning));
        let explained = self.answer.filter(|_| self.answered_well()).or(simplest_win(&asked));
        let reason = explained.filter(|_| shows_solution).map(|square| {
            format!("Why {square} wins: {reason}", reason = why_it_wins(&asked, square))
        });
        let text = match (self.step(), self.answer) {
            (Some(step), Some(_)) => step.moral.into(),
            (Some(step), None) => step.task.into(),
            (None, Some(square)) if self.answered_well() => format!("Right! {square} wins."),
            (None, Some(square)) => {
                format!("{square} loses against perfect play. {solution}", solution = solution())
            }
            (None, None) if self.over => solution(),
            (None, None) if self.solved > 0 => "Right! Now find the winning move here.".into(),
            (None, None) => "Find the winning move. Whoever kills the last board loses.".into(),
        };
        let position = self.answer.map_or_else(|| asked.clone(), |square| asked.after(square));
        let Self { course, solved, answer, .. } = *self;
        PuzzleView { course, solved, position, answer, last: answer, text, reason, winning }
    }

    fn outcome(&self) -> Option<Outcome> {
        let (has_won, is_streak) = (self.answered_well(), self.course == Course::Streak);
        let score =
            (is_streak && self.solved > 0).then(|| PUZZLES_BOARD.score(SOLVER, self.solved));
        self.over.then(|| Outcome {
            winners: has_won.then_some(SOLVER).into_iter().collect(),
            places: vec![vec![SOLVER]],
            facts: vec![Fact::count(SOLVER, "solved", self.solved + u32::from(has_won))],
            points: is_streak.then_some(self.solved),
            scores: score.into_iter().collect(),
            unranked: self.course.why_unranked(self.solved),
            ..Outcome::default()
        })
    }

    fn is_sound(&self) -> bool {
        let most = if self.course == Course::Lesson { LESSON.len() as u32 } else { u32::MAX / 2 };
        let on_last_step = self.solved.saturating_add(1) == most;
        self.solved < most
            && self.playout.as_ref().is_none_or(Playout::is_sound)
            && self.answer.is_none_or(|square| {
                self.position().check(square).is_ok() && (self.over || !on_last_step)
            })
    }

    fn share(&self) -> Option<Value> {
        if let Some(playout) = &self.playout {
            return Some(json!({"solved": playout.is_won(), "right_moves": playout.right_moves()}));
        }
        let position = self.position();
        let (winning, moves) = (winning_moves(&position).len(), position.moves().len());
        Some(json!({"solved": self.answered_well(), "winning": winning, "moves": moves}))
    }

    /// Only the first try at a daily puzzle counts, in whichever mode, since it shows the answer.
    fn settle(&self, ledger: &mut dyn Ledger) {
        let Some(day) = self.day else { return };
        let next = match day < ledger.today() {
            true => format!("That was the puzzle of {day}, and a new one is waiting."),
            false => "A new puzzle comes at 00:00 UTC.".into(),
        };
        let news = match ledger.first_tries_won() {
            None => "Only your first try of the day counts.".into(),
            Some(0) => next,
            Some(days) => format!("{days} solved in a row. {next}"),
        };
        ledger.tell(SOLVER, news);
    }

    /// The puzzle on show comes from the seed too, so only the lesson can have another.
    #[cfg(test)]
    const SECRETS: &'static [crate::engine::GameSecret<Self>] =
        &[crate::engine::GameSecret::FromAll("the puzzles to come", |game, _| {
            if game.course == Course::Lesson {
                game.seed = game.seed.derive("other", 0);
            }
        })];
}

pub fn describe_share(figures: &Value) -> Option<String> {
    if let Some(right_moves) = figures["right_moves"].as_u64() {
        let moves = "🟩".repeat(right_moves.min(27) as usize);
        return Some(if figures["solved"] == true {
            format!("{moves} Solved")
        } else {
            format!("{moves}🟥 Missed")
        });
    }
    let (winning, moves) = (figures["winning"].as_u64()?, figures["moves"].as_u64()?);
    Some(if figures["solved"] == true {
        format!("🟩 Solved: {winning} of {moves} moves won")
    } else {
        format!("🟥 Missed: {winning} of {moves} moves won")
    })
}
