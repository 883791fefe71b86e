//! What a game may supply, though most have no use for it.

use super::{Game, Medal, Seat};

/// A game names only those that it needs, and ends with `..Extras::NONE`.
pub struct Extras<G: Game> {
    /// Whether people can play it to its end without touching a key, so that silence is not idleness.
    pub plays_itself: bool,
    /// Whether time would pass for someone who is not there to play.
    pub has_clock: fn(&G::Options) -> bool,
    /// The label of the house's seat with that number.
    pub bot_name: fn(&G, usize) -> String,
    /// What anyone may see of this moment once the match is over, in its replay.
    pub revealed: fn(&G) -> G::Public,
    /// The number of the round, while that seat holds something in it that the others must not see.
    pub secret_round: fn(&G, Seat) -> Option<u32>,
    /// How far along the match is, by a measure that lets a rival keep pace with it.
    pub progress: fn(&G) -> u64,
    /// What the house's runner does before the next tick of a daily, to earn that medal.
    pub runner: fn(&G, Medal) -> Option<G::Action>,
}

const BOT_NAMES: [&str; 7] = ["pip", "dot", "zig", "fuzz", "bolt", "echo", "nix"];

impl<G: Game> Extras<G> {
    pub const NONE: Self = Self {
        plays_itself: false,
        has_clock: |_| true,
        bot_name: |_, number| format!("bot-{}", BOT_NAMES[number % BOT_NAMES.len()]),
        revealed: G::public,
        secret_round: |_, _| None,
        progress: |_| 0,
        runner: |_, _| None,
    };
}
