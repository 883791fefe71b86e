//! The order of the balls, in a form that anyone can check with a shell.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::card::{Ball, Style};
use crate::engine::Seed;

/// The round's secret. It is revealed at the end, and says nothing about the cards.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Draw(Seed);

impl Draw {
    pub fn of_match(seed: Seed) -> Self {
        Self(seed.derive("draw", 0))
    }

    pub fn secret(self) -> String {
        hex::encode(self.0.0)
    }

    pub fn commitment(self) -> String {
        hex::encode(Sha256::digest(self.secret()))
    }

    /// The order in which the balls from 1 to `count` are called.
    pub fn order(self, style: Style, count: usize) -> Vec<Ball> {
        let secret = self.secret();
        let mut balls: Vec<Ball> = style.balls().take(count).collect();
        balls.sort_by_cached_key(|ball| {
            <[u8; 32]>::from(Sha256::digest(format!("{secret}:{}", ball.number())))
        });
        balls
    }
}
