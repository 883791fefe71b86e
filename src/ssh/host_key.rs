use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use russh::keys::{Algorithm, EcdsaCurve, HashAlg, PrivateKey, ssh_key::LineEnding};

use crate::base::files;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyKind {
    Ed25519,
    /// For clients that lack Ed25519, such as JSch and those in FIPS mode.
    Ecdsa,
}

pub struct HostKey(pub PrivateKey);

impl HostKey {
    pub fn read(path: &Path, kind: KeyKind) -> Result<Self> {
        let read = || {
            let key = PrivateKey::from_openssh(fs::read(path)?)?;
            ensure!(!key.is_encrypted(), "it has a passphrase");
            match kind {
                KeyKind::Ed25519 => {
                    ensure!(key.algorithm().is_ed25519(), "it is not an Ed25519 key")
                }
                KeyKind::Ecdsa => ensure!(key.algorithm().is_ecdsa(), "it is not an ECDSA key"),
            }
            Ok(Self(key))
        };
        read().with_context(|| {
            format!("cannot use the host key {}, which is left as it is", path.display())
        })
    }

    pub fn make(path: &Path, kind: KeyKind) -> Result<()> {
        let algorithm = match kind {
            KeyKind::Ed25519 => Algorithm::Ed25519,
            KeyKind::Ecdsa => Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 },
        };
        let write = |draft: &Path| -> Result<()> {
            let key = PrivateKey::random(&mut rand::rng(), algorithm)?;
            Ok(fs::write(draft, key.to_openssh(LineEnding::LF)?.as_bytes())?)
        };
        files::create_whole(path, write)
            .with_context(|| format!("cannot make the host key {}", path.display()))
    }

    pub fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }
}
