use serde_json::{Value, json};

use crate::{eight::*, support::*};

#[tokio::test]
async fn eight_tell_tall_tales_through_two_kills() {
    let mut server = Server::start();
    let mut players = server.room("play tall-tales --friend --pack room --rounds 1", EIGHT).await;
    assert!(players[0].refused("start").await.contains("needs 1 tales"));
    players[3].send("tales add zarf | A holder for a hot cup.").await;
    players[0].state_where(|state| state["room_packs"]["tales"] == 1).await;
    players[0].send("start").await;
    all_see(&mut players, |view| view["phase"] == "writing" && view["prompt"] == "zarf").await;
    let mut watcher = server.client("ivy").stream(&format!("watch {}", players[0].room())).await;

    let tales = ["Soup!", "soup", "A Hat", "rain", "a goat", "Mud.", "fog", "tin"];
    assert!(players[0].refused("write a HOLDER for a hot cup").await.contains("the true answer"));
    assert!(players[0].refused(&format!("write {}", "x".repeat(71))).await.contains("most is 70"));
    for (player, tale) in players.iter_mut().zip(tales).take(5) {
        player.send(&format!("write  {tale}\u{202e}")).await;
        player.state_where(|state| state["view"]["yours"] == tale).await;
    }
    let seen = watcher.state_where(|state| state["view"]["acted"][4] == true).await.to_string();
    assert!(["oup", "goat", "holder"].iter().all(|secret| !seen.contains(secret)), "{seen}");

    kill_and_come_back(&mut server, &mut players).await;
    assert_eq!(players[2].state["view"]["yours"], "A Hat");
    for (player, tale) in players.iter().zip(tales).skip(5) {
        player.send(&format!("write {tale}")).await;
    }
    all_see(&mut players, |view| view["phase"] == "voting").await;
    let answers: Vec<String> =
        serde_json::from_value(players[0].state["view"]["answers"].clone()).unwrap();
    assert_eq!(answers.len(), 8, "{answers:?}");

    const TRUTH: &str = "a holder for a hot cup";
    let votes = [TRUTH, "a hat", "soup", "soup", TRUTH, "a hat", "soup", TRUTH];
    let vote = |text| format!("vote {}", answers.iter().position(|it| it == text).unwrap() + 1);
    assert!(players[1].refused(&vote("soup")).await.contains("your own"));
    let mut scores = [0; 8];
    for (voter, text) in votes.into_iter().enumerate() {
        if voter == 4 {
            kill_and_come_back(&mut server, &mut players).await;
        }
        players[voter].send(&vote(text)).await;
        players[voter].state_where(|state| !state["view"]["your_vote"].is_null()).await;
        scores[voter] += if text == TRUTH { 2 } else { 0 };
        for (score, tale) in scores.iter_mut().zip(tales) {
            *score += u64::from(tale.to_lowercase().trim_end_matches(['!', '.']) == text);
        }
    }
    for revealed in 0..8 {
        players[0].state_where(|state| state["view"]["revealed"][revealed].is_object()).await;
    }
    let end = players[0].result().await;
    assert_eq!(
        (&end["view"]["scores"], &end["view"]["revealed"][7]["truth"]),
        (&json!(scores), &json!(true))
    );
    assert_evening_follows(&end, &scores);
    server.assert_checks_out();

    let replay = format!("replay {}", end["match"]);
    assert!(server.client("bob").text(&replay).await.contains("\"a hat\": cyd wrote it: +2."));
    server.client("ivy").run(&replay).await.assert_failed(1, "no finished match");
    assert_eq!(get(server.web_port(), &format!("/m/{}", end["match"]), &[]).await.status, 404);
    let export = server.client("cyd").json("export").await;
    assert_eq!(export["writings"][0]["moves"], json!([{"write": "A Hat"}]));

    server.client("cyd").json("delete-account cyd").await;
    server.client("bob").run(&replay).await.assert_failed(1, "went with a player's account");
    assert_eq!(server.client("bob").json("history").await["matches"][0]["match"], end["match"]);
    assert_eq!(server.count("inputs") + server.count("snapshots"), 0);
    server.assert_checks_out();
}

#[tokio::test]
async fn eight_doodle_through_a_kill() {
    let mut server = Server::start();
    let mut players = server.room("play doodle --friend --rounds 1", EIGHT).await;
    players[0].send("start").await;
    let mut scores = [0; 8];
    for drawer in 0..8 {
        all_see(&mut players, |view| view["phase"] == "choosing" && view["drawer_seat"] == drawer)
            .await;
        let word = players[drawer].state["view"]["choices"][1].as_str().unwrap().to_owned();
        for line in ["choose 2", "colour red", "line 0,0 10,10", "more 255,191"] {
            players[drawer].send(line).await;
        }
        let strokes =
            json!([{"colour": "red", "width": "thin", "points": [[0, 0], [10, 10], [255, 191]]}]);
        all_see(&mut players, |view| view["strokes"] == strokes).await;
        assert!(
            players[drawer].refused(&format!("say a {word}!")).await.contains("give the word away")
        );

        for place in 0..7 {
            let guesser = (drawer + 1 + place) % 8;
            if (drawer, place) == (2, 3) {
                kill_and_come_back(&mut server, &mut players).await;
            }
            let view = &players[guesser].state["view"];
            assert_eq!(
                [&view["word"], &view["choices"], &view["strokes"]],
                [&Value::Null, &Value::Null, &strokes]
            );
            let verb = if place == 1 { "say" } else { "guess" };
            players[guesser]
                .send(&format!("{verb} {}", word.to_uppercase().replace(' ', "-")))
                .await;
            players[guesser].state_where(|state| state["view"]["word"] == word).await;
            scores[guesser] += [3, 2, 1][place.min(2)];
            scores[drawer] += u64::from(place < 3);
        }
    }
    let end = players[0].result().await;
    assert_eq!(end["view"]["scores"], json!(scores));
    assert_eq!(end["view"]["gallery"].as_array().unwrap().len(), 8);
    assert_evening_follows(&end, &scores);
    server.assert_checks_out();
}

