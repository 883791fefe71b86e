//! What a match of Doodle can earn.

use crate::engine::{Achievement, Slot};

pub const ALL: &[Achievement] = &[
    Achievement::new("doodle-won", "Gallery night", "Win a match of Doodle").wins(1),
    Achievement::new("doodle-first", "Mind reader", "Be the first to guess 20 drawings")
        .total(20, |part| part.count("guessed_first")),
    Achievement::new("doodle-clear", "Old master", "Have four people guess one drawing of yours")
        .best(4, |part| part.count("most_guessers"))
        .skilled()
        .unlocks(Slot::Title, "Artist"),
];
