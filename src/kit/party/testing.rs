//! A party game's match, for its tests.

use super::{Options, PartyGame, Script};
use crate::{
    base::Refusal,
    engine::{
        Change, Game, Input, LARGEST_PACK, MatchTime, Moderation, Opening, Pack, PackKind,
        PackSource, PlayerKind, Seat,
    },
};

pub struct Table<S> {
    pub party: PartyGame<S>,
    pub now: MatchTime,
}

/// With the pack's entries in the order of its lines.
pub fn opening(people: usize, kind: PackKind, pack: &str) -> Opening {
    let entries = Pack::read(kind, PackSource::TextFile, pack, LARGEST_PACK).pack.entries().into();
    Opening { entries, ..Opening::numbered(1, &vec![PlayerKind::Account; people]) }
}

impl<S: Script> Table<S> {
    pub fn new(rounds: u8, opening: &Opening) -> Self {
        Self { party: PartyGame::start(Options { rounds }, opening).unwrap(), now: MatchTime(0) }
    }

    pub fn input(&mut self, input: Input<S::Action>) -> Result<Change, Refusal> {
        self.party.apply(self.now, input)
    }

    pub fn act(&mut self, seat: u16, action: S::Action) -> Result<Change, Refusal> {
        self.input(Input::Act(Seat(seat), action))
    }

    pub fn moderate(&mut self, moderation: Moderation) -> Result<Change, Refusal> {
        self.input(Input::Moderate(moderation))
    }

    /// Goes on to the next deadline.
    pub fn tick(&mut self) {
        self.now = self.party.deadline().unwrap();
        self.input(Input::Tick).unwrap();
    }

    pub fn view(&self) -> S::Public {
        self.party.public().game
    }

    pub fn points(&self) -> Vec<u32> {
        self.party.steps.players().map(|(_, player)| player.points).collect()
    }
}
