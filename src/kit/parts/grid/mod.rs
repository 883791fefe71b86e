//! Grids of tiles, with one cursor among them all.

mod daubed;
mod html;
mod ruled;
mod spread;
mod tiles;
mod worded;

use std::any::Any;

use maud::{Markup, html};
use ratatui::layout::Rect;

use self::spread::Spread;
pub use self::{
    daubed::draw_disc,
    tiles::{Accent, Card, Grid, Tile},
};
use super::number::{Call, Number, Typed};
use crate::{
    engine::{MatchTime, Scene},
    kit::stage::{GameCommand, Keys, Part, Redraw, Reply, Space, Speech},
    term::Key,
    ui::{Canvas, Drawing, Hint, Ink, KeyAction, Needs, Press, keys::*},
};

/// What usually goes above and below a board.
const OTHER_ROWS: i32 = 4;

/// One grid's tiles, as whatever draws them needs them. Each is known by its index, from 0.
pub struct Spots<'a> {
    grid: &'a Grid,
    /// The number of its first tile, among those of all the grids.
    first: usize,
    is_own_turn: bool,
    /// `None` unless it is on this grid, and it is the viewer's turn.
    pub cursor: Option<usize>,
}

impl Spots<'_> {
    /// Makes a click anywhere on the canvas play that tile, unless it is on someone else's card.
    pub fn mark(&self, canvas: &mut Canvas, index: usize) {
        if self.grid.is_own() {
            canvas.on_click(Some(Press::Pick(self.first + index)));
        }
    }

    fn is_open(&self, index: usize) -> bool {
        self.is_own_turn && self.grid.tiles.get(index).is_some_and(|tile| tile.is_open)
    }

    /// A button that plays that tile. The `label` is for a screen reader.
    pub fn button(&self, index: usize, label: &str, class: &str, inside: Markup) -> Markup {
        html! {
            button class=(class) name="pick" value=(self.first + index) aria-label=(label)
                aria-disabled=[(!self.is_open(index)).then_some("true")] data-cursor[self.cursor == Some(index)]
            { (inside) }
        }
    }
}

/// A game's own way to show its one grid. Its methods are those of a [`Part`].
pub trait GridPicture: Any + Send + Sync {
    fn fit(&self, space: Space) -> Option<Space>;
    fn draw(&self, canvas: &mut Canvas, spots: &Spots);
    fn html(&self, spots: &Spots) -> Markup;
    fn describe(&self) -> Vec<String>;
    fn succeed(&mut self, _old: &dyn Any) {}
}

/// One or more grids, all of one shape. Their tiles are numbered from 0, one grid after another.
pub struct Grids {
    command: &'static GameCommand,
    grids: Vec<Grid>,
    picture: Option<Box<dyn GridPicture>>,
    /// What playing a tile is called, and an example of typing one.
    verb: (&'static str, &'static str),
    is_own_turn: bool,
    /// Names this layout of the tiles. They are read out whenever it changes.
    deal: Option<String>,
    cursor: Option<usize>,
    /// Grids to a row when they were last shown, which is how the arrows must move.
    per_row: usize,
    /// What was typed before a tile's name.
    letter: Option<char>,
    number: Number,
    /// The highest number that can be called out, and the latest that was.
    calls: Option<(u8, Option<u8>)>,
    call: Call,
}

impl Grids {
    /// `typed` has the characters of the tiles' names.
    pub const fn keys(typed: &'static str, advice: &'static str) -> Keys {
        Keys { actions: &[LEFT, UP, DOWN, RIGHT, PLAY], typed, advice, ..Keys::NONE }
    }

    /// Playing a tile sends the `command` and the tile's name.
    pub fn new(command: &'static GameCommand, grids: Vec<Grid>, is_own_turn: bool) -> Self {
        Self {
            command,
            per_row: grids.len().clamp(1, 3),
            grids,
            picture: None,
            verb: (PLAY.label, command.usage),
            is_own_turn,
            deal: None,
            cursor: None,
            letter: None,
            number: Number::default(),
            calls: None,
            call: Call::default(),
        }
    }

    pub fn drawn_as(self, picture: impl GridPicture) -> Self {
        Self { picture: Some(Box::new(picture)), ..self }
    }

