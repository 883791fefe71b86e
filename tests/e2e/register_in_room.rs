//! In a room too, a password is asked for, and no line carries one.

use crate::support::*;

async fn signs_in(server: &Server, name: &str, password: &str) -> bool {
    let client = Client { password: Some(password.into()), ..server.keyless(name) };
    client.json("whoami").await["name"] == name
}

#[tokio::test]
async fn a_second_word_registers_nobody_and_is_not_repeated() {
    let server = Server::start();
    for guest in [server.keyless("guest"), server.client("ada")] {
        let said = guest.pipe("play notakto --friend", b"register Ada Lovelace\n").await.text();
        assert!(said.contains("only a name") && !said.contains("Lovelace"), "{said}");
    }
    assert_eq!(server.count("players WHERE name IS NOT NULL"), 0);
}

#[tokio::test]
async fn a_program_is_asked_in_json_and_can_decline() {
    let server = Server::start();
    let mut guest = server.keyless("guest").stream("play notakto --friend").await;
    assert!(guest.refused("register ada\n!").await.contains("Nothing has changed"));
    for (line, answer) in [
        ("register ada", "Password:"),
        (" open  sesame", "Password again:"),
        (" open  sesame", "Your recovery code is"),
    ] {
        guest.send(line).await;
        assert!(guest.next_of("notice").await["text"].as_str().unwrap().contains(answer));
    }
    guest.state_where(|state| state["you"] == "ada").await;
    assert!(signs_in(&server, "ada", " open  sesame").await);
}

#[tokio::test]
async fn a_terminal_hides_what_is_typed_and_a_key_needs_no_password() {
    let server = Server::start();
    let mut terminal = server.keyless("guest").screen("play notakto --friend --plain").await;
    terminal.step("register ada\r", "Password:").await;
    terminal.step("hunter22\r", "Password again:").await;
    terminal.step("hunter22\r", "Welcome, ada").await;
    assert!(
        !terminal.output.text().contains("hunter") && signs_in(&server, "ada", "hunter22").await
    );
    let with_key = server.client("bob").pipe("play notakto --friend", b"register bob\n").await;
    assert!(with_key.text().contains("Welcome, bob"));
}
