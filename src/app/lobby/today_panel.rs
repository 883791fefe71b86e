//! The lobby's first sight of the day: dailies, turns and news, a line each.

use crate::{
    base::text::counted,
    games::Catalog,
    hub::{LatestResult, Today},
    pages::{Mark, today::headlines},
    render::terminal::sign,
    ui::{Canvas, Ink},
};

/// Only words, since thousands of lobbies each keep one.
#[derive(Default)]
pub struct TodayPanel {
    streak: u32,
    lines: Vec<(Mark, String)>,
}

impl TodayPanel {
    pub fn of(today: &Today, catalog: &Catalog) -> Self {
        let mut lines = headlines(today, catalog);
        lines.shrink_to_fit();
        Self { streak: today.streak, lines }
    }

    pub fn title(&self, key: &str) -> String {
        match self.streak {
            0 => format!("Today [{key}]"),
            days => format!("Today [{key}] · streak {}", counted(days, "day")),
        }
    }

    /// Rows that are left over go to other people's results.
    pub fn draw(&self, canvas: &mut Canvas, latest: &[LatestResult]) {
        let rows = canvas.height.max(0) as usize;
        let shown = if self.lines.len() > rows { rows.saturating_sub(1) } else { self.lines.len() };
        for (y, (mark, text)) in (0..).zip(&self.lines[..shown]) {
            canvas.spans(0, y, &[sign(*mark), (" ", Ink::PLAIN), (text, Ink::PLAIN)]);
        }
        let mut y = shown as i32;
        if shown < self.lines.len() {
            canvas.text(2, y, &format!("+{} more", self.lines.len() - shown), Ink::WIN);
            return;
        }
        if self.streak == 0 && y < canvas.height {
            canvas.text(2, y, "Finish one to start a streak.", Ink::QUIET);
            y += 1;
        }
        for (y, result) in (y + 1..canvas.height).zip(latest) {
            canvas.text(
                2,
                y,
                &format!("{}: {} {}", result.game_name, result.name, result.deed),
                Ink::QUIET,
            );
        }
    }
}
