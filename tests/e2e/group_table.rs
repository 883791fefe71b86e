//! Groups' tables and rivals, against what the tests work out from the results themselves.

use std::collections::BTreeMap;

use futures::future::join_all;
use serde_json::{Value, json};

use crate::support::*;

/// A game, and the names in each of its places, best first.
type Played = (String, Vec<Vec<String>>);

fn played(state: &Value) -> Played {
    let mut places: Vec<Vec<String>> =
        serde_json::from_value(state["result"]["places"].clone()).unwrap();
    places.iter_mut().for_each(|place| place.retain(|name| !name.starts_with("bot")));
    (state["game"].as_str().unwrap().into(), places)
}

/// `name`'s record in all and by game, against everyone or against one, as the JSON has it.
fn record_of(name: &str, only: Option<&str>, matches: &[Played]) -> Value {
    let mut sums = BTreeMap::<&str, [usize; 4]>::new();
    for (game, places) in matches {
        let Some(own) = places.iter().position(|place| place.iter().any(|it| it == name)) else {
            continue;
        };
        let others = |places: &[Vec<String>]| {
            places
                .iter()
                .flatten()
                .filter(|it| *it != name && only.is_none_or(|only| *it == only))
                .count()
        };
        let counts =
            [1, others(&places[own + 1..]), others(&places[own..=own]), others(&places[..own])];
        for key in ["", game].into_iter().filter(|_| others(places) > 0) {
            sums.entry(key)
                .or_default()
                .iter_mut()
                .zip(counts)
                .for_each(|(sum, count)| *sum += count);
        }
    }
    let in_json = |[matches, ahead, level, behind]: [usize; 4]| json!({"matches": matches, "ahead": ahead, "level": level, "behind": behind});
    let mut record = in_json(sums.remove("").unwrap_or_default());
    record["games"] = sums.into_iter().map(|(game, sums)| (game, in_json(sums))).collect();
    record["name"] = name.into();
    record
}

