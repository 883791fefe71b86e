//! After an account is deleted or banned, or something is struck or wiped, no viewer of any kind is
//! sent it again.

use serde_json::{Value, json};

use crate::support::*;

const NAMES: [&str; 4] = ["ada", "bob", "cyd", "zorba"];
const ZORBA: usize = 3;
const OPEN_TALES: &str = "play tall-tales --pack open-prompts --rounds 1";
const STROKE: &str = "line 13,17 201,77";
/// As JSON has it, and as a page's picture does.
const DRAWING: [&str; 2] = ["201,77", "201 77"];

#[track_caller]
fn assert_lacks(seen: &str, gone: &[&str]) {
    for text in gone {
        assert!(!seen.contains(text), "{text} is in:\n{seen}");
    }
}

/// One viewer of each kind, all looking on.
struct Onlookers {
    json: [Lines; 2],
    plain: Lines,
    screens: [Emulator; 2],
    browsers: [Browser; 2],
}

impl Onlookers {
    async fn of(server: &Server, room: &str) -> Self {
        let (wes, watch) = (server.client("wes"), format!("watch {room}"));
        let display = format!("{watch} --display");
        let open = async |to: String| Browser::open(server.web_port(), &to, &[]).await.unwrap();
        let mut onlookers = Self {
            json: [wes.stream(&watch).await, wes.stream(&display).await],
            plain: wes.lines(&watch).await,
            screens: [wes.screen(&watch).await, wes.screen(&display).await],
            browsers: [
                open(format!("&room={room}&watch=true")).await,
                open(format!("&display={room}")).await,
            ],
        };
        onlookers.plain.until(room).await;
        for screen in &mut onlookers.screens {
            screen.sees(room).await;
        }
        for browser in &mut onlookers.browsers {
            browser.sees(room).await;
        }
        onlookers
    }

    /// All that each has in front of them, or is sent on asking, once the speaker's mark has come.
    async fn see(&mut self, speaker: &Lines, mark: &str) -> String {
        speaker.send(&format!("say {mark}")).await;
        let mut seen = String::new();
        for stream in &mut self.json {
            stream.until(mark).await;
            stream.send("look").await;
            seen += &stream.next_of("state").await.to_string();
        }
        self.plain.until(mark).await;
        self.plain.send("look\npicture\nwho\nstandings\nhelp").await;
        seen += &self.plain.until("this list").await;
        for screen in &mut self.screens {
            seen += &screen.sees(mark).await;
        }
        for browser in &mut self.browsers {
            browser.sees(mark).await;
            seen += &browser.html();
        }
        seen
    }
}

/// What those who were there all along and those who come later are shown.
async fn shown_to_all(server: &Server, speaker: &Lines, early: &mut Onlookers) -> String {
    let seen = early.see(speaker, "mark-2").await;
    seen + &Onlookers::of(server, &speaker.room()).await.see(speaker, "mark-3").await
}

/// Every moment of its replay, for each of these players, and their exports.
async fn stored_of(server: &Server, id: &Value, names: &[&str]) -> String {
    let mut seen = String::new();
    for name in names {
        for command in [format!("replay {id}"), format!("replay {id} --json"), "export".into()] {
            seen += &server.client(name).text(&command).await;
        }
    }
    seen
}

async fn voting(server: &Server) -> [Lines; 4] {
    all_write(server.room(OPEN_TALES, NAMES).await).await
}

/// Zorba's answer is rude.
async fn all_write(mut players: [Lines; 4]) -> [Lines; 4] {
    players[0].send("start").await;
    for (player, answer) in players.iter_mut().zip(["soup", "rain", "mud", "rude answer"]) {
        player.phase("playing").await;
        player.send(&format!("write {answer}")).await;
    }
    for player in &mut players {
        player.state_where(|state| state["view"]["phase"] == "voting").await;
    }
    players
}

fn number_of(text: &str, player: &Lines) -> usize {
    let answers = player.state["view"]["answers"].as_array().unwrap();
    1 + answers.iter().position(|answer| answer == text).unwrap()
}

async fn vote_and_finish(players: &mut [Lines]) -> Value {
    for (player, text) in players.iter().zip(["rain", "soup", "soup", "soup"]) {
        player.send(&format!("vote {}", number_of(text, player))).await;
    }
    players[0].result().await
}

/// Zorba, who is the host, has drawn a line.
async fn drawing(server: &Server) -> [Lines; 3] {
    let mut players = server.room("play doodle --rounds 1", ["zorba", "ada", "bob"]).await;
    players[0].send(&format!("start\nchoose 1\n{STROKE}")).await;
    players[1].state_where(|state| state["view"]["strokes"][0].is_object()).await;
    players
}

