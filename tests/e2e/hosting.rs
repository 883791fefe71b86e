use std::{fs, path::Path};

use tempfile::TempDir;

use crate::support::*;

#[tokio::test]
async fn an_empty_home_works_and_is_not_shared() {
    let mut server = Server::at(TempDir::new().unwrap());
    let greeting = server.greeting.clone();
    assert!(
        greeting.contains(server.home.path().to_str().unwrap())
            && greeting.contains(&format!("ssh -p {} ", server.port))
    );
    #[cfg(unix)]
    ["keys/host_ed25519", "data/arcade.db", "data/arcade.db-wal"]
        .iter()
        .for_each(|it| assert_private(&server.path(it)));
    assert_refused(server.home.path(), ANY_PORT, "already running");
    assert_refused(
        TempDir::new().unwrap().path(),
        &["--listen", &format!("127.0.0.1:{}", server.port)],
        "in use",
    );
    fs::write(server.path("config/welcome.txt"), "\u{feff}MY \x1bARCADE\r\n").unwrap();
    fs::write(
        server.path("config/arcade.toml"),
        "\u{feff}[server]\r\nlog = \"WARN\"\r\ninvitation_only = False\r\n",
    )
    .unwrap();
    server.restart();
    let key_line =
        |text: &str| text.lines().find(|line| line.contains("SHA256:")).map(String::from);
    assert_eq!(key_line(&server.greeting).unwrap(), key_line(&greeting).unwrap());
    server.client("ada").screen("").await.sees("MY ARCADE").await;
}

#[test]
fn damaged_files_are_named_and_left_untouched() {
    let newer = {
        let mut server = Server::start();
        server.kill();
        server
            .database()
            .execute_batch("PRAGMA user_version = 99; PRAGMA journal_mode = DELETE")
            .unwrap();
        fs::read(server.path("data/arcade.db")).unwrap()
    };
    for (part, contents, reason) in [
        (
            "config/arcade.toml",
            &b"[limits]\n\nconections = 5"[..],
            "arcade.toml, line 3: unknown field `conections`",
        ),
        ("keys/host_ed25519", b"", "cannot use the host key"),
        ("data/arcade.db", &[7; 5000], "not a database"),
        ("data/arcade.db", &newer, "from a newer arcade"),
    ] {
        let home = TempDir::new().unwrap();
        let path = home.path().join(part);
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        assert_refused(home.path(), ANY_PORT, reason);
        assert_refused(home.path(), &["check"], reason);
        assert_eq!(fs::read(path).unwrap(), contents);
    }
}

#[cfg(unix)]
#[tokio::test]
async fn a_signal_tells_players_saves_rooms_and_restores_terminals() {
    for signal in ["TERM", "INT"] {
        let mut server = Server::start();
        let mut screen = server.client("ada").screen("play snake --arena unbounded").await;
        screen.step("w", "••").await;
        let waiting = server.client("bob").stream("play notakto --anyone").await;
        let code = waiting.room();
        let (status, (_, farewell), told) =
            tokio::join!(server.signal(signal), screen.end(), waiting.end());
        assert!(
            status.success()
                && farewell.contains("shutting down")
                && told.stderr.contains("shutting down")
        );
        server.restart();
        assert_eq!(server.client("ada").stream("resume").await.state["view"]["heading"], "up");
        server.client("bob").stream(&format!("join {code}")).await;
    }
}

const PARTY: [&str; 4] = ["ada", "bob", "cyd", "dee"];

