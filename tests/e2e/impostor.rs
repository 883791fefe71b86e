use serde_json::{Value, json};

use crate::{eight::*, support::*};

fn seat_called(name: &Value) -> usize {
    EIGHT.iter().position(|it| name == it).unwrap()
}

/// Returns the impostor's seat, and the word.
async fn roles(players: &mut [Lines], round: u64) -> (usize, String) {
    all_see(players, |view| view["round"] == round).await;
    let words: Vec<_> = players.iter().map(|it| it.state["view"]["word"].as_str()).collect();
    assert_eq!(words.iter().flatten().count(), players.len() - 1);
    (
        words.iter().position(Option::is_none).unwrap(),
        words.into_iter().flatten().next().unwrap().into(),
    )
}

#[tokio::test]
async fn eight_hunt_the_impostor_through_two_kills() {
    let mut server = Server::start();
    let mut players = server.room("play impostor --friend", EIGHT).await;
    players[0].send("start").await;
    let mut scores = [0; 8];
    // How many find the impostor, and whether the impostor names the word. The rest vote for one other.
    for (round, finders, knows_word) in [(1, 7, false), (2, 4, true), (3, 1, false)] {
        let (impostor, word) = roles(&mut players, round).await;
        for stroke in 0..16 {
            let has_all = |view: &Value| view["strokes"].as_array().unwrap().len() == stroke;
            all_see(&mut players, has_all).await;
            if (round, stroke) == (1, 5) {
                kill_and_come_back(&mut server, &mut players).await;
                all_see(&mut players, has_all).await;
            }
            let drawer = seat_called(&players[0].state["view"]["drawer"]);
            assert!(stroke > 0 || drawer != impostor);
            players[drawer].send(&format!("line {stroke},0 50,50")).await;
        }
        all_see(&mut players, |view| view["phase"] == "voting").await;
        let guess = if knows_word { word.to_uppercase() } else { "no idea".into() };
        players[impostor].send(&format!("guess {guess}")).await;
        let (scapegoat, mut votes) = ((impostor + 1) % 8, [0; 8]);
        for place in 0..8 {
            if (round, place) == (2, 3) {
                kill_and_come_back(&mut server, &mut players).await;
            }
            let voter = (impostor + place) % 8;
            let suspect = if (1..=finders).contains(&place) { impostor } else { scapegoat };
            players[voter].send(&format!("vote {}", EIGHT[suspect])).await;
            players[voter].state_where(|it| it["view"]["your_vote"] == EIGHT[suspect]).await;
            votes[suspect] += 1;
            scores[voter] += u64::from(suspect == impostor);
        }
        scores[impostor] +=
            2 * u64::from(votes[impostor] <= votes[scapegoat]) + 2 * u64::from(knows_word);
        let shown =
            players[impostor].state_where(|it| it["view"]["impostor"] == EIGHT[impostor]).await;
        assert_eq!(
            (&shown["view"]["scores"], &shown["view"]["word"]),
            (&json!(scores), &json!(word))
        );
    }
    assert_evening_follows(&players[0].result().await, &scores);
    server.assert_checks_out();
}

#[tokio::test]
async fn no_watcher_is_shown_the_word_and_the_impostor_cannot_find_it_by_chatting() {
    let server = Server::start();
    let mut players = server.room("play impostor --friend", ["ada", "bob", "cyd", "dee"]).await;
    players[0].send("start").await;
    let (impostor, word) = roles(&mut players, 1).await;
    let mut watcher = server.client("ivy").stream(&format!("watch {}", players[0].room())).await;
    assert_eq!(watcher.state["view"]["word"], Value::Null);

    let knower = (impostor + 1) % 4;
    assert!(players[knower].refused(&format!("say {word}")).await.contains("give the word away"));
    players[impostor].send(&format!("say {word}?")).await;
    for listener in [impostor, knower] {
        assert_eq!(players[listener].next_of("chat").await["text"], format!("{word}?"));
    }
    // The impostor can see a display, so it must not show which of their lines held the word.
    assert_eq!(watcher.next_of("chat").await["text"], format!("{word}?"));
}

#[tokio::test]
async fn in_the_vote_a_small_terminal_keeps_its_chat_and_plain_lines_tell_whose_strokes_are_whose()
{
    let server = Server::start();
    let mut players = server.room("play impostor --friend", ["ada", "bob", "cyd", "dee"]).await;
    players[0].send("start").await;
    let (impostor, _) = roles(&mut players, 1).await;
    for stroke in 0..8 {
        all_see(&mut players, |view| view["strokes"].as_array().unwrap().len() == stroke).await;
        let drawer = seat_called(&players[0].state["view"]["drawer"]);
        players[drawer].send(&format!("line 0,{y} 100,{y}", y = 20 + 40 * drawer)).await;
    }
    all_see(&mut players, |view| view["phase"] == "voting").await;
    let (room, knower) = (players[0].room(), (impostor + 1) % 4);

    let mut reader = server.client("ivy").lines(&format!("watch {room}")).await;
    reader.send("picture bob\nwho").await;
    assert_eq!(reader.until("the host").await.matches("|#").count(), 1);

    let mut screen = server.client(EIGHT[impostor]).screen(&format!("join {room}")).await;
    screen.sees("Who is the impostor?").await;
    players[knower].send("say first of two\nsay second of two").await;
    screen
        .wait_until("both", |it| it.contains("first of two") && it.contains("second of two"))
        .await;
    screen.press("tnot me\r").await;
    while players[knower].next_of("chat").await["text"] != "not me" {}
    screen.step("gzeppelin\r", "Your guess is in").await;

    let artists = players[knower].state["view"]["artists"].as_array().unwrap();
    let place = artists.iter().position(|artist| artist["name"] == EIGHT[knower]).unwrap();
    screen.press(&(place + 1).to_string()).await;
    for voter in (0..4).filter(|&voter| voter != impostor) {
        players[voter].send(&format!("vote {}", EIGHT[impostor])).await;
    }
    screen.sees("The word was").await;
    screen.sees(&format!("Most votes: {} 3, {} 1", EIGHT[impostor], EIGHT[knower])).await;
}
