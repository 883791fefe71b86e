//! Moves that are one word. A browser has a button for each, and a terminal a key in its footer.

use maud::{Markup, html};
use ratatui::layout::Rect;

use crate::{
    base::text::capitalised,
    engine::Scene,
    kit::stage::{Part, Redraw, Reply, Space, Speech, Word},
    ui::{Canvas, Drawing, Hint, KeyAction, Press},
};

pub struct Button {
    key: &'static KeyAction,
    line: String,
    label: &'static str,
    is_primary: bool,
    is_usable: bool,
}

impl Button {
    /// The word must have a key. The `label` is in lower case, as the footer has it.
    pub fn new(word: &'static Word, label: &'static str) -> Self {
        let key = word.key.as_ref().expect("a button's word has a key");
        Self { key, line: word.name().into(), label, is_primary: false, is_usable: true }
    }

    /// One that cannot be used keeps its place, so that nothing moves under a finger.
    pub fn usable_if(self, is_usable: bool) -> Self {
        Self { is_usable, ..self }
    }

    /// The one thing to do now.
    pub fn primary(self) -> Self {
        Self { is_primary: true, ..self }
    }
}

#[derive(Default)]
pub struct Buttons(Vec<Button>);

impl Buttons {
    pub fn add(&mut self, button: Button) {
        self.0.push(button);
    }
}

impl Part for Buttons {
    fn fit(&self, space: Space) -> Option<Space> {
        space.rows(0)
    }

    fn draw(&mut self, _: &mut Canvas, _: &Scene) {}

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        html! {
            div.buttons { @for it in &self.0 {
                button.primary[it.is_primary] name="move" value=(it.key.name) disabled[!it.is_usable] {
                    (capitalised(it.label))
                }
            } }
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        if let [only @ Button { is_primary: true, is_usable: true, .. }] = &self.0[..] {
            speech.instruct(format!("Type {} to go on.", only.line));
        }
    }

    fn succeed(&mut self, old: &mut dyn Part, _: Rect, _: bool) -> Redraw {
        let labels = |buttons: &Self| buttons.0.iter().map(|it| it.label).collect::<Vec<_>>();
        match old.downcast_mut::<Self>() {
            Some(old) if labels(old) == labels(self) => Redraw::Nothing,
            // They are in the footer, which is no part of the stage.
            _ => Redraw::Only(vec![Rect::new(0, 0, u16::MAX, u16::MAX)]),
        }
    }

    fn press(&mut self, press: Press, _: &Scene) -> Reply {
        match self.0.iter().find(|button| press == Press::Action(*button.key)) {
            Some(button) => Reply::Line(button.line.clone()),
            None => Reply::Ignored,
        }
    }

    fn hints(&self) -> Vec<Hint> {
        self.0.iter().map(|button| button.key.labelled(button.label)).collect()
    }

    #[cfg(test)]
    fn offers(&self) -> Vec<(String, Vec<Press>)> {
        self.0
            .iter()
            .filter(|it| it.is_usable)
            .map(|it| (it.line.clone(), vec![Press::Action(*it.key)]))
            .collect()
    }
}
