//! A match on show: what each player was given, and then the chains, link by link.

use serde_json::{Value, json};

use super::{
    chain::{Content, Link, Task},
    rules::{Action, Phase, Telephone},
};
use crate::{
    base::text::counted,
    engine::{LONGEST_ANSWER, Scene},
    kit::{
        Reading,
        parts::*,
        party::{PartyView, stage as party},
        sheet::{Chain, ChainLink, Picture, Sheet, Shown, in_letters},
        stage::{Event, GameCommand, Stage, Staged},
    },
    term::Key,
    ui::{Hue, Ink, KeyAction},
};

const WRITE: GameCommand =
    GameCommand::new("write TEXT", "begin a chain, or say what a drawing shows", |text, scene| {
        // On a terminal the field has the keys, so an offer's number is typed there.
        Ok(Reading::act(match (task(scene), text.trim().parse::<usize>()) {
            (Some(Task::Begin { .. }), Ok(number @ 1..=3)) => Action::Choose(number - 1),
            _ => Action::Write(read_writing(text, LONGEST_ANSWER)?.into()),
        }))
    })
    .keeping_case()
    .by(Entry::KEYS);

const CHOOSE: GameCommand =
    GameCommand::new("choose N", "or begin with offer 1, 2 or 3", |number, _| {
        Ok(Reading::act(Action::Choose(read_choice(number, "Choose 1, 2 or 3")?)))
    })
    .by(Choices::KEYS);

const DONE: GameCommand = GameCommand::new("done", "hand in your drawing, or pass", |_, _| {
    Ok(Reading::act(Action::Done))
})
.on_key(KeyAction::new("telephone.done", &[Key::Char('d')], "done", "hand in your drawing"));

const VOTE: GameCommand =
    GameCommand::new("vote N", "vote for the link with that number", |number, scene| {
        let at = read_choice(number, "vote takes a link's number, such as: vote 2")?;
        // A number alone comes here too.
        let is_beginning = matches!(task(scene), Some(Task::Begin { .. }));
        Ok(Reading::act(if is_beginning { Action::Choose(at) } else { Action::Vote(at) }))
    })
    .or_bare();

const PICTURE: GameCommand =
    GameCommand::new("picture", "the drawing on show, in letters", |_, scene| {
        let latest = given(scene).into_iter().chain(links_on_show(scene).iter().rev());
        let picture = latest.filter_map(|link| picture_in(scene, link)).next();
        Ok(Reading::Answer(in_letters(&picture.ok_or("No drawing is on show")?)))
    });

fn task(scene: &Scene) -> Option<&Task> {
    scene.private::<Telephone>()?.task.as_ref()
}

fn given(scene: &Scene) -> Option<&Link> {
    scene.private::<Telephone>()?.given.as_ref()
}

fn links_on_show(scene: &Scene) -> &[Link] {
    scene.public::<Telephone>().game.chains.last().map_or(&[], |links| links)
}

fn shown(scene: &Scene, link: &Link) -> Shown {
    match &link.content {
        Content::Gone => Shown::Phrase("(taken away)".into()),
        _ if scene.ignores(link.maker) => Shown::Phrase("(by someone that you ignore)".into()),
        Content::Phrase(phrase) => Shown::Phrase(scene.text(phrase).into()),
        Content::Drawing(picture) => Shown::Drawing(picture.clone()),
    }
}

/// A note that stands in for a link does not make it a written one.
fn deed(link: &Link) -> &'static str {
    match link.content {
        Content::Phrase(_) => "wrote",
        Content::Drawing(_) => "drew",
        Content::Gone => "added",
    }
}

fn phrase_in(scene: &Scene, link: &Link) -> Option<String> {
    if let Shown::Phrase(text) = shown(scene, link) { Some(text) } else { None }
}

fn picture_in(scene: &Scene, link: &Link) -> Option<Picture> {
    if let Shown::Drawing(picture) = shown(scene, link) { Some(picture) } else { None }
}

/// The viewer's later drawing, if nothing else on show has changed.
fn picture_alone(before: &Scene, after: &Scene) -> Option<Picture> {
    let (Task::Draw(old), Task::Draw(new)) = (task(before)?, task(after)?) else { return None };
    let is_rest_same = before.public::<Telephone>().steps == after.public::<Telephone>().steps
        && (old.pen, old.can_undo(), given(before)) == (new.pen, new.can_undo(), given(after));
    is_rest_same.then(|| new.picture.clone())
}

