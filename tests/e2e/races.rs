//! Limits and bans hold when everything is asked for at once.

use futures::future::join_all;

use crate::support::*;

#[tokio::test(flavor = "multi_thread")]
async fn games_begun_at_once_stay_within_the_limits() {
    let server = Server::with("[limits]\nsaved_games_per_player = 5\nrooms_per_player = 3");
    let ada = server.account("ada").await;
    let mut finished = ada.stream("play notakto").await;
    finished.send("resign").await;
    finished.result().await;
    for game in ["play notakto --friend", "play notakto"] {
        join_all((0..40).map(|_| ada.run(game))).await;
    }
    assert!(finished.refused("again").await.contains("5 unfinished games"));
    assert_eq!((server.count("matches WHERE finished IS NULL"), server.count("places")), (5, 3));
}

#[tokio::test(flavor = "multi_thread")]
async fn no_session_that_starts_during_a_ban_escapes_it() {
    let server = Server::with("[limits]\nchannels_per_connection = 100");
    let admin = server.client("admin").connect().await;
    let ada = server.account("ada").await.connect().await;
    for _ in 0..10 {
        let sessions = join_all((0..40).map(async |_| {
            let (mut channel, mut output) =
                (ada.open(b"", Some(("xterm", 80, 24)), &[]).await, Output::default());
            while output.receive(&mut channel).await {}
            output.assert_failed(1, "banned");
        }));
        tokio::join!(sessions, admin.run(b"admin ban ada", b""));
        admin.run(b"admin unban ada", b"").await;
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn games_begun_while_an_account_is_deleted_leave_no_seat_behind() {
    let server = Server::with("[limits]\nchannels_per_connection = 100");
    for number in 0..6 {
        let name = format!("ada{number}");
        let ada = server.account(&name).await.connect().await;
        let games = || join_all((0..15).map(|_| ada.run(b"play notakto", b"")));
        let delete = format!("delete-account {name}");
        let (_, deleted, _) = tokio::join!(games(), ada.run(delete.as_bytes(), b""), games());
        assert_eq!(deleted.status, Some(0), "{}", deleted.stderr);
    }
    eventually("the rooms sleep", async || server.status().await["rooms"] == 0).await;
    let of_nobody = "matches WHERE id NOT IN
                     (SELECT match FROM seats JOIN players ON players.id = player WHERE NOT deleted)";
    assert_eq!(server.count(of_nobody), 0);
    server.assert_checks_out();
}

#[tokio::test(flavor = "multi_thread")]
async fn things_put_on_at_once_are_all_worn() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut outfit = serde_json::json!({});
    for trophy in ada.json("achievements").await["achievements"].as_array().unwrap() {
        let Some(slot) = trophy["unlocks"]["slot"].as_str() else { continue };
        let earn = "INSERT INTO achievements (player, id, progress, goal, adds, earned)
                    SELECT id, ?1, 1, 1, 0, 1 FROM players";
        server.database().execute(earn, [trophy["id"].as_str()]).unwrap();
        outfit[slot] = trophy["unlocks"]["name"].clone();
    }
    let wear: Vec<_> =
        outfit.as_object().unwrap().values().map(|it| format!("wear {it}")).collect();
    assert_eq!(wear.len(), 3);
    let connection = ada.connect().await;
    for _ in 0..10 {
        ada.text("wear nothing").await;
        join_all(wear[1..].iter().map(|line| connection.run(line.as_bytes(), b""))).await;
        ada.text(&wear[0]).await;
        assert_eq!(ada.json("wear").await["wears"], outfit);
    }
}
