//! What a visitor can do, by subject. Each service is given who is asking, and nothing else.

use std::sync::Arc;

use super::{
    Visitor, account::AccountService, achievements::AchievementService,
    challenges::ChallengeService, club_limit::ClubLimit, clubs::ClubService, export::ExportService,
    join::PlayService, password::PasswordService, proof::ProofService, social::FriendService,
    standings::ScoreService, today::DailyService,
};

impl Visitor {
    /// Taking an account, signing in and out, and deleting it.
    pub fn accounts(&self) -> AccountService<'_> {
        AccountService { visitor: self }
    }

    /// Passwords, and the codes that stand in for one.
    pub fn passwords(&self) -> PasswordService<'_> {
        PasswordService { visitor: self }
    }

    /// Showing that an account is one's own.
    pub fn proof(&self) -> ProofService<'_> {
        ProofService { visitor: self }
    }

    /// Achievements, and things to wear.
    pub fn achievements(&self) -> AchievementService<'_> {
        AchievementService { visitor: self }
    }

    /// Challenges that wait for a friend.
    pub fn challenges(&self) -> ChallengeService<'_> {
        ChallengeService { visitor: self }
    }

    /// Clubs and kept rooms.
    pub fn clubs(&self) -> ClubService<'_> {
        ClubService { visitor: self }
    }

    /// How many clubs a player may be in.
    pub(super) fn club_limit(&self) -> ClubLimit<'_> {
        ClubLimit { visitor: self }
    }

    /// All that is stored about the player.
    pub fn export(&self) -> ExportService<'_> {
        ExportService { visitor: self }
    }

    /// Getting into rooms, and back to them.
    pub fn play(self: &Arc<Self>) -> PlayService<'_> {
        PlayService { visitor: self }
    }

    /// Friends, chat and invitations.
    pub fn social(&self) -> FriendService<'_> {
        FriendService { visitor: self }
    }

    /// Leaderboards, histories and the hall of fame.
    pub fn scores(&self) -> ScoreService<'_> {
        ScoreService { visitor: self }
    }

    /// The dailies, and the news.
    pub fn dailies(&self) -> DailyService<'_> {
        DailyService { visitor: self }
    }
}
