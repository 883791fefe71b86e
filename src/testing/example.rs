//! Noughts and crosses: three of your own in a line win.

use crate::{
    base::{Refusal, refuse},
    engine::{Scene, Seat},
    kit::{
        GameInfo, Reading,
        duel::{self, Action, Board, DuelView, Ending, StagedBoard},
        parts::{Accent, Grid, Grids, Tile},
        stage::{GameCommand, Part},
    },
    ui::Hue,
};

pub fn info() -> GameInfo {
    GameInfo { name: "Noughts", tagline: "Three in a line", ..duel::info::<Noughts>() }
}

const SIDES: [(&str, Hue); 2] = [("X", Hue::Pink), ("O", Hue::Gold)];
const LINES: [[usize; 3]; 8] =
    [[1, 2, 3], [4, 5, 6], [7, 8, 9], [1, 4, 7], [2, 5, 8], [3, 6, 9], [1, 5, 9], [3, 5, 7]];

/// The squares that have been played, in order. They are numbered from 1, row by row.
#[derive(Clone, Debug)]
struct Noughts(Vec<usize>);

impl Noughts {
    /// 0 for whoever moved first, and 1 for the other.
    fn side_on(&self, square: usize) -> Option<usize> {
        self.0.iter().position(|&played| played == square).map(|turn| turn % 2)
    }

    fn winning_line(&self) -> Option<[usize; 3]> {
        LINES.into_iter().find(|line| {
            let [a, b, c] = line.map(|square| self.side_on(square));
            a.is_some() && a == b && b == c
        })
    }
}

impl Board for Noughts {
    const ID: &'static str = "noughts";

    type Settings = ();
    type Move = usize;

    fn start((): ()) -> Result<Self, Refusal> {
        Ok(Self(Vec::new()))
    }

    fn moves(&self) -> Vec<usize> {
        (1..=9).filter(|&square| self.side_on(square).is_none()).collect()
    }

    fn play(&self, square: usize) -> Result<Self, Refusal> {
        if !self.moves().contains(&square) {
            refuse!("Choose an empty square, from 1 to 9");
        }
        Ok(Self([&self.0[..], &[square]].concat()))
    }

    fn ending(&self) -> Option<Ending> {
        match self.winning_line() {
            Some(_) => Some(Ending::MoverWon),
            None => self.moves().is_empty().then_some(Ending::Draw),
        }
    }
}

const MARK: GameCommand = GameCommand::bare("5", "mark that square, from 1 to 9", |line, _| {
    match line.parse::<usize>() {
        Ok(square) => Ok(Reading::act(Action::Mark(square))),
        Err(_) => refuse!(Invalid: "A square is a number, such as 5"),
    }
})
.by(Grids::keys("123456789", "Move with the arrows and Enter, or type a square's number."));

impl StagedBoard for Noughts {
    const HELP: &'static str = "Take turns to mark a square. Three of your own in a line win.";
    const COMMANDS: &'static [GameCommand] = &[MARK];

    fn board(_: &Scene, table: &DuelView<Self>, is_own_turn: bool) -> impl Part {
        let position = table.position();
        let tile = |square: usize| Tile {
            number: Some(square as u8),
            piece: position.side_on(square).map(|side| SIDES[side]),
            accent: match position.winning_line() {
                Some(line) if line.contains(&square) => Accent::Decisive,
                _ if table.moves.last() == Some(&square) => Accent::Newest,
                _ => Accent::None,
            },
            is_open: position.side_on(square).is_none(),
        };
        Grids::new(&MARK, vec![Grid::new(3, Hue::Blue, (1..=9).map(tile))], is_own_turn)
    }

    fn side(table: &DuelView<Self>, seat: Seat) -> (&'static str, Hue) {
        SIDES[usize::from(seat != table.first)]
    }
}
