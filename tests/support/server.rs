use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Write},
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    sync::{Arc, LazyLock, Mutex},
};

use jiff::Timestamp;
use serde_json::Value;
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::{Client, Lines, dial, fingerprint, key};

pub const METRICS: &str = "metrics = \"127.0.0.1:0\"";

/// Halls for tests: Quick plays a round in about a second, and Manual never calls in time to matter.
pub const QUICK_HALLS: &str = r#"
[[games.bingo.halls]]
name = "Quick"
pace = 0.05
rest_seconds = 0.2
[[games.bingo.halls]]
name = "Steady"
pace = 0.25
patterns = ["blackout"]
[[games.bingo.halls]]
name = "Pair"
pace = 30
seats = 2
"#;

/// Where the clock of every test's arcade starts: a Wednesday, far from the end of a day, a week or
/// a month.
pub const START: &str = "2027-01-13T12:00:00Z";
const CLOCK_AHEAD: &str = "ARCADE_CLOCK_AHEAD";

fn seconds_until(time: &str) -> i64 {
    time.parse::<Timestamp>().unwrap().as_second() - Timestamp::now().as_second()
}

pub fn set_clock(arcade: &mut Command, time: &str) {
    arcade.env(CLOCK_AHEAD, seconds_until(time).to_string());
}

/// The binary, with nothing of this process's terminal or of today's date.
pub fn arcade(home: &Path) -> Command {
    // Worked out once, so that the clock runs on across restarts.
    static AHEAD: LazyLock<i64> = LazyLock::new(|| seconds_until(START));
    let mut command = Command::new(env!("CARGO_BIN_EXE_arcade"));
    command.env_clear().env("NO_COLOR", "1").env("ARCADE_HOME", home).stdin(Stdio::null());
    command.env(CLOCK_AHEAD, AHEAD.to_string());
    command
}

pub struct Server {
    pub port: u16,
    pub home: TempDir,
    /// What it printed on starting.
    pub greeting: String,
    /// What it has printed since.
    later: Arc<Mutex<String>>,
    process: Child,
    /// In seconds, once a test has set its clock.
    clock_ahead: Option<i64>,
    /// Unless a test sets this, it fails if the server logs a panic.
    pub is_meant_to_panic: bool,
}

impl Server {
    pub fn start() -> Self {
        Self::with(QUICK_HALLS)
    }

    /// The config may begin with more keys of `[server]`. The key called `admin` is an admin.
    pub fn with(config: &str) -> Self {
        let home = TempDir::new().unwrap();
        fs::create_dir(home.path().join("config")).unwrap();
        let config = format!("[server]\nadmins = [\"{}\"]\n{config}", fingerprint(&key("admin")));
        fs::write(home.path().join("config/arcade.toml"), config).unwrap();
        Self::at(home)
    }

    pub fn at(home: TempDir) -> Self {
        let command = arcade(home.path());
        Self::through(command, home)
    }

    /// `command` must run the binary, with the arguments that are added to it.
    pub fn through(command: Command, home: TempDir) -> Self {
        let later = Arc::default();
        let (process, port, greeting) = launch(command, home.path(), &later);
        Self { port, home, greeting, later, process, clock_ahead: None, is_meant_to_panic: false }
    }

    pub fn pid(&self) -> u32 {
        self.process.id()
    }

    /// Its command must have been given a pipe to read.
    pub fn type_in(&mut self, text: &str) {
        self.process.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }

    /// Kills it if it runs, and starts it again on a new port.
    pub fn restart(&mut self) {
        self.kill();
        (self.process, self.port, self.greeting) =
            launch(self.command(), self.home.path(), &self.later);
    }

    /// Restarts it, with its clock running on from that time.
    pub fn restart_at(&mut self, time: &str) {
        self.clock_ahead = Some(seconds_until(time));
        self.restart();
    }

    /// The binary, with this server's home and clock.
    pub fn command(&self) -> Command {
        let mut command = arcade(self.home.path());
        command.envs(self.clock_ahead.map(|ahead| (CLOCK_AHEAD, ahead.to_string())));
        command
    }

