//! An evening's standings, across all its games, and its podium.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::{legs::Legs, member::Member, members::Members};
use crate::{
    base::{Day, Player, PlayerId, Timestamp, Zone},
    engine::{MatchId, Outcome, RecentGames, Seat, TournamentFormat},
    store::{LegTally, SeatHolder},
};

/// Results that are further apart than this were not had at one sitting.
const LONGEST_SITTING: Duration = Duration::from_hours(12);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evening {
    /// How many evenings the room has had before.
    pub number: u32,
    pub matches: u32,
    pub first_result: Timestamp,
    pub last_result: Timestamp,
    /// Its standings stay until the next match begins another.
    pub finished: bool,
}

impl Evening {
    pub fn is_long_past(self, now: Timestamp) -> bool {
        self.last_result.after(LONGEST_SITTING) < now
    }

    /// An evening that runs past midnight has the date on which it began.
    pub fn day_in(self, zone: &Zone) -> Day {
        let is_one_sitting = self.last_result < self.first_result.after(LONGEST_SITTING);
        zone.day_of(if is_one_sitting { self.first_result } else { self.last_result })
    }
}

/// Kept for merging two tallies. A guest who returns is recognised within a few matches, if at all.
const RESULTS_REMEMBERED: usize = 8;

/// What one match gave one member.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchResult {
    id: MatchId,
    points: u32,
    won: bool,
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
    pub title_game: Option<String>,
    /// Has won a match that was really played, which is what achievements ask for.
    pub has_real_win: bool,
    /// Has won a tournament with such a match in it.
    pub has_real_title: bool,
    /// The turns that they have had, in each game where not everyone gets one.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub turns_by_game: BTreeMap<String, u32>,
    /// What each game that they played gave them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub legs: Vec<LegTally>,
    /// The last few, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    results: Vec<MatchResult>,
}

impl Tally {
    pub fn add_points(&mut self, points: u32) {
        self.points += points;
        self.gained += points;
    }

    /// A bye in a knockout brings points with no match.
    fn has_taken_part(&self) -> bool {
        self.matches > 0 || self.points > 0
    }

    fn add_match(&mut self, result: MatchResult, game: &str) {
        let MatchResult { points, won, .. } = result;
        self.remember(result);
        self.add_points(points);
        self.matches += 1;
        self.wins += u32::from(won);
        self.streak = if won { self.streak + 1 } else { 0 };
        self.longest_streak = self.longest_streak.max(self.streak);
        if self.best_match.as_ref().is_none_or(|(best, _)| points > *best) {
            self.best_match = Some((points, game.into()));
        }
    }

    fn remember(&mut self, result: MatchResult) {
        self.results.push(result);
        self.results.sort_by_key(|result| result.id);
        if self.results.len() > RESULTS_REMEMBERED {
            self.results.remove(0);
        }
    }

    /// For two members who turn out to be one person. A match in which both had a seat counts once,
    /// by the better seat, and with no point for finishing ahead of the other.
    pub fn absorb(&mut self, other: Self) {
        let latest = self.results.iter().chain(&other.results).map(|result| result.id).max();
        self.points += other.points;
        self.gained += other.gained;
        self.matches += other.matches;
        self.wins += other.wins;
        for &theirs in &other.results {
            let Some(ours) = self.results.iter_mut().find(|ours| ours.id == theirs.id) else {
                self.remember(theirs);
                continue;
            };
            let points = ours.points.max(theirs.points) - u32::from(ours.points != theirs.points);
            let surplus = ours.points + theirs.points - points;
            self.points -= surplus;
            if Some(theirs.id) == latest {
                self.gained = self.gained.saturating_sub(surplus);
            }
            self.matches -= 1;
            self.wins -= u32::from(ours.won && theirs.won);
            *ours = MatchResult { points, won: ours.won || theirs.won, ..theirs };
        }
        for theirs in other.legs {
            match self.legs.iter_mut().find(|ours| ours.leg == theirs.leg) {
                Some(ours) if ours.points < theirs.points => *ours = theirs,
                Some(_) => {}
                None => self.legs.push(theirs),
            }
        }
        for (game, turns) in other.turns_by_game {
            *self.turns_by_game.entry(game).or_default() += turns;
        }
        self.longest_streak = self.longest_streak.max(other.longest_streak);
        self.best_match = self.best_match.take().max(other.best_match);
        if self.title.is_none() {
            (self.title, self.title_game) = (other.title, other.title_game);
        }
        self.has_real_win |= other.has_real_win;
        self.has_real_title |= other.has_real_title;
    }
}

