//! Five Letters, Mines, 2048 and Sudoku: alone, as dailies and as races.

use serde_json::{Value, json};

use crate::support::*;

/// The puzzle of the newest match, which only the arcade's own database has.
fn dealt(server: &Server) -> Value {
    let sql = "SELECT opening -> '$.deal.puzzle' FROM matches ORDER BY id DESC";
    let text: String = server.database().query_row(sql, [], |row| row.get(0)).unwrap();
    serde_json::from_str(&text).unwrap()
}

fn word(server: &Server) -> String {
    dealt(server)["word"].as_str().unwrap().into()
}

fn wrong_word(server: &Server) -> &'static str {
    if word(server) == "jumpy" { "vivid" } else { "jumpy" }
}

/// The lines that solve the newest match's Sudoku.
fn sudoku_lines(server: &Server) -> Vec<String> {
    let puzzle = dealt(server);
    let empty = (0..81).filter(|&at| puzzle["sheet"]["givens"][at] == 0);
    empty.map(|at| format!("set {},{} {}", at % 9, at / 9, puzzle["solution"][at])).collect()
}

/// Plays today's Five Letters with so many wrong guesses first, and returns the last state.
async fn daily_word(server: &Server, client: &Client, misses: usize) -> Value {
    let mut run = client.stream("play five-letters --daily").await;
    run.phase("playing").await;
    for guess in [wrong_word(server)].repeat(misses).into_iter().chain([&*word(server)]).take(6) {
        run.send(&format!("guess {guess}")).await;
    }
    run.result().await
}

fn daily<'a>(today: &'a Value, game: &str) -> &'a Value {
    today["dailies"].as_array().unwrap().iter().find(|daily| daily["game"] == game).unwrap()
}

