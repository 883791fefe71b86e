//! A match of simultaneous steps: latecomers, absentees, the clock and the places.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    steps::{Presence, Steps},
    teams::Picking,
};
#[cfg(test)]
use crate::engine::GameSecret;
use crate::{
    base::{Refusal, refuse},
    engine::{
        Censor, Change, Entrant, Feat, Game, Input, MatchTime, Moderation, Moment, Opening,
        Outcome, Outline, Overheard, Properties, Round, Seat, Work, places_by,
    },
};

/// Of the rules of every party game.
pub const VERSION: u32 = 2;
/// A seat outlasts its player, so coming and going must not add them for ever.
const MOST_SEATS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub rounds: u8,
    /// Only a game of teams has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teams: Option<Picking>,
}

/// What happens in each step of one game.
pub trait Script: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    const ID: &'static str;
    const NAME: &'static str;
    const FEWEST_PLAYERS: usize;
    /// At one table.
    const MOST_PLAYERS: usize = 16;
    const HAS_TEAMS: bool = false;
    /// Whether matches were stored under version 1 of the rules.
    const HAD_VERSION_1: bool = false;
    const ROUNDS: RangeInclusive<u8>;
    /// [`PartyGame`] adds the properties about latecomers and absentees.
    const PROPERTIES: Properties;
    #[cfg(test)]
    const SECRETS: &'static [GameSecret<PartyGame<Self>>];

    type Action: Serialize + DeserializeOwned;
    type Public: Serialize + Send + Sync + 'static;
    type Private: Default + PartialEq + Serialize + Send + Sync + 'static;

    /// With so many people: the fewest entries of its pack that it can play with, and the most.
    fn entries(options: Options, _people: usize) -> RangeInclusive<usize> {
        options.rounds.into()..=options.rounds.into()
    }

    /// Begins the first step.
    fn start(options: Options, opening: &Opening, steps: &mut Steps) -> Result<Self, Refusal>;

    /// A refused move changes nothing.
    fn act(
        &mut self,
        steps: &mut Steps,
        now: MatchTime,
        seat: Seat,
        action: Self::Action,
    ) -> Result<Change, Refusal>;

    /// It ignores what does not apply to it.
    fn moderate(
        &mut self,
        steps: &mut Steps,
        now: MatchTime,
        moderation: Moderation,
    ) -> Result<Change, Refusal>;

    /// Begins the next step, or finishes the match.
    fn end_step(&mut self, steps: &mut Steps, now: MatchTime);

    /// The next time, within the step, at which something happens by itself.
    fn cue(&self, _steps: &Steps) -> Option<MatchTime> {
        None
    }

    /// The time of the [`Self::cue`] has come. This must move the cue later, or clear it.
    fn follow_cue(&mut self, _steps: &mut Steps, _now: MatchTime) {}

    fn welcome(&mut self, _steps: &mut Steps, _seat: Seat, _entrant: &Entrant) {}

    /// Adds its facts to an outcome that has the places.
    fn complete(&self, outcome: &mut Outcome);

    fn public(&self) -> Self::Public;

    fn private(&self, seat: Seat) -> Self::Private;

    fn is_sound(&self, steps: &Steps) -> bool;

    // The rest are as in `Game`.

    fn round(&self, steps: &Steps) -> Round;

    fn feats(&self, _steps: &Steps, _moment: Moment) -> Vec<Feat> {
        Vec::new()
    }

    fn work_in(action: &Self::Action) -> Option<Work>;

    fn answers(_public: &Self::Public) -> &[Option<Arc<str>>] {
        &[]
    }

    fn silence(&self, _seat: Seat) -> Option<&'static str> {
        None
    }

    fn overhear(
        &self,
        _steps: &Steps,
        _speaker: Option<Seat>,
        _text: &str,
    ) -> Overheard<Self::Action> {
        Overheard::Harmless
    }

    fn blank(&mut self, censor: &Censor);
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PartyGame<S> {
    pub steps: Steps,
    pub script: S,
}

#[derive(Serialize)]
pub struct PartyView<V> {
    pub steps: Steps,
    pub game: V,
}

impl<S: Script> PartyGame<S> {
    fn set_presence(&mut self, seat: Seat, presence: Presence) -> Result<Change, Refusal> {
        self.check_seat(seat)?;
        if !self.steps.set_presence(seat, presence) {
            return Ok(Change::Nothing);
        } else if self.steps.still_in().count() < 2 {
            self.steps.finish();
        }
        Ok(if presence == Presence::Left { Change::Durable } else { Change::Shown })
    }

    fn check_seat(&self, seat: Seat) -> Result<(), Refusal> {
        if self.steps.has(seat) { Ok(()) } else { Err("You have no seat in this match".into()) }
    }

    /// Carries out all that is due by now. Returns whether anything was.
    fn move_on(&mut self, now: MatchTime) -> bool {
        let mut has_moved = false;
        while self.deadline().is_some_and(|due| due <= now) {
            if self.steps.ends().is_some_and(|end| end <= now) {
                self.script.end_step(&mut self.steps, now);
            } else {
                self.script.follow_cue(&mut self.steps, now);
            }
            has_moved = true;
        }
        has_moved
    }
}

