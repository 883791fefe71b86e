//! A move that is dialled before it is made: an amount of one of a few kinds, such as a bid.

use maud::{Markup, html};
use ratatui::layout::Rect;

use crate::{
    base::text::capitalised,
    engine::Scene,
    kit::stage::{GameCommand, Keys, Part, Redraw, Reply, Space},
    term::Key,
    ui::{
        Canvas, Drawing, Hint, Hue, Ink, Press,
        keys::{ARROWS, DOWN, LEFT, PLAY, RIGHT, UP},
    },
};

const SEND_WIDTH: i32 = 17;
/// A window this wide and high has keys of three rows.
const LARGE_FROM: Space = Space::new(90, 30);

pub struct Kind {
    /// What is typed for it, and what follows the amount in the line.
    pub digit: u8,
    /// For a screen reader.
    pub label: String,
    pub picture: Markup,
    /// `None` if no amount of it is allowed.
    pub least: Option<u32>,
}

pub struct Stepper {
    command: &'static GameCommand,
    kinds: Vec<Kind>,
    most: u32,
    in_words: fn(u32, u8) -> String,
    is_open: bool,
    /// The index of the kind that the player chose, which may no longer be allowed.
    chosen: Option<usize>,
    /// Until the player raises it, the amount is the least of whichever kind is chosen.
    raised: Option<u32>,
}

impl Stepper {
    pub const fn keys(digits: &'static str, advice: &'static str) -> Keys {
        Keys { actions: &[LEFT, UP, DOWN, RIGHT, PLAY], typed: digits, advice, ..Keys::NONE }
    }

    /// It sends the `command`, the amount and the kind's digit. `in_words` names those two on its
    /// button. A stepper that is not open keeps its place, so that nothing moves under a finger.
    pub fn new(
        command: &'static GameCommand,
        kinds: Vec<Kind>,
        most: u32,
        in_words: fn(u32, u8) -> String,
        is_open: bool,
    ) -> Self {
        Self { command, kinds, most, in_words, is_open, chosen: None, raised: None }
    }

    fn amount_of(&self, at: usize) -> Option<u32> {
        let least = self.kinds.get(at)?.least?;
        Some(self.raised.unwrap_or(least).min(self.most).max(least))
    }

    /// The amount and the kind's index. It starts on the lowest move, and is `None` if there is none.
    fn dialled(&self) -> Option<(u32, usize)> {
        let with_amount = |at| Some((self.amount_of(at)?, at));
        self.chosen.and_then(with_amount).or((0..self.kinds.len()).filter_map(with_amount).min())
    }

    fn line(&self, amount: u32, at: usize) -> String {
        self.command.with(format!("{amount} {}", self.kinds[at].digit))
    }

    fn label(&self) -> String {
        let verb = capitalised(self.command.name());
        match self.dialled() {
            Some((amount, at)) => {
                format!("{verb} {bid}", bid = (self.in_words)(amount, self.kinds[at].digit))
            }
            None => verb,
        }
    }

    /// Less, the amount, more and each kind, with a column after each.
    fn dial_width(&self, key_width: i32) -> i32 {
        (3 + self.kinds.len() as i32) * (key_width + 1)
    }

    fn draw_key(&self, place: &mut Canvas, text: &str, press: Option<Press>, ink: Ink) {
        let ink = if self.is_open && self.dialled().is_some() { ink } else { Ink::QUIET };
        place.on_click(press);
        place.fill(" ", ink);
        place.centred(place.height / 2, text, ink);
    }
}