#[tokio::test]
async fn eight_race_through_a_kill_and_see_only_each_others_progress() {
    const NAMES: [&str; 8] = ["ada", "bob", "cat", "dan", "eve", "fay", "gus", "hal"];
    let mut server = Server::start();
    let mut racers = server.room("play sudoku --friend", NAMES).await;
    let code = racers[0].room();
    racers[0].send("start").await;
    let givens = racers[0].phase("playing").await["view"]["givens"].clone();
    let lines = sudoku_lines(&server);
    let filled =
        |state: &Value| state["view"]["rows"].to_string().matches(char::is_numeric).count();
    let given = 81 - lines.len();
    for (count, racer) in (1..).zip(&mut racers) {
        assert_eq!(racer.phase("playing").await["view"]["givens"], givens);
        racer.send(&lines[..3 * count].join("\n")).await;
        racer.state_where(|state| filled(state) == given + 3 * count).await;
    }
    let mut watcher = server.keyless("guest").stream(&format!("watch {code}")).await;
    let seen =
        watcher.state_where(|it| it["view"]["players"][7]["progress"] == 2400 / lines.len()).await;
    assert!(seen["view"]["rows"].is_null() && seen["view"]["givens"].is_null(), "{seen}");
    // A finish is on disk before it is seen, and with it every move before.
    racers[0].send(&lines[3..].join("\n")).await;
    let solved =
        racers[0].state_where(|state| state["view"]["players"][0]["state"] == "solved").await;
    assert!(solved["view"]["solution"].is_null());

    server.restart();
    let mut racers = Vec::new();
    for name in NAMES {
        racers.push(server.client(name).stream(&format!("join {code}")).await);
    }
    for (at, racer) in racers.iter_mut().enumerate().skip(1) {
        assert_eq!(filled(&racer.phase("playing").await), given + 3 * (at + 1), "{}", NAMES[at]);
    }
    for at in (1..8).rev() {
        racers[at].send(&lines[3 * (at + 1)..].join("\n")).await;
        racers[at].state_where(|state| state["view"]["players"][at]["state"] == "solved").await;
    }
    let end = racers[0].result().await;
    assert_eq!(end["result"]["winners"], json!(["ada"]));
    let table = server.client("ada").json("table").await;
    let ahead = |name: &str| {
        table["people"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["ahead"]
            .clone()
    };
    assert_eq!(NAMES.map(ahead), [7, 0, 1, 2, 3, 4, 5, 6].map(Value::from));
    server.assert_checks_out();
}

#[tokio::test]
async fn nothing_gives_todays_word_to_someone_who_has_not_played() {
    let mut server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    for (one, other) in [(&ada, "bob"), (&bob, "ada")] {
        one.text(&format!("friend {other}")).await;
    }
    let mut run = ada.stream("play five-letters --daily").await;
    assert!(run.phase("playing").await["view"]["word"].is_null());
    let (word, code) = (word(&server), run.room());
    for command in ["watch", "join"] {
        bob.run(&format!("{command} {code}")).await.assert_failed(1, "cannot be watched");
    }
    run.send(&format!("guess {word}")).await;
    let id = run.result().await["match"].clone();

    let replay = format!("replay {id}");
    bob.run(&replay).await.assert_failed(1, "would give away a daily");
    let mut seen = String::new();
    for command in
        ["today", "profile ada", "leaderboard five-letters --board daily --bots", "export", &replay]
    {
        seen += &bob.run(command).await.text();
        seen += &bob.run(&format!("{command} --json")).await.text();
    }
    for path in
        ["/", "/u/ada", "/api/profile/ada", "/api/leaderboard/five-letters", &format!("/m/{id}")]
    {
        seen += &get(server.web_port(), path, &[]).await.body;
    }
    seen += ada.json("today").await["share"].as_str().unwrap();
    // The word itself may be any everyday one, so it is looked for as a game would show it.
    for shown in [
        format!("\"word\":\"{word}\""),
        word.to_uppercase(),
        "\"marks\"".into(),
        "class=\"squares".into(),
    ] {
        assert!(!seen.contains(&shown), "{shown} is in {seen}");
    }
    assert_eq!(daily(&bob.json("today").await, "five-letters")["others"], json!([]));

    daily_word(&server, &bob, 2).await;
    assert!(bob.text(&replay).await.contains(&word.to_uppercase()));
    assert!(
        bob.text("today").await.contains("Daily Five Letters: 3/6, 1 solved in a row · ada 1/6")
    );
    server.restart_at("2027-01-14T00:01:00Z");
    assert!(server.keyless("guest").text(&replay).await.contains(&word.to_uppercase()));
}

#[tokio::test]
async fn only_the_first_try_at_a_daily_counts_and_an_unfinished_one_is_gone_back_to() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut run = ada.stream("play five-letters --daily").await;
    let first = run.phase("playing").await["match"].clone();
    run.send(&format!("guess {}", wrong_word(&server))).await;
    run.state_where(|state| state["view"]["guesses"][0].is_object()).await;
    run.leave().await;
    let end = daily_word(&server, &ada, 3).await;
    assert_eq!((&end["match"], end["view"]["guesses"].as_array().unwrap().len()), (&first, 5));

    let again = daily_word(&server, &ada, 0).await;
    assert!(again["result"]["unranked"].as_str().unwrap().contains("first try"));
    assert_eq!(ada.board("five-letters --board daily --bots").await, [("ada".into(), 2)]);
    assert_eq!(daily(&ada.json("today").await, "five-letters")["result"], "5/6");
    assert!(!ada.text("achievements --json").await.contains(r#""id":"letters-two","progress":1"#));
    server.assert_checks_out();
}

#[tokio::test]
async fn a_guests_try_does_not_rank_for_an_account_that_had_seen_the_word() {
    let server = Server::start();
    let ada = server.account("ada").await;
    daily_word(&server, &ada, 6).await;
    let laptop = server.client("laptop");
    daily_word(&server, &laptop, 0).await;
    let code = ada.json("link").await["code"].as_str().unwrap().to_owned();
    laptop.text(&format!("link {code}")).await;
    assert_eq!(ada.board("five-letters --board daily --bots").await, []);
    assert_eq!(daily(&ada.json("today").await, "five-letters")["result"], "X/6");
    server.assert_checks_out();
}

#[tokio::test]
async fn a_run_ranks_by_its_time_unless_it_was_paused_or_left_and_then_says_so() {
    let mut server = Server::start();
    let ada = server.account("ada").await;
    let mut run = ada.lines("play sudoku --level medium").await;
    run.until("Row  8").await;
    run.send(&sudoku_lines(&server).join("\n")).await;
    run.until("Your best times. Medium: 0:").await;
    let board = ada.text("leaderboard sudoku --level medium").await;
    assert!(board.contains("Best time, medium") && board.contains(" 0:"), "{board}");

    let mut run = ada.lines("play sudoku").await;
    run.until("Row  8").await;
    run.send("pause").await;
    run.until("This run was paused, so its time does not rank").await;
    run.send("resign").await;
    run.until("Given up").await;
    run.send("again").await;
    run.until("Row  8").await;
    run.send("resign").await;
    assert!(!run.until("Given up").await.contains("paused"), "a pause ends with its run");

    ada.stream("play sudoku").await.phase("playing").await;
    server.restart_at("2027-01-13T23:00:00Z");
    let mut run = server.client("ada").stream("resume").await;
    run.state_where(|state| state["view"]["interrupted"].is_string()).await;
    run.send(&sudoku_lines(&server).join("\n")).await;
    assert!(run.result().await["result"]["unranked"].as_str().unwrap().contains("over 10 seconds"));
    assert_eq!(server.count("results WHERE board = 'easy'"), 0);
    server.assert_checks_out();
}

#[tokio::test]
async fn quick_keys_are_all_taken_in_order_while_the_disk_is_held_up() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut screen = ada.screen("play sudoku").await;
    screen.sees("Squares to fill").await;
    let empty: Vec<_> = (0..81).filter(|&at| dealt(&server)["sheet"]["givens"][at] == 0).collect();
    let solution = dealt(&server)["solution"].clone();
    let mut keys = solution[empty[0]].to_string();
    for &[from, to] in empty[..empty.len() - 1].array_windows() {
        keys += &"\x1b[B".repeat(to / 9 - from / 9);
        keys += &"\x1b[C".repeat((9 + to % 9 - from % 9) % 9);
        keys += &solution[to].to_string();
    }
    let database = server.database();
    database.execute_batch("BEGIN IMMEDIATE").unwrap();
    screen.step(&keys, "Squares to fill: 1.").await;
    database.execute_batch("ROLLBACK").unwrap();
}

#[tokio::test]
async fn one_key_goes_on_to_the_next_daily_one_races_friends_and_one_copies_the_day() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut screen = ada.screen("").await;
    screen.sees("FIVE LETTERS").await;
    screen.step("o", "Find the word").await;
    screen.step("xqzzy\r", "not in the word list").await;
    screen.step(&format!("{}{}\r", "\x7f".repeat(5), word(&server)), "Solved in 1/6").await;
    screen.sees("Guesses you needed").await;
    screen.step("o", "Mines: Daily").await;
    screen.step("!", "Leave?").await;
    screen.step("y", "Continue Mines").await;
    screen.sees("★ 6 points ada").await;
    screen.step("d", "Daily Five Letters: 1/6").await;
    screen.step("y", "Your day").await;
    assert!(
        screen.clipboard().starts_with("Dailies, 2027-01-13\nFive Letters ✅ 1/6\n🟩🟩🟩🟩🟩\n")
    );

    let mut screen = ada.screen("play five-letters").await;
    screen.sees("Find the word").await;
    screen.step(&format!("{}\r", word(&server)), "Solved in").await;
    screen.step("g", " join ").await;
}

