//! One thing on a stage, in every medium.

use std::any::Any;

use maud::Markup;
use ratatui::layout::{Position, Rect};

use super::Speech;
use crate::{
    base::Refusal,
    engine::{MatchTime, Scene},
    ui::{Canvas, Drawing, Hint, Needs, Press},
};

/// In a terminal's columns and rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Space {
    pub width: i32,
    pub height: i32,
}

impl Space {
    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    pub fn of(canvas: &Canvas) -> Self {
        Self::new(canvas.width, canvas.height)
    }

    pub fn holds(self, other: Self) -> bool {
        other.width <= self.width && other.height <= self.height
    }

    /// So many of its rows, if it has them.
    pub fn rows(self, height: i32) -> Option<Self> {
        (height <= self.height).then_some(Self { height, ..self })
    }
}

/// What a part makes of a key, a click or a tap.
pub enum Reply {
    Ignored,
    Redraw,
    /// It now fits other sizes, so the window must be shared out again.
    Resize,
    /// One of the game's lines.
    Line(String),
    /// The line to send if time runs out, in place of any earlier one.
    Draft(Option<String>),
    Refuse(Refusal),
}

/// What must be drawn again.
pub enum Redraw {
    Nothing,
    /// Places on the screen. The part still fits the sizes that it did.
    Only(Vec<Rect>),
    Whole,
    /// The footer too, which is no part of the stage.
    Screen,
}

/// A game's own picture needs only `fit`, `draw` and `html`. The kit's parts also take keys.
pub trait Part: Any + Send + Sync {
    /// The most that it can make use of. `None` if even its least does not fit.
    fn fit(&self, space: Space) -> Option<Space>;

    /// On a canvas of a size that [`Self::fit`] gave.
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene);

    /// `drawing` is for what a browser needs besides the markup.
    fn html(&mut self, scene: &Scene, drawing: &mut Drawing) -> Markup;

    /// In plain lines, and to a screen reader.
    fn speak(&self, _scene: &Scene, _speech: &mut Speech) {}

    /// How many of a window's rows it should have before the main part grows.
    fn wanted_rows(&self, _window: Space) -> i32 {
        0
    }

    /// How wide the column at the side should be, if that costs the main part nothing.
    fn wanted_columns(&self, _window: Space) -> i32 {
        0
    }

    /// How well a board shows at a size that it fits, for choosing between layouts.
    fn worth(&self, size: Space) -> i32 {
        size.width * size.height
    }

    /// The columns that the rest have beside a main part, if the layout must not choose. With 0 they
    /// go over and under it, which suits text, and it then gives way to their large letters.
    fn side_width(&self, _window: Space) -> Option<i32> {
        None
    }

    /// What a main part asks of the window, if not the usual.
    fn needs(&self, _width: i32, usual: Needs) -> Needs {
        usual
    }

    /// The columns that a main part could use, of the most that the chat would leave it.
    fn ideal_width(&self, _most: Space) -> i32 {
        0
    }

    /// The rows that a main part takes before the chat and the status have any.
    fn ideal_height(&self, _most: Space) -> i32 {
        0
    }

    /// Takes the place of a part that was drawn in `area`, and keeps whatever should outlast that.
    fn succeed(&mut self, _old: &mut dyn Part, _area: Rect, _is_same_moment: bool) -> Redraw {
        Redraw::Whole
    }

    /// A main part takes a new scene by itself, if nothing else on the stage would change. No stage
    /// is then built.
    fn follow(&mut self, _before: &Scene, _after: &Scene, _area: Rect) -> Option<Redraw> {
        None
    }

    fn press(&mut self, _press: Press, _scene: &Scene) -> Reply {
        Reply::Ignored
    }

    /// A browser's focus is on the thing with that number, so any cursor goes there.
    fn point_at(&mut self, _number: usize) {}

    /// A terminal's mouse has gone over these cells with its button down. It `begins` as that is pressed,
    /// and has no cells as that is let go.
    fn drag(&mut self, _cells: &[Position], _begins: bool) -> Reply {
        Reply::Ignored
    }

    /// The footer's hints. A part that keeps Esc from the room gives a hint for that too.
    fn hints(&self) -> Vec<Hint> {
        Vec::new()
    }

    /// Whether its text field has the keys, in place of the game's.
    fn is_typing(&self) -> bool {
        false
    }

    /// Whether two taps in quick succession are both meant. Otherwise they count as one.
    fn takes_quick_taps(&self) -> bool {
        false
    }

    /// When it must be sent [`TIME_UP`](crate::ui::keys::TIME_UP), or what has been typed will be lost.
    fn last_call(&self) -> Option<MatchTime> {
        None
    }

    /// Each move that it offers: its line, and the presses that make it.
    #[cfg(test)]
    fn offers(&self) -> Vec<(String, Vec<Press>)> {
        Vec::new()
    }
}

impl dyn Part {
    pub fn downcast_mut<P: Part>(&mut self) -> Option<&mut P> {
        (self as &mut dyn Any).downcast_mut()
    }
}
