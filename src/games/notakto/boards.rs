//! The boards on a screen, and choosing a square on them.

use ratatui::symbols::border;

use super::position::{Grid, Position, Square, letter};
use crate::{
    base::Refusal,
    term::Key,
    ui::{
        Canvas, Controls, Hint, Hue, Ink, Needs,
        Press::{self, Action},
        keys::*,
    },
};

/// Cell sizes, largest first.
const SIZES: [(i32, i32); 5] = [(11, 5), (7, 3), (5, 1), (3, 1), (2, 1)];
const GAP: i32 = 1;

#[derive(Clone, Copy, Default)]
pub struct Marks<'a> {
    pub last: Option<Square>,
    pub winning: &'a [Square],
    pub cursor: bool,
}

#[derive(Default)]
pub struct Boards {
    cursor: Option<Square>,
    /// Boards to a row in the last frame, which is how the arrows must move.
    columns: usize,
    /// Whether the last thing typed was no part of a move, so that a digit after it is none either.
    is_spoiled: bool,
}

fn board_size((width, height): (i32, i32)) -> (i32, i32) {
    (width * 3 + 4, height * 3 + 4)
}

/// The largest cells that fit, and how many boards go in a row.
fn arrangement(boards: i32, width: i32, height: i32) -> Option<((i32, i32), i32)> {
    let fits = |&(cell, columns): &((i32, i32), i32)| {
        let (across, down) = board_size(cell);
        columns * (across + GAP) - GAP <= width && (boards + columns - 1) / columns * down <= height
    };
    let rows = [boards, (boards + 1) / 2];
    SIZES.into_iter().flat_map(|cell| rows.map(|columns| (cell, columns))).find(fits)
}

fn height_within(boards: i32, width: i32, height: i32) -> Option<i32> {
    let (cell, columns) = arrangement(boards, width, height)?;
    Some((boards + columns - 1) / columns * board_size(cell).1)
}

/// The rows for the line over the boards, and for the words under them.
pub fn text_rows(width: i32) -> i32 {
    if width < 50 { 6 } else { 4 }
}

pub fn needs(boards: usize, width: i32) -> Needs {
    let (boards, besides) = (boards as i32, text_rows(width));
    let height = |most| height_within(boards, width, most).unwrap_or(14) + besides;
    Needs { width: 36, height: height(7), comfortable_height: height(14), ..Needs::USUAL }
}

/// The middle of the canvas, just high enough for the boards and the text to stay together.
pub fn stage<'a>(canvas: &'a mut Canvas, boards: usize, besides: i32) -> Canvas<'a> {
    let height = height_within(boards as i32, canvas.width, canvas.height - besides);
    canvas.middle(canvas.width, height.unwrap_or(0) + besides + 2)
}

pub fn hints() -> Vec<Hint> {
    vec![Hint::of(ARROWS, "move"), PLAY.hint().or_typing("A4")]
}

pub fn controls(playing: bool) -> Controls {
    if !playing {
        return Controls::default();
    }
    let advice =
        "Move with the arrows and Enter, click a cell, or type it: A4 is the centre of board A.";
    Controls { typed_moves: "abcdef012345678", advice, ..Controls::of(&[ARROWS, &[PLAY]]) }
}

/// What a key did on the boards.
pub enum Choice {
    Ignored,
    Moved,
    Chose(Square),
    Refused(Refusal),
}

impl Boards {
    fn cursor(&self, position: &Position) -> Square {
        let live =
            |square: &Square| position.0.get(square.board()).is_some_and(|grid| !grid.is_dead());
        let centre = (0..position.0.len()).filter_map(|board| Square::new(board, 4)).find(live);
        self.cursor.filter(live).or(centre).unwrap_or_default()
    }

    pub fn html(&mut self, position: &Position, marks: Marks) -> maud::Markup {
        // As on the wide screen that goes with a keyboard.
        self.columns = position.0.len().min(3);
        super::html::boards(position, marks, marks.cursor.then(|| self.cursor(position)))
    }

    pub fn point_at(&mut self, number: usize) {
        self.cursor = Square::new(number / 9, number % 9).or(self.cursor);
    }

    /// Moves the cursor, or chooses a square.
    pub fn press(&mut self, press: Press, position: &Position) -> Choice {
        let (at, was_spoiled) = (self.cursor(position), std::mem::take(&mut self.is_spoiled));
        let (to, is_chosen) = match press {
            Action(LEFT) => (Some(self.moved(at, (-1, 0), position)), false),
            Action(RIGHT) => (Some(self.moved(at, (1, 0), position)), false),
            Action(UP) => (Some(self.moved(at, (0, -1), position)), false),
            Action(DOWN) => (Some(self.moved(at, (0, 1), position)), false),
            Action(PLAY) => (Some(at), true),
            Press::Pick(number) => (Square::new(number / 9, number % 9), true),
            Press::Typed(Key::Char(board @ 'a'..='f')) => {
                (Square::new(board as usize - 'a' as usize, at.cell()), false)
            }
            Press::Typed(Key::Char('0'..='8')) if was_spoiled => {
                return Choice::Refused(
                    "That is not a square. Type a board's letter, then a digit".into(),
                );
            }
            // A letter and then a digit must never land on another board than the one named.
            Press::Typed(Key::Char(cell @ '0'..='8')) => {
                (Square::new(self.cursor.unwrap_or(at).board(), cell as usize - '0' as usize), true)
            }
            // "A-4" is still A4.
            Press::Typed(Key::Char('-')) | Action(_) => {
                self.is_spoiled = was_spoiled;
                (None, false)
            }
            Press::Typed(_) => {
                self.is_spoiled = true;
                (None, false)
            }
        };
        let Some(to) = to else { return Choice::Ignored };
        self.cursor = Some(to);
        if is_chosen { Choice::Chose(to) } else { Choice::Moved }
    }

