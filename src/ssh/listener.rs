//! The accept loop, and each connection's life from there.

use std::{
    net::IpAddr,
    sync::{Arc, atomic::Ordering},
    time::Duration,
};

use russh::{
    Disconnect, Preferred, SshId, kex,
    keys::PrivateKey,
    server::{Config, Handle},
};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore, oneshot},
    time::{Instant, sleep, timeout, timeout_at},
};
use tokio_util::task::AbortOnDropHandle;

use super::{admission::turn_away, connection::Connection, proxy, sign_in};
use crate::{
    base::{
        Origin,
        net::{Acceptor, Incoming, KEEP_RELAY_AWAKE, Route, Stream},
        text,
    },
    hub::{ArcadeConfig, Hub},
    term::{Liveness, STALLED},
};

pub const SERVER_ID: &str = "SSH-2.0-arcade";
/// How long the connection of a stalled screen stays open, with its seat given up. OpenSSH drops
/// whatever it has not yet shown when it reads a disconnect, and that would be the terminal's reset.
pub const LINGER: Duration = Duration::from_mins(5);
const MOST_BEING_TURNED_AWAY: usize = 32;
/// A relay sends its PROXY header at once.
const PROXY_PATIENCE: Duration = Duration::from_secs(5);
/// A key exchange costs as much as some twenty steps of Snake, so a burst of them is spread out.
const BETWEEN_HANDSHAKES_UNDER_STRAIN: Duration = Duration::from_millis(2);

/// russh's defaults, and the NIST curves, which are all that JSch and clients in FIPS mode have.
fn algorithms() -> Preferred {
    let mut preferred = Preferred::default();
    let nist = [kex::ECDH_SHA2_NISTP256, kex::ECDH_SHA2_NISTP384, kex::ECDH_SHA2_NISTP521];
    preferred.kex.to_mut().extend(nist);
    preferred
}

fn config(hub: &Hub, keys: Vec<PrivateKey>) -> Config {
    // A keepalive before signing in kills OpenSSH at its password prompt.
    let keepalive = hub.config().limits.handshake() + Duration::from_secs(60);
    Config {
        server_id: SshId::Standard(SERVER_ID.into()),
        keys,
        preferred: algorithms(),
        methods: sign_in::every_method(),
        // Every login begins with a rejection, so wrong passwords are slowed elsewhere.
        auth_rejection_time: Duration::ZERO,
        auth_rejection_time_initial: Some(Duration::ZERO),
        keepalive_interval: Some(keepalive),
        keepalive_max: 1,
        inactivity_timeout: Some(keepalive * 4),
        window_size: 64 * 1024,
        ..Config::default()
    }
}

/// Accepts connections until it is dropped.
pub async fn serve(mut acceptor: Acceptor, hub: Arc<Hub>, keys: Vec<PrivateKey>) {
    let config = Arc::new(config(&hub, keys));
    let handshakes = Arc::new(Semaphore::new(hub.config().limits.handshakes.get() as usize));
    let turning_away = Arc::new(Semaphore::new(MOST_BEING_TURNED_AWAY));
    loop {
        if hub.metrics().lateness.is_strained() {
            sleep(BETWEEN_HANDSHAKES_UNDER_STRAIN).await;
        }
        let Incoming { mut stream, address: peer, route } = acceptor.next().await;
        let Ok(handshake) = handshakes.clone().try_acquire_owned() else {
            let why = "Too many connections are signing in. Try again in a moment.";
            refuse(stream, peer.into(), why, &hub, &turning_away);
            continue;
        };
        let (config, hub, turning_away) = (config.clone(), hub.clone(), turning_away.clone());
        tokio::spawn(async move {
            let Some(origin) = Box::pin(origin_of(&mut stream, peer, route, &hub)).await else {
                return;
            };
            match hub.admit(origin) {
                Ok(_pass) => attend(stream, route, config, hub, origin, handshake).await,
                Err(why) => refuse(stream, origin, why, &hub, &turning_away),
            }
        });
    }
}

