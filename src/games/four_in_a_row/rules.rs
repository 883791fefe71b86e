//! Four in a Row as a game for two.

use serde::{Deserialize, Serialize};

use super::{
    achievements, bot,
    position::{CELLS, Column, Position, lines_in},
};
use crate::{
    base::{Refusal, refuse},
    engine::{Achievement, Budget, Fact, Rng, Seat},
    kit::duel::{Board, Duel, Ending, Level},
};

pub type FourInARow = Duel<Position>;

/// There is only the one grid.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Settings {}

impl Board for Position {
    const ID: &'static str = "four-in-a-row";
    const ACHIEVEMENTS: &'static [Achievement] = achievements::ALL;
    const DECIDED: &'static str = "four_in_a_row";

    type Settings = Settings;
    type Move = Column;

    fn start(_: Settings) -> Result<Self, Refusal> {
        Ok(Self::default())
    }

    fn moves(&self) -> Vec<Column> {
        (0..).map_while(Column::at).filter(|column| self.playable() & column.cells() != 0).collect()
    }

    fn play(&self, column: Column) -> Result<Self, Refusal> {
        match self.playable() & column.cells() {
            _ if self.ending().is_some() => refuse!("The game is over"),
            0 => refuse!("Column {column} is full"),
            landing => Ok(self.after(landing)),
        }
    }

    fn ending(&self) -> Option<Ending> {
        if lines_in(self.other) != 0 {
            return Some(Ending::MoverWon);
        }
        (self.moves_made() == CELLS).then_some(Ending::Draw)
    }

    fn choose(&self, level: Level, rng: &mut Rng, budget: &mut Budget) -> Option<Column> {
        bot::choose(level, *self, rng, budget)
    }

    fn advice(&self) -> Vec<Column> {
        bot::hint(*self)
    }

    fn summary(_: Settings) -> String {
        "7 by 6".into()
    }

    fn facts(&self, _: Settings, winner: Seat) -> Vec<Fact> {
        vec![Fact::count(winner, "discs_in_line", lines_in(self.other).count_ones())]
    }
}
