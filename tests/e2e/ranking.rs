//! A public leaderboard shows only what was earned in play.

use serde_json::Value;

use crate::support::*;

/// Two people's rated match, in plain lines. Returns them with the first mover first.
async fn rated(a: &Client, b: &Client) -> [(Client, Lines); 2] {
    let mut seats = Vec::new();
    for client in [a, b] {
        let mut lines = client.lines("play notakto --anyone").await;
        lines.until("Notakto: Rated").await;
        seats.push((client.clone(), lines));
    }
    let a_starts = seats[0].1.until(" turn.").await.contains("Your turn.");
    seats[1].1.until(" turn.").await;
    if !a_starts {
        seats.reverse();
    }
    seats.try_into().ok().unwrap()
}

/// Two moves each, which is real play.
async fn play_a_little(first: &mut Lines, second: &mut Lines) {
    for [one, other] in [["A0", "B0"], ["A5", "B5"]] {
        first.send(one).await;
        second.until("Your turn.").await;
        second.send(other).await;
        first.until("Your turn.").await;
    }
}

async fn rating(client: &Client, options: &str) -> Value {
    client.json(&format!("leaderboard notakto --board rating {options}")).await["you"].clone()
}

#[tokio::test]
async fn a_person_who_goes_on_as_a_program_takes_the_loss_and_gains_nothing() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let [(loser, mut first), (winner, mut second)] = rated(&ada, &bob).await;
    play_a_little(&mut first, &mut second).await;
    loser.pipe("resume --json", b"resign\n").await;
    second.until("Your rating is now").await;
    second.leave().await;
    let ratings = ada.board("notakto --board rating").await;
    assert_eq!(ratings, [(winner.login.clone(), 1662), (loser.login, 1338)]);

    let [(cheat, mut first), (honest, mut second)] = rated(&ada, &bob).await;
    play_a_little(&mut first, &mut second).await;
    let mut as_program = cheat.stream("resume").await;
    as_program.send("C0").await;
    second.until("Your turn.").await;
    second.send("resign").await;
    assert!(
        as_program.result().await["result"]["unranked"].as_str().unwrap().contains("as a program")
    );
    assert_eq!(
        [&rating(&cheat, "").await["matches"], &rating(&honest, "").await["matches"]],
        [1, 2]
    );
    assert_eq!(ada.board("notakto").await, [(winner.login, 1)]);
    assert_eq!(ada.json("leaderboard --bots").await["boards"], serde_json::json!([]));
    server.assert_checks_out();
}

#[tokio::test]
async fn an_early_loser_loses_rating_and_the_winner_gains_nothing() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let [(loser, first), (winner, mut second)] = rated(&ada, &bob).await;
    first.send("resign").await;
    second.until("does not rank: the match had barely begun").await;
    assert!(rating(&loser, "").await["score"].as_u64().unwrap() < 1500);
    assert_eq!((rating(&winner, "").await, ada.board("notakto").await), (Value::Null, vec![]));
    assert_eq!(winner.json("history").await["matches"][0]["won"], true);
    server.assert_checks_out();
}

#[tokio::test]
async fn only_ten_matches_a_day_between_two_people_count_and_the_rest_say_so() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    for number in 1..=11 {
        let [(_, mut first), (_, mut second)] = rated(&ada, &bob).await;
        let room = ada.json("saves").await["saves"][0]["room"].as_str().unwrap().to_owned();
        let state = server.client("cyd").stream(&format!("watch {room}")).await.state.clone();
        assert_eq!([&state["friendly"], &state["view"]["rated"]], [number > 10, number <= 10]);
        play_a_little(&mut first, &mut second).await;
        first.send("resign").await;
        second.until(if number == 10 { "ten today" } else { "You win" }).await;
        tokio::join!(first.leave(), second.leave());
    }
    assert_eq!(ada.board("notakto").await.iter().map(|(_, wins)| wins).sum::<u64>(), 10);
    assert_eq!(rating(&ada, "").await["matches"], 10);
    server.assert_checks_out();
}

/// Starts a private battle, and returns the host's stream and the other's.
async fn battle(host: &Client, other: &Client) -> (Lines, Lines) {
    let mut hosting = host.stream("play snake --friend").await;
    let joined = other.stream(&format!("join {}", hosting.room())).await;
    hosting.send("start").await;
    hosting.state_where(|state| state["view"]["round"] == 1).await;
    (hosting, joined)
}

