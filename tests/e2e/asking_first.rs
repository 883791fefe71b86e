//! What one key would destroy is labelled so, asked about, and told.

use crate::support::*;

async fn has_friend(client: &Client) -> bool {
    client.json("friends").await["friends"][0].is_object()
}

#[tokio::test]
async fn a_friend_is_removed_only_by_unfriend_and_after_a_question() {
    let server = Server::start();
    let (ada, _) = (server.account("ada").await, server.account("bob").await);
    ada.text("friend bob").await;
    let said = ada.pipe("people", b"friend 1\nunfriend 1\nno\n").await.text();
    assert!(has_friend(&ada).await && said.contains("Type yes to go on: unfriend bob"), "{said}");
    let said = ada.pipe("people", b"unfriend 1\nyes\n").await.text();
    assert!(!has_friend(&ada).await && said.contains("bob is no longer a friend"), "{said}");

    ada.text("friend bob").await;
    let mut screen = ada.screen("").await;
    screen.click("People").await;
    screen.sees("f unfriend").await;
    screen.step("f", "again to unfriend").await;
    assert!(has_friend(&ada).await);
    screen.step("f", "bob is no longer a friend").await;
}

#[tokio::test]
async fn calling_off_an_evening_says_how_many_asks_and_tells_the_members() {
    let server = Server::start();
    let [ada, mut bob, cyd] = server.room("play bingo --friend", ["ada", "bob", "cyd"]).await;
    let schedule = "schedule 2027-01-15 20:00 UTC weekly";
    ada.send(&format!("club Fridays\n{schedule}")).await;
    bob.state_where(|state| state["weekly"] == true).await;
    cyd.leave().await;

    let mut host = server.client("ada").screen(&format!("join {}", ada.room())).await;
    host.step("m", "Back to the room").await;
    host.choose("The next evening").await;
    host.sees("Set a weekly evening").await;
    assert!(host.text().contains("Call off every week's evening"), "{}", host.text());
    host.choose("Call off every week's evening").await;
    host.sees("again to do it").await;
    assert!(server.client("cyd").json("clubs").await["clubs"][0]["next"].is_string());
    let word = "ada called off the weekly evenings of Fridays";
    host.step(ENTER, word).await;
    bob.until(word).await;
    assert!(server.client("cyd").text("today").await.contains(word));

    server.client("ada").pipe(&format!("join {}", ada.room()), schedule.as_bytes()).await;
    assert!(!server.client("cyd").text("today").await.contains(word), "it is set again");
}

#[tokio::test]
async fn one_evening_takes_the_place_of_the_weekly_ones_after_a_question_and_with_news() {
    let server = Server::start();
    let [ada, mut bob] = server.room("play doodle", ["ada", "bob"]).await;
    ada.send("club Fridays\nschedule 2027-01-15 19:30 UTC weekly").await;
    bob.state_where(|state| state["weekly"] == true).await;
    let mut host = server.client("ada").screen(&format!("join {}", ada.room())).await;
    host.step("m", "Back to the room").await;
    host.choose("The next evening").await;
    host.sees("Set a weekly evening").await;
    host.choose("End the weekly evenings with one more").await;
    host.sees("again to do it").await;
    host.step(ENTER, "Zone").await;
    let word = "ada called off the weekly evenings of Fridays";
    host.step(&ENTER.repeat(3), word).await;
    let left = bob.state_where(|state| state["weekly"] == false).await;
    assert_eq!(left["next"], "2027-01-15T19:30:00+00:00");
    assert!(server.client("bob").text("today").await.contains(word));
}

#[tokio::test]
async fn a_recovery_code_is_replaced_only_after_a_question() {
    let server = Server::start();
    let ada = server.client("ada");
    let code = ada.json("register ada").await["recovery_code"].take();
    ada.pipe("account", b"3\nno\n").await;
    let recover = format!("recover {}", code.as_str().unwrap());
    assert_eq!(server.client("phone").json(&recover).await["name"], "ada");
}

#[tokio::test]
async fn a_skipped_game_is_said() {
    let server = Server::start();
    let mut host = server.account("ada").await.screen("game-night").await;
    host.sees("Game night").await;
    host.step("s", "That game is skipped").await;
}
