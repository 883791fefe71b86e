use crate::support::*;

#[tokio::test]
async fn bad_lines_are_named_harmless_ones_understood_and_play_goes_on() {
    let server = Server::start();
    let input =
        [&b"\r\n a 4 \r\nA4\nA9\nresing\n\xff\n"[..], &[b'x'; 300_000], b"\nb0\nlook"].concat();
    let output = server.client("ada").pipe("play notakto --local --boards 2", &input).await;
    let (text, name) = (output.text(), server.client("ada").json("whoami").await["name"].clone());
    let expected = "This is line mode. Add -t to the ssh command for the full screen.
Notakto: 2 boards, one screen. You are NAME. Type help for the commands.
Match 1: NAME and Player 2.
Board A is empty.
Board B is empty.
NAME's turn.
NAME played A4.
Player 2's turn.
A4 is already marked.
'A9' is not a square: that is a board's letter and a cell from 0 to 8, such as A4.
'resing' is not a command here; help lists them. Did you mean 'resign'?
That line is not valid UTF-8.
That line is over 4096 bytes, the limit.
Player 2 played B0.
NAME's turn.
Board A has X on 4.
Board B has X on 0.
NAME's turn.
";
    assert_eq!(
        (output.status, text.replace(name.as_str().unwrap(), "NAME").as_str()),
        (Some(0), expected)
    );
}

#[tokio::test]
async fn the_rules_come_before_the_answer_to_a_line_that_was_typed_ahead() {
    let server = Server::start();
    // Many times, since a wrong order would be a matter of luck.
    for pair in 0..20 {
        let mut host =
            server.client(&format!("host{pair}")).lines("play notakto --friend --json").await;
        let room = host.next_of("state").await["room"].as_str().unwrap().to_owned();
        let guest = server.client(&format!("guest{pair}"));
        let told = guest.pipe(&format!("join {room} --json"), b"resign\n").await.text();
        let (before, _) = told.split_once("resigned").unwrap();
        assert!(before.contains("kills the last board loses"), "{told}");
    }
}

#[tokio::test]
async fn a_long_line_is_refused_before_it_ends() {
    let server = Server::start();
    let mut ada = server.client("ada").stream("play notakto").await;
    ada.channel.data_bytes(vec![b'x'; 4097]).await.unwrap();
    assert!(ada.next_of("error").await["message"].as_str().unwrap().contains("4096"));
    ada.send("").await;
    assert!(ada.play_out().await["result"]["winners"].is_array());
}

#[tokio::test]
async fn a_screen_reader_and_a_full_screen_meet_in_one_match() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("play notakto --friend --boards 1").await;
    let code = ada.word_after(" join ").await;
    let mut bob = server.account("bob").await.lines(&format!("JOIN {}", code.to_lowercase())).await;
    ada.skip_briefing().await;
    bob.until("ada's turn").await;
    ada.sees("Your turn").await;
    ada.press("a0").await;
    assert_eq!(bob.until("Your turn").await, "ada played A0.\nYour turn.\n");
    bob.send("A1").await;
    ada.sees("bob played A1").await;
    ada.press("a2").await;
    assert!(
        bob.until("Type again")
            .await
            .contains("ada played A2. Board A is dead.\nada killed the last board. You win.\n")
    );
    assert_eq!(server.client("bob").board("notakto").await, [("bob".into(), 1)]);
}

#[tokio::test]
async fn bingo_is_told_in_sentences() {
    let server = Server::start();
    let mut ada = server.account("ada").await.lines("play bingo --friend --pace 0.05").await;
    ada.until("Type start").await;
    ada.send("start").await;
    let told = ada.until("Type again").await;
    for sentence in [
        "Get any row, column or diagonal.",
        "Row 3: ",
        ", on your card. 1 to go.",
        "Bingo! You win 10 tickets in ",
    ] {
        assert!(told.contains(sentence), "{told}");
    }
    assert!(told.is_ascii() && !told.contains('\x1b'));
}

#[tokio::test]
async fn watch_and_replay_outlive_their_input() {
    let server = Server::start();
    let mut ada = server.account("ada").await.stream("play notakto --boards 1").await;
    let mut watcher = server.keyless("guest").stream(&format!("watch {}", ada.room())).await;
    assert_eq!(watcher.refused("A4").await, "You are only watching");
    watcher.channel.eof().await.unwrap();
    let end = ada.play_out().await;
    assert_eq!(watcher.result().await["view"]["boards"], end["view"]["boards"]);
    let replay = server.client("ada").text("replay 1 --json").await;
    let last: serde_json::Value = serde_json::from_str(replay.lines().last().unwrap()).unwrap();
    assert_eq!(
        (&last["view"], &last["result"]["winners"]),
        (&end["view"], &end["result"]["winners"])
    );
    assert_eq!(replay.lines().count(), end["view"]["moves"].as_array().unwrap().len() + 1);
}
