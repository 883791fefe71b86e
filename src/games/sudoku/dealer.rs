//! Makes a puzzle by filling a grid, and then emptying it as far as its level's skill allows.

use super::grid::{Grid, SQUARES, Skill, can_be_solved, candidates};
use crate::{
    engine::{Rng, Seed},
    kit::puzzle::Level,
};

/// Not every grid makes a hard puzzle. These two bound the time that a deal can take.
const MOST_GRIDS: u64 = 120;
const MOST_STEPS_TO_FILL: u32 = 2000;
/// It stands in for a seed that has failed, which none has been seen to do.
pub const SURE_SEED: Seed = Seed([0; 32]);

pub struct Dealt {
    pub givens: Grid,
    pub solution: Grid,
}

pub fn deal(level: Level, seed: Seed) -> Dealt {
    try_to_deal(level, seed)
        .or_else(|| try_to_deal(level, SURE_SEED))
        .expect("that seed deals every level")
}

pub fn try_to_deal(level: Level, seed: Seed) -> Option<Dealt> {
    let (skill, fewest_givens) = match level {
        Level::Easy => (Skill::Singles, 44),
        Level::Medium => (Skill::Singles, 32),
        Level::Hard | Level::Expert => (Skill::PairsAndPointing, 0),
    };
    for number in 0..MOST_GRIDS {
        let (mut rng, mut solution, mut steps) =
            (seed.rng("sudoku", number), vec![0; SQUARES], MOST_STEPS_TO_FILL);
        if fill(&mut solution, 0, &mut steps, &mut rng) {
            let givens = emptied(solution.clone(), skill, fewest_givens, &mut rng);
            if skill == Skill::Singles || !can_be_solved(&givens, Skill::Singles) {
                return Some(Dealt { givens, solution });
            }
        }
    }
    None
}

/// Fills the grid from that square on, by trial and error. Returns false if the steps run out.
fn fill(grid: &mut Grid, square: usize, steps: &mut u32, rng: &mut Rng) -> bool {
    if square == SQUARES {
        return true;
    }
    let mut digits: Vec<u8> =
        (1..=9).filter(|digit| candidates(grid, square) & 1 << digit != 0).collect();
    rng.shuffle(&mut digits);
    for digit in digits {
        let Some(left) = steps.checked_sub(1) else { break };
        (*steps, grid[square]) = (left, digit);
        if fill(grid, square + 1, steps, rng) {
            return true;
        }
    }
    grid[square] = 0;
    false
}

/// Squares go in opposite pairs, so that the puzzle looks the same upside down.
fn emptied(mut grid: Grid, skill: Skill, fewest_givens: usize, rng: &mut Rng) -> Grid {
    let mut squares: Vec<_> = (0..=SQUARES / 2).collect();
    rng.shuffle(&mut squares);
    for square in squares {
        let mut fewer = grid.clone();
        (fewer[square], fewer[SQUARES - 1 - square]) = (0, 0);
        if fewer.iter().filter(|&&digit| digit > 0).count() >= fewest_givens
            && can_be_solved(&fewer, skill)
        {
            grid = fewer;
        }
    }
    grid
}
