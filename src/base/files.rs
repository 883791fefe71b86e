//! Files that only their owner can read, and changes that survive a power cut.

use std::{
    fs::{self, DirBuilder, File, OpenOptions},
    io,
    path::{Path, PathBuf},
};

/// Fails if the file exists.
pub fn create_private(path: &Path) -> io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// Only a sure "not found" counts as absent. A link to nowhere may lead to a disk that is not
/// mounted, and a folder that cannot be read may hold anything.
pub fn may_exist(path: &Path) -> bool {
    !path.symlink_metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
}

/// A new name is on disk only once its folder has been synced.
pub fn sync_folder_of(path: &Path) -> io::Result<()> {
    match path.parent() {
        Some(folder) if cfg!(unix) => File::open(folder)?.sync_all(),
        _ => Ok(()),
    }
}

pub fn rename_durably(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)?;
    sync_folder_of(to)?;
    sync_folder_of(from)
}

/// `arcade.db` and `-wal` make `arcade.db-wal`.
pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Where [`create_whole`] fills a file.
pub fn draft_of(path: &Path) -> PathBuf {
    with_suffix(path, ".new")
}

/// Makes a private file that appears whole or not at all. `fill` is given an empty draft.
pub fn create_whole<E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&Path) -> Result<(), E>,
) -> Result<(), E> {
    let draft = draft_of(path);
    let _ = fs::remove_file(&draft);
    let file = create_private(&draft)?;
    if let Err(error) = fill(&draft) {
        let _ = fs::remove_file(&draft);
        return Err(error);
    }
    file.sync_all()?;
    Ok(rename_durably(&draft, path)?)
}

/// Deletes the scratch folders that killed processes left in `folder`. One that stays does no harm.
pub fn remove_scratch_folders(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(prefix) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
