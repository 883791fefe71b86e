//! What real keyboards send, and what must come of it.

use std::time::Duration;

use crate::support::*;

const ALT_B: &str = "\x1bb";

#[tokio::test]
async fn an_alt_key_edits_the_draft_and_plays_nothing() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("play notakto --local").await;
    ada.step(&["tone two", ALT_B, "5"].concat(), "Say: one 5two").await;
    ada.step("\x1b[1;5D\x1bd\x01\x1bf!\x05 end\x1b\x7fx", "Say: one !").await;
    ada.step("\x15a b\x1b[H\x0b日本\x02", "Say: 日本").await;
    let screen = ada.terminal.screen();
    assert!(!screen.hide_cursor() && screen.cursor_position().1 == 8, "the cursor is at the caret");
    ada.step(&[ENTER, ALT_B, "5"].concat(), "not a square").await;
    assert!(ada.terminal.screen().hide_cursor());
    ada.step("a0", "ada played A0").await;
}

#[tokio::test]
async fn letters_are_the_keys_that_they_sit_on() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut notakto = ada.screen("play notakto --local").await;
    notakto.step("и4", "ada played B4").await;
    notakto.step("ñ4", "not a square").await;
    notakto.step("Ψ０", "Player 2 played C0").await;
    notakto.step("!T", "Say:").await;
    notakto.step("\r？", "Esc closes").await;

    for (keys, heading) in [("ц", "up"), ("8", "up"), ("\x1bOr", "down"), ("ㄴ", "down")] {
        let mut snake = ada.screen("play snake --arena unbounded").await;
        snake.sees("Arrow keys start").await;
        let room = ada.json("saves").await["saves"][0]["room"].as_str().unwrap().to_owned();
        let mut watcher = server.client("bob").stream(&format!("watch {room}")).await;
        snake.press(keys).await;
        watcher.state_where(|state| state["view"]["heading"] == heading).await;
        snake.step("ч", "Total").await;
    }
}

#[tokio::test]
async fn the_keypad_types_digits_in_application_mode() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("play notakto --local").await;
    ada.step("b\x1bOt", "played B4").await;
}

#[tokio::test]
async fn leaving_a_battle_or_a_timed_match_takes_a_second_key() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let mut battle = ada.screen("play snake --anyone").await;
    battle.sees("YOU").await;
    battle.step("qrviybgec!", "The match goes on without you").await;
    battle.step(ESC, "Esc leave").await;
    battle.step(ESC, "Esc stay").await;
    battle.step("y", "Lobby").await;

    let host = bob.stream("play notakto --friend --clock 60").await;
    let mut timed = ada.screen(&format!("join {}", host.room())).await;
    timed.skip_briefing().await;
    timed.sees("bob's turn").await;
    timed.step(&["q", ESC].concat(), "Esc stay").await;
    timed.step("!y", "Lobby").await;
}

#[tokio::test]
async fn esc_pauses_a_run_first_and_a_slow_arrow_never_leaves_it() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("play snake --arena unbounded").await;
    ada.step("d", "Esc pause").await;
    ada.step(ESC, "PAUSED").await;
    // The rest of an arrow, so late that its start was taken for Esc.
    ada.step("[A", "Esc pause").await;
    ada.step(ESC, "PAUSED").await;
    ada.step(ESC, "Lobby").await;
}

#[tokio::test]
async fn a_held_key_does_not_start_the_next_life() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut screen = ada.screen("play snake --level hard").await;
    screen.sees("Arrow keys start").await;
    let room = ada.json("saves").await["saves"][0]["room"].as_str().unwrap().to_owned();
    let mut watcher = server.client("bob").stream(&format!("watch {room}")).await;
    let mut repeat = tokio::time::interval(Duration::from_millis(30));
    // Long enough for three lives, at five steps each.
    for _ in 0..130 {
        repeat.tick().await;
        screen.press(RIGHT).await;
    }
    screen.press("x").await;
    assert_eq!(watcher.result().await["view"]["lives"], 2);
}

