//! What can be chosen about a hall: on the command line, and on the set-up screen.

use std::{fmt, str::FromStr, sync::Arc, time::Duration};

use clap::ArgMatches;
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
        FRIEND, GameMode, GameOption, Library, OptionTable, PlayRequest, Values,
        library::pack_in_words,
    },
};

const HOUSE_FILLS_TO: usize = 6;
const NUMBERS: &str = "numbers";
const STAGED: &str = "staged";
const NINETY_BALLS: &str = "90-ball";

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

    fn with_balls(count: &str) -> Result<Self, Refusal> {
        let style = Style::try_from(count.parse().unwrap_or(0))?;
        Ok(if style.is_usual() { Self::One(Pattern::Line) } else { Self::NinetyBalls })
    }

    fn patterns(self) -> Vec<Pattern> {
        match self {
            Self::One(pattern) => vec![pattern],
            Self::Staged | Self::NinetyBalls => Pattern::STAGES.into(),
        }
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

impl FromStr for Stages {
    type Err = Refusal;

    fn from_str(name: &str) -> Result<Self, Refusal> {
        Ok(match name.to_ascii_lowercase().replace([' ', '_'], "-").as_str() {
            NINETY_BALLS => Self::NinetyBalls,
            STAGED => Self::Staged,
            "corners" => Self::One(Pattern::FourCorners),
            "stamp" => Self::One(Pattern::PostageStamp),
            name => Self::One(name.parse().map_err(|unknown| format!("{unknown}, {STAGED}"))?),
        })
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
            label: hall.name.clone(),
            rest_ms: (hall.rest_seconds * 1000.0) as u32,
        },
        start: Start::After(1500),
        most_people: hall.seats,
        bots_up_to: HOUSE_FILLS_TO,
        ..RoomConfig::solo::<Bingo>(ID, &options)
    }
}

fn blurb(hall: &Hall) -> String {
    let goal = match hall.patterns[..] {
        _ if hall.balls == Style::Ninety => {
            "90 balls: one line, two lines, then a full house".into()
        }
        [only] => format!("Get {goal}", goal = only.goal(hall.balls)),
        _ => "A new pattern every round".into(),
    };
    let marking = match hall.daub {
        Daub::Auto => "Your card is marked for you.",
        Daub::Manual => "You mark your own card, and call Bingo yourself.",
    };
    format!("{goal}, with {pace}. {marking}", pace = hall.pace.describe())
}

#[derive(Clone)]
struct HallChoices {
    /// In a public hall, only the cards are the player's to choose.
    public: Option<Hall>,
    /// `None` plays with numbers.
    pack: Option<PackName>,
    stages: Stages,
    pace: Pace,
    daub: Daub,
    /// A player who asks for no number of cards gets the hall's.
    cards: Option<usize>,
    house_bots: usize,
}

impl HallChoices {
    const PRIVATE: Self = Self {
        public: None,
        pack: None,
        stages: Stages::One(Pattern::Line),
        pace: Pace::CLASSIC,
        daub: Daub::Auto,
        cards: None,
        house_bots: 0,
    };

    /// The 90-ball game has tickets, which have no room for words.
    fn pack(&self) -> Option<&PackName> {
        self.pack.as_ref().filter(|_| self.stages != Stages::NinetyBalls)
    }

    fn cards(&self) -> usize {
        self.cards.filter(|_| self.pack().is_none()).unwrap_or(1)
    }

    fn read(config: &RoomConfig) -> Option<Self> {
        let Options { balls, pace_ms, daub, rotation, cards, .. } = config.options_as()?;
        let stages = match (balls, &rotation.first()?[..]) {
            (Style::Ninety, _) => Stages::NinetyBalls,
            (_, &[only]) => Stages::One(only),
            _ => Stages::Staged,
        };
        Some(Self {
            public: None,
            pack: config.pack.clone(),
            stages,
            pace: Pace { milliseconds: pace_ms },
            daub,
            cards: Some(cards),
            house_bots: config.extra_bots,
        })
    }

    fn private_config(&self) -> RoomConfig {
        let options = Options {
            pace_ms: self.pace.milliseconds,
            daub: self.daub,
            balls: self.stages.style(),
            rotation: vec![self.stages.patterns()],
            cards: self.cards(),
            public: false,
            jackpot_calls: None,
        };
        RoomConfig {
            access: Access::Friends,
            start: Start::ByHost,
            most_people: 500,
            extra_bots: self.house_bots,
            pack: self.pack().cloned(),
            ..RoomConfig::solo::<Bingo>(ID, &options)
        }
    }

    fn request(&self) -> PlayRequest {
        let config = self.public.as_ref().map_or_else(|| self.private_config(), public_config);
        let preference = self.cards.map_or(Value::Null, |cards| erased(&Preference { cards }));
        PlayRequest { preference, ..config.into() }
    }

