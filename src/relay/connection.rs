//! One SSH connection to the relay: what it says, and the players who come by it.

use std::{
    net::{IpAddr, Ipv4Addr},
    sync::Arc,
    time::Duration,
};

use russh::{
    Channel, ChannelId,
    client::{self, ChannelOpenHandle, Config, DisconnectReason, Handle, Msg, Session},
    keys::{PublicKeyOrCertificate, known_hosts},
};
use tokio::{sync::watch, time::timeout};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{
    Relay, RelayKind, Via, error::RelayError, link::LinkSearch, printed::Printed, pump,
    sign_in::sign_in,
};
use crate::{
    base::net::{Incoming, KEEP_RELAY_AWAKE, Route, Stream},
    probe,
};

const TIME_TO_SIGN_IN: Duration = Duration::from_secs(20);
/// A relay that answers no keepalive for a quarter of a minute is lost.
const MOST_KEEPALIVES_MISSED: usize = 7;
/// Keepalives do not end a write that is stuck.
const LONGEST_WRITE: Duration = Duration::from_secs(30);

/// What the relay has said and done on this connection.
#[derive(Default)]
pub struct RelayOutput {
    pub kind: RelayKind,
    pub printed: Printed,
    pub has_ended_session: bool,
    /// The port that it has given for ssh. Any other is the web's, since services renumber that one.
    ssh_port: Option<u16>,
}

struct Receiver {
    relay: Arc<Relay>,
    heard: watch::Sender<RelayOutput>,
    /// The one channel that the arcade opens.
    session: Option<ChannelId>,
    /// russh drops this when the connection ends.
    _open: DropGuard,
}

impl Receiver {
    fn hear(&self, words: &[u8]) -> Result<(), RelayError> {
        self.heard.send_modify(|heard| heard.printed.feed(words));
        Ok(())
    }
}

impl client::Handler for Receiver {
    type Error = RelayError;

    async fn check_server_key(&mut self, key: &PublicKeyOrCertificate) -> Result<bool, RelayError> {
        let (via @ Via { host, port, .. }, file) = (&self.relay.via, &self.relay.known_hosts);
        let key = key.public_key();
        let cannot_pin = |error| RelayError::CannotPin(file.clone(), error);
        let pinned = known_hosts::known_host_keys_path(host, *port, file).map_err(cannot_pin)?;
        if pinned.is_empty() {
            known_hosts::learn_known_hosts_path(host, *port, &key, file).map_err(cannot_pin)?;
            let fingerprint = key.fingerprint(Default::default());
            tracing::info!(relay = %via, %fingerprint, "pinned the relay's host key");
        } else if pinned.iter().all(|(_, pinned)| pinned.key_data() != key.key_data()) {
            return Err(RelayError::HostKeyChanged(file.clone()));
        }
        Ok(true)
    }

    async fn kex_done(
        &mut self,
        _: Option<&[u8]>,
        _: &russh::Names,
        session: &mut Session,
    ) -> Result<(), RelayError> {
        self.heard.send_modify(|heard| heard.kind = RelayKind::of(session.remote_sshid()));
        Ok(())
    }

    async fn auth_banner(&mut self, banner: &str, _: &mut Session) -> Result<(), RelayError> {
        self.hear(format!("{banner}\n").as_bytes())
    }

