//! A match of Impostor: in each round the strokes, the vote and the unmasking.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{
    base::{Refusal, refuse},
    engine::*,
    kit::{
        party::{Nearness, Options, PartyGame, Script, Sealed, SecretWord, Steps},
        sheet::{Colour, OneStroke, Pen, Picture},
    },
};

const TIME_TO_DRAW: Duration = Duration::from_secs(15);
const TIME_TO_VOTE: Duration = Duration::from_secs(45);
const LOOK_AT_VOTES: Duration = Duration::from_secs(5);
const LOOK_AT_IMPOSTOR: Duration = Duration::from_secs(7);
const LAPS: usize = 2;
/// With fewer present, a vote would mean nothing.
const SMALLEST_ROUND: usize = 3;
const FOR_ESCAPING: u32 = 2;
const FOR_THE_WORD: u32 = 2;
/// Those that are easiest to tell apart come first.
const COLOURS: [Colour; 8] = {
    use Colour::*;
    [Red, Blue, Green, Orange, Purple, Black, Brown, Yellow]
};

const ACHIEVEMENTS: &[Achievement] = &[
    Achievement::new("impostor-won", "Nobody's fool", "Win a match of Impostor").wins(1),
    Achievement::new("impostor-spotted", "Eagle eye", "Vote for the impostor 20 times")
        .total(20, |part| part.count("spotted")),
    Achievement::new(
        "impostor-perfect",
        "Perfect crime",
        "As the impostor, escape and name the word",
    )
    .best(1, |part| part.count("perfect"))
    .skilled()
    .unlocks(Slot::Title, "Forger"),
];
const BLUFF: FeatKind =
    FeatKind { id: "bluff", best_title: "Best bluff", title: "Poker face", is_headline: true };
const SPOTTED: FeatKind = FeatKind {
    id: "spotted",
    best_title: "Best detective",
    title: "Detective",
    is_headline: false,
};

pub type Impostor = PartyGame<Masquerade>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Vote(Seat),
    Guess(Arc<str>),
    #[serde(untagged)]
    Draw(OneStroke),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    Drawing,
    Voting,
    /// The votes are on show. An impostor who was still typing can finish.
    Suspense,
    Unmasked,
}

/// What everyone may see of a round.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Table {
    /// Counted from 1.
    pub round: usize,
    pub phase: Phase,
    /// In the order in which they draw.
    pub artists: Vec<(Seat, Colour)>,
    /// How many turns are over.
    pub turn: usize,
    pub has_begun: bool,
    pub picture: Picture,
    pub is_wiped: bool,
}

/// How a round came out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Unmasking {
    pub impostor: Seat,
    pub word: Phrase,
    pub guess: Option<Arc<str>>,
    pub has_word: bool,
    pub is_caught: bool,
    pub spotters: Vec<Seat>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Masquerade {
    pub(super) seed: Seed,
    /// One for each round.
    pub(super) words: Vec<Phrase>,
    pub(super) table: Table,
    pub(super) impostor: Seat,
    pub(super) votes: Sealed<Seat>,
    pub(super) guess: Option<Arc<str>>,
    results: Vec<Unmasking>,
}

#[derive(Serialize)]
pub struct MasqueradeView {
    pub rounds: usize,
    pub table: Table,
    /// Each voter and whom they chose, once the vote is over.
    pub votes: Vec<(Seat, Seat)>,
    pub unmasking: Option<Unmasking>,
}

#[derive(Default, PartialEq, Serialize)]
pub struct OwnPart {
    pub word: Option<Phrase>,
    pub is_impostor: bool,
    pub guess: Option<Arc<str>>,
    pub vote: Option<Seat>,
}

impl Table {
    pub fn colour_of(&self, seat: Seat) -> Option<Colour> {
        self.artists.iter().find(|(it, _)| *it == seat).map(|(_, colour)| *colour)
    }