/// Points from a table of `at_table` people, as if all `in_all` had played at one. To the nearest.
pub fn scaled(points: u32, at_table: usize, in_all: usize) -> u32 {
    if at_table < 2 || in_all <= at_table {
        return points;
    }
    let (rivals, rivals_in_all) = (at_table as u32 - 1, in_all as u32 - 1);
    (2 * points * rivals_in_all + rivals) / (2 * rivals)
}

/// A row of the standings. Those level on points and wins share a rank.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranked {
    pub rank: u32,
    pub player: Player,
    pub tally: Tally,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct PodiumRow {
    rank: u32,
    player: PlayerOnPodium,
    tally: Tally,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct PlayerOnPodium {
    id: PlayerId,
    /// The name that they had that evening. `None` once they have deleted their data.
    name: Option<Arc<str>>,
    guest: bool,
}

fn rank<'a>(members: impl Iterator<Item = &'a Member>) -> Vec<Ranked> {
    let merit = |tally: &Tally| Reverse((tally.points, tally.wins));
    let mut listed: Vec<_> = members.collect();
    listed.sort_by_key(|member| merit(&member.tally));
    let mut rows: Vec<Ranked> = Vec::new();
    for (place, Member { player, tally, .. }) in (1..).zip(listed) {
        let level = rows.last().filter(|above| merit(&above.tally) == merit(tally));
        let rank = level.map_or(place, |above| above.rank);
        rows.push(Ranked { rank, player: player.clone(), tally: tally.clone() });
    }
    rows
}

/// Best first: everyone who has played, and everyone else who is here.
pub fn standings_so_far(members: &Members) -> Vec<Ranked> {
    rank(members.all().iter().filter(|member| member.tally.has_taken_part() || member.is_present()))
}

/// The evening under way, or the one just finished. Its points are in the members' tallies.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Scoreboard {
    evening: Evening,
    /// The final standings, which no later coming or going changes.
    podium: Vec<PodiumRow>,
    #[serde(default)]
    pub(super) legs: Legs,
    #[serde(default)]
    pub recent: RecentGames,
    #[serde(skip)]
    changed: bool,
}

impl Scoreboard {
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub fn evening(&self) -> Evening {
        self.evening
    }

    /// Whether it has results, and no podium yet.
    pub fn is_open(&self) -> bool {
        self.evening.matches > 0 && !self.evening.finished
    }

    /// Empty unless the evening is finished.
    pub fn podium(&self) -> Vec<Ranked> {
        let ranked = |PodiumRow { rank, player, tally }| {
            let PlayerOnPodium { id, name, guest } = player;
            let name = name.unwrap_or_else(|| SeatHolder::Gone.name());
            Ranked { rank, player: Player { id, name, guest }, tally }
        };
        self.podium.iter().cloned().map(ranked).collect()
    }

