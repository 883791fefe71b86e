//! Finds the run that a player has asked to race.

use super::{Visitor, people};
use crate::{
    base::{Refusal, refuse, text},
    engine::{HouseRival, MatchId, Medal, RoomConfig},
    kit::Rival,
    scores::Query,
    store::{Db, leaderboards, matches},
};

pub(super) async fn config(
    visitor: &Visitor,
    game: &str,
    Rival { board, who }: Rival,
) -> Result<RoomConfig, Refusal> {
    let chart = Query::new(visitor.hub.catalog.find(game)?, board).chart();
    let who = who.to_ascii_lowercase();
    if let Some(config) = race_against_house(visitor, game, &who).await? {
        return Ok(config);
    }
    let named = match who.as_str() {
        "leader" | "friend" => None,
        "me" => Some(visitor.id()),
        name => Some(people::find(visitor, name).await?.id),
    };
    let is_leader = who == "leader";
    let find_run = move |db: Db, me| {
        let standing = match named {
            Some(player) => leaderboards::standing_of(db, &chart, player)?,
            None if is_leader => leaderboards::top(db, &chart, 1)?.pop(),
            None => leaderboards::top_among_friends(db, &chart, me)?
                .into_iter()
                .find(|standing| standing.player != me),
        };
        standing.map_or(Ok(None), |standing| matches::get(db, standing.match_id))
    };
    let (board, name) = (board.id, text::quoted(&who));
    match (visitor.read(find_run).await?, who.as_str()) {
        (Some(run), _) => Ok(race_against(run.id, &run.config)),
        (_, "leader") => {
            refuse!(NotFound: "There is no run by anyone on the {board} board to race yet")
        }
        (_, "friend") => {
            refuse!(NotFound: "There is no run by a friend on the {board} board to race yet")
        }
        (_, "me") => refuse!(NotFound: "There is no run by you on the {board} board to race yet"),
        _ => refuse!(NotFound: "There is no run by {name} on the {board} board to race yet"),
    }
}

/// `None` unless `who` is one of the house's runners. A bare "gold" is one, unless it is a player.
async fn race_against_house(
    visitor: &Visitor,
    game: &str,
    who: &str,
) -> Result<Option<RoomConfig>, Refusal> {
    let medal = who.strip_prefix("bot-").unwrap_or(who).parse::<Medal>();
    let (Ok(medal), Some(daily)) = (medal, visitor.hub.catalog.find(game)?.daily.clone()) else {
        return Ok(None);
    };
    if people::find_anywhere(&visitor.hub, who).await.is_ok() {
        return Ok(None);
    }
    let house_rival = Some(HouseRival { day: visitor.hub.store.clock().now().day(), medal });
    let title = format!("Racing {}", medal.runner());
    Ok(Some(RoomConfig { house_rival, title, ..daily.config }))
}

/// The config of a finished run, to be played again beside it. It is stored, so it names nobody.
pub fn race_against(run: MatchId, config: &RoomConfig) -> RoomConfig {
    RoomConfig {
        rival: Some(run),
        house_rival: None,
        daily: false,
        title: "Racing an earlier run".into(),
        ..config.clone()
    }
}
