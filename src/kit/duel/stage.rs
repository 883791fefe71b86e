//! The stage of every game for two. A game supplies its board, and may add commands of its own.

use std::str::FromStr;

use serde_json::{Value, json};

use super::{Action, Board, Defeat, Duel, DuelView, Opponent, other};
use crate::{
    base::{Refusal, text::listed},
    engine::{Scene, Seat},
    kit::{
        Reading,
        parts::{Button, Note, Player, Progress, Verdict, hue_of},
        stage::{Event, GameCommand, Part, Stage, Staged},
    },
    term::Key,
    ui::{Hue, Ink, KeyAction},
};

/// What a review says of a position.
pub struct Review {
    pub notes: [Note; 2],
    /// Whether the review should open here.
    pub is_turning_point: bool,
}

pub trait StagedBoard: Board {
    /// The rules. It names no keys.
    const HELP: &'static str;
    /// The line for a move, which [`read_move`] can read, and any others of its own.
    const COMMANDS: &'static [GameCommand];

    fn board(scene: &Scene, table: &DuelView<Self>, is_own_turn: bool) -> impl Part;

    /// The sign and the colour of a seat's pieces.
    fn side(_table: &DuelView<Self>, seat: Seat) -> (&'static str, Hue) {
        ("", hue_of(seat))
    }

    /// The move with this index, in a sentence. The `mover` is a name, or "You".
    fn played(table: &DuelView<Self>, index: usize, mover: &str) -> String {
        format!("{mover} played {played}.", played = table.moves[index])
    }

    /// How a match was decided on the board: "ada killed the last board."
    fn decided(_scene: &Scene, _loser: Seat) -> String {
        String::new()
    }

    fn hint(&self, advice: &[Self::Move]) -> String {
        format!("Hint: try {hint}.", hint = listed(advice.iter().take(1)))
    }

    /// For a replay of a match that is not over yet.
    fn review(_scene: &Scene, _table: &DuelView<Self>) -> Option<Review> {
        None
    }

    /// An object of the game's own fields, which go beside the moves and the turn.
    fn json(_scene: &Scene, _table: &DuelView<Self>) -> Value {
        json!({})
    }
}

/// Reads a move that is typed as it is displayed, and that says itself why a line is not one.
pub fn read_move<B: Board<Move: FromStr<Err = Refusal>>>(
    line: &str,
    _: &Scene,
) -> Result<Reading, Refusal> {
    Ok(Reading::act(Action::Mark(line.parse::<B::Move>()?)))
}

/// "You" would be either of two people at one screen.
pub fn subject<B: Board>(scene: &Scene, seat: Seat) -> &str {
    if scene.public::<Duel<B>>().is_local() { scene.name(seat) } else { scene.subject(seat) }
}

pub fn turn<B: Board>(scene: &Scene) -> String {
    let table = scene.public::<Duel<B>>();
    match table.turn() {
        Some(seat) if scene.is_mine(seat) && !table.is_local() => "Your turn.".into(),
        Some(seat) => format!("{name}'s turn.", name = scene.name(seat)),
        None => String::new(),
    }
}

pub fn move_made<B: StagedBoard>(scene: &Scene, index: usize) -> String {
    let table = scene.public::<Duel<B>>();
    B::played(table, index, subject::<B>(scene, table.mover(index)))
}

/// The hint, if the viewer has asked for one.
fn given_hint<B: StagedBoard>(scene: &Scene) -> Option<String> {
    let advice = scene.private::<Duel<B>>()?.as_ref()?;
    Some(scene.public::<Duel<B>>().position().hint(advice))
}

fn events<B: StagedBoard>(scene: &Scene) -> Vec<Event> {
    let (table, mut events) = (scene.public::<Duel<B>>(), Vec::new());
    for (index, made) in table.moves.iter().enumerate() {
        let event = Event::new(format!("{index} {made}"), move_made::<B>(scene, index));
        events
            .push(event.or_undone(format!("Took back move {number}: {made}.", number = index + 1)));
    }
    if table.practice {
        events.push(Event::new("practice", "This match is now practice, and ranks nowhere."));
    }
    events
}

fn verdict<B: StagedBoard>(scene: &Scene) -> Option<Verdict> {
    let (table, verdict) = (scene.public::<Duel<B>>(), Verdict::of(scene)?);
    let Some((loser, defeat)) = table.loser else {
        return Some(verdict.because("No move is left."));
    };
    let (winner, hue) = (other(loser), B::side(table, other(loser)).1);
    let verdict = match table.is_local() {
        true => Verdict::new(format!("{name} wins", name = scene.name(winner)), hue),
        false => verdict.in_hue(hue),
    };
    Some(verdict.because(match defeat {
        Defeat::OnTheBoard => B::decided(scene, loser),
        Defeat::Resigned => format!("{name} resigned.", name = subject::<B>(scene, loser)),
        Defeat::OutOfTime => format!("{name} ran out of time.", name = subject::<B>(scene, loser)),
    }))
}

