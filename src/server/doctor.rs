//! `arcade doctor`: tries each way in that a running arcade's invitations give.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Context, Result, ensure};

use super::{config::Config, home::Home, reach::Report, say};
use crate::{
    base::WebAddress,
    probe::{self, Fault},
};

const LIMITS: &str = "This was tried from the arcade's own machine. From here it cannot know whether a router or a \
    firewall stops friends, and some routers stop only those inside. To be sure, open the link on a phone with Wi-Fi off.";

struct Doctor {
    report: Report,
    config: Config,
    has_found_fault: bool,
}

impl Doctor {
    fn is_relays(&self, host: &str, port: u16) -> bool {
        let relay = self.report.relay.as_ref();
        relay.is_some_and(|it| it.host == host && [it.ssh_port, it.web_port].contains(&Some(port)))
    }

    /// `listening` is the arcade's own address for that kind of player.
    fn cure(&self, fault: &Fault, host: &str, port: u16, listening: Option<SocketAddr>) -> String {
        let target = listening
            .map_or("the arcade, whose web is off".into(), |it| format!("the arcade at {it}"));
        match fault {
            Fault::UnknownName => format!("Check the spelling of {host} in config/arcade.toml, and its DNS record."),
            Fault::Refused | Fault::Silent if self.is_relays(host, port) => format!(
                "The relay has probably bound only loopback: set GatewayPorts clientspecified in its sshd_config, \
                 reload sshd and restart the arcade. \
                 Otherwise open port {port} in its firewall, or see in the arcade's log whether it is lost."
            ),
            Fault::Refused | Fault::Silent if self.report.relay.is_some() => {
                format!("Port {port} of {host} must lead to the relay's forwarded port. The arcade's log says whether it has that.")
            }
            Fault::Refused | Fault::Silent => format!(
                "{host} must point here, and its port {port} must lead to {target}: check the firewall, the router and any proxy."
            ),
            Fault::Stranger(_) => format!("Point {host} at this arcade, or have what is at its port {port} pass everything on to {target}."),
            Fault::Certificate(_) if self.config.web.certified().is_some() => "The arcade's log says why it has none yet.".into(),
            Fault::Certificate(_) => format!("The proxy needs a certificate for {host}, from an authority that browsers trust."),
            Fault::Gateway(_) if self.report.relay.is_some() => "The arcade's log says whether it has lost the relay.".into(),
            Fault::Gateway(_) => format!("Point the proxy at {target}."),
            Fault::NoUpgrade(_) => "A proxy drops upgrades: it must use HTTP/1.1, and pass the Upgrade and Connection headers on.".into(),
            Fault::WrongSite => "Set public_url to this address, or have the proxy pass Host on.".into(),
        }
    }

    /// Returns whether it is well.
    fn tell(&mut self, what: &str, outcome: Result<(), String>) -> bool {
        say(format_args!("{what}: {}", outcome.as_ref().err().map_or("ok", |finding| finding)));
        self.has_found_fault |= outcome.is_err();
        outcome.is_ok()
    }

    async fn try_ssh(&mut self, host: &str, port: u16) {
        let outcome = probe::ssh(host, port, &self.report.address.fingerprint).await;
        let explain = |fault| {
            format!("FAILS: {fault}. {}", self.cure(&fault, host, port, Some(self.report.ssh)))
        };
        self.tell(&format!("ssh -p {port} {host}"), outcome.map_err(explain));
    }

    async fn try_web(&mut self, link: &WebAddress) {
        let explain = |doctor: &Self, fault| {
            format!(
                "FAILS: {fault}. {}",
                doctor.cure(&fault, &link.host, link.port, doctor.report.web)
            )
        };
        let page = probe::page(link, &self.report.address.fingerprint).await;
        if self.tell(&format!("page {link}"), page.map_err(|fault| explain(self, fault))) {
            let socket = probe::web_socket(link).await;
            self.tell(&format!("WebSocket {link}"), socket.map_err(|fault| explain(self, fault)));
        }
    }

    /// A relay's port that does not work is in no invitation, and the host will want to know why.
    async fn examine(&mut self) {
        let (address, relay) = (self.report.address.clone(), self.report.relay.as_ref());
        let relays_ssh = relay.and_then(|it| Some((it.host.clone(), it.ssh_port?)));
        let relays_link = relay.and_then(|it| Some(WebAddress::plain(&it.host, it.web_port?)));
        let ports = &self.config.relay;
        let asks_for_web =
            ports.web_port.is_none_or(|port| port.0.is_some()) && self.report.web.is_some();
        // A tunnel service seldom carries ssh, and need not.
        let lacks_ssh = relay
            .is_some_and(|it| ports.ssh_port.0.is_some() && it.ssh_port.is_none() && !it.has_link);
        let lacks_web = relay.is_some_and(|it| asks_for_web && it.web_port.is_none());
        for (lacks, kind) in [(lacks_ssh, "ssh"), (lacks_web, "the web")] {
            if lacks {
                self.tell(
                    "relay",
                    Err(format!(
                        "FAILS: it has given no port for {kind}. The arcade's log says why."
                    )),
                );
            }
        }
        match relays_ssh.filter(|_| address.is_local && address.offers_ssh) {
            Some((host, port)) => self.try_ssh(&host, port).await,
            None if address.offers_ssh => self.try_ssh(&address.host, address.port).await,
            None => say("ssh: not offered, since friends can come only by the link"),
        }
        let own_link = self.report.web.map(|web| match web.ip().is_unspecified() {
            true => WebAddress::plain(Ipv4Addr::LOCALHOST, web.port()),
            false => WebAddress::plain(web.ip(), web.port()),
        });
        if let Some(link) = address.public_url.clone().or(relays_link).or(own_link) {
            self.try_web(&link).await;
        }
        let is_local = address.is_local && address.public_url.is_none_or(|link| link.is_loopback());
        if is_local && self.report.relay.is_some() {
            say("Until the relay works, invitations work only on this machine.");
        } else if is_local {
            say(
                "Invitations work only on this machine. For more, start the arcade with --lan or --via.",
            );
        } else {
            say(LIMITS);
        }
    }
}

pub fn doctor(home: &Home) -> Result<()> {
    let report = Report::read(home).filter(|_| home.is_in_use());
    let report = report
        .with_context(|| format!("no arcade is running in {}: start it first", home.0.display()))?;
    let mut doctor = Doctor { report, config: home.config()?, has_found_fault: false };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(doctor.examine());
    runtime.shutdown_background();
    ensure!(!doctor.has_found_fault, "not every way in leads to this arcade");
    Ok(())
}
