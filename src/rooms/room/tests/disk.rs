//! What the store would hold of one room, and the invariants that every save must keep.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{game::Sums, world::is_guest};
use crate::{
    base::{PlayerId, RoomCode, Timestamp},
    engine::{Entry, Game, MatchId, MatchTime, Outcome, Replay, RoomConfig, Rules},
    rooms::{
        RoomState,
        party::{Member, Party, Ranked},
    },
    store::{MatchProgress, MatchStart, RoomSave, SeatHolder, SeatRow, StoredMatch},
};

pub struct Row {
    start: Arc<MatchStart>,
    snapshot: String,
    since_snapshot: Vec<Entry>,
    clock: MatchTime,
    logged: u32,
    seats: Vec<SeatRow>,
    pub moves: u32,
    pub outcome: Option<Outcome>,
}

impl Row {
    fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.seats.iter().filter_map(|row| row.holder.id())
    }
}

#[derive(Default)]
pub struct Disk {
    pub party: Option<Party>,
    pub matches: BTreeMap<MatchId, Row>,
    pub given_up: BTreeMap<MatchId, Row>,
    /// Of each finished evening, by its number.
    pub podiums: BTreeMap<u32, Vec<Ranked>>,
}

/// What people set in a private room.
#[derive(Debug, PartialEq)]
pub struct Settings {
    config: Arc<RoomConfig>,
    club: Option<String>,
    is_locked: bool,
    is_relaxed: bool,
    coming: Option<usize>,
}

impl Settings {
    pub fn shown_in(room: &RoomState) -> Self {
        Self {
            config: room.config.clone(),
            club: room.club.clone(),
            is_locked: room.admission.is_locked,
            is_relaxed: room.waits.is_relaxed,
            coming: room.next_evening.as_ref().map(|next| next.coming.len()),
        }
    }
}

pub fn assert_once_each<'a>(members: impl IntoIterator<Item = &'a Member>) {
    let mut seen = BTreeSet::new();
    assert!(
        members.into_iter().all(|member| seen.insert(member.id())),
        "somebody is a member twice"
    );
}

/// Guests' places change hands, so only accounts' are followed.
fn check_tallies(old: &Party, new: &Party, winners: &[PlayerId], exempt: &BTreeSet<PlayerId>) {
    let is_same_evening = old.scoreboard.evening().number == new.scoreboard.evening().number;
    for before in
        old.members.all().iter().filter(|it| !is_guest(it.id()) && !exempt.contains(&it.id()))
    {
        let won = winners.iter().filter(|&&winner| winner == before.id()).count() as u32;
        let now = new.members.get(before.id());
        let wins = now.map(|member| member.wins);
        assert_eq!(wins, Some(before.wins + won), "a tally was lost, or a result counted twice");
        let tonight = now.map(|member| member.tally.wins);
        assert!(
            !is_same_evening || tonight == Some(before.tally.wins + won),
            "the standings are wrong"
        );
    }
}

fn check_podium(old: &Party, new: &Party) {
    let (before, now) = (&old.scoreboard, &new.scoreboard);
    if before.evening().finished && before.evening().number == now.evening().number {
        let is_same =
            before.evening() == now.evening() && is_same_podium(&before.podium(), &now.podium());
        assert!(is_same, "a finished evening changed");
    }
}

/// Deleting an account takes its name out, and nothing else changes it.
pub fn is_same_podium(before: &[Ranked], now: &[Ranked]) -> bool {
    let is_same = |(before, now): (&Ranked, &Ranked)| {
        let is_named_alike =
            before.player.name == now.player.name || now.player.name == SeatHolder::Gone.name();
        (before.rank, &before.tally) == (now.rank, &now.tally) && is_named_alike
    };
    before.len() == now.len() && before.iter().zip(now).all(is_same)
}

impl Disk {
    pub fn settings(&self) -> Option<Settings> {
        let party = self.party.as_ref().filter(|party| party.config().access.is_private())?;
        Some(Settings {
            config: party.schedule.config().clone(),
            club: party.club.name().cloned(),
            is_locked: party.members.is_locked(),
            is_relaxed: party.schedule.is_relaxed(),
            coming: party
                .club
                .next_evening(&party.members, Timestamp(0))
                .map(|next| next.coming.len()),
        })
    }

