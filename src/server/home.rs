//! The folder that holds everything an arcade keeps.

use std::{
    fs::{self, File, TryLockError},
    io::Write,
    path::{Path, PathBuf},
    process,
};

use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;

use super::{
    config::ConfigFile,
    replacement::{REPLACING, Replacement},
    text_file,
};
use crate::{base::files, hub::Banners, store::Database, ui::Banner};

pub const DATABASE: &str = "data/arcade.db";
pub const ED25519_KEY: &str = "keys/host_ed25519";
pub const ECDSA_KEY: &str = "keys/host_ecdsa";
pub const RELAY_KEY: &str = "keys/relay";
pub const RELAY_KNOWN_HOSTS: &str = "keys/relay_known_hosts";
pub const ACME_FOLDER: &str = "keys/acme";
/// Exists until a home has its first database, so that one not yet made is not taken for one lost.
const NEW_HOME: &str = ".new-home";
/// Begins the name of the folder where a backup is unpacked.
pub const RESTORING: &str = ".restoring-";
pub const LOCK: &str = ".lock";
pub const FOLDERS: [&str; 3] = ["keys", "config", "data"];
const CONFIG: (&str, &str) = ("config/arcade.toml", include_str!("../../config/arcade.toml"));
const WELCOME: (&str, &str) = ("config/welcome.txt", include_str!("../../config/welcome.txt"));
const GAME_OVER: (&str, &str) =
    ("config/game-over.txt", include_str!("../../config/game-over.txt"));

pub struct Home(pub PathBuf);

pub fn create_private_folder(path: &Path) -> Result<()> {
    files::create_private_folder(path)
        .with_context(|| format!("cannot make the folder {path}", path = path.display()))
}

impl Home {
    pub fn find(given: Option<PathBuf>) -> Result<Self> {
        let path = match given {
            Some(path) => path,
            None if Path::new(CONFIG.0).exists() => ".".into(),
            None => etcetera::choose_base_strategy()
                .context("no home folder: give --home")?
                .data_dir()
                .join("ssh-arcade"),
        };
        Ok(Self(std::path::absolute(path)?))
    }

    pub fn path(&self, part: &str) -> PathBuf {
        self.0.join(part)
    }

    pub fn has(&self, part: &str) -> bool {
        files::may_exist(&self.path(part))
    }

    /// `None` if there is none yet. Changes no file.
    pub fn database(&self) -> Result<Option<Database>> {
        if let Some(replacement) = Replacement::unfinished(&self.0) {
            bail!(replacement.advice(&self.0));
        }
        Database::find(&self.path(DATABASE)).with_context(|| self.database_fault())
    }

    /// Whether an arcade has run here, and its database has since gone.
    pub fn has_lost_its_database(&self) -> bool {
        self.has(LOCK) && self.has(ED25519_KEY) && !self.has(DATABASE) && !self.has(NEW_HOME)
    }

    /// From now on, a database that is missing has been lost.
    pub fn note_database_made(&self) -> Result<()> {
        if self.has(NEW_HOME) {
            fs::remove_file(self.path(NEW_HOME))?;
        }
        Ok(())
    }

    pub fn has_config(&self) -> bool {
        self.has(CONFIG.0)
    }

    pub fn database_fault(&self) -> String {
        format!(
            "cannot use the database {path}, which is left as it is",
            path = self.path(DATABASE).display()
        )
    }

    /// Held for as long as the file is open, and freed by the system however the process ends.
    pub fn lock(&self) -> Result<File> {
        create_private_folder(&self.0)?;
        let touch = |part| {
            let file = File::options().create(true).append(true).open(self.path(part));
            file.with_context(|| format!("cannot write in {path}", path = self.0.display()))
        };
        if !self.has(DATABASE) && !self.has(NEW_HOME) && !self.has_lost_its_database() {
            touch(NEW_HOME)?;
        }
        let (path, file) = (self.path(LOCK), touch(LOCK)?);
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => {
                let home = self.0.display();
                match fs::read_to_string(&path).unwrap_or_default().parse::<u32>() {
                    Ok(id) => bail!("an arcade is already running in {home}, as process {id}"),
                    Err(_) => bail!("an arcade is already running in {home}"),
                }
            }
            Err(TryLockError::Error(error)) => {
                Err(error).with_context(|| format!("cannot lock {path}", path = path.display()))
            }
        }
    }

    /// Writes this process's id in the lock, for whoever finds it taken. A full disk may prevent that.
    pub fn sign(mut lock: &File) {
        let _ = lock.set_len(0).and_then(|()| lock.write_all(process::id().to_string().as_bytes()));
    }

    pub fn is_in_use(&self) -> bool {
        let file = File::open(self.path(LOCK));
        file.is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Deletes what a restore or a rollback was preparing when it was killed. Needs the lock.
    pub fn remove_leftovers(&self) {
        files::remove_scratch_folders(&self.0, RESTORING);
        let _ = fs::remove_file(files::draft_of(&self.path(REPLACING)));
    }

    /// Makes what is missing. The config files are only a courtesy, since their contents are built in.
    pub fn furnish(&self) -> Result<()> {
        FOLDERS.iter().try_for_each(|folder| create_private_folder(&self.path(folder)))?;
        for (part, contents) in [CONFIG, WELCOME, GAME_OVER] {
            if !self.has(part) {
                let _ = files::create_whole(&self.path(part), |draft| fs::write(draft, contents));
            }
        }
        Ok(())
    }

    /// Closes up secrets that were copied here with looser permissions.
    pub fn protect(&self) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let (log, index) = (format!("{DATABASE}-wal"), format!("{DATABASE}-shm"));
            for part in [ED25519_KEY, ECDSA_KEY, RELAY_KEY, DATABASE, &log, &index] {
                let _ = fs::set_permissions(self.path(part), PermissionsExt::from_mode(0o600));
            }
        }
    }

    fn read(&self, (part, default): (&str, &str)) -> Result<String> {
        let path = self.path(part);
        let bytes = match fs::read(&path) {
            Err(_) if !self.has(part) => default.into(),
            read => read.with_context(|| format!("cannot read {path}", path = path.display()))?,
        };
        text_file::decode(&bytes).map_err(|fault| anyhow::anyhow!("{}, {fault}", path.display()))
    }

    pub fn config(&self) -> Result<ConfigFile> {
        ConfigFile::parse(&self.read(CONFIG)?)
            .map_err(|fault| anyhow::anyhow!("{}, {fault}", self.path(CONFIG.0).display()))
    }

    pub fn banners(&self) -> Result<Banners> {
        let banner = |file| self.read(file).map(|art| Banner::parse(&art));
        Ok(Banners { welcome: banner(WELCOME)?, game_over: banner(GAME_OVER)? })
    }
}
