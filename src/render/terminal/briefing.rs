//! A game's rules, before its first match.

use super::list::status_text;
use crate::{
    kit::Catalog,
    pages::{BriefingCard, Mark, Page, TextLine, find},
    ui::{Canvas, Ink, rows_of, shortened},
};

const WIDEST: i32 = 70;
const SMALLEST_PICTURE: i32 = 5;
const LARGEST_PICTURE: i32 = 12;

/// The words come first, and the picture has whatever rows they leave.
pub fn draw(canvas: &mut Canvas, page: &Page, catalog: &Catalog) {
    let Some((briefing, status)) = find!(page, Briefing).zip(find!(page, Status)) else { return };
    let mut area = canvas.middle(WIDEST.min(canvas.width - 2), 26);
    let BriefingCard { goal, keys, players, .. } = &**briefing;
    let mut wait = status_text(&mut area.rows(area.height - 3, 3), status).unwrap_or_default();
    if let Some(offer) = status.prompt {
        wait += &format!(" Press {key}.", key = area.key_for(offer.actions[0]));
    }
    let foot = area.height - rows_of(&wait, area.width) - 1;
    let spare = foot - rows_of(goal, area.width) - rows_of(keys, area.width) - 4;

    area.centred(0, &briefing.name.to_uppercase(), briefing.hue.ink().bold());
    let mut y = area.centred_paragraph(1, goal, Ink::BOLD) + 1;
    if spare >= SMALLEST_PICTURE
        && let Ok(info) = catalog.find(&briefing.config.game)
    {
        let rows = spare.min(LARGEST_PICTURE);
        info.draw_preview(&mut area.rows(y, rows), &briefing.config);
        y += rows + 1;
    }
    area.centred_paragraph(y, keys, Ink::PLAIN);

    let is_reading = |mark| mark == Some(Mark::ToDo);
    let name =
        |it: &TextLine| format!("{} {}", if is_reading(it.mark) { "○" } else { "✓" }, it.text);
    let names = players.iter().map(name).collect::<Vec<_>>().join("  ");
    area.centred(foot, &shortened(&names, area.width), Ink::PLAIN);
    area.centred_paragraph(foot + 1, &wait, Ink::WIN);
}
