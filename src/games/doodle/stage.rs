//! A match on show: the word or its hint, the sheet, the guesses, and at the end the gallery.

use serde_json::{Value, json};
use unicode_segmentation::UnicodeSegmentation;

use super::{
    rules::{Action, Doodle},
    turn::{Guess, Phase},
};
use crate::{
    base::text::{self, counted, listed},
    engine::Scene,
    kit::{
        Reading,
        parts::*,
        party::{PartyView, stage as party},
        sheet::{Exhibit, Gallery, Picture, Sheet, in_letters},
        stage::{Event, GameCommand, Stage, Staged},
    },
    ui::{Hue, Ink},
};

const LONGEST_GUESS: usize = 40;
/// With a space after each letter, a longer hint would not fit beside the sheet.
const LONGEST_SPACED_HINT: usize = 12;
const NO_TURNS: &str = "Nobody drew: Doodle needs someone on a screen, or in a browser.";

const GUESS: GameCommand = GameCommand::new("guess TEXT", "guess the word", |text, _| {
    Ok(Reading::act(Action::Guess(read_writing(text, LONGEST_GUESS)?.into())))
})
.keeping_case()
.by(Entry::KEYS);

const PICTURE: GameCommand =
    GameCommand::new("picture", "the drawing so far, in letters", |_, scene| {
        Ok(Reading::Answer(in_letters(&picture(scene))))
    })
    .by(Gallery::KEYS);

const CHOOSE: GameCommand =
    GameCommand::new("choose N", "as the drawer, take word 1, 2 or 3", |number, _| {
        Ok(Reading::act(Action::Choose(read_choice(number, "Choose 1, 2 or 3")?)))
    })
    .by(Choices::KEYS);

fn is_drawer(scene: &Scene) -> bool {
    scene.playing() && scene.is_mine(scene.public::<Doodle>().game.drawer)
}

fn may_draw(scene: &Scene) -> bool {
    is_drawer(scene) && scene.public::<Doodle>().game.phase == Phase::Drawing
}

fn may_guess(scene: &Scene) -> bool {
    let PartyView { steps, game } = scene.public::<Doodle>();
    game.phase == Phase::Drawing && party::is_awaited(scene, steps)
}

/// The word, if the viewer may know it.
fn known_word(scene: &Scene) -> Option<&str> {
    let own = scene.private::<Doodle>().and_then(|own| own.word.as_ref());
    Some(scene.text(scene.public::<Doodle>().game.word.as_ref().or(own)?))
}

fn words_on_offer(scene: &Scene) -> Option<Vec<&str>> {
    let words = scene.private::<Doodle>()?.choices.as_ref()?;
    Some(words.iter().map(|word| scene.text(word)).collect())
}

/// The viewer's last guess, if it was close.
fn close_guess(scene: &Scene) -> Option<&str> {
    scene.private::<Doodle>()?.close.as_deref()
}

/// The picture, which is blank for someone who ignores its drawer.
fn picture(scene: &Scene) -> Picture {
    let game = &scene.public::<Doodle>().game;
    if scene.ignores(game.drawer) { Picture::default() } else { game.picture.clone() }
}

/// The later picture, if nothing else on show has changed. Points and phases go with the steps.
fn picture_alone(before: &Scene, after: &Scene) -> Option<Picture> {
    let (old, new) = (before.public::<Doodle>(), after.public::<Doodle>());
    let is_rest_same = old.steps == new.steps
        && old.game.turns == new.game.turns
        && (old.game.pen, old.game.can_undo) == (new.game.pen, new.game.can_undo)
        && (&old.game.hint, old.game.is_wiped) == (&new.game.hint, new.game.is_wiped)
        && old.game.guesses == new.game.guesses
        && close_guess(before) == close_guess(after);
    (is_rest_same && old.game.picture != new.game.picture).then(|| picture(after))
}

fn guesses(scene: &Scene) -> impl Iterator<Item = &Guess> {
    let all = scene.public::<Doodle>().game.guesses.iter();
    all.filter(|guess| guess.text.is_none() || !scene.ignores(guess.seat))
}

