//! Asks a tunnel service for a tunnel, and then for ssh if it may carry that.

use std::{future::pending, time::Duration};

use tokio::time::{sleep, timeout};

use super::{connection::RelayConnection, error::RelayError, link};
use crate::probe::{self, Fault};

const TIME_TO_ANSWER: Duration = Duration::from_secs(10);
/// A service may print its reason just after it refuses.
const TIME_TO_EXPLAIN: Duration = Duration::from_secs(1);
/// With no link after this long, the host is told.
const TIME_FOR_LINK: Duration = Duration::from_secs(10);
/// With no link after this much longer, the service is dialled afresh.
const MORE_TIME_FOR_LINK: Duration = Duration::from_secs(80);
const BETWEEN_CHECKS: Duration = Duration::from_secs(30);
/// For a link that is in doubt.
const BETWEEN_CLOSE_CHECKS: Duration = Duration::from_secs(5);
/// Several give a new name time to start working, since dialling afresh cuts everyone off.
const MOST_DENIALS: u32 = 3;

/// Returns only when the connection is of no more use.
pub async fn keep_open(connection: &RelayConnection) -> RelayError {
    let relay = &connection.relay;
    let Some(port) = relay.web_port else {
        return if open_ssh(connection).await {
            pending().await
        } else {
            RelayError::NothingToCarry
        };
    };
    let Some(port) = forward(connection, port).await else {
        let _ = timeout(TIME_TO_EXPLAIN, until_session_ends(connection)).await;
        return RelayError::TunnelRefused { asked_for: Some(port) };
    };
    relay.update(|relayed| relayed.web_port = Some(port));
    if !relay.seeks_link {
        tracing::info!(
            "the service has given a tunnel, to which public_url must lead. \
             Leave out public_url to use the service's own link"
        );
    } else if !wait_for_link(connection).await {
        return lack_of_link(connection);
    }
    let has_cost_link = relay.traits.lock().carries_ssh == Some(false);
    if connection.wanted_ssh_port().is_some() && !has_cost_link && !open_ssh(connection).await {
        // The second forward may have taken the place of the first.
        if fault_of_link(connection).await.is_some() {
            return RelayError::SshCostsLink;
        }
        relay.traits.lock().carries_ssh = None;
        tracing::info!("this service carries only the web");
    }
    tokio::select! {
        () = until_session_and_link_end(connection) => RelayError::Lost,
        () = until_link_is_denied(connection) => RelayError::Lost,
    }
}

/// `ssh` leaves when its session ends, and a service may count on that to end a tunnel.
async fn until_session_and_link_end(connection: &RelayConnection) {
    until_session_ends(connection).await;
    while fault_of_link(connection).await.is_none() {
        sleep(BETWEEN_CLOSE_CHECKS).await;
    }
}

/// A service may end a tunnel without a word. Only its own answer counts, since any other fault
/// may be this machine's, while friends are playing.
async fn until_link_is_denied(connection: &RelayConnection) {
    let mut denials = 0;
    while denials < MOST_DENIALS {
        sleep(if denials == 0 { BETWEEN_CHECKS } else { BETWEEN_CLOSE_CHECKS }).await;
        match fault_of_link(connection).await {
            Some(Fault::Gateway(_) | Fault::Status(404)) => denials += 1,
            _ => denials = 0,
        }
    }
}

/// What to tell when the service hangs up.
pub fn ending(connection: &RelayConnection) -> RelayError {
    let wants_link = connection.relay.seeks_link && connection.relay.web_port.is_some();
    let lacks_link = wants_link && connection.search.borrow().found.is_none();
    if lacks_link { lack_of_link(connection) } else { RelayError::Lost }
}

fn lack_of_link(connection: &RelayConnection) -> RelayError {
    match connection.search.borrow().missed.clone() {
        Some((link, fault)) => RelayError::NoWorkingLink(link, fault),
        None => RelayError::NoLink { asked_for: connection.relay.web_port },
    }
}

async fn forward(connection: &RelayConnection, port: u16) -> Option<u16> {
    timeout(TIME_TO_ANSWER, connection.forward(port)).await.ok()?.ok()
}

async fn until_session_ends(connection: &RelayConnection) {
    let _ = connection.listen().wait_for(|heard| heard.has_ended_session).await;
}

/// Returns whether one came.
async fn wait_for_link(connection: &RelayConnection) -> bool {
    if timeout(TIME_FOR_LINK, connection.until_link_is_found()).await.is_ok() {
        return true;
    }
    connection.report(lack_of_link(connection));
    timeout(MORE_TIME_FOR_LINK, connection.until_link_is_found()).await.is_ok()
}

async fn fault_of_link(connection: &RelayConnection) -> Option<Fault> {
    let link = connection.search.borrow().found.clone()?;
    link::check(&connection.relay, &link).await.err()
}

/// Returns whether ssh now leads here.
async fn open_ssh(connection: &RelayConnection) -> bool {
    let relay = &connection.relay;
    let Some(wanted) = connection.wanted_ssh_port() else { return false };
    // Noted first, in case the service hangs up at being asked.
    relay.traits.lock().carries_ssh.get_or_insert(false);
    let mut port = forward(connection, wanted).await;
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
