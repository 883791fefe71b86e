//! A match of Doodle: whose turn it is, with which words, and the gallery that it leaves.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    achievements, feats,
    turn::{Guess, Phase, Turn},
};
#[cfg(test)]
use crate::engine::GameSecret;
use crate::{
    base::{Refusal, refuse},
    engine::{
        Censor, Change, Entrant, Fact, Feat, MatchTime, Moderation, Moment, Opening, Outcome,
        Overheard, Phrase, Properties, Removable, Round, Seat, Seed, Work,
    },
    kit::{
        party::{Nearness, Options, PartyGame, Script, SecretWord, Steps},
        sheet::{Edit, Pen, Picture},
    },
};

const MOST_TURNS: usize = 12;
pub const CHOICES: usize = 3;
const TIME_TO_CHOOSE: Duration = Duration::from_secs(10);
const REVEAL: Duration = Duration::from_secs(4);
/// How long a picture waits for a drawer, once the room has said that they are away.
const WAIT_FOR_DRAWER: Duration = Duration::from_secs(5);
const WAIT_FOR_DRAWER_IN_VERSION_1: Duration = Duration::from_secs(15);

pub type Doodle = PartyGame<Studio>;

pub fn turns(rounds: u8, people: usize) -> usize {
    (usize::from(rounds) * people).min(MOST_TURNS)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Counted from 0.
    Choose(usize),
    Guess(Arc<str>),
    #[serde(untagged)]
    Draw(Edit),
}

