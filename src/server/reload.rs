//! Turns the config file into the hub's `ArcadeConfig`: at the start, on SIGHUP, and when the relay has news.

use std::num::NonZeroU32;

use anyhow::{Result, ensure};

use super::{
    config::ConfigFile, home::Home, keyboard, logging::Logging, output::say, pack_files,
    reach::Reach,
};
use crate::{
    hub::{Address, ArcadeConfig, Banners, Hub},
    relay::RelayStatus,
};

/// Files that are not players: the database, the listeners, and those being turned away.
const OTHER_FILES: u64 = 100;

pub fn arcade_config(config: &ConfigFile, banners: Banners, address: Address) -> ArcadeConfig {
    let server = &config.server;
    let mut limits = config.limits.clone();
    limits.connections = fit_to_file_limit(limits.connections);
    ArcadeConfig {
        address,
        limits,
        expiry: config.expiry,
        relays: server.proxy_protocol.iter().map(|relay| relay.0).collect(),
        proxies: config.web.trusted_proxies.iter().map(|proxy| proxy.0).collect(),
        banners,
        admins: server.admins.iter().map(|admin| admin.0.clone()).collect(),
        invitation_only: server.invitation_only,
        webhooks: config.webhooks.clone(),
    }
}

fn fit_to_file_limit(connections: NonZeroU32) -> NonZeroU32 {
    let wanted = u64::from(connections.get());
    let allowed = rlimit::increase_nofile_limit(u64::MAX)
        .map_or(wanted, |files| files - OTHER_FILES.min(files / 2));
    if allowed >= wanted {
        return connections;
    }
    tracing::warn!(allowed, wanted, "the file limit allows fewer connections than the config");
    NonZeroU32::new(allowed as u32).unwrap_or(NonZeroU32::MIN)
}

pub struct Reloader {
    pub home: Home,
    pub started_with: ConfigFile,
    pub config: ConfigFile,
    pub reach: Reach,
    pub relayed: RelayStatus,
    pub logging: Logging,
}

impl Reloader {
    fn read(&self) -> Result<(ConfigFile, Banners)> {
        // Falling back on the defaults would open an invitation-only arcade to everyone.
        ensure!(
            self.home.has_config() || self.started_with == ConfigFile::default(),
            "config/arcade.toml is missing"
        );
        Ok((self.home.config()?, self.home.banners()?))
    }

    pub fn reload(&mut self, hub: &Hub) {
        let (mut config, banners) = match self.read() {
            Ok(read) => read,
            Err(fault) => {
                let fault = format!("{fault:#}");
                tracing::error!(fault, "the config was not reloaded, and nothing has changed");
                return;
            }
        };
        let has_relay = self.reach.via.is_some();
        let waiting = undo_changes_that_need_a_restart(&mut config, &self.started_with, has_relay);
        hub.set_config(arcade_config(&config, banners, hub.config().address.clone()));
        hub.set_packs(pack_files::read_and_warn(&self.home));
        self.logging.set_level(config.server.log);
        self.config = config;
        self.update_address(hub);
        if !waiting.is_empty() {
            tracing::warn!(keys = waiting.join(", "), "these changes need a restart");
        }
        tracing::info!("reloaded the config, the banners and the packs");
    }

    pub fn follow_relay(&mut self, relayed: RelayStatus, hub: &Hub) {
        if let Some(key) = &relayed.refused_key
            && self.relayed.refused_key.is_none()
        {
            ask_to_add_key(key, relayed.is_service);
        }
        self.relayed = relayed;
        self.update_address(hub);
    }

    fn update_address(&self, hub: &Hub) {
        let (current, address) = (hub.config(), self.reach.address(&self.config, &self.relayed));
        self.reach.write_report(&self.home, &address, &self.relayed);
        if address != current.address {
            let config = ArcadeConfig { address: address.clone(), ..ArcadeConfig::clone(&current) };
            hub.set_config(config);
            self.reach.announce(&address, Some(&current.address));
        }
    }
}

fn ask_to_add_key(key: &str, is_service: bool) {
    if is_service {
        say("The service does not know this arcade. If it has accounts, add this key to yours:");
        say(format_args!("{key} arcade"));
    } else {
        say(
            "The relay does not know this arcade yet. Add this line to ~/.ssh/authorized_keys there:",
        );
        // It allows forwarding, and no shell. Dropbear does not know `restrict,port-forwarding`.
        let options = "no-pty,no-agent-forwarding,no-X11-forwarding,command=\"true\"";
        say(format_args!("{options} {key} arcade"));
    }
    say(keyboard::how_to_redial());
}

/// Returns the config keys of the changes that were undone.
fn undo_changes_that_need_a_restart(
    new: &mut ConfigFile,
    old: &ConfigFile,
    has_relay: bool,
) -> Vec<&'static str> {
    let mut keys = Vec::new();
    macro_rules! keep {
        ($($part:ident $(.$key:ident)?),+) => {$(
            if new.$part $(.$key)? != old.$part $(.$key)? {
                new.$part $(.$key)?.clone_from(&old.$part $(.$key)?);
                keys.push(concat!(stringify!($part) $(, ".", stringify!($key))?));
            }
        )+};
    }
    keep!(server.listen, server.metrics, web.listen, relay, games, webhooks);
    keep!(web.tls, web.acme_directory, web.acme_contact);
    // An arcade that started with a link in its config does not look for one from the relay.
    let must_be_watched = has_relay && old.web.link().is_some() && new.web.link().is_none();
    if old.web.certified().is_some() || must_be_watched {
        keep!(web.public_url);
    }
    keep!(limits.pages_per_minute, limits.challenges_per_day);
    keep!(limits.handshakes, limits.handshake_seconds, limits.exempt_loopback);
    keep!(limits.new_accounts_per_address_per_day, limits.chat_lines_per_minute);
    keys
}
