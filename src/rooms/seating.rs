//! Who gets a seat, and how matches begin and end.

use std::{sync::Arc, time::Duration};

use tokio::time::Instant;

use super::{
    Arrival, ClientMode,
    handle::{Mailbox, ViewerId},
    live::Live,
    party::Member,
    room::{Room, Viewer},
};
use crate::{
    base::{PlayerId, Refusal, refuse},
    engine::{
        Access, Change, Entrant, Input, MatchTime, Opening, PlayerKind, Seat, Seed, SeedOrigin,
        Start,
    },
    store::{Driver, MatchStart, Occupant, SeatRow},
};

const MOST_VIEWERS: usize = 1000;
/// Seats outlast their players, so coming and going must not add them for ever.
const MOST_SEATS: usize = 1500;

fn entrant(member: &Member) -> Entrant {
    let kind = if member.player.guest { PlayerKind::Guest } else { PlayerKind::Account };
    Entrant { kind, preference: member.preference.clone() }
}

impl Room {
    fn seat_row(&self, member: &Member) -> SeatRow {
        let mode = member.viewer.and_then(|id| self.viewers.get(&id)).map(|viewer| viewer.mode);
        let driver =
            if mode == Some(ClientMode::Json) { Driver::LikelyProgram } else { Driver::Person };
        let taken = self.rooms.0.store.clock().now();
        SeatRow { occupant: Occupant::Person(member.player.clone()), driver, playing: true, taken }
    }

    pub fn party_changed(&mut self) {
        self.publishing.room_changed();
        if !self.party.config.access.is_hall() {
            self.saving.note_party_change();
        }
    }

    pub async fn admit(
        &mut self,
        id: ViewerId,
        arrival: Arrival,
        mailbox: Arc<Mailbox>,
    ) -> Result<(), Refusal> {
        let Arrival { player, mode, spectator, preference } = arrival;
        let party = &self.party;
        let seat = self.live.as_ref().and_then(|live| live.seat_of(player.id));
        let known = seat.is_some() || party.member(player.id).is_some();
        if party.removed.contains(&player.id) {
            refuse!("The host has removed you from this room");
        } else if party.locked && !known {
            refuse!("The host has locked this room");
        } else if self.viewers.len().max(party.members.len()) >= MOST_VIEWERS && !known {
            refuse!("This room is full");
        }
        let anothers_own =
            party.config.access == Access::Solo && !party.members.is_empty() && !known;
        let spectator = spectator || anothers_own;
        let viewer =
            Viewer { player: player.clone(), mode, spectator, seat: None, benched: false, mailbox };
        self.viewers.insert(id, viewer);
        self.publishing.room_changed();
        if !spectator {
            if self.party.member(player.id).is_none() {
                let ready = seat.is_none() || self.party.config.access.is_hall();
                self.party.members.push(Member::new(player.clone(), ready));
            }
            let member = self.party.member_mut(player.id).expect("just made a member");
            (member.player, member.parted, member.idle_rounds) = (player, false, 0);
            if !preference.is_null() {
                member.preference = preference;
            }
            if let Some(first) = member.viewer.replace(id) {
                self.dismiss(first, "You took this seat from another connection".into());
            }
            self.party_changed();
            self.take_seat(id).await;
            // A code must not be shown for a room that a crash would lose.
            if self.is_time_to_start() {
                self.start_match().await;
            } else if !self.party.config.access.is_hall() {
                self.save_now().await;
            }
        }
        self.regulate_clock();
        if !self.publish_if_due() {
            self.publish_to(id);
        }
        Ok(())
    }

    /// Gives a member their seat back or, where the game takes latecomers, a new one.
    pub async fn take_seat(&mut self, id: ViewerId) {
        let Some(member) = self.party.members.iter().find(|it| it.viewer == Some(id)) else {
            return;
        };
        let (row, entrant, player) = (self.seat_row(member), entrant(member), member.player.id);
        let config = &self.party.config;
        let takes_latecomers =
            config.start != Start::WhenSeated && self.party.present().count() <= config.most_people;
        let Some(live) = &mut self.live else { return };
        let (seat, change) = match live.seat_of(player) {
            Some(seat) => {
                live.change_seat(seat, |old| {
                    (old.occupant, old.taken) = (row.occupant, row.taken);
                    if old.driver == Driver::LikelyProgram {
                        old.driver = row.driver;
                    }
                });
                (seat, live.apply(Input::Back(seat)).unwrap_or(Change::Nothing))
            }
            None if takes_latecomers && live.seats.len() < MOST_SEATS => {
                let Ok(change) = live.apply(Input::Join(entrant)) else { return };
                let seat = Seat::at(live.seats.len());
                live.seats.push(row);
                live.unsaved.seats.insert(seat);
                (seat, change)
            }
            None => return,
        };
        self.viewers.entry(id).and_modify(|viewer| viewer.seat = Some(seat));
        self.publishing.room_changed();
        self.commit(change, Some(id)).await;
    }

