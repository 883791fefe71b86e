//! Backing up, restoring, and going back from an upgrade.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use tempfile::TempDir;

use crate::support::*;

#[tokio::test]
async fn a_backup_made_during_play_restores_and_what_it_replaces_is_kept() {
    let mut server = Server::start();
    let mut hall = server.account("ada").await.stream("play bingo --hall steady").await;
    hall.state_where(|it| it["view"]["called"][1].is_u64()).await;
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("arcade.tar");
    let (home, name) = (server.home.path().to_owned(), file.to_str().unwrap());
    assert!(arcade(&home).args(["backup", name]).output().unwrap().status.success());
    #[cfg(unix)]
    assert_private(&file);
    assert_refused(&home, &["backup", name], "never overwrites");
    assert_refused(&home, &["restore", name], "already running");
    server.account("bob").await;
    server.kill();
    let cut = folder.path().join("cut.tar");
    fs::write(&cut, &fs::read(&file).unwrap()[..20_000]).unwrap();
    assert_refused(&home, &["restore", cut.to_str().unwrap()], "nothing was changed");
    assert!(arcade(&home).args(["restore", name]).output().unwrap().status.success());
    server.restart();
    assert_eq!(
        server.client("ada").stream("resume").await.state["view"]["cards"],
        hall.state["view"]["cards"]
    );
    assert_eq!(server.client("bob").json("whoami").await["guest"], true);
    let kept = fs::read_dir(&home)
        .unwrap()
        .map(|it| it.unwrap().path())
        .find(|it| it.to_string_lossy().contains("replaced-"));
    let replaced = rusqlite::Connection::open(kept.unwrap().join("data/arcade.db")).unwrap();
    assert_eq!(replaced.query_row("SELECT count(name) FROM players", [], |row| row.get(0)), Ok(2));
    server.assert_checks_out();
}

/// A stopped arcade with one score, and a backup of it.
async fn backed_up() -> (Server, String) {
    let mut server = Server::start();
    server.account("ada").await.pipe("play snake --json", b"x\n").await;
    server.kill();
    let file = server.path("backup.tar").to_str().unwrap().to_owned();
    host(server.home.path(), &["backup", &file]);
    (server, file)
}

#[tokio::test]
async fn any_flipped_bit_or_lost_byte_is_refused() {
    let (_server, file) = backed_up().await;
    let (whole, home) = (fs::read(&file).unwrap(), TempDir::new().unwrap());
    let mut dice = ChaCha8Rng::seed_from_u64(1);
    for attempt in 0..150 {
        let mut damaged = whole.clone();
        // A third fall in the checksum itself, and in the headers around it.
        let at = dice.random_range(..if attempt % 3 == 0 { 1536 } else { whole.len() });
        if attempt % 10 == 0 {
            damaged.truncate(whole.len() - at - 1);
        } else {
            damaged[at] ^= 1 << dice.random_range(0..8);
        }
        fs::write(&file, damaged).unwrap();
        assert_refused(home.path(), &["restore", "--force", &file], "nothing was changed");
    }
    let left: Vec<_> = files_in(home.path()).into_keys().collect();
    assert_eq!(left, [".lock", ".new-home"].map(Path::new));
}

/// A backup as the first release made them: with no checksum.
fn plain_tar(files: &BTreeMap<PathBuf, Vec<u8>>, file: &str) {
    let mut archive = tar::Builder::new(fs::File::create(file).unwrap());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, name, &bytes[..]).unwrap();
    }
    archive.finish().unwrap();
}

