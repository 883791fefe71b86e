//! Drawing, for any game that has it: strokes, the [`Sheet`] that they go on, and a [`Gallery`].

mod chain;
mod fill;
mod gallery;
mod one_stroke;
mod pencil;
mod picture;
mod raster;
mod svg;
mod tools;

use maud::{Markup, html};
use ratatui::layout::{Position, Rect};

pub use self::{
    chain::{Chain, ChainLink, Shown},
    gallery::{Exhibit, Gallery},
    one_stroke::OneStroke,
    picture::{Colour, Easel, Edit, Pen, Picture, Point},
    raster::in_letters,
};
use self::{
    pencil::{Pencil, Tool},
    picture::SHEET,
    raster::{EDGES, draw_sheet, sheet_within},
};
use super::stage::{GameCommand, Part, Redraw, Reply, Space, Speech};
use crate::{
    engine::Scene,
    ui::{
        Canvas, Drawing, Hint, Hue, Ink, Needs, Press,
        drawing::tiles,
        keys::{ARROWS, PLAY},
        rows_of, width_of,
    },
};

const FEWEST_ROWS: i32 = 6;
/// For the word, the players and their guesses.
const COLUMNS_BESIDE: i32 = 36;
/// With this many columns left for the stage, the chat keeps its panel.
const WIDE_ENOUGH: i32 = 120;
/// For the clock, the word, and a field or the tools.
const OTHER_ROWS: i32 = 7;

/// A finished picture, as large as fits, at the top of the canvas.
pub fn draw_alone(canvas: &mut Canvas, picture: &Picture) {
    let (columns, rows) = sheet_within(canvas.width - EDGES, canvas.height);
    if rows >= FEWEST_ROWS {
        draw_sheet(&mut canvas.rows(0, rows).middle(columns + EDGES, rows), picture);
    }
}

/// A finished picture, which needs no style sheet.
pub fn in_svg(label: &str, picture: &Picture) -> Markup {
    svg::paper(label, None, html! { @for mark in svg::marks(picture) { (mark) } })
}

/// Gives the later scene's picture, if nothing else on the stage would change.
type Follower = fn(&Scene, &Scene) -> Option<Picture>;

pub struct Sheet {
    picture: Picture,
    follower: Follower,
    notice: Option<String>,
    /// Only the drawer has a pencil.
    pencil: Option<Pencil>,
    can_undo: bool,
    spelled_out_by: Option<&'static GameCommand>,
}

impl Sheet {
    /// Each is read as an [`Edit`].
    pub const COMMANDS: &[GameCommand] = &[
        pencil::LINE,
        pencil::MORE,
        pencil::FILL,
        tools::COLOUR,
        tools::WIDTH,
        tools::UNDO,
        tools::CLEAR,
    ];
    /// Each is read as a [`OneStroke`].
    pub const ONE_STROKE_COMMANDS: &[GameCommand] =
        &[one_stroke::LINE, one_stroke::BEGIN, pencil::MORE, one_stroke::DONE];

    pub fn new(picture: Picture, follower: Follower) -> Self {
        Self {
            picture,
            follower,
            notice: None,
            pencil: None,
            can_undo: false,
            spelled_out_by: None,
        }
    }

    /// For a picture that nobody is drawing on.
    pub fn still(picture: Picture) -> Self {
        Self::new(picture, |_, _| None)
    }

    /// Says why there is no picture.
    pub fn with_notice(self, notice: String) -> Self {
        Self { notice: Some(notice), ..self }
    }

    /// For someone who may draw on it.
    pub fn with_pen(self, pen: Pen, can_undo: bool) -> Self {
        Self { pencil: Some(Pencil::new(pen, Tool::Pen)), can_undo, ..self }
    }

    /// For someone who may add one stroke to it, and has no tools.
    pub fn with_one_stroke(self, pen: Pen) -> Self {
        Self { pencil: Some(Pencil::new(pen, Tool::OneStroke)), ..self }
    }

    /// Tells someone in plain lines of the command that answers with [`in_letters`].
    pub fn spelled_out_by(self, command: &'static GameCommand) -> Self {
        Self { spelled_out_by: Some(command), ..self }
    }

    fn pencil_with_tools(&self) -> Option<&Pencil> {
        self.pencil.as_ref().filter(|pencil| pencil.tool != Tool::OneStroke)
    }

    fn tool_rows(&self, width: i32) -> i32 {
        match self.pencil_with_tools() {
            None => 0,
            Some(_) if width < tools::ONE_ROW_FROM => 2,
            Some(_) => 1,
        }
    }

    /// The paper's columns and rows, over any tools.
    fn paper_within(&self, space: Space) -> (i32, i32) {
        sheet_within(space.width - EDGES, space.height - self.tool_rows(space.width))
    }
}

