//! The floor: a bare russh server. It echoes keys, or for `push MILLISECONDS BYTES` sends that many that often.

use std::{
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    sync::Arc,
    time::Duration,
};

use bytes::Bytes;
use russh::{
    Channel, ChannelId, ChannelWriteHalf,
    server::{Auth, ChannelOpenHandle, Config, Handler, Msg, Session},
};
use tokio::time::{Instant, interval_at};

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
        command: &[u8],
        _: &mut Session,
    ) -> Result<(), Self::Error> {
        let output = self.0.take().unwrap();
        let numbers: Vec<u64> =
            String::from_utf8_lossy(command).split(' ').flat_map(str::parse).collect();
        let (every, packet) =
            (Duration::from_millis(numbers[0]), Bytes::from(vec![b'.'; numbers[1] as usize]));
        tokio::spawn(async move {
            // Spread out, as the arcade's are.
            let mut steps = interval_at(Instant::now() + every.mul_f32(rand::random()), every);
            while output.data_bytes(packet.clone()).await.is_ok() {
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
        if self.0.is_some() { session.data(id, bytes.to_vec()) } else { Ok(()) }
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
