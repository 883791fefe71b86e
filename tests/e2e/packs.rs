use std::fs;

use serde_json::{Value, json};

use crate::support::*;

fn words(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("Crème brûlée {}", char::from(b'a' + number as u8))).collect()
}

async fn size_of(server: &Server, name: &str) -> Value {
    let packs = server.client("ada").json("packs").await;
    let pack = packs["packs"].as_array().unwrap().iter().find(|pack| pack["name"] == name);
    pack.map_or(Value::Null, |pack| pack["entries"].clone())
}

#[tokio::test]
async fn a_hosts_pack_is_read_as_it_was_saved_and_its_bad_lines_stop_nothing() {
    let text = format!("\u{feff}{} \r\n{}\r\n", words(25).join(" \r\n"), "x".repeat(33));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let server = Server::at(home_with([
        ("config/packs/Our Desserts.words.txt", utf16),
        ("config/packs/few.words.txt", b"one\ntwo".into()),
        ("config/packs/notes.txt", b"hello".into()),
    ]));
    assert_eq!(size_of(&server, "our-desserts").await, 25);
    server.logs("Our Desserts.words.txt, line 26: a word has up to 32 characters").await;
    let check = server.command().arg("check").output().unwrap();
    let said = String::from_utf8_lossy(&check.stderr);
    assert!(
        said.contains("Desserts.words.txt, line 26") && said.contains("notes.txt: a pack's file"),
        "{said}"
    );

    let ada = server.account("ada").await;
    ada.run("play bingo --friend --pack few")
        .await
        .assert_failed(1, "needs 24 words, and the pack few has 2");
    ada.run("play doodle --friend --pack none")
        .await
        .assert_failed(1, "There are double-meanings, few, meetings");
    fs::write(server.path("config/packs/quiz.tales.txt"), "Who?\tMe\nWhy?").unwrap();
    server.send_signal("HUP");
    eventually("the new pack is read", async || size_of(&server, "quiz").await == 2).await;

    let mut hall =
        ada.stream("play bingo --friend --pack our-desserts --daub manual --pace 0.05").await;
    hall.send("start").await;
    let view = hall.state_where(|state| state["view"]["called"][24].is_u64()).await["view"].clone();
    let mut listed: Vec<String> = serde_json::from_value(view["words"].clone()).unwrap();
    for number in view["cards"][0][0].as_array().unwrap() {
        let word = &listed[number.as_u64().unwrap() as usize - 1];
        hall.send(&format!("daub {}", word.replace('è', "E"))).await;
    }
    hall.state_where(|state| state["view"]["to_go"] == 0).await;
    hall.send("bingo").await;
    assert_eq!(hall.result().await["result"]["winners"], json!(["ada"]));
    listed.sort();
    assert_eq!(listed, words(25));

    fs::remove_dir_all(server.path("config/packs")).unwrap();
    server.send_signal("HUP");
    eventually("the pack goes", async || size_of(&server, "our-desserts").await.is_null()).await;
    assert!(hall.refused("start").await.contains("no pack of words called 'our-desserts'"));
    assert!(ada.text(&format!("replay {}", hall.state["match"])).await.contains("Crème brûlée c"));
    server.assert_checks_out();
}

#[tokio::test]
async fn a_club_keeps_its_own_pack_and_sees_nothing_twice_until_it_is_used_up() {
    let mut server = Server::start();
    let names = ["ada", "bob", "cyd"];
    let mut players = server.room("play tall-tales --friend --pack room --rounds 1", names).await;
    let room = players[0].room();
    players[0].send("club Fridays").await;
    players[1]
        .send("tales add One?\ntales add Two, or more?\ntales add one?\ntales add Three?")
        .await;
    players[0].state_where(|state| state["room_packs"]["tales"] == 3).await;
    assert!(players[1].refused("tales clear").await.contains("Only the room's host"));
    let many: Vec<_> = (0..1001).map(|number| number.to_string()).collect();
    assert!(
        players[1].refused(&format!("words add {}", many.join(","))).await.contains("holds 1000")
    );

    let mut seen = Vec::new();
    for _ in 0..4 {
        players[0].send("start").await;
        seen.push(players[0].phase("playing").await["view"]["prompt"].as_str().unwrap().to_owned());
        players[0].send("stop").await;
        players[0].state_where(|state| state["phase"] != "playing").await;
        server.restart();
        for (player, name) in players.iter_mut().zip(names) {
            *player = server.client(name).stream(&format!("join {room}")).await;
        }
        players[0].state_where(|state| state["party"][2]["away"] == false).await;
    }
    seen[..3].sort();
    assert_eq!(seen[..3], ["One?", "Three?", "Two, or more?"]);
}

#[tokio::test]
async fn a_list_that_is_pasted_on_a_screen_keeps_its_lines() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("play doodle --friend").await;
    ada.step("m", "Our own words").await;
    ada.choose("Our own prompts").await;
    ada.choose("Add prompts").await;
    ada.sees("paste a list").await;
    ada.step("\x1b[200~zarf\ta cup holder\r\nWhy, oh why?\r\n\x1b[201~\r", "tales now has 2").await;
}
