//! A match of Clues: whose word is whose, the clues, and the guessers' agreement.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};

use crate::{
    base::{
        Refusal, Spelling, refuse,
        text::{counted, listed},
    },
    engine::*,
    kit::party::{
        Options, PartyGame, Script, Steps,
        teams::{Picking, SMALLEST_TEAM, Team, Teams, Wish},
    },
};

const WORDS: usize = 25;
const SHARES: [(Owner, usize); 4] =
    [(Owner::Team(Team::A), 9), (Owner::Team(Team::B), 8), (Owner::Nobody, 7), (Owner::Trap, 1)];
pub const HIGHEST_NUMBER: usize = 9;
const TIME_FOR_A_CLUE: Duration = Duration::from_secs(90);
const TIME_TO_CHANGE_A_CLUE: Duration = Duration::from_secs(20);
const TIME_TO_GUESS: Duration = Duration::from_secs(90);
/// After so many turns in a row with no word turned, nobody is playing, and nobody wins.
const MOST_IDLE_TURNS: usize = 6;

const ACHIEVEMENTS: &[Achievement] = &[
    Achievement::new("clues-won", "Team spirit", "Win a match of Clues").wins(1),
    Achievement::new(
        "clues-four",
        "Say no more",
        "Give a clue that finds four of your team's words",
    )
    .best(4, |part| part.count("best_clue"))
    .skilled()
    .unlocks(Slot::Title, "Oracle"),
];
const CLUE: FeatKind =
    FeatKind { id: "clue", best_title: "Best clue", title: "Well put", is_headline: true };

