//! Squares on a terminal, as tiles with gaps between them.

use std::time::Duration;

use ratatui::symbols::border;

use super::{Board, Face, Motion, Square};
use crate::{
    kit::stage::Space,
    ui::{Canvas, Hue, Ink, Press, font},
};

/// The rows from one tile to the next, largest first. One of them is the gap.
const HEIGHTS: [i32; 7] = [11, 9, 7, 5, 4, 3, 2];
const SLIDE: Duration = Duration::from_millis(90);
const TURN: Duration = Duration::from_millis(120);

/// The rows that so many tiles take. With an odd pitch each has half of the gap above it and half below.
pub fn height_of(tiles: i32, pitch: i32) -> i32 {
    tiles * pitch - i32::from(pitch % 2 == 0)
}

/// Each pitch, largest first, with the board's size at that. In the last few the tiles touch.
pub fn sizes(board: &Board) -> Vec<(Space, Space)> {
    let (columns, rows, text) =
        (board.columns as i32, board.rows() as i32, board.longest_text as i32);
    let apart = HEIGHTS.map(|height| Space::new((2 * height).max(text + 3), height));
    let touching = [2, 1, 0].map(|margin| Space::new(text + margin, 1));
    let size = |pitch: Space| {
        Space::new(
            columns * pitch.width - i32::from(pitch.height > 1),
            height_of(rows, pitch.height),
        )
    };
    apart.into_iter().chain(touching).map(|pitch| (pitch, size(pitch))).collect()
}

pub fn motion_length(board: &Board) -> Duration {
    let length = |square: &Square| match square.motion {
        Motion::Still => Duration::ZERO,
        Motion::Turns => TURN * board.columns as u32,
        Motion::Slides(..) | Motion::Appears => SLIDE,
    };
    board.squares.iter().map(length).max().unwrap_or_default()
}

/// `time` is how long the last move has been under way, if it still is.
pub fn draw(canvas: &mut Canvas, board: &Board, pitch: Space, time: Option<Duration>) {
    let tile = Space::new(pitch.width - i32::from(pitch.height > 1), height_of(1, pitch.height));
    // All tiles have large type or none has, up to four digits.
    let widest = font::width(&"8".repeat(board.longest_text.min(4)));
    let is_large = tile.height >= 5 && widest + 2 <= tile.width && canvas.look().has_unicode();
    let (usual, mut sliding) = (Style { is_large, ..Style::of(pitch.height) }, Vec::new());
    for (index, square) in board.squares.iter().enumerate() {
        let spot = board.spot(index);
        let (x, y) = (spot.x as i32 * pitch.width, spot.y as i32 * pitch.height);
        if board.cursor.is_some() {
            canvas.part(x, y, pitch.width, pitch.height).on_click(Some(Press::Pick(index)));
        }
        let style = Style { has_cursor: board.cursor == Some(index), ..usual };
        let mut place = canvas.part(x, y, tile.width, tile.height);
        match (square.motion, time) {
            (Motion::Turns, Some(time)) if time < TURN * (spot.x as u32 + 1) => {
                let is_on_edge = time + TURN / 2 > TURN * (spot.x as u32 + 1);
                if is_on_edge {
                    place.middle(tile.width, 1).fill("─", Ink::BOLD);
                } else {
                    draw_tile(&mut place, &Square { face: Face::Typed, ..square.clone() }, style);
                }
            }
            (Motion::Slides(across, down), Some(time)) => {
                // The first frame is already on its way, so that the key is seen to have been taken.
                let left = (1.0 - time.div_duration_f32(SLIDE)) * 0.7;
                let offset =
                    |squares: i8, pitch: i32| (f32::from(squares) * pitch as f32 * left) as i32;
                sliding.push((
                    x + offset(across, pitch.width),
                    y + offset(down, pitch.height),
                    square,
                ));
                draw_tile(&mut place, &Square::default(), style);
            }
            (Motion::Appears, Some(_)) => draw_tile(&mut place, &Square::default(), style),
            _ => draw_tile(&mut place, square, style),
        }
    }
    for (x, y, square) in sliding {
        draw_tile(&mut canvas.part(x, y, tile.width, tile.height), square, usual);
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    is_large: bool,
    has_half_rows: bool,
    /// With no gaps, tiles that are filled alike would run together.
    is_touching: bool,
    has_cursor: bool,
}

impl Style {
    /// For tiles that are so many rows from one to the next.
    pub fn of(pitch: i32) -> Self {
        Self {
            is_large: false,
            has_half_rows: pitch > 1 && pitch % 2 == 1,
            is_touching: pitch == 1,
            has_cursor: false,
        }
    }
}

/// Fills a tile, less any half rows of gap at its top and its foot.
fn fill(place: &mut Canvas, hue: Hue, has_half_rows: bool) {
    place.fill(" ", hue.fill());
    if has_half_rows && place.look().has_unicode() {
        place.rows(0, 1).fill("▄", hue.ink());
        place.rows(place.height - 1, 1).fill("▀", hue.ink());
    } else if has_half_rows {
        place.rows(place.height - 1, 1).fill(" ", Ink::PLAIN);
    }
}

pub fn draw_tile(place: &mut Canvas, square: &Square, style: Style) {
    let Style { is_large, has_half_rows, is_touching, has_cursor } = style;
    let Square { face, hue, .. } = *square;
    let ground = match face {
        _ if has_cursor => Some(Hue::Cyan),
        Face::Covered | Face::Key if is_touching => None,
        Face::Covered | Face::Key | Face::Filled | Face::Boxed | Face::Ringed => Some(hue),
        _ => None,
    };
    let ink = match (ground, face) {
        (Some(ground), _) => ground.fill().bold(),
        (_, Face::Empty | Face::Faded) => Ink::QUIET,
        (_, Face::Typed | Face::Key) => Ink::BOLD,
        _ => hue.ink().bold(),
    };
    let is_framed = place.height >= 3 && matches!(face, Face::Empty | Face::Typed | Face::Faded);
    match ground {
        Some(ground) => fill(place, ground, has_half_rows),
        None if is_framed => _ = place.frame(border::ROUNDED, "", ink),
        None => {}
    }
    let text = match face {
        Face::Covered if place.width == 1 => "#",
        Face::Covered if ground.is_none() || has_cursor => "■",
        Face::Empty if !is_framed && square.text.is_empty() => "·",
        Face::Faded if place.height == 1 => &square.text.to_lowercase(),
        _ => &square.text,
    };
    let middle = place.height / 2;
    if is_large && text.is_ascii() {
        place.middle(place.width - 2, place.height - 2).large(text, ink);
    } else {
        place.centred(middle, text, ink);
    }
    let [before, after] = match face {
        _ if place.width < 3 => return,
        _ if has_cursor => [">", "<"],
        Face::Boxed => ["[", "]"],
        Face::Ringed => ["(", ")"],
        _ => return,
    };
    place.text(0, middle, before, ink);
    place.right(middle, after, ink);
}
