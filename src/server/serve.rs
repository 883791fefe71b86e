//! `arcade serve`: start, run, and stop cleanly.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use anyhow::{Context, Result};
use tokio::net::{TcpListener, TcpSocket};

use super::{
    config::{Web, WebListen},
    home::{DATABASE, Home},
    keys::HostKeys,
    logging::Logging,
    monitor,
    reload::{self, Reloader},
    say,
    signals::{HostSignal, Signals},
};
use crate::{base::Metrics, games::Catalog, hub::Hub, ssh, store::Store, web};

const TIME_TO_SAVE: Duration = Duration::from_secs(3);
const TIME_TO_SAY_GOODBYE: Duration = Duration::from_secs(1);

pub fn serve(home: Home, listen: Option<SocketAddr>, web: Option<WebListen>) -> Result<()> {
    let _lock = home.lock()?;
    let (config, banners) = (home.config()?, home.banners()?);
    let has_database = home.database()?.is_some();
    let logging = Logging::start(config.server.log);
    if home.has_lost_its_database() {
        tracing::error!(
            "WARNING: the database {} is missing, so an EMPTY one is being made. If that is not \
             what you want, stop the arcade and restore a backup.",
            home.path(DATABASE).display()
        );
    }
    let runtime =
        tokio::runtime::Builder::new_multi_thread().enable_all().max_blocking_threads(8).build()?;
    let within = runtime.enter();
    let signals = Signals::listen()?;
    let listener = bind(listen.unwrap_or(config.server.listen.0))?;
    let web = bind_web(web.unwrap_or(config.web.listen.clone()))?;
    let monitor = config.server.metrics.as_ref().map(|address| bind(address.0)).transpose()?;
    let listening = listener.local_addr()?;
    home.remove_leftovers();
    home.furnish()?;
    home.protect();
    let keys = HostKeys::read_or_make(&home, has_database)?;
    let metrics = Metrics::default();
    let store =
        Store::open(&home.path(DATABASE), &metrics).with_context(|| home.database_fault())?;
    home.note_database_made()?;
    let house = reload::house(&config, banners, listening, keys.ed25519.fingerprint());
    let hub = Hub::new(house, Catalog::new(&config.games), store.clone(), metrics.clone())?;

    say(format_args!("listening on {listening}"));
    if let Some(web) = &web {
        say(format_args!("web: http://{}", web.local_addr()?));
    }
    say(format_args!("home: {}", home.0.display()));
    keys.fingerprints().into_iter().for_each(say);
    if let Some(monitor) = monitor {
        say(format_args!("metrics: http://{}/metrics", monitor.local_addr()?));
        runtime.spawn(monitor::serve(monitor, metrics));
    }
    say(format_args!("play with: {}", hub.house().address.ssh()));
    if config.server.public_host.is_none() {
        say("For friends elsewhere, set public_host in config/arcade.toml.");
    }

    let reloader = Reloader { home, started_with: config, listening, logging };
    let running = runtime.block_on(runtime.spawn(run(listener, web, hub, keys, signals, reloader)));
    drop(within);
    runtime.shutdown_timeout(Duration::from_millis(200));
    let closed =
        store.close().context("arcade.db-wal could not be folded in, and must stay with it");
    running?.and(closed)
}

async fn run(
    listener: TcpListener,
    web: Option<TcpListener>,
    hub: Arc<Hub>,
    keys: HostKeys,
    mut signals: Signals,
    reloader: Reloader,
) -> Result<()> {
    let until_stopped = async {
        while let HostSignal::Reload = signals.next().await {
            tokio::task::block_in_place(|| reloader.reload(&hub));
        }
    };
    let serve_web = async {
        match web {
            Some(listener) => web::serve(listener, hub.clone()).await,
            None => std::future::pending().await,
        }
    };
    tokio::select! {
        () = serve_web => {}
        () = ssh::serve(listener, hub.clone(), keys.into_all()) => {}
        () = hub.publish_lobby() => {}
        () = hub.keep_house() => {}
        () = hub.call_people_in() => {}
        () = until_stopped => {}
    }
    tracing::info!("stopping");
    let saved = tokio::time::timeout(TIME_TO_SAVE, hub.close()).await;
    let everyone_gone = async {
        while hub.metrics().connections.get() > 0 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    };
    let _ = tokio::time::timeout(TIME_TO_SAY_GOODBYE, everyone_gone).await;
    saved.context("stopped before every room had saved; each goes on from its last save")
}

/// A host who never asked for the web must not be stopped by its port being busy.
fn bind_web(listen: WebListen) -> Result<Option<TcpListener>> {
    match listen.0.map(bind).transpose() {
        Err(error) if listen == Web::default().listen => {
            tracing::warn!(error = format!("{error:#}"), "serving SSH alone");
            Ok(None)
        }
        bound => bound,
    }
}

fn bind(address: SocketAddr) -> Result<TcpListener> {
    let listen = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        #[cfg(unix)]
        socket.set_reuseaddr(true)?;
        socket.bind(address)?;
        socket.listen(4096)
    };
    listen().with_context(|| format!("cannot listen on {address}"))
}
