//! What a player can do, said once for the screens and the commands alike.
//!
//! `Hub` holds what all players share, and `Visitor` is one client. Each subject is a module of
//! plain functions that take the visitor who is asking.

pub mod account;
pub mod achievements;
mod address;
pub mod admin;
mod admission;
mod career;
pub mod challenges;
mod club_limit;
pub mod clubs;
mod config;
mod destination;
pub mod export;
pub mod farewell;
pub mod groups;
mod highlights;
pub mod joining;
pub mod leaderboards;
pub mod links;
mod matchmaking;
pub mod news;
pub mod passwords;
pub mod people;
pub mod profile;
pub mod proof;
pub mod races;
pub mod room_codes;
mod room_session;
pub mod saves;
pub mod seasons;
mod seating;
pub mod settings;
pub mod speech;
#[cfg(test)]
mod tests;
pub mod today;
pub mod upkeep;
mod visitor;
pub mod webhook_posts;
mod wrong_codes;

use std::sync::{Arc, OnceLock};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use tokio::sync::watch;

pub use self::{
    achievements::{PlayerAchievement, count_earned},
    address::Address,
    admin::{Admin, ArcadeStatus},
    clubs::ClubDate,
    config::{ArcadeConfig, Banners},
    destination::Destination,
    export::LongList,
    farewell::Farewell,
    highlights::{HighScore, Highlights},
    news::{NewsJson, describe_news, describe_turn},
    people::{Acquaintance, describe_whereabouts},
    profile::Profile,
    room_session::RoomSession,
    seasons::HallOfFameEntry,
    speech::LONGEST_CLUB_NAME,
    today::{DailyState, Today},
    visitor::{NO_HTTPS, Visitor},
    wrong_codes::TOO_MANY_WRONG_CODES,
};
use crate::{
    accounts::Accounts,
    base::{KeyedLock, Metrics, Origin, PlayerId, RoomCode, daily_quota},
    engine::RoomConfig,
    kit::{Catalog, Packs},
    rooms::{Games, Notice, Presence, Rooms, SessionEnd},
    store::Store,
    webhooks::Webhooks,
};

pub struct Hub {
    config: watch::Sender<Arc<ArcadeConfig>>,
    catalog: Arc<Catalog>,
    halls: Vec<RoomConfig>,
    store: Store,
    accounts: Accounts,
    rooms: Rooms,
    presence: Arc<Presence>,
    metrics: Metrics,
    started: std::time::Instant,
    chatter: DefaultKeyedRateLimiter<PlayerId>,
    challengers: DefaultKeyedRateLimiter<PlayerId>,
    wrong_codes: wrong_codes::WrongCodes,
    highlights: highlights::SharedHighlights,
    finales: groups::Finales,
    webhooks: Webhooks,
    closing: OnceLock<Notice>,
    connections: Arc<admission::Connections>,
    /// A player takes seats one at a time, so that a limit cannot be passed in parallel, and saves
    /// choices one at a time, so that their sessions hear of the last one last.
    turns: KeyedLock<PlayerId>,
    /// Nobody joins a room while it is becoming a club. Taken before any player's turn.
    doors: KeyedLock<RoomCode>,
    season_turn: tokio::sync::Mutex<()>,
    crediting_turn: tokio::sync::Mutex<()>,
}

impl Hub {
    pub fn new(
        config: ArcadeConfig,
        catalog: Catalog,
        store: Store,
        metrics: Metrics,
    ) -> std::io::Result<Arc<Self>> {
        let (presence, catalog) = (Arc::<Presence>::default(), Arc::new(catalog));
        let games = Games { rulebook: catalog.rulebook(), catalog: catalog.clone() };
        Ok(Arc::new(Self {
            accounts: Accounts::new(store.clone(), &config.limits)?,
            rooms: Rooms::new(store.clone(), games, presence.clone(), metrics.clone())?,
            halls: catalog.games().iter().flat_map(|info| info.halls()).collect(),
            presence,
            chatter: RateLimiter::keyed(Quota::per_minute(config.limits.chat_lines_per_minute)),
            challengers: RateLimiter::keyed(daily_quota(config.limits.challenges_per_day)),
            wrong_codes: wrong_codes::WrongCodes::default(),
            highlights: highlights::SharedHighlights::default(),
            finales: groups::Finales::default(),
            webhooks: Webhooks::start(&config.webhooks)?,
            closing: OnceLock::new(),
            connections: admission::Connections::new(metrics.clone()),
            started: std::time::Instant::now(),
            config: watch::Sender::new(config.into()),
            turns: KeyedLock::default(),
            doors: KeyedLock::default(),
            season_turn: tokio::sync::Mutex::default(),
            crediting_turn: tokio::sync::Mutex::default(),
            catalog,
            store,
            metrics,
        }))
    }

    pub fn config(&self) -> Arc<ArcadeConfig> {
        self.config.borrow().clone()
    }

    pub fn follow_config(&self) -> watch::Receiver<Arc<ArcadeConfig>> {
        self.config.subscribe()
    }

    pub fn set_config(&self, config: ArcadeConfig) {
        let old = self.config.send_replace(config.into());
        self.send_away_uninvited(&old);
        let address = &self.config().address;
        if *address != old.address {
            let has_moved = address.has_moved_from(&old.address);
            self.presence.tell(|_| true, &Notice::AddressChanged { has_moved });
        }
    }

    /// Ends the sessions that only the `old` rules let in. One that was never let in may be busy
    /// signing in, and one that is just starting has yet to be checked.
    fn send_away_uninvited(&self, old: &ArcadeConfig) {
        let config = self.config();
        for session in self.presence.sessions(|session| session.state().is_identified) {
            if let (Ok(()), Err(why)) =
                (old.check_invited(&session), config.check_invited(&session))
            {
                session.tell(Notice::Ended(SessionEnd::Interrupted(why.sentence())));
            }
        }
    }

    pub fn admit(&self, origin: Origin) -> Result<admission::ConnectionSlot, &'static str> {
        self.connections.admit(origin, &self.config().limits)
    }

    pub fn set_packs(&self, packs: Packs) {
        self.catalog.library().set_hosts_packs(packs);
    }

    /// Sends everyone home. Resolves once every room is saved.
    pub async fn close(&self) {
        let stopped = self.rooms.stop();
        let notice = Notice::Ended(SessionEnd::Interrupted("The arcade is shutting down.".into()));
        self.presence.tell(|_| true, self.closing.get_or_init(|| notice));
        stopped.await;
    }

    pub fn is_closing(&self) -> bool {
        self.closing.get().is_some()
    }

    /// Keeps every lobby up to date, until it is dropped.
    pub async fn publish_lobby(&self) {
        let lateness = &self.metrics.lateness;
        tokio::join!(
            self.presence.publish_pictures(lateness),
            self.presence.publish_chat(lateness),
            self.highlights.follow(&self.store, &self.catalog, &self.presence)
        );
    }

    pub fn metrics(&self) -> &Metrics {
        &self.metrics
    }

    pub fn accounts(&self) -> &Accounts {
        &self.accounts
    }
}
