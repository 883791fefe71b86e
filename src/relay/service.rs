//! Asks a tunnel service for a tunnel, and then for ssh if it may carry that.

use std::{future::pending, time::Duration};

use tokio::{
    sync::watch,
    time::{sleep, timeout},
};

use super::{
    Relay,
    connection::RelayConnection,
    error::RelayError,
    link::{self, LinkSearch},
};
use crate::probe::{self, Fault};

const TIME_TO_ANSWER: Duration = Duration::from_secs(10);
/// For its reason, which may follow its refusal.
const TIME_TO_EXPLAIN: Duration = Duration::from_secs(1);
/// The host is told after the first of these, and the service is dialled afresh after the second too.
const TIME_FOR_LINK: Duration = Duration::from_secs(10);
const MORE_TIME_FOR_LINK: Duration = Duration::from_secs(80);
/// The second is for a link that is in doubt.
const BETWEEN_CHECKS: Duration = Duration::from_secs(30);
const BETWEEN_CLOSE_CHECKS: Duration = Duration::from_secs(5);
/// Time for a new name to start working, since dialling afresh cuts everyone off.
const MOST_DENIALS: u32 = 3;

pub struct TunnelService<'a> {
    pub relay: &'a Relay,
    pub connection: &'a RelayConnection,
    pub search: watch::Receiver<LinkSearch>,
}

impl TunnelService<'_> {
    /// Returns only when the connection is of no more use.
    pub async fn keep_open(&self) -> RelayError {
        let Some(port) = self.relay.web.port else {
            return if self.open_ssh().await {
                pending().await
            } else {
                RelayError::NothingToCarry
            };
        };
        let Some(port) = self.forward(port).await else { return self.refusal().await };
        self.relay.update(|relayed| relayed.web_port = Some(port));
        if !self.relay.seeks_link {
            tracing::info!(
                "the service has given a tunnel, to which public_url must lead. \
                 Leave out public_url to use the service's own link"
            );
        } else if !self.wait_for_link().await {
            return self.lack_of_link();
        }
        if self.may_ask_for_ssh() && !self.open_ssh().await {
            // The second forward may have taken the place of the first.
            if self.fault_of_link().await.is_some() {
                return RelayError::SshCostsLink;
            }
            self.relay.traits.lock().carries_ssh = None;
            tracing::info!("this service carries only the web");
        }
        tokio::select! {
            () = self.until_session_and_link_end() => RelayError::Lost,
            () = self.until_link_is_denied() => RelayError::Lost,
        }
    }

    /// `ssh` leaves when its session ends, and a service may count on that to end a tunnel.
    async fn until_session_and_link_end(&self) {
        self.until_session_ends().await;
        while self.fault_of_link().await.is_none() {
            sleep(BETWEEN_CLOSE_CHECKS).await;
        }
    }

    /// A service may end a tunnel without a word. Only its own answer counts, since any other fault
    /// may be this machine's, while friends are playing.
    async fn until_link_is_denied(&self) {
        let mut denials = 0;
        while denials < MOST_DENIALS {
            sleep(if denials == 0 { BETWEEN_CHECKS } else { BETWEEN_CLOSE_CHECKS }).await;
            match self.fault_of_link().await {
                Some(Fault::Gateway(_) | Fault::Status(404)) => denials += 1,
                _ => denials = 0,
            }
        }
    }

    /// What to tell when the service hangs up.
    pub fn ending(&self) -> RelayError {
        let lacks_link = self.relay.web.port.is_some() && self.search.borrow().found.is_none();
        if self.relay.seeks_link && lacks_link { self.lack_of_link() } else { RelayError::Lost }
    }

    fn lack_of_link(&self) -> RelayError {
        RelayError::NoLink(self.search.borrow().missed.clone())
    }

    async fn forward(&self, port: u16) -> Option<u16> {
        timeout(TIME_TO_ANSWER, self.connection.forward(port)).await.ok()?.ok()
    }

    async fn until_session_ends(&self) {
        let _ = self.connection.listen().wait_for(|heard| heard.has_ended_session).await;
    }

    async fn refusal(&self) -> RelayError {
        let _ = timeout(TIME_TO_EXPLAIN, self.until_session_ends()).await;
        RelayError::TunnelRefused
    }

    /// Returns whether one came.
    async fn wait_for_link(&self) -> bool {
        let found = || async { _ = self.search.clone().wait_for(|it| it.found.is_some()).await };
        if timeout(TIME_FOR_LINK, found()).await.is_ok() {
            return true;
        }
        self.lack_of_link().report(self.relay, &self.connection.last_words());
        timeout(MORE_TIME_FOR_LINK, found()).await.is_ok()
    }

    async fn fault_of_link(&self) -> Option<Fault> {
        let link = self.search.borrow().found.clone()?;
        link::check(self.relay, &link).await.err()
    }

    fn may_ask_for_ssh(&self) -> bool {
        let is_wanted = self.relay.ssh.port(self.connection.kind()).is_some();
        is_wanted && self.relay.traits.lock().carries_ssh != Some(false)
    }

    /// Returns whether ssh now leads here.
    async fn open_ssh(&self) -> bool {
        let Self { relay, connection, .. } = self;
        let Some(wanted) = relay.ssh.port(connection.kind()) else { return false };
        // Noted first, in case the service hangs up at being asked.
        relay.traits.lock().carries_ssh.get_or_insert(false);
        let mut port = self.forward(wanted).await;
        if let Some(given) = port {
            connection.carry_ssh_at(given);
            if probe::ssh(&relay.via.host, given, &relay.fingerprint).await.is_ok() {
                relay.traits.lock().carries_ssh = Some(true);
                connection.forget_words();
            } else {
                port = None;
            }
        }
        relay.update(|relayed| (relayed.ssh_port, relayed.has_ssh) = (port, port.is_some()));
        port.is_some()
    }
}
