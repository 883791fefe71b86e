use serde_json::{Value, json};

use crate::support::*;

fn calls(state: &Value) -> usize {
    state["view"]["called"].as_array().map_or(0, Vec::len)
}

#[tokio::test]
async fn an_evening_survives_a_dropped_friend_and_a_killed_server() {
    let mut server = Server::with("public_host = \"arcade.example.org\"\npublic_port = 22");
    let mut ada = server.account("ada").await.stream("play notakto --friend --boards 1").await;
    let code = ada.room();
    assert_eq!(ada.state["join"], format!("ssh -t arcade.example.org join {code}"));
    assert_eq!((&ada.state["match"], &ada.state["view"]), (&Value::Null, &Value::Null));
    let mut friend = server.keyless("bob").stream(&format!("join {code}")).await;
    let mut watcher = server.keyless("guest").screen(&format!("watch {code}")).await;
    ada.state_where(|it| it["watching"] == 1).await;

    friend.send("say \x1b[31mgood \u{202e}luck 頑張って").await;
    assert_eq!(ada.next_of("chat").await["text"], "[31mgood luck 頑張って");
    watcher.sees("[31mgood luck 頑張って").await;
    let (end, _) = tokio::join!(ada.play_out(), friend.play_out());
    assert_eq!((&end["party"][0]["wins"], &end["party"][1]["wins"]), (&json!(0), &json!(1)));

    assert_eq!(friend.refused("switch bingo").await, "Only the room's host can do that");
    ada.send("switch bingo --pace 0.2 --pattern blackout\nstart").await;
    let before = friend.state_where(|it| calls(it) >= 2).await;
    watcher.sees("of 75").await;
    let rejoin =
        format!("rejoin {}", before["rejoin"].as_str().unwrap().rsplit(' ').next().unwrap());
    drop(friend);
    ada.state_where(|it| it["players"][1]["away"] == true).await;
    let impostor = server.keyless(before["you"].as_str().unwrap());
    impostor.run("resume").await.assert_failed(1, "no unfinished game");
    let friend = server.keyless("guest").stream(&rejoin).await;
    assert_eq!(
        (&friend.state["you"], &friend.state["view"]["cards"]),
        (&before["you"], &before["view"]["cards"])
    );

    let seen = ada.state_where(|it| calls(it) >= 5).await;
    server.restart();
    let mut friend = server.keyless("guest").stream(&rejoin).await;
    assert_eq!((friend.room(), &friend.state["match"]), (code, &seen["match"]));
    let later = friend.state_where(|it| calls(it) > calls(&seen) + 1).await;
    assert_eq!(
        later["view"]["called"].as_array().unwrap()[..calls(&seen)],
        seen["view"]["called"].as_array().unwrap()[..]
    );
    assert_eq!(later["host"], before["you"], "someone else takes over as host");
    server.assert_checks_out();
}

#[tokio::test]
async fn private_rooms_and_their_replays_stay_private() {
    let server = Server::start();
    let (ada, bob, eve) =
        (server.account("ada").await, server.account("bob").await, server.account("eve").await);
    let mut hers = ada.stream("play notakto --friend --boards 1").await;
    let code = hers.room();
    let mut his = bob.stream(&format!("join {code}")).await;
    hers.send("say a secret").await;
    tokio::join!(hers.play_out(), his.play_out());
    for command in ["who", "rooms", "profile ada", "leaderboard --bots"] {
        assert!(!eve.json(command).await.to_string().contains(&code), "{command}");
    }
    eve.run("replay 1").await.assert_failed(1, "that you may replay");
    let replay = bob.text("replay 1").await;
    assert!(replay.contains("You win") && !replay.contains("secret"));

    hers.send("lock").await;
    hers.state_where(|it| it["locked"] == true).await;
    eve.run(&format!("watch {code}")).await.assert_failed(1, "locked");
    hers.send("unlock\nremove bob").await;
    his.end().await.assert_failed(1, "The host removed you");
    bob.run(&format!("join {code}")).await.assert_failed(1, "removed you");
    eve.stream(&format!("join {code}")).await;
}

#[tokio::test]
async fn a_rematch_takes_one_key_and_a_second_connection_takes_the_seat_only_by_entering() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let mut first = ada.stream("play notakto --friend --boards 1").await;
    let mut his = bob.stream(&format!("join {}", first.room())).await;
    ada.screen("").await.sees("Continue Notakto").await;
    tokio::join!(first.play_out(), his.play_out());
    his.send("again").await;
    assert_eq!(first.state_where(|it| it["match"] == 2).await["view"]["turn"], "bob");
    let second = ada.stream("resume notakto").await;
    assert_eq!((&second.state["match"], &second.state["seat"]), (&json!(2), &json!(0)));
    first.end().await.assert_failed(1, "another connection");
}

#[tokio::test]
async fn an_invitation_steals_no_key_and_can_be_declined_accepted_or_ignored() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    ada.run("play notakto --friend --invite bob").await.assert_failed(1, "bob is not online");
    let mut his = bob.screen("play notakto --local").await;
    his.sees("bob's turn").await;
    let mut hers = ada.screen("").await;
    hers.sees("bob playing Notakto").await;
    hers.step("pc", "Challenge bob").await;
    hers.step(&[DOWN, ENTER].concat(), "Waiting for a friend").await;
    his.sees("ada invites you to Notakto").await;
    assert!(his.step("c8", "played C8").await.contains("invites you"));
    his.press("\x0e").await;
    his.wait_until("the invitation go", |screen| !screen.contains("invites you")).await;
    hers.sees("bob declined").await;
    hers.step(&["m", DOWN, ENTER, "bob", ENTER].concat(), "You have invited bob").await;
    his.sees("ada invites you").await;
    his.press("\x19").await;
    his.skip_briefing().await;
    hers.skip_briefing().await;
    his.sees("ada's turn").await;

    hers.step("tone\r", "ada: one").await;
    his.sees("ada: one").await;
    bob.text("ignore ada").await;
    hers.step("ttwo\ra4", "You played A4").await;
    assert!(!his.sees("ada played A4").await.contains("ada: "));
}

#[tokio::test]
async fn lobby_chat_is_shared_and_limited() {
    let server = Server::with("[limits]\nchat_lines_per_minute = 2\nchat_characters = 10");
    let mut ada = server.account("ada").await.screen("").await;
    let mut bob = server.account("bob").await.screen("").await;
    ada.step("t?qx 日本\rt\x1b[200~a pasted\nparagraph\x1b[201~\rtmore\r", "too fast").await;
    let seen = bob.sees("ada: a pasted p").await;
    assert!(
        seen.contains("ada: ?qx 日本") && !seen.contains("paragraph") && !seen.contains("more"),
        "{seen}"
    );
}

#[tokio::test]
async fn a_slow_game_needs_nobody_online_together() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let opened = ada.stream("play notakto --friend --boards 1").await;
    let join = format!("join {}", opened.room());
    opened.leave().await;
    for (player, square) in [(&bob, ""), (&ada, "A0"), (&bob, "A1"), (&ada, "A2")] {
        assert_eq!(player.json("saves").await["saves"][0]["your_turn"] == true, !square.is_empty());
        assert_eq!(player.pipe(&join, square.as_bytes()).await.status, Some(0));
    }
    assert!(bob.text(&join).await.contains("You win"));
}
