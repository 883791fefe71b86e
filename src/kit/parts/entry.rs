//! A field for a move that is written, such as an answer or a guess.

use maud::{Markup, html};
use ratatui::{layout::Rect, symbols::border};

use crate::{
    base::{Refusal, refuse, text},
    engine::{MatchTime, Scene},
    kit::stage::{GameCommand, Keys, Part, Redraw, Reply, Space, Speech},
    ui::{
        Canvas, Drawing, Hint, Ink, KeyAction, Press, TextField,
        keys::{BACK, CONFIRM, PLAY, REFUSED, TIME_UP},
        shortened,
    },
};

/// From this long before time runs out, the room is told of each letter.
const LAST_CALL_MS: u64 = 1000;
const WIDEST: i32 = 78;

/// Cleaned as chat is, with its case kept.
pub fn read_writing(typed: &str, longest: usize) -> Result<String, Refusal> {
    let writing = text::tidy(typed);
    match text::length(&writing) {
        0 => refuse!(Invalid: "There is nothing written in that"),
        length if length > longest => {
            refuse!(Limit: "That has {length} characters, and the most is {longest}")
        }
        _ => Ok(writing),
    }
}

pub struct Entry {
    command: &'static GameCommand,
    label: &'static str,
    button: &'static str,
    longest: usize,
    /// For text that must have a certain form.
    example: Option<&'static str>,
    /// When what it holds is sent by itself.
    due: Option<MatchTime>,
    field: TextField,
    /// The field as it was last sent, in case that is refused.
    sent: Option<TextField>,
    /// While the field is put down, the room has the keys.
    is_put_down: bool,
    /// What takes it up again.
    key: &'static KeyAction,
    /// Whether it has been typed in since its last draft.
    has_changed: bool,
}

impl Entry {
    pub const KEYS: Keys = Keys { actions: &[PLAY], ..Keys::NONE };

    /// It sends the `command` and the text. The labels are in lower case: "your answer", "send".
    pub fn new(
        command: &'static GameCommand,
        label: &'static str,
        button: &'static str,
        longest: usize,
    ) -> Self {
        let field = TextField::new(longest);
        Self {
            command,
            label,
            button,
            longest,
            example: None,
            due: None,
            field,
            sent: None,
            is_put_down: false,
            key: &PLAY,
            has_changed: false,
        }
    }

    pub fn such_as(self, example: &'static str) -> Self {
        Self { example: Some(example), ..self }
    }

    /// For a field that is not the player's main task. It is put down until that key is pressed.
    pub fn taken_up_by(self, key: &'static KeyAction) -> Self {
        Self { key, is_put_down: true, ..self }
    }

    /// Whatever it holds at that time is the player's move.
    pub fn sent_at(self, due: Option<MatchTime>) -> Self {
        Self { due, ..self }
    }

    fn line(&self) -> Option<String> {
        let text = self.field.value();
        (!text.trim().is_empty()).then(|| self.command.with(text))
    }
}

impl Part for Entry {
    fn fit(&self, space: Space) -> Option<Space> {
        let space = Space { width: (space.width - 2).min(WIDEST), ..space };
        space.rows(3).or(space.rows(1))
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let (label, is_typing) = (text::capitalised(self.label), self.is_typing());
        canvas.on_click(self.is_put_down.then_some(Press::Action(*self.key)));
        let ink = if is_typing { Ink::FOCUS } else { Ink::QUIET };
        let (mut row, lead) = match canvas.height {
            3.. if is_typing => (canvas.frame(border::ROUNDED, &label, ink), "> ".into()),
            3.. => (canvas.quiet_frame(&label), "> ".into()),
            _ => (canvas.rows(0, 1), format!("{label}: ")),
        };
        let x = row.text(0, 0, &lead, ink);
        if self.is_put_down && self.field.value().is_empty() {
            let key = row.key_for(*self.key);
            row.text(x, 0, &shortened(&format!("press {key}"), row.width - x), ink);
            return;
        }
        self.field.draw(&mut row.part(x, 0, row.width - x, 1), is_typing);
    }

    fn html(&mut self, _: &Scene, drawing: &mut Drawing) -> Markup {
        let label = text::capitalised(self.label);
        html! {
            // The script sends the text after the command, and empties the field once that is accepted.
            form.move-line.sends-itself[self.due.is_some()] id={ "entry-" (drawing.moment) }
                data-word=(self.command.name()) method="dialog"
            {
                input aria-label=(label) placeholder=(label) maxlength=(self.longest) dir="auto" required
                    autocomplete="off" autocapitalize="none" enterkeyhint="send";
                button.primary { (text::capitalised(self.button)) }
            }
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        let (command, label) = (self.command.name(), self.label);
        speech.instruct(match self.example {
            Some(example) => format!("Type {command} and {label}, such as: {command} {example}"),
            None => format!("Type {command} and {label}."),
        });
    }

    fn wanted_rows(&self, window: Space) -> i32 {
        if window.height >= 30 { 3 } else { 1 }
    }

    fn succeed(&mut self, old: &mut dyn Part, _: Rect, is_same_moment: bool) -> Redraw {
        if let Some(old) = old.downcast_mut::<Self>().filter(|_| is_same_moment) {
            std::mem::swap(&mut self.field, &mut old.field);
            (self.is_put_down, self.has_changed) = (old.is_put_down, old.has_changed);
        }
        Redraw::Whole
    }

    fn press(&mut self, press: Press, _: &Scene) -> Reply {
        match (press, self.is_put_down) {
            // The text stays, since its writer may yet finish it.
            (Press::Action(TIME_UP), _) => {
                self.has_changed = false;
                return Reply::Draft(self.line());
            }
            (Press::Action(key), true) if key == *self.key => self.is_put_down = false,
            (Press::Action(BACK), false) => self.is_put_down = true,
            (Press::Typed(key), false) => {
                self.field.key(key);
                self.has_changed = true;
            }
            (Press::Action(CONFIRM), false) => {
                if let Some(line) = self.line() {
                    self.sent =
                        Some(std::mem::replace(&mut self.field, TextField::new(self.longest)));
                    self.is_put_down = *self.key != PLAY;
                    return Reply::Line(line);
                }
            }
            (Press::Action(REFUSED), false) if let Some(sent) = self.sent.take() => {
                self.field = sent
            }
            _ => return Reply::Ignored,
        }
        Reply::Redraw
    }

    fn hints(&self) -> Vec<Hint> {
        if self.is_put_down {
            return vec![self.key.labelled(self.command.name())];
        }
        vec![CONFIRM.labelled(self.button), BACK.labelled("chat and menu")]
    }

    fn is_typing(&self) -> bool {
        !self.is_put_down
    }

    fn last_call(&self) -> Option<MatchTime> {
        let due = self.due.filter(|_| self.has_changed)?;
        Some(MatchTime(due.0.saturating_sub(LAST_CALL_MS)))
    }

    /// As long as it takes, so that whatever shows it is tried with that.
    #[cfg(test)]
    fn offers(&self) -> Vec<(String, Vec<Press>)> {
        let longest = |words: &str| words.chars().cycle().take(self.longest).collect::<String>();
        let offer = |text: String| {
            let take_up = Vec::from_iter(self.is_put_down.then_some(Press::Action(*self.key)));
            let presses =
                [take_up, super::number::typing(&text), vec![Press::Action(CONFIRM)]].concat();
            (self.command.with(text), presses)
        };
        if let Some(example) = self.example {
            return vec![offer(example.into())];
        }
        let texts = ('a'..='z').map(|letter| longest(&format!("w{letter}mble in the mud, ")));
        texts.map(offer).collect()
    }
}
