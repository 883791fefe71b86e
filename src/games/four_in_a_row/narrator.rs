//! A match in words, and in line mode.

use serde::Serialize;
use serde_json::Value;

use super::{
    position::{COLUMNS, Cells, Column, Position, ROWS, cell, lines_in},
    rules::FourInARow,
};
use crate::{
    base::{Refusal, text::listed},
    engine::{Scene, Seat},
    kit::{
        Narrator, Reading,
        duel::{
            Action, lines, other,
            words::{Commentary, subject},
        },
    },
};

/// Each as its column from 1 at the left, and its row from 1 at the bottom.
fn places(cells: Cells) -> Vec<[usize; 2]> {
    let all = (0..COLUMNS).flat_map(|column| (0..ROWS).map(move |row| (column, row)));
    all.filter(|&(column, row)| cells & cell(column, row) != 0)
        .map(|(column, row)| [column + 1, row + 1])
        .collect()
}

impl Commentary for Position {
    fn decided(scene: &Scene, loser: Seat) -> String {
        let line = places(lines_in(scene.public::<FourInARow>().position().other));
        let (from, to) =
            (line.first().map_or(0, |place| place[0]), line.last().map_or(0, |place| place[0]));
        let place = if from == to {
            format!("up column {from}")
        } else {
            format!("from column {from} to {to}")
        };
        format!("{} made a line {place}.", subject::<Self>(scene, other(loser)))
    }

    fn played(scene: &Scene, index: usize) -> String {
        let table = scene.public::<FourInARow>();
        let column = table.moves[index];
        let row = table.moves[..=index].iter().filter(|&&earlier| earlier == column).count();
        format!("{} played column {column}, row {row}.", subject::<Self>(scene, table.mover(index)))
    }

    fn described(scene: &Scene) -> Vec<String> {
        let table = scene.public::<FourInARow>();
        let mut lines = vec![format!(
            "X is {}, and O is {}.",
            scene.name(table.first),
            scene.name(other(table.first))
        )];
        let drawing = table.position().drawing();
        for column in 0..COLUMNS {
            let discs: Vec<_> = drawing
                .iter()
                .rev()
                .map(|row| &row[column..=column])
                .filter(|&disc| disc != ".")
                .collect();
            if !discs.is_empty() {
                lines.push(format!("Column {}, from the bottom: {}.", column + 1, discs.join(" ")));
            }
        }
        if table.moves.is_empty() {
            lines.push("All seven columns are empty.".into());
        }
        lines
    }

    fn hint(&self, advice: &[Column]) -> String {
        let Some(&column) = advice.first() else { return "Hint: no move is left.".into() };
        let landing = self.playable() & column.cells();
        let reason = if self.threats_of(self.own) & landing != 0 {
            "wins"
        } else if self.threats_of(self.other) & landing != 0 {
            "blocks their line"
        } else if advice.len() > 1 {
            return format!("Hint: columns {} look equally good.", listed(advice));
        } else {
            "looks best"
        };
        format!("Hint: column {column} {reason}.")
    }
}

#[derive(Serialize)]
struct PositionView {
    board: Vec<String>,
    disc: Option<char>,
    line: Vec<[usize; 2]>,
}

pub struct MatchNarrator;

impl Narrator for MatchNarrator {
    fn json(&self, scene: &Scene) -> Value {
        let table = scene.public::<FourInARow>();
        let position = PositionView {
            board: table.position().drawing(),
            disc: scene.seat().map(|seat| if seat == table.first { 'X' } else { 'O' }),
            line: places(lines_in(table.position().other)),
        };
        lines::json::<Position>(scene, position)
    }

    fn read(&self, line: &str, scene: &Scene) -> Option<Result<Reading, Refusal>> {
        if line.starts_with(|c: char| c.is_ascii_digit() || c == '-') {
            return Some(line.parse::<Column>().map(|column| Reading::act(Action::Mark(column))));
        }
        lines::read::<Position>(line, scene).map(Ok)
    }

    fn commands(&self) -> Vec<(&'static str, &'static str)> {
        [("4", "drop a disc in column 4; they are 1 to 7, from the left"), lines::HINT, lines::UNDO]
            .to_vec()
    }

    fn look(&self, scene: &Scene) -> Vec<String> {
        lines::look::<Position>(scene)
    }

    fn tell(&self, before: &Scene, after: &Scene) -> Vec<String> {
        lines::tell::<Position>(before, after, |_| None)
    }
}
