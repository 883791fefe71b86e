//! One SSH connection to the relay: signing in, and the players who come by it.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv4Addr},
    path::PathBuf,
    sync::Arc,
    time::Duration,
};

use parking_lot::Mutex;
use russh::{
    Channel,
    client::{self, ChannelOpenHandle, Config, Handle, Msg, Session},
    keys::{PrivateKeyWithHashAlg, PublicKeyOrCertificate, known_hosts},
};
use tokio::{sync::mpsc, time::timeout};
use tokio_util::sync::{CancellationToken, DropGuard};

use super::{Forward, Relay, Via, pump};
use crate::{
    base::{
        net::{Incoming, Route, Stream},
        text,
    },
    probe::{self, Fault},
};

const TIME_TO_SIGN_IN: Duration = Duration::from_secs(20);
/// A relay that misses three of these is lost.
const KEEPALIVE: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub enum Failure {
    Unreachable(Fault),
    HostKeyChanged,
    CannotPin(russh::keys::Error),
    KeyRefused,
    Protocol(russh::Error),
    Lost,
}

impl From<russh::Error> for Failure {
    fn from(error: russh::Error) -> Self {
        Self::Protocol(error)
    }
}

impl Failure {
    pub fn explain(&self, relay: &Relay) -> String {
        let known_hosts = relay.known_hosts.display();
        match self {
            Self::Unreachable(fault) => {
                format!("cannot reach the relay: {fault}. Check its name and port. Trying again")
            }
            Self::HostKeyChanged => format!(
                "the relay's host key has changed, so it is refused. If you know why, delete its line from {known_hosts}"
            ),
            Self::CannotPin(error) => {
                format!(
                    "cannot keep the relay's host key in {known_hosts}: {error}. Mend or delete that file"
                )
            }
            Self::KeyRefused => format!(
                "the relay refuses the arcade's key for the user {}. Add the line that is printed to \
                 their ~/.ssh/authorized_keys there, or name another user with USER@",
                relay.via.user
            ),
            Self::Protocol(error) => format!(
                "cannot sign in to the relay: {}. Check that an SSH server is at that port. Trying again",
                text::clean(&error.to_string(), 200)
            ),
            Self::Lost => "lost the relay. Games wait, and it is being dialled again".into(),
        }
    }
}

#[derive(Default)]
struct Switchboard {
    doors: HashMap<u32, mpsc::Sender<Incoming>>,
    /// A tunnel service speaks HTTP itself. OpenSSH passes on whatever headers a client makes up.
    is_service: bool,
}

struct Receiver {
    via: Via,
    known_hosts: PathBuf,
    switchboard: Arc<Mutex<Switchboard>>,
    /// russh drops this when the connection ends.
    _open: DropGuard,
}

impl client::Handler for Receiver {
    type Error = Failure;

    async fn check_server_key(&mut self, key: &PublicKeyOrCertificate) -> Result<bool, Failure> {
        let (Via { host, port, .. }, file, key) = (&self.via, &self.known_hosts, key.public_key());
        let pinned =
            known_hosts::known_host_keys_path(host, *port, file).map_err(Failure::CannotPin)?;
        if pinned.is_empty() {
            known_hosts::learn_known_hosts_path(host, *port, &key, file)
                .map_err(Failure::CannotPin)?;
            let fingerprint = key.fingerprint(Default::default());
            tracing::info!(relay = %self.via, %fingerprint, "pinned the relay's host key");
        } else if pinned.iter().all(|(_, pinned)| pinned.key_data() != key.key_data()) {
            return Err(Failure::HostKeyChanged);
        }
        Ok(true)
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
    ) -> Result<(), Failure> {
        let address =
            originator.parse().unwrap_or(IpAddr::from(Ipv4Addr::LOCALHOST)).to_canonical();
        let (door, is_service) = {
            let switchboard = self.switchboard.lock();
            (switchboard.doors.get(&port).cloned(), switchboard.is_service)
        };
        // What comes from the relay's own machine has come through a proxy there.
        let route =
            if is_service || address.is_loopback() { Route::RelaysProxy } else { Route::Relay };
        let (near, far) = pump::pipe();
        let incoming = Incoming { stream: Stream::Right(near), address, route };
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

pub struct Connection {
    ssh: Handle<Receiver>,
    switchboard: Arc<Mutex<Switchboard>>,
    pub ended: CancellationToken,
}

impl Connection {
    pub async fn open(relay: &Relay) -> Result<Self, Failure> {
        let stream =
            probe::dial(&relay.via.host, relay.via.port).await.map_err(Failure::Unreachable)?;
        let _ = stream.set_nodelay(true);
        let (switchboard, ended) = (Arc::<Mutex<Switchboard>>::default(), CancellationToken::new());
        let receiver = Receiver {
            via: relay.via.clone(),
            known_hosts: relay.known_hosts.clone(),
            switchboard: switchboard.clone(),
            _open: ended.clone().drop_guard(),
        };
        let config = Config {
            keepalive_interval: Some(KEEPALIVE),
            // Keepalives do not end a write that is stuck.
            inactivity_timeout: Some(KEEPALIVE * 6),
            ..Config::default()
        };
        let sign_in = async {
            let mut ssh = client::connect_stream(config.into(), stream, receiver).await?;
            let (user, key) =
                (&relay.via.user, PrivateKeyWithHashAlg::new(relay.key.clone(), None));
            let is_in = ssh.authenticate_none(user).await?.success()
                || ssh.authenticate_publickey(user, key).await?.success();
            if is_in { Ok(ssh) } else { Err(Failure::KeyRefused) }
        };
        let signed_in = timeout(TIME_TO_SIGN_IN, sign_in).await;
        let ssh = signed_in.unwrap_or(Err(russh::Error::ConnectionTimeout.into()))?;
        Ok(Self { ssh, switchboard, ended })
    }

    /// Asks for the port on all of the relay's addresses, and returns the one that it grants.
    pub async fn forward(&self, Forward { port, door }: &Forward) -> Result<u16, russh::Error> {
        let chosen = self.ssh.tcpip_forward("", (*port).into()).await?;
        let port = if *port == 0 { chosen as u16 } else { *port };
        self.switchboard.lock().doors.insert(port.into(), door.clone());
        Ok(port)
    }

    /// Where a tunnel service prints.
    pub async fn open_session(&self) -> Result<Channel<Msg>, russh::Error> {
        let session = self.ssh.channel_open_session().await?;
        session.request_shell(false).await?;
        Ok(session)
    }

    pub fn is_service(&self) -> bool {
        self.switchboard.lock().is_service
    }

    pub fn note_is_service(&self) {
        self.switchboard.lock().is_service = true;
    }
}
