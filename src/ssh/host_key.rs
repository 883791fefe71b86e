use std::{fs, io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use russh::keys::{
    Algorithm, HashAlg, PrivateKey,
    ssh_key::{LineEnding, private::Ed25519Keypair},
};

use crate::store::create_private;

pub struct HostKey(pub(super) PrivateKey);

impl HostKey {
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let key = PrivateKey::from_openssh(fs::read(path)?)?;
            ensure!(!key.is_encrypted(), "it has a passphrase");
            ensure!(key.algorithm() == Algorithm::Ed25519, "it is not an Ed25519 key");
            Ok(Self(key))
        };
        read().with_context(|| {
            format!("cannot use the host key {}, which is left as it is", path.display())
        })
    }

    /// A damaged key is never replaced: every player's ssh would then refuse the arcade.
    pub fn read_or_make(path: &Path) -> Result<Self> {
        if path.symlink_metadata().is_err() {
            let make = || -> Result<()> {
                let key = PrivateKey::from(Ed25519Keypair::from_seed(&rand::random()));
                let draft = path.with_extension("new");
                let _ = fs::remove_file(&draft);
                let mut file = create_private(&draft)?;
                file.write_all(key.to_openssh(LineEnding::LF)?.as_bytes())?;
                file.sync_all()?;
                Ok(fs::rename(draft, path)?)
            };
            make().with_context(|| format!("cannot make the host key {}", path.display()))?;
        }
        Self::read(path)
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }
}