/// Every release adds a database of its format to `tests/fixtures`, and none is ever changed. In
/// each, the key `ada` has one finished and one unfinished match of every set of rules.
#[tokio::test]
async fn every_released_database_opens_resumes_and_replays() {
    let fixtures: Vec<_> =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"))
            .unwrap()
            .collect();
    assert!(!fixtures.is_empty());
    for fixture in fixtures {
        let home = TempDir::new().unwrap();
        fs::create_dir(home.path().join("data")).unwrap();
        fs::copy(fixture.unwrap().path(), home.path().join("data/arcade.db")).unwrap();
        let server = Server::at(home);
        server.assert_checks_out();
        let ada = server.client("ada");
        let (history, saves) = (
            ada.json("history").await["matches"].clone(),
            ada.json("saves").await["saves"].clone(),
        );
        assert!(
            history[4].is_object()
                && saves[4].is_object()
                && !ada.board("snake --bots").await.is_empty()
        );
        for finished in history.as_array().unwrap() {
            assert!(
                ada.text(&format!("replay {} --json", finished["match"]))
                    .await
                    .contains("\"winners\"")
            );
        }
        for save in saves.as_array().unwrap() {
            let mut resumed = ada.stream(&format!("join {}", save["room"].as_str().unwrap())).await;
            assert_eq!(resumed.state["match"], save["match"]);
            if resumed.state["party"][3].is_object() {
                for friend in &PARTY[1..] {
                    let join = format!("join {}", resumed.room());
                    server.client(friend).pipe(&join, b"resign\n").await;
                }
            } else {
                resumed.send("resign").await;
            }
            resumed.result().await;
        }
        server.assert_checks_out();
    }
}

/// Of each: a finished daily, a run alone, and a race that bob has given up.
async fn add_puzzles(server: &Server, ada: &Client) {
    let bob = server.account("bob").await;
    // Whichever of these moves a puzzle allows.
    for (game, moves) in [
        ("five-letters", "guess jumpy\nguess vivid"),
        ("mines", "flag 0,0\nflag 8,0\nflag 0,8\nflag 8,8"),
        ("2048", "left\ndown\nright\nup"),
        ("sudoku", "set 0,0 1\nset 1,0 2\nset 2,0 3\nnote 3,0 4\nnote 4,0 5\nnote 5,0 6"),
    ] {
        ada.pipe(&format!("play {game} --daily"), format!("{moves}\nresign\n").as_bytes()).await;
        let mut first = ada.stream(&format!("play {game} --friend")).await;
        let mut second = bob.stream(&format!("join {}", first.room())).await;
        first.send("start").await;
        for racer in [&mut first, &mut second] {
            racer.phase("playing").await;
            racer.send(moves).await;
        }
        second.send("resign").await;
        first.state_where(|state| state["view"]["players"][1]["state"] == "given-up").await;
        first.leave().await;
        second.leave().await;
        ada.pipe(&format!("play {game}"), format!("{moves}\n").as_bytes()).await;
    }
    ada.pipe("play notakto --daily", b"").await;
}

/// Of each: a match that the others resign after some moves, and one that everyone drops from.
async fn add_party_games(server: &Server) {
    for name in &PARTY[2..] {
        server.account(name).await;
    }
    for (game, steps) in [
        ("telephone", &["write a cat", "line 10,10 90,10 50,80 10,10\nfill 50,30\ndone"][..]),
        ("impostor", &["line 10,10 90,10"]),
        ("clues", &["prepare zebras 2", "point 1"]),
    ] {
        for finish in [true, false] {
            let mut players =
                vec![server.client("ada").stream(&format!("play {game} --friend")).await];
            for name in &PARTY[1..] {
                players
                    .push(server.client(name).stream(&format!("join {}", players[0].room())).await);
            }
            players[0].send("start").await;
            for step in steps {
                for player in &mut players {
                    player.phase("playing").await;
                    // Its refusal shows that the moves before it have been dealt with.
                    player.send(&format!("{step}\nnonsense")).await;
                    while !player.next_of("error").await.to_string().contains("nonsense") {}
                }
            }
            if finish {
                for player in &players[1..] {
                    player.send("resign").await;
                }
                players[0].result().await;
            }
        }
    }
}

