//! One player's long run or long history costs the rest nothing. The rows are copies of real ones.

use futures::future::join_all;
use serde_json::Value;

use crate::support::*;

const MOST_KIB: u64 = 90 * 1024;
const MATCHES: i64 = 20_000;

/// Much of what it takes at rest is the unoptimised binary itself.
fn assert_little_more_than(at_rest: Option<u64>, server: &Server) {
    let growth = server.peak_memory().zip(at_rest).map(|(peak, at_rest)| peak - at_rest);
    assert!(growth.is_none_or(|growth| growth < MOST_KIB), "{growth:?}");
}

fn numbers(count: i64) -> String {
    format!(
        "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})"
    )
}

/// Stops the server, copies its first match, and starts it again with standings to match.
async fn copy_the_match(server: &mut Server, copies: i64) {
    server.kill();
    let all = numbers(copies);
    let copy = format!(
        "BEGIN; {all} INSERT INTO matches (id, room, version, plan, opening, started, finished, outcome, public, receipt, terms)
            SELECT n + 1, room, version, plan, opening, started, finished, outcome, public, receipt, terms FROM numbers, matches WHERE id = 1;
         {all} INSERT INTO snapshots SELECT n + 1, clock, logged, updated, state, awaited, state_holds FROM numbers, snapshots WHERE match = 1;
         {all} INSERT INTO inputs SELECT n + 1, first, entries FROM numbers, inputs WHERE match = 1;
         {all} INSERT INTO seats (match, seat, player, label, driver, playing, taken, guest, moved, authored)
             SELECT n + 1, seat, player, label, driver, playing, taken, guest, moved, authored FROM numbers, seats WHERE match = 1;
         {all} INSERT INTO results SELECT NULL, n + 1, player, game, board, bots, ranking, score, details, facets, day
            FROM numbers, results WHERE id = 1;
         COMMIT"
    );
    server.database().execute_batch(&copy).unwrap();
    server.restart();
}

#[tokio::test(flavor = "multi_thread")]
async fn fifty_replays_of_the_longest_run_take_little_memory() {
    let mut server = Server::start();
    server.account("ada").await.pipe("play snake --json", b"x\n").await;
    let pauses = numbers(199_999);
    let lengthen = format!(
        r#"UPDATE inputs SET entries = ({pauses}
           SELECT '[' || group_concat('[0,{{"act":[0,"pause"]}}]') || ',[0,{{"act":[0,"end"]}}]]' FROM numbers)"#
    );
    server.database().execute_batch(&lengthen).unwrap();
    copy_the_match(&mut server, 4).await;
    let at_rest = server.memory();
    let replay = async |number: usize| {
        let mut screen =
            server.keyless("guest").screen(&format!("replay {}", 1 + number % 5)).await;
        screen.sees("Replay").await;
        screen
    };
    let mut screens = join_all((0..50).map(replay)).await;
    screens[0].step("\x1b[F", "step 200000").await;
    assert_little_more_than(at_rest, &server);
}

#[tokio::test(flavor = "multi_thread")]
async fn forty_slow_exports_of_a_long_history_take_little_memory() {
    let mut server = Server::start();
    server.account("ada").await.pipe("play snake --json", b"x\n").await;
    copy_the_match(&mut server, MATCHES - 1).await;
    let at_rest = server.memory();
    let ada = server.client("ada");
    let begin = async |_| {
        let mut export = ada.lines("export").await;
        export.until("\"matches\"").await;
        export
    };
    let _unread = join_all((0..40).map(begin)).await;
    for command in ["export", "export --json"] {
        let export: Value = serde_json::from_str(&ada.text(command).await).unwrap();
        for list in ["matches", "results"] {
            let ids =
                export[list].as_array().unwrap().iter().map(|it| it["match"].as_i64().unwrap());
            assert_eq!(ids.sum::<i64>(), MATCHES * (MATCHES + 1) / 2);
        }
    }
    assert_little_more_than(at_rest, &server);
}

/// Runs a command, and returns how many commits the server made meanwhile.
async fn commits_for(server: &Server, who: &str, command: &str) -> u64 {
    let before = server.metric("arcade_commits_total").await;
    server.client(who).text(command).await;
    server.metric("arcade_commits_total").await - before
}

#[tokio::test]
async fn work_on_a_long_history_is_done_in_slices_that_others_can_get_between() {
    let mut server = Server::with(METRICS);
    server.client("laptop").pipe("play snake --json", b"x\n").await;
    copy_the_match(&mut server, MATCHES - 1).await;
    let code = server.client("ada").json("register ada").await["recovery_code"].clone();
    let best_match = async || {
        server.client("admin").json("leaderboard snake --bots").await["entries"][0]["match"].clone()
    };
    assert!(commits_for(&server, "laptop", &format!("recover {code}")).await > 10);
    assert_eq!(best_match().await, 1);
    assert!(commits_for(&server, "admin", "admin rename ada grace").await <= 2);
    assert!(commits_for(&server, "admin", "admin remove-score grace 1").await > 3);
    assert_eq!(best_match().await, 2);
    assert!(commits_for(&server, "ada", "delete-account grace").await > 10);
    assert_eq!((server.count("matches"), server.count("results")), (0, 0));
}

#[tokio::test]
async fn a_crash_in_the_middle_of_such_work_loses_nothing_and_it_goes_on() {
    let mut server = Server::start();
    server.client("laptop").pipe("play snake --json", b"x\n").await;
    copy_the_match(&mut server, 4999).await;
    let code = server.client("ada").json("register ada").await["recovery_code"].clone();
    let _asking = server.client("laptop").lines(&format!("recover {code}")).await;
    while server.count("chores") == 0 {
        tokio::task::yield_now().await;
    }
    server.kill();
    server.assert_checks_out();
    server.restart();
    eventually("it is done", async || server.count("chores") == 0).await;
    assert_eq!(
        server.count("results JOIN players ON players.id = player WHERE name = 'ada'"),
        5000
    );
}
