//! Finished matches, played again.

use std::{
    collections::HashMap,
    sync::{Arc, Weak},
};

use parking_lot::Mutex;

use super::{Rooms, live::FinishedMatch};
use crate::{
    base::{Language, PlayerId, Refusal, refuse},
    engine::{Censor, Log, MatchId, Nameplate, Replay, RoomConfig, Rules, Scene, Seat, SeedOrigin},
    store::{self, Db, Relation},
};

/// A seek plays this many inputs, and then lets other players' tasks run.
const INPUTS_AT_ONCE: u32 = 500;

/// The logs that are being replayed, so that a crowd shares one copy and reads it once.
#[derive(Default)]
pub(super) struct OpenLogs(Mutex<HashMap<MatchId, Weak<Log>>>);

impl OpenLogs {
    fn get(&self, db: Db, id: MatchId) -> store::Result<Arc<Log>> {
        if let Some(log) = self.0.lock().get(&id).and_then(Weak::upgrade) {
            return Ok(log);
        }
        let log = Arc::new(store::matches::log(db, id)?);
        let mut open = self.0.lock();
        open.retain(|_, log| log.strong_count() > 0);
        open.insert(id, Arc::downgrade(&log));
        Ok(log)
    }
}

pub struct Playback {
    pub id: MatchId,
    pub config: RoomConfig,
    pub title: String,
    pub rules: Rules,
    pub replay: Replay,
    pub roster: Arc<[Nameplate]>,
    pub language: Language,
    seat: Option<Seat>,
    ignored: Vec<Seat>,
    censor: Censor,
    unranked: Option<&'static str>,
}

impl Playback {
    pub fn scene(&self) -> Scene {
        let censored = self.replay.game().censored(&self.censor);
        let game = censored.as_deref().unwrap_or(self.replay.game());
        let outcome = game.outcome().map(Arc::new);
        Scene {
            own: self.seat.map(|seat| (seat, game.private(seat))),
            roster: self.roster.clone(),
            now: self.replay.now(),
            replay: true,
            unranked: outcome.as_ref().and_then(|it| it.unranked).or(self.unranked),
            outcome,
            ignored: self.ignored.clone(),
            language: self.language,
            ..Scene::of(game.revealed())
        }
    }

    /// Goes to a frame, or to the end if there are fewer.
    pub async fn seek(&mut self, frame: usize) -> Result<(), Refusal> {
        if frame < self.replay.frame() {
            self.replay.rewind()?;
        }
        let mut played = 0;
        while self.replay.frame() < frame && self.replay.advance()?.is_some() {
            played += 1;
            if played % INPUTS_AT_ONCE == 0 {
                tokio::task::yield_now().await;
            }
        }
        Ok(())
    }
}

impl Rooms {
    /// A private match is for its players. To anyone else it looks like one that does not exist.
    pub async fn playback(&self, id: MatchId, viewer: PlayerId) -> Result<Playback, Refusal> {
        let shared = self.0.clone();
        let load = move |db: Db| {
            let summary = store::matches::summary(db, id)?;
            let seats = summary.as_ref().map_or(&[][..], |summary| &summary.seats);
            let seat = seats.iter().position(|row| row.holder.id() == Some(viewer)).map(Seat::at);
            let Some(summary) = summary.as_ref().filter(|it| it.public || seat.is_some()) else {
                refuse!(NotFound: "There is no finished match {id} that you may replay");
            };
            let Some(outcome) = &summary.outcome else { refuse!("Match {id} is not finished") };
            let outfits = store::players::outfits_in(db, id)?;
            let ignores = store::relations::list(db, viewer, Relation::Ignored)?;
            let (mut roster, mut ignored) = (Vec::new(), Vec::new());
            for (seat, row) in (0..).map(Seat).zip(seats) {
                let player = row.holder.id();
                let outfit = player.and_then(|id| outfits.get(&id).cloned()).unwrap_or_default();
                roster.push(Nameplate { player, name: row.holder.name(), away: false, outfit });
                if ignores.iter().any(|other| Some(other.id) == player) {
                    ignored.push(seat);
                }
            }
            let roster = roster.into();
            let Some(stored) = store::matches::get(db, id)? else {
                refuse!(NotFound: "The replay of match {id} has expired, or went with a player's account");
            };
            if let (Some(_), SeedOrigin::Daily(day)) = (&stored.opening.deal, stored.opening.origin)
                && store::dailies::could_still_play(db, viewer, day, &stored.config.game)?
            {
                refuse!(
                    "That replay would give away a daily puzzle. Play it first, or wait until its day is over"
                );
            }
            let recording = stored.recording(&shared.games.rulebook, shared.logs.get(db, id)?)?;
            let title = store::matches::title(db, &*shared.games.catalog, &stored.config)?;
            let rules = recording.rules;
            let finished = FinishedMatch {
                outcome,
                terms: &stored.terms,
                seats,
                someone_removed: stored.someone_removed,
                is_private: stored.config.access.is_private(),
                properties: rules.properties,
            };
            let unranked = match summary.removed.contains(&seat.unwrap_or(Seat(0))) {
                true => Some("This result has been kept off the leaderboards."),
                false => finished.why_unranked(seat),
            };
            let censor = Censor::of_replay(&recording, stored.hidden_seats)?;
            let (replay, config) = (Replay::new(recording)?, stored.config);
            Ok(Playback {
                language: Language::ENGLISH,
                id,
                config,
                title,
                rules,
                replay,
                roster,
                seat,
                ignored,
                censor,
                unranked,
            })
        };
        Ok(self.0.store.read(load).await?)
    }
}
