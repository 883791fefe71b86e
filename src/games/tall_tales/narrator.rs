//! A match in line mode.

use serde_json::Value;

use super::{
    json,
    rules::{Action, Phase, Revealed, TallTales},
    words,
};
use crate::{
    base::{Refusal, RefusalKind},
    engine::{LONGEST_ANSWER, Scene, erased},
    kit::{
        Narrator, Reading,
        party::{self, PartyView, read_writing},
    },
};

pub struct TalesNarrator;

/// The prompt or the answers, and what to type.
fn task(scene: &Scene) -> Vec<String> {
    let (PartyView { steps, game }, own) =
        (scene.public::<TallTales>(), scene.private::<TallTales>());
    let mut lines = vec![format!("{}. {}", words::round(game), words::question(game))];
    let (how, line) = match game.phase {
        Phase::Writing => (words::how_to_write(game), "write and your answer"),
        _ => (words::how_to_vote(game), "vote and its number"),
    };
    for at in 0..game.answers.len() {
        let mark = if own.is_some_and(|own| own.answer == Some(at)) { " (yours)" } else { "" };
        lines.push(format!("{}. {}{mark}", at + 1, words::answer(scene, at)));
    }
    match scene.seat().filter(|_| scene.playing()) {
        Some(seat) if steps.is_awaited(seat) => {
            let seconds = party::words::seconds_left(scene, steps).unwrap_or(0);
            lines.push(format!("{how} Type {line}. You have {seconds} seconds."));
        }
        Some(seat) if steps.takes_part(seat) => lines.extend(own_part(scene)),
        Some(_) => lines.push(words::LATECOMER.into()),
        None => {}
    }
    lines
}

fn own_part(scene: &Scene) -> Option<String> {
    let (PartyView { steps, game }, own) =
        (scene.public::<TallTales>(), scene.private::<TallTales>()?);
    let done = match game.phase {
        Phase::Writing => format!("Your answer is in: {}", own.written.as_ref()?),
        Phase::Voting => format!("You have voted for {}", own.vote? + 1),
        Phase::Reveal | Phase::Scores => return None,
    };
    let waiting = party::words::waiting_for(scene, steps);
    Some(format!("{}. {waiting}", done.trim_end_matches('.')).trim_end().into())
}

/// `None` while the room is kept in suspense.
fn unmasking(scene: &Scene, shown: &Revealed) -> Option<String> {
    let (answer, origin) = (words::answer(scene, shown.answer), words::origin(scene, shown)?);
    Some(format!("{}. \"{answer}\": {origin} {}", shown.answer + 1, words::voters(scene, shown)))
}

fn ending(scene: &Scene) -> Vec<String> {
    let scores = party::words::scores(scene, &scene.public::<TallTales>().steps);
    [scores].into_iter().chain(party::words::verdict(scene)).collect()
}

impl Narrator for TalesNarrator {
    fn json(&self, scene: &Scene) -> Value {
        erased(&json::view(scene))
    }

    fn read_text(&self, word: &str, text: &str) -> Option<Result<Reading, Refusal>> {
        let write = |text: String| Reading::act(Action::Write(text.into()));
        (word == "write").then(|| read_writing(text, LONGEST_ANSWER).map(write))
    }

    fn read(&self, line: &str, _: &Scene) -> Option<Result<Reading, Refusal>> {
        let number = match line.split_once(' ').unwrap_or((line, "")) {
            ("vote", number) => number,
            (number, "") if number.parse::<usize>().is_ok() => number,
            _ => return None,
        };
        Some(match number.parse::<usize>() {
            Ok(number @ 1..) => Ok(Reading::act(Action::Vote(number - 1))),
            _ => {
                Err(RefusalKind::Invalid.because("vote takes an answer's number, such as: vote 2"))
            }
        })
    }

    fn commands(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("write TEXT", "your answer, of up to 70 characters; write again to change it"),
            ("vote N", "vote for the answer with that number"),
        ]
    }

    fn look(&self, scene: &Scene) -> Vec<String> {
        let game = &scene.public::<TallTales>().game;
        if scene.outcome.is_none() && matches!(game.phase, Phase::Writing | Phase::Voting) {
            return task(scene);
        }
        let told = game.revealed.iter().filter_map(|shown| unmasking(scene, shown));
        [words::question(game)].into_iter().chain(told).chain(ending(scene)).collect()
    }

    fn tell(&self, before: &Scene, after: &Scene) -> Vec<String> {
        let (old, new) = (&before.public::<TallTales>().game, &after.public::<TallTales>().game);
        let (is_same_round, mut lines) = (old.round == new.round, Vec::new());
        let is_same_phase = is_same_round && old.phase == new.phase;
        for at in (0..old.answers.len().min(new.answers.len())).filter(|_| is_same_round) {
            if old.answers[at].is_some() && new.answers[at].is_none() {
                let loss = if new.withdrawn.contains(&at) {
                    format!("Answer {} has gone with its writer", at + 1)
                } else {
                    format!("The host has struck answer {}", at + 1)
                };
                lines.push(format!("{loss}: its votes do not count."));
            }
        }
        let is_news = |shown: &&Revealed| !is_same_round || !old.revealed.contains(shown);
        lines.extend(new.revealed.iter().filter(is_news).filter_map(|it| unmasking(after, it)));
        let handed_in =
            |scene: &Scene| scene.private::<TallTales>().map(|it| (it.written.clone(), it.vote));
        match new.phase {
            _ if after.outcome.is_some() && before.outcome.is_none() => lines.extend(ending(after)),
            _ if is_same_phase && handed_in(before) != handed_in(after) => {
                lines.extend(own_part(after));
            }
            _ if is_same_phase => {}
            Phase::Writing | Phase::Voting => lines.extend(task(after)),
            Phase::Reveal => {}
            Phase::Scores => lines.extend(ending(after)),
        }
        lines
    }
}
