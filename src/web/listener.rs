//! The accept loop. `axum::serve` would bound neither connections nor their time.

use std::{collections::HashMap, io::Write, pin::pin, sync::Arc, time::Duration};

use axum::{Router, extract::Request, response::Redirect};
use futures::{FutureExt, future::OptionFuture};
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader},
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};
use tokio_rustls::TlsAcceptor;

use super::{Acme, Site, guard::Peer, routes};
use crate::{
    base::{
        Limits, Origin,
        net::{Acceptor, Incoming, Route, Stream},
    },
    hub::Hub,
    probe::Probes,
};

/// Also how long a connection may sit between requests.
const TIME_FOR_HEADERS: Duration = Duration::from_secs(10);
const LARGEST_HEADERS: usize = 16 * 1024;
/// After this a connection gets as long again to finish its answer. A WebSocket has no such limit.
const CONNECTION_LIFE: Duration = Duration::from_secs(30);

/// A browser opens up to this many for a page, and keeps them a while.
const CONNECTIONS_OF_A_BROWSER: usize = 6;
/// The first byte that a TLS client sends.
const TLS_HANDSHAKE: u8 = 22;

/// Bounds the connections for pages. They are counted apart from players' connections.
struct ConnectionSlots {
    all: Arc<Semaphore>,
    by_address: HashMap<Origin, Arc<Semaphore>>,
}

type Permits = (OwnedSemaphorePermit, Option<OwnedSemaphorePermit>);

impl ConnectionSlots {
    fn take(&mut self, peer: Peer, limits: &Limits) -> Option<Permits> {
        let (origin, place) = (peer.address.into(), self.all.clone().try_acquire_owned().ok()?);
        if peer.is_proxy || limits.exempts(origin) {
            return Some((place, None));
        }
        let most = limits.connections_per_address.get() as usize * CONNECTIONS_OF_A_BROWSER;
        let own = self.by_address.entry(origin).or_insert_with(|| Semaphore::new(most).into());
        Some((place, Some(own.clone().try_acquire_owned().ok()?)))
    }

    fn tidy(&mut self) {
        self.by_address.retain(|_, places| Arc::strong_count(places) > 1);
    }
}

/// Accepts connections until it is dropped. With `acme` they may be https.
pub async fn serve(acceptor: Acceptor, hub: Arc<Hub>, acme: Option<Acme>, probes: Arc<Probes>) {
    let (tls, keep_certificate) = acme.map(Acme::start).unzip();
    let site = Arc::new(Site::new(hub, probes));
    tokio::join!(accept(acceptor, site, tls), OptionFuture::from(keep_certificate));
}

async fn accept(mut acceptor: Acceptor, site: Arc<Site>, tls: Option<TlsAcceptor>) {
    let hub = &site.hub;
    let (routes, detour) = (routes(site.clone()), detour_to_https(hub.clone()));
    let all = Semaphore::new(hub.config().limits.handshakes.get() as usize).into();
    let mut places = ConnectionSlots { all, by_address: HashMap::new() };
    let mut tidying = tokio::time::interval(Duration::from_mins(1));
    loop {
        let Incoming { stream, address, route } = tokio::select! {
            incoming = acceptor.next() => incoming,
            _ = tidying.tick() => {
                site.page_rate.retain_recent();
                site.page_rate.shrink_to_fit();
                site.tickets.tidy();
                places.tidy();
                continue;
            }
        };
        let config = hub.config();
        // A connection that the arcade decrypts itself has had no header added to it.
        let is_proxy = (route == Route::RelaysProxy && tls.is_none())
            || config.proxies.iter().any(|proxy| proxy.contains(&address));
        let peer = Peer { address, is_proxy, is_secure: false, is_relayed: route != Route::Direct };
        let Some(place) = places.take(peer, &config.limits) else {
            hub.metrics().refused_connections.inc();
            tracing::debug!(%address, "refused a web connection");
            turn_away(stream);
            continue;
        };
        let is_local = route == Route::Direct && address.is_loopback();
        let detour = (!is_local).then(|| detour.clone());
        let (routes, tls) = (routes.clone(), tls.clone());
        tokio::spawn(async move {
            match tls {
                Some(tls) => _ = Box::pin(attend_either(stream, tls, routes, detour, peer)).await,
                None => attend(stream, routes, peer).await,
            }
            drop(place);
        });
    }
}

fn detour_to_https(hub: Arc<Hub>) -> Router {
    Router::new().fallback(move |request: Request| async move {
        let origin = hub.config().address.public_url.as_ref().map(|url| url.origin());
        let target = request.uri().path_and_query().map_or("/", |target| target.as_str());
        Redirect::temporary(&(origin.unwrap_or_default() + target))
    })
}

/// Waits for nothing, since a new connection's buffer has room.
fn turn_away(stream: Stream) {
    let why = "Too many requests. Try again in a moment.";
    let head = "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-type: text/plain";
    let answer = format!("{head}\r\ncontent-length: {}\r\n\r\n{why}", why.len()).into_bytes();
    match stream {
        Stream::Left(tcp) => _ = tcp.into_std().and_then(|mut tcp| tcp.write_all(&answer)),
        Stream::Right(mut pipe) => _ = pipe.write_all(&answer).now_or_never(),
    }
}

/// One port serves https, and plain HTTP too, so that the host can play while there is no certificate.
/// Anyone else who comes by plain HTTP gets the `detour`.
async fn attend_either(
    stream: Stream,
    tls: TlsAcceptor,
    routes: Router,
    detour: Option<Router>,
    peer: Peer,
) -> std::io::Result<()> {
    let mut stream = BufReader::with_capacity(1, stream);
    if timeout(TIME_FOR_HEADERS, stream.fill_buf()).await?? == [TLS_HANDSHAKE] {
        let stream = timeout(TIME_FOR_HEADERS, tls.accept(stream)).await??;
        attend(stream, routes, Peer { is_secure: true, ..peer }).await;
    } else {
        attend(stream, detour.unwrap_or(routes), peer).await;
    }
    Ok(())
}

async fn attend(
    stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    routes: Router,
    peer: Peer,
) {
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request| {
        request.extensions_mut().insert(peer);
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