/// Before it is taken away, each of these must be on show, or the test would prove nothing.
async fn watch(server: &Server, speaker: &Lines, on_show: &[&str]) -> Onlookers {
    let mut onlookers = Onlookers::of(server, &speaker.room()).await;
    let seen = onlookers.see(speaker, "mark-1").await;
    assert!(on_show.iter().all(|text| seen.contains(text)), "{on_show:?} in:\n{seen}");
    onlookers
}

#[tokio::test]
async fn a_struck_answer_is_in_no_view_replay_or_export() {
    let server = Server::start();
    let mut players = voting(&server).await;
    let mut onlookers = watch(&server, &players[0], &["rude answer"]).await;
    players[0].send(&format!("strike {}", number_of("rude answer", &players[0]))).await;
    let own = players[ZORBA].state_where(|state| state.to_string().contains("struck")).await;
    assert_lacks(&own.to_string(), &["rude"]);
    assert_lacks(&shown_to_all(&server, &players[0], &mut onlookers).await, &["rude"]);

    let end = vote_and_finish(&mut players).await;
    assert_eq!(end["view"]["scores"], json!([3, 1, 0, 0]));
    let stored = stored_of(&server, &end["match"], &NAMES).await;
    assert!(stored.contains("soup"));
    assert_lacks(&stored, &["rude"]);
    server.assert_checks_out();
}

#[tokio::test]
async fn a_wiped_drawing_and_its_guesses_are_in_no_view_replay_or_export() {
    let server = Server::start();
    let [mut zorba, mut ada, bob] = drawing(&server).await;
    bob.send("guess rude guess").await;
    ada.state_where(|state| state["view"]["guesses"][0].is_object()).await;
    let gone = [DRAWING[0], DRAWING[1], "rude guess"];
    let mut onlookers = watch(&server, &ada, &gone).await;
    zorba.send("wipe").await;
    ada.state_where(|state| state["view"]["choices"].is_array()).await;
    assert_lacks(&shown_to_all(&server, &ada, &mut onlookers).await, &gone);

    ada.send("choose 1\nline 5,5 99,98\nresign").await;
    ada.state_where(|state| state["view"]["turn"] == 3).await;
    bob.send("resign").await;
    let stored = stored_of(&server, &zorba.result().await["match"], &["zorba", "ada", "bob"]).await;
    assert!(stored.contains("99,98"), "the other drawings stay");
    assert_lacks(&stored, &gone);
    server.assert_checks_out();
}

#[tokio::test]
async fn a_deleted_players_answer_is_not_put_to_the_vote() {
    let server = Server::start();
    let mut players = server.room(OPEN_TALES, NAMES).await;
    players[0].send("start").await;
    players[ZORBA].phase("playing").await;
    players[ZORBA].send("write rude answer").await;
    players[0].state_where(|state| state["view"]["acted"][ZORBA] == true).await;
    server.client("zorba").json("delete-account zorba").await;
    for (player, answer) in players.iter().zip(["soup", "rain", "mud"]) {
        player.send(&format!("write {answer}")).await;
    }
    let voting = players[0].state_where(|state| state["view"]["phase"] == "voting").await;
    assert_eq!(voting["view"]["answers"].as_array().unwrap().len(), 3, "{voting}");
}

#[tokio::test]
async fn an_answer_that_goes_with_its_writer_is_not_put_down_to_the_host() {
    let server = Server::start();
    let players = voting(&server).await;
    let mut reader = server.client("reader").lines(&format!("watch {}", players[0].room())).await;
    reader.until("rude answer").await;
    server.client("zorba").json("delete-account zorba").await;
    let told = reader.until("its votes do not count").await;
    assert!(told.contains("has gone with its writer") && !told.contains("struck"), "{told}");
}

#[tokio::test]
async fn a_player_who_is_deleted_during_a_vote_leaves_no_name_answer_or_line() {
    let mut server = Server::start();
    let mut players = voting(&server).await;
    players[ZORBA].send("say rude line").await;
    players[0].next_of("chat").await;
    let gone = ["zorba", "rude answer", "rude line"];
    let mut onlookers = watch(&server, &players[0], &gone).await;
    server.client("zorba").json("delete-account zorba").await;
    assert_lacks(&shown_to_all(&server, &players[0], &mut onlookers).await, &gone);

    server.restart();
    let ada = server.client("ada").stream(&format!("join {}", players[0].room())).await;
    assert_lacks(&Onlookers::of(&server, &ada.room()).await.see(&ada, "mark-4").await, &gone);
    server.assert_checks_out();
}

