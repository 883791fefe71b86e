//! What everyone in a hall can see, and what a house bot makes of it.

use std::{sync::Arc, time::Duration};

use serde::Serialize;

use super::{
    card::{Ball, Balls, Style},
    jackpot::Jackpot,
    pattern::Pattern,
    rules::{Action, BARRED_CALLS, Bingo, Daub, Hand, Phase, Win},
};
use crate::{
    base::Language,
    engine::{BotMove, MatchTime, Phrase, Rng, Scene, Seat},
};

const LONGEST_LIST: usize = 24;

#[derive(Clone, Debug, Serialize)]
pub struct Floor {
    pub style: Style,
    pub called: Vec<Ball>,
    pub called_set: Balls,
    pub daub: Daub,
    /// Whether places go by what each has marked, and not by what was called.
    pub goes_by_marks: bool,
    pub pattern: Pattern,
    pub stages: Vec<Pattern>,
    pub phase: Phase,
    pub due: MatchTime,
    pub prize: u32,
    pub jackpot: Option<Jackpot>,
    pub commitment: String,
    /// `None` until the round is over.
    pub seed: Option<String>,
    pub hands: Vec<Hand>,
    /// The players who are nearest to a win, and how many numbers each needs.
    pub closest: Vec<(u32, Seat)>,
    /// Players who are barred for a false claim, newest first, each with the number of calls by then.
    pub false_claims: Vec<(usize, Seat)>,
    pub wins: Vec<Win>,
    /// What each ball stands for. It is empty in a round with numbers.
    pub words: Arc<[Phrase]>,
}

pub fn word_for(ball: Ball, words: &[Phrase]) -> Option<&Phrase> {
    words.get(usize::from(ball.number()) - 1)
}

impl Floor {
    pub fn of(bingo: &Bingo) -> Self {
        let called = bingo.called().to_vec();
        let barred = bingo.playing().filter(|(_, hand)| hand.barred_until > called.len());
        let mut false_claims: Vec<_> = barred
            .map(|(seat, hand)| (hand.barred_until.saturating_sub(BARRED_CALLS), seat))
            .collect();
        false_claims.sort_by(|a, b| b.cmp(a));
        false_claims.truncate(LONGEST_LIST);
        let mut floor = Self {
            style: bingo.options.balls,
            called_set: Balls::of(&called),
            called,
            daub: bingo.options.daub,
            goes_by_marks: bingo.goes_by_marks(),
            pattern: bingo.pattern(),
            stages: bingo.stages.clone(),
            phase: bingo.phase.clone(),
            due: bingo.due,
            prize: bingo.prize(),
            jackpot: bingo.jackpot,
            commitment: bingo.draw.commitment(),
            seed: (bingo.phase == Phase::Over).then(|| bingo.draw.secret()),
            hands: bingo.hands.clone(),
            closest: Vec::new(),
            false_claims,
            wins: bingo.wins.clone(),
            words: bingo.words.clone(),
        };
        let mut closest: Vec<_> =
            bingo.playing().map(|(seat, hand)| (floor.to_go(hand), seat)).collect();
        if closest.len() > LONGEST_LIST {
            closest.select_nth_unstable(LONGEST_LIST);
        }
        floor.closest = closest.into_iter().take(LONGEST_LIST).collect();
        floor.closest.sort();
        floor
    }

    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    /// A ball's word, or else its letter and number.
    pub fn name_of(&self, ball: Ball, language: Language) -> String {
        match word_for(ball, &self.words) {
            Some(word) => word.in_language(language).to_string(),
            None => self.style.call(ball),
        }
    }

    /// What a card has on it for that ball.
    pub fn label(&self, ball: Ball, language: Language) -> String {
        if self.has_words() { self.name_of(ball, language) } else { ball.number().to_string() }
    }

    /// The numbers that show as marked on a player's cards. At the end they are those that were scored.
    pub fn marked(&self, hand: &Hand) -> Balls {
        if self.daub == Daub::Auto || (self.phase == Phase::Over && !self.goes_by_marks) {
            return self.called_set;
        }
        let is_theirs = |seat: &Seat| self.hands[seat.index()].cards == hand.cards;
        let Some(win) = self.just_won().filter(|win| win.winners.iter().any(is_theirs)) else {
            return hand.daubed;
        };
        // A claim is judged by the calls, so what won counts whether or not it was marked.
        let called = Balls::of(&self.called[..win.calls]);
        let winning =
            hand.cards.iter().flat_map(|card| card.balls_in(card.completed(win.pattern, called)));
        winning.fold(hand.daubed, Balls::with)
    }

    pub fn to_go(&self, hand: &Hand) -> u32 {
        hand.to_go(self.pattern, self.marked(hand))
    }

    /// The jackpot, while it can still be won.
    pub fn open_jackpot(&self) -> Option<Jackpot> {
        self.jackpot.filter(|jackpot| self.called.len() <= jackpot.within_calls)
    }

    /// The win that is being celebrated.
    pub fn just_won(&self) -> Option<&Win> {
        let finished = self.phase == Phase::Over && self.wins.len() == self.stages.len();
        if finished || self.phase == Phase::Interval { self.wins.last() } else { None }
    }
}

pub fn own_hand(scene: &Scene) -> Option<&Hand> {
    scene.private::<Bingo>()?.as_ref()
}

/// Finds each number, and then notices a win, about as fast as a person would.
pub fn house_move(
    floor: &Floor,
    hand: &Hand,
    seat: Seat,
    rng: &mut Rng,
) -> Option<BotMove<Action>> {
    let may_claim = match &floor.phase {
        _ if floor.daub == Daub::Auto => return None,
        Phase::Calling => true,
        Phase::Claims(claims) => !claims.contains(&seat),
        Phase::Interval | Phase::Over => false,
    };
    let unmarked =
        |ball: &&Ball| !hand.daubed.has(**ball) && hand.cards.iter().any(|card| card.has(**ball));
    let action = match floor.called.iter().find(unmarked) {
        _ if may_claim && hand.to_go(floor.pattern, hand.daubed) == 0 => Action::Claim,
        Some(&ball) => Action::Daub(ball),
        None => return None,
    };
    Some(BotMove { action, pause: Duration::from_millis(900 + rng.below(1200) as u64) })
}
