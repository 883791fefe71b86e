//! Who is online, and the lobby's shared picture of that.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::Duration,
};

use parking_lot::Mutex;
use tokio::{
    sync::{Notify, watch},
    time::Instant,
};

use super::{Notice, Session, SessionEnd, session::SessionState, view::Chat};
use crate::{
    base::{Lateness, Player, PlayerId, RoomCode},
    engine::Outfit,
};

const LONGEST_LIST: usize = 200;
const ARRIVALS_GATHERED: Duration = Duration::from_secs(1);
/// Every picture redraws every lobby, so the more there are, the longer between pictures. That
/// holds their total cost level.
const GAP_PER_LOBBY: Duration = Duration::from_millis(4);
/// The chat's gap is shorter, since it redraws only its own rows.
const CHAT_GAP_PER_LOBBY: Duration = Duration::from_micros(150);
/// How many times longer both gaps are while real-time play is late.
const YIELDING: u32 = 15;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Whereabouts {
    Lobby,
    Room {
        game: Arc<str>,
        watching: bool,
        /// Given only if it is public.
        room: Option<RoomCode>,
        /// Shown only to that room's own members.
        private_room: Option<RoomCode>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Online {
    /// As anyone may see them: a guest who is in a private room goes by their tag.
    pub player: Player,
    pub outfit: Outfit,
    pub whereabouts: Whereabouts,
}

#[derive(Default)]
pub struct Lobby {
    everyone: HashMap<PlayerId, Online>,
    /// Accounts before guests, by name.
    listed: Vec<PlayerId>,
    playing: BTreeMap<Arc<str>, usize>,
    in_private_rooms: HashMap<RoomCode, Vec<Player>>,
}

impl Lobby {
    pub fn count(&self) -> usize {
        self.everyone.len()
    }

    pub fn playing(&self, game: &str) -> usize {
        self.playing.get(game).copied().unwrap_or(0)
    }

    /// Sorted by name.
    pub fn people_in(&self, private_room: RoomCode) -> &[Player] {
        self.in_private_rooms.get(&private_room).map_or(&[], Vec::as_slice)
    }

    /// Someone who is online, as they are known to a member of these private rooms.
    pub fn known_as<'a>(
        &'a self,
        online: &'a Online,
        own_rooms: impl IntoIterator<Item = RoomCode>,
    ) -> &'a Player {
        let mut company = own_rooms.into_iter().flat_map(|room| self.people_in(room));
        company.find(|player| player.id == online.player.id).unwrap_or(&online.player)
    }

    pub fn find(&self, player: PlayerId) -> Option<&Online> {
        self.everyone.get(&player)
    }

    /// Friends first, and then as many others as are worth listing.
    pub fn list<'a>(&'a self, friends: &'a [PlayerId]) -> impl Iterator<Item = &'a Online> {
        let others = self.listed.iter().filter(|id| !friends.contains(id));
        friends.iter().chain(others).filter_map(|&id| self.find(id))
    }
}

/// The latest of something that every lobby shows.
#[derive(Default)]
struct Edition<T> {
    content: Arc<T>,
    /// The least time until the next edition.
    gap: Duration,
}

pub struct Subscription<T> {
    editions: watch::Receiver<Edition<T>>,
    turn: Option<Instant>,
}
pub type LobbyWatch = Subscription<Lobby>;
pub type ChatWatch = Subscription<Chat>;

impl<T> Subscription<T> {
    pub fn now(&self) -> Arc<T> {
        self.editions.borrow().content.clone()
    }

    /// Waits for a new edition, and then for a random part of the gap, so that thousands of lobbies
    /// do not all redraw at once. Safe to cancel.
    pub async fn changed(&mut self) {
        if self.turn.is_none() && self.editions.changed().await.is_err() {
            std::future::pending().await
        }
        let gap = self.editions.borrow().gap;
        let turn = self.turn.get_or_insert_with(|| Instant::now() + gap.mul_f32(rand::random()));
        tokio::time::sleep_until(*turn).await;
        self.turn = None;
    }
}

/// Returns the gap that must follow.
fn publish<T>(
    to: &watch::Sender<Edition<T>>,
    content: T,
    gap_each: Duration,
    lateness: &Lateness,
) -> Duration {
    let gap =
        gap_each * to.receiver_count() as u32 * if lateness.is_strained() { YIELDING } else { 1 };
    to.send_replace(Edition { content: content.into(), gap });
    gap
}

#[derive(Default)]
pub struct Presence {
    /// Keyed by memory address, which is unique while the session lives.
    sessions: Mutex<HashMap<usize, Arc<Session>>>,
    /// Counts the changes to stored players that had to reach their sessions.
    amendments: AtomicU64,
    chat: Mutex<Chat>,
    pictures: watch::Sender<Edition<Lobby>>,
    chats: watch::Sender<Edition<Chat>>,
    changed: Notify,
    spoken: Notify,
}

impl Presence {
    pub fn add(&self, session: &Arc<Session>) {
        self.sessions.lock().insert(Arc::as_ptr(session).addr(), session.clone());
    }

    pub fn remove(&self, session: &Arc<Session>) {
        self.sessions.lock().remove(&Arc::as_ptr(session).addr());
        self.set_whereabouts(session, None);
    }

    pub fn set_whereabouts(&self, session: &Session, whereabouts: Option<Whereabouts>) {
        let mut state = session.state();
        if state.whereabouts != whereabouts {
            state.whereabouts = whereabouts;
            self.note_change();
        }
    }

    pub fn note_change(&self) {
        self.changed.notify_one();
    }

