//! `arcade doctor`: tries each way in that a running arcade's invitations give.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Context, Result, ensure};

use super::{config::ConfigFile, home::Home, output::say, reach::Report};
use crate::{
    base::{WebAddress, text},
    probe::{self, Fault},
    relay::Port,
};

const LIMITS: &str = "This was tried from the arcade's own machine. From here it cannot know whether a router or a \
    firewall stops friends, and some routers stop only those inside. To be sure, open the link on a phone with Wi-Fi off.";

struct Doctor {
    report: Report,
    config: ConfigFile,
    has_found_fault: bool,
}

impl Doctor {
    fn is_relays(&self, host: &str, port: u16) -> bool {
        let Report { relay_host, relayed, .. } = &self.report;
        relay_host.as_deref() == Some(host)
            && [relayed.ssh_port, relayed.web_port].contains(&Some(port))
    }

    /// `listening` is the arcade's own address for that kind of player.
    fn cure(&self, fault: &Fault, host: &str, port: u16, listening: Option<SocketAddr>) -> String {
        let target = listening
            .map_or("the arcade, whose web is off".into(), |it| format!("the arcade at {it}"));
        let is_services = self.report.relayed.is_service && self.config.web.link().is_none();
        match fault {
            Fault::NoUpgrade(_) if is_services => "The service does not carry WebSockets: try another.".into(),
            _ if is_services => format!("The service may have ended the tunnel. {advice}", advice = self.trouble("The arcade then asks for another within a minute.")),
            Fault::UnknownName => format!("Check the spelling of {host} in config/arcade.toml, and its DNS record."),
            Fault::Refused | Fault::Silent if self.is_relays(host, port) => format!(
                "The relay has probably bound only loopback: set GatewayPorts clientspecified in its sshd_config, \
                 reload sshd and restart the arcade. \
                 Otherwise open port {port} in its firewall, or see in the arcade's log whether it is lost."
            ),
            Fault::Refused | Fault::Silent if self.report.relay_host.is_some() => {
                format!("Port {port} of {host} must lead to the relay's forwarded port. The arcade's log says whether it has that.")
            }
            Fault::Refused | Fault::Silent => format!(
                "{host} must point here, and its port {port} must lead to {target}: check the firewall, the router and any proxy."
            ),
            Fault::Stranger(_) | Fault::Status(_) => format!("Point {host} at this arcade, or have what is at its port {port} pass everything on to {target}."),
            Fault::Certificate(_) if self.config.web.certified().is_some() => "The arcade's log says why it has none yet. If it has one, acme_directory is not an authority that this machine trusts.".into(),
            Fault::Certificate(_) => format!("The proxy needs a certificate for {host}, from an authority that browsers trust."),
            Fault::Gateway(_) if self.report.relay_host.is_some() => "The arcade's log says whether it has lost the relay.".into(),
            Fault::Gateway(_) => format!("Point the proxy at {target}."),
            Fault::NoUpgrade(_) => "A proxy drops upgrades: it must use HTTP/1.1, and pass the Upgrade and Connection headers on.".into(),
            Fault::WrongSite => "Set public_url to this address, or have the proxy pass Host on.".into(),
        }
    }

    fn trouble(&self, otherwise: &str) -> String {
        match &self.report.relayed.trouble {
            Some(trouble) => format!("The arcade's log says: {trouble}"),
            None => otherwise.into(),
        }
    }

    /// What the relay was asked for, and has not given.
    fn lacking_from_relay(&self) -> Vec<&'static str> {
        if self.report.relay_host.is_none() {
            return Vec::new();
        }
        let (relay, ports) = (&self.report.relayed, &self.config.relay);
        let is_wanted = |port: Option<Port>| port.is_none_or(|port| port.0.is_some());
        let wants_web = is_wanted(ports.web_port) && self.report.web.is_some();
        let mut lacking = Vec::new();
        // A tunnel service seldom carries ssh, and need not.
        let is_tunnel = relay.link.is_some() || (relay.is_service && wants_web);
        if is_wanted(ports.ssh_port) && relay.ssh_port.is_none() && !is_tunnel {
            lacking.push("no port for ssh");
        }
        let must_print_link = relay.is_service && self.config.web.link().is_none();
        if wants_web && relay.web_port.is_none() {
            lacking.push("no port for the web");
        } else if wants_web && must_print_link && relay.link.is_none() {
            lacking.push("no link");
        }
        lacking
    }

    /// Prints one finding. Returns whether that way in works.
    fn tell(&mut self, what: &str, outcome: Result<(), String>) -> bool {
        say(format_args!(
            "{what}: {outcome}",
            outcome = outcome.as_ref().err().map_or("ok", |finding| finding)
        ));
        self.has_found_fault |= outcome.is_err();
        outcome.is_ok()
    }

    async fn try_ssh(&mut self, host: &str, port: u16) {
        let outcome = probe::ssh(host, port, &self.report.address.fingerprint).await;
        let explain = |fault| {
            format!(
                "FAILS: {fault}. {cure}",
                cure = self.cure(&fault, host, port, Some(self.report.ssh))
            )
        };
        self.tell(&format!("ssh -p {port} {host}"), outcome.map_err(explain));
    }

    async fn try_web(&mut self, link: &WebAddress) {
        let explain = |doctor: &Self, fault| {
            let cure = doctor.cure(&fault, &link.host, link.port, doctor.report.web);
            format!("FAILS: {fault}. {cure}")
        };
        let page = probe::page(link, &self.report.address.fingerprint).await;
        if self.tell(&format!("page {link}"), page.map_err(|fault| explain(self, fault))) {
            let socket = probe::web_socket(link).await;
            self.tell(&format!("WebSocket {link}"), socket.map_err(|fault| explain(self, fault)));
        }
    }

    /// It tries the relay's ports too, since invitations leave out any that do not work.
    async fn examine(&mut self) {
        let lacking = self.lacking_from_relay();
        if !lacking.is_empty() {
            let trouble = self.trouble("The arcade is still waiting for it.");
            let finding = format!(
                "FAILS: it has given {lacking}. {trouble}",
                lacking = text::listed(lacking)
            );
            self.tell("relay", Err(finding));
        }
        let address = self.report.address.clone();
        let relayed = &self.report.relayed;
        let server = self.report.relay_host.clone().filter(|_| !relayed.is_service);
        let relays_ssh = server.clone().zip(relayed.ssh_port);
        let relays_link = server.and_then(|host| Some(WebAddress::plain(host, relayed.web_port?)));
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
        if is_local && self.report.relay_host.is_some() {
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
    let report = report.with_context(|| {
        format!("no arcade is running in {home}: start it first", home = home.0.display())
    })?;
    let mut doctor = Doctor { report, config: home.config()?, has_found_fault: false };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(doctor.examine());
    runtime.shutdown_background();
    ensure!(!doctor.has_found_fault, "not every way in leads to this arcade");
    Ok(())
}
