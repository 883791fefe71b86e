//! How the things in the box look, at each scale.

use super::grid::{Cell, Direction};
use crate::{
    engine::{Scene, Seat, Slot},
    ui::{Canvas, Hue, Ink},
};

/// What tells one snake from another where colour cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skin {
    Solid,
    /// Lines: across, down, and the corners from the top left, clockwise.
    Lined(&'static [&'static str; 6], char),
    /// Beads on a string.
    Beaded(&'static str, char),
}

/// Each skin has a character that stands for it in ASCII.
pub const SKINS: [Skin; 8] = [
    Skin::Lined(&["═", "║", "╔", "╗", "╝", "╚"], '='),
    Skin::Beaded("◆", 'x'),
    Skin::Lined(&["━", "┃", "┏", "┓", "┛", "┗"], '+'),
    Skin::Beaded("○", 'o'),
    Skin::Beaded("■", '%'),
    Skin::Lined(&["─", "│", "╭", "╮", "╯", "╰"], '~'),
    Skin::Beaded("★", '*'),
    Skin::Beaded("◇", '&'),
];

/// The skins that achievements unlock, by name. None of them is in [`SKINS`].
const REWARDS: [(&str, Skin); 4] = [
    ("scales", Skin::Beaded("▒", 'S')),
    ("spikes", Skin::Beaded("▲", 'A')),
    ("hearts", Skin::Beaded("♥", '3')),
    ("coins", Skin::Beaded("$", '$')),
];

impl Skin {
    pub fn worn_by(scene: &Scene, seat: Seat) -> Option<Self> {
        let worn = scene.wears(seat, Slot::Skin)?;
        REWARDS.iter().find(|(name, _)| *name == worn).map(|&(_, skin)| skin)
    }

    /// Only a skin that is a reward has a name.
    pub fn name(self) -> Option<&'static str> {
        REWARDS.iter().find(|(_, skin)| *skin == self).map(|&(name, _)| name)
    }

    /// One character that stands for it.
    pub fn mark(self, has_unicode: bool) -> String {
        match self {
            Self::Solid if has_unicode => "█".into(),
            Self::Solid => "#".into(),
            Self::Lined(&[mark, ..], _) | Self::Beaded(mark, _) if has_unicode => mark.into(),
            Self::Lined(_, mark) | Self::Beaded(_, mark) => mark.into(),
        }
    }
}

/// The ways in which a part of a snake joins its neighbours.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Joins([Option<Direction>; 2]);

impl Joins {
    /// A neighbour that is not next to the cell is across a wrap.
    pub fn of(cell: Cell, neighbours: [Option<&Cell>; 2]) -> Self {
        let way = |&other: &Cell| {
            let way = match (other.0 - cell.0, other.1 - cell.1) {
                (1.., _) => Direction::Right,
                (..=-1, _) => Direction::Left,
                (_, 1..) => Direction::Down,
                _ => Direction::Up,
            };
            if cell.distance(other) > 1 { way.opposite() } else { way }
        };
        Self(neighbours.map(|neighbour| neighbour.map(way)))
    }

