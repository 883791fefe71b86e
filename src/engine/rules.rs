//! Games with their types erased, for the modules that must serve games they cannot name.

use std::{any::Any, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[cfg(test)]
use super::GameSecret;
use super::{
    Achievement, BotMove, Budget, Censor, Change, Feat, Game, Input, Ledger, Luck, MatchTime,
    Medal, Moment, Opening, Outcome, Outline, Overheard, Properties, Rng, Round, Seat, Work,
};
use crate::base::{Refusal, refuse};

/// A game's options, action or view as JSON.
pub fn erased(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("game types are plain data")
}

/// A game's `Public` or `Private`.
#[derive(Clone)]
pub struct View {
    value: Arc<dyn Any + Send + Sync>,
    is_equal: fn(&Self, &Self) -> bool,
}

impl View {
    /// For a view that is shared, and too large to be worth comparing.
    pub fn of(view: impl Any + Send + Sync) -> Self {
        Self { value: Arc::new(view), is_equal: |a, b| Arc::ptr_eq(&a.value, &b.value) }
    }

    /// For a view that is built afresh whenever anything in the room changes, such as its chat.
    fn comparable<T: Any + PartialEq + Send + Sync>(view: T) -> Self {
        Self {
            value: Arc::new(view),
            is_equal: |a, b| b.value.downcast_ref() == Some(a.get::<T>()),
        }
    }

    /// Whether they are known to be the same.
    pub fn is(&self, other: &Self) -> bool {
        (self.is_equal)(self, other)
    }

    /// Panics on another game's view, which only a miswired catalog could cause.
    pub fn get<T: 'static>(&self) -> &T {
        self.value.downcast_ref().expect("a view goes only to its own game")
    }
}

/// Any [`Game`], with its types erased. The methods are explained there.
pub trait Match: Send + Sync {
    fn apply(&mut self, now: MatchTime, input: &Input<Value>) -> Result<Change, Refusal>;
    fn deadline(&self) -> Option<MatchTime>;
    fn public(&self) -> View;
    fn private(&self, seat: Seat) -> View;
    fn revealed(&self) -> View;
    /// A copy for each of the game's secrets, in which that one is changed.
    #[cfg(test)]
    fn change_secrets(&self, seat: Seat, rng: &mut Rng) -> Vec<ChangedSecret>;
    /// Both views, for a seat or for a watcher.
    #[cfg(test)]
    fn views_in_json(&self, seat: Option<Seat>) -> Value;
    fn outcome(&self) -> Option<Outcome>;
    fn awaited(&self) -> Vec<Seat>;
    fn turn_ends(&self, seat: Seat) -> Option<MatchTime>;
    fn round(&self) -> Round;
    fn progress(&self) -> u64;
    fn feats(&self, moment: Moment) -> Vec<Feat>;
    fn settle(&self, ledger: &mut dyn Ledger);
    fn bot(
        &self,
        public: &View,
        seat: Seat,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Option<BotMove<Value>>;
    fn runner(&self, medal: Medal) -> Option<Value>;
    /// A copy to be shown in its place. `None` if there is nothing to hide.
    fn censored(&self, censor: &Censor) -> Option<Box<dyn Match>>;
    fn overhear(&self, seat: Option<Seat>, line: &str) -> Overheard<Value>;
    fn silence(&self, seat: Seat) -> Option<&'static str>;
    fn achievements(&self) -> &'static [Achievement];
    fn share(&self) -> Option<Value>;
    fn snapshot(&self) -> String;
    fn duplicate(&self) -> Box<dyn Match>;
    /// A copy to which the input has been applied, and how that went.
    fn after(
        &self,
        now: MatchTime,
        input: &Input<Value>,
    ) -> (Arc<dyn Match>, Result<Change, Refusal>);
}

#[cfg(test)]
pub struct ChangedSecret {
    pub name: &'static str,
    /// The seats that may know it.
    pub keepers: Vec<Seat>,
    pub game: Box<dyn Match>,
}

struct Erased<G>(G);

impl<G: Game> Match for Erased<G> {
    fn apply(&mut self, now: MatchTime, input: &Input<Value>) -> Result<Change, Refusal> {
        if self.0.outcome().is_some() {
            refuse!("The game is over");
        }
        let Ok(input) = input.try_map(|action| G::Action::deserialize(action)) else {
            refuse!(Invalid: "That is not a move in this game");
        };
        self.0.apply(now, input)
    }

