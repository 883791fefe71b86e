use std::{sync::Arc, time::Duration};

use super::{Game, MatchTime, Outcome, Outfit, Phrase, Seat, Slot, View, stretch};
use crate::base::{Language, PlayerId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nameplate {
    /// `None` for a bot, or someone whose account has gone.
    pub player: Option<PlayerId>,
    pub name: Arc<str>,
    pub away: bool,
    pub outfit: Outfit,
}

/// What a run is measured against.
#[derive(Clone, Debug, Default)]
pub struct Targets {
    pub own_best: Option<u32>,
    /// Other people's scores, lowest first.
    pub others: Vec<(u32, Arc<str>)>,
    /// The score of the run that is raced, and its runner.
    pub raced: Option<(u32, Arc<str>)>,
    /// For a puzzle that is played alone.
    pub record: OwnRecord,
}

/// What one player has done at one game, on all its boards.
#[derive(Clone, Debug, Default)]
pub struct OwnRecord {
    /// The id of each board of best scores that they are on, and their best there.
    pub bests: Vec<(&'static str, String)>,
    /// Each value of the detail that is tallied, lowest first, and how many runs had it.
    pub tally: Vec<(String, u32)>,
}

/// One viewer's sight of a match, live or replayed: all that a screen or line mode works from.
#[derive(Clone)]
pub struct Scene {
    pub public: View,
    /// The viewer's seat and what only they see. Spectators have none.
    pub own: Option<(Seat, View)>,
    pub roster: Arc<[Nameplate]>,
    pub now: MatchTime,
    /// Whether `now` is moving, so that a countdown is worth redrawing.
    pub ticking: bool,
    /// Whether it moves at half speed, which doubles every clock.
    pub is_relaxed: bool,
    pub outcome: Option<Arc<Outcome>>,
    /// An earlier run on the same seed, as far along as this one.
    pub rival: Option<View>,
    pub targets: Option<Arc<Targets>>,
    pub replay: bool,
    /// Whether turns come late enough to be counted for the step that was seen.
    pub is_far: bool,
    /// Why a win here will not rank, if the players would expect it to.
    pub friendly: Option<&'static str>,
    /// Once it is over: why the viewer's result is on no public leaderboard, if it is on none.
    pub unranked: Option<&'static str>,
    /// The seats whose writing and drawing the viewer has chosen not to see.
    pub ignored: Vec<Seat>,
    /// Of the words in play.
    pub language: Language,
}

impl Scene {
    /// A watcher's scene, at the start of a match whose players have no names.
    pub fn of(public: View) -> Self {
        Self {
            public,
            own: None,
            roster: [].into(),
            now: MatchTime(0),
            ticking: false,
            is_relaxed: false,
            outcome: None,
            rival: None,
            targets: None,
            replay: false,
            is_far: false,
            friendly: None,
            unranked: None,
            ignored: Vec::new(),
            language: Language::ENGLISH,
        }
    }

    pub fn public<G: Game>(&self) -> &G::Public {
        self.public.get()
    }

    pub fn private<G: Game>(&self) -> Option<&G::Private> {
        self.own.as_ref().map(|(_, view)| view.get())
    }

    /// Whether they differ only in the match's own views, and in their time.
    pub fn has_same_setting(&self, other: &Self) -> bool {
        self.seat() == other.seat()
            && self.outcome.is_some() == other.outcome.is_some()
            && self.ticking == other.ticking
            && self.friendly == other.friendly
            && self.targets.as_ref().map(Arc::as_ptr) == other.targets.as_ref().map(Arc::as_ptr)
            && self.is_relaxed == other.is_relaxed
            && (Arc::ptr_eq(&self.roster, &other.roster) || self.roster == other.roster)
            && self.ignored == other.ignored
            && self.language == other.language
    }

    pub fn is_same_but_for_time(&self, other: &Self) -> bool {
        let is_same = |a: Option<&View>, b: Option<&View>| match (a, b) {
            (Some(a), Some(b)) => a.is(b),
            _ => a.is_none() && b.is_none(),
        };
        self.public.is(&other.public)
            && is_same(self.own.as_ref().map(|it| &it.1), other.own.as_ref().map(|it| &it.1))
            && is_same(self.rival.as_ref(), other.rival.as_ref())
            && self.has_same_setting(other)
    }

    /// Once it is over: whether it ranked, and if not, why.
    pub fn ranking(&self) -> Option<&'static str> {
        self.outcome.as_ref().map(|_| self.unranked.unwrap_or("This result is ranked."))
    }

    pub fn seat(&self) -> Option<Seat> {
        self.own.as_ref().map(|(seat, _)| *seat)
    }

    pub fn is_mine(&self, seat: Seat) -> bool {
        self.seat() == Some(seat)
    }

    /// Whether the viewer can still act.
    pub fn playing(&self) -> bool {
        self.own.is_some() && self.outcome.is_none() && !self.replay
    }

    pub fn name(&self, seat: Seat) -> &str {
        self.roster.get(seat.index()).map_or("someone", |plate| &plate.name)
    }

    /// The seat's name, or "You" if it is the viewer's.
    pub fn subject(&self, seat: Seat) -> &str {
        if self.is_mine(seat) { "You" } else { self.name(seat) }
    }

    /// In the viewer's language.
    pub fn text<'a>(&self, phrase: &'a Phrase) -> &'a str {
        phrase.in_language(self.language)
    }

    pub fn wears(&self, seat: Seat, slot: Slot) -> Option<&str> {
        self.roster.get(seat.index())?.outfit.get(slot)
    }

    pub fn ignores(&self, seat: Seat) -> bool {
        self.ignored.contains(&seat)
    }

    /// How long it is, on the viewer's own clock, until the match's clock reaches that time.
    pub fn time_until(&self, due: MatchTime) -> Duration {
        self.stretched(due.since(self.now))
    }

    /// [`Self::time_until`] in whole seconds, rounded up.
    pub fn seconds_until(&self, due: MatchTime) -> u64 {
        (self.time_until(due).as_millis() as u64).div_ceil(1000)
    }

    /// How long a span of match time lasts on the viewer's own clock.
    pub fn stretched(&self, span: Duration) -> Duration {
        span * stretch(self.is_relaxed)
    }

    pub fn is_away(&self, seat: Seat) -> bool {
        self.roster.get(seat.index()).is_some_and(|plate| plate.away)
    }

    /// "You and ada". A crowd is counted.
    pub fn subjects(&self, seats: &[Seat]) -> String {
        const MOST_NAMED: usize = 4;
        let mut seats = seats.to_vec();
        seats.sort_by_key(|&seat| !self.is_mine(seat));
        let mut names: Vec<_> = seats.iter().map(|&seat| self.subject(seat).to_owned()).collect();
        if names.len() > MOST_NAMED {
            names.truncate(MOST_NAMED - 1);
            names.push(format!("{count} others", count = seats.len() - names.len()));
        }
        crate::base::text::listed(names)
    }

    pub fn winners(&self, seats: &[Seat]) -> Winners<'_> {
        match *seats {
            [] => Winners::Nobody,
            [only] if !self.is_mine(only) => Winners::Singular(self.name(only)),
            _ => Winners::Plural(self.subjects(seats)),
        }
    }
}

/// Who has won, as the subject of a sentence.
pub enum Winners<'a> {
    Nobody,
    Singular(&'a str),
    /// "You", or "ada and bob".
    Plural(String),
}
