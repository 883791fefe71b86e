//! A relay on loopback that makes a server seem far away.

use std::time::Duration;

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        TcpListener, TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    sync::mpsc,
    time::{Instant, sleep_until},
};

/// Keeps the bytes in order, as TCP does.
async fn delay(
    mut from: OwnedReadHalf,
    mut to: OwnedWriteHalf,
    round_trip_ms: u64,
    jitter_ms: u64,
) {
    let (sender, mut pieces) = mpsc::unbounded_channel::<(Instant, Vec<u8>)>();
    tokio::spawn(async move {
        while let Some((due, piece)) = pieces.recv().await {
            sleep_until(due).await;
            let _ = to.write_all(&piece).await;
        }
    });
    let mut buffer = [0; 4096];
    while let Ok(length @ 1..) = from.read(&mut buffer).await {
        let both_ways = rand::random_range(round_trip_ms - jitter_ms..=round_trip_ms + jitter_ms);
        let _ = sender.send((
            Instant::now() + Duration::from_millis(both_ways) / 2,
            buffer[..length].to_vec(),
        ));
    }
}

/// Returns the port that leads to `port`. A round trip varies by up to the jitter either way.
pub async fn slow_relay(port: u16, round_trip_ms: u64, jitter_ms: u64) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let own_port = listener.local_addr().unwrap().port();
    tokio::spawn(async move {
        while let Ok((near, _)) = listener.accept().await {
            let far = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
            near.set_nodelay(true).and(far.set_nodelay(true)).unwrap();
            let ((from_near, to_near), (from_far, to_far)) = (near.into_split(), far.into_split());
            tokio::spawn(delay(from_near, to_far, round_trip_ms, jitter_ms));
            tokio::spawn(delay(from_far, to_near, round_trip_ms, jitter_ms));
        }
    });
    own_port
}
