use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use parking_lot::Mutex;

use super::{ArcadeConfig, Highlights, Hub};
use crate::{
    accounts::{Credential, Settings, is_browser},
    base::{
        Day, Language, Lateness, Origin, Player, PlayerId, Refusal, RoomCode, Secret, Timestamp,
        WebAddress, Zone, refuse, round_trip::RoundTrip, text,
    },
    engine::{MatchId, Nameplate, Outfit, RoomConfig, Seat},
    kit::{Catalog, Ruleset},
    rooms::{
        Chat, ChatLine, ChatWatch, Listing, Lobby, LobbyWatch, Notice, Playback, Session,
        SessionEnd, Whereabouts,
    },
    store::{self, Db, PlayerRow, Relation},
};

pub const NO_HTTPS: &str = "This page has no https, so it takes no password";

/// One client's screen or command, and who is behind it.
pub struct Visitor {
    pub(super) hub: Arc<Hub>,
    pub(super) session: Arc<Session>,
    pub(super) origin: Origin,
    /// What the client gave. It proves nothing, and is only a suggestion for a name.
    login_name: Box<str>,
    pub(super) settings: Mutex<Settings>,
    /// What gets a keyless guest their seats back, once they have any.
    pub(super) rejoin: Mutex<Option<Secret>>,
    /// The last room code that it tried and found right, which is a guess no longer.
    pub(super) right_code: Mutex<Option<RoomCode>>,
    pub(super) signed_out: AtomicBool,
    has_come: AtomicBool,
    /// The account whose password let the connection in.
    pub(super) password_of: Option<PlayerId>,
    /// Where a browser found the arcade.
    pub(super) web_address: OnceLock<Box<WebAddress>>,
    /// The client's time zone, if it has said.
    zone: OnceLock<Zone>,
    /// The client's language, if it has said.
    client_language: OnceLock<Language>,
    /// The round trip of its latest connection.
    pub(super) round_trip: Mutex<Option<Arc<RoundTrip>>>,
}

struct Identity {
    player: Player,
    row: Option<PlayerRow>,
    friends: Vec<Player>,
    ignored: Vec<Player>,
}

impl Identity {
    fn read(db: Db, credential: &Credential) -> store::Result<Self> {
        let (player, row) = credential.identify(db)?;
        if row.as_ref().is_some_and(|row| row.banned) {
            refuse!(Forbidden: "You are banned from this arcade");
        }
        let related = |kind| {
            if row.is_some() { store::relations::list(db, player.id, kind) } else { Ok(Vec::new()) }
        };
        let friends = related(Relation::Friend)?;
        let ignored = related(Relation::Ignored)?;
        Ok(Self { player, row, friends, ignored })
    }
}

impl Visitor {
    pub async fn arrive(
        hub: Arc<Hub>,
        credential: Credential,
        origin: Origin,
        login_name: &str,
    ) -> Result<Arc<Self>, Refusal> {
        let key = credential.key().map(String::from);
        let session = Arc::new(Session::new(Player::guest(PlayerId::random()), key));
        hub.presence.add(&session);
        hub.metrics.sessions.inc();
        hub.closing.get().into_iter().for_each(|notice| session.tell(notice.clone()));
        let visitor = Self {
            hub,
            session,
            origin,
            login_name: text::clean(login_name, 32).into(),
            settings: Mutex::default(),
            rejoin: Mutex::default(),
            right_code: Mutex::default(),
            signed_out: AtomicBool::new(false),
            has_come: AtomicBool::new(false),
            web_address: OnceLock::new(),
            zone: OnceLock::new(),
            client_language: OnceLock::new(),
            round_trip: Mutex::default(),
            password_of: match credential {
                Credential::Password { player, .. } => Some(player),
                Credential::Guest(_) | Credential::Key(_) => None,
            },
        };
        visitor.identify(credential.clone()).await?;
        visitor.hub.accounts.check_still_good(&credential)?;
        Ok(visitor.into())
    }

    /// Reads again if a ban, or the like, may have come between the reading and the taking on.
    async fn identify(&self, credential: Credential) -> Result<(), Refusal> {
        loop {
            let (amendments, credential) = (self.hub.presence.amendments(), credential.clone());
            self.take_on(self.hub.store.read(move |db| Identity::read(db, &credential)).await?);
            if self.hub.presence.amendments() == amendments {
                return Ok(());
            }
        }
    }

