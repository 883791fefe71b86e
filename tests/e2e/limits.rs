use russh::ChannelMsg;
use tokio::io::AsyncReadExt;

use crate::support::*;

async fn everything_sent_to_a_silent_client(server: &Server) -> String {
    let mut bytes = Vec::new();
    tokio::time::timeout(PATIENCE, dial(server.port).await.read_to_end(&mut bytes))
        .await
        .unwrap()
        .unwrap();
    String::from_utf8_lossy(&bytes).into()
}

#[tokio::test]
async fn connections_over_a_limit_are_told_why_and_let_in_later() {
    for (limit, reason) in [
        ("connections = 2", "The arcade is full"),
        ("connections_per_address = 2\nexempt_loopback = false", "from your address"),
        ("handshakes = 2", "signing in"),
    ] {
        let server = Server::with(&format!("[limits]\n{limit}"));
        let held = [
            connect(dial(server.port).await).await.unwrap(),
            connect(dial(server.port).await).await.unwrap(),
        ];
        assert!(everything_sent_to_a_silent_client(&server).await.contains(reason), "{limit}");
        drop(held);
        eventually("a place is free", async || server.client("ada").try_connect().await.is_some())
            .await;
    }
}

#[tokio::test]
async fn a_handshake_has_a_deadline_and_so_does_an_idle_player() {
    let server = Server::with("[limits]\nhandshake_seconds = 2\nidle_seconds = 2");
    let ada = server.client("ada");
    let (screen, lines, unused) =
        (ada.screen("play snake").await, ada.stream("play notakto").await, ada.connect().await);
    assert!(everything_sent_to_a_silent_client(&server).await.starts_with("SSH-2.0-"));
    assert_eq!(
        screen.end().await,
        (Some(1), "You were idle for 2 seconds. Your games are saved.".into())
    );
    lines.end().await.assert_failed(1, "idle");
    eventually("the unused connection is dropped", async || unused.ssh.is_closed()).await;
}

#[tokio::test]
async fn extra_channels_forwarding_and_sftp_are_refused() {
    let server = Server::with("[limits]\nchannels_per_connection = 1");
    let connection = server.client("ada").connect().await;
    assert!(
        connection
            .ssh
            .channel_open_direct_tcpip("127.0.0.1", server.port.into(), "127.0.0.1", 1)
            .await
            .is_err()
    );
    assert!(connection.ssh.tcpip_forward("127.0.0.1", 0).await.is_err());
    let mut channel = connection.ssh.channel_open_session().await.unwrap();
    assert!(connection.ssh.channel_open_session().await.is_err());
    channel.request_subsystem(true, "sftp").await.unwrap();
    assert!(matches!(channel.wait().await, Some(ChannelMsg::Failure)));
}

#[tokio::test]
async fn accounts_rooms_and_saved_games_are_counted() {
    let limits = "exempt_loopback = false\nnew_accounts_per_address_per_day = 1\nrooms_per_player = 1\nsaved_games_per_player = 1";
    let server = Server::with(&format!("[limits]\n{limits}"));
    let ada = server.account("ada").await;
    server.client("bob").run("register bob").await.assert_failed(1, "Too many new accounts");
    for (game, reason) in [("notakto --friend", "1 room waiting"), ("notakto", "1 unfinished game")]
    {
        ada.text(&format!("play {game}")).await;
        ada.run(&format!("play {game}")).await.assert_failed(1, reason);
    }
}

#[tokio::test]
async fn a_flood_of_input_ends_the_session_with_a_reason() {
    let server = Server::start();
    let flood = "A4\n".repeat(200_000);
    server
        .client("ada")
        .pipe("play notakto", flood.as_bytes())
        .await
        .assert_failed(1, "Input came too fast");
}

#[tokio::test]
async fn guessing_room_codes_in_parallel_is_refused() {
    let server = Server::start();
    let guess = async |_| server.client("eve").run("join AAAAA").await.stderr;
    let mut guesses: futures::stream::FuturesUnordered<_> = (0..90).map(guess).collect();
    while !futures::StreamExt::next(&mut guesses)
        .await
        .expect("none was refused")
        .contains("try again in a minute")
    {}
}

#[tokio::test]
async fn a_connection_alone_writes_nothing() {
    let server = Server::with(METRICS);
    eventually("the start's upkeep has stored the date", async || {
        server.metric("arcade_commits_total").await > 0
    })
    .await;
    let database = server.database();
    let version =
        || database.query_row("PRAGMA data_version", [], |row| row.get::<_, i64>(0)).unwrap();
    let before = version();
    for client in [server.client("ada"), server.keyless("bob")] {
        let mut screen = client.screen("").await;
        screen.sees("call you").await;
        screen.step(ESC, "Leaderboard").await;
        screen.step("l", "Nobody").await;
        screen.press("\x03").await;
        screen.end().await;
    }
    assert_eq!(version(), before);
}

#[cfg(unix)]
#[tokio::test]
async fn a_low_file_limit_lowers_the_connection_limit_and_running_out_is_survived() {
    let home = tempfile::TempDir::new().unwrap();
    let mut command = std::process::Command::new("sh");
    command
        .args(["-c", "ulimit -n 40 && exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_arcade")])
        .env("ARCADE_HOME", home.path());
    let server = Server::through(command, home);
    let crowd = futures::future::join_all((0..60).map(|_| dial(server.port))).await;
    eventually("it runs out of files", async || server.log().contains("cannot accept")).await;
    drop(crowd);
    eventually("it accepts again", async || server.client("ada").try_connect().await.is_some())
        .await;
    assert!(server.log().contains("allowed=20"));
}

/// A room in which the two have begun a match, and which the second has left.
async fn match_between(host: &Client, friend: &Client) -> Lines {
    let mut room = host.stream("play notakto --friend").await;
    friend.text(&format!("join {} --json", room.room())).await;
    room.state_where(|state| !state["match"].is_null()).await;
    room
}

#[tokio::test]
async fn a_new_room_at_the_limit_takes_the_place_of_the_oldest_played_one() {
    let server = Server::with("[limits]\nrooms_per_player = 2");
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let has_place = |code: &str| {
        let hers = "places JOIN players ON id = player WHERE name = 'ada'";
        server.count(&format!("{hers} AND room = '{code}'")) == 1
    };
    let played = async |lines: &str| {
        let mut room = match_between(&ada, &bob).await;
        room.send(lines).await;
        room.result().await;
        room
    };
    let left = async |room: Lines| {
        let code = room.room();
        room.leave().await;
        code
    };
    let club = left(played("club Fridays\nresign").await).await;
    let unfinished = left(match_between(&ada, &bob).await).await;
    let oldest = left(played("resign").await).await;
    let second = left(played("resign").await).await;
    let occupied = played("resign").await;
    assert_eq!((has_place(&oldest), has_place(&second)), (false, true));

    let mut waiting = ada.stream("play notakto --friend").await;
    assert!(waiting.next_of("notice").await["text"].as_str().unwrap().contains(&second));
    ada.run("play notakto --friend").await.assert_failed(1, "2 rooms waiting");
    assert!([club, unfinished, occupied.room()].iter().all(|code| has_place(code)));
    assert!(!has_place(&second));
}
