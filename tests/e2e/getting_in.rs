//! Relays, certificates, signals, and clients that take their time.

use std::time::Duration;

use russh::{
    Sig,
    keys::{
        PrivateKeyWithHashAlg,
        ssh_key::certificate::{Builder, CertType},
    },
};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpListener,
    sync::watch,
};

use crate::support::*;

async fn through_relay(server: &Server, header: &[u8]) -> Option<russh::client::Handle<Trusting>> {
    let mut stream = dial(server.port).await;
    for piece in header.chunks(7) {
        stream.write_all(piece).await.ok()?;
        tokio::task::yield_now().await;
    }
    let mut ssh = connect(stream).await.ok()?;
    ssh.authenticate_none("guest").await.ok()?.success().then_some(ssh)
}

fn binary_header(last_byte: u8) -> Vec<u8> {
    let addresses = [192, 0, 2, last_byte, 127, 0, 0, 1, 0, 9, 0, 22];
    [&b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c"[..], &addresses].concat()
}

const ONE_EACH: &str =
    "log = \"debug\"\n[limits]\nconnections_per_address = 1\nexempt_loopback = false";

#[tokio::test]
async fn a_relay_must_name_its_client_and_limits_follow_that_name() {
    let server = Server::with(&format!("proxy_protocol = [\"127.0.0.0/8\"]\n{ONE_EACH}"));
    let text_header = b"PROXY TCP4 192.0.2.1 127.0.0.1 9 22\r\n";
    let _first = through_relay(&server, text_header).await.unwrap();
    let _second = through_relay(&server, &binary_header(2)).await.unwrap();
    let _third = through_relay(&server, b"PROXY TCP6 2001:db8::1 ::1 9 22\r\n").await.unwrap();
    let _relay_itself = through_relay(&server, b"PROXY UNKNOWN\r\n").await.unwrap();
    assert!(through_relay(&server, &binary_header(1)).await.is_none());
    assert!(server.log().contains("address=192.0.2.1 why=\"Too many"), "{}", server.log());
    let endless = [b"PROXY ".to_vec(), vec![b'x'; 500]].concat();
    for bad in [&b""[..], b"PROXY TCP4 nobody 127.0.0.1 9 22\r\n", &endless] {
        assert!(through_relay(&server, bad).await.is_none());
    }
}

#[tokio::test]
async fn nobody_elses_header_is_believed() {
    let server = Server::with(&format!("proxy_protocol = [\"10.0.0.1\"]\n{ONE_EACH}"));
    let _first = through_relay(&server, b"").await.unwrap();
    assert!(through_relay(&server, b"PROXY TCP4 192.0.2.1 127.0.0.1 9 22\r\n").await.is_none());
    assert!(!server.log().contains("192.0.2.1"));
}

#[tokio::test]
async fn a_certificate_signs_in_as_its_key_whatever_it_claims() {
    let server = Server::start();
    server.account("ada").await;
    server.account("bob").await;
    let mut builder = Builder::new([7; 16], key("ada").public_key().clone(), 0, 1 << 40).unwrap();
    builder.cert_type(CertType::User).unwrap().valid_principal("bob").unwrap();
    let certificate = builder.sign(&*key("bob")).unwrap();
    let mut ssh = connect(dial(server.port).await).await.unwrap();
    let signer = PrivateKeyWithHashAlg::new(key("ada"), None);
    assert!(ssh.authenticate_openssh_cert("bob", signer, certificate).await.unwrap().success());
    let (mut channel, mut output) = (ssh.channel_open_session().await.unwrap(), Output::default());
    channel.exec(false, "whoami").await.unwrap();
    while output.receive(&mut channel).await {}
    assert_eq!(output.text(), "ada\n");
}

#[tokio::test]
async fn a_clients_signal_ends_its_session_and_keeps_the_game() {
    let server = Server::start();
    let ada = server.client("ada");
    let mut screen = ada.screen("play notakto --local --boards 6").await;
    screen.step("a4", "played A4").await;
    screen.channel.signal(Sig::INT).await.unwrap();
    assert_eq!(
        screen.end().await,
        (Some(1), "Your client sent a signal. Your games are saved.".into())
    );
    for (signal, square) in [(Sig::TERM, "B4"), (Sig::KILL, "C4")] {
        let mut lines = ada.stream("resume").await;
        lines.channel.signal(Sig::USR1).await.unwrap();
        lines.send(square).await;
        lines.state_where(|state| state["view"]["moves"].to_string().contains(square)).await;
        lines.channel.signal(signal).await.unwrap();
        lines.end().await.assert_failed(1, "sent a signal");
    }
    assert_eq!(ada.stream("resume").await.state["view"]["moves"][2], "C4");
}

/// A way to the server that carries nothing back while it is frozen, as a client with no thread
/// of its own reads nothing while it thinks.
async fn freezable(server: &Server, name: &str) -> (Client, watch::Sender<bool>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let client = Client { port: listener.local_addr().unwrap().port(), ..server.client(name) };
    let (freeze, mut frozen) = watch::channel(false);
    let (mut from_server, mut to_server) = dial(server.port).await.into_split();
    tokio::spawn(async move {
        let (mut from_client, mut to_client) = listener.accept().await.unwrap().0.into_split();
        tokio::spawn(async move { tokio::io::copy(&mut from_client, &mut to_server).await });
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = from_server.read(&mut bytes).await {
            let _ = frozen.wait_for(|frozen| !frozen).await;
            let _ = to_client.write_all(&bytes[..count]).await;
        }
    });
    (client, freeze)
}

#[tokio::test]
async fn a_program_may_think_for_long_but_a_frozen_screen_or_a_backlog_is_dropped() {
    let server = Server::with("[limits]\nstall_seconds = 1");
    let (thinker, freeze_thinker) = freezable(&server, "thinker").await;
    let (hoarder, freeze_hoarder) = freezable(&server, "hoarder").await;
    let (phone, freeze_phone) = freezable(&server, "phone").await;
    let mut thinking = thinker.stream("play notakto --local").await;
    let hoarding = hoarder.stream("play notakto --local").await;
    let mut screen = phone.screen("play notakto --local").await;
    screen.sees("turn").await;
    for freeze in [&freeze_thinker, &freeze_hoarder, &freeze_phone] {
        freeze.send_replace(true);
    }
    thinking.send("A4").await;
    screen.press("a4").await;
    let pile_up = async {
        loop {
            hoarding.send(&"look\n".repeat(20)).await;
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    };
    // The backlog takes a second to build up, so the thinker has had more than its time by then.
    tokio::select! {
        () = eventually("two are dropped", async || server.status().await["online"] == 1) => {}
        () = pile_up => {}
    }
    freeze_thinker.send_replace(false);
    thinking.send("B4").await;
    thinking.state_where(|state| state["view"]["moves"][1] == "B4").await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn the_metrics_listener_outlives_running_out_of_files() {
    use rlimit::{Resource, prlimit};
    let server = Server::with(METRICS);
    let (mut soft, mut hard) = (0, 0);
    let pid = server.pid() as i32;
    prlimit(pid, Resource::NOFILE, None, Some((&mut soft, &mut hard))).unwrap();
    prlimit(pid, Resource::NOFILE, Some((3, hard)), None).unwrap();
    let _waiting = dial(server.metrics_port()).await;
    eventually("it runs out of files", async || server.log().contains("cannot accept")).await;
    prlimit(pid, Resource::NOFILE, Some((soft, hard)), None).unwrap();
    assert!(server.http("/health").await.contains("200 OK"));
}

#[tokio::test]
async fn a_terminal_that_wakes_from_an_outage_is_restored() {
    let server = Server::with("[limits]\nstall_seconds = 1");
    let (ada, freeze) = freezable(&server, "ada").await;
    let mut screen = ada.screen("play notakto --local").await;
    screen.sees("turn").await;
    freeze.send_replace(true);
    screen.press("a4").await;
    eventually("she is dropped", async || server.status().await["online"] == 0).await;
    freeze.send_replace(false);
    let (status, parting) = screen.end().await;
    assert!(status == Some(1) && parting.contains("You stopped reading"), "{parting}");
}
