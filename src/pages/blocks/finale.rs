//! One moment of an evening's finale.

use std::ops::Range;

use tokio::time::Instant;

use crate::{
    base::{Day, RoomCode, text::counted},
    recap::{EveningAward, Recap},
    ui::Hue,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Beat {
    /// The standings move from before the game with this index to after it.
    Race(usize),
    /// Some of the recap's awards. In a crowd, several share a beat.
    Awards(Range<usize>),
    /// The last beat, which stays.
    Winner,
}

pub struct Finale {
    pub recap: Recap,
    pub beat: Beat,
    /// When the beat began.
    pub since: Instant,
    /// The viewer's place among the recap's people.
    pub own: Option<usize>,
}

pub struct RecapLinks {
    pub room: RoomCode,
    pub day: Day,
}

/// One person's bar in the race.
pub struct Lane {
    pub person: usize,
    pub from: u32,
    pub to: u32,
}

impl Finale {
    /// A person has the same colour on every screen in the room.
    pub fn hue_of(person: usize) -> Hue {
        Hue::RAINBOW[(person + 2) % Hue::RAINBOW.len()]
    }

    /// "Game 2 of 5".
    pub fn race_heading(&self, game: usize) -> String {
        format!("Game {number} of {count}", number = game + 1, count = self.recap.games.len())
    }

    /// In the order of the final standings.
    pub fn lanes(&self, game: usize) -> Vec<Lane> {
        let played = &self.recap.games[game];
        let lane = |(person, &to): (usize, &u32)| {
            let gain = played.gains.iter().find(|(who, _)| *who == person);
            Lane { person, from: to.saturating_sub(gain.map_or(0, |(_, points)| *points)), to }
        };
        played.totals.iter().enumerate().map(lane).collect()
    }

    /// The points at which a bar is full.
    pub fn most_points(&self) -> u32 {
        self.recap.standings.iter().map(|row| row.points).max().unwrap_or(0).max(1)
    }

    pub fn award_of(&self, person: usize) -> Option<&EveningAward> {
        self.recap.awards.iter().find(|award| award.person == person)
    }

    /// The race and the awards, for plain lines.
    pub fn story(&self) -> Vec<String> {
        const LEADERS_NAMED: usize = 8;
        let (recap, mut lines) = (&self.recap, Vec::new());
        for (at, game) in recap.games.iter().enumerate() {
            let mut lanes = self.lanes(at);
            lanes.sort_by_key(|lane| std::cmp::Reverse(lane.to));
            let leaders = lanes.iter().take(LEADERS_NAMED);
            let standings: Vec<_> =
                leaders.map(|lane| format!("{} {}", recap.name(lane.person), lane.to)).collect();
            lines.push(format!(
                "{heading}: {game}. {result}. That made it {standings}.",
                heading = self.race_heading(at),
                game = game.title,
                result = recap.result_of(game),
                standings = standings.join(", ")
            ));
        }
        for award in &recap.awards {
            let (title, name, why) = (award.title, recap.name(award.person), award.in_full());
            lines.push(format!("Award for {name}: {title}. {why}"));
        }
        lines
    }

    /// "14 points".
    pub fn winning_points(&self) -> String {
        counted(self.recap.standings.first().map_or(0, |row| row.points), "point")
    }
}
