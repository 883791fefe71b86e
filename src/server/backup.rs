//! A backup: a tar file of the home, whose first entry is the checksum of all that follows it.

use std::{
    fs::{self, File},
    io::{Read, Seek, SeekFrom, Write},
    path::{Component, Path},
};

use anyhow::{Context, Result, anyhow, ensure};
use sha2::{Digest, Sha256};
use tempfile::{NamedTempFile, TempDir};

use super::{
    home::{
        ACME_FOLDER, DATABASE, ECDSA_KEY, ED25519_KEY, FOLDERS, Home, RELAY_KEY, RELAY_KNOWN_HOSTS,
        create_private_folder,
    },
    keys::HostKeys,
    output::say,
};
use crate::base::files;

/// The first entry of a backup.
const CHECKSUM: &str = "data/backup.sha256";
/// A tar header and one block.
const CHECKSUM_ENTRY_BYTES: usize = 1024;
/// Begins the name of the folder where a backup is put together.
const SCRATCH: &str = ".arcade-backup-";

pub fn backup(home: &Home, file: &Path) -> Result<()> {
    let occupied =
        fs::metadata(file).is_ok_and(|metadata| metadata.len() > 0 || !metadata.is_file());
    ensure!(!occupied, "{file} exists, and a backup never overwrites", file = file.display());
    write_backup(home, &std::path::absolute(file)?)
        .with_context(|| format!("cannot back up to {path}", path = file.display()))?;
    say(format_args!("backed up {home} to {file}", home = home.0.display(), file = file.display()));
    if let Err(fault) = home.config().and(home.banners()).and(HostKeys::read(home)) {
        say(format_args!("warning: restoring it will need --force, because of {fault:#}"));
    }
    Ok(())
}

/// The file appears whole or not at all.
fn write_backup(home: &Home, file: &Path) -> Result<()> {
    let database = home.database()?;
    let database = database
        .with_context(|| format!("there is no arcade in {home}", home = home.0.display()))?;
    let folder = file.parent().context("it is not a file's name")?;
    let inside_config = home
        .path("config")
        .canonicalize()
        .is_ok_and(|config| folder.canonicalize().is_ok_and(|folder| folder.starts_with(config)));
    ensure!(!inside_config, "a backup holds all of config/, so it cannot be put there");
    let _in_use = tidy_and_share(folder);
    let scratch = TempDir::with_prefix_in(SCRATCH, folder)?;
    let copy = scratch.path().join("arcade.db");
    database.copy_to(&copy)?;
    let mut draft = NamedTempFile::new_in(scratch.path())?;
    draft.write_all(&[0; CHECKSUM_ENTRY_BYTES])?;
    let mut archive = tar::Builder::new(draft);
    archive.sparse(false);
    for key in [ED25519_KEY, ECDSA_KEY, RELAY_KEY, RELAY_KNOWN_HOSTS] {
        if key == ED25519_KEY || home.has(key) {
            archive.append_path_with_name(home.path(key), key).context("cannot read a host key")?;
        }
    }
    for folder in [ACME_FOLDER, "config"].into_iter().filter(|folder| home.path(folder).is_dir()) {
        append_folder(&mut archive, home, Path::new(folder))?;
    }
    archive.append_path_with_name(copy, DATABASE)?;
    let mut draft = archive.into_inner()?;
    let entry = checksum_entry(draft.as_file())?;
    draft.rewind()?;
    draft.write_all(&entry)?;
    draft.as_file().sync_all()?;
    draft.persist(file)?;
    Ok(files::sync_folder_of(file)?)
}

/// Deletes what killed backups left in the folder, unless another is at work there. Returns the
/// shared lock that marks this one as at work. Where folders cannot be locked, nothing is deleted.
fn tidy_and_share(folder: &Path) -> Option<File> {
    let lock = File::open(folder).ok()?;
    if lock.try_lock().is_ok() {
        files::remove_scratch_folders(folder, SCRATCH);
        lock.unlock().ok()?;
    }
    lock.try_lock_shared().ok()?;
    Some(lock)
}

/// Follows links to files. Anything else that is not a folder, such as an editor's lock, is left out.
fn append_folder(
    archive: &mut tar::Builder<NamedTempFile>,
    home: &Home,
    part: &Path,
) -> Result<()> {
    for entry in fs::read_dir(home.0.join(part))? {
        let entry = entry?;
        let (path, name) = (entry.path(), part.join(entry.file_name()));
        if entry.file_type()?.is_dir() {
            append_folder(archive, home, &name)?;
        } else if path.is_file() {
            let appended = archive.append_path_with_name(&path, name);
            appended.with_context(|| format!("cannot read {path}", path = path.display()))?;
        }
    }
    Ok(())
}

/// The bytes that a backup must begin with, given the rest of it.
fn checksum_entry(mut backup: &File) -> Result<Vec<u8>> {
    backup.seek(SeekFrom::Start(CHECKSUM_ENTRY_BYTES as u64))?;
    let (mut hash, mut chunk) = (Sha256::new(), vec![0; 1 << 16]);
    while let length @ 1.. = backup.read(&mut chunk)? {
        hash.update(&chunk[..length]);
    }
    let line = hex::encode(hash.finalize()) + "\n";
    let mut header = tar::Header::new_ustar();
    header.set_path(CHECKSUM)?;
    header.set_size(line.len() as u64);
    header.set_mode(0o600);
    header.set_uid(0);
    header.set_gid(0);
    header.set_cksum();
    let mut entry = [header.as_bytes(), line.as_bytes()].concat();
    entry.resize(CHECKSUM_ENTRY_BYTES, 0);
    Ok(entry)
}

fn verify_checksum(file: &Path) -> Result<()> {
    let (mut backup, mut entry) = (File::open(file)?, [0; CHECKSUM_ENTRY_BYTES]);
    backup.read_exact(&mut entry)?;
    ensure!(entry[..] == checksum_entry(&backup)?, "it is damaged: its checksum does not match");
    Ok(())
}

/// Takes only plain files inside the home's folders. Returns whether the backup had a checksum.
pub fn unpack(file: &Path, to: &Home) -> Result<bool> {
    FOLDERS.iter().try_for_each(|folder| create_private_folder(&to.path(folder)))?;
    let mut has_checksum = false;
    for entry in tar::Archive::new(File::open(file)?).entries()? {
        let mut entry = entry.map_err(|_| anyhow!("it is not a whole tar file"))?;
        let name = entry.path()?.into_owned();
        let inside = name.components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(
            inside && FOLDERS.iter().any(|folder| name.starts_with(folder)),
            "it holds a file from outside an arcade's home"
        );
        if name == Path::new(CHECKSUM) {
            verify_checksum(file)?;
            has_checksum = true;
        } else if entry.header().entry_type().is_file() {
            let path = to.0.join(name);
            path.parent().map_or(Ok(()), create_private_folder)?;
            let mut copy = files::create_private(&path)?;
            ensure!(std::io::copy(&mut entry, &mut copy)? == entry.size(), "it is cut short");
            copy.sync_all()?;
            files::sync_folder_of(&path)?;
        }
    }
    Ok(has_checksum)
}
