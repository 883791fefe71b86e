//! A room's main menu: the lines that bring friends, over its actions and its people.

use super::list::{draw_items, labels};
use crate::{
    pages::{JoinDetails, Page, find},
    render::view::ListCursor,
    ui::{Canvas, Ink},
};

const SIDE_BY_SIDE_FROM: i32 = 70;

/// Returns the rows that it took.
fn draw_invitation(area: &mut Canvas, invitation: &JoinDetails) -> i32 {
    let lead =
        if invitation.is_to_watch { "Friends can watch with:" } else { "Friends can join with:" };
    let mut y = area.centred_paragraph(0, lead, Ink::PLAIN);
    for line in invitation.line.iter().chain(&invitation.link) {
        y = area.centred_paragraph(y, line, Ink::FOCUS);
    }
    // With no caveat, this leaves a blank row.
    area.centred_paragraph(y, invitation.caveat.unwrap_or_default(), Ink::QUIET)
}

pub fn draw(canvas: &mut Canvas, page: &Page, cursor: &ListCursor) {
    let Some(list) = page.list() else { return };
    let mut area = canvas.middle(78, 22);
    let y = find!(page, Invitation).map_or(0, |invitation| draw_invitation(&mut area, invitation));
    let labels = labels(&area, list, cursor);
    let mut below = area.rows(y, area.height - y);
    let (half, rows) = (below.width / 2, below.height);
    match list.second_part {
        Some((first, heading)) if below.width >= SIDE_BY_SIDE_FROM && first < labels.len() => {
            let (actions, people) = labels.split_at(first);
            draw_items(&mut below.part(0, 0, half, rows).panel(&list.heading), actions, 0, cursor);
            draw_items(&mut below.part(half, 0, half, rows).panel(heading), people, first, cursor);
        }
        _ => draw_items(&mut below.panel(&list.heading), &labels, 0, cursor),
    }
}