#[tokio::test]
async fn a_drawing_obeys_mute_ignore_and_the_host_and_plain_lines_only_guess() {
    let server = Server::start();
    let mut lou = server.account("lou").await.lines("play doodle --friend --rounds 1").await;
    let room = lou.until("This is room").await.split("room ").nth(1).unwrap()[..5].to_owned();
    let mut players = Vec::new();
    for name in ["ada", "bob", "cyd"] {
        players.push(server.account(name).await.stream(&format!("join {room}")).await);
    }
    players[1].send("ignore ada").await;
    players[1].next_of("notice").await;
    lou.send("start").await;
    all_see(&mut players, |view| view["drawer"] == "ada").await;
    players[0].send("choose 1\nline 1,1 9,9").await;
    players[2].state_where(|state| state["view"]["strokes"][0].is_object()).await;
    lou.until("ada is drawing. It has").await;
    lou.send("guess Zz Top").await;
    all_see(&mut players, |view| view["guesses"][0]["text"] == "Zz Top").await;
    assert_eq!(players[1].state["view"]["strokes"], json!([]));

    for (name, line) in [("ada", "line 2,2"), ("bob", "guess anything")] {
        server.client("admin").json(&format!("admin mute {name}")).await;
        assert!(players[usize::from(name == "bob")].refused(line).await.contains("muted"));
    }
    assert!(players[2].refused("wipe").await.contains("Only the room's host"));
    lou.send("wipe").await;
    let wiped = players[2].state_where(|state| state["view"]["phase"] == "reveal").await;
    assert_eq!([&wiped["view"]["strokes"], &wiped["view"]["guesses"]], [&json!([]); 2]);
}

#[tokio::test]
async fn a_terminal_draws_with_its_mouse_and_its_keys_and_types_a_guess() {
    let server = Server::start();
    let mut bob = server.account("bob").await.stream("play doodle --friend --rounds 1").await;
    let mut ada = server.account("ada").await.screen(&format!("join {}", bob.room())).await;
    bob.state_where(|state| state["party"][1].is_object()).await;
    bob.send("start").await;
    ada.skip_briefing().await;
    bob.state_where(|state| state["view"]["choices"].is_array()).await;
    bob.send("choose 1\nline 0,96 255,96").await;
    let word =
        bob.state_where(|state| state["view"]["word"].is_string()).await["view"]["word"].clone();
    ada.sees("Your guess:").await;
    // None of these letters may be taken for one of the room's keys.
    ada.press("Mr p!ty\r").await;
    bob.state_where(|state| state["view"]["guesses"][0]["text"] == "Mr p!ty").await;
    ada.step(&format!("{}\r", word.as_str().unwrap()), "What will you draw?").await;
    ada.step("2", "Draw:").await;

    ada.press("\x1b[<0;10;5M\x1b[<32;11;5M\x1b[<32;12;6M\x1b[<0;12;6m").await;
    let dragged =
        bob.state_where(|state| state["view"]["strokes"][0]["points"][2].is_array()).await;
    assert_eq!(dragged["view"]["strokes"].as_array().unwrap().len(), 1);
    ada.press("5w \x1b[C\x1b[B").await;
    let keyed = bob.state_where(|state| state["view"]["strokes"][1]["points"][2].is_array()).await;
    let stroke =
        json!({"colour": "green", "width": "thick", "points": [[128, 96], [133, 96], [133, 101]]});
    assert_eq!(keyed["view"]["strokes"][1], stroke);
    ada.sees("lift pen").await;
}

#[tokio::test]
async fn sixteen_answers_can_be_read_at_80_by_24_and_the_host_strikes_one() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("play tall-tales --friend").await;
    let room = ada.word_after("Room").await;
    let tale = |number: usize| {
        format!("tale {number:02} {} end", "long ".repeat(12).trim_end())[..66].to_owned() + " end"
    };
    let mut others = Vec::new();
    for number in 1..16 {
        others.push(server.client(&format!("guest{number}")).stream(&format!("join {room}")).await);
    }
    ada.sees("Here: 16").await;
    ada.step("\r", "How to play").await;
    ada.step("\r", "Round 1").await;
    ada.press(&format!("{}\r", tale(0))).await;
    all_see(&mut others, |view| view["phase"] == "writing").await;
    for (number, other) in (1..).zip(&others) {
        other.send(&format!("write {}", tale(number))).await;
    }
    let ballot = ada.sees("Which is true?").await;
    assert!((0..16).all(|number| ballot.contains(&tale(number))), "{ballot}");

    ada.press("m").await;
    ada.choose("Strike an answer").await;
    ada.choose_row("tale 07").await;
    ada.step("\r", "(struck by the host)").await;
    let struck = others[0].state_where(|state| state.to_string().contains("struck")).await;
    assert!(!struck.to_string().contains("tale 07"));
}
