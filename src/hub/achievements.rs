//! A player's achievements, and the things to wear that those unlock.

use std::time::Duration;

use serde::Serialize;

use super::{Hub, Visitor};
use crate::{
    base::{Day, PlayerId, Refusal, refuse, text::quoted},
    engine::{Achievement, Outfit, Wearable},
    kit::Catalog,
    store::{self, AchievementProgress, Db, migrations::format_1},
};

/// Leaves the writer to the games for half of the time.
const BETWEEN_SLICES: Duration = Duration::from_millis(5);

/// An achievement, and how far one player is with it.
#[derive(Clone, Copy, Serialize)]
#[serde(into = "AchievementJson")]
pub struct PlayerAchievement {
    pub achievement: &'static Achievement,
    pub game: Option<&'static str>,
    pub progress: u32,
    pub earned: Option<Day>,
}

impl PlayerAchievement {
    pub(super) fn all_of(player: PlayerId, db: Db, catalog: &Catalog) -> store::Result<Vec<Self>> {
        let progress_by_id = store::achievements::of_player(db, player)?;
        let trophy = |(game, achievement): (_, &'static Achievement)| {
            let AchievementProgress { progress, earned } =
                progress_by_id.get(achievement.id).copied().unwrap_or_default();
            Self { achievement, game, progress, earned }
        };
        let is_worth_listing = |trophy: &Self| {
            trophy.progress > 0 || !trophy.game.is_some_and(|game| catalog.is_switched_off(game))
        };
        Ok(catalog.achievements().into_iter().map(trophy).filter(is_worth_listing).collect())
    }

    /// The day on which it was earned, or "3 of 10".
    pub fn state(&self) -> String {
        match self.earned {
            Some(day) => day.to_string(),
            None => format!(
                "{progress} of {goal}",
                progress = self.progress,
                goal = self.achievement.goal
            ),
        }
    }
}

/// As programs get it.
#[derive(Serialize)]
struct AchievementJson {
    id: &'static str,
    title: &'static str,
    description: &'static str,
    game: Option<&'static str>,
    unlocks: Option<Wearable>,
    earned: Option<String>,
    progress: u32,
    goal: u32,
}

impl From<PlayerAchievement> for AchievementJson {
    fn from(PlayerAchievement { achievement, game, progress, earned }: PlayerAchievement) -> Self {
        let &Achievement { id, title, description, goal, reward, .. } = achievement;
        let earned = earned.map(|day| day.to_string());
        Self { id, title, description, game, unlocks: reward, earned, progress, goal }
    }
}

/// "3 of 40".
pub fn count_earned(trophies: &[PlayerAchievement]) -> String {
    let earned = trophies.iter().filter(|trophy| trophy.earned.is_some()).count();
    format!("{earned} of {all}", all = trophies.len())
}

/// Gives players the streaks and achievements that their matches from before an upgrade prove.
pub(super) async fn credit_old_matches(hub: &Hub) -> store::Result<()> {
    let _turn = hub.crediting_turn.lock().await;
    while hub.store.read(format_1::has_uncredited_matches).await? {
        let rulebook = hub.catalog.rulebook();
        hub.store.write(move |db| format_1::credit_old_matches(db, &rulebook)).await?;
        tokio::time::sleep(BETWEEN_SLICES).await;
    }
    Ok(())
}

/// Others see it in the lobby at once, and in a room from when the player next comes in.
pub async fn change_outfit(
    visitor: &Visitor,
    change: impl FnOnce(&mut Outfit) + Send + 'static,
) -> Result<(), Refusal> {
    let id = visitor.id();
    let _turn = visitor.hub.turns.lock(id).await;
    let save = move |db: Db| {
        let mut outfit = store::players::get(db, id)?.map(|row| row.outfit).unwrap_or_default();
        change(&mut outfit);
        store::players::set_outfit(db, id, &outfit).map(|()| outfit)
    };
    let outfit = visitor.hub.store.write(save).await?;
    visitor.hub.presence.amend(id, |state| state.outfit = outfit.clone());
    visitor.hub.presence.note_change();
    Ok(())
}

pub async fn wear(visitor: &Visitor, name: &str) -> Result<(), Refusal> {
    for PlayerAchievement { achievement, earned, .. } in of_player(visitor, visitor.id()).await? {
        let Some(wearable) =
            achievement.reward.filter(|reward| reward.name.eq_ignore_ascii_case(name))
        else {
            continue;
        };
        if earned.is_none() {
            refuse!(Forbidden: "The {wearable} is locked. {task} to unlock it", task = achievement.description);
        }
        return change_outfit(visitor, move |outfit| outfit.put_on(wearable)).await;
    }
    refuse!(NotFound: "There is nothing to wear called {name}", name = quoted(name));
}

/// Every achievement, earned or not.
pub async fn of_player(
    visitor: &Visitor,
    player: PlayerId,
) -> Result<Vec<PlayerAchievement>, Refusal> {
    // On a full disk, what has been counted can still be shown.
    let _ = credit_old_matches(&visitor.hub).await;
    let hub = visitor.hub.clone();
    visitor.read(move |db, _| PlayerAchievement::all_of(player, db, &hub.catalog)).await
}
