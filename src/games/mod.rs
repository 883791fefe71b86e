//! The games. Each is a folder, and a line in [`Catalog::new`].

mod bingo;
mod doodle;
mod four_in_a_row;
mod liars_dice;
mod notakto;
mod snake;
mod tall_tales;

use crate::{
    base::{Refusal, refuse},
    kit::{Cabinet, Catalog, Library},
};

use serde::Deserialize;

#[cfg(test)]
pub use self::notakto::winning_square;

/// The `[games]` part of the config.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GamesConfig {
    /// Games that the host has switched off.
    disabled: Disabled,
    bingo: bingo::Config,
}

/// A game's place here is its key in the lobby.
pub fn cabinets(config: &GamesConfig, library: &Library) -> Vec<Box<dyn Cabinet>> {
    vec![
        Box::new(bingo::BingoCabinet::new(&config.bingo, library)),
        Box::new(notakto::NotaktoCabinet),
        Box::new(snake::SnakeCabinet),
        Box::new(four_in_a_row::FourInARowCabinet),
        Box::new(liars_dice::LiarsDiceCabinet),
        Box::new(tall_tales::TallTalesCabinet::new(library)),
        Box::new(doodle::DoodleCabinet::new(library)),
    ]
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Vec<String>")]
struct Disabled(Vec<&'static str>);

impl TryFrom<Vec<String>> for Disabled {
    type Error = Refusal;

    fn try_from(names: Vec<String>) -> Result<Self, Refusal> {
        let all = Catalog::new(&GamesConfig::default());
        let ids = names
            .iter()
            .map(|name| Ok(all.find(name)?.id()))
            .collect::<Result<Vec<_>, Refusal>>()?;
        if all.cabinets().iter().all(|cabinet| ids.contains(&cabinet.id())) {
            refuse!(Invalid: "expected at least one game to be left on");
        }
        Ok(Self(ids))
    }
}

impl Catalog {
    pub fn new(config: &GamesConfig) -> Self {
        let library = Library::default();
        Self::of(cabinets(config, &library), &config.disabled.0, library)
    }
}