fn everyone_in(matches: &[Played]) -> Vec<&str> {
    let mut names: Vec<_> =
        matches.iter().flat_map(|(_, places)| places).flatten().map(String::as_str).collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn assert_table(table: &Value, matches: &[Played], evening_winners: &[String]) {
    let share = |row: &Value| {
        let [ahead, level, behind] =
            ["ahead", "level", "behind"].map(|it| row[it].as_f64().unwrap());
        (ahead + level / 2.0) / (ahead + level + behind)
    };
    let mut due: Vec<_> =
        everyone_in(matches).into_iter().map(|name| record_of(name, None, matches)).collect();
    let ranked: Vec<_> =
        due.iter().filter(|row| row["matches"].as_u64() >= Some(3)).map(share).collect();
    for row in &mut due {
        let above = ranked.iter().filter(|&&other| other > share(row) + 1e-9).count();
        row["rank"] = json!((row["matches"].as_u64() >= Some(3)).then_some(above + 1));
        row["evenings_won"] =
            evening_winners.iter().filter(|name| row["name"] == **name).count().into();
    }
    let mut shown = table["people"].as_array().unwrap().clone();
    assert!(shown.is_sorted_by_key(|row| row["rank"].as_u64().unwrap_or(u64::MAX)), "{table}");
    shown.sort_by_key(|row| row["name"].as_str().unwrap().to_owned());
    assert_eq!(shown, due);
}

async fn assert_rivals(client: &Client, name: &str, matches: &[Played]) {
    let mut due = Vec::new();
    for other in everyone_in(matches).into_iter().filter(|other| *other != name) {
        let mut record = record_of(name, Some(other), matches);
        record["name"] = other.into();
        due.extend((record["matches"] != 0).then_some(record));
    }
    let mut shown = client.json("rivals").await["rivals"].as_array().unwrap().clone();
    shown.sort_by_key(|row| row["name"].as_str().unwrap().to_owned());
    assert_eq!(shown, due, "{name}");
}

async fn all_in(players: &mut [Lines], game: &str) {
    for player in players {
        player
            .state_where(|it| {
                it["game"] == game && it["seat"].is_number() && it["result"].is_null()
            })
            .await;
    }
}

async fn bingo(players: &mut [Lines]) -> Played {
    let last = players[0].state["match"].clone();
    players[0].send("switch bingo --pace 0.05 --house-bots 1\nstart").await;
    played(&players[0].state_where(|it| it["match"] != last && it["result"].is_object()).await)
}

async fn finish_dice(players: &mut [Lines]) -> Played {
    played(&join_all(players.iter_mut().map(Lines::play_dice)).await[0])
}

async fn round_robin(players: &mut [Lines]) -> Vec<Played> {
    players[0].send("switch notakto --boards 1 --format round-robin").await;
    for player in players.iter_mut() {
        player
            .state_where(|it| it["game"] == "notakto" && it["tournament"]["finished"] == false)
            .await;
    }
    let is_over = |it: &Value| it["tournament"]["finished"] == true;
    let endings =
        join_all(players.iter_mut().map(|player| player.play_until(is_over))).await.concat();
    let by_match: BTreeMap<_, _> =
        endings.iter().map(|it| (it["match"].to_string(), played(it))).collect();
    by_match.into_values().collect()
}

/// Returns its winners.
async fn finish(host: &mut Lines) -> Vec<String> {
    host.send("finish").await;
    let podium = host.phase("podium").await;
    let winners = podium["standings"].as_array().unwrap().iter().filter(|row| row["rank"] == 1);
    winners.map(|row| row["name"].as_str().unwrap().into()).collect()
}

async fn notakto_elsewhere(host: &Client, other: &Client) -> Value {
    let mut host = host.stream("play notakto --friend --boards 1").await;
    let mut other = other.stream(&format!("join {}", host.room())).await;
    tokio::join!(host.play_out(), other.play_out()).0
}

fn rename(matches: &mut [Played], winners: &mut [String], old: &str, new: &str) {
    let in_matches = matches.iter_mut().flat_map(|(_, places)| places).flatten();
    in_matches.chain(winners).filter(|name| *name == old).for_each(|name| *name = new.into());
}

#[tokio::test]
async fn two_evenings_of_six_add_up_to_the_table_and_the_rivals() {
    let mut server = Server::start();
    let mut players = Vec::from(server.room("play bingo --friend", ["ada", "bob", "cyd"]).await);
    let (room, eve) = (players[0].room(), |server: &Server| server.keyless("eve"));
    let join = |nickname: &str| format!("join {room} --name {nickname}");
    for (guest, nickname) in
        [(server.client("dee"), "dee"), (server.client("fay"), "fay"), (eve(&server), "eve")]
    {
        players.push(guest.stream(&join(nickname)).await);
    }
    players[0].state_where(|state| state["party"][5].is_object()).await;
    server.client("ada").run("table").await.assert_failed(1, "no group yet");

    let mut matches = vec![bingo(&mut players).await];
    assert_table(&server.client("dee").json("table").await, &matches, &[]);
    players[0].send("switch liars-dice --dice 1\nstart").await;
    all_in(&mut players, "liars-dice").await;
    let rejoin = players[5].rejoin();
    server.restart();
    for (player, key) in players.iter_mut().zip(["ada", "bob", "cyd", "dee", "fay"]) {
        *player = server.client(key).stream(&format!("join {room}")).await;
    }
    players[5] = eve(&server).stream(&rejoin).await;
    matches.push(finish_dice(&mut players).await);
    players[0].send("switch tall-tales\nstart").await;
    all_in(&mut players, "tall-tales").await;
    players[0].send("stop").await;
    matches.extend(round_robin(&mut players).await);
    assert_eq!(matches.len(), 17);
    let mut winners = finish(&mut players[0]).await;
    players[0].send("schedule again").await;
    let proposed = players[0].state_where(|state| state["next"].is_string()).await;
    assert_eq!(
        [&proposed["club"], &proposed["next"], &proposed["coming"][0]],
        ["ada's club", "2027-01-20T12:00:00+00:00", "ada"]
    );
    join_all(players.into_iter().map(Lines::leave)).await;

    // Only the first of these is between members.
    let (ada, zed) = (server.client("ada"), server.account("zed").await);
    let between = notakto_elsewhere(&ada, &server.client("bob")).await;
    matches.push(played(&between));
    let record = record_of("ada", Some("bob"), &matches);
    let (ahead, behind) = (record["ahead"].as_u64().unwrap(), record["behind"].as_u64().unwrap());
    let standing = match ahead.cmp(&behind) {
        std::cmp::Ordering::Greater => format!("You lead bob {ahead} to {behind}."),
        std::cmp::Ordering::Less => format!("bob leads you {behind} to {ahead}."),
        std::cmp::Ordering::Equal => format!("You and bob are level at {ahead} each."),
    };
    assert_eq!(between["result"]["rivalry"], standing);
    let with_outsider = played(&notakto_elsewhere(&ada, &zed).await);
    ada.stream("play notakto --boards 1").await.play_out().await;
    assert_table(&ada.json(&format!("table {room}")).await, &matches, &winners);
    assert_ne!(ada.json("table").await["room"], room, "she has played elsewhere since");

    // A week on, cyd stays away, eve is a new guest, dee signs in and fay takes a name.
    server.restart_at("2027-01-20T12:05:00Z");
    let (first_week, ada) = (matches.len(), server.client("ada"));
    let mut players = Vec::new();
    for key in ["ada", "bob", "dee", "fay"] {
        players.push(server.client(key).stream(&format!("join {room}")).await);
    }
    players.push(eve(&server).stream(&join("eve")).await);
    players[0]
        .state_where(|it| {
            it["party"].as_array().unwrap().iter().filter(|it| it["away"] == false).count() == 5
        })
        .await;
    matches.push(bingo(&mut players).await);
    let code = server.account("dora").await.json("link").await["code"].clone();
    players[2].send(&format!("link {}", code.as_str().unwrap())).await;
    players[2].until("Welcome, dora").await;
    players[3].send("register faith").await;
    players[0].state_where(|state| state["standings"].to_string().contains("faith")).await;
    rename(&mut matches, &mut winners, "~dee", "dora");
    rename(&mut matches, &mut winners, "~fay", "faith");
    players[0].send("switch liars-dice --dice 1\nstart").await;
    all_in(&mut players, "liars-dice").await;
    matches.push(finish_dice(&mut players).await);
    let this_weeks_winners = finish(&mut players[0]).await;
    winners.extend(this_weeks_winners.clone());

    let table = ada.json("table").await;
    assert_eq!([&table["room"], &table["club"]], [&room, "ada's club"]);
    assert_eq!(table["games"], json!(["notakto", "bingo", "liars-dice"]));
    assert_table(&table, &matches, &winners);
    assert_table(
        &ada.json("table --period week").await,
        &matches[first_week..],
        &this_weeks_winners,
    );
    assert_rivals(&server.client("dora"), "dora", &matches).await;
    assert_rivals(&server.client("cyd"), "cyd", &matches).await;
    matches.push(with_outsider);
    assert_rivals(&ada, "ada", &matches).await;
    assert_eq!(
        ada.json("rivals EVE").await["rivals"][0]["matches"],
        record_of("ada", Some("~eve"), &matches)["matches"]
    );
    server.assert_checks_out();

    // The others keep their records against someone who deletes their account.
    server.client("cyd").json("delete-account cyd").await;
    let mut without_cyd = table["people"].as_array().unwrap().clone();
    without_cyd.retain(|row| row["name"] != "cyd");
    let after = ada.json("table").await;
    for (before, after) in without_cyd.iter().zip(after["people"].as_array().unwrap()) {
        assert_eq!([&before["name"], &before["games"]], [&after["name"], &after["games"]]);
    }
    assert!(!format!("{after}{}", ada.json("rivals").await).contains("cyd"));
    server.assert_checks_out();
}

#[tokio::test]
async fn a_stranger_learns_nothing_and_a_member_is_told_what_is_missing() {
    let server = Server::start();
    let [mut host, mut other] =
        server.room("play notakto --friend --boards 1", ["ada", "bob"]).await;
    let (room, ada, zed) = (host.room(), server.client("ada"), server.account("zed").await);
    ada.run(&format!("table {room}")).await.assert_failed(1, "until it has finished a match");
    tokio::join!(host.play_out(), other.play_out());
    ada.run(&format!("recap {room}")).await.assert_failed(1, "has finished no evening");
    finish(&mut host).await;
    let mut watcher = zed.stream(&format!("watch {room}")).await;
    watcher.phase("podium").await;
    let mut browser = Browser::in_lobby(server.web_port()).await;
    browser.sees("Game night").await;
    for command in ["table", "recap"] {
        let real = zed.run(&format!("{command} {room}")).await;
        real.assert_failed(1, "no place in a room or club with that code");
        assert_eq!(real.stderr, zed.run(&format!("{command} ZZZZZ")).await.stderr);
    }
    for file in ["recap", "recap.svg"] {
        let wrong = get(server.web_port(), &format!("/j/ZZZZZ/{file}"), &[]).await;
        for headers in [&[][..], &[("cookie", browser.cookie())]] {
            let real = get(server.web_port(), &format!("/j/{room}/{file}"), headers).await;
            assert_eq!((real.status, &real.body), (404, &wrong.body));
        }
    }
    ada.json(&format!("leave {room}")).await;
    ada.run(&format!("table {room}")).await.assert_failed(1, "no place");
}

#[tokio::test]
async fn someone_who_had_two_seats_in_a_match_counts_once() {
    let server = Server::start();
    let mut players = Vec::from(server.room("play bingo --friend", ["ada", "bob"]).await);
    let room = players[0].room();
    players.push(server.client("phone").stream(&format!("join {room} --name bobby")).await);
    players[0].state_where(|state| state["party"][2].is_object()).await;
    let (game, mut places) = bingo(&mut players).await;
    let code = server.client("bob").json("link").await["code"].clone();
    server.client("phone").json(&format!("link {}", code.as_str().unwrap())).await;
    places.iter_mut().for_each(|place| place.retain(|name| name != "~bobby"));
    let matches = [(game, places)];
    assert_table(&server.client("ada").json("table").await, &matches, &[]);
    assert_rivals(&server.client("bob"), "bob", &matches).await;
    server.assert_checks_out();
}

/// The replays give today's places even for a match of format 1, whose outcome had only winners.
#[tokio::test]
async fn what_each_release_stored_is_in_the_rivals() {
    for format in 1..=3 {
        let server = Server::at(home_of_format(format));
        let ada = server.client("ada");
        let mut matches = Vec::new();
        let sql =
            "SELECT id FROM matches WHERE finished IS NOT NULL AND (plan ->> 'access' = 'friends'
                   OR plan -> '$.access.queue' IS NOT NULL AND plan ->> 'most_people' = 2)";
        let database = server.database();
        let mut query = database.prepare(sql).unwrap();
        for id in query.query_map([], |row| row.get::<_, i64>(0)).unwrap() {
            let replay = ada.run(&format!("replay {} --json", id.unwrap())).await.text();
            let end =
                replay.lines().last().and_then(|line| serde_json::from_str::<Value>(line).ok());
            matches.extend(end.filter(|end| end["result"].is_object()).as_ref().map(played));
        }
        assert!(!matches.is_empty(), "format {format}");
        assert_rivals(&ada, "ada", &matches).await;
        server.assert_checks_out();
    }
}

