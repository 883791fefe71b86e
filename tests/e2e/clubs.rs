use serde_json::{Value, json};

use crate::support::*;

/// Opens a room for ada, bob and a guest, and plays a round of Bingo in it.
async fn evening(server: &Server) -> [Lines; 3] {
    let mut ada = server.account("ada").await.stream("play bingo --friend --pace 0.05").await;
    let join = format!("join {}", ada.room());
    let bob = server.account("bob").await.stream(&join).await;
    let nina = server.keyless("guest").stream(&format!("{join} --name nina")).await;
    ada.send("start").await;
    ada.result().await;
    [ada, bob, nina]
}

fn without_gains(standings: &Value) -> Value {
    let mut standings = standings.clone();
    standings
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|row| _ = row.as_object_mut().unwrap().remove("gained"));
    standings
}

/// Moves every room's last use, and what it remembers of times, this many days into the past.
fn age(server: &mut Server, days: u32) {
    server.kill();
    let sql = "UPDATE rooms SET updated = updated - ?1 * 86400,
               party = replace(party, strftime('\"%Y-', ?2), '\"2001-')";
    server.database().execute(sql, (days, START)).unwrap();
    server.restart();
}

#[tokio::test]
async fn a_club_keeps_its_evenings_and_is_only_for_its_members() {
    let server = Server::start();
    let [mut ada, bob, mut nina] = evening(&server).await;
    let (code, eve) = (ada.room(), server.account("eve").await);
    assert!(ada.refused("club \u{200b}").await.contains("needs a name"));
    ada.send("finish\nclub Fri\x07days\nhost nina").await;
    let end =
        nina.state_where(|state| state["club"] == "Fridays" && state["host"] == "~nina").await;
    assert!(nina.refused("club Mine").await.contains("with an account"));
    let club = server.client("bob").json("clubs").await["clubs"][0].clone();
    assert_eq!((&club["room"], &club["members"]), (&json!(code), &json!(["ada", "bob", "~nina"])));
    assert_eq!(club["evenings"][0]["standings"], without_gains(&end["standings"]));
    assert_eq!(server.client("bob").json("export").await["clubs"][0]["evenings"], club["evenings"]);

    for name in ["bob", "eve"] {
        server.client(name).pipe("play snake --json", b"x\n").await;
    }
    let filter = format!("snake --bots --club {code}");
    assert_eq!(server.client("ada").board(&filter).await, [("bob".into(), 0)]);
    eve.run(&format!("leaderboard {filter}")).await.assert_failed(1, "not a member");
    assert_eq!(eve.json("clubs").await, json!({"clubs": []}));

    bob.leave().await;
    let mut lobby = server.client("bob").screen("").await;
    lobby
        .wait_until("the club", |screen| {
            screen.contains("★ Fridays") && screen.contains("ada and ~nina")
        })
        .await;
    lobby.step("re", "Past evenings").await;
    lobby.step("l", "Fridays").await;

    nina.send("leave club").await;
    nina.end().await.assert_failed(1, "left this room");
    server.client("bob").text("delete-account bob").await;
    let club = server.client("ada").json("clubs").await["clubs"][0].clone();
    let past = club["evenings"].to_string();
    assert!(
        club["members"] == json!(["ada"])
            && past.contains("~nina")
            && !club.to_string().contains("bob"),
        "{club}"
    );
}

