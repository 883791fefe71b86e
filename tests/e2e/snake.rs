use futures::future::join_all;
use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn a_score_is_proved_by_its_replay_and_a_forged_one_is_reported() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut run = ada.stream("play snake --level easy --arena unbounded").await;
    let view = &run.state["view"];
    assert_eq!(
        json!([view["width"], view["height"], view["lives"], view["step"], view["bonus"]]),
        json!([22, 22, 3, 0, null])
    );
    let end = run.eat_once().await;
    assert_eq!(end["result"]["news"], json!(["New personal best!"]));
    assert_eq!(
        ada.board("snake --bots").await,
        [("ada".into(), end["view"]["score"].as_u64().unwrap())]
    );
    assert!(server.client("anyone").text("replay 1 --json").await.contains("\"winners\":[]"));
    server.assert_checks_out();
    server.database().execute("UPDATE results SET score = 99", []).unwrap();
    let check = arcade(server.home.path()).arg("check").output().unwrap();
    assert!(
        !check.status.success()
            && String::from_utf8_lossy(&check.stderr)
                .contains("match 1: its solo score is stored as 99")
    );
}

#[tokio::test]
async fn a_ghost_shares_the_seed_and_counts_only_in_the_daily_game() {
    let mut server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    bob.run("play snake --ghost leader --json").await.assert_failed(1, "no run by anyone");
    for (options, board, ranked) in [("--level hard", "solo", 0), ("--daily", "daily", 1)] {
        let play = format!("play snake {options}");
        if board == "daily" {
            ada.stream(&play).await.eat_once().await;
            server.count_dailies_as_peoples();
        } else {
            ada.screen(&play).await.step("x", "(you)").await;
        }
        let (ada, bob) = (server.client("ada"), server.client("bob"));
        let id = &ada.json("history").await["matches"][0]["match"];
        let start: Value = serde_json::from_str(
            bob.text(&format!("replay {id} --json")).await.lines().next().unwrap(),
        )
        .unwrap();
        let mut race = bob.stream(&format!("play snake {options} --ghost ada")).await;
        let view = &race.state["view"];
        assert_eq!(
            (&view["food"], &view["ghost"]),
            (&start["view"]["food"], &start["view"]["snake"])
        );
        race.eat_once().await;
        assert_eq!(bob.board(&format!("snake --bots --board {board}")).await.len(), ranked);
    }
}

#[tokio::test]
async fn four_clients_finish_a_battle_and_agree() {
    let server = Server::start();
    let mut fighters = vec![server.account("ada").await.stream("play snake --friend").await];
    for name in ["bob", "cyd", "dee"] {
        fighters
            .push(server.account(name).await.stream(&format!("join {}", fighters[0].room())).await);
    }
    fighters[0].send("start").await;
    // Dee goes straight on. The others turn to the nearer wall, which is never as far.
    let fight = async |lines: &mut Lines| {
        while lines.state["result"].is_null() {
            let (view, you) = (&lines.state["view"], &lines.state["you"]);
            if let Some(y) = view["snake"][0][1]
                .as_u64()
                .filter(|_| you != "dee" && view["phase"] == "countdown")
            {
                lines.send(if y < 10 { "up" } else { "down" }).await;
            }
            lines.next_of("state").await;
        }
        lines.state.clone()
    };
    let ends = join_all(fighters.iter_mut().map(fight)).await;
    let shared = |end: &Value| {
        let mut result = end["result"].clone();
        assert!(result["rivalry"].take().is_string());
        result
    };
    assert!(
        ends.iter().all(|end| shared(end) == shared(&ends[0])
            && end["view"]["snakes"] == ends[0]["view"]["snakes"])
    );
    let winner = ends[0]["result"]["winners"][0].as_str().unwrap();
    assert_eq!(
        server.client("ada").board("snake --board battle --bots").await,
        [(winner.into(), 1)]
    );
    server.assert_checks_out();
}

#[tokio::test]
async fn bots_fill_a_public_battle_and_the_countdown_points_out_your_snake() {
    let server = Server::start();
    let mut ada = server.client("ada").screen("play snake --anyone").await;
    assert!(ada.sees("YOU").await.contains("bot-zig"));
}

#[tokio::test]
async fn shrinking_the_window_pauses_a_run() {
    let server = Server::start();
    let mut ada = server.client("ada").screen("play snake --arena unbounded").await;
    ada.step("w", "••").await;
    ada.resize(20, 5).await;
    ada.sees("needs at").await;
    ada.resize(80, 24).await;
    assert!(!ada.sees("PAUSED").await.contains("●"), "a pause hides the box");
    ada.step("p", "●").await;
}

