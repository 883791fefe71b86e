//! `--via` and `--lan`.

use std::{fs, io::Write};

use serde_json::json;
use tokio::{io::AsyncWriteExt, process::Command};

use crate::{daemons::*, support::*};

const OPEN: &str = "GatewayPorts clientspecified";

/// The ports are the relay's, for ssh and for the web.
async fn relayed(sshd: &mut Sshd, lines: &str, config: &str) -> (Server, u16, u16) {
    let (ssh, web) = (free_port(), free_port());
    sshd.start(lines).await;
    let server = trusting_arcade(
        &format!("{config}\n[relay]\nssh_port = {ssh}\nweb_port = {web}"),
        &["--via", &sshd.via()],
    );
    sshd.authorize(&server).await;
    (server, ssh, web)
}

async fn in_a_room(client: &Client) -> serde_json::Value {
    client.stream("play notakto --friend").await.state_where(|_| true).await
}

#[tokio::test]
async fn players_come_through_a_relay_under_their_own_addresses() {
    let mut sshd = Sshd::new();
    let (server, ssh, web) =
        relayed(&mut sshd, OPEN, "log = 'debug'\n[limits]\npages_per_minute = 6").await;
    server.prints(&format!("friends: http://relay.test:{web}")).await;
    server.prints(&format!("or by ssh: ssh -p {ssh} relay.test")).await;
    let state = in_a_room(&Client { port: ssh, ..server.client("ada") }).await;
    let room = state["room"].as_str().unwrap();
    assert_eq!(state["join"], format!("ssh -t -p {ssh} relay.test join {room}"));
    assert_eq!(state["link"], format!("http://relay.test:{web}/j/{room}"));
    let (is_content, said) = doctor(&server).await;
    assert!(
        is_content && said.matches(": ok").count() == 3 && said.contains("cannot know"),
        "{said}"
    );

    let options = "-F none -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null -b 203.0.113.7 guest@relay.test admin status";
    Command::new("ssh")
        .args(["-np", &ssh.to_string()])
        .args(options.split(' '))
        .output()
        .await
        .unwrap();
    server.logs("address=203.0.113.7").await;
    // OpenSSH passes on any header, so a made-up one must not get round a limit.
    let mut answers = String::new();
    for number in 0..8 {
        answers += &curl(&[
            "-H",
            &format!("x-forwarded-for: 192.0.2.{number}"),
            &format!("http://relay.test:{web}/seasons"),
        ])
        .await;
    }
    assert!(answers.contains("200 OK") && answers.contains("429 Too Many"), "{answers}");
}

#[tokio::test]
async fn a_changed_host_key_is_refused_and_the_arcade_goes_on() {
    let mut sshd = Sshd::new();
    let (server, ssh, _) = relayed(&mut sshd, OPEN, "").await;
    server.prints("or by ssh").await;
    sshd.make_host_key("ecdsa");
    sshd.start(OPEN).await;
    server.logs("host key has changed").await;
    assert!(tokio::net::TcpStream::connect(("127.0.0.1", ssh)).await.is_err());
    server.account("ada").await;

    fs::remove_file(server.path("keys/relay_known_hosts")).unwrap();
    eventually("it is back", async || doctor(&server).await.0).await;
    let backup = server.path("backup.tar");
    host(server.home.path(), &["backup", backup.to_str().unwrap()]);
    let listed = String::from_utf8(
        Command::new("tar").arg("-tf").arg(backup).output().await.unwrap().stdout,
    )
    .unwrap();
    assert!(
        listed.contains("keys/relay\n") && listed.contains("keys/relay_known_hosts"),
        "{listed}"
    );
}

#[tokio::test]
async fn a_relay_that_binds_only_loopback_is_in_no_invitation_and_is_named_as_the_cause() {
    let mut sshd = Sshd::new();
    let (server, ..) = relayed(&mut sshd, "", "").await;
    server.logs("GatewayPorts").await;
    assert_finds(doctor(&server).await, "bound only loopback");
    assert!(!in_a_room(&server.client("ada")).await.to_string().contains("relay.test"));
}

#[tokio::test]
async fn each_bad_relay_gets_one_line_and_the_arcade_serves_locally() {
    let (mut sshd, web_server) = (Sshd::new(), trusting_arcade("", &[]));
    let refusing = relayed(&mut sshd, "AllowTcpForwarding no", "").await.0;
    let via = |via: String| trusting_arcade("", &["--via", &via]);
    for (server, line) in [
        (via("nowhere.test".into()), "no machine has that name"),
        (via(format!("relay.test:{}", free_port())), "nothing listens there"),
        (
            via(format!("localhost:{}", web_server.web_port())),
            "Check that an SSH server is at that port",
        ),
        (refusing, "Set ssh_port under [relay]"),
    ] {
        server.logs(line).await;
        server.account("ada").await;
        assert_finds(doctor(&server).await, "it has given no port");
        assert_eq!(server.log().matches(line).count(), 1, "{}", server.log());
    }
}

#[tokio::test]
async fn a_relay_may_choose_the_ports() {
    let mut sshd = Sshd::new();
    sshd.start(OPEN).await;
    let server = trusting_arcade(
        &format!("[relay]\nvia = '{}'\nssh_port = 0\nweb_port = 'off'", sshd.via()),
        &[],
    );
    sshd.authorize(&server).await;
    let line = server.prints("friends: ssh -p").await;
    let port = line.split(' ').nth(3).unwrap().parse().unwrap();
    assert!(in_a_room(&Client { port, ..server.client("ada") }).await["link"].is_null());
}

