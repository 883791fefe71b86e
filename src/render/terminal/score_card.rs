//! How a run ends: its figures, and the top ten.

use super::{list::aligned, logo::draw_banner};
use crate::{
    hub::Visitor,
    pages::{Page, ScoreCard, find},
    ui::{Canvas, Hue, Ink, width_of},
};

pub fn draw(canvas: &mut Canvas, page: &Page, visitor: &Visitor) {
    let Some(card) = find!(page, ScoreCard) else { return };
    let ScoreCard { is_win, figures, news, place, top_ten } = &**card;
    let art = &visitor.config().banners.game_over;
    let mut area = canvas.middle(78, 27);
    let sign = (area.height - 18).clamp(1, art.height().max(3) + 2);
    if *is_win {
        area.rows(0, sign).large("YOU WIN!", Ink::WIN);
    } else {
        draw_banner(&mut area.rows(0, sign), art, "GAME OVER", &[Hue::Red, Hue::Orange, Hue::Gold]);
    }
    let count = figures.len() as i32;
    let column = (area.width / count).min(13);
    let left = (area.width - column * count) / 2;
    for (at, (label, value)) in (0..).zip(figures) {
        let mut place = area.part(left + at * column, sign, column, 2);
        place.centred(0, label, Ink::QUIET);
        place.centred(1, value, if at + 1 == count { Ink::WIN } else { Ink::BOLD });
    }
    let place = if width_of(news) + width_of(place) < area.width { &place[..] } else { "" };
    area.centred_spans(sign + 2, &[(news, Ink::WIN), (" ", Ink::PLAIN), (place, Ink::PLAIN)]);
    let mut below = area.rows(sign + 3, (area.height - sign - 3).min(14));
    let mut panel = below.panel(&top_ten.heading);
    if top_ten.rows.is_empty() {
        return panel.empty_state(&top_ten.when_empty);
    }
    let inks = top_ten.rows.iter().map(|row| if row.is_own { Ink::FOCUS } else { Ink::PLAIN });
    let lines = aligned(top_ten, &[], panel.width);
    let left = (panel.width - lines[0].len() as i32 - 6).max(0) / 2;
    for ((y, line), ink) in (0..).zip(&lines).zip([Ink::QUIET].into_iter().chain(inks)) {
        panel.text(left, y, line, ink);
    }
}
