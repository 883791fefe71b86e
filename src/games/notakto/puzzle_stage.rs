//! The lesson, the course and the puzzles on show.

use serde_json::{Value, json};

use super::{
    course::CHAPTERS,
    puzzle::{Action, Course, Puzzles},
    stage::{MARK, boards},
};
use crate::{
    engine::Scene,
    kit::{
        Reading,
        parts::{Button, Note},
        stage::{GameCommand, Stage, Staged},
    },
    ui::{Hue, Ink, keys::PLAY},
};

const NEXT: GameCommand =
    GameCommand::new("next", "go on with the lesson", |_, _| Ok(Reading::act(Action::Next)))
        .on_key(PLAY);

impl Staged for Puzzles {
    const HELP: &'static str = "Both players play X. Three in a row kills a board, and whoever \
        kills the last board loses.\n\n\
        A winning move is one after which you win, however well your opponent plays.\n\n\
        The daily is played out against the perfect bot, and ends at the first slip. \
        A streak gains a board every three puzzles, and ends at the first wrong move.";
    const COMMANDS: &'static [&'static [GameCommand]] = &[&[MARK, NEXT]];

    fn stage(scene: &Scene) -> Stage {
        let puzzle = scene.public::<Self>();
        let heading = match puzzle.course {
            Course::Lesson => format!("Lesson, step {step} of 3", step = puzzle.solved + 1),
            Course::Streak => format!("Streak: {streak}", streak = puzzle.solved),
            Course::Strategy => format!(
                "Course, game {game} of {games}",
                game = puzzle.solved + 1,
                games = CHAPTERS.len()
            ),
            Course::Daily => "Today's puzzle: win it with no slip".into(),
        };
        let is_asked = scene.playing() && puzzle.answer.is_none();
        let mut boards = boards(&puzzle.position, puzzle.last, &puzzle.winning, is_asked);
        if puzzle.answer.is_none() && scene.outcome.is_none() {
            boards = boards.dealt(puzzle.position.drawings().concat());
        }
        let stage = Stage::new(format!("{} {:?} {:?}", puzzle.solved, puzzle.last, puzzle.answer))
            .heading(heading)
            .main(boards)
            .note(Note::new(&puzzle.text, if is_asked { Ink::BOLD } else { Ink::WIN }))
            .note(Note::new(puzzle.reason.clone().unwrap_or_default(), Hue::Green.ink()));
        if scene.playing() && !is_asked {
            return stage.button(Button::new(&NEXT, "next step").primary());
        }
        stage
    }

    fn json(scene: &Scene) -> Value {
        let puzzle = scene.public::<Self>();
        json!({
            "boards": puzzle.position.drawings(),
            "your_turn": scene.playing() && puzzle.answer.is_none(),
            "puzzle": puzzle.course,
            "solved": puzzle.solved,
            "text": puzzle.text,
            "reason": puzzle.reason,
            "winning": puzzle.winning,
        })
    }
}
