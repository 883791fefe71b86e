//! What a match of Four in a Row can earn.

use crate::{
    engine::{Achievement, Slot},
    kit::duel::{Level, beat_bot},
};

pub const ALL: &[Achievement] = &[
    Achievement::new("four-won", "Connected", "Win a match of Four in a Row").wins(1),
    Achievement::new(
        "four-long-line",
        "One for luck",
        "Win Four in a Row with five discs or more in line",
    )
    .total(1, |part| (part.count("discs_in_line") >= 5).into())
    .skilled(),
    Achievement::new("four-hard", "Thinking ahead", "Beat the hard Four in a Row bot, or better")
        .total(1, |part| {
            (beat_bot(part, Level::Hard) || beat_bot(part, Level::ExtremelyHard)).into()
        })
        .skilled(),
    Achievement::new("four-top", "Deep water", "Beat the top Four in a Row bot")
        .total(1, |part| beat_bot(part, Level::ExtremelyHard).into())
        .skilled()
        .unlocks(Slot::Title, "Strategist"),
];
