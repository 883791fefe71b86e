//! A party game's entry in the catalog.

use std::{marker::PhantomData, ops::RangeInclusive, time::Duration};

use clap::ArgMatches;

use super::{
    Party, Script,
    choices::{self, PartyChoices},
};
use crate::{
    base::Refusal,
    engine::{PackKind, RoomConfig, Rules},
    kit::{
        Artwork, Briefing, Cabinet, Choices, Library, Mode, PartyGame, PlayRequest, Role, Setup,
        Variant,
    },
    ui::{Canvas, Hue},
};

/// What a party game tells the lobby and its set-up screen.
pub trait Bill: Script {
    const TAGLINE: &'static str;
    const HUE: Hue;
    const ARTWORK: Artwork;
    const BLURB: &'static str;
    const BRIEFING: Briefing;
    const PACK_KIND: PackKind;
    const USUAL_PACK: &'static str;
    const USUAL_ROUNDS: u8;
    /// A game night takes these packs in turn, with as many rounds as suit its length.
    const NIGHT_PACKS: &'static [&'static str];
    const NIGHT_ROUNDS: RangeInclusive<u8>;

    fn picture(canvas: &mut Canvas);

    fn variant() -> Variant;

    /// Roughly.
    fn length(rounds: u8, people: usize) -> Duration;
}

pub struct PartyCabinet<S> {
    library: Library,
    game: PhantomData<S>,
}

impl<S> PartyCabinet<S> {
    pub fn new(library: &Library) -> Self {
        Self { library: library.clone(), game: PhantomData }
    }
}

impl<S: Bill> Cabinet for PartyCabinet<S> {
    fn id(&self) -> &'static str {
        S::ID
    }

    fn name(&self) -> &'static str {
        S::NAME
    }

    fn tagline(&self) -> &'static str {
        S::TAGLINE
    }

    fn hue(&self) -> Hue {
        S::HUE
    }

    fn picture(&self, canvas: &mut Canvas) {
        S::picture(canvas);
    }

    fn variants(&self) -> Vec<Variant> {
        let newest = S::variant();
        vec![newest, Variant { rules: Rules::older::<Party<S>, 1>(), ..newest }]
    }

    fn artwork(&self) -> Artwork {
        S::ARTWORK
    }

    fn options(&self, command: clap::Command) -> clap::Command {
        choices::options::<S>(command)
    }

    fn request(&self, line: &ArgMatches) -> Result<PlayRequest, Refusal> {
        let mut choices = PartyChoices::<S>::usual(&self.library);
        choices.apply(line)?;
        Ok(choices.request())
    }

    fn modes(&self) -> Vec<Mode> {
        vec![PartyChoices::<S>::usual(&self.library).mode()]
    }

    fn party_game(&self, turn: usize) -> PartyGame {
        let pack = S::NIGHT_PACKS[turn % S::NIGHT_PACKS.len()];
        let setups =
            S::NIGHT_ROUNDS.map(|rounds| PartyChoices::<S>::new(&self.library, pack, rounds));
        PartyGame::of(Role::Main, setups)
    }

    fn briefing(&self) -> Briefing {
        S::BRIEFING
    }

    fn setup(&self, config: &RoomConfig) -> Option<Box<dyn Setup>> {
        PartyChoices::<S>::read(&self.library, config)
    }
}
