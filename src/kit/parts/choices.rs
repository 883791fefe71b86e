//! A numbered list to choose from, such as a ballot.

use maud::{Markup, html};
use ratatui::{layout::Rect, symbols::border};

use super::picker::Picker;
use crate::{
    base::{Refusal, refuse},
    engine::Scene,
    kit::stage::{GameCommand, Keys, Part, Redraw, Reply, Space, Speech},
    ui::{
        Canvas, Drawing, Hint, Hue, Ink, Needs, Press,
        keys::{CHOOSE, DOWN, PLAY, UP},
        rows_of, width_of,
    },
};

/// The cursor, a mark and a number go before each choice.
const INDENT: i32 = 6;
const WIDEST_CARD: i32 = 84;
const TWO_COLUMNS_FROM: i32 = 72;
const FEWEST_ROWS: i32 = 4;
/// What usually goes above and below the list.
const OTHER_ROWS: i32 = 5;

/// Reads a choice's number, and gives its index. `advice` is for anything else.
pub fn read_choice(typed: &str, advice: &str) -> Result<usize, Refusal> {
    match typed.parse::<usize>() {
        Ok(number @ 1..) => Ok(number - 1),
        _ => refuse!(Invalid: "{advice}"),
    }
}

#[derive(PartialEq)]
pub struct Choice {
    pub text: String,
    /// Whether it is the viewer's own, which they cannot choose.
    pub is_own: bool,
    pub is_gone: bool,
    pub is_chosen: bool,
}

impl Choice {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_own: false, is_gone: false, is_chosen: false }
    }

    fn can_be_chosen(&self) -> bool {
        !self.is_own && !self.is_gone
    }
}

/// From the most roomy to the least.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    Cards { columns: i32, padding: i32 },
    List { gap: i32 },
}

pub struct Choices {
    command: &'static GameCommand,
    /// For a screen reader.
    title: &'static str,
    choices: Vec<Choice>,
    is_open: bool,
    picker: Picker,
}

impl Choices {
    pub const KEYS: Keys = Keys {
        actions: &[UP, DOWN, PLAY],
        typed: "0123456789",
        advice: "To choose, type a number, click, or use the arrows and Enter.",
        ..Keys::NONE
    };

    /// Choosing sends the `command` and the choice's number, from 1. Nobody can unless it `is_open`.
    pub fn new(
        command: &'static GameCommand,
        title: &'static str,
        choices: impl IntoIterator<Item = Choice>,
        is_open: bool,
    ) -> Self {
        let choices = choices.into_iter().collect();
        Self { command, title, choices, is_open, picker: Picker::default() }
    }

    /// Without this there is no cursor until a key is pressed, so that a late Enter chooses nothing.
    pub fn starting_on_first(mut self) -> Self {
        self.picker.cursor = Some(0);
        self
    }

    fn rows_of(&self, at: usize, width: i32) -> i32 {
        rows_of(&self.choices[at].text, width - INDENT)
    }

    fn list_width(&self, width: i32) -> i32 {
        let widest = self.choices.iter().map(|it| width_of(&it.text)).max().unwrap_or(0);
        (widest + INDENT + 1).max(28).min(width)
    }

    fn size(&self, style: Style, width: i32) -> Space {
        let count = self.choices.len();
        match style {
            Style::Cards { columns, padding } => {
                let card = (width / columns).min(WIDEST_CARD);
                let text = (0..count).map(|at| self.rows_of(at, card - 3)).max().unwrap_or(1);
                let down = (count as i32 + columns - 1) / columns;
                Space::new(card * columns, (text + 2 + 2 * padding) * down)
            }
            Style::List { gap } => {
                let width = self.list_width(width);
                let rows: i32 = (0..count).map(|at| self.rows_of(at, width) + gap).sum();
                Space::new(width, rows - gap)
            }
        }
    }

    /// `None` if they fit only by scrolling.
    fn style(&self, space: Space) -> Option<Style> {
        let most_columns = if space.width >= TWO_COLUMNS_FROM { 2 } else { 1 };
        let cards =
            |padding| (1..=most_columns).map(move |columns| Style::Cards { columns, padding });
        let mut styles = cards(1).chain(cards(0)).chain([1, 0].map(|gap| Style::List { gap }));
        styles.find(|&style| space.holds(self.size(style, space.width)))
    }

    fn ink(&self, at: usize) -> Ink {
        match &self.choices[at] {
            choice if choice.is_chosen => Hue::Green.fill().bold(),
            choice if !choice.can_be_chosen() => Ink::QUIET,
            _ if self.picker.cursor == Some(at) => Ink::FOCUS,
            _ => Ink::PLAIN,
        }
    }

    fn draw_choice(&self, place: &mut Canvas, at: usize) {
        let (choice, ink) = (&self.choices[at], self.ink(at));
        place.text(0, 0, if self.picker.cursor == Some(at) { "►" } else { " " }, Ink::FOCUS);
        let number = match self.picker.begun() {
            Some(begun) if begun == at + 1 => format!(" {begun:>2}_"),
            _ if choice.is_own => "you:".into(),
            _ => format!("{}{:>2}.", if choice.is_chosen { "●" } else { " " }, at + 1),
        };
        place.text(1, 0, &number, ink);
        place.part(INDENT, 0, place.width - INDENT, place.height).paragraph(0, &choice.text, ink);
    }

