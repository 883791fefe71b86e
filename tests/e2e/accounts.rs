use serde_json::{Value, json};

use crate::support::*;

fn word(value: &Value) -> &str {
    value.as_str().unwrap()
}

async fn assert_password(server: &Server, name: &str, password: &str) {
    let client = Client { password: Some(password.into()), ..server.keyless(name) };
    assert_eq!(client.json("whoami").await["name"], name);
}

/// Runs `password`, with the proof that it will ask for.
async fn set_password(client: &Client, proof: Option<&str>, new: &str) -> Output {
    let lines: String = proof.into_iter().chain([new, new]).flat_map(|it| [it, "\n"]).collect();
    client.pipe("password --json", lines.as_bytes()).await
}

fn recovery_code_in(text: &str) -> &str {
    text.split_once("recovery code is ").expect(text).1.split_whitespace().next().unwrap()
}

async fn with_password(server: &Server, name: &str) -> Client {
    let mut screen = server.keyless(name).screen("").await;
    screen.sees("► Stay a guest").await;
    screen.step(&[UP, ENTER].concat(), "Choose a password").await;
    screen.step("hunter22\rhunter23\r", "differ").await;
    screen.step("hunter22\rhunter22\r", "Your recovery code").await;
    screen.step(COPY_AND_GO_ON, &format!("Welcome, {name}")).await;
    Client { password: Some("hunter22".into()), ..server.keyless(name) }
}

#[tokio::test]
async fn getting_in_follows_the_table() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, with_password(&server, "bob").await);
    let who = async |client: &Client| client.json("whoami").await;
    assert_eq!(who(&Client { login: "bob".into(), ..ada.clone() }).await["name"], "ada");
    let as_guest = Client { login: "guest".into(), ..ada };
    assert!(who(&as_guest).await["guest"] == true && who(&as_guest).await != who(&as_guest).await);
    let stranger = Client { login: "ada".into(), ..server.client("stranger") };
    assert!(who(&stranger).await["guest"] == true && who(&stranger).await == who(&stranger).await);
    assert!(bob.connect().await.prompted && who(&bob).await["name"] == "bob");
    assert_eq!(who(&server.keyless("bob")).await["guest"], true);
    assert!(Client { password: Some("hunter23".into()), ..bob }.try_connect().await.is_none());
    assert!(!server.keyless("ada").connect().await.prompted);
    let mut insistent = connect(dial(server.port).await).await.unwrap();
    assert!(insistent.authenticate_password("ada", "anything").await.unwrap().success());
    assert!(server.log().contains("refused a sign-in") && !server.log().contains("hunter2"));
}

#[tokio::test]
async fn names_are_checked_and_a_guest_keeps_their_results() {
    let server = Server::start();
    let (_, guest) = (server.account("Ada").await, server.client("bob"));
    guest.pipe("play snake --json", b"x\n").await;
    assert_eq!(guest.board("snake --bots").await, []);
    guest.run("register aDA").await.assert_failed(1, "The name Ada is taken");
    guest.run("register guest-1").await.assert_failed(1, "reserved");
    guest.run("register 'a b'").await.assert_failed(1, "3 to 16");
    server.keyless("cy").run("register cyd").await.assert_failed(1, "needs an ssh key");
    server.account("bob").await.run("register other").await.assert_failed(1, "already bob");
    assert_eq!(guest.board("snake --bots").await, [("bob".into(), 0)]);
}

