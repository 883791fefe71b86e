//! Numbered words on tiles, to point at: a table of words, or the names on a short ballot.

use maud::{Markup, html};
use ratatui::{layout::Rect, symbols::border};

use super::{picker::Picker, players::swatch};
use crate::{
    engine::Scene,
    kit::stage::{GameCommand, Keys, Part, Redraw, Reply, Space, Speech},
    ui::{
        Canvas, Drawing, Hint, Hue, Ink, Needs, Press,
        keys::{ARROWS, DOWN, LEFT, PLAY, RIGHT, UP},
        shortened, width_of,
    },
};

const MOST_COLUMNS: i32 = 5;
/// More than this are a table, which takes all the room that it is given.
const FEW: usize = 8;
const LARGEST_TILE: Space = Space::new(26, 7);
const FRAMED_ROWS: i32 = 3;
/// "25 A ●7", with its margins.
const WIDEST_LABEL: i32 = 10;
/// On a tile of one row, the number and a sign go before the word, and a mark after it.
const TRIM: i32 = 5;
/// For the header, the prompt, a caption, a field and the teams.
const OTHER_ROWS: i32 = 7;

#[derive(Default)]
pub struct WordTile {
    pub text: String,
    pub hue: Option<Hue>,
    /// The exact colour that the hue stands for, which a browser shows.
    pub swatch: Option<u32>,
    /// One character that says what the hue says, and the same in words.
    pub sign: Option<(&'static str, &'static str)>,
    /// It is out of play, and filled with its hue.
    pub is_turned: bool,
    pub is_newest: bool,
    /// How many are pointing at it.
    pub pointers: usize,
    pub is_chosen: bool,
    /// Whether the viewer can choose it.
    pub is_open: bool,
}

impl WordTile {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    fn ink(&self) -> Ink {
        match self.hue {
            Some(hue) if self.is_turned => hue.fill(),
            Some(hue) => hue.ink().bold(),
            None => Ink::BOLD,
        }
    }

    fn label(&self, at: usize) -> String {
        let sign = self.sign.map(|(sign, _)| format!(" {sign}")).unwrap_or_default();
        let pointers =
            if self.pointers > 0 { format!(" ●{}", self.pointers) } else { String::new() };
        format!("{}{sign}{pointers}", at + 1)
    }

    fn in_words(&self, at: usize) -> String {
        let (meaning, turned) = (self.sign.map(|(_, it)| it), self.is_turned.then_some("turned"));
        let facts: Vec<_> = meaning.into_iter().chain(turned).collect();
        match facts[..] {
            [] => format!("{}. {}", at + 1, self.text),
            _ => format!("{}. {} ({})", at + 1, self.text, facts.join(", ")),
        }
    }

    fn draw_framed(&self, canvas: &mut Canvas, at: usize, has_cursor: bool) {
        let (set, ink) = match self.hue {
            _ if has_cursor => (border::THICK, Ink::FOCUS),
            hue if self.is_chosen || self.is_newest => {
                (border::DOUBLE, hue.map_or(Ink::BOLD, Hue::ink))
            }
            hue => (border::ROUNDED, hue.map_or(Ink::QUIET, Hue::ink)),
        };
        let mut inside = canvas.frame(set, &self.label(at), ink);
        inside.fill(" ", self.ink());
        inside.centred((inside.height - 1) / 2, &self.text, self.ink());
    }

    fn draw_in_a_row(&self, canvas: &mut Canvas, at: usize, has_cursor: bool) {
        let number_ink = if has_cursor { Ink::FOCUS.reversed() } else { Ink::QUIET };
        canvas.text(0, 0, &format!("{:2}", at + 1), number_ink);
        canvas.text(2, 0, self.sign.map_or(" ", |(sign, _)| sign), self.ink());
        let x = if self.sign.is_some() { canvas.text(3, 0, " ", self.ink()) } else { 3 };
        let ink = if self.is_chosen { self.ink().underlined() } else { self.ink() };
        let x = canvas.text(x, 0, &shortened(&self.text, canvas.width - x), ink);
        if (self.pointers > 0 || self.is_chosen) && x < canvas.width {
            canvas.text(x, 0, "●", Hue::Green.ink().bold());
        }
    }
}

/// Where each tile goes.
struct Arrangement {
    places: Vec<(i32, i32, Space)>,
    size: Space,
}

