//! A sentence for someone who listens, about what others can see at a glance.

use maud::Markup;

use crate::{
    engine::Scene,
    kit::stage::{Part, Space, Speech},
    ui::{Canvas, Drawing},
};

pub struct Aloud(pub String);

impl Part for Aloud {
    fn fit(&self, space: Space) -> Option<Space> {
        space.rows(0)
    }

    fn draw(&mut self, _: &mut Canvas, _: &Scene) {}

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        Markup::default()
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        speech.say(self.0.clone());
    }
}
