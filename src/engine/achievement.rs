//! Achievements, and how a finished match moves a player towards one.

use super::{Outcome, Seat, Slot, Wearable, outcome::FactValue};

/// One seat's part in a finished match.
#[derive(Clone, Copy)]
pub struct Performance<'a> {
    pub outcome: &'a Outcome,
    pub seat: Seat,
    /// How many of the seats were not the house's.
    pub people: usize,
    /// The player's days in a row, if the match was a daily.
    pub streak: u32,
    pub someone_removed: bool,
}

impl Performance<'_> {
    pub fn won(&self) -> bool {
        self.outcome.winners.contains(&self.seat)
    }

    fn facts(&self, name: &str) -> impl Iterator<Item = &FactValue> {
        let own = self.outcome.facts.iter().filter(|fact| fact.seat == self.seat);
        own.filter(move |fact| fact.name == name).map(|fact| &fact.value)
    }

    /// The first fact of that name, or 0.
    pub fn count(&self, name: &str) -> u32 {
        match self.facts(name).next() {
            Some(FactValue::Count(count)) => *count,
            _ => 0,
        }
    }

    pub fn has(&self, name: &str, word: impl ToString) -> bool {
        let wanted = FactValue::Word(word.to_string());
        self.facts(name).any(|value| *value == wanted)
    }

    /// The score that the game offered to a leaderboard, or 0.
    pub fn score(&self) -> u32 {
        let own = self.outcome.scores.iter().find(|score| score.seat == self.seat);
        own.map_or(0, |score| score.value)
    }

    fn can_show_skill(&self) -> bool {
        self.outcome.was_really_played_by(self.seat) && !self.someone_removed
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// The goal must be reached at one go.
    Best,
    Total,
}

#[derive(Clone, Copy, Debug)]
pub struct Achievement {
    /// It is stored, so it never changes.
    pub id: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub goal: u32,
    pub counting: Counting,
    pub reward: Option<Wearable>,
    announced_as: &'static str,
    claims_skill: bool,
    measure: fn(&Performance) -> u32,
}

impl Achievement {
    /// No match counts towards a new achievement until it is given a measure.
    pub const fn new(id: &'static str, title: &'static str, description: &'static str) -> Self {
        Self {
            id,
            title,
            description,
            goal: 1,
            counting: Counting::Best,
            reward: None,
            announced_as: title,
            claims_skill: false,
            measure: |_| 0,
        }
    }

    pub const fn best(self, goal: u32, measure: fn(&Performance) -> u32) -> Self {
        Self { goal, measure, counting: Counting::Best, ..self }
    }

    pub const fn total(self, goal: u32, measure: fn(&Performance) -> u32) -> Self {
        Self { goal, measure, counting: Counting::Total, ..self }
    }

    /// For so many wins, which must have been really played for.
    pub const fn wins(self, goal: u32) -> Self {
        self.total(goal, |part| part.won().into()).skilled()
    }

    /// Practice does not count towards it, nor a win over someone who hardly played.
    pub const fn skilled(self) -> Self {
        Self { claims_skill: true, ..self }
    }

    pub const fn unlocks(self, slot: Slot, name: &'static str) -> Self {
        Self { reward: Some(Wearable { slot, name }), ..self }
    }

    /// For a title with an exclamation mark of its own, since the announcement adds one.
    pub const fn announced_as(self, announced_as: &'static str) -> Self {
        Self { announced_as, ..self }
    }

    /// What a match is worth towards the goal.
    pub fn measure(&self, performance: &Performance) -> u32 {
        match (self.measure)(performance) {
            1.. if self.claims_skill && !performance.can_show_skill() => 0,
            amount => amount,
        }
    }

    /// Progress stops at the goal.
    pub fn advance(&self, progress: u32, amount: u32) -> u32 {
        let reached = match self.counting {
            Counting::Best => progress.max(amount),
            Counting::Total => progress.saturating_add(amount),
        };
        reached.min(self.goal)
    }

    pub fn announcement(&self) -> String {
        let name = self.announced_as;
        match self.reward {
            Some(reward) => format!("Achievement: {name}! It unlocks the {reward}."),
            None => format!("Achievement: {name}!"),
        }
    }
}
