//! russh's callbacks. None of them waits for output, which would deadlock the connection.

use std::sync::Arc;

use russh::{
    Channel, ChannelId, ChannelOpenFailure, Pty, Sig,
    keys::Certificate,
    server::{Auth, ChannelOpenHandle, Handler, Msg, Response, Session, VerifiedPublicKey},
};
use tokio::sync::{OwnedSemaphorePermit, oneshot};

use super::{channel::OpenChannel, sign_in};
use crate::{
    accounts::Credential,
    base::{Origin, Zone, text},
    hub::Hub,
    term::Liveness,
};

type SshResult<T = ()> = Result<T, russh::Error>;

pub struct Connection {
    pub hub: Arc<Hub>,
    pub origin: Origin,
    pub liveness: Arc<Liveness>,
    /// The login name, and what was proved.
    pub identity: Option<(String, Credential)>,
    /// Held until it signs in: its place among the handshakes, and the way to tell its watcher.
    pub handshake: Option<(OwnedSemaphorePermit, oneshot::Sender<()>)>,
    pub slots: Vec<OpenChannel>,
}

impl Connection {
    fn decide(&mut self, login: &str, credential: Option<Credential>) -> SshResult<Auth> {
        self.identity = credential.map(|credential| (text::clean(login, 32), credential));
        Ok(if self.identity.is_some() { Auth::Accept } else { sign_in::rejection() })
    }

    fn slot(&mut self, id: ChannelId) -> Option<&mut OpenChannel> {
        self.slots.iter_mut().find(|slot| slot.id == id)
    }

    fn start(&mut self, id: ChannelId, command: &[u8], session: &mut Session) -> SshResult {
        let mut slots = std::mem::take(&mut self.slots);
        let started = slots.iter_mut().any(|slot| slot.id == id && slot.start(self, command));
        self.slots = slots;
        answer(session, id, started)
    }
}

fn answer(session: &mut Session, id: ChannelId, granted: bool) -> SshResult {
    if granted { session.channel_success(id) } else { session.channel_failure(id) }
}

impl Handler for Connection {
    type Error = russh::Error;

    async fn auth_none(&mut self, login: &str) -> SshResult<Auth> {
        self.decide(login, sign_in::asks_to_be_guest(login).then(sign_in::fresh_guest))
    }

    async fn auth_publickey(&mut self, login: &str, key: VerifiedPublicKey<'_>) -> SshResult<Auth> {
        self.decide(login, Some(sign_in::with_key(login, key.public_key.key_data())))
    }

    /// No authority is trusted here, so a certificate is only a way of holding its key.
    async fn auth_openssh_certificate(
        &mut self,
        login: &str,
        certificate: &Certificate,
    ) -> SshResult<Auth> {
        self.decide(login, Some(sign_in::with_key(login, certificate.public_key())))
    }

    async fn auth_password(&mut self, login: &str, password: &str) -> SshResult<Auth> {
        let credential =
            Box::pin(sign_in::with_password(&self.hub, login, password, self.origin)).await;
        self.decide(login, credential)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        login: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> SshResult<Auth> {
        match response.map(|mut answers| answers.next().unwrap_or_default()) {
            Some(answer) => self.auth_password(login, &String::from_utf8_lossy(&answer)).await,
            None => match Box::pin(self.hub.accounts().has_password(login)).await {
                Ok(true) => Ok(sign_in::password_prompt(login)),
                found => self.decide(login, found.ok().map(|_| sign_in::fresh_guest())),
            },
        }
    }

    async fn auth_succeeded(&mut self, _: &mut Session) -> SshResult {
        if let Some((_, signed_in)) = self.handshake.take() {
            let _ = signed_in.send(());
        }
        Ok(())
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> SshResult {
        self.slots.retain(|slot| !slot.is_finished());
        if self.slots.len() >= self.hub.config().limits.channels_per_connection.get() as usize {
            reply.reject(ChannelOpenFailure::ResourceShortage).await;
        } else {
            self.slots.reserve_exact(1);
            self.slots.push(OpenChannel::new(channel));
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> SshResult {
        let config = self.hub.config();
        let granted = self.slot(id).is_some_and(|slot| {
            slot.set_size(columns, rows, &config.limits);
            // ssh reads the size from its input, so a pipe has none.
            slot.environment.is_piped = (columns, rows) == (0, 0);
            slot.set_terminal(term)
        });
        answer(session, id, granted)
    }

    async fn window_change_request(
        &mut self,
        id: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &mut Session,
    ) -> SshResult {
        let config = self.hub.config();
        if let Some(slot) = self.slot(id) {
            slot.set_size(columns, rows, &config.limits);
            slot.inbox.resize(slot.size);
        }
        Ok(())
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> SshResult {
        let granted = self.slot(id).map(|slot| match name {
            "TZ" => slot.zone = Zone::named(value.trim_start_matches(':')).ok(),
            _ => slot.environment.set(name, value),
        });
        answer(session, id, granted.is_some())
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> SshResult {
        self.start(id, b"", session)
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> SshResult {
        self.start(id, command, session)
    }

    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> SshResult {
        answer(session, id, false)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> SshResult {
        answer(session, id, false)
    }

    async fn data(&mut self, id: ChannelId, bytes: &[u8], _: &mut Session) -> SshResult {
        if let Some(slot) = self.slot(id) {
            slot.inbox.push(bytes).await;
        }
        Ok(())
    }

    async fn signal(&mut self, id: ChannelId, signal: Sig, _: &mut Session) -> SshResult {
        let ends = matches!(signal, Sig::INT | Sig::TERM | Sig::KILL | Sig::HUP | Sig::QUIT);
        if ends && let Some(slot) = self.slot(id) {
            slot.inbox.interrupt();
        }
        Ok(())
    }

    async fn channel_eof(&mut self, id: ChannelId, _: &mut Session) -> SshResult {
        self.slot(id).into_iter().for_each(|slot| slot.inbox.end());
        Ok(())
    }

    async fn channel_close(&mut self, id: ChannelId, _: &mut Session) -> SshResult {
        self.slots.retain(|slot| slot.id != id);
        Ok(())
    }
}