#[tokio::test]
async fn a_second_machine_joins_by_password_or_by_a_code_that_works_once() {
    let server = Server::start();
    let ada = with_password(&server, "ada").await;
    let mut laptop = server.client("laptop").screen("").await;
    laptop.step(&[DOWN, DOWN, ENTER, "ada\rwrong!\r"].concat(), "Wrong password").await;
    laptop.step("hunter22\r", "Welcome, ada").await;
    let link = format!("link {}", word(&ada.json("link").await["code"]).to_lowercase());
    assert_eq!(server.client("phone").json(&link).await["name"], "ada");
    server.client("thief").run(&link).await.assert_failed(1, "wrong, used or out of date");
    assert_eq!(ada.json("keys").await["keys"].as_array().unwrap().len(), 2);

    let lingering = server.client("laptop").connect().await;
    ada.text(&format!("remove-key {}", fingerprint(&key("laptop")))).await;
    assert_eq!(laptop.end().await, (Some(1), "This key has been removed from the account.".into()));
    assert!(lingering.run(b"whoami", b"").await.text().contains("a guest"));
}

#[tokio::test]
async fn a_recovery_code_is_hashed_and_good_once_and_the_last_way_in_stays() {
    let server = Server::start();
    let code = server.client("ada").json("register ada").await["recovery_code"].clone();
    let remove = format!("remove-key {}", fingerprint(&key("ada")));
    server.client("ada").run(&remove).await.assert_failed(1, "last way in");
    assert_eq!(
        server.count(&format!(
            "players WHERE length(recovery) = 64 AND recovery NOT LIKE '%{}%'",
            &word(&code)[..4]
        )),
        1
    );
    let recover = format!("recover {}", word(&code));
    assert_eq!(server.client("new").json(&recover).await["name"], "ada");
    server.client("thief").run(&recover).await.assert_failed(1, "wrong");
    server.client("new").text(&remove).await;
    assert_eq!(
        server.client("ada").json("whoami").await["guest"],
        true,
        "the founding key is only a key"
    );
    assert_ne!(server.client("new").json("recovery-code").await["recovery_code"], code);
}

#[tokio::test]
async fn export_has_everything_and_deleting_leaves_nothing() {
    let server = Server::start();
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    ada.pipe("play snake --json", b"x\n").await;
    ada.text("friend bob").await;
    let code = ada.stream("play notakto --friend").await.room();
    let mut his = bob.stream(&format!("join {code}")).await;
    let export = ada.json("export").await;
    for part in ["keys", "friends", "saves", "matches", "results"] {
        assert_eq!(export[part].as_array().unwrap().len(), 1, "{part}");
    }
    ada.run("delete-account bob").await.assert_failed(1, "give your own name");
    ada.text("delete-account ada").await;
    assert_eq!(his.result().await["result"]["winners"][0], "bob");
    assert_eq!(ada.json("whoami").await["guest"], true);
    assert_eq!(
        (bob.board("snake --bots").await, server.count("keys"), server.count("matches")),
        (vec![], 1, 1)
    );
    assert_eq!(bob.json("history").await["matches"][0]["opponents"][0], "(gone)");
    server.account("ada").await;
    server.assert_checks_out();
}

#[tokio::test]
async fn a_recovery_code_says_that_it_is_spent_and_a_screen_gives_a_new_one() {
    let server = Server::start();
    let code = server.client("ada").json("register ada").await["recovery_code"].take();
    let mut laptop = server.client("laptop").screen("").await;
    laptop.step(&format!("{UP}\r{}\r", code.as_str().unwrap()), "now spent").await;
    laptop.step("c", "Copied").await;
    laptop.step(ENTER, "Welcome, ada").await;
    assert!(
        server
            .client("phone")
            .text(&format!("recover {}", laptop.clipboard()))
            .await
            .contains("now spent")
    );
}

async fn on_account_page(server: &Server) -> Browser {
    let mut browser = Browser::in_lobby(server.web_port()).await;
    browser.tap("Account", "Guests are not ranked").await;
    browser
}

async fn using_code(server: &Server, code: &Value, answer: &str) -> Browser {
    let mut browser = on_account_page(server).await;
    browser.tap("Sign in with a code", "A link code").await;
    browser.submit(&[word(code)], answer).await;
    browser
}

