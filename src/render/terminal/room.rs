//! Shares the screen between a match, the room's status, its people and its chat.

use ratatui::layout::Rect;

use super::{Areas, briefing, chat, finale, list::status_text, people, score_card, standings};
use crate::{
    hub::Visitor,
    kit::stage::Space,
    pages::{Block, Layout, Page, People, RoomStatus, find},
    render::view::MatchView,
    ui::{Canvas, Hue, Ink, TextField, rows_of, shortened, width_of},
};

const SIDE_PANEL_FROM: i32 = 116;
const NARROWEST_SIDE_PANEL: i32 = 24;
const MOST_CHAT_ROWS: i32 = 5;
const MOST_RESULT_ROWS: i32 = 8;

fn side_panel_width(canvas: &Canvas, page: &Page, match_view: &MatchView) -> i32 {
    let usual = (canvas.width / 4).clamp(32, 40);
    let most = Space::new(canvas.width - NARROWEST_SIDE_PANEL, canvas.height - 2);
    let has_link = find!(page, Invitation).is_some_and(|invitation| invitation.link.is_some());
    match match_view.game() {
        _ if canvas.width < SIDE_PANEL_FROM
            || matches!(page.layout, Layout::Briefing | Layout::Finale) =>
        {
            0
        }
        Some(game) => {
            let spare = canvas.width - game.ideal_width(most);
            if spare < NARROWEST_SIDE_PANEL { 0 } else { usual.min(spare) }
        }
        // While people gather, the QR code has the better claim to the space.
        None if has_link && canvas.width < SIDE_PANEL_FROM + usual => 0,
        None => usual,
    }
}

/// A public room before its first match.
fn draw_waiting(canvas: &mut Canvas, page: &Page) {
    let mut area = canvas.middle(canvas.width, 20);
    let sign = if area.height >= 16 { 5 } else { 3 };
    if let Some(Block::Headline(name, hue)) = page.blocks.first() {
        area.rows(1, sign).large(name, hue.ink());
    }
    let Some((status, people)) = find!(page, Status).zip(find!(page, People)) else { return };
    let mut text = status_text(&mut area.rows(sign + 2, 1), status).unwrap_or_default();
    if let Some(offer) = status.prompt {
        text += &format!(
            " Press {key} to {action}.",
            key = area.key_for(offer.actions[0]),
            action = offer.label
        );
    }
    let y = area.centred_paragraph(sign + 2, &text, Ink::WIN) + 1;
    people::draw(&mut area.part((area.width - 26).max(0) / 2, y, 40, area.height - y), people);
}

fn draw_main(canvas: &mut Canvas, page: &Page, match_view: &mut MatchView, visitor: &Visitor) {
    match page.layout {
        Layout::Waiting => draw_waiting(canvas, page),
        Layout::Briefing => briefing::draw(canvas, page, visitor.catalog()),
        Layout::Standings => standings::draw(canvas, page),
        Layout::Finale => finale::draw(canvas, page),
        Layout::ScoreCard => score_card::draw(canvas, page, visitor),
        _ => {
            if let Some(((_, game), board)) = match_view.game.as_mut().zip(page.board()) {
                game.draw(canvas, &board.scene);
            }
        }
    }
}

/// As many of a result's last sentences as fit in so many rows.
fn result_within(result: &[String], width: i32, rows: i32) -> String {
    let mut endings = (0..result.len()).map(|first| result[first..].join(" "));
    endings.find(|text| rows_of(text, width) <= rows).unwrap_or_default()
}

/// `result` has those of the result's sentences that have found no other place.
fn draw_status(row: &mut Canvas, status: &RoomStatus, result: &[String]) {
    if row.is_hidden() {
        return;
    } else if status.is_halt {
        row.fill(" ", Hue::Orange.fill());
        let text = status.text.as_ref().map(ToString::to_string).unwrap_or_default();
        return row.centred(0, &shortened(&text, row.width), Hue::Orange.fill());
    }
    let text = status_text(row, status);
    let line = |news: &[String], standings_width: i32| {
        let standings = status.standings_line(standings_width.max(0) as usize);
        news.iter().chain(&standings).chain(&text).cloned().collect::<Vec<_>>().join("  ")
    };
    // News gives way first, unless it is all there is. The standings grow into what is left.
    let all_news = [&status.news, result].concat();
    let mut news = &all_news[..];
    while width_of(&line(news, 0)) > row.width
        && !news.is_empty()
        && !line(&news[1..], 0).is_empty()
    {
        news = &news[1..];
    }
    let shortest = status.standings_line(0).map_or(0, |it| width_of(&it));
    let mut line = line(news, row.width - width_of(&line(news, 0)) + shortest);
    let fits = |tally: &&String| width_of(&line) + 2 + width_of(tally) <= row.width;
    if let Some(tally) = status.tally.as_ref().filter(fits) {
        line = format!("{line}  {tally}");
    }
    row.centred(0, &shortened(line.trim_start(), row.width), Hue::Gold.ink());
}

