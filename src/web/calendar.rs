//! A club's next evening as an iCalendar file (RFC 5545).

use axum::{
    http::{StatusCode, header::CONTENT_TYPE},
    response::IntoResponse,
};

use super::{
    HttpError,
    room_code::{AskedRoom, Tried},
    time_zone::{LOCAL, time_zone},
};
use crate::{
    base::{RefusalKind, Timestamp},
    hub::{ClubDate, TOO_MANY_WRONG_CODES, clubs, links},
};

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
    // An appointment from before they were numbered is in calendars under the room's code alone.
    let number = match next.booking.number {
        0 => String::new(),
        number => format!("-{number}"),
    };
    lines.extend([
        "BEGIN:VEVENT".into(),
        format!("UID:{room}{number}@ssh-arcade"),
        format!("SEQUENCE:{}", next.booking.times_moved),
        format!("DTSTAMP:{}", in_utc(now)),
    ]);
    lines.extend(when);
    lines.push("DURATION:PT1H".into());
    lines.push(format!("SUMMARY:{}", escaped(club)));
    lines.extend(way_in.map(|way_in| format!("LOCATION:{}", escaped(&way_in))));
    lines.extend(["END:VEVENT", "END:VCALENDAR"].map(String::from));
    lines.iter().map(|line| folded(line)).collect()
}

pub async fn next_evening(asked: AskedRoom) -> Result<impl IntoResponse, HttpError> {
    let AskedRoom { visitor, code, tried, .. } = asked;
    visitor.check_invited()?;
    if tried == Tried::NotYet {
        let why = format!("{TOO_MANY_WRONG_CODES}. Try again in a few seconds.");
        return Err(HttpError::new(StatusCode::TOO_MANY_REQUESTS, why));
    }
    let date = clubs::date_of(&visitor, code).await?;
    let date = date.ok_or(RefusalKind::NotFound.because("That room has no next evening"))?;
    let way_in = links::join_link(&visitor, code).or(links::join_line(&visitor, code));
    Ok(([(CONTENT_TYPE, "text/calendar; charset=utf-8")], calendar(&date, way_in, visitor.now())))
}
