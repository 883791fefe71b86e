//! The folder that holds everything an arcade keeps.

use std::{
    fs::{self, File, TryLockError},
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use etcetera::BaseStrategy;

use super::{config::Config, keys};
use crate::{
    base::{files, text},
    hub::Banners,
    store::Database,
};

pub const DATABASE: &str = "data/arcade.db";
pub const FOLDERS: [&str; 3] = ["keys", "config", "data"];
const CONFIG: (&str, &str) = ("config/arcade.toml", include_str!("../../config/arcade.toml"));
const WELCOME: (&str, &str) = ("config/welcome.txt", include_str!("../../config/welcome.txt"));
const GAME_OVER: (&str, &str) =
    ("config/game-over.txt", include_str!("../../config/game-over.txt"));
const LARGEST_BANNER: (usize, usize) = (200, 12);

pub struct Home(pub PathBuf);

pub fn create_private_folder(path: &Path) -> Result<()> {
    files::create_private_folder(path)
        .with_context(|| format!("cannot make the folder {}", path.display()))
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

    /// A link to nowhere counts, since its target may only be unmounted.
    pub fn has(&self, part: &str) -> bool {
        self.path(part).symlink_metadata().is_ok()
    }

    /// `None` if there is none yet. Changes no file.
    pub fn database(&self) -> Result<Option<Database>> {
        Database::find(&self.path(DATABASE)).with_context(|| self.database_fault())
    }

    pub fn database_fault(&self) -> String {
        format!("cannot use the database {}, which is left as it is", self.path(DATABASE).display())
    }

    /// Held for as long as the file is open, and freed by the system however the process ends.
    pub fn lock(&self) -> Result<File> {
        create_private_folder(&self.0)?;
        let path = self.path(".lock");
        let file = File::options().create(true).append(true).open(&path);
        let file = file.with_context(|| format!("cannot write in {}", self.0.display()))?;
        match file.try_lock() {
            Ok(()) => Ok(file),
            Err(TryLockError::WouldBlock) => {
                bail!("an arcade is already running in {}", self.0.display())
            }
            Err(TryLockError::Error(error)) => {
                Err(error).with_context(|| format!("cannot lock {}", path.display()))
            }
        }
    }

    /// Makes what is missing. The config files are only a courtesy, since their contents are built in.
    pub fn furnish(&self) -> Result<()> {
        FOLDERS.iter().try_for_each(|folder| create_private_folder(&self.path(folder)))?;
        for (part, contents) in [CONFIG, WELCOME, GAME_OVER] {
            let _ = File::create_new(self.path(part))
                .and_then(|mut file| file.write_all(contents.as_bytes()));
        }
        Ok(())
    }

    /// Closes up secrets that were copied here with looser permissions.
    pub fn protect(&self) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            let (log, index) = (format!("{DATABASE}-wal"), format!("{DATABASE}-shm"));
            for part in [keys::ED25519, keys::ECDSA, DATABASE, &log, &index] {
                let _ = fs::set_permissions(self.path(part), PermissionsExt::from_mode(0o600));
            }
        }
    }

    fn read(&self, (part, default): (&str, &str)) -> Result<String> {
        let path = self.path(part);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => default.into(),
            read => read.with_context(|| format!("cannot read {}", path.display()))?,
        };
        match str::from_utf8(&bytes) {
            Ok(text) => Ok(text.trim_start_matches('\u{feff}').into()),
            Err(error) => {
                let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
                bail!("{}, line {line}: expected text saved as UTF-8", path.display())
            }
        }
    }

    pub fn config(&self) -> Result<Config> {
        Config::parse(&self.read(CONFIG)?)
            .map_err(|fault| anyhow::anyhow!("{}, {fault}", self.path(CONFIG.0).display()))
    }

    pub fn banners(&self) -> Result<Banners> {
        let banner = |file| -> Result<String> {
            let art = self.read(file)?.replace('\t', "    ");
            let lines = art.trim_end().lines().take(LARGEST_BANNER.1);
            Ok(lines
                .map(|line| text::clean(line.trim_end(), LARGEST_BANNER.0))
                .collect::<Vec<_>>()
                .join("\n"))
        };
        Ok(Banners { welcome: banner(WELCOME)?, game_over: banner(GAME_OVER)? })
    }
}
