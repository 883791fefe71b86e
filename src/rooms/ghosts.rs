//! The runs that are raced: a player's from the store, or one of the house's.

use std::{collections::BTreeMap, sync::Arc};

use tokio::sync::Mutex;

use super::Rooms;
use crate::{
    base::{Day, PlayerId},
    engine::{HouseRival, HouseRun, Medal, Nameplate, Replay, RoomConfig, View},
};

const MOST_DAILIES_KEPT: usize = 16;

/// The house's runs of the latest dailies, by day and rules.
#[derive(Default)]
pub(super) struct HouseRuns(Mutex<BTreeMap<(Day, &'static str), Runs>>);
type Runs = Arc<[HouseRun]>;

pub struct Ghost {
    /// Both are `None` for the house.
    pub runner: Option<Arc<str>>,
    pub player: Option<PlayerId>,
    replay: Replay,
}

impl Ghost {
    /// The run's public view, at the point that the racing player has reached.
    pub fn view_at(&mut self, progress: u64) -> View {
        if self.replay.game().progress() > progress {
            let _ = self.replay.rewind();
        }
        while self.replay.game().progress() < progress && self.replay.step() == Ok(true) {}
        self.replay.game().public()
    }
}

impl Rooms {
    /// Bronze first. They are played when they are first wanted, off the async workers.
    pub async fn house_runs(&self, daily: &RoomConfig, day: Day) -> Runs {
        let Some(rules) = self.rules_of(daily).ok().filter(|it| !it.properties.is_puzzle) else {
            return Runs::default();
        };
        let mut kept = self.0.house_runs.0.lock().await;
        if let Some(runs) = kept.get(&(day, rules.id)) {
            return runs.clone();
        }
        let (options, seed) = (daily.options.clone(), self.0.store.daily_seed(rules.id, day));
        let run =
            move |&medal: &Medal| HouseRun::play(rules, &options, seed, HouseRival { day, medal });
        let played = tokio::task::spawn_blocking(|| Medal::ALL.iter().map_while(run).collect());
        let runs: Runs = played.await.unwrap_or_default();
        if kept.len() == MOST_DAILIES_KEPT {
            kept.pop_first();
        }
        kept.insert((day, rules.id), runs.clone());
        runs
    }

    /// What a room's player races, if anything, and if it can still be had.
    pub async fn ghost(&self, config: &RoomConfig, viewer: PlayerId) -> Option<Ghost> {
        if let Some(run) = config.rival {
            let playback = self.playback(run, viewer).await.ok()?;
            let Nameplate { name, player, .. } = playback.roster.first()?.clone();
            return Some(Ghost { runner: Some(name), player, replay: playback.replay });
        }
        let HouseRival { day, medal } = config.house_rival?;
        let runs = self.house_runs(config, day).await;
        let recording = runs.iter().find(|run| run.medal == medal)?.recording.clone();
        Some(Ghost { runner: None, player: None, replay: Replay::new(recording).ok()? })
    }
}
