//! A finished match's pictures, on a terminal.

use super::{rules::Doodle, words};
use crate::{
    engine::Scene,
    kit::party::{self, screen::draw_players},
    kit::sheet::raster::{draw_sheet, sheet_within},
    ui::{Canvas, Ink, keys::NEXT, widgets::shortened},
};

/// A picture cannot be made out in fewer rows.
const FEWEST_ROWS: i32 = 8;

/// The columns and rows of pictures that show the most, and then the largest.
fn grid(count: i32, width: i32, height: i32) -> (i32, i32) {
    let rows_of =
        |&(across, down): &(i32, i32)| sheet_within(width / across - 2, height / down - 1).1;
    let grids = (1..=6).flat_map(|across| (1..=4).map(move |down| (across, down)));
    let readable = grids.filter(|grid| rows_of(grid) >= FEWEST_ROWS);
    let merit = |grid: &(i32, i32)| ((grid.0 * grid.1).min(count), rows_of(grid), -grid.0 * grid.1);
    readable.max_by_key(merit).unwrap_or((1, 1))
}

/// `page` may be past the last, and then goes round.
pub fn draw(canvas: &mut Canvas, scene: &Scene, page: usize) {
    let (party, exhibits) = (scene.public::<Doodle>(), words::gallery(scene));
    if party.game.gallery.is_empty() {
        return canvas.empty_state(words::NO_TURNS);
    }
    canvas.text(1, 0, &party::words::verdict(scene).unwrap_or_default(), Ink::WIN);
    draw_players(&mut canvas.rows(1, 1), scene, &party.steps);
    let (width, height) = (canvas.width, canvas.height - 2);
    let (across, down) = grid(exhibits.len() as i32, width, height);
    let pages: Vec<_> = exhibits.chunks((across * down) as usize).collect();
    let Some(shown) = pages.get(page % pages.len().max(1)) else { return };
    if pages.len() > 1 {
        let key = canvas.key_for(NEXT);
        canvas.right(
            0,
            &format!("{key}: page {} of {} ", page % pages.len() + 1, pages.len()),
            Ink::QUIET,
        );
    }
    let (across_each, down_each) = (width / across, height / down);
    let (columns, rows) = sheet_within(across_each - 2, down_each - 1);
    for (at, exhibit) in (0..).zip(*shown) {
        let mut cell = canvas.part(
            at % across * across_each,
            2 + at / across * down_each,
            across_each,
            down_each,
        );
        let mut place = cell.middle(columns + 2, rows + 1);
        draw_sheet(&mut place.rows(0, rows), &exhibit.picture);
        let caption = format!("{}, by {}", exhibit.word, scene.name(exhibit.drawer));
        place.centred(rows, &shortened(&caption, place.width), Ink::BOLD);
    }
}
