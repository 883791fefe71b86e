//! A match of Telephone: the chains go round, and are then revealed and voted on one by one.

use std::{ops::RangeInclusive, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    chain::{Chain, Content, Link, Task},
    feats,
};
use crate::{
    base::{Refusal, Spelling, refuse},
    engine::*,
    kit::{
        party::{Options, PartyGame, Script, Sealed, Steps},
        sheet::Edit,
    },
};

const MOST_LINKS: usize = 5;
const OFFERS: usize = 3;
const TIME_TO_VOTE: Duration = Duration::from_secs(20);
const LOOK_AT_PHRASE: Duration = Duration::from_secs(3);
const LOOK_AT_DRAWING: Duration = Duration::from_secs(4);
const LOOK_AT_VOTES: Duration = Duration::from_secs(3);

const ACHIEVEMENTS: &[Achievement] = &[
    Achievement::new("telephone-won", "Loud and clear", "Win a match of Telephone").wins(1),
    Achievement::new(
        "telephone-favourite",
        "Strongest link",
        "Get four votes for one link at Telephone",
    )
    .best(4, |part| part.count("most_votes"))
    .skilled()
    .unlocks(Slot::Title, "Operator"),
];

pub type Telephone = PartyGame<Relay>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Write(Arc<str>),
    /// Offers and links are counted from 0.
    Choose(usize),
    Vote(usize),
    Done,
    #[serde(untagged)]
    Draw(Edit),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Making,
    /// So many links of the chain are on show.
    Showing(usize),
    Voting,
    Counted,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Relay {
    pub(super) offers: Arc<[Phrase]>,
    /// In each turn, every chain passes to the next of these.
    ring: Vec<Seat>,
    unable_to_draw: Vec<Seat>,
    pub(super) chains: Vec<Chain>,
    turn: usize,
    pub(super) phase: Phase,
    /// The chain that is being revealed.
    pub(super) on_show: usize,
    pub(super) votes: Sealed<usize>,
}

#[derive(Serialize)]
pub struct RelayView {
    pub phase: Phase,
    /// Counted from 1: the turn, or else the chain on show, and how many there are.
    pub progress: (usize, usize),
    pub is_anyone_drawing: bool,
    /// As far as they have been revealed.
    pub chains: Vec<Vec<Link>>,
    /// For the host's list of what can be struck.
    labels: Vec<Option<Arc<str>>>,
}

#[derive(Default, PartialEq, Serialize)]
pub struct OwnPart {
    pub task: Option<Task>,
    pub given: Option<Link>,
    pub vote: Option<usize>,
}

/// Two things make a better start than one, and need no grammar in any language.
fn pair(first: &Phrase, second: &Phrase) -> Phrase {
    first.map(|text, language| {
        format!("{text} + {}", language.map_or(second.first(), |it| second.in_language(it)))
    })
}

impl Relay {
    fn turns(&self) -> usize {
        self.ring.len().min(MOST_LINKS)
    }

    /// Returns whether the seat can take it.
    fn hand_over(&mut self, chain: usize, seat: Seat) -> bool {
        let offers = self.offers.iter().cycle().skip(chain * OFFERS).take(OFFERS);
        let task = self.chains[chain].next_task(offers.cloned().collect());
        let is_able = !matches!(task, Task::Draw(_)) || !self.unable_to_draw.contains(&seat);
        self.chains[chain].in_hand = is_able.then_some((seat, task));
        is_able
    }

    fn begin_turn(&mut self, steps: &mut Steps, now: MatchTime) {
        let mut holders = Vec::new();
        for chain in 0..self.chains.len() {
            let seat = self.ring[(chain + self.turn) % self.ring.len()];
            if steps.still_in().any(|it| it == seat) && self.hand_over(chain, seat) {
                holders.push(seat);
            }
        }
        let tasks = self.chains.iter().filter_map(|chain| chain.in_hand.as_ref());
        let time = tasks.map(|(_, task)| task.time()).max().unwrap_or_default();
        steps.ask(now + time, |seat| holders.contains(&seat));
    }

