//! Dials an SSH server that friends can reach, and takes players through ports forwarded from it.

mod config;
mod connection;
mod dialling;
mod error;
mod kind;
mod link;
mod printed;
mod pump;
mod refusals;
mod server;
mod service;
mod sign_in;

use std::{collections::HashSet, path::PathBuf, sync::Arc};

use parking_lot::Mutex;
use russh::keys::PrivateKey;
use serde::{Deserialize, Serialize};
use tokio::sync::{Notify, mpsc, watch};

use self::kind::RelayKind;
pub use self::{
    config::{Port, Via},
    dialling::keep_up,
};
use crate::{
    base::{WebAddress, net::Incoming},
    probe::Probes,
};

const MOST_FORMER_LINKS: usize = 16;

/// What the relay has given. It is kept while the relay is lost, since that seldom lasts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RelayStatus {
    pub is_service: bool,
    /// The ports that it has granted, whether or not anyone can reach them.
    pub ssh_port: Option<u16>,
    pub web_port: Option<u16>,
    /// Whether its own name, at `ssh_port`, has led back here.
    pub has_ssh: bool,
    /// An address that has led back here, and those that did before it.
    pub link: Option<WebAddress>,
    pub former_links: Vec<WebAddress>,
    /// The arcade's public key, while the relay refuses it.
    pub refused_key: Option<String>,
    /// The last complaint since a link was found.
    pub trouble: Option<String>,
}

/// What has been learnt of the relay. It holds for later connections too.
#[derive(Default)]
pub struct RelayTraits {
    /// Whether it passes on the name that a browser asked it for.
    keeps_host: bool,
    /// Whether it adds each browser's address to the requests. Otherwise that header is the browser's own.
    names_clients: bool,
    /// `Some(false)` if asking for ssh has cost the link, and `None` if nothing is known.
    carries_ssh: Option<bool>,
}

pub struct Relay {
    pub via: Via,
    pub key: Arc<PrivateKey>,
    pub known_hosts: PathBuf,
    pub refusals_file: PathBuf,
    /// `None` leaves it to the kind of relay.
    pub ssh_port: Option<Port>,
    /// `None` asks for none.
    pub web_port: Option<u16>,
    pub to_ssh: mpsc::Sender<Incoming>,
    pub to_web: mpsc::Sender<Incoming>,
    /// False if the config gives the link.
    pub seeks_link: bool,
    /// Of the arcade's own host key.
    pub fingerprint: String,
    pub probes: Arc<Probes>,
    pub relayed: watch::Sender<RelayStatus>,
    /// Ends any wait before the next dialling.
    pub redial: Arc<Notify>,
    pub traits: Mutex<RelayTraits>,
    /// The topics that the host has been told of since the relay last worked.
    pub told: Mutex<HashSet<String>>,
}

impl Relay {
    fn update(&self, change: impl FnOnce(&mut RelayStatus)) {
        self.relayed.send_modify(change);
    }

    fn take_link(&self, link: WebAddress) {
        self.update(|relayed| {
            // A new link is announced elsewhere.
            if relayed.link.as_ref() == Some(&link) && relayed.trouble.is_some() {
                tracing::info!("the relay is back, with the same link");
            }
            let former = &mut relayed.former_links;
            former.splice(..0, relayed.link.take());
            former.retain(|old| *old != link);
            former.truncate(MOST_FORMER_LINKS);
            (relayed.link, relayed.trouble) = (Some(link), None);
        });
    }
}
