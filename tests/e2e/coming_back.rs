//! Today, achievements, things to wear and challenges.

use serde_json::{Value, json};

use crate::support::*;

async fn achievement(client: &Client, id: &str) -> Value {
    let all = client.json("achievements").await;
    all["achievements"].as_array().unwrap().iter().find(|it| it["id"] == id).unwrap().clone()
}

async fn news(client: &Client) -> Vec<Value> {
    client.json("today").await["news"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["text"].clone())
        .collect()
}

#[tokio::test]
async fn a_first_visit_to_an_empty_arcade_has_a_ghost_to_race() {
    let server = Server::start();
    let mut guest = server.keyless("guest").screen("").await;
    let lobby = guest.step(ENTER, "○ Snake ○ Notakto").await;
    assert!(!lobby.contains("0 playing"), "{lobby}");
    guest.step(&format!("d{}", DOWN.repeat(4)), "bot-gold, the house").await;
    guest.step(ENTER, "Beat bronze").await;
    guest.step("x", "Achievement: First steps!").await;
    // The announcement takes no key.
    guest.step("y", "Paste this").await;
    assert!(guest.clipboard().starts_with("Daily Snake, 2"), "{}", guest.clipboard());
    guest.step("\r!d", "it takes an apple").await;
    assert_eq!(server.count("results"), 1, "the house's runs are on no board");
}

#[tokio::test]
async fn the_lobby_shows_the_latest_result_as_it_comes() {
    let server = Server::start();
    let mut bob = server.account("bob").await.screen_on("", ("xterm-256color", 160, 48), &[]).await;
    bob.sees("Today").await;
    let mut round = server.account("ada").await.stream("play bingo --hall quick").await;
    while !round.result().await["result"]["prizes"]["ada"].is_number() {
        // The bots may win many rounds in a row, and the hall stops dealing to someone silent.
        round.send("").await;
        round.state_where(|it| it["result"].is_null()).await;
    }
    round.leave().await;
    bob.sees("Bingo: ada won").await;
}

#[tokio::test]
async fn a_shared_puzzle_is_the_first_try_and_spoils_nothing() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut puzzle = ada.stream("play notakto --daily").await;
    puzzle.send("resign").await;
    let answer = puzzle.result().await["view"]["winning"][0].as_str().unwrap().to_owned();
    ada.try_puzzle(&server.puzzle_answer().await).await;
    let today = ada.json("today").await;
    let share = today["dailies"][1]["share"].as_str().unwrap();
    assert!(share.contains("Missed") && !share.contains(&answer), "{share}");
    assert_eq!((&today["streak"], &today["dailies"][1]["streak"]), (&json!(0), &json!(0)));
    assert_eq!(ada.text("today").await.lines().count(), 7);
}

#[tokio::test]
async fn achievements_count_once_across_a_crash_and_follow_a_guest_to_their_account() {
    let mut server = Server::start();
    server.account("ada").await.pipe("play snake --json", b"x\n").await;
    let mut run = server.client("laptop").stream("play snake").await;
    run.send("x").await;
    assert_eq!(
        run.result().await["earned"],
        json!([{"id": "first-match", "title": "First steps"}])
    );
    server.restart();
    let (ada, guest) = (server.client("ada"), server.client("laptop"));
    guest.stream("play notakto --daily").await.play_out().await;
    assert_eq!(achievement(&guest, "hundred-matches").await["progress"], 2);
    guest.json(&format!("link {}", ada.json("link").await["code"].as_str().unwrap())).await;
    let regular = achievement(&ada, "hundred-matches").await;
    assert_eq!((&regular["progress"], &regular["earned"]), (&json!(3), &Value::Null));
    assert_eq!(ada.json("today").await["streak"], 1);
    server.assert_checks_out();
}

#[tokio::test]
async fn an_upgrade_gives_what_the_stored_results_prove() {
    let home = tempfile::TempDir::new().unwrap();
    std::fs::create_dir(home.path().join("data")).unwrap();
    let database = home.path().join("data/arcade.db");
    std::fs::copy("tests/fixtures/format-1.db", &database).unwrap();
    // One of its results is from this month, and the rest are from January 2025.
    let redate = "UPDATE results SET day = iif(id = 1, unixepoch(?1) / 86400, 20090)";
    rusqlite::Connection::open(database).unwrap().execute(redate, [START]).unwrap();
    let mut server = Server::at(home);
    for _ in 0..2 {
        let ada = server.client("ada");
        let played = ada.json("profile").await["played"].clone();
        assert!(played.as_u64() > Some(1));
        assert_eq!(achievement(&ada, "hundred-matches").await["progress"], played);
        let this_month = ada.json("leaderboard --bots --period month").await;
        assert_eq!(this_month["boards"].as_array().unwrap().len(), 1);
        server.restart();
    }
}