#[tokio::test]
async fn a_right_click_flags_and_a_drag_slides() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut mines = ada.screen("play mines --level hard").await;
    let field = mines.sees("Mines to flag: 40").await;
    let find =
        |(y, row): (usize, &str)| Some((row.chars().position(|sign| sign == '■')? + 1, y + 1));
    let (x, y) = field.lines().enumerate().find_map(find).unwrap();
    mines.step(&format!("\x1b[<2;{x};{y}M"), "Mines to flag: 39").await;

    let mut tray = ada.screen("play 2048").await;
    let before = tray.sees("Score: 0").await;
    // Two tiles can always slide left or right, or else up or down.
    for (x, y) in [(30, 10), (50, 10), (40, 5), (40, 15)] {
        tray.press(&format!("\x1b[<0;40;10M\x1b[<32;{x};{y}M")).await;
    }
    let tiles = |screen: &str| screen.lines().skip(1).take(20).collect::<String>();
    tray.wait_until("a slide", |screen| tiles(screen) != tiles(&before)).await;
}

#[tokio::test]
async fn the_next_daily_is_never_the_one_just_played() {
    let server = Server::start();
    let ada = server.account("ada").await;
    for game in ["five-letters", "mines", "2048", "sudoku"] {
        ada.pipe(&format!("play {game} --daily --json"), b"resign\n").await;
    }
    let mut screen = ada.screen("").await;
    screen.sees("○ Snake").await;
    screen.step("o", "Beat bronze").await;
    screen.step("x", "next daily").await;
    screen.step("o", "Find the winning move").await;
}

#[tokio::test]
async fn a_paused_race_hides_the_boards_until_it_goes_on() {
    let server = Server::start();
    let [mut ada, mut bob] = server.room("play mines --friend", ["ada", "bob"]).await;
    ada.send("start").await;
    let field = bob.phase("playing").await["view"]["rows"].clone();
    assert!(field.is_array());
    ada.send("pause").await;
    bob.state_where(|state| state["view"]["rows"].is_null()).await;
    ada.send("pause").await;
    bob.state_where(|state| state["view"]["rows"] == field).await;
    bob.send("resign").await;
    ada.send("resign").await;
    ada.result().await;
    server.assert_checks_out();
}

