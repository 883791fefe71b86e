//! The rows, columns and boxes of a grid, and solving one as a person would.

use std::array;

pub const SQUARES: usize = 81;
/// A set of digits has a bit for each, from bit 1.
const ALL_DIGITS: u16 = 0b11_1111_1110;

/// Row by row, with 0 for none.
pub type Grid = Vec<u8>;
type Candidates = [u16; SQUARES];

#[derive(Clone, Copy, PartialEq)]
pub enum Skill {
    /// A square that can take only one digit, or a digit that has only one place in a unit.
    Singles,
    /// Also two squares that share two digits, and a digit that one box confines to a line.
    PairsAndPointing,
}

/// The 9 rows, the 9 columns and the 9 boxes.
fn units() -> impl Iterator<Item = [usize; 9]> {
    (0..27).map(|unit| {
        let number = unit % 9;
        array::from_fn(|at| match unit / 9 {
            0 => number * 9 + at,
            1 => at * 9 + number,
            _ => (number / 3 * 3 + at / 3) * 9 + number % 3 * 3 + at % 3,
        })
    })
}

/// The 20 other squares in its row, its column or its box.
pub fn peers(square: usize) -> impl Iterator<Item = usize> {
    let (row, column) = (square / 9, square % 9);
    let in_box = (0..9).map(move |at| (row / 3 * 3 + at / 3) * 9 + column / 3 * 3 + at % 3);
    let in_lines = (0..9).flat_map(move |at| [row * 9 + at, at * 9 + column]);
    in_lines
        .filter(move |&it| it != square)
        .chain(in_box.filter(move |it| it / 9 != row && it % 9 != column))
}

pub fn clashes(grid: &[u8], square: usize) -> bool {
    grid[square] > 0 && peers(square).any(|other| grid[other] == grid[square])
}

/// The digits that none of its peers has.
pub fn candidates(grid: &[u8], square: usize) -> u16 {
    peers(square).fold(ALL_DIGITS, |left, other| left & !(1 << grid[other]))
}

/// Each square whose digit is forced.
fn singles(open: &Candidates) -> Vec<(usize, u8)> {
    let naked = (0..SQUARES).filter(|&at| open[at].count_ones() == 1);
    let mut singles: Vec<_> = naked.map(|at| (at, open[at].trailing_zeros() as u8)).collect();
    for unit in units() {
        for digit in 1..=9 {
            let mut places = unit.into_iter().filter(|&at| open[at] & 1 << digit != 0);
            if let (Some(only), None) = (places.next(), places.next()) {
                singles.push((only, digit));
            }
        }
    }
    singles
}

fn rule_out_by_pairs(open: &mut Candidates) {
    for unit in units() {
        for pair in unit.map(|at| open[at]).into_iter().filter(|it| it.count_ones() == 2) {
            let (twins, others): (Vec<_>, Vec<_>) =
                unit.into_iter().partition(|&at| open[at] == pair);
            if twins.len() == 2 {
                others.into_iter().for_each(|at| open[at] &= !pair);
            }
        }
    }
}

fn rule_out_by_pointing(open: &mut Candidates) {
    for block in units().skip(18) {
        for line in units().take(18).filter(|line| line.iter().any(|at| block.contains(at))) {
            let digits_in = |is_on_line| {
                block
                    .iter()
                    .filter(|at| line.contains(at) == is_on_line)
                    .fold(0, |all, &at| all | open[at])
            };
            let confined = digits_in(true) & !digits_in(false);
            line.into_iter().filter(|at| !block.contains(at)).for_each(|at| open[at] &= !confined);
        }
    }
}

/// Whether that skill fills a grid that has a solution. Every step is forced, so there is then only one.
pub fn can_be_solved(givens: &[u8], skill: Skill) -> bool {
    let mut open: Candidates =
        array::from_fn(|at| if givens[at] == 0 { candidates(givens, at) } else { 0 });
    loop {
        let (before, singles) = (open, singles(&open));
        for &(square, digit) in &singles {
            open[square] = 0;
            peers(square).for_each(|other| open[other] &= !(1 << digit));
        }
        if singles.is_empty() && skill == Skill::PairsAndPointing {
            rule_out_by_pairs(&mut open);
            rule_out_by_pointing(&mut open);
        }
        if open == before {
            return open == [0; SQUARES];
        }
    }
}
