//! The end of an evening: its finale, the offer of another, and the recap that is kept.

use serde_json::Value;

use crate::support::*;

const FOUR: [&str; 4] = ["ada", "bob", "cyd", "dee"];
const LIES: [&str; 4] = ["<script>alert(1)</script>", "a rude one", "soup & rain", "a goat"];

async fn all_see(players: &mut [Lines], holds: impl Fn(&Value) -> bool) {
    for player in players {
        player.state_where(|state| !state["view"].is_null() && holds(&state["view"])).await;
    }
}

/// Ada's lie fools two. The host strikes Bob's, which has a vote, only once it has been unmasked.
async fn tall_tales(players: &mut [Lines]) {
    players[0].send("tales add zarf | a holder for a hot cup\nstart").await;
    all_see(players, |view| view["phase"] == "writing").await;
    for (player, lie) in players.iter().zip(LIES) {
        player.send(&format!("write {lie}")).await;
    }
    all_see(players, |view| view["phase"] == "voting").await;
    let answers: Vec<String> =
        serde_json::from_value(players[0].state["view"]["answers"].clone()).unwrap();
    let number = |part: &str| answers.iter().position(|it| it.contains(part)).unwrap() + 1;
    for (player, part) in players.iter().zip(["rude", "alert", "alert", "soup"]) {
        player.send(&format!("vote {}", number(part))).await;
    }
    let is_unmasked = |it: &Value| it["number"] == number("rude") && it["authors"].is_array();
    players[0]
        .state_where(|state| {
            state["view"]["revealed"].as_array().is_some_and(|all| all.iter().any(is_unmasked))
        })
        .await;
    players[0].send(&format!("strike {}", number("rude"))).await;
    players[0].result().await;
}

/// Each draws a line that begins at their own x. Bob's is wiped.
async fn doodle(players: &mut [Lines]) {
    players[0].send("switch doodle --rounds 1\nstart").await;
    for drawer in 0..players.len() {
        all_see(players, |view| view["phase"] == "choosing" && view["drawer_seat"] == drawer).await;
        let word = players[drawer].state["view"]["choices"][0].as_str().unwrap().to_owned();
        players[drawer].send(&format!("choose 1\nline {},7 200,150", 101 + drawer)).await;
        all_see(players, |view| view["strokes"][0].is_object()).await;
        for guesser in (0..players.len()).filter(|&at| at != drawer) {
            players[guesser].send(&format!("guess {word}")).await;
        }
        if drawer == 1 {
            all_see(players, |view| view["phase"] == "reveal").await;
            players[0].send("wipe").await;
        }
    }
    players[0].result().await;
}

