//! One round of Bingo.

use std::{cmp::Reverse, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    TICKETS_BOARD,
    card::{Ball, Balls, Card, MOST_CARDS, Style, WORDS_ON_A_CARD},
    draw::Draw,
    jackpot::Jackpot,
    pattern::Pattern,
    view::{self, Floor},
};
#[cfg(test)]
use crate::engine::GameSecret;
use crate::{
    base::{Refusal, refuse, text::counted, word_enum},
    engine::{
        BotMove, Budget, Change, Entrant, Fact, Feat, FeatKind, Game, Input, Ledger, MatchTime,
        Moment, Opening, Outcome, Outline, Phrase, PlayerKind, Properties, Rng, Seat, Seed,
        first_version, places_by,
    },
};

pub const CLAIM_WINDOW: Duration = Duration::from_millis(2500);
pub const BARRED_CALLS: usize = 3;
const LONGEST_LEAD_IN: Duration = Duration::from_secs(2);
const TICKETS_PER_NAME: u32 = 10;
/// How many deals are tried, to find a latecomer cards that have not won already. All fail only
/// when the round is nearly over.
const DEALS: u64 = 50;

word_enum! {
    #[derive(Default)]
    pub enum Daub {
        #[default]
        Auto = "auto",
        Manual = "manual",
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Options {
    #[serde(default, skip_serializing_if = "Style::is_usual")]
    pub balls: Style,
    pub pace_ms: u32,
    pub daub: Daub,
    /// Rounds take these in turn. Each is the patterns to be won, one after another, on one card.
    pub rotation: Vec<Vec<Pattern>>,
    /// For each player who has not asked for another number.
    pub cards: usize,
    /// Has a jackpot, and its tickets count on the leaderboard.
    pub public: bool,
    pub jackpot_calls: Option<usize>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Preference {
    pub cards: usize,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Daub(Ball),
    Claim,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hand {
    #[serde(rename = "sitter")]
    pub kind: PlayerKind,
    pub cards: Arc<[Card]>,
    pub daubed: Balls,
    /// May not claim until this many balls have been called.
    pub barred_until: usize,
    pub gave_up: bool,
}

impl Hand {
    pub fn to_go(&self, pattern: Pattern, marked: Balls) -> u32 {
        self.cards.iter().map(|card| card.to_go(pattern, marked)).min().unwrap_or(25)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Calling,
    /// The calls have stopped, so that others can claim too.
    Claims(Vec<Seat>),
    /// A stage has been won, and another follows.
    Interval,
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Win {
    pub pattern: Pattern,
    /// How many calls the winning cards needed.
    pub calls: usize,
    pub winners: Vec<Seat>,
    pub tickets_each: u32,
    /// The winners who also share the jackpot.
    pub jackpot_winners: Vec<Seat>,
}

const EARLY_WIN: FeatKind = FeatKind {
    id: "early-bingo",
    best_title: "Luckiest card",
    title: "Eyes down",
    is_headline: false,
};

impl Win {
    fn feats(&self, stage: usize) -> impl Iterator<Item = Feat> {
        let calls = self.calls as u32;
        let detail = move || format!("Had a winning card at Bingo after {calls} calls");
        self.winners.iter().map(move |&seat| EARLY_WIN.by(seat, stage, u32::MAX - calls, detail()))
    }

    fn facts(&self, daub: Daub) -> Vec<Fact> {
        let mut facts = Vec::new();
        for &seat in &self.winners {
            facts.push(Fact::word(seat, "pattern", self.pattern));
            facts.push(Fact::count(seat, "calls", self.calls as u32));
            if daub == Daub::Manual {
                facts.push(Fact::word(seat, "daub", daub));
            }
        }
        facts.extend(self.jackpot_winners.iter().map(|&seat| Fact::count(seat, "jackpot", 1)));
        facts
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bingo {
    pub(super) options: Options,
    seed: Seed,
    pub(super) draw: Draw,
    order: Vec<Ball>,
    calls: usize,
    pub(super) stages: Vec<Pattern>,
    pub(super) hands: Vec<Hand>,
    pub(super) phase: Phase,
    pub(super) due: MatchTime,
    pub(super) wins: Vec<Win>,
    pub(super) jackpot: Option<Jackpot>,
    /// What each ball stands for, in a round with words.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub(super) words: Arc<[Phrase]>,
    /// In version 1, places in a manual hall go by the calls, whether or not they were marked.
    #[serde(default = "first_version")]
    version: u32,
}

/// A round with words has a ball for each word.
fn count_balls(style: Style, words: &[Phrase]) -> usize {
    if words.is_empty() { style.count() } else { words.len() }
}

fn can_play_with(style: Style, words: &[Phrase]) -> bool {
    words.is_empty()
        || (style.is_usual() && (WORDS_ON_A_CARD..=style.count()).contains(&words.len()))
}

impl Bingo {
    pub(super) fn called(&self) -> &[Ball] {
        &self.order[..self.calls]
    }

    /// The stage being played, or the last one once all are won.
    pub(super) fn pattern(&self) -> Pattern {
        self.stages[self.wins.len().min(self.stages.len() - 1)]
    }

    pub(super) fn prize(&self) -> u32 {
        let named = self.playing().filter(|(_, hand)| hand.kind == PlayerKind::Account).count();
        TICKETS_PER_NAME * named.max(1) as u32
    }

    pub(super) fn playing(&self) -> impl Iterator<Item = (Seat, &Hand)> {
        (0..).map(Seat).zip(&self.hands).filter(|(_, hand)| !hand.gave_up)
    }

    pub(super) fn goes_by_marks(&self) -> bool {
        self.version > 1 && self.options.daub == Daub::Manual
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(self.options.pace_ms.into())
    }

    fn deal(&mut self, entrant: &Entrant) -> Result<(), Refusal> {
        let cards = match Preference::deserialize(&entrant.preference) {
            _ if entrant.kind == PlayerKind::Bot => 1,
            Ok(preference) => preference.cards,
            Err(_) => self.options.cards,
        };
        let (called, seat) = (Balls::of(self.called()), self.hands.len() as u64);
        let deal = |mut rng| match self.words.len() {
            0 => Card::deal(self.options.balls, cards, &mut rng),
            words => vec![Card::deal_words(words, &mut rng)],
        };
        let hand = |attempt| Hand {
            kind: entrant.kind,
            cards: deal(self.seed.rng("cards", seat * DEALS + attempt)).into(),
            daubed: if self.options.daub == Daub::Manual { called } else { Balls::default() },
            barred_until: 0,
            gave_up: false,
        };
        let hand = (0..DEALS).map(hand).find(|hand| hand.to_go(self.pattern(), called) > 0);
        self.hands.push(hand.ok_or("This round is nearly over: you are in the next one")?);
        Ok(())
    }

    fn hand(&mut self, seat: Seat) -> Result<&mut Hand, Refusal> {
        self.hands.get_mut(seat.index()).ok_or_else(|| "You have no card in this round".into())
    }

    fn act(&mut self, now: MatchTime, seat: Seat, action: Action) -> Result<Change, Refusal> {
        if self.options.daub == Daub::Auto {
            refuse!("In this hall the arcade marks your card and calls Bingo for you");
        }
        let (called, calls, pattern) = (Balls::of(self.called()), self.calls, self.pattern());
        let (phase, style, words) = (self.phase.clone(), self.options.balls, self.words.clone());
        let name = |ball| match view::word_for(ball, &words) {
            None => style.call(ball),
            Some(Phrase::Plain(word)) => word.to_string(),
            // The rules do not know in which language this player sees it.
            Some(Phrase::Translated { .. }) => "That word".into(),
        };
        let hand = self.hand(seat)?;
        match (action, phase) {
            _ if hand.gave_up => refuse!("You have given up this round"),
            (Action::Daub(ball), _) if !hand.cards.iter().any(|card| card.has(ball)) => {
                refuse!("{ball} is not on your card", ball = name(ball))
            }
            (Action::Daub(ball), _) if !called.has(ball) => {
                refuse!("{ball} has not been called", ball = name(ball))
            }
            (Action::Daub(ball), _) if hand.daubed.has(ball) => Ok(Change::Nothing),
            (Action::Daub(ball), _) => {
                hand.daubed = hand.daubed.with(ball);
                Ok(Change::Own)
            }
            (Action::Claim, _) if hand.barred_until > calls => {
                let wait = counted(hand.barred_until - calls, "more call");
                refuse!("After a false claim you are barred for {wait}")
            }
            (Action::Claim, Phase::Interval | Phase::Over) => {
                refuse!("Too late: that prize has been won")
            }
            (Action::Claim, _) if hand.to_go(pattern, called) > 0 => {
                hand.barred_until = calls + BARRED_CALLS;
                Ok(Change::Shown)
            }
            (Action::Claim, Phase::Claims(claims)) if claims.contains(&seat) => Ok(Change::Nothing),
            (Action::Claim, Phase::Claims(claims)) => {
                self.phase = Phase::Claims([claims, vec![seat]].concat());
                Ok(Change::Shown)
            }
            (Action::Claim, Phase::Calling) => {
                (self.phase, self.due) = (Phase::Claims(vec![seat]), now + CLAIM_WINDOW);
                Ok(Change::Durable)
            }
        }
    }

    fn tick(&mut self, now: MatchTime) {
        self.due = now + self.pace();
        let mut contenders = Vec::new();
        match std::mem::replace(&mut self.phase, Phase::Calling) {
            Phase::Claims(claims) => contenders = claims,
            Phase::Interval => {}
            Phase::Calling if self.calls < self.order.len() => self.calls += 1,
            Phase::Calling | Phase::Over => self.phase = Phase::Over,
        }
        if self.options.daub == Daub::Auto {
            contenders = self.playing().map(|(seat, _)| seat).collect();
        } else if self.calls == self.order.len() {
            self.due = now + self.pace().max(CLAIM_WINDOW * 2);
        }
        self.award(now, contenders);
    }

    /// Gives the stage to those of the contenders whose cards were complete on the earliest ball.
    fn award(&mut self, now: MatchTime, mut contenders: Vec<Seat>) {
        let pattern = self.pattern();
        let complete = |seat: &Seat, balls| self.hands[seat.index()].to_go(pattern, balls) == 0;
        let mut calls = self.calls;
        let called = Balls::of(self.called());
        contenders.retain(|seat| complete(seat, called) && !self.hands[seat.index()].gave_up);
        if contenders.is_empty() {
            return;
        }
        while calls > 0 {
            let earlier = Balls::of(&self.order[..calls - 1]);
            if !contenders.iter().any(|seat| complete(seat, earlier)) {
                break;
            }
            contenders.retain(|seat| complete(seat, earlier));
            calls -= 1;
        }
        contenders.sort();
        let fast = self.wins.is_empty()
            && self.jackpot.is_some_and(|jackpot| calls <= jackpot.within_calls);
        let is_person = |seat: &Seat| self.hands[seat.index()].kind != PlayerKind::Bot;
        let jackpot_winners =
            contenders.iter().copied().filter(|seat| fast && is_person(seat)).collect();
        let tickets_each = (self.prize() / contenders.len() as u32).max(1);
        self.wins.push(Win { pattern, calls, winners: contenders, tickets_each, jackpot_winners });
        self.phase =
            if self.wins.len() == self.stages.len() { Phase::Over } else { Phase::Interval };
        self.due = now + (self.pace() * 2).min(Duration::from_secs(6));
    }
}

impl Game for Bingo {
    const ID: &'static str = "bingo";
    const VERSION: u32 = 2;
    const PROPERTIES: Properties = Properties {
        achievements: super::achievements::ALL,
        takes_latecomers: true,
        plays_itself: true,
        ..Properties::DEFAULT
    };
    #[cfg(test)]
    const SECRETS: &'static [GameSecret<Self>] = &[
        GameSecret::FromAll("the balls to come", |game, rng| {
            rng.shuffle(&mut game.order[game.calls..])
        }),
        GameSecret::FromAll("the cards to come", |game, _| {
            game.seed = game.seed.derive("other", 0)
        }),
    ];

    type Options = Options;
    type Action = Action;
    type Public = Floor;
    type Private = Option<Hand>;

    fn start(options: Options, opening: &Opening) -> Result<Self, Refusal> {
        let stages = options.rotation.get(opening.round as usize % options.rotation.len().max(1));
        let Some(stages) =
            stages.filter(|stages| !stages.is_empty() && options.pace_ms > 0).cloned()
        else {
            refuse!("Bingo needs a pattern and a pace");
        };
        let words: Arc<[_]> = opening.entries.iter().map(|entry| entry.text.clone()).collect();
        if !can_play_with(options.balls, &words) {
            refuse!("Bingo with words needs {WORDS_ON_A_CARD} to 75 of them, on square cards");
        }
        let draw = Draw::of_match(opening.seed);
        let within_calls = options.jackpot_calls.unwrap_or(stages[0].jackpot_calls(options.balls));
        let jackpot = || Jackpot::carried(opening.room_record.as_ref(), within_calls);
        let mut bingo = Self {
            jackpot: options.public.then(jackpot),
            order: draw.order(options.balls, count_balls(options.balls, &words)),
            words,
            options,
            seed: opening.seed,
            draw,
            calls: 0,
            stages,
            hands: Vec::new(),
            phase: Phase::Calling,
            due: MatchTime::default(),
            wins: Vec::new(),
            version: Self::VERSION,
        };
        bingo.due = bingo.due + bingo.pace().min(LONGEST_LEAD_IN);
        opening.entrants.iter().try_for_each(|entrant| bingo.deal(entrant))?;
        Ok(bingo)
    }

    fn apply(&mut self, now: MatchTime, input: Input<Action>) -> Result<Change, Refusal> {
        match input {
            Input::Join(entrant) => self.deal(&entrant).map(|()| Change::Shown),
            Input::Away(_) | Input::Back(_) | Input::Moderate(_) | Input::Timing(_) => {
                Ok(Change::Nothing)
            }
            Input::Act(seat, action) => self.act(now, seat, action),
            Input::Leave(seat) => {
                self.hand(seat)?.gave_up = true;
                if self.playing().all(|(_, hand)| hand.kind == PlayerKind::Bot) {
                    self.phase = Phase::Over;
                }
                Ok(Change::Durable)
            }
            Input::Tick => {
                self.tick(now);
                Ok(Change::Durable)
            }
        }
    }

    fn deadline(&self) -> Option<MatchTime> {
        (self.phase != Phase::Over).then_some(self.due)
    }

    fn public(&self) -> Floor {
        Floor::of(self)
    }

    fn private(&self, seat: Seat) -> Option<Hand> {
        self.hands.get(seat.index()).cloned()
    }

    fn outline(options: &Options, _: usize) -> Outline {
        Outline {
            asks_for_moves: options.daub == Daub::Manual,
            entries: WORDS_ON_A_CARD..=Style::SeventyFive.count(),
            ..Outline::default()
        }
    }

    fn feats(&self, _: Moment) -> Vec<Feat> {
        self.wins.iter().enumerate().flat_map(|(stage, win)| win.feats(stage)).collect()
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.phase != Phase::Over {
            return None;
        }
        let mut tickets = std::collections::BTreeMap::<Seat, u32>::new();
        for win in &self.wins {
            let sharers = win.jackpot_winners.len().max(1) as u32;
            let jackpot = self.jackpot.map_or(0, |jackpot| jackpot.tickets / sharers);
            for &seat in &win.winners {
                let bonus = if win.jackpot_winners.contains(&seat) { jackpot } else { 0 };
                let total = tickets.entry(seat).or_default();
                *total = total.saturating_add(win.tickets_each).saturating_add(bonus);
            }
        }
        let mut scores = Vec::new();
        if self.options.public {
            scores.extend(tickets.iter().map(|(&seat, &won)| TICKETS_BOARD.score(seat, won)));
        }
        let called = Balls::of(self.called());
        let merit = |seat: Seat| {
            let hand = &self.hands[seat.index()];
            let marked = if self.goes_by_marks() { hand.daubed } else { called };
            let to_go = hand.to_go(self.pattern(), marked);
            (tickets.get(&seat).copied(), !hand.gave_up, Reverse(to_go))
        };
        let places = places_by(self.hands.len(), merit);
        let by_tickets = places_by(self.hands.len(), |seat| (merit(seat).0, merit(seat).1));
        let was_tie_broken = !self.options.public && places.len() > by_tickets.len();
        Some(Outcome {
            winners: tickets.keys().copied().collect(),
            tie_break: was_tie_broken
                .then_some("Level on tickets, fewer numbers to go comes first."),
            places,
            facts: self.wins.iter().flat_map(|win| win.facts(self.options.daub)).collect(),
            practice: self.hands.len() == 1,
            scores,
            prizes: tickets.into_iter().collect(),
            ..Outcome::default()
        })
    }

    fn follow_version(&mut self, version: u32) {
        self.version = version;
    }

    fn is_sound(&self) -> bool {
        let seated = |seats: &[Seat]| seats.iter().all(|seat| seat.index() < self.hands.len());
        let style = self.options.balls;
        let mut cards = self.hands.iter().flat_map(|hand| hand.cards.iter());
        self.order == self.draw.order(style, count_balls(style, &self.words))
            && can_play_with(style, &self.words)
            && self.calls <= self.order.len()
            && self.options.pace_ms > 0
            && !self.stages.is_empty()
            && self.wins.len() < self.stages.len() + usize::from(self.phase == Phase::Over)
            && self.wins.iter().all(|win| seated(&win.winners) && win.calls <= self.calls)
            && self.hands.iter().all(|hand| (1..=MOST_CARDS).contains(&hand.cards.len()))
            && cards.all(|card| card.style() == style)
            && !matches!(&self.phase, Phase::Claims(claims) if !seated(claims))
    }

    fn settle(&self, ledger: &mut dyn Ledger) {
        // A round that everyone gave up adds nothing, or giving up would be a way to grow it.
        if let Some(jackpot) = self.jackpot
            && (!self.wins.is_empty() || self.calls == self.order.len())
        {
            let taken = self.wins.iter().any(|win| !win.jackpot_winners.is_empty());
            ledger.leave_for_room(jackpot.record_after(taken));
        }
    }

    fn bot(
        floor: &Floor,
        hand: &Option<Hand>,
        seat: Seat,
        rng: &mut Rng,
        _: &mut Budget,
    ) -> Option<BotMove<Action>> {
        view::house_move(floor, hand.as_ref()?, seat, rng)
    }
}
