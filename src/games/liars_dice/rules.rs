//! A match of Liar's Dice.

use std::{num::NonZeroU8, time::Duration};

use serde::{Deserialize, Serialize};

use super::{
    BOTS_BOARD, ID, WINS_BOARD, achievements,
    bid::{Bid, FACES, Hand},
    bot, stand_in,
};
#[cfg(test)]
use crate::engine::GameSecret;
use crate::{
    base::{Refusal, refuse},
    engine::{
        BotMove, Budget, Change, Fact, Feat, FeatKind, Game, Input, MatchTime, Moment, Opening,
        Outcome, PlayerKind, Properties, Rng, Round, Seat, Seed, first_version, places_by,
    },
};

pub const MOST_PLAYERS: usize = 8;
pub const MOST_DICE: usize = 5;
pub const LONGEST_TURN_SECONDS: u32 = 3600;
const TURNS_OF_REAL_PLAY: u32 = 2;
/// How long a table waits for someone who is away, the first time that their turn comes.
const WAIT_FOR_ABSENT: Duration = Duration::from_secs(15);
const TRUE_CALL: FeatKind = FeatKind {
    id: "true-call",
    best_title: "Boldest call",
    title: "Hard to bluff",
    is_headline: true,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// How many each player starts with.
    pub dice: usize,
    pub turn_seconds: u32,
    /// Otherwise one person among bots has no clock.
    pub is_timed_alone: bool,
    /// After this many rounds, whoever has the most dice wins.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most_rounds: Option<NonZeroU8>,
}

impl Settings {
    pub const USUAL: Self =
        Self { dice: MOST_DICE, turn_seconds: 30, is_timed_alone: false, most_rounds: None };

    pub fn are_possible(&self) -> bool {
        (1..=MOST_DICE).contains(&self.dice)
            && (1..=LONGEST_TURN_SECONDS).contains(&self.turn_seconds)
    }

    fn turn(&self) -> Duration {
        Duration::from_secs(self.turn_seconds.into())
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::USUAL
    }
}

/// Kept only at a table that plays for those who are away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Presence {
    #[default]
    Here,
    /// Their next turn is a short one.
    Away,
    /// They have missed that turn, so the table no longer waits for them.
    PlayedFor,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Bid(Bid),
    Liar,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub bot: bool,
    pub dice: usize,
    pub gave_up: bool,
    /// The round in which they went out.
    pub out_in: Option<u32>,
    /// Only the turns that they took themselves.
    turns: u32,
    lies_caught: u32,
    #[serde(default)]
    presence: Presence,
    /// Whether any move has been made for them while they were away.
    #[serde(default)]
    was_played_for: bool,
}

impl Player {
    pub fn is_played_for(&self) -> bool {
        self.has_stayed_away() && self.dice > 0
    }

    /// Whether they have missed a turn and not come back, even if they have since gone out.
    pub fn has_stayed_away(&self) -> bool {
        self.presence == Presence::PlayedFor
    }
}

/// A challenge, and the dice that it showed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Showdown {
    pub round: u32,
    /// The round's bids, ending with the one that was called.
    pub bids: Vec<(Seat, Bid)>,
    pub bid: Bid,
    pub bidder: Seat,
    pub caller: Seat,
    pub hands: Vec<Hand>,
    pub at: MatchTime,
}

impl Showdown {
    pub fn found(&self) -> u32 {
        self.hands.iter().map(|hand| self.bid.matches_in(hand)).sum()
    }

    pub fn loser(&self) -> Seat {
        if self.found() >= self.bid.count() { self.caller } else { self.bidder }
    }

    /// If the caller was right. The smaller the share of the dice that was bid, the bolder the call.
    fn true_call(&self) -> Option<Feat> {
        let (bid, dice) = (self.bid, self.hands.iter().map(Vec::len).sum::<usize>() as u32);
        let boldness = 1 + 1000 * dice.saturating_sub(bid.count()) / dice.max(1);
        let detail = format!("Called {bid} a lie among {dice} dice, and was right");
        let feat = TRUE_CALL.by(self.caller, self.round as usize, boldness, detail);
        (self.loser() == self.bidder).then_some(feat)
    }
}

