//! An evening's finale: the race, an award, or the winner, as large as the screen allows.

use std::{cmp::Reverse, time::Duration};

use ratatui::symbols::border;

use crate::{
    base::NICKNAME_MARK,
    engine::Keepsake,
    kit::sheet::{self, Picture},
    pages::{Beat, Block, Finale, Page, find},
    recap::EveningAward,
    ui::{Canvas, Hue, Ink, font::Lettering, rows_of, shortened, width_of},
};

const WIDEST: i32 = 132;
const BARS_GROW_FOR: Duration = Duration::from_millis(900);
const FRAME: Duration = Duration::from_millis(75);
const CUP: [&str; 10] = [
    "..###########..",
    "###############",
    "#.###########.#",
    "#.###########.#",
    ".#.#########.#.",
    "....#######....",
    "......###......",
    "......###......",
    "....#######....",
    "...#########...",
];

fn name_ink(finale: &Finale, person: usize) -> Ink {
    if finale.own == Some(person) { Ink::FOCUS } else { Ink::BOLD }
}

/// In large letters if they fit in `most_rows`, and else on a band of colour. Returns the row after it.
fn draw_sign(canvas: &mut Canvas, y: i32, text: &str, most_rows: i32, hue: Hue) -> i32 {
    let large =
        Lettering::fitting(text.trim_start_matches(NICKNAME_MARK), canvas.width - 2, most_rows);
    if let Some(sign) = large.filter(|_| canvas.look().has_unicode()) {
        sign.draw(&mut canvas.rows(y, sign.height()), hue.ink());
        return y + sign.height();
    }
    let rows = if most_rows >= 3 { 3 } else { 1 };
    let mut place = canvas.rows(y, rows);
    let mut band = place.middle(width_of(text) + 8, rows);
    band.fill(" ", hue.fill());
    band.centred(rows / 2, &shortened(text, band.width), hue.fill().bold());
    y + rows
}

fn widest_name(finale: &Finale, most: i32) -> i32 {
    let widths = finale.recap.standings.iter().map(|row| width_of(&row.name));
    widths.max().unwrap_or(0).min(most)
}

/// How many of `count` people have a row. If that is not all, the last row says so.
fn rows_for_people(canvas: &mut Canvas, count: usize) -> usize {
    let rows = canvas.height.max(1) as usize;
    if count <= rows {
        return count;
    }
    canvas.centred(canvas.height - 1, &format!("and {} more", count - (rows - 1)), Ink::QUIET);
    rows - 1
}

/// The bars grow, and the rows change places as one passes another.
fn draw_lanes(canvas: &mut Canvas, finale: &Finale, game: usize) {
    let mut grown = 1.0;
    if canvas.look().motion && finale.since.elapsed() < BARS_GROW_FOR {
        grown = finale.since.elapsed().div_duration_f32(BARS_GROW_FOR);
        canvas.repaint_after(FRAME);
    }
    let at_this_moment = |from: u32, to: u32| from as f32 + (to - from) as f32 * grown;
    let mut lanes = finale.lanes(game);
    lanes.sort_by(|a, b| at_this_moment(b.from, b.to).total_cmp(&at_this_moment(a.from, a.to)));
    let count = lanes.len();
    lanes.truncate(rows_for_people(canvas, count));
    let spacing = (canvas.height / count.max(1) as i32).clamp(1, 6);
    let name_width = widest_name(finale, canvas.width / 3);
    let longest = canvas.width - name_width - 10;
    for (at, lane) in (0..canvas.height / spacing).zip(&lanes) {
        let (top, points) = (at * spacing, at_this_moment(lane.from, lane.to));
        let thickness = (spacing - 1).max(1);
        let (y, name) =
            (top + thickness / 2, shortened(finale.recap.name(lane.person), name_width));
        canvas.text(name_width - width_of(&name), y, &name, name_ink(finale, lane.person));
        let length = 1 + (points * (longest - 1) as f32 / finale.most_points() as f32) as i32;
        let symbol = if spacing == 1 { "■" } else { "█" };
        canvas
            .part(name_width + 1, top, length, thickness)
            .fill(symbol, Finale::hue_of(lane.person).ink());
        let x = canvas.text(name_width + length + 2, y, &(points as u32).to_string(), Ink::BOLD);
        if lane.to > lane.from {
            canvas.text(x + 1, y, &format!("+{}", lane.to - lane.from), Hue::Green.ink().bold());
        }
    }
}

