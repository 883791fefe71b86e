//! A battle: rounds in the pit, until someone has won enough of them.

use std::{num::NonZeroU8, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    BATTLE_BOARD, bot,
    grid::Direction,
    length::BattleLength,
    pit::{MOST_SNAKES, Pit},
};
#[cfg(test)]
use crate::engine::GameSecret;
use crate::{
    base::{Refusal, refuse, word_enum},
    engine::{
        BotMove, Budget, Change, Fact, Feat, FeatKind, Game, Input, MatchTime, Moment, Opening,
        Outcome, PlayerKind, Properties, Rng, Seat, Seed, Timing, places_by,
    },
};

pub const MOST_ROUNDS_TO_WIN: u32 = 5;
/// A battle slows down no further for one slow link, or it would be no game for the others.
const LONGEST_STEP_MS: u32 = 320;
const BEAT: Duration = Duration::from_millis(800);
/// Nobody wants to watch bots for longer than this.
const STEPS_FOR_BOTS_ALONE: u32 = 10;
const INTERVAL: Duration = Duration::from_millis(1500);

word_enum! {
    pub enum Speed {
        Slow = "slow",
        Normal = "normal",
        Fast = "fast",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub speed: Speed,
    pub rounds_to_win: u32,
    pub bots: bot::Level,
    /// After this many rounds, whoever is ahead wins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most_rounds: Option<NonZeroU8>,
    /// The host chose the speed, so it is not to be changed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_speed_chosen: bool,
    /// The milliseconds of a step, where a slow link has made it longer than the speed's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slowed_to: Option<u32>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            speed: Speed::Normal,
            rounds_to_win: 3,
            bots: bot::Level::Medium,
            most_rounds: None,
            is_speed_chosen: false,
            slowed_to: None,
        }
    }
}

impl Settings {
    fn are_usual(&self) -> bool {
        *self == Self::default()
    }

    pub fn period(self) -> Duration {
        let usual = match self.speed {
            Speed::Slow => 180,
            Speed::Normal => 120,
            Speed::Fast => 80,
        };
        Duration::from_millis(self.slowed_to.unwrap_or(usual).into())
    }

    pub fn length(self) -> BattleLength {
        BattleLength { rounds_to_win: self.rounds_to_win, most_rounds: self.most_rounds }
    }

