//! What a match needs from outside its room before it can start: its id, its seed and any puzzle.

use std::sync::Arc;

use super::{
    directory::Shared,
    room::{Preparation, Preparing},
};
use crate::{
    base::{Day, Refusal, RoomCode, refuse},
    engine::{Deal, Luck, RoomConfig, Seed, SeedOrigin},
    store::{self, Db, Store},
};

/// `None` unless the match is a daily, or races an earlier run.
fn given_seed(
    db: Db,
    store: &Store,
    config: &RoomConfig,
) -> store::Result<Option<(Seed, SeedOrigin)>> {
    let today = db.now.day();
    let seed_on = |day: Day| store.daily_seed(&config.rules, day);
    Ok(match config.rival.map(|id| store::matches::get(db, id)).transpose()? {
        Some(Some(run)) if run.opening.seed != seed_on(today) => {
            Some((run.opening.seed, SeedOrigin::Borrowed))
        }
        Some(None) => refuse!(NotFound: "That run is gone"),
        None if let Some(rival) = config.house_rival
            && rival.day != today =>
        {
            Some((seed_on(rival.day), SeedOrigin::Borrowed))
        }
        None if !config.daily => None,
        _ => Some((seed_on(today), SeedOrigin::Daily(today))),
    })
}

pub async fn prepare(
    shared: Arc<Shared>,
    code: RoomCode,
    Preparing { config, lineup, are_rivals, unbriefed }: Preparing,
) -> Result<Box<Preparation>, Refusal> {
    let rules = shared.games.rulebook.newest(&config.rules)?;
    let (store, options) = (shared.store.clone(), config.options.clone());
    let read = move |db: Db| {
        let has_tried = match lineup[..] {
            [player] if config.daily => store::dailies::has_tried_today(db, player, &config.game)?,
            _ => false,
        };
        let preparation = Preparation {
            seed: given_seed(db, &store, &config)?,
            deal: None,
            room_record: store::records::of_room(db, code, &config.rules)?,
            meetings: store::history::meetings_today(db, if are_rivals { &lineup } else { &[] })?,
            newcomers: store::history::newcomers_to(db, &config.rules, &unbriefed)?,
            id: store.new_match_id(),
        };
        Ok((Box::new(preparation), has_tried))
    };
    let (mut preparation, is_retry) = shared.store.read(read).await?;
    if rules.properties.is_puzzle {
        let luck = match preparation.seed {
            Some((seed, SeedOrigin::Daily(day))) => {
                Luck { seed, series: Some((day, shared.store.series_seed(rules.id))) }
            }
            _ => Seed(rand::random()).into(),
        };
        let puzzle = shared.thinker.deal(rules, options, luck).await;
        preparation.deal = puzzle.map(|puzzle| Deal { puzzle, is_retry });
    }
    Ok(preparation)
}
