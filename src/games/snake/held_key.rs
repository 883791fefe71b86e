//! Tells a key that is being held down from one that is pressed again. A terminal sends both alike,
//! so only the rhythm can say.

use std::time::Duration;

use super::grid::Direction;
use crate::engine::MatchTime;

/// The longest that common systems wait before they repeat a key.
const BEFORE_FIRST_REPEAT: Duration = Duration::from_millis(700);
/// Between later repeats, with room for the network's jitter.
const BETWEEN_REPEATS: Duration = Duration::from_millis(300);

/// The last key, and by when it would repeat if it were held.
#[derive(Default)]
pub struct HeldKey(Option<(Direction, MatchTime)>);

impl HeldKey {
    /// Notes a key. Returns whether it may be the last one, repeating.
    pub fn note(&mut self, key: Direction, now: MatchTime) -> bool {
        let is_repeat = self.0.is_some_and(|(last, due)| last == key && now < due);
        self.0 = Some((key, now + if is_repeat { BETWEEN_REPEATS } else { BEFORE_FIRST_REPEAT }));
        is_repeat
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn repeats(times: &[u64]) -> Vec<bool> {
        let mut held = HeldKey::default();
        times.iter().map(|&at| held.note(Direction::Right, MatchTime(at))).collect()
    }

    #[test]
    fn a_held_key_repeats_until_it_is_let_go_and_tapping_gets_through() {
        assert_eq!(repeats(&[0, 660, 700, 950, 1300]), [false, true, true, true, false]);
        assert_eq!(repeats(&[0, 400, 800]), [false, true, false]);
    }
}
