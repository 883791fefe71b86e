//! Who is playing, each in a colour of their own, with their points and whether they have acted.

use std::sync::Arc;

use maud::{Markup, html};

use crate::{
    engine::{Scene, Seat},
    kit::stage::{Part, Space},
    ui::{Canvas, Drawing, Hue, Ink, width_of},
};

/// One for each of a full party. Neighbours differ most.
#[rustfmt::skip]
const HUES: [Hue; 16] = [
    Hue::Pink, Hue::Blue, Hue::Orange, Hue::Green, Hue::Violet, Hue::Gold, Hue::Cyan, Hue::Red,
    Hue::Lime, Hue::Magenta, Hue::Teal, Hue::Brown, Hue::Indigo, Hue::Olive, Hue::Rose, Hue::Slate,
];
/// Players that a phone shows besides the viewer. A larger screen shows them all.
const MOST_ON_A_PHONE: usize = 6;
/// Room for a gain, so that the columns stay where they are when one comes.
const GAIN_WIDTH: i32 = 4;

pub fn hue_of(seat: Seat) -> Hue {
    HUES[seat.index() % HUES.len()]
}

/// A theme's hues are chosen to be read, so they may be far from a pen's colours.
pub(super) fn swatch(rgb: u32) -> Markup {
    html! { svg.swatch viewBox="0 0 2 2" aria-hidden="true" { circle cx="1" cy="1" r="1" fill=(format!("#{rgb:06x}")) {} } }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Progress {
    #[default]
    NotAsked,
    Awaited,
    Done,
}

#[derive(Clone, Default)]
pub struct Player {
    pub name: Arc<str>,
    pub hue: Hue,
    /// The exact colour that the hue stands for, which a browser shows.
    pub swatch: Option<u32>,
    /// What marks their pieces, where colour cannot.
    pub sign: &'static str,
    pub is_viewer: bool,
    pub is_away: bool,
    pub progress: Progress,
    pub points: u32,
    /// In this round.
    pub gained: u32,
}

impl Player {
    pub fn new(scene: &Scene, seat: Seat) -> Self {
        Self {
            name: scene.name(seat).into(),
            hue: hue_of(seat),
            is_viewer: scene.is_mine(seat),
            is_away: scene.is_away(seat),
            ..Self::default()
        }
    }

    pub(super) fn absence(&self) -> &'static str {
        if self.is_away { " (away)" } else { "" }
    }

    pub(super) fn label(&self) -> String {
        format!("{} {}{}", self.sign, self.name, self.absence()).trim_start().into()
    }

    pub(super) fn ink(&self) -> Ink {
        match (self.is_viewer, self.is_away) {
            (true, _) => self.hue.ink().bold().underlined(),
            (_, true) => Ink::QUIET,
            _ => self.hue.ink(),
        }
    }

    pub(super) fn gain(&self) -> String {
        if self.gained > 0 { format!("+{}", self.gained) } else { String::new() }
    }

    fn draw(&self, place: &mut Canvas) {
        match self.progress {
            Progress::Done => _ = place.text(0, 0, "●", Hue::Green.ink().bold()),
            Progress::Awaited => _ = place.text(0, 0, "○", Ink::QUIET),
            Progress::NotAsked => {}
        }
        let x = place.text(2, 0, &self.name, self.ink());
        let x = place.text(x + 1, 0, &self.points.to_string(), Ink::BOLD);
        place.text(x + 1, 0, &self.gain(), Hue::Green.ink().bold());
    }
}

/// Best first.
pub struct Players(pub Vec<Player>);

impl Players {
    fn column_width(&self) -> i32 {
        let width = |it: &Player| width_of(&it.name) + it.points.to_string().len() as i32;
        (self.0.iter().map(width).max().unwrap_or(0) + 4 + GAIN_WIDTH).max(12)
    }

    /// The fewest columns that need no more rows, so that nobody is left alone on the last row.
    fn columns(&self, width: i32) -> i32 {
        let rows = self.rows(width).max(1);
        ((self.0.len() as i32 + rows - 1) / rows).max(1)
    }

    fn rows(&self, width: i32) -> i32 {
        let most_columns = ((width - 1) / self.column_width()).max(1);
        (self.0.len() as i32 + most_columns - 1) / most_columns
    }
}

impl Part for Players {
    fn fit(&self, space: Space) -> Option<Space> {
        let (columns, rows) = (self.columns(space.width), self.rows(space.width));
        // There must be a place for the viewer, and one that says how many are left out.
        let least = rows.min(if columns == 1 { 2 } else { 1 });
        let width = (columns * self.column_width() + 1).min(space.width);
        (space.height >= least).then(|| Space::new(width, rows.min(space.height)))
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let (columns, width) = (self.columns(canvas.width), self.column_width());
        let places = (columns * canvas.height) as usize;
        let mut shown: Vec<_> = self.0.iter().collect();
        if shown.len() > places && places > 1 {
            if let Some(own) =
                shown.iter().position(|it| it.is_viewer).filter(|&at| at > places - 2)
            {
                shown.swap(places - 2, own);
            }
            let more = format!("and {count} more", count = shown.len() - (places - 1));
            canvas.text((columns - 1) * width, canvas.height - 1, &more, Ink::QUIET);
            shown.truncate(places - 1);
        }
        for (at, player) in (0..).zip(shown) {
            player.draw(&mut canvas.part(at % columns * width + 1, at / columns, width, 1));
        }
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        // A swatch is the key to a picture, so none is left out.
        let is_extra = |at: usize| {
            at >= MOST_ON_A_PHONE && !self.0[at].is_viewer && self.0[at].swatch.is_none()
        };
        let extras = (0..self.0.len()).filter(|&at| is_extra(at)).count();
        html! {
            ul.players.crowd[extras > 0] aria-label="Players" { @for (at, player) in self.0.iter().enumerate() {
                li.extra[is_extra(at)].acted[player.progress == Progress::Done].away[player.is_away].own[player.is_viewer] {
                    @if player.progress == Progress::Done { span.green role="img" aria-label="Done" { "✓" } }
                    @if let Some(rgb) = player.swatch { (swatch(rgb)) }
                    bdi class=(player.hue.class()) translate="no" { (player.name) }
                    b { (player.points) }
                    @if player.gained > 0 { span.green { (player.gain()) } }
                }
            } @if extras > 0 { li.the-rest { "and " (extras) " more" } } }
        }
    }

    fn wanted_rows(&self, window: Space) -> i32 {
        window.height / 8
    }
}