pub type Clues = PartyGame<Hunt>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Owner {
    #[serde(rename = "none")]
    Nobody,
    Trap,
    #[serde(untagged)]
    Team(Team),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Clue(Arc<str>, usize),
    /// A clue for the team's next turn.
    Prepare(Arc<str>, usize),
    /// Words are counted from 0.
    Point(usize),
    Pass,
    #[serde(untagged)]
    Team(Wish),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Teams,
    Clue,
    Guessing,
    Over,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clue {
    pub giver: Seat,
    /// `None` once it has been taken away.
    pub word: Option<Arc<str>>,
    pub number: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Turn {
    pub team: Team,
    pub clue: Option<Clue>,
    pub turned: Vec<(usize, Owner)>,
}

/// What everyone may see.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Table {
    pub words: Arc<[Phrase]>,
    pub teams: Teams,
    /// All who have seen the key. A team gets another if its own goes.
    pub givers: Vec<Seat>,
    pub phase: Phase,
    /// The last is being played.
    pub turns: Vec<Turn>,
    /// What each guesser points at. `None` is passing.
    pub pointing: BTreeMap<Seat, Option<usize>>,
    pub winner: Option<Team>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hunt {
    pub(super) table: Table,
    pub(super) key: Vec<Owner>,
    /// Clues that were written during the other team's turn, by the number of the turn they are for.
    pub(super) prepared: BTreeMap<usize, Clue>,
}

/// What only a clue giver sees.
#[derive(PartialEq, Serialize)]
pub struct GiversPart {
    pub key: Vec<Owner>,
    pub prepared: Option<Clue>,
}

#[derive(Serialize)]
pub struct HuntView {
    pub table: Table,
    /// `None` until the match is over.
    pub key: Option<Vec<Owner>>,
    /// For the host's list of what can be struck: each turn's clue.
    clues: Vec<Option<Arc<str>>>,
}

impl Turn {
    fn found(&self) -> impl Iterator<Item = usize> {
        self.turned.iter().filter(|(_, owner)| *owner == Owner::Team(self.team)).map(|(at, _)| *at)
    }
}

impl Table {
    pub fn team_to_play(&self) -> Team {
        self.turns.last().map_or(Team::A, |turn| turn.team)
    }

    /// Whose the word is, if it has been turned.
    pub fn turned(&self, word: usize) -> Option<Owner> {
        self.turns
            .iter()
            .flat_map(|turn| &turn.turned)
            .find(|(at, _)| *at == word)
            .map(|(_, owner)| *owner)
    }

    pub fn words_left(&self, team: Team) -> usize {
        let turned = (0..WORDS).filter(|&at| self.turned(at) == Some(Owner::Team(team))).count();
        SHARES[team as usize].1.saturating_sub(turned)
    }

    /// The number of the turn that a seat can now write a clue for: this one, or the next.
    pub fn turn_to_write_for(&self, seat: Seat) -> Option<usize> {
        let is_own_turn = self.teams.of(seat) == Some(self.team_to_play());
        match self.phase {
            _ if !self.givers.contains(&seat) => None,
            Phase::Clue if is_own_turn => Some(self.turns.len()),
            Phase::Clue | Phase::Guessing if !is_own_turn => Some(self.turns.len() + 1),
            _ => None,
        }
    }

    /// Those of the team to play who are present, and either give its clues or guess.
    pub fn present(&self, steps: &Steps, gives_clues: bool) -> Vec<Seat> {
        let mut members = self.teams.members(self.team_to_play(), steps);
        members.retain(|seat| steps.is_here(*seat) && self.givers.contains(seat) == gives_clues);
        members
    }

    /// What more than half of the guessers point at, if they agree.
    fn agreed(&self, steps: &Steps) -> Option<Option<usize>> {
        let guessers = self.present(steps, false);
        let choices: Vec<_> =
            guessers.iter().filter_map(|seat| self.pointing.get(seat).copied()).collect();
        choices
            .iter()
            .copied()
            .find(|it| 2 * choices.iter().filter(|other| *other == it).count() > guessers.len())
    }

    /// Who takes over, if the team to play has no clue giver present and can spare a guesser.
    fn stand_in(&self, steps: &Steps) -> Option<Seat> {
        let guessers = self.present(steps, false);
        let is_needed = self.phase == Phase::Clue && self.present(steps, true).is_empty();
        guessers.first().copied().filter(|_| is_needed && guessers.len() > 1)
    }

    /// A team that so many have left that it cannot play.
    fn broken_team(&self, steps: &Steps) -> Option<Team> {
        Team::ALL.iter().copied().filter(|_| self.phase != Phase::Teams).find(|&team| {
            let members = self.teams.members(team, steps);
            members.len() < SMALLEST_TEAM || members.iter().all(|seat| self.givers.contains(seat))
        })
    }

    fn ask(&mut self, steps: &mut Steps, due: MatchTime) {
        self.pointing.clear();
        let (members, gives_clues) =
            (self.teams.members(self.team_to_play(), steps), self.phase == Phase::Clue);
        steps.ask_to_agree(due, |seat| {
            members.contains(&seat) && self.givers.contains(&seat) == gives_clues
        });
    }

    fn finish(&mut self, winner: Option<Team>, steps: &mut Steps) {
        (self.phase, self.winner) = (Phase::Over, winner);
        self.pointing.clear();
        self.teams.finish(winner, steps);
    }

    fn begin_turn(&mut self, steps: &mut Steps, now: MatchTime) {
        if self.turns.iter().rev().take_while(|turn| turn.turned.is_empty()).count()
            >= MOST_IDLE_TURNS
        {
            return self.finish(None, steps);
        } else if self.turns.is_empty() {
            let head = |team: &Team| self.teams.members(*team, steps).first().copied();
            self.givers = Team::ALL.iter().filter_map(head).collect();
        }
        let team = self.turns.last().map_or(Team::A, |turn| turn.team.other());
        self.turns.push(Turn { team, clue: None, turned: Vec::new() });
        self.phase = Phase::Clue;
        self.ask(steps, now + TIME_FOR_A_CLUE);
    }

    fn give(&mut self, clue: Clue, steps: &mut Steps, now: MatchTime) {
        let Some(turn) = self.turns.last_mut() else { return };
        steps.credit(clue.giver);
        (turn.clue, self.phase) = (Some(clue), Phase::Guessing);
        self.ask(steps, now + TIME_TO_GUESS);
    }

    fn turn_word(&mut self, word: usize, owner: Owner, steps: &mut Steps, now: MatchTime) {
        let Some(turn) = self.turns.last_mut() else { return };
        turn.turned.push((word, owner));
        let (team, has_more) =
            (turn.team, turn.clue.as_ref().is_some_and(|it| turn.turned.len() <= it.number));
        match (owner, steps.due()) {
            (Owner::Trap, _) => self.finish(Some(team.other()), steps),
            (Owner::Team(owner), _) if self.words_left(owner) == 0 => {
                self.finish(Some(owner), steps)
            }
            (Owner::Team(owner), Some(due)) if owner == team && has_more => self.ask(steps, due),
            _ => self.begin_turn(steps, now),
        }
    }

    fn check_clue(&self, clue: &Clue) -> Result<(), Refusal> {
        let word = clue.word.as_deref().unwrap_or_default();
        let is_same =
            |other: &Arc<str>| Spelling::of(other).letters() == Spelling::of(word).letters();
        if word.contains(char::is_whitespace) || clue.number > HIGHEST_NUMBER {
            refuse!(Invalid: "A clue is one word and a number up to {HIGHEST_NUMBER}, such as: ocean 2");
        } else if self.words.iter().flat_map(Phrase::all).any(is_same) {
            refuse!("That word is on show, in one language or another");
        }
        Ok(())
    }
}

impl Hunt {
    /// The clue that was prepared for this turn, if the turn has none yet.
    fn clue_in_waiting(&self) -> Option<Clue> {
        let clue = self.prepared.get(&self.table.turns.len());
        clue.filter(|_| self.table.phase == Phase::Clue).cloned()
    }

    /// If the other team has just turned one of this team's words, the clue may no longer fit, and
    /// its giver has a little time to change it.
    fn take_up_prepared(&mut self, steps: &mut Steps, now: MatchTime) {
        let (Some(clue), [.., last, this]) = (self.clue_in_waiting(), &self.table.turns[..]) else {
            return;
        };
        if last.turned.iter().any(|(_, owner)| *owner == Owner::Team(this.team)) {
            self.table.ask(steps, now + TIME_TO_CHANGE_A_CLUE);
        } else {
            self.table.give(clue, steps, now);
        }
    }

    fn write(&mut self, clue: Clue, steps: &mut Steps, now: MatchTime) -> Result<Change, Refusal> {
        let Some(turn) = self.table.turn_to_write_for(clue.giver) else {
            refuse!("It is not your turn to give a clue");
        };
        self.table.check_clue(&clue)?;
        if turn == self.table.turns.len() {
            self.table.give(clue, steps, now);
        } else {
            self.prepared.insert(turn, clue);
        }
        Ok(Change::Durable)
    }
}

impl Script for Hunt {
    const ID: &'static str = "clues";
    const NAME: &'static str = "Clues";
    const FEWEST_PLAYERS: usize = 2 * SMALLEST_TEAM;
    const HAS_TEAMS: bool = true;
    const ROUNDS: RangeInclusive<u8> = 1..=1;
    const PROPERTIES: Properties = Properties {
        achievements: ACHIEVEMENTS,
        last_look: Duration::from_secs(15),
        removable: &[Removable::Answers],
        ..Properties::DEFAULT
    };
    #[cfg(test)]
    const SECRETS: &'static [GameSecret<Clues>] = super::tests::SECRETS;

    type Action = Action;
    type Public = HuntView;
    type Private = Option<GiversPart>;

    fn entries(_: Options, _: usize) -> RangeInclusive<usize> {
        WORDS..=WORDS
    }

    fn start(options: Options, opening: &Opening, steps: &mut Steps) -> Result<Self, Refusal> {
        let entries = opening.entries.get(..WORDS).ok_or("Clues needs 25 words")?;
        let mut key: Vec<_> =
            SHARES.into_iter().flat_map(|(owner, count)| vec![owner; count]).collect();
        opening.seed.rng("key", 0).shuffle(&mut key);
        let mut table = Table {
            words: entries.iter().map(|entry| entry.text.clone()).collect(),
            teams: Teams::deal(opening),
            givers: Vec::new(),
            phase: Phase::Teams,
            turns: Vec::new(),
            pointing: BTreeMap::new(),
            winner: None,
        };
        match options.teams {
            Some(Picking::Chosen) => Teams::ask(steps, MatchTime::default()),
            _ => table.begin_turn(steps, MatchTime::default()),
        }
        Ok(Self { table, key, prepared: BTreeMap::new() })
    }

    fn act(
        &mut self,
        steps: &mut Steps,
        now: MatchTime,
        seat: Seat,
        action: Action,
    ) -> Result<Change, Refusal> {
        let table = &mut self.table;
        let choice = match (action, table.phase) {
            (Action::Team(wish), Phase::Teams) => {
                return table.teams.choose(steps, seat, wish).map(|()| Change::Durable);
            }
            (Action::Team(_), _) => refuse!("The teams are settled"),
            (Action::Clue(..), _) if !steps.takes_part(seat) => {
                refuse!("It is not your turn to give a clue")
            }
            (Action::Clue(word, number) | Action::Prepare(word, number), _) => {
                return self.write(Clue { giver: seat, word: Some(word), number }, steps, now);
            }
            (_, phase) if phase != Phase::Guessing || !steps.takes_part(seat) => {
                refuse!("It is not your turn to guess")
            }
            (Action::Point(WORDS..), _) => refuse!(Invalid: "The words go from 1 to {WORDS}"),
            (Action::Point(at), _) if table.turned(at).is_some() => {
                refuse!("That word has been turned")
            }
            (Action::Point(at), _) => Some(at),
            (Action::Pass, _) => None,
        };
        steps.note_acted(seat)?;
        table.pointing.insert(seat, choice);
        Ok(Change::Shown)
    }

    fn moderate(
        &mut self,
        _: &mut Steps,
        _: MatchTime,
        moderation: Moderation,
    ) -> Result<Change, Refusal> {
        match moderation {
            Moderation::Strike(at) => {
                let clue = self.table.turns.get_mut(at).and_then(|turn| turn.clue.as_mut());
                clue.and_then(|it| it.word.take())
                    .ok_or("The turn with that number has no clue")?;
                self.prepared.remove(&(at + 1));
            }
            Moderation::Withdraw(seat) => self.prepared.retain(|_, clue| clue.giver != seat),
            Moderation::Wipe | Moderation::CanDraw(..) => return Ok(Change::Nothing),
        }
        Ok(Change::Durable)
    }

    fn end_step(&mut self, steps: &mut Steps, now: MatchTime) {
        if let Some(clue) = self.clue_in_waiting() {
            return self.table.give(clue, steps, now);
        }
        self.table.begin_turn(steps, now);
        self.take_up_prepared(steps, now);
    }

    /// Any of these can also come about when someone leaves.
    fn cue(&self, steps: &Steps) -> Option<MatchTime> {
        let table = &self.table;
        let is_due = table.broken_team(steps).is_some()
            || table.stand_in(steps).is_some()
            || table.agreed(steps).is_some();
        is_due.then(MatchTime::default)
    }

    fn follow_cue(&mut self, steps: &mut Steps, now: MatchTime) {
        let table = &mut self.table;
        if let Some(team) = table.broken_team(steps) {
            table.finish(Some(team.other()), steps);
        } else if let Some(seat) = table.stand_in(steps) {
            table.givers.push(seat);
            table.ask(steps, now + TIME_FOR_A_CLUE);
        } else if let Some(Some(word)) = table.agreed(steps) {
            table.turn_word(word, self.key[word], steps, now);
        } else {
            table.begin_turn(steps, now);
        }
        self.take_up_prepared(steps, now);
    }

    fn welcome(&mut self, steps: &mut Steps, seat: Seat, _: &Entrant) {
        let table = &mut self.table;
        table.teams.welcome(seat, steps);
        let is_guessing =
            table.phase == Phase::Guessing && table.teams.of(seat) == Some(table.team_to_play());
        if is_guessing || table.phase == Phase::Teams {
            steps.ask_too(seat);
        }
    }

    fn complete(&self, outcome: &mut Outcome) {
        (outcome.teams, outcome.turns) = (self.table.teams.in_outcome(), self.table.givers.clone());
        for &giver in &self.table.givers {
            let own = self
                .table
                .turns
                .iter()
                .filter(|it| it.clue.as_ref().is_some_and(|clue| clue.giver == giver));
            let best = own.map(|turn| turn.found().count() as u32).max();
            outcome.facts.extend(best.map(|best| Fact::count(giver, "best_clue", best)));
        }
    }

    fn public(&self) -> HuntView {
        let key = (self.table.phase == Phase::Over).then(|| self.key.clone());
        let clues = self.table.turns.iter().map(|turn| turn.clue.as_ref()?.word.clone()).collect();
        HuntView { table: self.table.clone(), key, clues }
    }

    fn private(&self, seat: Seat) -> Option<GiversPart> {
        let prepared = self.table.turn_to_write_for(seat).and_then(|turn| self.prepared.get(&turn));
        let part = GiversPart { key: self.key.clone(), prepared: prepared.cloned() };
        self.table.givers.contains(&seat).then_some(part)
    }

    fn round(&self, _: &Steps) -> Round {
        let clues = (1..)
            .zip(&self.table.turns)
            .filter_map(|(number, turn)| Some((number, turn.clue.as_ref()?)));
        // It may have been written in the turn before.
        let removed = clues
            .filter(|(_, clue)| clue.word.is_none())
            .flat_map(|(number, clue)| [number - 1, number].map(|it| (it, Some(clue.giver))));
        Round {
            number: self.table.turns.len(),
            secret_holders: self.table.givers.clone(),
            removed: removed.collect(),
        }
    }

    fn feats(&self, steps: &Steps, _: Moment) -> Vec<Feat> {
        let feat = |(round, turn): (usize, &Turn)| {
            let (clue, found) = (turn.clue.as_ref()?, turn.found().count());
            let prompt = listed(turn.found().map(|at| self.table.words[at].first())).into();
            let keepsake = Some(Keepsake::Answer { prompt, text: clue.word.clone()? });
            let detail = format!("Led the team to {words}", words = counted(found, "word"));
            (found > 1)
                .then(|| Feat { keepsake, ..CLUE.by(clue.giver, round, found as u32, detail) })
        };
        (1..).zip(&self.table.turns).filter(|_| steps.due().is_none()).filter_map(feat).collect()
    }

    fn work_in(action: &Action) -> Option<Work> {
        match action {
            Action::Clue(word, _) | Action::Prepare(word, _) => Some(Work::OpenText(word.clone())),
            _ => None,
        }
    }

    fn answers(view: &HuntView) -> &[Option<Arc<str>>] {
        &view.clues
    }

    fn silence(&self, seat: Seat) -> Option<&'static str> {
        let why = "You have seen the key, so you cannot chat until the match is over";
        self.table.givers.contains(&seat).then_some(why)
    }

    fn blank(&mut self, censor: &Censor) {
        self.prepared.retain(|&number, clue| !censor.hides(number, Some(clue.giver)));
        for (number, turn) in (1..).zip(&mut self.table.turns) {
            let hidden = turn.clue.iter_mut().filter(|clue| censor.hides(number, Some(clue.giver)));
            hidden.for_each(|clue| clue.word = None);
        }
    }

    fn is_sound(&self, steps: &Steps) -> bool {
        let Table { words, teams, givers, turns, pointing, .. } = &self.table;
        let turned = turns.iter().flat_map(|turn| &turn.turned).map(|(at, _)| at);
        (words.len(), self.key.len()) == (WORDS, WORDS)
            && teams.is_sound(steps)
            && steps.has_all(givers)
            && self.prepared.values().all(|clue| steps.has(clue.giver))
            && turned.chain(pointing.values().flatten()).all(|&at| at < WORDS)
    }
}
