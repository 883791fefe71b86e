//! A part that can be turned to others like it, such as other people's cards.

use maud::{Markup, html};
use ratatui::layout::Rect;

use crate::{
    engine::Scene,
    kit::stage::{Keys, Part, Redraw, Reply, Space, Speech},
    term::Key,
    ui::{Canvas, Drawing, Hint, KeyAction, Needs, Press, drawing::button, keys::LOOK_AWAY},
};

/// Players' own keys for these two are stored under the names that they had in Bingo.
const NEXT: KeyAction =
    KeyAction::new("bingo.others", &[Key::Tab], "others", "see other people's cards");
const PREVIOUS: KeyAction =
    KeyAction::new("bingo.others-back", &[Key::BackTab], "back", "see the cards before");
/// What a tap on the way back picks. No part has this many things, so it is no other pick.
const FIRST: usize = u16::MAX as usize;

/// Only the first page is played on and spoken. A move, or a new moment, turns back to it.
pub struct Pages {
    scene: Scene,
    count: usize,
    page: fn(&Scene, usize) -> Box<dyn Part>,
    /// For a browser's button.
    way_back: &'static str,
    first: Box<dyn Part>,
    /// The page on show, if it is not the first.
    turned: Option<(usize, Box<dyn Part>)>,
}

impl Pages {
    pub const NEXT: &KeyAction = &NEXT;
    pub const KEYS: Keys = Keys { actions: &[NEXT, PREVIOUS], is_for_watchers: true, ..Keys::NONE };

    pub fn new(
        scene: &Scene,
        count: usize,
        page: fn(&Scene, usize) -> Box<dyn Part>,
        way_back: &'static str,
    ) -> Self {
        Self { scene: scene.clone(), count, page, way_back, first: page(scene, 0), turned: None }
    }

    fn number(&self) -> usize {
        self.turned.as_ref().map_or(0, |(number, _)| *number)
    }

    fn turn_to(&mut self, number: usize) {
        let number = number % self.count.max(1);
        self.turned = (number > 0).then(|| (number, (self.page)(&self.scene, number)));
    }

    fn shown(&self) -> &dyn Part {
        self.turned.as_ref().map_or(&*self.first, |(_, page)| &**page)
    }

    fn shown_mut(&mut self) -> &mut dyn Part {
        self.turned.as_mut().map_or(&mut *self.first, |(_, page)| &mut **page)
    }
}

impl Part for Pages {
    fn fit(&self, space: Space) -> Option<Space> {
        self.shown().fit(space)
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        self.shown_mut().draw(canvas, scene);
    }

    fn html(&mut self, scene: &Scene, drawing: &mut Drawing) -> Markup {
        if self.turned.is_some() {
            let buttons = html! {
                div.buttons.pages { button name="pick" value=(FIRST) { (self.way_back) } (button(NEXT, "Next", "")) }
            };
            drawing.below.0 += &buttons.0;
        }
        self.shown_mut().html(scene, drawing)
    }

    fn speak(&self, scene: &Scene, speech: &mut Speech) {
        self.first.speak(scene, speech);
    }

    fn worth(&self, size: Space) -> i32 {
        self.shown().worth(size)
    }

    fn needs(&self, width: i32, usual: Needs) -> Needs {
        self.first.needs(width, usual)
    }

    fn succeed(&mut self, old: &mut dyn Part, area: Rect, is_same_moment: bool) -> Redraw {
        let Some(old) = old.downcast_mut::<Self>() else { return Redraw::Whole };
        let redraw = self.first.succeed(&mut *old.first, area, is_same_moment);
        if is_same_moment {
            self.turn_to(old.number());
        }
        if old.turned.is_some() { Redraw::Whole } else { redraw }
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Reply {
        let (number, mut reply) = match press {
            Press::Action(NEXT) => (self.number() + 1, Reply::Redraw),
            Press::Action(PREVIOUS) => (self.number().saturating_sub(1), Reply::Redraw),
            Press::Pick(FIRST) => (0, Reply::Redraw),
            Press::Action(LOOK_AWAY) => return self.first.press(press, scene),
            _ => match self.first.press(press, scene) {
                Reply::Ignored => return Reply::Ignored,
                reply => (0, reply),
            },
        };
        if number != self.number() && matches!(reply, Reply::Redraw) {
            reply = Reply::Resize;
        }
        self.turn_to(number);
        reply
    }

    fn point_at(&mut self, number: usize) {
        self.first.point_at(number);
    }

    fn hints(&self) -> Vec<Hint> {
        self.first.hints()
    }

    #[cfg(test)]
    fn offers(&self) -> Vec<(String, Vec<Press>)> {
        self.first.offers()
    }
}
