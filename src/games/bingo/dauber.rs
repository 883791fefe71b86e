//! Marking one's own cards from the keyboard.

use std::time::Duration;

use super::{
    card::Ball,
    rules::{Action, Bingo, Hand},
    view::Floor,
};
use crate::{
    engine::{MatchTime, Scene},
    term::Key,
    ui::{Controls, KeyAction, Press, Response, keys::*},
};

/// Apart from Enter, because the space in "B 3" must not confirm a claim.
const MARK: KeyAction =
    KeyAction::new("bingo.mark", &[Key::Char(' ')], "mark", "mark the number at the cursor");
pub const CLAIM: KeyAction =
    KeyAction::new("bingo.claim", &[Key::Char('b')], "Bingo!", "call Bingo!");

/// Anything left longer than this must not spoil the next call.
pub const NEXT_KEY_WITHIN: Duration = Duration::from_millis(2500);

pub fn controls() -> Controls {
    Controls {
        typed_moves: "0123456789ingo-",
        advice: "To mark a call, type it, click it, or use the arrows and Enter. If your marks show no \
                 win, Enter must follow a call of Bingo!",
        ..Controls::of(&[&[CLAIM, CONFIRM, MARK, ERASE], ARROWS])
    }
}

/// The start of a call as it is shown, such as B-12.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Begun {
    /// The key for a claim, on a card that does not look complete. It may be the B of a call.
    Claim,
    /// The column's number.
    Column(usize),
    Digit(u8),
    /// A whole call. Many people follow that with Enter, which must not mark another.
    Marked,
}

#[derive(Default)]
pub struct Dauber {
    /// Across all of the player's cards, and down.
    pub cursor: (usize, usize),
    begun: Option<(Begun, MatchTime)>,
}

fn daub(number: u8) -> Response {
    Ball::try_from(number).map_or_else(Response::Refuse, |ball| Response::act(Action::Daub(ball)))
}

impl Dauber {
    pub fn begun(&self, scene: &Scene) -> Option<Begun> {
        let (begun, typed) = self.begun?;
        (scene.now.since(typed) < NEXT_KEY_WITHIN).then_some(begun)
    }

    pub fn press(&mut self, press: Press, scene: &Scene, hand: &Hand) -> Response {
        let (floor, begun) = (scene.public::<Bingo>(), self.begun(scene));
        let (columns, rows) = floor.style.grid();
        let (across, (x, y)) = (hand.cards.len() * columns, self.cursor);
        self.begun = None;
        let mut begin = |begun| self.begun = Some((begun, scene.now));
        match (press, begun) {
            (Press::Action(CLAIM), _) if floor.to_go(hand) == 0 => {
                return Response::act(Action::Claim);
            }
            (Press::Action(CLAIM), _) => begin(Begun::Claim),
            (Press::Typed(_), _) if floor.has_words() => return Response::Redraw,
            // The rest of the word "bingo".
            (Press::Typed(Key::Char('i' | 'n' | 'g' | 'o')), Some(Begun::Claim)) => {
                begin(Begun::Claim)
            }
            (Press::Typed(Key::Char(letter @ ('b' | 'i' | 'n' | 'g' | 'o'))), _) => {
                begin(Begun::Column("bingo".find(letter).unwrap_or(0)));
            }
            (Press::Action(CONFIRM), Some(Begun::Claim)) => return Response::act(Action::Claim),
            (Press::Typed(Key::Char('-')) | Press::Action(MARK), Some(Begun::Claim)) => {
                begin(Begun::Column(0))
            }
            (
                Press::Typed(Key::Char('-')) | Press::Action(MARK),
                Some(column @ Begun::Column(_)),
            ) => begin(column),
            (Press::Typed(Key::Char(digit @ '0'..='9')), _) => {
                return self.type_digit(digit as u8 - b'0', begun, scene, hand);
            }
            (Press::Action(CONFIRM | MARK), Some(Begun::Digit(units))) => return daub(units),
            (Press::Action(CONFIRM | MARK), Some(Begun::Marked)) => {}
            (Press::Action(CONFIRM | MARK), None) => {
                let ball =
                    hand.cards.get(x / columns).and_then(|card| card.at(y * columns + x % columns));
                return ball.map_or(Response::Redraw, |ball| daub(ball.number()));
            }
            (Press::Pick(number), _) => return daub(number as u8),
            (Press::Action(LEFT), _) => self.cursor.0 = (x + across - 1) % across,
            (Press::Action(RIGHT), _) => self.cursor.0 = (x + 1) % across,
            (Press::Action(UP), _) => self.cursor.1 = (y + rows - 1) % rows,
            (Press::Action(DOWN), _) => self.cursor.1 = (y + 1) % rows,
            (Press::Action(ERASE), _) => {}
            _ => return Response::Ignored,
        }
        Response::Redraw
    }

    fn type_digit(
        &mut self,
        digit: u8,
        begun: Option<Begun>,
        scene: &Scene,
        hand: &Hand,
    ) -> Response {
        let style = scene.public::<Bingo>().style;
        let in_column = |ball: &Ball| match begun {
            Some(Begun::Claim) if style.is_usual() => style.column(*ball) == 0,
            Some(Begun::Column(column)) if style.is_usual() => style.column(*ball) == column,
            _ => true,
        };
        self.begun = Some((Begun::Marked, scene.now));
        if let Some(Begun::Digit(tens)) = begun {
            return daub(tens * 10 + digit);
        }
        let longer = style.balls().filter(in_column).filter(|ball| ball.number() / 10 == digit);
        let longer: Vec<_> = longer.map(Ball::number).collect();
        if longer.is_empty() {
            return daub(digit);
        }
        let likely: Vec<_> = likely_calls(scene.public::<Bingo>(), hand)
            .filter(in_column)
            .map(Ball::number)
            .collect();
        let is_whole = likely.contains(&digit);
        if !is_whole || likely.iter().any(|number| longer.contains(number)) {
            self.begun = Some((Begun::Digit(digit), scene.now));
        }
        // Marking a number that has been called does no harm, even if a second digit follows.
        if is_whole { daub(digit) } else { Response::Redraw }
    }
}

/// What a player may be typing: the latest call, and earlier ones that they have yet to mark.
fn likely_calls<'a>(floor: &'a Floor, hand: &'a Hand) -> impl Iterator<Item = Ball> + 'a {
    let marked = floor.marked(hand);
    floor.called.iter().copied().filter(move |&ball| {
        let on_a_card = hand.cards.iter().any(|card| card.has(ball));
        !marked.has(ball) && (on_a_card || floor.called.last() == Some(&ball))
    })
}
