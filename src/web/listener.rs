//! The accept loop. `axum::serve` would bound neither connections nor their time.

use std::{net::IpAddr, pin::pin, sync::Arc, time::Duration};

use axum::Router;
use governor::{Quota, RateLimiter};
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::timeout,
};

use super::{Site, routes};
use crate::{
    base::net,
    hub::{Hub, Pass},
};

/// Also how long a connection may sit between requests.
const TIME_FOR_HEADERS: Duration = Duration::from_secs(10);
const LARGEST_HEADERS: usize = 16 * 1024;
/// After this a connection gets as long again to finish its answer. A WebSocket is no longer bound by it.
const CONNECTION_LIFE: Duration = Duration::from_secs(30);

/// The other end of a connection.
#[derive(Clone)]
pub struct Peer {
    pub address: IpAddr,
    /// `None` for a trusted proxy. Its clients are counted one by one, as they open WebSockets.
    pub pass: Option<Arc<Pass>>,
}

/// Accepts connections until it is dropped.
pub async fn serve(listener: TcpListener, hub: Arc<Hub>) {
    let limits = hub.house().limits.clone();
    let page_rate = RateLimiter::keyed(Quota::per_minute(limits.pages_per_minute));
    let site = Arc::new(Site { hub: hub.clone(), page_rate, tabs: Default::default() });
    let routes = routes(site.clone());
    let places = Arc::new(Semaphore::new(limits.handshakes.get() as usize));
    let mut tidying = tokio::time::interval(Duration::from_mins(1));
    loop {
        let (stream, peer) = tokio::select! {
            accepted = net::accept(&listener) => accepted,
            _ = tidying.tick() => {
                site.page_rate.retain_recent();
                site.page_rate.shrink_to_fit();
                continue;
            }
        };
        let address = peer.ip().to_canonical();
        let is_proxy = hub.house().proxies.iter().any(|proxy| proxy.contains(&address));
        let pass = if is_proxy { Ok(None) } else { hub.admit(address.into()).map(Some) };
        match (pass, places.clone().try_acquire_owned()) {
            (Ok(pass), Ok(place)) => {
                let (routes, peer) = (routes.clone(), Peer { address, pass: pass.map(Arc::new) });
                tokio::spawn(async move { (attend(stream, routes, peer).await, drop(place)) });
            }
            (pass, _) => {
                let why = pass.err().unwrap_or("Too many requests. Try again in a moment.");
                hub.metrics().refused_connections.inc();
                tracing::debug!(%address, why, "refused a web connection");
                turn_away(stream, why);
            }
        }
    }
}

/// Waits for nothing, since a new connection's buffer has room.
fn turn_away(stream: TcpStream, why: &str) {
    let head = "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-type: text/plain";
    let answer = format!("{head}\r\ncontent-length: {}\r\n\r\n{why}", why.len());
    if let Ok(mut stream) = stream.into_std() {
        let _ = std::io::Write::write_all(&mut stream, answer.as_bytes());
    }
}

async fn attend(stream: TcpStream, routes: Router, peer: Peer) {
    let _ = stream.set_nodelay(true);
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request| {
        request.extensions_mut().insert(peer.clone());
        routes.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(TIME_FOR_HEADERS)
        .max_buf_size(LARGEST_HEADERS)
        .serve_connection(TokioIo::new(stream), service);
    let mut connection = pin!(connection.with_upgrades());
    if timeout(CONNECTION_LIFE, &mut connection).await.is_err() {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(CONNECTION_LIFE, connection).await;
    }
}
