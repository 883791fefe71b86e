//! What two new players do on their first evening, all on the screens.

use crate::support::*;

#[tokio::test]
async fn two_newcomers_play_everything_and_the_results_survive_a_kill() {
    let mut server = Server::start();
    let mut screens = Vec::new();
    for name in ["ada", "bob"] {
        let mut screen = server.client(name).screen("").await;
        screen.sees("What shall we call you?").await;
        assert!(screen.step(ENTER, "Leaderboard").await.contains(name));
        screens.push(screen);
    }
    let [ada, bob] = &mut screens[..] else { unreachable!() };
    ada.sees("2 online").await;

    for screen in [&mut *ada, &mut *bob] {
        screen.step("1", "Private hall").await;
        screen.press(ENTER).await;
    }
    let won = |screen: &str| screen.contains("Bingo! ") && screen.contains("BINGO!");
    let (hers, his) = tokio::join!(ada.wait_until("a win", won), bob.wait_until("a win", won));
    let calls = |screen: &str| screen.split_once("Before ").map(|(_, calls)| calls[..9].to_owned());
    assert!(calls(&hers).is_some() && calls(&hers) == calls(&his), "{hers}{his}");
    while server.client("ada").board("bingo").await.is_empty() {
        tokio::join!(ada.step(" ", "Bingo! "), bob.step(" ", "Bingo! "));
        tokio::join!(ada.receive(), bob.receive());
    }

    for screen in [&mut *ada, &mut *bob] {
        screen.step("!", "Leaderboard").await;
    }
    ada.step("2", "One-minute lesson").await;
    ada.step(&[DOWN, DOWN, LEFT, LEFT, ENTER].concat(), "Waiting for a friend").await;
    let code = ada.word_after(" join ").await;
    bob.step(&format!("j{code}\r"), "ada's turn").await;
    ada.sees("Your turn").await;
    ada.step("a0", "bob's turn").await;
    bob.sees("Your turn").await;
    bob.step(&[UP, ENTER].concat(), "You played A1").await;
    ada.sees("bob played A1").await;
    ada.step("A1", "A1 is already marked").await;
    ada.step("A2", "bob wins!").await;
    bob.sees("You win!").await;

    for screen in [&mut *ada, &mut *bob] {
        screen.step("!", "Leaderboard").await;
        screen.step("3\r", "Arrow keys start").await;
        screen.step("p", "PAUSED").await;
        assert!(screen.step("x", "(you)").await.contains("Total"));
    }
    ada.step("!l", "Who holds each game").await;
    ada.sees("ada (you)").await;
    ada.step("o", "f friends").await;

    server.restart();
    let ada = server.client("ada");
    assert_eq!(ada.board("notakto").await, [("bob".into(), 1)]);
    assert_eq!(ada.board("snake").await, [("ada".into(), 0), ("bob".into(), 0)]);
    assert!(!ada.board("bingo").await.is_empty());
    server.assert_checks_out();
}

#[tokio::test]
async fn the_lobby_offers_a_dropped_game_again_and_the_leaderboard_is_live() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let mut screen = ada.screen("play notakto --local").await;
    screen.step("b4", "played B4").await;
    drop(screen);
    let mut screen = ada.screen("").await;
    screen.sees("► Continue Notakto").await;
    screen.step(ENTER, "played B4").await;
    screen.step("!u", "Player 2's turn").await;
    screen.step("xx", "You have no unfinished game").await;
    screen.step("ql3b", "Best run, all time, programs").await;
    bob.pipe("play snake --json", b"x\n").await;
    screen.sees("bob").await;
    screen.press("\x03").await;
    assert_eq!(screen.end().await, (Some(0), "Thanks for playing. Your games are saved.".into()));
}
