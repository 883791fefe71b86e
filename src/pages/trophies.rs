//! A player's achievements with their progress. One's own are also the wardrobe.

use std::sync::Arc;

use async_trait::async_trait;

use super::{Block, DataTable, Intent, Mark, Model, Offer, Page, Row, Step, StepResult, Tone};
use crate::{
    base::{Player, Refusal, refuse},
    engine::{Achievement, Wearable},
    hub::{PlayerAchievement, Visitor, achievements, count_earned},
    term::Key::Char,
    ui::KeyAction,
};

pub const TROPHIES: KeyAction =
    KeyAction::new("trophies", &[Char('e')], "earned", "see achievements, and things to wear");
const UNLOCKS_COLUMN: usize = 2;
const HELP: &str = "Some achievements unlock a skin for your snake, a mark for your Bingo dauber, or \
                    a title. Others see what you wear. It changes nothing in play, and nothing is \
                    spent.\n\nPractice does not count towards those that claim skill.";

pub fn table(heading: &str, trophies: &[PlayerAchievement]) -> DataTable {
    let row = |trophy: &PlayerAchievement| {
        let Achievement { title, description, reward, goal, .. } = trophy.achievement;
        let unlocks = reward.map(|reward| reward.to_string()).unwrap_or_default();
        Row {
            key: Some(trophy.achievement.id.into()),
            mark: Some(if trophy.earned.is_some() { Mark::Star } else { Mark::Locked }),
            progress: Some((trophy.progress, *goal)),
            detail: vec![Tone::Strong.line(format!("{description}."))],
            ..Row::of([*title, &trophy.state(), &unlocks, description])
        }
    };
    DataTable::new(heading, &["Achievement", "Earned", "Unlocks", "For"], trophies.iter().map(row))
}

pub struct AchievementsPage {
    visitor: Arc<Visitor>,
    player: Player,
    trophies: Vec<PlayerAchievement>,
}

impl AchievementsPage {
    pub fn new(player: Player, visitor: Arc<Visitor>) -> Self {
        Self { visitor, player, trophies: Vec::new() }
    }

    fn is_own(&self) -> bool {
        self.player.id == self.visitor.id()
    }

    fn is_worn(&self, wearable: Wearable) -> bool {
        self.is_own() && self.visitor.outfit().has(wearable)
    }
}

#[async_trait]
impl Model for AchievementsPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        self.trophies = achievements::of_player(&self.visitor, self.player.id).await?;
        self.trophies.sort_by_key(|trophy| trophy.earned.is_none());
        let mut list = table(
            &format!("{achievements} earned", achievements = count_earned(&self.trophies)),
            &self.trophies,
        );
        for (row, trophy) in list.rows.iter_mut().zip(&self.trophies) {
            let Some(reward) = trophy.achievement.reward else { continue };
            if self.is_worn(reward) {
                row.cells[UNLOCKS_COLUMN] = format!("{reward}, worn");
                row.detail.push(Tone::Gold.line(format!("You are wearing the {reward}.")));
                row.offers.push(Offer::primary("take off"));
                continue;
            }
            row.detail.push(Tone::Gold.line(format!("It unlocks the {reward}.")));
            if self.is_own() && trophy.earned.is_some() {
                row.offers.push(Offer::primary("wear"));
            }
        }
        let (title, place) = match self.is_own() {
            true => ("Achievements".into(), Some("achievements".into())),
            false => (format!("Achievements of {name}", name = self.player.name), None),
        };
        Ok(Page { place, ..Page::new(title, HELP, vec![Block::List(list)]) })
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let Intent::Choose(row) = intent else { return Ok(Step::Stay) };
        let trophy = self.trophies[row];
        match trophy.achievement.reward.filter(|_| self.is_own()) {
            None => {}
            Some(wearable) if trophy.earned.is_none() => refuse!("The {wearable} is still locked"),
            Some(wearable) if self.is_worn(wearable) => {
                let slot = wearable.slot;
                achievements::change_outfit(&self.visitor, move |it| it.take_off(slot)).await?
            }
            Some(wearable) => achievements::wear(&self.visitor, wearable.name).await?,
        }
        Ok(Step::Stay)
    }
}
