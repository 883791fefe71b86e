//! A room's people, with their points.

use crate::{
    pages::{People, Person},
    rooms::Ranked,
    ui::{Canvas, Hue, Ink, shortened, width_of},
};

const NARROWEST_COLUMN: i32 = 17;
/// Between two columns, with a rule in its middle.
const GAP: i32 = 3;

/// `gains` is the width of the column for what the last match added.
fn draw_row(canvas: &mut Canvas, person: &Person, people: &People, gains: i32) {
    let (left, mut right) = (if people.has_points() { 3 } else { 0 }, canvas.width);
    if let Some(Ranked { rank, tally, .. }) = person.standing {
        let (points, gained) = (tally.points, tally.gained);
        canvas.text(0, 0, &format!("{rank:2}"), if *rank == 1 { Ink::WIN } else { Ink::QUIET });
        right -= 3 + gains;
        canvas.text(right, 0, &format!("{points:3}"), Ink::BOLD);
        if gained > 0 && gains > 0 {
            canvas.text(right + 4, 0, &format!("+{gained}"), Hue::Green.ink().bold());
        }
    }
    let usual_ink = if people.takes_part(person) { Ink::PLAIN } else { Ink::QUIET };
    let ink = if person.is_own { Ink::FOCUS } else { usual_ink };
    let x = canvas.text(left, 0, &shortened(&person.player.name, right - left - 1), ink);
    if let Some(role) = people.role(person).filter(|role| x + width_of(role) + 3 <= right) {
        canvas.text(x + 1, 0, &format!("({role})"), Ink::QUIET);
    } else if let Some(title) = people.title(person).filter(|title| x + width_of(title) < right) {
        canvas.text(x + 1, 0, title, Hue::Gold.ink());
    }
}

/// In as many columns as they need and the canvas has room for. The viewer's row always shows.
pub fn draw(canvas: &mut Canvas, people: &People) {
    if canvas.is_hidden() || canvas.height < 1 {
        return;
    }
    let (mut rows, height) = (people.rows(), canvas.height);
    let most_columns = ((canvas.width + GAP) / (NARROWEST_COLUMN + GAP)).max(1);
    let columns = ((rows.len() as i32 + height - 1) / height).clamp(1, most_columns);
    let (width, places) =
        (((canvas.width + GAP) / columns - GAP).min(40), (columns * height) as usize);
    let shown = if rows.len() > places { (places - 1).max(1) } else { rows.len() };
    if let Some(own) = rows.iter().position(|row| row.is_own).filter(|&own| own >= shown) {
        rows.swap(shown - 1, own);
    }
    let gains = match rows.iter().filter_map(|row| Some(row.standing?.tally.gained)).max() {
        Some(most @ 1..) if people.has_gains() => width_of(&format!(" +{most}")),
        _ => 0,
    };
    let corner = |at: usize| (at as i32 / height * (width + GAP), at as i32 % height);
    for (at, row) in rows.iter().take(shown).enumerate() {
        let (x, y) = corner(at);
        draw_row(&mut canvas.part(x, y, width, 1), row, people, gains);
        if x > 0 {
            canvas.text(x - 2, y, "│", Ink::QUIET);
        }
    }
    if shown < rows.len() {
        let (x, y) = corner(shown);
        canvas.text(x, y, &format!("+{count} more", count = rows.len() - shown), Ink::QUIET);
    }
}

pub fn draw_panel(canvas: &mut Canvas, people: &People) {
    if !canvas.is_hidden() {
        draw(&mut canvas.panel(&people.heading()), people);
    }
}
