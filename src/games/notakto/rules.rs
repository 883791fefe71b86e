//! Notakto as a game for two.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    BOT_BOARD, achievements, bot,
    position::{MOST_BOARDS, Position, Square},
    theory,
};
use crate::{
    base::{Refusal, refuse, text::counted},
    engine::{Achievement, Budget, Fact, Rng, Score, Seat},
    kit::{
        Values,
        duel::{Board, Duel, DuelOption, DuelView, Ending, Level},
    },
};

pub const FEWEST_RANKED_BOARDS: usize = 3;

pub type Notakto = Duel<Position>;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub boards: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { boards: 3 }
    }
}

pub fn review(table: &DuelView<Position>) -> Vec<theory::Judgement> {
    theory::review(table.position_after(0), &table.moves)
}

impl Board for Position {
    const ID: &'static str = "notakto";
    const ACHIEVEMENTS: &'static [Achievement] = achievements::MATCH;
    const DECIDED: &'static str = "killed_last_board";

    type Settings = Settings;
    type Move = Square;

    fn start(Settings { boards }: Settings) -> Result<Self, Refusal> {
        if !(1..=MOST_BOARDS).contains(&boards) {
            refuse!("Notakto takes 1 to {MOST_BOARDS} boards");
        }
        Ok(Self::empty(boards))
    }

    fn moves(&self) -> Vec<Square> {
        Position::moves(self)
    }

    fn play(&self, square: Square) -> Result<Self, Refusal> {
        self.check(square)?;
        Ok(self.after(square))
    }

    fn ending(&self) -> Option<Ending> {
        self.is_over().then_some(Ending::MoverLost)
    }

    fn choose(&self, level: Level, rng: &mut Rng, _: &mut Budget) -> Option<Square> {
        bot::choose(level, self, rng)
    }

    /// Empty in a lost position.
    fn advice(&self) -> Vec<Square> {
        theory::winning_moves(self)
    }

    fn bot_score(Settings { boards }: Settings, level: Level, winner: Seat) -> Option<Score> {
        let score = BOT_BOARD.score(winner, level.number() * 10 + boards as u32);
        (boards >= FEWEST_RANKED_BOARDS).then(|| score.with("level", level).with("boards", boards))
    }

    fn facts(&self, Settings { boards }: Settings, winner: Seat) -> Vec<Fact> {
        vec![Fact::count(winner, "boards", boards as u32)]
    }

    fn options() -> Vec<DuelOption<Settings>> {
        let counts = Values::numbers(1..=MOST_BOARDS);
        vec![
            DuelOption::<Settings>::new("boards", counts, |duel| &mut duel.settings.boards)
                .label("Boards")
                .help("How many boards. A rated match has 3"),
        ]
    }

    fn summary(Settings { boards }: Settings) -> String {
        counted(boards, "board")
    }

    fn length(Settings { boards }: Settings) -> Duration {
        Duration::from_secs(10 + 22 * boards as u64)
    }
}
