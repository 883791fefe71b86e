//! A key that was typed ahead dismisses nothing that is shown only once.

use std::time::Duration;

use crate::support::*;

/// Copying works only while the page is still there.
async fn copied(screen: &mut Emulator) -> String {
    screen.step("c", "Copied").await;
    screen.clipboard()
}

#[tokio::test]
async fn enter_twice_on_a_password_leaves_the_recovery_code_on_show() {
    let server = Server::start();
    let mut screen = server.keyless("ada").screen("").await;
    screen.step(&[UP, ENTER].concat(), "Choose a password").await;
    screen.press("hunter22\rhunter22\r\rq\r").await;
    let code = copied(&mut screen).await;
    screen.step(ENTER, "Welcome, ada").await;

    let mut laptop = server.client("laptop").screen("").await;
    laptop.press(&format!("{UP}\r{code}\r\r")).await;
    let recover = format!("recover {}", copied(&mut laptop).await);
    assert_eq!(server.client("phone").json(&recover).await["name"], "ada");
}

#[tokio::test]
async fn nor_does_a_browsers_second_key_but_a_later_one_goes_on() {
    let server = Server::start();
    let mut browser = Browser::open(server.web_port(), "", &[]).await.unwrap();
    browser.sees("What shall we call you?").await;
    browser.submit(&["ada"], "Choose a password").await;
    let typed =
        serde_json::json!({"page": browser.state["page"], "typed": ["hunter22", "hunter22"]});
    browser.send(serde_json::json!({"submit": typed})).await;
    browser.press("\nc").await;
    while !browser.cues.iter().any(|cue| cue["copy"].is_string()) {
        assert!(browser.receive().await && !browser.text().contains("Welcome, ada"));
    }

    let mut screen = server.client("bob").screen("").await;
    screen.step(ESC, "Game night").await;
    screen.step("a\rbob\r\r", "Your recovery code").await;
    // The time that it takes to see the page is the thing under test.
    tokio::time::sleep(Duration::from_secs(2)).await;
    screen.step(ENTER, "Welcome, bob").await;
}
