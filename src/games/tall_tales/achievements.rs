//! What a match of Tall Tales can earn.

use crate::engine::{Achievement, Slot};

pub const ALL: &[Achievement] = &[
    Achievement::new("tales-won", "Storyteller", "Win a match of Tall Tales").wins(1),
    Achievement::new("tales-truths", "Well read", "Find the truth 20 times at Tall Tales")
        .total(20, |part| part.count("truths")),
    Achievement::new("tales-whopper", "Whopper", "Get four votes for one answer at Tall Tales")
        .best(4, |part| part.count("most_votes"))
        .skilled()
        .unlocks(Slot::Title, "Fabulist"),
];
