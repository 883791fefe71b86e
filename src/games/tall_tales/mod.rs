//! Tall Tales, the parlour game of dictionary: make up an answer, and find the true one.

mod achievements;
mod answers;
mod html;
mod json;
mod narrator;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod words;

use std::time::Duration;

use clap::ArgMatches;

use self::rules::{Tales, TallTales};
use super::{
    Artwork, Briefing, Cabinet, Library, Mode, PartyGame, PlayRequest, Role, Setup, Variant,
    library::{OPEN_PROMPTS, RARE_WORDS},
    party::{
        Script,
        choices::{self, Bill, PartyChoices},
    },
};
use crate::{
    base::Refusal,
    engine::{PackKind, RoomConfig},
    ui::{Canvas, Hue, Ink},
};

pub struct TallTalesCabinet(pub Library);

impl Bill for Tales {
    const PACK_KIND: PackKind = PackKind::Tales;
    const USUAL_PACK: &'static str = RARE_WORDS;
    const USUAL_ROUNDS: u8 = 5;
    const BLURB: &'static str = "Make up an answer to fool the others, then find the true one. \
        Next you get an invitation to send them.";

    fn length(rounds: u8, people: usize) -> Duration {
        Duration::from_secs(u64::from(rounds) * (65 + 4 * people as u64))
    }
}

impl Cabinet for TallTalesCabinet {
    fn id(&self) -> &'static str {
        Tales::ID
    }

    fn name(&self) -> &'static str {
        Tales::NAME
    }

    fn tagline(&self) -> &'static str {
        "Fool your friends"
    }

    fn hue(&self) -> Hue {
        Hue::Violet
    }

    fn picture(&self, canvas: &mut Canvas) {
        canvas.centred(0, "ZARF?", self.hue().ink().bold());
        canvas.spans(0, 1, &[("1 ", Ink::QUIET), ("a sneeze", Ink::PLAIN)]);
        canvas.text(0, 2, "2 a cup holder", Hue::Gold.fill());
        canvas.spans(0, 3, &[("3 ", Ink::QUIET), ("a sad goat", Ink::PLAIN)]);
    }

    fn variants(&self) -> Vec<Variant> {
        vec![Variant::of::<TallTales, screen::TalesScreen>(&narrator::TalesNarrator)]
    }

    fn artwork(&self) -> Artwork {
        Artwork { emblem: include_str!("emblem.svg"), style: include_str!("style.css") }
    }

    fn options(&self, command: clap::Command) -> clap::Command {
        choices::options::<Tales>(command)
    }

    fn request(&self, line: &ArgMatches) -> Result<PlayRequest, Refusal> {
        PartyChoices::<Tales>::typed(&self.0, line)
    }

    fn modes(&self) -> Vec<Mode> {
        vec![PartyChoices::<Tales>::usual(&self.0).mode()]
    }

    fn party_game(&self, turn: usize) -> PartyGame {
        let pack = [RARE_WORDS, OPEN_PROMPTS][turn % 2];
        PartyGame::of(
            Role::Main,
            (2..=7).map(|rounds| PartyChoices::<Tales>::new(&self.0, pack, rounds)),
        )
    }

    fn briefing(&self) -> Briefing {
        Briefing {
            goal: "Make up an answer to the prompt, good enough to fool the others. Then vote for the \
                   true one, or with no truth for your favourite. The truth is 2 points, and each vote for yours 1.",
            keys: "Type your answer, and press Enter. To vote, type a number.",
            action: None,
            touch: "Type your answer, and send it. To vote, tap an answer.",
        }
    }

    fn setup(&self, config: &RoomConfig) -> Option<Box<dyn Setup>> {
        PartyChoices::<Tales>::read(&self.0, config)
    }
}
