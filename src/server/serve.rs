//! `arcade serve`: start, run, and stop cleanly.

use std::{
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result};
use clap::Args;
use tokio::net::{TcpListener, TcpSocket};

use super::{
    config::{self, WebListen},
    entrances::Entrances,
    home::{DATABASE, Home},
    keyboard,
    keys::{HostKeys, fingerprint},
    logging::Logging,
    monitor,
    output::say,
    pack_files,
    reach::{Reach, lan_address},
    reload::{self, Reloader},
    signals::{HostSignal, Signals},
};
use crate::{
    base::Metrics,
    hub::{Hub, upkeep, webhook_posts},
    kit::Catalog,
    relay::{self, RelayStatus, Via},
    ssh,
    store::Store,
    web,
};

const TIME_TO_SAVE: Duration = Duration::from_secs(3);
const TIME_TO_SAY_GOODBYE: Duration = Duration::from_secs(1);

#[derive(Args)]
pub struct WaysIn {
    /// The address to serve on; port 0 picks a free one [default: the config's, 0.0.0.0:2222]
    #[arg(long, value_name = "ADDR", global = true, value_parser = config::parse_address)]
    listen: Option<SocketAddr>,
    /// The address to serve the web pages on, or off [default: the config's, 127.0.0.1:8222]
    #[arg(long, value_name = "ADDR", env = "ARCADE_WEB", global = true)]
    #[arg(value_parser = |text: &str| config::parse_web_address(text).map(WebListen))]
    web: Option<WebListen>,
    /// Serve the web to the local network too, and show its link and QR code
    #[arg(long, global = true)]
    lan: bool,
    /// Dial this SSH server or tunnel service, so that friends anywhere can come through it
    #[arg(long, value_name = "[USER@]HOST[:PORT]", global = true)]
    via: Option<Via>,
}

pub fn serve(home: Home, WaysIn { listen, web, lan, via }: WaysIn) -> Result<()> {
    let lock = home.lock()?;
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
    let mut web = web.unwrap_or(config.web.listen.clone());
    if let Some(address) = web.0.as_mut().filter(|address| lan && address.ip().is_loopback()) {
        address.set_ip(Ipv4Addr::UNSPECIFIED.into());
    }
    let (serves_web, web) = (web.0.is_some(), bind_web(web)?);
    let monitor = config.server.metrics.as_ref().map(|address| bind(address.0)).transpose()?;
    let listening = listener.local_addr()?;
    Home::sign(&lock);
    home.remove_leftovers();
    home.furnish()?;
    home.protect();
    let keys = HostKeys::read_or_make(&home, has_database)?;
    let metrics = Metrics::default();
    let store =
        Store::open(&home.path(DATABASE), &metrics).with_context(|| home.database_fault())?;
    home.note_database_made()?;
    let reach = Reach {
        ssh: listening,
        web: web.as_ref().map(TcpListener::local_addr).transpose()?,
        serves_web,
        lan: lan.then(lan_address).flatten(),
        via: via.or(config.relay.via.clone()),
        fingerprint: fingerprint(&keys.ed25519),
    };
    if lan && reach.lan.is_none() {
        tracing::warn!("this machine is on no local network. Join one, and start the arcade again");
    }
    let relayed = RelayStatus::default();
    let address = reach.address(&config, &relayed);
    reach.write_report(&home, &address, &relayed);
    let arcade_config = reload::arcade_config(&config, banners, address.clone());
    let catalog = Catalog::new(&config.games);
    catalog.library().set_hosts_packs(pack_files::read_and_warn(&home));
    let hub = Hub::new(arcade_config, catalog, store.clone(), metrics.clone())?;

    say(format_args!("listening on {listening}"));
    if let Some(web) = &web {
        say(format_args!("web: http://{address}", address = web.local_addr()?));
    }
    say(format_args!("home: {home}", home = home.0.display()));
    keys.fingerprints().into_iter().for_each(say);
    if let Some(monitor) = monitor {
        say(format_args!("metrics: http://{address}/metrics", address = monitor.local_addr()?));
        runtime.spawn(monitor::serve(monitor, metrics));
    }
    say(format_args!("play with: {command}", command = address.ssh()));
    reach.announce(&address, None);
    say(reach.summary(&config));

    let reloader = Reloader { home, started_with: config.clone(), config, reach, relayed, logging };
    let entrances = Entrances::new(listener, web, keys, &reloader)?;
    let running = runtime.block_on(runtime.spawn(run(entrances, hub, signals, reloader)));
    drop(within);
    runtime.shutdown_timeout(Duration::from_millis(200));
    let closed =
        store.close().context("arcade.db-wal could not be folded in, and must stay with it");
    // The lock holds this process's id, which may soon be another's.
    let _ = lock.set_len(0);
    running?.and(closed)
}

async fn run(
    entrances: Entrances,
    hub: Arc<Hub>,
    mut signals: Signals,
    mut reloader: Reloader,
) -> Result<()> {
    let Entrances { ssh, web, keys, acme, relay, mut relayed, redial, probes } = entrances;
    let until_stopped = async {
        loop {
            tokio::select! {
                signal = signals.next() => match signal {
                    HostSignal::Reload => {
                        tokio::task::block_in_place(|| reloader.reload(&hub));
                        redial.notify_one();
                    }
                    HostSignal::Stop => return,
                },
                () = keyboard::enter_is_pressed(), if reloader.relayed.refused_key.is_some() => {
                    redial.notify_one();
                }
                Ok(()) = relayed.changed() => {
                    // At first the ssh line and the link come moments apart, and are better told together.
                    if reloader.relayed.link.is_none() {
                        tokio::time::sleep(Duration::from_millis(300)).await;
                    }
                    let news = relayed.borrow_and_update().clone();
                    tokio::task::block_in_place(|| reloader.follow_relay(news, &hub));
                }
            }
        }
    };
    // The relay has a task of its own, so that it still runs while players are told goodbye.
    relay.into_iter().for_each(|relay| _ = tokio::spawn(relay::keep_up(relay.into())));
    tokio::select! {
        () = web::serve(web, hub.clone(), acme, probes) => {}
        () = ssh::serve(ssh, hub.clone(), keys.into_all()) => {}
        () = hub.publish_lobby() => {}
        () = upkeep::run(&hub) => {}
        () = webhook_posts::run(&hub) => {}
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
        Err(error) if listen == WebListen::default() => {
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
