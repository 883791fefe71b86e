//! Phrases and drawings that came one from another, side by side to choose among.

use maud::{Markup, html};
use ratatui::layout::Rect;

use super::{
    picture::Picture,
    raster::{EDGES, draw_sheet, sheet_within},
    svg,
};
use crate::{
    engine::Scene,
    kit::{
        parts::{Player, picker::Picker},
        stage::{GameCommand, Part, Redraw, Reply, Space, Speech},
    },
    ui::{
        Canvas, Drawing, Hint, Hue, Ink, Lettering, Needs, Press,
        keys::{ARROWS, DOWN, LEFT, RIGHT, UP},
        rows_of,
    },
};

const FEWEST_PICTURE_ROWS: i32 = 3;
/// Each of two columns has a phrase over its drawing. A fifth link goes under them both.
const IN_COLUMNS: usize = 4;
/// A window with this many rows has room for phrases in large letters.
const LARGE_FROM: i32 = 36;
const LARGE_ROWS: i32 = 3;

pub enum Shown {
    Phrase(String),
    Drawing(Picture),
}

pub struct ChainLink {
    pub shown: Shown,
    /// With the votes that it has won, as `gained`.
    pub maker: Player,
    pub is_open: bool,
    pub is_chosen: bool,
}

impl ChainLink {
    fn caption(&self, at: usize) -> String {
        let caption = format!("{number}. by {name}", number = at + 1, name = self.maker.name);
        match self.maker.gained {
            0 => caption,
            votes => format!("{caption} +{votes}"),
        }
    }
}

/// Up to five links, of which the first is a phrase.
pub struct Chain {
    command: &'static GameCommand,
    links: Vec<ChainLink>,
    picker: Picker,
}

impl Chain {
    /// Choosing a link sends the `command` and its number, from 1.
    pub fn new(command: &'static GameCommand, links: Vec<ChainLink>) -> Self {
        Self { command, links, picker: Picker::default() }
    }

    fn is_open(&self) -> bool {
        self.links.iter().any(|link| link.is_open)
    }

    /// Each link's column and row, and its size.
    fn places(&self, space: Space) -> Option<Vec<(i32, i32, Space)>> {
        let columns = self.links.len().min(IN_COLUMNS).div_ceil(2).max(1) as i32;
        let width = space.width / columns;
        let large_rows = if space.height >= LARGE_FROM { LARGE_ROWS } else { 0 };
        let words_rows = |at: usize, width: i32| {
            let Some(link) = self.links.get(at) else { return 0 };
            rows_of(&link.caption(at), width - 1)
                + match &link.shown {
                    Shown::Phrase(text) => rows_of(text, width - 1) + large_rows,
                    Shown::Drawing(_) => 0,
                }
        };
        let (top, captions) = (
            words_rows(0, width).max(words_rows(2, width)),
            words_rows(1, width).max(words_rows(3, width)),
        );
        let bottom = words_rows(IN_COLUMNS, space.width);
        let spare = space.height - top - captions - bottom;
        let middle = captions + sheet_within(width - EDGES, spare).1;
        let place = |at: usize| match at {
            IN_COLUMNS.. => (0, top + middle, Space::new(space.width, bottom)),
            _ if at.is_multiple_of(2) => (at as i32 / 2 * width, 0, Space::new(width, top)),
            _ => (at as i32 / 2 * width, top, Space::new(width, middle)),
        };
        (spare >= FEWEST_PICTURE_ROWS).then(|| (0..self.links.len()).map(place).collect())
    }

