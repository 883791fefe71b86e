//! The parts of a screen that are the same in every game for two.

use super::{
    Action, Board, Opponent,
    words::{self, Commentary, table},
};
use crate::{
    engine::{Scene, Seat},
    term::Key,
    ui::{Canvas, Hint, Hue, Ink, KeyAction, Press, Response, widgets::shortened},
};

pub(super) const HINT: KeyAction =
    KeyAction::new("hint", &[Key::Char('h')], "hint", "get a hint against the bot");
pub(super) const UNDO: KeyAction =
    KeyAction::new("undo", &[Key::Char('u')], "undo", "take a move back against the bot");
pub const AIDS: &[KeyAction] = &[HINT, UNDO];
/// The width at which "rated" or "practice" fits beside the names.
const KIND_FITS_FROM: i32 = 70;

pub fn is_own_turn<B: Board>(scene: &Scene) -> bool {
    scene.playing() && scene.seat().is_some_and(|seat| table::<B>(scene).awaits(seat))
}

pub fn is_at_stake<B: Board>(scene: &Scene) -> bool {
    scene.playing() && table::<B>(scene).options.move_seconds.is_some()
}

/// `None` unless the key asks for a hint or an undo.
pub fn press<B: Board>(press: Press) -> Option<Response> {
    match press {
        Press::Action(HINT) => Some(Response::act(Action::<B::Move>::Hint)),
        Press::Action(UNDO) => Some(Response::act(Action::<B::Move>::Undo)),
        _ => None,
    }
}

/// `hints` are the game's own.
pub fn hints<B: Board>(scene: &Scene, mut hints: Vec<Hint>) -> Vec<Hint> {
    if table::<B>(scene).bot_level().is_some() {
        hints.extend([HINT.hint(), UNDO.hint()]);
    }
    if scene.playing() { hints } else { Vec::new() }
}

/// The names, the kind of match and the clock, in one row. `side` gives a seat's sign and hue.
pub fn draw_players<B: Board>(
    canvas: &mut Canvas,
    scene: &Scene,
    side: impl Fn(Seat) -> (&'static str, Hue),
) {
    let table = table::<B>(scene);
    let clock_width = if table.move_due.is_some() { 12 } else { 0 };
    let room = (canvas.width - clock_width - 5) / 2 - 4;
    let plate = |seat: Seat| {
        let ((sign, hue), away) = (side(seat), if scene.is_away(seat) { " (away)" } else { "" });
        let name = shortened(&format!("{}{away}", scene.name(seat)), room - sign.len() as i32);
        match table.turn() == Some(seat) {
            true => (format!(" ► {sign}{name} "), hue.fill()),
            false if sign.is_empty() => (format!("   {name} "), Ink::PLAIN),
            false => (format!("   {sign}{name} "), hue.ink().bold()),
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
        canvas.part(canvas.width - 7, 0, 6, 1).move_clock(scene.time_until(due), scene.ticking);
    }
}

/// Whose turn it is or who has won, and a line to go under that. `width` is the screen's.
pub fn captions<B: Commentary>(scene: &Scene, width: i32) -> [(String, Ink); 2] {
    let table = table::<B>(scene);
    let last_move = table.moves.len().checked_sub(1).map(|index| B::played(scene, index));
    let [mut headline, detail] = match (words::ending::<B>(scene), words::hint::<B>(scene)) {
        (Some((result, how)), _) => [(format!("{result}!"), Ink::WIN), (how, Ink::PLAIN)],
        (None, hint) => [
            (
                words::turn::<B>(scene),
                if is_own_turn::<B>(scene) { Ink::FOCUS } else { Ink::PLAIN },
            ),
            hint.map_or((last_move.unwrap_or_default(), Ink::QUIET), |hint| {
                (hint, Hue::Green.ink())
            }),
        ],
    };
    if table.practice && width < KIND_FITS_FROM {
        headline.0 += " (practice)";
    }
    [headline, detail]
}
