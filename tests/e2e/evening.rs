//! An evening of several games: its points, its briefings, its display and the next one.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::*;

const FOURTEEN: [&str; 14] = [
    "ada", "bob", "cyd", "dee", "eve", "fay", "gus", "hal", "ivy", "jon", "kim", "lou", "max",
    "ned",
];

type Points = BTreeMap<String, u64>;

fn names(list: &Value) -> Vec<String> {
    serde_json::from_value(list.clone()).unwrap()
}

/// A point for everyone behind, as if all fourteen had been at the one table.
fn count_table(result: &Value, points: &mut Points) {
    let places: Vec<_> = result["places"].as_array().unwrap().iter().map(names).collect();
    let at_table = places.concat().len() as f64;
    for (at, place) in places.iter().enumerate() {
        let behind = places[at + 1..].concat().len() as f64;
        for name in place {
            *points.get_mut(name).unwrap() += (behind * 13.0 / (at_table - 1.0)).round() as u64;
        }
    }
}

async fn assert_standings(host: &mut Lines, points: &Points) {
    host.send("look").await;
    let state = host.state_where(|state| state["phase"] != "playing").await;
    let rows = state["standings"].as_array().unwrap().iter();
    let shown: Points = rows
        .map(|it| (it["name"].as_str().unwrap().into(), it["points"].as_u64().unwrap()))
        .collect();
    assert_eq!(&shown, points);
}

#[tokio::test]
async fn fourteen_play_an_evening_through_a_kill_and_the_standings_add_up() {
    let mut server = Server::start();
    let mut players = server.room("play bingo --friend --pace 0.05", FOURTEEN).await;
    let mut points: Points = FOURTEEN.iter().map(|&name| (name.into(), 0)).collect();
    players[0].send("start").await;
    count_table(&players[0].result().await["result"], &mut points);
    assert_standings(&mut players[0], &points).await;

    players[0].send("switch liars-dice --dice 1\nstart").await;
    for player in &mut players {
        player
            .state_where(|it| {
                it["game"] == "liars-dice" && it["seat"].is_number() && it["result"].is_null()
            })
            .await;
    }
    let room = players[0].room();
    server.restart();
    for (player, name) in players.iter_mut().zip(FOURTEEN) {
        *player = server.client(name).stream(&format!("join {room}")).await;
    }
    let ends = futures::future::join_all(players.iter_mut().map(Lines::play_dice)).await;
    let tables: BTreeMap<_, _> = ends.iter().map(|end| (end["match"].to_string(), end)).collect();
    assert_eq!(
        tables.values().map(|end| end["players"].as_array().unwrap().len()).collect::<Vec<_>>(),
        [7, 7]
    );
    tables.values().for_each(|end| count_table(&end["result"], &mut points));
    assert_standings(&mut players[0], &points).await;

    players[0].send("switch notakto --format knockout").await;
    let mut still_in = FOURTEEN.map(String::from).to_vec();
    for round in 1..=4 {
        let state = players[0].state_where(|it| it["tournament"]["round"] == round).await;
        let all = state["tournament"]["pairings"].as_array().unwrap();
        let losers: Vec<_> = all
            .iter()
            .filter(|it| it["round"] == round)
            .map(|it| names(&it["players"]).remove(0))
            .collect();
        for loser in &losers {
            let player = &mut players[FOURTEEN.iter().position(|name| name == loser).unwrap()];
            player
                .state_where(|it| {
                    it["tournament"]["round"] == round && it["view"]["your_turn"] == true
                })
                .await;
            player.send("resign").await;
        }
        still_in.retain(|name| !losers.contains(name));
        still_in.iter().for_each(|name| *points.get_mut(name).unwrap() += losers.len() as u64);
    }
    players[0].state_where(|it| it["tournament"]["finished"] == true).await;
    players[0].send("finish").await;
    players[0].phase("podium").await;
    assert_standings(&mut players[0], &points).await;
    server.assert_checks_out();
}

#[tokio::test]
async fn only_someone_who_has_never_played_holds_a_briefing() {
    let server = Server::start();
    let mut ada = server.account("ada").await.stream("play notakto --friend --clock 60").await;
    let bob = server.account("bob").await;
    let mut screen = bob.screen(&format!("join {}", ada.room())).await;
    assert!(ada.until("notice").await.contains("kills the last board loses"));
    screen.sees("kills the last board").await;
    ada.send("look").await;
    assert_eq!(ada.phase("briefing").await["unready"], json!(["bob"]));
    screen.press(ENTER).await;
    ada.phase("playing").await;
    ada.send("timers relaxed\nresign").await;
    assert_eq!(ada.result().await["timers"], "relaxed");
    assert!(ada.refused("timers slow").await.contains("normal or relaxed"));

    let mut cyd = server.account("cyd").await.stream("play notakto --friend").await;
    let _again = bob.screen(&format!("join {}", cyd.room())).await;
    assert_eq!(cyd.state_where(|state| state["phase"] != "gathering").await["phase"], "playing");
}

#[tokio::test]
async fn an_evening_is_as_long_as_it_is_asked_to_be() {
    let server = Server::start();
    let ada = server.account("ada").await;
    ada.run("game-night --minutes 9").await.assert_failed(2, "10 to 180");
    let mut host = ada.stream("game-night --minutes 90").await;
    let count = |state: &Value| state["playlist"].as_array().unwrap().len();
    let long = count(&host.state);
    assert!(host.refused("playlist suggest 181").await.contains("10 to 180"));
    host.send("playlist suggest 15").await;
    host.state_where(|state| count(state) * 2 < long).await;
}

