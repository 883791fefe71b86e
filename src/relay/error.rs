//! What can go wrong with a relay, and what its kind of host can do about it.

use super::{Relay, RelayKind};
use crate::{
    base::{WebAddress, text},
    probe::Fault,
};

const OPEN_THE_PORT: &str = "Set GatewayPorts clientspecified in its sshd_config, open the port in its \
                             firewall, reload sshd and restart the arcade";

#[derive(Debug)]
pub enum RelayError {
    Unreachable(Fault),
    HostKeyChanged,
    CannotPin(russh::keys::Error),
    Protocol(russh::Error),
    SignInRefused(RelayKind),
    /// A service did, before it had answered the sign-in.
    HungUp,
    Lost,
    /// By a server. `key` is the config's for that port.
    PortRefused {
        port: u16,
        key: &'static str,
    },
    /// By a server, which has not yet seen that the last connection is dead.
    PortHeld(u16),
    /// A server's own name, at a port that it has given.
    SshGoesAstray(u16, Fault),
    LinkGoesAstray(WebAddress, Fault),
    /// By a service.
    TunnelRefused,
    /// It was not asked for the web, and has not carried ssh.
    NothingToCarry,
    SshCostsLink,
    /// From a service, with the likeliest of the addresses that it did print.
    NoLink(Option<(WebAddress, Fault)>),
}

impl From<russh::Error> for RelayError {
    fn from(error: russh::Error) -> Self {
        Self::Protocol(error)
    }
}

impl RelayError {
    /// The same for two that are not worth telling apart. A service's names differ each time.
    fn topic(&self) -> String {
        match self {
            Self::NoLink(Some(_)) => Self::NoLink(None).topic(),
            _ => format!("{self:?}"),
        }
    }

    /// Logs it once, however often it repeats.
    pub fn report(&self, relay: &Relay, last_words: &str) {
        let mut line = self.explain(relay);
        if !last_words.is_empty() {
            line = format!("{line}. It said: {last_words}");
        }
        if relay.told.lock().insert(self.topic()) {
            tracing::warn!(relay = %relay.via, "{line}");
        }
        relay.update(|relayed| relayed.trouble = Some(line));
    }

    fn explain(&self, relay: &Relay) -> String {
        let known_hosts = relay.known_hosts.display();
        match self {
            Self::Unreachable(fault) => {
                format!("cannot reach the relay: {fault}. Check its name and port. Trying again")
            }
            Self::HostKeyChanged => format!(
                "the relay's host key has changed, so it is refused. If you know why, delete its line from {known_hosts}"
            ),
            Self::CannotPin(error) => format!(
                "cannot keep the relay's host key in {known_hosts}: {error}. Mend or delete that file"
            ),
            Self::Protocol(error) => format!(
                "cannot sign in to the relay: {}. Check that an SSH server is at that port. Trying again",
                text::clean(&error.to_string(), 200)
            ),
            Self::SignInRefused(RelayKind::Server) => format!(
                "the relay refuses the arcade's key for the user {}. Add the line that is printed to \
                 their ~/.ssh/authorized_keys there, or name another user with USER@",
                relay.via.user
            ),
            // Its user may be a secret token.
            Self::SignInRefused(_) => {
                "the service refuses the arcade's key. Add the key that is printed \
                to an account there, or name a user from its docs with USER@, such as nokey@"
                    .into()
            }
            Self::HungUp => "the service has hung up. Trying again".into(),
            Self::Lost => "lost the relay. Games wait, and it is being dialled again".into(),
            Self::PortRefused { port: port @ 1..1024, key } => format!(
                "the relay refuses port {port}: perhaps only root may have it, or forwarding is off. Set {key} under [relay] to another, or to \"off\""
            ),
            Self::PortRefused { port, key } => format!(
                "the relay refuses port {port}: perhaps it is in use, or forwarding is off. Set {key} under [relay] to another, or to \"off\""
            ),
            Self::PortHeld(port) => format!(
                "the relay still holds port {port} for the lost connection. ClientAliveInterval in its sshd_config frees it sooner"
            ),
            Self::SshGoesAstray(port, fault) => {
                format!(
                    "ssh to port {port} of the relay does not lead here: {fault}. {OPEN_THE_PORT}"
                )
            }
            Self::LinkGoesAstray(link, fault) => format!(
                "{link} does not lead here: {fault}. Nor does any address that the relay has printed yet. {OPEN_THE_PORT}"
            ),
            Self::TunnelRefused => format!("the service refuses a tunnel. {}", cure(relay)),
            Self::NothingToCarry => {
                "the web is off, and the service has not carried ssh. Most carry only the web: \
                 turn on listen under [web] and web_port under [relay]"
                    .into()
            }
            Self::SshCostsLink => "asking the service for ssh has cost the link, so it is being \
                dialled again for the web alone. Leave out ssh_port under [relay]"
                .into(),
            Self::NoLink(None) => format!("the service has given no link. {}", cure(relay)),
            Self::NoLink(Some((link, fault))) => format!(
                "the service has given no link that leads here. At {link}, {fault}. If this machine's \
                 DNS or firewall does not block that name, try another service. Trying again"
            ),
        }
    }
}

/// For a service that does not do as it is asked.
fn cure(relay: &Relay) -> String {
    match relay.web.port {
        Some(port) if port != 80 => {
            format!(
                "It was asked for port {port}, and most want 80: leave out web_port under [relay]"
            )
        }
        _ => "Check its docs, or try another service. Trying again".into(),
    }
}
