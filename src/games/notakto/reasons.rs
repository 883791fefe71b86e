//! Why a move wins or loses, in words that a person can use.

use super::{
    position::{Grid, Position, Square, letter},
    theory::winning_moves,
};

fn safe_moves(position: &Position) -> Vec<Square> {
    let mut moves = position.moves();
    moves.retain(|&square| !position.after(square).is_over());
    moves
}

/// The reply that leaves the winner the fewest ways to go on winning.
pub fn best_defence(position: &Position) -> Option<Square> {
    let wins_after = |square: &Square| winning_moves(&position.after(*square)).len();
    let hardest = safe_moves(position).into_iter().min_by_key(wins_after);
    hardest.or(position.moves().first().copied())
}

/// Of the winning moves, the one that leaves least to think about.
pub fn simplest_win(position: &Position) -> Option<Square> {
    let replies = |square: &Square| safe_moves(&position.after(*square)).len();
    winning_moves(position).into_iter().min_by_key(replies)
}

/// How play goes on from a lost position, up to the point where the loser has no safe cell.
pub fn line(lost: &Position) -> Vec<Square> {
    let (mut position, mut moves) = (lost.clone(), Vec::new());
    while !safe_moves(&position).is_empty()
        && let Some(defence) = best_defence(&position)
        && let Some(answer) = simplest_win(&position.after(defence))
    {
        position = position.after(defence).after(answer);
        moves.extend([defence, answer]);
    }
    moves
}

/// A sentence that goes after a heading and a colon, such as "B2 wins: ".
pub fn why_it_wins(position: &Position, square: Square) -> String {
    let after = position.after(square);
    let live: Vec<_> = after.0.iter().copied().filter(|grid| !grid.is_dead()).collect();
    let (is_cornered, is_centre) =
        (safe_moves(&after).is_empty(), live == [Grid::default().with(4)]);
    let are_two_empty = live == [Grid::default(); 2];
    let given_up = after.0[square.board()].is_dead().then(|| letter(square.board()));
    match given_up {
        Some(board) if is_cornered => {
            format!("it gives up board {board}, and every cell left kills the last board.")
        }
        None if is_cornered => "every cell left kills the last board.".into(),
        Some(board) if is_centre => format!(
            "it gives up board {board}, and with the centre alone, a knight's move answers each X."
        ),
        None if is_centre => "with the centre alone, a knight's move answers each X.".into(),
        Some(board) if are_two_empty => {
            format!("it gives up board {board}, and on two empty boards whoever starts loses.")
        }
        None if are_two_empty => "on two empty boards whoever starts loses.".into(),
        _ => {
            let moves: Vec<_> = line(&after).iter().map(Square::to_string).collect();
            format!("after {moves} no safe cell is left.", moves = moves.join(" "))
        }
    }
}

/// The move must not be a winning one.
pub fn why_it_loses(position: &Position, square: Square) -> String {
    let after = position.after(square);
    match simplest_win(&after) {
        Some(answer) => {
            format!("{square} loses to {answer}: {reason}", reason = why_it_wins(&after, answer))
        }
        None => format!("{square} kills the last board."),
    }
}
