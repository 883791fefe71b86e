//! Slides a whole board one of four ways: by the steering keys, a pad, a swipe or a drag of the mouse.

use std::any::Any;

use maud::Markup;
use ratatui::layout::Position;

use super::{Board, controller::Controller};
use crate::{
    kit::{
        parts::steering::{Swipe, WAYS, pad},
        stage::{Keys, Reply},
    },
    ui::{Hint, KeyAction, Press, keys::STEERING},
};

/// The mouse must go this many columns, or half as many rows.
const SHORTEST_DRAG: i32 = 4;

/// Its lines are `up`, `down`, `left` and `right`.
pub struct Slider {
    /// The ways that would change something.
    open_ways: Vec<&'static str>,
    /// Where the mouse went down, until it has made its move.
    drag_from: Option<Position>,
}

impl Slider {
    pub const KEYS: Keys = Keys {
        actions: STEERING,
        advice: "Slide with the arrows, or drag the mouse.",
        ..Keys::NONE
    };

    pub fn new(open_ways: Vec<&'static str>) -> Self {
        Self { open_ways, drag_from: None }
    }
}

impl Controller for Slider {
    fn press(&mut self, press: Press, _: &mut Board) -> Reply {
        let (Press::Action(key) | Press::Steer { action: key, .. }) = press else {
            return Reply::Ignored;
        };
        let way = WAYS.into_iter().find(|(action, _)| *action == key);
        way.map_or(Reply::Ignored, |(_, way)| Reply::Line(way.into()))
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Hint::of(STEERING, "slide")]
    }

    fn instruction(&self) -> String {
        format!("Type {ways}.", ways = self.open_ways.join(" or "))
    }

    fn succeed(&mut self, old: &dyn Any, _: &mut Board) {
        self.drag_from = old.downcast_ref::<Self>().and_then(|old| old.drag_from);
    }

    fn html(&self, _: &Board) -> Markup {
        let is_open = |key: &KeyAction| {
            WAYS.iter().any(|(it, way)| it == key && self.open_ways.contains(way))
        };
        pad("Slide", Swipe::IsOneMove, is_open)
    }

    fn drag(&mut self, cells: &[Position], begins: bool) -> Reply {
        if begins {
            self.drag_from = cells.first().copied();
        }
        let Some((from, to)) = self.drag_from.zip(cells.last()) else { return Reply::Ignored };
        let across = i32::from(to.x) - i32::from(from.x);
        let down = 2 * (i32::from(to.y) - i32::from(from.y));
        if across.abs().max(down.abs()) < SHORTEST_DRAG {
            return Reply::Ignored;
        }
        self.drag_from = None;
        let way = match across.abs() > down.abs() {
            true if across < 0 => "left",
            true => "right",
            false if down < 0 => "up",
            false => "down",
        };
        Reply::Line(way.into())
    }

    #[cfg(test)]
    fn offers(&self, _: &Board) -> Vec<(String, Vec<Press>)> {
        let open = WAYS.into_iter().filter(|(_, way)| self.open_ways.contains(way));
        open.map(|(key, way)| (way.into(), vec![Press::Action(key)])).collect()
    }
}
