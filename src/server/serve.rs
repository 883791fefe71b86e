//! `arcade serve`: start, run, and stop cleanly.

use std::{net::SocketAddr, num::NonZeroU32, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use tokio::net::{TcpListener, TcpSocket};
use tracing_subscriber::{filter::Targets, prelude::*};

use super::{
    config::{Config, LogLevel},
    home::{DATABASE, Home},
    keys::HostKeys,
    monitor, say, upkeep,
};
use crate::{
    base::{Expiry, Metrics, text},
    games::Catalog,
    hub::{Address, House, Hub},
    ssh::{self, HostKey},
    store::Store,
};

/// Files that are not players: the database, the listeners, and those being turned away.
const OTHER_FILES: u64 = 100;
const TIME_TO_SAVE: Duration = Duration::from_secs(3);
const TIME_TO_SAY_GOODBYE: Duration = Duration::from_secs(1);

pub fn serve(home: &Home, listen: Option<SocketAddr>) -> Result<()> {
    let _lock = home.lock()?;
    let (mut config, banners) = (home.config()?, home.banners()?);
    let has_database = home.database()?.is_some();
    start_logging(config.server.log);
    fit_to_file_limit(&mut config);
    let runtime =
        tokio::runtime::Builder::new_multi_thread().enable_all().max_blocking_threads(8).build()?;
    let within = runtime.enter();
    let address = listen.unwrap_or(config.server.listen.0);
    let listener = bind(address).with_context(|| format!("cannot listen on {address}"))?;
    let address = listener.local_addr()?;
    home.furnish()?;
    home.protect();
    let keys = HostKeys::read_or_make(home, has_database)?;
    let metrics = Metrics::default();
    let monitor = config
        .server
        .metrics
        .as_ref()
        .map(|it| monitor::start(it.0, metrics.clone()))
        .transpose()?;
    let stop = stop_signal()?;
    let store =
        Store::open(&home.path(DATABASE), &metrics).with_context(|| home.database_fault())?;
    let Config { server, limits, expiry, games } = config;
    let own_name =
        if address.ip().is_unspecified() { "localhost".into() } else { address.ip().to_string() };
    let house = House {
        address: Address {
            host: server.public_host.clone().map_or(own_name, |host| host.0),
            port: server.public_port.map_or(address.port(), Into::into),
        },
        limits,
        banners,
        admins: server.admins.into_iter().map(|admin| admin.0).collect(),
        invitation_only: server.invitation_only,
    };
    let hub = Hub::new(house, Catalog::new(&games), store.clone(), metrics)?;
    say(format_args!("listening on {address}"));
    say(format_args!("home: {}", home.0.display()));
    keys.fingerprints().into_iter().for_each(say);
    monitor.into_iter().for_each(|address| say(format_args!("metrics: http://{address}/metrics")));
    say(format_args!("play with: {}", hub.house.address.ssh()));
    if server.public_host.is_none() {
        say("For friends elsewhere, set public_host in config/arcade.toml.");
    }
    let running =
        runtime.block_on(runtime.spawn(run(listener, hub, keys.into_all(), expiry, stop)));
    drop(within);
    runtime.shutdown_timeout(Duration::from_millis(200));
    let closed =
        store.close().context("arcade.db-wal could not be folded in, and must stay with it");
    running?.and(closed)
}

async fn run(
    listener: TcpListener,
    hub: Arc<Hub>,
    keys: Vec<HostKey>,
    expiry: Expiry,
    stop: impl Future,
) -> Result<()> {
    tokio::select! {
        () = ssh::serve(listener, hub.clone(), keys) => {}
        () = hub.presence.publish() => {}
        () = upkeep::run(&hub, expiry) => {}
        _ = stop => {}
    }
    tracing::info!("stopping");
    let saved = tokio::time::timeout(TIME_TO_SAVE, hub.close()).await;
    let everyone_gone = async {
        while hub.metrics.connections.get() > 0 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    let _ = tokio::time::timeout(TIME_TO_SAY_GOODBYE, everyone_gone).await;
    saved.context("stopped before every room had saved; each goes on from its last save")
}

fn bind(address: SocketAddr) -> std::io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    #[cfg(unix)]
    socket.set_reuseaddr(true)?;
    socket.bind(address)?;
    socket.listen(4096)
}

/// Listens from the moment it is called, so that a signal just after "listening" is not missed.
fn stop_signal() -> Result<impl Future<Output = ()> + Send + use<>> {
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        let (mut terminate, mut interrupt) =
            (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        Ok(async move {
            tokio::select! {
                _ = terminate.recv() => {}
                _ = interrupt.recv() => {}
            }
        })
    }
    #[cfg(not(unix))]
    Ok(async { _ = tokio::signal::ctrl_c().await })
}

fn fit_to_file_limit(config: &mut Config) {
    let wanted = u64::from(config.limits.connections.get());
    let allowed = rlimit::increase_nofile_limit(u64::MAX)
        .map_or(wanted, |files| files - OTHER_FILES.min(files / 2));
    if allowed < wanted {
        tracing::warn!(allowed, wanted, "the file limit allows fewer connections than the config");
        config.limits.connections = NonZeroU32::new(allowed as u32).unwrap_or(NonZeroU32::MIN);
    }
}

/// Only the arcade's own events are logged, since libraries' may hold what clients sent.
fn start_logging(level: LogLevel) {
    let level: tracing::Level = level.word().parse().unwrap_or(tracing::Level::INFO);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    tracing_subscriber::registry()
        .with(lines)
        .with(Targets::new().with_target("ssh_arcade", level))
        .init();
    std::panic::set_hook(Box::new(|panic| {
        let what = text::clean(panic.payload_as_str().unwrap_or_default(), 300);
        tracing::error!(at = panic.location().map(ToString::to_string), what, "panicked");
    }));
}
