//! https with no proxy, from a test authority.

use std::fs;

use tempfile::TempDir;

use crate::{daemons::*, support::*};

fn certified(name: &str, port: u16, authority: u16) -> String {
    format!(
        "[web]\npublic_url = 'https://{name}:{port}'\ntls = 'acme'\nacme_contact = 'host@example.org'\n\
         acme_directory = 'https://localhost:{authority}/dir'\n"
    )
}

/// Pebble, behind the habits of Let's Encrypt.
struct Authority {
    port: u16,
    management: u16,
    mock: Mock,
    _pebble: Daemon,
}

impl Authority {
    async fn start(https_port: u16, seconds_valid: u32) -> Self {
        let (port, pebbles_port) = (free_port(), free_port());
        let (_pebble, management) = pebble(pebbles_port, https_port, seconds_valid).await;
        let mock = Mock::start("authority", &[], &[port, pebbles_port]).await;
        Self { port, management, mock, _pebble }
    }
}

#[tokio::test]
async fn the_mock_authority_answers_409_to_a_challenge_that_is_posted_twice() {
    let authority = Authority::start(free_port(), 3600).await;
    let challenge = format!("https://localhost:{}/chalZ/1", authority.port);
    assert!(!curl(&["-d", "{}", &challenge]).await.contains(" 409 "));
    assert!(curl(&["-d", "{}", &challenge]).await.contains(" 409 "));
    assert_eq!(authority.mock.events(""), ["validation", "conflict"]);
}

#[tokio::test]
async fn a_certificate_is_got_through_a_relay_and_renewed_and_kept_with_no_warning() {
    let (mut sshd, port) = (Sshd::new(), free_port());
    let authority = Authority::start(port, 20).await;
    sshd.start("GatewayPorts clientspecified").await;
    let config = certified("arcade.test", port, authority.port)
        + &format!("[relay]\nvia = '{}'\nssh_port = 'off'", sshd.via());
    let server = trusting_arcade(&config, &[]);
    sshd.authorize(&server).await;
    server.logs("got a certificate").await;

    let root = server.path("root.pem");
    curl(&[
        "--no-include",
        "-o",
        root.to_str().unwrap(),
        &format!("https://localhost:{}/roots/0", authority.management),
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
    assert_eq!(fs::read_dir(server.path("keys/acme")).unwrap().count(), 2);
    assert!(authority.mock.events("conflict").is_empty());
    let mut warnings = warnings(&server);
    warnings.retain(|line| !line.contains("the relay refuses the arcade's key"));
    assert_eq!(warnings, [""; 0]);
}

#[tokio::test]
async fn a_blocked_port_is_named_as_the_cause_and_costs_one_validation() {
    let port = free_port();
    let authority = Authority::start(port, 3600).await;
    let server = trusting_arcade(&certified("arcade.test", port, authority.port), &[]);
    server.logs("arcade.test must point here").await;
    let warning = warnings(&server).pop().unwrap();
    assert!(warning.contains(&format!("Failed to connect to 198.51.100.1:{port}")), "{warning}");
    assert!(warning.ends_with("Trying again in 2m"), "{warning}");
    assert_eq!(authority.mock.events(""), ["validation", "failure"]);
    assert_eq!(server.log().matches("certificate for").count(), 1, "{}", server.log());
}

#[tokio::test]
async fn a_blocked_port_is_named_too_if_the_authority_answers_at_once() {
    let (port, authority, pebbles_port) = (free_port(), free_port(), free_port());
    let _pebble = pebble(pebbles_port, port, 3600).await;
    let _mock = Mock::start("authority", &["hasty"], &[authority, pebbles_port]).await;
    let server = trusting_arcade(&certified("arcade.test", port, authority), &[]);
    server.logs("arcade.test must point here").await;
}

#[tokio::test]
async fn a_certificate_that_the_third_release_kept_is_served_with_no_authority() {
    // The name that it gave to arcade.test's, from an authority at port 1.
    let file = "keys/acme/cached_cert_W7dBviuQ_fUHbWt6CIZDwH2u7zyVXxUboSVcJ5OTbbA";
    let (home, port) = (TempDir::new().unwrap(), free_port());
    let pem = ["site.key", "site.pem", "ca.pem"].map(|it| fs::read(AUTHORITY.join(it)).unwrap());
    fs::create_dir_all(home.path().join("keys/acme")).unwrap();
    fs::write(home.path().join(file), pem.concat()).unwrap();
    let server = trusting_arcade_in(home, &certified("arcade.test", port, 1), &[]);
    let link = format!("https://localhost:{}/play", server.web_port());
    eventually("it is served", async || curl(&[&link]).await.contains("200 OK")).await;
    assert!(!server.log().contains("certificate"), "{}", server.log());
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
