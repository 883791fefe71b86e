//! SIGHUP, and the banners that it reads.

use std::fs;

use vt100::Color;

use crate::support::*;

async fn reload(server: &Server, logs: &str) {
    let before = server.log().matches(logs).count();
    server.send_signal("HUP");
    eventually(logs, async || server.log().matches(logs).count() > before).await;
}

#[tokio::test]
async fn a_reload_applies_what_it_can_names_the_rest_and_disturbs_nobody() {
    let server = Server::start();
    let mut playing = server.client("ada").stream("play notakto --local").await;
    let config = format!(
        "[server]\nadmins = [\"{}\"]\npublic_host = \"games.example.org\"\nlisten = \"127.0.0.1:9\"\n\
         [limits]\nsaved_games_per_player = 1\nhandshakes = 1\n",
        fingerprint(&key("bob"))
    );
    fs::write(server.path("config/arcade.toml"), config).unwrap();
    fs::write(server.path("config/welcome.txt"), "NEW SIGN").unwrap();
    reload(&server, "reloaded the config").await;
    assert!(
        server.log().contains("need a restart keys=\"server.listen, games, limits.handshakes\"")
    );
    fs::write(server.path("config/arcade.toml"), "[limits]\nconections = 1").unwrap();
    fs::write(server.path("config/welcome.txt"), "NOT THIS").unwrap();
    reload(&server, "arcade.toml, line 2").await;
    fs::remove_file(server.path("config/arcade.toml")).unwrap();
    reload(&server, "arcade.toml is missing").await;
    server.client("cyd").screen("").await.sees("NEW SIGN").await;
    assert!(server.client("bob").text("admin invite").await.contains("games.example.org"));
    server.client("admin").run("admin status").await.assert_failed(1, "Only the keys");
    server.client("ada").run("play snake --json").await.assert_failed(1, "1 unfinished game");
    playing.send("A4").await;
    playing.state_where(|state| state["view"]["moves"][0] == "A4").await;
}

#[tokio::test]
async fn a_banner_shows_its_colours_however_it_was_saved() {
    let server = Server::start();
    let art = "  \r\n\x1b[1;32mGAMES\x1b[0m \x1b[38;5;208mHÉRE\x1b[m   \r\n      \r\n";
    let utf16 =
        |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{art}").encode_utf16().flat_map(unit).collect();
    let with_credits = [art.as_bytes(), b"\x1aSAUCE00\xff\0"].concat();
    for bytes in [art.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), with_credits] {
        fs::write(server.path("config/welcome.txt"), bytes).unwrap();
        reload(&server, "reloaded the config").await;
        let mut screen = server.client("ada").screen("").await;
        let text = screen.sees("GAMES HÉRE").await;
        let (row, line) = (0..).zip(text.lines()).find(|(_, line)| line.contains("GAMES")).unwrap();
        assert_eq!(line.trim(), "GAMES HÉRE");
        let column = line.find('G').unwrap() as u16;
        let cell = |offset| screen.terminal.screen().cell(row, column + offset).unwrap();
        assert_eq!((cell(0).fgcolor(), cell(0).bold()), (Color::Idx(2), true));
        assert_eq!((cell(6).fgcolor(), cell(6).bold()), (Color::Idx(208), false));
    }
    for (bytes, cause) in
        [(&b"\n\xdb\xdb"[..], "line 2: expected text saved as UTF-8"), (b"H\0I\0", "UTF-16")]
    {
        fs::write(server.path("config/welcome.txt"), bytes).unwrap();
        assert_refused(server.home.path(), &["check"], cause);
    }
}

#[tokio::test]
async fn a_reload_to_invitation_only_sends_guests_away_with_their_games_kept() {
    let server = Server::start();
    let mut member = server.account("ada").await.stream("play notakto --local").await;
    let mut admin = server.client("admin").stream("play notakto --local").await;
    let playing = server.client("gus").stream("play notakto --local").await;
    let mut chatting = server.keyless("guest").screen("").await;
    chatting.sees("call you").await;
    let mut browser = Browser::in_lobby(server.web_port()).await;

    let path = server.path("config/arcade.toml");
    let open = fs::read_to_string(&path).unwrap();
    fs::write(&path, open.replace("[server]", "[server]\ninvitation_only = true")).unwrap();
    reload(&server, "reloaded the config").await;
    playing.end().await.assert_failed(1, "--invitation CODE. Your games are saved.");
    assert!(chatting.end().await.1.contains("invitation-only"));
    assert!(!browser.sees("invitation-only").await.contains("ssh -"));
    for stream in [&mut member, &mut admin] {
        stream.send("A4").await;
        stream.state_where(|state| state["view"]["moves"][0] == "A4").await;
    }

    let mut at_gate = Browser::open(server.web_port(), "", &[]).await.unwrap();
    at_gate.sees("I have an invitation").await;
    reload(&server, "reloaded the config").await;
    at_gate.tap("I have an invitation", "Use an invitation").await;
    let (gus, code) = (server.client("gus"), server.client("admin").json("admin invite").await);
    let code = code["code"].as_str().or(code["invitation"].as_str()).unwrap();
    gus.text(&format!("register gus --invitation {code}")).await;
    assert_eq!(gus.json("saves").await["saves"][0]["game"], "notakto");
}
