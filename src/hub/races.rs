//! Finds the run that a player has asked to race.

use super::{Destination, Visitor, people};
use crate::{
    base::{Refusal, refuse, text},
    engine::{HouseRival, MatchId, Medal, RoomConfig},
    kit::{GameInfo, Rival, Runner},
    scores::Query,
    store::{Db, leaderboards, matches},
};

pub async fn config(visitor: &Visitor, game: &str, rival: Rival) -> Result<RoomConfig, Refusal> {
    let info = visitor.hub.catalog.find(game)?;
    let player = match &rival.who {
        Runner::House(medal) => return against_house(visitor, info, *medal),
        Runner::Named(name) => match name.parse() {
            // A bare "gold" is the house's runner, unless a player has that name.
            Ok(medal) if people::find_anywhere(&visitor.hub, name).await.is_err() => {
                return against_house(visitor, info, medal);
            }
            _ => people::find(visitor, name).await?.id,
        },
        Runner::Me | Runner::Leader | Runner::Friend => visitor.id(),
    };
    let (chart, who) = (Query::new(info, rival.board).chart(), rival.who.clone());
    let find_run = move |db: Db, me| {
        let standing = match who {
            Runner::Leader => leaderboards::top(db, &chart, 1)?.pop(),
            Runner::Friend => leaderboards::top_among_friends(db, &chart, me)?
                .into_iter()
                .find(|standing| standing.player != me),
            _ => leaderboards::standing_of(db, &chart, player)?,
        };
        standing.map_or(Ok(None), |standing| matches::get(db, standing.match_id))
    };
    let board = rival.board.id;
    match (visitor.read(find_run).await?, rival.who) {
        (Some(run), _) => Ok(against_run(run.id, &run.config)),
        (_, Runner::Leader) => {
            refuse!(NotFound: "There is no run by anyone on the {board} board to race yet")
        }
        (_, Runner::Friend) => {
            refuse!(NotFound: "There is no run by a friend on the {board} board to race yet")
        }
        (_, Runner::Named(name)) => {
            refuse!(NotFound: "There is no run by {name} on the {board} board to race yet", name = text::quoted(&name))
        }
        _ => refuse!(NotFound: "There is no run by you on the {board} board to race yet"),
    }
}

fn against_house(visitor: &Visitor, game: &GameInfo, medal: Medal) -> Result<RoomConfig, Refusal> {
    let daily = game.daily.clone().ok_or("The house runs only in a daily")?;
    let house_rival = Some(HouseRival { day: visitor.now().day(), medal });
    Ok(RoomConfig { house_rival, ..daily.config })
}

/// The config of a finished run, to be played again beside it.
fn against_run(run: MatchId, config: &RoomConfig) -> RoomConfig {
    RoomConfig { rival: Some(run), house_rival: None, daily: false, ..config.clone() }
}

/// Where to go to race that run.
pub async fn destination(visitor: &Visitor, run: MatchId) -> Result<Destination, Refusal> {
    let config = against_run(run, &visitor.playback(run).await?.config);
    Ok(Destination::Play(Box::new(config.into())))
}
