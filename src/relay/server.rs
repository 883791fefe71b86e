//! Asks a host's own SSH server for its ports, and finds out whether they lead back here.

use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::{connection::RelayConnection, error::RelayError};
use crate::{
    base::{Doubling, WebAddress},
    probe,
};

const WAITS: Doubling = Doubling::new(Duration::from_secs(1), Duration::from_secs(30));
/// For a port that is likely to come free at any moment.
const SHORT_WAITS: Doubling = Doubling::new(Duration::from_secs(1), Duration::from_secs(3));
/// A service can be built on an ordinary server, and shows itself by printing a link in this time.
const TIME_TO_PRINT: Duration = Duration::from_secs(5);

/// Tries until it works, and complains of the first failure.
async fn insist<T, Attempt: Future<Output = Result<T, RelayError>>>(
    connection: &RelayConnection,
    mut waits: Doubling,
    attempt: impl Fn() -> Attempt,
) -> T {
    let mut has_complained = false;
    loop {
        match attempt().await {
            Ok(result) => return result,
            // Each attempt fails as the connection ends, which is told as a loss.
            Err(_) if has_complained || connection.ended.is_cancelled() => {}
            Err(trouble) => connection.report(trouble),
        }
        has_complained = true;
        sleep(waits.next_wait()).await;
    }
}

/// `key` is the config's key for the port, and `before` the port that an earlier connection had.
async fn get_port(
    connection: &RelayConnection,
    port: u16,
    key: &'static str,
    before: Option<u16>,
) -> u16 {
    let is_held = before == Some(port);
    let trouble = |_| match port {
        _ if is_held => RelayError::PortHeld(port),
        1..1024 => RelayError::LowPortRefused { port, key },
        _ => RelayError::PortRefused { port, key },
    };
    let attempt = || async { connection.forward(port).await.map_err(trouble) };
    let port = insist(connection, if is_held { SHORT_WAITS } else { WAITS }, attempt).await;
    tracing::info!(port, "the relay has given a port");
    port
}

/// For when ssh has failed. Waits to see whether the relay is a tunnel service, and if so says it.
async fn carries_only_the_web(connection: &RelayConnection) -> bool {
    let is_service = timeout(TIME_TO_PRINT, connection.until_link_is_found()).await.is_ok();
    if is_service {
        tracing::info!("this relay carries only the web");
    }
    is_service
}

pub async fn open_ssh(connection: &RelayConnection) {
    let relay = &connection.relay;
    let Some(wanted) = connection.wanted_ssh_port() else { return };
    let before = relay.relayed.borrow().ssh_port;
    let port = match connection.forward(wanted).await {
        Ok(port) => port,
        Err(_) if before.is_none() && carries_only_the_web(connection).await => return,
        Err(_) => get_port(connection, wanted, "ssh_port", before).await,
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
        if carries_only_the_web(connection).await {
            return relay.update(|relayed| relayed.has_ssh = false);
        }
        insist(connection, WAITS, attempt).await;
    }
    relay.update(|relayed| relayed.has_ssh = true);
}

pub async fn open_web(connection: &RelayConnection) {
    let relay = &connection.relay;
    let Some(wanted) = relay.web_port else { return };
    let before = relay.relayed.borrow().web_port;
    let port = get_port(connection, wanted, "web_port", before).await;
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
            insist(connection, WAITS, attempt).await;
        }
    };
    tokio::select! {
        biased;
        () = connection.until_link_is_found() => {}
        () = own_name => relay.take_link(link.clone()),
    }
}
