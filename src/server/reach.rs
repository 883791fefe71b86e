//! Which ways in there are, from the config, the flags and the relay, and how the host is told.

use std::{
    fs,
    io::IsTerminal,
    net::{IpAddr, Ipv4Addr, SocketAddr, UdpSocket},
};

use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};
use serde::{Deserialize, Serialize};

use super::{config::ConfigFile, home::Home, output::say};
use crate::{
    base::WebAddress,
    hub::Address,
    relay::{RelayStatus, Via},
};

/// The file in which a running arcade keeps its `Report`, for `doctor`.
const REPORT: &str = ".ways-in";

/// This machine's address on the local network.
pub fn lan_address() -> Option<Ipv4Addr> {
    // Connecting a UDP socket sends nothing. It only picks the interface with the default route.
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).ok()?;
    let routed = socket.connect("192.0.2.1:9").and_then(|()| socket.local_addr()).map(|it| it.ip());
    let others = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|it| it.ip());
    let usable = routed.into_iter().chain(others).filter_map(|ip| match ip {
        IpAddr::V4(ip) if !ip.is_loopback() => Some(ip),
        _ => None,
    });
    usable.min_by_key(|ip| !ip.is_private())
}

/// What stays the same while the arcade runs.
pub struct Reach {
    /// The addresses that were bound, with any port 0 filled in.
    pub ssh: SocketAddr,
    pub web: Option<SocketAddr>,
    /// True even if the web's port was busy, since the relay can still bring its players.
    pub serves_web: bool,
    pub lan: Option<Ipv4Addr>,
    pub via: Option<Via>,
    pub fingerprint: String,
}

#[derive(Serialize, Deserialize)]
pub struct Report {
    pub address: Address,
    pub ssh: SocketAddr,
    pub web: Option<SocketAddr>,
    /// `None` if the arcade dials no relay.
    pub relay_host: Option<String>,
    pub relayed: RelayStatus,
}

impl Report {
    pub fn read(home: &Home) -> Option<Self> {
        serde_json::from_slice(&fs::read(home.path(REPORT)).ok()?).ok()
    }
}

impl Reach {
    fn link(&self, config: &ConfigFile, relayed: &RelayStatus) -> Option<WebAddress> {
        let on_lan = self.lan.zip(self.web).map(|(ip, web)| WebAddress::plain(ip, web.port()));
        let public = config.web.public_link().or(relayed.link.as_ref());
        public.cloned().or(on_lan).or(config.web.link().cloned())
    }

    /// The host and port for friends to ssh to, if those who can open the link can reach one.
    fn public_ssh(&self, config: &ConfigFile, relayed: &RelayStatus) -> Option<(String, u16)> {
        let named = config.server.public_host.clone().map(|host| host.0);
        let public_port = config.server.public_port.map_or(self.ssh.port(), Into::into);
        let public_link = config.web.public_link();
        if let Some(via) = self.via.as_ref().filter(|_| relayed.has_ssh) {
            return Some((named.unwrap_or(via.host.clone()), relayed.ssh_port?));
        } else if let Some(host) = named {
            return Some((host, public_port));
        }
        let is_only_web_relayed =
            self.via.is_some() && (relayed.link.is_some() || public_link.is_some());
        match public_link {
            _ if is_only_web_relayed || self.ssh.ip().is_loopback() => None,
            Some(link) => Some((link.host.clone(), public_port)),
            None if self.ssh.ip().is_unspecified() => {
                Some((self.lan?.to_string(), self.ssh.port()))
            }
            None => Some((self.ssh.ip().to_string(), public_port)),
        }
    }

    pub fn address(&self, config: &ConfigFile, relayed: &RelayStatus) -> Address {
        let (public_url, public_ssh) =
            (self.link(config, relayed), self.public_ssh(config, relayed));
        let has_better =
            relayed.link.is_some() || public_url.as_ref().is_some_and(|link| !link.is_loopback());
        let is_relays = public_url == relayed.link;
        let (ip, is_local) = (self.ssh.ip(), public_ssh.is_none());
        let own_name = if ip.is_unspecified() { "localhost".into() } else { ip.to_string() };
        let (host, port) = public_ssh
            .unwrap_or((own_name, config.server.public_port.map_or(self.ssh.port(), Into::into)));
        Address {
            host,
            port,
            is_local,
            offers_ssh: !(is_local && has_better),
            fingerprint: self.fingerprint.clone(),
            public_url,
            former_links: if is_relays { relayed.former_links.clone() } else { Vec::new() },
        }
    }

