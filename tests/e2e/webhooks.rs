//! Posts to a mock chat service on loopback.

use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    time::{Instant, timeout},
};

use crate::support::*;

const TOKEN: &str = "s3cret-token";

struct Service(TcpListener);

impl Service {
    async fn new() -> Self {
        Self(TcpListener::bind("127.0.0.1:0").await.unwrap())
    }

    fn config(&self, style: &str, events: &str) -> String {
        let address = self.0.local_addr().unwrap();
        format!(
            "[[webhooks]]\nurl = \"http://{address}/{TOKEN}\"\nstyle = \"{style}\"\nevents = [{events}]\n"
        )
    }

    /// The next post's body, unanswered.
    async fn receive(&self) -> (String, TcpStream) {
        let (stream, _) = timeout(PATIENCE, self.0.accept()).await.expect("no post came").unwrap();
        let (mut stream, mut head) = (BufReader::new(stream), String::new());
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(stream.read_line(&mut head).await.unwrap(), 0);
        }
        assert!(head.starts_with(&format!("POST /{TOKEN} ")), "{head}");
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")).unwrap();
        let mut body = vec![0; length.parse().unwrap()];
        stream.read_exact(&mut body).await.unwrap();
        (String::from_utf8(body).unwrap(), stream.into_inner())
    }

    async fn answer(&self, status: &str) -> String {
        let (body, mut stream) = self.receive().await;
        let answer = format!("HTTP/1.1 {status}\r\ncontent-length: 0\r\nconnection: close\r\n\r\n");
        stream.write_all(answer.as_bytes()).await.unwrap();
        body
    }

    async fn json(&self) -> Value {
        serde_json::from_str(&self.answer("200 OK").await).unwrap()
    }
}

/// Plays puzzles until one run has scored.
async fn set_a_record(client: &Client) {
    while client.stream("play notakto --puzzles").await.play_out().await["result"]["score"] == 0 {}
}

#[tokio::test]
async fn someone_alone_in_a_public_room_is_posted_in_each_style_and_a_private_one_is_not() {
    let (discord, slack, text) = (Service::new().await, Service::new().await, Service::new().await);
    let hooks = [(&discord, "discord"), (&slack, "slack"), (&text, "text")]
        .map(|(service, style)| service.config(style, "'waiting'"));
    let server = Server::with(&format!(
        "public_host = 'example.org'\n[web]\npublic_url = 'https://example.org'\n{}",
        hooks.concat()
    ));
    let _private = server.account("bob").await.stream("play notakto --friend").await;
    let hall = server.account("__ada__").await.stream("play bingo").await;
    hall.send("say @everyone").await;

    let (line, link) = (
        format!("ssh -t -p {} example.org join {}", server.port, hall.room()),
        format!("https://example.org/j/{}", hall.room()),
    );
    let words = "is waiting for company in Bingo: Classic.";
    let content = format!("\\_\\_ada\\_\\_ {words}\n`{line}`\n{link}");
    assert_eq!(
        discord.json().await,
        json!({"content": content, "allowed_mentions": {"parse": []}})
    );
    let plain = format!("__ada__ {words}\n{line}\n{link}");
    assert_eq!(slack.json().await, json!({"text": plain, "mrkdwn": false}));
    assert_eq!(text.answer("200 OK").await, plain);
}

#[tokio::test]
async fn a_record_is_posted_again_after_a_429_and_a_silent_or_failing_service_harms_nothing() {
    let (busy, silent) = (Service::new().await, Service::new().await);
    let server =
        Server::with(&[&silent, &busy].map(|service| service.config("text", "'record'")).concat());
    let ada = server.account("ada").await;
    set_a_record(&ada).await;
    let _unanswered = silent.receive().await;
    let asked = Instant::now();
    let post = busy.answer("429 Too Many Requests\r\nretry-after: 2").await;
    assert!(post.starts_with("ada set a new record among programs in Notakto"), "{post}");
    ada.stream("play notakto").await.play_out().await;
    assert_eq!(busy.answer("302 Found\r\nlocation: /elsewhere").await, post);
    assert!(asked.elapsed().as_secs() >= 2, "it did not wait as it was asked");
    eventually("the failure is logged", async || server.log().contains("answered 302")).await;
    assert!(!server.log().contains(TOKEN));
}

#[tokio::test]
async fn a_month_that_ended_while_the_server_was_down_has_its_champions_posted() {
    let service = Service::new().await;
    let mut server = Server::with(&service.config("text", "'season'"));
    let (ada, bob) = (server.account("ada").await, server.account("bob").await);
    let mut first = ada.lines("play notakto --friend --boards 1").await;
    let room = first.until("join with").await.split_whitespace().last().unwrap().to_owned();
    let mut second = bob.lines(&format!("join {room}")).await;
    for (at, square) in ["A0", "A1", "A3", "A4", "A8"].into_iter().enumerate() {
        let player = if at % 2 == 0 { &mut first } else { &mut second };
        player.until("Your turn").await;
        player.send(square).await;
    }
    eventually("bob has won", async || !bob.board("notakto").await.is_empty()).await;
    server.restart_at("2027-02-03T12:00:00Z");
    let post = service.answer("200 OK").await;
    assert!(
        post.starts_with("The champions of 2027-01")
            && post.ends_with("Notakto: Wins against people: 1. bob (1)"),
        "{post}"
    );
    let seasons = server.client("bob").json("seasons").await;
    assert_eq!(seasons["seasons"][0]["champions"][0]["name"], "bob");
    assert!(get(server.web_port(), "/seasons", &[]).await.body.contains("/u/bob"));
    server.client("bob").json("delete-account bob").await;
    assert_eq!(server.count("champions"), 0);
}

#[tokio::test]
async fn a_mistake_in_the_config_does_not_log_the_address() {
    let server = Server::start();
    let address = format!("chat.example.org/{TOKEN}");
    let mistakes = [
        format!("[[webhooks]]\nurl = \"{address}\"\nstyle = \"text\""),
        format!("[[webhooks]]\nurl = https://{address}"),
        format!("[[webhooks]]\nuri = \"https://{address}\""),
        format!("webhooks = [\"https://{address}\"]"),
    ];
    for (count, mistake) in (1..).zip(mistakes) {
        std::fs::write(server.path("config/arcade.toml"), mistake).unwrap();
        server.send_signal("HUP");
        eventually("it is refused", async || server.log().matches("not reloaded").count() == count)
            .await;
    }
    assert!(!server.log().contains(TOKEN), "{}", server.log());
}
