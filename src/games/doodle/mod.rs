//! Doodle: one draws, and the rest race to guess what it is.

mod achievements;
mod gallery;
mod html;
mod json;
mod narrator;
mod pencil;
mod picture;
mod raster;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod turn;
mod word;
mod words;

use std::time::Duration;

use clap::ArgMatches;

use self::rules::{Doodle, Studio};
use super::{
    Artwork, Briefing, Cabinet, Library, Mode, PartyGame, PlayRequest, Role, Setup, Variant,
    library::THINGS,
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

pub struct DoodleCabinet(pub Library);

impl Bill for Studio {
    const PACK_KIND: PackKind = PackKind::Words;
    const USUAL_PACK: &'static str = THINGS;
    const USUAL_ROUNDS: u8 = 2;
    const BLURB: &'static str = "One draws, and the rest race to guess it. \
        Next you get an invitation to send them.";

    fn length(rounds: u8, people: usize) -> Duration {
        Duration::from_secs(60 * rules::turns(rounds, people) as u64)
    }
}

impl Cabinet for DoodleCabinet {
    fn id(&self) -> &'static str {
        Studio::ID
    }

    fn name(&self) -> &'static str {
        Studio::NAME
    }

    fn tagline(&self) -> &'static str {
        "Draw it, guess it"
    }

    fn hue(&self) -> Hue {
        Hue::Blue
    }

    fn picture(&self, canvas: &mut Canvas) {
        canvas.text(1, 0, " ▄▀▀▄", Hue::Red.ink());
        canvas.text(1, 1, "█▀▀▀▀█", Hue::Orange.ink());
        canvas.text(1, 2, "█▄██▄█", Hue::Orange.ink());
        canvas.text(10, 0, "▄█▄", Hue::Gold.ink());
        canvas.text(10, 1, " ▀", Hue::Gold.ink());
        canvas.centred(3, "_ O _ _ E", Ink::BOLD);
    }

    fn variants(&self) -> Vec<Variant> {
        vec![Variant::of::<Doodle, screen::DoodleScreen>(&narrator::DoodleNarrator)]
    }

    fn artwork(&self) -> Artwork {
        Artwork { emblem: include_str!("emblem.svg"), style: include_str!("style.css") }
    }

    fn options(&self, command: clap::Command) -> clap::Command {
        choices::options::<Studio>(command)
    }

    fn request(&self, line: &ArgMatches) -> Result<PlayRequest, Refusal> {
        PartyChoices::<Studio>::typed(&self.0, line)
    }

    fn modes(&self) -> Vec<Mode> {
        vec![PartyChoices::<Studio>::usual(&self.0).mode()]
    }

    fn party_game(&self, _turn: usize) -> PartyGame {
        PartyGame::of(
            Role::Main,
            Studio::ROUNDS.map(|rounds| PartyChoices::<Studio>::new(&self.0, THINGS, rounds)),
        )
    }

    fn briefing(&self) -> Briefing {
        Briefing {
            goal: "One of you draws a secret word, and the rest race to guess it. The first right guess is \
                   3 points, the second 2 and later ones 1. The drawer gets 1 for each, up to 3.",
            keys: "Type guesses, each with Enter. Draw by dragging the mouse, or with the arrows.",
            action: None,
            touch: "Type your guesses. Draw with a finger.",
        }
    }

    fn setup(&self, config: &RoomConfig) -> Option<Box<dyn Setup>> {
        PartyChoices::<Studio>::read(&self.0, config)
    }
}