    pub fn drawer(&self) -> Option<(Seat, Colour)> {
        let mut turns = self.artists.iter().cycle().take(LAPS * self.artists.len());
        turns.nth(self.turn).copied().filter(|_| self.phase == Phase::Drawing)
    }

    /// The picture without the strokes of those artists.
    pub fn picture_without(&self, is_hidden: impl Fn(Seat) -> bool) -> Picture {
        let hidden: Vec<_> = self.artists.iter().filter(|(seat, _)| is_hidden(*seat)).collect();
        let shown = self
            .picture
            .iter()
            .filter(|it| hidden.iter().all(|(_, colour)| *colour != it.pen.colour));
        Arc::new(shown.cloned().collect())
    }
}

impl Masquerade {
    fn word(&self) -> &Phrase {
        &self.words[self.table.round - 1]
    }

    fn seats(&self) -> Vec<Seat> {
        self.table.artists.iter().map(|(seat, _)| *seat).collect()
    }

    /// The impostor is drawn afresh each time, so that earlier rounds say nothing of this one.
    fn begin_round(&mut self, steps: &mut Steps, now: MatchTime) {
        let mut artists: Vec<_> =
            steps.still_in().zip(COLOURS).filter(|(seat, _)| steps.is_here(*seat)).collect();
        if self.table.round == self.words.len() || artists.len() < SMALLEST_ROUND {
            return steps.finish();
        }
        let mut rng = self.seed.rng("round", self.table.round as u64);
        rng.shuffle(&mut artists);
        self.impostor = artists[1 + rng.below(artists.len() - 1)].0;
        self.table = Table { round: self.table.round + 1, artists, ..Table::default() };
        (self.votes, self.guess) = Default::default();
        steps.begin_round();
        self.begin_turn(steps, now);
    }

    fn begin_turn(&mut self, steps: &mut Steps, now: MatchTime) {
        self.table.has_begun = false;
        if let Some((drawer, _)) = self.table.drawer() {
            return steps.ask(now + TIME_TO_DRAW, |seat| seat == drawer);
        }
        self.table.phase = Phase::Voting;
        steps.ask(now + TIME_TO_VOTE, |seat| self.table.colour_of(seat).is_some());
    }

    fn draw(
        &mut self,
        steps: &mut Steps,
        seat: Seat,
        stroke: OneStroke,
    ) -> Result<Change, Refusal> {
        let Some((_, colour)) = self.table.drawer().filter(|(drawer, _)| *drawer == seat) else {
            refuse!("It is not your turn to draw");
        };
        let Table { picture, has_begun, .. } = &mut self.table;
        if stroke.apply(picture, Pen { colour, ..Pen::default() }, *has_begun)? {
            return steps.note_acted(seat).map(|()| Change::Durable);
        }
        *has_begun = true;
        Ok(Change::Shown)
    }

    fn unmask(&mut self, steps: &mut Steps) {
        let (impostor, word, guess) = (self.impostor, self.word().clone(), self.guess.clone());
        let spotters = self.votes.seats_with(impostor);
        let has_fewer =
            |seat| seat == impostor || self.votes.seats_with(seat).len() < spotters.len();
        let is_caught = self.seats().into_iter().all(has_fewer);
        let nearness =
            guess.as_ref().map(|it| SecretWord::new(word.clone()).judge(it, steps.version));
        let has_word = nearness == Some(Nearness::Right);
        spotters.iter().for_each(|&seat| steps.award(seat, 1));
        steps.award(
            impostor,
            u32::from(!is_caught) * FOR_ESCAPING + u32::from(has_word) * FOR_THE_WORD,
        );
        self.results.push(Unmasking { impostor, word, guess, has_word, is_caught, spotters });
    }

    fn times_spotted(&self, seat: Seat) -> u32 {
        self.results.iter().filter(|it| it.spotters.contains(&seat)).count() as u32
    }
}