    fn draw_link(&self, place: &mut Canvas, at: usize) {
        let link = &self.links[at];
        let ink = match link {
            _ if link.is_chosen => Hue::Green.fill().bold(),
            _ if self.picker.cursor == Some(at) => Ink::FOCUS.reversed(),
            _ => link.maker.hue.ink(),
        };
        let mut words = place.part(0, 0, place.width - 1, place.height);
        let y = words.centred_paragraph(0, &link.caption(at), ink);
        match &link.shown {
            Shown::Phrase(text) => {
                let spare = words.height - y - rows_of(text, words.width);
                let large = Lettering::fitting(text, words.width, spare.min(LARGE_ROWS));
                let rows = large.as_ref().map_or(0, Lettering::height);
                large.iter().for_each(|it| it.draw(&mut words.rows(y, rows), Ink::BOLD));
                words.centred_paragraph(y + rows, text, Ink::BOLD);
            }
            Shown::Drawing(picture) => {
                let (columns, rows) = sheet_within(place.width - EDGES, place.height - y);
                draw_sheet(&mut place.rows(y, rows).middle(columns + EDGES, rows), picture);
            }
        }
    }
}

impl Part for Chain {
    fn fit(&self, space: Space) -> Option<Space> {
        // All of the height, so that it is laid out in the same way when it is drawn.
        self.places(space).map(|_| space)
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let places = self.places(Space::of(canvas)).unwrap_or_default();
        let height = places.iter().map(|(_, y, size)| y + size.height).max().unwrap_or(0);
        let mut middle = canvas.middle(canvas.width, height);
        for (at, (x, y, size)) in places.into_iter().enumerate() {
            let mut place = middle.part(x, y, size.width, size.height);
            place.on_click(self.links[at].is_open.then_some(Press::Pick(at)));
            self.draw_link(&mut place, at);
        }
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        let inside = |at: usize, link: &ChainLink| {
            html! {
                small class=(link.maker.hue.class()) { bdi { (link.caption(at)) } }
                @match &link.shown {
                    Shown::Phrase(text) => bdi translate="no" { (text) },
                    Shown::Drawing(picture) => (svg::paper("A drawing", None, html! { @for mark in svg::marks(picture) { (mark) } })),
                }
            }
        };
        html! {
            ol.chain tabindex="0" aria-label="The chain" { @for (at, link) in self.links.iter().enumerate() { li {
                @if self.is_open() {
                    button name="pick" value=(at) aria-pressed=(link.is_chosen)
                        aria-disabled=[(!link.is_open).then_some("true")] data-cursor[self.picker.cursor == Some(at)]
                    { (inside(at, link)) }
                } @else { div { (inside(at, link)) } }
            } } }
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        if self.is_open() && speech.is_awaited() {
            let command = self.command.name();
            speech.instruct(format!("Type {command} and its number."));
        }
    }

    fn side_width(&self, _: Space) -> Option<i32> {
        Some(0)
    }

    fn needs(&self, width: i32, usual: Needs) -> Needs {
        Needs { comfortable_height: (width / 3).max(26), ..usual }
    }

    fn succeed(&mut self, old: &mut dyn Part, _: Rect, is_same_moment: bool) -> Redraw {
        if let Some(old) = old.downcast_mut::<Self>().filter(|_| is_same_moment) {
            self.picker = old.picker;
        }
        Redraw::Whole
    }

    fn press(&mut self, press: Press, _: &Scene) -> Reply {
        if !self.is_open() {
            return Reply::Ignored;
        }
        let count = self.links.len();
        let moved_to = match press {
            Press::Action(DOWN | RIGHT) => Some(self.picker.next(count)),
            Press::Action(UP | LEFT) => Some(self.picker.previous(count)),
            _ => None,
        };
        self.picker.press(press, moved_to, count, self.command)
    }

    fn point_at(&mut self, number: usize) {
        self.picker.point_at(number, self.links.len());
    }

    fn hints(&self) -> Vec<Hint> {
        if !self.is_open() {
            return Vec::new();
        }
        self.picker.hints(self.command, Hint::of(ARROWS, "choose"))
    }

    #[cfg(test)]
    fn offers(&self) -> Vec<(String, Vec<Press>)> {
        let mut offers = Vec::new();
        for ((at, _), digit) in
            self.links.iter().enumerate().zip('1'..).filter(|((_, it), _)| it.is_open)
        {
            let presses = [Press::Pick(at), Press::Typed(crate::term::Key::Char(digit))];
            offers.extend(presses.map(|press| (self.command.with(at + 1), vec![press])));
        }
        offers
    }
}
