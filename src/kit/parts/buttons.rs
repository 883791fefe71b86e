//! Moves that are one word. A browser has a button for each, and a terminal a key in its footer.

use std::time::Duration;

use maud::{Markup, html};
use ratatui::layout::Rect;

use super::number::time_left;
use crate::{
    base::text::capitalised,
    engine::{MatchTime, Scene},
    kit::stage::{GameCommand, Part, Redraw, Reply, Space, Speech},
    term::Key,
    ui::{
        Canvas, Drawing, Hint, Ink, KeyAction, Press, drawing::button, keys::CONFIRM, rows_of,
        width_of,
    },
};

#[derive(Clone, Copy, PartialEq)]
enum Prominence {
    Primary,
    Usual,
    Minor,
}

/// Why a button may have been pressed by mistake, and what going on is called: "claim".
#[derive(Clone, Copy)]
pub struct Doubt {
    pub reason: &'static str,
    pub verb: &'static str,
}

pub struct Button {
    key: &'static KeyAction,
    /// `None` if another part takes the key.
    command: Option<&'static GameCommand>,
    label: &'static str,
    rank: Prominence,
    is_usable: bool,
    /// For a button that counts round: the number last sent with its command, and the highest.
    pub count: Option<(usize, usize)>,
    /// Words that go over it, and are not read out.
    pub caption: Option<(String, Ink)>,
    /// With a doubt, a press must be confirmed. The doubt then takes the caption's place.
    pub doubt: Option<Doubt>,
    /// What plain lines are told to type, whenever that is new.
    pub instruction: Option<String>,
}

impl Button {
    /// The command must have a key. The `label` is in lower case, as the footer has it.
    pub fn new(command: &'static GameCommand, label: &'static str) -> Self {
        let key = command.key.as_ref().expect("a button's command has a key");
        Self { command: Some(command), ..Self::for_key(key, label) }
    }

    /// For a key that another part takes.
    pub fn for_key(key: &'static KeyAction, label: &'static str) -> Self {
        Self {
            key,
            command: None,
            label,
            rank: Prominence::Usual,
            is_usable: true,
            count: None,
            caption: None,
            doubt: None,
            instruction: None,
        }
    }

    /// A button that cannot be used keeps its place, so that nothing moves under a finger.
    pub fn usable_if(self, is_usable: bool) -> Self {
        Self { is_usable, ..self }
    }

    /// The one thing to do now.
    pub fn primary(self) -> Self {
        Self { rank: Prominence::Primary, ..self }
    }

    /// A browser keeps it under "More". The footer has its key's own label, which is shorter.
    pub fn minor(self) -> Self {
        Self { rank: Prominence::Minor, ..self }
    }

    fn line(&mut self) -> Option<String> {
        let command = self.command?;
        let Some((count, highest)) = &mut self.count else { return Some(command.name().into()) };
        *count = *count % *highest + 1;
        Some(command.with(count))
    }

    /// Its caption, and after that its key if there is room.
    fn draw(&self, canvas: &mut Canvas) {
        let Some((text, ink)) = &self.caption else { return };
        let label = format!(" {} {} ", canvas.key_for(*self.key), self.label);
        let spare = canvas.width - width_of(text) - 1 - width_of(&label);
        if spare < 0 || !self.is_usable {
            canvas.centred_paragraph(0, text, *ink);
            return;
        }
        let x = canvas.text(spare / 2, 0, text, *ink);
        canvas.button(x + 1, 0, &label, Ink::FOCUS.reversed(), Press::Action(*self.key));
    }

    fn html(&self) -> Markup {
        html! {
            button.primary[self.rank == Prominence::Primary] name="move" value=(self.key.name) disabled[!self.is_usable] {
                (capitalised(self.label))
            }
        }
    }
}

#[derive(Default)]
pub struct Buttons {
    pub buttons: Vec<Button>,
    /// The key of a button that awaits confirming, and when it was last pressed.
    asked: Option<(KeyAction, MatchTime)>,
}

impl Buttons {
    fn time_to_confirm(&self, scene: &Scene) -> Option<Duration> {
        time_left(self.asked?.1, scene.now)
    }

    fn asked(&self, scene: &Scene) -> Option<&Button> {
        let (key, _) = self.time_to_confirm(scene).and(self.asked)?;
        self.buttons.iter().find(|button| *button.key == key && button.doubt.is_some())
    }

    fn caption(&self) -> Option<&(String, Ink)> {
        self.buttons.iter().find_map(|button| button.caption.as_ref())
    }

