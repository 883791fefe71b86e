//! A club's next evening as an iCalendar file (RFC 5545).

use axum::{extract::Path, http::header::CONTENT_TYPE, response::IntoResponse};
use jiff::{ZonedDateTime, tz::Offset};

use super::{Failure, guard::Guest, play::no_room};
use crate::{
    base::{RefusalKind, RoomCode, Timestamp},
    hub::ClubDate,
};

const LOCAL: &str = "%Y%m%dT%H%M%S";
/// Ten years of summer time. A calendar that knows the zone by its name needs none.
const CHANGES_LISTED: usize = 20;
const LONGEST_LINE: usize = 75;

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace(';', "\\;").replace(',', "\\,")
}

/// A line that is too long goes on in the next, after a space.
fn folded(line: &str) -> String {
    let (mut folded, mut length) = (String::new(), 0);
    for letter in line.chars() {
        if length + letter.len_utf8() > LONGEST_LINE {
            folded += "\r\n ";
            length = 1;
        }
        folded.push(letter);
        length += letter.len_utf8();
    }
    folded + "\r\n"
}

fn observance(
    begins: jiff::civil::DateTime,
    from: Offset,
    to: Offset,
    is_summer: bool,
) -> [String; 5] {
    let kind = if is_summer { "DAYLIGHT" } else { "STANDARD" };
    let written = |offset: Offset| {
        let (sign, minutes) =
            (if offset.is_negative() { '-' } else { '+' }, offset.seconds().abs() / 60);
        format!("{sign}{:02}{:02}", minutes / 60, minutes % 60)
    };
    [
        format!("BEGIN:{kind}"),
        format!("DTSTART:{}", begins.strftime(LOCAL)),
        format!("TZOFFSETFROM:{}", written(from)),
        format!("TZOFFSETTO:{}", written(to)),
        format!("END:{kind}"),
    ]
}

/// The zone's offsets from `start` on.
fn time_zone(name: &str, start: &ZonedDateTime) -> Vec<String> {
    let mut lines = vec!["BEGIN:VTIMEZONE".into(), format!("TZID:{name}")];
    let mut offset = start.offset();
    lines.extend(observance(start.date().into(), offset, offset, false));
    for change in start.time_zone().following(start.timestamp()).take(CHANGES_LISTED) {
        let begins = offset.to_datetime(change.timestamp());
        lines.extend(observance(begins, offset, change.offset(), change.dst().is_dst()));
        offset = change.offset();
    }
    lines.push("END:VTIMEZONE".into());
    lines
}

fn calendar(
    ClubDate { room, club, next, .. }: &ClubDate,
    way_in: Option<String>,
    now: Timestamp,
) -> String {
    let zone = next.appointment.zone();
    let start = zone.at(next.start);
    let in_utc = |moment| format!("{}Z", zone.at(moment).timestamp().strftime(LOCAL));
    let mut lines =
        ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//ssh-arcade//EN"].map(String::from).to_vec();
    // Only a local time repeats at the same hour across a change of summer time.
    let when = if next.appointment.is_weekly {
        lines.extend(time_zone(zone.name(), &start));
        vec![
            format!("DTSTART;TZID={}:{}", zone.name(), start.strftime(LOCAL)),
            "RRULE:FREQ=WEEKLY".into(),
        ]
    } else {
        vec![format!("DTSTART:{}", in_utc(next.start))]
    };
    lines.extend([
        "BEGIN:VEVENT".into(),
        format!("UID:{room}@ssh-arcade"),
        format!("DTSTAMP:{}", in_utc(now)),
    ]);
    lines.extend(when);
    lines.push("DURATION:PT1H".into());
    lines.push(format!("SUMMARY:{}", escaped(club)));
    lines.extend(way_in.map(|way_in| format!("LOCATION:{}", escaped(&way_in))));
    lines.extend(["END:VEVENT", "END:VCALENDAR"].map(String::from));
    lines.iter().map(|line| folded(line)).collect()
}

pub async fn next_evening(
    Guest(visitor): Guest,
    Path(code): Path<String>,
) -> Result<impl IntoResponse, Failure> {
    let code: RoomCode = code.parse().map_err(no_room)?;
    visitor.check_invited()?;
    visitor.play().look_for_room(code, true).await.map_err(no_room)?;
    let date = visitor.clubs().date_of(code).await?;
    let date = date.ok_or(RefusalKind::NotFound.because("That room has no next evening"))?;
    let way_in = visitor.join_link(code).or(visitor.join_line(code));
    Ok((
        [(CONTENT_TYPE, "text/calendar; charset=utf-8")],
        calendar(&date, way_in, visitor.clubs().now()),
    ))
}
