//! On a terminal, a double click costs no move, and a look at another page costs no word.

use crate::support::*;

#[tokio::test]
async fn at_one_keyboard_a_double_click_is_one_move() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let mut screen = ada.screen("play four-in-a-row --local").await;
    screen.sees("turn").await;
    screen.press(&"\x1b[<0;30;10M\x1b[<0;30;10m".repeat(2)).await;
    screen.step("7", "7,").await;
    let moves = ada.stream("resume").await.state["view"]["moves"].clone();
    assert_eq!(moves.as_array().unwrap().len(), 2, "{moves}");
}

#[tokio::test]
async fn half_an_answer_and_half_a_line_of_chat_outlast_the_standings_and_the_menu() {
    let server = Server::start();
    let [mut ada, _bob] = server.room("play tall-tales --friend", ["ada", "bob"]).await;
    let mut cyd = server.account("cyd").await.screen(&format!("join {}", ada.room())).await;
    cyd.sees("bob").await;
    ada.send("start").await;
    ada.phase("briefing").await;
    cyd.sees("How to play").await;
    cyd.step(ENTER, "chat and menu").await;
    cyd.step("half an answ", "half an answ").await;
    cyd.step(ESC, "write").await;
    cyd.step("thalf a li", "half a li").await;
    cyd.press(ESC).await;
    cyd.wait_until("the line put away", |screen| !screen.contains("half a li")).await;
    cyd.step("m", "Resign").await;
    cyd.step("q", "half an answ").await;
    cyd.step("r", "Your match is going on").await;
    cyd.step("r", "half an answ").await;
    cyd.step("tne\r", "cyd: ").await;
    assert_eq!(ada.next_of("chat").await["text"], "half a line");
}
