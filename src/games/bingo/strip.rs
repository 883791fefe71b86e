//! Dealing for 90-ball Bingo: six tickets that between them hold every number once.

use std::cmp::Reverse;

use super::card::{Ball, Style};
use crate::engine::Rng;

const TICKETS: usize = 6;
const COLUMNS: usize = 9;
const ROWS: usize = 3;
const NUMBERS_IN_A_ROW: usize = 5;

/// Row by row.
pub type Ticket = [Option<Ball>; COLUMNS * ROWS];

/// How many numbers each ticket has in each column. All have one, and the rest are shared out by lot,
/// again and again until no column is over full.
fn share_out(columns: &[Vec<Ball>], rng: &mut Rng) -> [[usize; COLUMNS]; TICKETS] {
    let spare_numbers =
        columns.iter().enumerate().flat_map(|(column, balls)| vec![column; balls.len() - TICKETS]);
    let mut spare_numbers: Vec<_> = spare_numbers.collect();
    loop {
        rng.shuffle(&mut spare_numbers);
        let mut counts = [[1; COLUMNS]; TICKETS];
        for (at, &column) in spare_numbers.iter().enumerate() {
            counts[at % TICKETS][column] += 1;
        }
        if counts.as_flattened().iter().all(|&count| count <= ROWS) {
            return counts;
        }
    }
}

/// Each column's numbers go to the rows with the most room left, which always comes out even.
fn lay_out(numbers: [Vec<Ball>; COLUMNS], rng: &mut Rng) -> Ticket {
    let (mut ticket, mut room) = (Ticket::default(), [NUMBERS_IN_A_ROW; ROWS]);
    let mut order: Vec<_> = numbers.into_iter().enumerate().collect();
    rng.shuffle(&mut order);
    for (column, mut balls) in order {
        let mut rows: Vec<_> = (0..ROWS).collect();
        rng.shuffle(&mut rows);
        rows.sort_by_key(|&row| Reverse(room[row]));
        rows.truncate(balls.len());
        rows.sort();
        balls.sort();
        for (row, ball) in rows.into_iter().zip(balls) {
            ticket[row * COLUMNS + column] = Some(ball);
            room[row] -= 1;
        }
    }
    ticket
}

pub fn deal(rng: &mut Rng) -> [Ticket; TICKETS] {
    let mut columns = vec![Vec::new(); COLUMNS];
    for ball in Style::Ninety.balls() {
        columns[Style::Ninety.column(ball)].push(ball);
    }
    columns.iter_mut().for_each(|balls| rng.shuffle(balls));
    share_out(&columns, rng).map(|counts| {
        let numbers =
            std::array::from_fn(|column| columns[column].drain(..counts[column]).collect());
        lay_out(numbers, rng)
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{engine::Seed, testing::seeded};

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn a_strip_has_every_number_once_on_six_lawful_tickets(seed: u64) {
            let strip = deal(&mut Seed::numbered(seed).rng("cards", 0));
            let mut all: Vec<_> = strip.iter().flatten().flatten().map(|ball| ball.number()).collect();
            all.sort();
            prop_assert_eq!(all, (1..=90).collect::<Vec<u8>>());
            for ticket in strip {
                prop_assert!(ticket.chunks(9).all(|row| row.iter().flatten().count() == 5));
                for column in 0..9 {
                    let numbers: Vec<_> = ticket.iter().skip(column).step_by(9).flatten().map(|ball| ball.number()).collect();
                    let (low, high) = (column as u8 * 10, if column == 8 { 90 } else { column as u8 * 10 + 9 });
                    prop_assert!(!numbers.is_empty() && numbers.is_sorted());
                    prop_assert!(numbers.iter().all(|number| (low..=high).contains(number)));
                }
            }
        }
    }
}
