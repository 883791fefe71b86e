//! Playing over a WebSocket. `tests/browser/` does the same with a real browser.

use serde_json::json;

use crate::support::*;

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
        assert_eq!(request(port, "POST", "/cookie", &[("origin", origin)]).await.status, 403);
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
    let mut browser = Browser::in_lobby(server.web_port()).await;
    browser.tap("Account", "Guests are not ranked").await;
    browser.tap("Sign in with a code", "A link code").await;
    browser.submit(&[&code], "Welcome, ada").await;
    let cookie = browser.cookie().to_owned();
    let mut second_tab =
        Browser::open(server.web_port(), "", &[("cookie", &cookie)]).await.unwrap();
    second_tab.sees("online · ada").await;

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
    let mut browser = Browser::in_lobby(server.web_port()).await;
    let name = format!("guest-{}", &browser.text().split_once("guest-").unwrap().1[..6]);
    let admin = server.client("admin").connect().await;
    assert_eq!(Browser::open(server.web_port(), "", &[]).await.err(), Some(503));

    admin.run(format!("admin mute {name}").as_bytes(), b"").await;
    browser.send(json!({"say": "hello"})).await;
    browser.sees("You have been muted").await;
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
    invited.tap("I have an invitation", "The host's code").await;
    invited.submit(&[code, "ada", "long-password", "long-password"], "Your recovery code").await;
    invited.step("c\n", "Game night").await;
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
    let mut browser = Browser::in_lobby(server.web_port()).await;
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
    let mut bystander = Browser::in_lobby(server.web_port()).await;
    for message in [
        json!({"nonsense": 1}),
        json!({"say": "x".repeat(40_000)}),
        json!({"tap": {"page": -1, "name": "pick", "value": "0"}}),
    ] {
        let mut browser = Browser::in_lobby(server.web_port()).await;
        browser.send(message).await;
        while browser.receive().await {}
    }
    let page = bystander.state["page"].clone();
    bystander.send(json!({"tap": {"page": page, "name": "game", "value": "255"}})).await;
    bystander.send(json!({"submit": {"page": page, "typed": ["x"]}})).await;
    bystander.tap("Settings", "Sound and alerts").await;
    server.assert_checks_out();
}

/// Notakto on one board, against ada, who has made the first move.
async fn in_a_duel(server: &Server, parameters: &str) -> (Lines, Browser) {
    let ada = server.account("ada").await.stream("play notakto --friend --boards 1").await;
    let to = format!("&room={}{parameters}", ada.room());
    let mut browser = Browser::open(server.web_port(), &to, &[]).await.unwrap();
    browser.sees("What shall we call you?").await;
    browser.submit(&["bob"], "ada").await;
    browser.skip_briefing().await;
    browser.find("A0").await;
    ada.send("A0").await;
    browser.sees("Your turn").await;
    (ada, browser)
}

#[tokio::test]
async fn a_tap_that_was_aimed_at_an_earlier_board_plays_nothing() {
    let server = Server::start();
    let (mut ada, mut browser) = in_a_duel(&server, "").await;
    let late = browser.find("A7").await;
    browser.tap("A1", "played A1").await;
    ada.send("A3").await;
    browser.sees("played A3").await;
    browser.send(late).await;
    browser.sees("That changed just before your tap").await;
    browser.tap("A4", "played A4").await;
    ada.state_where(|state| state["view"]["moves"] == json!(["A0", "A1", "A3", "A4"])).await;
}

#[tokio::test]
async fn what_players_write_reaches_a_page_as_text() {
    let server = Server::start();
    let (ada, mut browser) = in_a_duel(&server, "").await;
    ada.send("say <img src=x onerror=\"alert(1)\"> & bob").await;
    browser.sees("<img src=x onerror=\"alert(1)\"> & bob").await;
    assert!(!browser.html().contains("<img"));
    let sounds: Vec<_> =
        browser.cues.iter().filter_map(|cue| cue["alert"]["sound"].as_str()).collect();
    assert_eq!(sounds, ["turn", "mention"]);
}

#[tokio::test]
async fn a_tab_that_is_cut_off_comes_back_to_its_page_and_no_other_browser_does() {
    let server = Server::start();
    let (mut ada, mut browser) = in_a_duel(&server, "&tab=abc").await;
    browser.tap("Menu", "Back to the room").await;
    let cookie = browser.cookie().to_owned();
    drop(browser);
    ada.state_where(|state| state["party"][1]["away"] == true).await;

    let mut stranger = Browser::open(server.web_port(), "&tab=abc", &[]).await.unwrap();
    stranger.sees("Stay a guest").await;
    let mut again =
        Browser::open(server.web_port(), "&tab=abc", &[("cookie", &cookie)]).await.unwrap();
    again.tap("Back to the room", "Your turn").await;
    ada.state_where(|state| state["party"][1]["away"] == false).await;
}