    async fn channel_open_confirmation(
        &mut self,
        id: ChannelId,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> Result<(), RelayError> {
        self.session = Some(id);
        Ok(())
    }

    async fn data(
        &mut self,
        id: ChannelId,
        data: &[u8],
        _: &mut Session,
    ) -> Result<(), RelayError> {
        if self.session == Some(id) { self.hear(data) } else { Ok(()) }
    }

    async fn extended_data(
        &mut self,
        id: ChannelId,
        _: u32,
        data: &[u8],
        session: &mut Session,
    ) -> Result<(), RelayError> {
        self.data(id, data, session).await
    }

    async fn channel_close(&mut self, id: ChannelId, _: &mut Session) -> Result<(), RelayError> {
        if self.session.take_if(|session| *session == id).is_some() {
            self.hear(b"\n")?;
            self.heard.send_modify(|heard| heard.has_ended_session = true);
        }
        Ok(())
    }

    async fn disconnected(
        &mut self,
        reason: DisconnectReason<RelayError>,
    ) -> Result<(), RelayError> {
        match reason {
            DisconnectReason::ReceivedDisconnect(why) => {
                self.hear(format!("\n{}", why.message).as_bytes())
            }
            DisconnectReason::Error(trouble) => Err(trouble),
        }
    }

    async fn server_channel_open_forwarded_tcpip(
        &mut self,
        channel: Channel<Msg>,
        _: &str,
        port: u32,
        originator: &str,
        _: u32,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), RelayError> {
        // Some services give a name of their own here, and so all their players share an address.
        let address =
            originator.parse().unwrap_or(IpAddr::from(Ipv4Addr::LOCALHOST)).to_canonical();
        let (relay, heard) = (&self.relay, self.heard.borrow());
        let is_ssh = heard.ssh_port.map(u32::from) == Some(port);
        // What comes from a server's own machine has come through a proxy there.
        let has_proxy = heard.kind == RelayKind::Server && address.is_loopback();
        let route = if has_proxy || relay.traits.lock().names_clients {
            Route::RelaysProxy
        } else {
            Route::Relay
        };
        let (near, far) = tokio::io::duplex(pump::MOST_UNREAD);
        let incoming = Incoming { stream: Stream::Right(near), address, route };
        let door =
            if is_ssh { Some(&relay.to_ssh) } else { relay.web_port.and(Some(&relay.to_web)) };
        if door.is_some_and(|door| door.try_send(incoming).is_ok()) {
            // Nothing may be waited for here, where it would hold up every other player.
            tokio::spawn(async move {
                reply.accept().await;
                pump::run(channel, far).await;
            });
        }
        Ok(())
    }
}

pub struct RelayConnection {
    pub relay: Arc<Relay>,
    ssh: Handle<Receiver>,
    heard: watch::Sender<RelayOutput>,
    pub search: watch::Sender<LinkSearch>,
    pub ended: CancellationToken,
}

impl RelayConnection {
    /// `heard` is the caller's, so that a refusal's words outlast the connection.
    pub async fn open(
        relay: &Arc<Relay>,
        heard: watch::Sender<RelayOutput>,
    ) -> Result<Self, RelayError> {
        let stream =
            probe::dial(&relay.via.host, relay.via.port).await.map_err(RelayError::Unreachable)?;
        let _ = stream.set_nodelay(true);
        let ended = CancellationToken::new();
        let receiver = Receiver {
            relay: relay.clone(),
            heard: heard.clone(),
            session: None,
            _open: ended.clone().drop_guard(),
        };
        let config = Config {
            keepalive_interval: Some(KEEP_RELAY_AWAKE),
            keepalive_max: MOST_KEEPALIVES_MISSED,
            inactivity_timeout: Some(LONGEST_WRITE),
            ..Config::default()
        };
        let get_in = async {
            let mut ssh = client::connect_stream(config.into(), stream, receiver).await?;
            sign_in(&mut ssh, relay, || heard.borrow().kind).await?;
            Ok::<_, RelayError>(ssh)
        };
        let signed_in = timeout(TIME_TO_SIGN_IN, get_in).await;
        let ssh = signed_in.unwrap_or(Err(russh::Error::ConnectionTimeout.into()))?;
        Ok(Self { relay: relay.clone(), ssh, heard, search: watch::Sender::default(), ended })
    }

    pub fn kind(&self) -> RelayKind {
        self.heard.borrow().kind
    }

    pub fn listen(&self) -> watch::Receiver<RelayOutput> {
        self.heard.subscribe()
    }

    /// The port to ask for, if ssh is wanted from this kind of relay.
    pub fn wanted_ssh_port(&self) -> Option<u16> {
        self.relay.ssh_port.map_or(self.kind().usual_ssh_port(), |port| port.0)
    }

    pub async fn until_link_is_found(&self) {
        let _ = self.search.subscribe().wait_for(|search| search.found.is_some()).await;
    }

    pub fn report(&self, trouble: RelayError) {
        let last_words = self.heard.borrow().printed.last_words();
        trouble.report(&self.relay, &last_words);
    }

    /// Call it when something has worked: what the relay said before explains no later trouble.
    pub fn forget_words(&self) {
        self.heard.send_modify(|heard| heard.printed.forget_words());
    }

    /// Returns the port that the relay gives.
    pub async fn forward(&self, port: u16) -> Result<u16, russh::Error> {
        let chosen = self.ssh.tcpip_forward(self.kind().bind_address(), port.into()).await?;
        Ok(if port == 0 { chosen as u16 } else { port })
    }

    pub fn carry_ssh_at(&self, port: u16) {
        self.heard.send_modify(|heard| heard.ssh_port = Some(port));
    }

    /// Opens the session in which a service prints its link. A server may refuse, and still forward.
    pub async fn open_session(&self) {
        if let Ok(session) = self.ssh.channel_open_session().await {
            // What it prints reaches the receiver. A channel that went unread would stop the connection.
            let (_, requests) = session.split();
            let _ = requests.request_shell(true).await;
        }
    }

    /// Dropping the connection would leave it open for as long as any player's channel is.
    pub async fn hang_up(&self) {
        let goodbye = self.ssh.disconnect(russh::Disconnect::ByApplication, "", "en");
        let _ = timeout(Duration::from_secs(1), goodbye).await;
    }
}