#[tokio::test]
async fn a_racer_is_reminded_of_their_own_time_and_never_told_that_it_is_their_turn() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let mut host = ada.stream("play mines --friend").await;
    host.phase("gathering").await;
    let mut screen = bob.screen(&format!("join {}", host.room())).await;
    screen.sees("ada").await;
    host.send("start").await;
    screen.skip_briefing().await;
    screen.sees("Mines to flag").await;
    let field = dealt(&server)["field"]["mines"].clone();
    // They cost ada 150 of her 180 seconds.
    for at in (0..140).filter(|&at| field[at] == true).take(10) {
        host.send(&format!("open {} {}", at % 10, at / 10)).await;
    }
    host.state_where(|state| state["view"]["players"][0]["penalty_ms"] == 150_000).await;
    screen.press("m").await;
    let seconds: u32 = screen.word_after("Your race: ").await.parse().unwrap();
    assert!(seconds > 30, "{seconds}");
    for command in ["today", "saves"] {
        let text = bob.text(command).await;
        assert!(text.to_lowercase().contains("still racing") && !text.contains("turn"), "{text}");
    }
}

#[tokio::test]
async fn leaving_a_timed_daily_is_asked_about_and_today_says_that_it_is_begun() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut screen = ada.screen("play sudoku --daily").await;
    screen.sees("Squares to fill").await;
    screen.step("!", "Leave? After 10 seconds away, your time will not rank.").await;
    screen.step("y", "Continue Sudoku").await;
    screen.step("d", "Daily Sudoku: begun").await;
    let today = ada.json("today").await;
    assert_eq!(["sudoku", "mines"].map(|game| daily(&today, game)["begun"] == true), [true, false]);
}

#[tokio::test]
async fn someone_who_knows_todays_word_cannot_say_it_to_strangers() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    daily_word(&server, &ada, 0).await;
    let word = word(&server);
    let mut lobby = ada.screen("").await;
    lobby.sees("FIVE LETTERS").await;
    lobby.step(&format!("tit is {word}!\r"), "would give away today's Five Letters").await;
    let mut hall = ada.stream("play bingo").await;
    assert!(hall.refused(&format!("say {word}")).await.contains("today's Five Letters"));

    // A refusal would tell anyone else that they had hit on it.
    let mut lobby = bob.screen("").await;
    lobby.sees("FIVE LETTERS").await;
    let seen = lobby.step(&format!("tmaybe {word}\r"), &format!("bob: maybe {word}")).await;
    assert!(!seen.contains("it is"), "{seen}");
    let mut own_room = ada.stream("play mines --friend").await;
    own_room.send(&format!("say {word}")).await;
    assert_eq!(own_room.next_of("chat").await["text"], word);
}

#[tokio::test]
async fn a_second_enter_does_not_throw_the_result_away() {
    let server = Server::start();
    let mut screen = server.account("ada").await.screen("play five-letters").await;
    screen.sees("Find the word").await;
    screen.step(&format!("{}\r\rg", word(&server)), " join ").await;
}

#[tokio::test]
async fn a_daily_puzzle_offers_no_way_to_watch_and_is_paused_only_on_purpose() {
    let server = Server::start();
    let (ada, _bob) = (server.account("ada").await, server.account("bob").await);
    let mut screen = ada.screen("play mines --daily").await;
    screen.sees("Mines to flag").await;
    let menu = screen.step("m", "Resign").await;
    assert!(!menu.contains("watch") && !menu.contains("Invite"), "{menu}");
    screen.step("m", "Mines to flag").await;
    screen.step("p", "Pause again if you mean it").await;
    screen.step("p", "This run was paused").await;

    let mut run = ada.stream("play five-letters --daily").await;
    assert!(run.refused("invite bob").await.contains("cannot be watched"));
}

#[tokio::test]
async fn a_word_outlasts_a_pause_and_the_standings_tell_how_the_race_went() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let host = ada.stream("play five-letters --friend").await;
    let mut screen = bob.screen(&format!("join {}", host.room())).await;
    screen.sees("ada").await;
    host.send("start").await;
    screen.skip_briefing().await;
    screen.sees("try 1").await;
    let word = word(&server);
    screen.press(&word[..2]).await;
    host.send("pause").await;
    screen.sees("Paused by the host").await;
    screen.press(&word[2..]).await;
    host.send("pause").await;
    screen.wait_until("the race going on", |screen| !screen.contains("Paused")).await;
    screen.step("\r", "Solved!").await;
    host.send("resign").await;
    screen.sees("You win").await;
    let standings = screen.step("r", "bob 1/6, ada left.").await;
    assert!(standings.contains(&format!("The word was {}.", word.to_uppercase())), "{standings}");
}
