//! Bounds the handshakes, and tells those who are turned away why.

use std::{sync::Arc, time::Duration};

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    sync::{OwnedSemaphorePermit, Semaphore},
};

use crate::{
    base::{Origin, net::Stream},
    hub::Hub,
};

const MOST_BEING_TURNED_AWAY: usize = 32;

pub struct Doorman {
    hub: Arc<Hub>,
    handshakes: Arc<Semaphore>,
    turning_away: Arc<Semaphore>,
}

impl Doorman {
    pub fn new(hub: Arc<Hub>) -> Arc<Self> {
        let handshakes = Semaphore::new(hub.config().limits.handshakes.get() as usize).into();
        Arc::new(Self {
            hub,

            handshakes,
            turning_away: Semaphore::new(MOST_BEING_TURNED_AWAY).into(),
        })
    }

    /// The permit is given back on signing in.
    pub fn begin_handshake(&self) -> Result<OwnedSemaphorePermit, &'static str> {
        let busy = "Too many connections are signing in. Try again in a moment.";
        self.handshakes.clone().try_acquire_owned().map_err(|_| busy)
    }

    pub fn refuse(&self, stream: Stream, origin: Origin, why: &'static str) {
        self.hub.metrics().refused_connections.inc();
        tracing::debug!(address = %origin, why, "refused a connection");
        if let Ok(permit) = self.turning_away.clone().try_acquire_owned() {
            tokio::spawn(async move { (turn_away(stream, why).await, drop(permit)) });
        }
    }
}

/// Sends the reason as an unencrypted SSH disconnect (RFC 4253, 11.1), which clients show and
/// which costs no key exchange.
async fn turn_away(mut stream: Stream, why: &str) {
    const DISCONNECT: u8 = 1;
    const TOO_MANY_CONNECTIONS: u32 = 12;
    let length = |bytes: usize| (bytes as u32).to_be_bytes();
    let payload = [
        &[DISCONNECT][..],
        &TOO_MANY_CONNECTIONS.to_be_bytes(),
        &length(why.len()),
        why.as_bytes(),
        &length(0),
    ]
    .concat();
    let padding = 16 - (payload.len() + 5) % 8;
    let packet =
        [&length(payload.len() + padding + 1)[..], &[padding as u8], &payload, &vec![0; padding]]
            .concat();
    let farewell = async {
        stream
            .write_all(&[super::listener::SERVER_ID.as_bytes(), b"\r\n", &packet].concat())
            .await?;
        stream.shutdown().await?;
        // Closing with the client's bytes unread would reset the connection, and lose the reason.
        tokio::io::copy(&mut (&mut stream).take(1 << 16), &mut tokio::io::sink()).await
    };
    let _ = tokio::time::timeout(Duration::from_secs(1), farewell).await;
}