#[tokio::test]
async fn an_older_backup_restores_after_every_check_that_can_be_made() {
    let (server, file) = backed_up().await;
    let old = home_of_format(1);
    let mut files = files_in(old.path());
    files.insert("keys/host_ed25519".into(), fs::read(server.path("keys/host_ed25519")).unwrap());
    let database = rusqlite::Connection::open(old.path().join("data/arcade.db")).unwrap();
    database.execute_batch("UPDATE results SET score = 9").unwrap();
    let home = TempDir::new().unwrap();
    for (part, bytes, reason) in [
        ("config/arcade.toml", b"[limits]\nconnections = 0".to_vec(), "arcade.toml, line 2"),
        ("config/welcome.txt", vec![0xdb], "welcome.txt, line 1"),
        ("keys/host_ed25519", vec![], "cannot use the host key"),
        ("data/arcade.db", vec![], "cut to 0 bytes"),
        ("data/arcade.db", fs::read(old.path().join("data/arcade.db")).unwrap(), "stored as 9"),
    ] {
        let mut faulty = files.clone();
        faulty.insert(part.into(), bytes);
        plain_tar(&faulty, &file);
        assert_refused(home.path(), &["restore", &file], reason);
    }
    host(home.path(), &["restore", "--force", &file]);
    plain_tar(&files, &file);
    assert!(host(home.path(), &["restore", &file]).contains("no checksum"));
    assert_eq!(Server::at(home).client("ada").board("snake --bots").await, [("ada".into(), 0)]);
}

#[cfg(unix)]
#[tokio::test]
async fn restored_files_are_private_and_belong_to_the_homes_owner() {
    use std::os::unix::fs::{MetadataExt, chown};
    let (_server, file) = backed_up().await;
    let home = TempDir::new().unwrap();
    // Only root can give the home away. Anyone else is its owner already.
    let _ = chown(home.path(), Some(10_001), Some(10_001));
    for _ in 0..2 {
        host(home.path(), &["restore", &file]);
    }
    let owner = |path: &Path| fs::metadata(home.path().join(path)).unwrap().uid();
    let files = files_in(home.path());
    assert!(files.contains_key(Path::new("keys/host_ecdsa")));
    for path in files.keys().flat_map(|path| path.ancestors()) {
        assert_eq!(owner(path), owner(Path::new("")), "{}", path.display());
    }
    assert_private(&home.path().join("data/arcade.db"));
}

#[tokio::test]
async fn a_restore_that_was_cut_off_stops_the_arcade_until_it_is_run_again() {
    let (mut server, file) = backed_up().await;
    fs::write(server.path(".replacing"), "").unwrap();
    fs::remove_dir_all(server.path("data")).unwrap();
    assert_refused(server.home.path(), ANY_PORT, "interrupted");
    host(server.home.path(), &["restore", &file]);
    server.restart();
    assert_eq!(server.client("ada").json("whoami").await["name"], "ada");
}

fn format_and_rows(database: &Path) -> (u32, Vec<String>) {
    let database = rusqlite::Connection::open(database).unwrap();
    let column = |sql: &str| -> Vec<String> {
        let mut query = database.prepare(sql).unwrap();
        let columns = query.column_count();
        let rows = query.query_map([], |row| {
            Ok((0..columns).map(|at| format!("{:?}", row.get_ref_unwrap(at))).collect())
        });
        rows.unwrap().map(Result::unwrap).collect()
    };
    let mut rows = column("SELECT sql FROM sqlite_schema ORDER BY name");
    for table in ["players", "keys", "matches", "seats", "snapshots", "inputs", "results", "rooms"]
    {
        rows.extend(column(&format!("SELECT * FROM {table}")));
    }
    (database.query_row("PRAGMA user_version", [], |row| row.get(0)).unwrap(), rows)
}

#[tokio::test]
async fn an_upgrade_is_undone_by_one_command_even_after_a_crash() {
    let home = home_of_format(1);
    let before = format_and_rows(&home.path().join("data/arcade.db"));
    assert_refused(home.path(), &["rollback"], "nothing to go back to");
    let mut server = Server::at(home);
    server.account("bob").await;
    assert_refused(server.home.path(), &["rollback"], "already running");
    server.kill();
    let said = host(server.home.path(), &["rollback"]);
    assert_eq!(
        files_in(&server.path("data")).into_keys().collect::<Vec<_>>(),
        [Path::new("arcade.db")]
    );
    assert!(before.0 == 1 && before == format_and_rows(&server.path("data/arcade.db")));
    let kept = said.split_once("kept in ").unwrap().1.lines().next().unwrap();
    let (format, rows) = format_and_rows(&Path::new(kept).join("data/arcade.db"));
    assert!(format > 1 && rows.len() > before.1.len());
    fs::write(server.path(".replacing"), "rollback").unwrap();
    assert!(host(server.home.path(), &["rollback"]).contains("had already"));
    server.restart();
    assert_eq!(server.client("bob").json("whoami").await["guest"], true);
    server.assert_checks_out();
}

