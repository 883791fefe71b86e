//! What is too long for a field is refused with the limit, and never cut and taken.

use crate::support::*;

const NAME: &str = "christopher_robinson";
const LIMIT: &str = "up to 16 characters";

#[tokio::test]
async fn a_long_name_is_refused_whether_typed_or_pasted() {
    let server = Server::start();
    for typed in [NAME.into(), format!("\x1b[200~{NAME}\x1b[201~"), "x".repeat(400)] {
        let mut screen = server.client("ada").screen("").await;
        screen.step(&format!("{typed}\r"), LIMIT).await;
    }
    let said = server.client("ada").pipe("account", format!("1\n{NAME}\n").as_bytes()).await;
    assert!(said.text().contains(LIMIT), "{}", said.text());
    assert_eq!(server.count("players WHERE name IS NOT NULL"), 0);
}

#[tokio::test]
async fn a_name_that_is_too_long_can_be_shortened() {
    let server = Server::start();
    let mut screen = server.client("ada").screen("").await;
    screen.step(&format!("{NAME}\r"), LIMIT).await;
    screen.step(&format!("{}\r", "\x7f".repeat("_robinson".len())), "Welcome, christopher").await;
    assert_eq!(server.client("ada").json("whoami").await["name"], "christopher");
}

#[tokio::test]
async fn so_is_a_long_password_or_nickname() {
    let server = Server::start();
    let mut screen = server.keyless("ada").screen("").await;
    screen.step(&[UP, ENTER].concat(), "Choose a password").await;
    let password = format!("\x1b[200~{}\x1b[201~\r", "p".repeat(129));
    screen.step(&password.repeat(2), "up to 128 characters").await;
    let mut screen = server.client("bob").screen("game-night").await;
    screen.step(&format!("{NAME}\r"), &format!("Nickname can have {LIMIT}")).await;
}

#[tokio::test]
async fn and_a_clubs_name() {
    let server = Server::start();
    let [mut ada] = server.room("play notakto --friend", ["ada"]).await;
    let name = "The Thursday Night Notakto Club";
    assert!(ada.refused(&format!("club {name}")).await.contains("up to 30 characters"));
    ada.send(&format!("club {}", &name[..30])).await;
    ada.state_where(|state| state["club"] == name[..30]).await;
}

#[tokio::test]
async fn and_an_announcement() {
    let server = Server::start();
    let (admin, line) = (server.client("admin"), format!("admin announce {}", "a".repeat(300)));
    admin.text(&line).await;
    admin.run(&format!("{line}b")).await.assert_failed(1, "up to 300 characters");
}
