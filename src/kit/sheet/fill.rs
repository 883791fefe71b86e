//! Finds what a fill covers. That is done once and kept with it, so that every medium shows the same.
//!
//! A fill costs ink by its shape, so a change here could alter a replay.

use serde::{Deserialize, Serialize};

use super::{
    picture::{Point, SHEET, Stroke, Width},
    raster::Raster,
};

/// The side of a cell, in the sheet's units.
const CELL: i32 = 2;
const COLUMNS: i32 = SHEET.0 / CELL;
const ROWS: i32 = SHEET.1 / CELL;

/// A rectangle in the sheet's units: its left, top, width and height.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch(pub u16, pub u16, pub u16, pub u16);

/// A thin line is taken to be wider than it looks, to close the gaps that a terminal cannot show.
fn walls(strokes: &[Stroke]) -> Raster {
    let mut raster = Raster::blank(COLUMNS, ROWS);
    for stroke in strokes.iter().filter(|stroke| !stroke.is_fill()) {
        raster.stroke(stroke, if stroke.pen.width == Width::Thin { 3 } else { 5 });
    }
    raster
}

fn neighbours((x, y): (i32, i32), ways: &[(i32, i32)]) -> impl Iterator<Item = (i32, i32)> {
    let all = ways.iter().map(move |(across, down)| (x + across, y + down));
    all.filter(|(x, y)| (0..COLUMNS).contains(x) && (0..ROWS).contains(y))
}

/// The paper around that point as far as any line, and a little way under the line. Empty if the
/// point is on one.
pub fn area_around(point: Point, strokes: &[Stroke]) -> Vec<Patch> {
    const WAYS: [(i32, i32); 8] =
        [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
    let (walls, index) = (walls(strokes), |(x, y): (i32, i32)| (y * COLUMNS + x) as usize);
    let mut is_reached = vec![false; (COLUMNS * ROWS) as usize];
    let mut is_covered = is_reached.clone();
    let mut to_visit = vec![(point.x() / CELL, point.y() / CELL)];
    while let Some(cell) = to_visit.pop() {
        if is_reached[index(cell)] || walls.at(cell.0, cell.1).is_some() {
            continue;
        }
        (is_reached[index(cell)], is_covered[index(cell)]) = (true, true);
        neighbours(cell, &WAYS).for_each(|beside| is_covered[index(beside)] = true);
        to_visit.extend(neighbours(cell, &WAYS[..4]));
    }
    patches(&is_covered)
}

/// Each run of cells in a row, joined to the one above if that is the same.
fn patches(is_covered: &[bool]) -> Vec<Patch> {
    let (mut patches, cell) = (Vec::<Patch>::new(), CELL as u16);
    for (top, row) in (0..).step_by(cell.into()).zip(is_covered.chunks(COLUMNS as usize)) {
        let mut left = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let width = run.len() as u16 * cell;
            let is_above = |it: &&mut Patch| (it.0, it.1 + it.3, it.2) == (left, top, width);
            if run[0] {
                match patches.iter_mut().rfind(is_above) {
                    Some(above) => above.3 += cell,
                    None => patches.push(Patch(left, top, width, cell)),
                }
            }
            left += width;
        }
    }
    patches
}

#[cfg(test)]
mod tests {
    use super::{
        super::picture::{Colour, Easel, Edit},
        *,
    };

    fn line(points: &[(i32, i32)]) -> Edit {
        Edit::Line(points.iter().map(|&(x, y)| Point::nearest(x, y)).collect())
    }

    fn drawn(edits: impl IntoIterator<Item = Edit>) -> Easel {
        let mut easel = Easel::default();
        edits.into_iter().for_each(|edit| easel.apply(edit).unwrap());
        easel
    }

    fn colours_at<const N: usize>(easel: &Easel, places: [(i32, i32); N]) -> [Option<Colour>; N] {
        let raster = Raster::of(&easel.picture, SHEET.0, SHEET.1, true);
        places.map(|(x, y)| raster.at(x, y))
    }

    fn square() -> Edit {
        line(&[(40, 40), (100, 40), (100, 100), (40, 100), (40, 45)])
    }

    #[test]
    fn a_fill_stays_inside_a_line_that_nearly_meets_and_goes_under_it() {
        let mut easel =
            drawn([square(), Edit::Colour(Colour::Red), Edit::Fill(Point::nearest(70, 70))]);
        let (red, black) = (Some(Colour::Red), Some(Colour::Black));
        let places = [(70, 70), (98, 70), (99, 70), (104, 70), (200, 150)];
        assert_eq!(colours_at(&easel, places), [red, red, black, None, None]);
        assert!(easel.apply(Edit::Fill(Point::nearest(100, 70))).is_err());
        easel.apply(Edit::Undo).unwrap();
        assert_eq!(colours_at(&easel, [(70, 70)]), [None]);
    }

    #[test]
    fn white_erases_lines_and_fills_and_lets_the_next_fill_through() {
        let fill = Edit::Fill(Point::nearest(70, 70));
        let mut easel = drawn([square(), fill.clone(), Edit::Colour(Colour::White)]);
        easel.apply(Edit::Width(Width::Thick)).unwrap();
        easel.apply(line(&[(80, 70), (120, 70)])).unwrap();
        assert_eq!(colours_at(&easel, [(85, 70), (100, 70)]), [None, None]);
        [Edit::Colour(Colour::Blue), fill].into_iter().for_each(|it| easel.apply(it).unwrap());
        assert_eq!(colours_at(&easel, [(85, 70), (100, 70), (200, 150)]), [Some(Colour::Blue); 3]);
    }

    #[test]
    fn fills_use_up_the_ink() {
        let mut easel = Easel::default();
        let filled = (0..1000).take_while(|_| easel.apply(Edit::Fill(Point::CENTRE)).is_ok());
        assert_eq!(filled.count(), 40);
    }
}
