//! Making lines, with a terminal's mouse or with the keys. A browser's script makes a finger's.

use maud::{Markup, html};
use ratatui::layout::{Position, Rect};

use super::{
    one_stroke,
    picture::{Colour, Edit, PAPER, Pen, Point, SHEET, Stroke},
    svg::css,
    tools::FILL_KEY,
};
use crate::{
    base::Refusal,
    kit::{
        Reading,
        stage::{GameCommand, Keys, Reply},
    },
    ui::{Canvas, Ink, KeyAction, Press, keys::*},
};

pub const LINE: GameCommand = GameCommand::new(
    "line X,Y X,Y ...",
    "draw a line, from 0,0 at the top left to 255,191",
    |text, _| Ok(Reading::act(Edit::Line(read_points(text)?))),
)
.by(Keys {
    actions: &[LEFT, UP, DOWN, RIGHT, FIRST, LAST, PAGE_UP, PAGE_DOWN, PLAY],
    advice: "Draw by dragging the mouse. Or move with the arrows, and put the pen down or lift \
                 it with Space: Home, End, PgUp and PgDn go diagonally. 1 to 8 are the colours, and 9 erases.",
    ..Keys::NONE
});

pub const MORE: GameCommand =
    GameCommand::new("more X,Y ...", "go on with the last line", |text, _| {
        Ok(Reading::act(Edit::More(read_points(text)?)))
    });

pub const FILL: GameCommand =
    GameCommand::new("fill X,Y", "fill the space around that point", |text, _| {
        Ok(Reading::act(Edit::Fill(text.parse()?)))
    })
    .by(Keys { actions: &[FILL_KEY], ..Keys::NONE });

pub fn read_points(text: &str) -> Result<Vec<Point>, Refusal> {
    text.split_whitespace().map(str::parse).collect()
}

fn say(command: &GameCommand, points: &[Point]) -> Reply {
    Reply::Line(command.with(points.iter().map(Point::to_string).collect::<Vec<_>>().join(" ")))
}

/// What a touch of the sheet does.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Pen,
    Fill,
    /// The only one of the turn, which lifting the pen ends.
    OneStroke,
}

#[derive(Default)]
pub struct Pencil {
    pub pen: Pen,
    pub tool: Tool,
    /// Where the sheet was last drawn.
    sheet: Rect,
    /// `None` until a key moves it.
    tip: Option<Point>,
    pub is_down: bool,
    was_drawn_down: bool,
    is_dragging: bool,
}

fn direction(action: KeyAction) -> Option<(i32, i32)> {
    Some(match action {
        LEFT => (-1, 0),
        RIGHT => (1, 0),
        UP => (0, -1),
        DOWN => (0, 1),
        FIRST => (-1, -1),
        PAGE_UP => (1, -1),
        LAST => (-1, 1),
        PAGE_DOWN => (1, 1),
        _ => return None,
    })
}

impl Pencil {
    pub fn new(pen: Pen, tool: Tool) -> Self {
        Self { pen, tool, ..Self::default() }
    }

