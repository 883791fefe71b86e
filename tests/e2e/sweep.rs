//! Every command, route and page, for every game. They are read from the arcade's own help and from
//! its source, so a new one is swept without being named here.

use std::{
    collections::BTreeSet,
    fs,
    net::Ipv4Addr,
    sync::atomic::{AtomicU32, Ordering},
};

use russh::{client::Handle, keys::PrivateKeyWithHashAlg};
use tokio::io::AsyncWriteExt;

use crate::support::*;

const ROUTER: &str = include_str!("../../src/web/mod.rs");
const PLACES: &str = include_str!("../../src/pages/places.rs");
const FAULT: &str = "Something went wrong";
/// An admin, so that the host's commands are swept too.
const ACCOUNT: &str = "admin";
const LIMITS: &str = "[limits]\nrooms_per_player = 1000\nsaved_games_per_player = 1000\n";

/// The lines under a heading of some help.
fn section<'a>(help: &'a str, heading: &str) -> impl Iterator<Item = &'a str> {
    let lines = help.split_once(&format!("{heading}:\n")).map_or("", |(_, rest)| rest).lines();
    lines.take_while(|line| !line.is_empty()).map(str::trim)
}

fn first_word(line: &str) -> String {
    line.split(' ').next().unwrap().into()
}

async fn games(server: &Server) -> Vec<String> {
    section(&server.client("reader").text("play -h").await, "Games").map(first_word).collect()
}

fn places() -> impl Iterator<Item = String> {
    PLACES
        .lines()
        .filter_map(|line| Some(line.trim().strip_prefix('"')?.split_once("\" =>")?.0.into()))
}

/// What there is in an arcade to ask about.
struct Samples {
    games: Vec<String>,
    rooms: Vec<String>,
    matches: Vec<String>,
}

impl Samples {
    /// Values for an argument or a part of a path, by its name, and last one that names nothing.
    fn of(&self, name: &str) -> Vec<String> {
        let (mut values, nothing) = match name.trim_matches(|c: char| !c.is_alphabetic()) {
            "GAME" | "game" => (self.games.clone(), "nothing"),
            "CODE" | "code" => (self.rooms.clone(), "XXXXX"),
            "MATCH" | "id" => (self.matches.clone(), "999"),
            "place" => (places().chain(self.games.clone()).collect(), "nothing"),
            "NAME" | "name" => (vec!["bob".into()], "nobody"),
            _ => (vec!["1".into()], "0"),
        };
        values.push(nothing.into());
        values
    }

    /// Each of `starts`, followed by each value.
    fn after(&self, starts: &[String], joint: &str, name: &str) -> Vec<String> {
        let values = self.of(name);
        starts
            .iter()
            .flat_map(|it| values.iter().map(move |to| format!("{it}{joint}{to}")))
            .collect()
    }

    /// The command with every choice of arguments.
    fn with_arguments(&self, command: &str, help: &str) -> Vec<String> {
        let mut lines = vec![command.to_owned()];
        for argument in section(help, "Arguments").map(first_word) {
            let longer = self.after(&lines, " ", &argument);
            lines.retain(|_| argument.starts_with('['));
            lines.extend(longer);
        }
        lines
    }

    /// Each of a command's own options, with each of its values.
    fn options(&self, help: &str) -> Vec<String> {
        let mut options = Vec::new();
        for line in section(help, "Options").filter(|line| line.starts_with("--")) {
            let (flag, value) = (first_word(line), line.split(' ').nth(1).unwrap_or_default());
            if let Some((_, values)) = line.split_once("[possible values: ") {
                let values = values.split(']').next().unwrap().split(", ");
                options.extend(values.map(|value| format!("{flag} {value}")));
            } else if value.starts_with('<') {
                options.push(format!("{flag} {}", self.of(value)[0]));
            } else if flag != "--json" && flag != "--plain" {
                options.push(flag);
            }
        }
        options
    }
}