#[tokio::test]
async fn next_week_is_a_new_evening_in_the_same_club() {
    let mut server = Server::start();
    let [mut ada, ..] = evening(&server).await;
    ada.send("club Fridays").await;
    let first = ada.state_where(|state| state["club"] == "Fridays").await;
    age(&mut server, 400);
    let join = format!("join {}", ada.room());
    let mut ada = server.client("ada").stream(&join).await;
    let _nina = server.keyless("guest").stream(&format!("{join} --name nina")).await;
    ada.send("start").await;
    let second = ada
        .state_where(|state| state["match"] != first["match"] && !state["result"].is_null())
        .await;
    assert_eq!(
        (&second["evening"]["matches"], second["standings"][2].is_null()),
        (&json!(1), true)
    );
    ada.send("finish").await;
    ada.state_where(|state| state["evening"]["finished"] == true).await;
    ada.send("look").await;
    ada.next_of("state").await;
    let club = server.client("ada").json("clubs").await["clubs"][0].clone();
    assert_eq!(club["evenings"][1]["standings"], without_gains(&first["standings"]));
    let mut evenings: Vec<_> = club["all_time"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| format!("{}{}", row["name"], row["evenings"]))
        .collect();
    evenings.sort();
    assert_eq!(evenings, [r#""ada"2"#, r#""bob"1"#, r#""~nina"2"#]);
}

#[tokio::test]
async fn a_room_that_was_played_in_stays_in_the_lobby_for_sixty_days() {
    let mut server = Server::start();
    let [ada, bob, _] = evening(&server).await;
    let code = ada.room();
    bob.leave().await;
    let _unplayed = server.client("ada").stream("play snake --friend").await;
    age(&mut server, 59);
    eventually("the unplayed room expires", async || server.count("rooms") == 1).await;
    server.client("bob").screen("").await.sees(&format!("Bingo {code}")).await;
    age(&mut server, 2);
    eventually("the played room expires", async || server.count("rooms") == 0).await;
}

#[tokio::test]
async fn clubs_and_their_members_are_limited() {
    let server = Server::with("[limits]\nclubs_per_player = 1");
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let mut rooms = Vec::new();
    for founder in [&ada, &bob] {
        let mut room = founder.stream("play snake --friend").await;
        room.send("club First\nclub Renamed").await;
        room.state_where(|state| state["club"] == "Renamed").await;
        rooms.push(room);
    }
    assert!(
        ada.stream("play snake --friend").await.refused("club Second").await.contains("the limit")
    );
    let join = format!("join {}", rooms[1].room());
    ada.run(&join).await.assert_failed(1, "the limit");
    let mut present = Vec::new();
    for _ in 1..100 {
        present.push(server.keyless("guest").stream(&join).await);
    }
    server.keyless("guest").run(&join).await.assert_failed(1, "This club is full");
}

/// The error that a line draws, or nothing.
async fn outcome_of(room: &mut Lines, line: &str) -> Option<String> {
    room.send(&format!("{line}\nwho")).await;
    let mut error = None;
    loop {
        let message = room.message().await.unwrap();
        match message["type"].as_str() {
            Some("error") => error = message["message"].as_str().map(String::from),
            Some("notice") if message["text"].as_str().unwrap().ends_with(" watching.") => {
                return error;
            }
            _ => {}
        }
    }
}

async fn club_of(founder: &Client) -> Lines {
    let mut room = founder.stream("play snake --friend").await;
    assert_eq!(outcome_of(&mut room, "club Fridays").await, None);
    room
}

#[tokio::test]
async fn nobody_is_put_in_one_club_too_many() {
    let server = Server::with("[limits]\nclubs_per_player = 1");
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let his = club_of(&bob).await;
    let mut hers = ada.stream("play snake --friend").await;
    bob.text(&format!("join {} --json", hers.room())).await;
    let why = outcome_of(&mut hers, "club Mondays").await.expect("bob has a club already");
    assert!(why.contains("bob is in 1 club") && why.contains("remove"), "{why}");
    assert_eq!(outcome_of(&mut hers, "remove bob\nclub Mondays").await, None);
    let why = outcome_of(&mut hers, "readmit bob").await.expect("bob has a club already");
    assert!(why.contains("bob is in 1 club"), "{why}");
    bob.text(&format!("leave {}", his.room())).await;
    assert_eq!(outcome_of(&mut hers, "readmit bob").await, None);
    assert_eq!(bob.json("clubs").await["clubs"][0]["name"], "Mondays");
}

#[tokio::test]
async fn signing_in_brings_no_club_too_many() {
    let server = Server::with("[limits]\nclubs_per_player = 1");
    let (ada, laptop) = (server.account("ada").await, server.client("laptop"));
    let (_hers, his) = (club_of(&ada).await, club_of(&server.account("bob").await).await);
    laptop.text(&format!("join {} --json", his.room())).await;
    let link = format!("link {}", ada.json("link").await["code"]);
    let leave = format!("leave {}", his.room());
    laptop.run(&link).await.assert_failed(1, &leave);
    laptop.text(&leave).await;
    assert_eq!(laptop.json(&link).await["name"], "ada");
}

#[tokio::test(flavor = "multi_thread")]
async fn clubs_founded_at_once_keep_a_shared_member_within_the_limit() {
    let server = Server::with("[limits]\nclubs_per_player = 2");
    let (bob, mut rooms) = (server.account("bob").await, Vec::new());
    for number in 0..8 {
        let room =
            server.account(&format!("host{number}")).await.stream("play snake --friend").await;
        bob.text(&format!("join {} --json", room.room())).await;
        rooms.push(room);
    }
    futures::future::join_all(rooms.iter_mut().map(|room| outcome_of(room, "club Mine"))).await;
    assert_eq!(bob.json("clubs").await["clubs"].as_array().unwrap().len(), 2);
}

async fn members(member: &Client) -> Vec<String> {
    serde_json::from_value(member.json("clubs").await["clubs"][0]["members"].take()).unwrap()
}

#[tokio::test]
async fn guests_who_have_gone_make_way_in_a_full_club() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut room = ada.stream("play notakto --friend").await;
    let join = format!("join {}", room.room());
    let mut winner = server.client("winner").stream(&format!("{join} --name winner")).await;
    room.state_where(|state| !state["match"].is_null()).await;
    room.send("resign").await;
    winner.result().await;
    winner.leave().await;
    for number in 0..101 {
        server.keyless("guest").text(&format!("{join} --name g{number} --json")).await;
    }
    assert_eq!(outcome_of(&mut room, "club Fridays").await, None);
    server.account("bob").await.text(&format!("{join} --json")).await;
    let names = members(&ada).await;
    let has = |name: &str| names.iter().any(|member| member == name);
    assert_eq!((names.len(), has("bob"), has("~winner")), (100, true, true));
    assert_eq!((has("~g3"), has("~g4")), (false, true), "those who went first make way first");

    for _ in 0..97 {
        let mut present = server.keyless("guest").stream(&join).await;
        // Each is sent a state at every arrival, and one that read none would be dropped as stalled.
        tokio::spawn(async move { while present.line().await.is_some() {} });
    }
    server.keyless("guest").run(&join).await.assert_failed(1, "This club is full");
    server.account("cyd").await.text(&format!("{join} --json")).await;
    assert!(!members(&ada).await.contains(&"~winner".into()));
}

#[tokio::test]
async fn a_guest_with_an_unfinished_match_keeps_their_place_in_a_full_club() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut room = ada.stream("play notakto --friend").await;
    let join = format!("join {}", room.room());
    server.client("rival").text(&format!("{join} --name rival --json")).await;
    assert_eq!(outcome_of(&mut room, "A4\nclub Fridays").await, None);
    for _ in 0..100 {
        server.keyless("guest").text(&format!("{join} --json")).await;
    }
    let names = members(&ada).await;
    assert!(names.len() == 100 && names.contains(&"~rival".into()), "{names:?}");
}
