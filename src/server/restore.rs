//! `arcade restore` and `arcade rollback`: they check first, and keep whatever they replace.

use std::{
    fs::{self, File},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::{
    backup::unpack,
    check::check_database,
    home::{DATABASE, FOLDERS, Home, LOCK, REPLACING, create_private_folder},
    keys::{self, HostKeys},
    say,
};
use crate::{
    base::{Clock, files},
    store::{Database, copy_before_upgrade},
};

const ROLLBACK: &str = "rollback";

fn lock(home: &Home) -> Result<File> {
    let lock = home.lock().context("stop the arcade first")?;
    give_to(&owner(home)?, &home.path(LOCK))?;
    Ok(lock)
}

/// Root may have made the home, or its data folder, for whoever owns the other.
fn owner(home: &Home) -> Result<fs::Metadata> {
    let own = fs::metadata(&home.0)?;
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&own) == 0 {
        return Ok(fs::metadata(home.path("data")).unwrap_or(own));
    }
    Ok(own)
}

pub fn restore(home: &Home, file: &Path, force: bool) -> Result<()> {
    let _lock = lock(home)?;
    let scratch = TempDir::with_prefix_in(".restoring-", &home.0)?;
    let unpacked = Home(scratch.path().into());
    let has_checksum = unpack_and_check(file, &unpacked, force).with_context(|| {
        format!("{} is not a usable backup, so nothing was changed", file.display())
    })?;
    // A clone's notes on its folders belong to the source, not to the arcade.
    for note in ["keys/README.md", "data/README.md"] {
        let _ = fs::copy(home.path(note), unpacked.path(note));
    }
    // A backup from before this arcade had its second key must not lock out those who need it.
    let first_key = |home: &Home| fs::read(home.path(keys::ED25519)).ok();
    if home.has(keys::ECDSA)
        && !unpacked.has(keys::ECDSA)
        && first_key(home) == first_key(&unpacked)
    {
        fs::copy(home.path(keys::ECDSA), unpacked.path(keys::ECDSA))?;
    }
    let incoming = FOLDERS.map(|folder| (unpacked.path(folder), folder));
    replace(home, "restore", &FOLDERS, &incoming)?;
    if !has_checksum {
        say(
            "This backup has no checksum, so damage that leaves it consistent cannot be ruled out.",
        );
    }
    say(format_args!("restored {} to {}", file.display(), home.0.display()));
    Ok(())
}

/// Returns whether the backup had a checksum.
fn unpack_and_check(file: &Path, to: &Home, force: bool) -> Result<bool> {
    let has_checksum = unpack(file, to)?;
    to.database()?.context("it holds no database")?.check_integrity()?;
    if !force {
        let checks =
            HostKeys::read(to).and(to.config()).and(to.banners()).and_then(|_| check_database(to));
        checks.context("--force would take it, but it fails a check")?;
    }
    Ok(has_checksum)
}

pub fn rollback(home: &Home) -> Result<()> {
    ensure!(home.has("data"), "there is no arcade in {}", home.0.display());
    let _lock = lock(home)?;
    let was_cut_off = fs::read_to_string(home.path(REPLACING)).is_ok_and(|by| by == ROLLBACK);
    if was_cut_off && home.has(DATABASE) && copy_before_upgrade(&home.path(DATABASE))?.is_none() {
        say("The rollback that was cut off had already put the database back.");
        return Ok(fs::remove_file(home.path(REPLACING))?);
    }
    let copy = copy_before_upgrade(&home.path(DATABASE))?
        .context("no upgrade has left a copy in data/, so there is nothing to go back to")?;
    let checked =
        Database::open(&copy).and_then(|old| old.check_integrity().map(|()| old.format()));
    let format = checked
        .with_context(|| format!("cannot use {}, so nothing was changed", copy.display()))?;
    // A log that stayed would be played into the copy, and ruin it.
    let (log, index) = (format!("{DATABASE}-wal"), format!("{DATABASE}-shm"));
    replace(home, ROLLBACK, &[DATABASE, &log, &index], &[(copy, DATABASE)])?;
    say(format_args!("The database is back in format {format}. Start the older arcade now."));
    Ok(())
}

/// Moves the outgoing parts of the home to a new folder, and the incoming files to their parts.
fn replace(
    home: &Home,
    command: &str,
    outgoing: &[&str],
    incoming: &[(impl AsRef<Path>, &str)],
) -> Result<()> {
    let owner = owner(home)?;
    for (path, _) in incoming {
        give_to(&owner, path.as_ref())?;
    }
    fs::write(home.path(REPLACING), command)?;
    files::sync_folder_of(&home.path(REPLACING))?;
    let present: Vec<_> = outgoing.iter().filter(|part| home.has(part)).collect();
    if !present.is_empty() {
        let prefix = format!("replaced-{}-", Clock::default().now().day());
        let kept = TempDir::with_prefix_in(prefix, &home.0)?.keep();
        say(format_args!("what was there is kept in {}", kept.display()));
        for part in present {
            kept.join(part).parent().map_or(Ok(()), create_private_folder)?;
            files::rename_durably(&home.path(part), &kept.join(part))?;
        }
        give_to(&owner, &kept)?;
    }
    for (path, part) in incoming {
        files::rename_durably(path.as_ref(), &home.path(part))?;
    }
    fs::remove_file(home.path(REPLACING))?;
    Ok(files::sync_folder_of(&home.path(REPLACING))?)
}

/// When root restores, the files must still belong to the user who runs the arcade.
#[cfg(unix)]
fn give_to(owner: &fs::Metadata, path: &Path) -> Result<()> {
    use std::os::unix::fs::{MetadataExt, lchown};
    let present = path.symlink_metadata()?;
    // The contents go first, while nobody else can put a link among them.
    if present.is_dir() {
        for entry in fs::read_dir(path)? {
            give_to(owner, &entry?.path())?;
        }
    }
    if present.uid() != owner.uid() && owner.uid() != 0 {
        lchown(path, Some(owner.uid()), Some(owner.gid()))
            .with_context(|| format!("cannot give {} to the home's owner", path.display()))?;
    }
    Ok(())
}

#[cfg(not(unix))]
fn give_to(_: &fs::Metadata, _: &Path) -> Result<()> {
    Ok(())
}