    fn deadline(&self) -> Option<MatchTime> {
        self.0.deadline()
    }

    fn public(&self) -> View {
        View::of(self.0.public())
    }

    fn private(&self, seat: Seat) -> View {
        View::comparable(self.0.private(seat))
    }

    fn revealed(&self) -> View {
        View::of(self.0.revealed())
    }

    #[cfg(test)]
    fn change_secrets(&self, seat: Seat, rng: &mut Rng) -> Vec<ChangedSecret> {
        let changed = |secret: &GameSecret<G>| {
            let mut game = self.0.clone();
            let (name, keepers) = match *secret {
                GameSecret::OfSeat(name, change) => {
                    change(&mut game, seat, rng);
                    (name, vec![seat])
                }
                GameSecret::OfSome(name, change) => (name, change(&mut game, rng)),
                GameSecret::FromAll(name, change) => {
                    change(&mut game, rng);
                    (name, Vec::new())
                }
            };
            ChangedSecret { name, keepers, game: Box::new(Self(game)) }
        };
        G::SECRETS.iter().map(changed).collect()
    }

    #[cfg(test)]
    fn views_in_json(&self, seat: Option<Seat>) -> Value {
        erased(&(self.0.public(), seat.map(|seat| self.0.private(seat))))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn awaited(&self) -> Vec<Seat> {
        self.0.awaited()
    }

    fn turn_ends(&self, seat: Seat) -> Option<MatchTime> {
        self.0.turn_ends(seat)
    }

    fn round(&self) -> Round {
        self.0.round()
    }

    fn progress(&self) -> u64 {
        self.0.progress()
    }

    fn feats(&self, moment: Moment) -> Vec<Feat> {
        self.0.feats(moment)
    }

    fn settle(&self, ledger: &mut dyn Ledger) {
        self.0.settle(ledger);
    }

    fn bot(
        &self,
        public: &View,
        seat: Seat,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Option<BotMove<Value>> {
        let BotMove { action, pause } =
            G::bot(public.get(), &self.0.private(seat), seat, rng, budget)?;
        Some(BotMove { action: erased(&action), pause })
    }

    fn runner(&self, medal: Medal) -> Option<Value> {
        self.0.runner(medal).map(|action| erased(&action))
    }

    fn censored(&self, censor: &Censor) -> Option<Box<dyn Match>> {
        if censor.is_empty() || !G::PROPERTIES.is_moderated() {
            return None;
        }
        let mut copy = self.0.clone();
        copy.blank(censor);
        Some(Box::new(Self(copy)))
    }

    fn silence(&self, seat: Seat) -> Option<&'static str> {
        self.0.silence(seat)
    }

    fn overhear(&self, seat: Option<Seat>, line: &str) -> Overheard<Value> {
        match self.0.overhear(seat, line) {
            Overheard::Harmless => Overheard::Harmless,
            Overheard::Spoiler => Overheard::Spoiler,
            Overheard::Move(action) => Overheard::Move(erased(&action)),
        }
    }

    fn achievements(&self) -> &'static [Achievement] {
        G::PROPERTIES.achievements
    }

    fn share(&self) -> Option<Value> {
        self.0.share()
    }

    fn snapshot(&self) -> String {
        serde_json::to_string(&self.0).expect("game types are plain data")
    }

    fn duplicate(&self) -> Box<dyn Match> {
        Box::new(Self(self.0.clone()))
    }

