//! The games. Each is a folder, and a line in [`Catalog::new`].

mod bingo;
mod cabinet;
mod catalog;
#[cfg(test)]
mod conformance;
mod duel;
mod fixtures;
mod narrator;
mod notakto;
mod snake;

use serde::Deserialize;

#[cfg(test)]
pub use self::notakto::winning_square;
pub use self::{
    cabinet::{Cabinet, Choice, Daily, Mode, Request, Rival, Setup, Variant},
    catalog::Catalog,
    fixtures::{FORMAT_FLAG, SINGLE_MATCH},
    narrator::{Narrator, Reading},
};

/// The `[games]` part of the config.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GamesConfig {
    bingo: bingo::Config,
}

impl Catalog {
    pub fn new(config: &GamesConfig) -> Self {
        Self::of(vec![
            Box::new(bingo::BingoCabinet::new(&config.bingo)),
            Box::new(notakto::NotaktoCabinet),
            Box::new(snake::SnakeCabinet),
        ])
    }
}
