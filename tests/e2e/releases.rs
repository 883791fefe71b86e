//! Holds today's binary to what each release answered, on that release's database and config.
//!
//! A folder in `tests/releases` has the questions, the config as it was shipped, and the answers.
//! An answer may gain fields. A value that depends on luck or on the date is recorded as
//! `{"$like": example}`, and only its type is held.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Map, Value, json};
use tempfile::TempDir;

use crate::support::*;

const LIKE: &str = "$like";
/// Words for people, and figures of the server's insides, which no program can rely on.
const FREE_FIELDS: [&str; 7] =
    ["help", "version", "tasks", "uptime_seconds", "connections", "sessions", "done"];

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
    } else if !input.is_empty() {
        lines.drain(1..lines.len() - 1);
    }
    json!({"status": output.status, "lines": lines})
}

async fn answers(release: &Path, question: &str, launch: Launcher<'_>) -> Value {
    let server = start(release, launch);
    let mut answers: Vec<Value> = Vec::new();
    for step in question.split(" ; ") {
        let (who, command) = step.split_once(": ").unwrap();
        let mut command = command.to_owned();
        for (field, value) in answers.iter().filter_map(|it| it["lines"][0].as_object()).flatten() {
            command = command.replace(&format!("{{{field}}}"), value.as_str().unwrap_or_default());
        }
        let mut answer = if who == "host" {
            let mut host = launch(server.home.path());
            let output = host.current_dir(server.home.path()).args(command.split(' ')).output();
            json!({"status": output.unwrap().status.code()})
        } else {
            ask(&server, who, &command).await
        };
        answer["step"] = step.into();
        answers.push(answer);
    }
    answers.into()
}

/// The path to the first thing in `recorded` that `now` lacks or has changed.
fn difference(recorded: &Value, now: &Value) -> Option<String> {
    let unless = |same: bool| (!same).then(|| format!(": {recorded} is now {now}"));
    match (recorded, now) {
        (Value::Object(like), _) if like.contains_key(LIKE) => {
            let same_type = std::mem::discriminant(&like[LIKE]) == std::mem::discriminant(now);
            unless(same_type || like[LIKE].is_null())
        }
        (Value::Object(old), Value::Object(new)) => old.iter().find_map(|(field, value)| {
            let Some(now) = new.get(field) else { return Some(format!(".{field} is gone")) };
            Some(format!(".{field}{}", difference(value, now)?))
        }),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).find_map(|at| Some(format!("[{at}]{}", difference(&old[at], &new[at])?)))
        }
        _ => unless(recorded == now),
    }
}

#[test]
fn only_added_fields_are_allowed() {
    let recorded = json!({"a": [1, {LIKE: "x"}], "b": null});
    assert_eq!(difference(&recorded, &json!({"a": [1, "y"], "b": null, "c": 3})), None);
    for changed in [
        json!({"a": [2, "y"], "b": null}),
        json!({"a": [1, 5], "b": null}),
        json!({"a": [1], "b": null}),
        json!({"a": [1, "y"]}),
    ] {
        assert!(difference(&recorded, &changed).is_some(), "{changed}");
    }
}

#[tokio::test]
async fn every_released_answer_is_still_given() {
    let mut asked = 0;
    for release in fs::read_dir("tests/releases").unwrap() {
        let release = release.unwrap().path();
        let recorded = fs::read_to_string(release.join("answers.jsonl")).unwrap();
        let mut recorded = recorded.lines().map(|it| serde_json::from_str::<Value>(it).unwrap());
        for question in questions(&release) {
            for now in answers(&release, &question, &arcade).await.as_array().unwrap() {
                assert_eq!(difference(&recorded.next().unwrap(), now), None, "{}", now["step"]);
                asked += 1;
            }
        }
    }
    assert!(asked > 100);
}

/// What all the recordings agree on.
fn common_part(recordings: &[&Value]) -> Value {
    let first = recordings[0];
    let all = |same: &dyn Fn(&Value) -> bool| recordings.iter().all(|it| same(it));
    match first {
        Value::Object(fields) if all(&Value::is_object) => {
            let field = |name: &String| {
                if FREE_FIELDS.contains(&name.as_str()) {
                    return (name.clone(), json!({LIKE: shortened(&first[name])}));
                }
                let values: Vec<_> = recordings.iter().map(|it| &it[name]).collect();
                (name.clone(), common_part(&values))
            };
            fields.keys().map(field).collect::<Map<_, _>>().into()
        }
        Value::Array(items) if all(&|it| it.as_array().map(Vec::len) == Some(items.len())) => {
            let item = |at| common_part(&recordings.iter().map(|it| &it[at]).collect::<Vec<_>>());
            (0..items.len()).map(item).collect()
        }
        _ if all(&|it| it == first) => first.clone(),
        _ if all(&|it| !it.is_null()) => json!({LIKE: shortened(first)}),
        _ => json!({LIKE: null}),
    }
}

fn shortened(example: &Value) -> Value {
    match example {
        Value::String(_) => "".into(),
        Value::Array(_) => json!([]),
        other => other.clone(),
    }
}

#[tokio::test]
#[ignore = "records a release: set RELEASE to its folder and BINARY to its binary; needs libfaketime"]
async fn record_a_release() {
    let variable = |name| PathBuf::from(std::env::var(name).unwrap());
    let (release, binary) = (variable("RELEASE"), variable("BINARY"));
    let mut file = String::new();
    for question in questions(&release) {
        let mut recordings = Vec::new();
        for days_ahead in [0, 1, 2, 3, 9, 20, 45, 100, 200, 400, 800, 1600] {
            let launch = |home: &Path| {
                let mut command = Command::new(&binary);
                command.env("ARCADE_HOME", home).env("FAKETIME", format!("+{days_ahead}d"));
                command.env("LD_PRELOAD", "/usr/$LIB/faketime/libfaketimeMT.so.1");
                command.env("FAKETIME_DONT_FAKE_MONOTONIC", "1");
                command
            };
            recordings.push(answers(&release, &question, &launch).await);
        }
        for answer in common_part(&recordings.iter().collect::<Vec<_>>()).as_array().unwrap() {
            file += &format!("{answer}\n");
        }
    }
    fs::write(release.join("answers.jsonl"), file).unwrap();
}
