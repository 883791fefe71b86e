//! The lobby's first sight of the day: dailies, turns and news, a line each.

use crate::{
    base::text::counted,
    games::Catalog,
    hub::{LatestResult, Today, describe_news, describe_turn},
    ui::{Canvas, Hue, Ink},
};

/// A line's sign says in shape what its ink says in colour.
pub fn sign_of_daily(done: bool) -> (&'static str, Ink) {
    if done { ("●", Hue::Green.ink()) } else { ("○", Ink::WIN) }
}
pub const WAITING: (&str, Ink) = ("!", Hue::Orange.ink().bold());
pub const NEWS: (&str, Ink) = ("•", Hue::Cyan.ink());

/// Only words, since thousands of lobbies each keep one.
#[derive(Default)]
pub struct TodayPanel {
    streak: u32,
    lines: Vec<((&'static str, Ink), String)>,
}

impl TodayPanel {
    pub fn of(today: &Today, catalog: &Catalog) -> Self {
        let mut lines: Vec<_> =
            today.dailies.iter().map(|daily| (sign_of_daily(daily.done), daily.line())).collect();
        let (challenges, news): (Vec<_>, Vec<_>) =
            today.news.iter().partition(|item| item.happening.is_challenge());
        lines.extend(challenges.into_iter().map(|item| (WAITING, describe_news(item, catalog))));
        lines.extend(today.turns().map(|save| (WAITING, describe_turn(save, catalog))));
        lines.extend(news.into_iter().map(|item| (NEWS, describe_news(item, catalog))));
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
        for (y, (sign, text)) in (0..).zip(&self.lines[..shown]) {
            canvas.spans(0, y, &[*sign, (" ", Ink::PLAIN), (text, Ink::PLAIN)]);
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
