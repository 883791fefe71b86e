//! `arcade check` proves the leaderboards, whatever has been removed, and finds what is forged.

use std::fs;

use crate::support::*;

/// Plays a rated match to its end, and returns its id.
async fn rated_match(first: &Client, second: &Client) -> String {
    let mut first = first.stream("play notakto --anyone").await;
    let mut second = second.stream("play notakto --anyone").await;
    let (result, _) = tokio::join!(first.play_out(), second.play_out());
    tokio::join!(first.leave(), second.leave());
    result["match"].to_string()
}

#[tokio::test]
async fn every_forgery_is_found() {
    let mut server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    ada.pipe("play snake --json", b"x\n").await;
    rated_match(&ada, &bob).await;
    rated_match(&ada, &bob).await;
    server.signal("TERM").await;
    server.assert_checks_out();
    let whole = fs::read(server.path("data/arcade.db")).unwrap();
    let no_boards = "DELETE FROM standings";
    for (forgery, found) in [
        (
            "UPDATE standings SET place = (2147483647 - 9002) << 32 | 1 WHERE chart = 'snake/solo/bots/all'",
            "row of 9002",
        ),
        ("DELETE FROM results", "missing from the results"),
        (&format!("DELETE FROM results; {no_boards}"), "missing from the results"),
        (no_boards, "is missing"),
        ("UPDATE results SET score = 9 WHERE match = 1", "stored as 9, but the replay gives 0"),
        (
            "UPDATE results SET score = 9 WHERE match = 1; DELETE FROM snapshots WHERE match = 1",
            "saved state is missing",
        ),
        ("UPDATE results SET bots = 0 WHERE match = 1", "other details"),
        ("UPDATE results SET day = day - 1 WHERE match = 1", "other details"),
        (
            "UPDATE results SET score = 2400 WHERE board = 'rating'",
            "rating score is stored as 2400",
        ),
        (
            "UPDATE player_records SET record = json_set(record, '$.rating', 2400)",
            "since been changed",
        ),
        (
            "INSERT INTO results SELECT NULL, match, player, game, board, bots, ranking, score,
             details, facets, day FROM results WHERE board = 'wins'",
            "the replay gives none",
        ),
        (
            &format!("DELETE FROM results; {no_boards}; UPDATE matches SET outcome = NULL"),
            "has no outcome",
        ),
        (&format!("DELETE FROM results; {no_boards}; DELETE FROM seats"), "seats are missing"),
        ("DROP TRIGGER count_standing", "missing from its schema"),
        ("DELETE FROM matches WHERE id = 1", "has results, but is missing"),
        ("DELETE FROM inputs WHERE match = 2", "ends differently"),
        ("UPDATE prefix_counts SET players = 5", "ranks do not follow"),
        (
            "INSERT INTO standings SELECT 'bingo/tickets/people/all', 1, id, NULL FROM players LIMIT 1",
            "no result gives",
        ),
    ] {
        fs::write(server.path("data/arcade.db"), &whole).unwrap();
        server.database().execute_batch(forgery).unwrap();
        assert_refused(server.home.path(), &["check"], found);
    }
}

#[tokio::test]
async fn removals_deletions_and_adoptions_still_check_out() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let first = rated_match(&ada, &bob).await;
    rated_match(&ada, &bob).await;
    rated_match(&ada, &server.client("guest")).await;
    server.client("admin").text(&format!("admin remove-score ada {first}")).await;
    server.assert_checks_out();
    bob.text("delete-account bob").await;
    server.assert_checks_out();
    let laptop = server.client("laptop");
    laptop.pipe("play snake --json", b"x\n").await;
    laptop.text(&format!("link {}", ada.json("link").await["code"])).await;
    assert_eq!(ada.board("snake --bots").await, [("ada".into(), 0)]);
    server.assert_checks_out();
}

#[tokio::test]
async fn an_older_format_is_proved_too() {
    let mut server = Server::start();
    server.signal("TERM").await;
    fs::copy("tests/fixtures/format-1.db", server.path("data/arcade.db")).unwrap();
    assert!(host(server.home.path(), &["check"]).contains("10 replays"));
    server.database().execute_batch("UPDATE results SET score = 9").unwrap();
    assert_refused(server.home.path(), &["check"], "stored as 9");
}

#[tokio::test]
async fn old_replays_expire_unless_a_leaderboard_shows_them() {
    let mut server = Server::with("[expiry]\nreplay_days = 30");
    let ada = server.account("ada").await;
    for _ in 0..3 {
        ada.pipe("play snake --json", b"x\n").await;
    }
    server.kill();
    let age = "UPDATE matches SET finished = finished - 31 * 86400 WHERE id < 3;
               UPDATE results SET day = day - 31 WHERE match < 3;
               INSERT INTO chores SELECT id, 'recount', NULL, 0 FROM players;
               DELETE FROM standings";
    server.database().execute_batch(age).unwrap();
    server.restart();
    eventually("one expires", async || server.count("snapshots") == 2).await;
    let ada = server.client("ada");
    ada.run("replay 2 --json").await.assert_failed(1, "has expired");
    for kept in [1, 3] {
        ada.text(&format!("replay {kept} --json")).await;
    }
    assert_eq!((server.count("results"), server.count("inputs WHERE match = 2")), (3, 0));
    assert!(ada.json("history").await["matches"][2].is_object());
    let profile = get(server.web_port(), "/u/ada", &[]).await.body;
    assert!(profile.contains("/m/3") && !profile.contains("/m/2"), "{profile}");
    server.assert_checks_out();
}

#[tokio::test]
async fn a_deleted_name_is_in_nobodys_history_and_in_no_table() {
    let mut server = Server::start();
    let (runner, ada) = (server.account("zebedee").await, server.account("ada").await);
    let mut run = runner.screen("play snake").await;
    run.step("x", "Total").await;
    ada.pipe("play snake --ghost zebedee --json", b"x\n").await;
    ada.text("play snake --ghost zebedee --json").await;
    assert_eq!(ada.json("history").await["matches"][0]["title"], "Racing zebedee");
    runner.text("delete-account zebedee").await;
    assert_eq!(ada.json("history").await["matches"][0]["title"], "Racing an earlier run");
    assert!(!ada.text("export").await.contains("zebedee"));
    tokio::join!(server.signal("TERM"), run.end());
    let file = fs::read(server.path("data/arcade.db")).unwrap();
    assert!(!String::from_utf8_lossy(&file).contains("zebedee"));
}
