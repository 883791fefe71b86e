use std::sync::Arc;

use russh::{
    Channel, ChannelMsg,
    client::{self, Handle, KeyboardInteractiveAuthResponse as Interactive, Msg},
    keys::{
        HashAlg, PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate,
        ssh_key::private::Ed25519Keypair,
    },
};
use serde_json::Value;
use sha2::{Digest, Sha256};
use tokio::{io::AsyncWriteExt, net::TcpStream};

use super::{Emulator, Lines, PATIENCE};

/// The same key for a name every time.
pub fn key(name: &str) -> Arc<PrivateKey> {
    Arc::new(Ed25519Keypair::from_seed(&Sha256::digest(name).into()).into())
}

pub fn fingerprint(key: &PrivateKey) -> String {
    key.fingerprint(HashAlg::Sha256).to_string()
}

pub struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        Ok(true)
    }
}

pub async fn dial(port: u16) -> TcpStream {
    let stream = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
    stream.set_nodelay(true).unwrap();
    stream
}

/// A connection that has not signed in.
pub async fn connect(stream: TcpStream) -> Result<Handle<Trusting>, russh::Error> {
    client::connect_stream(Arc::default(), stream, Trusting).await
}

/// Dropping it cuts the connection with no goodbye, as a lost network does.
pub struct Connection {
    pub ssh: Handle<Trusting>,
    /// Whether a password was asked for.
    pub prompted: bool,
    socket: std::net::TcpStream,
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
    }
}

impl Connection {
    /// An empty command asks for a shell. `terminal` is its type, columns and rows.
    pub async fn open(
        &self,
        command: &[u8],
        terminal: Option<(&str, u32, u32)>,
        variables: &[(&str, &str)],
    ) -> Channel<Msg> {
        let channel = self.ssh.channel_open_session().await.unwrap();
        if let Some((term, columns, rows)) = terminal {
            channel.request_pty(false, term, columns, rows, 0, 0, &[]).await.unwrap();
        }
        for (name, value) in variables {
            channel.set_env(false, *name, *value).await.unwrap();
        }
        if command.is_empty() {
            channel.request_shell(false).await
        } else {
            channel.exec(false, command).await
        }
        .unwrap();
        channel
    }

    pub async fn run(&self, command: &[u8], input: &[u8]) -> Output {
        let mut channel = self.open(command, None, &[]).await;
        let (mut writer, input) = (channel.make_writer(), input.to_vec());
        // Apart, because a write that waits for room is never woken once the channel closes.
        let typing =
            tokio::spawn(async move { (writer.write_all(&input).await, writer.shutdown().await) });
        let mut output = Output::default();
        while output.receive(&mut channel).await {}
        typing.abort();
        output
    }
}

#[derive(Debug, Default)]
pub struct Output {
    pub stdout: Vec<u8>,
    pub stderr: String,
    pub status: Option<u32>,
}

impl Output {
    /// Takes one message. Returns false once there will be no more.
    pub async fn receive(&mut self, channel: &mut Channel<Msg>) -> bool {
        match tokio::time::timeout(PATIENCE, channel.wait()).await {
            Ok(Some(ChannelMsg::Data { data })) => self.stdout.extend(&data[..]),
            Ok(Some(ChannelMsg::ExtendedData { data, .. })) => {
                self.stderr += &String::from_utf8_lossy(&data)
            }
            Ok(Some(ChannelMsg::ExitStatus { exit_status })) => self.status = Some(exit_status),
            Ok(Some(ChannelMsg::Close) | None) | Err(_) => return false,
            Ok(Some(_)) => {}
        }
        true
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.stdout.clone()).unwrap()
    }

    #[track_caller]
    pub fn assert_failed(&self, status: u32, reason: &str) {
        assert!(
            self.status == Some(status) && self.stderr.contains(reason),
            "{:?}: {}{}",
            self.status,
            self.text(),
            self.stderr
        );
    }
}

#[derive(Clone)]
pub struct Client {
    pub port: u16,
    pub login: String,
    pub key: Option<Arc<PrivateKey>>,
    pub password: Option<String>,
}

impl Client {
    /// Tries the methods in OpenSSH's order. Nothing if it is refused.
    pub async fn try_connect(&self) -> Option<Connection> {
        let socket = dial(self.port).await.into_std().ok()?;
        let mut ssh = connect(TcpStream::from_std(socket.try_clone().ok()?).ok()?).await.ok()?;
        let (mut accepted, mut prompted) =
            (ssh.authenticate_none(&self.login).await.ok()?.success(), false);
        if let Some(key) = self.key.clone().filter(|_| !accepted) {
            accepted = ssh
                .authenticate_publickey(&self.login, PrivateKeyWithHashAlg::new(key, None))
                .await
                .ok()?
                .success();
        }
        if !accepted {
            let mut answer =
                ssh.authenticate_keyboard_interactive_start(&self.login, None).await.ok()?;
            prompted = matches!(answer, Interactive::InfoRequest { .. });
            if prompted {
                let typed = vec![self.password.clone().unwrap_or_default()];
                answer = ssh.authenticate_keyboard_interactive_respond(typed).await.ok()?;
            }
            accepted = matches!(answer, Interactive::Success);
        }
        accepted.then_some(Connection { ssh, prompted, socket })
    }

    pub async fn connect(&self) -> Connection {
        self.try_connect().await.expect("the connection was refused")
    }

    pub async fn run(&self, command: &str) -> Output {
        self.pipe(command, b"").await
    }

    pub async fn pipe(&self, command: &str, input: &[u8]) -> Output {
        self.connect().await.run(command.as_bytes(), input).await
    }

    /// The standard output of a command that must succeed.
    pub async fn text(&self, command: &str) -> String {
        let output = self.run(command).await;
        assert_eq!(output.status, Some(0), "{command}: {}", output.stderr);
        output.text()
    }

    pub async fn json(&self, command: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{command} --json")).await).unwrap()
    }

    /// The names and scores on a leaderboard.
    pub async fn board(&self, options: &str) -> Vec<(String, u64)> {
        let board = self.json(&format!("leaderboard {options}")).await;
        let row = |it: &Value| (it["name"].as_str().unwrap().into(), it["score"].as_u64().unwrap());
        board["entries"].as_array().unwrap().iter().map(row).collect()
    }

    pub async fn lines(&self, command: &str) -> Lines {
        let connection = self.connect().await;
        Lines::new(connection.open(command.as_bytes(), None, &[]).await, connection)
    }

    /// A JSON stream, with its first state read.
    pub async fn stream(&self, command: &str) -> Lines {
        let mut lines = self.lines(&format!("{command} --json")).await;
        lines.next_of("state").await;
        lines
    }

    pub async fn screen(&self, command: &str) -> Emulator {
        self.screen_on(command, ("xterm-256color", 80, 24), &[]).await
    }

    pub async fn screen_on(
        &self,
        command: &str,
        terminal: (&str, u32, u32),
        variables: &[(&str, &str)],
    ) -> Emulator {
        let connection = self.connect().await;
        let channel = connection.open(command.as_bytes(), Some(terminal), variables).await;
        Emulator::new(channel, connection, terminal.1, terminal.2)
    }
}
