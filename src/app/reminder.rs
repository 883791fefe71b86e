//! What any page says of the player's own match, while it covers that.

use std::time::Duration;

use tokio::time::Instant;

use crate::{hub::RoomSession, rooms::Play};

pub struct Reminder {
    /// Short enough to go beside its key in 40 columns.
    pub text: String,
    /// When its seconds next change.
    pub outdated_at: Option<Instant>,
}

impl Reminder {
    /// `None` if they are not playing, or are alone in a game that waits for them.
    pub fn of(session: &mut RoomSession) -> Option<Self> {
        session.catch_up_clock();
        let view = session.view();
        let play = view.play.as_ref().filter(|_| view.may().is_playing())?;
        let has_company = !view.room.config.access.is_solo();
        if view.waits_for_others() && has_company {
            return Some(Self { text: "Your match is paused.".into(), outdated_at: None });
        }
        let Play { scene, is_awaited, turn_ends, .. } = play;
        let is_own_turn = *is_awaited || (session.ruleset(play).stage)(scene).is_awaited;
        let left = turn_ends.filter(|_| is_own_turn).map(|end| scene.time_until(end));
        let Some(left) = left else {
            let text = if is_own_turn { "Your turn." } else { "Your match is on." };
            return has_company.then(|| Self { text: text.into(), outdated_at: None });
        };
        let seconds = (left.as_millis() as u64).div_ceil(1000);
        let to_next_second = left.saturating_sub(Duration::from_secs(seconds.saturating_sub(1)));
        let text = match play.rules.properties.is_puzzle {
            true => format!("Your race: {seconds} s left."),
            false => format!("Your turn: {seconds} s left."),
        };
        Some(Self {
            text,
            outdated_at: (scene.ticking && seconds > 0).then(|| Instant::now() + to_next_second),
        })
    }
}
