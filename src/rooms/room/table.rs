//! A room's tables. Each is the place of one match.

use tokio::time::Instant;

use super::event::Effect;
use crate::{
    base::{Player, PlayerId, Refusal},
    engine::{MatchId, Rng, Seat, Seed},
    rooms::{
        live::LiveMatch,
        party::{Member, Party},
    },
    store::{MatchNews, MatchProgress, SeatHolder},
};

/// A match that panics this often is given up, or its room would do nothing else.
const MOST_FAULTS: u32 = 3;

/// How a starting table came by its players.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seating {
    /// Whoever plays next in this kind of room.
    Open,
    Reserved,
    /// The tournament's pairing with this number.
    Pairing(usize),
    /// The table stays until the store has answered, so that two questions are never under way.
    CalledOff,
}

pub enum Table {
    /// Its seats are reserved for these players, until all of them are free.
    Waiting(Vec<PlayerId>),
    /// The store is being asked what the match starts from.
    Starting {
        lineup: Vec<PlayerId>,
        seating: Seating,
    },
    Playing(Box<LiveMatch>),
    /// The match is over, but nobody may know that until it is stored.
    Ending(Box<LiveMatch>),
    Over(Box<LiveMatch>),
}

impl Table {
    pub fn live(&self) -> Option<&LiveMatch> {
        match self {
            Self::Playing(live) | Self::Ending(live) | Self::Over(live) => Some(live),
            Self::Waiting(_) | Self::Starting { .. } => None,
        }
    }

    fn live_mut(&mut self) -> Option<&mut LiveMatch> {
        match self {
            Self::Playing(live) | Self::Ending(live) | Self::Over(live) => Some(live),
            Self::Waiting(_) | Self::Starting { .. } => None,
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self, Self::Over(_))
    }

    /// Moves on to the phase that its match has reached.
    fn update_phase(&mut self) {
        *self = match std::mem::replace(self, Self::Waiting(Vec::new())) {
            Self::Playing(live) | Self::Ending(live) if live.outcome().is_some() => {
                if live.is_ahead() { Self::Ending(live) } else { Self::Over(live) }
            }
            unchanged => unchanged,
        };
    }
}

/// Oldest first.
#[derive(Default)]
pub struct Tables {
    list: Vec<Table>,
    /// Matches that will not be played on, until that is stored.
    given_up: Vec<MatchId>,
    /// How many of `given_up` the save that is under way holds.
    given_up_in_save: usize,
    /// Whether a match has just become visible, so that its players must be sent to it.
    has_new_match: bool,
    /// Made when it is first needed, since it is large and most rooms have no bot.
    bots_rng: Option<Box<Rng>>,
    changed: bool,
}

/// What a save has made visible at one table.
pub enum NewlyVisible {
    /// Whom the match awaited when it was last shown. `None` if it is new.
    Progress(Option<Vec<Seat>>),
    Result,
}

impl Tables {
    pub fn take_change(&mut self) -> bool {
        let mut changed = std::mem::take(&mut self.changed);
        for live in self.matches_mut() {
            changed |= live.take_change();
        }
        changed
    }

    pub fn take_new_match(&mut self) -> bool {
        std::mem::take(&mut self.has_new_match)
    }

    pub fn all(&self) -> &[Table] {
        &self.list
    }

    pub fn add(&mut self, table: Table) {
        self.list.push(table);
        self.changed = true;
    }

    pub fn retain(&mut self, keep: impl FnMut(&Table) -> bool) {
        let before = self.list.len();
        self.list.retain(keep);
        self.changed |= self.list.len() != before;
    }

    pub fn take_first(&mut self, wanted: impl Fn(&Table) -> bool) -> Option<Table> {
        let at = self.list.iter().position(wanted)?;
        self.changed = true;
        Some(self.list.remove(at))
    }

    pub fn update_phases(&mut self) {
        self.list.iter_mut().for_each(Table::update_phase);
    }

    /// Ends a match with no result.
    pub fn give_up(&mut self, id: MatchId) {
        self.retain(|table| table.live().is_none_or(|live| live.id != id));
        self.given_up.push(id);
    }

    /// Ends every match that is being played or is about to be, with no result.
    pub fn call_off(&mut self) {
        self.update_phases();
        for table in &mut self.list {
            match table {
                Table::Playing(live) => self.given_up.push(live.id),
                Table::Starting { seating, .. } => *seating = Seating::CalledOff,
                Table::Waiting(_) | Table::Ending(_) | Table::Over(_) => {}
            }
        }
        self.retain(|table| !matches!(table, Table::Playing(_) | Table::Waiting(_)));
    }

