//! A match on show.

use serde_json::{Value, json};

use super::{
    position::{COLUMNS, Cells, Column, Position, ROWS, cell, lines_in},
    rack::{Rack, SIDES},
    review::better_moves,
    rules::FourInARow,
};
use crate::{
    base::text::listed,
    engine::{Scene, Seat},
    kit::{
        duel::{Board, DuelView, Review, StagedBoard, other, read_move, subject},
        parts::{Grid, Grids, Note, Tile},
        stage::{GameCommand, Keys, Part},
    },
    ui::{Hue, Ink},
};

const KEYS: Keys = Grids::keys(
    "1234567",
    "Choose a column with the arrows and Enter, click it, or type its number.",
);
const DROP: GameCommand = GameCommand::bare(
    "4",
    "drop a disc in column 4; they are 1 to 7, from the left",
    read_move::<Position>,
)
.by(KEYS);

/// Each as its column from 1 at the left, and its row from 1 at the bottom.
fn places(cells: Cells) -> Vec<[usize; 2]> {
    let all = (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row)));
    all.filter(|&(column, row)| cells & cell(column, row) != 0)
        .map(|(column, row)| [column + 1, row + 1])
        .collect()
}

/// The row, from 0, in which the move with that index landed.
fn row_of(table: &DuelView<Position>, index: usize) -> usize {
    table.moves[..index].iter().filter(|&&earlier| earlier == table.moves[index]).count()
}

fn columns(rack: Rack, is_own_turn: bool) -> Grids {
    let playable = rack.position.playable();
    let tiles = (0..COLUMNS).filter_map(Column::at).map(|column| Tile {
        number: Some(column.into()),
        is_open: playable & column.cells() != 0,
        ..Tile::default()
    });
    Grids::new(&DROP, vec![Grid::new(COLUMNS, Hue::Blue, tiles)], is_own_turn)
        .called("drop", "1-7")
        .drawn_as(rack)
}

pub fn sample() -> Grids {
    let mut moves = [3, 3, 2, 4, 4, 2, 3].into_iter().filter_map(Column::at);
    let position = moves.try_fold(Position::default(), |position, column| position.play(column));
    columns(Rack::of(position.unwrap_or_default()), false)
}

impl StagedBoard for Position {
    const HELP: &'static str = "Take turns to drop a disc. The first with four in a line, across, \
        down or diagonal, wins.\n\nA full grid without a line is a draw.\n\n\
        A hint, or a move taken back, makes the match practice, which ranks nowhere.";
    const COMMANDS: &'static [GameCommand] = &[DROP];

    fn board(scene: &Scene, table: &DuelView<Self>, is_own_turn: bool) -> impl Part {
        let last = table.moves.len().checked_sub(1);
        let rack = Rack {
            last: last.map(|index| (table.moves[index], row_of(table, index))),
            advised: scene.private::<FourInARow>().cloned().flatten().unwrap_or_default(),
            players: [table.first, other(table.first)].map(|seat| scene.name(seat).into()),
            ..Rack::of(table.position())
        };
        columns(rack, is_own_turn)
    }

    fn side(table: &DuelView<Self>, seat: Seat) -> (&'static str, Hue) {
        SIDES[usize::from(seat != table.first)]
    }

    fn played(table: &DuelView<Self>, index: usize, mover: &str) -> String {
        format!(
            "{mover} played column {column}, row {row}.",
            column = table.moves[index],
            row = row_of(table, index) + 1
        )
    }

    fn decided(scene: &Scene, loser: Seat) -> String {
        let line = places(lines_in(scene.public::<FourInARow>().position().other));
        let [from, to] = [line.first(), line.last()].map(|place| place.map_or(0, |it| it[0]));
        let winner = subject::<Self>(scene, other(loser));
        if from == to {
            return format!("{winner} made a line up column {from}.");
        }
        format!("{winner} made a line from column {from} to {to}.")
    }

    fn hint(&self, advice: &[Column]) -> String {
        let Some(&column) = advice.first() else { return "Hint: no move is left.".into() };
        let landing = self.playable() & column.cells();
        if self.threats_of(self.own) & landing != 0 {
            format!("Hint: column {column} wins.")
        } else if self.threats_of(self.other) & landing != 0 {
            format!("Hint: column {column} blocks their line.")
        } else if advice.len() > 1 {
            format!("Hint: columns {columns} look equally good.", columns = listed(advice))
        } else {
            format!("Hint: column {column} looks best.")
        }
    }

    fn review(scene: &Scene, table: &DuelView<Self>) -> Option<Review> {
        let index = table.moves.len().checked_sub(1).filter(|_| table.turn().is_some())?;
        let better = better_moves(table, index)?;
        let (name, played) = (scene.name(table.mover(index)), table.moves[index]);
        let notes = [
            Note::new(format!("{name}'s column {played} loses by force."), Ink::ERROR),
            Note::new(format!("Better: {columns}.", columns = listed(better)), Ink::PLAIN),
        ];
        Some(Review { notes, is_turning_point: true })
    }

    fn json(scene: &Scene, table: &DuelView<Self>) -> Value {
        json!({
            "board": table.position().drawing(),
            "disc": scene.seat().map(|seat| Self::side(table, seat).0),
            "line": places(lines_in(table.position().other)),
        })
    }
}
