//! What the unit tests share.

pub mod achievements;
pub mod example;
pub mod faulty;
pub mod viewer;

use std::{net::Ipv4Addr, sync::Arc, time::Duration};

use proptest::test_runner::{Config as Cases, RngSeed};
use tempfile::TempDir;

use crate::{
    accounts::Credential,
    base::{Expiry, Limits, Metrics, Refusal},
    games::GamesConfig,
    hub::{
        Address, ArcadeConfig, Banners, Destination, Hub, RoomSession, Visitor, account, joining,
    },
    kit::Catalog,
    rooms::{ClientMode, Command},
    store::Store,
    ui::Banner,
};

pub fn seeded(cases: u32) -> Cases {
    Cases { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Cases::default() }
}

/// A whole arcade on real SQLite, without the SSH in front.
pub struct Arcade {
    pub hub: Arc<Hub>,
    pub store: Store,
    pub folder: TempDir,
}

impl Arcade {
    pub fn new() -> Self {
        Self::with(Catalog::new(&GamesConfig::default()))
    }

    pub fn with(catalog: Catalog) -> Self {
        let (folder, metrics) = (TempDir::new().unwrap(), Metrics::default());
        let store = Store::open(&folder.path().join("arcade.db"), &metrics).unwrap();
        let banners = Banners {
            welcome: Banner::parse(include_str!("../../config/welcome.txt")),
            game_over: Banner::parse(include_str!("../../config/game-over.txt")),
        };
        let address = Address {
            is_local: false,
            offers_ssh: true,
            host: "arcade.example.org".into(),
            port: 2222,
            public_url: Some("https://arcade.example.org".parse().unwrap()),
            former_links: Vec::new(),
            fingerprint: "SHA256:test".into(),
        };
        let config = ArcadeConfig {
            address,
            limits: Limits::default(),
            expiry: Expiry::default(),
            proxies: Vec::new(),
            relays: Vec::new(),
            banners,
            admins: Vec::new(),
            invitation_only: false,
            webhooks: Vec::new(),
        };
        Self { hub: Hub::new(config, catalog, store.clone(), metrics).unwrap(), store, folder }
    }

    pub async fn guest(&self, key: &str) -> Arc<Visitor> {
        let origin = std::net::IpAddr::from(Ipv4Addr::LOCALHOST).into();
        Visitor::arrive(self.hub.clone(), Credential::Key(key.into()), origin, "grace")
            .await
            .unwrap()
    }

    pub async fn account(&self, name: &str) -> Arc<Visitor> {
        let visitor = self.guest(name).await;
        account::register(&visitor, name, None, None).await.unwrap();
        visitor
    }
}

/// `line` is what would follow `play`.
pub fn destination(visitor: &Visitor, line: &str) -> Destination {
    let words: Vec<String> = line.split(' ').map(String::from).collect();
    Destination::Play(visitor.catalog().request(&words[0], &words[1..]).unwrap().into())
}

pub async fn play(visitor: &Arc<Visitor>, line: &str) -> RoomSession {
    joining::join(visitor, destination(visitor, line), ClientMode::Plain).await.unwrap()
}

/// Steers a solo snake to its first food.
pub async fn eat_once(run: &mut RoomSession) {
    loop {
        let play = run.view().play.as_ref().unwrap();
        let view = run.ruleset(play).view_in_json(&play.scene);
        if view["score"] != 0 {
            return;
        }
        let cell = |cell: &serde_json::Value| [0, 1].map(|axis| cell[axis].as_i64().unwrap());
        let [[x, y], neck, food] = [&view["snake"][0], &view["snake"][1], &view["food"]].map(cell);
        let ways =
            [("up", [x, y - 1]), ("down", [x, y + 1]), ("left", [x - 1, y]), ("right", [x + 1, y])];
        let distance = |to: [i64; 2]| (to[0] - food[0]).abs() + (to[1] - food[1]).abs();
        let (way, _) =
            ways.into_iter().filter(|it| it.1 != neck).min_by_key(|it| distance(it.1)).unwrap();
        run.send(Command::Act(way.into())).await.unwrap();
        run.changed().await.unwrap();
    }
}

pub async fn until(
    session: &mut RoomSession,
    holds: impl Fn(&RoomSession) -> bool,
) -> Result<(), Refusal> {
    let wait = async {
        while !holds(session) {
            session.changed().await?;
        }
        Ok(())
    };
    tokio::time::timeout(Duration::from_secs(60), wait).await.expect("the room never got there")
}