    /// For the footer: what playing a tile is called, and what can be typed to do it.
    pub fn called(self, verb: &'static str, example: &'static str) -> Self {
        Self { verb: (verb, example), ..self }
    }

    /// For tiles that are laid out afresh during a match. They are read out whenever this is new.
    pub fn dealt(self, deal: impl ToString) -> Self {
        Self { deal: Some(deal.to_string()), ..self }
    }

    /// For tiles whose numbers are called out, which are typed as they are heard.
    pub fn called_out(self, highest: u8, latest: Option<u8>) -> Self {
        Self { calls: Some((highest, latest)), ..self }
    }

    fn card(&self) -> Option<&Card> {
        self.grids.first()?.card.as_ref()
    }

    /// The command's keys that play a tile.
    fn play_keys(&self) -> impl Iterator<Item = &'static KeyAction> + use<> {
        self.command.keys.actions.iter().filter(|key| !ARROWS.contains(key) && **key != ERASE)
    }

    /// The columns and rows of each grid.
    fn shape(&self) -> (usize, usize) {
        self.grids.first().map_or((1, 1), |grid| (grid.columns, grid.rows()))
    }

    /// A tile's grid, and its number in that.
    fn locate(&self, number: usize) -> (usize, usize) {
        let (columns, rows) = self.shape();
        (number / (columns * rows), number % (columns * rows))
    }

    fn is_live(&self, number: usize) -> bool {
        let (grid, tile) = self.locate(number);
        self.grids
            .get(grid)
            .is_some_and(|grid| grid.is_own() && !grid.is_dead && tile < grid.tiles.len())
    }

    /// The cursor's tile. It starts in the middle of the first live grid.
    fn cursor(&self) -> usize {
        let (columns, rows) = self.shape();
        let middles =
            (0..self.grids.len()).map(|grid| (grid * rows + rows / 2) * columns + columns / 2);
        self.cursor.into_iter().chain(middles).find(|&number| self.is_live(number)).unwrap_or(0)
    }

    fn spots(&self, at: usize) -> Spots<'_> {
        let (grid, is_own_turn, (on, index)) =
            (&self.grids[at], self.is_own_turn, self.locate(self.cursor()));
        let cursor = (is_own_turn && on == at).then_some(index);
        Spots { grid, first: at * grid.tiles.len(), is_own_turn, cursor }
    }

    /// The next live tile in a direction, going round at the edges.
    fn moved(&self, (dx, dy): (isize, isize)) -> usize {
        let ((columns, rows), from) = (self.shape(), self.cursor());
        let (grid, tile) = self.locate(from);
        let (across, down) =
            (self.per_row * columns, self.grids.len().div_ceil(self.per_row) * rows);
        let x = grid % self.per_row * columns + tile % columns;
        let y = grid / self.per_row * rows + tile / columns;
        let step = |distance: isize| {
            let x = (x as isize + dx * distance).rem_euclid(across as isize) as usize;
            let y = (y as isize + dy * distance).rem_euclid(down as isize) as usize;
            let grid = y / rows * self.per_row + x / columns;
            (grid * rows + y % rows) * columns + x % columns
        };
        (1..=across.max(down) as isize).map(step).find(|&to| self.is_live(to)).unwrap_or(from)
    }

    fn names(&self) -> impl Iterator<Item = String> {
        self.grids.iter().flat_map(|grid| grid.tiles.iter().map(|tile| grid.name_of(tile)))
    }

    fn play(&mut self, name: &str) -> Reply {
        let number = self.names().position(|it| it.eq_ignore_ascii_case(name));
        self.cursor = number.or(self.cursor);
        Reply::Line(self.command.with(name))
    }

    /// `None` if the press is no part of a call.
    fn type_call(&mut self, press: Press, now: MatchTime) -> Option<Reply> {
        let (highest, latest) = self.calls?;
        let number = match press {
            Press::Typed(Key::Char(typed)) if typed.is_ascii_alphanumeric() || typed == '-' => {
                let open = self.grids.iter().flat_map(|grid| &grid.tiles).filter(|it| it.is_open);
                let due: Vec<_> = open.filter_map(|tile| tile.number).chain(latest).collect();
                self.call.type_in(typed, now, highest, &due)
            }
            Press::Action(key)
                if self.call.time_left(now).is_some() && self.play_keys().any(|it| *it == key) =>
            {
                self.call.finish(now)
            }
            _ => {
                self.call.finish(now);
                return (press == Press::Action(ERASE)).then_some(Reply::Redraw);
            }
        };
        Some(number.map_or(Reply::Redraw, |number| self.play(&number.to_string())))
    }

    /// A letter goes to that grid. A digit plays on the grid whose letter came before it, or else on the cursor's.
    fn type_on_lettered(&mut self, typed: char, letter: Option<char>) -> Reply {
        let ((grid, tile), (columns, rows)) = (self.locate(self.cursor()), self.shape());
        if typed.is_ascii_digit() {
            if letter.is_some_and(|it| !it.is_ascii_alphabetic()) {
                let why = "That is not a square. Type a board's letter, then a digit";
                return Reply::Refuse(why.into());
            }
            let letter = letter.or(self.grids[grid].letter).map(String::from).unwrap_or_default();
            return self.play(&format!("{letter}{typed}"));
        }
        // "A-4" is still A4.
        self.letter = if typed == '-' { letter } else { Some(typed) };
        match self.grids.iter().position(|it| it.letter == Some(typed.to_ascii_uppercase())) {
            Some(grid) => self.cursor = Some(grid * columns * rows + tile),
            None => return Reply::Ignored,
        }
        Reply::Redraw
    }
}

