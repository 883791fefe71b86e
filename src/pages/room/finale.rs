//! Times one viewer's finale: the race through the games, the awards, and then the winner.

use std::time::Duration;

use tokio::time::Instant;

use crate::{
    hub::{RoomSession, Visitor, clubs},
    pages::{Beat, Block, Finale, RoomStatus, Tone},
    recap::Recap,
};

const GAME: Duration = Duration::from_secs(3);
const LONGEST_RACE: Duration = Duration::from_secs(21);
const AWARD: Duration = Duration::from_secs(5);
const LONGEST_AWARDS: Duration = Duration::from_secs(48);
const MOST_AWARD_BEATS: usize = 12;

/// Every beat before the winner's, and how long it lasts.
fn beats(recap: &Recap) -> Vec<(Beat, Duration)> {
    let (games, awards) = (recap.games.len(), recap.awards.len());
    let per_game = GAME.min(LONGEST_RACE / games.max(1) as u32);
    let mut beats: Vec<_> = (0..games).map(|game| (Beat::Race(game), per_game)).collect();
    let at_once = awards.div_ceil(MOST_AWARD_BEATS).max(1);
    let per_beat = AWARD.min(LONGEST_AWARDS / awards.div_ceil(at_once).max(1) as u32);
    for first in (0..awards).step_by(at_once) {
        beats.push((Beat::Awards(first..awards.min(first + at_once)), per_beat));
    }
    beats
}

/// The finale as it is being played to one viewer.
#[derive(Default)]
pub struct Playing {
    /// The number of its beat, and when that began. `None` at the winner, where it rests.
    beat: Option<(usize, Instant)>,
}

impl Playing {
    pub fn begin(&mut self) {
        self.beat = Some((0, Instant::now()));
    }

    pub fn end(&mut self) {
        self.beat = None;
    }

    pub fn is_on(&self) -> bool {
        self.beat.is_some()
    }

    pub fn next_beat_due(&self, session: &RoomSession) -> Option<Instant> {
        let (at, since) = self.beat?;
        let length = session.whole_recap().and_then(|recap| Some(beats(recap).get(at)?.1));
        Some(since + length.unwrap_or_default())
    }

    pub fn advance(&mut self, session: &RoomSession) {
        let count = session.whole_recap().map_or(0, |recap| beats(recap).len());
        self.beat = self.beat.map(|(at, _)| (at + 1, Instant::now())).filter(|(at, _)| *at < count);
    }

    /// `None` until the session has read the evening's recap.
    pub fn block(&self, session: &RoomSession) -> Option<Finale> {
        let recap = session.recap()?;
        let current =
            self.beat.and_then(|(at, since)| Some((beats(&recap).get(at)?.0.clone(), since)));
        let (beat, since) = current.unwrap_or((Beat::Winner, Instant::now()));
        let own = recap.standings.iter().position(|row| row.player == Some(session.view().you.id));
        Some(Finale { recap, beat, since, own })
    }

    pub fn blocks(&self, session: &RoomSession, visitor: &Visitor) -> Vec<Block> {
        let mut blocks = Vec::from_iter(self.block(session).map(|it| Block::Finale(it.into())));
        if self.is_on() {
            return blocks;
        }
        let view = session.view();
        let (room, host) = (&view.room, view.room.host.and_then(|host| view.room.member(host)));
        let line = match (&room.next_evening, host) {
            (Some(next), _) if !next.has_begun => Some(clubs::next_in_brief(visitor, next)),
            _ if room.has_evening_to_come || room.evening.is_long_past(visitor.now()) => None,
            (_, Some(host)) if host.id() != view.you.id => Some(format!(
                "Same again next week? {name} can propose it.",
                name = host.player.name
            )),
            _ => Some("Same again next week?".into()),
        };
        blocks.extend(line.map(|line| Block::Text(Tone::Gold.line(line))));
        if view.is_halted() {
            blocks.push(Block::Status(RoomStatus::of(view)));
        }
        blocks
    }
}
