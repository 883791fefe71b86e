//! A time zone in an iCalendar file. Some calendars read only one block of each kind, so each has a
//! yearly rule, as in RFC 5545's examples.

use std::collections::BTreeMap;

use jiff::{SignedDuration, ZonedDateTime, civil::DateTime, tz::Offset};

pub const LOCAL: &str = "%Y%m%dT%H%M%S";
/// In so many years, each date falls on every day of the week.
const YEARS_COMPARED: i32 = 28;
/// The longest that it can be from a change of the clocks to the same one a year later.
const YEAR: SignedDuration = SignedDuration::from_hours(371 * 24);

/// The rule that gives exactly these changes, one a year, if there is one.
fn yearly_rule(changes: &[DateTime]) -> Option<String> {
    let first = changes.first()?;
    let is_alike = |(year, it): (i16, &DateTime)| {
        (it.year(), it.month(), it.weekday(), it.time())
            == (year, first.month(), first.weekday(), first.time())
    };
    let days = || changes.iter().map(|it| it.day());
    let (earliest, latest) = (days().min()?, days().max()?);
    if changes.len() < YEARS_COMPARED as usize
        || !(first.year()..).zip(changes).all(is_alike)
        || latest - earliest != 6
    {
        return None;
    }
    let weekday = first.strftime("%a").to_string()[..2].to_uppercase();
    let which = if latest == first.days_in_month() {
        format!("BYDAY=-1{weekday}")
    } else if latest % 7 == 0 {
        format!("BYDAY={}{weekday}", latest / 7)
    } else {
        let week: Vec<_> = (earliest..=latest).map(|day| day.to_string()).collect();
        format!("BYDAY={weekday};BYMONTHDAY={}", week.join(","))
    };
    Some(format!("RRULE:FREQ=YEARLY;BYMONTH={};{which}", first.month()))
}

fn written(offset: Offset) -> String {
    let (sign, minutes) =
        (if offset.is_negative() { '-' } else { '+' }, offset.seconds().abs() / 60);
    format!("{sign}{:02}{:02}", minutes / 60, minutes % 60)
}

/// One block, for all the times at which the clocks change from one offset to another.
fn observance((from, to): (Offset, Offset), changes: &[DateTime]) -> Vec<String> {
    let kind = if to > from { "DAYLIGHT" } else { "STANDARD" };
    let dates: Vec<_> = changes.iter().map(|it| it.strftime(LOCAL).to_string()).collect();
    // A few zones follow the moon, or a day that may fall in either of two months.
    let listed = || (dates.len() > 1).then(|| format!("RDATE:{}", dates.join(",")));
    let mut lines = vec![format!("BEGIN:{kind}"), format!("DTSTART:{}", dates[0])];
    lines.extend(yearly_rule(changes).or_else(listed));
    lines.push(format!("TZOFFSETFROM:{}", written(from)));
    lines.push(format!("TZOFFSETTO:{}", written(to)));
    lines.push(format!("END:{kind}"));
    lines
}

/// The zone's offsets from `start` on.
pub fn time_zone(name: &str, start: &ZonedDateTime) -> Vec<String> {
    let (zone, start) = (start.time_zone(), start.timestamp());
    // From a year before, so that each block has begun by the start.
    let since = if zone.following(start).next().is_some() { start - YEAR } else { start };
    let is_compared =
        |moment: jiff::Timestamp| moment.duration_since(start) < YEAR * YEARS_COMPARED;
    let (mut offset, mut changes) = (zone.to_offset(since), BTreeMap::<_, Vec<_>>::new());
    if zone.following(since).next().is_none_or(|first| first.timestamp() > start) {
        changes.insert((offset, offset), vec![jiff::civil::date(1970, 1, 1).into()]);
    }
    for change in zone.following(since).take_while(|change| is_compared(change.timestamp())) {
        let from = std::mem::replace(&mut offset, change.offset());
        changes.entry((from, offset)).or_default().push(from.to_datetime(change.timestamp()));
    }
    let mut lines = vec!["BEGIN:VTIMEZONE".into(), format!("TZID:{name}")];
    lines.extend(changes.iter().flat_map(|(&offsets, changes)| observance(offsets, changes)));
    lines.push("END:VTIMEZONE".into());
    lines
}