impl Part for Stepper {
    fn fit(&self, space: Space) -> Option<Space> {
        if space.width >= LARGE_FROM.width && space.height >= 3 {
            return space.rows(3);
        }
        space.rows(if space.width >= self.dial_width(3) + SEND_WIDTH { 1 } else { 2 })
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let (amount, chosen) = self.dialled().unzip();
        let mut keys = vec![
            ("-".into(), Some(Press::Action(DOWN)), Hue::Cyan.fill()),
            (format!("{}×", amount.unwrap_or(0)), None, Ink::FOCUS),
            ("+".into(), Some(Press::Action(UP)), Hue::Cyan.fill()),
        ];
        for (at, kind) in self.kinds.iter().enumerate() {
            let (text, ink) = match kind.least {
                _ if chosen == Some(at) => (format!("[{}]", kind.digit), Hue::Cyan.fill().bold()),
                Some(_) => (kind.digit.to_string(), Ink::BOLD),
                None => (kind.digit.to_string(), Ink::QUIET),
            };
            keys.push((text, Some(Press::Pick(at)), ink));
        }
        let (width, height) = if canvas.height == 3 { (7, 3) } else { (3, 1) };
        let (dial, is_stacked) = (self.dial_width(width), canvas.height == 2);
        let left = (canvas.width - dial - if is_stacked { 0 } else { SEND_WIDTH }) / 2;
        for (at, (text, press, ink)) in (0..).zip(keys) {
            let mut place = canvas.part(left + at * (width + 1), 0, width, height);
            self.draw_key(&mut place, &text, press, ink);
        }
        let mut send = match is_stacked {
            true => canvas.part(left, 1, dial - 1, 1),
            false => canvas.part(left + dial, 0, SEND_WIDTH, height),
        };
        self.draw_key(&mut send, &self.label(), Some(Press::Action(PLAY)), Hue::Gold.fill().bold());
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        let (amount, chosen) = self.dialled().unzip();
        let is_off = !self.is_open || amount.is_none();
        html! {
            div.stepper role="group" aria-label={ "Your " (self.command.name()) } {
                div.kinds { @for (at, kind) in self.kinds.iter().enumerate() {
                    button name="pick" value=(at) aria-label=(kind.label) aria-pressed=(chosen == Some(at))
                        disabled[is_off || kind.least.is_none()] { (kind.picture) }
                } }
                div.dial {
                    button name="move" value=(DOWN.name) aria-label="Fewer" disabled[is_off] { "−" }
                    b { (amount.unwrap_or(0)) }
                    button name="move" value=(UP.name) aria-label="More" disabled[is_off] { "+" }
                }
                button.primary name="move" value=(PLAY.name) disabled[is_off] { (self.label()) }
            }
        }
    }

    fn wanted_rows(&self, window: Space) -> i32 {
        if window.holds(LARGE_FROM) { 3 } else { 0 }
    }

    /// What was dialled outlasts the others' moves.
    fn succeed(&mut self, old: &mut dyn Part, _: Rect, _: bool) -> Redraw {
        if let Some(old) = old.downcast_mut::<Self>() {
            (self.chosen, self.raised) = (old.chosen, old.raised);
        }
        Redraw::Whole
    }

    fn press(&mut self, press: Press, _: &Scene) -> Reply {
        let Some((amount, at)) = self.dialled() else { return Reply::Ignored };
        let (wanted, new_amount) = match press {
            Press::Action(PLAY) => return Reply::Line(self.line(amount, at)),
            Press::Action(UP) => (Some(at), Some(amount + 1)),
            Press::Action(DOWN) => (Some(at), Some(amount.saturating_sub(1))),
            Press::Action(LEFT) => (at.checked_sub(1), None),
            Press::Action(RIGHT) => (Some(at + 1), None),
            Press::Pick(picked) => (Some(picked), None),
            Press::Typed(Key::Char(digit @ '0'..='9')) => {
                (self.kinds.iter().position(|kind| kind.digit == digit as u8 - b'0'), None)
            }
            _ => return Reply::Ignored,
        };
        if let Some(new_amount) = new_amount {
            self.raised = (Some(new_amount) > self.kinds[at].least).then_some(new_amount);
        }
        self.chosen = wanted.filter(|&wanted| self.amount_of(wanted).is_some()).or(Some(at));
        Reply::Redraw
    }

    fn hints(&self) -> Vec<Hint> {
        if !self.is_open || self.dialled().is_none() {
            return Vec::new();
        }
        vec![PLAY.labelled(self.command.name()), Hint::of(ARROWS, "change")]
    }

    #[cfg(test)]
    fn offers(&self) -> Vec<(String, Vec<Press>)> {
        let mut offers = Vec::new();
        for (at, kind) in self.kinds.iter().enumerate().filter(|_| self.is_open) {
            let Some(amount) = self.amount_of(at) else { continue };
            let (typed, play) =
                (super::number::typing(&kind.digit.to_string())[0], Press::Action(PLAY));
            offers.push((self.line(amount, at), vec![Press::Pick(at), play]));
            offers.push((
                self.line(self.most.min(amount + 1), at),
                vec![typed, Press::Action(UP), play],
            ));
        }
        offers
    }
}