    /// What a touch sends first.
    pub fn command(&self) -> &'static GameCommand {
        match self.tool {
            Tool::Pen => &LINE,
            Tool::Fill => &FILL,
            Tool::OneStroke => &one_stroke::BEGIN,
        }
    }

    fn lift(&self) -> Reply {
        match self.tool {
            Tool::OneStroke => Reply::Line(one_stroke::DONE.name().into()),
            Tool::Pen | Tool::Fill => Reply::Redraw,
        }
    }

    /// Whether the pen has been lifted or put down since it was last drawn.
    pub fn has_risen_or_fallen(&self) -> bool {
        self.is_down != self.was_drawn_down
    }

    /// The middle of a cell's upper pixel, which may be off the sheet.
    fn point_in(&self, cell: Position) -> Point {
        let x = i32::from(cell.x) - i32::from(self.sheet.x);
        let y = i32::from(cell.y) - i32::from(self.sheet.y);
        let columns = i32::from(self.sheet.width).max(1);
        let rows = i32::from(self.sheet.height).max(1);
        Point::nearest((2 * x + 1) * SHEET.0 / (2 * columns), (4 * y + 1) * SHEET.1 / (4 * rows))
    }

    pub fn drag(&mut self, cells: &[Position], begins: bool) -> Reply {
        if cells.is_empty() && std::mem::take(&mut self.is_dragging) {
            return self.lift();
        } else if begins {
            self.is_dragging = false;
        } else if self.tool == Tool::Fill {
            return Reply::Ignored;
        }
        // A drag that begins beside the sheet draws from where it comes onto it.
        let is_off = |cell: &&Position| !self.is_dragging && !self.sheet.contains(**cell);
        let points: Vec<_> = cells.iter().skip_while(is_off).map(|&it| self.point_in(it)).collect();
        if points.is_empty() {
            return Reply::Ignored;
        }
        (self.tip, self.is_down) = (None, false);
        let goes_on = std::mem::replace(&mut self.is_dragging, true);
        say(if goes_on { &MORE } else { self.command() }, &points)
    }

    /// `last` is the picture's last stroke.
    pub fn press(&mut self, press: Press, last: Option<&Stroke>) -> Reply {
        let tip = self.tip.unwrap_or(Point::CENTRE);
        match press {
            Press::Action(action) if let Some((across, down)) = direction(action) => {
                // One column of a terminal, or in a browser about as far.
                let columns = if self.sheet.is_empty() { 52 } else { i32::from(self.sheet.width) };
                let step = (SHEET.0 + columns - 1) / columns;
                let to = Point::nearest(tip.x() + across * step, tip.y() + down * step);
                self.tip = Some(to);
                let goes_on = |it: &Stroke| it.pen == self.pen && it.points.last() == Some(&tip);
                match self.is_down && to != tip {
                    false => Reply::Redraw,
                    true if last.is_some_and(goes_on) => say(&MORE, &[to]),
                    true => say(self.command(), &[tip, to]),
                }
            }
            Press::Action(FILL_KEY) if self.tool != Tool::OneStroke => {
                self.tool = if self.tool == Tool::Fill { Tool::Pen } else { Tool::Fill };
                self.is_down = false;
                Reply::Redraw
            }
            Press::Action(PLAY) if self.tool == Tool::Fill => say(&FILL, &[tip]),
            Press::Action(PLAY) => {
                (self.tip, self.is_down) = (Some(tip), !self.is_down);
                if self.is_down { say(self.command(), &[tip]) } else { self.lift() }
            }
            _ => Reply::Ignored,
        }
    }

    /// Notes where the sheet is, and marks the tip on it.
    pub fn draw_on(&mut self, sheet: &mut Canvas) {
        (self.sheet, self.was_drawn_down) = (sheet.area(), self.is_down);
        if let Some(tip) = self.tip {
            let (x, y) = (tip.x() * sheet.width / SHEET.0, tip.y() * sheet.height / SHEET.1);
            let colour =
                Some(self.pen.colour).filter(|&it| it != Colour::White).unwrap_or_default();
            let ink = if sheet.look().has_colour() {
                Ink::exact(colour.rgb(), PAPER)
            } else {
                Ink::PLAIN
            };
            sheet.text(x, y, if self.is_down { "●" } else { "+" }, ink.bold());
        }
    }

    /// The script shows a finger's stroke in `.wet`, until the server's copy has come.
    pub fn html(&self) -> Markup {
        html! {
            g.wet stroke=(css(self.pen.colour)) stroke-width=(self.pen.width.units()) {}
            @if let Some(tip) = self.tip { circle cx=(tip.x()) cy=(tip.y()) r="4" stroke="#111" {} }
        }
    }

    #[cfg(test)]
    pub fn offers(&self) -> Vec<(String, Vec<Press>)> {
        let (dot, play) =
            (self.command().with(self.tip.unwrap_or(Point::CENTRE)), Press::Action(PLAY));
        let mut offers = vec![(dot, vec![play])];
        if self.tool == Tool::OneStroke {
            offers.push((one_stroke::DONE.name().into(), vec![play, play]));
        }
        offers.retain(|_| !self.is_down);
        offers
    }
}