/// The finished pictures that are neither blank nor by someone whom the viewer ignores.
fn exhibits(scene: &Scene) -> Vec<Exhibit> {
    let all = scene.public::<Doodle>().game.gallery.iter();
    let shown = all.filter(|it| !it.picture.is_empty() && !scene.ignores(it.drawer));
    let exhibit = |it: &super::rules::Exhibit| Exhibit {
        picture: it.picture.clone(),
        title: scene.text(&it.word).into(),
        artist: Player::new(scene, it.drawer),
    };
    shown.map(exhibit).collect()
}

fn hint(scene: &Scene, hint: &str) -> Prompt {
    let drawer = scene.public::<Doodle>().game.drawer;
    let lengths: Vec<_> = hint.split([' ', '-']).map(text::length).collect();
    let letters = match lengths[..] {
        [only] => counted(only, "letter"),
        _ => format!("{lengths} letters", lengths = listed(lengths)),
    };
    let spaced = hint.graphemes(true).collect::<Vec<_>>().join(" ");
    let blanks = if text::length(hint) <= LONGEST_SPACED_HINT { &spaced } else { hint };
    let name = scene.name(drawer);
    let spoken = match hint.contains(char::is_alphanumeric) {
        true => format!("{name} is drawing. It has {letters}: {spaced}."),
        false => format!("{name} is drawing. It has {letters}."),
    };
    Prompt::new(format!("{name} draws {letters}:\n{blanks}"), hue_of(drawer))
        .featuring(hint, format!("{name} draws {letters}"))
        .with_blanks()
        .read_as(spoken)
}

fn prompt(scene: &Scene) -> Prompt {
    let game = &scene.public::<Doodle>().game;
    let drawer = scene.name(game.drawer);
    let featuring = |lead: &str, word: &str, caption: &str, hue| {
        Prompt::new(format!("{lead}\n{word}"), hue)
            .featuring(word, caption)
            .read_as(format!("{drawer} is drawing \"{word}\"."))
    };
    match (known_word(scene), &game.hint) {
        (Some(word), _) if game.phase == Phase::Reveal => {
            featuring("It was", word, "was the word", Hue::Gold)
                .read_as(format!("It was \"{word}\"."))
                .with_sound("call")
        }
        (Some(word), _) if scene.is_mine(game.drawer) => {
            featuring("Draw:", word, "Draw it!", Hue::Gold)
        }
        (Some(word), _) => {
            featuring("You got it:", word, "You got it!", Hue::Green).with_sound("win")
        }
        (None, Some(blanks)) => hint(scene, scene.text(blanks)),
        // It is not read out, because the sheet's notice says who is choosing.
        (None, None) => Prompt::new(format!("{drawer} draws next"), hue_of(game.drawer))
            .featuring(drawer, "draws next")
            .read_as(""),
    }
}

fn sheet(scene: &Scene) -> Sheet {
    let game = &scene.public::<Doodle>().game;
    let (sheet, drawer) = (Sheet::new(picture(scene), picture_alone), scene.name(game.drawer));
    match game.phase {
        Phase::Choosing => sheet.with_notice(format!("{drawer} is choosing a word.")),
        _ if game.is_wiped => sheet.with_notice("The host has wiped this drawing.".into()),
        _ if scene.ignores(game.drawer) => {
            sheet.with_notice(format!("You ignore {drawer}, so this is hidden."))
        }
        _ if may_draw(scene) => sheet.with_pen(game.pen, game.can_undo),
        _ if may_guess(scene) => sheet.spelled_out_by(&PICTURE),
        _ => sheet,
    }
}

fn log(scene: &Scene) -> Log {
    let turn = scene.public::<Doodle>().game.turn;
    let event = |guess: &Guess| {
        let (id, who) = (format!("{turn}-{}", guess.number), scene.subject(guess.seat));
        let event = match &guess.text {
            Some(text) => Event::new(id, format!("{who} guessed:")).quoting(text),
            None => Event::new(id, format!("{who} got it!")).notable(),
        };
        event.in_hue(hue_of(guess.seat))
    };
    let mut events: Vec<_> = guesses(scene).map(event).collect();
    if let Some(guess) = close_guess(scene).filter(|_| may_guess(scene)) {
        let close = Event::new(format!("close {guess}"), format!("\"{guess}\" is close!"));
        events.push(close.in_hue(Hue::Gold).notable());
    }
    Log(events)
}

