use serde_json::{Value, json};

use crate::support::*;

/// Plays each digit as a column, by whoever's turn it is.
async fn play(players: &mut [&mut Lines], columns: &str) {
    for (made, column) in columns.chars().enumerate() {
        // All catch up first, since a slow reader may skip the state that it waits for.
        for player in &mut *players {
            player
                .state_where(|it| it["view"]["moves"].as_array().map(Vec::len) == Some(made))
                .await;
        }
        let mover = players.iter().find(|player| player.state["view"]["your_turn"] == true);
        mover.unwrap().send(&column.to_string()).await;
    }
}

#[tokio::test]
async fn a_piped_game_against_the_top_level_is_answered_move_by_move_and_survives_a_crash() {
    let mut server = Server::start();
    let told = server
        .client("ada")
        .pipe("play four-in-a-row --bot extremely-hard", b"1\n8\n1\n")
        .await
        .text();
    assert!(
        told.matches("bot played column").count() == 2 && told.contains("they are 1 to 7"),
        "{told}"
    );
    server.restart();
    let mut ada = server.client("ada").stream("resume four-in-a-row").await;
    assert_eq!(ada.state["view"]["board"][5].as_str().unwrap().chars().next(), Some('X'));
    while ada.state["result"].is_null() {
        let (made, top) =
            (ada.state["view"]["moves"].clone(), ada.state["view"]["board"][0].clone());
        ada.send(&(top.as_str().unwrap().find('.').unwrap() + 1).to_string()).await;
        ada.state_where(|it| {
            it["view"]["moves"] != made
                && (it["view"]["your_turn"] == true || !it["result"].is_null())
        })
        .await;
    }
    assert_eq!(ada.state["result"]["winners"], json!(["bot"]));
    server.assert_checks_out();
}

#[tokio::test]
async fn a_rated_win_ranks_and_a_draw_has_no_winners() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let (mut hers, mut his) = (
        ada.stream("play four-in-a-row --anyone").await,
        bob.stream("play four-in-a-row --anyone").await,
    );
    play(&mut [&mut hers, &mut his], "1212121").await;
    let end = hers.result().await;
    assert_eq!(end["view"]["line"], json!([[1, 1], [1, 2], [1, 3], [1, 4]]));
    let winner = end["result"]["winners"][0].as_str().unwrap().to_owned();
    assert_eq!(ada.board("four-in-a-row --bots").await, [(winner, 1)]);
    assert_eq!(ada.board("notakto --board rating --bots").await, []);

    his.result().await;
    hers.send("again").await;
    his.send("again").await;
    play(&mut [&mut hers, &mut his], "121212212121343434434343565656656565777777").await;
    let result = hers.result().await["result"].clone();
    assert_eq!((&result["winners"], &result["draw"]), (&json!([]), &json!(true)));
    assert_eq!(ada.json("history").await["matches"][0]["result"], "draw");
    server.assert_checks_out();
}

#[tokio::test]
async fn it_is_played_by_keys_digits_and_clicks_and_shows_the_line() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("").await;
    ada.step("4", "Against the bot").await;
    ada.step(&format!("{DOWN}{DOWN}{DOWN}\r"), "ada's turn").await;
    ada.step(&format!("{LEFT}\r"), "ada played column 3").await;
    ada.step("34455", "Player 2 played column 5").await;
    let screen = ada.text();
    let (row, line) = screen
        .lines()
        .enumerate()
        .find(|(_, line)| line.contains(" 6 ") && line.contains(" 7"))
        .unwrap();
    let column = line.find(" 6 ").unwrap() + 2;
    ada.step(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"), "ada wins!").await;
    ada.wait_until("four starred discs", |screen| screen.matches("★★").count() == 4).await;
}

#[tokio::test]
async fn three_friends_finish_a_round_robin() {
    let server = Server::start();
    let mut players = vec![server.client("ada").stream("play four-in-a-row --friend").await];
    for name in ["bob", "cyd"] {
        players.push(server.client(name).stream(&format!("join {}", players[0].room())).await);
    }
    players[0].send("tournament round-robin").await;
    let leftmost = async |mut player: Lines| {
        let mut answered = Value::Null;
        while player.state["tournament"]["finished"] != true {
            let position = json!([player.state["match"], player.state["view"]["moves"]]);
            if player.state["view"]["your_turn"] == true
                && !player.state["tournament"].is_null()
                && answered != position
            {
                answered = position;
                player
                    .send(
                        &(player.state["view"]["board"][0].as_str().unwrap().find('.').unwrap()
                            + 1)
                        .to_string(),
                    )
                    .await;
            }
            player.next_of("state").await;
        }
        player
    };
    let players = futures::future::join_all(players.into_iter().map(leftmost)).await;
    let standings = players[0].state["standings"].as_array().unwrap();
    assert_eq!(standings.iter().map(|row| row["points"].as_u64().unwrap()).sum::<u64>(), 3);
}
