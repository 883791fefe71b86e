//! Screens that ask for a few words, or show a few.

use async_trait::async_trait;
use futures::{FutureExt, future::BoxFuture};

use super::screen::{Next, Screen, Step, otherwise};
use crate::{
    term::Key,
    ui::{
        Canvas, Controls, Field, Hint, Hue, Ink, KeyAction,
        Press::{self, Action},
        keys::*,
        widgets::wrapped,
    },
};

pub const COPY: KeyAction =
    KeyAction::new("copy", &[Key::Char('c')], "copy", "copy it, if your terminal allows that");
pub const HANDOUT: &[KeyAction] = &[COPY, CONFIRM, BACK, QUIT];

pub fn form_controls() -> Controls {
    Controls::text(&[UP, DOWN, NEXT, PREVIOUS])
}

type Submit = Box<dyn Fn(Vec<String>) -> BoxFuture<'static, Next> + Send + Sync>;

pub struct Prompt {
    title: &'static str,
    explanation: String,
    fields: Vec<(&'static str, Field)>,
    current: usize,
    submit: Submit,
}

impl Prompt {
    /// `submit` gets `with`, and what was typed in each field.
    pub fn new<T: Clone + Send + Sync + 'static, F: Future<Output = Next> + Send + 'static>(
        title: &'static str,
        explanation: impl Into<String>,
        fields: Vec<(&'static str, Field)>,
        with: &T,
        submit: fn(T, Vec<String>) -> F,
    ) -> Self {
        let with = with.clone();
        let submit = Box::new(move |typed| submit(with.clone(), typed).boxed());
        Self { title, explanation: explanation.into(), fields, current: 0, submit }
    }
}

pub fn draw_form(
    canvas: &mut Canvas,
    title: &str,
    explanation: &str,
    fields: &[(&str, Field)],
    current: usize,
) {
    let width = (canvas.width - 4).min(56);
    let text_rows = wrapped(explanation, width).len() as i32;
    let mut dialog =
        canvas.dialog(title, width, text_rows + 2 + fields.len() as i32 * 2, Hue::Cyan);
    dialog.paragraph(1, explanation, Ink::PLAIN);
    for (index, (label, field)) in fields.iter().enumerate() {
        let mut row = dialog.rows(text_rows + 2 + index as i32 * 2, 1);
        row.on_click(Some(Press::Pick(index)));
        row.text(0, 0, label, if index == current { Ink::FOCUS } else { Ink::QUIET });
        field.draw(&mut row.part(10, 0, width - 10, 1), index == current);
    }
}

#[async_trait]
impl Screen for Prompt {
    fn title(&self) -> String {
        self.title.into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        draw_form(canvas, self.title, &self.explanation, &self.fields, self.current);
    }

    fn controls(&self) -> Controls {
        form_controls()
    }

    fn hints(&self) -> Vec<Hint> {
        let last = self.current + 1 == self.fields.len();
        vec![CONFIRM.labelled(if last { "confirm" } else { "next" })]
    }

    fn help(&self) -> String {
        self.explanation.clone()
    }

    async fn press(&mut self, press: Press) -> Next {
        let count = self.fields.len();
        match press {
            Action(BACK) => return Ok(Step::Back),
            Action(CONFIRM) if self.current + 1 == count => {
                let next = (self.submit)(
                    self.fields.iter().map(|(_, field)| field.value().into()).collect(),
                )
                .await;
                self.fields.iter_mut().for_each(|(_, field)| field.forget_if_secret());
                self.current = self
                    .fields
                    .iter()
                    .position(|(_, field)| field.value().is_empty())
                    .unwrap_or(self.current);
                return next;
            }
            Action(CONFIRM | NEXT | DOWN) => self.current = (self.current + 1) % count,
            Action(PREVIOUS | UP) => self.current = (self.current + count - 1) % count,
            Press::Pick(field) => self.current = field.min(count - 1),
            Press::Typed(key) => self.fields[self.current].1.key(key),
            Action(_) => {}
        }
        Ok(Step::Redraw)
    }

    fn paste(&mut self, text: &str) {
        self.fields[self.current].1.paste(text);
    }
}

/// Text to copy, with no border near it to be copied too.
pub struct Handout {
    title: &'static str,
    explanation: String,
    text: String,
    copies_at_once: bool,
    /// What closing it does.
    next: Option<Step>,
}

impl Handout {
    pub fn new(title: &'static str, explanation: impl Into<String>, text: String) -> Self {
        Self { title, explanation: explanation.into(), text, copies_at_once: false, next: None }
    }

    pub fn followed_by(self, next: Step) -> Self {
        Self { next: Some(next), ..self }
    }

    /// Puts the text on the clipboard as it opens.
    pub fn copied(title: &'static str, text: String) -> Self {
        let explanation =
            "Paste this into your chat. If it was not copied, select it with the mouse.";
        Self { copies_at_once: true, ..Self::new(title, explanation, text) }
    }
}

#[async_trait]
impl Screen for Handout {
    fn title(&self) -> String {
        self.title.into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let width = canvas.width.min(76);
        let rows = wrapped(&self.text, width).len() + wrapped(&self.explanation, width).len();
        let mut place = canvas.middle(width, (rows as i32 + 3).max(10));
        place.centred(0, self.title, Ink::WIN);
        let gap = i32::from(place.height >= rows as i32 + 3);
        let y = place.centred_paragraph(1 + gap, &self.explanation, Ink::PLAIN) + gap;
        if self.text.contains('\n') {
            place.paragraph(y, &self.text, Hue::Cyan.ink());
        } else {
            place.centred_paragraph(y, &self.text, Ink::FOCUS);
        }
    }

    fn controls(&self) -> Controls {
        Controls::of(&[HANDOUT])
    }

    fn hints(&self) -> Vec<Hint> {
        let go_on = self.next.is_some().then(|| CONFIRM.labelled("go on"));
        go_on.into_iter().chain([COPY.hint()]).collect()
    }

    fn help(&self) -> String {
        format!(
            "{} Copying needs a terminal that allows it. Selecting with the mouse always works.",
            self.explanation
        )
    }

    fn has_text_to_copy(&self) -> bool {
        true
    }

    async fn press(&mut self, press: Press) -> Next {
        match press {
            Action(CONFIRM | BACK | QUIT) => Ok(self.next.take().unwrap_or(Step::Back)),
            Action(COPY) => Ok(Step::Copy(self.text.clone())),
            _ => otherwise(press),
        }
    }

    async fn refresh(&mut self) -> Next {
        Ok(if std::mem::take(&mut self.copies_at_once) {
            Step::Copy(self.text.clone())
        } else {
            Step::Redraw
        })
    }
}
