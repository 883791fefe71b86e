//! https with no proxy, from a test authority.

use crate::{daemons::*, support::*};

fn certified(name: &str, port: u16, authority: u16) -> String {
    format!(
        "[web]\npublic_url = 'https://{name}:{port}'\ntls = 'acme'\nacme_contact = 'host@example.org'\n\
         acme_directory = 'https://localhost:{authority}/dir'\n"
    )
}

#[tokio::test]
async fn a_certificate_is_got_through_a_relay_and_renewed_and_kept() {
    let (mut sshd, authority, port) = (Sshd::new(), free_port(), free_port());
    let (_pebble, management) = pebble(authority, port, 30).await;
    sshd.start("GatewayPorts clientspecified").await;
    let config = certified("arcade.test", port, authority)
        + &format!("[relay]\nvia = '{}'\nssh_port = 'off'", sshd.via());
    let server = trusting_arcade(&config, &[]);
    sshd.authorize(&server).await;
    server.logs("got a certificate").await;
    assert!(!server.log().contains("no certificate"), "it asked before the relay was up");

    let root = server.path("root.pem");
    curl(&[
        "--no-include",
        "-o",
        root.to_str().unwrap(),
        &format!("https://localhost:{management}/roots/0"),
    ])
    .await;
    let answer = curl(&[
        "--cacert",
        root.to_str().unwrap(),
        "-X",
        "POST",
        &format!("https://arcade.test:{port}/cookie"),
    ])
    .await;
    assert!(answer.contains("set-cookie: __Host-"), "{answer}");
    let plain = curl(&[&format!("http://arcade.test:{port}/seasons")]).await;
    assert!(plain.contains(&format!("location: https://arcade.test:{port}/seasons")), "{plain}");

    eventually("it is renewed", async || server.log().matches("got a certificate").count() > 1)
        .await;
    assert_eq!(std::fs::read_dir(server.path("keys/acme")).unwrap().count(), 2);
}

#[tokio::test]
async fn without_a_certificate_it_says_why_and_serves_ssh_and_its_own_machine() {
    let (authority, port) = (free_port(), free_port());
    let _pebble = pebble(authority, port, 3600).await;
    for (authority, cure) in
        [(authority, "arcade.test must point here"), (free_port(), "Check acme_directory")]
    {
        let server = trusting_arcade(&certified("arcade.test", port, authority), &[]);
        server.logs(cure).await;
        server.account("ada").await;
        assert_eq!(get(server.web_port(), "/play", &[]).await.status, 200);
    }
}
