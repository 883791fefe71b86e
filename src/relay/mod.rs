//! Dials an SSH server that friends can reach, and takes players through ports forwarded from it.

mod config;
mod connection;
mod printed;
mod pump;
mod ways_in;

use std::{path::PathBuf, sync::Arc, time::Duration};

use russh::keys::PrivateKey;
use tokio::{
    sync::{mpsc, watch},
    time::Instant,
};

pub use self::config::{Port, Via};
use self::connection::{Connection, Failure};
use crate::base::{WebAddress, net::Incoming};

const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(30);
/// The host is probably adding the key at this moment.
const WAIT_FOR_KEY: Duration = Duration::from_secs(3);

/// A port to ask the relay for, and where its connections go.
#[derive(Clone)]
pub struct Forward {
    pub port: u16,
    pub door: mpsc::Sender<Incoming>,
}

/// What the relay has given. It stands while the relay is lost, since that seldom lasts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Relayed {
    /// The ports that it has granted, whether or not anyone can reach them.
    pub ssh_port: Option<u16>,
    pub web_port: Option<u16>,
    /// Whether its own name, at `ssh_port`, has led back here.
    pub has_ssh: bool,
    /// An address that has led back here.
    pub link: Option<WebAddress>,
    /// The line for `authorized_keys`, while the relay refuses that key.
    pub refused_key: Option<String>,
}

pub struct Relay {
    pub via: Via,
    pub key: Arc<PrivateKey>,
    pub known_hosts: PathBuf,
    pub ssh: Option<Forward>,
    pub web: Option<Forward>,
    /// False if the config gives the link.
    pub seeks_link: bool,
    /// Of the arcade's own host key.
    pub fingerprint: String,
    pub relayed: watch::Sender<Relayed>,
}

impl Relay {
    fn update(&self, change: impl FnOnce(&mut Relayed)) {
        self.relayed.send_modify(change);
    }

    /// It allows forwarding, and no shell.
    fn authorized_keys_line(&self) -> Option<String> {
        let key = self.key.public_key().to_openssh().ok()?;
        Some(format!("restrict,port-forwarding,command=\"true\" {key} arcade"))
    }

    /// Keeps dialling until it is dropped. A failure is logged once, however often it repeats.
    pub async fn keep_up(&self) {
        let (mut wait, mut last_said) = (FIRST_WAIT, String::new());
        loop {
            let failure = match Connection::open(self).await {
                Ok(connection) => {
                    tracing::info!(relay = %self.via, "connected to the relay");
                    self.update(|relayed| relayed.refused_key = None);
                    let since = Instant::now();
                    ways_in::keep_open(self, &connection).await;
                    if since.elapsed() > wait {
                        wait = FIRST_WAIT;
                    }
                    last_said.clear();
                    Failure::Lost
                }
                Err(failure) => failure,
            };
            let words = failure.explain(self);
            if words != last_said {
                tracing::warn!(relay = %self.via, "{words}");
            }
            last_said = words;
            if matches!(failure, Failure::KeyRefused) {
                self.update(|relayed| relayed.refused_key = self.authorized_keys_line());
                wait = WAIT_FOR_KEY;
            }
            tokio::time::sleep(wait).await;
            wait = LONGEST_WAIT.min(wait * 2);
        }
    }
}
