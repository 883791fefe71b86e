//! Midnight, the end of a month, and a machine whose clock is wrong.

use serde_json::{Value, json};

use crate::support::*;

const A_DAY_FAST: &str = "2027-01-14T12:30:00Z";
const A_MONTH_FAST: &str = "2027-02-15T12:00:00Z";
const A_YEAR_FAST: &str = "2028-01-13T12:00:00Z";
const A_YEAR_SLOW: &str = "2026-01-13T12:00:00Z";
const PUT_RIGHT: &str = "2027-01-13T13:00:00Z";

/// Returns once the arcade has removed all that it takes to have expired.
async fn restart_and_keep_house(server: &mut Server, time: &str) {
    server.kill();
    let long_expired = "INSERT INTO rooms VALUES ('ZZZZZ', '', '', '', 0, NULL, 0, NULL)";
    server.database().execute(long_expired, []).unwrap();
    server.restart_at(time);
    eventually("house is kept", async || server.count("rooms WHERE code = 'ZZZZZ'") == 0).await;
}

async fn score(client: &Client, options: &str) {
    client.stream(&format!("play snake {options}")).await.eat_once().await;
}

/// Each season's month, and its programs' names from the top.
async fn champions(server: &Server) -> Value {
    let seasons = server.client("ada").json("seasons").await;
    let season = |season: &Value| {
        let champions = season["program_champions"].as_array().unwrap();
        json!([season["month"], champions.iter().map(|it| &it["name"]).collect::<Vec<_>>()])
    };
    seasons["seasons"].as_array().unwrap().iter().map(season).collect()
}

#[tokio::test]
async fn a_start_with_a_wrong_clock_takes_nothing_off_the_boards_or_from_guests() {
    let mut server = Server::with("[expiry]\nreplay_days = 20");
    let ada = server.account("ada").await;
    for _ in 0..2 {
        ada.pipe("play snake --json", b"x\n").await;
    }
    server.client("visitor").text("play notakto").await;
    server.client("visitor").text("play bingo --friend").await;
    for wrong in [A_DAY_FAST, A_MONTH_FAST, A_YEAR_FAST, A_YEAR_SLOW] {
        restart_and_keep_house(&mut server, wrong).await;
        server.assert_checks_out();
        restart_and_keep_house(&mut server, PUT_RIGHT).await;
        for period in ["day", "week", "month"] {
            let board =
                server.client("ada").board(&format!("snake --bots --period {period}")).await;
            assert_eq!(board.len(), 1, "the {period} after {wrong}");
        }
        let saves = server.client("visitor").json("saves").await;
        assert!(saves["saves"][1].is_object(), "after {wrong}");
        server.client("ada").text("replay 2 --json").await;
        server.assert_checks_out();
    }
    server.kill();
    let backup = server.path("backup.tar");
    host(server.home.path(), &["backup", backup.to_str().unwrap()]);
    host(server.home.path(), &["restore", backup.to_str().unwrap()]);
}

#[tokio::test]
async fn what_is_begun_by_a_slow_clock_does_not_expire_early() {
    let mut server = Server::start();
    server.restart_at(A_YEAR_SLOW);
    server.client("visitor").text("play bingo --friend").await;
    restart_and_keep_house(&mut server, PUT_RIGHT).await;
    assert!(server.client("visitor").json("saves").await["saves"][0].is_object());
}

#[tokio::test]
async fn a_clock_that_keeps_to_a_later_date_is_believed() {
    let mut server = Server::start();
    server.client("visitor").text("play notakto").await;
    for time in ["2027-03-01T12:00:00Z", "2027-03-09T12:00:00Z"] {
        server.restart_at(time);
    }
    eventually("the guest expires", async || server.count("players") == 0).await;
}