impl Script for Masquerade {
    const ID: &'static str = "impostor";
    const NAME: &'static str = "Impostor";
    const FEWEST_PLAYERS: usize = 4;
    const MOST_PLAYERS: usize = COLOURS.len();
    const ROUNDS: RangeInclusive<u8> = 1..=6;
    const PROPERTIES: Properties = Properties {
        achievements: ACHIEVEMENTS,
        last_look: Duration::from_secs(5),
        removable: &[Removable::Drawings],
        ..Properties::DEFAULT
    };
    #[cfg(test)]
    const SECRETS: &'static [GameSecret<Impostor>] = super::tests::SECRETS;

    type Action = Action;
    type Public = MasqueradeView;
    type Private = OwnPart;

    fn start(options: Options, opening: &Opening, steps: &mut Steps) -> Result<Self, Refusal> {
        let entries = opening
            .entries
            .get(..options.rounds.into())
            .ok_or("Impostor needs a word for each round")?;
        let mut masquerade = Self {
            seed: opening.seed,
            words: entries.iter().map(|entry| entry.text.clone()).collect(),
            table: Table::default(),
            impostor: Seat(0),
            votes: Sealed::default(),
            guess: None,
            results: Vec::new(),
        };
        masquerade.begin_round(steps, MatchTime::default());
        Ok(masquerade)
    }

    fn act(
        &mut self,
        steps: &mut Steps,
        _: MatchTime,
        seat: Seat,
        action: Action,
    ) -> Result<Change, Refusal> {
        let phase = self.table.phase;
        match action {
            Action::Draw(stroke) => return self.draw(steps, seat, stroke),
            Action::Vote(_) if phase != Phase::Voting => refuse!("There is no vote just now"),
            Action::Vote(suspect) if suspect == seat => refuse!("You cannot vote for yourself"),
            Action::Vote(suspect) if self.table.colour_of(suspect).is_none() => {
                refuse!("They are not in this round")
            }
            Action::Vote(suspect) => self.votes.hand_in(steps, seat, suspect)?,
            Action::Guess(_) if !matches!(phase, Phase::Voting | Phase::Suspense) => {
                refuse!("The word is guessed during the vote")
            }
            Action::Guess(_) if seat != self.impostor => refuse!("Only the impostor guesses"),
            // It is judged only at the end, so that trying word after word gains nothing.
            Action::Guess(text) => self.guess = Some(text),
        }
        Ok(Change::Durable)
    }

    fn moderate(
        &mut self,
        _: &mut Steps,
        _: MatchTime,
        moderation: Moderation,
    ) -> Result<Change, Refusal> {
        if moderation != Moderation::Wipe {
            return Ok(Change::Nothing);
        }
        (self.table.picture, self.table.has_begun, self.table.is_wiped) =
            (Picture::default(), false, true);
        Ok(Change::Durable)
    }

    fn end_step(&mut self, steps: &mut Steps, now: MatchTime) {
        match self.table.phase {
            Phase::Drawing => {
                self.table.turn += 1;
                self.begin_turn(steps, now);
            }
            Phase::Voting => {
                self.table.phase = Phase::Suspense;
                steps.show(now + LOOK_AT_VOTES);
            }
            Phase::Suspense => {
                self.unmask(steps);
                self.table.phase = Phase::Unmasked;
                steps.show(now + LOOK_AT_IMPOSTOR);
            }
            Phase::Unmasked => self.begin_round(steps, now),
        }
    }

    /// A turn does not wait for someone who has gone.
    fn cue(&self, steps: &Steps) -> Option<MatchTime> {
        self.table
            .drawer()
            .filter(|(drawer, _)| !steps.is_here(*drawer))
            .map(|_| MatchTime::default())
    }

    fn follow_cue(&mut self, steps: &mut Steps, now: MatchTime) {
        self.end_step(steps, now);
    }

    fn complete(&self, outcome: &mut Outcome) {
        for seat in outcome.places.concat() {
            let is_perfect = |it: &Unmasking| it.impostor == seat && it.has_word && !it.is_caught;
            outcome.facts.push(Fact::count(seat, "spotted", self.times_spotted(seat)));
            outcome.facts.push(Fact::count(
                seat,
                "perfect",
                self.results.iter().any(is_perfect).into(),
            ));
        }
    }

