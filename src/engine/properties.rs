//! What a room must know of a game's rules, as data.

use std::{ops::RangeInclusive, time::Duration};

use super::{Achievement, Removable};

/// What holds for every match. A game names those that differ, and ends with `..Properties::DEFAULT`.
#[derive(Clone, Copy)]
pub struct Properties {
    /// What its outcomes can earn.
    pub achievements: &'static [Achievement],
    /// Whether a win over other people goes on a leaderboard.
    pub contested: bool,
    /// Whether a match that has begun accepts `Input::Join`, so that strangers may be sent to it.
    pub takes_latecomers: bool,
    /// Whether a lone player's [`Steer`](super::Steer) counts for the step that they saw. A tick that
    /// leaves no deadline, as a crash does, then waits for any turn that is on its way.
    pub takes_late_turns: bool,
    /// Whether its bot is asked once for each turn, on a thread apart. Otherwise it is asked in the room
    /// after every change, with no budget, and must take only microseconds.
    pub bot_thinks: bool,
    /// Whether people can play it to its end without touching a key, so that silence is not idleness.
    pub plays_itself: bool,
    /// Whether it is dealt by [`Game::deal`](super::Game::deal). Only the first try at such a daily
    /// counts, and only those who have played it may see another's.
    pub is_puzzle: bool,
    /// Whether a run alone is against a stopwatch, which its player may therefore pause.
    pub is_timed: bool,
    /// How long match time waits for absent players when a sleeping match wakes.
    pub grace: Duration,
    /// If it waits for people who are cut off: the fewest that it can go on with.
    pub fewest_present: Option<usize>,
    /// How long its board takes to reveal an ending. Until then the room gives nothing of it away.
    pub suspense: Duration,
    /// How long its ending stays in sight at a game night, before the standings.
    pub last_look: Duration,
    /// What the host can take away, if people write or draw in it.
    pub removable: &'static [Removable],
    /// Whether it cannot be played unless someone is on a screen, to draw.
    pub needs_screen: bool,
}

impl Properties {
    pub const DEFAULT: Self = Self {
        achievements: &[],
        contested: false,
        takes_latecomers: false,
        takes_late_turns: false,
        bot_thinks: false,
        plays_itself: false,
        is_puzzle: false,
        is_timed: false,
        grace: Duration::ZERO,
        fewest_present: None,
        suspense: Duration::ZERO,
        last_look: Duration::from_secs(3),
        removable: &[],
        needs_screen: false,
    };

    /// Whether people write or draw in it.
    pub fn is_moderated(&self) -> bool {
        !self.removable.is_empty()
    }
}

/// What a match with certain options will be like, which is known before it starts.
pub struct Outline {
    /// Whether time would pass for someone who is not there to play.
    pub has_clock: bool,
    /// False if the match is played for people, who then get points even with no move.
    pub asks_for_moves: bool,
    /// The fewest entries of its pack that it can play with, and the most.
    pub entries: RangeInclusive<usize>,
    /// The label of the house's seat, in place of a name such as bot-pip.
    pub house_label: Option<&'static str>,
}

impl Default for Outline {
    fn default() -> Self {
        Self { has_clock: true, asks_for_moves: true, entries: 0..=0, house_label: None }
    }
}

impl Outline {
    /// The name of the house's seat with that number.
    pub fn bot_name(&self, number: usize) -> String {
        const NAMES: [&str; 7] = ["pip", "dot", "zig", "fuzz", "bolt", "echo", "nix"];
        self.house_label.map_or_else(|| format!("bot-{}", NAMES[number % NAMES.len()]), Into::into)
    }
}
