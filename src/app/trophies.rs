//! A player's achievements with their progress. One's own are also the wardrobe.

use std::sync::Arc;

use async_trait::async_trait;

use super::screen::{Next, Screen, Step, otherwise};
use crate::{
    base::{Player, refuse},
    engine::Wearable,
    hub::{Trophy, Visitor, count_earned},
    term::Key,
    ui::{Canvas, Hint, Hue, Ink, KeyAction, Menu, Press, keys::*},
};

pub const TROPHIES: KeyAction =
    KeyAction::new("trophies", &[Key::Char('e')], "earned", "see achievements, and things to wear");
const BAR: u32 = 8;
const DETAIL_ROWS: i32 = 4;

pub struct TrophiesScreen {
    visitor: Arc<Visitor>,
    player: Player,
    trophies: Vec<Trophy>,
    menu: Menu,
}

impl TrophiesScreen {
    pub fn new(player: Player, visitor: Arc<Visitor>) -> Self {
        Self { visitor, player, trophies: Vec::new(), menu: Menu::default() }
    }

    fn is_own(&self) -> bool {
        self.player.id == self.visitor.id()
    }

    fn is_worn(&self, wearable: Wearable) -> bool {
        self.is_own() && self.visitor.outfit().has(wearable)
    }

    fn label(&self, trophy: &Trophy, width: i32) -> String {
        let achievement = trophy.achievement;
        let sign = if trophy.earned.is_some() { "★" } else { "·" };
        let mut label = format!("{sign} {:20}{:13}", achievement.title, trophy.state());
        if width >= 50 {
            let filled = (trophy.progress * BAR / achievement.goal) as usize;
            label += &format!("{}{}  ", "■".repeat(filled), "·".repeat(BAR as usize - filled));
        }
        match achievement.reward {
            Some(reward) if width >= 70 => {
                format!("{label}{reward}{}", if self.is_worn(reward) { ", worn" } else { "" })
            }
            _ => label,
        }
    }

    async fn toggle(&self, trophy: Trophy) -> Next {
        let Some(wearable) = trophy.achievement.reward.filter(|_| self.is_own()) else {
            return Ok(Step::Redraw);
        };
        if trophy.earned.is_none() {
            refuse!("The {wearable} is still locked");
        } else if !self.is_worn(wearable) {
            return self.visitor.wear(wearable.name).await.map(|()| Step::Redraw);
        }
        self.visitor.change_outfit(move |outfit| outfit.take_off(wearable.slot)).await?;
        Ok(Step::Redraw)
    }
}

#[async_trait]
impl Screen for TrophiesScreen {
    fn title(&self) -> String {
        if self.is_own() {
            "Achievements".into()
        } else {
            format!("Achievements of {}", self.player.name)
        }
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let mut page = canvas.middle(80, 44);
        let (width, list_rows) = (page.width, page.height - DETAIL_ROWS);
        let labels: Vec<_> = self.trophies.iter().map(|trophy| self.label(trophy, width)).collect();
        let title = format!("{} earned", count_earned(&self.trophies));
        self.menu.draw(&mut page.rows(0, list_rows).panel(&title), &labels);

        let Some(trophy) = self.trophies.get(self.menu.at) else { return };
        let mut detail = page.part(2, list_rows, width - 4, DETAIL_ROWS);
        let y = detail.paragraph(0, &format!("{}.", trophy.achievement.description), Ink::BOLD);
        if let Some(reward) = trophy.achievement.reward {
            let words = if self.is_worn(reward) { "You are wearing" } else { "It unlocks" };
            detail.paragraph(y, &format!("{words} the {reward}."), Hue::Gold.ink());
        }
    }

    fn hints(&self) -> Vec<Hint> {
        let earned = self
            .trophies
            .get(self.menu.at)
            .filter(|trophy| self.is_own() && trophy.earned.is_some());
        let reward = earned.and_then(|trophy| trophy.achievement.reward);
        let wear = reward
            .map(|reward| CONFIRM.labelled(if self.is_worn(reward) { "take off" } else { "wear" }));
        wear.into_iter().chain([CHOOSE]).collect()
    }

    fn help(&self) -> String {
        "Some achievements unlock a skin for your snake, a mark for your Bingo dauber, or a title. \
         Others see what you wear. It changes nothing in play, and nothing is spent.\n\n\
         Practice does not count towards those that claim skill."
            .into()
    }

    async fn press(&mut self, press: Press) -> Next {
        match self.menu.press(press, self.trophies.len()) {
            Some(chosen) => self.toggle(self.trophies[chosen]).await,
            None => otherwise(press),
        }
    }

    async fn refresh(&mut self) -> Next {
        self.trophies = self.visitor.trophies(self.player.id).await?;
        self.trophies.sort_by_key(|trophy| trophy.earned.is_none());
        Ok(Step::Redraw)
    }
}