    fn chain_of(&self, seat: Seat) -> Option<usize> {
        self.chains
            .iter()
            .position(|it| it.in_hand.as_ref().is_some_and(|(holder, _)| *holder == seat))
    }

    fn make(&mut self, steps: &mut Steps, seat: Seat, action: Action) -> Result<Change, Refusal> {
        let chain = self.chain_of(seat).filter(|_| steps.takes_part(seat));
        let Some((_, task)) = chain.and_then(|at| self.chains[at].in_hand.as_mut()) else {
            refuse!("You have nothing to write or draw just now");
        };
        match (action, task) {
            (Action::Draw(edit), Task::Draw(easel)) => {
                return easel.apply(edit).map(|()| Change::Own);
            }
            (Action::Write(text), Task::Begin { written, .. } | Task::Describe { written }) => {
                *written = Some(text.into());
            }
            (Action::Choose(at), Task::Begin { offers, written }) => match offers.get(at) {
                Some(offer) => *written = Some(offer.clone()),
                None => refuse!(Invalid: "Choose 1, 2 or 3"),
            },
            (Action::Done, _) => {}
            (_, Task::Draw(_)) => refuse!("It is your turn to draw"),
            _ => refuse!("It is your turn to write"),
        }
        steps.note_acted(seat).map(|()| Change::Durable)
    }

    /// The links of the chain on show that have been revealed.
    fn links_on_show(&self) -> &[Link] {
        let links = self.chains.get(self.on_show).map_or(&[][..], |chain| &chain.links);
        match self.phase {
            Phase::Making => &[],
            Phase::Showing(count) => &links[..count.min(links.len())],
            Phase::Voting | Phase::Counted => links,
        }
    }

    fn link_on_show(&self, at: usize) -> Result<&Link, Refusal> {
        match self.links_on_show().get(at) {
            None => refuse!(Invalid: "No link with that number is on show"),
            Some(Link { content: Content::Gone, .. }) => refuse!("That link has been taken away"),
            Some(link) => Ok(link),
        }
    }

    fn may_vote(&self, seat: Seat) -> bool {
        self.links_on_show().iter().any(|link| link.maker != seat && link.content != Content::Gone)
    }

    /// Shows the next link of the chain, or else asks for votes on it.
    fn reveal(&mut self, count: usize, steps: &mut Steps, now: MatchTime) {
        let Some(chain) = self.chains.get(self.on_show) else { return steps.finish() };
        self.phase = Phase::Showing(count);
        match chain.links.get(count - 1).map(|link| &link.content) {
            Some(Content::Drawing(_)) => steps.show(now + LOOK_AT_DRAWING),
            Some(_) => steps.show(now + LOOK_AT_PHRASE),
            None => {
                self.phase = Phase::Voting;
                let has_choice = chain.links.len() > 1;
                let time = if has_choice { TIME_TO_VOTE } else { Duration::ZERO };
                steps.ask(now + time, |seat| self.may_vote(seat));
            }
        }
    }

    fn count_votes(&mut self, steps: &mut Steps) {
        let (votes, links) =
            (std::mem::take(&mut self.votes), &mut self.chains[self.on_show].links);
        for (at, link) in links.iter_mut().enumerate().filter(|(_, it)| it.content != Content::Gone)
        {
            link.voters = votes.seats_with(at);
            steps.award(link.maker, link.voters.len() as u32);
        }
    }

    fn links(&self) -> impl Iterator<Item = &Link> {
        self.chains.iter().flat_map(|chain| &chain.links)
    }
}

impl Script for Relay {
    const ID: &'static str = "telephone";
    const NAME: &'static str = "Telephone";
    const FEWEST_PLAYERS: usize = 4;
    const ROUNDS: RangeInclusive<u8> = 1..=1;
    const PROPERTIES: Properties = Properties {
        achievements: ACHIEVEMENTS,
        last_look: Duration::from_secs(6),
        removable: &[Removable::Answers, Removable::Drawings],
        needs_screen: true,
        ..Properties::DEFAULT
    };
    #[cfg(test)]
    const SECRETS: &'static [GameSecret<Telephone>] = super::tests::SECRETS;

