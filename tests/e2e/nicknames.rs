//! Guests arriving, and coming back.

use serde_json::{Value, json};

use crate::support::*;

async fn room(server: &Server) -> (Lines, String) {
    let host = server.account("ada").await.stream("play bingo --friend --pace 0.05").await;
    let join = format!("join {}", host.room());
    (host, join)
}

fn points_of(state: &Value, name: &str) -> Option<(Value, Value)> {
    let row = state["standings"].as_array()?.iter().find(|row| row["name"] == name)?;
    Some((row["points"].clone(), row["wins"].clone()))
}

#[tokio::test]
async fn a_nickname_is_marked_cleaned_unique_and_kept() {
    let mut server = Server::start();
    let (mut ada, join) = room(&server).await;
    let (guest, keyed) = (server.keyless("guest"), server.client("nina"));
    let nina = keyed.stream(&format!("{join} --name 'Нина \u{202e}Б'")).await;
    assert_eq!(nina.state["you"], "~Нина Б");
    for (name, why) in
        [("'нина  б'", "is taken"), ("''", "cannot be empty"), ("'~ '", "cannot be empty")]
    {
        guest.run(&format!("{join} --name {name} --json")).await.assert_failed(1, why);
    }
    let mut poser = guest.stream(&format!("{join} --name ada")).await;
    assert_eq!(poser.state["you"], "~ada");
    assert!(poser.refused("nick НИНА Б").await.contains("is taken"));
    assert!(poser.refused("nick").await.contains("cannot be empty"));
    assert!(ada.refused("nick eve").await.contains("keeps its name"));
    nina.send("nick nina\nsay hello").await;
    assert_eq!(ada.next_of("chat").await["from"], "~nina");
    assert_eq!(ada.state["party"].as_array().unwrap().len(), 3);
    assert_eq!(
        server.client("ada").stream(&format!("{join} --name eve")).await.state["you"],
        "ada"
    );

    let elsewhere = server.client("ada").stream("play snake --friend").await;
    keyed.stream(&format!("join {} --name nora", elsewhere.room())).await;
    server.restart();
    assert_eq!(server.client("nina").json("whoami").await["name"], "~nora");
    assert_eq!(server.client("nina").stream(&join).await.state["you"], "~nina");
}

#[tokio::test]
async fn a_guest_on_a_screen_is_asked_one_thing_and_told_the_way_back() {
    let server = Server::start();
    let (mut ada, join) = room(&server).await;
    let mut nina = server.keyless("nina").screen(&join).await;
    assert!(nina.sees("What shall we call you?").await.contains("~nina"));
    nina.step(ENTER, "Waiting for ada").await;
    assert!(!nina.sees("~nina").await.contains(" rejoin "));
    nina.press("m").await;
    nina.choose("Show my secret way back").await;
    let secret = nina.word_after(" rejoin ").await;
    ada.send("start").await;
    let before = points_of(&ada.result().await, "~nina");
    drop(nina);
    ada.state_where(|state| state["party"][1]["away"] == true).await;

    server
        .keyless("nina")
        .run(&format!("{join} --name nina"))
        .await
        .assert_failed(1, "secret rejoin line");
    let mut again = server.keyless("nina").screen(&join).await;
    assert!(again.sees("I am ~nina, back again").await.contains("~nina2"));
    again.choose("Use my secret rejoin line").await;
    again.step(&format!("ssh -t guest@example.org rejoin {secret}\r"), "Standings").await;
    ada.state_where(|state| state["party"][1]["away"] == false).await;
    drop(again);
    ada.state_where(|state| state["party"][1]["away"] == true).await;

    let mut lost = server.keyless("nina").stream(&format!("{join} --name lost")).await;
    assert!(lost.next_of("notice").await["text"].as_str().unwrap().contains("as ~nina? If so"));
    ada.send("reseat nina lost").await;
    let state = lost.state_where(|state| state["you"] == "~nina").await;
    assert_eq!((points_of(&state, "~nina"), state["party"][2].is_null()), (before, true));
}

#[tokio::test]
async fn guests_take_accounts_without_leaving_and_keep_their_points() {
    let server = Server::start();
    let (mut ada, join) = room(&server).await;
    let mut keyed = server.client("kim").stream(&format!("{join} --name kim")).await;
    let mut keyless = server.keyless("pat").screen(&format!("{join} --name pat")).await;
    keyless.sees("Waiting for ada").await;
    ada.send("start").await;
    keyless.skip_briefing().await;
    let before = ada.result().await;
    keyed.send("register kim").await;
    keyless.sees("Standings").await;
    keyless.press("m").await;
    keyless.choose("Take a name").await;
    keyless.step("\rsecret words\rsecret words\r", "Your recovery code").await;
    keyless.step(COPY_AND_GO_ON, "Welcome, pat").await;
    let after =
        keyed.state_where(|state| state["you"] == "kim" && points_of(state, "pat").is_some()).await;
    for name in ["kim", "pat"] {
        assert_eq!(points_of(&after, name), points_of(&before, &format!("~{name}")));
    }
    assert_eq!(
        after["party"][2],
        json!({"name": "pat", "away": false, "benched": false, "wins": before["party"][2]["wins"], "prizes": before["party"][2]["prizes"]})
    );
    drop(keyless);

    let mut back = server.keyless("guest").screen(&join).await;
    back.choose("Sign in with a password").await;
    back.step("pat\rsecret words\r", "Standings").await;
    back.step("!", "Lobby").await;
    back.press("a").await;
    back.choose("Export my data").await;
    back.sees("pat@127.0.0.1 export").await;
}

#[tokio::test]
async fn a_keyless_guests_export_line_exports_that_guest() {
    let server = Server::start();
    let mut guest = server.keyless("guest").screen("play snake").await;
    guest.step("x", "Total").await;
    guest.step("!a", "Export my data").await;
    guest.choose("Export my data").await;
    let code = guest.word_after("export --rejoin ").await;
    assert_eq!(
        server.keyless("guest").json(&format!("export --rejoin {code}")).await["matches"][0]["game"],
        "snake"
    );
}

#[tokio::test]
async fn only_a_private_rooms_members_see_the_nicknames_in_it() {
    let server = Server::start();
    let (_host, join) = room(&server).await;
    let (nina, eve) = (server.client("nina"), server.account("eve").await);
    let tag = nina.json("whoami").await["name"].as_str().unwrap().to_owned();
    let _seated = nina.stream(&format!("{join} --name nina")).await;
    let mut shown = Vec::new();
    for command in ["who", &format!("profile {tag}"), &format!("friend {tag}"), "friends", "who"] {
        shown.push(eve.text(command).await);
    }
    for path in ["/".into(), format!("/u/{tag}"), format!("/api/profile/{tag}")] {
        shown.push(get(server.web_port(), &path, &[]).await.body);
    }
    for text in shown {
        assert!(text.contains(&tag) && !text.contains("nina"), "{text}");
    }
    eve.run("profile ~nina").await.assert_failed(1, "Nobody is called");
    let mut lobby = eve.screen_on("", ("xterm-256color", 120, 40), &[]).await;
    assert!(!lobby.sees(&tag).await.contains("nina"));
    lobby.step("p", "Friends, and who is online").await;
    assert!(!lobby.sees(&tag).await.contains("nina"));

    let ada = server.client("ada");
    assert!(ada.text("who").await.contains("~nina"));
    assert_eq!(ada.json("profile ~nina").await["name"], "~nina");
    server.client("admin").text("admin mute ~nina").await;
}
