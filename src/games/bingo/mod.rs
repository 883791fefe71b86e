//! Bingo with 75 balls or 90, in public halls and private ones.

mod achievements;
mod card;
mod card_face;
mod config;
mod dauber;
mod draw;
mod jackpot;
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
mod words;

use std::time::Duration;

use clap::{ArgMatches, Args, value_parser};
use serde_json::Value;

pub use self::config::Config;
use self::{
    card::{Balls, Card, Style},
    card_face::{Face, Spread},
    config::{Hall, Pace},
    pattern::Pattern,
    rules::{Bingo, Daub, Options, Preference},
};
use super::{Cabinet, Choice, Mode, PlayRequest, Setup, Variant, cabinet::parsed};
use crate::{
    base::{Refusal, refuse, text},
    engine::{Access, Leaderboard, Ranking, RoomConfig, Seed, Start, erased},
    ui::{Canvas, Hue, Ink},
};

const ID: &str = "bingo";
const TICKETS_BOARD: Leaderboard =
    Leaderboard::new("tickets", "Tickets won", "Tickets", Ranking::Total);
const HOUSE_FILLS_TO: usize = 6;
const STAGED: &str = "staged";
/// As a pattern, so that the set-up screen cannot offer the 90-ball game with another.
const NINETY_BALLS: &str = "90-ball";

#[derive(Args)]
struct Arguments {
    /// The public hall to sit in; `rooms` lists them
    #[arg(long, value_name = "NAME", conflicts_with = "friend")]
    hall: Option<String>,
    /// How many cards, 1 to 3
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=3))]
    cards: Option<u8>,
    /// Open a private hall, and show the line to paste to friends
    #[arg(long)]
    friend: bool,
    /// With --friend: seconds between calls, 0.05 to 30 [default: 3]
    #[arg(long, value_name = "SECONDS", requires = "friend")]
    pace: Option<Pace>,
    /// With --friend: line, two-lines, four-corners, x, postage-stamp, frame, blackout, or staged
    /// for line, then two lines, then blackout [default: line]
    #[arg(long, value_name = "NAME", requires = "friend", value_parser = stages)]
    pattern: Option<Stages>,
    /// With --friend: 75, or 90 for tickets that play one line, two lines and a full house
    #[arg(long, value_name = "N", requires = "friend", overrides_with = "pattern", value_parser = style)]
    balls: Option<Style>,
    /// With --friend: who marks the cards [default: auto]
    #[arg(long, value_name = "HOW", requires = "friend", ignore_case = true)]
    daub: Option<Daub>,
    /// With --friend: how many house bots join in, 0 to 5
    #[arg(long, value_name = "N", requires = "friend", value_parser = value_parser!(u8).range(0..=5))]
    #[arg(num_args = 0..=1, default_missing_value = "5")]
    house_bots: Option<u8>,
}

#[derive(Clone)]
struct Stages(Style, Vec<Pattern>);

fn style(balls: &str) -> Result<Style, Refusal> {
    balls.parse().unwrap_or(0).try_into()
}

impl From<Style> for Stages {
    fn from(style: Style) -> Self {
        Self(style, if style.is_usual() { vec![Pattern::Line] } else { Pattern::STAGES.into() })
    }
}

fn stages(name: &str) -> Result<Stages, Refusal> {
    Ok(Stages(
        Style::SeventyFive,
        match name.to_ascii_lowercase().replace([' ', '_'], "-").as_str() {
            NINETY_BALLS => return Ok(Style::Ninety.into()),
            STAGED => Pattern::STAGES.into(),
            "corners" => vec![Pattern::FourCorners],
            "stamp" => vec![Pattern::PostageStamp],
            name => vec![name.parse().map_err(|unknown| format!("{unknown}, {STAGED}"))?],
        },
    ))
}

fn name_of(style: Style, stages: &[Pattern]) -> &'static str {
    match (style, stages) {
        (Style::Ninety, _) => NINETY_BALLS,
        (_, [only]) => only.word(),
        _ => STAGED,
    }
}

fn public_config(hall: &Hall) -> RoomConfig {
    let options = Options {
        pace_ms: hall.pace.milliseconds,
        daub: hall.daub,
        balls: hall.balls,
        rotation: match hall.balls {
            Style::SeventyFive => hall.patterns.iter().map(|&pattern| vec![pattern]).collect(),
            Style::Ninety => vec![Pattern::STAGES.into()],
        },
        cards: 1,
        public: true,
        jackpot_calls: hall.jackpot_calls,
    };
    RoomConfig {
        access: Access::Hall {
            name: format!("{ID}/{}", hall.name.to_lowercase()),
            rest_ms: hall.rest_ms,
        },
        start: Start::After(1500),
        most_people: hall.seats,
        bots_up_to: HOUSE_FILLS_TO,
        ..RoomConfig::solo::<Bingo>(ID, &hall.name, &options)
    }
}