    type Action = Action;
    type Public = RelayView;
    type Private = OwnPart;

    fn entries(_: Options, people: usize) -> RangeInclusive<usize> {
        2 * OFFERS..=2 * OFFERS * people
    }

    fn start(_: Options, opening: &Opening, steps: &mut Steps) -> Result<Self, Refusal> {
        let mut ring: Vec<_> = steps.still_in().collect();
        opening.seed.rng("ring", 0).shuffle(&mut ring);
        let mut relay = Self {
            offers: opening
                .entries
                .chunks_exact(2)
                .map(|it| pair(&it[0].text, &it[1].text))
                .collect(),
            chains: vec![Chain::default(); ring.len()],
            ring,
            unable_to_draw: Vec::new(),
            turn: 0,
            phase: Phase::Making,
            on_show: 0,
            votes: Sealed::default(),
        };
        relay.begin_turn(steps, MatchTime::default());
        Ok(relay)
    }

    fn act(
        &mut self,
        steps: &mut Steps,
        _: MatchTime,
        seat: Seat,
        action: Action,
    ) -> Result<Change, Refusal> {
        let Action::Vote(at) = action else { return self.make(steps, seat, action) };
        if self.phase != Phase::Voting {
            refuse!("There is no vote just now");
        } else if self.link_on_show(at)?.maker == seat {
            refuse!("That is your own link: vote for another");
        }
        self.votes.hand_in(steps, seat, at).map(|()| Change::Durable)
    }

    fn moderate(
        &mut self,
        steps: &mut Steps,
        _: MatchTime,
        moderation: Moderation,
    ) -> Result<Change, Refusal> {
        let is_drawing = |link: &Link| matches!(link.content, Content::Drawing(_));
        let at = match moderation {
            Moderation::Strike(at) => self.link_on_show(at).map(|_| at)?,
            Moderation::Wipe => {
                self.links_on_show().iter().rposition(is_drawing).ok_or("No drawing is on show")?
            }
            Moderation::Withdraw(seat) => {
                self.blank(&Censor::of_seats([seat].into()));
                return Ok(Change::Durable);
            }
            Moderation::CanDraw(seat, can_draw)
                if can_draw == self.unable_to_draw.contains(&seat) =>
            {
                self.unable_to_draw.retain(|it| *it != seat);
                self.unable_to_draw.extend((!can_draw).then_some(seat));
                return Ok(Change::Hidden);
            }
            Moderation::CanDraw(..) => return Ok(Change::Nothing),
        };
        self.chains[self.on_show].links[at].content = Content::Gone;
        self.votes.seats_with(at).into_iter().for_each(|voter| self.votes.hand_back(steps, voter));
        Ok(Change::Durable)
    }

    fn end_step(&mut self, steps: &mut Steps, now: MatchTime) {
        match self.phase {
            Phase::Making => {
                self.chains.iter_mut().for_each(|chain| chain.take_back(self.turn));
                self.turn += 1;
                if self.turn < self.turns() {
                    return self.begin_turn(steps, now);
                }
                self.chains.retain(|chain| !chain.links.is_empty());
                self.reveal(1, steps, now);
            }
            Phase::Showing(count) => self.reveal(count + 1, steps, now),
            Phase::Voting => {
                self.count_votes(steps);
                self.phase = Phase::Counted;
                steps.show(now + LOOK_AT_VOTES);
            }
            Phase::Counted => {
                steps.begin_round();
                self.on_show += 1;
                self.reveal(1, steps, now);
            }
        }
    }

    /// Once the chains have been passed on, a latecomer only votes.
    fn welcome(&mut self, steps: &mut Steps, seat: Seat, _: &Entrant) {
        if self.turn == 0 {
            self.ring.push(seat);
            self.chains.push(Chain::default());
            self.hand_over(self.chains.len() - 1, seat);
        }
        if self.turn == 0 || self.phase == Phase::Voting {
            steps.ask_too(seat);
        }
    }