#[tokio::test]
async fn a_recap_stands_alone_keeps_text_as_text_and_loses_what_was_taken_away() {
    let server = Server::start();
    let mut players = server.room("play tall-tales --friend --pack room --rounds 1", FOUR).await;
    let room = players[0].room();
    tall_tales(&mut players).await;
    doodle(&mut players).await;
    let mut reader = server.client("zed").lines(&format!("watch {room}")).await;
    reader.until("watching").await;
    players[0].send("finish").await;
    let podium = players[0].phase("podium").await;
    let told = reader.until("the evening!").await;
    assert!(told.contains("Game 1 of 2: Tall Tales. Won by ada."), "{told}");
    assert_eq!(told.matches("Award for ").count(), 4, "{told}");

    let later = server
        .client("yan")
        .pipe(&format!("watch {room}"), b"look\nstandings\nleave\n")
        .await
        .text();
    assert!(
        later.contains("ada") && !later.contains("Award") && !later.contains("alert"),
        "{later}"
    );

    let bob = server.client("bob");
    let recap = bob.json("recap").await;
    assert_eq!([&recap["date"], &recap["games"][1]["game"]], ["2027-01-13", "doodle"]);
    for (kept, shown) in
        recap["standings"].as_array().unwrap().iter().zip(podium["standings"].as_array().unwrap())
    {
        assert_eq!([&kept["name"], &kept["points"]], [&shown["name"], &shown["points"]]);
    }
    let awards = recap["awards"].as_array().unwrap();
    let adas = awards.iter().find(|award| award["name"] == "ada").unwrap();
    let is_lie =
        adas["detail"].as_str().unwrap().starts_with("Fooled 2 people with \"<script>alert(1)");
    // She may have had the clearest drawing too, and then her lie is only among the best answers.
    assert!(
        awards.len() == 4 && (is_lie || adas["detail"].to_string().contains("Drew")),
        "{recap}"
    );

    let file = bob.text(&format!("recap {room}")).await;
    assert!(
        file.starts_with("<!DOCTYPE html>") && file.contains("&lt;script&gt;alert(1)"),
        "{file}"
    );
    for absent in ["<script", "src=", "href=", "url(", "http://", "rude", "M102 7", &room] {
        assert!(!file.contains(absent), "{absent} is in {file}");
    }
    assert!(
        ["M101 7", "M103 7", "M104 7", "soup &amp; rain"].iter().all(|it| file.contains(it)),
        "{file}"
    );

    // It outlasts the next evening's start, and loses the work of someone who is deleted.
    players[0].send("switch bingo --pace 0.05\nstart").await;
    players[0].state_where(|state| state["game"] == "bingo" && state["result"].is_object()).await;
    assert_eq!(bob.text("recap --date 2027-01-13").await, file);
    bob.run("recap --date 2027-01-12").await.assert_failed(1, "no evening on 2027-01-12");
    server.client("cyd").json("delete-account cyd").await;
    let file = bob.text("recap").await;
    assert!(["cyd", "M103 7", "soup"].iter().all(|it| !file.contains(it)), "{file}");
    assert_eq!(bob.json("recap").await["awards"].as_array().unwrap().len(), 3);
    server.assert_checks_out();
}

#[tokio::test]
async fn a_guest_who_hosts_takes_a_name_on_the_way_to_next_week() {
    let server = Server::start();
    let mut host = server.client("mia").screen("play bingo --friend --pace 0.05").await;
    host.sees("call you").await;
    host.press("\r").await;
    let room = host.word_after(" join ").await;
    let mut bob = server.account("bob").await.screen(&format!("join {room}")).await;
    host.sees("bob").await;
    host.press(ENTER).await;
    host.skip_briefing().await;
    bob.skip_briefing().await;
    host.sees("This game ranks in your group's table").await;
    host.press("m").await;
    host.choose("Finish the evening").await;
    host.step(ENTER, "Game 1 of 1").await;
    assert!(!host.text().contains("Night out"), "an achievement would give the winner away");
    host.step(ENTER, "same again next week?").await;
    host.sees("Night out").await;
    host.step(ENTER, "Wed 20 Jan 2027, 12:00").await;
    host.step(ENTER, "Take a name").await;
    host.step("mia\r", "Your recovery code").await;
    host.step("c", "Copied").await;
    host.step(ENTER, "Next evening: Wed 20 Jan 2027, 12:00 UTC, 1 coming.").await;

    // Left alone, the finale goes through the awards to the winner.
    bob.sees("I am coming").await;
    bob.step(ENTER, "2 coming").await;
    bob.step(ENTER, "Awards").await;
    bob.step("c", &format!("recap {room} > recap.html")).await;
    assert_eq!(server.client("bob").json("clubs").await["clubs"][0]["name"], "mia's club");
}

#[tokio::test]
async fn with_motion_off_the_finale_is_only_its_last_picture() {
    let server = Server::start();
    let [mut host, other] = server.room("play notakto --friend", ["ada", "bob"]).await;
    other.send("resign").await;
    host.result().await;
    other.leave().await;
    let bob = server.client("bob");
    let settings = bob.pipe("settings", b"").await.text();
    let row =
        settings.lines().find(|line| line.contains("Motion")).unwrap().split('.').next().unwrap();
    bob.pipe("settings", format!("{row} off\n").as_bytes()).await;
    let mut screen = bob.screen(&format!("join {}", host.room())).await;
    screen.sees("ada").await;
    host.send("finish").await;
    screen
        .wait_until("the winner, and no race", |text| {
            assert!(!text.contains("Game 1 of 1"), "{text}");
            text.contains("ada wins the evening!")
        })
        .await;
}