fn private_config(asked: &Arguments) -> RoomConfig {
    let Stages(balls, stages) =
        asked.pattern.clone().unwrap_or(asked.balls.unwrap_or_default().into());
    let title = format!("Private hall, {}", name_of(balls, &stages));
    let options = Options {
        pace_ms: asked.pace.unwrap_or(Pace::CLASSIC).milliseconds,
        daub: asked.daub.unwrap_or_default(),
        balls,
        rotation: vec![stages],
        cards: asked.cards.unwrap_or(1).into(),
        public: false,
        jackpot_calls: None,
    };
    RoomConfig {
        access: Access::Friends,
        start: Start::ByHost,
        most_people: 500,
        extra_bots: asked.house_bots.unwrap_or(0).into(),
        pausable: true,
        ..RoomConfig::solo::<Bingo>(ID, title, &options)
    }
}

pub struct BingoCabinet {
    halls: Vec<Hall>,
}

impl BingoCabinet {
    pub fn new(config: &Config) -> Self {
        Self { halls: config.halls.0.clone() }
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
        vec![Variant::of::<Bingo, screen::BingoScreen>(&narrator::BingoNarrator)]
    }

    fn boards(&self) -> &'static [Leaderboard] {
        &[TICKETS_BOARD]
    }

    fn options(&self, command: clap::Command) -> clap::Command {
        Arguments::augment_args(command)
    }

    fn request(&self, options: &ArgMatches) -> Result<PlayRequest, Refusal> {
        let asked: Arguments = parsed(options)?;
        let config = if asked.friend {
            private_config(&asked)
        } else {
            public_config(self.hall(asked.hall.as_deref())?)
        };
        let preference =
            asked.cards.map_or(Value::Null, |cards| erased(&Preference { cards: cards.into() }));
        Ok(PlayRequest { preference, ..config.into() })
    }

    fn modes(&self) -> Vec<Mode> {
        let cards = Choice::new("Cards", "--cards", 1..=3, 1);
        let public = |hall: &Hall| {
            let goal = match hall.patterns[..] {
                _ if hall.balls == Style::Ninety => {
                    "90 balls: one line, two lines, then a full house".into()
                }
                [only] => format!("Get {}", only.goal(hall.balls)),
                _ => "A new pattern every round".into(),
            };
            let marking = match hall.daub {
                Daub::Auto => "Your card is marked for you.",
                Daub::Manual => "You mark your own card, and call Bingo yourself.",
            };
            let blurb = format!("{goal}, with {}. {marking}", hall.pace.describe());
            Mode::new(&hall.name, &blurb, &[&format!("--hall={}", hall.name)], vec![cards.clone()])
        };
        let patterns =
            Pattern::ALL.iter().map(|pattern| pattern.word()).chain([STAGED, NINETY_BALLS]);
        let private = Mode::for_friends(
            "Private hall",
            "For your friends: you start each round, and the room keeps its own tally.",
            "--friend",
            vec![
                Choice::new("Pattern", "--pattern", patterns, Pattern::Line),
                Choice::new("Pace (s)", "--pace", [1, 2, 3, 5, 8], 3),
                Choice::new("Marking", "--daub", Daub::ALL, Daub::Auto),
                cards.clone(),
                Choice::new("House bots", "--house-bots", 0..=5, 0),
            ],
        );
        self.halls.iter().map(public).chain([private]).collect()
    }

    fn setup(&self, config: &RoomConfig, _: usize) -> Option<Setup> {
        let Options { balls, pace_ms, daub, rotation, cards, .. } =
            serde_json::from_value(config.options.clone()).ok()?;
        let stages = rotation.first()?;
        let options = vec![
            format!("--pattern={}", name_of(balls, stages)),
            format!("--pace={}", f64::from(pace_ms) / 1000.0),
            format!("--daub={daub}"),
            format!("--cards={cards}"),
            format!("--house-bots={}", config.extra_bots),
        ];
        let calling = Duration::from_millis(pace_ms.into())
            * stages.last()?.usual_calls()
            * balls.count() as u32
            / 75;
        Some(Setup {
            options,
            summary: name_of(balls, stages).into(),
            length: calling + Duration::from_secs(20),
        })
    }

    fn party_games(&self) -> &'static [&'static [&'static str]] {
        &[
            &["--pattern=line"],
            &["--pattern=staged", "--daub=manual"],
            &["--pattern=four-corners", "--daub=manual", "--cards=2", "--pace=5"],
            &["--pattern=x", "--cards=3", "--pace=2"],
        ]
    }

    fn prize_name(&self) -> Option<&'static str> {
        Some("ticket")
    }

    fn halls(&self) -> Vec<RoomConfig> {
        self.halls.iter().map(public_config).collect()
    }
}
