//! A home's host keys. One that is damaged is never replaced: every player's ssh would then refuse
//! the arcade.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use russh::keys::{Algorithm, EcdsaCurve, HashAlg, PrivateKey, ssh_key::LineEnding};

use super::home::{ECDSA_KEY, ED25519_KEY, Home, RELAY_KEY};
use crate::base::files;

const ECDSA: Algorithm = Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 };

/// An ECDSA key may be on any curve.
fn read_key(path: &Path, algorithm: Algorithm) -> Result<PrivateKey> {
    let read = || {
        let key = PrivateKey::from_openssh(fs::read(path)?)?;
        ensure!(!key.is_encrypted(), "it has a passphrase");
        if algorithm == ECDSA {
            ensure!(key.algorithm().is_ecdsa(), "it is not an ECDSA key");
        } else {
            ensure!(key.algorithm().is_ed25519(), "it is not an Ed25519 key");
        }
        Ok(key)
    };
    read().with_context(|| {
        format!("cannot use the host key {path}, which is left as it is", path = path.display())
    })
}

fn make_key(path: &Path, algorithm: Algorithm) -> Result<()> {
    let write = |draft: &Path| -> Result<()> {
        let key = PrivateKey::random(&mut rand::rng(), algorithm)?;
        Ok(fs::write(draft, key.to_openssh(LineEnding::LF)?.as_bytes())?)
    };
    files::create_whole(path, write)
        .with_context(|| format!("cannot make the host key {path}", path = path.display()))
}

pub fn fingerprint(key: &PrivateKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

/// The key that the arcade signs in to relays with.
pub fn for_relay(home: &Home) -> Result<PrivateKey> {
    if !home.has(RELAY_KEY) {
        make_key(&home.path(RELAY_KEY), Algorithm::Ed25519)?;
    }
    read_key(&home.path(RELAY_KEY), Algorithm::Ed25519)
}

pub struct HostKeys {
    pub ed25519: PrivateKey,
    /// For clients that lack Ed25519, such as JSch and those in FIPS mode.
    ecdsa: Option<PrivateKey>,
}

impl HostKeys {
    pub fn read(home: &Home) -> Result<Self> {
        let ed25519 = read_key(&home.path(ED25519_KEY), Algorithm::Ed25519)?;
        let ecdsa = home.has(ECDSA_KEY).then(|| read_key(&home.path(ECDSA_KEY), ECDSA));
        Ok(Self { ed25519, ecdsa: ecdsa.transpose()? })
    }

    /// Only a new home gets an ECDSA key: a client that has pinned the Ed25519 key might prefer it.
    pub fn read_or_make(home: &Home, has_database: bool) -> Result<Self> {
        if !home.has(ED25519_KEY) {
            if has_database {
                tracing::error!(
                    "WARNING: the host key {} is missing, so a NEW one is being made. Every \
                     player's ssh will refuse this arcade until they forget the old key. To avoid \
                     that, stop the arcade and put the old key back from a backup.",
                    home.path(ED25519_KEY).display()
                );
            } else if !home.has(ECDSA_KEY) {
                make_key(&home.path(ECDSA_KEY), ECDSA)?;
            }
            make_key(&home.path(ED25519_KEY), Algorithm::Ed25519)?;
        }
        Self::read(home)
    }

    /// A line for each key, with its label.
    pub fn fingerprints(&self) -> Vec<String> {
        let mut lines =
            vec![format!("host key: {fingerprint}", fingerprint = fingerprint(&self.ed25519))];
        lines.extend(
            self.ecdsa
                .iter()
                .map(|key| format!("ECDSA key: {fingerprint}", fingerprint = fingerprint(key))),
        );
        lines
    }

    pub fn into_all(self) -> Vec<PrivateKey> {
        [self.ed25519].into_iter().chain(self.ecdsa).collect()
    }
}