#[tokio::test]
async fn boards_that_a_believed_clock_removed_come_back_once_it_is_put_right() {
    let mut server = Server::start();
    server.account("ada").await.pipe("play snake --json", b"x\n").await;
    for time in ["2027-03-01T12:00:00Z", "2027-03-09T12:00:00Z"] {
        restart_and_keep_house(&mut server, time).await;
    }
    for time in [PUT_RIGHT, "2027-01-20T12:30:00Z", "2027-01-20T13:30:00Z"] {
        server.restart_at(time);
        server.assert_checks_out();
    }
    assert_eq!(server.client("ada").board("snake --bots --period month").await.len(), 1);
    assert_eq!(server.count("seasons"), 0);
}

#[tokio::test]
async fn a_season_that_a_fast_clock_ended_goes_on_and_one_that_is_over_stays_so() {
    let mut server = Server::start();
    score(&server.account("ada").await, "--arena unbounded").await;
    server.account("zed").await.pipe("play snake --json", b"x\n").await;
    server.restart_at(A_MONTH_FAST);
    assert_eq!(champions(&server).await, json!([["2027-01", ["ada"]]]), "0 takes no place");
    server.restart_at(PUT_RIGHT);
    assert_eq!(champions(&server).await, json!([]));
    score(&server.account("bob").await, "--arena unbounded").await;

    server.restart_at("2027-02-03T12:00:00Z");
    let decided = champions(&server).await;
    assert_eq!(decided[0][1].as_array().unwrap().len(), 2);
    server.restart_at("2027-01-05T12:00:00Z");
    score(&server.account("cyd").await, "--arena unbounded").await;
    server.restart_at("2027-02-03T13:00:00Z");
    assert_eq!(champions(&server).await, decided);
    server.assert_checks_out();
}

#[tokio::test]
async fn a_fast_clock_spends_no_first_try_and_lengthens_no_code() {
    let mut server = Server::start();
    server.account("ada").await;
    server.restart_at(A_MONTH_FAST);
    server.client("ada").try_puzzle("resign").await;
    let code = server.client("ada").json("link").await["code"].as_str().unwrap().to_owned();
    server.restart_at(PUT_RIGHT);
    server.client("ada").try_puzzle(&server.puzzle_answer().await).await;
    assert_eq!(server.client("ada").streaks().await, [1, 1]);
    server.restart_at("2027-01-13T13:11:00Z");
    server.client("laptop").run(&format!("link {code}")).await.assert_failed(1, "out of date");
}

#[tokio::test]
async fn a_season_waits_up_to_a_day_for_its_last_dailies() {
    let mut server = Server::start();
    server.restart_at("2027-01-31T23:50:00Z");
    for name in ["ada", "bob"] {
        server.account(name).await.stream("play snake --daily").await.leave().await;
    }
    server.restart_at("2027-02-01T00:00:04Z");
    assert_eq!(champions(&server).await, json!([]));
    server.client("ada").stream("resume").await.eat_once().await;
    assert_eq!(champions(&server).await, json!([]), "bob's is still open");
    server.restart_at("2027-02-02T00:00:04Z");
    assert_eq!(champions(&server).await, json!([["2027-01", ["ada"]]]));
    server.assert_checks_out();
}

#[tokio::test]
async fn a_streak_goes_on_over_a_skipped_day_within_48_hours() {
    let mut server = Server::start();
    server.account("ada").await;
    // Monday at 15:00 and Tuesday at 17:00 in Los Angeles, and then 49 hours later.
    for (time, before, after) in [
        ("2027-01-18T23:00:00Z", 0, 1),
        ("2027-01-20T01:00:00Z", 1, 2),
        ("2027-01-22T02:00:00Z", 0, 1),
    ] {
        server.restart_at(time);
        let ada = server.client("ada");
        assert_eq!(ada.streaks().await, [before, before], "{time}");
        ada.try_puzzle(&server.puzzle_answer().await).await;
        assert_eq!(ada.streaks().await, [after, after], "{time}");
    }
}
