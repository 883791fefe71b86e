//! Dials an SSH server that friends can reach, and takes players through ports forwarded from it.

mod config;
mod connection;
mod error;
mod kind;
mod link;
mod printed;
mod pump;
mod refusals;
mod server;
mod service;
mod sign_in;

use std::{collections::HashSet, future::pending, path::PathBuf, sync::Arc, time::Duration};

use parking_lot::Mutex;
use russh::keys::PrivateKey;
use tokio::{
    sync::{Notify, mpsc, watch},
    time::{Instant, timeout},
};

pub use self::config::{Port, Via};
use self::{
    connection::{RelayConnection, RelayOutput},
    error::RelayError,
    kind::RelayKind,
    refusals::Refusals,
    server::OwnServer,
    service::TunnelService,
};
use crate::{
    base::{Doubling, WebAddress, net::Incoming},
    probe::Probes,
};

const WAITS: Doubling = Doubling::new(Duration::from_millis(500), Duration::from_secs(30));
/// A connection that lasts this long was a good one, so the waits start again.
const STEADY: Duration = Duration::from_secs(10);
const MOST_FORMER_LINKS: usize = 16;

/// The port to ask the relay for, and where its connections go.
pub struct WebForward {
    /// `None` asks for none.
    pub port: Option<u16>,
    pub door: mpsc::Sender<Incoming>,
}

impl WebForward {
    fn door(&self) -> Option<&mpsc::Sender<Incoming>> {
        self.port.map(|_| &self.door)
    }
}

pub struct SshForward {
    /// `None` leaves it to the kind of relay.
    pub setting: Option<Port>,
    pub door: mpsc::Sender<Incoming>,
}

impl SshForward {
    fn port(&self, kind: RelayKind) -> Option<u16> {
        self.setting.map_or(kind.usual_ssh_port(), |port| port.0)
    }
}

/// What the relay has given. It stands while the relay is lost, since that seldom lasts.
#[derive(Clone, Debug, Default, PartialEq)]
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
    /// `Some(false)` if asking for it has cost the link, and `None` if nothing is known.
    carries_ssh: Option<bool>,
}

pub struct Relay {
    pub via: Via,
    pub key: Arc<PrivateKey>,
    pub known_hosts: PathBuf,
    pub refusals_file: PathBuf,
    pub ssh: SshForward,
    pub web: WebForward,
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
            // Any other link is printed.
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

    /// Logs it once, however often it repeats.
    fn complain(&self, trouble: &RelayError, last_words: &str) {
        let mut line = trouble.explain(self);
        if !last_words.is_empty() {
            line += &format!(". It said: {last_words}");
        }
        if self.told.lock().insert(trouble.topic(self)) {
            tracing::warn!(relay = %self.via, "{line}");
        }
        self.update(|relayed| relayed.trouble = Some(line));
    }

    /// Keeps dialling until it is dropped.
    pub async fn keep_up(self: Arc<Self>) {
        let mut refusals = Refusals::load(self.refusals_file.clone());
        let (mut waits, mut was_asked) = (WAITS, true);
        loop {
            let (heard, since) = (watch::Sender::new(RelayOutput::default()), Instant::now());
            let trouble = match RelayConnection::open(&self, heard.clone()).await {
                Ok(connection) => {
                    refusals.clear();
                    self.attend(&connection).await
                }
                Err(trouble) => trouble,
            };
            if matches!(trouble, RelayError::Lost) && since.elapsed() > STEADY {
                waits = WAITS;
                self.told.lock().clear();
            }
            self.complain(&trouble, &heard.borrow().printed.last_words());
            let mut wait = waits.next_wait();
            if let RelayError::SignInRefused(kind) = trouble {
                let key = self.key.public_key().to_openssh().ok();
                self.update(|it| (it.is_service, it.refused_key) = (kind.is_service(), key));
                wait = refusals.add(was_asked);
            }
            was_asked = timeout(wait, self.redial.notified()).await.is_ok();
        }
    }

    /// Returns why the connection has ended.
    async fn attend(&self, connection: &RelayConnection) -> RelayError {
        let is_service = connection.kind().is_service();
        self.update(|relayed| {
            (relayed.is_service, relayed.refused_key) = (is_service, None);
            // A service seldom gives the same port twice, and is asked for it only after the link.
            relayed.has_ssh &= !is_service;
        });
        let (searcher, search) = watch::channel(link::LinkSearch::default());
        let server = OwnServer { relay: self, connection, search: search.clone() };
        let service = TunnelService { relay: self, connection, search };
        let ask_for_ports = async {
            if is_service {
                return service.keep_open().await;
            }
            tokio::join!(biased; server.open_web(), server.open_ssh());
            pending().await
        };
        let read_session = async {
            connection.open_session().await;
            link::follow(self, connection, &searcher).await
        };
        // As `ssh -R` does, it asks for the first port and then opens a session without waiting.
        let trouble = tokio::select! {
            biased;
            trouble = ask_for_ports => trouble,
            () = connection.ended.cancelled() => if is_service { service.ending() } else { RelayError::Lost },
            never = read_session => never,
        };
        connection.hang_up().await;
        trouble
    }
}
