//! The pages that can be gone to by name, which gives each an address in a browser.

use std::sync::Arc;

use super::{
    Step, StepResult, account::AccountPage, game_night, group_table, hall_of_fame::HallOfFame,
    keys::KeysPage, leaderboard::LeaderboardsPage, open, people::PeoplePage, profile::ProfilePage,
    rivals::RivalsPage, rooms::RoomsPage, saves::SavesPage, settings::SettingsPage,
    setup::SetupPage, today::TodayPage, trophies::AchievementsPage,
};
use crate::{base::refuse, engine::MatchId, hub::Visitor};

pub async fn go_to(place: &str, visitor: Arc<Visitor>) -> StepResult {
    let game = visitor.catalog().games().iter().position(|info| info.id == place);
    let replay = place.strip_prefix("replay-").and_then(|id| id.parse().ok());
    match place {
        "account" => open(AccountPage::new(visitor)),
        "achievements" => open(AchievementsPage::new(visitor.player(), visitor)),
        "game-night" => game_night::begin(visitor).await,
        "hall-of-fame" => open(HallOfFame(visitor)),
        "history" => open(ProfilePage::new(visitor.player(), visitor)),
        "keys" => open(KeysPage::new(visitor)),
        "leaderboard" => group_table::leaderboard(visitor).await.map(Step::Open),
        "public-boards" => open(LeaderboardsPage::new(visitor, None).await?),
        "rivals" => open(RivalsPage::new(visitor)),
        "people" => open(PeoplePage::new(visitor)),
        "rooms" => open(RoomsPage::new(visitor)),
        "settings" => open(SettingsPage(visitor)),
        "today" => open(TodayPage::new(visitor)),
        "unfinished" => open(SavesPage::new(visitor)),
        _ if let Some(game) = game => open(SetupPage::of_game(visitor, game).await?),
        _ if let Some(id) = replay => Ok(Step::Replay(MatchId(id))),
        _ => refuse!(NotFound: "The arcade has no page at that address"),
    }
}