#[tokio::test]
async fn without_a_key_a_name_takes_a_password_and_comes_with_a_recovery_code() {
    let server = Server::start();
    let mut browser = Browser::open(server.web_port(), "", &[]).await.unwrap();
    browser.sees("What shall we call you?").await;
    browser.submit(&["a"], "3 to 16").await;
    browser.submit(&["ada"], "Choose a password").await;
    let refusal = browser.submit(&["open sesame", "open sesamy"], "differ").await;
    assert_eq!(server.count("players WHERE name IS NOT NULL"), 0);
    let welcome = browser.submit(&["open sesame", "open sesame"], "Your recovery code").await;
    assert!(!(refusal + &welcome).contains("key"));

    let guest = server.keyless("guest").connect().await;
    let in_room = guest
        .run(b"play notakto --friend", b"register bob\nopen sesame\nopen sesame\n")
        .await
        .text();
    for (name, code) in [("ada", &*browser.handed_out()), ("bob", recovery_code_in(&in_room))] {
        assert_password(&server, name, "open sesame").await;
        assert_eq!(server.client(name).json(&format!("recover {code}")).await["name"], name);
    }
}

#[tokio::test]
async fn a_name_taken_under_account_comes_with_a_recovery_code() {
    let server = Server::start();
    let mut screen = server.client("ada").screen("").await;
    screen.sees("What shall we call you?").await;
    screen.step(ESC, "Game night").await;
    screen.step("a\rada\r", "Your recovery code").await;
    screen.step("c", "Copied").await;
    screen.step(ENTER, "Welcome, ada").await;
    let recover = format!("recover {}", screen.clipboard());
    assert_eq!(server.client("phone").json(&recover).await["name"], "ada");
}

#[tokio::test]
async fn an_account_is_not_left_on_a_cookie_alone_unsaid() {
    let server = Server::start();
    let ada = server.account("ada").await;
    using_code(&server, &ada.json("link").await["code"], "Welcome, ada").await;
    let remove = format!("remove-key {}", fingerprint(&key("ada")));
    ada.run(&remove).await.assert_failed(1, "set a password");

    let reset = server.client("admin").json("admin reset-access ada").await;
    let mut browser = using_code(&server, &reset["recovery_code"], "now spent").await;
    let fresh = browser.handed_out();
    browser.step("c\n", "Set a password under Account").await;
    browser.tap("Account", "Easily lost").await;
    browser.tap("Set a password", "from any machine").await;
    browser.submit(&[&fresh, "open sesame", "open sesame"], "Your password is set").await;
    assert_password(&server, "ada", "open sesame").await;
    assert_eq!(ada.json(&format!("recover {fresh}")).await["name"], "ada");
}

/// A browser on the Account page.
async fn signed_in_browser(server: &Server, name: &str, password: &str) -> Browser {
    let mut browser = on_account_page(server).await;
    browser.tap("Sign in with a password", "will remember you").await;
    browser.submit(&[name, password], &format!("Welcome, {name}")).await;
    browser.tap("Account", "Change the password").await;
    browser
}