impl Part for Sheet {
    fn fit(&self, space: Space) -> Option<Space> {
        let ((columns, rows), tool_rows) = (self.paper_within(space), self.tool_rows(space.width));
        let tool_columns = match tool_rows {
            0 => 0,
            1 => tools::ONE_ROW_FROM,
            _ => tools::WIDTH_OF_TWO_ROWS.min(space.width),
        };
        (rows >= FEWEST_ROWS)
            .then(|| Space::new((columns + EDGES).max(tool_columns), rows + tool_rows))
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let (columns, rows) = self.paper_within(Space::of(canvas));
        let left = (canvas.width - columns) / 2;
        draw_sheet(&mut canvas.part(left - 1, 0, columns + EDGES, rows), &self.picture);
        let mut paper = canvas.part(left, 0, columns, rows);
        if let Some(notice) = &self.notice {
            let width = width_of(notice).min(columns - 4);
            let rows = rows_of(notice, width);
            paper.dialog("", width, rows, Hue::Grey).paragraph(0, notice, Ink::PLAIN);
        }
        if let Some(pencil) = &mut self.pencil {
            pencil.draw_on(&mut paper);
        }
        if let Some(pencil) = self.pencil_with_tools() {
            let mut under = canvas.part(1, rows, canvas.width - 1, canvas.height - rows);
            tools::draw(&mut under, pencil.pen, pencil.tool == Tool::Fill);
        }
    }

    fn html(&mut self, _: &Scene, drawing: &mut Drawing) -> Markup {
        drawing.marks = svg::marks(&self.picture);
        if let Some(pencil) = self.pencil_with_tools() {
            drawing.below.0 += &tools::html(pencil.pen, pencil.tool == Tool::Fill, self.can_undo).0;
        }
        let inside = html! {
            g #marks {}
            @if let Some(pencil) = &self.pencil { (pencil.html()) }
        };
        let easel = html! {
            div.easel {
                (svg::paper("The drawing", self.pencil.as_ref().map(|it| it.command().name()), inside))
                @if let Some(notice) = &self.notice { p { bdi { (notice) } } }
            }
        };
        tiles(SHEET.0 as f32 / SHEET.1 as f32, easel)
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        if let Some(notice) = &self.notice {
            speech.say(notice.clone());
        }
        if self.pencil.as_ref().is_some_and(|pencil| pencil.tool == Tool::OneStroke) {
            let (width, height) = SHEET;
            speech.instruct(format!(
                "Type {command} and its points, on a sheet of {width} by {height}, such as: {command} 20,20 200,150",
                command = one_stroke::LINE.name()
            ));
        }
        if let Some(command) = self.spelled_out_by {
            speech
                .instruct(format!("Type {command} to see it in letters.", command = command.usage));
        }
    }

    fn worth(&self, size: Space) -> i32 {
        self.paper_within(size).1
    }

    fn needs(&self, width: i32, usual: Needs) -> Needs {
        let rows = sheet_within(width - COLUMNS_BESIDE, i32::MAX).1 + OTHER_ROWS;
        Needs { comfortable_height: rows.max(26), ..usual }
    }

    fn ideal_width(&self, most: Space) -> i32 {
        let widest = sheet_within(u16::MAX.into(), most.height).0 + EDGES + COLUMNS_BESIDE;
        if most.width >= WIDE_ENOUGH { widest.min(most.width) } else { widest }
    }

    fn succeed(&mut self, old: &mut dyn Part, _: Rect, is_same_moment: bool) -> Redraw {
        let old = old.downcast_mut::<Self>().filter(|_| is_same_moment);
        if let Some((new, old)) = self.pencil.as_mut().zip(old.and_then(|old| old.pencil.take())) {
            let pen = new.pen;
            *new = old;
            new.pen = pen;
        }
        Redraw::Whole
    }

    fn follow(&mut self, before: &Scene, after: &Scene, _: Rect) -> Option<Redraw> {
        self.picture = (self.follower)(before, after)?;
        // The footer says whether the pen is down, and is no part of the stage.
        let has_new_footer = self.pencil.as_ref().is_some_and(Pencil::has_risen_or_fallen);
        Some(if has_new_footer { Redraw::Screen } else { Redraw::Whole })
    }

    fn press(&mut self, press: Press, _: &Scene) -> Reply {
        let Some(pencil) = &mut self.pencil else { return Reply::Ignored };
        match tools::line_for(press, pencil.pen).filter(|_| pencil.tool != Tool::OneStroke) {
            Some(line) => {
                // Whoever takes the eraser expects to rub with it, and not to fill.
                if line == tools::COLOUR.with(Colour::White) {
                    pencil.tool = Tool::Pen;
                }
                Reply::Line(line)
            }
            None => pencil.press(press, self.picture.last()),
        }
    }

    fn drag(&mut self, cells: &[Position], begins: bool) -> Reply {
        self.pencil.as_mut().map_or(Reply::Ignored, |pencil| pencil.drag(cells, begins))
    }

    fn hints(&self) -> Vec<Hint> {
        let Some(pencil) = &self.pencil else { return Vec::new() };
        let pen = PLAY.labelled(match pencil.tool {
            Tool::Fill => "fill here",
            _ if pencil.is_down => "lift pen",
            _ => "pen down",
        });
        let mouse = if pencil.tool == Tool::Fill { "or click" } else { "or drag the mouse" };
        vec![Hint::of(ARROWS, mouse), pen]
    }

    #[cfg(test)]
    fn offers(&self) -> Vec<(String, Vec<Press>)> {
        let mut offers: Vec<_> = self.pencil.iter().flat_map(Pencil::offers).collect();
        if let Some(pencil) = self.pencil_with_tools() {
            offers.extend(tools::offers(pencil.pen, self.can_undo));
        }
        offers
    }
}