#[tokio::test]
#[ignore = "writes the fixture of a new format: run it once, with FIXTURE set to the new file"]
async fn write_a_fixture() {
    let server = Server::start();
    let ada = server.account("ada").await;
    for (game, input) in [
        ("notakto --bot hard", "A4"),
        ("notakto --puzzles", "look"),
        ("bingo --friend --pace 0.05 --house-bots 2", "start"),
        ("snake", "up"),
        ("snake --friend", "start"),
    ] {
        let timed = game.starts_with("snake") || game.starts_with("bingo");
        for finish in [true, false] {
            let mut lines = ada.stream(&format!("play {game}")).await;
            lines.send(input).await;
            lines
                .state_where(|it| {
                    !timed
                        || it["view"]["step"].as_u64() > Some(2)
                        || it["view"]["called"][2].is_u64()
                })
                .await;
            match finish {
                true if timed => _ = lines.send(if game == "snake" { "x" } else { "look" }).await,
                true => _ = lines.play_out().await,
                false => {}
            }
            if finish {
                lines.result().await;
            }
            lines.leave().await;
        }
    }
    add_puzzles(&server, &ada).await;
    eventually("the rooms sleep", async || server.status().await["rooms"] == 0).await;
    add_party_games(&server).await;
    server.database().execute("VACUUM INTO ?1", [std::env::var("FIXTURE").unwrap()]).unwrap();
}

#[tokio::test]
async fn each_admin_command_works_and_is_logged() {
    let server = Server::start();
    let (admin, ada) = (server.client("admin"), server.account("ada").await);
    ada.pipe("play snake --json", b"x\n").await;
    let mut lines = ada.stream("play notakto").await;
    admin.text("admin announce it's late").await;
    assert_eq!(lines.next_of("notice").await["text"], "From the host: it's late");
    admin.text("admin mute ada").await;
    assert_eq!(lines.refused("say hello").await, "You have been muted");
    admin.text("admin unmute ADA").await;
    lines.send("say hello").await;
    lines.next_of("chat").await;
    admin.text("admin kick ada").await;
    lines.end().await.assert_failed(1, "kicked");
    admin.text("admin ban ada").await;
    ada.run("whoami").await.assert_failed(1, "banned");
    assert_eq!(server.status().await["banned"][0], "ada");
    admin.text("admin unban ada").await;
    admin.text("admin rename ada grace").await;
    assert_eq!(ada.board("snake --bots").await, [("grace".into(), 0)]);
    admin.text("admin remove-score grace 1").await;
    assert_eq!(ada.board("snake --bots").await, []);
    let code =
        admin.json("admin reset-access grace").await["recovery_code"].as_str().unwrap().to_owned();
    assert_eq!(ada.json("whoami").await["guest"], true);
    assert_eq!(server.client("new").json(&format!("recover {code}")).await["name"], "grace");
    let log = server.log();
    assert!(
        log.matches("done=true").count() == 10 && !log.contains(&code) && !log.contains('\x1b'),
        "{log}"
    );
}

#[tokio::test]
async fn an_invitation_only_arcade_keeps_to_its_friends() {
    let server = Server::with("invitation_only = true");
    let ada = server.client("ada");
    for command in ["leaderboard", "who", "play bingo", "join AAAAA", "register ada"] {
        ada.run(command).await.assert_failed(1, "invitation-only");
    }
    assert!(ada.screen("").await.end().await.1.contains("invitation-only"));
    let code = server.client("admin").json("admin invite").await["code"].clone();
    ada.text(&format!("register ada --invitation {code}")).await;
    ada.text("leaderboard").await;
    server
        .client("eve")
        .run(&format!("register eve --invitation {code}"))
        .await
        .assert_failed(1, "used");
}

#[tokio::test]
async fn metrics_and_health_are_served_only_when_asked_for() {
    assert!(!Server::start().greeting.contains("metrics"));
    let server = Server::with(METRICS);
    let _playing = server.client("ada").stream("play snake").await;
    assert_eq!(server.metric("arcade_rooms").await, 1);
    assert!(server.http("/health").await.contains("200 OK"));
    assert!(server.http("/other").await.contains("404"));
}
