//! A card or a ticket on the screen, at whatever size there is room for.

use ratatui::{layout::Rect, symbols::border};

use super::{
    card::{Ball, Balls, Card, Cells, LETTERS, Style},
    pattern::Pattern,
};
use crate::ui::{Canvas, Hue, Ink, Press};

const HUES: [Hue; 9] = [
    Hue::Blue,
    Hue::Red,
    Hue::Violet,
    Hue::Green,
    Hue::Orange,
    Hue::Cyan,
    Hue::Pink,
    Hue::Blue,
    Hue::Green,
];

pub fn column_hue(column: usize) -> Hue {
    HUES[column % HUES.len()]
}

/// A card as it is to be shown.
pub struct Face<'a> {
    pub card: &'a Card,
    pub owner: &'a str,
    pub own: bool,
    /// The name of the mark that its owner's dauber leaves.
    pub mark: Option<&'a str>,
    pub pattern: Pattern,
    pub marked: Balls,
    pub winning: Cells,
    pub newest: Option<Ball>,
    pub cursor: Option<usize>,
}

impl Face<'_> {
    /// The cells that would win.
    pub fn wanted(&self) -> Cells {
        if self.winning == 0 { self.card.wanted(self.pattern, self.marked) } else { 0 }
    }
}

/// How some cards share a space.
#[derive(Clone, Copy)]
pub struct Spread {
    style: Style,
    per_row: i32,
    /// Its columns and rows.
    cell: (i32, i32),
}

impl Spread {
    /// With the largest cells that fit. Neighbours share a border if they must.
    pub fn fitting(style: Style, cards: usize, width: i32, height: i32) -> Option<Self> {
        let (cards, (columns, rows)) = (cards.max(1) as i32, style.grid());
        let spread = |per_row: i32| {
            let lines = (cards + per_row - 1) / per_row;
            let across = ((width + per_row - 1) / per_row - 2) / columns as i32;
            let down = (height / lines - 2 - i32::from(style.is_usual())) / rows as i32;
            let down = down.min((across + 1) / 2 + 1).min(7);
            // With an odd number of rows, a number is in the middle of its daub.
            let down = if down > 2 { down - 1 + down % 2 } else { down };
            (across >= 3 && down >= 1).then(|| Self {
                style,
                per_row,
                cell: (across.min(down * 2 + 2), down),
            })
        };
        (1..=cards).filter_map(spread).max_by_key(|spread| spread.cell.0 * spread.cell.1)
    }

    pub fn is_as_tall_as(self, other: Self) -> bool {
        self.cell.1 == other.cell.1 && self.cell.0 >= 5
    }

    fn card_size(self) -> (i32, i32) {
        let (columns, rows) = self.style.grid();
        (
            self.cell.0 * columns as i32 + 2,
            self.cell.1 * rows as i32 + 2 + i32::from(self.style.is_usual()),
        )
    }

    pub fn size(self, cards: usize) -> (i32, i32) {
        let (width, height) = self.card_size();
        (width * self.per_row, height * ((cards.max(1) as i32 + self.per_row - 1) / self.per_row))
    }

    /// Where one of the cards goes, on a canvas of at most [`Self::size`].
    pub fn place<'a>(self, canvas: &'a mut Canvas, slot: i32) -> Canvas<'a> {
        let (width, height) = self.card_size();
        let stride = width.min((canvas.width - width) / (self.per_row - 1).max(1));
        canvas.part(slot % self.per_row * stride, slot / self.per_row * height, width, height)
    }

    /// Inside the card's border.
    fn corner_of(self, cell: usize) -> (i32, i32) {
        let (columns, top) = (self.style.grid().0, i32::from(self.style.is_usual()));
        ((cell % columns) as i32 * self.cell.0, top + (cell / columns) as i32 * self.cell.1)
    }

    /// The parts of a card, drawn in `area`, that a call has changed.
    pub fn changes(self, area: Rect, old: &Face, new: &Face) -> Vec<Rect> {
        let mut parts = Vec::new();
        let newly_wanted = old.wanted() ^ new.wanted();
        for cell in new.card.cells() {
            // The call before this one loses its brackets.
            let is_recent = new
                .card
                .at(cell)
                .is_some_and(|ball| [old.newest, new.newest].contains(&Some(ball)));
            if is_recent || newly_wanted >> cell & 1 == 1 {
                let ((x, y), (across, down)) = (self.corner_of(cell), self.cell);
                parts.push(Rect::new(
                    area.x + 1 + x as u16,
                    area.y + 1 + y as u16,
                    across as u16,
                    down as u16,
                ));
            }
        }
        if !parts.is_empty() {
            parts.extend(area.rows().next_back());
        }
        parts
    }

    pub fn draw(self, canvas: &mut Canvas, face: &Face) {
        let (across, down) = self.cell;
        let (set, ink) = match face {
            Face { winning: 1.., .. } => (border::DOUBLE, Ink::WIN),
            Face { own: true, .. } => (border::THICK, Hue::Cyan.ink()),
            _ => (border::ROUNDED, Ink::QUIET),
        };
        let mut inside = canvas.frame(set, face.owner, ink);
        let top = i32::from(self.style.is_usual());
        for (column, letter) in LETTERS.iter().enumerate().filter(|_| top > 0) {
            inside.text(
                column as i32 * across + across / 2,
                0,
                letter,
                column_hue(column).ink().bold(),
            );
        }
        let wanted = face.wanted();
        for cell in face.card.cells() {
            let (x, y) = self.corner_of(cell);
            let mut place = inside.part(x, y, across, down);
            if !place.is_hidden() {
                draw_cell(&mut place, face, cell, wanted >> cell & 1 == 1);
            }
        }
        let (footer, ink) = match face.card.to_go(face.pattern, face.marked) {
            _ if face.winning != 0 => (" BINGO! ".into(), Ink::WIN),
            0 => (" complete! ".into(), Ink::WIN),
            1 => (" 1 to go! ".into(), Ink::WIN),
            to_go => (format!(" {to_go} to go "), Ink::QUIET),
        };
        canvas.centred(canvas.height - 1, &footer, ink);
    }
}