#[tokio::test]
async fn a_display_knows_no_secret_is_not_listed_and_is_never_idle() {
    let server = Server::with("[limits]\nidle_seconds = 2");
    let (ada, tv) = (server.account("ada").await, server.client("tv"));
    let mut host = ada.stream("play liars-dice --friend --house-bots 1").await;
    let code = host.room();
    let mut screen = tv.screen(&format!("watch {code} --display")).await;
    screen.sees(&format!("join {code}")).await;
    host.send("lock\nstart").await;
    host.phase("playing").await;
    server
        .client("stranger")
        .run(&format!("watch {code} --display"))
        .await
        .assert_failed(1, "locked");

    drop(screen);
    let mut screen = tv.screen(&format!("watch {code} --display")).await;
    screen.sees("Round 1").await;
    let mut own = ada.stream(&format!("watch {code} --display --hide-code")).await;
    assert!(own.state["view"]["dice"].is_null() && own.state["seat"].is_null());
    assert!(!own.state.to_string().contains(&code), "{}", own.state);
    assert!(
        own.refused("say hello").await.contains("display")
            && own.refused("invitation").await.contains("display")
    );
    host.send("look").await;
    let state = host.state_where(|state| state["displays"] == 2).await;
    assert_eq!((&state["watching"], state["view"]["dice"].is_array()), (&json!(0), true));
    assert_eq!(server.client("bob").json("who").await["online"], 1);

    // The host is dropped as idle, and the displays outlast that.
    while host.line().await.is_some() {}
    let host = ada.stream(&format!("join {code}")).await;
    assert_eq!(host.state["displays"], 2);
    host.send("close displays").await;
    assert!(own.next_of("error").await["message"].to_string().contains("closed this display"));
    screen.sees("closed this display").await;
}

#[tokio::test]
async fn a_club_meets_every_week_at_the_same_hour_and_is_greeted_with_tonights_games() {
    let mut server = Server::start();
    server.restart_at("2027-03-20T12:00:00Z");
    let [mut ada, mut bob] = server.room("game-night", ["ada", "bob"]).await;
    let (code, first_playlist) = (ada.room(), bob.state["playlist"].clone());
    assert!(ada.refused("schedule 2027-03-26 19:30 Europe/Paris").await.contains("Only a club"));
    ada.send("club Fridays, and more\nswitch bingo --pace 0.05 --daub auto\nstart").await;
    ada.result().await;
    ada.send("finish\nschedule 2027-03-26 19:30 Europe/Paris weekly").await;
    bob.state_where(|state| state["next"].is_string()).await;
    assert!(ada.refused("schedule 2027-03-01 19:30 UTC").await.contains("has passed"));
    assert!(ada.refused("schedule 2027-03-26 19:30 Paris").await.contains("not a time zone"));
    assert!(bob.refused("schedule none").await.contains("host"));
    bob.send("coming yes").await;
    ada.state_where(|state| state["coming"] == json!(["bob"])).await;

    ada.send(
        "schedule 2027-03-26 19:45 Europe/Paris\nschedule 2027-03-26 19:30 Europe/Paris weekly",
    )
    .await;
    ada.state_where(|state| state["weekly"] == false).await;
    ada.state_where(|state| state["weekly"] == true).await;

    let club = server.client("ada").json("clubs").await["clubs"][0].clone();
    assert_eq!(
        (&club["next"], &club["coming"]),
        (&json!("2027-03-26T19:30:00+01:00"), &json!(["bob"]))
    );
    let today = server.client("bob").text("today").await;
    assert!(
        today.contains("Fridays, and more: Fri 26 Mar 2027, 19:30 Europe/Paris, 1 coming"),
        "{today}"
    );
    let file = get(server.web_port(), &format!("/j/{code}/next.ics"), &[]).await.body;
    for line in [
        "DTSTART;TZID=Europe/Paris:20270326T193000",
        "RRULE:FREQ=WEEKLY",
        "TZOFFSETTO:+0200",
        "SUMMARY:Fridays\\, and more",
    ] {
        assert!(file.contains(&format!("{line}\r\n")), "{line} in {file}");
    }

    server.restart_at("2027-04-02T17:00:00Z");
    let club = server.client("ada").json("clubs").await["clubs"][0].clone();
    assert_eq!((&club["next"], &club["coming"]), (&json!("2027-04-02T19:30:00+02:00"), &json!([])));
    let mut guest = server.keyless("cleo").screen(&format!("join {code}")).await;
    guest.sees("Nobody is in the room right now").await;
    let mut member = server.client("ada").screen("game-night").await;
    member.sees("Fridays, and more").await;
    member.step(ENTER, "Next: about").await;
    let bob = server.client("bob").stream(&format!("join {code}")).await;
    assert_eq!(bob.state["phase"], "gathering");
    assert_ne!(bob.state["playlist"], first_playlist);
}

#[tokio::test]
async fn a_slow_link_is_shown_and_slows_a_battle_whose_host_chose_no_speed() {
    let server = Server::start();
    let mut ada = server.account("ada").await.stream("play snake --friend").await;
    let far = Client { port: slow_relay(server.port, 200, 0).await, ..server.account("bob").await };
    let _bob = far.stream(&format!("join {}", ada.room())).await;
    ada.state_where(|state| state["party"][1]["slow_link_ms"].as_u64() >= Some(200)).await;
    ada.send("start").await;
    assert!(ada.phase("playing").await["view"]["step_ms"].as_u64() >= Some(260));
    ada.send("stop\nswitch snake --speed normal\nstart").await;
    ada.state_where(|state| state["view"]["step_ms"] == 120).await;
}
