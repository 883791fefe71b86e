//! What stopping, checking and starting do to the files in `data/`.

use std::{fs, path::Path};

use crate::support::*;

const DATABASE: &str = "data/arcade.db";

#[cfg(unix)]
#[tokio::test]
async fn a_clean_stop_leaves_one_whole_file() {
    for signal in ["TERM", "INT"] {
        let mut server = Server::start();
        for number in 0..30 {
            server.account(&format!("player{number}")).await;
        }
        let playing = server.client("player0").stream("play bingo").await;
        assert!(tokio::join!(server.signal(signal), playing.end()).0.success());
        let data = files_in(&server.path("data"));
        assert_eq!(data.keys().collect::<Vec<_>>(), ["arcade.db"]);
        let alone = Server::at(home_with([(DATABASE, data[Path::new("arcade.db")].clone())]));
        assert_eq!(alone.count("players WHERE name NOT NULL"), 30);
    }
}

#[tokio::test]
async fn a_database_cut_short_is_refused_and_nothing_is_touched() {
    let mut server = Server::start();
    server.account("ada").await;
    server.kill();
    let whole = fs::read(server.path(DATABASE)).unwrap();
    for length in [Some(0), Some(1), Some(60), Some(4096), Some(whole.len() / 2), None] {
        match length {
            Some(length) => fs::write(server.path(DATABASE), &whole[..length]).unwrap(),
            None => fs::remove_file(server.path(DATABASE)).unwrap(),
        }
        let before = files_in(server.home.path());
        assert!(!before[Path::new("data/arcade.db-wal")].is_empty());
        assert_refused(server.home.path(), &["check"], "cannot use the database");
        assert_refused(server.home.path(), ANY_PORT, "cannot use the database");
        assert!(before == files_in(server.home.path()), "cut to {length:?}");
    }
}

#[cfg(unix)]
#[tokio::test]
async fn check_and_backup_change_no_file_of_the_home() {
    let mut server = Server::start();
    server.account("ada").await.pipe("play snake --json", b"x\n").await;
    let assert_untouched = |home: &Path| {
        let (before, elsewhere) = (files_in(home), tempfile::TempDir::new().unwrap());
        assert!(host(home, &["check"]).contains("1 replay"));
        host(home, &["backup", elsewhere.path().join("backup.tar").to_str().unwrap()]);
        assert!(before == files_in(home));
    };
    server.kill();
    assert_untouched(server.home.path());
    fs::remove_file(server.path("data/arcade.db-shm")).unwrap();
    assert_untouched(server.home.path());
    server.restart();
    server.signal("TERM").await;
    assert_untouched(server.home.path());
}

#[test]
fn a_host_key_missing_beside_a_database_fails_check_and_is_warned_of() {
    let mut server = Server::start();
    assert!(!server.log().contains("WARNING"));
    server.kill();
    fs::remove_dir_all(server.path("keys")).unwrap();
    assert_refused(server.home.path(), &["check"], "host_ed25519 is missing");
    server.restart();
    assert!(server.log().contains("WARNING: the host key"), "{}", server.log());
    assert!(!server.path("keys/host_ecdsa").exists(), "only a new home gets a second key");
}

#[test]
fn a_database_that_has_gone_fails_check_and_is_warned_of() {
    let mut server = Server::start();
    server.kill();
    fs::remove_dir_all(server.path("data")).unwrap();
    assert_refused(server.home.path(), &["check"], "arcade.db is missing");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("not-mounted", server.path("data")).unwrap();
        assert_refused(server.home.path(), ANY_PORT, "folder cannot be reached");
        fs::remove_file(server.path("data")).unwrap();
    }
    server.restart();
    assert!(server.log().contains("WARNING: the database"), "{}", server.log());
}

#[cfg(unix)]
#[tokio::test]
async fn a_log_that_is_only_its_header_stops_nothing() {
    let mut server = Server::start();
    server.account("ada").await;
    server.signal("TERM").await;
    server.restart();
    server.account("bob").await;
    server.kill();
    // As a kill leaves it between the header and the first page.
    let log = fs::File::options().write(true).open(server.path("data/arcade.db-wal")).unwrap();
    log.set_len(32).unwrap();
    let before = files_in(&server.path("data"));
    host(server.home.path(), &["check"]);
    host(server.home.path(), &["backup", server.path("backup.tar").to_str().unwrap()]);
    assert!(before == files_in(&server.path("data")));
    server.restart();
    assert_eq!(server.client("ada").json("whoami").await["name"], "ada");
}

#[test]
fn a_first_start_that_fails_has_lost_no_database() {
    let other = Server::start();
    let key = "keys/host_ed25519";
    let home = home_with([(key, fs::read(other.path(key)).unwrap())]);
    let taken = format!("127.0.0.1:{}", other.port);
    assert_refused(home.path(), &["--listen", &taken], "cannot listen");
    assert!(host(home.path(), &["check"]).contains("database: none yet"));
    assert!(!Server::at(home).log().contains("WARNING"));
}
