//! How things stand in a room, in a line.

use std::time::Duration;

use tokio::time::Instant;
use unicode_width::UnicodeWidthStr;

use super::{Offer, People};
use crate::{
    engine::Access,
    rooms::{NextStep, Play, RoomState, RoomView, Status},
};

#[derive(Default, PartialEq)]
pub struct RoomStatus {
    /// What has just happened. It matters less than the text.
    pub news: Vec<String>,
    /// Beside a finished board: whether it ranked, and what it changed. The last matters most.
    pub result: Vec<String>,
    pub text: Option<Status>,
    /// The end of the countdown that the text speaks of.
    pub until: Option<Instant>,
    /// Whether the text says why the match has stopped.
    pub is_halt: bool,
    /// The wins of two rivals. It matters least.
    pub tally: Option<String>,
    /// Beside a finished board, in place of the tally.
    pub standings: Option<People>,
    /// What the viewer can do about it.
    pub prompt: Option<Offer>,
    /// For plain lines, which say what to type in place of a prompt.
    pub next_step: Option<NextStep>,
}

fn head_to_head(room: &RoomState) -> Option<String> {
    let [first, second] = &room.people[..] else { return None };
    let are_rivals = matches!(room.config.access, Access::Friends | Access::Queue(_));
    let (left, right) = (&first.player.name, &second.player.name);
    (are_rivals && first.wins + second.wins > 0).then(|| {
        format!(
            "Wins: {left} {left_wins} - {right_wins} {right}",
            left_wins = first.wins,
            right_wins = second.wins
        )
    })
}

impl RoomStatus {
    pub fn of(view: &RoomView) -> Self {
        Self::saying(Some(Status::of(view)), view)
    }

    fn saying(text: Option<Status>, view: &RoomView) -> Self {
        let counts_down = text.as_ref().is_some_and(|text| text.around_time().is_some());
        Self {
            until: view.room.waits.starts_at.filter(|_| counts_down),
            text,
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
        let mut status = Self::saying(has_text.then(|| Status::beside_board(view)).flatten(), view);
        status.result = play.result_in_sentences();
        if play.scene.outcome.is_none() {
            status.news.extend(play.scene.friendly.map(String::from));
        }
        let people = People::of(view);
        if play.scene.outcome.is_some() && people.has_points() {
            status.standings = Some(people);
        } else {
            status.tally = head_to_head(&view.room);
        }
        status
    }

    /// "Standings: ada 5 (+1), bob 2, and 4 more." Where even the viewer's own would not fit in
    /// `widest` letters, it has no label.
    pub fn standings_line(&self, widest: usize) -> Option<String> {
        const LABEL: &str = "Standings: ";
        let people = self.standings.as_ref()?;
        let line = format!("{LABEL}{}.", people.line(widest.saturating_sub(LABEL.len() + 1)));
        if line.width() <= widest {
            return Some(line);
        }
        Some(format!("{}.", people.line(widest.saturating_sub(1))))
    }

    /// If the text counts down: what comes before the seconds, the time that is left, and what comes after.
    pub fn countdown(&self) -> Option<(&str, Duration, &str)> {
        let left = self.until?.saturating_duration_since(Instant::now());
        let (before, after) = self.text.as_ref()?.around_time()?;
        Some((before, left, after))
    }
}
