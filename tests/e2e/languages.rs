//! Words in each player's own language.

use serde_json::json;

use crate::{eight::all_see, support::*};

const PETS: &str = "en,es,de\nfish,pez,Fisch\ncat,gato,Katze\ndog,perro,Hund\nowl,búho,Eule\n";

#[tokio::test]
async fn a_language_starts_from_the_locale_and_is_kept_once_it_is_set() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let with_locale = async |locale| {
        let connection = ada.connect().await;
        let mut channel = connection.ssh.channel_open_session().await.unwrap();
        channel.set_env(false, "LANG", locale).await.unwrap();
        channel.exec(false, "language").await.unwrap();
        let mut output = Output::default();
        while output.receive(&mut channel).await {}
        output.text()
    };
    assert!(with_locale("C.UTF-8").await.contains("English"));
    assert!(with_locale("pt_BR.UTF-8").await.contains("Português"));
    assert_eq!(ada.json("language DE").await, json!({"language": "de"}));
    assert!(with_locale("pt_BR.UTF-8").await.contains("Deutsch"));
    ada.run("language klingon").await.assert_failed(1, "not a language's code");
    assert!(ada.text("language ja").await.contains("None of the arcade's packs"));
    assert_eq!(ada.json("language automatic").await["language"], "en");
}

#[tokio::test]
async fn each_doodles_in_their_own_language_and_the_word_is_secret_in_all() {
    let mut server = Server::start();
    std::fs::create_dir_all(server.path("config/packs")).unwrap();
    std::fs::write(
        server.path("config/packs/pets.words.csv"),
        format!("{PETS}bee,abeja,Biene\nfox,zorro,Fuchs"),
    )
    .unwrap();
    server.restart();
    let mut players =
        server.room("play doodle --friend --pack pets --rounds 1", ["ada", "bob", "cyd"]).await;
    players[0].send("language es").await;
    players[0].send("start").await;
    all_see(&mut players, |view| view["phase"] == "choosing").await;
    players[0].send("choose 1").await;
    all_see(&mut players, |view| view["phase"] == "drawing").await;

    let spanish = players[0].state["view"]["word"].as_str().unwrap().to_owned();
    let pack = std::fs::read_to_string(server.path("config/packs/pets.words.csv")).unwrap();
    let row = pack
        .lines()
        .map(|line| line.split(',').collect::<Vec<_>>())
        .find(|it| it[1] == spanish)
        .unwrap();
    assert_eq!(players[1].state["view"]["hint"], "_".repeat(row[0].len()));
    players[1].send("language de").await;
    players[1].send("look").await;
    players[1].state_where(|it| it["view"]["hint"] == "_".repeat(row[2].len())).await;
    for word in &row {
        assert!(players[0].refused(&format!("say {word}")).await.contains("give the word away"));
    }
    players[1].send(&format!("guess {spanish}")).await;
    players[1].state_where(|it| it["view"]["word"] == row[2]).await;
    players[2].send(&format!("guess {}", row[2])).await;
    players[2].state_where(|it| it["view"]["word"] == row[0] && it["view"]["scores"][2] == 2).await;
}

#[tokio::test]
async fn a_bingo_card_is_in_its_players_language() {
    let server = Server::start();
    let mut players = server.room("play bingo --friend --pack things", ["ada", "bob"]).await;
    players[1].send("language fr").await;
    players[1].next_of("notice").await;
    players[0].send("start").await;
    all_see(&mut players, |view| view["words"].is_array()).await;
    let things = include_str!("../../config/built-in-packs/things.words.txt");
    let [english, french] = players.map(|it| it.state["view"]["words"].as_array().unwrap().clone());
    for (english, french) in english.iter().zip(&french) {
        let mut rows = things.lines().map(|line| line.split('|').collect::<Vec<_>>());
        assert_eq!(french, rows.find(|row| english == row[0]).unwrap()[2]);
    }
}

#[tokio::test]
async fn an_evening_drops_what_needs_english_when_someone_changes_language() {
    let server = Server::start();
    let mut players = server.room("game-night --minutes 180", ["ada", "bob", "cyd", "dee"]).await;
    let needs_english = |state: &serde_json::Value| {
        ["rare-words", "five-letters"].map(|it| state["playlist"].to_string().contains(it))
    };
    players[0].state_where(|state| needs_english(state) == [true, true]).await;
    players[3].send("language es").await;
    players[0].state_where(|state| needs_english(state) == [false, false]).await;
}
