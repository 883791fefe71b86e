use std::{net::SocketAddr, time::Duration};

use tokio::net::{TcpListener, TcpStream};

/// Waits out errors, such as running out of files, since they pass.
pub async fn accept(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    let mut warned = false;
    loop {
        match listener.accept().await {
            Ok(accepted) => return accepted,
            Err(error) if !warned => {
                let port = listener.local_addr().map_or(0, |address| address.port());
                tracing::warn!(%error, port, "cannot accept connections for now");
                warned = true;
            }
            Err(_) => {}
        }
        tokio::time::sleep(Duration::from_millis(50)).await;
    }
}
