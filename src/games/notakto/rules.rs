//! A match of Notakto.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{
    BOT_BOARD, WINS_BOARD,
    bot::Level,
    position::{MOST_BOARDS, Position, Square},
    theory,
};
use crate::{
    base::{Refusal, refuse, word_enum},
    engine::{
        Achievement, BotMove, Change, Dice, Fact, Game, Input, MatchTime, Opening, Outcome, Seat,
    },
};

pub const FEWEST_RANKED_BOARDS: usize = 3;
const MOVES_OF_REAL_PLAY: usize = 2;

word_enum! {
    #[derive(Default)]
    pub enum First {
        #[default]
        Me = "me",
        Them = "them",
        Random = "random",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Opponent {
    Bot(Level),
    Friend,
    /// Rated.
    Stranger,
    /// Seat 0 makes both players' moves.
    SameKeyboard,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Options {
    pub boards: usize,
    pub first: First,
    pub opponent: Opponent,
    pub move_seconds: Option<u32>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Mark(Square),
    Hint,
    Undo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Defeat {
    KilledLastBoard,
    Resigned,
    OutOfTime,
}

/// All of a match but its hint, and so also its public view.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Table {
    pub options: Options,
    pub first: Seat,
    pub moves: Vec<Square>,
    /// A hint or an undo was used.
    pub practice: bool,
    pub move_due: Option<MatchTime>,
    pub loser: Option<(Seat, Defeat)>,
}

pub fn other(seat: Seat) -> Seat {
    Seat(seat.0 ^ 1)
}

impl Table {
    pub fn position_after(&self, moves: usize) -> Position {
        let start = Position::empty(self.options.boards);
        self.moves.iter().take(moves).fold(start, |position, &square| position.after(square))
    }

    pub fn position(&self) -> Position {
        self.position_after(self.moves.len())
    }

    /// Who makes the move with this index.
    pub fn mover(&self, index: usize) -> Seat {
        if index.is_multiple_of(2) { self.first } else { other(self.first) }
    }

    pub fn turn(&self) -> Option<Seat> {
        self.loser.is_none().then(|| self.mover(self.moves.len()))
    }

    pub fn awaits(&self, seat: Seat) -> bool {
        self.turn().is_some_and(|turn| turn == seat || self.is_local())
    }

    pub fn is_local(&self) -> bool {
        self.options.opponent == Opponent::SameKeyboard
    }

    pub fn bot_level(&self) -> Option<Level> {
        match self.options.opponent {
            Opponent::Bot(level) => Some(level),
            _ => None,
        }
    }

    pub fn review(&self) -> Vec<theory::Judgement> {
        theory::review(self.position_after(0), &self.moves)
    }

    fn restart_clock(&mut self, now: MatchTime) {
        let limit = if self.loser.is_none() { self.options.move_seconds } else { None };
        self.move_due = limit.map(|seconds| now + Duration::from_secs(seconds.into()));
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Notakto {
    table: Table,
    hinted: bool,
}

/// The winning moves, once a hint has been asked for. Empty in a lost position.
pub type Hint = Option<Vec<Square>>;

impl Notakto {
    fn act(&mut self, seat: Seat, action: Action) -> Result<(), Refusal> {
        let table = &mut self.table;
        if table.bot_level().is_none() && !matches!(action, Action::Mark(_)) {
            refuse!("Hints and undo are only for games against the bot");
        }
        if !table.awaits(seat) {
            refuse!("It is not your turn");
        }
        match action {
            Action::Mark(square) => {
                table.position().check(square)?;
                let mover = table.mover(table.moves.len());
                table.moves.push(square);
                table.loser =
                    table.position().is_over().then_some((mover, Defeat::KilledLastBoard));
            }
            Action::Undo if table.moves.len() < 2 => refuse!("You have no move to take back"),
            Action::Undo => {
                table.moves.truncate(table.moves.len() - 2);
                table.practice = true;
            }
            Action::Hint => table.practice = true,
        }
        self.hinted = matches!(action, Action::Hint);
        Ok(())
    }
}

impl Game for Notakto {
    const ID: &'static str = "notakto";
    const VERSION: u32 = 1;
    const ACHIEVEMENTS: &'static [Achievement] = super::achievements::MATCH;
    const GRACE: Duration = Duration::from_mins(5);
    const CONTESTED: bool = true;

    type Options = Options;
    type Action = Action;
    type Public = Table;
    type Private = Hint;

    fn start(options: Options, opening: &Opening) -> Result<Self, Refusal> {
        if !(1..=MOST_BOARDS).contains(&options.boards) || opening.entrants.len() != 2 {
            refuse!("Notakto takes two players and 1 to {MOST_BOARDS} boards");
        }
        // Moving first decides the game under perfect play, so between people it alternates.
        let alternation = opening.round % 2;
        let first = match (options.first, options.opponent) {
            (First::Me, Opponent::Bot(_)) => 0,
            (First::Them, Opponent::Bot(_)) => 1,
            (First::Me, _) => alternation,
            (First::Them, _) => alternation ^ 1,
            (First::Random, _) => alternation ^ (opening.lot % 2),
        };
        let first = Seat::at(first as usize);
        let mut table = Table {
            options,
            first,
            moves: Vec::new(),
            practice: false,
            move_due: None,
            loser: None,
        };
        table.restart_clock(MatchTime::default());
        Ok(Self { table, hinted: false })
    }

    fn apply(&mut self, now: MatchTime, input: Input<Action>) -> Result<Change, Refusal> {
        match input {
            Input::Join(_) => refuse!("Both seats are taken"),
            Input::Away(_) | Input::Back(_) => return Ok(Change::Nothing),
            Input::Act(_, Action::Hint) if self.hinted => return Ok(Change::Nothing),
            Input::Act(seat, action) => self.act(seat, action)?,
            Input::Leave(seat) => {
                let quitter =
                    if self.table.is_local() { self.table.turn().unwrap_or(seat) } else { seat };
                self.table.loser = Some((quitter, Defeat::Resigned));
            }
            Input::Tick => {
                self.table.loser = self.table.turn().map(|seat| (seat, Defeat::OutOfTime))
            }
        }
        self.table.restart_clock(now);
        Ok(Change::Durable)
    }

    fn deadline(&self) -> Option<MatchTime> {
        self.table.move_due
    }

    fn public(&self) -> Table {
        self.table.clone()
    }

    fn private(&self, seat: Seat) -> Hint {
        (self.hinted && self.table.awaits(seat))
            .then(|| theory::winning_moves(&self.table.position()))
    }

    fn outcome(&self) -> Option<Outcome> {
        let (loser, _) = self.table.loser?;
        let (winner, boards) = (other(loser), self.table.options.boards);
        let score = match self.table.options.opponent {
            Opponent::Friend | Opponent::Stranger => Some(WINS_BOARD.win(winner)),
            Opponent::Bot(level)
                if winner == Seat(0) && !self.table.practice && boards >= FEWEST_RANKED_BOARDS =>
            {
                let value = (level as u32 + 1) * 10 + boards as u32;
                Some(BOT_BOARD.score(winner, value).with("level", level).with("boards", boards))
            }
            Opponent::Bot(_) | Opponent::SameKeyboard => None,
        };
        let moves_by =
            |seat| (0..self.table.moves.len()).filter(|&at| self.table.mover(at) == seat).count();
        let mut facts = vec![Fact::count(winner, "boards", boards as u32)];
        facts.extend([winner, loser].map(|seat| Fact::count(seat, "moves", moves_by(seat) as u32)));
        if let Some(level) = self.table.bot_level()
            && !self.table.practice
        {
            facts.push(Fact::word(Seat(0), "level", level));
        }
        Some(Outcome {
            winners: vec![winner],
            places: vec![vec![winner], vec![loser]],
            facts,
            barely_played: if moves_by(loser) < MOVES_OF_REAL_PLAY {
                vec![loser]
            } else {
                Vec::new()
            },
            practice: self.table.practice || self.table.is_local(),
            scores: score.into_iter().collect(),
            ..Outcome::default()
        })
    }

    fn is_sound(&self) -> bool {
        let Table { options, first, moves, loser, .. } = &self.table;
        let play = |position: Position, &square| {
            position.check(square).ok().map(|()| position.after(square))
        };
        (1..=MOST_BOARDS).contains(&options.boards)
            && first.0 < 2
            && loser.is_none_or(|(seat, _)| seat.0 < 2)
            && moves.iter().try_fold(Position::empty(options.boards), play).is_some()
    }

    fn awaited(&self) -> Vec<Seat> {
        self.table.turn().into_iter().collect()
    }

    fn has_clock(options: &Options) -> bool {
        options.move_seconds.is_some()
    }

    fn bot(table: &Table, _: &Hint, seat: Seat, dice: &mut Dice) -> Option<BotMove<Action>> {
        if !table.awaits(seat) {
            return None;
        }
        let level = table.bot_level()?;
        let action = Action::Mark(level.choose(&table.position(), dice)?);
        Some(BotMove { action, pause: Duration::from_millis(600) })
    }

    fn bot_name(&self, _: usize) -> String {
        self.table.bot_level().map_or("Player 2".into(), |_| "bot".into())
    }
}
