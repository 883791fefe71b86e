//! All that lets players in: the listeners, the relay and the certificate.

use std::sync::Arc;

use anyhow::Result;
use instant_acme::LetsEncrypt;
use tokio::{
    net::TcpListener,
    sync::{Notify, watch},
};

use super::{
    config::ConfigFile,
    home::{ACME_FOLDER, Home, RELAY_KNOWN_HOSTS, create_private_folder},
    keys::{self, HostKeys},
    reach::Reach,
    reload::Reloader,
};
use crate::{
    base::net::Acceptor,
    probe::Probes,
    relay::{Relay, RelayStatus},
    web::Acme,
};

pub struct Entrances {
    pub ssh: Acceptor,
    pub web: Acceptor,
    pub keys: HostKeys,
    pub acme: Option<Acme>,
    pub relay: Option<Relay>,
    pub relayed: watch::Receiver<RelayStatus>,
    pub redial: Arc<Notify>,
    pub probes: Arc<Probes>,
}

impl Entrances {
    pub fn new(
        ssh: TcpListener,
        web: Option<TcpListener>,
        keys: HostKeys,
        Reloader { home, config, reach, .. }: &Reloader,
    ) -> Result<Self> {
        let ((ssh, to_ssh), (web, to_web)) = (Acceptor::new(Some(ssh)), Acceptor::new(web));
        let (news, relayed) = watch::channel(RelayStatus::default());
        let usual_web_port = config.web.certified().map_or(80, |link| link.port);
        let web_port = config.relay.web_port.map_or(Some(usual_web_port), |port| port.0);
        let (redial, probes) = (Arc::<Notify>::default(), Arc::<Probes>::default());
        let relay = match &reach.via {
            None => None,
            Some(via) => Some(Relay {
                via: via.clone(),
                key: keys::for_relay(home)?.into(),
                known_hosts: home.path(RELAY_KNOWN_HOSTS),
                refusals_file: home.path(".relay-refusals"),
                ssh_port: config.relay.ssh_port,
                web_port: web_port.filter(|_| reach.serves_web),
                to_ssh,
                to_web,
                seeks_link: config.web.link().is_none(),
                fingerprint: reach.fingerprint.clone(),
                probes: probes.clone(),
                relayed: news,
                redial: redial.clone(),
                traits: Default::default(),
                told: Default::default(),
            }),
        };
        let acme =
            acme(home, config, reach, web_port, relayed.clone())?.filter(|_| reach.serves_web);
        Ok(Self { ssh, web, keys, acme, relay, relayed, redial, probes })
    }
}

fn acme(
    home: &Home,
    config: &ConfigFile,
    reach: &Reach,
    relays_port: Option<u16>,
    mut relayed: watch::Receiver<RelayStatus>,
) -> Result<Option<Acme>> {
    let Some(link) = config.web.certified() else { return Ok(None) };
    let is_closed = reach.web.is_none_or(|web| web.ip().is_loopback());
    let needs_relay = is_closed && reach.via.is_some();
    if is_closed && (!needs_relay || relays_port != Some(link.port)) {
        let key = if needs_relay { "web_port under [relay]" } else { "listen under [web]" };
        tracing::warn!(
            "the authority will look for the arcade at port {port}. Unless something forwards that, set {key} to it",
            port = link.port
        );
    }
    let when_reachable = async move {
        let _ = relayed.wait_for(|relayed| !needs_relay || relayed.web_port.is_some()).await;
    };
    create_private_folder(&home.path(ACME_FOLDER))?;
    let directory = config.web.acme_directory.as_ref();
    Ok(Some(Acme {
        name: link.host.clone(),
        directory: directory.map_or(LetsEncrypt::Production.url().into(), ToString::to_string),
        contact: config.web.acme_contact.clone().map(|email| email.0),
        when_reachable: Box::pin(when_reachable),
        folder: home.path(ACME_FOLDER),
    }))
}
