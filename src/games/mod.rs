//! The games. Each is a folder, and a line in the list below.

use crate::{
    base::{Refusal, refuse},
    kit::{Catalog, GameInfo},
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

/// Declares each game's module, and lists its `info()`. A game with a part of the config names it.
///
/// `cargo fmt` does not look inside macros, so format these with `rustfmt src/games/*/mod.rs`.
macro_rules! games {
    ($($game:ident $(($part:ident))?,)*) => {
        $(mod $game;)*

        pub fn all(config: &GamesConfig) -> Vec<GameInfo> {
            vec![$($game::info($(&config.$part)?)),*]
        }
    };
}

// A game's place here is its key in the lobby.
games! {
    bingo(bingo),
    notakto,
    snake,
    four_in_a_row,
    liars_dice,
    tall_tales,
    doodle,
    five_letters,
    mines,
    twenty_48,
    sudoku,
    telephone,
    impostor,
    clues,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Vec<String>")]
struct Disabled(Vec<&'static str>);

impl TryFrom<Vec<String>> for Disabled {
    type Error = Refusal;

    fn try_from(names: Vec<String>) -> Result<Self, Refusal> {
        let all = Catalog::new(&GamesConfig::default());
        let ids =
            names.iter().map(|name| Ok(all.find(name)?.id)).collect::<Result<Vec<_>, Refusal>>()?;
        if all.games().iter().all(|info| ids.contains(&info.id)) {
            refuse!(Invalid: "expected at least one game to be left on");
        }
        Ok(Self(ids))
    }
}

impl Catalog {
    pub fn new(config: &GamesConfig) -> Self {
        Self::of(all(config), &config.disabled.0)
    }
}
