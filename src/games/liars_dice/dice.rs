//! A row of dice, as large as fits.

use maud::{Markup, html};

use super::bid::{Bid, Hand, WILD};
use crate::{
    engine::Scene,
    kit::stage::{Part, Space},
    ui::{Canvas, Drawing, Hue, Ink},
};

pub const HUGE: Space = Space::new(14, 7);
/// Its first and last rows are half filled, which makes it square.
pub const LARGE: Space = Space::new(7, 5);
pub const MEDIUM: Space = Space::new(7, 3);
/// It has a number in place of pips.
pub const SMALL: Space = Space::new(3, 1);

/// Each face's pips, on a grid of 3 by 3.
const PIPS: [&[i32]; 6] =
    [&[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 2, 3, 5, 6, 8]];
const STAR: &str = "m10 3.5 1.9 4.4 4.8.4-3.6 3.2 1.1 4.7-4.2-2.5-4.2 2.5 1.1-4.7-3.6-3.2 4.8-.4z";

/// The size of a row of dice, with a column between neighbours.
pub fn row_of(count: usize, die: Space) -> Space {
    if count == 0 {
        Space::default()
    } else {
        Space::new(count as i32 * (die.width + 1) - 1, die.height)
    }
}

/// Wild ones stand out, and so do those that count towards the bid.
pub struct Dice {
    pub faces: Hand,
    pub bid: Option<Bid>,
}

impl Dice {
    pub fn of(faces: &[u8]) -> Self {
        Self { faces: faces.to_vec(), bid: None }
    }

    fn stands_out(&self, face: u8) -> bool {
        self.bid.map_or(face == WILD, |bid| bid.is_matched_by(face))
    }

    fn die_within(&self, space: Space) -> Option<Space> {
        let fits = |die: &Space| space.holds(row_of(self.faces.len(), *die));
        [HUGE, LARGE, MEDIUM, SMALL].into_iter().find(fits)
    }

    /// Paints the dice in the middle of the canvas, as large as fits.
    pub fn paint(&self, canvas: &mut Canvas) {
        let Some(die) = self.die_within(Space::of(canvas)) else { return };
        let mut row = canvas.middle(row_of(self.faces.len(), die).width, die.height);
        for (at, &face) in (0..).zip(&self.faces) {
            let mut place = row.part(at * (die.width + 1), 0, die.width, die.height);
            if self.stands_out(face) {
                paint_face(&mut place, face, Hue::Gold.ink());
            } else if self.bid.is_none() || place.look().has_colour() {
                paint_face(&mut place, face, Ink::PLAIN);
            } else {
                // Without colour, only those that count are solid.
                place.centred(die.height / 2, &format!("[{face}]"), Ink::PLAIN);
            }
        }
    }

    pub fn markup(&self) -> Markup {
        html! { span.dice { @for &face in &self.faces {
            svg.die.counts[self.stands_out(face)] viewBox="0 0 20 20" role="img"
                aria-label={ (face) @if face == WILD { ", wild" } }
            {
                rect width="20" height="20" rx="4" {}
                @if face == WILD { path.star d=(STAR) {} } @else {
                    path d={ @for pip in pips(face) { "M" (5 + pip % 3 * 5) " " (5 + pip / 3 * 5) "h0" } } {}
                }
            }
        } } }
    }
}

impl Part for Dice {
    fn fit(&self, space: Space) -> Option<Space> {
        self.die_within(space).map(|die| row_of(self.faces.len(), die))
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        self.paint(canvas);
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        self.markup()
    }
}

fn pips(face: u8) -> &'static [i32] {
    PIPS.get(usize::from(face).wrapping_sub(1)).copied().unwrap_or_default()
}

/// Dice that cannot be seen.
pub fn paint_backs(canvas: &mut Canvas, count: usize, die: Space, colour: Ink) {
    let mut row = canvas.middle(row_of(count, die).width, die.height);
    for at in 0..count as i32 {
        let mut back = row.part(at * (die.width + 1), 0, die.width, die.height);
        paint_blank(&mut back, colour);
        back.centred(die.height / 2, "?", colour.reversed());
    }
}

fn paint_blank(place: &mut Canvas, colour: Ink) {
    place.fill(" ", colour.reversed());
    if Space::of(place) == LARGE && place.look().has_unicode() {
        place.rows(0, 1).fill("▄", colour);
        place.rows(LARGE.height - 1, 1).fill("▀", colour);
    }
}

fn paint_face(place: &mut Canvas, face: u8, colour: Ink) {
    paint_blank(place, colour);
    let (ink, middle) = (colour.reversed(), place.height / 2);
    if Space::of(place) == SMALL {
        return place.centred(0, &face.to_string(), ink);
    } else if face == WILD {
        place.centred(middle, if Space::of(place) == HUGE { "★★" } else { "★" }, ink);
        return place.centred(middle + 1, "wild", ink);
    }
    let (pip, across, down) =
        if Space::of(place) == HUGE { ("██", 4, 2) } else { ("●", 2, 1) };
    for at in pips(face) {
        let x = (place.width - 1) / 2 + (at % 3 - 1) * across;
        place.text(x, middle + (at / 3 - 1) * down, pip, ink);
    }
}