    pub fn dismiss(&mut self, id: ViewerId, why: Refusal) {
        if let Some(viewer) = self.viewers.remove(&id) {
            viewer.mailbox.post(Instant::now(), Err(why));
            self.publishing.room_changed();
        }
    }

    pub async fn see_out(&mut self, id: ViewerId) {
        let Some(viewer) = self.viewers.remove(&id) else { return };
        self.publishing.room_changed();
        let Some(at) = self.party.members.iter().position(|it| it.viewer == Some(id)) else {
            return;
        };
        self.party.members[at].viewer = None;
        let keeps_place = match self.party.config.access {
            Access::Hall { .. } => false,
            Access::Queue(_) => viewer.seat.is_some(),
            Access::Solo => true,
            Access::Friends => viewer.seat.is_some() || at < self.party.config.most_people,
        };
        if !keeps_place {
            self.party.members.remove(at);
            self.party_changed();
        }
        if let (Some(seat), Some(live)) = (viewer.seat, &mut self.live) {
            let change = live.apply(Input::Away(seat)).unwrap_or(Change::Nothing);
            self.commit(change, None).await;
        }
    }

    /// Takes a player out of the match, if they are in one.
    pub async fn resign(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let live =
            self.live.as_mut().filter(|live| !live.over).ok_or("There is no match to give up")?;
        let seat = live.seat_of(player).filter(|seat| live.seats[seat.index()].playing);
        let seat = seat.ok_or("You are not playing in this match")?;
        live.apply(Input::Leave(seat))?;
        live.change_seat(seat, |row| row.playing = false);
        self.commit(Change::Durable, None).await;
        Ok(())
    }

    /// Takes a player out of the match and the party, and out of the room if they are in it.
    pub async fn expel(&mut self, player: PlayerId, why: &'static str) {
        let _ = self.resign(player).await;
        let theirs = self.viewers.iter().filter(|(_, viewer)| viewer.player.id == player);
        for id in theirs.map(|(&id, _)| id).collect::<Vec<_>>() {
            self.dismiss(id, why.into());
        }
        self.party.members.retain(|member| member.player.id != player);
        self.party_changed();
        self.save_now().await;
    }

    pub async fn abandon(&mut self, player: PlayerId) -> Result<(), Refusal> {
        self.expel(player, "You abandoned this game").await;
        self.saving
            .trouble
            .clone()
            .map_or(Ok(()), |why| Err(super::Halt::CannotSave(why).to_string().into()))
    }

    /// Also sets and clears the countdown to the start.
    pub fn is_time_to_start(&mut self) -> bool {
        if self.unfinished().is_some() || self.saving.trouble.is_some() {
            return false;
        }
        let lineup = self.party.lineup();
        let enough = lineup.len() >= self.party.config.fewest_people
            && lineup.iter().any(|it| it.is_present());
        let starts_at = match self.party.config.start {
            _ if !enough => None,
            Start::WhenSeated => return true,
            Start::ByHost => self.starts_at,
            Start::After(wait) => {
                self.starts_at.or(Some(Instant::now() + Duration::from_millis(wait.into())))
            }
        };
        if std::mem::replace(&mut self.starts_at, starts_at) != starts_at {
            self.publishing.room_changed();
        }
        starts_at.is_some_and(|at| at <= Instant::now())
    }

    async fn seed(&self) -> Result<(Seed, SeedOrigin), Refusal> {
        let (store, config) = (&self.rooms.0.store, &self.party.config);
        let today = store.clock().now().day();
        let daily = store.secret().derive(&config.rules, today.0.unsigned_abs());
        let seed = match config.rival {
            Some(id) => {
                store
                    .read(move |db| db.stored_match(id))
                    .await?
                    .ok_or("That run is gone")?
                    .opening
                    .seed
            }
            None if config.daily => daily,
            None => return Ok((Seed(rand::random()), SeedOrigin::Fresh)),
        };
        Ok((seed, if seed == daily { SeedOrigin::Daily(today) } else { SeedOrigin::Borrowed }))
    }

