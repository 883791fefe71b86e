//! What real clients and terminals do.

use crate::support::*;

#[tokio::test]
async fn colours_and_characters_follow_the_client_and_not_the_server() {
    let server = Server::start();
    let ada = server.account("ada").await;
    for (term, variables, has, lacks) in [
        ("xterm", &[][..], "38;5;", "38;2;"),
        ("xterm", &[("COLORTERM", "truecolor")], "48;2;", "48;5;"),
        ("linux", &[], "36m", "38;"),
        ("xterm", &[("NO_COLOR", "1")], "╭", "38;"),
        ("xterm", &[("LANG", "C")], "38;5;", "╭"),
        ("vt100", &[], "+--", "38;"),
    ] {
        let mut screen = ada.screen_on("", (term, 80, 24), variables).await;
        screen.sees("quit").await;
        let sent = String::from_utf8_lossy(&screen.output.stdout);
        assert!(
            sent.contains(has) && !sent.contains(lacks) && (term != "vt100" || sent.is_ascii()),
            "{term} {variables:?}"
        );
    }
}

#[tokio::test]
async fn a_dumb_terminal_gets_lines() {
    let server = Server::start();
    let mut screen = server.account("ada").await.screen_on("", ("dumb", 80, 60), &[]).await;
    screen.sees("Type a command").await;
    screen.step("play notakto\r", "Your turn").await;
    screen.step("a4\r", "bot played").await;
    screen.press("!\r!\r").await;
    while screen.receive().await {}
    assert!(screen.output.status == Some(0) && !screen.output.stdout.contains(&0x1b));
}

#[tokio::test]
async fn odd_sizes_are_mended_clamped_or_explained() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let footer_row = async |columns, rows| {
        ada.screen_on("", ("xterm", columns, rows), &[])
            .await
            .sees("quit")
            .await
            .trim_end()
            .lines()
            .count()
    };
    assert_eq!(
        [footer_row(0, 0).await, footer_row(65535, 65535).await, footer_row(u32::MAX, 30).await],
        [24, 120, 30]
    );
    let mut small = ada.screen_on("", ("xterm", 20, 5), &[]).await;
    small.sees("least 40x16").await;
    small.resize(100, 30).await;
    small.sees("Leaderboard").await;
}

#[tokio::test]
async fn all_three_games_play_on_a_phone() {
    let server = Server::start();
    let ada = server.account("ada").await;
    for (game, keys, text) in [
        ("notakto --boards 6 --local", "f8", "played F8"),
        ("bingo --cards 3", "", "Bingo! "),
        ("snake --level easy", "sx", "(you)"),
    ] {
        ada.screen_on(&format!("play {game}"), ("xterm", 50, 20), &[]).await.step(keys, text).await;
    }
}

#[tokio::test]
async fn keys_survive_packet_boundaries_and_unasked_replies() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("").await;
    ada.sees("►1 BINGO").await;
    for packet in
        [&b"\x1b]11;rgb:1a1a/1b1b/2626\x07\x1b["[..], b"C\x1bOC", b"t\xe6\x97", b"\xa5x\x08\r\n"]
    {
        ada.channel.data_bytes(packet).await.unwrap();
    }
    assert!(
        ada.wait_until("the line", |it| it.lines().any(|row| row.trim() == "ada: 日"))
            .await
            .contains("►3 SNAKE")
    );
    ada.step("\r\0", "Battle anyone").await;
    ada.step("?", "Esc closes").await;
    ada.press(ESC).await;
    ada.wait_until("no help", |screen| {
        !screen.contains("Esc closes") && screen.contains("Battle anyone")
    })
    .await;
}

#[tokio::test]
async fn the_mouse_works_lets_go_of_the_invitation_and_can_be_turned_off() {
    let server = Server::start();
    let client = server.account("ada").await;
    let mut ada = client.screen("").await;
    let has_mouse = |it: &Emulator| {
        it.terminal.screen().mouse_protocol_mode() != vt100::MouseProtocolMode::None
    };
    for text in ["NOTAKTO", "Two at one keyboard", "► Two at one keyboard", " 7 "] {
        ada.click(text).await;
    }
    ada.sees("played A7").await;
    assert!(has_mouse(&ada));
    ada.step("m", "ssh -t").await;
    assert!(!has_mouse(&ada));
    ada.step(&["m!s", UP, UP, RIGHT].concat(), "Mouse        ◄ off").await;
    ada.step(&[DOWN, RIGHT].concat(), "Bell         ◄ on").await;
    let mut again = client.screen("play notakto --first them").await;
    again.sees("Your turn").await;
    assert!(!has_mouse(&again) && again.output.stdout.contains(&0x07));

    let mut bingo =
        server.client("bob").screen("play bingo --friend --daub manual --pace 30").await;
    bingo.step(ENTER, "to go").await;
    let top_row = bingo
        .text()
        .lines()
        .skip_while(|row| !row.contains("Your card"))
        .nth(3)
        .unwrap()
        .to_owned();
    let cells = top_row.split('┃').nth(1).unwrap().trim();
    bingo.click(cells).await;
    bingo
        .wait_until("an answer", |it| it.contains("has not been called") || it.contains("1 of 75"))
        .await;
}
