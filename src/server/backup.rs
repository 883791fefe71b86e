//! `arcade backup` and `arcade restore`. A backup is a tar file of the home.

use std::{
    fs::{self, File},
    path::{Component, Path},
};

use anyhow::{Context, Result, ensure};
use tempfile::{NamedTempFile, TempDir};

use super::{
    check::check_database,
    home::{DATABASE, FOLDERS, Home, create_private_folder},
    keys::{ED25519 as HOST_KEY, HostKeys},
    say,
};
use crate::{
    base::{Clock, files::create_private},
    store::Database,
};

pub fn backup(home: &Home, file: &Path) -> Result<()> {
    ensure!(home.path(DATABASE).exists(), "there is no arcade in {}", home.0.display());
    let occupied = fs::metadata(file).is_ok_and(|it| it.len() > 0 || !it.is_file());
    ensure!(!occupied, "{} exists, and a backup never overwrites", file.display());
    write_backup(home, &std::path::absolute(file)?)
        .with_context(|| format!("cannot back up to {}", file.display()))?;
    say(format_args!("backed up {} to {}", home.0.display(), file.display()));
    Ok(())
}

/// The file appears whole or not at all.
fn write_backup(home: &Home, file: &Path) -> Result<()> {
    let folder = file.parent().context("it is not a file's name")?;
    let scratch = TempDir::with_prefix_in(".arcade-backup-", folder)?;
    let copy = scratch.path().join("arcade.db");
    Database::open(&home.path(DATABASE))?.copy_to(&copy)?;
    let mut archive = tar::Builder::new(NamedTempFile::new_in(scratch.path())?);
    archive.sparse(false);
    archive
        .append_path_with_name(home.path(HOST_KEY), HOST_KEY)
        .context("cannot read the host key")?;
    if home.path("config").is_dir() {
        archive.append_dir_all("config", home.path("config"))?;
    }
    archive.append_path_with_name(copy, DATABASE)?;
    let finished = archive.into_inner()?;
    finished.as_file().sync_all()?;
    finished.persist(file)?;
    Ok(())
}

pub fn restore(home: &Home, file: &Path) -> Result<()> {
    let _lock = home.lock().context("stop the arcade before restoring")?;
    let scratch = TempDir::with_prefix_in(".restoring-", &home.0)?;
    let unpacked = Home(scratch.path().into());
    unpack(file, &unpacked).with_context(|| {
        format!("{} is not a usable backup, so nothing was changed", file.display())
    })?;
    let present: Vec<_> = FOLDERS.into_iter().filter(|folder| home.path(folder).exists()).collect();
    if !present.is_empty() {
        let kept = TempDir::with_prefix_in(
            format!("replaced-{}-", Clock::default().now().day()),
            &home.0,
        )?
        .keep();
        say(format_args!("what was there is kept in {}", kept.display()));
        present.iter().try_for_each(|folder| fs::rename(home.path(folder), kept.join(folder)))?;
    }
    FOLDERS.iter().try_for_each(|folder| fs::rename(unpacked.path(folder), home.path(folder)))?;
    say(format_args!("restored {} to {}", file.display(), home.0.display()));
    Ok(())
}

/// Takes only plain files inside the three folders, and then checks what it took.
fn unpack(file: &Path, to: &Home) -> Result<()> {
    FOLDERS.iter().try_for_each(|folder| create_private_folder(&to.path(folder)))?;
    for entry in tar::Archive::new(File::open(file)?).entries()? {
        let mut entry = entry.map_err(|_| anyhow::anyhow!("it is not a whole tar file"))?;
        let name = entry.path()?.into_owned();
        let inside = name.components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(
            inside && FOLDERS.iter().any(|it| name.starts_with(it)),
            "it holds a file from outside an arcade's home"
        );
        if entry.header().entry_type().is_file() {
            let path = to.0.join(name);
            path.parent().map_or(Ok(()), create_private_folder)?;
            let mut copy = create_private(&path)?;
            ensure!(std::io::copy(&mut entry, &mut copy)? == entry.size(), "it is cut short");
            copy.sync_all()?;
        }
    }
    HostKeys::read(to)?;
    check_database(to).map(drop)
}