    fn draw_cards(&self, canvas: &mut Canvas, columns: i32, padding: i32) {
        let down = (self.choices.len() as i32 + columns - 1) / columns;
        let (width, height) = (canvas.width / columns, canvas.height / down);
        for (at, choice) in self.choices.iter().enumerate() {
            let (x, y) = (at as i32 / down * width, at as i32 % down * height);
            let mut card = canvas.part(x, y, width, height);
            card.on_click(Some(Press::Pick(at)));
            let (set, ink) = match choice {
                _ if choice.is_chosen => (border::DOUBLE, Hue::Green.ink()),
                _ if self.picker.cursor == Some(at) => (border::THICK, Ink::FOCUS),
                _ if !choice.can_be_chosen() => (border::ROUNDED, Ink::QUIET),
                _ => (border::ROUNDED, Hue::Violet.ink()),
            };
            let mut inside = card.frame(set, "", ink);
            self.draw_choice(&mut inside.part(0, padding, width - 3, height), at);
        }
    }

    /// Draws as many choices as fit, from wherever keeps the cursor in sight.
    fn draw_list(&self, canvas: &mut Canvas, gap: i32, scrolls: bool) {
        let (count, height) = (self.choices.len(), canvas.height - i32::from(scrolls));
        let rows: Vec<_> = (0..count).map(|at| self.rows_of(at, canvas.width)).collect();
        let cursor = self.picker.cursor.unwrap_or(0);
        let is_in_sight = |first: &usize| rows[*first..=cursor].iter().sum::<i32>() <= height;
        let mut y = 0;
        let first = (0..cursor).find(is_in_sight).unwrap_or(cursor);
        for (at, &own_rows) in rows.iter().enumerate().skip(first) {
            if y + own_rows > height {
                break;
            }
            let mut place = canvas.rows(y, own_rows);
            place.on_click(Some(Press::Pick(at)));
            self.draw_choice(&mut place, at);
            y += own_rows + gap;
        }
        if scrolls {
            canvas.centred(height, &format!("{count} in all: ↑↓ for more"), Ink::QUIET);
        }
    }
}

impl Part for Choices {
    fn fit(&self, space: Space) -> Option<Space> {
        match self.style(space) {
            Some(style) => Some(self.size(style, space.width)),
            None if space.height < FEWEST_ROWS => None,
            None => Some(Space::new(self.list_width(space.width), space.height)),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        match self.style(Space::of(canvas)) {
            _ if self.choices.is_empty() => {}
            Some(Style::Cards { columns, padding }) => self.draw_cards(canvas, columns, padding),
            Some(Style::List { gap }) => self.draw_list(canvas, gap, false),
            None => self.draw_list(canvas, 0, true),
        }
    }

    fn html(&mut self, _: &Scene, drawing: &mut Drawing) -> Markup {
        html! {
            ol.choices-list.crowd[self.choices.len() > 8] id={ "choices-" (drawing.moment) } tabindex="0" aria-label=(self.title) data-sound="call" {
                @for (at, choice) in self.choices.iter().enumerate() { li {
                    button name="pick" value=(at) aria-pressed=(choice.is_chosen) disabled[!self.is_open]
                        // The cursor passes over these, so they must still take the focus.
                        aria-disabled=[(!choice.can_be_chosen()).then_some("true")]
                        data-cursor[self.picker.cursor == Some(at)]
                    { b { (at + 1) } bdi translate="no" { (choice.text) } @if choice.is_own { small { "yours" } } }
                } }
            }
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        for (number, choice) in (1..).zip(&self.choices) {
            let mark = if choice.is_own { " (yours)" } else { "" };
            let line = format!("{number}. {}{mark}", choice.text);
            if choice.is_gone { speech.describe(line) } else { speech.say(line) }
        }
        if self.is_open && speech.is_awaited() {
            speech
                .instruct(format!("Type {command} and its number.", command = self.command.name()));
        }
    }

    fn side_width(&self, _: Space) -> Option<i32> {
        Some(0)
    }

    fn needs(&self, width: i32, usual: Needs) -> Needs {
        let rows = self.size(Style::List { gap: 0 }, width).height + OTHER_ROWS;
        Needs { comfortable_height: rows.max(usual.comfortable_height), ..usual }
    }

    fn succeed(&mut self, old: &mut dyn Part, _: Rect, is_same_moment: bool) -> Redraw {
        if let Some(old) = old.downcast_mut::<Self>().filter(|_| is_same_moment) {
            self.picker = old.picker;
        }
        Redraw::Whole
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Reply {
        let count = self.choices.len();
        if scene.replay || count == 0 {
            return Reply::Ignored;
        }
        let moved_to = match press {
            Press::Action(DOWN) => Some(self.picker.next(count)),
            Press::Action(UP) => Some(self.picker.previous(count)),
            _ => None,
        };
        self.picker.press(press, moved_to, count, self.command)
    }

    fn point_at(&mut self, number: usize) {
        self.picker.point_at(number, self.choices.len());
    }

    fn hints(&self) -> Vec<Hint> {
        if !self.is_open {
            return Vec::new();
        }
        self.picker.hints(self.command, CHOOSE)
    }

    #[cfg(test)]
    fn offers(&self) -> Vec<(String, Vec<Press>)> {
        let mut offers = Vec::new();
        for (at, choice) in self.choices.iter().enumerate() {
            if self.is_open && choice.can_be_chosen() {
                let typed = super::number::presses(at + 1, self.choices.len());
                offers.extend(
                    [vec![Press::Pick(at)], typed].map(|it| (self.command.with(at + 1), it)),
                );
            }
        }
        offers
    }
}
