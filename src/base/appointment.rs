//! When a club meets: a time on the wall clocks of some zone, once or every week.

use std::time::Duration;

use jiff::{
    ToSpan, ZonedDateTime,
    civil::{DateTime, Time},
    tz::TimeZone,
};
use serde::{Deserialize, Serialize};

use super::{Day, Refusal, Timestamp, refuse, text::quoted};

/// An evening is still the next one for this long after it starts.
const LENGTH_OF_AN_EVENING: Duration = Duration::from_hours(3);
/// A weekly evening may be given by a past date, but in an older one the year is likely a slip.
const LONGEST_SINCE_FIRST: Duration = Duration::from_hours(180 * 24);
const USUAL_START: Time = Time::constant(19, 30, 0, 0);
const WEEK_IN_SECONDS: i64 = 7 * 24 * 60 * 60;
const LATEST_YEAR: i16 = 2999;

/// One of the time zone database's, such as Europe/Paris.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone(TimeZone);

impl Zone {
    pub const UTC: Self = Self(TimeZone::UTC);

    pub fn named(name: &str) -> Result<Self, Refusal> {
        match TimeZone::get(name) {
            Ok(zone) if zone.iana_name().is_some() => Ok(Self(zone)),
            _ => refuse!(
                Invalid: "{zone} is not a time zone: give one such as Europe/Paris, America/New_York or UTC",
                zone = quoted(name)
            ),
        }
    }

    /// When its clocks next show the usual start of an evening.
    pub fn next_evening(&self, now: Timestamp) -> Timestamp {
        let local = self.at(now).datetime();
        let days = i64::from(local.time() >= USUAL_START).days();
        let start = local.date().saturating_add(days).to_datetime(USUAL_START);
        self.0.to_timestamp(start).map_or(now, |start| Timestamp(start.as_second()))
    }

    /// The date on its wall clocks at that moment.
    pub fn day_of(&self, moment: Timestamp) -> Day {
        Timestamp(moment.0 + i64::from(self.at(moment).offset().seconds())).day()
    }

    pub fn name(&self) -> &str {
        self.0.iana_name().unwrap_or("UTC")
    }

    pub fn at(&self, moment: Timestamp) -> ZonedDateTime {
        moment.exact().to_zoned_datetime(self.0.clone())
    }
}

/// Reads `19:30`, `07:30`, `7:30pm` or `7 pm`. A bare `7:30` could be morning or evening.
fn read_time(typed: &str) -> Result<Time, Refusal> {
    let text = typed.to_lowercase().replace(' ', "");
    if let Some(time) = ["%I:%M%p", "%I%p"].iter().find_map(|form| Time::strptime(form, &text).ok())
    {
        return Ok(time);
    }
    match Time::strptime("%H:%M", &text) {
        Ok(time) if (1..=9).contains(&time.hour()) && !text.starts_with('0') => {
            refuse!(Invalid: "{text} could be morning or evening: say {text}am or {text}pm")
        }
        Ok(time) => Ok(time),
        Err(_) => {
            refuse!(Invalid: "{time} is not a time such as 19:30 or 7:30pm", time = quoted(typed))
        }
    }
}

/// It keeps the local time and not the moment, so that it stays put when summer time changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Appointment {
    first: DateTime,
    zone: String,
    pub is_weekly: bool,
}

impl Appointment {
    pub fn new(date: &str, time: &str, zone: &str, is_weekly: bool) -> Result<Self, Refusal> {
        let day = jiff::civil::Date::strptime("%Y-%m-%d", date.trim()).ok();
        let day = day.filter(|day| (2000..=LATEST_YEAR).contains(&day.year()));
        let Some(day) = day else {
            refuse!(Invalid: "{date} is not a date such as 2027-01-08", date = quoted(date))
        };
        let (first, zone) = (day.to_datetime(read_time(time)?), Zone::named(zone.trim())?);
        if zone.0.to_zoned_datetime(first).is_ok_and(|moment| moment.datetime() != first) {
            refuse!(Invalid: "There is no {time} on {day} in {zone}: the clocks go forward then", zone = zone.name());
        }
        Ok(Self { first, zone: zone.name().into(), is_weekly })
    }

    /// A week after the half hour in which an evening began, or as many weeks as are still to come.
    pub fn week_after(began: Timestamp, zone: &Zone, now: Timestamp) -> Self {
        let local = zone.at(began).datetime();
        let start = local.date().at(local.hour(), local.minute() / 30 * 30, 0, 0);
        let weeks = ((now.0 - began.0) / WEEK_IN_SECONDS).max(0) + 1;
        let mut next = Self {
            first: start.saturating_add(weeks.weeks()),
            zone: zone.name().into(),
            is_weekly: false,
        };
        if !next.is_to_come(now) {
            next.first = next.first.saturating_add(1.week());
        }
        next
    }

