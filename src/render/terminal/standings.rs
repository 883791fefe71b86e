//! A private room between its matches.

use super::{list::status_text, people, qr_code::QrCode, tournament};
use crate::{
    base::text::counted,
    pages::{Block, JoinDetails, Lineup, Nominee, Page, People, RoomStatus, TextLine, find},
    ui::{Canvas, Hue, Ink, Press, rows_of, shortened, width_of},
};

const SIDE_BY_SIDE_FROM: i32 = 68;
const NARROWEST_QR_CODE: i32 = 25;
/// On a display, where the code matters more than what is next.
const NARROWEST_BESIDE_QR_CODE: i32 = 44;
const STANDINGS_WIDTH: i32 = 28;

fn lines(page: &Page) -> impl Iterator<Item = &TextLine> {
    page.blocks.iter().filter_map(|block| if let Block::Text(it) = block { Some(it) } else { None })
}

pub fn draw(canvas: &mut Canvas, page: &Page) {
    let Some((invitation, people)) = find!(page, Invitation).zip(find!(page, People)) else {
        return;
    };
    let qr_width = if invitation.is_pressing { draw_qr_code(canvas, invitation) } else { 0 };
    let mut beside = canvas.part(0, 0, canvas.width - qr_width, canvas.height);
    let mut area = beside.middle(104, 28);
    let mut top = match invitation.is_pressing {
        true => draw_invitation(&mut area, invitation, people),
        false => draw_heading(&mut area, invitation),
    };
    let bottom = find!(page, Status).map_or(area.height, |status| draw_status(&mut area, status));
    if let Some(lineup) = find!(page, Lineup) {
        // The list of people has the better claim to a small screen's rows.
        let spare = bottom - top - (people.rows().len() as i32).min(8) - 3;
        for line in lines(page).take(spare.max(2) as usize) {
            area.centred(top, &shortened(&line.text, area.width), line.tone.ink());
            top += 1;
        }
        return draw_people_and_lineup(&mut area.rows(top, bottom - top), people, lineup);
    }
    let mut body = area.rows(top, bottom - top);
    let (width, height, is_wide) = (body.width, body.height, body.width >= SIDE_BY_SIDE_FROM);
    let side = if is_wide { (width / 3).max(STANDINGS_WIDTH) } else { 0 };
    let mut main = body.part(1, 0, width - side - 2, height - i32::from(!is_wide));
    if let Some(it) = find!(page, Tournament) {
        tournament::draw(&mut main, it);
    }
    if is_wide {
        people::draw_panel(&mut body.part(width - side, 0, side, height), people);
    } else {
        body.text(1, height - 1, &people.line((width - 2).max(0) as usize), Ink::PLAIN);
    }
}

/// At the right, if that leaves the rest its room. Returns the columns that it took.
fn draw_qr_code(canvas: &mut Canvas, invitation: &JoinDetails) -> i32 {
    let spare = canvas.width
        - if invitation.is_on_display { NARROWEST_BESIDE_QR_CODE } else { SIDE_BY_SIDE_FROM };
    let link = invitation.link.as_deref().filter(|_| spare > NARROWEST_QR_CODE);
    let Some(code) = link.and_then(QrCode::of) else { return 0 };
    let width = spare.min(code.size().0 + 2);
    let mut place = canvas.part(canvas.width - width, 0, width, canvas.height);
    if !code.fits(&place) {
        return 0;
    }
    code.draw(&mut place);
    width
}

/// One row: the room's name, and then its way in, or a sign that it is locked.
fn draw_heading(canvas: &mut Canvas, invitation: &JoinDetails) -> i32 {
    let JoinDetails { name, line, link, is_locked, .. } = invitation;
    let line = line.as_deref().or(link.as_deref()).unwrap_or_default();
    let x = canvas.text(1, 0, name, Ink::BOLD) + 1;
    if *is_locked {
        canvas.text(x, 0, " LOCKED ", Hue::Red.fill().bold());
    } else if x + width_of(line) + 2 <= canvas.width {
        canvas.text(canvas.width - width_of(line) - 1, 0, line, Ink::QUIET);
    }
    1
}

/// Returns the row after it.
fn draw_invitation(canvas: &mut Canvas, invitation: &JoinDetails, people: &People) -> i32 {
    canvas.centred(0, &invitation.name, Ink::BOLD);
    let sign = match canvas.height {
        24.. => 5,
        17.. if canvas.width >= SIDE_BY_SIDE_FROM || people.count() <= 4 => 3,
        _ => 0,
    };
    if sign > 0 {
        canvas.rows(1, sign).large(&invitation.code.to_string(), Hue::Gold.ink());
    }
    let y = 1 + sign + i32::from(sign > 3);
    let lead = match (&invitation.link, &invitation.line) {
        _ if invitation.is_on_display => "Join with:",
        (Some(_), Some(_)) => "Send your friends either of these:",
        (Some(_), None) => "Send your friends this link:",
        (None, _) => "Send your friends this line:",
    };
    canvas.centred(y, lead, Ink::PLAIN);
    let ways_in = invitation.link.iter().chain(&invitation.line);
    let y = ways_in.fold(y + 1, |y, line| canvas.centred_paragraph(y, line, Ink::FOCUS));
    invitation.caveat.map_or(y, |caveat| canvas.centred_paragraph(y, caveat, Ink::QUIET))
}

