//! What a round is played for, before it starts: a card that has won, or else only the pattern.

use maud::Markup;

use super::{caller::draw_shape, card::Style, cards, pattern::Pattern, rules::Options};
use crate::{
    engine::{RoomConfig, Scene},
    kit::stage::{Part, Space},
    ui::{Canvas, Drawing},
};

pub struct Sample(Pattern, Style);

impl Sample {
    pub fn of(config: &RoomConfig) -> Option<Self> {
        let Options { balls, rotation, .. } = config.options_as()?;
        Some(Self(*rotation.first()?.first()?, balls))
    }
}

impl Part for Sample {
    fn fit(&self, space: Space) -> Option<Space> {
        cards::sample(self.0, self.1).fit(space).or(Some(space))
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let mut card = cards::sample(self.0, self.1);
        match card.fit(Space::of(canvas)) {
            Some(_) => card.draw(canvas, scene),
            None => draw_shape(canvas, self.0, self.1),
        }
    }

    fn html(&mut self, scene: &Scene, drawing: &mut Drawing) -> Markup {
        cards::sample(self.0, self.1).html(scene, drawing)
    }
}
