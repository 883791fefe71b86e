//! When a club meets: the time that its host types, its calendar file, and the date of an evening.

use crate::support::*;

async fn club(server: &Server) -> Lines {
    let [mut ada] = server.room("play notakto --friend", ["ada"]).await;
    ada.send("club Fridays").await;
    ada.state_where(|state| state["club"] == "Fridays").await;
    ada
}

/// Returns the calendar file, once the evening is at that local date and time.
async fn schedule(server: &Server, host: &mut Lines, when: &str, rest: &str) -> String {
    host.send(&format!("schedule {when} {rest}")).await;
    let start = when.replace(' ', "T");
    host.state_where(|state| state["next"].as_str().is_some_and(|it| it.starts_with(&start))).await;
    let file = get(server.web_port(), &format!("/j/{}/next.ics", host.room()), &[]).await.body;
    file.replace("\r\n ", "").replace("\r\n", "\n")
}

fn property<'a>(file: &'a str, name: &str) -> Option<&'a str> {
    file.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))
}

#[tokio::test]
async fn an_evening_is_listed_under_the_date_on_which_it_began_in_the_clubs_zone() {
    let mut server = Server::start();
    let mut ada = club(&server).await;
    schedule(&server, &mut ada, "2027-01-15 20:00", "America/New_York").await;
    let join = format!("join {}", ada.room());
    server.account("bob").await;
    // 20:00 there, and then half past midnight.
    for (time, lines) in
        [("2027-01-16T01:00:00Z", "resign"), ("2027-01-16T05:30:00Z", "resign\nfinish")]
    {
        server.restart_at(time);
        ada = server.client("ada").stream(&join).await;
        let _bob = server.client("bob").stream(&join).await;
        ada.send("start").await;
        ada.phase("playing").await;
        ada.send(lines).await;
        ada.result().await;
    }
    ada.phase("podium").await;
    let clubs = server.client("ada").json("clubs").await;
    assert_eq!(clubs["clubs"][0]["evenings"][0]["date"], "2027-01-15");
    let mut podium = server.client("bob").screen(&join).await;
    podium.sees("wins the evening").await;
    podium.step("c", "Fridays, 2027-01-15").await;
}

#[tokio::test]
async fn a_calendar_can_tell_a_moved_evening_from_another() {
    let mut server = Server::start();
    let mut ada = club(&server).await;
    let first = schedule(&server, &mut ada, "2027-01-15 19:30", "UTC").await;
    let moved = schedule(&server, &mut ada, "2027-01-16 20:00", "UTC").await;
    assert_eq!([&first, &moved].map(|file| property(file, "SEQUENCE")), [Some("0"), Some("1")]);
    assert_eq!(property(&first, "UID"), property(&moved, "UID"));

    // The next is set while that one is under way, and is then called off for a third.
    server.restart_at("2027-01-16T21:00:00Z");
    let mut ada = server.client("ada").stream(&format!("join {}", ada.room())).await;
    let second = schedule(&server, &mut ada, "2027-01-22 19:30", "UTC").await;
    ada.send("schedule none").await;
    let third = schedule(&server, &mut ada, "2027-01-29 19:30", "UTC").await;
    let ids = [&first, &second, &third].map(|file| property(file, "UID").unwrap());
    assert!(ids[0] != ids[1] && ids[1] != ids[2] && ids[0] != ids[2], "{ids:?}");
}

#[tokio::test]
async fn a_calendars_zone_has_one_block_of_each_kind_with_its_yearly_rule() {
    let server = Server::start();
    let mut ada = club(&server).await;
    let file = schedule(&server, &mut ada, "2027-01-15 20:00", "America/New_York weekly").await;
    let zone = "BEGIN:VTIMEZONE\nTZID:America/New_York\n\
        BEGIN:DAYLIGHT\nDTSTART:20260308T020000\nRRULE:FREQ=YEARLY;BYMONTH=3;BYDAY=2SU\n\
        TZOFFSETFROM:-0500\nTZOFFSETTO:-0400\nEND:DAYLIGHT\n\
        BEGIN:STANDARD\nDTSTART:20261101T020000\nRRULE:FREQ=YEARLY;BYMONTH=11;BYDAY=1SU\n\
        TZOFFSETFROM:-0400\nTZOFFSETTO:-0500\nEND:STANDARD\nEND:VTIMEZONE\n";
    assert!(file.contains(zone), "{file}");

    for (day, zone, summers, expected) in [
        (
            16,
            "Europe/Dublin",
            1,
            "DAYLIGHT\nDTSTART:20260329T010000\nRRULE:FREQ=YEARLY;BYMONTH=3;BYDAY=-1SU\n",
        ),
        (
            17,
            "Australia/Sydney",
            1,
            "DAYLIGHT\nDTSTART:20261004T020000\nRRULE:FREQ=YEARLY;BYMONTH=10;BYDAY=1SU\n",
        ),
        (18, "Asia/Jerusalem", 1, "BYMONTH=3;BYDAY=FR;BYMONTHDAY=23,24,25,26,27,28,29\n"),
        (19, "Africa/Cairo", 1, "RDATE:20261030T000000,20271029T000000,"),
        (20, "Asia/Kolkata", 0, "DTSTART:19700101T000000\nTZOFFSETFROM:+0530\nTZOFFSETTO:+0530\n"),
    ] {
        let (when, rest) = (format!("2027-01-{day} 20:00"), format!("{zone} weekly"));
        let file = schedule(&server, &mut ada, &when, &rest).await;
        let blocks = ["BEGIN:STANDARD", "BEGIN:DAYLIGHT"].map(|kind| file.matches(kind).count());
        assert!(blocks == [1, summers] && file.contains(expected), "{file}");
    }
}

#[tokio::test]
async fn a_time_is_read_on_either_clock_and_never_guessed() {
    let server = Server::start();
    let mut ada = club(&server).await;
    for (typed, read) in
        [("7:30pm", "19:30"), ("8 PM", "20:00"), ("12:15am", "00:15"), ("07:30", "07:30")]
    {
        ada.send(&format!("schedule 2027-01-15 {typed} UTC")).await;
        let (before, expected) = (ada.state["next"].clone(), format!("2027-01-15T{read}:00+00:00"));
        let mut answer = ada.message().await.unwrap();
        while answer["type"] != "error" && (answer["type"] != "state" || answer["next"] == before) {
            answer = ada.message().await.unwrap();
        }
        assert_eq!(answer["next"], expected, "{answer}");
    }
    assert!(ada.refused("schedule 2027-01-15 7:30 UTC").await.contains("7:30am or 7:30pm"));
    schedule(&server, &mut ada, "2027-01-15 10:30", "UTC").await;
    assert!(server.client("ada").text("today").await.contains("10:30 am UTC"));
}
