//! Names that differ only in ways that cannot be seen.

use crate::support::*;

/// The а is Cyrillic.
const FALSE_SAM: &str = "S\u{430}m";

async fn room(server: &Server) -> (Lines, String) {
    let host = server.account("ada").await.stream("play bingo --friend").await;
    let join = format!("join {}", host.room());
    (host, join)
}

#[tokio::test]
async fn a_nickname_that_looks_like_one_in_the_room_is_taken() {
    let server = Server::start();
    let (_ada, join) = room(&server).await;
    let _sam = server.client("sam").stream(&format!("{join} --name Sam")).await;
    let _tom = server.client("tom").stream(&format!("{join} --name Tom")).await;
    let mut other = server.client("other").stream(&format!("{join} --name other")).await;
    // Cyrillic in lower case and in upper, Greek, and full width.
    for name in [FALSE_SAM, "\u{405}\u{410}\u{41c}", "\u{3a4}\u{3bf}m", "Ｓ\u{430}ｍ"] {
        assert!(other.refused(&format!("nick {name}")).await.contains("is taken"), "{name}");
        let arrival = server.keyless("guest").run(&format!("{join} --name {name} --json")).await;
        arrival.assert_failed(1, "is taken");
    }
    other.send("nick Säm").await;
    other.state_where(|it| it["you"] == "~Säm").await;
}

#[tokio::test]
async fn a_look_alike_that_is_brought_from_another_room_gives_way() {
    let server = Server::start();
    let (_ada, join) = room(&server).await;
    let _sam = server.client("sam").stream(&format!("{join} --name Sam")).await;
    let (bob, other) = (server.account("bob").await, server.client("other"));
    let elsewhere = bob.stream("play snake --friend").await;
    other.stream(&format!("join {} --name {FALSE_SAM}", elsewhere.room())).await.leave().await;
    let you = other.stream(&join).await.state["you"].clone();
    assert!(you.as_str().unwrap().starts_with("guest-"), "{you}");
}

#[tokio::test]
async fn accounts_whose_names_look_alike_are_never_taken_for_each_other() {
    let server = Server::start();
    let (mut ada, join) = room(&server).await;
    let mut members = Vec::new();
    for name in ["amy", "arny", "lan", "Ian"] {
        members.push(server.account(name).await.stream(&join).await);
    }
    ada.state_where(|it| it["party"].as_array().unwrap().len() == 5).await;
    ada.send("remove arny\nremove ian").await;
    let state = ada.state_where(|it| it["party"].as_array().unwrap().len() == 3).await;
    assert_eq!([&state["party"][1]["name"], &state["party"][2]["name"]], ["amy", "lan"]);
}
