//! A match with a clock, and a player who is looking at another page.

use crate::support::*;

#[tokio::test]
async fn a_clock_waits_for_someone_in_review_whose_page_shows_the_way_back() {
    let server = Server::start();
    let mut bob =
        server.account("bob").await.stream("play notakto --friend --clock 30 --first them").await;
    let mut ada = server.account("ada").await.screen(&format!("join {}", bob.room())).await;
    ada.skip_briefing().await;
    let first = bob.phase("playing").await["match"].clone();
    bob.send("resign").await;
    ada.sees("review").await;
    ada.step("v", "Replay").await;

    bob.send("again\nA4").await;
    let is_moved = |state: &serde_json::Value| state["view"]["moves"][0] == "A4";
    let rematch = bob.state_where(|state| state["match"] != first && is_moved(state)).await;
    assert_eq!(rematch["status"], "The clock waits for ada to return.");
    assert!(ada.sees("Your turn: 30 s left. Ctrl-G back to it").await.contains("Replay"));

    ada.press("\x07").await;
    bob.state_where(|state| state["halted"].is_null()).await;
    ada.wait_until("the match", |screen| !screen.contains("Replay") && !screen.contains("Ctrl-G"))
        .await;
    // From then on the clock runs, in sight, under the menu and under the standings.
    ada.step("m", "Resign").await;
    ada.wait_until("the clock", |screen| screen.contains("Your turn: 2")).await;
    ada.click("Ctrl-G").await;
    ada.wait_until("the match", |screen| !screen.contains("Ctrl-G")).await;
    ada.step("r", "Your turn: ").await;
    ada.press("\x07B4").await;
    bob.state_where(|state| state["view"]["moves"][1] == "B4").await;
}

#[tokio::test]
async fn a_browsers_page_over_a_match_has_a_button_back_to_it() {
    let server = Server::start();
    let mut bob = server.account("bob").await.stream("play notakto --friend --clock 30").await;
    let mut phone =
        Browser::open(server.web_port(), &format!("&room={}", bob.room()), &[]).await.unwrap();
    phone.sees("call you").await;
    phone.submit(&["Pia"], "~Pia").await;
    phone.skip_briefing().await;
    bob.phase("playing").await;
    phone.tap("Menu", "Your match is on.").await;
    bob.send("A4").await;
    phone.sees("s left.").await;
    let back = phone.find("Back to the match").await;
    phone.send(back).await;
    while phone.state["layout"] != "match" || phone.text().contains("Back to the match") {
        assert!(phone.receive().await);
    }
}

#[tokio::test]
async fn a_page_over_a_match_that_waits_for_someone_else_says_so() {
    let server = Server::start();
    let [ada, bob] = server.room("play tall-tales", ["ada", "bob"]).await;
    let mut cyd = server.account("cyd").await.screen(&format!("join {}", ada.room())).await;
    cyd.sees("bob").await;
    ada.send("start").await;
    cyd.sees("How to play").await;
    cyd.step(ENTER, "Esc chat and menu").await;
    cyd.step("\x1b", "m menu").await;
    cyd.step("m", "s left.").await;
    drop(bob);
    cyd.sees("Your match is paused.").await;
}

#[tokio::test]
async fn a_recovery_code_is_the_one_page_that_does_not_call_a_player_back() {
    let server = Server::start();
    let mut bob = server.account("bob").await.stream("play four-in-a-row --friend").await;
    let mut ada = server.client("ada").screen(&format!("join {} --name ada", bob.room())).await;
    ada.skip_briefing().await;
    bob.phase("playing").await;
    ada.sees("m menu").await;
    ada.step("m", "Resign").await;
    ada.choose("Take a name").await;
    ada.wait_until("the form", |screen| screen.contains("Ctrl-G") && !screen.contains("Resign"))
        .await;
    let code = ada.step(ENTER, "Your recovery code").await;
    assert!(!code.contains("Ctrl-G"), "{code}");
}
