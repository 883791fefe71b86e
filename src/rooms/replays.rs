//! Finished matches, played again.

use std::sync::Arc;

use super::Rooms;
use crate::{
    base::{PlayerId, Refusal, refuse},
    engine::{MatchId, Nameplate, Plan, Ranking, Recording, Replay, Rulebook, Rules, Scene, Seat},
    store::{self, Db, StoredMatch},
};

pub struct Playback {
    pub id: MatchId,
    pub plan: Plan,
    pub rules: Rules,
    pub replay: Replay,
    roster: Arc<[Nameplate]>,
    seat: Option<Seat>,
}

impl Playback {
    pub fn scene(&self) -> Scene {
        let game = self.replay.game();
        Scene {
            public: game.public(),
            own: self.seat.map(|seat| (seat, game.private(seat))),
            roster: self.roster.clone(),
            now: self.replay.now(),
            ticking: false,
            outcome: game.outcome().map(Arc::new),
            ghost: None,
            replay: true,
        }
    }
}

fn replay_of(db: Db, rulebook: &Rulebook, stored: &StoredMatch) -> store::Result<(Rules, Replay)> {
    let rules = rulebook.exact(&stored.plan.rules, stored.version)?;
    let (options, opening) = (stored.plan.options.clone(), stored.opening.clone());
    let recording =
        Recording { rules, options, opening, log: db.log(stored.id)?, end: stored.clock };
    Ok((rules, Replay::new(recording)?))
}

impl Rooms {
    /// A private match is for its players. To anyone else it looks like one that does not exist.
    pub async fn playback(&self, id: MatchId, viewer: PlayerId) -> Result<Playback, Refusal> {
        let rulebook = self.0.rulebook.clone();
        let load = move |db: Db| {
            let seat_in = |it: &StoredMatch| {
                it.seats.iter().position(|row| row.occupant.id() == Some(viewer))
            };
            let Some(stored) = db.stored_match(id)?.filter(|it| it.public || seat_in(it).is_some())
            else {
                refuse!("There is no finished match {id} that you may replay");
            };
            if stored.outcome.is_none() {
                refuse!("Match {id} is not finished");
            }
            let (rules, replay) = replay_of(db, &rulebook, &stored)?;
            let roster =
                stored.seats.iter().map(|row| Nameplate { name: row.occupant.name(), away: false });
            let (roster, seat) = (roster.collect(), seat_in(&stored).map(Seat::at));
            Ok(Playback { id, plan: stored.plan, rules, replay, roster, seat })
        };
        Ok(self.0.store.read(load).await?)
    }
}

/// Replays a match from its log, and refuses it if that disagrees with anything stored about it.
pub fn verify(db: Db, rulebook: &Rulebook, id: MatchId) -> store::Result<()> {
    let Some(stored) = db.stored_match(id)? else { return Ok(()) };
    let (rules, mut replay) = replay_of(db, rulebook, &stored)?;
    replay.seek(usize::MAX)?;
    let outcome = replay.game().outcome();
    // A rating depends on earlier matches too, so one replay cannot prove it.
    for result in db.results_of_match(id)?.iter().filter(|it| it.ranking != Ranking::Latest) {
        let mut scores = outcome.iter().flat_map(|outcome| &outcome.scores);
        let theirs = |seat: Seat| {
            stored.seats.get(seat.index()).and_then(|it| it.occupant.id()) == Some(result.player)
        };
        let replayed =
            scores.find(|it| it.board == result.board && theirs(it.seat)).map(|it| it.value);
        if replayed != Some(result.score) {
            let replayed = replayed.map_or("none".into(), |value| value.to_string());
            refuse!(
                "its {} score is stored as {}, but the replay gives {replayed}",
                result.board,
                result.score
            );
        }
    }
    if outcome != stored.outcome {
        refuse!("its replay ends differently from its stored outcome");
    } else if (rules.restore)(&stored.snapshot)?.snapshot() != replay.game().snapshot() {
        refuse!("its replay differs from its saved state");
    }
    Ok(())
}