#[tokio::test]
async fn an_export_is_a_download_of_what_the_command_gives() {
    let server = Server::start();
    let (ada, port) = (server.account("ada").await, server.web_port());
    let code = ada.json("link").await["code"].as_str().unwrap().to_owned();
    let mut browser = Browser::in_lobby(port).await;
    browser.tap("Account", "Guests are not ranked").await;
    browser.tap("Sign in with a code", "A link code").await;
    browser.submit(&[&code], "Welcome, ada").await;

    let download = get(port, "/export", &[("cookie", browser.cookie())]).await;
    assert!(download.head.contains("content-disposition: attachment"), "{}", download.head);
    assert_eq!(download.body.parse::<serde_json::Value>().unwrap(), ada.json("export").await);
    assert_eq!(get(port, "/export", &[]).await.status, 404);
}

#[tokio::test]
async fn an_invitation_has_the_link_that_the_browser_came_by() {
    let server = Server::start();
    let host = [("host", "games.example.net:8080"), ("origin", "http://games.example.net:8080")];
    let mut browser = Browser::open(server.web_port(), "&again=true", &host).await.unwrap();
    browser.tap("Game night", "What shall we call you?").await;
    browser.submit(&["bob"], "http://games.example.net:8080/j/").await;
}

#[tokio::test]
async fn assets_are_kept_for_good_only_under_their_hashed_names() {
    let server = Server::start();
    let (port, page) = (server.web_port(), get(server.web_port(), "/play", &[]).await);
    assert!(!page.head.contains("set-cookie"));
    let named = page.body.split('"').filter(|part| part.starts_with("/assets/"));
    let texts: Vec<_> = named.filter(|path| !path.ends_with(".png")).collect();
    assert_eq!(texts.len(), 4);
    for path in texts {
        let plain = format!("/assets/{}", path.split_once('-').unwrap().1);
        let (hashed, plain) = (get(port, path, &[]).await, get(port, &plain, &[]).await);
        assert!(hashed.head.contains("immutable") && plain.head.contains("no-cache"), "{path}");
        assert_eq!(hashed.body, plain.body);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn forty_people_at_one_address_open_a_link_together_and_all_take_names() {
    let server = Server::with("[limits]\nexempt_loopback = false");
    let arrive = async |number: usize| {
        let mut for_pages = Vec::new();
        while for_pages.len() < 4 {
            for_pages.push(dial(server.web_port()).await);
        }
        assert_eq!(get(server.web_port(), "/play", &[]).await.status, 200);
        let mut browser = Browser::open(server.web_port(), "", &[]).await.unwrap();
        browser.sees("What shall we call you?").await;
        browser.submit(&[&format!("worker{number}")], "Choose a password").await;
        browser.submit(&["open sesame", "open sesame"], "Your recovery code").await;
        (browser, for_pages)
    };
    futures::future::join_all((0..40).map(arrive)).await;
    assert_eq!(server.count("players WHERE name IS NOT NULL"), 40);
}

#[tokio::test]
async fn a_browser_from_elsewhere_is_offered_no_ssh_to_loopback() {
    let server = Server::start();
    assert!(get(server.web_port(), "/", &[]).await.body.contains("ssh -p"));
    assert!(
        !get(server.web_port(), "/", &[("host", "games.example")]).await.body.contains("ssh -p")
    );
    server.prints("For friends anywhere, add: --via").await;
}

#[tokio::test]
async fn coming_back_does_not_restart_the_idle_limit() {
    let server = Server::with("[limits]\nidle_seconds = 2");
    let first = Browser::open(server.web_port(), "&tab=abc", &[]).await.unwrap();
    let cookie = [("cookie", first.cookie())];
    eventually("it is idle", async || {
        let mut again = Browser::open(server.web_port(), "&tab=abc", &cookie).await.unwrap();
        // Less than the limit, so that no one connection reaches it.
        let stay = std::time::Duration::from_millis(500);
        // One that comes back just as the visit ends is closed without a word, and tries again.
        let _ = tokio::time::timeout(stay, async { while again.receive().await {} }).await;
        again.text().contains("You were idle")
    })
    .await;
}
