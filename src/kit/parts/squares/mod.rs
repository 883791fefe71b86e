//! One player's own board of squares, as a puzzle has, and the keys that go with it. Its moves come
//! quickly, so no tap on it is ever held back.

mod board;
mod controller;
mod html;
mod keyboard;
mod numpad;
mod pointer;
mod ruled;
mod slider;
mod tiles;

use std::{
    any::Any,
    time::{Duration, Instant},
};

use maud::Markup;
use ratatui::layout::{Position, Rect};

use self::controller::Pad;
pub use self::{
    board::{Board, Face, Motion, Spot, Square},
    controller::Controller,
    keyboard::Keyboard,
    numpad::Numpad,
    pointer::Pointer,
    slider::Slider,
};
use crate::{
    engine::Scene,
    kit::stage::{Part, Redraw, Reply, Space, Speech},
    ui::{Canvas, Drawing, Hint, Hue, Needs, Press},
};

/// Between the board and a pad beside it.
const GAP: i32 = 2;
/// The header and a caption.
const OTHER_ROWS: i32 = 2;
const WIDE_FROM: i32 = 64;

#[derive(Default)]
pub struct Squares {
    board: Board,
    hue: Hue,
    controller: Option<Box<dyn Controller>>,
    /// The board in plain lines. Each is told when it changes.
    spoken: Vec<String>,
    /// Rises with each move that the squares' motions show.
    step: u32,
    is_moving: bool,
    /// When the last move was first drawn.
    moving_since: Option<Instant>,
    keeps_side_free: bool,
}

/// How the board and its pad share a terminal's space.
#[derive(Clone, Copy)]
struct Arrangement {
    /// From one square to the next.
    pitch: Space,
    board: Space,
    pad: Option<Pad>,
    is_pad_beside: bool,
}

impl Arrangement {
    fn size(self) -> Space {
        let (board, Some(pad)) = (self.board, self.pad.map(|pad| pad.size)) else {
            return self.board;
        };
        if self.is_pad_beside {
            Space::new(board.width + GAP + pad.width, board.height.max(pad.height))
        } else {
            Space::new(board.width.max(pad.width), board.height + 1 + pad.height)
        }
    }
}

impl Squares {
    pub fn new(columns: usize, hue: Hue, squares: impl IntoIterator<Item = Square>) -> Self {
        let squares = squares.into_iter().collect();
        let board = Board { columns, squares, longest_text: 1, ..Board::default() };
        Self { board, hue, ..Self::default() }
    }

    /// Rules it into boxes of that side.
    pub fn in_boxes(mut self, side: usize) -> Self {
        self.board.boxes = Some(side);
        self
    }

    /// For squares that may hold more than one character.
    pub fn holding(mut self, longest_text: usize) -> Self {
        self.board.longest_text = longest_text;
        self
    }

    pub fn read_as(mut self, lines: impl IntoIterator<Item = String>) -> Self {
        self.spoken.extend(lines);
        self
    }

    /// Reads out rows that have one character for each square, under the numbers of their columns.
    pub fn read_as_table(self, rows: &[String]) -> Self {
        let width = if self.board.columns > 10 { 3 } else { 2 };
        let numbers: String = (0..self.board.columns).map(|x| format!("{x:width$}")).collect();
        let row = |(y, row): (usize, &String)| {
            let squares: String = row.chars().map(|sign| format!("{sign:>width$}")).collect();
            format!("Row {y:2}:{squares}")
        };
        self.read_as([format!("Column:{numbers}")]).read_as(rows.iter().enumerate().map(row))
    }

    /// Its squares' motions are played whenever this number is new.
    pub fn at_step(self, step: u32) -> Self {
        Self { step, ..self }
    }

    /// Shows and says nothing of what the squares hold.
    pub fn covered(mut self) -> Self {
        self.board.squares.fill(Square::new("", Face::Covered, Hue::Slate));
        Self { spoken: Vec::new(), ..self }
    }

    pub fn played_with(mut self, controller: impl Controller) -> Self {
        self.board.cursor = controller.first_cursor(&self.board);
        Self { controller: Some(Box::new(controller)), ..self }
    }

    /// Leaves a column at the side for the rest of the stage, even if the board must be smaller.
    pub fn keeping_side_free(self, keeps_side_free: bool) -> Self {
        Self { keeps_side_free, ..self }
    }

    /// With the largest squares that fit, and then the largest keys.
    fn arrangement(&self, space: Space) -> Option<Arrangement> {
        let pads = self.controller.as_ref().map(|it| Pad::all_of(&**it, &self.board));
        let pads = pads.unwrap_or_default();
        let sizes = match self.board.boxes {
            Some(side) => ruled::sizes(&self.board, side),
            None => tiles::sizes(&self.board),
        };
        let mut ways = Vec::new();
        for (pitch, board) in sizes {
            let alone = Arrangement { pitch, board, pad: None, is_pad_beside: false };
            ways.extend(pads.is_empty().then_some(alone));
            for &pad in pads.iter().filter(|pad| pad.key.height <= pitch.height.max(2)) {
                let with_pad =
                    |is_pad_beside| Arrangement { pad: Some(pad), is_pad_beside, ..alone };
                ways.extend([false, true].map(with_pad));
            }
        }
        ways.into_iter().find(|way| space.holds(way.size()))
    }