/// A finished turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Exhibit {
    pub drawer: Seat,
    pub word: Phrase,
    pub picture: Picture,
    pub solvers: Vec<Seat>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Artist {
    /// In the evening's earlier matches.
    turns_had: u32,
    can_draw: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Studio {
    seed: Seed,
    rounds: u8,
    artists: Vec<Artist>,
    /// The first three are on offer. Words that are passed over go to the back.
    words: Arc<[Phrase]>,
    turn: Turn,
    gallery: Arc<Vec<Exhibit>>,
}

#[derive(Serialize)]
pub struct StudioView {
    /// Counted from 1.
    pub turn: usize,
    /// How many turns the match will have, if nobody comes or goes.
    pub turns: usize,
    pub phase: Phase,
    pub drawer: Seat,
    /// The word, with `_` for each hidden letter.
    pub hint: Option<Phrase>,
    /// `None` until the turn is over.
    pub word: Option<Phrase>,
    pub picture: Picture,
    pub pen: Pen,
    pub can_undo: bool,
    pub guesses: Arc<Vec<Guess>>,
    pub solvers: Vec<Seat>,
    pub is_wiped: bool,
    pub gallery: Arc<Vec<Exhibit>>,
}

#[derive(Default, PartialEq, Serialize)]
pub struct OwnPart {
    pub choices: Option<Vec<Phrase>>,
    pub word: Option<Phrase>,
    /// The last guess, if it was close.
    pub close: Option<Arc<str>>,
}

impl Artist {
    fn new(entrant: &Entrant) -> Self {
        Self { turns_had: entrant.turns_had.unwrap_or(0), can_draw: true }
    }
}

impl Studio {
    fn next_drawer(&self, steps: &Steps) -> Option<Seat> {
        if self.gallery.len() >= MOST_TURNS || self.words.len() < CHOICES {
            return None;
        }
        let drawn = |seat| self.gallery.iter().filter(|exhibit| exhibit.drawer == seat).count();
        let is_able = |seat: &Seat| {
            steps.is_here(*seat)
                && self.artists[seat.index()].can_draw
                && drawn(*seat) < self.rounds.into()
        };
        let able = steps.still_in().filter(is_able);
        able.min_by_key(|&seat| (drawn(seat), self.artists[seat.index()].turns_had))
    }

    /// Finishes the match instead, if nobody is left to take a turn.
    fn begin_turn(&mut self, steps: &mut Steps, now: MatchTime) {
        steps.begin_round();
        let Some(drawer) = self.next_drawer(steps) else {
            self.turn.phase = Phase::Reveal;
            return steps.finish();
        };
        self.turn = Turn::new(drawer);
        steps.ask(now + TIME_TO_CHOOSE, |seat| seat == drawer);
    }

    /// Skips a drawer who has not chosen. They have seen the words on offer, so those go to the back.
    fn pass_turn_on(&mut self, steps: &mut Steps, now: MatchTime) {
        Arc::make_mut(&mut self.words).rotate_left(CHOICES);
        self.begin_turn(steps, now);
    }

    fn choose(&mut self, at: usize, steps: &mut Steps, now: MatchTime) {
        let mut words = self.words.to_vec();
        let word = words.remove(at);
        words.rotate_left(CHOICES - 1);
        self.words = words.into();
        self.turn.begin_drawing(word, steps, now);
    }

    fn end_drawing(&mut self, steps: &mut Steps, now: MatchTime) {
        let Turn { drawer, word, easel, solvers, phase, .. } = &mut self.turn;
        if let Some(word) = word {
            Arc::make_mut(&mut self.gallery).push(Exhibit {
                drawer: *drawer,
                word: word.text.clone(),
                picture: easel.picture.clone(),
                solvers: solvers.clone(),
            });
        }
        *phase = Phase::Reveal;
        steps.show(now + REVEAL);
    }

    /// Also ends the turn, so that the drawer cannot draw the same thing again.
    fn wipe(&mut self, steps: &mut Steps, now: MatchTime) -> Result<(), Refusal> {
        if self.turn.phase == Phase::Choosing || self.turn.is_wiped {
            refuse!("There is no drawing to wipe");
        }
        self.turn.wipe();
        if self.turn.phase == Phase::Drawing {
            self.end_drawing(steps, now);
        } else if let Some(exhibit) = Arc::make_mut(&mut self.gallery).last_mut() {
            exhibit.picture = Picture::default();
        }
        Ok(())
    }

    /// Counted from 1. A turn is in the gallery from its reveal on.
    fn turn_number(&self) -> usize {
        self.gallery.len() + usize::from(self.turn.phase != Phase::Reveal)
    }

    /// When the turn is given up, if its drawer has gone or cannot draw.
    fn drawer_lost_at(&self, steps: &Steps) -> Option<MatchTime> {
        let drawer = self.turn.drawer;
        match steps.away_since(drawer) {
            Some(since) if steps.version == 1 => Some(since + WAIT_FOR_DRAWER_IN_VERSION_1),
            Some(since) => Some(since + WAIT_FOR_DRAWER),
            None if steps.is_here(drawer) && self.artists[drawer.index()].can_draw => None,
            None => Some(MatchTime::default()),
        }
    }

    /// The word that is being drawn, or those that are on offer.
    fn secret_words(&self) -> Vec<SecretWord> {
        match self.turn.phase {
            Phase::Choosing => {
                self.words.iter().take(CHOICES).cloned().map(SecretWord::new).collect()
            }
            Phase::Drawing => Vec::from_iter(self.turn.word.clone()),
            Phase::Reveal => Vec::new(),
        }
    }
}

impl Script for Studio {
    const ID: &'static str = "doodle";
    const NAME: &'static str = "Doodle";
    const FEWEST_PLAYERS: usize = 2;
    const HAD_VERSION_1: bool = true;
    const ROUNDS: RangeInclusive<u8> = 1..=6;
    const PROPERTIES: Properties = Properties {
        achievements: achievements::ALL,
        last_look: Duration::from_secs(20),
        removable: &[Removable::Drawings],
        needs_screen: true,
        ..Properties::DEFAULT
    };
    #[cfg(test)]
    const SECRETS: &'static [GameSecret<Doodle>] = secrets::ALL;

    type Action = Action;
    type Public = StudioView;
    type Private = OwnPart;

    fn entries(options: Options, people: usize) -> RangeInclusive<usize> {
        let turns = turns(options.rounds, people);
        turns + CHOICES - 1..=turns * CHOICES
    }

    fn start(options: Options, opening: &Opening, steps: &mut Steps) -> Result<Self, Refusal> {
        if opening.entries.len() < CHOICES {
            refuse!("Doodle needs at least {CHOICES} words");
        }
        let mut studio = Self {
            seed: opening.seed,
            rounds: options.rounds,
            artists: opening.entrants.iter().map(Artist::new).collect(),
            words: opening.entries.iter().map(|entry| entry.text.clone()).collect(),
            turn: Turn::new(Seat(0)),
            gallery: Arc::default(),
        };
        studio.begin_turn(steps, MatchTime::default());
        Ok(studio)
    }

    fn act(
        &mut self,
        steps: &mut Steps,
        now: MatchTime,
        seat: Seat,
        action: Action,
    ) -> Result<Change, Refusal> {
        match action {
            Action::Choose(_) if self.turn.phase != Phase::Choosing || seat != self.turn.drawer => {
                refuse!("You have no word to choose")
            }
            Action::Choose(CHOICES..) => refuse!(Invalid: "Choose 1, 2 or 3"),
            Action::Choose(at) => {
                steps.note_acted(seat)?;
                self.choose(at, steps, now);
                return Ok(Change::Durable);
            }
            Action::Guess(text) => return self.turn.guess(steps, seat, text),
            Action::Draw(edit) => self.turn.easel_of(seat)?.apply(edit)?,
        }
        Ok(Change::Shown)
    }

    fn moderate(
        &mut self,
        steps: &mut Steps,
        now: MatchTime,
        moderation: Moderation,
    ) -> Result<Change, Refusal> {
        match moderation {
            Moderation::Wipe => self.wipe(steps, now).map(|()| Change::Durable),
            Moderation::CanDraw(seat, can_draw) => {
                let could = std::mem::replace(&mut self.artists[seat.index()].can_draw, can_draw);
                Ok(if could == can_draw { Change::Nothing } else { Change::Hidden })
            }
            Moderation::Strike(_) | Moderation::Withdraw(_) => Ok(Change::Nothing),
        }
    }

    fn end_step(&mut self, steps: &mut Steps, now: MatchTime) {
        match self.turn.phase {
            Phase::Choosing if steps.is_here(self.turn.drawer) => self.choose(0, steps, now),
            Phase::Drawing => self.end_drawing(steps, now),
            Phase::Choosing => self.pass_turn_on(steps, now),
            Phase::Reveal => self.begin_turn(steps, now),
        }
    }

    fn cue(&self, steps: &Steps) -> Option<MatchTime> {
        match self.turn.phase {
            Phase::Choosing => self.drawer_lost_at(steps),
            Phase::Drawing => {
                self.drawer_lost_at(steps).into_iter().chain(self.turn.next_hint()).min()
            }
            Phase::Reveal => None,
        }
    }

    fn follow_cue(&mut self, steps: &mut Steps, now: MatchTime) {
        if self.turn.phase == Phase::Choosing {
            self.pass_turn_on(steps, now);
        } else if self.drawer_lost_at(steps).is_some_and(|lost| lost <= now) {
            self.end_drawing(steps, now);
        } else {
            self.turn.give_hint(&mut self.seed.rng("hint", now.0));
        }
    }

    fn welcome(&mut self, steps: &mut Steps, seat: Seat, entrant: &Entrant) {
        self.artists.push(Artist::new(entrant));
        if self.turn.phase == Phase::Drawing {
            steps.ask_too(seat);
        }
    }

    fn complete(&self, outcome: &mut Outcome) {
        let mut counts = BTreeMap::<(Seat, &str), u32>::new();
        for Exhibit { drawer, solvers, .. } in self.gallery.iter() {
            outcome.turns.push(*drawer);
            if let Some(&first) = solvers.first() {
                *counts.entry((first, "guessed_first")).or_default() += 1;
                let most = counts.entry((*drawer, "most_guessers")).or_default();
                *most = (*most).max(solvers.len() as u32);
            }
        }
        for ((seat, name), count) in counts {
            outcome.facts.push(Fact::count(seat, name, count));
        }
    }

    fn public(&self) -> StudioView {
        let turn = &self.turn;
        let is_over = turn.phase == Phase::Reveal;
        let number = self.turn_number();
        let artists = self.artists.iter().filter(|artist| artist.can_draw).count();
        StudioView {
            turn: number,
            turns: turns(self.rounds, artists).max(number),
            phase: turn.phase,
            drawer: turn.drawer,
            hint: turn.word.as_ref().map(|word| word.masked("_")),
            word: turn.word.as_ref().filter(|_| is_over).map(|word| word.text.clone()),
            picture: turn.easel.picture.clone(),
            pen: turn.easel.pen,
            can_undo: turn.easel.can_undo(),
            guesses: turn.guesses.clone(),
            solvers: turn.solvers.clone(),
            is_wiped: turn.is_wiped,
            gallery: self.gallery.clone(),
        }
    }

    fn private(&self, seat: Seat) -> OwnPart {
        let turn = &self.turn;
        let is_choosing = turn.phase == Phase::Choosing && seat == turn.drawer;
        let word = turn.word.as_ref().filter(|_| turn.knows_word(seat));
        OwnPart {
            choices: is_choosing.then(|| self.words[..CHOICES].into()),
            word: word.map(|word| word.text.clone()),
            close: turn.close.get(&seat).cloned(),
        }
    }

    fn round(&self, steps: &Steps) -> Round {
        let (turn, seats) = (&self.turn, steps.players().map(|(seat, _)| seat));
        let holds_secret = |seat: &Seat| turn.phase != Phase::Reveal && turn.knows_word(*seat);
        Round {
            number: self.turn_number(),
            secret_holders: seats.clone().filter(holds_secret).collect(),
            // A wipe takes everyone's guesses along with the picture.
            removed: seats
                .filter(|_| turn.is_wiped)
                .map(|it| (self.turn_number(), Some(it)))
                .collect(),
        }
    }

    fn feats(&self, _: &Steps, moment: Moment) -> Vec<Feat> {
        let mut done = feats::of_guess(&self.turn, self.turn_number(), moment);
        done.extend(feats::of_reveal(&self.turn, &self.gallery));
        done
    }

    fn work_in(action: &Action) -> Option<Work> {
        match action {
            Action::Guess(text) => Some(Work::OpenText(text.clone())),
            Action::Draw(edit) if edit.is_mark() => Some(Work::Drawing),
            _ => None,
        }
    }

    fn overhear(&self, steps: &Steps, speaker: Option<Seat>, line: &str) -> Overheard<Action> {
        let is_guesser =
            self.turn.phase == Phase::Drawing && speaker.is_some_and(|seat| steps.is_awaited(seat));
        let knows_word = speaker.is_some_and(|seat| self.turn.knows_word(seat));
        for word in self.secret_words() {
            if is_guesser && word.judge(line, steps.version) != Nearness::Wrong {
                return Overheard::Move(Action::Guess(line.into()));
            }
            if word.is_given_away(line, knows_word) {
                return Overheard::Spoiler;
            }
        }
        Overheard::Harmless
    }

    fn blank(&mut self, censor: &Censor) {
        for (number, exhibit) in (1..).zip(Arc::make_mut(&mut self.gallery)) {
            if censor.hides(number, Some(exhibit.drawer)) {
                exhibit.picture = Picture::default();
            }
        }
        let (number, turn) = (self.turn_number(), &mut self.turn);
        let is_shown = |seat: Seat| !censor.hides(number, Some(seat));
        if !is_shown(turn.drawer) {
            turn.easel.picture = Picture::default();
        }
        Arc::make_mut(&mut turn.guesses).retain(|it| it.text.is_none() || is_shown(it.seat));
        turn.close.retain(|&seat, _| is_shown(seat));
    }

    fn is_sound(&self, steps: &Steps) -> bool {
        self.artists.len() == steps.count()
            && steps.has(self.turn.drawer)
            && steps.has_all(&self.turn.solvers)
            && (self.turn.phase != Phase::Choosing || self.words.len() >= CHOICES)
            && self.gallery.iter().all(|it| steps.has(it.drawer) && steps.has_all(&it.solvers))
    }
}

#[cfg(test)]
mod secrets {
    use super::*;

    pub const ALL: &[GameSecret<Doodle>] = &[
        GameSecret::OfSome("the word", |party, _| {
            let turn = &mut party.script.turn;
            if let Some(word) = turn.word.as_mut().filter(|_| turn.phase == Phase::Drawing) {
                word.text = word.masked("q");
            }
            party.steps.players().map(|(seat, _)| seat).filter(|&it| turn.knows_word(it)).collect()
        }),
        GameSecret::OfSome("the words on offer", |party, rng| {
            rng.shuffle(Arc::make_mut(&mut party.script.words));
            let Turn { drawer, phase, .. } = party.script.turn;
            Vec::from_iter((phase == Phase::Choosing).then_some(drawer))
        }),
        GameSecret::OfSeat("a close guess", |party, seat, _| {
            party.script.turn.close.insert(seat, "nearly".into());
        }),
        GameSecret::FromAll("the hints to come", |party, _| {
            party.script.seed = party.script.seed.derive("other", 0);
        }),
    ];
}
