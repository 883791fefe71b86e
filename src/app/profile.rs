//! A player's records and recent matches. One's own is the history.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    replay::ReplayScreen,
    screen::{Next, Screen, Step, open, otherwise},
    trophies::{TROPHIES, TrophiesScreen},
};
use crate::{
    base::{Player, TextTable},
    hub::{Profile, Visitor},
    ui::{
        Canvas, Controls, Hint, Hue, Ink, Menu, Press,
        keys::{CHOOSE, CONFIRM, LIST},
    },
};

pub struct ProfileScreen {
    visitor: Arc<Visitor>,
    player: Player,
    profile: Option<Profile>,
    menu: Menu,
}

const SIDE_BY_SIDE_FROM: i32 = 76;

/// A bar for each of the last values that fit.
fn graph(values: &[u32], width: i32) -> String {
    const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let values = &values[values.len().saturating_sub(width.max(0) as usize)..];
    let (low, high) = (values.iter().min().unwrap_or(&0), values.iter().max().unwrap_or(&0));
    values.iter().map(|value| BARS[((value - low) * 7 / (high - low).max(1)) as usize]).collect()
}

fn draw_career(panel: &mut Canvas, lines: &[(&str, String)], profile: &Profile) {
    for (y, (label, figures)) in (0..).zip(lines) {
        panel.text(0, y, label, Ink::QUIET);
        panel.text(8, y, figures, Ink::PLAIN);
    }
    for (y, (game, ratings)) in (lines.len() as i32..).zip(&profile.ratings) {
        let label = format!("{} {} ", profile.catalog.name(game), ratings.last().unwrap_or(&0));
        let x = panel.text(0, y, &label, Ink::BOLD);
        panel.text(x, y, &graph(ratings, panel.width - x), Hue::Violet.ink());
    }
}

fn draw_records(panel: &mut Canvas, records: &TextTable, profile: &Profile) {
    if records.is_empty() {
        let advice = if profile.player.guest {
            "Guests are not ranked."
        } else {
            "None yet. Any Snake run sets one."
        };
        return panel.empty_state(advice);
    }
    for (y, line) in (0..).zip(&records.lines(usize::MAX)[1..]) {
        panel.text(0, y, line, Ink::PLAIN);
    }
}

impl ProfileScreen {
    pub fn new(player: Player, visitor: Arc<Visitor>) -> Self {
        Self { visitor, player, profile: None, menu: Menu::default() }
    }
}

#[async_trait]
impl Screen for ProfileScreen {
    fn title(&self) -> String {
        match self.player.id == self.visitor.id() {
            true => "Your history".into(),
            false => format!(
                "Profile of {}",
                self.profile.as_ref().map_or(self.player.name.to_string(), Profile::heading)
            ),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let Some(profile) = &self.profile else { return };
        let mut page = canvas.middle(110, 36);
        let (width, career) = (page.width, profile.summary());
        let records = profile.best_table();
        let career_rows = (career.len() + profile.ratings.len()) as i32 + 2;
        let record_rows = records.rows().len().max(2) as i32 + 2;
        let used = if width >= SIDE_BY_SIDE_FROM {
            let (split, rows) = (width / 2, career_rows.max(record_rows).min(page.height / 2));
            draw_career(&mut page.part(0, 0, split, rows).panel("Career"), &career, profile);
            draw_records(
                &mut page.part(split, 0, width - split, rows).panel("Records"),
                &records,
                profile,
            );
            rows
        } else {
            let rows = record_rows.min(page.height - career_rows - 7).max(0);
            draw_career(&mut page.rows(0, career_rows).panel("Career"), &career, profile);
            if rows >= 3 {
                draw_records(&mut page.rows(career_rows, rows).panel("Records"), &records, profile);
            }
            career_rows + if rows >= 3 { rows } else { 0 }
        };
        let advice = match profile.career.played {
            0 => "Finished matches can be replayed from here.",
            _ => "Private matches show only to those who played them.",
        };
        page.rows(used, page.height - used).table_page(
            "Recent matches",
            self.menu,
            &profile.recent_table(),
            advice,
        );
    }

    fn controls(&self) -> Controls {
        Controls::of(&[&[TROPHIES], LIST])
    }

    fn hints(&self) -> Vec<Hint> {
        vec![CHOOSE, CONFIRM.labelled("replay"), TROPHIES.hint()]
    }

    fn help(&self) -> String {
        "The player's place on each leaderboard, and their latest matches. Enter replays one.\n\n\
         Private matches show only to those who played them."
            .into()
    }

    async fn press(&mut self, press: Press) -> Next {
        let matches = self.profile.as_ref().map_or(&[][..], |profile| &profile.recent);
        match self.menu.press(press, matches.len()) {
            Some(chosen) => ReplayScreen::open(&self.visitor, matches[chosen].id).await,
            None if press == Press::Action(TROPHIES) => {
                open(TrophiesScreen::new(self.player.clone(), self.visitor.clone()))
            }
            None => otherwise(press),
        }
    }

    async fn refresh(&mut self) -> Next {
        self.profile = Some(self.visitor.profile(self.player.clone(), 100).await?);
        Ok(Step::Redraw)
    }
}
