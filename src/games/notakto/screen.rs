//! A match on the screen.

use super::{
    boards::{self, Boards, Choice, Marks},
    rules::{Action, Notakto, Opponent, Table, other},
    theory, words,
};
use crate::{
    engine::{Scene, Seat},
    term::Key,
    ui::{Canvas, Controls, GameScreen, Hint, Hue, Ink, KeyAction, Needs, Press, Response},
};

const HINT: KeyAction =
    KeyAction::new("notakto.hint", &[Key::Char('h')], "hint", "get a hint against the bot");
const UNDO: KeyAction =
    KeyAction::new("notakto.undo", &[Key::Char('u')], "undo", "take a move back against the bot");

const ROWS_OF_TEXT: i32 = 3;
/// The width at which "rated" or "practice" fits beside the names.
const KIND_FITS_FROM: i32 = 70;

#[derive(Default)]
pub struct MatchScreen(Boards);

fn my_turn(scene: &Scene) -> bool {
    scene.playing() && scene.seat().is_some_and(|seat| scene.public::<Notakto>().awaits(seat))
}

fn draw_players(canvas: &mut Canvas, scene: &Scene, table: &Table) {
    let plate = |seat: Seat| {
        let away = if scene.is_away(seat) { " (away)" } else { "" };
        match table.turn() == Some(seat) {
            true => (format!(" ► {}{away} ", scene.name(seat)), Hue::Violet.fill()),
            false => (format!("   {}{away} ", scene.name(seat)), Ink::PLAIN),
        }
    };
    let ((left, left_ink), (right, right_ink)) = (plate(Seat(0)), plate(Seat(1)));
    canvas.centred_spans(0, &[(&left, left_ink), ("  v  ", Ink::QUIET), (&right, right_ink)]);
    let kind = match table.options.opponent {
        _ if table.practice => "practice",
        _ if scene.friendly.is_some() => "friendly",
        Opponent::Stranger => "rated",
        _ => "",
    };
    if canvas.width >= KIND_FITS_FROM {
        canvas.text(2, 0, kind, Ink::QUIET);
    }
    if let Some(due) = table.move_due
        && !scene.replay
    {
        let mut clock = canvas.part(canvas.width - 7, 0, 6, 1);
        let seconds = clock.countdown(due.since(scene.now), scene.ticking);
        let ink = if seconds <= 10 { Ink::ERROR } else { Ink::BOLD };
        clock.right(0, &format!("{}:{:02}", seconds / 60, seconds % 60), ink);
    }
}

/// The two lines under the boards.
fn captions(scene: &Scene, table: &Table) -> [(String, Ink); 2] {
    let last = table.moves.len().checked_sub(1);
    let judged =
        if scene.replay { last.map(|index| (index, table.review().remove(index))) } else { None };
    let detail = match (scene.private::<Notakto>(), judged) {
        (Some(Some(hint)), _) => (words::hint(hint), Hue::Green.ink()),
        (_, Some((index, judgement))) if judgement.is_mistake() => {
            (words::mistake(scene, index, &judgement), Ink::ERROR)
        }
        _ if table.loser.is_some() => (words::defeat(scene), Ink::PLAIN),
        _ => (last.map(|index| words::played(scene, index)).unwrap_or_default(), Ink::QUIET),
    };
    let headline = match table.loser {
        Some((loser, _)) => (format!("{}!", words::winner(scene, other(loser))), Ink::WIN),
        None if scene.replay => (words::prospects(scene), Ink::BOLD),
        None => (words::turn(scene), if my_turn(scene) { Ink::FOCUS } else { Ink::PLAIN }),
    };
    [headline, detail]
}

impl GameScreen for MatchScreen {
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let table = scene.public::<Notakto>();
        let position = table.position();
        let winning = match scene.private::<Notakto>() {
            _ if scene.replay => theory::winning_moves(&position),
            Some(Some(hint)) => hint.iter().take(1).copied().collect(),
            _ => Vec::new(),
        };
        let marks =
            Marks { last: table.moves.last().copied(), winning: &winning, cursor: my_turn(scene) };
        let mut captions = captions(scene, table);
        let mut canvas = boards::stage(canvas, position.0.len(), ROWS_OF_TEXT);
        draw_players(&mut canvas, scene, table);
        if table.practice && canvas.width < KIND_FITS_FROM {
            captions[0].0 += " (practice)";
        }
        let bottom = canvas.height - 2;
        self.0.draw(&mut canvas.rows(1, bottom - 1), &position, marks);
        (bottom..).zip(captions).for_each(|(y, (text, ink))| canvas.centred(y, &text, ink));
    }

    fn controls(&self, playing: bool) -> Controls {
        boards::controls(playing).with(if playing { &[HINT, UNDO] } else { &[] })
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Response {
        match press {
            _ if !scene.playing() => Response::Ignored,
            Press::Action(HINT) => Response::act(Action::Hint),
            Press::Action(UNDO) => Response::act(Action::Undo),
            _ => match self.0.press(press, &scene.public::<Notakto>().position()) {
                Choice::Chose(square) => Response::act(Action::Mark(square)),
                Choice::Moved => Response::Redraw,
                Choice::Refused(why) => Response::Refuse(why),
                Choice::Ignored => Response::Ignored,
            },
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        let mut hints = boards::hints();
        if scene.public::<Notakto>().bot_level().is_some() {
            hints.extend([HINT.hint(), UNDO.hint()]);
        }
        hints.retain(|_| scene.playing());
        hints
    }

    fn help(&self) -> &'static str {
        "Both players play X, one mark a turn, on any live board. Three in a row kills a board. \
         Whoever kills the last board loses.\n\n\
         Move with the arrows and Enter, click a cell, or type it: A4 is the centre of board A. \
         The last move is in brackets.\n\n\
         A hint, or a move taken back, makes the match practice, which ranks nowhere.\n\n\
         In a match's review, winning moves are starred, and mistakes are named."
    }

    fn needs(&self, scene: &Scene, width: i32) -> Needs {
        boards::needs(scene.public::<Notakto>().options.boards, width, ROWS_OF_TEXT)
    }

    fn is_at_stake(&self, scene: &Scene) -> bool {
        scene.playing() && scene.public::<Notakto>().options.move_seconds.is_some()
    }

    fn wants_attention(&self, scene: &Scene) -> bool {
        my_turn(scene)
    }
}
