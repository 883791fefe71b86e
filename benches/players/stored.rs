//! How the arcade copes with a large database. The rows are written with SQL, as copies of real ones.

use std::time::Instant;

use crate::{
    report::{Figures, median},
    support::Server,
};

fn numbers(count: usize) -> String {
    format!(
        "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})"
    )
}

pub async fn leaderboard(figures: &mut Figures) {
    for results in [10_000, 1_000_000] {
        let mut server = Server::with("");
        server.account("ada").await.pipe("play snake --json", b"x\n").await;
        server.kill();
        let (players, all) = (numbers(results / 10), numbers(results));
        // Ada's result goes last among many equal ones, which is the most work to rank.
        let fill = format!(
            "BEGIN; {players} INSERT INTO players (id, name, created, seen) SELECT n, 'player' || n, 0, 0 FROM numbers;
             {all} INSERT INTO results SELECT NULL, match, 1 + n % {}, game, board, bots, ranking, abs(random() % 12) * abs(random() % 12),
                 details, facets, day FROM numbers, results WHERE id = 1;
             UPDATE results SET id = {results} + 2, score = 80 WHERE id = 1;
             DELETE FROM standings;
             INSERT INTO standings SELECT 'snake/solo/bots/all', min((2147483647 - score) << 32 | id), player, NULL
                 FROM results GROUP BY player; COMMIT",
            results / 10
        );
        server.database().execute_batch(&fill).unwrap();
        server.restart();
        let (ada, mut times) = (server.client("ada").connect().await, Vec::new());
        for _ in 0..301 {
            let start = Instant::now();
            let page = ada.run(b"leaderboard snake --bots", b"").await.text();
            times.push(start.elapsed().as_secs_f64() * 1e6);
            assert!(page.matches("player").count() == 10 && page.contains("ada (you)"), "{page}");
        }
        figures.record(format!("leaderboard µs at {results}"), median(times));
        let mut times = Vec::new();
        for _ in 0..301 {
            let start = Instant::now();
            let page =
                crate::support::get(server.web_port(), "/leaderboard/snake?bots=true", &[]).await;
            times.push(start.elapsed().as_secs_f64() * 1e6);
            assert_eq!(page.body.matches("/u/").count(), 50);
        }
        figures.record(format!("web leaderboard µs at {results}"), median(times));
    }
}

/// A club of six that has met every week, for 20 matches. One real evening is copied back in time.
pub async fn group_table(figures: &mut Figures) {
    const MATCHES: usize = 20;
    for (age, weeks) in [("a month", 4), ("ten years", 520)] {
        let mut server = Server::with("");
        let names = ["ada", "bob", "cyd", "dee", "eve", "fay"];
        let [mut host, _others @ ..] = server.room("play bingo --friend --pace 0.05", names).await;
        host.send("club Fridays\nstart").await;
        host.result().await;
        host.send("finish").await;
        host.phase("podium").await;
        server.kill();
        let (matches, evenings) = (numbers(weeks * MATCHES - 1), numbers(weeks - 1));
        let fill = format!(
            "BEGIN; {matches} INSERT INTO matches (id, room, version, plan, opening, started, finished, outcome, rivals_game)
                 SELECT n + 1, room, version, json_set(plan, '$.game', 'game' || (n % 7)), opening, started,
                     finished - n / {MATCHES} * 7 * 86400, outcome, 'game' || (n % 7) FROM numbers, matches WHERE id = 1;
             {matches} INSERT INTO seats (match, seat, player, driver, playing, taken)
                 SELECT n + 1, seat, player, driver, 0, taken FROM numbers, seats WHERE match = 1;
             UPDATE seats SET finish_place = (seat + match) % 6, counts_for = player WHERE match > 1;
             INSERT INTO group_matches SELECT room, id FROM matches WHERE id > 1;
             INSERT INTO placings SELECT id, match, seat, day, game, ahead, level, behind
                 FROM comparisons JOIN group_people ON player = counts_for WHERE match > 1;
             {evenings} INSERT INTO evenings SELECT NULL, room, number - n, position, day - 7 * n, 1 + (position + n) % 6,
                 player, nickname, points, wins, known_as, person, legs FROM numbers, evenings WHERE number = 0;
             COMMIT"
        );
        server.database().execute_batch(&fill).unwrap();
        server.restart();
        let ada = server.client("ada");
        assert_eq!(ada.json("table").await["people"][0]["matches"], weeks * MATCHES);
        assert_eq!(ada.json("rivals").await["rivals"][0]["matches"], weeks * MATCHES);
        let ada = ada.connect().await;
        for command in ["table", "table --period month", "rivals"] {
            let mut times = Vec::new();
            for _ in 0..301 {
                let start = Instant::now();
                let answer = ada.run(command.as_bytes(), b"").await.text();
                times.push(start.elapsed().as_secs_f64() * 1e6);
                assert!(answer.contains("fay"), "{answer}");
            }
            figures.record(format!("{command} µs after {age}"), median(times));
        }
    }
}

pub async fn start_up(figures: &mut Figures) {
    for saves in [0, 100_000] {
        let mut server = Server::with("");
        if saves > 0 {
            server.client("ada").pipe("play notakto", b"A4\n").await;
            server.kill();
            let all = numbers(saves);
            let fill = format!(
                "BEGIN; {all} INSERT INTO players (id, name, created, seen) SELECT n, 'player' || n, 0, 0 FROM numbers;
                 {all} INSERT INTO matches SELECT n + 1, printf('%05X', n), version, plan, opening, started, NULL, NULL, 0, NULL, 0, terms, 0, NULL FROM numbers, matches WHERE id = 1;
                 {all} INSERT INTO snapshots SELECT n + 1, clock, logged, updated, state, awaited, state_holds FROM numbers, snapshots WHERE match = 1;
                 {all} INSERT INTO seats (match, seat, player, label, driver, playing, taken, guest, moved, authored)
                     SELECT n + 1, seat, iif(player, n, NULL), label, driver, playing, taken, NULL, moved, authored FROM numbers, seats WHERE match = 1;
                 {all} INSERT INTO rooms SELECT printf('%05X', n), game, plan, party, played, n + 1, updated, club FROM numbers, rooms WHERE match = 1;
                 COMMIT"
            );
            server.database().execute_batch(&fill).unwrap();
        }
        let mut times = Vec::new();
        for _ in 0..21 {
            server.kill();
            let start = Instant::now();
            server.restart();
            server.client("bob").text("whoami").await;
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
        figures.record(format!("start-up ms with {saves} saves"), median(times));
    }
}
