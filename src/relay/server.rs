//! Asks a host's own SSH server for its ports, and finds out whether they lead back here.

use std::time::Duration;

use tokio::{
    sync::watch,
    time::{sleep, timeout},
};

use super::{Relay, connection::RelayConnection, error::RelayError, link::LinkSearch};
use crate::{
    base::{Doubling, WebAddress},
    probe,
};

const WAITS: Doubling = Doubling::new(Duration::from_secs(1), Duration::from_secs(30));
/// For a port that is likely to come free at any moment.
const SHORT_WAITS: Doubling = Doubling::new(Duration::from_secs(1), Duration::from_secs(3));
/// A service can be built on an ordinary server, and shows itself by printing a link in this time.
const TIME_TO_PRINT: Duration = Duration::from_secs(5);

pub struct OwnServer<'a> {
    pub relay: &'a Relay,
    pub connection: &'a RelayConnection,
    pub search: watch::Receiver<LinkSearch>,
}

impl OwnServer<'_> {
    /// Tries until it works, and complains of the first failure.
    async fn insist<T, Attempt>(&self, mut waits: Doubling, attempt: impl Fn() -> Attempt) -> T
    where
        Attempt: Future<Output = Result<T, RelayError>>,
    {
        let mut has_complained = false;
        loop {
            match attempt().await {
                Ok(result) => return result,
                // Each attempt fails as the connection ends, which is told as a loss.
                Err(_) if has_complained || self.connection.ended.is_cancelled() => {}
                Err(trouble) => trouble.report(self.relay, &self.connection.last_words()),
            }
            has_complained = true;
            sleep(waits.next_wait()).await;
        }
    }

    /// `before` is the port that an earlier connection had.
    async fn get_port(&self, port: u16, key: &'static str, before: Option<u16>) -> u16 {
        let is_held = before == Some(port);
        let trouble = |_| {
            if is_held { RelayError::PortHeld(port) } else { RelayError::PortRefused { port, key } }
        };
        let attempt = || async { self.connection.forward(port).await.map_err(trouble) };
        let port = self.insist(if is_held { SHORT_WAITS } else { WAITS }, attempt).await;
        tracing::info!(port, "the relay has given a port");
        port
    }

    async fn until_link_is_printed(&self) {
        let _ = self.search.clone().wait_for(|search| search.found.is_some()).await;
    }

    /// For when ssh has failed. Waits to see whether the relay is a tunnel service, and if so says it.
    async fn carries_only_the_web(&self) -> bool {
        let is_service = timeout(TIME_TO_PRINT, self.until_link_is_printed()).await.is_ok();
        if is_service {
            tracing::info!("this relay carries only the web");
        }
        is_service
    }

    pub async fn open_ssh(&self) {
        let Self { relay, connection, .. } = self;
        let Some(wanted) = relay.ssh.port(connection.kind()) else { return };
        let before = relay.relayed.borrow().ssh_port;
        let port = match connection.forward(wanted).await {
            Ok(port) => port,
            Err(_) if before.is_none() && self.carries_only_the_web().await => return,
            Err(_) => self.get_port(wanted, "ssh_port", before).await,
        };
        connection.carry_ssh_at(port);
        relay.update(|relayed| {
            relayed.has_ssh &= before == Some(port);
            relayed.ssh_port = Some(port);
        });
        let attempt = || async {
            let outcome = probe::ssh(&relay.via.host, port, &relay.fingerprint).await;
            outcome.map_err(|fault| RelayError::SshGoesAstray(port, fault))
        };
        if attempt().await.is_err() {
            if self.carries_only_the_web().await {
                return relay.update(|relayed| relayed.has_ssh = false);
            }
            self.insist(WAITS, attempt).await;
        }
        relay.update(|relayed| relayed.has_ssh = true);
    }

    pub async fn open_web(&self) {
        let relay = self.relay;
        let Some(wanted) = relay.web.port else { return };
        let before = relay.relayed.borrow().web_port;
        let port = self.get_port(wanted, "web_port", before).await;
        relay.update(|relayed| relayed.web_port = Some(port));
        if !relay.seeks_link {
            return;
        }
        let link = WebAddress::plain(&relay.via.host, port);
        let attempt = || async {
            let outcome = probe::page(&link, &relay.fingerprint).await;
            outcome.map_err(|fault| RelayError::LinkGoesAstray(link.clone(), fault))
        };
        let own_name = async {
            if attempt().await.is_err() {
                sleep(TIME_TO_PRINT).await;
                self.insist(WAITS, attempt).await;
            }
        };
        tokio::select! {
            biased;
            () = self.until_link_is_printed() => {}
            () = own_name => relay.take_link(link.clone()),
        }
    }
}
