//! What a player can do, said once for the screens and the commands alike.

mod account;
mod achievements;
mod address;
mod admin;
mod admission;
mod calling;
mod career;
mod challenges;
mod club_limit;
mod clubs;
mod export;
mod farewell;
mod game_night;
mod invitation_only;
mod join;
mod latest;
mod password;
mod profile;
mod proof;
mod queries;
mod reports;
mod room_session;
mod seasons;
mod services;
mod settings;
mod social;
mod standings;
#[cfg(test)]
mod tests;
mod today;
mod upkeep;
mod visitor;
mod wrong_codes;

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use parking_lot::{Mutex, RwLock};
use tokio::sync::watch;

pub use self::{
    achievements::{Trophy, count_earned},
    address::Address,
    admin::{Admin, Status},
    clubs::ClubDate,
    export::LongList,
    farewell::Farewell,
    join::{Destination, race_against},
    latest::LatestResult,
    password::NO_HTTPS,
    profile::{Profile, history_table},
    reports::{Acquaintance, describe_whereabouts},
    room_session::RoomSession,
    seasons::{Honour, by_season},
    social::LONGEST_CLUB_NAME,
    standings::{StandingsWatch, query_of},
    today::{DailyState, NewsItem, Today, describe_news, describe_turn},
    visitor::Visitor,
    wrong_codes::TOO_MANY_WRONG_CODES,
};
use crate::{
    accounts::{Accounts, Credential},
    base::{Expiry, KeyedLock, Limits, Metrics, Origin, PlayerId, Refusal, RoomCode, daily_quota},
    engine::RoomConfig,
    kit::{Catalog, Packs},
    rooms::{Ending, Games, Notice, Presence, Rooms},
    store::Store,
    ui::Banner,
    webhooks::{Webhook, Webhooks},
};

#[derive(Clone, Debug)]
pub struct Banners {
    pub welcome: Banner,
    pub game_over: Banner,
}

/// What the host has decided.
#[derive(Clone)]
pub struct House {
    pub address: Address,
    pub limits: Limits,
    pub expiry: Expiry,
    /// Peers that must send a PROXY header, and are believed.
    pub relays: Vec<ipnet::IpNet>,
    /// Web proxies whose word on a client's address is believed.
    pub proxies: Vec<ipnet::IpNet>,
    pub banners: Banners,
    /// Key fingerprints.
    pub admins: Vec<String>,
    pub invitation_only: bool,
    pub webhooks: Vec<Webhook>,
}

pub struct Hub {
    house: watch::Sender<Arc<House>>,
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
    latest: RwLock<Arc<[LatestResult]>>,
    webhooks: Webhooks,
    closing: OnceLock<Notice>,
    connections: Mutex<HashMap<Origin, u32>>,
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
        house: House,
        catalog: Catalog,
        store: Store,
        metrics: Metrics,
    ) -> std::io::Result<Arc<Self>> {
        let (presence, catalog) = (Arc::<Presence>::default(), Arc::new(catalog));
        let games = Games { rulebook: catalog.rulebook(), repertoire: catalog.clone() };
        Ok(Arc::new(Self {
            accounts: Accounts::new(store.clone(), &house.limits)?,
            rooms: Rooms::new(store.clone(), games, presence.clone(), metrics.clone())?,
            halls: catalog.games().iter().flat_map(|info| info.halls()).collect(),
            presence,
            chatter: RateLimiter::keyed(Quota::per_minute(house.limits.chat_lines_per_minute)),
            challengers: RateLimiter::keyed(daily_quota(house.limits.challenges_per_day)),
            wrong_codes: wrong_codes::WrongCodes::default(),
            latest: RwLock::default(),
            webhooks: Webhooks::start(&house.webhooks)?,
            closing: OnceLock::new(),
            connections: Mutex::default(),
            started: std::time::Instant::now(),
            house: watch::Sender::new(house.into()),
            turns: KeyedLock::default(),
            doors: KeyedLock::default(),
            season_turn: tokio::sync::Mutex::default(),
            crediting_turn: tokio::sync::Mutex::default(),
            catalog,
            store,
            metrics,
        }))
    }

    pub fn house(&self) -> Arc<House> {
        self.house.borrow().clone()
    }

    pub fn follow_house(&self) -> watch::Receiver<Arc<House>> {
        self.house.subscribe()
    }

    pub fn set_house(&self, house: House) {
        let old = self.house.send_replace(house.into());
        self.send_away_uninvited(&old);
        let address = &self.house().address;
        if *address != old.address {
            let has_moved = address.has_moved_from(&old.address);
            self.presence.tell(|_| true, &Notice::AddressChanged { has_moved });
        }
    }

    pub fn set_packs(&self, packs: Packs) {
        self.catalog.library().set_hosts_packs(packs);
    }

    /// Sends everyone home. Resolves once every room is saved.
    pub async fn close(&self) {
        let stopped = self.rooms.stop();
        let notice = Notice::Ended(Ending::Interrupted("The arcade is shutting down.".into()));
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
            self.follow_results()
        );
    }

    pub fn metrics(&self) -> &Metrics {
        &self.metrics
    }

    pub async fn is_stranger(&self, credential: Credential) -> Result<bool, Refusal> {
        self.accounts.is_stranger(credential).await
    }

    pub async fn has_password(&self, name: &str) -> Result<bool, Refusal> {
        self.accounts.has_password(name).await
    }

    pub async fn check_password(
        &self,
        name: &str,
        password: &str,
        origin: Origin,
    ) -> Result<Credential, Refusal> {
        self.accounts.check_password(name, password, origin).await
    }
}