#[tokio::test]
async fn a_player_who_is_deleted_after_doodle_leaves_no_name_or_drawing() {
    let server = Server::start();
    let [mut zorba, mut ada, bob] = drawing(&server).await;
    let drawn = zorba.state_where(|state| state["view"]["word"].is_string()).await;
    let word = drawn["view"]["word"].as_str().unwrap();
    ada.send(&format!("guess {word}")).await;
    bob.send(&format!("guess {word}")).await;
    ada.state_where(|state| state["view"]["phase"] == "reveal").await;
    bob.send("resign").await;
    ada.send("resign").await;
    let id = ada.result().await["match"].clone();
    let gone = ["zorba", DRAWING[0], DRAWING[1]];
    let mut onlookers = watch(&server, &ada, &gone[..2]).await;
    let mut replay = server.client("bob").screen(&format!("replay {id}")).await;
    replay.sees("zorba").await;

    server.client("zorba").json("delete-account zorba").await;
    assert_lacks(&shown_to_all(&server, &ada, &mut onlookers).await, &gone);
    assert_lacks(&replay.sees("went with a player's account").await, &gone);
    server.assert_checks_out();
}

#[tokio::test]
async fn a_banned_players_chat_and_work_go_and_their_result_stays() {
    let server = Server::start();
    let mut players = voting(&server).await;
    let end = vote_and_finish(&mut players).await;
    players[ZORBA].send("say rude line").await;
    players[0].next_of("chat").await;
    let mut lobby = server.client("zorba").screen("").await;
    lobby.sees("Game night").await;
    lobby.step("trude in the lobby\r", "zorba: rude in the lobby").await;
    let mut open_lobby = server.client("bob").screen("").await;
    open_lobby.sees("rude in the lobby").await;
    let mut onlookers = watch(&server, &players[0], &["rude answer", "rude line"]).await;

    server.client("admin").json("admin ban zorba").await;
    assert_lacks(&shown_to_all(&server, &players[0], &mut onlookers).await, &["rude"]);
    assert_lacks(&Browser::in_lobby(server.web_port()).await.html(), &["rude"]);
    open_lobby.wait_until("a clean chat", |screen| !screen.contains("rude")).await;
    let stored = stored_of(&server, &end["match"], &NAMES[..ZORBA]).await;
    assert!(stored.contains(&end["result"]["places"].to_string()));
    assert_lacks(&stored, &["rude"]);
    server.assert_checks_out();
}

#[tokio::test]
async fn a_guest_who_expires_takes_their_answer_and_leaves_the_others_their_replay() {
    let mut server = Server::start();
    let [ada, bob, cyd] = server.room(OPEN_TALES, ["ada", "bob", "cyd"]).await;
    let guest = server.keyless("guest").stream(&format!("join {} --name zorba", ada.room())).await;
    let mut players = all_write([ada, bob, cyd, guest]).await;
    let id = vote_and_finish(&mut players).await["match"].clone();
    assert!(stored_of(&server, &id, &["ada"]).await.contains("rude answer"));

    server.kill();
    let age = "UPDATE players SET seen = seen - 31 * 86400 WHERE name IS NULL";
    server.database().execute_batch(age).unwrap();
    server.restart();
    eventually("the guest expires", async || server.count("players WHERE name IS NULL") == 0).await;
    let stored = stored_of(&server, &id, &NAMES[..ZORBA]).await;
    assert!(stored.contains("\"mud\": cyd wrote it"), "{stored}");
    assert_lacks(&stored, &["zorba", "rude"]);
    assert_eq!(
        server.client("cyd").json("export").await["writings"][0]["moves"][0]["write"],
        "mud"
    );
    server.assert_checks_out();
}

#[tokio::test]
async fn a_deleted_watchers_lines_go_from_a_room_that_they_had_left() {
    let server = Server::start();
    let mut ada = server.account("ada").await.stream("play doodle").await;
    let watcher = server.account("zorba").await.stream(&format!("watch {}", ada.room())).await;
    watcher.send("say rude line").await;
    ada.next_of("chat").await;
    watcher.leave().await;
    let mut onlookers = watch(&server, &ada, &["zorba", "rude line"]).await;
    server.client("zorba").json("delete-account zorba").await;
    assert_lacks(&shown_to_all(&server, &ada, &mut onlookers).await, &["zorba", "rude"]);
}
