//! A tournament as a picture: a bracket, a cross-table or a queue, or a list where those do not fit.

use crate::{
    pages::{CrossTableRow, Meeting, TextLine, TournamentChart, TournamentSummary},
    ui::{Canvas, Hue, Ink, shortened, width_of},
};

const NARROWEST_NAME: i32 = 7;
const NARROWEST_PAIRING: i32 = 25;

pub fn draw(
    canvas: &mut Canvas,
    TournamentSummary { title, chart, pairings, .. }: &TournamentSummary,
) {
    canvas.text(0, 0, title, Hue::Violet.ink().bold());
    let mut below = canvas.rows(1, canvas.height - 1);
    let used = match chart {
        TournamentChart::Bracket { rounds, rounds_begun } => {
            draw_bracket(&mut below, rounds, *rounds_begun)
        }
        TournamentChart::CrossTable(entrants) => draw_cross_table(&mut below, entrants),
        TournamentChart::Queue(lines) => {
            Some(lines.iter().fold(0, |y, line| below.paragraph(y + 1, line, Ink::PLAIN)))
        }
    };
    let top = used.map_or(0, |rows| rows + 1);
    draw_pairings(&mut below.rows(top, below.height - top), pairings);
}

/// Leaves out as many of the past rounds as it must. Returns the rows that it took, if it fits.
fn draw_bracket(canvas: &mut Canvas, rounds: &[Vec<TextLine>], rounds_begun: usize) -> Option<i32> {
    let fits = |rounds: &&[Vec<TextLine>]| {
        rounds[0].len() as i32 * 2 - 1 <= canvas.height
            && rounds.len() as i32 * (NARROWEST_NAME + 3) <= canvas.width
    };
    let rounds = (0..rounds_begun).map(|first| &rounds[first..]).find(fits)?;
    let width = (canvas.width / rounds.len() as i32).min(20);
    for (depth, places) in (0..).zip(rounds) {
        let (x, reach, is_last) = (depth * width, 1 << depth, depth as usize + 1 == rounds.len());
        for (at, place) in (0..).zip(places) {
            let y = (2 * at + 1) * reach - 1;
            if !is_last {
                let (corner, top) =
                    if at % 2 == 0 { ("╮", y + 1) } else { ("╯", y + 1 - reach) };
                canvas.part(x, y, width - 1, 1).fill("─", Ink::QUIET);
                canvas.part(x + width - 1, top, 1, reach - 1).fill("│", Ink::QUIET);
                canvas.text(x + width - 1, y, corner, Ink::QUIET);
            }
            if depth > 0 {
                canvas.text(x - 1, y, "├", Ink::QUIET);
            }
            if !place.text.is_empty() {
                let (lead, tail) = (if depth > 0 { " " } else { "" }, if is_last { 0 } else { 2 });
                let label = shortened(&format!("{lead}{}", place.text), width - tail);
                canvas.spans(x, y, &[(&label, place.tone.ink()), (" ", Ink::PLAIN)]);
            }
        }
    }
    Some(rounds[0].len() as i32 * 2 - 1)
}

fn draw_cross_table(canvas: &mut Canvas, entrants: &[CrossTableRow]) -> Option<i32> {
    const FRAME: i32 = 3 + 5;
    let count = entrants.len() as i32;
    let fits = |cell: &i32| FRAME + NARROWEST_NAME + count * cell + 6 * (cell - 3) <= canvas.width;
    let cell = [4, 3].into_iter().find(fits).filter(|_| count < canvas.height)?;
    let longest = entrants.iter().map(|entrant| width_of(&entrant.name.text)).max()?;
    let names = longest.min(canvas.width - FRAME - count * cell);
    let column = |number: i32| 3 + names + number * cell - 2;
    canvas.text(column(count) + 4, 0, "Won", Ink::QUIET);
    for (y, CrossTableRow { name, meetings, wins, is_winner }) in (1..).zip(entrants) {
        canvas.text(column(y), 0, &format!("{y:2}"), Ink::QUIET);
        canvas.text(0, y, &format!("{y:2}"), Ink::QUIET);
        canvas.text(3, y, &shortened(&name.text, names), name.tone.ink());
        for (other, meeting) in (1..).zip(meetings) {
            let ink = match meeting {
                Meeting::Oneself | Meeting::ToCome => Ink::QUIET,
                Meeting::Playing => Ink::WIN,
                Meeting::Drawn => Ink::PLAIN,
                Meeting::Won => Hue::Green.ink().bold(),
                Meeting::Lost => Hue::Red.ink(),
            };
            canvas.text(column(other) + 1, y, meeting.sign(), ink);
        }
        let (star, ink) = if *is_winner { ("★", Ink::WIN) } else { (" ", Ink::BOLD) };
        canvas.text(column(count) + 4, y, &format!("{star}{wins:2}"), ink);
    }
    Some(count + 1)
}

fn draw_pairings(canvas: &mut Canvas, pairings: &[TextLine]) {
    if canvas.height < 2 {
        return;
    }
    let needed = (pairings.len() as i32 + canvas.height - 1) / canvas.height;
    let width = canvas.width / needed.clamp(1, (canvas.width / NARROWEST_PAIRING).max(1));
    for (at, TextLine { text, tone, .. }) in (0..).zip(pairings) {
        let (x, y) = (at / canvas.height * width, at % canvas.height);
        canvas.text(x, y, &shortened(text, width - 1), tone.ink());
    }
}
