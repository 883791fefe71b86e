//! How a run ends: its figures, and the top ten.

use crate::{
    base::Refusal,
    engine::{Leaderboard, Outcome},
    hub::{RoomSession, Visitor, leaderboards},
    pages::{ScoreCard, leaderboard::ranking},
    rooms::Play,
    scores::{LeaderboardPage, Query},
};

/// The board that a run has just counted on, if a run has just ended.
pub async fn top_ten(
    session: &RoomSession,
    visitor: &Visitor,
) -> Result<Option<Box<LeaderboardPage>>, Refusal> {
    let outcome = session.scene().and_then(|scene| scene.outcome.as_ref());
    let Some(outcome) = outcome.filter(|outcome| !outcome.card.is_empty()) else { return Ok(None) };
    let info = visitor.catalog().find(&session.view().room.config.game)?;
    let counted_on =
        |board: &&Leaderboard| outcome.scores.first().is_none_or(|it| it.board == board.id);
    let Some(board) = info.boards.iter().find(counted_on) else { return Ok(None) };
    let day = outcome.scores.first().and_then(|score| score.day);
    Ok(Some(leaderboards::read(visitor, Query { day, ..Query::new(info, board) }).await?.into()))
}

pub fn score_card(play: &Play, outcome: &Outcome, board: &LeaderboardPage) -> ScoreCard {
    let place = match &board.own {
        _ if play.scene.own.is_none() => String::new(),
        _ if let Some(why) = play.scene.unranked => why.into(),
        Some(own) => format!("Your best ranks {rank}.", rank = own.rank),
        None => String::new(),
    };
    let raced = play.scene.targets.as_ref().and_then(|targets| targets.raced.as_ref());
    let race = raced.zip(outcome.points).map(|((score, name), points)| match points > *score {
        true => format!("You beat {name}'s {score}."),
        false => format!("You did not beat {name}'s {score}."),
    });
    let shown: Vec<_> = board.shown().collect();
    let when_empty = match board.query.day {
        Some(_) => "That day is over.",
        None => "Nobody is on this board yet.",
    };
    ScoreCard {
        is_win: !outcome.winners.is_empty(),
        figures: outcome.card.clone(),
        news: race.as_deref().into_iter().chain(play.news()).collect::<Vec<_>>().join(" "),
        place,
        top_ten: ranking(board, shown.into_iter()).or_else(when_empty),
    }
}