pub struct WordTiles {
    command: &'static GameCommand,
    /// For a screen reader.
    title: &'static str,
    tiles: Vec<WordTile>,
    picker: Picker,
    /// Tiles to a row when they were last shown, which is how the arrows must move.
    columns: usize,
}

impl WordTiles {
    pub const KEYS: Keys = Keys {
        actions: &[LEFT, UP, DOWN, RIGHT, PLAY],
        typed: "0123456789",
        advice: "To choose, type a number, click, or use the arrows and Enter.",
        ..Keys::NONE
    };

    /// Choosing a tile sends the `command` and its number, from 1.
    pub fn new(
        command: &'static GameCommand,
        title: &'static str,
        tiles: impl IntoIterator<Item = WordTile>,
    ) -> Self {
        let tiles: Vec<_> = tiles.into_iter().collect();
        let columns = if tiles.len() > FEW { MOST_COLUMNS as usize } else { 2 };
        Self { command, title, tiles, picker: Picker::default(), columns }
    }

    fn is_open(&self) -> bool {
        self.tiles.iter().any(|tile| tile.is_open)
    }

    /// Tiles of one size, in as many columns as will hold the longest word.
    fn grid(&self, space: Space, is_framed: bool) -> Option<Arrangement> {
        let count = self.tiles.len() as i32;
        let longest = self.tiles.iter().map(|tile| width_of(&tile.text)).max()?;
        let least = if is_framed { longest.max(WIDEST_LABEL) + 2 } else { longest + TRIM };
        let columns = (space.width / least).min(MOST_COLUMNS).min(count);
        let rows = (count + columns - 1).checked_div(columns)?;
        let tallest = if self.tiles.len() > FEW { LARGEST_TILE.height } else { FRAMED_ROWS };
        let height = if is_framed { (space.height / rows).clamp(FRAMED_ROWS, tallest) } else { 1 };
        // An odd height keeps the word in the middle.
        let tile = Space::new(
            (space.width / columns).min(LARGEST_TILE.width.max(least)),
            (height - 1) | 1,
        );
        // Where rows are short, each frame's top takes the place of the bottom of the one over it.
        let overlap = i32::from(is_framed && rows * tile.height > space.height);
        let place =
            |at: i32| (at % columns * tile.width, at / columns * (tile.height - overlap), tile);
        let size = Space::new(columns * tile.width, rows * (tile.height - overlap) + overlap);
        space.holds(size).then(|| Arrangement { places: (0..count).map(place).collect(), size })
    }

    /// One after another, as the words of a paragraph.
    fn flow(&self, space: Space) -> Option<Arrangement> {
        let (mut places, mut x, mut y) = (Vec::new(), 0, 0);
        for tile in &self.tiles {
            let width = (width_of(&tile.text) + TRIM).min(space.width);
            if x + width > space.width {
                (x, y) = (0, y + 1);
            }
            places.push((x, y, Space::new(width, 1)));
            x += width;
        }
        Some(Arrangement { places, size: space.rows(y + 1)? })
    }

    fn arrange(&self, space: Space) -> Option<Arrangement> {
        let roomy = Space { width: space.width.min(MOST_COLUMNS * LARGEST_TILE.width), ..space };
        self.grid(roomy, true).or_else(|| self.grid(roomy, false)).or_else(|| self.flow(space))
    }
}