fn draw_question(canvas: &mut Canvas, question: &str) {
    let rows = rows_of(question, canvas.width);
    let mut strip = canvas.rows(canvas.rows_in_sight() - rows, rows);
    strip.fill(" ", Hue::Orange.fill());
    strip.centred_paragraph(0, question, Hue::Orange.fill().bold());
}

pub fn draw(
    canvas: &mut Canvas,
    page: &Page,
    match_view: &mut MatchView,
    chat_draft: Option<&TextField>,
    areas: &mut Areas,
    visitor: &Visitor,
) {
    let (status, people) = (find!(page, Status), find!(page, People));
    let log = find!(page, Chat).filter(|chat| !chat.is_unexpected || chat_draft.is_some());
    let is_on_standings = matches!(page.layout, Layout::Standings | Layout::Finale);
    let has_side = log.is_some() || (!is_on_standings && people.is_some_and(People::has_points));
    let side = if has_side { side_panel_width(canvas, page, match_view) } else { 0 };
    let width = canvas.width - side;
    let game = match_view.game_in_front(page);
    let wanted = match (page.layout, game) {
        (Layout::ScoreCard, _) => 21,
        (Layout::Briefing, _) => 20,
        (Layout::Finale, _) => (canvas.height - 3).max(20),
        (Layout::Standings, _) if canvas.height >= 21 => 18,
        (_, Some(game)) => game.wanted_height(Space::new(width, canvas.height)),
        (_, None) => 16,
    };
    let has_game = game.is_some();
    let is_writing = game.is_some_and(|game| game.is_typing());
    let mut spare = (canvas.height - wanted).max(0);
    let mut claim = |rows: i32| {
        let rows = rows.min(spare);
        spare -= rows;
        rows
    };
    // A replay has no status, but a notice must not cover its last caption.
    let status_rows = claim((!is_on_standings).into());
    let chat_rows = claim(if log.is_some() && side == 0 { MOST_CHAT_ROWS } else { 0 });
    let height = canvas.height - status_rows - chat_rows;
    // A result's sentences borrow the chat's place, so that the board does not move.
    let sentences = status.map_or(&[][..], |status| &status.result);
    let result = match side {
        0 => result_within(
            sentences,
            width - 2,
            if chat_draft.is_some() { 0 } else { chat_rows.min(2) },
        ),
        _ => result_within(sentences, side - 2, MOST_RESULT_ROWS),
    };
    let result_width = if side == 0 { width - 2 } else { side - 2 };
    let result_rows = if result.is_empty() { 0 } else { rows_of(&result, result_width) };
    let chat_rows = if side == 0 { chat_rows - result_rows } else { 0 };
    let (x, y) = if side == 0 {
        (1, height + status_rows)
    } else {
        (width + 1, canvas.height - result_rows)
    };
    canvas.part(x, y, result_width, result_rows).centred_paragraph(0, &result, Hue::Cyan.ink());
    let side_height = canvas.height - result_rows;
    draw_main(&mut canvas.part(0, 0, width, height), page, match_view, visitor);

    (areas.status, areas.panels, areas.chat) = (Rect::ZERO, Rect::ZERO, Rect::ZERO);
    // With no row of its own, only the reason for a halt may cover the game.
    if let Some(status) = status.filter(|it| it.is_halt || (has_game && status_rows > 0)) {
        let mut row = canvas.part(0, height + status_rows - 1, width, 1);
        areas.status = row.area();
        draw_status(&mut row, status, if result.is_empty() { sentences } else { &[] });
    }
    if let Some((log, people)) = log.zip(people).filter(|_| side > 0) {
        let rows =
            if is_on_standings { 0 } else { (people.count() as i32 + 2).min(canvas.height / 3) };
        areas.panels = canvas.locate(width, 0, side, canvas.height);
        people::draw_panel(&mut canvas.part(width, 0, side, rows), people);
        let mut below = canvas.part(width, rows, side, side_height - rows);
        areas.chat = below.area();
        chat::draw(&mut below.panel("Chat"), log, chat_draft);
    } else if let Some(people) = people.filter(|_| side > 0) {
        areas.panels = canvas.locate(width, 0, side, canvas.height);
        people::draw_panel(&mut canvas.part(width, 0, side, side_height), people);
    } else if let Some(log) = log {
        let rows = chat_rows.max(chat_draft.is_some().into());
        let mut strip = canvas.part(1, canvas.height - rows, width - 2, rows);
        areas.chat = if chat_rows > 0 { strip.area() } else { Rect::ZERO };
        // An empty chat names the key for talking, which would now go into the game's field.
        if !is_writing || log.last_number() > 0 {
            chat::draw(&mut strip, log, chat_draft);
        }
    }
    if let Some(since) = find!(page, Celebration) {
        canvas.flourish(since.elapsed());
    }
    let is_covered = status.is_some_and(|status| status.is_halt)
        || chat_draft.is_some()
        || match_view.leaving.is_some()
        || find!(page, Celebration).is_some()
        || find!(page, Question).is_some();
    areas.is_board_clear = has_game && page.layout == Layout::Match && !is_covered;
    match find!(page, Question) {
        _ if let Some(question) = match_view.leaving => draw_question(canvas, question),
        Some(question) if chat_draft.is_none() => draw_question(canvas, question),
        _ => {}
    }
}
