//! A match on the screen.

use super::{
    boards::{self, Boards, Choice, Marks},
    reasons::simplest_win,
    rules::{Action, Notakto, Opponent, Table, other},
    theory::{self, Judgement},
    words,
};
use crate::{
    engine::{Scene, Seat},
    term::Key,
    ui::{
        Canvas, Controls, GameScreen, Hint, Hue, Ink, KeyAction, Needs, Press, Response,
        widgets::shortened,
    },
};

const HINT: KeyAction =
    KeyAction::new("notakto.hint", &[Key::Char('h')], "hint", "get a hint against the bot");
const UNDO: KeyAction =
    KeyAction::new("notakto.undo", &[Key::Char('u')], "undo", "take a move back against the bot");

/// The width at which "rated" or "practice" fits beside the names.
const KIND_FITS_FROM: i32 = 70;

#[derive(Default)]
pub struct MatchScreen(Boards);

fn my_turn(scene: &Scene) -> bool {
    scene.playing() && scene.seat().is_some_and(|seat| scene.public::<Notakto>().awaits(seat))
}

fn draw_players(canvas: &mut Canvas, scene: &Scene, table: &Table) {
    let clock_width = if table.move_due.is_some() { 12 } else { 0 };
    let room = (canvas.width - clock_width - 5) / 2 - 4;
    let plate = |seat: Seat| {
        let away = if scene.is_away(seat) { " (away)" } else { "" };
        let name = shortened(&format!("{}{away}", scene.name(seat)), room);
        match table.turn() == Some(seat) {
            true => (format!(" ► {name} "), Hue::Violet.fill()),
            false => (format!("   {name} "), Ink::PLAIN),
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

/// In a replay, the last move if it threw away a win.
fn last_mistake(scene: &Scene, table: &Table) -> Option<(usize, Judgement)> {
    let index = table.moves.len().checked_sub(1).filter(|_| scene.replay)?;
    Some((index, table.review().remove(index))).filter(|(_, judgement)| judgement.is_mistake())
}

/// The line under the boards, and the words under that.
fn captions(scene: &Scene, table: &Table) -> [(String, Ink); 2] {
    if let Some((index, judgement)) = last_mistake(scene, table) {
        return [
            (words::mistake(scene, index, &judgement), Ink::ERROR),
            (words::better(scene, index), Hue::Green.ink()),
        ];
    }
    let last = table.moves.len().checked_sub(1);
    let detail = match scene.private::<Notakto>() {
        Some(Some(_)) => (words::hint(&table.position()), Hue::Green.ink()),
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
        let mut winning = match (last_mistake(scene, table), scene.private::<Notakto>()) {
            (Some((_, judgement)), _) => judgement.winning,
            _ if scene.replay => theory::winning_moves(&position),
            (_, Some(Some(_))) => Vec::from_iter(simplest_win(&position)),
            _ => Vec::new(),
        };
        // Stars on everything would point at nothing.
        if winning.len() > 1 && winning == position.moves() {
            winning.clear();
        }
        let marks =
            Marks { last: table.moves.last().copied(), winning: &winning, cursor: my_turn(scene) };
        let mut captions = captions(scene, table);
        let text_rows = boards::text_rows(canvas.width);
        let mut canvas = boards::stage(canvas, position.0.len(), text_rows);
        draw_players(&mut canvas, scene, table);
        if table.practice && canvas.width < KIND_FITS_FROM {
            captions[0].0 += " (practice)";
        }
        let bottom = canvas.height - text_rows + 1;
        self.0.draw(&mut canvas.rows(1, bottom - 1), &position, marks);
        captions.iter().fold(bottom, |y, (text, ink)| canvas.centred_paragraph(y, text, *ink));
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
        boards::needs(scene.public::<Notakto>().options.boards, width)
    }

    fn is_worth_reviewing(&self, scene: &Scene) -> bool {
        let table = scene.public::<Notakto>();
        let is_own =
            |index| scene.seat().is_none_or(|seat| table.is_local() || table.mover(index) == seat);
        last_mistake(scene, table).is_some_and(|(index, _)| is_own(index))
    }

    fn is_at_stake(&self, scene: &Scene) -> bool {
        scene.playing() && scene.public::<Notakto>().options.move_seconds.is_some()
    }

    fn wants_attention(&self, scene: &Scene) -> bool {
        my_turn(scene)
    }
}
