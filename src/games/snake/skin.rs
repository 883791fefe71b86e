//! The patterns that snakes wear.

use super::grid::Cell;
use crate::{
    engine::{Scene, Seat, Slot},
    ui::Look,
};

/// A snake in colour is solid, and shows only the marks of an ornament.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skin {
    Solid,
    /// Tells the viewer's own snake from its rivals.
    Own,
    /// Lines: across, down, and the corners from the top left, clockwise.
    Lined(&'static [&'static str; 6], char),
    /// Beads on a string.
    Beaded(&'static str, char),
    /// Beads that show in colour too, and their name in the style sheet.
    Ornament(&'static str, &'static str, char),
}

/// They tell rivals apart where colour cannot. Each has a character that stands for it in ASCII.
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

/// The skins that achievements unlock.
const REWARDS: [Skin; 4] = [
    Skin::Ornament("▒", "scales", 'S'),
    Skin::Ornament("▲", "spikes", 'A'),
    Skin::Ornament("♥", "hearts", '3'),
    Skin::Ornament("$", "coins", '$'),
];

impl Skin {
    pub fn worn_by(scene: &Scene, seat: Seat) -> Option<Self> {
        let worn = scene.wears(seat, Slot::Skin)?;
        REWARDS.into_iter().find(|skin| skin.name() == Some(worn))
    }

    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Ornament(_, name, _) => Some(name),
            Self::Own => Some("own"),
            _ => None,
        }
    }

    /// Whether its pattern takes the place of a solid body, in cells too small to hold both.
    pub fn is_pattern(self, look: Look) -> bool {
        !look.has_colour() && !matches!(self, Self::Solid | Self::Own)
    }

    /// One character that stands for it.
    pub fn mark(self, has_unicode: bool) -> String {
        let (unicode, ascii) = match self {
            Self::Solid | Self::Own => ("▆", '#'),
            Self::Lined(&[mark, ..], ascii)
            | Self::Beaded(mark, ascii)
            | Self::Ornament(mark, _, ascii) => (mark, ascii),
        };
        if has_unicode { unicode.into() } else { ascii.into() }
    }

    /// In colour, every other cell has one. They belong to the cells, so a step need not move them.
    pub fn mark_on_solid_body(self, Cell(x, y): Cell, look: Look) -> Option<String> {
        let is_marked_cell = (x + y) % 2 == 0;
        match self {
            _ if self.is_pattern(look) => Some(self.mark(look.has_unicode())),
            Self::Ornament(..) if is_marked_cell => Some(self.mark(look.has_unicode())),
            Self::Own if is_marked_cell && look.has_colour() => Some("•".into()),
            _ => None,
        }
    }
}