/// The client is told why only if there is a free place among those being turned away.
fn refuse(stream: Stream, origin: Origin, why: &'static str, hub: &Hub, places: &Arc<Semaphore>) {
    hub.metrics().refused_connections.inc();
    tracing::debug!(address = %origin, why, "refused a connection");
    if let Ok(permit) = places.clone().try_acquire_owned() {
        tokio::spawn(async move { (turn_away(stream, why).await, drop(permit)) });
    }
}

/// The peer, or whom it is relaying. `None` for a relay that does not say.
async fn origin_of(stream: &mut Stream, peer: IpAddr, route: Route, hub: &Hub) -> Option<Origin> {
    if route != Route::Direct || !hub.config().relays.iter().any(|relay| relay.contains(&peer)) {
        return Some(peer.into());
    }
    let read = timeout(PROXY_PATIENCE, proxy::read_client(stream)).await;
    match read.unwrap_or_else(|late| Err(late.into())) {
        Ok(client) => Some(client.unwrap_or(peer).into()),
        Err(why) => {
            hub.metrics().refused_connections.inc();
            tracing::debug!(address = %peer, %why, "refused a relay that sent no PROXY header");
            None
        }
    }
}

async fn attend(
    stream: Stream,
    route: Route,
    config: Arc<Config>,
    hub: Arc<Hub>,
    origin: Origin,
    handshake: OwnedSemaphorePermit,
) {
    let arcade = hub.config();
    let deadline = Instant::now() + arcade.limits.handshake();
    let liveness = Arc::new(Liveness::default());
    let (tell_signed_in, signed_in) = oneshot::channel();
    let connection = Connection {
        hub,
        origin,
        liveness: liveness.clone(),
        identity: None,
        handshake: Some((handshake, tell_signed_in)),
        slots: Vec::new(),
    };
    let start = async {
        let (handle, session) = russh::server::start_stream(config, stream, connection).await?;
        Ok::<_, russh::Error>((handle, Box::pin(session)))
    };
    let Ok(Ok((handle, mut session))) = Box::pin(timeout_at(deadline, start)).await else { return };
    // The watcher has a task of its own, or it would be polled at every packet.
    let watcher = watch(handle.clone(), liveness.clone(), arcade, route, deadline, signed_in);
    let watcher = AbortOnDropHandle::new(tokio::spawn(watcher));
    let why = tokio::select! {
        biased;
        ended = &mut session => {
            // Such as a login name or a variable that is not UTF-8, which russh does not pass on.
            if let Err(error) = ended {
                let error = text::clean(&error.to_string(), 200);
                tracing::debug!(address = %origin, error, "a connection failed");
            }
            return;
        }
        why = watcher => why.unwrap_or("Something went wrong. Connect again."),
    };
    tracing::debug!(address = %origin, why, "dropped a connection");
    liveness.stalled.cancel();
    if why == STALLED && liveness.has_screen.load(Ordering::Relaxed) {
        let has_closed = Box::pin(timeout(LINGER, &mut session)).await.is_ok();
        if has_closed {
            return;
        }
    }
    let goodbye = async {
        tokio::join!(handle.disconnect(Disconnect::ByApplication, why.into(), "en".into()), session)
    };
    let _ = Box::pin(timeout(Duration::from_millis(500), goodbye)).await;
}

/// Resolves with the reason, when the connection must be dropped.
async fn watch(
    handle: Handle,
    liveness: Arc<Liveness>,
    config: Arc<ArcadeConfig>,
    route: Route,
    sign_in_by: Instant,
    signed_in: oneshot::Receiver<()>,
) -> &'static str {
    if timeout_at(sign_in_by, signed_in).await.is_err() {
        return "Signing in took too long.";
    }
    // Pings start only after signing in, since one kills OpenSSH at its password prompt.
    let _awake = (route != Route::Direct)
        .then(|| AbortOnDropHandle::new(tokio::spawn(keep_relay_awake(handle.clone()))));
    liveness.watch(&config.limits, || Box::pin(ping(&handle))).await
}

/// russh's handle has no ping, but every client answers this with a refusal.
async fn ping(handle: &Handle) {
    let _ = handle.cancel_forward_tcpip(String::new(), 0).await;
}

async fn keep_relay_awake(handle: Handle) {
    loop {
        sleep(KEEP_RELAY_AWAKE).await;
        ping(&handle).await;
    }
}
