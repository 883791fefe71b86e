//! What a card must have marked to win.

use std::sync::LazyLock;

use super::card::{Cells, Style};
use crate::base::word_enum;

word_enum! {
    #[derive(Default)]
    pub enum Pattern {
        #[default]
        Line = "line",
        TwoLines = "two-lines",
        FourCorners = "four-corners",
        X = "x",
        PostageStamp = "postage-stamp",
        Frame = "frame",
        Blackout = "blackout",
    }
}

fn cells(within: impl Fn(usize, usize) -> bool) -> Cells {
    (0..25).filter(|cell| within(cell / 5, cell % 5)).map(|cell| 1 << cell).sum()
}

fn lines() -> Vec<Cells> {
    let rows = (0..5).map(|line| cells(|row, _| row == line));
    let columns = (0..5).map(|line| cells(|_, column| column == line));
    let diagonals = [cells(|row, column| row == column), cells(|row, column| row + column == 4)];
    rows.chain(columns).chain(diagonals).collect()
}

impl Pattern {
    /// A staged round, and every round of 90 balls.
    pub const STAGES: [Self; 3] = [Self::Line, Self::TwoLines, Self::Blackout];

    /// Each set of cells that makes the pattern. Pictures of the pattern show the first.
    pub fn shapes(self, style: Style) -> &'static [Cells] {
        const ROW: Cells = (1 << 9) - 1;
        const ROWS: [Cells; 3] = [ROW, ROW << 9, ROW << 18];
        const TWO_ROWS: [Cells; 3] = [ROWS[0] | ROWS[1], ROWS[0] | ROWS[2], ROWS[1] | ROWS[2]];
        const HOUSE: [Cells; 1] = [ROWS[0] | ROWS[1] | ROWS[2]];
        static SHAPES: LazyLock<Vec<Vec<Cells>>> =
            LazyLock::new(|| Pattern::ALL.iter().map(|pattern| pattern.list_shapes()).collect());
        match (style, self) {
            (Style::SeventyFive, _) => &SHAPES[self as usize],
            (Style::Ninety, Self::Line) => &ROWS,
            (Style::Ninety, Self::TwoLines) => &TWO_ROWS,
            (Style::Ninety, _) => &HOUSE,
        }
    }

    /// A rough guess at how many calls a few friends need, for planning an evening.
    pub fn usual_calls(self) -> u32 {
        match self {
            Self::Line | Self::PostageStamp => 30,
            Self::TwoLines | Self::FourCorners => 42,
            Self::X => 56,
            Self::Frame | Self::Blackout => 68,
        }
    }

    fn list_shapes(self) -> Vec<Cells> {
        let edge = |at: usize| at == 0 || at == 4;
        let lines = lines();
        match self {
            Self::Line => lines,
            Self::TwoLines => {
                let pairs =
                    (0..lines.len()).flat_map(|a| (a + 1..lines.len()).map(move |b| (a, b)));
                pairs.map(|(a, b)| lines[a] | lines[b]).collect()
            }
            Self::FourCorners => vec![cells(|row, column| edge(row) && edge(column))],
            Self::X => vec![cells(|row, column| row == column || row + column == 4)],
            Self::PostageStamp => {
                let top_left = cells(|row, column| row < 2 && column < 2);
                [(0, 3), (0, 0), (3, 0), (3, 3)]
                    .map(|(top, left)| top_left << (top * 5 + left))
                    .into()
            }
            Self::Frame => vec![cells(|row, column| edge(row) || edge(column))],
            Self::Blackout => vec![cells(|_, _| true)],
        }
    }

    pub fn goal(self, style: Style) -> &'static str {
        match self {
            Self::Line if style == Style::Ninety => "one line",
            Self::TwoLines if style == Style::Ninety => "two lines on one ticket",
            Self::Blackout if style == Style::Ninety => "a full house",
            Self::Line => "any row, column or diagonal",
            Self::TwoLines => "any two lines",
            Self::FourCorners => "the four corners",
            Self::X => "both diagonals",
            Self::PostageStamp => "a 2 by 2 block in any corner",
            Self::Frame => "the whole outer edge",
            Self::Blackout => "the whole card",
        }
    }

    pub fn short_name(self, style: Style) -> &'static str {
        if (self, style) == (Self::Blackout, Style::Ninety) {
            return "Full house";
        }
        ["Any line", "2 lines", "Corners", "X", "Stamp", "Frame", "Blackout"][self as usize]
    }

    /// A win within this many calls takes the jackpot. The figures make that rare
    /// for one card, whatever the pattern.
    pub fn jackpot_calls(self, style: Style) -> usize {
        if style == Style::Ninety {
            return 28;
        }
        [15, 30, 22, 42, 15, 57, 63][self as usize]
    }
}
