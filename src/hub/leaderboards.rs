//! Leaderboards, as one visitor may see them.

use tokio::sync::watch;

use super::Visitor;
use crate::{
    base::{Day, PlayerId, Refusal},
    engine::{Leaderboard, MatchId, OwnRecord, Ranking, RoomConfig, SeedOrigin, Targets},
    scores::{LeaderboardPage, Query},
    store::{self, Db},
};

pub async fn read(visitor: &Visitor, query: Query) -> Result<LeaderboardPage, Refusal> {
    visitor.read(|db, viewer| query.run(db, viewer)).await
}

/// All as they are at one moment.
pub async fn read_all(
    visitor: &Visitor,
    queries: Vec<Query>,
) -> Result<Vec<LeaderboardPage>, Refusal> {
    visitor
        .read(|db, viewer| queries.into_iter().map(|query| query.run(db, viewer)).collect())
        .await
}

/// The day whose daily is played in that match. It may have ended since.
async fn day_of(
    visitor: &Visitor,
    config: &RoomConfig,
    played: Option<MatchId>,
) -> Result<Day, Refusal> {
    let usual_day = config.house_rival.map_or(visitor.now().day(), |rival| rival.day);
    let Some(id) = played else { return Ok(usual_day) };
    let stored = visitor.read(move |db, _| store::matches::get(db, id)).await?;
    Ok(match stored.map(|stored| stored.opening.origin) {
        Some(SeedOrigin::Daily(day)) => day,
        _ => usual_day,
    })
}

/// The score of the run that is raced, or else the leaders' and those just above the player's own.
pub async fn targets(
    visitor: &Visitor,
    config: &RoomConfig,
    played: Option<MatchId>,
) -> Result<Targets, Refusal> {
    if let Some(run) = config.rival {
        let raced = visitor.read(move |db, _| store::matches::runner_and_score(db, run)).await?;
        let raced = raced.map(|(runner, score)| {
            let is_own = runner.id() == Some(visitor.id());
            (score, if is_own { "your run".into() } else { runner.name() })
        });
        return Ok(Targets {
            others: raced.iter().cloned().collect(),
            raced,
            ..Targets::default()
        });
    }
    let info = visitor.hub.catalog.find(&config.game)?;
    if info.is_puzzle() && config.access.is_solo() {
        let (game, boards) = (info.id, info.boards);
        let record = visitor.read(move |db, me| own_record(db, me, game, boards)).await?;
        return Ok(Targets { record, ..Targets::default() });
    }
    let Some(board) = info.board_to_beat(config) else { return Ok(Targets::default()) };
    let day = if config.daily { Some(day_of(visitor, config, played).await?) } else { None };
    let page = read(visitor, Query { day, ..Query::new(info, board) }).await?;
    let rivals = page.rows.iter().chain(&page.neighbours).filter(|row| !page.is_own(row));
    let mut others: Vec<_> = rivals.map(|row| (row.score, row.name.clone())).collect();
    let mut raced = None;
    if let Some(day) = day {
        let runs = visitor.hub.rooms.house_runs(config, day).await;
        others.extend(runs.iter().map(|run| (run.score, run.medal.word().into())));
        let rival =
            runs.iter().find(|run| config.house_rival.is_some_and(|it| it.medal == run.medal));
        raced = rival.map(|run| (run.score, run.medal.runner().into()));
    }
    others.sort_by_key(|(score, _)| *score);
    others.dedup_by_key(|(score, _)| *score);
    Ok(Targets { own_best: page.own.map(|own| own.score), others, raced, ..Targets::default() })
}

fn own_record(
    db: Db,
    player: PlayerId,
    game: &str,
    boards: &[Leaderboard],
) -> store::Result<OwnRecord> {
    let mut record = OwnRecord::default();
    for board in boards.iter().filter(|board| board.ranking == Ranking::Best) {
        let best = store::results::best(db, player, game, board.id)?;
        record.bests.extend(best.map(|best| (board.id, board.figure(best))));
    }
    if let Some(detail) = boards.first().and_then(|board| board.tallied) {
        record.tally = store::results::tally(db, player, game, detail)?;
    }
    Ok(record)
}

/// Tells an open leaderboard when to look again.
pub fn watch(visitor: &Visitor) -> watch::Receiver<()> {
    visitor.hub.store.watch_standings()
}

/// Every board of every game, as a screen first shows it.
pub fn every_query(visitor: &Visitor) -> Vec<Query> {
    let games = visitor.hub.catalog.games().iter();
    games.flat_map(|info| info.boards.iter().map(|board| Query::new(info, board))).collect()
}
