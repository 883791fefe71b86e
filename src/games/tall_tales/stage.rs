//! A match on show: writing, the ballot, the reveal and the scores.

use serde_json::{Value, json};

use super::rules::{Action, Phase, Revealed, TalesView, TallTales};
use crate::{
    engine::{LONGEST_ANSWER, Scene, Seat},
    kit::{
        Reading,
        parts::*,
        party::{PartyView, stage as party},
        stage::{Event, GameCommand, Stage, Staged},
    },
    ui::Hue,
};

const WRITE: GameCommand = GameCommand::new(
    "write TEXT",
    "your answer, of up to 70 characters; write again to change it",
    |text, _| Ok(Reading::act(Action::Write(read_writing(text, LONGEST_ANSWER)?.into()))),
)
.keeping_case()
.by(Entry::KEYS);

const VOTE: GameCommand =
    GameCommand::new("vote N", "vote for the answer with that number", |number, _| {
        let at = read_choice(number, "vote takes an answer's number, such as: vote 2")?;
        Ok(Reading::act(Action::Vote(at)))
    })
    .or_bare()
    .by(Choices::KEYS);

fn prompt(game: &TalesView) -> Prompt {
    let is_word = game.has_truth && game.prompt.chars().all(|c| c.is_alphabetic() || c == '-');
    let question = match is_word {
        true => format!("What does \"{word}\" mean?", word = game.prompt),
        false => game.prompt.to_string(),
    };
    let mut prompt = Prompt::new(&question, Hue::Violet);
    if is_word {
        prompt = prompt.featuring(&*game.prompt, "What does it mean?");
    }
    // By the time of the ballot, the question has scrolled away from someone who reads lines.
    match game.phase {
        Phase::Writing => prompt,
        _ => prompt.read_as(format!("The question was: {question}")),
    }
}

/// An answer by someone whom the viewer ignores is hidden only once its author is known. Until then,
/// hiding it would show that it is not the truth.
fn answer(scene: &Scene, at: usize) -> &str {
    let game = &scene.public::<TallTales>().game;
    let shown = game.revealed.iter().find(|it| it.answer == at);
    let authors = shown.and_then(|it| it.authors.as_deref()).unwrap_or_default();
    let is_ignored = !authors.is_empty() && authors.iter().all(|&it| scene.ignores(it));
    if is_ignored && game.answers.texts[at].is_some() {
        return "(by someone that you ignore)";
    }
    game.answers.text(at)
}

fn reveal(scene: &Scene, shown: &Revealed) -> Reveal {
    let game = &scene.public::<TallTales>().game;
    let (votes, voters) = (shown.voters.len(), scene.subjects(&shown.voters));
    let is_truth = shown.authors.as_ref().is_some_and(Vec::is_empty);
    let origin = |authors: &Vec<Seat>| match authors.first() {
        None => ("The truth!".into(), Hue::Gold),
        Some(&first) if votes > 0 && game.answers.texts[shown.answer].is_some() => (
            format!("{authors} wrote it: +{votes}.", authors = scene.subjects(authors)),
            hue_of(first),
        ),
        Some(&first) => {
            (format!("{authors} wrote it.", authors = scene.subjects(authors)), hue_of(first))
        }
    };
    Reveal {
        id: format!("{}-{}", game.round, shown.answer),
        text: answer(scene, shown.answer).into(),
        outcome: shown.authors.as_ref().map(origin),
        question: "Who wrote it?",
        detail: match shown.authors {
            _ if votes == 0 && is_truth => "Nobody believed it.".into(),
            _ if votes == 0 => "No votes.".into(),
            _ if is_truth => format!("{voters} found it: +2."),
            Some(_) if game.has_truth => format!("{voters} fell for it!"),
            _ => format!("{voters} chose this one."),
        },
        is_climax: is_truth,
    }
}

fn events(scene: &Scene) -> Vec<Event> {
    let game = &scene.public::<TallTales>().game;
    let mut events = game.answers.losses(game.round);
    for shown in &game.revealed {
        let Reveal { id, text, outcome: Some((origin, _)), detail, .. } = reveal(scene, shown)
        else {
            continue;
        };
        let text = format!("{number}. \"{text}\": {origin} {detail}", number = shown.answer + 1);
        events.push(Event::new(id, text).recalled());
    }
    events
}

