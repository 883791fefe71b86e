//! Opening squares and flagging mines.

use serde::{Deserialize, Serialize};

use super::field::Field;
use crate::{
    base::{Refusal, refuse, text::counted},
    engine::{Achievement, Leaderboard, Luck, Slot},
    kit::{
        parts::squares::Spot,
        puzzle::{
            Level, Puzzle, Standing, State, daily_board, solved, solved_at, solved_within,
            timed_board,
        },
    },
};

const RACE_PENALTY_MS: u32 = 15_000;
/// Without this, opening squares blindly until the time is spent would get further than thinking.
const PROGRESS_LOST_TO_A_MINE: u32 = 5;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Open(Spot),
    /// Puts a flag there, or takes it away.
    Flag(Spot),
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cover {
    Closed,
    Flag,
    Open,
    /// A mine that has been opened. In a race it then stands for a flag.
    Hit,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Mines {
    pub field: Field,
    pub covers: Vec<Cover>,
    penalty_ms: u32,
}

#[derive(PartialEq, Serialize)]
pub struct Sight {
    /// `#` is closed, `F` a flag, a digit a number, and `*` a mine.
    pub rows: Vec<String>,
    pub mines: usize,
    /// The mines that have been opened.
    pub hit: Vec<Spot>,
}

impl Mines {
    pub fn on(field: Field) -> Self {
        let mut mines =
            Self { covers: vec![Cover::Closed; field.mines.len()], field, penalty_ms: 0 };
        mines.uncover(mines.field.start, false);
        mines
    }

    fn uncover(&mut self, at: usize, is_race: bool) {
        if self.field.mines[at] {
            self.covers[at] = Cover::Hit;
            self.penalty_ms += if is_race { RACE_PENALTY_MS } else { 0 };
        } else if self.covers[at] != Cover::Open {
            self.field.clearing(at).into_iter().for_each(|at| self.covers[at] = Cover::Open);
        }
    }

    /// The closed neighbours of a number that has all its flags.
    fn around(&self, at: usize) -> Result<Vec<usize>, Refusal> {
        let with =
            |cover| self.field.neighbours(at).filter(move |&other| self.covers[other] == cover);
        let (flags, number) =
            (with(Cover::Flag).count() + with(Cover::Hit).count(), self.field.number(at));
        if with(Cover::Closed).next().is_none() {
            refuse!("That square is open, and has no closed neighbour");
        } else if flags != number {
            refuse!(
                "That {number} needs {needed} around it to open the rest, and has {flags}",
                needed = counted(number, "flag")
            );
        }
        Ok(with(Cover::Closed).collect())
    }
}

impl Puzzle for Mines {
    const ID: &'static str = "mines";
    const NAME: &'static str = "Mines";
    const LEVELS: &'static [Level] = Level::ALL;
    const BOARDS: &'static [Leaderboard] = &[
        timed_board(Level::Easy),
        timed_board(Level::Medium),
        timed_board(Level::Hard),
        timed_board(Level::Expert),
        daily_board(timed_board(Level::Medium)),
    ];
    const ACHIEVEMENTS: &'static [Achievement] = &[
        Achievement::new("mines-cleared", "All clear", "Clear a field of Mines")
            .total(1, |run| solved(run).into())
            .skilled(),
        Achievement::new(
            "mines-quick",
            "Steady hands",
            "Clear a medium field of Mines in 90 seconds",
        )
        .total(1, |run| solved_within(run, Level::Medium, 90).into())
        .skilled(),
        Achievement::new("mines-expert", "Sapper", "Clear an expert field of Mines")
            .total(1, |run| solved_at(run, Level::Expert).into())
            .skilled()
            .unlocks(Slot::Title, "Sapper"),
    ];

    type Move = Move;
    type Sight = Sight;

    fn deal(level: Level, luck: Luck) -> Self {
        Self::on(Field::lay(level, luck.seed))
    }

    fn play(&mut self, play: Move, is_race: bool) -> Result<(), Refusal> {
        let (Move::Open(spot) | Move::Flag(spot)) = play;
        let at = spot.index(self.field.columns, self.field.rows())?;
        match (play, self.covers[at]) {
            (_, Cover::Hit) => refuse!("That mine has gone off"),
            (Move::Flag(_), Cover::Closed) => self.covers[at] = Cover::Flag,
            (Move::Flag(_), Cover::Flag) => self.covers[at] = Cover::Closed,
            (Move::Flag(_), Cover::Open) => refuse!("That square is open, so it needs no flag"),
            (Move::Open(_), Cover::Flag) => {
                refuse!("That square has a flag. Flag it again to take that away")
            }
            (Move::Open(_), Cover::Closed) => self.uncover(at, is_race),
            (Move::Open(_), Cover::Open) => {
                self.around(at)?.into_iter().for_each(|it| self.uncover(it, is_race))
            }
        }
        Ok(())
    }

    fn standing(&self) -> Standing {
        let given = self.field.clearing(self.field.start).len();
        let safe = self.field.mines.iter().filter(|&&is_mine| !is_mine).count();
        let open = self.covers.iter().filter(|&&cover| cover == Cover::Open).count();
        let state = match self.covers.contains(&Cover::Hit) {
            true if self.penalty_ms == 0 => State::Failed,
            _ if open == safe => State::Solved,
            _ => State::Open,
        };
        let mut progress =
            (100 * open.saturating_sub(given) / safe.saturating_sub(given).max(1)) as u32;
        if state == State::Open {
            let mines_hit = self.penalty_ms / RACE_PENALTY_MS;
            progress = progress.saturating_sub(mines_hit * PROGRESS_LOST_TO_A_MINE);
        }
        Standing { state, progress, penalty_ms: self.penalty_ms, ..Standing::default() }
    }

    fn sight(&self, shows_answer: bool) -> Sight {
        let Field { columns, ref mines, .. } = self.field;
        let sign = |at: usize| match self.covers[at] {
            _ if shows_answer && mines[at] => '*',
            Cover::Closed => '#',
            Cover::Flag | Cover::Hit => 'F',
            Cover::Open => char::from(b'0' + self.field.number(at) as u8),
        };
        let hit = (0..mines.len()).filter(|&at| self.covers[at] == Cover::Hit);
        Sight {
            rows: (0..self.field.rows())
                .map(|y| (y * columns..(y + 1) * columns).map(sign).collect())
                .collect(),
            mines: mines.iter().filter(|&&is_mine| is_mine).count(),
            hit: hit.map(|at| Spot::at(at, columns)).collect(),
        }
    }

    fn is_sound(&self) -> bool {
        let Field { columns, ref mines, start } = self.field;
        columns > 0
            && start < mines.len()
            && mines.len() == self.covers.len()
            && mines.len() % columns == 0
    }

    #[cfg(test)]
    fn change_secret(&mut self, rng: &mut crate::engine::Rng) {
        let is_closed = |at: usize| matches!(self.covers[at], Cover::Closed | Cover::Flag);
        let is_unseen = |&at: &usize| is_closed(at) && self.field.neighbours(at).all(is_closed);
        let unseen: Vec<_> = (0..self.covers.len()).filter(is_unseen).collect();
        if let Some((a, b)) = rng.pick(&unseen).zip(rng.pick(&unseen)) {
            self.field.mines.swap(a, b);
        }
    }
}
