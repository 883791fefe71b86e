//! Dials the relay, and dials it again whenever it is lost.

use std::{future::pending, sync::Arc, time::Duration};

use tokio::{
    sync::watch,
    time::{Instant, timeout},
};

use super::{
    Relay,
    connection::{RelayConnection, RelayOutput},
    error::RelayError,
    link,
    refusals::Refusals,
    server, service,
};
use crate::base::Doubling;

const WAITS: Doubling = Doubling::new(Duration::from_millis(500), Duration::from_secs(30));
/// A connection that lasts this long was a good one, so the waits start again.
const STEADY: Duration = Duration::from_secs(10);

/// Keeps dialling until it is dropped.
pub async fn keep_up(relay: Arc<Relay>) {
    let mut refusals = Refusals::load(relay.refusals_file.clone());
    let (mut waits, mut was_asked) = (WAITS, true);
    loop {
        let (heard, since) = (watch::Sender::new(RelayOutput::default()), Instant::now());
        let trouble = match RelayConnection::open(&relay, heard.clone()).await {
            Ok(connection) => {
                refusals.clear();
                attend(&connection).await
            }
            Err(trouble) => trouble,
        };
        if matches!(trouble, RelayError::Lost) && since.elapsed() > STEADY {
            waits = WAITS;
            relay.told.lock().clear();
        }
        trouble.report(&relay, &heard.borrow().printed.last_words());
        let mut wait = waits.next_wait();
        if matches!(trouble, RelayError::ServerRefusesKey(_) | RelayError::ServiceRefusesKey) {
            let is_service = heard.borrow().kind.is_service();
            let key = relay.key.public_key().to_openssh().ok();
            relay.update(|it| (it.is_service, it.refused_key) = (is_service, key));
            wait = refusals.add(was_asked);
        }
        was_asked = timeout(wait, relay.redial.notified()).await.is_ok();
    }
}

/// Returns why the connection has ended.
async fn attend(connection: &RelayConnection) -> RelayError {
    let is_service = connection.kind().is_service();
    connection.relay.update(|relayed| {
        (relayed.is_service, relayed.refused_key) = (is_service, None);
        // A service seldom gives the same port twice, and is asked for it only after the link.
        relayed.has_ssh &= !is_service;
    });
    let ask_for_ports = async {
        if is_service {
            return service::keep_open(connection).await;
        }
        tokio::join!(biased; server::open_web(connection), server::open_ssh(connection));
        pending().await
    };
    let read_session = async {
        connection.open_session().await;
        link::follow(connection).await
    };
    // As `ssh -R` does, it asks for the first port and then opens a session without waiting.
    let trouble = tokio::select! {
        biased;
        trouble = ask_for_ports => trouble,
        () = connection.ended.cancelled() => if is_service { service::ending(connection) } else { RelayError::Lost },
        never = read_session => never,
    };
    connection.hang_up().await;
    trouble
}
