//! Tells a client that is turned away why.

use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::listener::SERVER_ID;
use crate::base::net::Stream;

/// Sends the reason as an unencrypted SSH disconnect (RFC 4253, 11.1), which clients show and
/// which costs no key exchange.
pub async fn turn_away(mut stream: Stream, why: &str) {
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
        stream.write_all(&[SERVER_ID.as_bytes(), b"\r\n", &packet].concat()).await?;
        stream.shutdown().await?;
        // Closing with the client's bytes unread would reset the connection, and lose the reason.
        tokio::io::copy(&mut (&mut stream).take(1 << 16), &mut tokio::io::sink()).await
    };
    let _ = tokio::time::timeout(Duration::from_secs(1), farewell).await;
}
