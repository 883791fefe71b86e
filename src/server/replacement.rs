//! The note that a restore or a rollback keeps while it moves files, when the home may be half old
//! and half new. Running the command again goes on from what the note says.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;

use crate::base::files;

pub const REPLACING: &str = ".replacing";
pub const RESTORE: &str = "restore";
pub const ROLLBACK: &str = "rollback";

/// The note has a line for each field. Earlier releases wrote only the first.
pub struct Replacement {
    pub command: String,
    /// The folder in the home that takes what is replaced.
    pub kept_in: Option<String>,
    /// The backup, or the copy from before an upgrade.
    pub source: Option<PathBuf>,
}

impl Replacement {
    pub fn unfinished(home: &Path) -> Option<Self> {
        if !files::may_exist(&home.join(REPLACING)) {
            return None;
        }
        let note = fs::read_to_string(home.join(REPLACING)).unwrap_or_default();
        let mut lines = note.splitn(3, '\n');
        Some(Self {
            command: lines.next().unwrap_or_default().into(),
            kept_in: lines.next().map(String::from),
            source: lines.next().map(PathBuf::from),
        })
    }

    pub fn begin(home: &Path, command: &str, kept_in: &str, source: &str) -> Result<()> {
        let note = [command, kept_in, source].join("\n");
        Ok(files::create_whole(&home.join(REPLACING), |draft| fs::write(draft, note))?)
    }

    pub fn finish(home: &Path) -> Result<()> {
        fs::remove_file(home.join(REPLACING))?;
        Ok(files::sync_folder_of(&home.join(REPLACING))?)
    }

    /// Tells the host what to run.
    pub fn advice(&self, home: &Path) -> String {
        let source = self.source.as_ref().and_then(|path| shlex::try_quote(path.to_str()?).ok());
        let note = home.join(REPLACING).display().to_string();
        match (self.command.as_str(), source) {
            (ROLLBACK, _) => format!(
                "a rollback was interrupted: run `arcade rollback` again, or put the files in order yourself and delete {note}"
            ),
            (RESTORE, Some(file)) => format!(
                "a restore was interrupted: run `arcade restore {file}` again, or put the files in order yourself and delete {note}"
            ),
            _ => format!(
                "a restore or a rollback was interrupted: run it again, or put the files in order yourself and delete {note}"
            ),
        }
    }
}
