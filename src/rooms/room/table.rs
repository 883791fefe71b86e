//! A room's tables. Each is the place of one match.

use super::live::Live;
use crate::{
    base::PlayerId,
    engine::{MatchId, Seat},
};

/// How a starting table came by its players.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Seating {
    /// Whoever the room's format says plays next.
    Open,
    Reserved,
    /// The tournament's pairing with this number.
    Pairing(usize),
    /// It only waits for the store's answer, so that there is never a second question.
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
    Playing(Box<Live>),
    /// The match is over, but nobody may know that until it is stored.
    Ending(Box<Live>),
    Over(Box<Live>),
}

impl Table {
    pub fn live(&self) -> Option<&Live> {
        match self {
            Self::Playing(live) | Self::Ending(live) | Self::Over(live) => Some(live),
            Self::Waiting(_) | Self::Starting { .. } => None,
        }
    }

    pub fn live_mut(&mut self) -> Option<&mut Live> {
        match self {
            Self::Playing(live) | Self::Ending(live) | Self::Over(live) => Some(live),
            Self::Waiting(_) | Self::Starting { .. } => None,
        }
    }

    /// Its match, unless that is over and stored.
    pub fn unfinished(&self) -> Option<&Live> {
        if self.is_over() { None } else { self.live() }
    }

    pub fn is_over(&self) -> bool {
        matches!(self, Self::Over(_))
    }

    /// Moves on to the phase that its match has reached.
    pub fn update_phase(&mut self) {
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
pub struct Tables(pub Vec<Table>);

impl Tables {
    pub fn matches(&self) -> impl DoubleEndedIterator<Item = &Live> {
        self.0.iter().filter_map(Table::live)
    }

    pub fn unfinished(&self) -> impl DoubleEndedIterator<Item = &Live> {
        self.0.iter().filter_map(Table::unfinished)
    }

    /// The matches that still take inputs.
    pub fn playing(&mut self) -> impl Iterator<Item = &mut Live> {
        self.0.iter_mut().filter_map(Table::live_mut).filter(|live| live.outcome().is_none())
    }

    pub fn find(&self, id: MatchId) -> Option<&Live> {
        self.matches().find(|live| live.id == id)
    }

    pub fn find_mut(&mut self, id: MatchId) -> Option<&mut Live> {
        self.0.iter_mut().filter_map(Table::live_mut).find(|live| live.id == id)
    }

    /// Whether no match is being played, or is about to be.
    pub fn are_clear(&self) -> bool {
        self.0.iter().all(Table::is_over)
    }

    pub fn is_one_starting(&self) -> bool {
        self.0.iter().any(|table| matches!(table, Table::Starting { .. }))
    }

    /// Where a player sits, or last sat.
    pub fn seat_of(&self, player: PlayerId) -> Option<(MatchId, Seat)> {
        self.matches().rev().find_map(|live| Some((live.id, live.seat_of(player)?)))
    }

    /// Whether the player has a seat in a match that is not over.
    pub fn is_busy(&self, player: PlayerId) -> bool {
        self.unfinished().any(|live| live.seat_of(player).is_some())
    }

    pub fn is_reserved(&self, player: PlayerId) -> bool {
        self.0.iter().any(|table| match table {
            Table::Waiting(lineup) | Table::Starting { lineup, seating: Seating::Reserved } => {
                lineup.contains(&player)
            }
            _ => false,
        })
    }

    pub fn is_about_to_seat(&self, player: PlayerId) -> bool {
        self.0.iter().any(|table| {
            matches!(table, Table::Waiting(lineup) | Table::Starting { lineup, .. } if lineup.contains(&player))
        })
    }

    pub fn cancel_reservation(&mut self, player: PlayerId) {
        self.0.retain(|table| !matches!(table, Table::Waiting(lineup) if lineup.contains(&player)));
    }
}