#[tokio::test]
async fn what_is_unlocked_can_be_worn_seen_exported_and_deleted() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    ada.run("wear regular").await.assert_failed(1, "locked");
    ada.run("wear socks").await.assert_failed(1, "nothing to wear");
    ada.stream("play notakto --daily").await.play_out().await;
    let runs = "x\nagain\n".repeat(98) + "x\n";
    ada.pipe("play snake --daily --json", runs.as_bytes()).await;
    assert_eq!(ada.json("wear Regular").await["wears"], json!({"title": "Regular"}));

    let room = ada.stream("play notakto --friend").await;
    bob.screen("").await.sees("ada Regular").await;
    let joined = bob.stream(&format!("join {}", room.room())).await;
    assert_eq!(joined.state["players"][0]["wears"]["title"], "Regular");
    let page = get(server.web_port(), "/u/ada", &[]).await.body;
    assert!(
        page.contains("ada, Regular")
            && page.contains("First steps")
            && page.contains("1 day in a row")
    );

    bob.json("friend ada").await;
    ada.json("friend bob").await;
    ada.pipe("play snake --json", b"x\n").await;
    ada.json("challenge bob").await;
    let export = ada.json("export").await;
    assert_eq!((&export["wears"]["title"], &export["streak"]), (&json!("Regular"), &json!(1)));
    assert_eq!(export["achievements"], ada.json("achievements").await["achievements"]);
    assert_eq!(bob.json("export").await["news"][0]["from"], "ada");
    bob.json("delete-account bob").await;
    ada.json("delete-account ada").await;
    for table in ["achievements", "dailies", "news", "players WHERE outfit NOT NULL"] {
        assert_eq!(server.count(table), 0, "{table}");
    }
}

#[tokio::test]
async fn an_offline_friend_finds_a_slow_match_after_a_restart() {
    let mut server = Server::start();
    let (ada, _) = (server.account("ada").await, server.account("bob").await);
    ada.run("play notakto --friend --invite bob").await.assert_failed(1, "not online");
    ada.json("friend bob").await;
    ada.run("play notakto --friend --clock 30 --invite bob").await.assert_failed(1, "no clock");
    let mut challenge = ada.lines("play notakto --friend --first them --invite bob").await;
    challenge.until("bob will find your challenge").await;
    challenge.leave().await;

    server.restart();
    let mut bob = server.client("bob").screen("").await;
    bob.sees("ada challenges you: Notakto").await;
    bob.step("d", "accept").await;
    bob.press(ENTER).await;
    bob.sees("Your turn").await;
    bob.step("a4", "ada's turn").await;
    assert_eq!(news(&server.client("bob")).await, [""; 0]);
    server.client("ada").screen("").await.sees("Your turn: Notakto with bob").await;
}

#[tokio::test]
async fn a_challenge_to_beat_a_run_is_answered_limited_and_can_be_ignored() {
    let server = Server::with("[limits]\nchallenges_per_day = 4");
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    ada.run("challenge bob").await.assert_failed(1, "Only a friend");
    ada.json("friend bob").await;
    ada.run("challenge bob").await.assert_failed(1, "no ranked run");
    ada.pipe("play snake --json", b"x\n").await;
    bob.pipe("play snake --json", b"x\n").await;
    ada.run("challenge bob 2").await.assert_failed(1, "not a ranked run of yours");

    ada.json("challenge bob").await;
    ada.json("challenge bob 1").await;
    assert_eq!(news(&bob).await, ["ada challenges you: beat 0 in Snake"]);
    let mut race = bob.screen("accept ada").await;
    race.sees("Beat ada 0").await;
    race.step("x", "You did not beat ada's 0.").await;
    assert_eq!(news(&ada).await, ["bob did not beat your 0 in Snake, with 0"]);
    bob.run("accept ada").await.assert_failed(1, "No challenge");

    ada.json("challenge bob").await;
    bob.json("decline ada").await;
    bob.json("ignore ada").await;
    ada.json("challenge bob").await;
    assert_eq!(news(&bob).await, [""; 0]);
    ada.run("challenge bob").await.assert_failed(1, "4 a day");
}

#[tokio::test]
async fn a_clubs_evening_earns_those_who_came_and_is_news_to_the_rest() {
    let server = Server::start();
    let (ada, bob, cyd) =
        (server.account("ada").await, server.account("bob").await, server.account("cyd").await);
    let mut host = ada.stream("play notakto --friend").await;
    let mut second = bob.lines(&format!("join {}", host.room())).await;
    second.until("Match 1").await;
    cyd.stream(&format!("join {}", host.room())).await.leave().await;
    second.send("resign").await;
    host.result().await;
    host.send("club Fridays\nfinish").await;
    second.until("Achievement: Night out!").await;
    assert_eq!(news(&cyd).await, ["Fridays met: ada came top"]);
    assert!(achievement(&cyd, "night-out").await["earned"].is_null());
    assert!(achievement(&ada, "notakto-won").await["earned"].is_null(), "bob never moved");
}

#[tokio::test]
async fn a_mention_is_highlighted_and_rings_if_the_bell_is_on() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("").await;
    ada.step(&format!("s{UP}{UP}{UP}\r"), "Bell         ◄ on").await;
    ada.step("q", "Today").await;
    let mut bob = server.account("bob").await.screen("").await;
    bob.sees("Today").await;
    for (line, is_mention) in [("canada calls", false), ("hello @Ada!", true)] {
        bob.press(&format!("t{line}\r")).await;
        let screen = ada.sees(line).await;
        let row = screen.lines().position(|row| row.contains(line)).unwrap();
        let ground = ada.terminal.screen().cell(row as u16, 8).unwrap().bgcolor();
        assert_eq!(ground != vt100::Color::Default, is_mention);
        assert_eq!(ada.output.stdout.contains(&7), is_mention);
    }
}