    /// The key that was pressed may instead have begun something that is typed, such as B-12.
    fn answer(&mut self, press: Press, scene: &Scene) -> Option<Reply> {
        let asked = self.asked(scene).and_then(|button| Some((*button.key, button.command?)));
        self.asked = None;
        let (key, command) = asked?;
        match press {
            Press::Action(CONFIRM) => Some(Reply::Line(command.name().into())),
            Press::Typed(Key::Char(letter)) if command.name().contains(letter) => {
                self.asked = Some((key, scene.now));
                Some(Reply::Redraw)
            }
            Press::Action(other) if other.default_keys == [Key::Char(' ')] => Some(Reply::Redraw),
            _ => None,
        }
    }
}

impl Part for Buttons {
    fn fit(&self, space: Space) -> Option<Space> {
        space.rows(self.caption().map_or(0, |(text, _)| rows_of(text, space.width)))
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        if let Some(Doubt { reason, verb }) = self.asked(scene).and_then(|it| it.doubt) {
            let question = format!("{reason} {key} to {verb}.", key = canvas.key_for(CONFIRM));
            canvas.centred_paragraph(0, &question, Ink::FOCUS);
            canvas.repaint_after(self.time_to_confirm(scene).unwrap_or_default());
        } else if let Some(button) = self.buttons.iter().find(|it| it.caption.is_some()) {
            button.draw(canvas);
        }
    }

    fn html(&mut self, scene: &Scene, drawing: &mut Drawing) -> Markup {
        let asked = self.asked(scene);
        drawing.again_after =
            drawing.again_after.into_iter().chain(self.time_to_confirm(scene)).min();
        let doubt = asked.and_then(|it| it.doubt).map(|doubt| (doubt.reason, Ink::ERROR));
        let caption = doubt.or(self.caption().map(|(text, ink)| (&**text, *ink)));
        let (minor, others): (Vec<_>, Vec<_>) =
            self.buttons.iter().partition(|it| it.rank == Prominence::Minor);
        html! {
            @if let Some((text, ink)) = caption { div.notes { p class=(ink.class()) { bdi { (text) } } } }
            div.buttons.with-more[!minor.is_empty()] {
                @for it in others {
                    @if let Some(doubt) = it.doubt.filter(|_| asked.is_some_and(|asked| asked.key == it.key)) {
                        (button(CONFIRM, &format!("{verb} anyway?", verb = capitalised(doubt.verb)), "primary"))
                    } @else { (it.html()) }
                }
                @if !minor.is_empty() {
                    details.more { summary { "More" } div.panel { @for it in minor { (it.html()) } } }
                }
            }
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        if let Some(instruction) = self.buttons.iter().find_map(|it| it.instruction.clone()) {
            speech.instruct(instruction);
        } else if let [
            Button { rank: Prominence::Primary, is_usable: true, command: Some(command), .. },
        ] = &self.buttons[..]
        {
            speech.instruct(format!("Type {command} to go on.", command = command.name()));
        }
    }

    fn succeed(&mut self, old: &mut dyn Part, _: Rect, _: bool) -> Redraw {
        let Some(old) = old.downcast_mut::<Self>() else { return Redraw::Screen };
        self.asked = old.asked;
        for button in self.buttons.iter_mut().filter(|it| it.count.is_some()) {
            let earlier = old.buttons.iter().find(|it| it.key == button.key);
            button.count = earlier.and_then(|it| it.count).or(button.count);
        }
        if !old.buttons.iter().map(|it| it.label).eq(self.buttons.iter().map(|it| it.label)) {
            return Redraw::Screen;
        }
        let is_alike = |(old, new): (&Button, &Button)| {
            (&old.caption, old.is_usable) == (&new.caption, new.is_usable)
        };
        let are_alike = old.buttons.iter().zip(&self.buttons).all(is_alike);
        if are_alike { Redraw::Nothing } else { Redraw::Whole }
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Reply {
        if let Some(reply) = self.answer(press, scene) {
            return reply;
        }
        match self.buttons.iter_mut().find(|button| press == Press::Action(*button.key)) {
            Some(button) if button.doubt.is_some() && button.is_usable => {
                self.asked = Some((*button.key, scene.now));
                Reply::Redraw
            }
            Some(button) => button.line().map_or(Reply::Ignored, Reply::Line),
            None => Reply::Ignored,
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let label =
            |it: &Button| if it.rank == Prominence::Minor { it.key.label } else { it.label };
        self.buttons.iter().map(|button| button.key.labelled(label(button))).collect()
    }

    #[cfg(test)]
    fn offers(&self) -> Vec<(String, Vec<Press>)> {
        let offer = |button: &Button| {
            let line = match button.count {
                Some((count, highest)) => button.command?.with(count % highest + 1),
                None => button.command?.name().into(),
            };
            let keys = [*button.key].into_iter().chain(button.doubt.map(|_| CONFIRM));
            Some((line, keys.map(Press::Action).collect()))
        };
        self.buttons.iter().filter(|it| it.is_usable).filter_map(offer).collect()
    }
}