/// What everyone may see.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DiceView {
    pub players: Vec<Player>,
    pub round: u32,
    /// This round's, in order.
    pub bids: Vec<(Seat, Bid)>,
    /// `None` once the match is over.
    pub turn: Option<Seat>,
    pub due: Option<MatchTime>,
    pub shown: Option<Showdown>,
    /// The earlier showdowns that a person was in, since a person last moved. In plain lines the
    /// bots play on at once, so these have yet to be told. They play no part in the rules, and are
    /// not saved.
    #[serde(skip)]
    pub untold: Vec<Showdown>,
    /// Everyone's dice, in the replay of a finished match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub open_hands: Option<Vec<Hand>>,
}

impl DiceView {
    pub fn dice_in_play(&self) -> u32 {
        self.players.iter().map(|player| player.dice as u32).sum()
    }

    pub fn bid(&self) -> Option<Bid> {
        self.bids.last().map(|(_, bid)| *bid)
    }

    /// The lowest bid that can be made on each face that has one, lowest first.
    pub fn lowest_raises(&self) -> Vec<Bid> {
        let on = |face: u8| match self.bid() {
            Some(bid) => Some(bid.raised_to(face)),
            None => Bid::new(1, face.into()).ok(),
        };
        let mut raises: Vec<_> =
            FACES.filter_map(on).filter(|bid| bid.count() <= self.dice_in_play()).collect();
        raises.sort();
        raises
    }

    pub fn has_people_in(&self) -> bool {
        self.players.iter().any(|player| !player.bot && player.dice > 0)
    }

    /// Whether anyone who has dice makes their own moves, and is not a bot.
    pub fn has_people_playing(&self) -> bool {
        self.players.iter().any(|player| !player.bot && player.dice > 0 && !player.is_played_for())
    }

    /// When the turn ends, if its player is being waited for and there is a clock.
    pub fn clock(&self) -> Option<MatchTime> {
        self.due
            .filter(|_| self.turn.is_some_and(|seat| !self.players[seat.index()].is_played_for()))
    }

    /// That seat if it has dice, or else the next that has.
    fn next_from(&self, seat: usize) -> Option<Seat> {
        let count = self.players.len();
        let mut in_turn = (seat..seat + count).map(|at| at % count);
        in_turn.find(|&at| self.players[at].dice > 0).map(Seat::at)
    }

