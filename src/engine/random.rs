use rand::{Rng as _, SeedableRng, rngs::ChaCha8Rng};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// All of a match's luck. Games keep no generator: each draw names its purpose and its number, so
/// a save needs only the seed, and one draw never shifts another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seed(#[serde(with = "hex")] pub [u8; 32]);

impl Seed {
    /// A seed that says nothing about this one, or about any other derived from it.
    pub fn derive(&self, purpose: &str, number: u64) -> Self {
        let hash = Sha256::new_with_prefix(self.0).chain_update(number.to_le_bytes());
        Self(hash.chain_update(purpose).finalize().into())
    }

    pub fn rng(&self, purpose: &str, number: u64) -> Rng {
        Rng(ChaCha8Rng::from_seed(self.derive(purpose, number).0))
    }

    #[cfg(any(test, fuzzing))]
    pub fn numbered(number: u64) -> Self {
        Self([0; 32]).derive("test", number)
    }
}

/// Samples ranges itself, because `rand` may change how it does that and replays must not change.
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// A number from 0 up to `bound`, which must not be 0. The bias is below `bound` in 2^64.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// A generator of its own, for another thread.
    pub fn fork(&mut self) -> Self {
        Self(ChaCha8Rng::from_rng(&mut self.0))
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, from: &[T]) -> Option<T> {
        from.get(self.below(from.len())).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Stored replays depend on these exact numbers.
    #[test]
    fn the_stream_never_changes() {
        let mut rng = Seed([7; 32]).rng("golden", 1);
        let rolls = [(); 6].map(|()| rng.below(1000));
        let mut deck = [1, 2, 3, 4, 5, 6];
        rng.shuffle(&mut deck);
        assert_eq!((rolls, deck), ([771, 943, 823, 606, 973, 664], [2, 4, 1, 3, 6, 5]));
    }
}
