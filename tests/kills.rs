//! Kills the real binary before each change that it makes to a file, one run for each. After every
//! kill the arcade must start, or say what to run, and have all that it had. Needs strace.
//!
//! `cargo test --test kills -- --nocapture` prints how many kills each test made.

#[path = "kills/strace.rs"]
mod strace;
#[path = "support/mod.rs"]
pub mod support;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use strace::{Calls, Run, at_every_step};
use support::*;
use tempfile::TempDir;

const DATABASE: &str = "data/arcade.db";
const LOG: &str = "data/arcade.db-wal";
const INDEX: &str = "data/arcade.db-shm";
const SECOND_KEY: &str = "keys/host_ecdsa";

type Files = BTreeMap<PathBuf, Vec<u8>>;

/// What no kill may lose.
#[derive(Clone, Debug, Default, PartialEq)]
struct Belongings {
    /// A line for each account, and for each of their keys, matches and results.
    rows: BTreeSet<String>,
    keys_and_config: BTreeMap<PathBuf, String>,
}

/// Opening a database changes its files, so this opens a copy.
fn query(files: &Files, sql: &str) -> Vec<String> {
    let copy = home_with(files.clone());
    let database = rusqlite::Connection::open(copy.path().join(DATABASE)).unwrap();
    let mut query = database.prepare(sql).unwrap();
    query.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn format_of(files: &Files) -> u32 {
    query(files, "SELECT '' || user_version FROM pragma_user_version")[0].parse().unwrap()
}

fn belongings(files: &Files) -> Belongings {
    let sql = "WITH accounts AS (SELECT id AS player, name FROM players WHERE name NOT NULL)
        SELECT a.name FROM accounts a
        UNION SELECT a.name || ' key ' || fingerprint FROM accounts a JOIN keys USING (player)
        UNION SELECT a.name || ' match ' || s.match FROM accounts a JOIN seats s USING (player)
        UNION SELECT a.name || ' result ' || r.id || ' of ' || r.score
            FROM accounts a JOIN results r USING (player)";
    let keys_and_config = files
        .iter()
        .filter(|(path, _)| path.starts_with("keys") || path.starts_with("config"))
        .map(|(path, bytes)| (path.clone(), String::from_utf8(bytes.clone()).unwrap()));
    Belongings {
        rows: query(files, sql).into_iter().collect(),
        keys_and_config: keys_and_config.collect(),
    }
}

/// Each released format, oldest first, with its database.
fn fixtures() -> Vec<(u32, Vec<u8>)> {
    let read =
        |format| Some((format, fs::read(format!("tests/fixtures/format-{format}.db")).ok()?));
    (1..).map_while(read).collect()
}

fn files_of(server: &Server) -> Files {
    let mut files = files_in(server.home.path());
    files.remove(Path::new("log"));
    files
}

/// A home in which ada has played, after the arcade was ended with that signal.
async fn played_in(signal: &str) -> Files {
    let mut server = Server::at(TempDir::new().unwrap());
    server.account("ada").await.pipe("play snake --json", b"x\n").await;
    server.signal(signal).await;
    files_of(&server)
}

async fn with_database(database: Vec<u8>) -> Files {
    let mut files = played_in("TERM").await;
    files.insert(DATABASE.into(), database);
    files
}

/// Runs the command that a refused start names.
fn follow_advice(home: &Path) {
    if !home.join(".replacing").exists() {
        return;
    }
    let refusal = arcade(home).args(ANY_PORT).output().unwrap();
    let said = String::from_utf8(refusal.stderr).unwrap();
    let command = said.split('`').nth(1).unwrap_or_else(|| panic!("it names no command: {said}"));
    let words = shlex::split(command).unwrap();
    host(home, &words.iter().skip(1).map(String::as_str).collect::<Vec<_>>());
}

fn back_up(home: &Path, folder: &Path, name: &str) -> String {
    let file = folder.join(name).to_str().unwrap().to_owned();
    host(home, &["backup", &file]);
    file
}

fn is_upgrade_copy(name: &str) -> bool {
    name.starts_with("data/arcade.format-") && name.ends_with(".db")
}

/// Checks, backs up and starts a home, and returns its files.
fn recover(home: TempDir) -> Files {
    host(home.path(), &["check"]);
    if home.path().join(DATABASE).exists() {
        back_up(home.path(), TempDir::new().unwrap().path(), "backup.tar");
    }
    let mut server = Server::at(home);
    server.kill();
    assert!(!server.log().contains("ERROR"), "{}", server.log());
    let files = files_of(&server);
    for name in files.keys().map(|path| path.to_str().unwrap()) {
        let belongs = [".lock", ".ways-in", DATABASE, LOG, INDEX].contains(&name)
            || ["keys/", "config/", "replaced-"].iter().any(|folder| name.starts_with(folder))
            || is_upgrade_copy(name);
        assert!(belongs && !name.contains(".new"), "{name} was left behind");
    }
    files
}

/// What each of a home's `replaced-` folders holds.
fn replaced(files: &Files) -> Vec<Files> {
    let mut folders = BTreeMap::<_, Files>::new();
    for (path, bytes) in files {
        let (folder, part) = path.to_str().unwrap().split_once('/').unwrap_or_default();
        if folder.starts_with("replaced-") {
            folders.entry(folder).or_default().insert(part.into(), bytes.clone());
        }
    }
    folders.into_values().filter(|files| files.contains_key(Path::new(DATABASE))).collect()
}

#[tokio::test]
async fn a_first_start() {
    let mut shipped = files_in(Path::new("config"));
    // Those are part of the binary, and no home has them.
    shipped.retain(|path, _| !path.starts_with("built-in-packs"));
    let run = async |run: Run| run.serve(async |_| ()).await;
    at_every_step("a first start", &Files::new(), Calls::OfMainThread, run, |home| {
        let before = files_in(home.path());
        let after = recover(home);
        for key in ["keys/host_ed25519", SECOND_KEY].map(Path::new) {
            assert!(before.get(key).unwrap_or(&after[key]) == &after[key], "a key changed");
        }
        for (name, text) in &shipped {
            assert!(after[&Path::new("config").join(name)] == *text, "{name:?} is not whole");
        }
    })
    .await;
}

#[tokio::test]
async fn a_start() {
    for signal in ["TERM", "KILL"] {
        let files = played_in(signal).await;
        let had = belongings(&files);
        let run = async |run: Run| run.serve(async |_| ()).await;
        let name = format!("a start after {signal}");
        at_every_step(&name, &files, Calls::OfMainThread, run, |home| {
            assert_eq!(belongings(&recover(home)), had);
        })
        .await;
    }
}

#[tokio::test]
async fn a_migration() {
    let newest = format_of(&played_in("TERM").await);
    let older: Vec<_> = fixtures().into_iter().filter(|(format, _)| *format < newest).collect();
    assert_eq!(older.len() as u32, newest - 1, "a format has no fixture");
    for (format, database) in older {
        let files = with_database(database).await;
        let had = belongings(&files);
        assert!(had.rows.len() > 3);
        let assert_rolls_back = |files: Files| {
            let home = home_with(files);
            host(home.path(), &["rollback"]);
            let files = files_in(home.path());
            assert_eq!(query(&files, "PRAGMA integrity_check"), ["ok"]);
            assert_eq!((format_of(&files), &belongings(&files)), (format, &had));
        };
        let copies = |files: &Files| {
            files.keys().filter(|path| is_upgrade_copy(path.to_str().unwrap())).count()
        };
        let run = async |run: Run| run.serve(async |_| ()).await;
        let name = format!("a migration from format {format}");
        at_every_step(&name, &files, Calls::OfMainThread, run, |home| {
            // The host may give up on the upgrade at once, or after it has gone through.
            let killed = files_in(home.path());
            if copies(&killed) > 0 {
                assert_rolls_back(killed);
            }
            let after = recover(home);
            assert_eq!((format_of(&after), copies(&after)), (newest, 1));
            assert_eq!(belongings(&after), had);
            assert_rolls_back(after);
        })
        .await;
    }
}

#[tokio::test]
async fn a_first_write_and_a_stop() {
    let files = played_in("TERM").await;
    let had = belongings(&files);
    let (was_told, mut log_lengths) = (std::cell::Cell::new(false), BTreeSet::new());
    let run = async |run: Run| {
        was_told.set(false);
        run.serve(async |port| {
            let bob = Client { port, login: "bob".into(), key: Some(key("bob")), password: None };
            // A task of its own, because the client panics when its server dies.
            let answer = tokio::spawn(async move { bob.run("register bob").await.status });
            was_told.set(answer.await.is_ok_and(|status| status == Some(0)));
        })
        .await
    };
    let mut after_the_answer = 0;
    for file in [LOG, DATABASE, INDEX] {
        let name = format!("a first write and a stop, in {file}");
        at_every_step(&name, &files, Calls::On(file), &run, |home| {
            log_lengths.extend(fs::metadata(home.path().join(LOG)).map(|log| log.len()));
            let mut has = belongings(&recover(home));
            assert!(has.rows.contains("bob") || !was_told.get(), "bob's account is lost");
            after_the_answer += usize::from(was_told.get());
            has.rows.retain(|row| !row.starts_with("bob"));
            assert_eq!(has, had);
        })
        .await;
    }
    println!("{after_the_answer} of those were in the stop");
    assert!(after_the_answer > 0, "no kill fell in the stop");
    assert!(log_lengths.contains(&32), "no kill left the log as only its header");
}

#[tokio::test]
async fn a_backup() {
    let files = played_in("KILL").await;
    let (had, folder) = (belongings(&files), TempDir::new().unwrap());
    let file = folder.path().join("killed.tar");
    let run = async |run: Run| {
        let _ = fs::remove_file(&file);
        run.command(&["backup", file.to_str().unwrap()])
    };
    at_every_step("a backup", &files, Calls::OfMainThread, run, |home| {
        assert!(files_in(home.path()) == files, "the home changed");
        if file.exists() {
            let elsewhere = TempDir::new().unwrap();
            host(elsewhere.path(), &["restore", file.to_str().unwrap()]);
            assert_eq!(belongings(&files_in(elsewhere.path())), had);
            fs::remove_file(&file).unwrap();
        }
        fs::remove_file(back_up(home.path(), folder.path(), "next.tar")).unwrap();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0, "something was left behind");
        assert_eq!(belongings(&recover(home)), had);
    })
    .await;
}

