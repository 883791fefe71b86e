//! What can be chosen about a hall: on the command line, and on the set-up screen.

use std::{fmt, time::Duration};

use clap::{ArgMatches, Args, value_parser};
use serde_json::Value;

use super::{
    ID,
    card::{Style, WORDS_ON_A_CARD},
    config::{Hall, Pace},
    pattern::Pattern,
    rules::{Bingo, Daub, Options, Preference},
};
use crate::{
    base::{Refusal, refuse, text::counted},
    engine::{Access, PackKind, PackName, RoomConfig, Start, erased},
    kit::{
        Choices, Library, Mode, PlayRequest, Setup, TypedForm, choices::parsed,
        library::pack_in_words,
    },
};

const HOUSE_FILLS_TO: usize = 6;
const NUMBERS: &str = "numbers";
const STAGED: &str = "staged";
const NINETY_BALLS: &str = "90-ball";

#[derive(Args)]
pub struct Arguments {
    /// The public hall to sit in; `rooms` lists them
    #[arg(long, value_name = "NAME", conflicts_with = "friend")]
    pub hall: Option<String>,
    /// How many cards, 1 to 3
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=3))]
    pub cards: Option<u8>,
    /// Open a private hall, and show the line to paste to friends
    #[arg(long)]
    pub friend: bool,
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
    /// With --friend: play with the words of a pack that `packs` lists, of room, or with numbers
    #[arg(long, value_name = "NAME", requires = "friend")]
    pack: Option<String>,
    /// With --friend: who marks the cards [default: auto]
    #[arg(long, value_name = "HOW", requires = "friend", ignore_case = true)]
    daub: Option<Daub>,
    /// With --friend: how many house bots join in, 0 to 5
    #[arg(long, value_name = "N", requires = "friend", value_parser = value_parser!(u8).range(0..=5))]
    #[arg(num_args = 0..=1, default_missing_value = "5")]
    house_bots: Option<u8>,
}

/// What a private hall plays for. The 90-ball game is one of these, so it cannot be given a pattern.
#[derive(Clone, Copy, PartialEq)]
enum Stages {
    One(Pattern),
    Staged,
    NinetyBalls,
}

impl Stages {
    fn style(self) -> Style {
        if self == Self::NinetyBalls { Style::Ninety } else { Style::SeventyFive }
    }

    fn patterns(self) -> Vec<Pattern> {
        match self {
            Self::One(pattern) => vec![pattern],
            Self::Staged | Self::NinetyBalls => Pattern::STAGES.into(),
        }
    }
}

impl From<Style> for Stages {
    fn from(style: Style) -> Self {
        if style.is_usual() { Self::One(Pattern::Line) } else { Self::NinetyBalls }
    }
}

impl fmt::Display for Stages {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::One(pattern) => pattern.word(),
            Self::Staged => STAGED,
            Self::NinetyBalls => NINETY_BALLS,
        })
    }
}

fn style(balls: &str) -> Result<Style, Refusal> {
    balls.parse().unwrap_or(0).try_into()
}

fn stages(name: &str) -> Result<Stages, Refusal> {
    Ok(match name.to_ascii_lowercase().replace([' ', '_'], "-").as_str() {
        NINETY_BALLS => Stages::NinetyBalls,
        STAGED => Stages::Staged,
        "corners" => Stages::One(Pattern::FourCorners),
        "stamp" => Stages::One(Pattern::PostageStamp),
        name => Stages::One(name.parse().map_err(|unknown| format!("{unknown}, {STAGED}"))?),
    })
}

