//! A party game's match, for its tests.

use super::{Options, PartyGame, Script};
use crate::{
    base::Refusal,
    engine::{
        Change, Game, Input, LARGEST_PACK, MatchTime, Moderation, Opening, Pack, PackKind,
        PackSource, Performance, Phrase, PlayerKind, Seat,
    },
    kit::library::Library,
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

/// For changing a secret, so that a leak shows in whichever language it is.
pub fn in_every_language(text: &str) -> Phrase {
    let translation = |language| (language, format!("{text} {language}").into());
    Phrase::new(text.into(), Library::default().languages().into_iter().map(translation).collect())
}

impl<S: Script> Table<S> {
    pub fn new(rounds: u8, opening: &Opening) -> Self {
        Self {
            party: PartyGame::start(Options { rounds, teams: None }, opening).unwrap(),
            now: MatchTime(0),
        }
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

    /// Lets every clock run out.
    pub fn play_out(&mut self) {
        while self.party.outcome().is_none() {
            self.tick();
        }
    }

    /// What the finished match is worth towards each of the game's achievements.
    pub fn measures(&self, seat: u16) -> Vec<u32> {
        let (outcome, people) = (&self.party.outcome().unwrap(), self.party.steps.count());
        let part =
            Performance { outcome, seat: Seat(seat), people, streak: 0, someone_removed: false };
        S::PROPERTIES.achievements.iter().map(|it| it.measure(&part)).collect()
    }

    pub fn view(&self) -> S::Public {
        self.party.public().game
    }

    pub fn points(&self) -> Vec<u32> {
        self.party.steps.players().map(|(_, player)| player.points).collect()
    }
}