pub fn sign_of(mark: &str) -> Option<&'static str> {
    match mark {
        "star" => Some("★"),
        "heart" => Some("♥"),
        "diamond" => Some("◆"),
        "cross" => Some("×"),
        _ => None,
    }
}

/// The signs around a number say in shape what its ink says in colour.
fn draw_cell(place: &mut Canvas, face: &Face, cell: usize, is_wanted: bool) {
    let (ball, style) = (face.card.at(cell), face.card.style());
    let has_cursor = face.cursor == Some(cell);
    if face.own {
        place.on_click(ball.map(|ball| Press::Pick(ball.number().into())));
    }
    let middle = (place.height - 1) / 2;
    if ball.is_none() && !style.is_usual() {
        return place.centred(
            middle,
            if has_cursor { "►" } else { "·" },
            if has_cursor { Ink::FOCUS } else { Ink::QUIET },
        );
    }
    let (has_won, is_marked) =
        (face.winning >> cell & 1 == 1, ball.is_none_or(|ball| face.marked.has(ball)));
    let hue = if has_won { Hue::Gold } else { column_hue(cell % style.grid().0) };
    // Daubs in rows that touch would run together.
    let is_blot = is_marked && (place.height > 1 || has_won);
    let [before, after] = match ball {
        _ if has_cursor => ["►", " "],
        _ if has_won => ["*", "*"],
        Some(_) if ball == face.newest => ["(", ")"],
        _ if is_wanted => [">", "<"],
        _ if is_marked && let Some(sign) = face.mark.and_then(sign_of) => {
            [sign, if is_blot { sign } else { " " }]
        }
        _ if is_marked && !is_blot => ["●", " "],
        _ => [" ", " "],
    };
    let ink = if is_blot {
        hue.fill().bold()
    } else if has_cursor {
        Ink::FOCUS.underlined()
    } else if is_marked {
        hue.ink().bold()
    } else if is_wanted {
        Ink::WIN
    } else {
        Ink::PLAIN
    };
    // One column is left between neighbours. In a narrow cell the sign goes there.
    let width = (place.width - 1) / 2 * 2;
    let left = (place.width - width + 1) / 2;
    if is_blot {
        draw_blot(&mut place.part(left, 0, width, place.height), hue);
    }
    let number = ball.map_or("★".into(), |ball| ball.number().to_string());
    // On a daub, large digits need a margin, or they run into the background.
    let least_width = if is_blot { 10 } else { 8 };
    let is_large =
        place.height >= 5 && width >= least_width && ball.is_some() && place.look().has_unicode();
    let (x, length) =
        if is_large { (left + (width - 7) / 2, 7) } else { (left + (width - 2) / 2, 2) };
    if is_large {
        place.part(x, middle - 1, length, 3).large(&number, ink);
    } else {
        place.text(x, middle, &format!("{number:>2}"), ink);
    }
    for (x, sign) in
        [(x - 1, before), (x + length, after)].into_iter().filter(|(_, sign)| *sign != " ")
    {
        let is_off_blot = is_blot && !(left..left + width).contains(&x);
        place.text(x, middle, sign, if is_off_blot { hue.ink().bold() } else { ink });
    }
}

/// As round as the space allows.
fn draw_blot(spot: &mut Canvas, hue: Hue) {
    let (width, height) = (spot.width, spot.height);
    if height < 3 {
        return spot.rows(0, 1).fill(" ", hue.fill());
    }
    spot.rows(1, height - 2).fill(" ", hue.fill());
    if spot.look().has_unicode() {
        let inset = if width > 3 { 1 + i32::from(height >= 5) } else { 0 };
        spot.part(inset, 0, width - 2 * inset, 1).fill("▄", hue.ink());
        spot.part(inset, height - 1, width - 2 * inset, 1).fill("▀", hue.ink());
    }
}
