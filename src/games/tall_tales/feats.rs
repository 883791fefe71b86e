//! What Tall Tales gives awards for.

use std::sync::Arc;

use crate::{
    base::text::counted,
    engine::{Feat, FeatKind, Keepsake, PackEntry, Seat},
};

const LIE: FeatKind =
    FeatKind { id: "lie", best_title: "Best lie", title: "Smooth talker", is_headline: true };
const ANSWER: FeatKind = FeatKind {
    id: "answer",
    best_title: "Best answer",
    title: "A way with words",
    is_headline: true,
};
const TRUTHS: FeatKind = FeatKind {
    id: "truths",
    best_title: "Lie detector",
    title: "Nose for the truth",
    is_headline: false,
};

/// An answer that got votes. It is a lie only if the prompt has a truth.
pub fn answer(seat: Seat, round: usize, prompt: &PackEntry, text: Arc<str>, votes: u32) -> Feat {
    let feat = match (&prompt.truth, votes) {
        (Some(_), 1) => LIE.by(seat, round, votes, "Fooled 1 person".into()),
        (Some(_), _) => LIE.by(seat, round, votes, format!("Fooled {votes} people")),
        (None, _) => {
            ANSWER.by(seat, round, votes, format!("Won {votes}", votes = counted(votes, "vote")))
        }
    };
    Feat { keepsake: Some(Keepsake::Answer { prompt: prompt.text.first().clone(), text }), ..feat }
}

pub fn truths(seat: Seat, round: usize, found: u32) -> Feat {
    let rounds = counted(found, "round");
    TRUTHS.by(seat, round, found, format!("Found the truth in {rounds} of Tall Tales"))
}
