//! Finished pictures, as many at once as can be made out.

use std::sync::Arc;

use maud::{Markup, html};
use ratatui::layout::Rect;

use super::{
    picture::Picture,
    raster::{EDGES, draw_sheet, sheet_within},
    svg,
};
use crate::{
    base::text::listed,
    engine::Scene,
    kit::{
        parts::Player,
        stage::{Keys, Part, Redraw, Reply, Space, Speech},
    },
    ui::{Canvas, Drawing, Ink, Needs, Press, keys::NEXT, rows_of, width_of},
};

/// A picture cannot be made out in fewer rows, so only one on its own has fewer.
const FEWEST_ROWS: i32 = 8;
const FEWEST_ROWS_ALONE: i32 = 4;
/// The shape of a picture with its caption, in a browser.
const WIDTH_OVER_HEIGHT: f32 = 1.13;

pub struct Exhibit {
    pub picture: Picture,
    pub title: Arc<str>,
    pub artist: Player,
}

impl Exhibit {
    fn caption_is_one_row(&self, width: i32) -> bool {
        width_of(&self.title) + width_of(" by ") + width_of(&self.artist.name) < width
    }

    fn caption_rows(&self, width: i32) -> i32 {
        if self.caption_is_one_row(width) { 1 } else { rows_of(&self.title, width) + 1 }
    }

    fn draw_caption(&self, canvas: &mut Canvas) {
        let artist = (&*self.artist.name, self.artist.hue.ink());
        if self.caption_is_one_row(canvas.width) {
            canvas.centred_spans(0, &[(&self.title, Ink::BOLD), (" by ", Ink::QUIET), artist]);
        } else {
            let y = canvas.centred_paragraph(0, &self.title, Ink::BOLD);
            canvas.centred_spans(y, &[("by ", Ink::QUIET), artist]);
        }
    }
}

/// How a page is laid out, on a terminal.
#[derive(Clone, Copy)]
struct Wall {
    across: i32,
    down: i32,
    picture_rows: i32,
    caption_rows: i32,
    /// With several pages, the last row says which this is.
    has_pages: bool,
}

pub struct Gallery {
    exhibits: Vec<Exhibit>,
    /// It may be past the last, and then goes round.
    page: usize,
}

impl Gallery {
    pub const KEYS: Keys = Keys { actions: &[NEXT], is_for_watchers: true, ..Keys::NONE };

    pub fn new(exhibits: Vec<Exhibit>) -> Self {
        Self { exhibits, page: 0 }
    }

    fn wall_of(&self, across: i32, down: i32, space: Space) -> Option<Wall> {
        let (width, has_pages) = (space.width / across, across * down < self.exhibits.len() as i32);
        let height = (space.height - i32::from(has_pages)) / down;
        let rows_over = |caption_rows| sheet_within(width - EDGES, height - caption_rows).1;
        let fewest = if across * down == 1 { FEWEST_ROWS_ALONE } else { FEWEST_ROWS };
        // Most walls are ruled out before any caption is measured.
        if rows_over(1) < fewest {
            return None;
        }
        let caption_rows = self.exhibits.iter().map(|it| it.caption_rows(width)).max()?;
        let picture_rows = rows_over(caption_rows);
        let wall = Wall { across, down, picture_rows, caption_rows, has_pages };
        (picture_rows >= fewest).then_some(wall)
    }

    /// The most pictures, then the largest, and then the fewest empty places.
    fn merit(&self, wall: &Wall) -> i32 {
        let places = wall.across * wall.down;
        places.min(self.exhibits.len() as i32) * 100_000 + wall.picture_rows * 100 - places
    }

    fn wall(&self, space: Space) -> Option<Wall> {
        let shapes = (1..=6).flat_map(|across| (1..=4).map(move |down| (across, down)));
        let walls = shapes.filter_map(|(across, down)| self.wall_of(across, down, space));
        walls.max_by_key(|wall| self.merit(wall))
    }
}