    pub fn send_signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.pid());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Sends a signal, and waits for the server to exit.
    pub async fn signal(&mut self, name: &str) -> ExitStatus {
        self.send_signal(name);
        super::eventually("the server exits", async || self.process.try_wait().unwrap().is_some())
            .await;
        self.process.wait().unwrap()
    }

    pub fn path(&self, part: &str) -> PathBuf {
        self.home.path().join(part)
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap()
    }

    /// All that it has printed after its greeting.
    pub fn printed(&self) -> String {
        self.later.lock().unwrap().clone()
    }

    /// Waits for it to print a line with this in it, and returns that.
    pub async fn prints(&self, text: &str) -> String {
        let find = || self.printed().lines().find(|line| line.contains(text)).map(String::from);
        self.waits_for(text, || find().is_some()).await;
        find().unwrap()
    }

    pub async fn logs(&self, text: &str) {
        self.waits_for(text, || self.log().contains(text)).await;
    }

    async fn waits_for(&self, text: &str, holds: impl Fn() -> bool) {
        let give_up = std::time::Instant::now() + super::PATIENCE;
        while !holds() {
            assert!(
                std::time::Instant::now() < give_up,
                "no {text} in:\n{}{}",
                self.printed(),
                self.log()
            );
            tokio::time::sleep(std::time::Duration::from_millis(20)).await;
        }
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path("data/arcade.db")).unwrap()
    }

    pub fn count(&self, rows: &str) -> i64 {
        self.database()
            .query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0))
            .unwrap()
    }

    /// Resident memory in KiB, where the system tells.
    pub fn memory(&self) -> Option<u64> {
        self.process_figure("VmRSS:")
    }

    pub fn peak_memory(&self) -> Option<u64> {
        self.process_figure("VmHWM:")
    }

    fn process_figure(&self, label: &str) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.pid())).ok()?;
        status
            .lines()
            .find_map(|line| line.strip_prefix(label))?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    }

    /// Someone with that login name, and the key that goes with it.
    pub fn client(&self, name: &str) -> Client {
        Client { port: self.port, login: name.into(), key: Some(key(name)), password: None }
    }

    pub fn keyless(&self, login: &str) -> Client {
        Client { key: None, ..self.client(login) }
    }

    pub async fn account(&self, name: &str) -> Client {
        let client = self.client(name);
        assert_eq!(client.json(&format!("register {name}")).await["name"], name);
        client
    }

    /// A private room that the first of these new accounts opens with `command`, once all are in it.
    pub async fn room<const N: usize>(&self, command: &str, names: [&str; N]) -> [Lines; N] {
        let mut streams = vec![self.account(names[0]).await.stream(command).await];
        for name in &names[1..] {
            streams.push(
                self.account(name).await.stream(&format!("join {}", streams[0].room())).await,
            );
        }
        for stream in &mut streams {
            stream.state_where(|state| state["party"][N - 1].is_object()).await;
        }
        streams.try_into().unwrap_or_else(|_| unreachable!())
    }

    pub async fn status(&self) -> Value {
        self.client("admin").json("admin status").await
    }

    pub fn web_port(&self) -> u16 {
        let port =
            self.greeting.lines().find_map(|line| line.strip_prefix("web: http://127.0.0.1:"));
        port.unwrap().parse().unwrap()
    }

    /// Needs [`METRICS`] in the config.
    pub fn metrics_port(&self) -> u16 {
        let (_, rest) = self.greeting.split_once("metrics: http://127.0.0.1:").unwrap();
        rest.split('/').next().unwrap().parse().unwrap()
    }

    /// The whole response to a request to the metrics address.
    pub async fn http(&self, path: &str) -> String {
        let (mut stream, mut response) = (dial(self.metrics_port()).await, String::new());
        stream.write_all(format!("GET {path} HTTP/1.0\r\n\r\n").as_bytes()).await.unwrap();
        stream.read_to_string(&mut response).await.unwrap();
        response
    }

    pub async fn metric(&self, name: &str) -> u64 {
        let response = self.http("/metrics").await;
        response.lines().find_map(|line| line.strip_prefix(name)?.trim().parse().ok()).unwrap()
    }

    /// Replays every match against what is stored.
    pub fn assert_checks_out(&self) {
        let output = self.command().arg("check").output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}

fn launch(mut command: Command, home: &Path, later: &Arc<Mutex<String>>) -> (Child, u16, String) {
    let log = File::options().create(true).append(true).open(home.join("log")).unwrap();
    let mut process = command
        .args(["--listen", "127.0.0.1:0", "--web", "127.0.0.1:0"])
        .stdout(Stdio::piped())
        .stderr(log)
        .spawn()
        .unwrap();
    let mut greeting = String::new();
    let mut stdout = BufReader::new(process.stdout.take().unwrap());
    while !greeting.contains("play with:") {
        let ended = stdout.read_line(&mut greeting).unwrap() == 0;
        assert!(!ended, "it did not start: {}", fs::read_to_string(home.join("log")).unwrap());
    }
    let later = later.clone();
    std::thread::spawn(move || {
        for line in stdout.lines().map_while(Result::ok) {
            *later.lock().unwrap() += &(line + "\n");
        }
    });
    let address = greeting.lines().find_map(|line| line.strip_prefix("listening on 127.0.0.1:"));
    (process, address.unwrap().parse().unwrap(), greeting)
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        let log = fs::read_to_string(self.path("log")).unwrap_or_default();
        let panics: Vec<_> = log.lines().filter(|line| line.contains("panicked")).collect();
        let report = format!("the server panicked:\n{}", panics.join("\n"));
        // A second panic would abort every test.
        if !std::thread::panicking() {
            assert_eq!(!panics.is_empty(), self.is_meant_to_panic, "{report}");
        } else if !panics.is_empty() {
            eprintln!("{report}");
        }
    }
}