    /// `exempt` are those who may rightly have lost their place, or gained a guest's, since the last save.
    pub fn write(&mut self, save: RoomSave, exempt: &BTreeSet<PlayerId>) {
        let winners: Vec<_> =
            save.progress.into_iter().flat_map(|progress| self.write_match(progress)).collect();
        self.given_up.extend(self.matches.extract_if(.., |id, _| save.given_up.contains(id)));
        let mut seated = BTreeSet::new();
        for player in
            self.matches.values().filter(|row| row.outcome.is_none()).flat_map(Row::players)
        {
            assert!(seated.insert(player), "somebody has two seats");
        }
        let Some(room) = save.room else {
            return assert!(winners.is_empty(), "a result was stored without its tally");
        };
        let party: Party = serde_json::from_str(&room.party).unwrap();
        for (id, _) in self.matches.iter().filter(|(_, row)| row.outcome.is_none()) {
            assert!(party.matches.clone().contains(id), "a match was lost from its room");
        }
        assert_once_each(party.members.all().iter().chain(party.members.removed()));
        if let Some(old) = self.party.as_ref().filter(|old| old.config().access.is_private()) {
            check_tallies(old, &party, &winners, exempt);
            check_podium(old, &party);
        }
        self.check_tournament(&party);
        let evening = party.scoreboard.evening();
        if evening.finished {
            self.podiums.insert(evening.number, party.scoreboard.podium());
        }
        self.party = Some(party);
    }

    /// A tournament's results are exactly its matches'.
    fn check_tournament(&self, party: &Party) {
        let Some(tournament) = party.schedule.tournament() else { return };
        for pairing in &tournament.progress().pairings {
            let row = pairing.match_id.and_then(|id| self.matches.get(&id));
            let outcome = row.and_then(|row| row.outcome.as_ref());
            assert_eq!(
                pairing.decision.is_some(),
                outcome.is_some(),
                "a pairing's result was lost"
            );
            let winner = outcome.and_then(|outcome| outcome.winners.first());
            assert_eq!(pairing.winner(), winner.map(|seat| pairing.players[seat.index()]));
            // A finished match's guest may since have become someone else.
            let mut seats =
                row.into_iter().flat_map(Row::players).zip(tournament.players_of(pairing));
            assert!(
                seats.all(|(seated, paired)| seated == paired
                    || is_guest(seated)
                    || is_guest(paired))
            );
        }
    }

    /// Returns the winners, if this finishes the match.
    fn write_match(&mut self, progress: MatchProgress) -> Vec<PlayerId> {
        let row = self.matches.entry(progress.id).or_insert_with(|| Row {
            start: progress.start.clone().expect("a match's start was lost"),
            snapshot: String::new(),
            since_snapshot: Vec::new(),
            clock: MatchTime(0),
            logged: 0,
            seats: Vec::new(),
            moves: 0,
            outcome: None,
        });
        assert!(progress.logged <= row.logged, "part of a log was lost");
        (row.logged, row.clock) = (progress.logged + progress.entries.len() as u32, progress.clock);
        match progress.snapshot {
            Some(snapshot) => (row.snapshot, row.since_snapshot) = (snapshot, Vec::new()),
            None => row.since_snapshot.extend(progress.entries),
        }
        if row.start.config.rules == Sums::ID {
            let mut game = (Rules::of::<Sums>().restore)(&row.snapshot).unwrap();
            Replay::catch_up(&mut *game, &row.since_snapshot, row.clock).unwrap();
            row.moves = serde_json::from_str::<Sums>(&game.snapshot()).unwrap().moves;
        }
        for (seat, new) in progress.seats {
            match row.seats.get_mut(seat.index()) {
                Some(old) => *old = new,
                None => row.seats.push(new),
            }
        }
        let (Some(finish), None) = (progress.finish, &row.outcome) else { return Vec::new() };
        let outcome = row.outcome.insert(finish.outcome);
        outcome.winners.iter().filter_map(|seat| row.seats[seat.index()].holder.id()).collect()
    }

    pub fn stored_match(&self, room: RoomCode, id: MatchId) -> Option<StoredMatch> {
        let row = self.matches.get(&id)?;
        Some(StoredMatch {
            unsaved_for: std::time::Duration::ZERO,
            started: Default::default(),
            id,
            room,
            version: row.start.version,
            config: (*row.start.config).clone(),
            opening: row.start.opening.clone(),
            terms: row.start.terms.clone(),
            someone_removed: false,
            outcome: row.outcome.clone(),
            snapshot: row.snapshot.clone(),
            since_snapshot: row.since_snapshot.clone(),
            clock: row.clock,
            logged: row.logged,
            seats: row.seats.clone(),
            hidden_seats: BTreeSet::new(),
        })
    }
}
