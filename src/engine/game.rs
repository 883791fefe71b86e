//! The contract that every game keeps.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

use super::{
    Budget, Censor, Deal, Feat, Ledger, Luck, MatchTime, Medal, Moderation, Moment, Outcome,
    Outline, Overheard, PackEntry, Properties, Rng, Seed, Work,
};
use crate::base::{Day, Refusal};

/// A place in one match, numbered from 0 in order of joining. Games know seats, never people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat(pub u16);

impl Seat {
    pub fn at(index: usize) -> Self {
        Self(index as u16)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PlayerKind {
    Account,
    Guest,
    Bot,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    #[serde(rename = "sitter")]
    pub kind: PlayerKind,
    /// What this player asked for themselves alone, such as a number of cards.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub preference: Value,
    /// In games where not everyone gets one: how many turns they have had at it this evening.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turns_had: Option<u32>,
}

impl From<PlayerKind> for Entrant {
    fn from(kind: PlayerKind) -> Self {
        Self { kind, preference: Value::Null, turns_had: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeedOrigin {
    Fresh,
    /// The same for everyone on that day.
    Daily(Day),
    /// Taken from a match that the player may have seen.
    Borrowed,
}

/// Everything besides its options that a match starts from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    pub seed: Seed,
    pub origin: SeedOrigin,
    pub entrants: Vec<Entrant>,
    /// How many matches the room has finished before this one.
    pub round: u32,
    /// Drawn once for the room, so that something decided by lot can then alternate.
    pub lot: u32,
    /// What the room's last match left with [`Ledger::leave_for_room`].
    pub room_record: Option<Value>,
    /// What it has drawn from its pack. They are copied, so a changed pack alters no replay.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub entries: Vec<PackEntry>,
    /// Among friends: the longest round trip of any of its players, if that is poor.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slowest_link_ms: Option<u32>,
    /// Only a puzzle has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deal: Option<Deal>,
}

#[cfg(any(test, fuzzing))]
impl Opening {
    pub fn numbered(seed: u64, kinds: &[PlayerKind]) -> Self {
        Self {
            seed: Seed::numbered(seed),
            origin: SeedOrigin::Fresh,
            entrants: kinds.iter().map(|&kind| kind.into()).collect(),
            round: 0,
            lot: 0,
            room_record: None,
            entries: Vec::new(),
            slowest_link_ms: None,
            deal: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input<A> {
    /// A latecomer asks for the next seat.
    Join(Entrant),
    /// Gives up the match.
    Leave(Seat),
    Away(Seat),
    Back(Seat),
    Act(Seat, A),
    /// Only a game in which people write or draw does anything about it.
    Moderate(Moderation),
    /// Only a game that is played in real time does anything about it.
    Timing(Timing),
    /// The deadline has come.
    Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    /// One of its players has a poor round trip, of so many milliseconds.
    SlowLink(u32),
    /// Its clock stood still, and runs again.
    Resumed,
    /// Before it ran again, its clock stood still for so many milliseconds.
    StoodStill(u32),
    /// Its players have stopped its clock.
    Paused,
}

impl<A> Input<A> {
    /// Converts the move, if this is one, to another type.
    pub fn try_map<B, E>(&self, read: impl FnOnce(&A) -> Result<B, E>) -> Result<Input<B>, E> {
        Ok(match *self {
            Self::Join(ref entrant) => Input::Join(entrant.clone()),
            Self::Leave(seat) => Input::Leave(seat),
            Self::Away(seat) => Input::Away(seat),
            Self::Back(seat) => Input::Back(seat),
            Self::Act(seat, ref action) => Input::Act(seat, read(action)?),
            Self::Moderate(moderation) => Input::Moderate(moderation),
            Self::Timing(timing) => Input::Timing(timing),
            Self::Tick => Input::Tick,
        })
    }
}

/// A turn in real time. Its action is the name of the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Steer {
    pub way: &'static str,
    /// The [`Game::progress`] of the view that it was made on, if the client has said.
    pub step: Option<u64>,
}

impl Steer {
    pub fn action(self) -> Value {
        self.way.into()
    }
}

/// How much an accepted input matters, which decides who is shown it and when it is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// The match is as it was.
    Nothing,
    /// No view shows it yet. Any change short of `Durable` is saved within a second.
    Hidden,
    /// Only the sender needs to see it now.
    Own,
    Shown,
    /// On disk before anyone sees it.
    Durable,
}

#[derive(Debug)]
pub struct BotMove<A> {
    pub action: A,
    /// How long a person would take over it.
    pub pause: Duration,
}

/// The round or turn that is being played.
#[derive(Default)]
pub struct Round {
    /// It changes with each round.
    pub number: usize,
    /// The seats that hold something in it that the others must not see.
    pub secret_holders: Vec<Seat>,
    /// Work that has been taken away, by the round that it was made in and its author. `None` is the
    /// pack, as author of a truth.
    pub removed: Vec<(usize, Option<Seat>)>,
}

/// Something in a match that must not show. The conformance suite changes it, and checks that those
/// who may not know it are shown no difference.
#[cfg(test)]
pub enum GameSecret<G> {
    /// Only its own seat may know it, like a hand of dice. Has a name, and a way to change one seat's.
    OfSeat(&'static str, fn(&mut G, Seat, &mut Rng)),
    /// Some seats may know it, like a word that they have guessed. Changing it returns which.
    OfSome(&'static str, fn(&mut G, &mut Rng) -> Vec<Seat>),
    /// Nobody may know it yet, like the seed.
    FromAll(&'static str, fn(&mut G, &mut Rng)),
}

/// A match in progress. It reads no clock and draws no luck but its seed's, so the same inputs at
/// the same times always give the same match. A simple game supplies only what has no default.
pub trait Game: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Stored with every match, so it never changes.
    const ID: &'static str;
    /// A change that would alter a replay raises it, and the catalog goes on listing the older
    /// ones: see [`Self::follow_version`].
    const VERSION: u32 = 1;
    const PROPERTIES: Properties = Properties::DEFAULT;
    /// All that it hides. A seed that it keeps is always one.
    #[cfg(test)]
    const SECRETS: &'static [GameSecret<Self>] = &[];

    type Options: DeserializeOwned;
    type Action: Serialize + DeserializeOwned;
    /// What anyone may see. Built once for each change, and shared.
    type Public: Serialize + Send + Sync + 'static;
    /// What only one seat sees, or `()`. Built for each player, so it must be small.
    type Private: Default + PartialEq + Serialize + Send + Sync + 'static;

    fn start(options: Self::Options, opening: &Opening) -> Result<Self, Refusal>;

    /// The only mutation. A refused input changes nothing. Never called once there is an outcome.
    fn apply(&mut self, now: MatchTime, input: Input<Self::Action>) -> Result<Change, Refusal>;

    fn public(&self) -> Self::Public;

    fn outcome(&self) -> Option<Outcome>;

    fn private(&self, _seat: Seat) -> Self::Private {
        Self::Private::default()
    }

    /// Makes a puzzle for [`Opening::deal`]. It runs on a thread apart, so it may search for a while.
    fn deal(_options: &Self::Options, _luck: Luck) -> Option<Value> {
        None
    }

    /// Whether a state read from disk is one that the other methods can work on. A game needs it if
    /// its types allow a state that would make them panic, such as a seat out of range.
    fn is_sound(&self) -> bool {
        true
    }

    /// Makes a match that has just started follow an older version of the rules.
    fn follow_version(&mut self, _version: u32) {}

    fn outline(_options: &Self::Options, _people: usize) -> Outline {
        Outline::default()
    }

    /// When the next [`Input::Tick`] is due. A tick must move it later, or clear it.
    fn deadline(&self) -> Option<MatchTime> {
        None
    }

    /// The seats whose moves it is waiting for, in a game of turns.
    fn awaited(&self) -> Vec<Seat> {
        Vec::new()
    }

    /// When the time for that seat's move runs out.
    fn turn_ends(&self, _seat: Seat) -> Option<MatchTime> {
        self.deadline()
    }

    /// For a game in which seats hold secrets, or people write or draw.
    fn round(&self) -> Round {
        Round::default()
    }

    /// What anyone may see of this moment once the match is over, in its replay.
    fn revealed(&self) -> Self::Public {
        self.public()
    }

    /// For a finished daily: figures to share that spoil nothing. They are stored, and the game's
    /// `Daily` puts them into words.
    fn share(&self) -> Option<Value> {
        None
    }

    /// What has been done by this moment that could win an award at the end of an evening. It is asked
    /// after every input of a replay, so a feat need only be reported at some point.
    fn feats(&self, _moment: Moment) -> Vec<Feat> {
        Vec::new()
    }

    /// Updates what outlasts the match, in the transaction that stores its result.
    fn settle(&self, _ledger: &mut dyn Ledger) {}

    /// What a house bot does now, knowing only what a player in its seat would.
    fn bot(
        _public: &Self::Public,
        _private: &Self::Private,
        _seat: Seat,
        _rng: &mut Rng,
        _budget: &mut Budget,
    ) -> Option<BotMove<Self::Action>> {
        None
    }

    /// What the house's runner does before the next tick of a daily, to earn that medal.
    fn runner(&self, _medal: Medal) -> Option<Self::Action> {
        None
    }

    /// How far along the match is, by a measure that lets a rival keep pace with it.
    fn progress(&self) -> u64 {
        0
    }

    /// The writing or drawing in a move. A game that has any must also set
    /// [`Properties::removable`].
    fn work_in(_action: &Self::Action) -> Option<Work> {
        None
    }

    /// The answers that the host could strike, in order. One that has been struck is `None`.
    fn answers(_public: &Self::Public) -> &[Option<Arc<str>>] {
        &[]
    }

    /// Judges a text before others see it. The seat is the speaker's, if they have one here.
    fn overhear(&self, _speaker: Option<Seat>, _text: &str) -> Overheard<Self::Action> {
        Overheard::Harmless
    }

    /// Why the seat may say nothing at all just now, if it may not. Every view asks, so keep it quick.
    fn silence(&self, _seat: Seat) -> Option<&'static str> {
        None
    }

    /// Blanks all that the censor hides, in a copy that is only shown.
    fn blank(&mut self, _censor: &Censor) {}
}