    /// Reads `DATE TIME ZONE [weekly]`, or `none`.
    pub fn typed(line: &str) -> Result<Option<Self>, Refusal> {
        let mut words: Vec<_> = line.split_whitespace().collect();
        let is_weekly = words.pop_if(|last| last.eq_ignore_ascii_case("weekly")).is_some();
        let is_half_of_day = |word: &str| ["am", "pm"].contains(&&*word.to_lowercase());
        match words[..] {
            [none] if none.eq_ignore_ascii_case("none") && !is_weekly => Ok(None),
            [date, time, zone] => Self::new(date, time, zone, is_weekly).map(Some),
            [date, time, half, zone] if is_half_of_day(half) => {
                Self::new(date, &[time, half].concat(), zone, is_weekly).map(Some)
            }
            _ => refuse!(
                Invalid: "schedule takes none, or a date, a time, a zone and perhaps weekly, such as: \
                          schedule 2027-01-08 19:30 Europe/Paris weekly"
            ),
        }
    }

    pub fn zone(&self) -> Zone {
        Zone::named(&self.zone).unwrap_or(Zone::UTC)
    }

    fn after_weeks(&self, weeks: i64) -> Option<Timestamp> {
        let local = self.first.checked_add(weeks.weeks()).ok()?;
        Some(Timestamp(self.zone().0.to_timestamp(local).ok()?.as_second()))
    }

    /// The start of the first evening that is not yet over.
    pub fn next(&self, now: Timestamp) -> Option<Timestamp> {
        let weeks_past = (now.0 - self.after_weeks(0)?.0) / WEEK_IN_SECONDS;
        let earliest = (weeks_past - 1).max(0);
        let weeks = if self.is_weekly { earliest..=earliest + 2 } else { 0..=0 };
        let mut starts = weeks.filter_map(|week| self.after_weeks(week));
        starts.find(|start| start.after(LENGTH_OF_AN_EVENING) > now)
    }

    /// Whether any evening of it has yet to begin.
    pub fn is_to_come(&self, now: Timestamp) -> bool {
        self.is_weekly || self.after_weeks(0).is_some_and(|start| start > now)
    }

    pub fn check_is_to_come(&self, now: Timestamp) -> Result<(), Refusal> {
        let earliest = if self.is_weekly { now.before(LONGEST_SINCE_FIRST) } else { now };
        if self.after_weeks(0).is_none_or(|start| start < earliest) {
            refuse!(Invalid: "That time has passed");
        }
        Ok(())
    }

    /// "Fri 8 Jan 2027, 19:30 your time", or in the club's zone if the reader's is not known.
    pub fn in_words(&self, start: Timestamp, reader: Option<&Zone>) -> String {
        let (zone, whose) = match reader {
            Some(own) => (own.clone(), "your time"),
            None => (self.zone(), &*self.zone),
        };
        let local = zone.at(start);
        // With no leading zero, 10:00 and 11:00 could be read as pm.
        let half = if (10..12).contains(&local.hour()) { " am" } else { "" };
        format!("{time}{half} {whose}", time = local.strftime("%a %-d %b %Y, %H:%M"))
    }

    pub fn in_rfc_3339(&self, start: Timestamp) -> String {
        self.zone().at(start).strftime("%Y-%m-%dT%H:%M:%S%:z").to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(text: &str) -> Timestamp {
        Timestamp(text.parse::<jiff::Timestamp>().unwrap().as_second())
    }

    fn next(line: &str, now: &str) -> Option<String> {
        let appointment = Appointment::typed(line).unwrap().unwrap();
        appointment.next(at(now)).map(|start| appointment.in_rfc_3339(start))
    }

    #[test]
    fn a_weekly_evening_keeps_its_hour_when_summer_time_changes() {
        let weekly = |now| next("2027-01-08 19:30 europe/paris WEEKLY", now).unwrap();
        assert_eq!(weekly("2026-06-01T00:00Z"), "2027-01-08T19:30:00+01:00");
        assert_eq!(weekly("2027-03-26T21:00Z"), "2027-03-26T19:30:00+01:00");
        assert_eq!(weekly("2027-03-26T22:00Z"), "2027-04-02T19:30:00+02:00");
        assert_eq!(weekly("2027-10-30T12:00Z"), "2027-11-05T19:30:00+01:00");
        assert_eq!(next("2027-01-08 19:30 UTC", "2027-01-09T00:00Z"), None);
    }

    #[test]
    fn it_is_told_in_the_readers_own_time() {
        let appointment = Appointment::new("2027-01-08", "19:30", "Europe/Paris", false).unwrap();
        let (start, tokyo) = (at("2027-01-08T18:30Z"), Zone::named("Asia/Tokyo").unwrap());
        assert_eq!(appointment.in_words(start, None), "Fri 8 Jan 2027, 19:30 Europe/Paris");
        assert_eq!(appointment.in_words(start, Some(&tokyo)), "Sat 9 Jan 2027, 03:30 your time");
    }

    #[test]
    fn a_bad_line_is_refused_with_its_cause() {
        for (line, cause) in [
            ("2027-02-30 19:30 UTC", "not a date"),
            ("9999-12-31 19:30 UTC weekly", "not a date"),
            ("2027-01-08 25:00 UTC", "not a time such"),
            ("2027-01-08 19:30 Paris", "not a time zone"),
            ("2027-01-08 19:30 ../../etc/passwd", "not a time zone"),
            ("2027-03-28 02:30 Europe/Paris", "clocks go forward"),
            ("2027-01-08 19:30 UTC daily", "schedule takes"),
        ] {
            let why = Appointment::typed(line).unwrap_err().to_string();
            assert!(why.contains(cause), "{line}: {why}");
        }
    }
}