fn draw_race(canvas: &mut Canvas, finale: &Finale, game: usize) {
    let (recap, played) = (&finale.recap, &finale.recap.games[game]);
    let spare = canvas.height - 2 * recap.standings.len() as i32 - 4;
    let sign_rows = if spare >= 18 {
        6
    } else if canvas.height >= 18 {
        3
    } else {
        1
    };
    canvas.centred(0, &finale.race_heading(game), Ink::QUIET);
    draw_sign(&mut canvas.rows(1, sign_rows), 0, &played.title, sign_rows, Hue::Pink);
    let y = 1 + sign_rows + i32::from(sign_rows == 3);
    canvas.centred(y, &shortened(&recap.result_of(played), canvas.width), Ink::WIN);
    draw_lanes(&mut canvas.part(1, y + 2, canvas.width - 2, canvas.height - y - 2), finale, game);
}

fn draw_award(canvas: &mut Canvas, finale: &Finale, award: &EveningAward) {
    let (name, hue) = (finale.recap.name(award.person), Finale::hue_of(award.person));
    let sign_rows = if canvas.height >= 34 { 6 } else { 3 };
    if let Some(Keepsake::Drawing { picture, .. }) = &award.keepsake {
        // On a small screen the drawing has the better claim to the rows.
        let y = draw_sign(canvas, 0, award.title, sign_rows, Hue::Gold) + 1;
        let y = draw_sign(canvas, y, name, if sign_rows > 3 { sign_rows } else { 1 }, hue);
        let y = canvas.centred_paragraph(y, &award.detail, Ink::BOLD) + 1;
        return sheet::draw_alone(&mut canvas.rows(y, canvas.height - y), picture.get::<Picture>());
    }
    let mut lines = vec![(award.detail.clone(), Ink::BOLD)];
    if let Some(Keepsake::Answer { prompt, text }) = &award.keepsake {
        lines.extend([(prompt.to_string(), Ink::QUIET), (format!("\"{text}\""), Ink::FOCUS)]);
    }
    let mut card = canvas.frame(border::DOUBLE, "", hue.ink());
    let text_rows: i32 = lines.iter().map(|(text, _)| rows_of(text, card.width - 2) + 1).sum();
    let sign_rows = sign_rows.min((card.height - text_rows - 1) / 2);
    let mut area = card.middle(card.width - 2, 2 * sign_rows + 1 + text_rows);
    let y = draw_sign(&mut area, 0, award.title, sign_rows, Hue::Gold) + 1;
    let y = draw_sign(&mut area, y, name, sign_rows, hue) + 1;
    lines.iter().fold(y, |y, (text, ink)| area.centred_paragraph(y, text, *ink) + 1);
}

fn draw_awards(canvas: &mut Canvas, finale: &Finale, awards: &[EveningAward]) {
    if let [only] = awards {
        return draw_award(canvas, finale, only);
    }
    let rows_each = (canvas.height / awards.len().max(1) as i32).clamp(1, 5);
    let mut area = canvas.middle(canvas.width - 2, rows_each * awards.len() as i32);
    for (at, award) in (0..).zip(awards) {
        let heading =
            format!("{title}: {name}", title = award.title, name = finale.recap.name(award.person));
        let mut place = area.rows(at * rows_each, rows_each);
        place.centred(0, &shortened(&heading, place.width), Ink::WIN);
        if rows_of(&award.in_full(), place.width) < rows_each {
            place.centred_paragraph(1, &award.in_full(), Ink::PLAIN);
        } else if rows_each > 1 {
            place.centred(1, &shortened(&award.detail, place.width), Ink::PLAIN);
        }
    }
}