#[tokio::test]
async fn changing_a_password_takes_the_old_one_and_signs_the_others_out() {
    let server = Server::start();
    let founder = server.keyless("guest").connect().await;
    founder.run(b"play notakto --friend", b"register ada\nhunter22\nhunter22\n").await;
    let by_password = Client { password: Some("hunter22".into()), ..server.keyless("ada") };
    let link = format!("link {}", word(&by_password.json("link").await["code"]));
    server.client("ada").text(&link).await;
    let unused_link = format!("link {}", word(&by_password.json("link").await["code"]));
    let mut with_key = server.client("ada").stream("play notakto --local").await;
    let with_password = by_password.stream("play notakto").await;
    let mut other = signed_in_browser(&server, "ada", "hunter22").await;

    let mut own = signed_in_browser(&server, "ada", "hunter22").await;
    own.tap("Change the password", "Current").await;
    own.submit(&["a guess", "new words", "new words"], "Wrong password").await;
    assert_eq!(by_password.json("whoami").await["name"], "ada");
    own.submit(&["hunter22", "new words", "new words"], "password sessions are signed out").await;

    other.sees("password was changed").await;
    with_password.end().await.assert_failed(1, "password was changed");
    founder.run(b"whoami", b"").await.assert_failed(1, "connect again");
    server.client("thief").run(&unused_link).await.assert_failed(1, "out of date");
    for (browser, shown) in [(&other, "Stay a guest"), (&own, "· ada")] {
        let cookie = [("cookie", browser.cookie())];
        Browser::open(server.web_port(), "", &cookie).await.unwrap().sees(shown).await;
    }
    with_key.send("A4").await;
    with_key.state_where(|state| state["view"]["moves"][0] == "A4").await;
    let by_password = Client { password: Some("new words".into()), ..by_password };
    set_password(&by_password, Some("a guess"), "other words").await.assert_failed(1, "Wrong");
    assert_eq!(set_password(&by_password, Some("new words"), "other words").await.status, Some(0));
}

#[tokio::test]
async fn a_key_or_the_recovery_code_stands_in_for_a_forgotten_password() {
    let server = Server::start();
    let ada = server.client("ada");
    let code = ada.json("register ada").await["recovery_code"].take();
    for password in ["forgotten", "forgotten again"] {
        assert_eq!(set_password(&ada, None, password).await.status, Some(0));
    }
    let recovered = using_code(&server, &code, "now spent").await;
    let (spent, fresh) = (word(&code), recovered.handed_out());
    let others = server.client("bob").json("register bob").await["recovery_code"].take();
    let (cookie, port) = ([("cookie", recovered.cookie())], server.web_port());
    for (proof, answer) in [(spent, "Wrong"), (word(&others), "Wrong"), (&fresh, "is changed")] {
        let mut browser = Browser::open(port, "&place=account", &cookie).await.unwrap();
        browser.tap("Change the password", "Current").await;
        browser.submit(&[proof, "remembered", "remembered"], answer).await;
    }

    let mut browser = signed_in_browser(&server, "ada", "remembered").await;
    browser.tap("Change the password", "Current").await;
    browser.submit(&[&fresh, "once more", "once more"], "password is changed").await;
    assert_password(&server, "ada", "once more").await;
}

#[tokio::test]
async fn no_command_line_takes_a_password() {
    let server = Server::start();
    let grace = server.client("grace");
    grace.run("register Grace Hopper").await.assert_failed(2, "Hopper");
    assert_eq!(server.count("players WHERE name IS NOT NULL"), 0);
    grace.run("password").await.assert_failed(1, "take a name first");
    grace.text("register Grace").await;
    for line in ["password 'my pass#1'", "password --old a b newpass123", "link --password a b"] {
        grace.run(line).await.assert_failed(2, "unexpected argument");
    }
    grace.run("password").await.assert_failed(1, "Nothing has changed");
    grace.pipe("password", b"old words\nnew words\nnew words\n").await.assert_failed(1, "differ");
    assert_eq!(server.count("players WHERE password IS NOT NULL"), 0);
}

#[tokio::test]
async fn a_password_is_the_whole_line_exactly_as_typed() {
    let server = Server::start();
    let (mut ada, mut old) = (server.account("ada").await, None);
    for new in ["my pass#1", "'quoted' \"twice\"", r" --back\slash  é "] {
        assert_eq!(set_password(&ada, old, new).await.text(), "{\"has_password\":true}\n");
        assert_password(&server, "ada", new).await;
        ada = Client { password: Some(new.into()), ..server.keyless("ada") };
        old = Some(new);
    }
}

#[tokio::test]
async fn a_terminal_shows_nothing_of_a_password() {
    let server = Server::start();
    let mut terminal = server.keyless("guest").screen("--plain").await;
    terminal.sees("Type a command").await;
    terminal.step("register ada\r", "Password:").await;
    terminal.step("hunter2x\x7f2\r", "Password again:").await;
    terminal.step("hunter22\r", "Welcome, ada").await;
    let shown = terminal.step("whoami\r", "whoami\nada").await;
    assert!(!shown.contains("hunter"), "{shown}");
    assert_password(&server, "ada", "hunter22").await;
}

