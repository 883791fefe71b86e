//! Sentences about a match for two, shared by screens and line mode.

use super::{Board, Defeat, Duel, DuelView, other};
use crate::engine::{Scene, Seat};

/// A game's own sentences.
pub trait Commentary: Board {
    /// How a match was decided on the board: "ada killed the last board."
    fn decided(scene: &Scene, loser: Seat) -> String;

    /// The move with this index.
    fn played(scene: &Scene, index: usize) -> String;

    /// The position, for someone who cannot see it.
    fn described(scene: &Scene) -> Vec<String>;

    fn hint(&self, advice: &[Self::Move]) -> String;
}

pub fn table<B: Board>(scene: &Scene) -> &DuelView<B> {
    scene.public::<Duel<B>>()
}

/// "You" would be either of two people at one keyboard.
pub fn subject<B: Board>(scene: &Scene, seat: Seat) -> &str {
    if table::<B>(scene).is_local() { scene.name(seat) } else { scene.subject(seat) }
}

pub fn turn<B: Board>(scene: &Scene) -> String {
    match table::<B>(scene).turn().map(|seat| subject::<B>(scene, seat)) {
        Some("You") => "Your turn.".into(),
        Some(name) => format!("{name}'s turn."),
        None => String::new(),
    }
}

/// For a finished match: who won, with no full stop, and how.
pub fn ending<B: Commentary>(scene: &Scene) -> Option<(String, String)> {
    let table = table::<B>(scene);
    let Some((loser, defeat)) = table.loser else {
        return table.drawn.then(|| ("A draw".into(), "No move is left.".into()));
    };
    let how = match defeat {
        Defeat::OnTheBoard => B::decided(scene, loser),
        Defeat::Resigned => format!("{} resigned.", subject::<B>(scene, loser)),
        Defeat::OutOfTime => format!("{} ran out of time.", subject::<B>(scene, loser)),
    };
    let winner = other(loser);
    Some((
        if table.is_local() {
            format!("{} wins", scene.name(winner))
        } else {
            scene.who_wins(&[winner])
        },
        how,
    ))
}

/// If the viewer has asked for one.
pub fn hint<B: Commentary>(scene: &Scene) -> Option<String> {
    let advice = scene.private::<Duel<B>>()?.as_ref()?;
    Some(table::<B>(scene).position().hint(advice))
}