    /// People who have not given up, whether or not they still have dice.
    fn people(&self) -> usize {
        self.players.iter().filter(|player| !player.bot && !player.gave_up).count()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LiarsDice {
    pub(super) table: DiceView,
    pub(super) hands: Vec<Hand>,
    seed: Seed,
    #[serde(default)]
    settings: Settings,
    /// Version 1 plays for nobody, and stops the clock when all but one person have given up.
    #[serde(default = "first_version")]
    version: u32,
    /// The end of the fresh turn that the player was given on coming back. A turn has only one, so
    /// that going and coming cannot make it last for ever.
    #[serde(default)]
    fresh_turn_due: Option<MatchTime>,
}

fn roll(count: usize, rng: &mut Rng) -> Hand {
    let mut hand: Hand = (0..count).map(|_| rng.below(6) as u8 + 1).collect();
    hand.sort();
    hand
}

impl LiarsDice {
    /// Ends the match instead, if it is decided or no person is left to play it for.
    fn begin_round(&mut self, opener: Seat) {
        let table = &mut self.table;
        table.bids.clear();
        for player in table.players.iter_mut().filter(|player| player.dice == 0) {
            player.out_in.get_or_insert(table.round);
        }
        let is_decided = table.players.iter().filter(|player| player.dice > 0).count() < 2;
        let was_last =
            self.settings.most_rounds.is_some_and(|most| table.round >= most.get().into());
        if is_decided || was_last || table.people() == 0 {
            table.turn = None;
            for (hand, player) in self.hands.iter_mut().zip(&table.players) {
                hand.truncate(player.dice);
            }
            return;
        }
        table.round += 1;
        table.turn = table.next_from(opener.index());
        let mut rng = self.seed.rng("roll", table.round.into());
        self.hands = table.players.iter().map(|player| roll(player.dice, &mut rng)).collect();
    }

    fn raise(&mut self, seat: Seat, bid: Bid) -> Result<(), Refusal> {
        let table = &mut self.table;
        if bid.count() > table.dice_in_play() {
            refuse!("There are only {count} dice in play", count = table.dice_in_play());
        } else if let Some(last) = table.bid()
            && bid <= last
        {
            refuse!("A bid must beat {last}: raise the count, or keep it and raise the face");
        }
        table.bids.push((seat, bid));
        table.turn = table.next_from(seat.index() + 1);
        Ok(())
    }

    fn challenge(&mut self, caller: Seat, now: MatchTime) -> Result<(), Refusal> {
        let table = &mut self.table;
        let Some(&(bidder, bid)) = table.bids.last() else {
            refuse!("There is no bid to call a lie yet")
        };
        let showdown = Showdown {
            round: table.round,
            bids: table.bids.clone(),
            bid,
            bidder,
            caller,
            hands: self.hands.clone(),
            at: now,
        };
        let loser = showdown.loser();
        table.players[caller.index()].lies_caught += u32::from(loser == bidder);
        table.players[loser.index()].dice -= 1;
        let had_person = |old: &Showdown| {
            table.players.iter().zip(&old.hands).any(|(it, hand)| !it.bot && !hand.is_empty())
        };
        table.untold.extend(table.shown.replace(showdown).filter(had_person));
        self.begin_round(loser);
        Ok(())
    }

    fn act(&mut self, seat: Seat, action: Action, now: MatchTime) -> Result<(), Refusal> {
        match action {
            _ if self.table.turn != Some(seat) => refuse!("It is not your turn"),
            Action::Bid(bid) => self.raise(seat, bid),
            Action::Liar => self.challenge(seat, now),
        }
    }

    /// Bids may have counted on the leaver's dice, so the round is rolled again. Returns whether it
    /// was.
    fn give_up(&mut self, seat: Seat) -> Result<bool, Refusal> {
        let player =
            self.table.players.get_mut(seat.index()).ok_or("You have no seat at this table")?;
        player.gave_up = true;
        let is_disturbed = std::mem::take(&mut player.dice) > 0 || self.table.people() == 0;
        if is_disturbed {
            self.begin_round(self.table.turn.unwrap_or(seat));
        }
        Ok(is_disturbed)
    }

    /// Whether the match began with more than one person, so that someone may be kept waiting.
    fn is_shared(&self) -> bool {
        self.table.players.iter().filter(|player| !player.bot).count() > 1
    }

    fn is_timed(&self) -> bool {
        if self.version == 1 {
            return self.table.people() > 1;
        }
        self.is_shared() || self.settings.is_timed_alone
    }

    /// One person's match against bots is a saved game, and must still be there when they return.
    fn plays_for_absent(&self) -> bool {
        self.version > 1 && self.table.players.len() >= 3 && self.is_shared()
    }

    fn restart_clock(&mut self, now: MatchTime) {
        self.fresh_turn_due = None;
        self.table.due = self.table.turn.filter(|_| self.is_timed()).map(|seat| {
            now + match self.table.players[seat.index()].presence {
                Presence::Here => self.settings.turn(),
                Presence::Away => self.settings.turn().min(WAIT_FOR_ABSENT),
                Presence::PlayedFor => stand_in::pause(&self.table),
            }
        });
    }

    fn presence(&self, seat: Seat) -> Option<Presence> {
        Some(self.table.players.get(seat.index())?.presence)
    }

    fn note_away(&mut self, seat: Seat, now: MatchTime) -> Change {
        if !self.plays_for_absent() || self.presence(seat) != Some(Presence::Here) {
            return Change::Nothing;
        }
        self.table.players[seat.index()].presence = Presence::Away;
        if self.table.turn == Some(seat) {
            self.table.due = self.table.due.map(|due| due.min(now + WAIT_FOR_ABSENT));
        }
        Change::Shown
    }

    fn note_back(&mut self, seat: Seat, now: MatchTime) -> Change {
        if self.presence(seat).is_none_or(|presence| presence == Presence::Here) {
            return Change::Nothing;
        }
        self.table.players[seat.index()].presence = Presence::Here;
        if self.table.turn == Some(seat) {
            self.table.due = Some(*self.fresh_turn_due.get_or_insert(now + self.settings.turn()));
        }
        Change::Shown
    }

    /// Moves for the player whose time is up. For someone who is away, it counts neither as a turn
    /// taken nor as a lie caught.
    fn time_out(&mut self, now: MatchTime) -> Result<(), Refusal> {
        let seat = self.table.turn.ok_or("The game is over")?;
        let player = &mut self.table.players[seat.index()];
        if player.presence == Presence::Here {
            return self.act(seat, stand_in::lowest_raise(&self.table), now);
        }
        (player.presence, player.was_played_for) = (Presence::PlayedFor, true);
        let own_catches = player.lies_caught;
        self.act(seat, stand_in::choose(&self.table), now)?;
        self.table.players[seat.index()].lies_caught = own_catches;
        Ok(())
    }

    /// A winner who made few moves has still played, unless the rest were made for them.
    fn has_barely_played(&self, player: &Player) -> bool {
        // With one die, a single turn can put a player out.
        let enough = TURNS_OF_REAL_PLAY.min(self.settings.dice as u32);
        !player.bot && player.turns < enough && (player.dice == 0 || player.was_played_for)
    }
}

impl Game for LiarsDice {
    const ID: &'static str = ID;
    const VERSION: u32 = 2;
    const PROPERTIES: Properties = Properties {
        achievements: achievements::ALL,
        contested: true,
        bot_thinks: true,
        grace: Duration::from_mins(2),
        // The cups of the last showdown are lifted one by one.
        suspense: Duration::from_millis(1800),
        ..Properties::DEFAULT
    };
    #[cfg(test)]
    const SECRETS: &'static [GameSecret<Self>] = &[
        GameSecret::OfSeat("a hand", |game, seat, rng| {
            game.hands[seat.index()] = roll(game.hands[seat.index()].len(), rng);
        }),
        GameSecret::FromAll("the rolls to come", |game, _| {
            game.seed = game.seed.derive("other", 0)
        }),
    ];

    /// `None` for the usual ones.
    type Options = Option<Settings>;
    type Action = Action;
    type Public = DiceView;
    type Private = Hand;

    fn start(settings: Option<Settings>, opening: &Opening) -> Result<Self, Refusal> {
        let (settings, count) = (settings.unwrap_or_default(), opening.entrants.len());
        if !(2..=MOST_PLAYERS).contains(&count) {
            refuse!("Liar's Dice takes 2 to {MOST_PLAYERS} players");
        } else if !settings.are_possible() {
            refuse!(Invalid: "Liar's Dice takes 1 to {MOST_DICE} dice each, and up to an hour a turn");
        }
        let player = |kind| Player {
            bot: kind == PlayerKind::Bot,
            dice: settings.dice,
            ..Player::default()
        };
        let players = opening.entrants.iter().map(|entrant| player(entrant.kind)).collect();
        let mut game = Self {
            table: DiceView { players, ..DiceView::default() },
            hands: vec![Hand::new(); count],
            seed: opening.seed,
            settings,
            version: Self::VERSION,
            fresh_turn_due: None,
        };
        // Someone alone opens. Among people, the first bid goes round from match to match.
        game.begin_round(Seat::at(opening.round as usize % game.table.people().max(1)));
        game.restart_clock(MatchTime::default());
        Ok(game)
    }

    fn apply(&mut self, now: MatchTime, input: Input<Action>) -> Result<Change, Refusal> {
        let table = &self.table;
        let is_last_person_out = |seat: Seat| {
            let is_at_table = table.players.get(seat.index()).is_some_and(|it| !it.gave_up);
            is_at_table && !table.has_people_in() && table.people() == 1
        };
        match input {
            Input::Join(_) => refuse!("The dice have been rolled: you are in the next match"),
            // Someone who is out and goes has no match to come back to.
            Input::Away(seat) if is_last_person_out(seat) => _ = self.give_up(seat)?,
            Input::Away(seat) => return Ok(self.note_away(seat, now)),
            Input::Back(seat) => return Ok(self.note_back(seat, now)),
            Input::Leave(seat) => {
                if !self.give_up(seat)? && self.is_timed() {
                    return Ok(Change::Durable);
                }
            }
            Input::Act(seat, action) => {
                self.act(seat, action, now)?;
                self.table.players[seat.index()].turns += 1;
                if !self.table.players[seat.index()].bot {
                    self.table.untold.clear();
                }
            }
            Input::Moderate(_) | Input::Timing(_) => return Ok(Change::Nothing),
            Input::Tick => self.time_out(now)?,
        }
        self.restart_clock(now);
        Ok(Change::Durable)
    }

    fn deadline(&self) -> Option<MatchTime> {
        self.table.due
    }

    fn public(&self) -> DiceView {
        self.table.clone()
    }

    fn private(&self, seat: Seat) -> Hand {
        self.hands.get(seat.index()).cloned().unwrap_or_default()
    }

    fn revealed(&self) -> DiceView {
        DiceView { open_hands: Some(self.hands.clone()), ..self.table.clone() }
    }

    fn round(&self) -> Round {
        let still_in = (0..).map(Seat).zip(&self.table.players).filter(|(_, it)| it.dice > 0);
        let secret_holders = still_in.map(|(seat, _)| seat).collect();
        Round { number: self.table.round as usize, secret_holders, ..Round::default() }
    }

    /// A call that the clock or a stand-in made is nobody's feat.
    fn feats(&self, Moment { now, mover }: Moment) -> Vec<Feat> {
        let just_shown =
            self.table.shown.as_ref().filter(|it| it.at == now && Some(it.caller) == mover);
        Vec::from_iter(just_shown.and_then(Showdown::true_call))
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.table.turn.is_some() {
            return None;
        }
        let players = &self.table.players;
        let merit = |seat: Seat| (players[seat.index()].dice, players[seat.index()].out_in);
        let mut outcome = Outcome { places: places_by(players.len(), merit), ..Outcome::default() };
        if outcome.places.len() > places_by(players.len(), |seat| merit(seat).0).len() {
            outcome.tie_break = Some("Of those who are out, whoever lasted longer comes first.");
        }
        for (seat, player) in (0..).map(Seat).zip(players) {
            outcome.facts.push(Fact::count(seat, "lies_caught", player.lies_caught));
            if self.has_barely_played(player) {
                outcome.barely_played.push(seat);
            }
        }
        let still_in: Vec<_> = (0..players.len()).filter(|&at| players[at].dice > 0).collect();
        if let [winner] = still_in[..] {
            let seat = Seat::at(winner);
            let bots = players.iter().filter(|player| player.bot).count();
            outcome.winners.push(seat);
            outcome.facts.push(Fact::count(seat, "dice", players[winner].dice as u32));
            let is_alone = bots + 1 == players.len();
            if !is_alone && !self.has_barely_played(&players[winner]) {
                outcome.scores.push(WINS_BOARD.win(seat));
            } else if is_alone && self.settings.dice == MOST_DICE {
                outcome.scores.push(BOTS_BOARD.score(seat, bots as u32));
            }
        } else if self.settings.most_rounds.is_some() && outcome.places.len() > 1 {
            outcome.winners = outcome.places[0].clone();
        }
        Some(outcome)
    }

    fn follow_version(&mut self, version: u32) {
        self.version = version;
    }

    fn is_sound(&self) -> bool {
        let DiceView { players, round, bids, turn, shown, open_hands, .. } = &self.table;
        let is_seat = |seat: &Seat| seat.index() < players.len();
        let has_dice = |seat: &Seat| is_seat(seat) && players[seat.index()].dice > 0;
        let is_hand =
            |hand: &Hand| hand.len() <= MOST_DICE && hand.iter().all(|die| (1..=6).contains(die));
        let are_hands = |hands: &[Hand]| hands.len() == players.len() && hands.iter().all(is_hand);
        let dice_in_play = || self.table.dice_in_play();
        (2..=MOST_PLAYERS).contains(&players.len())
            && self.settings.are_possible()
            && are_hands(&self.hands)
            && players.iter().zip(&self.hands).all(|(player, hand)| {
                player.dice == hand.len()
                    && player.turns.max(player.lies_caught).max(*round) < u32::MAX / 2
            })
            && turn.iter().all(has_dice)
            && bids.iter().all(|(seat, bid)| has_dice(seat) && bid.count() <= dice_in_play())
            && shown.iter().all(|shown| {
                is_seat(&shown.bidder) && is_seat(&shown.caller) && are_hands(&shown.hands)
            })
            && open_hands.is_none()
    }

    fn awaited(&self) -> Vec<Seat> {
        self.table.turn.into_iter().collect()
    }

    fn bot(
        table: &DiceView,
        hand: &Hand,
        seat: Seat,
        rng: &mut Rng,
        _: &mut Budget,
    ) -> Option<BotMove<Action>> {
        (table.turn == Some(seat))
            .then(|| BotMove { action: bot::choose(table, hand, rng), pause: bot::pause(table) })
    }
}
