//! A match on show: the 25 words, the clue, and who is in which team.

use std::sync::Arc;

use serde_json::{Value, json};

use super::rules::{Action, Clue, Clues, GiversPart, Owner, Phase, Table};
use crate::{
    base::{Refusal, refuse},
    engine::Scene,
    kit::{
        Reading,
        parts::*,
        party::{
            stage as party,
            teams::{TEAM, Team},
        },
        stage::{Event, GameCommand, Stage, Staged},
    },
    term::Key,
    ui::{Hue, Ink, KeyAction},
};

/// With its number.
const LONGEST_CLUE: usize = 30;
const EARLIER_CLUES: usize = 3;

const CLUE: GameCommand = GameCommand::new(
    "clue WORD N",
    "as clue giver: one word, and how many it is for",
    |typed, _| read_clue(typed, Action::Clue),
)
.keeping_case()
.by(Entry::KEYS);

const PREPARE: GameCommand = GameCommand::new(
    "prepare WORD N",
    "write your next clue while the other team plays",
    |typed, _| read_clue(typed, Action::Prepare),
)
.keeping_case();

const POINT: GameCommand =
    GameCommand::new("point N", "point at the word with that number", |typed, scene| {
        let named =
            table(scene).words.iter().position(|word| scene.text(word).to_lowercase() == typed);
        let at = named.map_or_else(
            || read_choice(typed, "point takes a word's number, such as: point 7"),
            Ok,
        )?;
        Ok(Reading::act(Action::Point(at)))
    })
    .or_bare()
    .by(WordTiles::KEYS);

const PASS: GameCommand = GameCommand::new("pass", "point at ending your team's turn", |_, _| {
    Ok(Reading::act(Action::Pass))
})
.on_key(KeyAction::new(
    "clues.pass",
    &[Key::Char('s')],
    "pass",
    "stop guessing, and pass the turn",
));

fn read_clue(typed: &str, action: fn(Arc<str>, usize) -> Action) -> Result<Reading, Refusal> {
    let text = read_writing(typed, LONGEST_CLUE)?;
    match text
        .rsplit_once(' ')
        .map(|(word, number)| (word.trim_end_matches([',', ':']), number.parse()))
    {
        Some((word, Ok(number))) if !word.is_empty() => {
            Ok(Reading::act(action(word.into(), number)))
        }
        _ => refuse!(Invalid: "A clue is one word and then a number, such as: ocean 2"),
    }
}

fn table(scene: &Scene) -> &Table {
    &scene.public::<Clues>().game.table
}

fn givers_part(scene: &Scene) -> Option<&GiversPart> {
    scene.private::<Clues>()?.as_ref()
}

/// Whose the word is, if the viewer may know.
fn owner(scene: &Scene, word: usize) -> Option<Owner> {
    let key = scene.public::<Clues>().game.key.as_ref().or(givers_part(scene).map(|it| &it.key));
    key.map(|key| key[word]).or(table(scene).turned(word))
}

/// Its hue, its sign, and that in words.
fn look(owner: Owner) -> (Hue, &'static str, &'static str) {
    match owner {
        Owner::Team(team) => (team.hue(), team.sign(), ["Team A's", "Team B's"][team as usize]),
        Owner::Nobody => (Hue::Grey, "-", "nobody's"),
        Owner::Trap => (Hue::Red, "X", "the trap"),
    }
}

/// "ocean 2".
fn clue_text(scene: &Scene, clue: &Clue) -> String {
    let word = clue.word.as_deref().filter(|_| !scene.ignores(clue.giver)).unwrap_or("(hidden)");
    format!("{word} {}", clue.number)
}

fn tiles(scene: &Scene) -> WordTiles {
    let (steps, table) = (&scene.public::<Clues>().steps, table(scene));
    let newest = table.turns.iter().flat_map(|turn| &turn.turned).next_back().map(|(at, _)| *at);
    let may_point = table.phase == Phase::Guessing && party::takes_part(scene, steps);
    let tile = |(at, word)| WordTile {
        hue: owner(scene, at).map(|it| look(it).0),
        sign: owner(scene, at).map(|it| (look(it).1, look(it).2)),
        is_turned: table.turned(at).is_some(),
        is_newest: newest == Some(at),
        pointers: table.pointing.values().filter(|it| **it == Some(at)).count(),
        is_chosen: scene.seat().and_then(|seat| table.pointing.get(&seat)) == Some(&Some(at)),
        is_open: may_point && table.turned(at).is_none(),
        ..WordTile::new(scene.text(word))
    };
    WordTiles::new(&POINT, "The words", table.words.iter().enumerate().map(tile))
}