impl Part for Grids {
    fn fit(&self, space: Space) -> Option<Space> {
        match &self.picture {
            Some(picture) => picture.fit(space),
            None => Spread::fitting(&self.grids, space).map(Spread::size),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        if let Some(picture) = &self.picture {
            picture.draw(canvas, &self.spots(0));
        } else if let Some(spread) = Spread::fitting(&self.grids, Space::of(canvas)) {
            self.per_row = spread.per_row as usize;
            spread.draw(canvas, self);
        }
        if let Some((digit, left)) = self.call.digit(scene.now).zip(self.call.time_left(scene.now))
        {
            let mut place = canvas.part(1, canvas.height - 1, 2, 1);
            place.text(0, 0, &format!("{digit}_"), Ink::FOCUS.reversed());
            place.repaint_after(left);
        }
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        match &self.picture {
            Some(picture) => picture.html(&self.spots(0)),
            None => html::grids(self),
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        let lines = match &self.picture {
            Some(picture) => picture.describe(),
            None => {
                let spoken = self.grids.iter().enumerate().filter(|(_, grid)| grid.is_own());
                spoken.flat_map(|(at, grid)| grid.describe(at)).collect()
            }
        };
        for (at, line) in lines.into_iter().enumerate() {
            match &self.deal {
                Some(deal) => speech.say_once(format!("tiles {deal} {at}"), line),
                None => speech.describe(line),
            }
        }
    }

    fn worth(&self, size: Space) -> i32 {
        match Spread::fitting(&self.grids, size).filter(|_| self.picture.is_none()) {
            Some(spread) => spread.worth(),
            None => size.width * size.height,
        }
    }

    fn needs(&self, width: i32, usual: Needs) -> Needs {
        if let Some(card) = self.card() {
            // Rows for three cards, with one over them and one under.
            let comfortable_height = if width < 78 || card.has_words() { 24 } else { 19 };
            let height = if width < 49 { 18 } else { 17 };
            return Needs { height, comfortable_height, ..Needs::USUAL };
        }
        let least =
            (1..=usual.comfortable_height).find(|&it| self.fit(Space::new(width, it)).is_some());
        Needs { width: 36, height: least.unwrap_or(usual.height) + OTHER_ROWS, ..usual }
    }

    /// Cards are in halls, where the chat is worth its width.
    fn ideal_width(&self, most: Space) -> i32 {
        let size = self.fit(Space { height: most.height - OTHER_ROWS, ..most });
        size.filter(|_| self.card().is_none()).map_or(0, |size| size.width)
    }

    fn succeed(&mut self, old: &mut dyn Part, area: Rect, _: bool) -> Redraw {
        let Some(old) = old.downcast_mut::<Self>() else { return Redraw::Whole };
        (self.cursor, self.letter, self.per_row) = (old.cursor, old.letter, old.per_row);
        (self.number, self.call) = (old.number, old.call);
        if let Some((picture, old)) = self.picture.as_mut().zip(old.picture.as_deref()) {
            picture.succeed(old);
        }
        if self.card().is_none() || self.is_own_turn != old.is_own_turn {
            return Redraw::Whole;
        }
        let spread =
            Spread::fitting(&self.grids, Space::new(area.width.into(), area.height.into()));
        let changes = spread.and_then(|spread| spread.changes(area, &old.grids, &self.grids));
        changes.map_or(Redraw::Whole, Redraw::Only)
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Reply {
        // Cards that mark themselves leave the keys to the room.
        let is_only_shown = self.card().is_some() && !self.is_own_turn;
        if !scene.playing() || self.grids.is_empty() || is_only_shown {
            return Reply::Ignored;
        }
        if let Some(reply) = self.type_call(press, scene.now) {
            return reply;
        }
        let letter = self.letter.take();
        if let (Press::Typed(key), Some(_)) = (press, self.grids[0].letter) {
            let typed = if let Key::Char(typed) = key { typed } else { '?' };
            return self.type_on_lettered(typed, letter);
        }
        let is_one_row = self.shape().1 == 1;
        let has_words = self.card().is_some_and(Card::has_words);
        let typed = self.number.press(press, self.names().count()).filter(|_| !has_words);
        let number = match (typed, press) {
            (Some(Typed::Whole(number)), _) => return self.play(&number.to_string()),
            (Some(Typed::Begun(number)), _) => {
                let named = self.names().position(|it| it == number.to_string());
                self.cursor = named.or(self.cursor);
                return Reply::Redraw;
            }
            (_, Press::Pick(number)) => number,
            (_, Press::Action(key)) if self.play_keys().any(|it| *it == key) => self.cursor(),
            (_, Press::Action(DOWN)) if is_one_row => self.cursor(),
            (_, Press::Action(way)) if let Some(at) = ARROWS.iter().position(|it| *it == way) => {
                self.cursor = Some(self.moved([(-1, 0), (0, -1), (0, 1), (1, 0)][at]));
                return Reply::Redraw;
            }
            _ => return Reply::Ignored,
        };
        let name = self.names().nth(number);
        match name {
            Some(name) if name.is_empty() => Reply::Redraw,
            Some(name) => self.play(&name),
            None => Reply::Ignored,
        }
    }

    fn point_at(&mut self, number: usize) {
        if self.is_live(number) {
            self.cursor = Some(number);
        }
    }

    fn hints(&self) -> Vec<Hint> {
        if !self.is_own_turn {
            return Vec::new();
        }
        let arrows = if self.shape().1 == 1 { &[LEFT, RIGHT] } else { ARROWS };
        let play = self.play_keys().next().unwrap_or(&PLAY).labelled(self.verb.0);
        // A footer shows only the first few, and everyone knows what arrows do on a card.
        match self.card() {
            Some(card) if card.has_words() => vec![play],
            Some(_) => vec![play.or_typing(self.verb.1)],
            None => vec![Hint::of(arrows, "move"), play.or_typing(self.verb.1)],
        }
    }

    #[cfg(test)]
    fn offers(&self) -> Vec<(String, Vec<Press>)> {
        let (tiles, mut offers) = (self.grids.iter().flat_map(|grid| &grid.tiles), Vec::new());
        for (number, (tile, name)) in tiles.zip(self.names()).enumerate() {
            let typed = match name.parse() {
                _ if self.card().is_some_and(Card::has_words) => vec![Press::Pick(number)],
                _ if self.calls.is_some() => super::number::typing(&name),
                Ok(number) => super::number::presses(number, self.names().count()),
                Err(_) => super::number::typing(&name.to_lowercase()),
            };
            if self.is_own_turn && tile.is_open {
                offers.extend(
                    [vec![Press::Pick(number)], typed].map(|it| (self.command.with(&name), it)),
                );
            }
        }
        offers
    }
}