impl Part for WordTiles {
    fn fit(&self, space: Space) -> Option<Space> {
        Some(self.arrange(space)?.size)
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let Some(Arrangement { places, .. }) = self.arrange(Space::of(canvas)) else { return };
        self.columns = places.iter().filter(|(_, y, _)| *y == 0).count();
        for (at, (tile, (x, y, size))) in self.tiles.iter().zip(places).enumerate() {
            let mut place = canvas.part(x, y, size.width, size.height);
            place.on_click(tile.is_open.then_some(Press::Pick(at)));
            if size.height >= FRAMED_ROWS {
                tile.draw_framed(&mut place, at, self.picker.cursor == Some(at));
            } else {
                tile.draw_in_a_row(&mut place, at, self.picker.cursor == Some(at));
            }
        }
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        let tile = |at: usize, tile: &WordTile| {
            let class = html! {
                (tile.hue.map_or("blank", Hue::class)) @if tile.is_turned { " turned" } @if tile.is_newest { " newest" }
            };
            let inside = html! {
                small aria-hidden="true" { (tile.label(at)) @if let Some(rgb) = tile.swatch { " " (swatch(rgb)) } }
                bdi translate="no" { (tile.text) }
                @if let Some((_, meaning)) = tile.sign { i.unseen { " " (meaning) @if tile.is_turned { ", turned" } } }
            };
            html! { @if self.is_open() {
                // The cursor passes over closed tiles, so they must still take the focus.
                button class=(class) name="pick" value=(at) aria-pressed=(tile.is_chosen)
                    aria-disabled=[(!tile.is_open).then_some("true")] data-cursor[self.picker.cursor == Some(at)] { (inside) }
            } @else { div class=(class) { (inside) } } }
        };
        let newest = self.tiles.iter().position(|tile| tile.is_newest);
        html! {
            ol.word-tiles.many[self.tiles.len() > FEW] tabindex="0" aria-label=(self.title) {
                @for (at, it) in self.tiles.iter().enumerate() { li { (tile(at, it)) } }
            }
            @if let Some(at) = newest { i id={ "turned-" (at) } data-sound="call" hidden {} }
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        let all: Vec<_> = self.tiles.iter().enumerate().map(|(at, it)| it.in_words(at)).collect();
        let sentence = format!("{title}: {tiles}.", title = self.title, tiles = all.join(", "));
        // Each turning is an event, so the whole is news only when a hidden sign is first shown.
        let has_hidden_sign = self.tiles.iter().any(|it| it.sign.is_some() && !it.is_turned);
        let words: Vec<_> = self.tiles.iter().map(|tile| &*tile.text).collect();
        speech.say_once(format!("tiles {words:?} {has_hidden_sign}"), sentence);
        if self.is_open() && speech.is_awaited() {
            let command = self.command.name();
            speech.instruct(format!("Type {command} and its number."));
        }
    }

    fn wanted_rows(&self, window: Space) -> i32 {
        window.height / 4
    }

    fn side_width(&self, _: Space) -> Option<i32> {
        Some(0)
    }

    fn needs(&self, _: i32, usual: Needs) -> Needs {
        let rows =
            self.tiles.len().div_ceil(MOST_COLUMNS as usize) as i32 * FRAMED_ROWS + OTHER_ROWS;
        Needs { comfortable_height: rows.max(usual.comfortable_height), ..usual }
    }

    fn succeed(&mut self, old: &mut dyn Part, _: Rect, is_same_moment: bool) -> Redraw {
        if let Some(old) = old.downcast_mut::<Self>().filter(|_| is_same_moment) {
            (self.picker, self.columns) = (old.picker, old.columns);
        }
        Redraw::Whole
    }

    fn press(&mut self, press: Press, _: &Scene) -> Reply {
        if !self.is_open() {
            return Reply::Ignored;
        }
        let count = self.tiles.len();
        let moved = |by: usize| self.picker.cursor.map_or(0, |at| (at + by) % count);
        let moved_to = match press {
            Press::Action(RIGHT) => Some(moved(1)),
            Press::Action(LEFT) => Some(moved(count - 1)),
            Press::Action(DOWN) => Some(moved(self.columns)),
            Press::Action(UP) => Some(moved(count - self.columns)),
            _ => None,
        };
        self.picker.press(press, moved_to, count, self.command)
    }

    fn point_at(&mut self, number: usize) {
        self.picker.point_at(number, self.tiles.len());
    }

    fn hints(&self) -> Vec<Hint> {
        if !self.is_open() {
            return Vec::new();
        } else if self.picker.begun().is_some() {
            return self.picker.hints(self.command, Hint::of(ARROWS, "move"));
        }
        // The arrows and Enter are left to the help, so that a narrow footer has room for a button's key.
        vec![Hint::of(&[], self.command.name()).or_typing("1 2 3")]
    }

    #[cfg(test)]
    fn offers(&self) -> Vec<(String, Vec<Press>)> {
        let mut offers = Vec::new();
        for (at, _) in self.tiles.iter().enumerate().filter(|(_, tile)| tile.is_open) {
            let typed = super::number::presses(at + 1, self.tiles.len());
            offers.extend([vec![Press::Pick(at)], typed].map(|it| (self.command.with(at + 1), it)));
        }
        offers
    }
}