/// A team may use its extra word on one of its earlier clues.
fn earlier_clues(stage: Stage, scene: &Scene) -> Stage {
    let table = table(scene);
    let turns = table.turns.iter().rev().skip(1).filter(|turn| turn.team == table.team_to_play());
    let clues = turns.filter_map(|turn| turn.clue.as_ref()).take(EARLIER_CLUES);
    let clues: Vec<_> = clues.map(|clue| clue_text(scene, clue)).collect();
    if clues.is_empty() {
        return stage;
    }
    stage.note(Note::new("Earlier:", Ink::QUIET).quoting(&clues.join(", ")))
}

/// The field for a clue giver, which keeps what is typed in it when their turn comes.
fn writing(stage: Stage, scene: &Scene) -> Stage {
    let (seat, table) = (scene.seat().filter(|_| scene.playing()), table(scene));
    let Some(turn) = seat.and_then(|seat| table.turn_to_write_for(seat)) else { return stage };
    let prepared = givers_part(scene).and_then(|it| it.prepared.as_ref());
    let (command, label, button, lead) = if turn == table.turns.len() {
        (
            &CLUE,
            "a word and a number",
            "send",
            "One of your words has gone. Change this, or it stands:",
        )
    } else {
        (&PREPARE, "your next clue", "keep", "Ready for your turn:")
    };
    let entry = Entry::new(command, label, button, LONGEST_CLUE).such_as("zebras 2");
    let stage = stage.at_moment(format!("clue {turn}")).input(entry);
    match prepared {
        Some(clue) => stage.note(Note::new(lead, Ink::FOCUS).quoting(&clue_text(scene, clue))),
        None => stage,
    }
}

fn awaiting_clue(stage: Stage, scene: &Scene) -> Stage {
    let (steps, team) = (&scene.public::<Clues>().steps, table(scene).team_to_play());
    if party::is_awaited(scene, steps) {
        let task = format!("Give a clue for words marked {sign}.", sign = team.sign());
        let prompt = Prompt::new(task, team.hue()).minor().read_as("");
        return stage.prompt(prompt).aloud("Your turn.".into());
    }
    let waiting = format!("{team} waits for its clue.", team = team.name());
    stage.prompt(Prompt::new(waiting, team.hue()).minor())
}

fn guessing(stage: Stage, scene: &Scene, clue: &Clue, turned: usize) -> Stage {
    let (steps, table) = (&scene.public::<Clues>().steps, table(scene));
    let (team, text, left) =
        (table.team_to_play(), clue_text(scene, clue), clue.number + 1 - turned.min(clue.number));
    let (needed, passing) = (
        table.present(steps, false).len() / 2 + 1,
        table.pointing.values().filter(|it| it.is_none()).count(),
    );
    let caption = format!("{team} may turn up to {left}", team = team.name());
    let prompt = Prompt::new(format!("Clue: {text}. {caption}."), team.hue())
        .featuring(text, caption)
        .read_as("");
    if !party::takes_part(scene, steps) {
        return stage.prompt(prompt);
    }
    let task = match (needed, passing) {
        (1, _) => "Point at a word, or pass.".into(),
        (_, 0) => format!("{needed} must point at one word, or pass."),
        _ => format!("{needed} must agree, and {passing} would pass."),
    };
    stage.prompt(prompt).note(Note::new(task, Ink::FOCUS)).button(Button::new(&PASS, "pass"))
}

