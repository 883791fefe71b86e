//! A match of Tall Tales.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::{achievements, answers, feats};
#[cfg(test)]
use crate::engine::GameSecret;
use crate::{
    base::{Refusal, refuse},
    engine::{
        Censor, Change, Fact, Feat, MatchTime, Moderation, Moment, Opening, Outcome, PackEntry,
        Properties, Removable, Round, Seat, Seed, Work,
    },
    kit::party::{Answer, Answers, AnswersView, Options, PartyGame, Script, Sealed, Steps},
};

const TIME_TO_WRITE: Duration = Duration::from_secs(60);
const TIME_TO_VOTE: Duration = Duration::from_secs(30);
const FOR_THE_TRUTH: u32 = 2;

/// The beats of a reveal. An answer that fooled nobody has only one, and a short one in a crowd.
const SUSPENSE: Duration = Duration::from_millis(2200);
const UNMASKING: Duration = Duration::from_millis(2600);
const TRUTH: Duration = Duration::from_millis(3500);
const UNLOVED: Duration = Duration::from_millis(2400);
const UNLOVED_IN_A_CROWD: Duration = Duration::from_millis(1700);
const CROWD: usize = 9;
const SCORES: Duration = Duration::from_secs(4);

pub type TallTales = PartyGame<Tales>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Write(Arc<str>),
    /// Answers are counted from 0.
    Vote(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Writing,
    Voting,
    Reveal,
    Scores,
}

/// An answer that has had its turn in the reveal, or is having it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Revealed {
    pub answer: usize,
    pub voters: Vec<Seat>,
    /// `None` while the room is kept in suspense. The truth has none.
    pub authors: Option<Vec<Seat>>,
}

/// What the match will tell of each player.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Record {
    truths: u16,
    votes: u16,
    most_votes: u16,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Tales {
    seed: Seed,
    /// One for each round.
    prompts: Vec<PackEntry>,
    /// Counted from 0.
    round: usize,
    phase: Phase,
    written: Sealed<Arc<str>>,
    answers: Answers,
    votes: Sealed<usize>,
    revealed: Vec<Revealed>,
    records: std::collections::BTreeMap<Seat, Record>,
}

#[derive(Serialize)]
pub struct TalesView {
    /// Counted from 1.
    pub round: usize,
    pub rounds: usize,
    pub phase: Phase,
    pub prompt: Arc<str>,
    pub has_truth: bool,
    pub answers: AnswersView,
    pub revealed: Vec<Revealed>,
}

#[derive(Default, PartialEq, Serialize)]
pub struct OwnPart {
    pub written: Option<Arc<str>>,
    /// The index of what they wrote among the answers.
    pub answer: Option<usize>,
    pub vote: Option<usize>,
}

impl Tales {
    fn begin_round(&mut self, steps: &mut Steps, now: MatchTime) {
        (self.written, self.votes) = Default::default();
        (self.answers, self.revealed) = Default::default();
        self.phase = Phase::Writing;
        steps.begin_round();
        steps.ask(now + TIME_TO_WRITE, |_| true);
    }

    fn truth(&self) -> Option<&str> {
        self.prompts[self.round].truth.as_deref()
    }

    fn write(&mut self, steps: &mut Steps, seat: Seat, text: Arc<str>) -> Result<(), Refusal> {
        if self.phase != Phase::Writing {
            refuse!("The time for writing is over");
        } else if steps.takes_part(seat)
            && self.truth().is_some_and(|truth| answers::are_equal(truth, &text, steps.version))
        {
            refuse!("That is the true answer! Write another, to fool the others");
        }
        self.written.hand_in(steps, seat, text)
    }

    fn vote(&mut self, steps: &mut Steps, seat: Seat, at: usize) -> Result<(), Refusal> {
        if self.phase != Phase::Voting {
            refuse!("There is no vote just now");
        } else if self.answers.on_show(at)?.authors.contains(&seat) {
            refuse!("That is your own answer: vote for another");
        }
        self.votes.hand_in(steps, seat, at)
    }

    /// Answers are revealed from the fewest votes to the most, and the truth comes last.
    fn next_to_reveal(&self) -> Option<usize> {
        let is_left = |at: &usize| {
            self.answers[*at].text.is_some() && self.revealed.iter().all(|it| it.answer != *at)
        };
        let order =
            |at: &usize| (self.answers[*at].authors.is_empty(), self.votes.seats_with(*at).len());
        (0..self.answers.len()).filter(is_left).min_by_key(order)
    }