#[tokio::test]
async fn one_player_who_stalls_or_floods_holds_up_no_other() {
    let mut sshd = Sshd::new();
    let (server, ssh, web) = relayed(&mut sshd, OPEN, "").await;
    server.prints("or by ssh").await;
    let mut ada = Client { port: ssh, ..server.client("ada") }.stream("play notakto --local").await;
    // Its answers are far more than every buffer on the way holds, and it reads none.
    let (mut stalled, request) =
        (dial(web).await, "GET /assets/preview.png HTTP/1.1\r\nhost: a\r\n\r\n");
    stalled.write_all(request.repeat(400).as_bytes()).await.unwrap();
    // It is dropped part of the way through.
    let flood = async {
        for _ in 0..1000 {
            stalled.write_all(request.repeat(1000).as_bytes()).await?;
        }
        std::io::Result::Ok(())
    };
    let play = async {
        for (at, square) in ["A0", "B1", "C2", "A5"].into_iter().enumerate() {
            ada.send(square).await;
            ada.state_where(|state| state["view"]["moves"][at] == square).await;
        }
    };
    let _ = tokio::join!(tokio::time::timeout(PATIENCE / 20, flood), play);
    ada.send("B6").await;
    ada.state_where(|state| state["view"]["moves"][4] == "B6").await;
}

/// The service is sshd, which prints a file as it grows, and nginx, which adds TLS and the client's address.
#[tokio::test]
async fn a_tunnel_services_own_address_is_found_among_others_and_followed() {
    let (mut sshd, https, forwarded, other) =
        (Sshd::new(), free_port(), free_port(), trusting_arcade("", &[]));
    let banner = sshd.folder.path().join("banner");
    let (another_arcade, first) =
        (format!("http://localhost:{}", other.web_port()), format!("https://first.test:{https}"));
    fs::write(&banner, format!("Docs: https://docs.test:{https}/faq\r\n\x1b[32m{first}\x1b[0m is yours\r\nSee {another_arcade}\r\n")).unwrap();
    let _front = nginx(https, &super::proxies::guides_lines(forwarded, "/")).await;
    sshd.start(&format!("ForceCommand tail -f {}", banner.display())).await;
    let config = format!(
        "[limits]\npages_per_minute = 6\n[relay]\nssh_port = 'off'\nweb_port = {forwarded}"
    );
    let server = trusting_arcade(&config, &["--via", &sshd.via()]);
    sshd.authorize(&server).await;
    assert_eq!(server.prints("friends: ").await, format!("friends: {first}"));

    let mut ada = server.client("ada").stream("play notakto --friend").await;
    let state = ada.state_where(|_| true).await;
    assert_eq!(
        [&state["join"], &state["link"]],
        [&json!(null), &json!(format!("{first}/j/{}", ada.room()))]
    );
    let mut screen = server.account("bob").await.screen("play notakto --friend").await;
    assert!(!screen.sees("Send your friends this link").await.contains("ssh"));
    assert!(doctor(&server).await.0);
    let mut answers = String::new();
    for _ in 0..8 {
        answers += &curl(&[&first]).await;
    }
    assert!(answers.contains("429 Too Many") && !answers.contains("ssh -"), "{answers}");

    let mut banner = fs::File::options().append(true).open(banner).unwrap();
    writeln!(banner, "Now https://second.test:{https}.").unwrap();
    server.prints(&format!("friends: https://second.test:{https}")).await;
}

#[tokio::test]
async fn on_a_home_network_the_link_and_its_qr_code_are_printed() {
    let server = trusting_arcade("", &["--lan"]);
    let link = server.prints("friends: http://192.168.7.2:").await.replace("friends: ", "");
    server.prints("█▀▀▀▀▀█").await;
    assert!(curl(&[&link]).await.contains("Play in the browser"));
    assert!(in_a_room(&server.client("ada")).await["link"].as_str().unwrap().starts_with(&link));
}

#[tokio::test]
async fn a_slow_service_that_carries_only_the_web_is_waited_for_and_codes_come_with_its_link() {
    let (mut sshd, https, forwarded) = (Sshd::new(), free_port(), free_port());
    let link = format!("https://first.test:{https}");
    sshd.start(&format!("ForceCommand echo {link}")).await;
    let config = format!(
        "invitation_only = true\n[relay]\nssh_port = {}\nweb_port = {forwarded}",
        free_port()
    );
    let server = trusting_arcade(&config, &["--via", &sshd.via()]);
    sshd.authorize(&server).await;
    server.logs("Nor does any address").await;
    let _front = nginx(https, &super::proxies::guides_lines(forwarded, "/")).await;
    server.prints(&format!("friends: {link}")).await;
    let invitation = server.client("admin").text("admin invite").await;
    assert!(invitation.contains(&link) && !invitation.contains("ssh"), "{invitation}");
}

#[tokio::test]
async fn the_doctor_finds_a_web_port_that_was_refused() {
    let (mut sshd, taken) = (Sshd::new(), free_port());
    let _squatter = std::net::TcpListener::bind(("0.0.0.0", taken)).unwrap();
    sshd.start(&format!("{OPEN}\nAddressFamily inet")).await;
    let config = format!("[relay]\nssh_port = {}\nweb_port = {taken}", free_port());
    let server = trusting_arcade(&config, &["--via", &sshd.via()]);
    sshd.authorize(&server).await;
    server.prints("friends: ssh").await;
    assert_finds(doctor(&server).await, "no port for the web");
}