#[tokio::test]
async fn a_battle_ranks_only_against_an_account_that_played_and_was_not_removed() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let win = async |host: Client, other: Client, play_a_round: bool, remove: bool| {
        let (mut hosting, joined) = battle(&host, &other).await;
        if play_a_round {
            hosting.state_where(|state| state["view"]["phase"] == "interval").await;
        }
        if remove {
            hosting.send(&format!("remove {}", other.login)).await
        } else {
            joined.send("resign").await
        }
        assert_eq!(hosting.result().await["result"]["places"][0][0], host.login);
    };
    tokio::join!(
        win(server.account("removes").await, server.account("rival").await, true, true),
        win(server.account("has-guest").await, server.keyless("guest"), true, false),
        win(server.account("has-twin").await, server.account("twin").await, false, false),
        win(server.account("earns").await, server.account("tries").await, true, false),
    );
    assert_eq!(ada.board("snake --board battle --bots").await, [("earns".into(), 1)]);
    server.assert_checks_out();
}

#[tokio::test]
async fn a_clock_never_starts_against_someone_absent_and_a_slow_match_with_them_ranks() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let mut host = ada.stream("play notakto --friend").await;
    let join = format!("join {}", host.room());
    bob.pipe(&format!("{join} --json"), b"resign\n").await;
    host.state_where(|state| !state["result"].is_null() && state["party"][1]["away"] == true).await;
    host.send("switch notakto --clock 1").await;
    assert!(host.refused("again").await.contains("when another player joins"));
    assert_eq!(server.count("matches"), 1);
    host.send("switch notakto --clock 0").await;
    host.state_where(|state| state["match"] == 2 && state["friendly"] == false).await;
    let mut back = bob.stream(&join).await;
    tokio::join!(host.play_out(), back.play_out());
    let result = host.result().await["result"].clone();
    assert!(result["unranked"].is_null(), "{result}");
    assert_eq!(
        ada.board("notakto --bots").await,
        [(result["winners"][0].as_str().unwrap().into(), 1)]
    );
    server.assert_checks_out();
}

#[tokio::test]
async fn the_daily_puzzle_has_one_first_try_in_whichever_mode() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut peek = ada.stream("play notakto --daily").await;
    peek.send("resign").await;
    peek.result().await;
    let answer = server.puzzle_answer().await + "\n";
    let said = ada.pipe("play notakto --daily --plain", answer.as_bytes()).await.text();
    assert!(said.contains("Only your first try") && !said.contains("streak: 1"), "{said}");
}

#[tokio::test]
async fn a_run_says_that_it_ranks_with_its_score_at_the_tenth_pause() {
    let server = Server::start();
    let mut run = server.account("ada").await.stream("play snake").await;
    run.send(&format!("{}x", "pause\n".repeat(24))).await;
    let state = run.result().await;
    assert!(
        state["view"]["pauses"] == 10
            && state["result"]["news"].to_string().contains("tenth pause")
    );
}

#[tokio::test]
async fn a_rating_becomes_provisional_again_after_a_long_absence() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let [(loser, first), (_, mut second)] = rated(&ada, &bob).await;
    first.send("resign").await;
    second.until("You win").await;
    // 100 squared and 20 weeks of (0.06 * 173.7178) squared make just over 110 squared.
    for (days, status) in [(19 * 7 + 6, "established"), (20 * 7, "provisional")] {
        let age = "UPDATE player_records SET record = json_set(record, '$.deviation', 100,
                   '$.volatility', 0.06, '$.played', (SELECT max(day) FROM results) - ?1)";
        server.database().execute(age, [days]).unwrap();
        assert_eq!(rating(&loser, "").await["status"], status);
    }
}

#[tokio::test]
async fn no_rating_crosses_between_people_and_programs() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let [(turncoat, first), (_, mut second)] = rated(&ada, &bob).await;
    let room = ada.json("saves").await["saves"][0]["room"].as_str().unwrap().to_owned();
    first.send("resign").await;
    second.until("You win").await;
    let outsider = server.account("cyd").await.stream(&format!("join {room}")).await;
    assert_eq!(outsider.state["party"].as_array().unwrap().len(), 2, "a program only watches");
    let mut as_program = turncoat.stream(&format!("join {room}")).await;
    as_program.send("again").await;
    second.send("again").await;
    second.until("friendly: one of you is a program").await;
    second.send("resign").await;
    as_program.state_where(|state| state["match"] == 2 && !state["result"].is_null()).await;
    assert_eq!(server.count("results WHERE match = 2"), 0);
}

#[tokio::test]
async fn two_who_queue_again_are_paired_while_a_watcher_keeps_their_last_room_awake() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let mut watchers = Vec::new();
    for number in 1..=2 {
        let mut hers = ada.stream("play notakto --anyone").await;
        let mut his = bob.stream("play notakto --anyone").await;
        his.state_where(|state| state["match"] == number).await;
        watchers.push(server.keyless("guest").stream(&format!("watch {}", his.room())).await);
        tokio::join!(hers.play_out(), his.play_out());
        tokio::join!(hers.leave(), his.leave());
    }
}
