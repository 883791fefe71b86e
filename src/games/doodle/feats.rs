//! What Doodle gives awards for.

use super::{
    rules::Exhibit,
    turn::{Phase, Turn},
};
use crate::engine::{Feat, FeatKind, Keepsake, Moment, View};

const GUESSED_SOON: FeatKind = FeatKind {
    id: "guessed-soon",
    best_title: "Clearest drawing",
    title: "Quick on the draw",
    is_headline: true,
};
const GUESSED_BY_MANY: FeatKind = FeatKind {
    id: "guessed-by-many",
    best_title: "Crowd pleaser",
    title: "True artist",
    is_headline: false,
};
const QUICK_GUESS: FeatKind = FeatKind {
    id: "quick-guess",
    best_title: "Sharpest eye",
    title: "Mind reader",
    is_headline: false,
};

/// For a right guess that has just been made. Time is given as a share, since a room's relaxed timers
/// make the match's seconds longer than real ones.
pub fn of_guess(turn: &Turn, round: usize, Moment { now, mover }: Moment) -> Vec<Feat> {
    let solver = turn.solvers.last().copied().filter(|&solver| Some(solver) == mover);
    let (Some(solver), Some(word)) = (solver, &turn.word) else { return Vec::new() };
    let (word, left) = (word.text.first().clone(), turn.thousandths_left(now));
    let percent = left / 10;
    let detail = format!("Guessed \"{word}\" with {percent}% of the time left");
    let mut feats = vec![QUICK_GUESS.by(solver, round, left, detail)];
    if turn.solvers.len() == 1 && !turn.easel.picture.is_empty() {
        let detail = format!("Drew \"{word}\": guessed with {percent}% of the time left");
        let keepsake = Keepsake::Drawing { word, picture: View::of(turn.easel.picture.clone()) };
        feats.push(Feat {
            keepsake: Some(keepsake),
            ..GUESSED_SOON.by(turn.drawer, round, left, detail)
        });
    }
    feats
}

/// For the drawing that is being revealed, whether or not anyone guessed it.
pub fn of_reveal(turn: &Turn, gallery: &[Exhibit]) -> Option<Feat> {
    let Exhibit { drawer, word, picture, solvers } = gallery.last()?;
    if turn.phase != Phase::Reveal || picture.is_empty() {
        return None;
    }
    let word = word.first();
    let detail = match solvers.len() {
        0 => format!("Drew \"{word}\""),
        1 => format!("Drew \"{word}\", and 1 person guessed it"),
        count => format!("Drew \"{word}\", and {count} people guessed it"),
    };
    let keepsake = Keepsake::Drawing { word: word.clone(), picture: View::of(picture.clone()) };
    let feat = GUESSED_BY_MANY.by(*drawer, gallery.len(), solvers.len() as u32, detail);
    Some(Feat { keepsake: Some(keepsake), ..feat })
}