    /// How long the last move has been under way. `None` once it is over.
    fn motion_time(&mut self, canvas: &mut Canvas) -> Option<Duration> {
        const FRAME: Duration = Duration::from_millis(30);
        let now = Instant::now();
        let time = now - *self.moving_since.get_or_insert(now);
        self.is_moving &= canvas.look().motion && time < tiles::motion_length(&self.board);
        if self.is_moving {
            canvas.repaint_after(FRAME);
        }
        self.is_moving.then_some(time)
    }
}

impl Part for Squares {
    fn fit(&self, space: Space) -> Option<Space> {
        self.arrangement(space).map(Arrangement::size)
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let Some(way) = self.arrangement(Space::of(canvas)) else { return };
        let (whole, board) = (way.size(), way.board);
        let (x, y) = match way.is_pad_beside {
            true => (0, (whole.height - board.height) / 2),
            false => ((whole.width - board.width) / 2, 0),
        };
        let mut place = canvas.part(x, y, board.width, board.height);
        let time = self.motion_time(&mut place);
        match self.board.boxes {
            Some(side) => ruled::draw(&mut place, &self.board, side, way.pitch, self.hue),
            None => tiles::draw(&mut place, &self.board, way.pitch, time),
        }
        if let Some((pad, controller)) = way.pad.zip(self.controller.as_deref()) {
            let Space { width, height } = pad.size;
            let (x, y) = match way.is_pad_beside {
                true => (board.width + GAP, (whole.height - height) / 2),
                false => ((whole.width - width) / 2, board.height + 1),
            };
            pad.draw(&mut canvas.part(x, y, width, height), controller, &self.board);
        }
    }

    fn html(&mut self, _: &Scene, drawing: &mut Drawing) -> Markup {
        if let Some(controller) = &self.controller {
            drawing.below.0 += &controller.html(&self.board).0;
        }
        html::board(&self.board, self.hue, self.step, self.controller.as_deref())
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        self.spoken.iter().for_each(|line| speech.say(line.clone()));
        if let Some(controller) = &self.controller {
            speech.instruct(controller.instruction());
        }
    }

    fn worth(&self, size: Space) -> i32 {
        self.arrangement(size).map_or(0, |way| way.pitch.width * way.pitch.height)
    }

    fn side_width(&self, window: Space) -> Option<i32> {
        let side = (window.width / 3 - 1).clamp(26, 40);
        (self.keeps_side_free && window.width >= WIDE_FROM).then_some(side)
    }

    fn needs(&self, width: i32, usual: Needs) -> Needs {
        let comfortable_height = if width >= WIDE_FROM { 21 } else { 24 };
        let least = (1..comfortable_height).find(|&it| self.fit(Space::new(width, it)).is_some());
        Needs { height: least.unwrap_or(usual.height) + OTHER_ROWS, comfortable_height, ..usual }
    }

    fn ideal_height(&self, most: Space) -> i32 {
        most.height - 1
    }

    fn succeed(&mut self, old: &mut dyn Part, _: Rect, _: bool) -> Redraw {
        let Some(old) = old.downcast_mut::<Self>() else { return Redraw::Whole };
        (self.is_moving, self.moving_since) = match self.step == old.step {
            true => (old.is_moving, old.moving_since),
            false => (self.step > old.step, None),
        };
        if let Some((controller, earlier)) = self.controller.as_mut().zip(old.controller.as_deref())
        {
            self.board.cursor = old.board.cursor;
            controller.succeed(earlier as &dyn Any, &mut self.board);
        }
        Redraw::Whole
    }

    fn press(&mut self, press: Press, _: &Scene) -> Reply {
        let Some(controller) = &mut self.controller else { return Reply::Ignored };
        controller.press(press, &mut self.board)
    }

    fn point_at(&mut self, number: usize) {
        if self.board.cursor.is_some() && number < self.board.squares.len() {
            self.board.cursor = Some(number);
        }
    }

    fn drag(&mut self, cells: &[Position], begins: bool) -> Reply {
        self.controller.as_mut().map_or(Reply::Ignored, |it| it.drag(cells, begins))
    }

    fn hints(&self) -> Vec<Hint> {
        self.controller.as_ref().map(|it| it.hints()).unwrap_or_default()
    }

    fn is_typing(&self) -> bool {
        self.controller.as_ref().is_some_and(|it| it.is_typing())
    }

    fn takes_quick_taps(&self) -> bool {
        true
    }

    #[cfg(test)]
    fn offers(&self) -> Vec<(String, Vec<Press>)> {
        self.controller.as_ref().map(|it| it.offers(&self.board)).unwrap_or_default()
    }
}
