use std::collections::BTreeSet;

use futures::future::join_all;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::*;

fn numbers(list: &Value) -> Vec<u64> {
    list.as_array().map_or(Vec::new(), |all| all.iter().map(|it| it.as_u64().unwrap()).collect())
}

fn on_cards(state: &Value) -> Vec<u64> {
    let rows =
        state["view"]["cards"].as_array().unwrap().iter().flat_map(|card| card.as_array().unwrap());
    rows.flat_map(numbers).filter(|&number| number != 0).collect()
}

fn called(state: &Value) -> Vec<u64> {
    numbers(&state["view"]["called"])
}

#[tokio::test(flavor = "multi_thread")]
async fn fifty_players_see_the_same_calls_and_the_right_winners() {
    let server = Server::start();
    let clients: Vec<_> = (0..50).map(|number| server.client(&format!("player{number}"))).collect();
    let sit = async |client: &Client| client.stream("play bingo --hall steady").await;
    let mut hall = join_all(clients[..40].iter().map(sit)).await;
    let before = hall[0].state_where(|it| called(it).len() >= 3).await;
    hall.remove(0);
    hall.extend(join_all(clients[40..].iter().chain(&clients[..1]).map(sit)).await);
    assert_eq!(hall[49].state["view"]["cards"], before["view"]["cards"]);
    assert!(before["view"]["seed"].is_null());

    let ends = join_all(hall.iter_mut().map(Lines::result)).await;
    let (calls, view) = (called(&ends[0]), &ends[0]["view"]);
    let blackout =
        |end: &&Value, calls: &[u64]| on_cards(end).iter().all(|number| calls.contains(number));
    assert!(
        !ends.iter().any(|end| blackout(&end, &calls[..calls.len() - 1])),
        "nobody won earlier"
    );
    let winners: BTreeSet<_> = ends
        .iter()
        .filter(|end| blackout(end, &calls))
        .map(|end| end["you"].as_str().unwrap())
        .collect();
    for end in &ends {
        let announced =
            end["result"]["winners"].as_array().unwrap().iter().filter_map(Value::as_str);
        assert_eq!((called(end), on_cards(end).len()), (calls.clone(), 24));
        assert_eq!(
            announced.filter(|name| !name.starts_with("bot-")).collect::<BTreeSet<_>>(),
            winners
        );
    }

    let seed = view["seed"].as_str().unwrap();
    assert_eq!(before["view"]["commitment"], hex::encode(Sha256::digest(seed)));
    let mut order: Vec<u64> = (1..=75).collect();
    order.sort_by_key(|ball| hex::encode(Sha256::digest(format!("{seed}:{ball}"))));
    assert_eq!(order[..calls.len()], calls);
}

#[tokio::test]
async fn a_manual_hall_checks_claims_and_keeps_its_own_tally() {
    let server = Server::start();
    let mut ada = server
        .account("ada")
        .await
        .stream("play bingo --friend --pace 0.1 --daub manual --cards 3")
        .await;
    let mut bob = server.account("bob").await.stream(&format!("join {}", ada.room())).await;
    assert_eq!(bob.refused("start").await, "Only the room's host can start");
    ada.send("start\nbingo\npause").await;
    assert_eq!(
        bob.state_where(|it| it["halted"] == "Paused by the host").await["view"]["false_claims"],
        json!(["ada"])
    );
    assert_eq!(bob.refused("daub 76").await, "Balls go from 1 to 75, so there is no 76");
    ada.send("pause").await;
    let mut daubed = BTreeSet::new();
    while bob.state["view"]["to_go"] != 0 {
        for number in called(&bob.state)
            .into_iter()
            .filter(|it| on_cards(&bob.state).contains(it) && daubed.insert(*it))
        {
            bob.send(&format!("daub {number}")).await;
        }
        bob.next_of("state").await;
    }
    bob.send("BINGO").await;
    let end = ada.result().await;
    assert_eq!(
        (&end["result"]["prizes"], &end["party"][1]["prizes"]),
        (&json!({"bob": 20}), &json!(20))
    );
    assert_eq!(server.client("bob").board("bingo --bots").await, []);
}

