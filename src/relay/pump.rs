//! Moves one player's bytes to and from the relay. All players share its connection, which stops if
//! any channel goes unread, so this never waits for the arcade to read.

use std::time::Duration;

use futures::FutureExt;
use russh::{Channel, ChannelMsg, client::Msg};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt, DuplexStream},
    task::unconstrained,
    time::timeout,
};

/// Twice what an SSH client may send ahead. One that fills it is flooding, and is dropped.
pub const MOST_UNREAD: usize = 128 * 1024;
/// By then the arcade has given up a player who reads nothing.
const LONGEST_STALL: Duration = Duration::from_mins(6);

pub async fn run(channel: Channel<Msg>, arcade: DuplexStream) {
    let (mut from_player, to_player) = channel.split();
    let (mut from_arcade, mut to_arcade) = tokio::io::split(arcade);
    let inward = async {
        while let Some(message) = from_player.wait().await {
            match message {
                ChannelMsg::Data { data } => {
                    // An error means that the arcade has hung up. Its last words must still be sent.
                    let Some(_) = unconstrained(to_arcade.write_all(&data)).now_or_never() else {
                        return;
                    };
                }
                ChannelMsg::Eof => _ = to_arcade.shutdown().await,
                ChannelMsg::Close => return,
                _ => {}
            }
        }
    };
    let outward = async {
        let mut bytes = Vec::with_capacity(4096);
        while from_arcade.read_buf(&mut bytes).await.is_ok_and(|count| count > 0)
            && let Ok(Ok(())) = timeout(LONGEST_STALL, to_player.data_bytes(bytes.clone())).await
        {
            bytes.clear();
        }
    };
    tokio::select! {
        () = inward => {}
        () = outward => {}
    }
    drop(from_player);
    let _ = to_player.eof().await;
    let _ = to_player.close().await;
}
