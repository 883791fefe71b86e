//! The public halls, as a host defines them.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, de::Error};
use unicode_segmentation::UnicodeSegmentation;

use super::{card::Style, pattern::Pattern, rules::Daub};
use crate::base::{Refusal, refuse, text};

/// The time between calls.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Pace {
    pub milliseconds: u32,
}

impl Pace {
    pub const CLASSIC: Self = Self::seconds(3);

    pub const fn seconds(seconds: u32) -> Self {
        Self { milliseconds: seconds * 1000 }
    }

    pub fn describe(self) -> String {
        match self.milliseconds {
            1000 => "a call a second".into(),
            _ => format!("a call every {self} seconds"),
        }
    }
}

/// In seconds, as it is typed.
impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", f64::from(self.milliseconds) / 1000.0)
    }
}

impl TryFrom<f64> for Pace {
    type Error = Refusal;

    fn try_from(seconds: f64) -> Result<Self, Refusal> {
        if !(0.05..=30.0).contains(&seconds) {
            refuse!("expected 0.05 to 30 seconds");
        }
        Ok(Self { milliseconds: (seconds * 1000.0).round() as u32 })
    }
}

impl FromStr for Pace {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct Hall {
    pub name: String,
    pub balls: Style,
    pub pace: Pace,
    pub daub: Daub,
    pub patterns: Vec<Pattern>,
    pub seats: usize,
    pub rest_seconds: f64,
    pub jackpot_calls: Option<usize>,
}

impl Default for Hall {
    fn default() -> Self {
        Self {
            name: String::new(),
            balls: Style::default(),
            pace: Pace::CLASSIC,
            daub: Daub::Auto,
            patterns: vec![Pattern::Line],
            seats: 500,
            rest_seconds: 8.0,
            jackpot_calls: None,
        }
    }
}

/// Checks each hall as it is read, so that an error points at that hall in the config.
impl<'de> Deserialize<'de> for Hall {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        // With `remote = "Self"`, this calls the derived reader.
        let mut hall = Self::deserialize(from)?;
        hall.name = text::clean(hall.name.trim(), usize::MAX);
        let Self { ref name, balls, ref patterns, seats, rest_seconds, jackpot_calls, .. } = hall;
        let checks = [
            ((1..=20).contains(&name.graphemes(true).count()), "a name of 1 to 20 characters"),
            (
                balls.is_usual() || *patterns == [Pattern::Line],
                "no patterns, since it has 90 balls",
            ),
            (!patterns.is_empty(), "at least one of patterns"),
            ((1..=500).contains(&seats), "seats from 1 to 500"),
            ((0.0..=600.0).contains(&rest_seconds), "rest_seconds from 0 to 600"),
            (
                jackpot_calls.is_none_or(|calls| calls <= balls.count()),
                "jackpot_calls from 0 to 75, or with 90 balls to 90",
            ),
        ];
        match checks.iter().find(|(holds, _)| !holds) {
            Some((_, expected)) => {
                Err(Error::custom(format!("expected this hall to have {expected}")))
            }
            None => Ok(hall),
        }
    }
}

/// At least one hall, each with a name of its own. The first is the default.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<Hall>")]
pub struct Halls(pub Vec<Hall>);

impl TryFrom<Vec<Hall>> for Halls {
    type Error = Refusal;

    fn try_from(halls: Vec<Hall>) -> Result<Self, Refusal> {
        let names: std::collections::HashSet<_> =
            halls.iter().map(|hall| hall.name.to_lowercase()).collect();
        if halls.is_empty() || names.len() < halls.len() {
            refuse!("expected at least one hall, and no two with one name");
        }
        Ok(Self(halls))
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    pub(super) halls: Halls,
}

impl Default for Config {
    fn default() -> Self {
        use Pattern::*;
        let named = |name: &str| Hall { name: name.into(), ..Hall::default() };
        let patterns = vec![FourCorners, X, PostageStamp, Frame, Blackout];
        let halls = vec![
            named("Classic"),
            Hall { pace: Pace::seconds(1), ..named("Speed") },
            Hall { pace: Pace::seconds(4), daub: Daub::Manual, ..named("Daubers") },
            Hall { pace: Pace::seconds(2), patterns, ..named("Patterns") },
            Hall { balls: Style::Ninety, ..named("Ninety") },
        ];
        Self { halls: Halls(halls) }
    }
}
