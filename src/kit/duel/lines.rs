//! The part of line mode that is the same in every game for two.

use serde::Serialize;
use serde_json::Value;

use super::{
    Action, Board, Defeat, Duel, Opponent,
    words::{self, Commentary, table},
};
use crate::{
    base::text::listed,
    engine::{Scene, erased},
    kit::Reading,
};

pub const HINT: (&str, &str) = ("hint", "a good move, against the bot; makes the match practice");
pub const UNDO: (&str, &str) =
    ("undo", "take back your move, against the bot; makes the match practice");

/// The `view` of a state in JSON. Every field is a public interface.
#[derive(Serialize)]
struct View<'a, Move, Position> {
    your_turn: bool,
    turn: Option<&'a str>,
    moves: &'a [Move],
    move_seconds: Option<u32>,
    seconds: Option<u64>,
    rated: bool,
    practice: bool,
    hint: Option<&'a [Move]>,
    ending: Option<&'static str>,
    #[serde(flatten)]
    position: Position,
}

/// `position` has the game's own fields.
pub fn json<B: Board>(scene: &Scene, position: impl Serialize) -> Value {
    let table = table::<B>(scene);
    erased(&View {
        your_turn: scene.seat().is_some_and(|seat| table.awaits(seat)),
        turn: table.turn().map(|seat| scene.name(seat)),
        moves: &table.moves,
        move_seconds: table.options.move_seconds,
        seconds: table.move_due.map(|due| scene.seconds_until(due)),
        rated: table.options.opponent == Opponent::Stranger && scene.friendly.is_none(),
        practice: table.practice,
        hint: scene.private::<Duel<B>>().and_then(Option::as_deref),
        ending: match table.loser {
            Some((_, Defeat::OnTheBoard)) => Some(B::DECIDED),
            Some((_, Defeat::Resigned)) => Some("resigned"),
            Some((_, Defeat::OutOfTime)) => Some("out_of_time"),
            None => table.drawn.then_some("draw"),
        },
        position,
    })
}

/// `None` unless the line asks for a hint or an undo.
pub fn read<B: Commentary>(line: &str, scene: &Scene) -> Option<Reading> {
    match (line, words::hint::<B>(scene)) {
        ("hint", Some(given)) => Some(Reading::Answer(vec![given])),
        ("hint", None) => Some(Reading::act(Action::<B::Move>::Hint)),
        ("undo", _) => Some(Reading::act(Action::<B::Move>::Undo)),
        _ => None,
    }
}

/// Whose turn it is, or how the match ended.
fn standing<B: Commentary>(scene: &Scene) -> String {
    match words::ending::<B>(scene) {
        Some((result, how)) => format!("{how} {result}."),
        None => words::turn::<B>(scene),
    }
}

pub fn look<B: Commentary>(scene: &Scene) -> Vec<String> {
    let mut lines = B::described(scene);
    if let Some(due) = table::<B>(scene).move_due {
        lines.push(format!("The move clock has {} seconds.", scene.seconds_until(due)));
    }
    lines.push(standing::<B>(scene));
    lines
}

/// `remark` may add a line after the move with that index.
pub fn tell<B: Commentary>(
    before: &Scene,
    after: &Scene,
    remark: impl Fn(usize) -> Option<String>,
) -> Vec<String> {
    let (old, new) = (table::<B>(before), table::<B>(after));
    let kept = old.moves.iter().zip(&new.moves).take_while(|(old, new)| old == new).count();
    let mut lines = Vec::new();
    if kept < old.moves.len() {
        lines.push(format!("Took back {}.", listed(&old.moves[kept..])));
    }
    for index in kept..new.moves.len() {
        lines.push(B::played(after, index));
        lines.extend(remark(index));
    }
    if new.practice && !old.practice {
        lines.push("This match is now practice, and ranks nowhere.".into());
    }
    if words::hint::<B>(before).is_none() {
        lines.extend(words::hint::<B>(after));
    }
    if old.moves != new.moves || old.loser != new.loser {
        lines.push(standing::<B>(after));
    }
    lines
}