/// Every command that has no further commands under it, with its help.
async fn commands(server: &Server) -> Vec<(String, String)> {
    let reader = server.client("reader").connect().await;
    let (mut unread, mut found) = (vec![String::new()], Vec::new());
    while let Some(command) = unread.pop() {
        let help = reader.run(format!("{command} -h").as_bytes(), b"").await.text();
        let under = commands_in(&help).into_iter().chain(section(&help, "Games").map(first_word));
        let under: Vec<_> = under.filter(|word| word != "help").collect();
        if under.is_empty() {
            found.push((command.trim().into(), help));
        }
        unread.extend(under.iter().rev().map(|word| format!("{command} {word}")));
    }
    found
}

/// From an address of its own, since a wrong code slows the next from the same one.
async fn connect_as(server: &Server, who: &str) -> Handle<Trusting> {
    static COUNT: AtomicU32 = AtomicU32::new(1);
    let address = Ipv4Addr::from_bits(10 << 24 | COUNT.fetch_add(1, Ordering::Relaxed));
    let mut stream = dial(server.port).await;
    stream.write_all(format!("PROXY TCP4 {address} 127.0.0.1 9 22\r\n").as_bytes()).await.unwrap();
    let mut ssh = connect(stream).await.unwrap();
    let key = PrivateKeyWithHashAlg::new(key(who), None);
    assert!(ssh.authenticate_publickey(who, key).await.unwrap().success());
    ssh
}

/// Runs a command, and leaves whatever it opens.
async fn run(ssh: &Handle<Trusting>, line: &str, has_terminal: bool) -> Output {
    let mut channel = ssh.channel_open_session().await.unwrap();
    if has_terminal {
        channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[]).await.unwrap();
    }
    channel.exec(false, line).await.unwrap();
    let _ = channel.data_bytes(if has_terminal { "\x03" } else { "!\n" }).await;
    let mut output = Output::default();
    while output.receive(&mut channel).await {}
    let said = output.text() + &output.stderr;
    assert!(matches!(output.status, Some(0..=2)) && !said.contains(FAULT), "{line}: {said}");
    output
}

async fn sweep_commands(mut server: Server, samples: Samples) {
    let commands = commands(&server).await;
    assert!(commands.len() > 50, "the help was misread: {commands:?}");
    configure(&mut server, &format!("proxy_protocol = ['127.0.0.1']\n{LIMITS}"));
    for (command, help) in commands {
        let mut tries = BTreeSet::new();
        for line in samples.with_arguments(&command, &help) {
            tries.extend([(format!("{line} --json"), false), (line.clone(), true)]);
            // Most of a game's options are for a private room.
            let room = if help.contains("--friend ") { "--friend" } else { "" };
            for option in samples.options(&help) {
                tries.insert((format!("{line} {option} {room}"), false));
            }
            tries.insert((line, false));
        }
        for who in [ACCOUNT, &format!("a guest who tries {command}")] {
            let mut ssh = connect_as(&server, who).await;
            for (line, has_terminal) in &tries {
                if run(&ssh, line, *has_terminal).await.status == Some(1) {
                    ssh = connect_as(&server, who).await;
                }
            }
        }
    }
}

/// Each path that the router has, with every choice for its parts.
fn paths(samples: &Samples) -> Vec<String> {
    let routes = ROUTER.split(".route(\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    let fill = |starts: Vec<String>, part: &str| match part.starts_with('{') {
        true => samples.after(&starts, "/", part),
        false => starts.iter().map(|start| format!("{start}/{part}")).collect(),
    };
    routes.flat_map(|route| route.split('/').skip(1).fold(vec![String::new()], fill)).collect()
}