#[tokio::test]
async fn a_session_that_is_ended_at_the_question_sets_no_password() {
    let server = Server::start();
    let (ada, phone) = (server.account("ada").await, server.client("phone"));
    phone.text(&format!("link {}", word(&ada.json("link").await["code"]))).await;
    let mut asked = phone.screen("password").await;
    asked.step("hunter22\r", "again:").await;
    ada.text(&format!("remove-key {}", fingerprint(&key("phone")))).await;
    let (status, shown) = asked.end().await;
    assert!(status == Some(1) && shown.contains("has been removed"), "{shown}");
    assert_eq!(server.count("players WHERE password IS NOT NULL"), 0);
}

#[tokio::test]
async fn a_browser_signs_in_with_a_password_and_signs_out() {
    let server = Server::start();
    let ada = with_password(&server, "ada").await;
    let mut browser = signed_in_browser(&server, "ada", "hunter22").await;
    assert!(ada.json("keys").await["browsers"][0].is_object());
    browser.tap("Sign out", "You have signed out").await;
    let cookie = [("cookie", browser.cookie())];
    Browser::open(server.web_port(), "", &cookie).await.unwrap().sees("Stay a guest").await;
    assert_eq!(ada.json("keys").await["browsers"], json!([]));
}

#[tokio::test]
async fn a_cookie_alone_makes_no_code_that_would_get_round_the_password() {
    let server = Server::start();
    with_password(&server, "ada").await;
    for (item, answer) in [("Add another", "Run this there"), ("Replace the", "Keep this safe")] {
        let mut browser = signed_in_browser(&server, "ada", "hunter22").await;
        browser.tap(item, "Give your password").await;
        browser.submit(&["guess"], "Wrong password").await;
        browser.submit(&["hunter22"], answer).await;
    }
}

#[tokio::test]
async fn signing_in_waits_for_a_match_against_that_account() {
    let server = Server::start();
    let (ada, laptop) = (with_password(&server, "ada").await, server.client("laptop"));
    let link = format!("link {}", word(&ada.json("link").await["code"]));
    let recover = format!("recover {}", word(&ada.json("recovery-code").await["recovery_code"]));
    let hers = ada.stream("play notakto --friend").await;
    let mut guest = laptop.stream(&format!("join {}", hers.room())).await;
    hers.send("A4").await;
    guest.state_where(|state| state["view"]["your_turn"] == true).await;
    let reason = format!("room {}: finish or resign", hers.room());
    for line in [&link, &recover] {
        laptop.run(line).await.assert_failed(1, &reason);
    }
    assert!(guest.refused(&link).await.contains(&reason));
    let mut screen = laptop.screen("").await;
    screen.step(&[DOWN, DOWN, ENTER, "ada\rhunter22\r"].concat(), &reason).await;
    assert_eq!(server.count("matches WHERE finished IS NULL"), 1);

    guest.send("resign").await;
    guest.result().await;
    assert_eq!(laptop.json(&link).await["name"], "ada");
    assert_eq!(server.client("phone").json(&recover).await["name"], "ada");
}

#[tokio::test]
async fn a_round_in_a_public_hall_holds_up_no_sign_in() {
    let server = Server::start();
    let (ada, laptop) = (server.account("ada").await, server.client("laptop"));
    let hall = "play bingo --hall pair";
    let _seated = (ada.stream(hall).await, laptop.stream(hall).await);
    eventually("both have a seat", async || server.count("seats WHERE player NOT NULL") == 2).await;
    let link = format!("link {}", word(&ada.json("link").await["code"]));
    assert_eq!(laptop.json(&link).await["name"], "ada");
}