/// A player who asks for no number of cards gets the hall's.
fn with_cards(config: RoomConfig, cards: Option<usize>) -> PlayRequest {
    let preference = cards.map_or(Value::Null, |cards| erased(&Preference { cards }));
    PlayRequest { preference, ..config.into() }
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

pub struct PublicHallChoices {
    pub hall: Hall,
    pub cards: Option<usize>,
}

impl Choices for PublicHallChoices {
    fn request(&self) -> PlayRequest {
        with_cards(public_config(&self.hall), self.cards)
    }
}

pub fn public_mode(hall: &Hall) -> Mode {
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
    let form = TypedForm::new(PublicHallChoices { hall: hall.clone(), cards: Some(1) }).field(
        "Cards",
        1..=3,
        1,
        |seat, cards| seat.cards = Some(cards),
    );
    Mode::new(&hall.name, &blurb, form)
}

#[derive(Clone)]
pub struct PrivateHallChoices {
    library: Library,
    /// `None` plays with numbers.
    pack: Option<String>,
    stages: Stages,
    pace: Pace,
    daub: Daub,
    cards: Option<usize>,
    house_bots: usize,
}

impl PrivateHallChoices {
    pub fn usual(library: &Library) -> Self {
        Self {
            library: library.clone(),
            pack: None,
            stages: Stages::One(Pattern::Line),
            pace: Pace::CLASSIC,
            daub: Daub::Auto,
            cards: None,
            house_bots: 0,
        }
    }

    pub fn party_game(library: &Library, turn: usize) -> Self {
        let pattern = [Pattern::Line, Pattern::FourCorners][turn % 2];
        Self { daub: Daub::Manual, stages: Stages::One(pattern), ..Self::usual(library) }
    }

    /// The 90-ball game has tickets, which have no room for words.
    fn pack(&self) -> Option<&String> {
        self.pack.as_ref().filter(|_| self.stages != Stages::NinetyBalls)
    }

    pub fn read(config: &RoomConfig, library: &Library) -> Option<Self> {
        let Options { balls, pace_ms, daub, rotation, cards, .. } =
            serde_json::from_value(config.options.clone()).ok()?;
        let stages = match (balls, &rotation.first()?[..]) {
            (Style::Ninety, _) => Stages::NinetyBalls,
            (_, &[only]) => Stages::One(only),
            _ => Stages::Staged,
        };
        let pace = Pace { milliseconds: pace_ms };
        let (library, pack) = (library.clone(), config.pack.as_ref().map(|pack| pack.name.clone()));
        Some(Self {
            library,
            pack,
            stages,
            pace,
            daub,
            cards: Some(cards),
            house_bots: config.extra_bots,
        })
    }

    fn cards(&self) -> usize {
        self.cards.filter(|_| self.pack().is_none()).unwrap_or(1)
    }
}

impl Choices for PrivateHallChoices {
    fn request(&self) -> PlayRequest {
        let options = Options {
            pace_ms: self.pace.milliseconds,
            daub: self.daub,
            balls: self.stages.style(),
            rotation: vec![self.stages.patterns()],
            cards: self.cards(),
            public: false,
            jackpot_calls: None,
        };
        let config = RoomConfig {
            access: Access::Friends,
            start: Start::ByHost,
            most_people: 500,
            extra_bots: self.house_bots,
            pack: self.pack().map(|name| PackName { name: name.clone(), kind: PackKind::Words }),
            ..RoomConfig::solo::<Bingo>(ID, format!("Private hall, {}", self.stages), &options)
        };
        with_cards(config, self.cards)
    }
}

impl Setup for PrivateHallChoices {
    fn apply(&mut self, line: &ArgMatches) -> Result<(), Refusal> {
        let asked: Arguments = parsed(line)?;
        let pack = match asked.pack.as_deref() {
            None => self.pack.clone(),
            Some(name) if name.eq_ignore_ascii_case(NUMBERS) => None,
            Some(_) if asked.cards > Some(1) => {
                refuse!(Invalid: "With words, everyone has one card")
            }
            Some(name) => Some(self.library.choose(PackKind::Words, name, WORDS_ON_A_CARD)?),
        };
        *self = Self {
            library: self.library.clone(),
            pack,
            stages: asked.pattern.or(asked.balls.map(Stages::from)).unwrap_or(self.stages),
            pace: asked.pace.unwrap_or(self.pace),
            daub: asked.daub.unwrap_or(self.daub),
            cards: asked.cards.map(usize::from).or(self.cards),
            house_bots: asked.house_bots.map_or(self.house_bots, usize::from),
        };
        if asked.pack.is_some() && self.pack.as_ref() != self.pack() {
            refuse!(Invalid: "Words go on square cards, so choose a pattern and not 90 balls");
        }
        Ok(())
    }

    fn mode(&self) -> Mode {
        let patterns = Pattern::ALL.iter().copied().map(Stages::One);
        let stages = patterns.chain([Stages::Staged, Stages::NinetyBalls]);
        let packs = [NUMBERS.into()].into_iter().chain(self.library.names(PackKind::Words));
        let paces = [1, 2, 3, 5, 8].map(Pace::seconds);
        let form = TypedForm::new(Self { cards: Some(self.cards()), ..self.clone() })
            .field("Pattern", stages, self.stages, |hall, stages| hall.stages = stages)
            .field("Pace (s)", paces, self.pace, |hall, pace| hall.pace = pace)
            .field("Marking", Daub::ALL.to_vec(), self.daub, |hall, daub| hall.daub = daub)
            .field("Cards", 1..=3, self.cards(), |hall, cards| hall.cards = Some(cards))
            .field("House bots", 0..=5, self.house_bots, |hall, count| hall.house_bots = count)
            .field("Words", packs, self.pack.clone().unwrap_or(NUMBERS.into()), |hall, pack| {
                hall.pack = Some(pack).filter(|pack| pack != NUMBERS)
            });
        let blurb = "For your friends: you start each round, and the room keeps its own tally.";
        Mode::new("Private hall", blurb, form)
    }

    fn flags(&self) -> Vec<String> {
        let mut flags = vec![
            format!("--pattern={}", self.stages),
            format!("--pace={}", self.pace),
            format!("--daub={}", self.daub),
            format!("--cards={}", self.cards()),
            format!("--house-bots={}", self.house_bots),
        ];
        flags.extend(self.pack().map(|pack| format!("--pack={pack}")));
        flags
    }

    fn summary(&self) -> String {
        match self.pack() {
            Some(pack) => format!("{} of {}", self.stages, pack_in_words(pack)),
            None => self.stages.to_string(),
        }
    }

    fn differences(&self) -> Vec<String> {
        let differences = [
            (self.pace != Pace::CLASSIC).then(|| self.pace.describe()),
            (self.cards() > 1).then(|| format!("{} cards each", self.cards())),
            (self.daub == Daub::Manual).then(|| "marking by hand".into()),
            (self.house_bots > 0).then(|| counted(self.house_bots, "bot")),
        ];
        differences.into_iter().flatten().collect()
    }

    fn length(&self, _: usize) -> Duration {
        let calls = self.stages.patterns().last().map_or(0, |pattern| pattern.usual_calls());
        let calling = Duration::from_millis(self.pace.milliseconds.into()) * calls;
        calling * self.stages.style().count() as u32 / 75 + Duration::from_secs(20)
    }
}
