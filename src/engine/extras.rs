//! What a game may supply, though most have no use for it.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use super::{Censor, Game, MatchTime, Medal, Piece, Seat};

/// A game names only those that it needs, and ends with `..Extras::NONE`.
pub struct Extras<G: Game> {
    /// Whether people can play it to its end without touching a key, so that silence is not idleness.
    pub plays_itself: bool,
    /// Otherwise it is played for them, and making no move is no reason to get no points.
    pub asks_for_moves: fn(&G) -> bool,
    /// Whether time would pass for someone who is not there to play.
    pub has_clock: fn(&G::Options) -> bool,
    /// If it waits for people who are cut off: the fewest that it can go on with.
    pub fewest_present: Option<usize>,
    /// When the time for the moves that it awaits runs out.
    pub turn_ends: fn(&G) -> Option<MatchTime>,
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
    /// With so many people: the fewest entries of its pack that it can play with, and the most.
    pub entries: fn(&G::Options, usize) -> RangeInclusive<usize>,
    /// How long its ending stays in sight at a game night, before the standings.
    pub last_look: Duration,
    pub authoring: Option<Authoring<G>>,
}

/// Something that a player has made, and that others are shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    Text,
    Drawing,
}

/// What a game makes of a text that others are about to see.
pub enum Overheard<A> {
    Harmless,
    /// It would give a secret away, and is not said.
    Spoiler,
    /// It is this move, and is not said.
    Move(A),
}

/// What a game in which people write or draw supplies, so that the room can moderate it.
pub struct Authoring<G: Game> {
    pub work_in: fn(&G::Action) -> Option<Work>,
    /// What the host can remove.
    pub removable: Work,
    /// The answers that the host could strike, in order. One that has been struck is `None`.
    pub answers: fn(&G::Public) -> &[Option<Arc<str>>],
    /// The round or turn that work is now made for.
    pub round: fn(&G) -> usize,
    /// What has been taken out of that round.
    pub removed: fn(&G) -> Vec<Piece>,
    /// Blanks all that the censor hides, in a copy that is only shown.
    pub blank: fn(&mut G, &Censor),
    /// The seat is the speaker's, if they have one in this match.
    pub overhear: fn(&G, Option<Seat>, &str) -> Overheard<G::Action>,
    /// The text of a move that others may see at once, as they do chat.
    pub shown_text: fn(&G::Action) -> Option<&str>,
}

const BOT_NAMES: [&str; 7] = ["pip", "dot", "zig", "fuzz", "bolt", "echo", "nix"];

impl<G: Game> Extras<G> {
    pub const NONE: Self = Self {
        plays_itself: false,
        asks_for_moves: |_| true,
        has_clock: |_| true,
        turn_ends: G::deadline,
        fewest_present: None,
        bot_name: |_, number| format!("bot-{}", BOT_NAMES[number % BOT_NAMES.len()]),
        revealed: G::public,
        secret_round: |_, _| None,
        progress: |_| 0,
        runner: |_, _| None,
        entries: |_, _| 0..=0,
        last_look: Duration::from_secs(3),
        authoring: None,
    };
}
