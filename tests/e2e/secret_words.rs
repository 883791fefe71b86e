//! Which spellings are the same word, and that a secret word reaches nobody who does not know it.

use serde_json::{Value, json};

use crate::support::*;

/// Ada draws `word`, and bob and cyd guess.
async fn drawing(server: &Server, word: &str) -> [Lines; 3] {
    let mut players =
        server.room("play doodle --pack room --rounds 1", ["ada", "bob", "cyd"]).await;
    players[0].send(&format!("words add {word}, aaa1, bbb2, ccc3, ddd4")).await;
    loop {
        let last = players[0].state["match"].clone();
        players[0].send("start").await;
        let is_new = |state: &Value| state["match"] != last && state["view"]["choices"].is_array();
        let choices = players[0].state_where(is_new).await["view"]["choices"].clone();
        match choices.as_array().unwrap().iter().position(|choice| choice == word) {
            Some(at) => break players[0].send(&format!("choose {}", at + 1)).await,
            None => players[0].send("stop").await,
        }
    }
    for player in &mut players {
        player.state_where(|state| state["view"]["phase"] == "drawing").await;
    }
    players
}

/// Everything that the listener is sent, up to a last line that the speaker says.
async fn heard(listener: &mut Lines, speaker: &Lines) -> String {
    speaker.send("say over").await;
    listener.until("\"over\"").await
}

#[tokio::test]
async fn a_guess_is_right_however_its_keyboard_spells_it() {
    for (word, guess) in [
        ("Gießkanne", "GIESSKANNE"),
        ("ペンギン", "ぺんぎん"),
        ("żółw", "zolw"),
        ("ışık", "IŞIK"),
        ("γάτος", "ΓΑΤΟΣ"),
        ("Hühnerküken", "Huehnerkueken"),
    ] {
        let server = Server::start();
        let [_ada, mut bob, _cyd] = drawing(&server, word).await;
        bob.send(&format!("guess {guess}")).await;
        let judged = bob.next_of("state").await;
        assert_eq!(judged["view"]["solved"], json!(["bob"]), "{guess} for {word}");
    }
}

#[tokio::test]
async fn a_guess_that_holds_the_word_is_shown_only_to_its_guesser() {
    for (word, guess) in
        [("sandwich", "sandwiches?"), ("tree", "two trees"), ("自転車", "自転車かな？")]
    {
        let server = Server::start();
        let [_ada, mut bob, mut cyd] = drawing(&server, word).await;
        bob.send(&format!("guess {guess}\nsay {guess}!")).await;
        let heard = heard(&mut cyd, &bob).await;
        assert!(!heard.contains(word), "{heard}");
        bob.state_where(|state| state["view"]["close"] == guess).await;
    }
}

#[tokio::test]
async fn a_guesser_is_told_why_their_line_is_not_in_the_chat() {
    let server = Server::start();
    let [_ada, mut bob, _cyd] = drawing(&server, "owl").await;
    bob.send("say is it owls or what\nsay over").await;
    let heard = bob.until("\"over\"").await;
    assert!(heard.contains("That counted as a guess, so it is not in the chat."), "{heard}");
}

#[tokio::test]
async fn nobody_without_a_seat_can_say_the_word_or_go_by_it() {
    let server = Server::start();
    let [mut ada, _bob, mut cyd] = drawing(&server, "sandwich").await;
    let room = ada.room();
    let mut watcher = server.client("wes").stream(&format!("watch {room}")).await;
    for line in ["say it is a Sandwich", "nick sandwiches"] {
        watcher.send(line).await;
        let heard = heard(&mut cyd, &watcher).await;
        assert!(!heard.to_lowercase().contains("sandwich"), "{heard}");
        assert!(watcher.refused("").await.contains("give the word away"));
    }
    watcher.send("register sandwich").await;
    watcher.until("give the word away").await;
    let named = server.client("ned").run(&format!("join {room} --name sandwich")).await;
    named.assert_failed(1, "give the word away");
    assert!(ada.refused("club Sandwich night").await.contains("give the word away"));

    // One pack has the word in it, and the drawer can put it in the other.
    ada.send("tales add it is a sandwich").await;
    ada.state_where(|state| state["room_packs"]["tales"] == 1).await;
    cyd.send("words\ntales").await;
    let heard = heard(&mut cyd, &watcher).await;
    assert!(!heard.to_lowercase().contains("sandwich"), "{heard}");
}

#[tokio::test]
async fn an_account_that_is_named_for_the_word_has_its_name_after_the_turn() {
    let server = Server::start();
    let [ada, bob, mut cyd] = drawing(&server, "sandwich").await;
    let named = server.account("sandwich").await.stream(&format!("join {}", ada.room())).await;
    let heard = heard(&mut cyd, &named).await;
    assert!(!heard.contains("sandwich"), "{heard}");
    for guesser in [&bob, &cyd, &named] {
        guesser.send("guess sandwich").await;
    }
    cyd.state_where(|state| state["party"][3]["name"] == "sandwich").await;
}

#[tokio::test]
async fn numbers_that_differ_are_different_answers() {
    let server = Server::start();
    let names = ["ada", "bob", "cyd", "dee"];
    let mut players = server.room("play tall-tales --pack room --rounds 1", names).await;
    players[0].send("tales add How many? | 15\nstart").await;
    for (player, answer) in players.iter_mut().zip(["1.5", "-40", "4.0", "40"]) {
        player.state_where(|state| state["view"]["phase"] == "writing").await;
        player.send(&format!("write {answer}")).await;
    }
    let voting = players[0].state_where(|state| state["view"]["phase"] == "voting").await;
    let mut answers: Vec<String> =
        serde_json::from_value(voting["view"]["answers"].clone()).unwrap();
    answers.sort();
    assert_eq!(answers, ["-40", "1.5", "15", "4.0", "40"]);
}

#[tokio::test]
async fn no_table_meets_an_entry_that_another_has() {
    let server = Server::start();
    let mut host =
        server.account("ada").await.stream("play tall-tales --pack room --rounds 1").await;
    let mut players = Vec::new();
    for number in 1..17 {
        let guest = server.client(&format!("guest{number}"));
        players.push(guest.stream(&format!("join {}", host.room())).await);
    }
    host.send("tales add zarf | a cup holder").await;
    assert!(host.refused("start").await.contains("needs 2"));

    host.send("tales add nurdle | a pellet\nstart").await;
    players.push(host);
    let mut prompts = std::collections::BTreeMap::new();
    for player in &mut players {
        let state = player.state_where(|state| state["seat"].is_u64()).await;
        prompts.insert(state["match"].as_u64(), state["view"]["prompt"].to_string());
    }
    let mut prompts: Vec<_> = prompts.into_values().collect();
    prompts.sort();
    assert_eq!(prompts, ["\"nurdle\"", "\"zarf\""]);
}