    /// Says where an answer came from, and scores it. Returns how long that stays on show.
    fn unmask(&mut self, steps: &mut Steps, shown: usize) -> Duration {
        let Revealed { answer, voters, authors } = &mut self.revealed[shown];
        let Answer { text, authors: writers, .. } = &self.answers[*answer];
        *authors = Some(writers.clone());
        if text.is_none() {
            return UNLOVED_IN_A_CROWD;
        } else if writers.is_empty() {
            for &voter in voters.iter() {
                steps.award(voter, FOR_THE_TRUTH);
                let record = self.records.entry(voter).or_default();
                record.truths = record.truths.saturating_add(1);
            }
            return TRUTH;
        }
        let votes = voters.len() as u16;
        for &writer in writers {
            steps.award(writer, votes.into());
            let record = self.records.entry(writer).or_default();
            record.votes = record.votes.saturating_add(votes);
            record.most_votes = record.most_votes.max(votes);
        }
        match votes {
            0 if self.answers.len() >= CROWD => UNLOVED_IN_A_CROWD,
            0 => UNLOVED,
            _ => UNMASKING,
        }
    }

    /// The next beat of the reveal, and after its last the scores.
    fn reveal(&mut self, steps: &mut Steps, now: MatchTime) {
        self.phase = Phase::Reveal;
        let beat = if let Some(shown) = self.revealed.iter().position(|it| it.authors.is_none()) {
            self.unmask(steps, shown)
        } else if let Some(answer) = self.next_to_reveal() {
            let voters = self.votes.seats_with(answer);
            let is_unloved = voters.is_empty();
            self.revealed.push(Revealed { answer, voters, authors: None });
            if is_unloved { self.unmask(steps, self.revealed.len() - 1) } else { SUSPENSE }
        } else {
            self.phase = Phase::Scores;
            if self.round + 1 == self.prompts.len() {
                return steps.finish();
            }
            SCORES
        };
        steps.show(now + beat);
    }
}

impl Script for Tales {
    const ID: &'static str = "tall-tales";
    const NAME: &'static str = "Tall Tales";
    const FEWEST_PLAYERS: usize = 3;
    const HAD_VERSION_1: bool = true;
    const ROUNDS: RangeInclusive<u8> = 1..=20;
    const PROPERTIES: Properties = Properties {
        achievements: achievements::ALL,
        last_look: Duration::from_secs(6),
        removable: &[Removable::Answers],
        ..Properties::DEFAULT
    };
    #[cfg(test)]
    const SECRETS: &'static [GameSecret<TallTales>] = secrets::ALL;

    type Action = Action;
    type Public = TalesView;
    type Private = OwnPart;

    fn start(options: Options, opening: &Opening, steps: &mut Steps) -> Result<Self, Refusal> {
        let Some(prompts) = opening.entries.get(..options.rounds.into()) else {
            refuse!(
                "Tall Tales needs a prompt for each of its {rounds} rounds",
                rounds = options.rounds
            );
        };
        let mut tales = Self {
            seed: opening.seed,
            prompts: prompts.into(),
            round: 0,
            phase: Phase::Writing,
            written: Sealed::default(),
            answers: Answers::default(),
            votes: Sealed::default(),
            revealed: Vec::new(),
            records: Default::default(),
        };
        tales.begin_round(steps, MatchTime::default());
        Ok(tales)
    }

    fn act(
        &mut self,
        steps: &mut Steps,
        _: MatchTime,
        seat: Seat,
        action: Action,
    ) -> Result<Change, Refusal> {
        match action {
            Action::Write(text) => self.write(steps, seat, text)?,
            Action::Vote(at) => self.vote(steps, seat, at)?,
        }
        Ok(Change::Durable)
    }

    fn moderate(
        &mut self,
        steps: &mut Steps,
        _: MatchTime,
        moderation: Moderation,
    ) -> Result<Change, Refusal> {
        let gone = match moderation {
            Moderation::Strike(at) => self.answers.strike(at).map(|()| Some(at))?,
            Moderation::Withdraw(seat) if self.phase == Phase::Writing => {
                let had_written = self.written.discard(seat);
                return Ok(if had_written { Change::Durable } else { Change::Nothing });
            }
            Moderation::Withdraw(seat) => self.answers.withdraw(seat),
            Moderation::Wipe | Moderation::CanDraw(..) => None,
        };
        let Some(gone) = gone else { return Ok(Change::Nothing) };
        if self.phase == Phase::Voting {
            for voter in self.votes.seats_with(gone) {
                self.votes.hand_back(steps, voter);
            }
        }
        Ok(Change::Durable)
    }

    fn end_step(&mut self, steps: &mut Steps, now: MatchTime) {
        match self.phase {
            Phase::Writing => {
                let mut rng = self.seed.rng("order", self.round as u64);
                let (written, truth) = (self.written.all(), self.truth());
                self.answers = answers::put_together(written, truth, steps.version, &mut rng);
                if self.answers.len() < 2 {
                    return self.reveal(steps, now);
                }
                self.phase = Phase::Voting;
                steps.ask(now + TIME_TO_VOTE, |_| true);
            }
            Phase::Voting | Phase::Reveal => self.reveal(steps, now),
            Phase::Scores if self.round + 1 == self.prompts.len() => steps.finish(),
            Phase::Scores => {
                self.round += 1;
                self.begin_round(steps, now);
            }
        }
    }