#[tokio::test]
async fn a_host_chooses_the_speed_the_rounds_and_the_bots() {
    let server = Server::start();
    let options = "--speed fast --rounds 1 --house-bots 3 --bot-level hard";
    let mut ada =
        server.account("ada").await.stream(&format!("play snake --friend {options}")).await;
    ada.send("start").await;
    let end = ada.result().await;
    let view = &end["view"];
    assert_eq!(
        json!([view["speed"], view["rounds_to_win"], view["snakes"].as_array().unwrap().len()]),
        json!(["fast", 1, 4])
    );
    assert!(
        view["crashes"].as_array().unwrap().iter().any(|crash| crash["name"] == "ada"),
        "{end}"
    );
    server.assert_checks_out();
}

#[tokio::test]
async fn a_far_turn_counts_for_the_step_that_was_seen_and_the_replay_shows_only_that() {
    let server = Server::start();
    let ada = Client { port: slow_relay(server.port, 250, 0).await, ..server.account("ada").await };
    let mut run = ada.stream("play snake --level easy --arena unbounded").await;
    let body = |state: &Value| -> Vec<(i64, i64)> {
        serde_json::from_value(state["view"]["snake"].clone()).unwrap()
    };
    run.send("right").await;
    run.state_where(|state| state["view"]["step"].as_u64() >= Some(2)).await;
    // A busy machine may hold a turn up for longer than its link explains, so it has a few tries.
    let mut has_counted = false;
    for (way, (x, y)) in [("down", (0, 1)), ("right", (1, 0))].repeat(4) {
        let seen = run.next_of("state").await;
        run.send(&format!("{way} {}", seen["view"]["step"])).await;
        let turned = run.state_where(|state| state["view"]["heading"] == way).await;
        let corner = body(&seen)[0];
        let after_corner = ((corner.0 + x) % 22, (corner.1 + y) % 22);
        has_counted |= body(&turned).windows(2).any(|pair| pair == [after_corner, corner]);
    }
    assert!(has_counted);
    assert!(run.refused("up soon").await.contains("the number of a step"));
    run.send("x").await;
    let end = run.result().await;

    let replay = server.client("ada").text("replay 1 --json").await;
    let frames: Vec<_> =
        replay.lines().map(|it| body(&serde_json::from_str(it).unwrap())).collect();
    assert!(frames.windows(2).all(|pair| pair[1][..2].contains(&pair[0][0])), "it never jumps");
    assert_eq!(frames.last(), Some(&body(&end)));
    server.assert_checks_out();
}

#[tokio::test]
async fn a_battle_slows_for_a_far_latecomer_and_counts_down_after_a_pause() {
    let server = Server::start();
    let mut ada = server.account("ada").await.stream("play snake --friend --rounds 5").await;
    let far = Client { port: slow_relay(server.port, 200, 0).await, ..server.account("bob").await };
    ada.send("start").await;
    ada.state_where(|state| state["view"]["step"] == 1).await;
    ada.send("pause\npause").await;
    let counting = ada.state_where(|state| state["view"]["phase"] == "countdown").await;
    assert_eq!(json!([counting["view"]["round"], counting["view"]["step_ms"]]), json!([1, 120]));
    let _bob = far.stream(&format!("join {}", ada.room())).await;
    let slowed = ada.state_where(|state| state["view"]["step_ms"].as_u64() >= Some(260)).await;
    assert_eq!(slowed["view"]["step"], 0);
    server.assert_checks_out();
}

#[tokio::test]
async fn a_terminal_whose_keys_are_piped_is_sent_nothing_that_it_would_echo_or_misplace() {
    let server = Server::start();
    let (command, piped) = ("play snake --arena unbounded", ("xterm-256color", 0, 0));
    let mut ada = server.client("ada").screen_on(command, piped, &[]).await;
    ada.step("s", "••").await;
    ada.step("x", "Total").await;
    let sent = String::from_utf8_lossy(&ada.output.stdout);
    for (what, bytes) in [("a line feed", "\n"), ("a question", "\x1b[6n"), ("the mouse", "?1000h")]
    {
        assert!(!sent.contains(bytes), "{what}");
    }
}

#[tokio::test]
async fn a_slow_link_is_named_beside_a_box_that_takes_every_row() {
    let server = Server::start();
    let ada = Client { port: slow_relay(server.port, 150, 0).await, ..server.account("ada").await };
    ada.screen("play snake --level easy").await.sees("slow link").await;
}
