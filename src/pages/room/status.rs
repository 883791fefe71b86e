//! How things stand in a room, in a line.

use std::time::Duration;

use tokio::time::Instant;

use crate::{
    engine::Access,
    pages::Offer,
    rooms::{Play, RoomState, RoomView, SOON},
};

#[derive(Default, PartialEq)]
pub struct Status {
    /// What has just happened. It matters less than the text.
    pub news: Vec<String>,
    pub text: Option<String>,
    /// The end of the countdown that the text speaks of.
    pub until: Option<Instant>,
    /// Whether the text says why the match has stopped.
    pub is_halt: bool,
    /// The wins of two rivals. It matters least.
    pub tally: Option<String>,
    /// What the viewer can do about it.
    pub prompt: Option<Offer>,
}

fn head_to_head(room: &RoomState) -> Option<String> {
    let [first, second] = &room.people[..] else { return None };
    let are_rivals = matches!(room.config.access, Access::Friends | Access::Queue(_));
    let (left, right) = (&first.player.name, &second.player.name);
    (are_rivals && first.wins + second.wins > 0)
        .then(|| format!("Wins: {left} {} - {} {right}", first.wins, second.wins))
}

impl Status {
    pub fn of(view: &RoomView) -> Self {
        let text = view.status();
        Self {
            until: view.room.starts_at.filter(|_| text.ends_with(SOON)),
            text: Some(text),
            is_halt: view.is_halted(),
            ..Self::default()
        }
    }

    /// Only what the match's own board does not say.
    pub fn beside(play: &Play, view: &RoomView) -> Self {
        if view.is_halted() {
            return Self::of(view);
        }
        let has_text = !view.room.config.access.is_solo() && view.is_status_news();
        let mut status = if has_text { Self::of(view) } else { Self::default() };
        status.news.extend(play.news().map(String::from));
        if play.scene.outcome.is_none() {
            status.news.extend(play.scene.friendly.map(String::from));
        }
        Self { tally: head_to_head(&view.room), ..status }
    }

    /// What comes before the seconds, in a text that counts down, and the time that is left.
    pub fn before_countdown(&self) -> Option<(&str, Duration)> {
        let left = self.until?.saturating_duration_since(Instant::now());
        Some((self.text.as_ref()?.strip_suffix(SOON)?, left))
    }
}
