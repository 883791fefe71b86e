//! A match in line mode.

use serde_json::Value;

use super::{
    json,
    rules::{Action, Doodle},
    turn::{Guess, Phase},
    words::{self, LONGEST_GUESS},
};
use crate::{
    base::{
        Refusal, RefusalKind,
        text::{counted, listed},
    },
    engine::{Scene, erased},
    kit::sheet::{
        picture::{Edit, Point},
        raster::Raster,
    },
    kit::{
        Narrator, Reading,
        parts::read_writing,
        party::{self, PartyView},
    },
};

pub struct DoodleNarrator;

fn points(text: &str) -> Result<Vec<Point>, Refusal> {
    text.split_whitespace().map(str::parse).collect()
}

fn hint(scene: &Scene) -> String {
    let hint = scene.public::<Doodle>().game.hint.as_deref().unwrap_or_default();
    if hint.contains(char::is_alphanumeric) {
        return format!("It has {}: {}.", words::lengths(hint), words::spaced(hint));
    }
    format!("It has {}.", words::lengths(hint))
}

fn guess(scene: &Scene, guess: &Guess) -> String {
    match &guess.text {
        Some(text) => format!("{} guessed: {text}", scene.subject(guess.seat)),
        None => format!("{} got it!", scene.subject(guess.seat)),
    }
}

/// How the present step stands.
fn step(scene: &Scene) -> Vec<String> {
    let PartyView { steps, game } = scene.public::<Doodle>();
    let (drawer, word) = (scene.name(game.drawer), words::known_word(scene));
    let choices = scene.private::<Doodle>().and_then(|own| own.choices.as_ref());
    match (game.phase, choices, word) {
        (Phase::Choosing, Some(choices), _) => {
            let numbered = (1..).zip(choices).map(|(number, word)| format!("{number}. {word}"));
            vec![format!("Your turn to draw. Choose from {}.", listed(numbered))]
        }
        (Phase::Choosing, ..) => {
            vec![format!("{}: {drawer} is choosing a word.", words::turn(scene))]
        }
        (Phase::Drawing, _, Some(word)) => vec![format!("{drawer} is drawing \"{word}\".")],
        (Phase::Drawing, ..) => {
            let how = " Type guess and a word. Type picture to see it in letters.";
            let how = if words::may_guess(scene) { how } else { "" };
            vec![format!("{drawer} is drawing. {}{how}", hint(scene))]
        }
        (Phase::Reveal, _, word) => {
            let told = word.map(|word| format!("It was \"{word}\". {}", words::solvers(scene)));
            let wiped = words::notice_on_sheet(scene).filter(|_| game.is_wiped);
            wiped.into_iter().chain(told).chain([party::words::scores(scene, steps)]).collect()
        }
    }
}

fn ending(scene: &Scene) -> Vec<String> {
    let PartyView { steps, game } = scene.public::<Doodle>();
    if game.gallery.is_empty() {
        return vec![words::NO_TURNS.into()];
    }
    let drawn = game.gallery.iter().map(|it| format!("{} by {}", it.word, scene.name(it.drawer)));
    let lines = [format!("The gallery: {}.", listed(drawn)), party::words::scores(scene, steps)];
    lines.into_iter().chain(party::words::verdict(scene)).collect()
}

impl Narrator for DoodleNarrator {
    fn json(&self, scene: &Scene) -> Value {
        erased(&json::view(scene))
    }

    fn read_text(&self, word: &str, text: &str) -> Option<Result<Reading, Refusal>> {
        let guess = |text: String| Reading::act(Action::Guess(text.into()));
        (word == "guess").then(|| read_writing(text, LONGEST_GUESS).map(guess))
    }

    fn read(&self, line: &str, scene: &Scene) -> Option<Result<Reading, Refusal>> {
        let action = match line.split_once(' ').unwrap_or((line, "")) {
            ("choose", number) => match number.parse::<usize>() {
                Ok(number @ 1..) => Ok(Action::Choose(number - 1)),
                _ => Err(RefusalKind::Invalid.because("Choose 1, 2 or 3")),
            },
            ("line", text) => points(text).map(Edit::Line).map(Action::Draw),
            ("more", text) => points(text).map(Edit::More).map(Action::Draw),
            ("colour" | "color", name) => name.parse().map(Edit::Colour).map(Action::Draw),
            ("width", name) => name.parse().map(Edit::Width).map(Action::Draw),
            ("undo", "") => Ok(Action::Draw(Edit::Undo)),
            ("clear", "") => Ok(Action::Draw(Edit::Clear)),
            ("picture", "") => {
                return Some(Ok(Reading::Answer(Raster::in_letters(words::strokes(scene)))));
            }
            _ => return None,
        };
        Some(action.map(Reading::act))
    }

    fn commands(&self) -> Vec<(&'static str, &'static str)> {
        [
            ("guess TEXT", "guess the word"),
            ("picture", "the drawing so far, in letters"),
            ("choose N", "as the drawer, take word 1, 2 or 3"),
            ("line X,Y X,Y ...", "draw a line, from 0,0 at the top left to 255,191"),
            ("more X,Y ...", "go on with the last line"),
            ("colour NAME", "black, red, orange, yellow, green, blue, purple or brown"),
            ("width NAME", "thin or thick"),
            ("undo", "take back the last line, or a clear"),
            ("clear", "begin the picture again"),
        ]
        .to_vec()
    }

    fn look(&self, scene: &Scene) -> Vec<String> {
        if scene.outcome.is_some() {
            return ending(scene);
        }
        let PartyView { steps, game } = scene.public::<Doodle>();
        let seconds = party::words::seconds_left(scene, steps)
            .filter(|_| game.phase != Phase::Reveal && !scene.replay);
        let clock = seconds.map(|seconds| format!("{} left.", counted(seconds, "second")));
        let guesses = words::guesses(scene).map(|it| guess(scene, it));
        step(scene).into_iter().chain(clock).chain(guesses).collect()
    }

    fn tell(&self, before: &Scene, after: &Scene) -> Vec<String> {
        let (old, new) = (before.public::<Doodle>(), after.public::<Doodle>());
        if after.outcome.is_some() {
            return if before.outcome.is_none() { ending(after) } else { Vec::new() };
        }
        let is_same_turn = old.game.turn == new.game.turn;
        let heard = old.game.guesses.last().filter(|_| is_same_turn).map(|last| last.number);
        let news = words::guesses(after).filter(|it| Some(it.number) > heard);
        let mut lines: Vec<_> = news.map(|it| guess(after, it)).collect();
        lines.extend(
            words::close(after).filter(|close| Some(close) != words::close(before).as_ref()),
        );
        if old.steps.number() != new.steps.number() || old.game.is_wiped != new.game.is_wiped {
            lines.extend(step(after));
        } else if old.game.hint != new.game.hint && words::known_word(after).is_none() {
            lines.push(hint(after));
        }
        lines
    }
}