    /// The next square on a live board in a direction, wrapping round.
    fn moved(&self, from: Square, (dx, dy): (isize, isize), position: &Position) -> Square {
        let columns = self.columns.max(1);
        let (across, down) = (columns * 3, position.0.len().div_ceil(columns) * 3);
        let x = from.board() % columns * 3 + from.cell() % 3;
        let y = from.board() / columns * 3 + from.cell() / 3;
        let step = |distance: isize| {
            let x = (x as isize + dx * distance).rem_euclid(across as isize) as usize;
            let y = (y as isize + dy * distance).rem_euclid(down as isize) as usize;
            let board = y / 3 * columns + x / 3;
            Square::new(board, y % 3 * 3 + x % 3)
                .filter(|_| position.0.get(board).is_some_and(|grid| !grid.is_dead()))
        };
        (1..=across.max(down) as isize).find_map(step).unwrap_or(from)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, position: &Position, marks: Marks) {
        let boards = position.0.len() as i32;
        let Some((cell, columns)) = arrangement(boards, canvas.width, canvas.height) else {
            return;
        };
        self.columns = columns as usize;
        let (across, down) = board_size(cell);
        let gap = ((canvas.width - columns * across) / (columns + 1)).clamp(GAP, 4);
        let rows = (boards + columns - 1) / columns;
        let mut table = canvas.middle(columns * (across + gap) - gap, rows * down);
        let cursor = marks.cursor.then(|| self.cursor(position));
        for (board, &grid) in (0..).zip(&position.0) {
            let (x, y) = (board % columns * (across + gap), board / columns * down);
            let mut place = table.part(x, y, across, down);
            draw_board(&mut place, board as usize, grid, cell, cursor, marks);
        }
    }
}

fn draw_board(
    canvas: &mut Canvas,
    board: usize,
    grid: Grid,
    (width, height): (i32, i32),
    cursor: Option<Square>,
    marks: Marks,
) {
    let (title, ink) = match grid.is_dead() {
        true => (format!("{} dead", letter(board)), Ink::QUIET),
        false => (letter(board).to_string(), Hue::Violet.ink()),
    };
    let mut inside = canvas.frame(border::ROUNDED, &title, ink);
    for line in 1..3 {
        inside.part(line * (width + 1) - 1, 0, 1, inside.height).fill("│", ink);
    }
    for line in 1..3 {
        let rule = "─".repeat(width as usize);
        inside.text(0, line * (height + 1) - 1, &[rule.as_str(); 3].join("┼"), ink);
    }
    for square in (0..9).filter_map(|cell| Square::new(board, cell)) {
        let (cell, at) = (square.cell(), square.cell() as i32);
        let (x, y) = (at % 3 * (width + 1), at / 3 * (height + 1));
        // A finger needs more than one row, so the lines after a cell count as the cell.
        canvas
            .part(x + 1, y + 1, width + 1, height + 1)
            .on_click(Some(Press::Pick(board * 9 + cell)));
        let mut place = canvas.part(x + 1, y + 1, width, height);
        // Brackets and stars say in shape what the inks say in colour.
        let (around, ink) = match grid.has(cell) {
            _ if marks.last == Some(square) => (["(", ")"], Ink::WIN),
            true if grid.is_dead() => (["", ""], Ink::QUIET),
            true => (["", ""], Hue::Pink.ink().bold()),
            false if marks.winning.contains(&square) => (["*", "*"], Hue::Green.ink().bold()),
            false => (["", ""], Ink::QUIET),
        };
        let ink = match square {
            _ if grid.killing_cells().has(cell) => Hue::Red.fill(),
            _ if cursor == Some(square) => Hue::Cyan.fill(),
            _ => ink,
        };
        place.fill(" ", ink);
        let label = match grid.has(cell) {
            true if height > 1 => draw_cross(&mut place, ink),
            true => "X".into(),
            false if grid.is_dead() && around[0].is_empty() => "·".into(),
            false => cell.to_string(),
        };
        let around = if width < 3 { ["", around[1]] } else { around };
        place.centred_spans(height / 2, &[(around[0], ink), (&label, ink), (around[1], ink)]);
    }
}

/// Draws the arms of a large X, and returns its middle row.
fn draw_cross(canvas: &mut Canvas, ink: Ink) -> String {
    let rows: &[&str] = match (canvas.look().has_unicode(), canvas.height) {
        (true, 5..) => &["▄▄   ▄▄", " ██ ██ ", "  ███  ", " ██ ██ ", "▀▀   ▀▀"],
        (true, _) => &["▄   ▄", " ▀▄▀ ", "▄▀ ▀▄"],
        (false, 5..) => &["\\   /", " \\ / ", "X", " / \\ ", "/   \\"],
        (false, _) => &["\\ /", "X", "/ \\"],
    };
    (0..).zip(rows).for_each(|(y, row)| canvas.centred(y, row, ink));
    rows[rows.len() / 2].into()
}