    /// A finished match stays on show while any of its players has no newer one.
    pub fn clear_finished(&mut self, party: &Party) {
        let others_playing = self.unfinished().count() > 1;
        let (members, newest) = (&party.members, self.shown().next_back().map(|live| live.id));
        let is_last_of = |live: &LiveMatch, member: &Member| {
            self.seat_of(member.id()).is_some_and(|(table, _)| table == live.id)
        };
        let round_of = |id| {
            let tournament = party.schedule.tournament()?;
            Some(tournament.progress().pairings[tournament.pairing_of(id)?].round)
        };
        let round = newest.and_then(round_of);
        let stays = |live: &LiveMatch| match round {
            _ if Some(live.id) == newest => true,
            Some(_) => {
                round_of(live.id) == round && members.all().iter().any(|it| is_last_of(live, it))
            }
            None => others_playing && members.present().any(|member| is_last_of(live, member)),
        };
        let over = self.all().iter().filter(|table| table.is_over()).filter_map(Table::live);
        let cleared: Vec<_> = over.filter(|live| !stays(live)).map(|live| live.id).collect();
        self.retain(|table| table.live().is_none_or(|live| !cleared.contains(&live.id)));
        // It is about to be shown, and need not be again.
        self.take_change();
    }

    /// The match that keeps a seat for that friend, and the seat.
    pub fn seat_kept_for(&mut self, friend: PlayerId) -> Option<(Seat, &mut LiveMatch)> {
        self.playing().find_map(|live| {
            let at = live.seats.iter().position(|row| row.holder.kept_for() == Some(friend))?;
            Some((Seat::at(at), live))
        })
    }

    /// Takes a player out of their match. A challenge that has not been taken up is only called off.
    pub fn resign(&mut self, player: PlayerId, now: Instant) -> Result<(), Refusal> {
        let own = self.playing().find_map(|live| {
            let seat = live.seat_of(player).filter(|seat| live.seats[seat.index()].playing)?;
            Some((live, seat))
        });
        let (live, seat) = own.ok_or("You have no match to give up")?;
        if live.seats.iter().any(|row| row.holder.kept_for().is_some()) {
            let id = live.id;
            self.give_up(id);
            return Ok(());
        }
        live.resign(seat, now)
    }

    /// Has the player's match go on without them, from now.
    pub fn go_on_without(&mut self, player: PlayerId, now: Instant) {
        if let Some((seat, live)) = self.seat_in_play(player) {
            live.go_on_without(seat, now);
        }
    }

    /// Puts `new` in every seat of `old`, except in a match that both are in.
    pub fn replace_player(&mut self, old: PlayerId, new: &Player) {
        for live in self.matches_mut() {
            if let Some(seat) = live.seat_of(old)
                && live.seat_of(new.id).is_none_or(|own| own == seat)
            {
                live.change_seat(seat, |row| row.holder = SeatHolder::Person(new.clone()));
            }
        }
    }

    pub fn move_bots(&mut self, hurry: bool, seed: Seed, now: Instant, effects: &mut Vec<Effect>) {
        let matches = self.list.iter_mut().filter_map(Table::live_mut);
        for live in matches.filter(|live| live.has_bots() && live.outcome().is_none()) {
            let rng = self.bots_rng.get_or_insert_with(|| seed.rng("bots", 0).into());
            effects.extend(live.move_bots(hurry, rng, now).map(Effect::Think));
        }
    }

    /// Reports panics, and gives up the matches that have had too many, which it returns.
    pub fn report_faults(&mut self, effects: &mut Vec<Effect>) -> Vec<MatchId> {
        let mut hopeless = Vec::new();
        for live in self.playing() {
            while live.faults_reported < live.faults {
                live.faults_reported += 1;
                effects.push(Effect::Fault(live.id));
            }
            if live.faults >= MOST_FAULTS {
                hopeless.push(live.id);
            }
        }
        hopeless.iter().for_each(|&id| self.give_up(id));
        hopeless
    }

    /// What has happened at each table, and the matches given up. [`Self::end_save`] must follow.
    pub fn begin_save(&mut self, now: Instant) -> (Vec<MatchProgress>, Vec<MatchId>) {
        self.given_up_in_save = self.given_up.len();
        let unfinished = self.list.iter_mut().filter(|table| !table.is_over());
        let progress = unfinished.filter_map(Table::live_mut).map(|live| live.begin_save(now));
        (progress.collect(), self.given_up.clone())
    }

    /// `news` is `None` if the save failed.
    pub fn end_save(
        &mut self,
        news: Option<&[(MatchId, MatchNews)]>,
    ) -> Vec<(MatchId, NewlyVisible)> {
        if news.is_some() {
            self.given_up.drain(..std::mem::take(&mut self.given_up_in_save));
        }
        let mut reveals = Vec::new();
        for table in &mut self.list {
            let Some(live) = table.live_mut() else { continue };
            let (id, before) = (live.id, live.shown().map(|shown| shown.position.game.awaited()));
            let own_news = |all: &[(MatchId, MatchNews)]| {
                let own = all.iter().find(|(other, _)| *other == id);
                own.map(|(_, news)| news.clone()).unwrap_or_default()
            };
            if !live.end_save(news.map(own_news)) {
                continue;
            }
            table.update_phase();
            self.has_new_match |= before.is_none();
            self.changed |= table.is_over();
            let reveal =
                if table.is_over() { NewlyVisible::Result } else { NewlyVisible::Progress(before) };
            reveals.push((id, reveal));
        }
        reveals
    }

