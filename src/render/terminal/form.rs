//! Pages that are typed into, or copied from.

use super::{PageView, QrCode, draw_marquee, list::label};
use crate::{
    hub::Visitor,
    pages::{Block, Handout},
    ui::{
        Canvas, Controls, Field, Hue, Ink, Press,
        keys::{DOWN, NEXT, PREVIOUS, UP},
        widgets::{width_of, wrapped},
    },
};

pub fn form_controls() -> Controls {
    Controls::text(&[UP, DOWN, NEXT, PREVIOUS])
}

pub fn draw_form(
    canvas: &mut Canvas,
    title: &str,
    explanation: &str,
    fields: &[(&str, Field)],
    current: usize,
) {
    let width = (canvas.width - 4).min(56);
    let text_rows = wrapped(explanation, width).len() as i32;
    let mut dialog =
        canvas.dialog(title, width, text_rows + 2 + fields.len() as i32 * 2, Hue::Cyan);
    dialog.paragraph(1, explanation, Ink::PLAIN);
    for (index, (label, field)) in fields.iter().enumerate() {
        let mut row = dialog.rows(text_rows + 2 + index as i32 * 2, 1);
        row.on_click(Some(Press::Pick(index)));
        row.text(0, 0, label, if index == current { Ink::FOCUS } else { Ink::QUIET });
        field.draw(&mut row.part(10, 0, width - 10, 1), index == current);
    }
}

/// A menu under the marquee, with a field in its first row.
pub fn draw_welcome(canvas: &mut Canvas, view: &PageView, visitor: &Visitor) {
    let (Some(list), Some(row)) = (view.page.list(), view.row()) else { return };
    let (Some(input), Some((_, field))) = (&list.rows[0].input, view.fields.first()) else {
        return;
    };
    let lead = view.page.blocks.iter().find_map(|block| match block {
        Block::Text(line) => Some(&line.text),
        _ => None,
    });
    let (rows, lead_rows) = (list.rows.len() as i32, i32::from(lead.is_some()));
    let mut stage = canvas.middle(78, 21);
    let most_rows = stage.height - 7 - 2 * lead_rows - rows.max(4);
    let top = draw_marquee(&mut stage, visitor, most_rows);
    let mut below = stage.rows(top, stage.height - top);
    below.rows(0, 2).centred_paragraph(0, lead.map_or("", String::as_str), Ink::PLAIN);
    let is_on_field = view.menu.at == 0;
    let advice = input.advice_while_empty.filter(|_| is_on_field && field.value().is_empty());
    let advice = advice.or(row.detail.first().map(|line| line.text.as_str()));
    below.centred_paragraph(below.height - 2, advice.unwrap_or_default(), Ink::QUIET);

    let mut between = below.rows(lead_rows, below.height - 2 - lead_rows);
    let mut dialog = between.dialog(&list.heading, 36, rows + 2, Hue::Cyan);
    let labels: Vec<_> = list.rows.iter().map(label).collect();
    view.menu.draw(&mut dialog.rows(1, rows), &labels);
    let left = width_of(&labels[0]) + 3;
    let mut place = dialog.part(left, 1, 36 - left, 1);
    place.fill(" ", Ink::PLAIN);
    let x = place.text(1, 0, &String::from_iter(input.prefix), Ink::QUIET);
    field.draw(&mut place.part(x, 0, place.width - x, 1), is_on_field);
}

fn draw_qr_code(canvas: &mut Canvas, link: &str) {
    let mut above = canvas.rows(0, canvas.height - 2);
    match QrCode::of(link).filter(|code| code.fits(&above)) {
        Some(code) => code.draw(&mut above),
        None => above.empty_state("A QR code needs a larger window, colour and Unicode."),
    }
    canvas.centred_paragraph(canvas.height - 2, link, Ink::FOCUS);
}

/// It has no border, which would be copied too.
pub fn draw_handout(canvas: &mut Canvas, title: &str, handout: &Handout) {
    let Handout { explanation, text, is_qr_code, .. } = handout;
    if *is_qr_code {
        return draw_qr_code(canvas, text);
    }
    let width = canvas.width.min(76);
    let rows = (wrapped(text, width).len() + wrapped(explanation, width).len()) as i32;
    let mut place = canvas.middle(width, (rows + 3).max(10));
    place.centred(0, title, Ink::WIN);
    let gap = i32::from(place.height >= rows + 3);
    let y = place.centred_paragraph(1 + gap, explanation, Ink::PLAIN) + gap;
    if text.contains('\n') {
        place.paragraph(y, text, Hue::Cyan.ink());
    } else {
        place.centred_paragraph(y, text, Ink::FOCUS);
    }
}
