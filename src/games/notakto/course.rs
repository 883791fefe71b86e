//! A short course in strategy: four games against the best defence, in which only winning moves
//! are let through.

use serde::{Deserialize, Serialize};

use super::{
    position::{Position, Square},
    puzzle::{Action, Course, PuzzleView},
    reasons::{best_defence, why_it_loses},
    theory::winning_moves,
};
use crate::{
    base::{Refusal, refuse},
    engine::{Change, Fact, Game, Input, MatchTime, Opening, Outcome, Properties, Seat},
    kit::duel::Board,
};

const PUPIL: Seat = Seat(0);

pub struct Chapter {
    pub boards: &'static [&'static str],
    /// The moves that show the idea. One of them must be the first.
    pub openings: &'static [&'static str],
    idea: &'static str,
    advice: &'static str,
    moral: &'static str,
}

const KNIGHT: &str = "Answer a knight's move away from it, making no line.";
const KEEP_WINNING: &str = "Find a move that still wins. A wrong one is explained.";

/// `tests.rs` holds each claim to plain search.
pub const CHAPTERS: [Chapter; 4] = [
    Chapter {
        boards: &["........."],
        openings: &["A4"],
        idea: "On one board only the centre wins. Take it.",
        advice: KNIGHT,
        moral: "The centre, then knight's moves: that wins one board every time.",
    },
    Chapter {
        boards: &["....X....", "XX......."],
        openings: &["B2"],
        idea: "A board with only its centre is yours if they must move. Sacrifice board B.",
        advice: KNIGHT,
        moral: "Killing a board costs nothing, unless it is the last. It hands over the move.",
    },
    Chapter {
        boards: &["X........", "........."],
        openings: &["B4"],
        idea: "On two boards the second player wins. They have begun: take the empty board's centre.",
        advice: KEEP_WINNING,
        moral: "Wherever they begin, the other board's centre wins.",
    },
    Chapter {
        boards: &[".........", ".........", "........."],
        openings: &["A4", "B4", "C4"],
        idea: "On three boards every first move wins, if you follow it well. Take a centre.",
        advice: KEEP_WINNING,
        moral: "Start on an odd number of boards, and go second on an even one. Now try the bot.",
    },
];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Strategy {
    chapter: usize,
    /// The pupil's and the teacher's, in turn.
    moves: Vec<Square>,
    gave_up: bool,
}

impl Strategy {
    fn position(&self) -> Position {
        let start = Position::drawn(CHAPTERS[self.chapter].boards);
        self.moves.iter().fold(start, |position, &square| position.after(square))
    }

    fn mark(&mut self, square: Square) -> Result<(), Refusal> {
        let (position, chapter) = (self.position(), &CHAPTERS[self.chapter]);
        position.check(square)?;
        if !winning_moves(&position).contains(&square) {
            refuse!("{}", why_it_loses(&position, square));
        } else if self.moves.is_empty() && !chapter.openings.contains(&square.to_string().as_str())
        {
            refuse!(
                "That wins too, but {square} is the one to learn",
                square = chapter.openings[0]
            );
        }
        self.moves.push(square);
        self.moves.extend(best_defence(&position.after(square)));
        Ok(())
    }
}

impl Game for Strategy {
    const ID: &'static str = "notakto-course";
    const PROPERTIES: Properties =
        Properties { achievements: super::achievements::COURSE, ..Properties::DEFAULT };

    type Options = ();
    type Action = Action;
    type Public = PuzzleView;
    type Private = ();

    fn start((): (), _: &Opening) -> Result<Self, Refusal> {
        Ok(Self { chapter: 0, moves: Vec::new(), gave_up: false })
    }

    fn apply(&mut self, _: MatchTime, input: Input<Action>) -> Result<Change, Refusal> {
        match (input, self.position().is_over()) {
            (Input::Join(_), _) => refuse!("The course is for one player"),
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
            (Input::Leave(_), _) => self.gave_up = true,
            (Input::Act(_, Action::Mark(square)), false) => self.mark(square)?,
            (Input::Act(_, Action::Next), true) => {
                (self.chapter, self.moves) = (self.chapter + 1, Vec::new())
            }
            (Input::Act(_, Action::Mark(_)), true) => {
                refuse!("This step is done: go on to the next")
            }
            (Input::Act(_, Action::Next), false) => refuse!("Win this one first"),
        }
        Ok(Change::Durable)
    }

    fn public(&self) -> PuzzleView {
        let (position, chapter, last) =
            (self.position(), &CHAPTERS[self.chapter], self.moves.last().copied());
        let text = match last {
            None => chapter.idea.into(),
            Some(_) if position.is_over() => format!("You win. {moral}", moral = chapter.moral),
            Some(reply) => format!("They played {reply}. {advice}", advice = chapter.advice),
        };
        let answer = last.filter(|_| position.is_over());
        PuzzleView {
            course: Course::Strategy,
            solved: self.chapter as u32,
            position,
            answer,
            last,
            text,
            reason: None,
            winning: Vec::new(),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let has_passed = self.chapter == CHAPTERS.len() - 1 && self.position().is_over();
        let chapters = self.chapter as u32 + u32::from(has_passed);
        (has_passed || self.gave_up).then(|| Outcome {
            winners: has_passed.then_some(PUPIL).into_iter().collect(),
            places: vec![vec![PUPIL]],
            facts: vec![Fact::count(PUPIL, "chapters", chapters)],
            ..Outcome::default()
        })
    }

    fn is_sound(&self) -> bool {
        let Some(chapter) = CHAPTERS.get(self.chapter) else { return false };
        let start = Position::drawn(chapter.boards);
        self.moves.iter().try_fold(start, |position, &square| position.play(square)).is_ok()
    }
}