    /// A turn that is made on seeing one step should arrive before the next, even with some jitter.
    /// Returns the milliseconds that a step needs for that, if it is too short and may be changed.
    fn slower_step_for(self, round_trip_ms: u32) -> Option<u32> {
        let needed = (round_trip_ms.min(LONGEST_STEP_MS) * 4 / 3).next_multiple_of(20);
        let needed = needed.min(LONGEST_STEP_MS);
        (!self.is_speed_chosen && u128::from(needed) > self.period().as_millis()).then_some(needed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Countdown(u8),
    Running,
    /// Who took the round, if anyone did.
    Interval(Option<Seat>),
    Over(Option<Seat>),
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Fighter {
    pub bot: bool,
    pub rounds: u32,
    pub gave_up: bool,
    /// The steps that it has been alive for: in all rounds, or before version 3 in this one.
    #[serde(default)]
    pub lasted: u32,
    /// Has played a round to its crash or its end.
    #[serde(default)]
    pub has_played: bool,
}

impl From<PlayerKind> for Fighter {
    fn from(kind: PlayerKind) -> Self {
        Self { bot: kind == PlayerKind::Bot, ..Self::default() }
    }
}

/// All of a battle but its seed and timing. The public view is this with queued turns left out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fight {
    pub fighters: Vec<Fighter>,
    pub pit: Pit,
    pub round: u32,
    pub phase: Phase,
    #[serde(default, skip_serializing_if = "Settings::are_usual")]
    pub settings: Settings,
    /// The milliseconds of a step from the next round, for a slow link that has come since this began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub slows_to: Option<u32>,
}

impl Fight {
    fn slow_down(&mut self) {
        if let Some(step_ms) = self.slows_to.take() {
            (self.settings.speed, self.settings.slowed_to) = (Speed::Slow, Some(step_ms));
        }
    }

    /// A round keeps the speed at which it began.
    fn note_slow_link(&mut self, round_trip_ms: u32) -> Change {
        let needed = self.settings.slower_step_for(round_trip_ms);
        if needed <= self.slows_to {
            return Change::Nothing;
        }
        self.slows_to = needed;
        if self.pit.step == 0 {
            self.slow_down();
        }
        Change::Shown
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Battle {
    pub(super) fight: Fight,
    seed: Seed,
    due: MatchTime,
    /// Version 1 lets bots play a round out, and keeps no track of who lasted or played. Before
    /// version 3 no snake holds still.
    #[serde(default = "crate::engine::first_version")]
    version: u32,
    /// Steps since the last person's snake went.
    #[serde(default)]
    bots_alone: u32,
}

impl Battle {
    fn rng(&self, purpose: &str) -> Rng {
        self.seed.rng(purpose, u64::from(self.fight.round) << 32 | u64::from(self.fight.pit.step))
    }

    fn begin_round(&mut self, now: MatchTime) {
        let playing: Vec<bool> =
            self.fight.fighters.iter().map(|fighter| !fighter.gave_up).collect();
        self.fight.pit = Pit::laid_out(&playing, &mut self.rng("layout"));
        (self.fight.phase, self.due) = (Phase::Countdown(3), now + BEAT);
        if self.version < 3 {
            self.fight.fighters.iter_mut().for_each(|fighter| fighter.lasted = 0);
        }
        self.bots_alone = 0;
        self.fight.slow_down();
    }

    /// `was_alive` is by seat, from before the step.
    fn note_survivors(&mut self, was_alive: &[bool]) {
        let Fight { fighters, pit, .. } = &mut self.fight;
        let round_is_over = pit.alive().count() <= 1;
        for ((fighter, snake), &was_alive) in fighters.iter_mut().zip(&pit.snakes).zip(was_alive) {
            if snake.is_some() {
                fighter.lasted =
                    if self.version < 3 { pit.step } else { fighter.lasted.saturating_add(1) };
            }
            if was_alive && (snake.is_none() || round_is_over) {
                fighter.has_played = true;
            }
        }
    }

    /// Soon after the last person is out, the longest bot takes the round.
    fn hurry_bots(&mut self) {
        let mut rng = self.rng("longest");
        let Fight { fighters, pit, .. } = &mut self.fight;
        if fighters.iter().zip(&pit.snakes).any(|(fighter, snake)| !fighter.bot && snake.is_some())
        {
            return;
        }
        self.bots_alone += 1;
        if self.bots_alone < STEPS_FOR_BOTS_ALONE {
            return;
        }
        let mut seats: Vec<usize> = (0..pit.snakes.len()).collect();
        rng.shuffle(&mut seats);
        seats.sort_by_key(|&seat| pit.snakes[seat].as_ref().map(|snake| snake.body.len()));
        seats.pop();
        for seat in seats {
            pit.snakes[seat] = None;
        }
    }

    fn step(&mut self, now: MatchTime) {
        let was_alive: Vec<bool> = self.fight.pit.snakes.iter().map(Option::is_some).collect();
        self.fight.pit.advance(self.version >= 3);
        if self.version > 1 {
            self.hurry_bots();
            self.note_survivors(&was_alive);
        }
        self.due = now + self.fight.settings.period();
        if self.fight.pit.alive().count() > 1 {
            if self.fight.pit.lacks_food() {
                let mut rng = self.rng("food");
                self.fight.pit.restock(&mut rng);
            }
            return;
        }
        let survivor = self.fight.pit.snakes.iter().position(Option::is_some);
        let rounds = survivor.map_or(0, |at| {
            self.fight.fighters[at].rounds += 1;
            self.fight.fighters[at].rounds
        });
        let survivor = survivor.map(Seat::at);
        let Settings { rounds_to_win, most_rounds, .. } = self.fight.settings;
        self.fight.phase = if rounds >= rounds_to_win {
            Phase::Over(survivor)
        } else if most_rounds.is_some_and(|most| self.fight.round >= most.get().into()) {
            Phase::Over(self.leader())
        } else {
            Phase::Interval(survivor)
        };
        self.due = now + INTERVAL;
    }

    /// `None` if two are level.
    fn leader(&self) -> Option<Seat> {
        let merit = |seat: Seat| {
            let fighter = self.fight.fighters[seat.index()];
            (!fighter.gave_up, fighter.rounds, fighter.lasted)
        };
        let first = places_by(self.fight.fighters.len(), merit).swap_remove(0);
        (first.len() == 1).then_some(first[0])
    }

    fn give_up(&mut self, seat: Seat) -> Result<(), Refusal> {
        let Fight { fighters, pit, phase, .. } = &mut self.fight;
        fighters.get_mut(seat.index()).ok_or("You have no snake in this battle")?.gave_up = true;
        pit.snakes[seat.index()] = None;
        let left: Vec<_> =
            (0..).map(Seat).zip(&*fighters).filter(|(_, fighter)| !fighter.gave_up).collect();
        match left[..] {
            [(last, _)] => *phase = Phase::Over(Some(last)),
            _ if left.iter().all(|(_, fighter)| fighter.bot) => *phase = Phase::Over(None),
            _ => {}
        }
        Ok(())
    }
}

impl Game for Battle {
    const ID: &'static str = "snake-battle";
    const VERSION: u32 = 3;
    const PROPERTIES: Properties = Properties {
        achievements: super::achievements::BATTLE,
        contested: true,
        takes_latecomers: true,
        grace: Duration::from_secs(20),
        // Time to read what broke a tie.
        last_look: Duration::from_secs(6),
        ..Properties::DEFAULT
    };
    #[cfg(test)]
    const SECRETS: &'static [GameSecret<Self>] = &[
        GameSecret::FromAll("the food to come", |game, _| game.seed = game.seed.derive("other", 0)),
        GameSecret::OfSeat("turns not yet taken", |game, seat, rng| {
            if let Some(snake) = &mut game.fight.pit.snakes[seat.index()] {
                snake.steer(Direction::ALL[rng.below(4)]);
            }
        }),
    ];

    /// `None` is the usual settings.
    type Options = Option<Settings>;
    type Action = Direction;
    type Public = Fight;
    /// Whether a turn of the seat's own is waiting for the next step.
    type Private = bool;

    fn start(settings: Option<Settings>, opening: &Opening) -> Result<Self, Refusal> {
        if !(2..=MOST_SNAKES).contains(&opening.entrants.len()) {
            refuse!("A battle takes 2 to {MOST_SNAKES} snakes");
        }
        let settings = settings.unwrap_or_default();
        let slows_to = settings.slower_step_for(opening.slowest_link_ms.unwrap_or(0));
        let fighters = opening.entrants.iter().map(|entrant| entrant.kind.into()).collect();
        let fight = Fight {
            fighters,
            pit: Pit::default(),
            round: 1,
            phase: Phase::Running,
            settings,
            slows_to,
        };
        let mut battle = Self {
            fight,
            seed: opening.seed,
            due: MatchTime(0),
            version: Self::VERSION,
            bots_alone: 0,
        };
        battle.begin_round(MatchTime(0));
        Ok(battle)
    }

    fn apply(&mut self, now: MatchTime, input: Input<Direction>) -> Result<Change, Refusal> {
        let fight = &mut self.fight;
        match (input, fight.phase) {
            (Input::Timing(Timing::SlowLink(ms)), _) => return Ok(fight.note_slow_link(ms)),
            (Input::Timing(Timing::Resumed), Phase::Countdown(_) | Phase::Running) => {
                (fight.phase, self.due) = (Phase::Countdown(3), now + BEAT);
            }
            (Input::Away(_) | Input::Back(_) | Input::Moderate(_) | Input::Timing(_), _) => {
                return Ok(Change::Nothing);
            }
            (Input::Join(_), _) if fight.fighters.len() == MOST_SNAKES => {
                refuse!("This battle is full")
            }
            (Input::Join(entrant), phase) => {
                fight.fighters.push(entrant.kind.into());
                fight.pit.snakes.push(None);
                if matches!(phase, Phase::Countdown(_)) && fight.round == 1 && fight.pit.step == 0 {
                    self.begin_round(now);
                }
            }
            (Input::Leave(seat), _) => self.give_up(seat)?,
            (Input::Act(seat, to), Phase::Countdown(_) | Phase::Running) => {
                let snake = fight.pit.snakes.get_mut(seat.index()).and_then(Option::as_mut);
                let queued = snake.is_some_and(|snake| snake.steer(to));
                return Ok(if queued { Change::Hidden } else { Change::Nothing });
            }
            (Input::Act(..), _) => return Ok(Change::Nothing),
            (Input::Tick, Phase::Countdown(left @ 2..)) => {
                (fight.phase, self.due) = (Phase::Countdown(left - 1), now + BEAT);
            }
            (Input::Tick, Phase::Countdown(_)) => {
                (fight.phase, self.due) = (Phase::Running, now + fight.settings.period())
            }
            (Input::Tick, Phase::Running) => self.step(now),
            (Input::Tick, Phase::Interval(_) | Phase::Over(_)) => {
                fight.round += 1;
                self.begin_round(now);
            }
        }
        Ok(Change::Shown)
    }

    fn deadline(&self) -> Option<MatchTime> {
        (!matches!(self.fight.phase, Phase::Over(_))).then_some(self.due)
    }

    fn public(&self) -> Fight {
        let mut fight = self.fight.clone();
        fight.pit.snakes.iter_mut().flatten().for_each(|snake| snake.forget_turns());
        fight
    }

    fn private(&self, seat: Seat) -> bool {
        matches!(self.fight.pit.snakes.get(seat.index()), Some(Some(snake)) if snake.has_turns())
    }

    fn feats(&self, _: Moment) -> Vec<Feat> {
        const SURVIVAL: FeatKind = FeatKind {
            id: "survival",
            best_title: "Born survivor",
            title: "Slippery customer",
            is_headline: false,
        };
        if !matches!(self.fight.phase, Phase::Over(_)) {
            return Vec::new();
        }
        let feat = |(seat, &Fighter { lasted, .. })| {
            SURVIVAL.by(
                seat,
                0,
                lasted,
                format!("Stayed alive for {lasted} steps of a Snake battle"),
            )
        };
        (0..).map(Seat).zip(&self.fight.fighters).map(feat).collect()
    }

    fn outcome(&self) -> Option<Outcome> {
        let Phase::Over(winner) = self.fight.phase else { return None };
        let Fight { fighters, round, .. } = &self.fight;
        let merit = |seat: Seat| {
            let fighter = fighters[seat.index()];
            (Some(seat) == winner, fighter.rounds, fighter.lasted)
        };
        let (mut facts, mut barely_played) = (Vec::new(), Vec::new());
        for (seat, fighter) in (0..).map(Seat).zip(fighters) {
            facts.push(Fact::count(seat, "rounds", fighter.rounds));
            let has_played = if self.version > 1 { fighter.has_played } else { *round > 1 };
            if !has_played && Some(seat) != winner {
                barely_played.push(seat);
            }
        }
        Some(Outcome {
            winners: winner.into_iter().collect(),
            places: places_by(fighters.len(), merit),
            facts,
            barely_played,
            scores: winner.map(|seat| BATTLE_BOARD.win(seat)).into_iter().collect(),
            ..Outcome::default()
        })
    }

    fn follow_version(&mut self, version: u32) {
        self.version = version;
    }

    fn is_sound(&self) -> bool {
        let Fight { fighters, pit, round, settings, .. } = &self.fight;
        let inside = |cell: &super::grid::Cell| Pit::within(0, *cell);
        (2..=MOST_SNAKES).contains(&fighters.len())
            && pit.snakes.len() == fighters.len()
            && pit.alive().all(|snake| !snake.body.is_empty() && snake.body.iter().all(inside))
            && pit.food.iter().all(inside)
            && fighters.iter().all(|fighter| fighter.rounds <= settings.rounds_to_win)
            && ![settings.slowed_to, self.fight.slows_to].contains(&Some(0))
            && (1..=MOST_ROUNDS_TO_WIN).contains(&settings.rounds_to_win)
            && (*round).max(pit.step).max(self.bots_alone) < u32::MAX / 2
    }

    fn bot(
        fight: &Fight,
        &turning: &bool,
        seat: Seat,
        rng: &mut Rng,
        _: &mut Budget,
    ) -> Option<BotMove<Direction>> {
        let snake = fight.pit.snakes.get(seat.index())?.as_ref()?;
        if fight.phase != Phase::Running || turning {
            return None;
        }
        let action = bot::choose(fight.settings.bots, &fight.pit, snake, rng)?;
        (action != snake.heading).then_some(BotMove { action, pause: Duration::ZERO })
    }
}
