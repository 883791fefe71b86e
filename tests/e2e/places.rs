//! Who has a place in a room: the removed stay out, and those who were cut off come back.

use serde_json::json;

use crate::support::*;

async fn link_line(account: &Client) -> String {
    format!("link {}", account.json("link").await["code"].as_str().unwrap())
}

#[tokio::test]
async fn a_removed_account_cannot_come_back_as_a_guest_who_signs_in() {
    let server = Server::start();
    let [mut ada, bob] = server.room("play bingo --friend", ["ada", "bob"]).await;
    let join = format!("join {}", ada.room());
    ada.send("remove bob").await;
    bob.end().await;
    let guest = server.client("laptop").stream(&join).await;
    guest.send(&link_line(&server.client("bob")).await).await;
    guest.end().await.assert_failed(1, "removed you");
    ada.send("readmit bob\nlock").await;
    let state = ada.state_where(|state| state["locked"] == true).await;
    assert_eq!((state["party"].as_array().unwrap().len(), &state["halted"]), (2, &json!(null)));
    server.client("bob").stream(&join).await;
}

#[tokio::test]
async fn a_removed_guest_stays_out_as_the_account_that_they_sign_in_to_later() {
    let mut server = Server::start();
    let [ada] = server.room("play bingo --friend", ["ada"]).await;
    let join = format!("join {}", ada.room());
    let guest = server.client("laptop").stream(&format!("{join} --name troll")).await;
    ada.send("remove troll").await;
    guest.end().await;
    ada.leave().await;
    server.restart();
    let bob = server.account("bob").await;
    server.client("laptop").text(&link_line(&bob).await).await;
    bob.run(&join).await.assert_failed(1, "removed you");
}

#[tokio::test]
async fn removing_a_guest_with_no_key_offers_the_lock_and_a_locked_room_asks_no_nickname() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("game-night").await;
    let join = format!("join {}", ada.word_after(" join ").await);
    let _troll = server.keyless("guest").stream(&format!("{join} --name troll")).await;
    ada.sees("~troll").await;
    ada.press("m").await;
    ada.sees("People").await;
    ada.choose("~troll").await;
    ada.choose("Remove").await;
    ada.sees("Enter again").await;
    ada.step(ENTER, "Lock the room?").await;
    ada.step("y", "LOCKED").await;
    let (status, said) = server.keyless("guest").screen(&join).await.end().await;
    assert!(status == Some(1) && said.contains("has locked this room"), "{said}");
}

#[tokio::test]
async fn a_guest_who_stands_in_as_host_removes_nobody_from_a_club() {
    let server = Server::start();
    let [mut ada] = server.room("play bingo --friend", ["ada"]).await;
    let mut guest = server.keyless("guest").stream(&format!("join {}", ada.room())).await;
    ada.send("club Fridays").await;
    ada.state_where(|state| state["club"] == "Fridays").await;
    ada.leave().await;
    guest.state_where(|state| state["host"] == state["you"]).await;
    assert!(
        !guest.offers("remove") && guest.refused("remove ada").await.contains("with an account")
    );
}

#[tokio::test]
async fn a_clubs_finished_match_is_no_unfinished_game_and_abandoning_keeps_the_place() {
    let server = Server::start();
    let [mut ada, bob] = server.room("play notakto --friend", ["ada", "bob"]).await;
    let (abandon, client) = (format!("abandon {}", ada.room()), server.client("bob"));
    ada.send("club Fridays").await;
    ada.state_where(|state| state["club"] == "Fridays").await;
    drop(bob);
    client.text(&abandon).await;
    assert_eq!(ada.result().await["result"]["winners"], json!(["ada"]));
    client.run(&abandon).await.assert_failed(1, "no unfinished game");
    assert_eq!(client.json("clubs").await["clubs"][0]["name"], "Fridays");
    let mut lobby = client.screen("").await;
    lobby.sees("Today").await;
    lobby.step("u", "You have no unfinished game").await;
}

#[tokio::test]
async fn a_guest_who_pastes_the_invitation_again_has_their_place_back_with_one_key() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("play notakto --friend").await;
    let join = format!("join {}", ada.word_after(" join ").await);
    let dev = server.keyless("dev").stream(&format!("{join} --name dev")).await;
    ada.skip_briefing().await;
    ada.sees("Your turn").await;
    ada.step("a4", "played A4").await;
    drop(dev);
    eventually("dev is away", async || server.status().await["online"] == 1).await;

    let mut dev = server.keyless("dev").screen(&join).await;
    dev.sees("► I am ~dev, back again").await;
    dev.step(ENTER, "Waiting to be let back in as ~dev").await;
    ada.sees("really ~dev, back again?").await;
    ada.press("y").await;
    dev.sees("Your turn").await;
    dev.step("!", "Today").await;
    eventually("they are ~dev outside it too", async || {
        server.client("ada").text("who").await.contains("~dev")
    })
    .await;
}