fn events(scene: &Scene) -> Vec<Event> {
    let (table, mut events) = (table(scene), Vec::new());
    for (number, turn) in (1..).zip(&table.turns) {
        let team = turn.team.name();
        let clue = turn.clue.as_ref().map(|clue| {
            format!("Turn {number}, {team}'s clue: {clue}.", clue = clue_text(scene, clue))
        });
        events.extend(clue.map(|text| Event::new(&text, &text).recalled()));
        for &(at, owner) in &turn.turned {
            let (word, whose) = (scene.text(&table.words[at]), look(owner).2);
            events.push(Event::new(at, format!("{team} turns {word}: it is {whose}.")));
        }
    }
    for (&seat, &choice) in table.pointing.iter().filter(|(seat, _)| !scene.is_mine(**seat)) {
        let text = match choice {
            Some(at) => format!(
                "{name} points at {n}, {word}.",
                name = scene.name(seat),
                n = at + 1,
                word = scene.text(&table.words[at])
            ),
            None => format!("{name} would pass.", name = scene.name(seat)),
        };
        events.push(Event::new(&text, &text).recalled());
    }
    events
}

impl Staged for Clues {
    const HELP: &'static str = "Each team has one clue giver, who alone sees which words are whose. They give \
        one word and a number, and the team points at the words that it fits. The first team to turn all \
        its own words wins, and one that turns the trap loses.\n\n\
        A team may turn one more word than the number. More than half of its guessers must point at a word, \
        or pass. A word that is not theirs ends the turn. The clue and the guessing each have 90 seconds, and \
        a clue giver can write the next clue while the other team plays.";
    const COMMANDS: &'static [&'static [GameCommand]] = &[&[CLUE, PREPARE, POINT, PASS, TEAM]];

    fn stage(scene: &Scene) -> Stage {
        let (steps, table) = (&scene.public::<Self>().steps, table(scene));
        let (stage, turn) =
            (party::stage(scene, steps).events(events).for_talking(), table.turns.last());
        if scene.outcome.is_some() {
            let has_met_trap =
                turn.is_some_and(|turn| turn.turned.iter().any(|(_, owner)| *owner == Owner::Trap));
            let verdict = table.teams.verdict(scene, table.winner);
            let verdict =
                if has_met_trap { verdict.because("The trap was turned.") } else { verdict };
            return stage.verdict(Some(verdict)).main(tiles(scene));
        }
        let Some(turn) = turn else { return table.teams.choosing(scene, steps) };
        let (a, b) = (table.words_left(Team::A), table.words_left(Team::B));
        let stage =
            stage.heading(format!("To find: A {a}, B {b}")).clock(steps.due()).main(tiles(scene));
        let stage = stage.roster(
            table.teams.lists(scene, steps, |seat| table.givers.contains(&seat).then_some("clues")),
        );
        let stage = writing(earlier_clues(stage, scene), scene);
        match &turn.clue {
            Some(clue) => guessing(stage, scene, clue, turn.turned.len()),
            None => awaiting_clue(stage, scene),
        }
    }

    fn json(scene: &Scene) -> Value {
        let (steps, table) = (&scene.public::<Self>().steps, table(scene));
        let clue = |it: &Clue| json!({ "word": it.word.as_ref().filter(|_| !scene.ignores(it.giver)), "number": it.number });
        let pointing = |(&seat, choice): (_, &Option<usize>)| json!({ "by": scene.name(seat), "at": choice.map(|at| at + 1) });
        let view = json!({
            "phase": if scene.outcome.is_some() { Phase::Over } else { table.phase },
            "words": table.words.iter().map(|word| scene.text(word)).collect::<Value>(),
            "key": (0..table.words.len()).map(|at| owner(scene, at)).collect::<Vec<_>>(),
            "turned": (0..table.words.len()).map(|at| table.turned(at).is_some()).collect::<Value>(),
            "team": scene.seat().and_then(|seat| table.teams.of(seat)),
            "teams": steps.players().map(|(seat, _)| table.teams.of(seat)).collect::<Vec<_>>(),
            "gives_clues": scene.seat().is_some_and(|seat| table.givers.contains(&seat)),
            "givers": table.givers.iter().map(|&seat| scene.name(seat)).collect::<Value>(),
            "turn": table.team_to_play(),
            "clue": table.turns.last().and_then(|turn| turn.clue.as_ref()).map(clue),
            "prepared": givers_part(scene).and_then(|it| it.prepared.as_ref()).map(clue),
            "pointing": table.pointing.iter().map(pointing).collect::<Value>(),
            "winner": table.winner,
            "your_turn": scene.seat().is_some_and(|seat| steps.is_awaited(seat)),
        });
        party::json(scene, steps, view)
    }
}
