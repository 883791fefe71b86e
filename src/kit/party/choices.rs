//! What can be chosen about a party game: its pack, and how many rounds.

use std::{marker::PhantomData, time::Duration};

use clap::{Arg, ArgAction, ArgMatches, value_parser};

use super::{Bill, MOST_PLAYERS, Options, Party};
use crate::{
    base::{Refusal, text::counted},
    engine::{Access, PackName, ROOM_PACK, RoomConfig, Start},
    kit::{Choices, Library, Mode, PlayRequest, Setup, TypedForm, library::pack_in_words},
};

pub struct PartyChoices<S> {
    library: Library,
    pack: String,
    rounds: u8,
    game: PhantomData<S>,
}

pub fn options<S: Bill>(command: clap::Command) -> clap::Command {
    let (fewest, most) = S::ROUNDS.into_inner();
    let friend = "Open a private room, and show the line to paste to friends. It is always so";
    let pack = format!("One that `packs` lists, or {ROOM_PACK} [default: {}]", S::USUAL_PACK);
    let rounds = format!("{fewest} to {most} [default: {}]", S::USUAL_ROUNDS);
    let in_range = value_parser!(u8).range(i64::from(fewest)..=most.into());
    command.args([
        Arg::new("friend").long("friend").action(ArgAction::SetTrue).help(friend),
        Arg::new("pack").long("pack").value_name("NAME").help(pack),
        Arg::new("rounds").long("rounds").value_name("N").value_parser(in_range).help(rounds),
    ])
}

impl<S: Bill> PartyChoices<S> {
    pub fn new(library: &Library, pack: &str, rounds: u8) -> Self {
        Self { library: library.clone(), pack: pack.into(), rounds, game: PhantomData }
    }

    pub fn usual(library: &Library) -> Self {
        Self::new(library, S::USUAL_PACK, S::USUAL_ROUNDS)
    }

    pub fn read(library: &Library, config: &RoomConfig) -> Option<Box<dyn Setup>> {
        let Options { rounds } = serde_json::from_value(config.options.clone()).ok()?;
        Some(Box::new(Self::new(library, &config.pack.as_ref()?.name, rounds)))
    }
}

impl<S: Bill> Choices for PartyChoices<S> {
    fn request(&self) -> PlayRequest {
        let options = Options { rounds: self.rounds };
        PlayRequest::from(RoomConfig {
            access: Access::Friends,
            start: Start::ByHost,
            fewest_people: S::FEWEST_PLAYERS,
            most_people: MOST_PLAYERS,
            pack: Some(PackName { name: self.pack.clone(), kind: S::PACK_KIND }),
            ..RoomConfig::solo::<Party<S>>(S::ID, "With friends", &options)
        })
    }
}

impl<S: Bill> Setup for PartyChoices<S> {
    fn apply(&mut self, line: &ArgMatches) -> Result<(), Refusal> {
        self.rounds = line.get_one("rounds").copied().unwrap_or(self.rounds);
        let typed = line.get_one::<String>("pack").unwrap_or(&self.pack);
        let needed = S::entries(Options { rounds: self.rounds }, S::FEWEST_PLAYERS);
        self.pack = self.library.choose(S::PACK_KIND, typed, *needed.start())?;
        Ok(())
    }

    fn mode(&self) -> Mode {
        let packs = self.library.names(S::PACK_KIND);
        let form = TypedForm::new(Self::new(&self.library, &self.pack, self.rounds))
            .field("Pack", packs, self.pack.clone(), |game, pack| game.pack = pack)
            .field("Rounds", S::ROUNDS.take(8), self.rounds, |game, count| game.rounds = count);
        let blurb = format!("For {} to {MOST_PLAYERS} people. {}", S::FEWEST_PLAYERS, S::BLURB);
        Mode::new("With friends", &blurb, form)
    }

    fn flags(&self) -> Vec<String> {
        vec![format!("--pack={}", self.pack), format!("--rounds={}", self.rounds)]
    }

    fn summary(&self) -> String {
        format!("{} of {}", counted(self.rounds, "round"), pack_in_words(&self.pack))
    }

    fn differences(&self) -> Vec<String> {
        Vec::new()
    }

    fn length(&self, people: usize) -> Duration {
        S::length(self.rounds, people.clamp(S::FEWEST_PLAYERS, MOST_PLAYERS))
    }
}