    fn after(
        &self,
        now: MatchTime,
        input: &Input<Value>,
    ) -> (Arc<dyn Match>, Result<Change, Refusal>) {
        let mut copy = Self(self.0.clone());
        let applied = copy.apply(now, input);
        (Arc::new(copy), applied)
    }
}

type MatchOrRefusal = Result<Box<dyn Match>, Refusal>;

/// One version of one game's rules: how to start a match, and how to read a saved one.
#[derive(Clone, Copy)]
pub struct Rules {
    pub id: &'static str,
    pub version: u32,
    pub properties: &'static Properties,
    /// False if the host has switched the game off. Its matches can then only be read.
    pub is_offered: bool,
    pub outline: fn(options: &Value, people: usize) -> Outline,
    pub deal: fn(options: &Value, Luck) -> Option<Value>,
    pub work_in: fn(action: &Value) -> Option<Work>,
    pub answers: fn(public: &View) -> &[Option<Arc<str>>],
    pub start: fn(options: &Value, &Opening) -> MatchOrRefusal,
    pub restore: fn(snapshot: &str) -> MatchOrRefusal,
}

fn start<G: Game>(options: &Value, opening: &Opening, version: u32) -> MatchOrRefusal {
    let mut game = match G::Options::deserialize(options) {
        Ok(options) => G::start(options, opening)?,
        Err(error) => refuse!(Invalid: "Those options make no game: {error}"),
    };
    game.follow_version(version);
    Ok(Box::new(Erased(game)))
}

impl Rules {
    /// For the saves and replays that were made under an earlier version.
    pub fn older<G: Game, const VERSION: u32>() -> Self {
        let start = |options: &Value, opening: &Opening| start::<G>(options, opening, VERSION);
        Self { version: VERSION, start, ..Self::of::<G>() }
    }

    /// The opening, with any puzzle that a room would have had dealt for it.
    #[cfg(any(test, fuzzing))]
    pub fn dealt(&self, options: &Value, opening: Opening) -> Opening {
        let puzzle = (self.deal)(options, opening.seed.into());
        Opening { deal: puzzle.map(|puzzle| super::Deal { puzzle, is_retry: false }), ..opening }
    }

    pub fn of<G: Game>() -> Self {
        Self {
            id: G::ID,
            version: G::VERSION,
            properties: &G::PROPERTIES,
            is_offered: true,
            outline: |options, people| {
                let options = G::Options::deserialize(options);
                options.map(|options| G::outline(&options, people)).unwrap_or_default()
            },
            deal: |options, luck| G::deal(&G::Options::deserialize(options).ok()?, luck),
            work_in: |action| {
                // It is asked of every move, so a game that has no work must not read each again.
                G::PROPERTIES.removable.first()?;
                G::work_in(&G::Action::deserialize(action).ok()?)
            },
            answers: |public| G::answers(public.get()),
            start: |options, opening| start::<G>(options, opening, G::VERSION),
            restore: |snapshot| match serde_json::from_str::<G>(snapshot) {
                Ok(game) if game.is_sound() => Ok(Box::new(Erased(game))),
                Ok(_) => {
                    refuse!(Unavailable: "The saved game is damaged: it holds an impossible position")
                }
                Err(error) => refuse!(Unavailable: "The saved game is damaged: {error}"),
            },
        }
    }
}

/// Every version of every game's rules.
#[derive(Clone)]
pub struct Rulebook(pub Arc<[Rules]>);

impl Rulebook {
    /// The rules that new matches use.
    pub fn newest(&self, id: &str) -> Result<Rules, Refusal> {
        let versions = self.0.iter().filter(|rules| rules.id == id);
        match versions.max_by_key(|rules| rules.version) {
            Some(rules) => Ok(*rules),
            None => refuse!(Unavailable: "This arcade has no game called {id}"),
        }
    }

    pub fn exact(&self, id: &str, version: u32) -> Result<Rules, Refusal> {
        match self.0.iter().find(|rules| rules.id == id && rules.version == version) {
            Some(rules) => Ok(*rules),
            None => refuse!(Unavailable: "This arcade lacks version {version} of {id}"),
        }
    }
}

/// A save that names no version is from the first.
pub fn first_version() -> u32 {
    1
}
