//! A match on any [`Board`].

use std::{sync::OnceLock, time::Duration};

use serde::{Deserialize, Serialize};

use super::{Board, Ending, First, Level, Opponent, Options};
#[cfg(test)]
use crate::engine::GameSecret;
use crate::{
    base::{Refusal, refuse, text::counted},
    engine::{
        BotMove, Budget, Change, Fact, Feat, FeatKind, Game, Input, MatchTime, Moment, Opening,
        Outcome, Outline, Performance, Properties, Rng, Seat,
    },
    kit::WINS_BOARD,
};

const MOVES_OF_REAL_PLAY: usize = 2;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action<M> {
    Mark(M),
    Hint,
    Undo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Defeat {
    /// It is stored under Notakto's name for it.
    #[serde(rename = "killed_last_board")]
    OnTheBoard,
    Resigned,
    OutOfTime,
}

/// All of a match but its hint, and so also its public view.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct DuelView<B: Board> {
    pub options: Options<B::Settings>,
    pub first: Seat,
    pub moves: Vec<B::Move>,
    /// A hint or an undo was used.
    pub practice: bool,
    pub move_due: Option<MatchTime>,
    pub loser: Option<(Seat, Defeat)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub drawn: bool,
    /// What the moves lead to, so that no frame need play them again.
    #[serde(skip)]
    position: OnceLock<B>,
}

/// For achievements. A match with a hint or an undo has no `level`, so it does not count.
pub fn beat_bot(part: &Performance, level: Level) -> bool {
    part.won() && part.has("level", level)
}

pub fn other(seat: Seat) -> Seat {
    Seat(seat.0 ^ 1)
}

impl<B: Board> DuelView<B> {
    fn replay(&self, moves: usize) -> Result<B, Refusal> {
        let start = B::start(self.options.settings)?;
        self.moves.iter().take(moves).try_fold(start, |position, &chosen| position.play(chosen))
    }

    pub fn position_after(&self, moves: usize) -> B {
        self.replay(moves).expect("each move was checked as it was made, or as it was read")
    }

    pub fn position(&self) -> B {
        self.position.get_or_init(|| self.position_after(self.moves.len())).clone()
    }

    /// Who makes the move with this index.
    pub fn mover(&self, index: usize) -> Seat {
        if index.is_multiple_of(2) { self.first } else { other(self.first) }
    }

    pub fn turn(&self) -> Option<Seat> {
        (self.loser.is_none() && !self.drawn).then(|| self.mover(self.moves.len()))
    }

    pub fn awaits(&self, seat: Seat) -> bool {
        self.turn().is_some_and(|turn| turn == seat || self.is_local())
    }

    pub fn is_local(&self) -> bool {
        self.options.opponent == Opponent::SameKeyboard
    }

    fn moves_by(&self, seat: Seat) -> usize {
        (0..self.moves.len()).filter(|&index| self.mover(index) == seat).count()
    }

    fn make_move(&mut self, chosen: B::Move) -> Result<(), Refusal> {
        let (position, mover) = (self.position().play(chosen)?, self.mover(self.moves.len()));
        self.moves.push(chosen);
        match position.ending() {
            Some(Ending::MoverWon) => self.loser = Some((other(mover), Defeat::OnTheBoard)),
            Some(Ending::MoverLost) => self.loser = Some((mover, Defeat::OnTheBoard)),
            Some(Ending::Draw) => self.drawn = true,
            None => {}
        }
        self.position = position.into();
        Ok(())
    }

