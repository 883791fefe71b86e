//! A match in line mode.

use serde::Serialize;
use serde_json::Value;

use super::{
    position::{Position, Square},
    rules::{self, Notakto},
    theory::Judgement,
    words,
};
use crate::{
    base::{Refusal, refuse},
    engine::Scene,
    kit::{
        Narrator, Reading,
        duel::{Action, lines, words::Commentary},
    },
};

#[derive(Serialize)]
struct PositionView<'a> {
    boards: Vec<String>,
    review: Option<Vec<JudgedMove<'a>>>,
}

#[derive(Serialize)]
struct JudgedMove<'a> {
    r#move: Square,
    by: &'a str,
    mistake: bool,
    winning: Vec<Square>,
}

pub struct MatchNarrator;

fn review(scene: &Scene) -> Result<Reading, Refusal> {
    if scene.outcome.is_none() {
        refuse!("A match can be reviewed once it is over");
    }
    let line = |(index, judgement): (usize, &Judgement)| match judgement.is_mistake() {
        true => format!(
            "Move {}: {} {}",
            index + 1,
            words::mistake(scene, index, judgement),
            words::better(scene, index)
        ),
        false => format!("Move {}: {}", index + 1, Position::played(scene, index)),
    };
    let judgements = rules::review(scene.public::<Notakto>());
    let mut lines: Vec<_> = judgements.iter().enumerate().map(line).collect();
    if !judgements.iter().any(|judgement| judgement.is_mistake()) {
        lines.push("Nobody threw away a won position.".into());
    }
    Ok(Reading::Answer(lines))
}

impl Narrator for MatchNarrator {
    fn json(&self, scene: &Scene) -> Value {
        let table = scene.public::<Notakto>();
        let judged = |(index, judgement): (usize, Judgement)| JudgedMove {
            r#move: judgement.played,
            by: scene.name(table.mover(index)),
            mistake: judgement.is_mistake(),
            winning: judgement.winning,
        };
        let review = || rules::review(table).into_iter().enumerate().map(judged).collect();
        let position = PositionView {
            boards: table.position().drawings(),
            review: scene.outcome.is_some().then(review),
        };
        lines::json::<Position>(scene, position)
    }

    fn read(&self, line: &str, scene: &Scene) -> Option<Result<Reading, Refusal>> {
        Some(match lines::read::<Position>(line, scene) {
            Some(reading) => Ok(reading),
            None if line == "review" => review(scene),
            None => words::square(line)?.map(|square| Reading::act(Action::Mark(square))),
        })
    }

    fn commands(&self) -> Vec<(&'static str, &'static str)> {
        [
            ("A4", "mark cell 4 of board A; cells are 0 to 8, row by row"),
            lines::HINT,
            lines::UNDO,
            ("review", "after the match, each move and the mistakes"),
        ]
        .to_vec()
    }

    fn look(&self, scene: &Scene) -> Vec<String> {
        lines::look::<Position>(scene)
    }

    fn tell(&self, before: &Scene, after: &Scene) -> Vec<String> {
        let judgements =
            if after.replay { rules::review(after.public::<Notakto>()) } else { Vec::new() };
        lines::tell::<Position>(before, after, |index| {
            let mistake = judgements.get(index).filter(|judgement| judgement.is_mistake())?;
            Some(words::mistake(after, index, mistake))
        })
    }
}