    fn take_on(&self, Identity { player, row, friends, ignored }: Identity) {
        let mut state = self.session.state();
        (state.player, state.is_identified) = (player, true);
        state.outfit = row.as_ref().map(|row| row.outfit.clone()).unwrap_or_default();
        state.muted = row.as_ref().is_some_and(|row| row.muted);
        state.friends = friends.iter().map(|friend| friend.id).collect();
        state.ignored = ignored.iter().map(|other| other.id).collect();
        state.new_settings = row.and_then(|row| row.settings);
    }

    /// Becomes another player, whom the client has just proved to be.
    pub(super) async fn become_player(&self, id: PlayerId) -> Result<(), Refusal> {
        self.identify(Credential::Guest(id)).await?;
        self.hub.presence.note_change();
        Ok(())
    }

    pub fn player(&self) -> Player {
        self.session.player()
    }

    pub fn outfit(&self) -> Outfit {
        self.session.state().outfit.clone()
    }

    pub fn note_connection(&self, round_trip: Option<Arc<RoundTrip>>) {
        *self.round_trip.lock() = round_trip;
    }

    pub fn note_zone(&self, zone: Option<Zone>) {
        let _ = zone.map(|zone| self.zone.set(zone));
    }

    pub fn note_language(&self, language: Option<Language>) {
        let _ = language.map(|language| self.client_language.set(language));
    }

    /// Of the words in play: the player's setting, or else their client's.
    pub fn language(&self) -> Language {
        let of_client = self.client_language.get().copied();
        self.settings().language.or(of_client).unwrap_or(Language::ENGLISH)
    }

    /// The date of that moment where they are, or else in UTC.
    pub fn day_of(&self, moment: Timestamp) -> Day {
        self.zone().map_or(moment.day(), |zone| zone.day_of(moment))
    }

    pub fn zone(&self) -> Option<&Zone> {
        self.zone.get()
    }

    pub fn login_name(&self) -> &str {
        &self.login_name
    }

    pub fn id(&self) -> PlayerId {
        self.session.state().player.id
    }

    /// The fingerprint of the key that the client proved it holds.
    pub fn key(&self) -> Option<&str> {
        self.session.key.as_deref()
    }

    pub fn is_in_browser(&self) -> bool {
        self.key().is_some_and(is_browser)
    }

    /// A browser's key is too easily lost to be anyone's only way in.
    pub fn has_ssh_key(&self) -> bool {
        self.key().is_some() && !self.is_in_browser()
    }

    /// Safe to cancel.
    pub async fn notice(&self) -> Notice {
        self.session.notice().await
    }

    /// For work that shows no notices.
    pub async fn ended(&self) -> SessionEnd {
        loop {
            if let Notice::Ended(ending) = self.notice().await {
                return ending;
            }
        }
    }

    /// Ends the session, and keeps its games.
    pub fn interrupt(&self, why: &str) {
        self.session.tell(Notice::Ended(SessionEnd::Interrupted(why.into())));
    }

    pub fn check_invited(&self) -> Result<(), Refusal> {
        self.hub.config().check_invited(&self.session)
    }

    pub fn appear_in_lobby(&self) {
        self.hub.presence.set_whereabouts(&self.session, Some(Whereabouts::Lobby));
        self.note_visit();
    }

    /// Stores that an account has come, once for each visit. A command that only asks something is no visit.
    pub(super) fn note_visit(&self) {
        let Player { id, guest, .. } = self.player();
        if !guest && !self.has_come.swap(true, Ordering::Relaxed) {
            let note = move |db: Db| store::players::note_visit(db, id);
            drop(self.hub.store.write_with(store::Urgency::Soon, note));
        }
    }

    /// While a browser is cut off, nobody is told that it is here.
    pub fn vanish(&self) {
        self.hub.presence.set_whereabouts(&self.session, None);
    }

    /// The secret line for a guest who has no key to be known by.
    pub fn rejoin_line(&self) -> Option<String> {
        let code = self.rejoin.lock().clone().filter(|_| self.player().guest);
        code.map(|code| self.hub.config().address.rejoin_line(&code))
    }

