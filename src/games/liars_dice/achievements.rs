//! What a match of Liar's Dice can earn.

use super::rules::{MOST_DICE, MOST_PLAYERS};
use crate::engine::{Achievement, Slot};

pub const ALL: &[Achievement] = &[
    Achievement::new("dice-won", "Honest work", "Win a match of Liar's Dice").wins(1),
    Achievement::new("dice-lies", "Lie detector", "Catch 25 lies at Liar's Dice")
        .total(25, |part| part.count("lies_caught")),
    Achievement::new("dice-full-table", "Last cup", "Win Liar's Dice at a table of eight")
        .total(1, |part| (part.won() && part.outcome.places.concat().len() == MOST_PLAYERS).into())
        .skilled(),
    Achievement::new("dice-flawless", "Silver tongue", "Win Liar's Dice without losing a die")
        .total(1, |part| (part.count("dice") == MOST_DICE as u32).into())
        .skilled()
        .unlocks(Slot::Title, "Silver tongue"),
];
