//! Playing over a WebSocket. `tests/browser/` does the same with a real browser.

use serde_json::json;

use crate::support::*;

async fn in_lobby(server: &Server) -> Browser {
    let mut browser = Browser::open(server.web_port(), "&again=true", &[]).await.unwrap();
    browser.sees("Game night").await;
    browser
}

#[tokio::test]
async fn a_socket_from_another_site_is_forbidden() {
    let server = Server::with("[web]\npublic_url = \"https://Arcade.example.org/\"");
    let port = server.web_port();
    for origin in [
        "https://evil.example",
        "null",
        "http://127.0.0.1:1",
        "https://arcade.example.org.evil.example",
    ] {
        assert_eq!(Browser::open(port, "", &[("origin", origin)]).await.err(), Some(403));
    }
    let plain =
        Browser::open(port, "", &[("origin", &format!("http://127.0.0.1:{port}"))]).await.unwrap();
    assert!(plain.set_cookie.ends_with("HttpOnly; SameSite=Lax"));
    let secure =
        Browser::open(port, "", &[("origin", "https://arcade.example.org")]).await.unwrap();
    assert!(secure.set_cookie.starts_with("__Host-") && secure.set_cookie.ends_with("; Secure"));
}

#[tokio::test]
async fn a_browser_is_listed_by_a_hash_and_removing_it_ends_its_connections() {
    let server = Server::start();
    let ada = server.account("ada").await;
    let code = ada.json("link").await["code"].as_str().unwrap().to_owned();
    let mut browser = in_lobby(&server).await;
    browser.step(&format!("a↓↓\n{code}\n"), "Welcome, ada").await;
    let cookie = browser.cookie().to_owned();
    let mut second_tab =
        Browser::open(server.web_port(), "", &[("cookie", &cookie)]).await.unwrap();
    second_tab.sees("· ada").await;

    let keys = ada.json("keys").await;
    let fingerprint = keys["browsers"][0]["fingerprint"].as_str().unwrap();
    assert!(keys["keys"][1].is_null() && !ada.text("export").await.contains(&cookie[7..]));
    ada.text(&format!("remove-key {fingerprint}")).await;
    for tab in [&mut browser, &mut second_tab] {
        tab.sees("This browser has been removed").await;
    }
    Browser::open(server.web_port(), "", &[("cookie", &cookie)])
        .await
        .unwrap()
        .sees("Stay a guest")
        .await;
}

#[tokio::test]
async fn bans_mutes_and_the_limit_on_connections_hold() {
    let server = Server::with("[limits]\nconnections_per_address = 2\nexempt_loopback = false");
    let mut browser = in_lobby(&server).await;
    let name = format!("guest-{}", &browser.text().split_once("guest-").unwrap().1[..6]);
    let admin = server.client("admin").connect().await;
    assert_eq!(Browser::open(server.web_port(), "", &[]).await.err(), Some(503));

    admin.run(format!("admin mute {name}").as_bytes(), b"").await;
    browser.step("thello\n", "You have been muted").await;
    admin.run(format!("admin ban {name}").as_bytes(), b"").await;
    browser.sees("You are banned").await;
    eventually("it is told again", async || {
        let again = Browser::open(server.web_port(), "", &[("cookie", browser.cookie())]).await;
        match again {
            Ok(mut again) => again.sees("You are banned").await.contains("banned"),
            Err(_) => false,
        }
    })
    .await;
}

#[tokio::test]
async fn at_an_invitation_only_arcade_a_browser_gets_only_a_way_in() {
    let server = Server::with("invitation_only = true");
    let mut stranger = Browser::open(server.web_port(), "&again=true", &[]).await.unwrap();
    stranger.sees("invitation-only").await;
    stranger.press("q1\n").await;
    while stranger.receive().await {
        assert!(!stranger.text().contains("Game night"));
    }

    let invitation = server.client("admin").json("admin invite").await;
    let mut invited = Browser::open(server.web_port(), "", &[]).await.unwrap();
    let code = invitation["code"].as_str().or(invitation["invitation"].as_str()).unwrap();
    invited
        .step(&format!("↑\n{code}\nada\nlong-password\nlong-password\n"), "Your recovery code")
        .await;
    invited.step("\n", "Game night").await;
}

#[tokio::test]
async fn an_invitation_has_a_link_and_a_qr_code() {
    let server = Server::with("[web]\npublic_url = \"https://arcade.example.org\"");
    let ada = server.account("ada").await;
    let mut screen = ada.screen_on("play notakto --friend", ("xterm-256color", 120, 30), &[]).await;
    let code = screen.word_after("https://arcade.example.org/j/").await;
    screen.sees("█▀▀▀▀▀█").await;
    screen.step("i", "Copied").await;
    assert!(screen.clipboard().contains(&format!("\nhttps://arcade.example.org/j/{code}\n")));
}

#[tokio::test]
async fn a_stalled_browser_is_dropped_and_keeps_its_game() {
    let server = Server::with("[limits]\nstall_seconds = 1");
    let mut browser = in_lobby(&server).await;
    browser.step("3\n", "Arrow keys start").await;
    browser.press("d").await;
    // Nothing reads it from here on, so it answers no ping.
    eventually("it is dropped", async || server.status().await["online"] == 0).await;
    let mut again =
        Browser::open(server.web_port(), "&again=true", &[("cookie", browser.cookie())])
            .await
            .unwrap();
    again.sees("Continue Snake").await;
}

#[tokio::test]
async fn a_message_that_the_page_would_never_send_ends_only_that_connection() {
    let server = Server::start();
    let mut bystander = in_lobby(&server).await;
    for message in [
        json!({"nonsense": 1}),
        json!({"paste": "x".repeat(40_000)}),
        json!({"text": "x".repeat(30_000)}),
    ] {
        let mut browser = in_lobby(&server).await;
        browser.send(message).await;
        while browser.receive().await {}
    }
    bystander.send(json!({"resize": [0, 4_000_000_000u32]})).await;
    bystander.send(json!({"click": [65535, 65535]})).await;
    bystander.send(json!({"resize": [80, 24]})).await;
    bystander.send(json!({"button": "lobby.settings"})).await;
    bystander.sees("Theme").await;
    server.assert_checks_out();
}