    pub fn has_signed_out(&self) -> bool {
        self.signed_out.load(Ordering::Relaxed)
    }

    /// False where the network could read it. That goes by the page's own address, which no proxy
    /// changes.
    pub fn may_send_password(&self) -> bool {
        let page = self.web_address.get();
        !self.is_in_browser() || page.is_some_and(|it| it.is_secure || it.is_loopback())
    }

    pub(super) fn check_may_send_password(&self) -> Result<(), Refusal> {
        if !self.may_send_password() {
            refuse!(Forbidden: "{NO_HTTPS}");
        }
        Ok(())
    }

    /// Whether a name that is taken here comes with a password.
    pub fn needs_password(&self) -> bool {
        self.may_send_password() && !self.has_ssh_key()
    }

    pub fn now(&self) -> Timestamp {
        self.hub.store.clock().now()
    }

    pub fn friends(&self) -> Arc<[PlayerId]> {
        self.session.state().friends.clone()
    }

    pub fn ignores(&self, other: PlayerId) -> bool {
        self.session.state().ignored.contains(&other)
    }

    /// The lines that are not from someone this player ignores.
    pub fn hears<'a>(&self, chat: &'a Chat) -> Vec<&'a ChatLine> {
        let state = self.session.state();
        chat.lines().filter(|line| !state.ignored.contains(&line.from.id)).collect()
    }

    pub(super) fn ignored_among(&self, roster: &[Nameplate]) -> Vec<Seat> {
        let is_ignored = |seat: &usize| roster[*seat].player.is_some_and(|id| self.ignores(id));
        (0..roster.len()).filter(is_ignored).map(Seat::at).collect()
    }

    pub fn note_web_address(&self, address: WebAddress) {
        let _ = self.web_address.set(address.into());
    }

    pub fn config(&self) -> Arc<ArcadeConfig> {
        self.hub.config()
    }

    pub fn lateness(&self) -> &Lateness {
        &self.hub.metrics.lateness
    }

    pub fn catalog(&self) -> &Catalog {
        &self.hub.catalog
    }

    /// The rules, screen and words of a room's next match.
    pub fn ruleset_for(&self, config: &RoomConfig) -> Result<Ruleset, Refusal> {
        Ok(self.hub.catalog.ruleset(self.hub.rooms.rules_of(config)?))
    }

    pub fn lobby(&self) -> Lobby {
        self.hub.presence.picture()
    }

    pub fn watch_lobby(&self) -> LobbyWatch {
        self.hub.presence.watch()
    }

    pub fn watch_lobby_chat(&self) -> ChatWatch {
        self.hub.presence.watch_chat()
    }

    /// The halls, and then every other public room.
    pub fn public_rooms(&self, most: usize) -> Vec<Listing> {
        self.hub.rooms.listings(&self.hub.halls, most)
    }

    pub fn public_rooms_like(&self, config: &RoomConfig) -> Vec<Listing> {
        self.hub.rooms.listings_of(config)
    }

    pub async fn playback(&self, id: MatchId) -> Result<Playback, Refusal> {
        let mut playback = self.hub.rooms.playback(id, self.id()).await?;
        playback.language = self.language();
        Ok(playback)
    }

    pub fn until_midnight(&self) -> Duration {
        self.hub.store.clock().now().until_midnight()
    }

    /// Newest first. The lobby's picture changes when they do.
    pub fn highlights(&self) -> Arc<Highlights> {
        self.hub.highlights.get()
    }

    pub fn settings(&self) -> Settings {
        let saved = self.session.state().new_settings.take();
        let mut settings = self.settings.lock();
        if let Some(saved) = Settings::from_stored(saved) {
            *settings = saved;
        }
        settings.clone()
    }

    /// Runs a query about this player.
    pub(super) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(Db, PlayerId) -> store::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let id = self.id();
        Ok(self.hub.store.read(move |db| query(db, id)).await?)
    }
}

impl Drop for Visitor {
    fn drop(&mut self) {
        self.hub.presence.remove(&self.session);
        self.hub.metrics.sessions.dec();
    }
}
