//! Turns the config into the house's rules: at the start, and again on SIGHUP.

use std::{net::SocketAddr, num::NonZeroU32};

use anyhow::{Result, ensure};

use super::{config::Config, home::Home, logging::Logging};
use crate::hub::{Address, Banners, House, Hub};

/// Files that are not players: the database, the listeners, and those being turned away.
const OTHER_FILES: u64 = 100;

/// `listening` is the address that the arcade really has.
pub fn house(
    config: &Config,
    banners: Banners,
    listening: SocketAddr,
    fingerprint: String,
) -> House {
    let (server, ip) = (&config.server, listening.ip());
    let own_name = if ip.is_unspecified() { "localhost".into() } else { ip.to_string() };
    let mut limits = config.limits.clone();
    limits.connections = fit_to_file_limit(limits.connections);
    House {
        address: Address {
            host: server.public_host.clone().map_or(own_name, |host| host.0),
            port: server.public_port.map_or(listening.port(), Into::into),
            fingerprint,
            public_url: config.web.public_url.clone().map(|url| url.0),
        },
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
    pub started_with: Config,
    pub listening: SocketAddr,
    pub logging: Logging,
}

impl Reloader {
    fn read(&self) -> Result<(Config, Banners)> {
        // Falling back on the defaults would open an invitation-only arcade to everyone.
        ensure!(
            self.home.has_config() || self.started_with == Config::default(),
            "config/arcade.toml is missing"
        );
        Ok((self.home.config()?, self.home.banners()?))
    }

    pub fn reload(&self, hub: &Hub) {
        let (mut config, banners) = match self.read() {
            Ok(read) => read,
            Err(fault) => {
                let fault = format!("{fault:#}");
                return tracing::error!(
                    fault,
                    "the config was not reloaded, and nothing has changed"
                );
            }
        };
        let waiting = undo_changes_that_need_a_restart(&mut config, &self.started_with);
        hub.set_house(house(
            &config,
            banners,
            self.listening,
            hub.house().address.fingerprint.clone(),
        ));
        self.logging.set_level(config.server.log);
        if !waiting.is_empty() {
            tracing::warn!(keys = waiting.join(", "), "these changes need a restart");
        }
        tracing::info!("reloaded the config and the banners");
    }
}

/// Returns their keys.
fn undo_changes_that_need_a_restart(new: &mut Config, old: &Config) -> Vec<&'static str> {
    let mut keys = Vec::new();
    macro_rules! keep {
        ($($part:ident $(.$key:ident)?),+) => {$(
            if new.$part $(.$key)? != old.$part $(.$key)? {
                new.$part $(.$key)?.clone_from(&old.$part $(.$key)?);
                keys.push(concat!(stringify!($part) $(, ".", stringify!($key))?));
            }
        )+};
    }
    keep!(server.listen, server.metrics, web.listen, games, webhooks);
    keep!(limits.pages_per_minute, limits.challenges_per_day);
    keep!(limits.handshakes, limits.handshake_seconds, limits.exempt_loopback);
    keep!(limits.new_accounts_per_address_per_day, limits.chat_lines_per_minute);
    keys
}