async fn sweep_web(server: &Server, samples: &Samples) {
    let (port, link) = (server.web_port(), server.client(ACCOUNT).json("link").await);
    let (guest, mut account) = (Browser::in_lobby(port).await, Browser::in_lobby(port).await);
    account.tap("Account", "Sign in with a code").await;
    account.tap("Sign in with a code", "A link code").await;
    account.submit(&[link["code"].as_str().unwrap()], "Welcome").await;

    let paths = paths(samples);
    assert!(paths.contains(&format!("/leaderboard/{}", samples.games[0])), "{paths:?}");
    let live = [("place", "place"), ("room", "code"), ("display", "code"), ("replay", "id")];
    for cookie in [guest.cookie(), account.cookie()] {
        let cookie = [("cookie", cookie)];
        for (path, method) in paths.iter().flat_map(|path| [(path, "GET"), (path, "POST")]) {
            let answer = request(port, method, path, &cookie).await;
            assert!(answer.status < 500 && !answer.body.contains(FAULT), "{path}: {answer:?}");
        }
        for (parameter, name) in live {
            for to in samples.after(&[format!("&{parameter}")], "=", name) {
                let mut page = Browser::open(port, &to, &cookie).await.unwrap();
                assert!(page.receive().await && !page.text().contains(FAULT), "{to}");
            }
        }
    }
}

/// The config may begin with more keys of `[server]`.
fn configure(server: &mut Server, config: &str) {
    let config = format!("[server]\nadmins = ['{}']\n{config}", fingerprint(&key(ACCOUNT)));
    fs::write(server.path("config/arcade.toml"), config).unwrap();
    server.restart();
}

async fn empty_arcade() -> (Server, Samples) {
    let server = Server::with(LIMITS);
    server.account(ACCOUNT).await;
    let samples = Samples { games: games(&server).await, rooms: Vec::new(), matches: Vec::new() };
    (server, samples)
}

/// Each game has a club, with one match that is over and one that is not.
async fn used_arcade() -> (Server, Samples) {
    let (server, mut samples) = empty_arcade().await;
    let mut friends = Vec::new();
    for name in ["bob", "cyd", "dee"] {
        friends.push(server.account(name).await);
    }
    for game in &samples.games {
        let mut host = server.client(ACCOUNT).stream(&format!("play {game} --friend")).await;
        let mut others = Vec::new();
        for friend in &friends {
            others.push(friend.stream(&format!("join {}", host.room())).await);
        }
        host.send(&format!("club {game}\nstart")).await;
        let first = host.phase("playing").await["match"].clone();
        for player in others.iter().chain([&host]) {
            player.send("resign").await;
        }
        host.send("stop").await;
        host.state_where(|it| it["phase"] != "playing" || it["match"] != first).await;
        host.send("start").await;
        host.state_where(|it| it["phase"] == "playing" && it["match"] != first).await;
        samples.rooms.push(host.room());
        samples.matches.push(first.to_string());
    }
    (server, samples)
}

#[tokio::test]
async fn every_command_answers_on_an_empty_arcade() {
    let (server, samples) = empty_arcade().await;
    sweep_commands(server, samples).await;
}

#[tokio::test]
async fn every_command_answers_on_a_used_arcade() {
    let (server, samples) = used_arcade().await;
    sweep_commands(server, samples).await;
}

#[tokio::test]
async fn every_route_and_page_answers() {
    for (server, samples) in [empty_arcade().await, used_arcade().await] {
        sweep_web(&server, &samples).await;
    }
}

#[tokio::test]
async fn every_route_and_page_answers_with_only_one_game_on() {
    let (mut server, samples) = empty_arcade().await;
    for game in &samples.games {
        let others: Vec<_> = samples.games.iter().filter(|other| *other != game).collect();
        configure(&mut server, &format!("[games]\ndisabled = {others:?}"));
        server.client(ACCOUNT).text("leaderboard").await;
        sweep_web(&server, &samples).await;
    }
}

#[tokio::test]
async fn a_game_with_no_leaderboard_says_where_its_results_are() {
    let server = Server::start();
    let (ada, port) = (server.client("ada"), server.web_port());
    assert!(ada.text("leaderboard doodle --board wins").await.contains("standings of the room"));
    let (json, page) =
        (ada.json("leaderboard tall-tales").await, get(port, "/leaderboard/tall-tales", &[]).await);
    assert!(json["board"].is_null() && json["entries"] == serde_json::json!([]));
    assert!(page.status == 200 && page.body.contains(json["note"].as_str().unwrap()), "{page:?}");
    assert_eq!(get(port, "/api/leaderboard/tall-tales", &[]).await.body, json.to_string());
}
