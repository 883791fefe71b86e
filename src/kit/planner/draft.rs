//! One way to fill an evening, and what is wrong with it.

use std::{collections::BTreeSet, time::Duration};

use super::{
    Role,
    candidates::{Candidate, Form},
};
use crate::engine::{LONGEST_PLAYLIST, PlannedGame, RecentGames};

/// How far an evening may be from the length that was asked for.
const LEEWAY: Duration = Duration::from_secs(90);
/// A main game takes about a fifth of the evening, within these bounds.
const SHORTEST_MAIN_GAME: Duration = Duration::from_mins(4);
const LONGEST_MAIN_GAME: Duration = Duration::from_mins(13);
/// With fewer people, too few of the party games can be played to fill an evening.
const FEWEST_FOR_A_PARTY: usize = 4;

/// A game's place in the evening.
struct Slot<'a> {
    game: &'a Candidate,
    forms: &'a [Form],
    chosen: usize,
}

/// In order of importance, so that the least is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Faults {
    time_beyond_leeway: Duration,
    has_game_twice_running: bool,
    repeats_last_evening: bool,
    has_too_few_party_games: bool,
    games_that_come_again: usize,
    /// How far it is from having one short game between every two main ones.
    unevenness: usize,
}

pub struct Draft<'a>(Vec<Slot<'a>>);

/// A draft with the first few of each list, for all numbers of them that do not make it far too long.
pub fn drafts<'a>(
    mains: &[&'a Candidate],
    shorts: &[&'a Candidate],
    wanted: Duration,
) -> Vec<Draft<'a>> {
    let ideal = (wanted / 5).clamp(SHORTEST_MAIN_GAME, LONGEST_MAIN_GAME);
    let mut drafts = Vec::new();
    for main_count in 0..=mains.len() {
        for short_count in 0..=shorts.len().min(LONGEST_PLAYLIST - main_count) {
            let mut draft = Draft::of(&mains[..main_count], &shorts[..short_count], ideal);
            draft.fit(wanted, ideal);
            let is_too_long = draft.length() > wanted + LEEWAY;
            drafts.push(draft);
            if is_too_long && short_count == 0 {
                return drafts;
            } else if is_too_long {
                break;
            }
        }
    }
    drafts
}

impl<'a> Draft<'a> {
    /// The short games are spread among the main ones, but an opener goes first.
    fn of(mains: &[&'a Candidate], shorts: &[&'a Candidate], ideal: Duration) -> Self {
        let (mut order, mut shorts): (Vec<_>, Vec<_>) =
            shorts.iter().copied().partition(|game| game.role == Role::Opener);
        let gaps = if shorts.len() < mains.len() { mains.len() - 1 } else { mains.len() };
        for (at, &main) in mains.iter().enumerate() {
            order.push(main);
            let share = shorts.len().div_ceil(gaps.saturating_sub(at).max(1));
            order.extend(shorts.drain(..share));
        }
        order.extend(shorts);
        let slot = |(at, &game): (usize, &&'a Candidate)| {
            let forms = game.forms(order[..at].iter().filter(|it| it.id == game.id).count());
            let chosen = (0..forms.len()).min_by_key(|&it| forms[it].length.abs_diff(ideal));
            Slot { game, forms, chosen: chosen.unwrap_or(0) }
        };
        Self(order.iter().enumerate().map(slot).collect())
    }

    fn length(&self) -> Duration {
        self.0.iter().map(|slot| slot.forms[slot.chosen].length).sum()
    }

    /// Makes games longer or shorter, a step at a time, while that brings it nearer to the length.
    fn fit(&mut self, wanted: Duration, ideal: Duration) {
        loop {
            let (length, mut steps) = (self.length(), Vec::new());
            for (at, Slot { forms, chosen, .. }) in self.0.iter().enumerate() {
                let next = if length < wanted { chosen + 1 } else { chosen.wrapping_sub(1) };
                let Some(form) = forms.get(next) else { continue };
                let then = length + form.length - forms[*chosen].length;
                if then.abs_diff(wanted) < length.abs_diff(wanted) {
                    steps.push((form.length.abs_diff(ideal), at, next));
                }
            }
            let Some((_, at, next)) = steps.into_iter().min() else { return };
            self.0[at].chosen = next;
        }
    }

    pub fn faults(&self, wanted: Duration, people: usize, recent: &RecentGames) -> Faults {
        let (games, count) = (|| self.0.iter().map(|slot| slot.game), self.0.len());
        let mains = games().filter(|game| game.role == Role::Main).count();
        let repeats = games().filter(|game| recent.last_evening.iter().any(|it| it == game.id));
        Faults {
            time_beyond_leeway: self.length().abs_diff(wanted).saturating_sub(LEEWAY),
            has_game_twice_running: self.0.windows(2).any(|it| it[0].game.id == it[1].game.id),
            repeats_last_evening: 2 * repeats.count() > count,
            has_too_few_party_games: if people < FEWEST_FOR_A_PARTY {
                mains == 0
            } else {
                2 * mains <= count
            },
            games_that_come_again: count - BTreeSet::from_iter(games().map(|game| game.id)).len(),
            unevenness: (2 * mains).abs_diff(count + 1),
        }
    }

    pub fn planned_games(&self) -> Vec<PlannedGame> {
        self.0.iter().map(|slot| slot.forms[slot.chosen].planned_game.clone()).collect()
    }
}
