//! Sliding tiles, and joining those that are equal.

use serde::{Deserialize, Serialize};

use crate::{
    base::{Refusal, refuse, word_enum},
    engine::{Achievement, Leaderboard, Luck, Ranking, Seed, Slot},
    kit::puzzle::{Level, Puzzle, Standing, State, daily_board},
};

pub const SIDE: usize = 4;
const BOARD: Leaderboard = Leaderboard {
    details: &["tile"],
    tallied: Some("tile"),
    ..Leaderboard::new("solo", "Best score", "Score", Ranking::Best)
};

word_enum! {
    pub enum Way {
        Up = "up",
        Down = "down",
        Left = "left",
        Right = "right",
    }
}

/// The tiles, and how the last move left them.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tray {
    /// Row by row, with 0 for none.
    pub tiles: [u32; SIDE * SIDE],
    /// Where each tile was before the last move. A new one was nowhere.
    pub origins: [Option<usize>; SIDE * SIDE],
    pub score: u32,
    pub moves: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Twenty48 {
    pub tray: Tray,
    pub seed: Seed,
}

impl Way {
    /// The squares of one row or column, from the side that is moved towards.
    fn line(self, number: usize) -> [usize; SIDE] {
        std::array::from_fn(|step| match self {
            Self::Up => step * SIDE + number,
            Self::Down => (SIDE - 1 - step) * SIDE + number,
            Self::Left => number * SIDE + step,
            Self::Right => number * SIDE + SIDE - 1 - step,
        })
    }
}

impl Tray {
    /// `None` if that would change nothing.
    pub fn slid(&self, way: Way) -> Option<Self> {
        let mut next = Self { score: self.score, moves: self.moves + 1, ..Self::default() };
        for line in (0..SIDE).map(|number| way.line(number)) {
            let mut waiting = line.into_iter().filter(|&at| self.tiles[at] > 0).peekable();
            for to in line {
                let Some(from) = waiting.next() else { break };
                (next.tiles[to], next.origins[to]) = (self.tiles[from], Some(from));
                if let Some(twin) = waiting.next_if(|&other| self.tiles[other] == self.tiles[from])
                {
                    (next.tiles[to], next.origins[to]) = (2 * self.tiles[from], Some(twin));
                    next.score += next.tiles[to];
                }
            }
        }
        (next.tiles != self.tiles).then_some(next)
    }

    pub fn open_ways(&self) -> impl Iterator<Item = Way> {
        Way::ALL.iter().copied().filter(|&way| self.slid(way).is_some())
    }

    pub fn best_tile(&self) -> u32 {
        self.tiles.into_iter().max().unwrap_or(0)
    }
}

impl Twenty48 {
    fn add_tile(&mut self, number: u32) {
        let mut rng = self.seed.rng("tile", number.into());
        let tile = if rng.percent(10) { 4 } else { 2 };
        let empty: Vec<_> = (0..SIDE * SIDE).filter(|&at| self.tray.tiles[at] == 0).collect();
        if let Some(at) = rng.pick(&empty) {
            self.tray.tiles[at] = tile;
        }
    }
}

impl Puzzle for Twenty48 {
    const ID: &'static str = "2048";
    const NAME: &'static str = "2048";
    const RACE_TIME: std::time::Duration = std::time::Duration::from_mins(2);
    const BOARDS: &'static [Leaderboard] = &[BOARD, daily_board(BOARD)];
    const CAN_BE_SOLVED: bool = false;
    const ACHIEVEMENTS: &'static [Achievement] = &[
        Achievement::new("2048-256", "Doubling up", "Make a tile of 256")
            .best(256, |run| run.count("tally"))
            .skilled(),
        Achievement::new("2048-1024", "Halfway there", "Make a tile of 1024")
            .best(1024, |run| run.count("tally"))
            .skilled(),
        Achievement::new("2048-2048", "Power of two", "Make a tile of 2048")
            .best(2048, |run| run.count("tally"))
            .skilled()
            .unlocks(Slot::Title, "Doubler"),
    ];

    type Move = Way;
    type Sight = Tray;

    fn deal(_: Level, luck: Luck) -> Self {
        let mut game = Self { tray: Tray::default(), seed: luck.seed };
        game.add_tile(0);
        game.add_tile(1);
        game
    }

    fn play(&mut self, way: Way, _: bool) -> Result<(), Refusal> {
        let Some(tray) = self.tray.slid(way) else { refuse!("Nothing can slide {way}") };
        self.tray = tray;
        self.add_tile(self.tray.moves + 1);
        Ok(())
    }

    fn standing(&self) -> Standing {
        let state = if self.tray.open_ways().next().is_some() { State::Open } else { State::Ended };
        let score = self.tray.score;
        Standing {
            state,
            progress: score,
            points: score,
            tally: self.tray.best_tile(),
            ..Standing::default()
        }
    }

    fn sight(&self, _: bool) -> Tray {
        self.tray.clone()
    }

    fn is_sound(&self) -> bool {
        let Tray { tiles, origins, score, moves } = &self.tray;
        tiles.iter().chain([score, moves]).all(|&number| number < 1 << 24)
            && origins.iter().flatten().all(|&at| at < tiles.len())
    }

    fn figure(standing: Standing) -> String {
        standing.points.to_string()
    }

    /// The last tray, with a warmer colour for a higher tile.
    fn picture(&self) -> Vec<String> {
        let square = |tile: &u32| match tile {
            ..16 => "⬜",
            16..64 => "🟨",
            64..256 => "🟧",
            256..1024 => "🟥",
            _ => "🟪",
        };
        self.tray.tiles.chunks(SIDE).map(|row| row.iter().map(square).collect()).collect()
    }

    #[cfg(test)]
    fn change_secret(&mut self, _: &mut crate::engine::Rng) {
        self.seed = self.seed.derive("other", 0);
    }
}