    fn complete(&self, outcome: &mut Outcome) {
        for &seat in &self.ring {
            let most =
                self.links().filter(|it| it.maker == seat).map(|it| it.voters.len() as u32).max();
            outcome.facts.extend(most.map(|most| Fact::count(seat, "most_votes", most)));
        }
    }

    fn public(&self) -> RelayView {
        let mut chains: Vec<_> =
            self.chains.iter().take(self.on_show).map(|it| it.links.clone()).collect();
        chains.extend(Some(self.links_on_show().to_vec()).filter(|links| !links.is_empty()));
        let label = |link: &Link| match &link.content {
            Content::Phrase(phrase) => Some(phrase.first().clone()),
            Content::Drawing(_) => Some("(a drawing)".into()),
            Content::Gone => None,
        };
        RelayView {
            phase: self.phase,
            progress: match self.phase {
                Phase::Making => (self.turn + 1, self.turns()),
                _ => (chains.len(), self.chains.len()),
            },
            is_anyone_drawing: self
                .chains
                .iter()
                .any(|it| matches!(it.in_hand, Some((_, Task::Draw(_))))),
            chains,
            labels: self.links_on_show().iter().map(label).collect(),
        }
    }

    fn private(&self, seat: Seat) -> OwnPart {
        let chain = self.chain_of(seat).map(|at| &self.chains[at]);
        OwnPart {
            task: chain.and_then(|chain| chain.in_hand.clone()).map(|(_, task)| task),
            given: chain.and_then(|chain| chain.links.last().cloned()),
            vote: self.votes.of(seat).copied(),
        }
    }

    fn round(&self, _: &Steps) -> Round {
        let gone = self.links().filter(|link| link.content == Content::Gone);
        let removed = gone.map(|link| (link.turn, Some(link.maker))).collect();
        // Knowing a link early would win nobody a point, so no seat need be held back.
        Round { number: self.turn, secret_holders: Vec::new(), removed }
    }

    fn feats(&self, _: &Steps, _: Moment) -> Vec<Feat> {
        if self.phase == Phase::Counted {
            feats::in_chain(self.links_on_show())
        } else {
            Vec::new()
        }
    }

    fn work_in(action: &Action) -> Option<Work> {
        match action {
            Action::Write(_) => Some(Work::SealedText),
            Action::Draw(edit) if edit.is_mark() => Some(Work::Drawing),
            _ => None,
        }
    }

    fn answers(view: &RelayView) -> &[Option<Arc<str>>] {
        &view.labels
    }

    /// Only those who know a phrase are stopped, since a refusal would tell it to anyone else.
    fn overhear(&self, _: &Steps, speaker: Option<Seat>, line: &str) -> Overheard<Action> {
        let unrevealed =
            self.chains.iter().skip(self.on_show + usize::from(self.phase != Phase::Making));
        let known =
            unrevealed.flat_map(|chain| speaker.map(|seat| chain.phrases_known_to(seat))).flatten();
        let (mut texts, line) = (known.flat_map(Phrase::all), Spelling::of(line));
        if texts.any(|text| line.holds(&Spelling::of(text))) {
            Overheard::Spoiler
        } else {
            Overheard::Harmless
        }
    }

    fn blank(&mut self, censor: &Censor) {
        for chain in &mut self.chains {
            chain.in_hand.take_if(|(holder, _)| censor.hides(self.turn, Some(*holder)));
            for link in chain.links.iter_mut().filter(|it| censor.hides(it.turn, Some(it.maker))) {
                link.content = Content::Gone;
            }
        }
    }

    fn is_sound(&self, steps: &Steps) -> bool {
        let has_chain = self.on_show < self.chains.len()
            || self.phase == Phase::Making
            || steps.due().is_none();
        has_chain
            && !self.ring.is_empty()
            && self.turn <= MOST_LINKS
            && !matches!(self.phase, Phase::Showing(count) if count > MOST_LINKS)
            && steps.has_all(&self.ring)
            && self.votes.all().all(|(seat, _)| steps.has(seat))
            && self
                .chains
                .iter()
                .filter_map(|it| it.in_hand.as_ref())
                .all(|(seat, _)| steps.has(*seat))
            && self.links().all(|link| steps.has(link.maker))
    }
}
