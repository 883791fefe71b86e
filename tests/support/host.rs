//! What a host does at the shell.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use super::arcade;

pub const ANY_PORT: &[&str] = &["--listen", "127.0.0.1:0"];

/// Runs a command of the binary that must succeed, and returns what it printed.
#[track_caller]
pub fn host(home: &Path, arguments: &[&str]) -> String {
    let output = arcade(home).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn assert_refused(home: &Path, arguments: &[&str], reason: &str) {
    let output = arcade(home).args(arguments).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && said.contains(reason), "{reason}: {said}");
}

#[cfg(unix)]
#[track_caller]
pub fn assert_private(path: &Path) {
    use std::os::unix::fs::PermissionsExt;
    assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
}

/// Every file under a folder, by its path from there.
pub fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut files = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let entry = entry.unwrap();
        let name = PathBuf::from(entry.file_name());
        if entry.path().is_dir() {
            let inside = files_in(&entry.path()).into_iter();
            files.extend(inside.map(|(path, bytes)| (name.join(path), bytes)));
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    files
}

pub fn home_with(files: impl IntoIterator<Item = (impl AsRef<Path>, Vec<u8>)>) -> TempDir {
    let home = TempDir::new().unwrap();
    for (part, bytes) in files {
        let path = home.path().join(part);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    home
}

/// A home that has only a released database.
pub fn home_of_format(format: u32) -> TempDir {
    home_with([("data/arcade.db", fs::read(format!("tests/fixtures/format-{format}.db")).unwrap())])
}