#[tokio::test]
async fn a_restore() {
    // The backup is older than the second key, which the home must keep, and than bob.
    let mut older = played_in("TERM").await;
    let (folder, restored) = (TempDir::new().unwrap(), belongings(&older));
    let mut server = Server::at(home_with(older.clone()));
    older.remove(Path::new(SECOND_KEY));
    let file = back_up(home_with(older).path(), folder.path(), "Tuesday's backup.tar");
    server.account("bob").await;
    server.kill();
    fs::write(server.path("config/welcome.txt"), "Newer").unwrap();
    let files = files_of(&server);
    let had = belongings(&files);
    let run = async |run: Run| run.command(&["restore", &file]);
    at_every_step("a restore", &files, Calls::OfMainThread, run, |home| {
        follow_advice(home.path());
        let after = recover(home);
        if belongings(&after) != had {
            assert_eq!(belongings(&after), restored);
            assert!(replaced(&after).iter().any(|kept| belongings(kept) == had), "bob is lost");
        }
    })
    .await;
}

#[tokio::test]
async fn a_rollback() {
    let newest = format_of(&played_in("TERM").await);
    let (format, database) = fixtures().swap_remove(newest as usize - 2);
    let old = with_database(database).await;
    let mut server = Server::at(home_with(old.clone()));
    server.account("newcomer").await;
    server.kill();
    // The copy from the upgrade before, which must stay where it is.
    let earlier = PathBuf::from(format!("data/arcade.format-{}.1.db", format - 1));
    let mut files = files_of(&server);
    files.insert(earlier.clone(), fixtures().swap_remove(0).1);
    let (had, had_before) = (belongings(&files), belongings(&old));
    let run = async |run: Run| run.command(&["rollback"]);
    at_every_step("a rollback", &files, Calls::OfMainThread, run, |home| {
        follow_advice(home.path());
        let before_start = files_in(home.path());
        assert!(before_start.contains_key(&earlier), "it went back two upgrades");
        let after = recover(home);
        if format_of(&before_start) == newest {
            assert_eq!(belongings(&after), had);
        } else {
            assert_eq!((format_of(&before_start), &belongings(&after)), (format, &had_before));
            let kept: Vec<_> = replaced(&after).iter().map(|kept| belongings(kept).rows).collect();
            assert!(kept.len() == 1 && kept[0] == had.rows, "the newer database is not kept whole");
        }
    })
    .await;
}
