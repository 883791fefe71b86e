//! The floor: a bare russh server. It echoes keys, and for the command `push` sends 30 bytes a step.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    sync::Arc,
    time::Duration,
};

use russh::{
    Channel, ChannelId, ChannelWriteHalf,
    server::{Auth, ChannelOpenHandle, Config, Handler, Msg, Session},
};

use crate::{process::Running, support::key};

struct Bare(Option<ChannelWriteHalf<Msg>>);

impl Handler for Bare {
    type Error = russh::Error;

    async fn auth_none(&mut self, _: &str) -> Result<Auth, Self::Error> {
        Ok(Auth::Accept)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        self.0 = Some(channel.split().1);
        reply.accept().await;
        Ok(())
    }

    async fn shell_request(
        &mut self,
        id: ChannelId,
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        session.data(id, &b"ready"[..])
    }

    async fn exec_request(
        &mut self,
        _: ChannelId,
        _: &[u8],
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        let output = self.0.take().unwrap();
        tokio::spawn(async move {
            let mut steps = tokio::time::interval(Duration::from_millis(120));
            while output.data_bytes(&[b'.'; 30][..]).await.is_ok() {
                steps.tick().await;
            }
        });
        Ok(())
    }

    async fn data(
        &mut self,
        id: ChannelId,
        bytes: &[u8],
        session: &mut Session,
    ) -> Result<(), Self::Error> {
        session.data(id, bytes.to_vec())
    }
}

#[tokio::main]
pub async fn serve() {
    let config = Arc::new(Config { keys: vec![(*key("floor")).clone()], ..Config::default() });
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("{}", listener.local_addr().unwrap().port());
    while let Ok((stream, _)) = listener.accept().await {
        stream.set_nodelay(true).unwrap();
        let config = config.clone();
        tokio::spawn(async move {
            russh::server::start_stream(config, stream, Bare(None)).await?.1.await
        });
    }
}

/// Starts it as a process of its own, and returns its port.
pub fn start() -> (Running, u16) {
    let mut child = Command::new(std::env::current_exe().unwrap())
        .arg("--serve-floor")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let port = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap()
        .parse()
        .unwrap();
    (Running(child), port)
}