    fn complete(&self, outcome: &mut Outcome) {
        for (&seat, record) in &self.records {
            let Record { truths, votes, most_votes } = *record;
            let counts = [("truths", truths), ("votes", votes), ("most_votes", most_votes)];
            let done = counts.into_iter().filter(|(_, count)| *count > 0);
            outcome.facts.extend(done.map(|(name, count)| Fact::count(seat, name, count.into())));
        }
    }

    fn public(&self) -> TalesView {
        TalesView {
            round: self.round + 1,
            rounds: self.prompts.len(),
            phase: self.phase,
            prompt: self.prompts[self.round].text.first().clone(),
            has_truth: self.truth().is_some(),
            answers: self.answers.view(),
            revealed: self.revealed.clone(),
        }
    }

    fn private(&self, seat: Seat) -> OwnPart {
        let answer = self.answers.iter().position(|answer| answer.authors.contains(&seat));
        let is_struck = answer.is_some_and(|at| self.answers[at].text.is_none());
        OwnPart {
            written: self.written.of(seat).filter(|_| !is_struck).cloned(),
            answer,
            vote: self.votes.of(seat).copied(),
        }
    }

    fn round(&self, _: &Steps) -> Round {
        let is_secret = matches!(self.phase, Phase::Writing | Phase::Voting);
        let writers = self.written.all().map(|(seat, _)| seat);
        Round {
            number: self.round,
            secret_holders: writers.filter(|_| is_secret).collect(),
            removed: self.answers.removed(self.round),
        }
    }

    fn feats(&self, steps: &Steps, _: Moment) -> Vec<Feat> {
        let (round, mut done) = (self.round, Vec::new());
        for Revealed { answer, voters, authors } in
            self.revealed.iter().filter(|it| !it.voters.is_empty())
        {
            let Some(text) = &self.answers[*answer].text else { continue };
            for &author in authors.iter().flatten() {
                let votes = voters.len() as u32;
                done.push(feats::answer(author, round, &self.prompts[round], text.clone(), votes));
            }
        }
        if steps.due().is_none() {
            for (&seat, record) in &self.records {
                done.push(feats::truths(seat, self.prompts.len(), record.truths.into()));
            }
        }
        done
    }

    /// Chat is not overheard: refusing a line that held the truth would tell which answer that is.
    fn work_in(action: &Action) -> Option<Work> {
        matches!(action, Action::Write(_)).then_some(Work::SealedText)
    }

    fn answers(view: &TalesView) -> &[Option<Arc<str>>] {
        &view.answers.texts
    }

    fn blank(&mut self, censor: &Censor) {
        self.written.retain(|seat| !censor.hides(self.round, Some(seat)));
        self.answers.blank(censor, self.round);
    }

    fn is_sound(&self, steps: &Steps) -> bool {
        let is_answer = |at: usize| at < self.answers.len();
        self.round < self.prompts.len()
            && self.written.all().all(|(seat, _)| steps.has(seat))
            && self.votes.all().all(|(seat, &vote)| steps.has(seat) && is_answer(vote))
            && self.answers.iter().all(|answer| steps.has_all(&answer.authors))
            && self.revealed.iter().all(|it| is_answer(it.answer) && steps.has_all(&it.voters))
            && self.revealed.iter().flat_map(|it| &it.authors).all(|it| steps.has_all(it))
    }
}

#[cfg(test)]
mod secrets {
    use super::*;

    /// The answers whose origins are still to be told.
    fn masked(tales: &Tales) -> Vec<usize> {
        let is_told = |at| tales.revealed.iter().any(|it| it.answer == at && it.authors.is_some());
        (0..tales.answers.len()).filter(|&at| !is_told(at)).collect()
    }

    pub const ALL: &[GameSecret<TallTales>] = &[
        GameSecret::OfSeat("an answer being written", |party, seat, _| {
            party.script.written.tamper(seat, |text| *text = "something else".into());
        }),
        GameSecret::OfSeat("a vote", |party, seat, _| {
            let count = party.script.answers.len();
            party.script.votes.tamper(seat, |vote| *vote = (*vote + 1) % count);
        }),
        GameSecret::OfSome("who wrote which answer, and which is true", |party, rng| {
            let (mut masked, answers) = (masked(&party.script), &mut party.script.answers.0);
            rng.shuffle(&mut masked);
            let [first, second, ..] = masked[..] else { return Vec::new() };
            let (a, b) = (answers[first].authors.clone(), answers[second].authors.clone());
            (answers[first].authors, answers[second].authors) = (b.clone(), a.clone());
            [a, b].concat()
        }),
        GameSecret::FromAll("the truth", |party, _| {
            let prompt = &mut party.script.prompts[party.script.round];
            prompt.truth = prompt.truth.as_ref().map(|_| "another truth".into());
        }),
        GameSecret::FromAll("the prompts to come", |party, _| {
            for prompt in &mut party.script.prompts[party.script.round + 1..] {
                prompt.text = "another prompt".into();
            }
        }),
        GameSecret::FromAll("the order of the answers to come", |party, _| {
            party.script.seed = party.script.seed.derive("other", 0);
        }),
    ];
}
