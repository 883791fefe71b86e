//! A host switches a game off, and on again.

use crate::support::*;

fn restart_with(server: &mut Server, config: &str) {
    std::fs::write(server.path("config/arcade.toml"), config).unwrap();
    server.restart();
}

#[tokio::test]
async fn a_game_that_is_off_cannot_be_played_and_loses_nothing() {
    let mut server = Server::start();
    let ada = server.account("ada").await;
    ada.pipe("play notakto --local", b"resign\n").await;
    let saved = ada.stream("play notakto --local").await.room();
    let waiting = ada.stream("play notakto --friend").await.room();

    restart_with(&mut server, "[games]\ndisabled = ['Notakto']");
    let ada = server.client("ada");
    for command in ["play notakto --boards 2", &format!("join {saved}"), &format!("watch {saved}")]
    {
        ada.run(command).await.assert_failed(1, "switched Notakto off");
    }
    assert!(
        ada.text("replay 1").await.contains("resigned")
            && ada.text("history").await.contains("Notakto")
    );
    assert!(!ada.text("today").await.contains("puzzle"));
    let mut lobby = ada.screen("").await;
    assert!(!lobby.sees("SNAKE").await.contains("NOTAKTO"));
    lobby.step("3", "Battle anyone").await;

    // A room between matches can still be entered, and go on to another game.
    let mut host = ada.stream(&format!("join {waiting}")).await;
    let _bob = server.client("bob").stream(&format!("join {waiting}")).await;
    assert!(host.refused("start").await.contains("switched that game off"));
    host.send("switch bingo").await;
    host.state_where(|it| it["game"] == "bingo").await;
    server.assert_checks_out();

    restart_with(&mut server, "");
    assert_eq!(
        server.client("ada").stream(&format!("join {saved}")).await.state["view"]["your_turn"],
        true
    );
}

#[tokio::test]
async fn an_unknown_game_is_a_mistake_in_the_config() {
    let server = Server::start();
    std::fs::write(server.path("config/arcade.toml"), "[games]\ndisabled = ['snak']").unwrap();
    let check = arcade(server.home.path()).arg("check").output().unwrap();
    let said = String::from_utf8_lossy(&check.stderr);
    assert!(
        !check.status.success() && said.contains("line 2") && said.contains("Did you mean 'snake'"),
        "{said}"
    );
}