fn making(stage: Stage, scene: &Scene, task: &Task) -> Stage {
    let steps = &scene.public::<Telephone>().steps;
    let entry = |label| match task.written() {
        None => Entry::new(&WRITE, label, "send", LONGEST_ANSWER).sent_at(steps.due()),
        Some(_) => Entry::new(&WRITE, "something else", "change", LONGEST_ANSWER),
    };
    let is_awaited = party::is_awaited(scene, steps);
    let handed_in = match (task, task.written()) {
        (_, Some(phrase)) => {
            Note::new("Yours is in:", Hue::Green.ink()).quoting(scene.text(phrase))
        }
        (Task::Draw(easel), _) if !easel.picture.is_empty() => {
            Note::new("Yours is in.", Hue::Green.ink())
        }
        _ => Note::new("You have passed.", Ink::PLAIN),
    };
    let stage =
        if is_awaited { stage } else { stage.note(handed_in).note(party::task(scene, steps, "")) };
    match task {
        Task::Begin { offers, written } => {
            let choice = |offer| Choice {
                is_chosen: written.as_ref() == Some(offer),
                ..Choice::new(scene.text(offer))
            };
            stage
                .prompt(
                    Prompt::new("Write something to be drawn, or take one of these.", Hue::Pink)
                        .minor(),
                )
                .main(Choices::new(
                    &CHOOSE,
                    "Phrases on offer",
                    offers.iter().map(choice),
                    scene.playing(),
                ))
                .input(entry("your phrase, or a number"))
        }
        Task::Draw(easel) => {
            let phrase = given(scene).and_then(|link| phrase_in(scene, link)).unwrap_or_default();
            let done = Button::new(&DONE, "done").primary().usable_if(is_awaited);
            stage
                .prompt(
                    Prompt::new(format!("Draw:\n{phrase}"), Hue::Gold)
                        .featuring(&phrase, "Draw it!"),
                )
                .main(
                    Sheet::new(easel.picture.clone(), picture_alone)
                        .with_pen(easel.pen, easel.can_undo()),
                )
                .button(done)
        }
        Task::Describe { .. } => {
            let picture = given(scene).and_then(|link| picture_in(scene, link)).unwrap_or_default();
            let sheet = match given(scene).and_then(|link| phrase_in(scene, link)) {
                Some(why_none) => Sheet::still(picture).with_notice(why_none),
                None => Sheet::still(picture).spelled_out_by(&PICTURE),
            };
            stage
                .prompt(Prompt::new("What is this?", Hue::Pink).minor())
                .main(sheet)
                .input(entry("what you see"))
        }
    }
}

/// The newest link, with the one that it came from.
fn showing(stage: Stage, scene: &Scene) -> Stage {
    let Some((link, earlier)) = links_on_show(scene).split_last() else { return stage };
    let (name, hue) = (scene.subject(link.maker), hue_of(link.maker));
    let over = |picture, phrase: String, caption: String| {
        let prompt = Prompt::new(format!("{caption}\n{phrase}"), hue).featuring(phrase, caption);
        (prompt.with_sound("call").read_as(""), Sheet::still(picture))
    };
    let (prompt, sheet) = match (earlier.last().map(|it| shown(scene, it)), shown(scene, link)) {
        (Some(Shown::Drawing(picture)), Shown::Phrase(text)) => {
            let deed = if let Content::Phrase(_) = link.content { "saw" } else { deed(link) };
            over(picture, text, format!("{name} {deed}"))
        }
        (Some(Shown::Phrase(text)), Shown::Drawing(picture)) => {
            over(picture, text, format!("{name} drew"))
        }
        (_, Shown::Drawing(picture)) => over(picture, "?".into(), format!("{name} drew")),
        (_, Shown::Phrase(text)) => {
            let outcome = Some((format!("{name} {deed} it.", deed = deed(link)), hue));
            let id = format!("{}-{}", link.turn, link.maker.0);
            return stage.main(Reveal {
                id,
                text,
                outcome,
                question: "",
                detail: String::new(),
                is_climax: false,
            });
        }
    };
    stage.prompt(prompt).main(sheet)
}

fn ballot(stage: Stage, scene: &Scene, is_voting: bool) -> Stage {
    let steps = &scene.public::<Telephone>().steps;
    let vote = scene.private::<Telephone>().and_then(|own| own.vote);
    let link = |(at, link): (usize, &Link)| ChainLink {
        shown: shown(scene, link),
        maker: Player { gained: link.voters.len() as u32, ..Player::new(scene, link.maker) },
        is_open: party::takes_part(scene, steps)
            && !scene.is_mine(link.maker)
            && link.content != Content::Gone,
        is_chosen: vote == Some(at),
    };
    let stage =
        stage.main(Chain::new(&VOTE, links_on_show(scene).iter().enumerate().map(link).collect()));
    if is_voting {
        return stage.clock(steps.due()).note(party::task(
            scene,
            steps,
            "Which link is your favourite?",
        ));
    }
    let players = party::players(scene, steps);
    stage.aloud(Scores::sentence(&players)).roster(Players(players))
}