#[tokio::test]
async fn a_call_typed_as_it_is_shown_is_marked_and_never_a_claim() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut hall = ada.stream("play bingo --friend --daub manual --cards 3 --pace 0.05").await;
    hall.send("start").await;
    let low = |state: &serde_json::Value| -> Vec<u64> {
        let called = state["view"]["called"].as_array().into_iter().flatten();
        called.filter_map(|ball| ball.as_u64().filter(|&ball| ball <= 9)).collect()
    };
    hall.state_where(|state| low(state).len() >= 4).await;
    hall.send("pause").await;
    let balls = low(&hall.state_where(|state| !state["halted"].is_null()).await);
    let mut screen = ada.screen(&format!("join {}", hall.room())).await;
    screen.sees("Your card").await;
    // Backspace ends each, since a 1 and then a 3 could be 13.
    let typed = format!("B-{}\x7fb{}\x7fB {}\x7f{}\x7f", balls[0], balls[1], balls[2], balls[3]);
    // It goes on only for as long as the typing takes.
    screen.step(&format!("p{typed}pbb"), "Enter to claim").await;
    let view = ada.stream(&format!("join {}", hall.room())).await.state["view"].take();
    let marks = view["daubed"].as_array().unwrap();
    assert!(balls[..4].iter().all(|&ball| marks.contains(&ball.into())), "{view}");
    assert_eq!(view["barred_calls"], 0);
}

#[tokio::test]
async fn codes_are_taken_as_a_chat_shows_them() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let room = ada.stream("play notakto --friend").await;
    let line = room.state["join"].as_str().unwrap();
    let mut screen = bob.screen("").await;
    screen.press(&format!("j\x1b[200~Join me with `{line}`.\nSee you!\x1b[201~\r")).await;
    screen.skip_briefing().await;
    screen.sees("ada's turn").await;
    assert_eq!(bob.stream(&format!("watch **{}**.", room.room())).await.room(), room.room());

    let code = ada.json("link").await["code"].as_str().unwrap().replace('-', "–");
    assert_eq!(server.client("laptop").json(&format!("link “{code}”.")).await["name"], "ada");
}

#[tokio::test]
async fn a_players_own_keys_are_kept_and_shown_everywhere() {
    let server = Server::start();
    let client = server.account("ada").await;
    let mut ada = client.screen("").await;
    ada.step(&["s", UP, UP, ENTER, RIGHT, RIGHT].concat(), "◄ ZQSD ►").await;
    ada.step(&[DOWN, DOWN, ENTER, "x"].concat(), "Snake: x would both steer up and end the run")
        .await;
    ada.step(LEFT, "always keep their meaning").await;
    ada.step(ESC, "Your keys").await;
    ada.choose_row("say something").await;
    ada.step(";", "*;               say something (Rooms)").await;

    let mut again = client.screen("").await;
    assert!(again.sees("; talk").await.contains("Press ; to talk"));
    again.step("3\r", "zqsd steer").await;
    again.step("q?", "Help").await;
    assert!(again.step(&DOWN.repeat(20), ";        say something").await.contains("z ↑"));

    ada.step(&["\x1b[H", DOWN, ENTER].concat(), "Enter again").await;
    ada.step(ENTER, "◄ usual ►").await;
    client.screen("").await.sees("t talk").await;
}

#[tokio::test]
async fn a_message_leaves_the_footer_in_sight() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("play notakto --local").await;
    assert!(ada.step("a4a4", "already marked").await.contains("? help  Esc leave"));
}

#[tokio::test]
async fn settings_changed_in_two_sessions_are_all_kept_and_shown_in_both() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let (mut desk, mut laptop) = (ada.screen("").await, ada.screen("").await);
    for screen in [&mut desk, &mut laptop] {
        screen.step("s", "Motion       ◄ on").await;
    }
    desk.step(&[DOWN, DOWN, DOWN, RIGHT].concat(), "Motion       ◄ off").await;
    laptop.step(&[UP, UP, UP, RIGHT].concat(), "Bell         ◄ on").await;
    let stored = "players WHERE NOT settings ->> 'motion' AND settings ->> 'bell'";
    assert_eq!(server.count(stored), 1);
    desk.sees("Bell         ◄ on").await;

    desk.step(&[DOWN, DOWN, DOWN, ENTER, RIGHT].concat(), "Steering ◄ WASD").await;
    laptop.step(&[DOWN, ENTER].concat(), "Steering ◄ WASD").await;
    laptop.step(&[DOWN, DOWN, ENTER, "\x1bu"].concat(), "Steering ◄ your own").await;
    desk.sees("Steering ◄ your own").await;
    assert_eq!(server.count("players, json_each(settings, '$.keys')"), 4);
}