    /// Up, down, left and right.
    fn all(self) -> [bool; 4] {
        let ways = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
        ways.map(|way| self.0.contains(&Some(way)))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sprite {
    Head {
        heading: Direction,
        joins: Joins,
        is_dead: bool,
    },
    Body(Skin, Joins),
    Tail(Skin, Joins),
    Food,
    Mongoose,
    /// Where a snake crashed.
    Bang,
    Shade(&'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Tile {
    pub sprite: Sprite,
    pub hue: Hue,
}

impl Tile {
    pub const FOOD: Self = Self { sprite: Sprite::Food, hue: Hue::Red };
    pub const MONGOOSE: Self = Self { sprite: Sprite::Mongoose, hue: Hue::Orange };
    pub const BANG: Self = Self { sprite: Sprite::Bang, hue: Hue::Red };
    pub const WALL: Self = Self { sprite: Sprite::Shade("▓"), hue: Hue::Grey };
    pub const CLOSING: Self = Self { sprite: Sprite::Shade("░"), hue: Hue::Red };

    /// One character, for two cells to a row. The flag is whether it shows in colour too.
    fn sign(self, has_unicode: bool) -> Option<(String, bool)> {
        let sign = match self.sprite {
            Sprite::Head { heading: Direction::Up, .. } => "^",
            Sprite::Head { heading: Direction::Down, .. } => "v",
            Sprite::Head { heading: Direction::Left, .. } => "<",
            Sprite::Head { heading: Direction::Right, .. } => ">",
            Sprite::Bang => "*",
            Sprite::Food => return Some(("@".into(), false)),
            Sprite::Mongoose => return Some(("M".into(), false)),
            Sprite::Shade(shade) => return Some((shade.into(), false)),
            Sprite::Body(Skin::Solid, _) | Sprite::Tail(Skin::Solid, _) => return None,
            Sprite::Body(skin, _) | Sprite::Tail(skin, _) => {
                return Some((skin.mark(has_unicode), false));
            }
        };
        Some((sign.into(), true))
    }

    /// In two columns of one row.
    pub fn draw_small(self, cell: &mut Canvas) {
        let (has_unicode, ink) = (cell.look().has_unicode(), self.hue.ink().bold());
        let either = |unicode, ascii| if has_unicode { unicode } else { ascii };
        match self.sprite {
            Sprite::Head { heading, is_dead, .. } => {
                let eyes = match heading {
                    _ if is_dead => "xx",
                    Direction::Up | Direction::Down => either("••", "oo"),
                    Direction::Left => "<:",
                    Direction::Right => ":>",
                };
                // Reversing the body's ink takes a third of the bytes of a fill, at every step.
                cell.text(0, 0, eyes, self.hue.ink().reversed())
            }
            Sprite::Tail(Skin::Solid, _) if !has_unicode => cell.text(0, 0, "::", ink),
            Sprite::Body(skin, _) | Sprite::Tail(skin, _) if !has_unicode => {
                cell.text(0, 0, &skin.mark(false).repeat(2), ink)
            }
            Sprite::Body(skin, joins) => {
                cell.spans(0, 0, &small_body(skin, joins).map(|half| (half, self.hue.ink())))
            }
            Sprite::Tail(skin, joins) => {
                cell.spans(0, 0, &small_tail(skin, joins).map(|half| (half, self.hue.ink())))
            }
            Sprite::Food => {
                cell.spans(0, 0, &[(either("●", "@"), ink), ("'", Hue::Green.ink().bold())])
            }
            Sprite::Mongoose => cell.text(0, 0, either("ÒÓ", "><"), self.hue.fill().bold()),
            Sprite::Bang => cell.text(0, 0, "**", self.hue.fill().bold()),
            Sprite::Shade(shade) => cell.spans(0, 0, &[(shade, self.hue.ink()); 2]),
        };
    }

    /// The hue of a pixel, in a cell that is `side + 1` of them each way. The last row and column are
    /// the gap between neighbours, and are lit only where a snake joins across it.
    fn pixel(self, x: i32, y: i32, side: i32) -> Option<Hue> {
        let (last, middle) = (side - 1, side / 2);
        let is_corner = (x == 0 || x == last) && (y == 0 || y == last);
        let is_inside = x < side && y < side;
        let is_lit = match self.sprite {
            Sprite::Shade(_) | Sprite::Bang => true,
            Sprite::Food if y == 0 => return (x == middle).then_some(Hue::Green),
            Sprite::Food => {
                is_inside && !(side > 3 && (x == 0 || x == last) && (y == 1 || y == last))
            }
            // Ears above, and a snout below.
            Sprite::Mongoose if y == 0 && side > 3 => x == 0 || x == last,
            Sprite::Mongoose => is_inside && !(y == last && is_corner),
            Sprite::Head { joins, .. } | Sprite::Body(_, joins) | Sprite::Tail(_, joins) => {
                let [up, down, left, right] = joins.all();
                let is_tail = matches!(self.sprite, Sprite::Tail(..));
                // How far it is from the side that joins the rest, and from the spine.
                let (along, across) = match (up, down, left) {
                    (true, ..) => (y, x),
                    (_, true, _) => (side - y, x),
                    (.., true) => (x, y),
                    _ => (last - x, y),
                };
                let is_rounded = is_corner
                    && !(if x == 0 { left } else { right })
                    && !(if y == 0 { up } else { down });
                match (x == side, y == side) {
                    (true, true) => false,
                    (true, false) => right,
                    (false, true) => down || self.face_is_low(side),
                    _ if is_tail => along < side && (across - middle).abs() <= (side - along) / 2,
                    _ => !is_rounded || (side == 3 && matches!(self.sprite, Sprite::Head { .. })),
                }
            }
        };
        is_lit.then_some(self.hue)
    }

    /// Whether it is a head of two rows that looks down, and so has its eyes in the second.
    fn face_is_low(self, side: i32) -> bool {
        side == 3 && matches!(self.sprite, Sprite::Head { heading: Direction::Down, .. })
    }

    /// In a cell of four columns and two rows, or more. All that moves is in one reversed ink, which
    /// spares a step the bytes of changing it.
    pub fn draw_large(self, cell: &mut Canvas) {
        if let Sprite::Shade(shade) = self.sprite {
            return cell.fill(shade, self.hue.ink());
        }
        let (look, side, solid) = (cell.look(), cell.width - 1, self.hue.ink().reversed());
        let runs_across = match self.sprite {
            Sprite::Head { joins, .. } | Sprite::Body(_, joins) | Sprite::Tail(_, joins) => {
                let [.., left, right] = joins.all();
                left || right
            }
            _ => false,
        };
        for (x, y) in (0..cell.height).flat_map(|y| (0..=side).map(move |x| (x, y))) {
            let (symbol, ink) = match (self.pixel(x, y * 2, side), self.pixel(x, y * 2 + 1, side)) {
                (None, None) => (" ", Ink::PLAIN),
                (Some(hue), _) | (_, Some(hue)) if !look.has_unicode() => {
                    (" ", hue.ink().reversed())
                }
                (Some(upper), Some(lower)) if upper != lower && look.has_colour() => {
                    ("▀", upper.ink().on(lower))
                }
                (Some(hue), Some(_)) => (" ", hue.ink().reversed()),
                (Some(_), None) if runs_across => ("▄", solid),
                (Some(hue), None) => ("▀", hue.ink()),
                (None, Some(hue)) => ("▄", hue.ink()),
            };
            cell.text(x, y, symbol, ink);
        }
        let (middle, row) = (side / 2, (side - 1) / 4 + i32::from(self.face_is_low(side)));
        let either = |unicode, ascii| if look.has_unicode() { unicode } else { ascii };
        let (x, face) = match self.sprite {
            Sprite::Head { is_dead: true, .. } => (middle - 1, "x x".into()),
            Sprite::Head { heading: Direction::Left, .. } if side == 3 => (0, "o".into()),
            Sprite::Head { heading: Direction::Right, .. } if side == 3 => (2, "o".into()),
            Sprite::Head { .. } if side == 3 => (0, "o o".into()),
            Sprite::Head { .. } => (middle - 1, either("● ●", "o o").into()),
            Sprite::Mongoose => (middle - 1, either("Ò▼Ó", ">v<").into()),
            Sprite::Bang => (middle - 1, "***".into()),
            Sprite::Food if !look.has_colour() || !look.has_unicode() => (middle, "@".into()),
            Sprite::Body(skin, _) if skin != Skin::Solid => (middle, skin.mark(look.has_unicode())),
            _ => return,
        };
        cell.text(x, row, &face, solid);
    }
}

/// Two cells in one character, the upper first.
pub fn draw_halves(cell: &mut Canvas, pair: [Option<Tile>; 2]) {
    let look = cell.look();
    let is_plain = !look.has_colour() || !look.has_unicode();
    let signs =
        pair.iter().flatten().filter_map(|tile| Some((tile.sign(look.has_unicode())?, tile.hue)));
    let sign = signs.max_by_key(|((_, is_vital), _)| *is_vital);
    let blocks = if look.has_unicode() { ["█", "▀", "▄"] } else { ["8", "\"", "o"] };
    let (symbol, ink) = match (pair, &sign) {
        ([Some(upper), Some(lower)], _) if upper.hue != lower.hue && !is_plain => {
            ("▀", upper.hue.ink().on(lower.hue))
        }
        (_, Some(((sign, true), hue))) => (sign.as_str(), hue.fill().bold()),
        (_, Some(((sign, _), hue))) if is_plain => (sign.as_str(), hue.ink().bold()),
        ([Some(upper), Some(_)], _) => (blocks[0], upper.hue.ink()),
        ([Some(upper), None], _) => (blocks[1], upper.hue.ink()),
        ([None, Some(lower)], _) => (blocks[2], lower.hue.ink()),
        ([None, None], _) => return,
    };
    cell.text(0, 0, symbol, ink);
}

/// A solid snake is half a cell thick: it runs along the lower half, and down the middle.
fn small_body(skin: Skin, joins: Joins) -> [&'static str; 2] {
    let [up, down, left, right] = joins.all();
    match skin {
        Skin::Solid => [
            [["▗", "▄"], ["▐", "▟"]][usize::from(up)][usize::from(left)],
            [["▖", "▄"], ["▌", "▙"]][usize::from(up)][usize::from(right)],
        ],
        Skin::Lined(&[across, upright, corners @ ..], _) => {
            let junction = match (up, down, left, right) {
                (false, false, ..) => across,
                (.., false, false) => upright,
                (false, _, false, _) => corners[0],
                (false, ..) => corners[1],
                (_, _, true, _) => corners[2],
                _ => corners[3],
            };
            [junction, if right { across } else { " " }]
        }
        Skin::Beaded(bead, _) => [bead, if right { "─" } else { " " }],
    }
}

fn small_tail(skin: Skin, joins: Joins) -> [&'static str; 2] {
    match (skin, joins.all()) {
        (Skin::Solid, [true, ..]) => ["▝", "▌"],
        (Skin::Solid, [_, true, ..]) => [" ", "▖"],
        (Skin::Solid, [.., true, _]) => ["▂", "▁"],
        (Skin::Solid, _) => ["▁", "▂"],
        (_, [.., true]) => ["·", "─"],
        _ => ["·", " "],
    }
}
