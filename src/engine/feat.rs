//! What people did in a match that is worth an award, or a place in the evening's recap. Feats are
//! read from the replay and never stored, so that what is taken away is gone from them too.

use std::{collections::BTreeSet, sync::Arc};

use super::{Censor, Input, MatchTime, Recording, Replay, Seat, View};
use crate::base::Refusal;

/// Both titles are kind, since anyone may get either.
#[derive(Debug)]
pub struct FeatKind {
    pub id: &'static str,
    /// For the evening's best feat of this kind.
    pub best_title: &'static str,
    /// For any other, so it must not claim to be the best.
    pub title: &'static str,
    /// Whether it makes a better story than the plain figures of a match.
    pub is_headline: bool,
}

/// What someone wrote or drew.
#[derive(Clone)]
pub enum Keepsake {
    Answer {
        prompt: Arc<str>,
        text: Arc<str>,
    },
    /// `picture` holds the kit's `Picture`.
    Drawing {
        word: Arc<str>,
        picture: View,
    },
    /// Answers and drawings with their makers. Each was made from the one before.
    Chain(Vec<(Seat, Keepsake)>),
}

#[derive(Clone)]
pub struct Feat {
    pub kind: &'static FeatKind,
    pub seat: Seat,
    /// As in [`Round::number`](super::Round::number). A seat has one feat of each kind in a round.
    pub round: usize,
    /// More is better. With none it wins no award, and is there only for its keepsake.
    pub merit: u32,
    /// A plain fact, with no subject and no names: "Fooled 3 people".
    pub detail: String,
    pub keepsake: Option<Keepsake>,
}

impl FeatKind {
    pub fn by(&'static self, seat: Seat, round: usize, merit: u32, detail: String) -> Feat {
        Feat { kind: self, seat, round, merit, detail, keepsake: None }
    }
}

/// A point in a replay, just after an input or a tick.
#[derive(Clone, Copy)]
pub struct Moment {
    pub now: MatchTime,
    /// Who has just made a move of their own, if anyone has.
    pub mover: Option<Seat>,
}

/// Every feat in a finished match, as it was when first reported. `hidden` are the seats whose work
/// nobody may see.
pub fn feats_in(recording: Recording, hidden: BTreeSet<Seat>) -> Result<Vec<Feat>, Refusal> {
    let censor = Censor::of_replay(&recording, hidden)?;
    let (mut replay, mut seen, mut feats) = (Replay::new(recording)?, BTreeSet::new(), Vec::new());
    loop {
        let mover = match replay.next_input() {
            Some(&Input::Act(seat, _)) => Some(seat),
            _ => None,
        };
        if replay.advance()?.is_none() {
            return Ok(feats);
        }
        // One person's keepsake may have another's work in it.
        let censored = replay.game().censored(&censor);
        let game = censored.as_deref().unwrap_or(replay.game());
        for feat in game.feats(Moment { now: replay.now(), mover }) {
            let is_new = seen.insert((feat.kind.id, feat.seat, feat.round));
            if is_new && !censor.hides(feat.round, Some(feat.seat)) {
                feats.push(feat);
            }
        }
    }
}