    fn restart_clock(&mut self, now: MatchTime) {
        let limit = self.turn().and(self.options.move_seconds);
        self.move_due = limit.map(|seconds| now + Duration::from_secs(seconds.into()));
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Duel<B: Board> {
    table: DuelView<B>,
    hinted: bool,
    /// The hint, once it has been shown. Working one out can take a search.
    #[serde(skip)]
    advice: OnceLock<Vec<B::Move>>,
}

impl<B: Board> Duel<B> {
    fn act(&mut self, seat: Seat, action: Action<B::Move>) -> Result<(), Refusal> {
        let table = &mut self.table;
        if table.options.bot_level().is_none() && !matches!(action, Action::Mark(_)) {
            refuse!("Hints and undo are only for games against the bot");
        }
        if !table.awaits(seat) {
            refuse!("It is not your turn");
        }
        match action {
            Action::Mark(chosen) => table.make_move(chosen)?,
            Action::Undo if table.moves.len() < 2 => refuse!("You have no move to take back"),
            Action::Undo => {
                table.moves.truncate(table.moves.len() - 2);
                (table.practice, table.position) = (true, OnceLock::new());
            }
            Action::Hint => table.practice = true,
        }
        (self.hinted, self.advice) = (matches!(action, Action::Hint), OnceLock::new());
        Ok(())
    }

    /// Adds what only a match with a winner has.
    fn decide(&self, loser: Seat, outcome: &mut Outcome) {
        let (table, winner) = (&self.table, other(loser));
        (outcome.winners, outcome.places) = (vec![winner], vec![vec![winner], vec![loser]]);
        outcome.facts = table.position().facts(table.options.settings, winner);
        if table.moves_by(loser) < MOVES_OF_REAL_PLAY {
            outcome.barely_played.push(loser);
        }
        outcome.scores.extend(match table.options.opponent {
            Opponent::Friend | Opponent::Stranger => Some(WINS_BOARD.win(winner)),
            Opponent::Bot(level) if winner == Seat(0) && !table.practice => {
                B::bot_score(table.options.settings, level, winner)
            }
            Opponent::Bot(_) | Opponent::SameKeyboard => None,
        });
    }
}

impl<B: Board> Game for Duel<B> {
    const ID: &'static str = B::ID;
    const PROPERTIES: Properties = Properties {
        achievements: B::ACHIEVEMENTS,
        contested: true,
        bot_thinks: true,
        grace: Duration::from_mins(5),
        ..Properties::DEFAULT
    };
    #[cfg(test)]
    const SECRETS: &'static [GameSecret<Self>] =
        &[GameSecret::OfSeat("a hint", |game, seat, _| {
            if game.table.awaits(seat) && !game.table.is_local() {
                game.hinted = !game.hinted;
            }
        })];

    type Options = Options<B::Settings>;
    type Action = Action<B::Move>;
    type Public = DuelView<B>;
    /// The good moves, once a hint has been asked for.
    type Private = Option<Vec<B::Move>>;

    fn start(options: Self::Options, opening: &Opening) -> Result<Self, Refusal> {
        B::start(options.settings)?;
        if opening.entrants.len() != 2 {
            refuse!("This game takes two players");
        }
        // Moving first can decide the game under perfect play, so between people it alternates.
        let alternation = opening.round % 2;
        let first = match (options.first, options.opponent) {
            (First::Me, Opponent::Bot(_)) => 0,
            (First::Them, Opponent::Bot(_)) => 1,
            (First::Me, _) => alternation,
            (First::Them, _) => alternation ^ 1,
            (First::Random, _) => alternation ^ (opening.lot % 2),
        };
        let first = Seat::at(first as usize);
        let mut table = DuelView {
            options,
            first,
            moves: Vec::new(),
            practice: false,
            move_due: None,
            loser: None,
            drawn: false,
            position: OnceLock::new(),
        };
        table.restart_clock(MatchTime::default());
        Ok(Self { table, hinted: false, advice: OnceLock::new() })
    }

    fn apply(&mut self, now: MatchTime, input: Input<Self::Action>) -> Result<Change, Refusal> {
        match input {
            Input::Join(_) => refuse!("Both seats are taken"),
            Input::Away(_) | Input::Back(_) | Input::Moderate(_) | Input::Timing(_) => {
                return Ok(Change::Nothing);
            }
            Input::Act(_, Action::Hint) if self.hinted => return Ok(Change::Nothing),
            Input::Act(seat, action) => self.act(seat, action)?,
            Input::Leave(seat) => {
                let quitter =
                    if self.table.is_local() { self.table.turn().unwrap_or(seat) } else { seat };
                self.table.loser = Some((quitter, Defeat::Resigned));
            }
            Input::Tick => {
                self.table.loser = self.table.turn().map(|seat| (seat, Defeat::OutOfTime))
            }
        }
        self.table.restart_clock(now);
        Ok(Change::Durable)
    }

    fn deadline(&self) -> Option<MatchTime> {
        self.table.move_due
    }

    fn public(&self) -> DuelView<B> {
        self.table.clone()
    }

    fn private(&self, seat: Seat) -> Self::Private {
        let advice = || self.advice.get_or_init(|| self.table.position().advice()).clone();
        (self.hinted && self.table.awaits(seat)).then(advice)
    }

    fn outline(options: &Self::Options, _: usize) -> Outline {
        let label = if matches!(options.opponent, Opponent::Bot(_)) { "bot" } else { "Player 2" };
        Outline {
            has_clock: options.move_seconds.is_some(),
            house_label: Some(label),
            ..Outline::default()
        }
    }

    fn feats(&self, _: Moment) -> Vec<Feat> {
        const QUICK_WIN: FeatKind = FeatKind {
            id: "quick-win",
            best_title: "Quickest win",
            title: "Cool head",
            is_headline: false,
        };
        let Some((loser, Defeat::OnTheBoard)) = self.table.loser else { return Vec::new() };
        let (winner, moves) = (other(loser), self.table.moves_by(other(loser)) as u32);
        let detail = format!("Won a match for two in {moves}", moves = counted(moves, "move"));
        vec![QUICK_WIN.by(winner, 0, u32::MAX - moves, detail)]
    }

    fn outcome(&self) -> Option<Outcome> {
        let table = &self.table;
        if table.turn().is_some() {
            return None;
        }
        let practice = table.practice || table.is_local();
        let mut outcome =
            Outcome { places: vec![vec![Seat(0), Seat(1)]], practice, ..Outcome::default() };
        if let Some((loser, _)) = table.loser {
            self.decide(loser, &mut outcome);
        }
        for seat in outcome.places.concat() {
            outcome.facts.push(Fact::count(seat, "moves", table.moves_by(seat) as u32));
        }
        if let Some(level) = table.options.bot_level()
            && !table.practice
        {
            outcome.facts.push(Fact::word(Seat(0), "level", level));
        }
        Some(outcome)
    }

    fn is_sound(&self) -> bool {
        let DuelView { first, moves, loser, .. } = &self.table;
        first.0 < 2
            && loser.is_none_or(|(seat, _)| seat.0 < 2)
            && self.table.replay(moves.len()).is_ok()
    }

    fn awaited(&self) -> Vec<Seat> {
        self.table.turn().into_iter().collect()
    }

    fn bot(
        table: &DuelView<B>,
        _: &Self::Private,
        seat: Seat,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Option<BotMove<Self::Action>> {
        if !table.awaits(seat) {
            return None;
        }
        let level = match table.options.opponent {
            Opponent::Bot(level) => level,
            // The house never has a seat among friends, but a simulated evening asks it for moves.
            Opponent::Friend => Level::default(),
            Opponent::SameKeyboard | Opponent::Stranger => return None,
        };
        let action = Action::Mark(table.position().choose(level, rng, budget)?);
        Some(BotMove { action, pause: Duration::from_millis(600) })
    }
}
