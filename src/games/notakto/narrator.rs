//! A match in line mode.

use serde_json::{Value, json};

use super::{
    rules::{Action, Notakto, Opponent, other},
    words,
};
use crate::{
    base::{Refusal, refuse},
    engine::Scene,
    games::{Narrator, Reading},
};

pub struct MatchNarrator;

fn review(scene: &Scene) -> Result<Reading, Refusal> {
    if scene.outcome.is_none() {
        refuse!("A match can be reviewed once it is over");
    }
    let line = |(index, judgement): (usize, &super::theory::Judgement)| match judgement.is_mistake()
    {
        true => format!(
            "Move {}: {} {}",
            index + 1,
            words::mistake(scene, index, judgement),
            words::better(scene, index)
        ),
        false => format!("Move {}: {}", index + 1, words::played(scene, index)),
    };
    let judgements = scene.public::<Notakto>().review();
    let mut lines: Vec<_> = judgements.iter().enumerate().map(line).collect();
    if !judgements.iter().any(|judgement| judgement.is_mistake()) {
        lines.push("Nobody threw away a won position.".into());
    }
    Ok(Reading::Answer(lines))
}

/// Whose turn it is, or how the match ended.
fn standing(scene: &Scene) -> String {
    match scene.public::<Notakto>().loser {
        Some((loser, _)) => {
            format!("{} {}.", words::defeat(scene), words::winner(scene, other(loser)))
        }
        None => words::turn(scene),
    }
}

fn hint(scene: &Scene) -> Option<String> {
    scene.private::<Notakto>()?.as_ref().map(|_| words::hint(&scene.public::<Notakto>().position()))
}

impl Narrator for MatchNarrator {
    fn json(&self, scene: &Scene) -> Value {
        let table = scene.public::<Notakto>();
        let review = scene.outcome.as_ref().map(|_| {
            let judged = table.review().into_iter().enumerate().map(|(index, judgement)| {
                let by = scene.name(table.mover(index));
                json!({"move": judgement.played, "by": by, "mistake": judgement.is_mistake(), "winning": judgement.winning})
            });
            judged.collect::<Vec<_>>()
        });
        json!({
            "boards": table.position().drawings(),
            "your_turn": scene.seat().is_some_and(|seat| table.awaits(seat)),
            "turn": table.turn().map(|seat| scene.name(seat)),
            "moves": table.moves,
            "move_seconds": table.options.move_seconds,
            "rated": table.options.opponent == Opponent::Stranger && scene.friendly.is_none(),
            "practice": table.practice,
            "hint": scene.private::<Notakto>(),
            "ending": table.loser.map(|(_, defeat)| defeat),
            "review": review,
        })
    }

    fn read(&self, line: &str, scene: &Scene) -> Option<Result<Reading, Refusal>> {
        Some(match line {
            "hint" => {
                Ok(hint(scene)
                    .map_or(Reading::act(Action::Hint), |text| Reading::Answer(vec![text])))
            }
            "undo" => Ok(Reading::act(Action::Undo)),
            "review" => review(scene),
            _ => words::square(line)?.map(|square| Reading::act(Action::Mark(square))),
        })
    }

    fn commands(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("A4", "mark cell 4 of board A; cells are 0 to 8, row by row"),
            ("hint", "a winning move, against the bot; makes the match practice"),
            ("undo", "take back your move, against the bot; makes the match practice"),
            ("review", "after the match, each move and the mistakes"),
        ]
    }

    fn look(&self, scene: &Scene) -> Vec<String> {
        let table = scene.public::<Notakto>();
        let mut lines = words::boards(&table.position());
        lines.extend(table.move_due.map(|due| {
            format!(
                "The move clock has {} seconds.",
                due.since(scene.now).as_millis().div_ceil(1000)
            )
        }));
        lines.push(standing(scene));
        lines
    }

    fn tell(&self, before: &Scene, after: &Scene) -> Vec<String> {
        let (old, new) = (before.public::<Notakto>(), after.public::<Notakto>());
        let kept = old.moves.iter().zip(&new.moves).take_while(|(old, new)| old == new).count();
        let mut lines = Vec::new();
        if kept < old.moves.len() {
            lines.push(format!("Took back {}.", crate::base::text::listed(&old.moves[kept..])));
        }
        let judgements = if after.replay { new.review() } else { Vec::new() };
        for index in kept..new.moves.len() {
            lines.push(words::played(after, index));
            let mistake = judgements.get(index).filter(|judgement| judgement.is_mistake());
            lines.extend(mistake.map(|judgement| words::mistake(after, index, judgement)));
        }
        if new.practice && !old.practice {
            lines.push("This match is now practice, and ranks nowhere.".into());
        }
        if hint(before).is_none() {
            lines.extend(hint(after));
        }
        if old.moves != new.moves || old.loser != new.loser {
            lines.push(standing(after));
        }
        lines
    }
}