    /// `points` is what a seat gets for finishing ahead of so many people. `player_in` is `None` for
    /// a bot.
    pub fn count_points(
        &mut self,
        members: &mut Members,
        (id, game, outcome): (MatchId, &str, &Outcome),
        player_in: impl Fn(Seat) -> Option<PlayerId>,
        points: impl Fn(Seat, u32) -> u32,
        now: Timestamp,
    ) {
        let mut behind = 0;
        for place in outcome.places.iter().rev() {
            let people: Vec<_> =
                place.iter().filter_map(|&seat| Some((seat, player_in(seat)?))).collect();
            for &(seat, player) in &people {
                let (points, won) = (points(seat, behind), outcome.winners.contains(&seat));
                let result = MatchResult { id, points, won };
                members.edit(player, |member| member.tally.add_match(result, game));
            }
            behind += people.len() as u32;
        }
        for player in outcome.turns.iter().filter_map(|&seat| player_in(seat)) {
            members.edit(player, |member| {
                *member.tally.turns_by_game.entry(game.into()).or_default() += 1
            });
        }
        if !self.recent.tonight.iter().any(|it| it == game) {
            self.recent.tonight.push(game.into());
        }
        if self.evening.matches == 0 {
            self.evening.first_result = now;
        }
        self.evening.matches += 1;
        (self.evening.last_result, self.changed) = (now, true);
    }

    /// For the first match after a break, or the first of a round. Returns whether that begins a
    /// new evening.
    pub fn open_scoring(&mut self, members: &mut Members) -> bool {
        let is_new_evening = self.evening.finished;
        if is_new_evening {
            let evening = Evening { number: self.evening.number + 1, ..Evening::default() };
            let recent = std::mem::take(&mut self.recent);
            *self = Self { evening, recent, changed: true, ..Self::default() };
            members.edit_all(|member| member.tally = Tally::default());
        } else {
            members.edit_all(|member| member.tally.gained = 0);
        }
        is_new_evening
    }

    pub fn finish(&mut self, members: &Members) {
        let row = |Ranked { rank, player: Player { id, name, guest }, tally }| PodiumRow {
            rank,
            player: PlayerOnPodium { id, name: Some(name), guest },
            tally,
        };
        let standings = rank(members.all().iter().filter(|member| member.tally.has_taken_part()));
        self.podium = standings.into_iter().map(row).collect();
        self.recent.last_evening = std::mem::take(&mut self.recent.tonight);
        (self.evening.finished, self.changed) = (true, true);
    }

    /// Gives a guest's row on the podium to their account, under the name that it had.
    pub fn hand_over(&mut self, guest: PlayerId, account: PlayerId) {
        for row in self.podium.iter_mut().filter(|row| row.player.id == guest) {
            (row.player.id, self.changed) = (account, true);
        }
    }

    /// Takes a deleted account's name off the podium.
    pub fn forget(&mut self, player: PlayerId) {
        for row in self.podium.iter_mut().filter(|row| row.player.id == player) {
            (row.player.name, self.changed) = (None, true);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bots_and_ties_give_no_points_and_wins_break_ties() {
        let (mut scoreboard, mut members) = (Scoreboard::default(), Members::new());
        (0..4).for_each(|id| members.add(Member::new(Player::guest(PlayerId(id)))));
        let person = |seat: Seat| (seat.0 < 4).then_some(PlayerId(seat.0.into()));
        let mut play = |places: &[&[u16]]| {
            let places: Vec<Vec<_>> =
                places.iter().map(|place| place.iter().copied().map(Seat).collect()).collect();
            let outcome = Outcome { winners: places[0].clone(), places, ..Outcome::default() };
            scoreboard.count_points(
                &mut members,
                (MatchId(1), "test", &outcome),
                person,
                |_, behind| behind,
                Timestamp(0),
            );
        };
        play(&[&[4], &[0], &[1, 2], &[5], &[3]]);
        play(&[&[3], &[0, 1, 2]]);
        let rows = standings_so_far(&members);
        let rows: Vec<_> =
            rows.iter().map(|row| (row.rank, row.player.id.0, row.tally.points)).collect();
        assert_eq!(rows, [(1, 3, 3), (2, 0, 3), (3, 1, 1), (3, 2, 1)]);
    }
}