/// The final standings, each with its award. The viewer's row always shows.
fn draw_standings(canvas: &mut Canvas, finale: &Finale) {
    let (rows, name_width) = (&finale.recap.standings, widest_name(finale, canvas.width / 3));
    let mut people: Vec<_> = (0..rows.len()).collect();
    people.sort_by_key(|&person| Reverse(finale.own == Some(person)));
    people.truncate(rows_for_people(canvas, rows.len()));
    people.sort_unstable();
    let awards = &finale.recap.awards;
    let title_width = awards.iter().map(|award| width_of(award.title)).max().unwrap_or(0);
    let detail_width = awards.iter().map(|award| width_of(&award.detail)).max().unwrap_or(0);
    let (title_x, detail_x) = (name_width + 10, name_width + title_width + 12);
    let has_details = canvas.width >= detail_x + detail_width.min(30);
    let width = if has_details { detail_x + detail_width } else { title_x + title_width };
    let mut table = canvas.middle(width, canvas.height);
    for (y, person) in (0..).zip(people) {
        let row = &rows[person];
        table.text(
            0,
            y,
            &format!("{:2}", row.rank),
            if row.rank == 1 { Ink::WIN } else { Ink::QUIET },
        );
        table.text(3, y, &shortened(&row.name, name_width), name_ink(finale, person));
        table.text(name_width + 4, y, &format!("{:4}", row.points), Ink::BOLD);
        let Some(award) = finale.award_of(person) else { continue };
        table.text(title_x, y, &shortened(award.title, table.width - title_x), Hue::Gold.ink());
        if has_details {
            table.text(detail_x, y, &shortened(&award.detail, table.width - detail_x), Ink::PLAIN);
        }
    }
}

/// `notes` go under the standings.
fn draw_winner(canvas: &mut Canvas, finale: &Finale, notes: &[(String, Ink)]) {
    let recap = &finale.recap;
    let note_rows: i32 = notes.iter().map(|(text, _)| rows_of(text, canvas.width)).sum();
    let list_rows = (recap.standings.len() as i32).min((canvas.height - note_rows - 7).max(3));
    let spare = canvas.height - list_rows - note_rows - 3;
    let cup_rows = if spare >= 18 {
        11
    } else if spare >= 12 {
        6
    } else {
        0
    };
    let sign_rows = (spare - cup_rows).clamp(0, 6);
    let mut area = canvas.middle(canvas.width, cup_rows + sign_rows + list_rows + note_rows + 3);
    if cup_rows > 0 {
        let scale = cup_rows / 5;
        let is_lit =
            |x: i32, y: i32| CUP[(y / scale) as usize].as_bytes()[(x / scale) as usize] == b'#';
        area.rows(0, 5 * scale).middle(15 * scale, 5 * scale).pixels(Hue::Gold.ink(), is_lit);
    }
    if sign_rows >= 3 {
        let sign = match recap.winners()[..] {
            [winner] => recap.name(winner),
            _ => "A tie!",
        };
        draw_sign(&mut area, cup_rows, sign, sign_rows, Hue::Gold);
    }
    let y = area.centred_paragraph(cup_rows + sign_rows, &recap.verdict(), Ink::WIN);
    let top = cup_rows + sign_rows + 2;
    draw_standings(&mut area.rows(top.max(y), list_rows), finale);
    notes.iter().fold(top + list_rows + 1, |y, (text, ink)| area.centred_paragraph(y, text, *ink));
}

pub fn draw(canvas: &mut Canvas, page: &Page) {
    let Some(finale) = find!(page, Finale) else { return };
    let mut area = canvas.middle(WIDEST, canvas.height);
    match &finale.beat {
        Beat::Race(game) => draw_race(&mut area, finale, *game),
        Beat::Awards(awards) => {
            draw_awards(&mut area, finale, &finale.recap.awards[awards.clone()])
        }
        Beat::Winner => {
            let spare = area.height - finale.recap.standings.len() as i32;
            let most_ties = if spare >= 20 {
                4
            } else if spare >= 10 {
                2
            } else {
                1
            };
            let ties = finale.recap.ties().into_iter().take(most_ties);
            let mut notes: Vec<_> = ties.map(|tie| (tie, Ink::QUIET)).collect();
            for block in &page.blocks {
                if let Block::Text(line) = block {
                    notes.push((line.text.clone(), line.tone.ink()));
                }
            }
            draw_winner(&mut area, finale, &notes);
        }
    }
}