impl<S: Script> Game for PartyGame<S> {
    const ID: &'static str = S::ID;
    const VERSION: u32 = VERSION;
    const PROPERTIES: Properties = Properties {
        takes_latecomers: true,
        grace: Duration::from_secs(30),
        fewest_present: Some(S::FEWEST_PLAYERS),
        ..S::PROPERTIES
    };
    #[cfg(test)]
    const SECRETS: &'static [GameSecret<Self>] = S::SECRETS;

    type Options = Options;
    type Action = S::Action;
    type Public = PartyView<S::Public>;
    type Private = S::Private;

    fn start(options: Options, opening: &Opening) -> Result<Self, Refusal> {
        if !(S::FEWEST_PLAYERS..=S::MOST_PLAYERS).contains(&opening.entrants.len()) {
            refuse!(
                "{game} takes {fewest} to {most} players",
                most = S::MOST_PLAYERS,
                game = S::NAME,
                fewest = S::FEWEST_PLAYERS
            );
        } else if !S::ROUNDS.contains(&options.rounds) {
            refuse!(Invalid: "{game} has up to {most} rounds", game = S::NAME, most = S::ROUNDS.end());
        }
        let mut steps = Steps::new(Self::VERSION);
        for _ in &opening.entrants {
            steps.add_player();
        }
        Ok(Self { script: S::start(options, opening, &mut steps)?, steps })
    }

    fn apply(&mut self, now: MatchTime, input: Input<S::Action>) -> Result<Change, Refusal> {
        let change = match input {
            Input::Join(entrant) => {
                if self.steps.still_in().count() >= S::MOST_PLAYERS
                    || self.steps.count() >= MOST_SEATS
                {
                    refuse!("This match is full: you are in the next one");
                }
                let seat = self.steps.add_player();
                self.script.welcome(&mut self.steps, seat, &entrant);
                Change::Shown
            }
            Input::Leave(seat) => self.set_presence(seat, Presence::Left)?,
            Input::Away(seat) => self.set_presence(seat, Presence::AwaySince(now))?,
            Input::Back(seat) => self.set_presence(seat, Presence::Here)?,
            Input::Act(seat, action) => {
                self.check_seat(seat)?;
                self.script.act(&mut self.steps, now, seat, action)?
            }
            Input::Moderate(moderation) => {
                moderation.seat().map_or(Ok(()), |seat| self.check_seat(seat))?;
                self.script.moderate(&mut self.steps, now, moderation)?
            }
            Input::Timing(_) => return Ok(Change::Nothing),
            Input::Tick => Change::Nothing,
        };
        Ok(if self.move_on(now) { Change::Durable } else { change })
    }

    fn deadline(&self) -> Option<MatchTime> {
        let end = self.steps.ends()?;
        Some(self.script.cue(&self.steps).map_or(end, |cue| cue.min(end)))
    }

    fn public(&self) -> Self::Public {
        PartyView { steps: self.steps.clone(), game: self.script.public() }
    }

    fn private(&self, seat: Seat) -> S::Private {
        self.script.private(seat)
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.steps.due().is_some() {
            return None;
        }
        let merit = |seat| {
            let player = self.steps.player(seat);
            (player.presence != Presence::Left, player.points)
        };
        let places = places_by(self.steps.count(), merit);
        let has_scored = |seat: &Seat| self.steps.player(*seat).points > 0;
        let idle = self.steps.players().filter(|(_, player)| !player.has_ever_acted);
        let mut outcome = Outcome {
            winners: places[0].iter().copied().filter(has_scored).collect(),
            barely_played: idle.map(|(seat, _)| seat).collect(),
            places,
            ..Outcome::default()
        };
        self.script.complete(&mut outcome);
        Some(outcome)
    }

    fn is_sound(&self) -> bool {
        (S::FEWEST_PLAYERS..=MOST_SEATS).contains(&self.steps.count())
            && self.steps.is_sound()
            && self.script.is_sound(&self.steps)
    }

    fn awaited(&self) -> Vec<Seat> {
        self.steps.awaited().collect()
    }

    fn follow_version(&mut self, version: u32) {
        self.steps.version = version;
    }

    fn outline(options: &Options, people: usize) -> Outline {
        Outline { entries: S::entries(*options, people), ..Outline::default() }
    }

    fn turn_ends(&self, _: Seat) -> Option<MatchTime> {
        self.steps.due()
    }

    fn round(&self) -> Round {
        self.script.round(&self.steps)
    }

    fn feats(&self, moment: Moment) -> Vec<Feat> {
        self.script.feats(&self.steps, moment)
    }

    fn work_in(action: &S::Action) -> Option<Work> {
        S::work_in(action)
    }

    fn answers(public: &Self::Public) -> &[Option<Arc<str>>] {
        S::answers(&public.game)
    }

    fn silence(&self, seat: Seat) -> Option<&'static str> {
        self.script.silence(seat)
    }

    fn overhear(&self, speaker: Option<Seat>, text: &str) -> Overheard<S::Action> {
        self.script.overhear(&self.steps, speaker, text)
    }

    fn blank(&mut self, censor: &Censor) {
        self.script.blank(censor);
    }
}
