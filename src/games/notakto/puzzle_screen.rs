//! The lesson and the puzzles, on the screen and in line mode.

use maud::html;
use serde::Serialize;
use serde_json::Value;

use super::{
    boards::{self, Boards, Choice, Marks},
    course::CHAPTERS,
    position::Square,
    puzzle::{Action, Course, PuzzleView, Puzzles},
    words,
};
use crate::{
    base::Refusal,
    engine::{Scene, erased},
    kit::{Narrator, Reading, duel},
    ui::{
        Canvas, Controls, Drawing, GameScreen, Hint, Hue, Ink, Needs, Press, Response,
        drawing::button, keys::PLAY,
    },
};

fn heading(question: &PuzzleView) -> String {
    match question.course {
        Course::Lesson => format!("Lesson, step {} of 3", question.solved + 1),
        Course::Streak => format!("Streak: {}", question.solved),
        Course::Strategy => format!("Course, game {} of {}", question.solved + 1, CHAPTERS.len()),
        Course::Daily => "Today's puzzle".into(),
    }
}

#[derive(Default)]
pub struct PuzzleScreen(Boards);

impl GameScreen for PuzzleScreen {
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let question = scene.public::<Puzzles>();
        let text_rows = boards::text_rows(canvas.width);
        let mut canvas = boards::stage(canvas, question.position.0.len(), text_rows);
        canvas.centred(0, &format!(" {} ", heading(question)), Hue::Violet.fill());
        let cursor = scene.playing() && question.answer.is_none();
        let marks = Marks { last: question.last, winning: &question.winning, cursor };
        let bottom = canvas.height - text_rows + 1;
        self.0.draw(&mut canvas.rows(1, bottom - 1), &question.position, marks);
        let y = canvas.centred_paragraph(
            bottom,
            &question.text,
            if cursor { Ink::BOLD } else { Ink::WIN },
        );
        canvas.centred_paragraph(
            y,
            question.reason.as_deref().unwrap_or_default(),
            Hue::Green.ink(),
        );
    }

    fn html(&mut self, scene: &Scene) -> Drawing {
        let question = scene.public::<Puzzles>();
        let cursor = scene.playing() && question.answer.is_none();
        let marks = Marks { last: question.last, winning: &question.winning, cursor };
        let captions = [
            (question.text.clone(), if cursor { Ink::BOLD } else { Ink::WIN }),
            (question.reason.clone().unwrap_or_default(), Hue::Green.ink()),
        ];
        Drawing {
            above: html! { div.plates { p."plate violet to-move" { (heading(question)) } } },
            board: self.0.html(&question.position, marks),
            below: html! {
                (duel::html::captions(&captions))
                @if scene.playing() && !cursor { div.buttons { (button(PLAY, "Next step", "primary")) } }
            },
            marks: Vec::new(),
            moment: format!("{} {:?} {:?}", question.solved, question.last, question.answer),
            again_after: None,
        }
    }

    fn controls(&self, playing: bool) -> Controls {
        boards::controls(playing)
    }

    fn point_at(&mut self, number: usize, _: &Scene) {
        self.0.point_at(number);
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Response {
        let question = scene.public::<Puzzles>();
        if !scene.playing() {
            return Response::Ignored;
        }
        match self.0.press(press, &question.position) {
            Choice::Chose(_) if question.answer.is_some() => Response::act(Action::Next),
            Choice::Chose(square) => Response::act(Action::Mark(square)),
            Choice::Moved => Response::Redraw,
            Choice::Refused(why) => Response::Refuse(why),
            Choice::Ignored => Response::Ignored,
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        match scene.public::<Puzzles>().answer {
            _ if !scene.playing() => Vec::new(),
            Some(_) => vec![PLAY.labelled("next step")],
            None => boards::hints(),
        }
    }

    fn help(&self) -> &'static str {
        "Both players play X. Three in a row kills a board, and whoever kills the last board \
         loses.\n\n\
         A winning move is one after which you win, however well your opponent plays.\n\n\
         A streak gains a board every three puzzles, and ends at the first wrong move."
    }

    fn needs(&self, scene: &Scene, width: i32) -> Needs {
        boards::needs(scene.public::<Puzzles>().position.0.len(), width)
    }
}

#[derive(Serialize)]
struct View<'a> {
    boards: Vec<String>,
    your_turn: bool,
    puzzle: Course,
    solved: u32,
    text: &'a str,
    reason: Option<&'a str>,
    winning: &'a [Square],
}

pub struct PuzzleNarrator;

impl Narrator for PuzzleNarrator {
    fn json(&self, scene: &Scene) -> Value {
        let question = scene.public::<Puzzles>();
        erased(&View {
            boards: question.position.drawings(),
            your_turn: scene.playing() && question.answer.is_none(),
            puzzle: question.course,
            solved: question.solved,
            text: &question.text,
            reason: question.reason.as_deref(),
            winning: &question.winning,
        })
    }

    fn read(&self, line: &str, _: &Scene) -> Option<Result<Reading, Refusal>> {
        match line {
            "next" => Some(Ok(Reading::act(Action::Next))),
            _ => Some(words::square(line)?.map(|square| Reading::act(Action::Mark(square)))),
        }
    }

    fn commands(&self) -> Vec<(&'static str, &'static str)> {
        [("A4", "mark cell 4 of board A"), ("next", "go on with the lesson")].to_vec()
    }

    fn look(&self, scene: &Scene) -> Vec<String> {
        let question = scene.public::<Puzzles>();
        let mut lines = vec![format!("{}. {}", heading(question), question.text)];
        match question.answer {
            _ if scene.outcome.is_some() => lines.extend(question.reason.clone()),
            Some(_) => lines.push("Type next to go on.".into()),
            None => lines.extend(words::boards(&question.position)),
        }
        lines
    }

    fn tell(&self, before: &Scene, after: &Scene) -> Vec<String> {
        Some(self.look(after)).filter(|now| *now != self.look(before)).unwrap_or_default()
    }
}
