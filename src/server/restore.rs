//! `arcade restore` and `arcade rollback`: they check first, and keep whatever they replace.

use std::{
    fs::{self, File},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};
use tempfile::TempDir;

use super::{
    backup::unpack,
    check::check_database,
    home::{
        DATABASE, ECDSA_KEY, ED25519_KEY, FOLDERS, Home, LOCK, RESTORING, create_private_folder,
    },
    keys::HostKeys,
    output::say,
    replacement::{REPLACING, RESTORE, ROLLBACK, Replacement},
};
use crate::{
    base::{Clock, files},
    store::{Database, copy_before_upgrade},
};

fn lock(home: &Home) -> Result<File> {
    let lock = home.lock().context("stop the arcade first")?;
    give_to(&owner(home)?, &home.path(LOCK))?;
    home.remove_leftovers();
    Ok(lock)
}

/// Whose the home is. If root made it for someone else, its data folder shows for whom.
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
    let scratch = TempDir::with_prefix_in(RESTORING, &home.0)?;
    let unpacked = Home(scratch.path().into());
    let has_checksum = unpack_and_check(file, &unpacked, force).with_context(|| {
        format!("{path} is not a usable backup, so nothing was changed", path = file.display())
    })?;
    carry_over(home, &unpacked)?;
    let incoming = FOLDERS.map(|folder| (unpacked.path(folder), folder));
    replace(home, RESTORE, &std::path::absolute(file)?, &FOLDERS, &incoming)?;
    if !has_checksum {
        say(
            "This backup has no checksum, so damage that leaves it consistent cannot be ruled out.",
        );
    }
    say(format_args!("restored {file} to {home}", file = file.display(), home = home.0.display()));
    Ok(())
}

/// Adds to an unpacked backup what the home must keep of its own.
fn carry_over(home: &Home, unpacked: &Home) -> Result<()> {
    // A restore that was cut off may have moved the home's files already.
    let kept_in = Replacement::unfinished(&home.0).and_then(|earlier| earlier.kept_in);
    let own = |part: &str| {
        let moved = kept_in.as_ref().map(|folder| home.path(folder).join(part));
        moved.filter(|path| path.exists()).unwrap_or_else(|| home.path(part))
    };
    // In a git clone these files are part of the source, so a restore must not take them away.
    for note in ["keys/README.md", "data/README.md"] {
        let _ = fs::copy(own(note), unpacked.path(note));
    }
    // A backup from before this arcade had its second key must not lock out those who need it.
    if files::may_exist(&own(ECDSA_KEY))
        && !unpacked.has(ECDSA_KEY)
        && fs::read(own(ED25519_KEY)).ok() == fs::read(unpacked.path(ED25519_KEY)).ok()
    {
        let key = fs::read(own(ECDSA_KEY))?;
        files::create_whole(&unpacked.path(ECDSA_KEY), |draft| fs::write(draft, key))?;
    }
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
    ensure!(
        home.has("data") || home.has(REPLACING),
        "there is no arcade in {folder}",
        folder = home.0.display()
    );
    let _lock = lock(home)?;
    match Replacement::unfinished(&home.0) {
        Some(earlier) if earlier.command == RESTORE => bail!(earlier.advice(&home.0)),
        Some(earlier) if earlier.command == ROLLBACK && has_put_copy_back(home, &earlier)? => {
            say("The rollback that was cut off had already put the database back.");
            return Replacement::finish(&home.0);
        }
        _ => {}
    }
    let copy = copy_before_upgrade(&home.path(DATABASE))?
        .context("no upgrade has left a copy in data/, so there is nothing to go back to")?;
    let checked =
        Database::open(&copy).and_then(|old| old.check_integrity().map(|()| old.format()));
    let format = checked.with_context(|| {
        format!("cannot use {path}, so nothing was changed", path = copy.display())
    })?;
    // A log or a journal that stayed would be played into the copy, and ruin it.
    let outgoing = ["", "-wal", "-shm", "-journal"].map(|suffix| format!("{DATABASE}{suffix}"));
    let outgoing = outgoing.each_ref().map(String::as_str);
    replace(home, ROLLBACK, &copy, &outgoing, &[(&copy, DATABASE)])?;
    say(format_args!("The database is back in format {format}. Start the older arcade now."));
    Ok(())
}

/// Whether an interrupted rollback got that far. If so, another would undo an earlier upgrade too.
fn has_put_copy_back(home: &Home, rollback: &Replacement) -> Result<bool> {
    let next = copy_before_upgrade(&home.path(DATABASE))?;
    let is_gone = match (next, &rollback.source) {
        (Some(next), Some(source)) => next.file_name() != source.file_name(),
        (next, _) => next.is_none(),
    };
    Ok(is_gone && home.has(DATABASE))
}

/// Moves the outgoing parts of the home to a new folder, and the incoming files to their parts.
fn replace(
    home: &Home,
    command: &str,
    source: &Path,
    outgoing: &[&str],
    incoming: &[(impl AsRef<Path>, &str)],
) -> Result<()> {
    let owner = owner(home)?;
    for (path, _) in incoming {
        give_to(&owner, path.as_ref())?;
    }
    let present: Vec<_> = outgoing.iter().copied().filter(|part| home.has(part)).collect();
    let kept_in = folder_to_keep(home, &present);
    Replacement::begin(&home.0, command, &kept_in, &source.to_string_lossy())?;
    give_to(&owner, &home.path(REPLACING))?;
    let kept = home.path(&kept_in);
    for part in present {
        kept.join(part).parent().map_or(Ok(()), create_private_folder)?;
        files::rename_durably(&home.path(part), &kept.join(part))?;
    }
    if kept.exists() {
        say(format_args!("what was there is kept in {path}", path = kept.display()));
        give_to(&owner, &kept)?;
    }
    for (path, part) in incoming {
        files::rename_durably(path.as_ref(), &home.path(part))?;
    }
    home.note_database_made()?;
    Replacement::finish(&home.0)
}

/// The folder that an interrupted run was filling, so that a database stays with its log. If that
/// has any of these parts already, it is complete, and they get a new one.
fn folder_to_keep(home: &Home, parts: &[&str]) -> String {
    let has_room = |folder: &String| parts.iter().all(|it| !home.has(&format!("{folder}/{it}")));
    let earlier = Replacement::unfinished(&home.0).and_then(|earlier| earlier.kept_in);
    earlier.filter(has_room).unwrap_or_else(|| {
        format!("replaced-{}-{:08x}", Clock::default().now().day(), rand::random::<u32>())
    })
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
        lchown(path, Some(owner.uid()), Some(owner.gid())).with_context(|| {
            format!("cannot give {path} to the home's owner", path = path.display())
        })?;
    }
    Ok(())
}

#[cfg(not(unix))]
fn give_to(_: &fs::Metadata, _: &Path) -> Result<()> {
    Ok(())
}