    pub fn matches_mut(&mut self) -> impl Iterator<Item = &mut LiveMatch> {
        self.list.iter_mut().filter_map(Table::live_mut)
    }

    pub fn matches_and_whether_over(&mut self) -> impl Iterator<Item = (&mut LiveMatch, bool)> {
        self.list.iter_mut().filter_map(|table| {
            let is_over = table.is_over();
            Some((table.live_mut()?, is_over))
        })
    }

    /// The matches that may be seen.
    pub fn shown(&self) -> impl DoubleEndedIterator<Item = &LiveMatch> {
        self.matches().filter(|live| live.shown().is_some())
    }

    pub fn matches(&self) -> impl DoubleEndedIterator<Item = &LiveMatch> {
        self.list.iter().filter_map(Table::live)
    }

    pub fn unfinished(&self) -> impl DoubleEndedIterator<Item = &LiveMatch> {
        self.list.iter().filter(|table| !table.is_over()).filter_map(Table::live)
    }

    /// The unfinished matches that may be seen.
    pub fn in_play(&self) -> impl Iterator<Item = &LiveMatch> {
        self.unfinished().filter(|live| live.shown().is_some())
    }

    /// The unfinished match in which the player has a seat.
    pub fn match_of(&self, player: PlayerId) -> Option<&LiveMatch> {
        self.unfinished().find(|live| live.seat_of(player).is_some())
    }

    /// The matches that still take inputs.
    pub fn playing(&mut self) -> impl Iterator<Item = &mut LiveMatch> {
        self.matches_mut().filter(|live| live.outcome().is_none())
    }

    /// The player's seat in a match that is being played, with that match.
    pub fn seat_in_play(&mut self, player: PlayerId) -> Option<(Seat, &mut LiveMatch)> {
        self.playing().find_map(|live| Some((live.seat_of(player)?, live)))
    }

    /// The match in play with the most people, and then the most moves.
    pub fn liveliest(&self) -> Option<&LiveMatch> {
        self.in_play().max_by_key(|live| (live.still_playing().count(), live.inputs()))
    }

    /// Goes round the matches in play, from the liveliest.
    pub fn next_to_watch(&self, current: Option<MatchId>) -> Option<&LiveMatch> {
        if self.in_play().all(|live| Some(live.id) != current) {
            return self.liveliest();
        }
        self.in_play().find(|live| Some(live.id) > current).or(self.in_play().next())
    }

    pub fn find(&self, id: MatchId) -> Option<&LiveMatch> {
        self.matches().find(|live| live.id == id)
    }

    pub fn find_mut(&mut self, id: MatchId) -> Option<&mut LiveMatch> {
        self.matches_mut().find(|live| live.id == id)
    }

    /// Whether no match is being played, or is about to be.
    pub fn are_clear(&self) -> bool {
        self.list.iter().all(Table::is_over)
    }

    pub fn is_one_starting(&self) -> bool {
        self.list.iter().any(|table| matches!(table, Table::Starting { .. }))
    }

    /// Where a player sits, or last sat.
    pub fn seat_of(&self, player: PlayerId) -> Option<(MatchId, Seat)> {
        self.matches().rev().find_map(|live| Some((live.id, live.seat_of(player)?)))
    }

    /// Whether the player has a seat in a match that is not over.
    pub fn is_busy(&self, player: PlayerId) -> bool {
        self.match_of(player).is_some()
    }

    pub fn is_ending_for(&self, player: PlayerId) -> bool {
        self.unfinished().any(|live| live.outcome().is_some() && live.seat_of(player).is_some())
    }

    /// The players who have a seat waiting at a table of their own.
    pub fn reserved(&self) -> impl Iterator<Item = PlayerId> {
        let lineups = self.list.iter().filter_map(|table| match table {
            Table::Waiting(lineup) | Table::Starting { lineup, seating: Seating::Reserved } => {
                Some(lineup)
            }
            _ => None,
        });
        lineups.flatten().copied()
    }

    /// Whether the player has a seat in a match that is not over, or is about to.
    pub fn needs(&self, player: PlayerId) -> bool {
        let will_seat = |table: &Table| match table {
            Table::Waiting(lineup) | Table::Starting { lineup, .. } => lineup.contains(&player),
            _ => false,
        };
        self.is_busy(player) || self.list.iter().any(will_seat)
    }

    /// Gives up a player's reserved seat. A table for two goes with it, and a larger one stays.
    pub fn cancel_reservation(&mut self, player: PlayerId) {
        for table in &mut self.list {
            if let Table::Waiting(lineup) = table
                && lineup.len() > 2
            {
                lineup.retain(|&other| other != player);
            }
        }
        self.retain(|table| !matches!(table, Table::Waiting(lineup) if lineup.contains(&player)));
    }
}
