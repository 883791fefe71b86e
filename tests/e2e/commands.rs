use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn each_command_answers_in_text_and_in_json() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    ada.pipe("play snake --level HARD --json", b"x\n").await;
    ada.run("play notakto").await;
    let _online = bob.stream("play bingo --hall pair").await;
    for (command, text, pointer, value) in [
        ("help", "leaderboard", "/nothing", None),
        (" WhoAmI ", "ada", "/guest", Some(json!(false))),
        ("who", "bob   playing Bingo", "/players/0/game", Some(json!("bingo"))),
        ("rooms", "Steady", "/rooms/2/players", Some(json!(1))),
        ("saves", "your turn", "/saves/0/your_turn", Some(json!(true))),
        ("history", "hard, bounded", "/matches/0/score", Some(json!(0))),
        ("profile", "Snake solo (program)", "/records/0/rank", Some(json!(1))),
        ("profile BOB", "No records yet", "/name", Some(json!("bob"))),
        ("friend bob", "now a friend", "/friend", Some(json!(true))),
        ("friends", "bob", "/friends/0/online", Some(json!(true))),
        ("unfriend bob", "no longer", "/friend", Some(json!(false))),
        ("ignore bob", "now ignored", "/ignored", Some(json!(true))),
        ("unignore bob", "no longer", "/ignored", Some(json!(false))),
        ("keys", "SHA256:", "/keys/0/fingerprint", Some(json!(fingerprint(&key("ada"))))),
        ("export", "\"name\": \"ada\"", "/has_password", Some(json!(false))),
        (
            "leaderboard SNAKE --Bots",
            "1  ada (you)      0  hard   bounded",
            "/entries/0/rank",
            Some(json!(1)),
        ),
        ("leaderboard --bots", "Snake: Best run", "/boards/0/game", Some(json!("snake"))),
    ] {
        let answer = ada.text(command).await;
        assert!(answer.contains(text) && !answer.contains(['\x1b', '\r']), "{command}: {answer}");
        assert_eq!(ada.json(command).await.pointer(pointer), value.as_ref(), "{command}");
    }
    assert_eq!(ada.text("").await, ada.text("help").await);
    assert!(ada.text("play notakto --help").await.contains("extremely-hard"));
    let code = ada.json("saves").await["saves"][0]["room"].clone();
    assert_eq!(ada.json(&format!("abandon {}", code.as_str().unwrap())).await["abandoned"], code);
    ada.run("resume").await.assert_failed(1, "no unfinished game");
}

#[tokio::test]
async fn failures_have_their_status_and_name_their_cause() {
    let server = Server::start();
    let ada = server.client("ada");
    for (command, status, reason) in [
        ("leaderbord", 2, "'leaderboard'"),
        ("play snak", 2, "'snake'"),
        ("play", 2, "notakto"),
        ("play notakto --boards 7", 2, "1..=6"),
        ("play notakto --friend --local", 2, "cannot be used with"),
        ("play bingo --friend --pace nan", 2, "0.05 to 30"),
        ("leaderboard snek", 2, "no game called 'snek'"),
        ("leaderboard snake --board wins", 2, "solo, daily and battle"),
        ("leaderboard bingo --level hard", 2, "no --level"),
        ("leaderboard snake --limit 0", 2, "1..=1000"),
        ("scp -t .; id", 2, "unrecognized"),
        ("whoami \x1b[2J", 2, "'[2J'"),
        (&"x".repeat(5000), 2, "over 4096 bytes"),
        ("play snake", 1, "too fast for plain lines"),
        ("play bingo --hall nowhere", 1, "Quick, Steady and Pair"),
        ("join AAAAA", 1, "No room has the code AAAAA"),
        ("watch 12", 1, "5 letters and digits"),
        ("resume snake", 1, "no unfinished Snake game"),
        ("replay 99", 1, "no finished match 99"),
        ("profile nobody", 1, "Nobody is called"),
        ("admin status", 1, "Only the keys"),
    ] {
        let output = ada.run(command).await;
        output.assert_failed(status, reason);
        assert!(output.stdout.is_empty() && !output.stderr.contains('\x1b'), "{command}");
    }
    ada.connect().await.run(b"who\xff", b"").await.assert_failed(2, "UTF-8");
    assert_eq!(server.count("players"), 0, "none of that was worth a write");
}

#[tokio::test]
async fn leaderboards_filter_and_show_your_row_off_the_page() {
    let server = Server::start();
    for (name, options) in [
        ("ada", "--level easy"),
        ("bob", "--level hard --arena unbounded"),
        ("cyd", "--level hard"),
    ] {
        server.account(name).await.pipe(&format!("play snake {options} --json"), b"x\n").await;
    }
    let cyd = server.client("cyd");
    cyd.text("friend ada").await;
    for (options, names) in [
        ("", "ada bob cyd"),
        ("--period day", "ada bob cyd"),
        ("--period WEEK --level hard", "bob cyd"),
        ("--level hard --arena bounded", "cyd"),
        ("--friends", "ada cyd"),
        ("--limit 1", "ada"),
        ("--board daily", ""),
    ] {
        let rows = cyd.board(&format!("snake --bots {options}")).await;
        assert_eq!(
            rows.into_iter().map(|(name, _)| name).collect::<Vec<_>>().join(" "),
            names,
            "{options}"
        );
    }
    assert!(cyd.text("leaderboard snake --bots --limit 1").await.contains("3  cyd (you)"));
    assert_eq!(
        cyd.json("leaderboard").await,
        json!({"boards": []}),
        "programs leave people's boards alone"
    );
}
