//! Whatever could take an account from its owner needs an ssh key, the password or the recovery code.

use crate::support::*;

/// An account with a key and no password, and its recovery code.
async fn owner(server: &Server, name: &str) -> (Client, String) {
    let client = server.client(name);
    let code = client.json(&format!("register {name}")).await["recovery_code"].take();
    (client, code.as_str().unwrap().into())
}

async fn link_code(owner: &Client) -> String {
    owner.json("link").await["code"].as_str().unwrap().into()
}

/// The cookie of a browser that is signed in.
async fn cookie_of(server: &Server, owner: &Client) -> String {
    let mut browser = Browser::open(server.web_port(), "", &[]).await.unwrap();
    browser.tap("Sign in with a code", "A link code from the Account").await;
    browser.submit(&[&link_code(owner).await], "Welcome, ").await;
    browser.cookie().into()
}

/// Opens an item of the Account page, which must ask for proof besides `others`.
async fn asking(server: &Server, cookie: &str, item: &str, others: usize) -> Browser {
    let headers = [("cookie", cookie)];
    let mut tab = Browser::open(server.web_port(), "&place=account", &headers).await.unwrap();
    let (tap, page) = (tab.find(item).await, tab.state["page"].clone());
    tab.send(tap).await;
    while tab.state["page"] == page {
        assert!(tab.receive().await);
    }
    assert_eq!(tab.html().matches("<input").count(), others + 1, "{item}: {}", tab.text());
    tab
}

#[tokio::test]
async fn a_cookie_deletes_nothing_and_removes_nothing() {
    let server = Server::start();
    let (ada, _) = owner(&server, "ada").await;
    ada.pipe("password", b"open sesame\nopen sesame\n").await;
    let cookie = cookie_of(&server, &ada).await;
    cookie_of(&server, &ada).await;
    for (item, word, done, left) in [
        ("Remove another browser", "yes", "is removed", 2),
        ("Remove a key", "yes", "is removed", 1),
        ("Delete", "ada", "have been deleted", 0),
    ] {
        let mut tab = asking(&server, &cookie, item, 1).await;
        tab.submit(&[word, "a guess"], "Wrong password").await;
        assert_eq!(server.count("keys"), left + 1);
        tab.submit(&[word, "open sesame"], done).await;
        assert_eq!(server.count("keys"), left);
    }
}

#[tokio::test]
async fn a_cookie_gives_an_account_with_no_password_neither_one_nor_a_code() {
    let server = Server::start();
    let (ada, mut code) = owner(&server, "ada").await;
    let (cookie, (_, anothers)) = (cookie_of(&server, &ada).await, owner(&server, "bob").await);
    for (item, others, done) in [
        ("Add another", &[][..], "Run this there"),
        ("Replace the", &[], "Keep this safe"),
        ("Set a password", &["open sesame", "open sesame"], "password is set"),
    ] {
        let mut tab = asking(&server, &cookie, item, others.len()).await;
        tab.submit(&[&[&*anothers], others].concat(), "Wrong recovery code").await;
        tab.submit(&[&[&*code], others].concat(), done).await;
        if item == "Replace the" {
            code = tab.handed_out();
        }
    }
}

#[tokio::test]
async fn nor_is_a_session_proved_by_a_link_code_or_by_another_accounts_password() {
    let server = Server::start();
    let ((ada, _), (bob, _)) = (owner(&server, "ada").await, owner(&server, "bob").await);
    bob.pipe("password", b"open sesame\nopen sesame\n").await;
    let guest = server.keyless("guest").stream("play notakto --friend").await;
    let by_password = Client { password: Some("open sesame".into()), ..server.keyless("bob") };
    let mut terminal = by_password.screen_on("--plain", ("xterm", 100, 200), &[]).await;
    terminal.step(&format!("{}\r", guest.rejoin()), "secret line").await;
    terminal.step(&format!("link {}\r", link_code(&ada).await), "Welcome, ada").await;
    terminal.press("!\r").await;
    let remove = format!("remove-key {}", fingerprint(&key("ada")));
    for (count, command) in
        (1..).zip(["delete-account ada", &remove, "link", "recovery-code", "password"])
    {
        terminal.press(&format!("{command}\r")).await;
        terminal.wait_until(command, |it| it.matches("Your recovery code:").count() == count).await;
        terminal.press("!\r").await;
    }
    assert_eq!(ada.json("whoami").await["name"], "ada");
}

#[tokio::test]
async fn a_connection_that_gave_the_password_is_not_asked_again() {
    let server = Server::start();
    let (ada, _) = owner(&server, "ada").await;
    ada.pipe("password", b"open sesame\nopen sesame\n").await;
    let by_password = Client { password: Some("open sesame".into()), ..server.keyless("ada") };
    by_password.text(&format!("remove-key {}", fingerprint(&key("ada")))).await;
    assert_eq!(by_password.json("delete-account ada").await["deleted"], "ada");
}