/// People take whatever width they need, and what is next gives way to them.
fn draw_people_and_lineup(canvas: &mut Canvas, people: &People, lineup: &Lineup) {
    let (width, height) = (canvas.width, canvas.height);
    let (count, per_column) = (people.rows().len() as i32, (height - 2).max(1));
    let split = match (count + per_column - 1) / per_column {
        _ if width < SIDE_BY_SIDE_FROM => width,
        ..=1 => width * 9 / 20,
        2 => width * 3 / 5,
        _ => width,
    };
    if split < width {
        people::draw_panel(&mut canvas.part(0, 0, split, height), people);
        let mut beside = canvas.part(split, 0, width - split, height);
        return draw_lineup(&mut beside.panel(&lineup.heading), lineup);
    }
    let rows = lineup.nominees.len() as i32 + 1;
    people::draw_panel(&mut canvas.rows(0, height - rows), people);
    if !lineup.nominees.is_empty() {
        draw_ballot(&mut canvas.rows(height - rows, rows), &lineup.nominees);
    } else if let Some(next) = lineup.games.first() {
        canvas.centred_spans(height - 1, &[("Next: ", Ink::QUIET), (next, Ink::BOLD)]);
    }
}

/// A heading, then a row for each nominee, with the key that votes for it.
fn draw_ballot(canvas: &mut Canvas, nominees: &[Nominee]) {
    canvas.text(0, 0, Lineup::WHEN_VOTING, Ink::BOLD);
    for (y, nominee) in (1..).zip(nominees) {
        let mut row = canvas.rows(y, 1);
        row.on_click(nominee.action.map(Press::Action));
        let key = nominee.action.map(|action| row.key_for(action)).unwrap_or_default();
        let (mark, ink) =
            if nominee.is_leading { ("► ", Ink::FOCUS) } else { ("  ", Ink::PLAIN) };
        let x = row.spans(0, 0, &[(mark, ink), (&key, Ink::FOCUS), (" ", ink)]);
        let votes = if nominee.votes > 0 { counted(nominee.votes, "vote") } else { String::new() };
        let label = shortened(&nominee.label, row.width - x - width_of(&votes) - 1);
        row.text(x, 0, &label, if nominee.is_own_choice { ink.underlined() } else { ink });
        row.right(0, &votes, Hue::Green.ink().bold());
    }
}

fn draw_lineup(panel: &mut Canvas, Lineup { games, nominees, settings, advice, .. }: &Lineup) {
    let Some((next, later)) = games.split_first() else {
        return panel.empty_state(Lineup::WHEN_EMPTY);
    };
    let (rows, settings) = if nominees.is_empty() {
        panel.text(0, 0, &shortened(&format!("► {next}"), panel.width), Ink::FOCUS);
        (1, settings.as_ref())
    } else {
        draw_ballot(panel, nominees);
        (nominees.len() as i32 + 2, None)
    };
    let mut below = panel.part(2, rows, panel.width - 2, panel.height - rows);
    let top = settings.map_or(0, |it| below.rows(0, 3).paragraph(0, it, Ink::QUIET).min(3));
    if let Some(advice) = advice {
        below.paragraph(top + 1, advice, Ink::PLAIN);
    }
    for (y, (at, game)) in (top..).zip(later.iter().enumerate()) {
        let left = later.len() - at;
        if y >= below.height - 1 && left > 1 {
            below.text(0, y, &format!("and {left} to follow"), Ink::QUIET);
            break;
        }
        below.text(0, y, &shortened(game, below.width), Ink::PLAIN);
    }
}

/// At the foot. Returns its first row.
fn draw_status(area: &mut Canvas, status: &RoomStatus) -> i32 {
    let mut parts = status.news.clone();
    parts.extend(status_text(&mut area.rows(area.height - 2, 2), status));
    let mut text = parts.join(" ");
    if let Some(offer) = status.prompt {
        let with_key = format!("{text} Press {key}.", key = area.key_for(offer.actions[0]));
        if width_of(&with_key) <= area.width {
            text = with_key;
        }
    }
    let top = area.height - rows_of(&text, area.width);
    area.centred_paragraph(top, &text, Ink::WIN);
    top
}
