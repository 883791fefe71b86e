//! What can go wrong with a relay, and what its kind of host can do about it.

use std::path::PathBuf;

use super::Relay;
use crate::{
    base::{WebAddress, text},
    probe::Fault,
};

const OPEN_THE_PORT: &str = "Set GatewayPorts clientspecified in its sshd_config, open the port in its \
                             firewall, reload sshd and restart the arcade";

#[derive(Debug, thiserror::Error)]
pub enum RelayError {
    #[error("cannot reach the relay: {0}. Check its name and port. Trying again")]
    Unreachable(Fault),
    #[error(
        "the relay's host key has changed, so it is refused. If you know why, delete its line from {0}"
    )]
    HostKeyChanged(PathBuf),
    #[error("cannot keep the relay's host key in {0}: {1}. Mend or delete that file")]
    CannotPin(PathBuf, russh::keys::Error),
    #[error(
        "cannot sign in to the relay: {}. Check that an SSH server is at that port. Trying again",
        text::clean(&.0.to_string(), 200)
    )]
    Protocol(#[from] russh::Error),
    #[error(
        "the relay refuses the arcade's key for the user {0}. Add the line that is printed to \
         their ~/.ssh/authorized_keys there, or name another user with USER@"
    )]
    ServerRefusesKey(String),
    /// The user is not named, since it may be a secret token.
    #[error(
        "the service refuses the arcade's key. Add the key that is printed to an account there, \
         or name a user from its docs with USER@, such as nokey@"
    )]
    ServiceRefusesKey,
    /// Before it had answered the sign-in.
    #[error("the service has hung up. Trying again")]
    HungUp,
    #[error("lost the relay. Games wait, and it is being dialled again")]
    Lost,
    #[error(
        "the relay refuses port {port}: perhaps only root may have it, or forwarding is off. \
         Set {key} under [relay] to another, or to \"off\""
    )]
    LowPortRefused { port: u16, key: &'static str },
    #[error(
        "the relay refuses port {port}: perhaps it is in use, or forwarding is off. \
         Set {key} under [relay] to another, or to \"off\""
    )]
    PortRefused { port: u16, key: &'static str },
    #[error(
        "the relay still holds port {0} for the lost connection. ClientAliveInterval in its \
         sshd_config frees it sooner"
    )]
    PortHeld(u16),
    #[error("ssh to port {0} of the relay does not lead here: {1}. {OPEN_THE_PORT}")]
    SshGoesAstray(u16, Fault),
    #[error(
        "{0} does not lead here: {1}. Nor does any address that the relay has printed yet. {OPEN_THE_PORT}"
    )]
    LinkGoesAstray(WebAddress, Fault),
    #[error("the service refuses a tunnel. {}", cure(*.asked_for))]
    TunnelRefused { asked_for: Option<u16> },
    #[error(
        "the web is off, and the service has not carried ssh. Most carry only the web: \
         turn on listen under [web] and web_port under [relay]"
    )]
    NothingToCarry,
    #[error(
        "asking the service for ssh has cost the link, so it is being dialled again for the web \
         alone. Leave out ssh_port under [relay]"
    )]
    SshCostsLink,
    #[error("the service has given no link. {}", cure(*.asked_for))]
    NoLink { asked_for: Option<u16> },
    /// With the likeliest of the addresses that the service did print.
    #[error(
        "the service has given no link that leads here. At {0}, {1}. If this machine's \
         DNS or firewall does not block that name, try another service. Trying again"
    )]
    NoWorkingLink(WebAddress, Fault),
}

impl RelayError {
    /// Errors with one topic are logged once. A service's names differ each time, so none is in it.
    fn topic(&self) -> String {
        match self {
            Self::NoLink { .. } | Self::NoWorkingLink(..) => "no link".into(),
            _ => format!("{self:?}"),
        }
    }

    /// Logs it once, however often it repeats.
    pub fn report(&self, relay: &Relay, last_words: &str) {
        let line = match last_words {
            "" => self.to_string(),
            _ => format!("{self}. It said: {last_words}"),
        };
        if relay.told.lock().insert(self.topic()) {
            tracing::warn!(relay = %relay.via, "{line}");
        }
        relay.update(|relayed| relayed.trouble = Some(line));
    }
}

/// Advice about a service that was asked for this port for the web, and has not done it.
fn cure(asked_for: Option<u16>) -> String {
    match asked_for {
        None | Some(80) => "Check its docs, or try another service. Trying again".into(),
        Some(port) => format!(
            "It was asked for port {port}, and most want 80: leave out web_port under [relay]"
        ),
    }
}