    fn public(&self) -> MasqueradeView {
        let (table, votes) =
            (self.table.clone(), self.votes.all().map(|(voter, suspect)| (voter, *suspect)));
        let mut unmasking = self.results.last().filter(|_| table.phase == Phase::Unmasked).cloned();
        unmasking
            .iter_mut()
            .for_each(|it| it.guess = self.guess.clone().filter(|_| !table.is_wiped));
        let votes = votes.filter(|_| table.phase != Phase::Voting).collect();
        MasqueradeView { rounds: self.words.len(), table, votes, unmasking }
    }

    fn private(&self, seat: Seat) -> OwnPart {
        let is_impostor = seat == self.impostor;
        OwnPart {
            word: self.table.colour_of(seat).filter(|_| !is_impostor).map(|_| self.word().clone()),
            is_impostor,
            guess: self.guess.clone().filter(|_| is_impostor),
            vote: self.votes.of(seat).copied(),
        }
    }

    fn round(&self, _: &Steps) -> Round {
        let Table { round, phase, is_wiped, .. } = self.table;
        Round {
            number: round,
            secret_holders: if phase == Phase::Unmasked { Vec::new() } else { self.seats() },
            removed: self
                .seats()
                .into_iter()
                .filter(|_| is_wiped)
                .map(|it| (round, Some(it)))
                .collect(),
        }
    }

    fn feats(&self, steps: &Steps, _: Moment) -> Vec<Feat> {
        let (round, mut feats) = (self.table.round, Vec::new());
        if let Some(result) = self.results.get(round - 1).filter(|_| !self.table.picture.is_empty())
        {
            let (word, fooled) =
                (result.word.first().clone(), self.seats().len() - 1 - result.spotters.len());
            let detail = format!(
                "Fooled {fooled} of {others} as the impostor in \"{word}\"",
                others = self.seats().len() - 1
            );
            let keepsake =
                Some(Keepsake::Drawing { word, picture: View::of(self.table.picture.clone()) });
            feats
                .push(Feat { keepsake, ..BLUFF.by(result.impostor, round, fooled as u32, detail) });
        }
        for seat in steps.still_in().filter(|_| steps.due().is_none()) {
            let (times, rounds) = (self.times_spotted(seat), self.results.len());
            feats.push(SPOTTED.by(
                seat,
                round + 1,
                times,
                format!("Spotted {times} of {rounds} impostors"),
            ));
        }
        feats
    }

    fn work_in(action: &Action) -> Option<Work> {
        match action {
            Action::Guess(_) => Some(Work::SealedText),
            Action::Draw(OneStroke::Done) | Action::Vote(_) => None,
            Action::Draw(_) => Some(Work::Drawing),
        }
    }

    /// Whatever the impostor says is shown to all, since anything else would tell them the word.
    fn overhear(&self, _: &Steps, speaker: Option<Seat>, line: &str) -> Overheard<Action> {
        if speaker == Some(self.impostor) || self.table.phase == Phase::Unmasked {
            return Overheard::Harmless;
        }
        let knows_word = speaker.is_some_and(|seat| self.seats().contains(&seat));
        if SecretWord::new(self.word().clone()).is_given_away(line, knows_word) {
            Overheard::Spoiler
        } else {
            Overheard::Harmless
        }
    }

    fn blank(&mut self, censor: &Censor) {
        let round = self.table.round;
        self.table.picture = self.table.picture_without(|seat| censor.hides(round, Some(seat)));
        self.guess.take_if(|_| censor.hides(round, Some(self.impostor)));
    }

    fn is_sound(&self, steps: &Steps) -> bool {
        (1..=self.words.len()).contains(&self.table.round)
            && self.table.turn <= LAPS * COLOURS.len()
            && self.seats().contains(&self.impostor)
            && steps.has_all(&self.seats())
            && self.votes.all().all(|(voter, suspect)| steps.has_all(&[voter, *suspect]))
    }
}
