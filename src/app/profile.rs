//! A player's records and recent matches. One's own is the history.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    replay::ReplayScreen,
    screen::{Next, Screen, Step, otherwise},
};
use crate::{
    base::Player,
    hub::{Profile, Visitor, history_table},
    ui::{
        Canvas, Hint, Ink, Menu, Press,
        keys::{CHOOSE, CONFIRM},
    },
};

pub struct ProfileScreen {
    visitor: Arc<Visitor>,
    player: Player,
    profile: Option<Profile>,
    menu: Menu,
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
            false => format!("Profile of {}", self.player.name),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let Some(profile) = &self.profile else { return };
        let mut page = canvas.middle(110, 36);
        let records = profile.records_table();
        let lines = records.lines((page.width - 6).max(0) as usize);
        let rows = (lines.len() as i32 + 2).clamp(4, (page.height / 2).max(4));
        let mut top = page.rows(0, rows);
        let mut panel = top.panel("Records");
        match records.is_empty() {
            true if self.player.guest => {
                panel.empty_state("Guests are not ranked. Take a name under Account.")
            }
            true => panel.empty_state("None yet. Any Snake run sets one."),
            false => (0..).zip(&lines).for_each(|(y, line)| {
                _ = panel.text(2, y, line, if y == 0 { Ink::QUIET } else { Ink::PLAIN })
            }),
        }
        let advice = "Nothing to show yet. Finished matches can be replayed from here.";
        page.rows(rows, page.height - rows).table_page(
            "Recent matches",
            self.menu,
            &history_table(&profile.recent),
            advice,
        );
    }

    fn hints(&self) -> Vec<Hint> {
        vec![CHOOSE, CONFIRM.labelled("replay")]
    }

    fn help(&self) -> String {
        "The player's place on each leaderboard, and their latest matches. Enter replays one.\n\n\
         Private matches show only to those who played them."
            .into()
    }

    async fn press(&mut self, press: Press) -> Next {
        let matches = self.profile.as_ref().map_or(&[][..], |profile| &profile.recent);
        match self.menu.press(press, matches.len()) {
            Some(chosen) => ReplayScreen::open(&self.visitor, matches[chosen].id, true).await,
            None => otherwise(press),
        }
    }

    async fn refresh(&mut self) -> Next {
        self.profile = Some(self.visitor.profile(self.player.clone(), 100).await?);
        Ok(Step::Redraw)
    }
}
