//! A match on a page. Only its game knows how it looks.

use tokio::time::Instant;

use crate::{
    engine::{MatchId, MatchTime, Scene},
    kit::Ruleset,
    rooms::catch_up,
};

pub struct MatchBoard {
    pub id: MatchId,
    pub ruleset: Ruleset,
    pub scene: Scene,
    /// When the scene's time was the present.
    seen_at: Instant,
}

impl MatchBoard {
    pub fn new(id: MatchId, ruleset: Ruleset, scene: Scene) -> Box<Self> {
        Box::new(Self { id, ruleset, scene, seen_at: Instant::now() })
    }

    /// Returns the scene before.
    pub fn show(&mut self, scene: Scene) -> Scene {
        self.seen_at = Instant::now();
        std::mem::replace(&mut self.scene, scene)
    }

    /// When the match's clock will reach that time, if it is running.
    pub fn instant_of(&self, time: MatchTime) -> Option<Instant> {
        self.scene.ticking.then(|| self.seen_at + self.scene.time_until(time))
    }

    /// Brings the scene's time up to the present.
    pub fn catch_up(&mut self) {
        catch_up(&mut self.scene, &mut self.seen_at);
    }
}
