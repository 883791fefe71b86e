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
    ada.sees("►8").await;
    for packet in
        [&b"\x1b]11;rgb:1a1a/1b1b/2626\x07\x1b["[..], b"C\x1bOC", b"t\xe6\x97", b"\xa5x\x08\r\n"]
    {
        ada.channel.data_bytes(packet).await.unwrap();
    }
    assert!(
        ada.wait_until("the line", |it| it.lines().any(|row| row.trim() == "ada: 日"))
            .await
            .contains("►1")
    );
    ada.step("\r\0", "Private hall").await;
    ada.step("?", "Esc closes").await;
    ada.press(ESC).await;
    ada.wait_until("no help", |screen| {
        !screen.contains("Esc closes") && screen.contains("Private hall")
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
    for text in ["NOTAKTO", "Two at one screen", "► Two at one screen", "ada's turn", " 7 "] {
        ada.click(text).await;
    }
    ada.sees("played A7").await;
    assert!(has_mouse(&ada));
    ada.step("m", "ssh -t").await;
    assert!(!has_mouse(&ada));
    ada.step(&["m!s", UP, UP, UP, UP, RIGHT].concat(), "Mouse        ◄ off").await;
    ada.step(&[DOWN, RIGHT].concat(), "Bell         ◄ on").await;
    let mut again = client.screen("play notakto --first them").await;
    again.sees("Your turn").await;
    assert!(!has_mouse(&again) && again.output.stdout.contains(&0x07));

    let mut bingo =
        server.client("bob").screen("play bingo --friend --daub manual --pace 30").await;
    bingo.step(ENTER, "Here: 1").await;
    bingo.press(ENTER).await;
    bingo.skip_briefing().await;
    bingo.sees("to go").await;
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

#[tokio::test]
async fn the_linux_console_gets_only_what_it_can_show() {
    let server = Server::start();
    let mut ada =
        server.account("ada").await.screen_on("play snake --friend", ("linux", 80, 25), &[]).await;
    let code = ada.word_after(" join ").await;
    let mut others = Vec::new();
    for number in 0..7 {
        others.push(server.client(&format!("snake{number}")).stream(&format!("join {code}")).await);
    }
    ada.sees("Here: 8").await;
    ada.press(ENTER).await;
    ada.skip_briefing().await;
    ada.sees("YOU").await;
    let sent = ada.output.stdout.utf8_chunks().next().unwrap().valid();
    assert!(sent.chars().all(|c| c.is_ascii() || "─│┌┐└┘├┤┬┴┼█░▒·".contains(c)), "{sent}");
    for (y, x) in (0..25).flat_map(|y| (0..80).map(move |x| (y, x))) {
        let ground = ada.terminal.screen().cell(y, x).unwrap().bgcolor();
        assert!(matches!(ground, vt100::Color::Default | vt100::Color::Idx(1..8)), "{ground:?}");
    }
}

#[tokio::test]
async fn a_terminals_name_is_read_in_full() {
    let server = Server::start();
    let ada = server.account("ada").await;
    for term in ["vt520", "xterm-256color-m"] {
        let mut screen = ada.screen_on("", (term, 80, 24), &[]).await;
        screen.sees("Leaderboard").await;
        assert!(!String::from_utf8_lossy(&screen.output.stdout).contains("38;"), "{term}");
    }
}

#[tokio::test]
async fn a_window_change_to_zero_is_ignored() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen_on("", ("xterm", 100, 30), &[]).await;
    ada.sees("quit").await;
    ada.channel.window_change(0, 0, 0, 0).await.unwrap();
    assert!(ada.step("t", "Enter send").await.lines().nth(29).unwrap().contains("Enter send"));
}

#[tokio::test]
async fn a_terminal_with_wide_box_characters_gets_ascii_and_keeps_its_script() {
    let server = Server::start();
    let mut ada = server.account("ada").await.screen("").await;
    ada.sees("╭").await;
    assert!(String::from_utf8_lossy(&ada.output.stdout).contains("\x1b[H─\x1b[6n"));
    let screen = ada.step("\x1b[1;3Rt日本", "Say: 日本").await;
    assert!(screen.replace("日本", "").is_ascii(), "{screen}");
}