    /// Who can come now, and the one thing that would let more.
    pub fn summary(&self, config: &ConfigFile) -> String {
        let widen =
            "For friends anywhere, add: --via USER@SERVER (any SSH server, or a tunnel service)";
        let has_lan_web = self.web.is_some_and(|web| !web.ip().is_loopback());
        match &self.via {
            Some(via) => format!("Dialling {via}. Once friends anywhere can come, their way in is printed here."),
            None if config.web.public_link().is_some() || config.server.public_host.is_some() => {
                "Friends anywhere can come, if that name leads here. To find out, run: arcade doctor".into()
            }
            None if self.lan.is_some() || has_lan_web => format!("Anyone on this network can come.\n{widen}"),
            None if self.ssh.ip().is_loopback() => format!("Only this machine can come. For phones in this house, add: --lan\n{widen}"),
            None => format!("Only this machine can come, and ssh from this network. For phones in this house, add: --lan\n{widen}"),
        }
    }

    /// Prints the ways in that are new since `before`.
    pub fn announce(&self, address: &Address, before: Option<&Address>) {
        let has_new_link = address.public_url.is_some()
            && before.is_none_or(|before| before.public_url != address.public_url);
        if address.is_local && !has_new_link {
            return;
        }
        if before.is_some_and(|before| address.has_moved_from(before)) {
            say("The relay has changed the link. Send it to everyone who has been cut off:");
        }
        if has_new_link || address.public_url.is_none() {
            say(format_args!("friends: {way_in}", way_in = address.best_way_in()));
        }
        let Some(link) = address.page("") else { return };
        if !address.is_local {
            say(format_args!("or by ssh: {command}", command = address.ssh()));
        }
        if has_new_link && (self.lan.is_some() || std::io::stdout().is_terminal()) {
            qr_code(&link).into_iter().for_each(say);
        }
    }

    /// It is only for `doctor`, so a failure stops nothing.
    pub fn write_report(&self, home: &Home, address: &Address, relayed: &RelayStatus) {
        let report = Report {
            address: address.clone(),
            ssh: self.ssh,
            web: self.web,
            relay_host: self.via.as_ref().map(|via| via.host.clone()),
            relayed: relayed.clone(),
        };
        let _ = fs::write(home.path(REPORT), serde_json::to_vec(&report).unwrap_or_default());
    }
}

/// A QR code must be dark on light, whatever the terminal's own colours are.
fn qr_code(link: &str) -> Vec<String> {
    let Ok(code) = QrCode::with_error_correction_level(link, EcLevel::L) else { return Vec::new() };
    let (ink, reset) =
        if std::io::stdout().is_terminal() { ("\x1b[30;107m", "\x1b[0m") } else { ("", "") };
    code.render::<Dense1x2>().build().lines().map(|row| format!("{ink}{row}{reset}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_ways_in_that_can_work_are_offered() {
        let link = "[web]\npublic_url = 'https://games.example'";
        let tunnel =
            RelayStatus { link: "https://abc.example".parse().ok(), ..RelayStatus::default() };
        let own = RelayStatus { ssh_port: Some(7), has_ssh: true, ..RelayStatus::default() };
        let (old_port, loopback) =
            ("[server]\npublic_port = 22", "[web]\npublic_url = 'http://localhost:8222'");
        let (none, lan) = (RelayStatus::default(), Some(Ipv4Addr::new(10, 0, 0, 5)));
        for (listen, config, lan, relayed, offered) in [
            ("0.0.0.0:2222", "", None, None, "ssh -p 2222 localhost, "),
            ("0.0.0.0:2222", link, None, None, "ssh -p 2222 games.example, https://games.example"),
            ("127.0.0.1:2222", link, None, None, ", https://games.example"),
            ("0.0.0.0:2222", "", lan, None, "ssh -p 2222 10.0.0.5, http://10.0.0.5:8222"),
            ("0.0.0.0:2222", "", lan, Some(&none), "ssh -p 2222 10.0.0.5, http://10.0.0.5:8222"),
            ("0.0.0.0:2222", "", lan, Some(&tunnel), ", https://abc.example"),
            ("0.0.0.0:2222", link, None, Some(&none), ", https://games.example"),
            ("0.0.0.0:2222", loopback, lan, None, "ssh -p 2222 10.0.0.5, http://10.0.0.5:8222"),
            ("0.0.0.0:2222", old_port, lan, None, "ssh -p 2222 10.0.0.5, http://10.0.0.5:8222"),
            ("0.0.0.0:2222", old_port, None, Some(&own), "ssh -p 7 relay.example, "),
            ("127.0.0.1:2222", "", None, Some(&own), "ssh -p 7 relay.example, "),
        ] {
            let reach = Reach {
                ssh: listen.parse().unwrap(),
                web: "0.0.0.0:8222".parse().ok(),
                serves_web: true,
                lan,
                via: relayed.and("relay.example".parse().ok()),
                fingerprint: String::new(),
            };
            let address =
                reach.address(&ConfigFile::parse(config).unwrap(), relayed.unwrap_or(&none));
            let ssh = if address.offers_ssh { address.ssh() } else { String::new() };
            assert_eq!(format!("{ssh}, {}", address.page("").unwrap_or_default()), offered);
        }
    }
}
