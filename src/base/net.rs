//! Where connections come from: a listener of the arcade's own, or a relay.

use std::{
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use tokio::{
    io::DuplexStream,
    net::{TcpListener, TcpStream},
    sync::mpsc,
};
use tokio_util::either::Either;

const MOST_WAITING: usize = 1024;
/// How often a connection through a relay carries something. sish cuts one after 5 idle seconds.
pub const KEEP_RELAY_AWAKE: Duration = Duration::from_secs(2);

pub type Stream = Either<TcpStream, DuplexStream>;

#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    Direct,
    Relay,
    /// By a relay that speaks HTTP itself, and so says in a header whom it is serving.
    RelaysProxy,
}

pub struct Incoming {
    pub stream: Stream,
    pub address: IpAddr,
    pub route: Route,
}

/// One service's connections, by whichever route.
pub struct Acceptor {
    listener: Option<TcpListener>,
    relayed: mpsc::Receiver<Incoming>,
}

impl Acceptor {
    /// Also returns the sender by which a relay brings it connections.
    pub fn new(listener: Option<TcpListener>) -> (Self, mpsc::Sender<Incoming>) {
        let (sender, relayed) = mpsc::channel(MOST_WAITING);
        (Self { listener, relayed }, sender)
    }

    pub async fn next(&mut self) -> Incoming {
        let direct = async {
            let (stream, peer) = accept(self.listener.as_ref()?).await;
            let _ = stream.set_nodelay(true);
            let address = peer.ip().to_canonical();
            Some(Incoming { stream: Either::Left(stream), address, route: Route::Direct })
        };
        tokio::select! {
            Some(incoming) = direct => incoming,
            Some(incoming) = self.relayed.recv() => incoming,
            else => std::future::pending().await,
        }
    }
}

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