    /// Words that were chosen earlier give way without complaint, so only a typed pack is refused.
    fn check(&self, line: &ArgMatches, library: &Library) -> Result<(), Refusal> {
        let is_typed = self.public.is_none() && line.contains_id("pack");
        let Some(pack) = self.pack.as_ref().filter(|_| is_typed) else { return Ok(()) };
        if line.contains_id("cards") && self.cards > Some(1) {
            refuse!(Invalid: "With words, everyone has one card");
        }
        library.check(pack, WORDS_ON_A_CARD)?;
        if self.stages == Stages::NinetyBalls {
            refuse!(Invalid: "Words go on square cards, so choose a pattern and not 90 balls");
        }
        Ok(())
    }

    fn summary(&self) -> String {
        let goal = match self.stages {
            Stages::One(Pattern::X) => "both diagonals".into(),
            Stages::One(pattern) => pattern.word().replace('-', " "),
            stages => stages.to_string(),
        };
        match self.pack() {
            Some(pack) => format!("{goal} of {pack}", pack = pack_in_words(&pack.name)),
            None => goal,
        }
    }

    fn length(&self, _: usize) -> Duration {
        let calls = self.stages.patterns().last().map_or(0, |pattern| pattern.usual_calls());
        let calling = Duration::from_millis(self.pace.milliseconds.into()) * calls;
        calling * self.stages.style().count() as u32 / 75 + Duration::from_secs(20)
    }
}

pub fn title(config: &RoomConfig) -> Option<String> {
    Some(format!("Private hall, {stages}", stages = HallChoices::read(config)?.stages))
}

fn options() -> Vec<GameOption<HallChoices>> {
    type Row = GameOption<HallChoices>;
    let patterns = Pattern::ALL.iter().copied().map(Stages::One);
    let stages = Values::parsed("NAME", str::parse)
        .offering(patterns.chain([Stages::Staged, Stages::NinetyBalls]));
    let paces = Values::parsed("SECONDS", str::parse).offering([1, 2, 3, 5, 8].map(Pace::seconds));
    vec![
        Row::new("pattern", stages, |hall| &mut hall.stages)
            .label("Pattern")
            .help(
                "line, two-lines, four-corners, x, postage-stamp, frame, blackout, or staged for \
                 line, then two lines, then blackout",
            )
            .for_friends(),
        Row::new("balls", Values::parsed("N", Stages::with_balls), |hall| &mut hall.stages)
            .help("75, or 90 for tickets that play one line, two lines and a full house")
            .default_in_help("75")
            .for_friends()
            .clap(|flag| flag.overrides_with("pattern")),
        Row::new("pace", paces, |hall| &mut hall.pace)
            .label("Pace (s)")
            .long_label("Pace in seconds")
            .help("seconds between calls, 0.05 to 30")
            .in_words(|hall| hall.pace.describe())
            .for_friends(),
        Row::new("daub", Values::words("HOW"), |hall| &mut hall.daub)
            .label("Marking")
            .typed_as("marking")
            .help("who marks the cards")
            .in_words(|_| "marking by hand".into())
            .for_friends(),
        Row::converted("cards", Values::numbers(1..=3), HallChoices::cards, |hall, cards| {
            hall.cards = Some(cards)
        })
        .label("Cards")
        .help("How many cards")
        .in_words(|hall| format!("{count} cards each", count = hall.cards())),
        Row::new("house-bots", Values::numbers(0..=5), |hall| &mut hall.house_bots)
            .label("House bots")
            .help("how many house bots join in")
            .in_words(|hall| counted(hall.house_bots, "bot"))
            .for_friends()
            .clap(|flag| flag.num_args(0..=1).default_missing_value("5")),
        Row::converted(
            "pack",
            Values::packs(),
            |hall| hall.pack.as_ref().map_or(NUMBERS, |pack| &pack.name).to_owned(),
            |hall, name| {
                hall.pack = (name != NUMBERS).then_some(PackName { name, kind: PackKind::Words })
            },
        )
        .label("Words")
        .typed_as("words")
        .help("play with the words of a pack that `packs` lists, of room, or with numbers")
        .offering(|_, library| [vec![NUMBERS.into()], library.names(PackKind::Words)].concat())
        .for_friends()
        .unlisted_when_usual(),
    ]
}

pub fn modes(halls: &[Hall]) -> Vec<GameMode> {
    let table = Arc::new(OptionTable {
        check: HallChoices::check,
        read: HallChoices::read,
        summary: HallChoices::summary,
        length: Box::new(HallChoices::length),
        ..OptionTable::new(options(), HallChoices::request)
    });
    let public = |hall: &Hall| {
        let choices = HallChoices { public: Some(hall.clone()), ..HallChoices::PRIVATE };
        GameMode::new(&hall.name, &table, choices).blurb(blurb(hall))
    };
    let private = GameMode::new("Private hall", &table, HallChoices::PRIVATE)
        .blurb("For your friends: you start each round, and the room keeps its own tally.")
        .flag(FRIEND, "Open a private hall, and show the line to paste to friends");
    halls.iter().map(public).chain([private]).collect()
}

pub fn suggestions() -> Vec<Vec<RoomConfig>> {
    let by_hand = |pattern| HallChoices {
        daub: Daub::Manual,
        stages: Stages::One(pattern),
        ..HallChoices::PRIVATE
    };
    [Pattern::Line, Pattern::FourCorners].map(|it| vec![by_hand(it).private_config()]).into()
}
