//! An evening's standings, across all its games.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::party::{Member, Party};
use crate::{
    base::{PlayerId, Timestamp},
    engine::{Outcome, Seat, TournamentFormat},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evening {
    /// How many the room has had before.
    pub number: u32,
    pub matches: u32,
    pub last_result: Timestamp,
    /// Its standings stay until the next match begins another.
    pub finished: bool,
}

/// One member's evening.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub points: u32,
    pub wins: u32,
    pub matches: u32,
    /// Points from the latest match, or from the latest round of several tables.
    pub gained: u32,
    pub streak: u32,
    pub longest_streak: u32,
    /// The most points from one match, and its game.
    pub best_match: Option<(u32, String)>,
    /// The latest tournament that they won.
    pub title: Option<TournamentFormat>,
    /// Has won a match that was really played, which is what achievements ask for.
    #[serde(default)]
    pub has_real_win: bool,
    /// Has won a tournament with such a match in it.
    #[serde(default)]
    pub has_real_title: bool,
}

impl Tally {
    fn add_match(&mut self, points: u32, won: bool, game: &str) {
        self.points += points;
        self.gained += points;
        self.matches += 1;
        self.wins += u32::from(won);
        self.streak = if won { self.streak + 1 } else { 0 };
        self.longest_streak = self.longest_streak.max(self.streak);
        if self.best_match.as_ref().is_none_or(|(best, _)| points > *best) {
            self.best_match = Some((points, game.into()));
        }
    }

    /// For two members who turn out to be one person.
    pub fn absorb(&mut self, other: Self) {
        self.points += other.points;
        self.gained += other.gained;
        self.matches += other.matches;
        self.wins += other.wins;
        self.longest_streak = self.longest_streak.max(other.longest_streak);
        self.best_match = self.best_match.take().max(other.best_match);
        self.title = self.title.or(other.title);
        self.has_real_win |= other.has_real_win;
        self.has_real_title |= other.has_real_title;
    }
}

/// A row of the standings. Those level on points and wins share a rank.
#[derive(Clone, Copy)]
pub struct Ranked<'a> {
    pub rank: u32,
    pub member: &'a Member,
}

/// Best first: everyone who has played, and until it is finished everyone else who is here.
pub fn standings<'a>(members: &'a [Member], evening: &Evening) -> Vec<Ranked<'a>> {
    let is_listed =
        |member: &&Member| member.tally.matches > 0 || (member.is_present() && !evening.finished);
    let merit = |member: &Member| Reverse((member.tally.points, member.tally.wins));
    let mut listed: Vec<_> = members.iter().filter(is_listed).collect();
    listed.sort_by_key(|member| merit(member));
    let mut rows: Vec<Ranked> = Vec::new();
    for (place, member) in (1..).zip(listed) {
        let level = rows.last().filter(|above| merit(above.member) == merit(member));
        rows.push(Ranked { rank: level.map_or(place, |above| above.rank), member });
    }
    rows
}

impl Party {
    /// A point for every person that a player finished ahead of. `player_in` is `None` for a bot.
    pub fn count_points(
        &mut self,
        outcome: &Outcome,
        player_in: impl Fn(Seat) -> Option<PlayerId>,
        now: Timestamp,
    ) {
        let (game, mut behind) = (self.config.game.clone(), 0);
        for place in outcome.places.iter().rev() {
            let people: Vec<_> =
                place.iter().filter_map(|&seat| Some((seat, player_in(seat)?))).collect();
            for &(seat, player) in &people {
                if let Some(member) = self.member_or_removed_mut(player) {
                    member.tally.add_match(behind, outcome.winners.contains(&seat), &game);
                }
            }
            behind += people.len() as u32;
        }
        self.evening.matches += 1;
        self.evening.last_result = now;
    }

    /// For the first match after a break, or the first of a round.
    pub fn open_scoring(&mut self) {
        let is_new_evening = self.evening.finished;
        if is_new_evening {
            self.evening = Evening { number: self.evening.number + 1, ..Evening::default() };
            self.contest.take_if(|contest| contest.tournament.is_finished());
        }
        for member in self.members.iter_mut().chain(&mut self.removed) {
            if is_new_evening {
                member.tally = Tally::default();
            }
            member.tally.gained = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{base::Player, engine::RoomConfig, testing::faulty::Counter};

    #[test]
    fn bots_and_ties_give_no_points_and_wins_break_ties() {
        let mut party = Party::new(RoomConfig::solo::<Counter>("test", "", &()), 0);
        party.members = (0..4).map(|id| Member::new(Player::guest(PlayerId(id)), true)).collect();
        let person = |seat: Seat| (seat.0 < 4).then_some(PlayerId(seat.0.into()));
        let mut play = |places: &[&[u16]]| {
            let places: Vec<Vec<_>> =
                places.iter().map(|place| place.iter().copied().map(Seat).collect()).collect();
            let outcome = Outcome { winners: places[0].clone(), places, ..Outcome::default() };
            party.count_points(&outcome, person, Timestamp(0));
        };
        play(&[&[4], &[0], &[1, 2], &[5], &[3]]);
        play(&[&[3], &[0, 1, 2]]);
        let rows = standings(&party.members, &party.evening);
        let rows: Vec<_> = rows
            .iter()
            .map(|row| (row.rank, row.member.player.id.0, row.member.tally.points))
            .collect();
        assert_eq!(rows, [(1, 3, 3), (2, 0, 3), (3, 1, 1), (3, 2, 1)]);
    }
}
