//! The wall clock, always in UTC.

use std::{
    fmt,
    str::FromStr,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};

use jiff::tz::TimeZone;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{
    Refusal, refuse,
    text::{counted, quoted},
};

const SECONDS_A_DAY: i64 = 86_400;

/// Seconds since 1970. Shown, and written to JSON, as RFC 3339.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Timestamp(pub i64);

impl Timestamp {
    pub fn day(self) -> Day {
        Day(self.0.div_euclid(SECONDS_A_DAY))
    }

    pub fn after(self, span: Duration) -> Self {
        Self(self.0.saturating_add_unsigned(span.as_secs()))
    }

    pub fn before(self, span: Duration) -> Self {
        Self(self.0.saturating_sub_unsigned(span.as_secs()))
    }

    /// "just now", "2 hours ago", "yesterday", and after a month the date.
    pub fn how_long_since(self, then: Self) -> String {
        match (self.0 - then.0) / 60 {
            ..1 => "just now".into(),
            minutes @ 1..60 => format!("{time} ago", time = counted(minutes, "minute")),
            minutes @ 60..1440 => format!("{time} ago", time = counted(minutes / 60, "hour")),
            1440..2880 => "yesterday".into(),
            minutes @ 2880..43200 => format!("{time} ago", time = counted(minutes / 1440, "day")),
            _ => then.day().to_string(),
        }
    }

    pub fn until_midnight(self) -> Duration {
        Duration::from_secs((SECONDS_A_DAY - self.0.rem_euclid(SECONDS_A_DAY)).unsigned_abs())
    }

    pub(super) fn exact(self) -> jiff::Timestamp {
        jiff::Timestamp::from_second(self.0).unwrap_or_default()
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&self.exact())
    }
}

impl<'de> Deserialize<'de> for Timestamp {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Self(jiff::Timestamp::deserialize(from)?.as_second()))
    }
}

/// Days since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub i64);

impl Day {
    pub fn start(self) -> Timestamp {
        Timestamp(self.0.saturating_mul(SECONDS_A_DAY))
    }

    fn date(self) -> jiff::civil::Date {
        jiff::tz::Offset::UTC.to_datetime(self.start().exact()).date()
    }

    /// The Monday of this day's ISO week. Day 0 was a Thursday.
    pub fn monday(self) -> Self {
        Self(self.0 - (self.0 + 3).rem_euclid(7))
    }
}

/// A UTC month, as its first day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Month(pub Day);

impl Month {
    pub fn of(day: Day) -> Self {
        Self(Day(day.0 + 1 - i64::from(day.date().day())))
    }

    pub fn last_day(self) -> Day {
        Day(self.0.0 - 1 + i64::from(self.0.date().days_in_month()))
    }

    pub fn next(self) -> Self {
        Self(Day(self.last_day().0 + 1))
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.date().strftime("%Y-%m").fmt(f)
    }
}

impl FromStr for Day {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let date = jiff::civil::Date::strptime("%Y-%m-%d", text.trim());
        match date.and_then(|date| TimeZone::UTC.to_timestamp(date.at(12, 0, 0, 0))) {
            Ok(noon) => Ok(Timestamp(noon.as_second()).day()),
            Err(_) => {
                refuse!(Invalid: "{date} is not a date such as 2027-01-08", date = quoted(text))
            }
        }
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.date().fmt(f)
    }
}

/// The one source of the date, so that tests can move it.
#[derive(Clone)]
pub struct Clock {
    /// How many seconds it is ahead of the machine's clock.
    ahead: Arc<AtomicI64>,
}

impl Default for Clock {
    /// Tests of the binary choose its date with this variable.
    #[cfg(not(test))]
    fn default() -> Self {
        let ahead = std::env::var("ARCADE_CLOCK_AHEAD").ok().and_then(|text| text.parse().ok());
        Self { ahead: Arc::new(AtomicI64::new(ahead.unwrap_or(0))) }
    }

    /// Noon on Friday 19 June 2026. The daily games change with the date, so every unit test starts
    /// on the same one, far from the end of a day, a week or a month.
    #[cfg(test)]
    fn default() -> Self {
        Self { ahead: Arc::new(AtomicI64::new(1_781_870_400 - jiff::Timestamp::now().as_second())) }
    }
}

impl Clock {
    pub fn now(&self) -> Timestamp {
        let ahead = self.ahead.load(Ordering::Relaxed);
        Timestamp(jiff::Timestamp::now().as_second().saturating_add(ahead))
    }

    #[cfg(test)]
    pub fn skip(&self, span: Duration) {
        self.ahead.fetch_add(span.as_secs() as i64, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weeks_start_on_monday_across_a_new_year() {
        let sunday = Timestamp(1_799_020_799).day();
        assert_eq!(sunday.to_string(), "2027-01-03");
        assert_eq!(sunday.monday().to_string(), "2026-12-28");
        assert_eq!(Day(sunday.0 + 1).monday().to_string(), "2027-01-04");
    }
}
