//! Pages that are typed into, or copied from.

use super::{
    list::{draw_items, label},
    logo::draw_logo,
    qr_code::QrCode,
};
use crate::{
    hub::Visitor,
    pages::{Copyable, Page, find},
    render::view::ListCursor,
    ui::{Canvas, Hue, Ink, Press, rows_of, width_of},
};

pub fn draw_form(canvas: &mut Canvas, page: &Page, cursor: &ListCursor) {
    let Some(form) = page.form() else { return };
    let (width, current) = ((canvas.width - 4).min(56), cursor.part);
    let fields = if ListCursor::waits_for_key(page) { &[] } else { &cursor.fields[..] };
    let text_rows = rows_of(&form.explanation, width);
    let mut dialog =
        canvas.dialog(&page.title.name, width, text_rows + 2 + fields.len() as i32 * 2, Hue::Cyan);
    dialog.paragraph(1, &form.explanation, Ink::PLAIN);
    for (index, (input, field)) in form.inputs.iter().zip(fields).enumerate() {
        let mut row = dialog.rows(text_rows + 2 + index as i32 * 2, 1);
        row.on_click(Some(Press::Pick(index)));
        row.text(0, 0, input.label, if index == current { Ink::FOCUS } else { Ink::QUIET });
        field.draw(&mut row.part(10, 0, width - 10, 1), index == current);
    }
}

/// A menu under the logo, with a field in its first row.
pub fn draw_welcome(canvas: &mut Canvas, page: &Page, cursor: &ListCursor, visitor: &Visitor) {
    let (Some(list), Some(row)) = (page.list(), cursor.row(page)) else { return };
    let Some((input, field)) = list.rows[0].input.as_ref().zip(cursor.fields.first()) else {
        return;
    };
    let lead = find!(page, Text).map(|line| &line.text);
    let (rows, lead_rows) = (list.rows.len() as i32, i32::from(lead.is_some()));
    let mut area = canvas.middle(78, 21);
    let most_rows = area.height - 7 - 2 * lead_rows - rows.max(4);
    let top = draw_logo(&mut area, visitor, most_rows);
    let mut below = area.rows(top, area.height - top);
    below.rows(0, 2).centred_paragraph(0, lead.map_or("", String::as_str), Ink::PLAIN);
    let is_on_field = cursor.at == 0;
    let advice = input.advice_while_empty.filter(|_| is_on_field && field.value().is_empty());
    let advice = advice.or(row.detail.first().map(|line| line.text.as_str()));
    below.centred_paragraph(below.height - 2, advice.unwrap_or_default(), Ink::QUIET);

    let mut between = below.rows(lead_rows, below.height - 2 - lead_rows);
    let mut dialog = between.dialog(&list.heading, 36, rows + 2, Hue::Cyan);
    let labels: Vec<_> = list.rows.iter().map(label).collect();
    draw_items(&mut dialog.rows(1, rows), &labels, 0, cursor);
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
pub fn draw_copyable(canvas: &mut Canvas, page: &Page) {
    let Some(Copyable { explanation, text, is_qr_code, .. }) = page.copyable() else { return };
    if *is_qr_code {
        return draw_qr_code(canvas, text);
    }
    let width = canvas.width.min(76);
    let rows = rows_of(text, width) + rows_of(explanation, width);
    let mut place = canvas.middle(width, (rows + 3).max(10));
    place.centred(0, &page.title.name, Ink::WIN);
    let gap = i32::from(place.height >= rows + 3);
    let y = place.centred_paragraph(1 + gap, explanation, Ink::PLAIN) + gap;
    if text.contains('\n') {
        place.paragraph(y, text, Hue::Cyan.ink());
    } else {
        place.centred_paragraph(y, text, Ink::FOCUS);
    }
}
