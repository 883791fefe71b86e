//! Holds today's binary to what each release answered, on that release's database and config.
//!
//! A folder in `tests/releases` has the questions, the config as it was shipped, and the answers.
//! From format 2 on, it also has the script of a game night, and what that night's streams said.

mod changes;
mod evenings;
mod night;
mod parties;
mod recordings;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use jiff::Timestamp;
use serde_json::{Value, json};
use tempfile::TempDir;

use self::recordings::{common_part, common_shape, difference};
use crate::support::*;

type Launcher<'a> = &'a dyn Fn(&Path) -> Command;

fn questions(release: &Path) -> Vec<String> {
    let text = fs::read_to_string(release.join("questions.txt")).unwrap();
    text.lines().filter(|line| !line.starts_with('#')).map(String::from).collect()
}

fn start(release: &Path, launch: Launcher) -> Server {
    let home = TempDir::new().unwrap();
    for folder in ["config", "data"] {
        fs::create_dir(home.path().join(folder)).unwrap();
    }
    let admins = format!("admins = [\"{}\"]", fingerprint(&key("admin")));
    let config = fs::read_to_string(release.join("arcade.toml")).unwrap();
    fs::write(home.path().join("config/arcade.toml"), config.replace("admins = []", &admins))
        .unwrap();
    let fixture = Path::new("tests/fixtures").join(release.file_name().unwrap());
    fs::copy(fixture.with_extension("db"), home.path().join("data/arcade.db")).unwrap();
    Server::through(launch(home.path()), home)
}

async fn ask(server: &Server, who: &str, command: &str) -> Value {
    let (command, input) = command.split_once(" < ").unwrap_or((command, ""));
    let typed = input.replace(',', "\n") + "\n";
    let output = server.client(who).pipe(&format!("{command} --json"), typed.as_bytes()).await;
    let mut lines: Vec<Value> =
        output.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    // How many states a live game sends in between depends on timing.
    if input == "!" {
        lines.truncate(1);
    } else if lines.len() > 2 && !input.is_empty() {
        lines.drain(1..lines.len() - 1);
    }
    json!({"status": output.status, "lines": lines})
}

/// Of a page, only that it is there is held.
async fn fetch(server: &Server, path: &str) -> Value {
    let answer = get(server.web_port(), path, &[]).await;
    if !path.starts_with("/api/") {
        return json!({"status": answer.status});
    }
    assert!(answer.head.contains("content-type: application/json"), "{answer:?}");
    json!({"status": answer.status, "body": serde_json::from_str::<Value>(&answer.body).unwrap()})
}

async fn answers(release: &Path, question: &str, launch: Launcher<'_>) -> Value {
    let server = start(release, launch);
    let mut answers: Vec<Value> = Vec::new();
    for step in question.split(" ; ") {
        let (who, command) = step.split_once(": ").unwrap();
        if command.starts_with("join {room}") {
            // Until it sleeps, a room remembers what its last match earned. It was recorded asleep.
            eventually("the room sleeps", async || server.status().await["rooms"] == 0).await;
        }
        let mut command = command.to_owned();
        for (field, value) in answers.iter().filter_map(|it| it["lines"][0].as_object()).flatten() {
            command = command.replace(&format!("{{{field}}}"), value.as_str().unwrap_or_default());
        }
        let mut answer = if who == "host" {
            let mut host = launch(server.home.path());
            let output = host.current_dir(server.home.path()).args(command.split(' ')).output();
            json!({"status": output.unwrap().status.code()})
        } else if who == "web" {
            fetch(&server, &command).await
        } else {
            ask(&server, who, &command).await
        };
        answer["step"] = step.into();
        answers.push(answer);
    }
    answers.into()
}

/// A fixture may have been played in the minute after the tests' clock starts.
fn a_day_later(home: &Path) -> Command {
    let mut command = arcade(home);
    set_clock(&mut command, "2027-01-14T12:00:00Z");
    command
}

#[tokio::test]
async fn every_released_answer_is_still_given() {
    let mut asked = 0;
    for release in fs::read_dir("tests/releases").unwrap() {
        let release = release.unwrap().path();
        let recorded = fs::read_to_string(release.join("answers.jsonl")).unwrap();
        let recorded = recorded.lines().map(changes::brought_up_to_date);
        let mut recorded = recorded.map(|it| serde_json::from_str::<Value>(&it).unwrap());
        for question in questions(&release) {
            for now in answers(&release, &question, &a_day_later).await.as_array().unwrap() {
                assert_eq!(difference(&recorded.next().unwrap(), now), None, "{now}");
                asked += 1;
            }
        }
    }
    assert!(asked > 100);
}

#[tokio::test]
async fn a_released_game_night_is_still_told_in_the_same_json() {
    for release in ["tests/releases/format-2", "tests/releases/format-3"].map(Path::new) {
        let recorded = fs::read_to_string(release.join("night.jsonl")).unwrap();
        let told = night::play(release, &start(release, &arcade)).await;
        assert_eq!(recorded.lines().count(), told.len());
        for (recorded, now) in recorded.lines().zip(told) {
            let recorded = serde_json::from_str(recorded).unwrap();
            assert_eq!(difference(&recorded, &now.message), None, "{}", now.step);
        }
    }
}

/// The release's own binary, so many days after the tests' date, to show what depends on that.
fn released_binary(days_ahead: u32) -> impl Fn(&Path) -> Command {
    let to_start = START.parse::<Timestamp>().unwrap().as_second() - Timestamp::now().as_second();
    let seconds_ahead = to_start + i64::from(days_ahead) * 24 * 60 * 60;
    move |home| {
        let mut command = Command::new(std::env::var("BINARY").unwrap());
        command.env("ARCADE_HOME", home).env("FAKETIME", format!("{seconds_ahead:+}"));
        command.env("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1");
        command.env("FAKETIME_DONT_FAKE_MONOTONIC", "1");
        command
    }
}

const DAYS_AHEAD: [u32; 12] = [1, 2, 3, 4, 9, 20, 45, 100, 200, 400, 800, 1600];

#[tokio::test]
#[ignore = "records a release: set RELEASE to its folder and BINARY to its binary; needs libfaketime"]
async fn record_a_release() {
    let (release, mut file) = (PathBuf::from(std::env::var("RELEASE").unwrap()), String::new());
    for question in questions(&release) {
        let mut recordings = Vec::new();
        for days in DAYS_AHEAD {
            recordings.push(answers(&release, &question, &released_binary(days)).await);
        }
        for answer in common_part(&recordings.iter().collect::<Vec<_>>()).as_array().unwrap() {
            file += &format!("{answer}\n");
        }
    }
    fs::write(release.join("answers.jsonl"), file).unwrap();
}

#[tokio::test]
#[ignore = "records a release's game night, as record_a_release does its answers"]
async fn record_a_game_night() {
    let (release, mut file) = (PathBuf::from(std::env::var("RELEASE").unwrap()), String::new());
    let mut nights = Vec::new();
    for days in DAYS_AHEAD {
        nights.push(night::play(&release, &start(&release, &released_binary(days))).await);
    }
    for (at, first) in nights[0].iter().enumerate() {
        let messages: Vec<_> = nights.iter().map(|night| &night[at].message).collect();
        let kept = if first.is_exact { common_part(&messages) } else { common_shape(&messages) };
        file += &format!("{kept}\n");
    }
    fs::write(release.join("night.jsonl"), file).unwrap();
}
