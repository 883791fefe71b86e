//! A picture, as strokes on a sheet.

use std::{fmt, str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};

use super::fill::{Patch, area_around};
use crate::{
    base::{Refusal, refuse, text::quoted, word_enum},
    ui::Hue,
};

pub const SHEET: (i32, i32) = (256, 192);
/// In a turn, counting those that were undone. A finger that never lifts makes about 3,600.
const MOST_POINTS: usize = 4000;
const MOST_STROKES: usize = 500;
/// A fill uses a point for each of its patches, and at least this many, since it is slow to work out.
const LEAST_FOR_A_FILL: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[i32; 2]")]
pub struct Point(u8, u8);

impl Point {
    pub const CENTRE: Self = Self(128, 96);

    /// The nearest one on the sheet.
    pub fn nearest(x: i32, y: i32) -> Self {
        Self(x.clamp(0, SHEET.0 - 1) as u8, y.clamp(0, SHEET.1 - 1) as u8)
    }

    pub fn x(self) -> i32 {
        self.0.into()
    }

    pub fn y(self) -> i32 {
        self.1.into()
    }
}

impl TryFrom<[i32; 2]> for Point {
    type Error = Refusal;

    fn try_from([x, y]: [i32; 2]) -> Result<Self, Refusal> {
        if !(0..SHEET.0).contains(&x) || !(0..SHEET.1).contains(&y) {
            refuse!(Invalid: "{x},{y} is off the sheet, which goes from 0,0 to 255,191");
        }
        Ok(Self::nearest(x, y))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.0, self.1)
    }
}

impl FromStr for Point {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text.split_once(',').map(|(x, y)| (x.parse(), y.parse())) {
            Some((Ok(x), Ok(y))) => [x, y].try_into(),
            _ => refuse!(Invalid: "{text} is not a point, such as 10,20", text = quoted(text)),
        }
    }
}

word_enum! {
    #[derive(Default)]
    pub enum Colour {
        #[default]
        Black = "black",
        Red = "red",
        Orange = "orange",
        Yellow = "yellow",
        Green = "green",
        Blue = "blue",
        Purple = "purple",
        Brown = "brown",
        /// The eraser.
        White = "white",
    }
}

pub const PAPER: u32 = 0xffffff;

impl Colour {
    /// The same in every theme and medium, so that all see one picture.
    pub fn rgb(self) -> u32 {
        [0x111111, 0xdd2222, 0xff8811, 0xf5d000, 0x119933, 0x1155ee, 0x9922bb, 0x884411, PAPER]
            [self as usize]
    }

    /// The nearest that a theme has, for a name that goes with a stroke.
    pub fn hue(self) -> Hue {
        use Hue::*;
        [Grey, Red, Orange, Gold, Green, Blue, Violet, Brown, Grey][self as usize]
    }
}

word_enum! {
    #[derive(Default)]
    pub enum Width {
        #[default]
        Thin = "thin",
        Thick = "thick",
    }
}