    pub fn sessions(&self, wanted: impl Fn(&Session) -> bool) -> Vec<Arc<Session>> {
        self.sessions.lock().values().filter(|session| wanted(session)).cloned().collect()
    }

    pub fn sessions_of(&self, player: PlayerId) -> Vec<Arc<Session>> {
        self.sessions(|session| session.belongs_to(player))
    }

    /// The private rooms that a player is in at this moment.
    pub fn private_rooms_of(&self, player: PlayerId) -> Vec<RoomCode> {
        let room = |session: &Arc<Session>| match session.state().whereabouts {
            Some(Whereabouts::Room { private_room, .. }) => private_room,
            _ => None,
        };
        self.sessions_of(player).iter().filter_map(room).collect()
    }

    /// Brings a change to a stored player to their sessions. One that is just starting may be
    /// missed, and sees from [`Self::amendments`] that it must read its player again.
    pub fn amend(&self, player: PlayerId, mut change: impl FnMut(&mut SessionState)) {
        self.amendments.fetch_add(1, Ordering::SeqCst);
        for session in self.sessions_of(player) {
            change(&mut session.state());
        }
    }

    pub fn amendments(&self) -> u64 {
        self.amendments.load(Ordering::SeqCst)
    }

    /// Returns how many sessions there were.
    pub fn end(&self, wanted: impl Fn(&Session) -> bool, ending: SessionEnd) -> usize {
        self.amendments.fetch_add(1, Ordering::SeqCst);
        self.tell(wanted, &Notice::Ended(ending))
    }

    /// Returns how many were told.
    pub fn tell(&self, wanted: impl Fn(&Session) -> bool, notice: &Notice) -> usize {
        self.sessions(wanted).iter().map(|session| session.tell(notice.clone())).count()
    }

    pub fn say(&self, from: Player, text: String) {
        self.chat.lock().add(from, text);
        self.spoken.notify_one();
    }

    /// Takes a deleted or banned player out of the lobby and its chat, and off the pages that are open.
    pub fn withdraw(&self, player: &Player) {
        let mut chat = self.chat.lock();
        if chat.remove_lines_of(player.id) {
            // At once, or a lobby that opened before the next edition would show the lines.
            self.chats.send_modify(|edition| edition.content = chat.clone().into());
        }
        drop(chat);
        if self.pictures.borrow().content.find(player.id).is_some() {
            let picture = self.picture();
            self.pictures.send_modify(|edition| edition.content = picture.into());
        }
        self.tell(|_| true, &Notice::Withdrawn(player.clone()));
    }

    pub fn watch(&self) -> LobbyWatch {
        Subscription { editions: self.pictures.subscribe(), turn: None }
    }

    pub fn watch_chat(&self) -> ChatWatch {
        Subscription { editions: self.chats.subscribe(), turn: None }
    }

    /// The lobby at this moment. It takes time in proportion to those online.
    pub fn picture(&self) -> Lobby {
        let mut everyone = HashMap::<PlayerId, Online>::new();
        let mut in_private_rooms = HashMap::<RoomCode, Vec<Player>>::new();
        for session in self.sessions.lock().values() {
            let state = session.state();
            if matches!(state.ending, Some(SessionEnd::Revoked(_))) {
                continue;
            }
            if let Some(Whereabouts::Room { private_room: Some(code), .. }) = state.whereabouts {
                in_private_rooms.entry(code).or_default().push(state.player.clone());
            }
            let in_lobby_only = |online: &Online| online.whereabouts == Whereabouts::Lobby;
            if let Some(whereabouts) = &state.whereabouts
                && everyone.get(&state.player.id).is_none_or(in_lobby_only)
            {
                let (player, outfit) = (state.player.clone(), state.outfit.clone());
                everyone
                    .insert(player.id, Online { player, outfit, whereabouts: whereabouts.clone() });
            }
        }
        for people in in_private_rooms.values_mut() {
            people.sort_by(|a, b| a.name.cmp(&b.name));
            people.dedup();
        }
        for player in in_private_rooms.values().flatten().filter(|player| player.guest) {
            everyone.entry(player.id).and_modify(|online| online.player = player.going_by(None));
        }
        let mut playing = BTreeMap::new();
        for online in everyone.values() {
            if let Whereabouts::Room { game, watching: false, .. } = &online.whereabouts {
                *playing.entry(game.clone()).or_default() += 1;
            }
        }
        let mut order: Vec<_> = everyone
            .values()
            .map(|online| (online.player.guest, &online.player.name, online.player.id))
            .collect();
        if order.len() > LONGEST_LIST {
            order.select_nth_unstable(LONGEST_LIST);
            order.truncate(LONGEST_LIST);
        }
        order.sort_by_cached_key(|(guest, name, _)| (*guest, name.to_ascii_lowercase()));
        let listed = order.into_iter().map(|(.., id)| id).collect();
        Lobby { everyone, listed, playing, in_private_rooms }
    }

    /// Publishes a picture after each change, gathering those that come close together.
    pub async fn publish_pictures(&self, lateness: &Lateness) {
        loop {
            self.changed.notified().await;
            let gap = publish(&self.pictures, self.picture(), GAP_PER_LOBBY, lateness);
            tokio::time::sleep(gap.max(ARRIVALS_GATHERED)).await;
        }
    }

    pub async fn publish_chat(&self, lateness: &Lateness) {
        loop {
            self.spoken.notified().await;
            // The lock is held to the end, so that no withdrawn line is published again.
            let gap = publish(&self.chats, self.chat.lock().clone(), CHAT_GAP_PER_LOBBY, lateness);
            tokio::time::sleep(gap).await;
        }
    }
}