#[test]
fn rollback_takes_the_latest_upgrades_copy_whatever_the_clock_said() {
    let mut server = Server::start();
    server.kill();
    for (format, time) in [(1, 9_000_000_000_000_i64), (2, 1)] {
        let copy = server.path(&format!("data/arcade.format-{format}.{time}.db"));
        fs::copy(format!("tests/fixtures/format-{format}.db"), copy).unwrap();
    }
    assert!(host(server.home.path(), &["rollback"]).contains("back in format 2"));
    assert!(host(server.home.path(), &["rollback"]).contains("back in format 1"));
}

#[test]
fn rollback_passes_over_the_copy_of_a_database_that_was_replaced_by_hand() {
    let home = home_of_format(1);
    let other = home.path().join("data/arcade.format-2.9000000000000.db");
    fs::copy("tests/fixtures/format-2.db", &other).unwrap();
    let mut server = Server::at(home);
    server.kill();
    assert!(host(server.home.path(), &["rollback"]).contains("back in format 1"));
    assert!(other.with_extension("db.old").exists());
}

#[test]
fn rollback_does_not_pass_a_half_restored_home_as_whole() {
    let mut server = Server::at(home_of_format(1));
    server.kill();
    fs::write(server.path(".replacing"), "restore").unwrap();
    assert_refused(server.home.path(), &["rollback"], "interrupted");
}

#[cfg(unix)]
#[test]
fn a_backup_clears_up_after_a_killed_one_but_not_after_one_at_work() {
    let (server, folder) = (Server::start(), home_with([(".arcade-backup-x/arcade.db", vec![])]));
    let back_up = |name| {
        host(server.home.path(), &["backup", folder.path().join(name).to_str().unwrap()]);
        folder.path().join(".arcade-backup-x").exists()
    };
    let at_work = fs::File::open(folder.path()).unwrap();
    at_work.lock_shared().unwrap();
    assert!(back_up("first.tar"));
    at_work.unlock().unwrap();
    assert!(!back_up("second.tar"));
}

#[cfg(unix)]
#[tokio::test]
async fn a_backup_follows_a_linked_database_to_its_log_and_never_holds_itself() {
    use std::os::unix::fs::symlink;
    let (mut server, elsewhere) = (Server::start(), TempDir::new().unwrap());
    server.signal("TERM").await;
    let (target, file) = (elsewhere.path().join("moved.db"), elsewhere.path().join("backup.tar"));
    fs::rename(server.path("data/arcade.db"), &target).unwrap();
    symlink(target, server.path("data/arcade.db")).unwrap();
    symlink("an editor's lock", server.path("config/.#arcade.toml")).unwrap();
    server.restart();
    server.account("eve").await;
    let inside = server.path("config/backup.tar");
    assert_refused(
        server.home.path(),
        &["backup", inside.to_str().unwrap()],
        "cannot be put there",
    );
    host(server.home.path(), &["backup", file.to_str().unwrap()]);
    let home = TempDir::new().unwrap();
    host(home.path(), &["restore", file.to_str().unwrap()]);
    assert_eq!(Server::at(home).client("eve").json("whoami").await["name"], "eve");
}

#[test]
fn restoring_keeps_a_second_host_key_that_the_backup_is_too_old_to_have() {
    let mut server = Server::start();
    server.kill();
    let (second, file) = (server.path("keys/host_ecdsa"), server.path("backup.tar"));
    let key = fs::read(&second).unwrap();
    fs::remove_file(&second).unwrap();
    host(server.home.path(), &["backup", file.to_str().unwrap()]);
    fs::write(&second, &key).unwrap();
    host(server.home.path(), &["restore", file.to_str().unwrap()]);
    assert_eq!(fs::read(second).unwrap(), key);
}