fn writing(stage: Stage, scene: &Scene) -> Stage {
    let PartyView { steps, game } = scene.public::<TallTales>();
    let written = scene.private::<TallTales>().and_then(|own| own.written.as_ref());
    let yours = match written {
        Some(text) => Note::new("Your answer is in:", Hue::Green.ink()).quoting(text),
        None => Note::new("", Hue::Green.ink()),
    };
    let how = if game.has_truth {
        "Make up an answer that sounds true."
    } else {
        "Write the best answer."
    };
    let stage = stage.clock(steps.due()).prompt(prompt(game));
    let stage = stage.note(yours).note(party::task(scene, steps, how));
    if party::is_awaited(scene, steps) {
        stage.input(Entry::new(&WRITE, "your answer", "send", LONGEST_ANSWER).sent_at(steps.due()))
    } else if party::takes_part(scene, steps) {
        // An answer that has been sent is not replaced by half of another.
        stage.input(Entry::new(&WRITE, "another answer", "change", LONGEST_ANSWER))
    } else {
        stage
    }
}

fn ballot(stage: Stage, scene: &Scene) -> Stage {
    let (PartyView { steps, game }, own) =
        (scene.public::<TallTales>(), scene.private::<TallTales>());
    let vote = own.and_then(|own| own.vote);
    let choices = (0..game.answers.texts.len()).map(|at| Choice {
        is_own: own.is_some_and(|own| own.answer == Some(at)),
        is_gone: game.answers.texts[at].is_none(),
        is_chosen: vote == Some(at),
        ..Choice::new(answer(scene, at))
    });
    let choices = Choices::new(&VOTE, "The answers", choices, party::takes_part(scene, steps));
    let mut stage = stage.clock(steps.due()).prompt(prompt(game)).main(choices);
    if let Some(at) = vote {
        stage = stage.note(Note::new(
            format!("You have voted for {number}.", number = at + 1),
            Hue::Green.ink(),
        ));
    }
    let question = if game.has_truth { "Which is true?" } else { "Which is best?" };
    stage.note(party::task(scene, steps, question))
}

pub fn sample() -> Choices {
    let truth = Choice { is_chosen: true, ..Choice::new("a cup holder") };
    Choices::new(&VOTE, "", [Choice::new("a sneeze"), truth, Choice::new("a sad goat")], false)
}

impl Staged for TallTales {
    const HELP: &'static str = "Make up an answer to the prompt, good enough to fool the others. \
        Then vote for the true one, or with no truth for your favourite. The truth is 2 points, and \
        each vote for yours 1.\n\n\
        You have 60 seconds to write in secret and 30 to vote, and can change your mind until the last is in.";
    const COMMANDS: &'static [&'static [GameCommand]] = &[&[WRITE, VOTE]];

    fn stage(scene: &Scene) -> Stage {
        let PartyView { steps, game } = scene.public::<Self>();
        let (stage, players) =
            (party::stage(scene, steps).events(events), party::players(scene, steps));
        if scene.outcome.is_some() {
            return stage.verdict(Verdict::of(scene)).main(Scores::new(players));
        }
        let stage = stage.heading(format!(
            "Round {round} of {rounds}",
            round = game.round,
            rounds = game.rounds
        ));
        let stage = match (game.phase, game.revealed.last()) {
            (Phase::Writing, _) => writing(stage, scene),
            (Phase::Voting, _) => return ballot(stage, scene),
            (Phase::Reveal, Some(it)) => stage.prompt(prompt(game).minor()).main(reveal(scene, it)),
            _ => return stage.main(Scores::new(players)),
        };
        stage.roster(Players(players))
    }

    fn json(scene: &Scene) -> Value {
        let (PartyView { steps, game }, own) = (scene.public::<Self>(), scene.private::<Self>());
        let names = |seats: &Vec<Seat>| seats.iter().map(|&it| scene.name(it)).collect::<Vec<_>>();
        let revealed = game.revealed.iter().map(|shown| {
            json!({
                "number": shown.answer + 1,
                "voters": names(&shown.voters),
                "authors": shown.authors.as_ref().map(names),
                "truth": shown.authors.as_ref().map(Vec::is_empty),
            })
        });
        let answers = (0..game.answers.texts.len()).map(|at| answer(scene, at));
        let view = json!({
            "phase": if game.phase == Phase::Scores { Phase::Reveal } else { game.phase },
            "round": game.round,
            "rounds": game.rounds,
            "prompt": game.prompt,
            "has_truth": game.has_truth,
            "yours": own.and_then(|own| own.written.as_deref()),
            "answers": (game.phase != Phase::Writing).then(|| answers.collect::<Vec<_>>()),
            "your_number": own.and_then(|own| own.answer).map(|at| at + 1),
            "your_vote": own.and_then(|own| own.vote).map(|at| at + 1),
            "your_turn": scene.seat().is_some_and(|seat| steps.is_awaited(seat)),
            "revealed": revealed.collect::<Vec<_>>(),
        });
        party::json(scene, steps, view)
    }
}
