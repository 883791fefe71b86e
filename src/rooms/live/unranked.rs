//! Why a result is on no public leaderboard, in one sentence.

use crate::{
    engine::{Leaderboard, Outcome, PlayerKind, Properties, RankingTerms, Score, Seat},
    store::{Driver, SeatHolder, SeatRow},
};

/// A finished match, with all that decided whether it ranked.
pub struct FinishedMatch<'a> {
    pub outcome: &'a Outcome,
    pub terms: &'a RankingTerms,
    pub seats: &'a [SeatRow],
    pub someone_removed: bool,
    pub is_private: bool,
    pub properties: &'a Properties,
}

impl FinishedMatch<'_> {
    /// As it is told to a seat, or to a watcher. `None` if it ranked. Both sides of a win over
    /// other people are told the same.
    pub fn why_unranked(&self, viewer: Option<Seat>) -> Option<&'static str> {
        let Self { outcome, terms, .. } = self;
        let has_lost = viewer
            .is_some_and(|seat| !outcome.winners.is_empty() && !outcome.winners.contains(&seat));
        if outcome.unranked.is_some() {
            return outcome.unranked;
        } else if terms.is_rated() && (has_lost || outcome.is_draw()) {
            return terms.why_unrated();
        }
        let is_theirs = |score: &&Score| viewer.is_none_or(|seat| seat == score.seat);
        match outcome.scores.iter().find(|score| score.contested || is_theirs(score)) {
            Some(score) => self.why_score_is_unranked(score, viewer),
            None => Some(self.why_no_score(has_lost)),
        }
    }

    fn why_score_is_unranked(&self, score: &Score, viewer: Option<Seat>) -> Option<&'static str> {
        let row = self.seats.get(score.seat.index())?;
        let is_guest = match &row.holder {
            SeatHolder::Bot(_) => return Some("A bot's win does not rank."),
            SeatHolder::Person(player) => player.guest,
            _ => self.terms.kind_of(score.seat) == Some(PlayerKind::Guest),
        };
        if score.contested {
            let is_program = row.driver != Driver::Person;
            let checked =
                self.terms.check_win(self.outcome, score.seat, is_program, self.someone_removed);
            if checked.is_err() {
                return checked.err();
            }
        }
        if score.value == 0 && score.board == Leaderboard::DAILY_ID {
            Some("A daily that scores nothing does not rank.")
        } else if is_guest && viewer == Some(score.seat) {
            Some("Take a name to be ranked.")
        } else if is_guest {
            Some("This will rank once the guest takes a name.")
        } else {
            None
        }
    }

    fn why_no_score(&self, has_lost: bool) -> &'static str {
        let outcome = self.outcome;
        if self.is_private && !self.properties.contested {
            "This game ranks in your group's table, and on no public board."
        } else if outcome.practice {
            "Practice does not rank."
        } else if outcome.is_draw() {
            "A draw does not rank."
        } else if has_lost {
            "A loss does not rank."
        } else if outcome.winners.is_empty() {
            "Nobody won, so this does not rank."
        } else if outcome.winners.iter().any(|seat| outcome.barely_played.contains(seat)) {
            "This win does not rank: the match had barely begun."
        } else {
            "This win does not rank: no board is kept for these options."
        }
    }
}