#[tokio::test]
async fn a_full_hall_opens_a_twin_and_an_empty_one_sleeps() {
    let server = Server::start();
    let mut seated = Vec::new();
    for name in ["ada", "bob", "cyd"] {
        seated.push(server.client(name).stream("play bingo --hall pair").await);
    }
    assert!(seated[0].room() == seated[1].room() && seated[1].room() != seated[2].room());
    let round = seated[2].state_where(|it| !it["match"].is_null()).await;
    assert_eq!(round["players"].as_array().unwrap().len(), 6, "house bots fill it");
    drop(seated);
    eventually("the halls sleep", async || server.status().await["rooms"] == 0).await;
    let back = server.client("cyd").stream("play bingo --hall pair").await;
    assert_eq!(
        (&back.state["match"], &back.state["view"]["cards"]),
        (&round["match"], &round["view"]["cards"])
    );
}

#[tokio::test]
async fn the_jackpot_grows_and_five_idle_rounds_make_a_watcher() {
    let server = Server::with(
        "[[games.bingo.halls]]\nname = \"Q\"\npace = 0.05\nrest_seconds = 0\njackpot_calls = 0",
    );
    let mut ada = server.client("ada").stream("play bingo").await;
    for round in 1..=5 {
        let end = ada.state_where(|it| it["match"] == round && !it["result"].is_null()).await;
        assert_eq!(
            (&end["view"]["jackpot"]["tickets"], on_cards(&end).len()),
            (&json!(90 + 10 * round), 24)
        );
    }
    let _other = server.client("bob").stream("play bingo").await;
    assert!(on_cards(&ada.state_where(|it| it["match"] == 6).await).is_empty());
    ada.send("").await;
    ada.state_where(|it| !on_cards(it).is_empty()).await;
}

#[tokio::test]
async fn an_idle_watcher_is_offered_a_deal_on_a_screen_and_in_a_browser() {
    let server = Server::with("[[games.bingo.halls]]\nname = \"Q\"\npace = 0.05\nrest_seconds = 0");
    let mut screen = server.account("ada").await.screen("play bingo").await;
    let room = server.client("wes").stream("play bingo").await.room();
    let mut browser =
        Browser::open(server.web_port(), &format!("&room={room}"), &[]).await.unwrap();
    browser.sees("until you do something").await;
    screen.sees("until you do something").await;
    assert!(browser.text().contains("Deal me in"), "{}", browser.text());

    screen.sees("Enter deal me in").await;
    screen.press("\r").await;
    screen.wait_until("a deal", |it| it.contains("Your card") && !it.contains("deal me in")).await;
    let tap = browser.find("Deal me in").await;
    browser.send(tap).await;
    while browser.text().contains("Deal me in") {
        assert!(browser.receive().await);
    }
    assert!(!browser.text().contains("until you do something"));
}

#[tokio::test]
async fn ninety_balls_are_called_by_their_nicknames_to_a_full_house() {
    let server = Server::with("");
    let ada = server.account("ada").await;
    let mut hall = ada.stream("play bingo --friend --balls 90 --pace 0.05 --cards 2").await;
    let mut listener = server.client("bob").lines(&format!("watch {}", hall.room())).await;
    listener.until("You are").await;
    hall.send("start").await;
    let view = hall.result().await["view"].take();
    let rows = view["cards"][1].as_array().unwrap();
    assert!(
        rows.len() == 3 && rows[0].as_array().unwrap().len() == 9 && view["wins"][2].is_object()
    );
    let told = listener.until("Full house: ada wins").await;
    assert!(
        [
            "Kelly's eye, 1.",
            "Legs eleven, 11.",
            "Two little ducks, 22.",
            "Half a century, 50.",
            "Top of the shop, 90.",
            "Lucky seven, 7."
        ]
        .iter()
        .any(|call| told.contains(call))
    );
    assert_eq!(
        ada.stream("play bingo --hall ninety")
            .await
            .state_where(|state| state["view"].is_object())
            .await["view"]["balls"],
        90
    );
    server.assert_checks_out();
}

#[tokio::test]
async fn a_reaction_is_chat_and_so_is_limited_and_silenced() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("play bingo --hall pair").await;
    let mut bob = server.account("bob").await.stream("play bingo --hall pair").await;
    ada.sees("a applaud").await;
    ada.press("asdtdone\r").await;
    assert_eq!(bob.next_of("chat").await["text"], "* applauds *");
    assert_eq!(bob.next_of("chat").await["text"], "done");
    server.client("admin").text("admin mute ada").await;
    let mut again = server.client("ada").screen("play bingo --hall pair").await;
    again.sees("a applaud").await;
    again.step("s", "You have been muted").await;
}
