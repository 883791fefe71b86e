//! A page that came without https, from another machine, neither shows a password field nor takes one.

use serde_json::json;

use crate::support::*;

const ELSEWHERE: [(&str, &str); 2] =
    [("host", "games.example:8222"), ("origin", "http://games.example:8222")];
const WHY: &str = "no https";

async fn from_elsewhere(server: &Server, to: &str) -> Browser {
    Browser::open(server.web_port(), to, &ELSEWHERE).await.unwrap()
}

#[track_caller]
fn assert_no_password(browser: &Browser) {
    let html = browser.html();
    let signs = ["type=\"password\"", "with a password", "Set a password", "Change the password"];
    assert!(!signs.iter().any(|sign| html.contains(sign)), "{html}");
}

/// Opens the Account page in another tab, and there the item.
async fn account_item(server: &Server, cookie: &str, item: &str, text: &str) -> Browser {
    let headers = [ELSEWHERE[0], ELSEWHERE[1], ("cookie", cookie)];
    let mut tab = Browser::open(server.web_port(), "&place=account", &headers).await.unwrap();
    tab.sees("Delete everything").await;
    assert_no_password(&tab);
    tab.tap(item, text).await;
    assert_no_password(&tab);
    tab
}

#[tokio::test]
async fn a_name_is_taken_with_a_recovery_code_alone_and_is_no_dead_end() {
    let server = Server::start();
    let mut first = from_elsewhere(&server, "").await;
    first.sees("What shall we call you?").await;
    assert_no_password(&first);
    assert!(first.text().contains(WHY));
    assert!(first.submit(&["ada"], "Your recovery code").await.contains(WHY));
    let code = first.handed_out();
    assert_eq!(server.count("players WHERE name = 'ada' AND password IS NULL"), 1);

    let mut linking = account_item(&server, first.cookie(), "Add another", "recovery code.").await;
    linking.submit(&[&code], "Sign in there").await;
    let mut second = from_elsewhere(&server, "").await;
    second.tap("Sign in with a code", "A link code from the Account").await;
    second.submit(&[&linking.handed_out()], "Welcome, ada").await;

    for browser in [&first, &second] {
        let mut leaving = account_item(&server, browser.cookie(), "Sign out", "Type yes").await;
        leaving.submit(&["yes"], "You have signed out").await;
    }
    let mut third = from_elsewhere(&server, "").await;
    third.tap("Sign in with a code", "A link code from the Account").await;
    third.submit(&[&code], "now spent").await;
    let mut deleting = account_item(&server, third.cookie(), "Delete", "Type ada").await;
    deleting.submit(&["ada", &third.handed_out()], "have been deleted").await;
}

#[tokio::test]
async fn an_accounts_password_is_no_proof_there() {
    let server = Server::start();
    let ada = server.client("ada");
    let code = ada.json("register ada").await["recovery_code"].take();
    ada.pipe("password", b"open sesame\nopen sesame\n").await;
    let mut browser = from_elsewhere(&server, "").await;
    browser.tap("Sign in with a code", "A link code from the Account").await;
    browser.submit(&[ada.json("link").await["code"].as_str().unwrap()], "Welcome, ada").await;
    for item in ["Add another", "Remove a key", "Delete"] {
        account_item(&server, browser.cookie(), item, "It takes your").await;
    }
    account_item(&server, browser.cookie(), "Sign out", "No password works").await;
    let mut tab = account_item(&server, browser.cookie(), "Replace the", "It takes your").await;
    tab.submit(&["open sesame"], "Wrong recovery code").await;
    tab.submit(&[code.as_str().unwrap()], "Keep this safe").await;
}

#[tokio::test]
async fn nor_does_a_room_ask_for_one() {
    let server = Server::start();
    let [ada] = server.room("play bingo --friend", ["ada"]).await;
    let first_sight = get(server.web_port(), &format!("/j/{}", ada.room()), &ELSEWHERE[..1]).await;
    assert!(first_sight.body.contains("with a code") && !first_sight.body.contains("a password"));
    let mut bob = from_elsewhere(&server, &format!("&room={}", ada.room())).await;
    bob.sees("What shall we call you?").await;
    assert_no_password(&bob);
    bob.submit(&["bob"], "~bob").await;
    bob.tap("Menu", "Back to the room").await;
    bob.tap("Sign in to my account", WHY).await;
    assert_no_password(&bob);
    bob.send(json!({"key": {"key": "Esc"}})).await;
    bob.tap("Menu", "Back to the room").await;
    bob.tap("Take a name", "3 to 16").await;
    bob.submit(&["bob"], "Your recovery code").await;
}

#[tokio::test]
async fn nor_does_an_invitation() {
    let server = Server::with("invitation_only = true");
    let invitation = server.client("admin").json("admin invite").await;
    let mut browser = from_elsewhere(&server, "").await;
    browser.sees("invitation-only").await;
    assert_no_password(&browser);
    browser.tap("I have an invitation", WHY).await;
    assert_no_password(&browser);
    browser.submit(&[invitation["code"].as_str().unwrap(), "ada"], "Your recovery code").await;
}

#[tokio::test]
async fn the_pages_origin_decides_whatever_a_proxy_says() {
    let server = Server::with("[web]\ntrusted_proxies = ['127.0.0.1']");
    for (origin, proto, next) in [
        ("https://games.example", "http", "Choose a password"),
        ("http://localhost", "http", "Choose a password"),
        ("http://games.example", "https", "Your recovery code"),
    ] {
        let host = origin.split_once("//").unwrap().1;
        let headers =
            [("origin", origin), ("x-forwarded-host", host), ("x-forwarded-proto", proto)];
        let mut browser = Browser::open(server.web_port(), "", &headers).await.unwrap();
        browser.sees("What shall we call you?").await;
        browser.submit(&["ada"], next).await;
    }
}