fn ending(stage: Stage, scene: &Scene, players: Vec<Player>) -> Stage {
    if scene.public::<Doodle>().game.gallery.is_empty() {
        return stage.prompt(Prompt::new(NO_TURNS, Hue::Gold));
    }
    let (stage, exhibits) = (stage.verdict(Verdict::of(scene)), exhibits(scene));
    if exhibits.is_empty() {
        return stage.main(Scores::new(players));
    }
    stage.main(Gallery::new(exhibits)).aloud(Scores::sentence(&players)).roster(Players(players))
}

impl Staged for Doodle {
    const HELP: &'static str = "One person draws a secret word, and the rest type guesses. The \
        first right guess is 3 points, the second 2 and later ones 1. The drawer gets 1 for each, \
        up to 3.\n\n\
        The drawer has 10 seconds to choose one of three words, and 60 to draw it. Letters are given \
        away at 30 and 45 seconds. Everyone sees a wrong guess, but only you are told when yours is close.";
    const COMMANDS: &'static [&'static [GameCommand]] =
        &[&[GUESS, PICTURE, CHOOSE], Sheet::COMMANDS];

    fn stage(scene: &Scene) -> Stage {
        let PartyView { steps, game } = scene.public::<Self>();
        // Guessers are not rung for, since they would be at every turn.
        let is_awaited = is_drawer(scene) && game.phase != Phase::Reveal;
        let stage = party::stage(scene, steps).awaited(is_awaited);
        let players = party::players(scene, steps);
        if scene.outcome.is_some() {
            return ending(stage, scene, players);
        }
        let mut stage = stage
            .heading(format!("Turn {turn} of {turns}", turn = game.turn, turns = game.turns))
            .clock(steps.due().filter(|_| game.phase != Phase::Reveal));
        if let Some(words) = words_on_offer(scene).filter(|_| scene.playing()) {
            let choices = words.into_iter().map(Choice::new);
            return stage
                .prompt(Prompt::new("What will you draw?", Hue::Gold))
                .main(Choices::new(&CHOOSE, "Words to draw", choices, true).starting_on_first());
        }
        if may_guess(scene) {
            stage = stage.input(Entry::new(&GUESS, "your guess", "guess", LONGEST_GUESS));
        } else if game.phase == Phase::Reveal {
            let solvers = match &game.solvers[..] {
                [] => "Nobody".into(),
                solvers => scene.subjects(solvers),
            };
            stage = stage
                .note(Note::new(format!("{solvers} got it."), Ink::BOLD))
                .aloud(Scores::sentence(&players));
        }
        stage.prompt(prompt(scene)).main(sheet(scene)).roster(Players(players)).roster(log(scene))
    }

    fn json(scene: &Scene) -> Value {
        let PartyView { steps, game } = scene.public::<Self>();
        let wrong_guesses = guesses(scene)
            .filter(|guess| guess.text.is_some())
            .map(|guess| json!({ "by": scene.name(guess.seat), "text": guess.text }));
        let exhibit = |it: Exhibit| json!({ "drawer": it.artist.name, "word": it.title, "strokes": it.picture });
        let gallery = || exhibits(scene).into_iter().map(exhibit).collect::<Vec<_>>();
        let view = json!({
            "phase": game.phase,
            "turn": game.turn,
            "drawer": scene.name(game.drawer),
            "drawer_seat": game.drawer,
            "choices": words_on_offer(scene),
            "word": known_word(scene),
            "hint": game.hint.as_ref().map(|hint| scene.text(hint)),
            "strokes": picture(scene),
            "pen": game.pen,
            "guesses": wrong_guesses.collect::<Vec<_>>(),
            "close": close_guess(scene),
            "solved": game.solvers.iter().map(|&seat| scene.name(seat)).collect::<Vec<_>>(),
            "your_turn": may_draw(scene) || scene.seat().is_some_and(|seat| steps.is_awaited(seat)),
            "gallery": scene.outcome.is_some().then(gallery),
        });
        party::json(scene, steps, view)
    }
}
