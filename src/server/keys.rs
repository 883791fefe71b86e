//! A home's host keys. One that is damaged is never replaced: every player's ssh would then refuse
//! the arcade.

use anyhow::Result;

use super::home::{ECDSA_KEY, ED25519_KEY, Home, RELAY_KEY};
use crate::ssh::{HostKey, KeyKind};

/// The key that the arcade signs in to relays with.
pub fn for_relay(home: &Home) -> Result<HostKey> {
    if !home.has(RELAY_KEY) {
        HostKey::make(&home.path(RELAY_KEY), KeyKind::Ed25519)?;
    }
    HostKey::read(&home.path(RELAY_KEY), KeyKind::Ed25519)
}

pub struct HostKeys {
    pub ed25519: HostKey,
    pub ecdsa: Option<HostKey>,
}

impl HostKeys {
    pub fn read(home: &Home) -> Result<Self> {
        let ed25519 = HostKey::read(&home.path(ED25519_KEY), KeyKind::Ed25519)?;
        let ecdsa =
            home.has(ECDSA_KEY).then(|| HostKey::read(&home.path(ECDSA_KEY), KeyKind::Ecdsa));
        Ok(Self { ed25519, ecdsa: ecdsa.transpose()? })
    }

    /// Only a new home gets an ECDSA key: a client that has pinned the other might prefer it.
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
                HostKey::make(&home.path(ECDSA_KEY), KeyKind::Ecdsa)?;
            }
            HostKey::make(&home.path(ED25519_KEY), KeyKind::Ed25519)?;
        }
        Self::read(home)
    }

    /// A label and a fingerprint for each.
    pub fn fingerprints(&self) -> Vec<String> {
        let mut lines = vec![format!("host key: {}", self.ed25519.fingerprint())];
        lines.extend(self.ecdsa.iter().map(|key| format!("ECDSA key: {}", key.fingerprint())));
        lines
    }

    pub fn into_all(self) -> Vec<HostKey> {
        [self.ed25519].into_iter().chain(self.ecdsa).collect()
    }
}