/// Whose turn it is, and under that the hint or the last move.
fn notes<B: StagedBoard>(scene: &Scene, is_own_turn: bool) -> [Note; 2] {
    let last = scene.public::<Duel<B>>().moves.len().checked_sub(1);
    let last = last.map(|index| move_made::<B>(scene, index)).unwrap_or_default();
    [
        Note::new(turn::<B>(scene), if is_own_turn { Ink::FOCUS } else { Ink::PLAIN }),
        match given_hint::<B>(scene) {
            Some(hint) => Note::new(hint, Hue::Green.ink()),
            None => Note::new(last, Ink::QUIET).silent(),
        },
    ]
}

const HINT_KEY: KeyAction =
    KeyAction::new("hint", &[Key::Char('h')], "hint", "get a hint against the bot");
const UNDO_KEY: KeyAction =
    KeyAction::new("undo", &[Key::Char('u')], "undo", "take a move back against the bot");

impl<B: StagedBoard> Duel<B> {
    const HINT: GameCommand = GameCommand::new(
        "hint",
        "a good move, against the bot; makes the match practice",
        |_, scene| match given_hint::<B>(scene) {
            Some(given) => Ok(Reading::Answer(vec![given])),
            None => Ok(Reading::act(Action::<B::Move>::Hint)),
        },
    )
    .on_key(HINT_KEY);

    const UNDO: GameCommand = GameCommand::new(
        "undo",
        "take back your move, against the bot; makes the match practice",
        |_, _| Ok(Reading::act(Action::<B::Move>::Undo)),
    )
    .on_key(UNDO_KEY);
}

impl<B: StagedBoard> Staged for Duel<B> {
    const HELP: &'static str = B::HELP;
    const COMMANDS: &'static [&'static [GameCommand]] = &[B::COMMANDS, &[Self::HINT, Self::UNDO]];

    fn stage(scene: &Scene) -> Stage {
        let table = scene.public::<Self>();
        let is_own_turn = scene.playing() && scene.seat().is_some_and(|seat| table.awaits(seat));
        let rival = |seat| {
            let (sign, hue) = B::side(table, seat);
            let progress =
                if table.turn() == Some(seat) { Progress::Awaited } else { Progress::NotAsked };
            Player { sign, hue, progress, ..Player::new(scene, seat) }
        };
        let kind = match table.options.opponent {
            _ if table.practice => "practice",
            _ if scene.friendly.is_some() => "friendly",
            Opponent::Stranger => "rated",
            _ => "",
        };
        let mut stage = Stage::new(table.moves.len())
            .heading(kind)
            .rivals([Seat(0), Seat(1)].map(rival))
            .clock(table.move_due)
            .main(B::board(scene, table, is_own_turn))
            .events(events::<B>)
            .awaited(is_own_turn)
            .at_stake(scene.playing() && table.options.move_seconds.is_some());
        let review = if scene.replay { B::review(scene, table) } else { None };
        stage.is_worth_reviewing = review.as_ref().is_some_and(|it| it.is_turning_point);
        let [first, second] = match review {
            Some(review) => review.notes,
            None if scene.outcome.is_some() => return stage.verdict(verdict::<B>(scene)),
            None => notes::<B>(scene, is_own_turn),
        };
        if scene.playing() && table.options.bot_level().is_some() {
            let has_moved = (0..table.moves.len()).any(|index| scene.is_mine(table.mover(index)));
            let can_ask = is_own_turn && given_hint::<B>(scene).is_none();
            stage = stage
                .button(Button::new(&Self::HINT, "hint").usable_if(can_ask))
                .button(Button::new(&Self::UNDO, "undo").usable_if(is_own_turn && has_moved));
        }
        stage.note(first).note(second).verdict(verdict::<B>(scene))
    }

    fn json(scene: &Scene) -> Value {
        let table = scene.public::<Self>();
        let mut view = json!({
            "your_turn": scene.seat().is_some_and(|seat| table.awaits(seat)),
            "turn": table.turn().map(|seat| scene.name(seat)),
            "moves": table.moves,
            "move_seconds": table.options.move_seconds,
            "seconds": table.move_due.map(|due| scene.seconds_until(due)),
            "rated": table.options.opponent == Opponent::Stranger && scene.friendly.is_none(),
            "practice": table.practice,
            "hint": scene.private::<Self>().and_then(Option::as_deref),
            "ending": match table.loser {
                Some((_, Defeat::OnTheBoard)) => Some(B::DECIDED),
                Some((_, Defeat::Resigned)) => Some("resigned"),
                Some((_, Defeat::OutOfTime)) => Some("out_of_time"),
                None => table.drawn.then_some("draw"),
            },
        });
        if let (Value::Object(view), Value::Object(own)) = (&mut view, B::json(scene, table)) {
            view.extend(own);
        }
        view
    }
}
