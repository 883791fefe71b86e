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
    ui::Response,
};

/// A digit left longer than this must not spoil the next call.
const SECOND_DIGIT_WITHIN: Duration = Duration::from_millis(2500);

#[derive(Default)]
pub struct Dauber {
    /// Across all of the player's cards: 0 to 14, and 0 to 4.
    pub cursor: (usize, usize),
    /// A digit that may be the start of a number, and when it was typed.
    first_digit: Option<(u8, MatchTime)>,
}

impl Dauber {
    pub fn waiting_digit(&self, scene: &Scene) -> Option<u8> {
        let (digit, typed) = self.first_digit?;
        (scene.now.since(typed) < SECOND_DIGIT_WITHIN).then_some(digit)
    }

    pub fn key(&mut self, key: Key, scene: &Scene, hand: &Hand) -> Response {
        let daub = |number: u8| {
            Ball::try_from(number)
                .map_or_else(Response::Refuse, |ball| Response::act(Action::Daub(ball)))
        };
        let (across, (x, y)) = (hand.cards.len() * 5, self.cursor);
        let waiting = self.waiting_digit(scene);
        self.first_digit = None;
        match (key, waiting) {
            (Key::Char('b' | 'B'), _) => return Response::act(Action::Claim),
            (Key::Pick(number), _) => return daub(number as u8),
            (Key::Char(c @ '0'..='9'), Some(tens)) => return daub(tens * 10 + (c as u8 - b'0')),
            (Key::Char(c @ '0'..='9'), None) => match c as u8 - b'0' {
                digit if is_whole_number(digit, scene.public::<Bingo>(), hand) => {
                    return daub(digit);
                }
                digit => self.first_digit = Some((digit, scene.now)),
            },
            (Key::Enter | Key::Char(' '), Some(units)) => return daub(units),
            (Key::Enter | Key::Char(' '), None) => {
                let ball = hand.cards.get(x / 5).and_then(|card| card.at(y * 5 + x % 5));
                return ball.map_or(Response::Redraw, |ball| daub(ball.number()));
            }
            (Key::Left, _) => self.cursor.0 = (x + across - 1) % across,
            (Key::Right, _) => self.cursor.0 = (x + 1) % across,
            (Key::Up, _) => self.cursor.1 = (y + 4) % 5,
            (Key::Down, _) => self.cursor.1 = (y + 1) % 5,
            (Key::Backspace, _) => {}
            _ => return Response::Ignored,
        }
        Response::Redraw
    }
}

/// Whether a lone digit can only sensibly mean its own ball, so that it needs no Enter.
fn is_whole_number(digit: u8, floor: &Floor, hand: &Hand) -> bool {
    let marked = floor.marked(hand);
    let likely = floor.called.iter().filter(|&ball| {
        let on_a_card = hand.cards.iter().any(|card| card.has(*ball));
        !marked.has(*ball) && (on_a_card || floor.called.last() == Some(ball))
    });
    let numbers: Vec<_> = likely.map(|ball| ball.number()).collect();
    digit >= 8 || (numbers.contains(&digit) && numbers.iter().all(|number| number / 10 != digit))
}
