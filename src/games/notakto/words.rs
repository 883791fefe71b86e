//! Sentences about a match, shared by the screen and line mode.

use super::{
    position::{Grid, Position, Square, letter},
    reasons::{simplest_win, why_it_wins},
    rules::Notakto,
    theory::{self, Judgement},
};
use crate::{
    base::{Refusal, text::listed},
    engine::{Scene, Seat},
    kit::duel::words::{Commentary, subject, turn},
};

impl Commentary for Position {
    fn decided(scene: &Scene, loser: Seat) -> String {
        format!("{} killed the last board.", subject::<Self>(scene, loser))
    }

    fn played(scene: &Scene, index: usize) -> String {
        let table = scene.public::<Notakto>();
        let square = table.moves[index];
        let mut text = format!("{} played {square}.", subject::<Self>(scene, table.mover(index)));
        if table.position_after(index + 1).0[square.board()].is_dead() {
            text += &format!(" Board {} is dead.", letter(square.board()));
        }
        text
    }

    fn described(scene: &Scene) -> Vec<String> {
        boards(&scene.public::<Notakto>().position())
    }

    fn hint(&self, _: &[Square]) -> String {
        match simplest_win(self) {
            Some(square) => format!("Hint: {square} wins: {}", why_it_wins(self, square)),
            None => "Hint: no move wins against perfect play.".into(),
        }
    }
}

fn few(squares: &[Square]) -> String {
    const MOST: usize = 4;
    let rest = squares.len().checked_sub(MOST).filter(|&rest| rest > 0);
    listed(
        squares
            .iter()
            .take(MOST)
            .map(Square::to_string)
            .chain(rest.map(|count| format!("{count} more"))),
    )
}

pub fn mistake(scene: &Scene, index: usize, judgement: &Judgement) -> String {
    let name = subject::<Position>(scene, scene.public::<Notakto>().mover(index));
    format!(
        "{name} threw away the win with {}. Winning: {}.",
        judgement.played,
        few(&judgement.winning)
    )
}

/// What should have been played in place of a mistake.
pub fn better(scene: &Scene, index: usize) -> String {
    let position = scene.public::<Notakto>().position_after(index);
    let simplest = simplest_win(&position);
    simplest
        .map(|square| format!("{square} wins: {}", why_it_wins(&position, square)))
        .unwrap_or_default()
}

/// Analysis, so only for a match that is over.
pub fn prospects(scene: &Scene) -> String {
    let position = scene.public::<Notakto>().position();
    match &theory::winning_moves(&position)[..] {
        all if all.len() > 1 && all.len() == position.moves().len() => {
            format!("{} Every move wins.", turn::<Position>(scene))
        }
        [] => format!("{} Every move loses.", turn::<Position>(scene)),
        winning => format!("{} Winning: {}.", turn::<Position>(scene), few(winning)),
    }
}

pub fn boards(position: &Position) -> Vec<String> {
    let describe = |(board, grid): (usize, &Grid)| match grid.marks().count() {
        _ if grid.is_dead() => format!("Board {} is dead.", letter(board)),
        0 => format!("Board {} is empty.", letter(board)),
        _ => format!("Board {} has X on {}.", letter(board), listed(grid.marks())),
    };
    position.0.iter().enumerate().map(describe).collect()
}

/// `None` unless the line is meant as a move: at most one letter, and then a number.
pub fn square(line: &str) -> Option<Result<Square, Refusal>> {
    let rest = line.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(line).trim();
    rest.starts_with(|c: char| c.is_ascii_digit() || c == '-').then(|| line.parse())
}
