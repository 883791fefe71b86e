//! A turn that is one stroke, on a picture that many share.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    pencil::{self, read_points},
    picture::{Pen, Picture, Point, Stroke},
};
use crate::{
    base::{Refusal, refuse},
    kit::{
        Reading,
        stage::{GameCommand, Keys},
    },
};

/// About what a finger makes in 15 seconds.
const MOST_POINTS: usize = 900;

/// A game's action holds it in an untagged variant. A screen sends a stroke in pieces, so that the
/// others can watch it grow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OneStroke {
    /// The whole of it.
    Line(Vec<Point>),
    Begin(Vec<Point>),
    More(Vec<Point>),
    Done,
}

pub const LINE: GameCommand = GameCommand::new(
    "line X,Y X,Y ...",
    "draw your stroke, from 0,0 at the top left to 255,191",
    |text, _| Ok(Reading::act(OneStroke::Line(read_points(text)?))),
);

pub const BEGIN: GameCommand =
    GameCommand::new("begin X,Y ...", "or begin it, to go on with more", |text, _| {
        Ok(Reading::act(OneStroke::Begin(read_points(text)?)))
    })
    .by(Keys {
        advice: "Draw by dragging the mouse. Or move with the arrows, put the pen down with Space, \
                 and lift it with Space again.",
        ..pencil::LINE.keys
    });

pub const DONE: GameCommand =
    GameCommand::new("done", "end your stroke, or pass", |_, _| Ok(Reading::act(OneStroke::Done)));

impl OneStroke {
    /// If the turn's stroke `has_begun`, it is the picture's last. Returns whether the turn is over.
    pub fn apply(self, picture: &mut Picture, pen: Pen, has_begun: bool) -> Result<bool, Refusal> {
        let (points, ends_turn) = match self {
            Self::Done => return Ok(true),
            // The pen has been lifted, though word of that never came.
            Self::Line(_) | Self::Begin(_) if has_begun => return Ok(true),
            Self::Line(points) => (points, true),
            Self::Begin(points) | Self::More(points) => (points, false),
        };
        let so_far = picture.last().filter(|_| has_begun).map_or(&[][..], |stroke| &stroke.points);
        if points.is_empty() {
            refuse!(Invalid: "A line needs a point, such as: line 10,20 30,40");
        } else if so_far.len() + points.len() > MOST_POINTS {
            refuse!(Limit: "You are out of ink: a stroke has {MOST_POINTS} points");
        }
        let stroke = Stroke::line(pen, [so_far, &points].concat().into());
        let strokes = Arc::make_mut(picture);
        strokes.pop_if(|_| has_begun);
        strokes.push(stroke);
        Ok(ends_turn)
    }
}