impl Width {
    /// In the sheet's units.
    pub fn units(self) -> i32 {
        match self {
            Self::Thin => 3,
            Self::Thick => 10,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pen {
    pub colour: Colour,
    pub width: Width,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stroke {
    #[serde(flatten)]
    pub pen: Pen,
    /// A fill has only the one that it spread from.
    pub points: Arc<[Point]>,
    /// What it covers, if it is a fill.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fill: Option<Arc<[Patch]>>,
}

impl Stroke {
    pub fn line(pen: Pen, points: Arc<[Point]>) -> Self {
        Self { pen, points, fill: None }
    }

    pub fn is_fill(&self) -> bool {
        self.fill.is_some()
    }
}

/// From the bottom up. A fill goes under the lines around it, which hide its rough edge, but stays
/// over earlier fills and whatever was erased.
pub fn layers(strokes: &[Stroke]) -> Vec<&Stroke> {
    let (mut layers, mut floor) = (Vec::new(), 0);
    for stroke in strokes {
        let at = if stroke.is_fill() { floor } else { layers.len() };
        layers.insert(at, stroke);
        if stroke.is_fill() || stroke.pen.colour == Colour::White {
            floor = at + 1;
        }
    }
    layers
}

/// Cheap to clone, since every copy of the game and every view has one.
pub type Picture = Arc<Vec<Stroke>>;

/// A drawer's move. A game's action holds it in an untagged variant, so that it is read as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Line(Vec<Point>),
    /// Goes on with the last line.
    More(Vec<Point>),
    Fill(Point),
    Colour(Colour),
    Width(Width),
    Undo,
    Clear,
}

impl Edit {
    /// Whether it puts anything on the sheet.
    pub fn is_mark(&self) -> bool {
        matches!(self, Self::Line(_) | Self::More(_) | Self::Fill(_))
    }
}

/// A picture that is being drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Easel {
    pub picture: Picture,
    pub pen: Pen,
    points_used: usize,
    /// What was there before it was cleared, so that a slip can be undone.
    cleared: Picture,
}

impl Easel {
    pub fn apply(&mut self, edit: Edit) -> Result<(), Refusal> {
        match edit {
            Edit::Line(points) => self.draw(&points, false)?,
            Edit::More(points) => self.draw(&points, true)?,
            Edit::Fill(point) => self.fill(point)?,
            Edit::Colour(colour) => self.pen.colour = colour,
            Edit::Width(width) => self.pen.width = width,
            Edit::Undo => self.undo()?,
            Edit::Clear if self.picture.is_empty() => {}
            Edit::Clear => self.cleared = std::mem::take(&mut self.picture),
        }
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.picture.is_empty() || !self.cleared.is_empty()
    }

    fn check_ink(&self, points: usize, is_new_stroke: bool) -> Result<(), Refusal> {
        if points > MOST_POINTS.saturating_sub(self.points_used) {
            refuse!(Limit: "You are out of ink: a turn has {MOST_POINTS} points");
        } else if is_new_stroke && self.picture.len() >= MOST_STROKES {
            refuse!(Limit: "A picture has up to {MOST_STROKES} strokes");
        }
        Ok(())
    }

    fn fill(&mut self, point: Point) -> Result<(), Refusal> {
        self.check_ink(LEAST_FOR_A_FILL, true)?;
        let area = area_around(point, &self.picture);
        if area.is_empty() {
            refuse!("That is on a line: fill the space beside it");
        }
        self.check_ink(area.len(), true)?;
        self.points_used += area.len().max(LEAST_FOR_A_FILL);
        let stroke = Stroke { pen: self.pen, points: [point].into(), fill: Some(area.into()) };
        Arc::make_mut(&mut self.picture).push(stroke);
        Ok(())
    }

    /// Begins a stroke, or `goes_on` with the last if the pen is the same.
    fn draw(&mut self, points: &[Point], goes_on: bool) -> Result<(), Refusal> {
        let last = self.picture.last().filter(|_| goes_on);
        let is_same_stroke = last.is_some_and(|stroke| stroke.pen == self.pen && !stroke.is_fill());
        if points.is_empty() {
            refuse!(Invalid: "A line needs a point, such as: line 10,20 30,40");
        }
        self.check_ink(points.len(), !is_same_stroke)?;
        self.points_used += points.len();
        let strokes = Arc::make_mut(&mut self.picture);
        match strokes.last_mut().filter(|_| is_same_stroke) {
            Some(stroke) => stroke.points = stroke.points.iter().chain(points).copied().collect(),
            None => strokes.push(Stroke::line(self.pen, points.into())),
        }
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        if !self.picture.is_empty() {
            Arc::make_mut(&mut self.picture).pop();
        } else if self.cleared.is_empty() {
            refuse!("There is nothing to undo");
        } else {
            self.picture = std::mem::take(&mut self.cleared);
        }
        Ok(())
    }
}
