//! Posts to the host's webhooks when someone waits alone, and when a record is set.

use std::{collections::HashMap, time::Duration};

use tokio::{sync::broadcast::error::RecvError, time::Instant};

use super::Hub;
use crate::{
    base::{Player, RoomCode},
    rooms::{Listing, Whereabouts},
    store::NewRecord,
    webhooks::{Post, PostTopic},
};

const ALONE_FOR: Duration = Duration::from_secs(10);
const BETWEEN_CALLS: Duration = Duration::from_mins(15);
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);

/// Public rooms with one player in them, and which of those it is time to call people to.
#[derive(Default)]
struct LonePlayers {
    /// Since when. `None` once people have been called, so that one long wait is posted once.
    rooms: HashMap<RoomCode, Option<Instant>>,
    last_call: Option<Instant>,
}

impl LonePlayers {
    fn next_call(&mut self, alone: &[RoomCode], now: Instant) -> Option<RoomCode> {
        let since = |code| self.rooms.get(code).copied().unwrap_or(Some(now));
        self.rooms = alone.iter().map(|code| (*code, since(code))).collect();
        if self.last_call.is_some_and(|last| now < last + BETWEEN_CALLS) {
            return None;
        }
        let is_due = |since: Instant| since + ALONE_FOR <= now;
        let (code, since) = self.rooms.iter_mut().find(|(_, since)| since.is_some_and(is_due))?;
        (*since, self.last_call) = (None, Some(now));
        Some(*code)
    }
}

/// Runs until it is dropped.
pub async fn run(hub: &Hub) {
    tokio::join!(post_lone_players(hub), post_records(hub));
}

async fn post_lone_players(hub: &Hub) {
    let mut lone_players = LonePlayers::default();
    while hub.webhooks.want(PostTopic::Waiting) {
        tokio::time::sleep(BETWEEN_LOOKS).await;
        let rooms = hub.rooms.with_one_player();
        let codes: Vec<_> = rooms.iter().map(|room| room.room).collect();
        let called = lone_players.next_call(&codes, Instant::now());
        if let Some(room) = rooms.iter().find(|room| Some(room.room) == called) {
            hub.webhooks.send(&waiting_post(hub, room));
        }
    }
}

/// A guest's nickname could be anything, so it is left out.
fn waiting_post(hub: &Hub, listing: &Listing) -> Post {
    let there = hub.presence.sessions(|session| {
        matches!(session.state().whereabouts, Some(Whereabouts::Room { room, watching: false, .. }) if room == Some(listing.room))
    });
    let (game, title) = (hub.catalog.name(&listing.game), &listing.title);
    let line = match there.first().map(|session| session.player()) {
        Some(Player { name, guest: false, .. }) => {
            format!("{name} is waiting for company in {game}: {title}.")
        }
        _ => format!("Someone is waiting for company in {game}: {title}."),
    };
    let address = &hub.config().address;
    Post {
        event: PostTopic::Waiting,
        lines: vec![line],
        command: address.join_line(listing.room),
        link: address.join_link(listing.room),
    }
}

async fn post_records(hub: &Hub) {
    let mut records = hub.rooms.watch_records();
    loop {
        let NewRecord { holder, result } = match records.recv().await {
            Ok(record) => record,
            Err(RecvError::Lagged(_)) => continue,
            Err(RecvError::Closed) => return,
        };
        let Some(board) = hub.catalog.board(&result.game, &result.board) else { continue };
        let (game, record) =
            (hub.catalog.name(&result.game), board.describe(result.score, &result.details));
        let title = board.title;
        let line = if result.bots {
            format!("{holder} set a new record among programs in {game} ({title}): {record}.")
        } else {
            format!("{holder} set a new record in {game} ({title}): {record}.")
        };
        let path = format!("/leaderboard/{}?board={}&bots={}", result.game, board.id, result.bots);
        let link = hub.config().address.page(&path);
        hub.webhooks.send(&Post {
            event: PostTopic::Record,
            lines: vec![line],
            command: None,
            link,
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_takes_ten_seconds_alone_and_comes_once_in_fifteen_minutes() {
        let (start, mut lone_players) = (Instant::now(), LonePlayers::default());
        let [first, second] = [RoomCode::of_hall("first", 0), RoomCode::of_hall("second", 0)];
        let mut at = |seconds, alone: &[RoomCode]| {
            lone_players.next_call(alone, start + Duration::from_secs(seconds))
        };
        // Company, however brief, starts the wait afresh.
        assert_eq!([at(0, &[first]), at(9, &[]), at(10, &[first]), at(19, &[first])], [None; 4]);
        assert_eq!(at(20, &[first]), Some(first));
        assert_eq!([at(21, &[first, second]), at(919, &[first, second])], [None; 2]);
        assert_eq!(at(920, &[first, second]), Some(second));
        assert_eq!(at(9000, &[first, second]), None);
    }
}
