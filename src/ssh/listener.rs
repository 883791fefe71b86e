//! The accept loop, and each connection's life from there.

use std::{sync::Arc, time::Duration};

use russh::{
    Disconnect, SshId,
    server::{Config, Handle},
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::{OwnedSemaphorePermit, Semaphore},
    time::{Instant, sleep, timeout, timeout_at},
};

use super::{
    HostKey,
    admission::{Admission, turn_away},
    connection::{Connection, Vitals},
    sign_in,
};
use crate::{base::Origin, hub::Hub};

pub const SERVER_ID: &str = "SSH-2.0-arcade";
const MOST_BEING_TURNED_AWAY: usize = 32;

fn config(hub: &Hub, keys: Vec<HostKey>) -> Config {
    // A keepalive before signing in kills OpenSSH at its password prompt.
    let keepalive = hub.house.limits.handshake() + Duration::from_secs(60);
    Config {
        server_id: SshId::Standard(SERVER_ID.into()),
        keys: keys.into_iter().map(|key| key.0).collect(),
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
pub async fn serve(listener: TcpListener, hub: Arc<Hub>, keys: Vec<HostKey>) {
    let config = Arc::new(config(&hub, keys));
    let admission = Admission::new(hub.clone());
    let turning_away = Arc::new(Semaphore::new(MOST_BEING_TURNED_AWAY));
    let mut failing = false;
    loop {
        let (stream, origin) = match listener.accept().await {
            Ok((stream, address)) => (stream, Origin::from(address.ip())),
            Err(error) => {
                if !std::mem::replace(&mut failing, true) {
                    tracing::warn!(%error, "cannot accept connections for now");
                }
                sleep(Duration::from_millis(50)).await;
                continue;
            }
        };
        failing = false;
        match admission.admit(origin) {
            Ok((pass, handshake)) => {
                let (config, hub) = (config.clone(), hub.clone());
                tokio::spawn(async move {
                    attend(stream, config, hub, origin, handshake).await;
                    drop(pass);
                });
            }
            Err(why) => {
                hub.metrics.refused_connections.inc();
                tracing::debug!(address = %origin, why, "refused a connection");
                if let Ok(permit) = turning_away.clone().try_acquire_owned() {
                    tokio::spawn(async move { (turn_away(stream, why).await, drop(permit)) });
                }
            }
        }
    }
}

async fn attend(
    stream: TcpStream,
    config: Arc<Config>,
    hub: Arc<Hub>,
    origin: Origin,
    handshake: OwnedSemaphorePermit,
) {
    let _ = stream.set_nodelay(true);
    let deadline = Instant::now() + hub.house.limits.handshake();
    let vitals = Arc::new(Vitals::default());
    let connection = Connection::new(hub.clone(), origin, vitals.clone(), handshake);
    let start = async {
        let (handle, session) = russh::server::start_stream(config, stream, connection).await?;
        Ok::<_, russh::Error>((handle, Box::pin(session)))
    };
    let Ok(Ok((handle, mut session))) = Box::pin(timeout_at(deadline, start)).await else { return };
    let why = tokio::select! {
        biased;
        _ = &mut session => return,
        why = Box::pin(watch_over(&handle, &vitals, &hub, deadline)) => why,
    };
    tracing::debug!(address = %origin, why, "dropped a connection");
    vitals.ended.cancel();
    let goodbye = async {
        tokio::join!(handle.disconnect(Disconnect::ByApplication, why.into(), "en".into()), session)
    };
    let _ = Box::pin(timeout(Duration::from_millis(500), goodbye)).await;
}

/// Resolves with the reason, when the connection must be dropped.
async fn watch_over(
    handle: &Handle,
    vitals: &Vitals,
    hub: &Hub,
    deadline: Instant,
) -> &'static str {
    const STALLED: &str = "You stopped reading. Your games are saved.";
    let limits = &hub.house.limits;
    if timeout_at(deadline, vitals.signed_in.notified()).await.is_err() {
        return "Signing in took too long.";
    }
    let listening = async {
        loop {
            if timeout(limits.idle(), vitals.wrote.notified()).await.is_err() {
                match vitals.has_sessions() {
                    true => continue,
                    false => return "The connection was idle for too long.",
                }
            }
            sleep(limits.stall() / 3).await;
            // A frozen client's buffers take hours of frames before a write blocks, so it is asked
            // something. russh's handle has no ping, but every client answers this with a refusal.
            if timeout(limits.stall(), handle.cancel_forward_tcpip(String::new(), 0)).await.is_err()
            {
                return STALLED;
            }
        }
    };
    vitals.ended.run_until_cancelled(listening).await.unwrap_or(STALLED)
}