#[tokio::test]
async fn check_finds_a_forged_table_or_rivalry() {
    let mut server = Server::start();
    let [mut host, mut other] =
        server.room("play notakto --friend --boards 1", ["ada", "bob"]).await;
    for id in 1..=2 {
        other.state_where(|state| state["match"] == id).await;
        other.send("resign").await;
        host.state_where(|state| state["match"] == id && state["result"].is_object()).await;
        host.send("again").await;
    }
    server.signal("TERM").await;
    let whole = std::fs::read(server.path("data/arcade.db")).unwrap();
    for (forgery, found) in [
        (
            "UPDATE group_totals SET ahead = ahead + 1",
            "its table is not what its matches add up to",
        ),
        ("UPDATE rivalries SET level = 3", "is not what their matches add up to"),
        ("DELETE FROM rivalries", "is not what their matches add up to"),
        ("DELETE FROM placings WHERE match = 1", "counts it otherwise than it ended"),
        (
            "UPDATE seats SET finish_place = 1 - finish_place WHERE match = 2",
            "not compared as its outcome gives",
        ),
        (
            "UPDATE seats SET finish_place = NULL, counts_for = NULL WHERE match = 2",
            "not compared as its outcome gives",
        ),
        (
            "DELETE FROM placings WHERE match = 2; DELETE FROM group_matches WHERE match = 2",
            "missing from its room's table",
        ),
    ] {
        std::fs::write(server.path("data/arcade.db"), &whole).unwrap();
        server.database().execute_batch(forgery).unwrap();
        assert_refused(server.home.path(), &["check"], found);
    }
}

#[tokio::test]
async fn the_leaderboard_opens_on_the_group_and_leads_to_a_record_and_to_the_public_boards() {
    let server = Server::start();
    let [mut host, other] = server.room("play notakto --friend", ["ada", "bob"]).await;
    other.send("resign").await;
    let unranked = host.result().await["result"]["unranked"].clone();
    assert_eq!(unranked, "This win does not rank: the match had barely begun.");
    let mut ada = server.client("ada").screen("").await;
    ada.sees("Leaderboard").await;
    assert!(ada.step("l", "Who holds each game").await.contains("100%*"));
    ada.choose_row("bob").await;
    ada.sees("You lead bob 1 to 0.").await;
    ada.step(ESC, "Who holds each game").await;
    ada.step("p", ", today").await;
    ada.step("o", "your group").await;
    ada.step("o", "Who holds each game").await;
}