impl Part for Gallery {
    fn fit(&self, space: Space) -> Option<Space> {
        let wall = self.wall(space)?;
        space.rows(wall.down * (wall.picture_rows + wall.caption_rows) + i32::from(wall.has_pages))
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let Some(wall) = self.wall(Space::of(canvas)) else { return };
        let pages: Vec<_> = self.exhibits.chunks((wall.across * wall.down) as usize).collect();
        let page = self.page % pages.len();
        let (width, height) = (canvas.width / wall.across, wall.picture_rows + wall.caption_rows);
        let (columns, rows) = sheet_within(width - EDGES, wall.picture_rows);
        for (y, row) in (0..).zip(pages[page].chunks(wall.across as usize)) {
            let left = (canvas.width - width * row.len() as i32) / 2;
            for (x, exhibit) in (0..).zip(row) {
                let mut place = canvas.part(left + x * width, y * height, width, height);
                let mut picture = place.rows(0, rows);
                draw_sheet(&mut picture.middle(columns + EDGES, rows), &exhibit.picture);
                exhibit.draw_caption(&mut place.rows(rows, wall.caption_rows));
            }
        }
        if wall.has_pages {
            let key = canvas.key_for(NEXT);
            let which = format!(": page {page} of {pages}", page = page + 1, pages = pages.len());
            canvas.centred_spans(canvas.height - 1, &[(&key, Ink::FOCUS), (&which, Ink::QUIET)]);
            canvas.on_click(Some(Press::Action(NEXT)));
        }
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        html! {
            ul.tiles.gallery data-ratio=(WIDTH_OVER_HEIGHT) tabindex="0" aria-label="The gallery" {
                @for Exhibit { picture, title, artist } in &self.exhibits { li {
                    (svg::paper("A drawing", None, html! { @for mark in svg::marks(picture) { (mark) } }))
                    p { bdi.strong translate="no" { (title) } span.grey { " by " } bdi class=(artist.hue.class()) { (artist.name) } }
                } }
            }
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        let captions = self
            .exhibits
            .iter()
            .map(|it| format!("{title} by {artist}", title = it.title, artist = it.artist.name));
        speech.say(format!("The gallery: {captions}.", captions = listed(captions)));
    }

    fn worth(&self, size: Space) -> i32 {
        self.wall(size).map_or(0, |wall| self.merit(&wall))
    }

    fn needs(&self, width: i32, usual: Needs) -> Needs {
        Needs { comfortable_height: (width / 3).max(26), ..usual }
    }

    fn ideal_width(&self, most: Space) -> i32 {
        most.width
    }

    fn succeed(&mut self, old: &mut dyn Part, _: Rect, _: bool) -> Redraw {
        if let Some(old) = old.downcast_mut::<Self>() {
            self.page = old.page;
        }
        Redraw::Whole
    }

    fn press(&mut self, press: Press, _: &Scene) -> Reply {
        if press != Press::Action(NEXT) {
            return Reply::Ignored;
        }
        self.page += 1;
        Reply::Redraw
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{kit::parts::Progress, ui::Hue};

    #[test]
    fn twelve_pictures_fit_a_large_window_and_have_pages_in_a_small_one() {
        let exhibit = |_| Exhibit {
            picture: Picture::default(),
            title: "an extraordinary marvellous word".into(),
            artist: Player {
                name: "sixteen_letters_".into(),
                hue: Hue::Pink,
                swatch: None,
                sign: "",
                is_viewer: false,
                is_away: false,
                progress: Progress::NotAsked,
                points: 0,
                gained: 0,
            },
        };
        let gallery = Gallery::new((0..12).map(exhibit).collect());
        for (width, height, on_a_page) in [(136, 38, 12), (80, 20, 3), (40, 21, 2)] {
            let size = gallery.fit(Space::new(width, height)).unwrap();
            let wall = gallery.wall(size).unwrap();
            assert_eq!((wall.across * wall.down, wall.has_pages), (on_a_page, on_a_page < 12));
        }
    }
}