fn events(scene: &Scene) -> Vec<Event> {
    let chain = scene.public::<Telephone>().game.chains.len();
    let event = |(number, link): (usize, &Link)| {
        let name = scene.subject(link.maker);
        let text = match phrase_in(scene, link) {
            Some(phrase) => format!("{number}. {name} {deed}: {phrase}", deed = deed(link)),
            None => format!("{number}. {name} drew it."),
        };
        Event::new(format!("{chain} {text}"), text).recalled()
    };
    (1..).zip(links_on_show(scene)).map(event).collect()
}

impl Staged for Telephone {
    const HELP: &'static str = "Everyone starts a chain with a phrase. The next player draws it, the \
        next describes that drawing, and so on, each seeing only the link before. Then the chains are \
        revealed, and each vote for a link of yours is a point.\n\n\
        You have 45 seconds to begin, 60 to draw, 30 to describe and 20 to vote.";
    const COMMANDS: &'static [&'static [GameCommand]] =
        &[&[WRITE, CHOOSE, DONE, VOTE, PICTURE], Sheet::COMMANDS];

    fn stage(scene: &Scene) -> Stage {
        let PartyView { steps, game } = scene.public::<Self>();
        let (stage, players) =
            (party::stage(scene, steps).events(events), party::players(scene, steps));
        let (number, count) = game.progress;
        if scene.outcome.is_some() {
            return stage.verdict(Verdict::of(scene)).main(Scores::new(players));
        } else if game.phase == Phase::Making {
            let mut stage = stage.heading(format!("Turn {number} of {count}")).clock(steps.due());
            // Someone who only watches has nothing to see before the reveal.
            stage.is_worth_reviewing = false;
            return match task(scene).filter(|_| scene.playing()) {
                Some(task) => making(stage, scene, task),
                None => {
                    let doing = if scene.playing() {
                        "You sit this turn out."
                    } else if game.is_anyone_drawing {
                        "Everyone is drawing."
                    } else {
                        "Everyone is writing."
                    };
                    let wait = format!(
                        "The reveal is {turns} away.",
                        turns = counted(count + 1 - number, "turn")
                    );
                    stage
                        .prompt(Prompt::new(doing, Hue::Pink))
                        .note(Note::new(wait, Ink::QUIET))
                        .roster(Players(players))
                }
            };
        }
        let stage = stage.heading(format!("Chain {number} of {count}"));
        match game.phase {
            Phase::Showing(_) => showing(stage, scene),
            phase => ballot(stage, scene, phase == Phase::Voting),
        }
    }

    fn json(scene: &Scene) -> Value {
        let (PartyView { steps, game }, task) = (scene.public::<Self>(), task(scene));
        let link = |link: &Link| {
            let (phrase, strokes) = (phrase_in(scene, link), picture_in(scene, link));
            json!({ "by": scene.name(link.maker), "phrase": phrase, "strokes": strokes, "votes": link.voters.len() })
        };
        let is_drawing = task.map_or(game.is_anyone_drawing, |task| matches!(task, Task::Draw(_)));
        let mut view = json!({
            "phase": if game.phase != Phase::Making { "reveal" } else if is_drawing { "drawing" } else { "writing" },
            "turn": (game.phase == Phase::Making).then_some(game.progress.0),
            "phrase": given(scene).and_then(|link| phrase_in(scene, link)),
            "strokes": given(scene).and_then(|link| picture_in(scene, link)),
            "yours": task.and_then(Task::written).map(|phrase| scene.text(phrase)),
            "chains": game.chains.iter().map(|links| links.iter().map(link).collect::<Value>()).collect::<Value>(),
            "voting": game.phase == Phase::Voting,
            "your_vote": scene.private::<Self>().and_then(|own| own.vote).map(|at| at + 1),
            "your_turn": scene.seat().is_some_and(|seat| steps.is_awaited(seat)),
        });
        match task {
            Some(Task::Begin { offers, .. }) => {
                view["choices"] = offers.iter().map(|it| scene.text(it)).collect()
            }
            Some(Task::Draw(easel)) => view["your_strokes"] = json!(easel.picture),
            _ => {}
        }
        party::json(scene, steps, view)
    }
}