    async fn new_match(&self) -> Result<Live, Refusal> {
        let (store, config, code) = (&self.rooms.0.store, self.party.config.clone(), self.code);
        let rules = self.rooms.rules_of(&config)?;
        let (seed, origin) = self.seed().await?;
        let room_record = store.read(move |db| db.room_record(code, rules.id)).await?;
        let lineup = self.party.lineup();
        let bots = config.bots_up_to.saturating_sub(lineup.len()) + config.extra_bots;
        let entrants =
            lineup.iter().map(|it| entrant(it)).chain(vec![PlayerKind::Bot.into(); bots]).collect();
        let opening = Opening {
            seed,
            origin,
            entrants,
            round: self.party.round,
            lot: self.party.lot,
            room_record,
        };
        let game = (rules.start)(&config.options, &opening)?;
        let bot = |number| SeatRow {
            occupant: Occupant::Bot(game.bot_name(number).into()),
            driver: Driver::Person,
            playing: true,
            taken: store.clock().now(),
        };
        let seats: Vec<_> =
            lineup.iter().map(|it| self.seat_row(it)).chain((0..bots).map(bot)).collect();
        let mut live = Live::new(store.new_match_id(), rules, game, seats, MatchTime::default());
        live.unsaved.seats = (0..live.seats.len()).map(Seat::at).collect();
        live.unsaved.start = Some(Arc::new(MatchStart { version: rules.version, config, opening }));
        Ok(live)
    }

    pub async fn start_match(&mut self) {
        self.await_save().await;
        self.starts_at = None;
        let live = match self.new_match().await {
            Ok(live) => live,
            Err(why) => return self.dismiss_everyone(&why),
        };
        if !self.party.is_private() {
            self.party.members.retain(Member::is_present);
        }
        (self.party.last_match, self.party.paused, self.grace_until) = (Some(live.id), false, None);
        self.live = Some(live);
        self.find_seats();
        self.saving.note_party_change();
        self.regulate_clock();
        self.save_now().await;
    }

    pub fn dismiss_everyone(&mut self, why: &Refusal) {
        while let Some(&id) = self.viewers.keys().next() {
            self.dismiss(id, why.clone());
        }
        self.party.members.iter_mut().for_each(|member| member.viewer = None);
    }

    /// Tells each viewer their seat in the match as it now is.
    pub fn find_seats(&mut self) {
        let seats = self.live.iter().flat_map(|live| live.seats.iter().enumerate());
        let seats: std::collections::HashMap<_, _> =
            seats.filter_map(|(at, row)| Some((row.occupant.id()?, Seat::at(at)))).collect();
        for viewer in self.viewers.values_mut() {
            viewer.seat = seats.get(&viewer.player.id).copied().filter(|_| !viewer.spectator);
        }
        self.publishing.room_changed();
    }

    /// Counts a finished match in the party, once, so that it is stored with the result.
    pub fn close_match(&mut self) {
        let Some(live) = self.live.as_mut().filter(|live| !live.counted) else { return };
        live.counted = true;
        let outcome = live.game.outcome().unwrap_or_default();
        let hall = self.party.config.access.is_hall();
        (self.party.round, self.party.paused) = (self.party.round + 1, false);
        for member in &mut self.party.members {
            (member.ready, member.parted) = (hall, false);
            let active = std::mem::take(&mut member.active);
            member.idle_rounds = if active || !hall { 0 } else { member.idle_rounds + 1 };
            if let Some(viewer) = member.viewer.and_then(|id| self.viewers.get_mut(&id)) {
                viewer.benched = member.is_benched();
            }
        }
        let gains = outcome.winners.iter().map(|&seat| (seat, 1, 0));
        for (seat, wins, prizes) in
            gains.chain(outcome.prizes.iter().map(|&(seat, prize)| (seat, 0, prize)))
        {
            let winner = live.seats.get(seat.index()).and_then(|row| row.occupant.id());
            if let Some(member) = winner.and_then(|id| self.party.member_mut(id)) {
                (member.wins, member.prizes) =
                    (member.wins + wins, member.prizes.saturating_add(prizes));
            }
        }
    }

    pub fn match_settled(&mut self) {
        if let Access::Hall { rest_ms, .. } = self.party.config.access {
            self.starts_at = Some(Instant::now() + Duration::from_millis(rest_ms.into()));
        }
        self.faults = 0;
        self.rooms.0.metrics.matches_finished.inc();
        self.rooms.0.store.announce_standings();
        self.publishing.room_changed();
    }
}
