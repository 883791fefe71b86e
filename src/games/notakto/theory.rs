//! Perfect play, from Plambeck and Whitehead, "The Secrets of Notakto: Winning at X-only
//! Tic-Tac-Toe" (arXiv:1301.1672). Each board has a value in an 18-element monoid, and the product
//! of the values says who wins.

use std::{ops::Mul, sync::LazyLock};

use super::position::{Grid, Position, Square};

/// The paper's values of the 46 live boards, up to symmetry. A dead board is 1, the empty word.
#[rustfmt::skip]
const VALUES: [(&str, &str); 8] = [
    ("", "X........ .X....... X....X.X."),
    ("a", "X.......X .X.X..... .X.....X. XX....X.. X.X.X.... X.X....X. X...XX... \
           XX.XX.... XX.X.X... XX.X....X XX.....XX X.X...X.X .X.X.X.X. XX..XXX.. \
           XX...XXX. XX...XX.X XX.X.X.XX"),
    ("b", "X.X...... X...X.... X....X... .X..X.... XX.X..... .X.X.X... XX..XX... \
           XX..X.X.. XX...XX.. XX....XX. XX....X.X X.X.X..X. X...XX.X. XX.X.X.X. \
           XX.X.X..X"),
    ("ab", "XX..X.... X.X...X.. .X.XX.... XX...X.X. XX...X..X"),
    ("c", "........."),
    ("cc", "....X...."),
    ("d", "XX...X... XX.....X. XX......X"),
    ("ad", "XX......."),
];

/// Exponents of the generators, kept reduced.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Value {
    a: u8,
    b: u8,
    c: u8,
    d: u8,
}

impl Value {
    fn spelt(word: &str) -> Self {
        let [a, b, c, d] = ['a', 'b', 'c', 'd'].map(|letter| word.matches(letter).count() as u8);
        Self { a, b, c, d }
    }

    fn of(grid: Grid) -> Self {
        static TABLE: LazyLock<[Value; Grid::COUNT]> = LazyLock::new(|| {
            let mut table = [Value::default(); Grid::COUNT];
            for (word, grids) in VALUES {
                for image in grids.split(' ').flat_map(|grid| Grid::drawn(grid).images()) {
                    table[image.number()] = Value::spelt(word);
                }
            }
            table
        });
        TABLE[grid.number()]
    }
}

impl Mul for Value {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (mut a, mut b) = (self.a + other.a, self.b + other.b);
        let (mut c, mut d) = (self.c + other.c, self.d + other.d);
        // dd = cc
        (c, d) = (c + d / 2 * 2, d % 2);
        // cd = ad, and ccc = acc
        let spare = if d == 1 { c } else { c.saturating_sub(2) };
        (a, c) = (a + spare, c - spare);
        // bbc = c, bbd = d, and bbb = b
        while b > 2 || (b == 2 && c + d > 0) {
            b -= 2;
        }
        // aa = 1
        Self { a: a % 2, b, c, d }
    }
}

/// Whether the player to move loses against perfect play.
pub fn is_lost(position: &Position) -> bool {
    let Value { a, b, c, d } =
        position.0.iter().fold(Value::default(), |product, &grid| product * Value::of(grid));
    matches!((a, b, c, d), (1, 0, 0, 0) | (0, 2, 0, 0) | (0, 1, 1, 0) | (0, 0, 2, 0))
}

pub fn winning_moves(position: &Position) -> Vec<Square> {
    position.moves().into_iter().filter(|&square| is_lost(&position.after(square))).collect()
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub played: Square,
    pub winning: Vec<Square>,
}

impl Judgement {
    /// The move threw away a won position.
    pub fn is_mistake(&self) -> bool {
        !self.winning.is_empty() && !self.winning.contains(&self.played)
    }
}

pub fn review(mut position: Position, moves: &[Square]) -> Vec<Judgement> {
    let judge = |&played| {
        let winning = winning_moves(&position);
        position = position.after(played);
        Judgement { played, winning }
    };
    moves.iter().map(judge).collect()
}
