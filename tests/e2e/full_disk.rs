//! A limit on the server's file size stands in for a full disk, which needs root to make.

use rlimit::{INFINITY, Resource, prlimit};

use crate::support::*;

fn limit_files_to(server: &Server, bytes: u64) {
    prlimit(server.pid() as i32, Resource::FSIZE, Some((bytes, INFINITY)), None).unwrap();
}

const FULL: u64 = 8192;

#[tokio::test]
async fn health_fails_for_as_long_as_the_disk_is_full_and_no_longer() {
    let server = Server::with(METRICS);
    server.account("ada").await;
    limit_files_to(&server, FULL);
    server.client("bob").run("register bob").await.assert_failed(1, "database");
    // This is a commit that writes nothing.
    server.client("bob").run("register ada").await.assert_failed(1, "taken");
    assert!(server.http("/health").await.contains("503"));
    assert_eq!(server.status().await["saving"], false);
    limit_files_to(&server, INFINITY);
    eventually("it is healthy", async || server.http("/health").await.contains("200 OK")).await;
}

#[tokio::test]
async fn a_full_disk_starts_no_game_that_it_cannot_count() {
    let server = Server::start();
    let ada = server.account("ada").await;
    limit_files_to(&server, FULL);
    let tries = futures::future::join_all((0..30).map(|_| ada.run("play notakto"))).await;
    let refused = tries.iter().filter(|it| it.stderr.contains("no new game")).count();
    limit_files_to(&server, INFINITY);
    eventually("the rooms sleep", async || server.status().await["rooms"] == 0).await;
    assert_eq!((refused, server.count("matches")), (29, 1));
}

#[tokio::test]
async fn nobody_is_told_that_unsaved_games_are_saved() {
    let mut server = Server::start();
    let mut leaver = server.client("ada").screen("play notakto --local").await;
    let mut stayer = server.client("bob").stream("play notakto --local").await;
    leaver.sees("turn").await;
    limit_files_to(&server, FULL);
    leaver.step("a4", "Paused until").await;
    leaver.press("\x03").await;
    let (_, said) = leaver.end().await;
    assert!(said.contains("cannot write to its disk") && !said.contains("are saved"), "{said}");
    stayer.send("A4").await;
    stayer.state_where(|state| !state["halted"].is_null()).await;
    let (status, told) = tokio::join!(server.signal("TERM"), stayer.end());
    told.assert_failed(1, "shutting down. The arcade cannot write to its disk");
    assert!(!status.success() && !told.text().contains("are saved"));
    server.restart();
    server.assert_checks_out();
}
