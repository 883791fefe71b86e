//! Bingo with 75 balls or 90, in public halls and private ones.

mod achievements;
mod card;
mod card_face;
mod choices;
mod config;
mod dauber;
mod draw;
mod html;
mod jackpot;
mod json;
mod narrator;
mod nicknames;
mod panels;
mod pattern;
mod rules;
mod screen;
mod strip;
#[cfg(test)]
mod tests;
mod view;
mod word_card;
mod words;

use clap::{ArgMatches, Args};

pub use self::config::Config;
use self::{
    card::{Balls, Card},
    card_face::{Face, Spread},
    choices::{Arguments, PrivateHallChoices, PublicHallChoices, public_mode},
    config::Hall,
    rules::{Bingo, Options},
};
use crate::{
    base::{Refusal, refuse, text},
    engine::{Leaderboard, Ranking, RoomConfig, Rules, Seed},
    kit::{
        Artwork, Briefing, Cabinet, Choices, Library, Mode, PartyGame, PlayRequest, Role, Setup,
        Variant, choices::parsed,
    },
    ui::{Canvas, Hue, Ink},
};

const ID: &str = "bingo";
const TICKETS_BOARD: Leaderboard = Leaderboard {
    prize: Some("ticket"),
    ..Leaderboard::new("tickets", "Tickets won", "Tickets", Ranking::Total)
};

pub struct BingoCabinet {
    halls: Vec<Hall>,
    library: Library,
}

impl BingoCabinet {
    pub fn new(config: &Config, library: &Library) -> Self {
        Self { halls: config.halls.0.clone(), library: library.clone() }
    }

    fn hall(&self, name: Option<&str>) -> Result<&Hall, Refusal> {
        let wanted = |hall: &&Hall| {
            name.is_none_or(|wanted| hall.name.to_lowercase() == wanted.to_lowercase())
        };
        match self.halls.iter().find(wanted) {
            Some(hall) => Ok(hall),
            None => refuse!(
                NotFound: "There is no hall called {}. The halls are {}",
                text::quoted(name.unwrap_or_default()),
                text::listed(self.halls.iter().map(|hall| &hall.name))
            ),
        }
    }
}

impl Cabinet for BingoCabinet {
    fn id(&self) -> &'static str {
        ID
    }

    fn name(&self) -> &'static str {
        "Bingo"
    }

    fn tagline(&self) -> &'static str {
        "Everyone, one caller"
    }

    fn hue(&self) -> Hue {
        Hue::Orange
    }

    fn picture(&self, canvas: &mut Canvas) {
        let rows = [
            [" 7", "22", "31", "58", "64"],
            ["12", "19", " ★", "47", "70"],
            [" 3", "28", "44", "52", "75"],
        ];
        for column in 0..5 {
            let hue = card_face::column_hue(column);
            let x = column as i32 * 3;
            canvas.text(x + 1, 0, card::LETTERS[column], hue.ink().bold());
            for (y, row) in (1..).zip(rows) {
                let marked = y == 2 || (column as i32 + y) % 4 == 0;
                canvas.text(x, y, row[column], if marked { hue.fill() } else { Ink::PLAIN });
            }
        }
    }

    fn preview(&self, canvas: &mut Canvas, config: &RoomConfig) {
        let Ok(Options { balls, rotation, .. }) = serde_json::from_value(config.options.clone())
        else {
            return;
        };
        let Some(&pattern) = rotation.first().and_then(|stages| stages.first()) else { return };
        let Some(spread) = Spread::fitting(balls, 1, canvas.width, canvas.height) else {
            return panels::draw_pattern(canvas, pattern, balls);
        };
        let card = Card::deal(balls, 1, &mut Seed([0; 32]).rng("preview", 0))[0];
        let shape = card.cells().filter(|cell| pattern.shapes(balls)[0] >> cell & 1 == 1);
        let marked = Balls::from(shape.filter_map(|cell| card.at(cell)).collect::<Vec<_>>());
        let owner = pattern.short_name(balls);
        let face = Face {
            card: &card,
            owner,
            own: false,
            mark: None,
            pattern,
            marked,
            winning: 0,
            newest: None,
            cursor: None,
        };
        let (width, height) = spread.size(1);
        spread.draw(&mut canvas.middle(width, height), &face);
    }

    fn variants(&self) -> Vec<Variant> {
        let newest = Variant::of::<Bingo, screen::BingoScreen>(&narrator::BingoNarrator);
        vec![newest, Variant { rules: Rules::older::<Bingo, 1>(), ..newest }]
    }

    fn artwork(&self) -> Artwork {
        Artwork { emblem: include_str!("emblem.svg"), style: include_str!("style.css") }
    }

    fn boards(&self) -> &'static [Leaderboard] {
        &[TICKETS_BOARD]
    }

    fn options(&self, command: clap::Command) -> clap::Command {
        Arguments::augment_args(command)
    }

    fn request(&self, line: &ArgMatches) -> Result<PlayRequest, Refusal> {
        let asked: Arguments = parsed(line)?;
        if asked.friend {
            let mut private = PrivateHallChoices::usual(&self.library);
            private.apply(line)?;
            return Ok(private.request());
        }
        let hall = self.hall(asked.hall.as_deref())?.clone();
        Ok(PublicHallChoices { hall, cards: asked.cards.map(usize::from) }.request())
    }

    fn modes(&self) -> Vec<Mode> {
        self.halls
            .iter()
            .map(public_mode)
            .chain([PrivateHallChoices::usual(&self.library).mode()])
            .collect()
    }

    fn setup(&self, config: &RoomConfig) -> Option<Box<dyn Setup>> {
        Some(Box::new(PrivateHallChoices::read(config, &self.library)?))
    }

    fn party_game(&self, turn: usize) -> PartyGame {
        PartyGame::of(Role::Opener, [PrivateHallChoices::party_game(&self.library, turn)])
    }

    fn briefing(&self) -> Briefing {
        Briefing {
            goal: "Everyone hears the same calls. The first to complete the pattern on their card wins. \
                   Where you mark your own card, only what you have marked counts.",
            keys: "Type each call that is on your card, or click it.",
            action: Some(dauber::CLAIM),
            touch: "Tap each call that is on your card. Then tap Bingo.",
        }
    }
}
