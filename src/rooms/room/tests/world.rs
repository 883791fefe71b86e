//! A room with pretend players, a pretend disk and a pretend clock, checked after every event.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use serde_json::Value;
use tokio::time::Instant;

use super::{
    disk::{Disk, Settings, assert_once_each, is_same_podium},
    game::Sums,
};
use crate::{
    base::{Player, PlayerId, Refusal, RoomCode, Timestamp},
    engine::{Budget, Game, MatchId, Opening, RoomConfig, Seed},
    rooms::{Command, Phase, RoomView, Verb, live::BotTurn, party::*, room::*},
    store::RoomSave,
};

/// Ids from here up are guests'.
pub const FIRST_GUEST: i64 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SaveResult {
    Stored,
    Failed,
    /// The error came after the commit.
    StoredButReportedFailed,
    /// What a room that did not wait for its saves would amount to.
    LostButReportedStored,
}

/// Lets a test spoil the room's effects, to show that the checks notice.
pub type Spoiler = fn(&mut Effects);

pub struct Connection {
    pub viewer: ViewerId,
    pub view: Option<RoomView>,
    /// Has asked to watch another table, and so may miss this one's end.
    pub changes_table: bool,
}

pub struct World {
    pub room: Room,
    pub disk: Disk,
    pub connections: BTreeMap<PlayerId, Connection>,
    /// Requests that await a reply, and whose they are.
    pub asked: BTreeMap<RequestId, PlayerId>,
    pub wake_at: Option<Instant>,
    pub save: Option<Box<RoomSave>>,
    pub preparing: bool,
    /// Nobody has played anything before.
    newcomers: Vec<PlayerId>,
    bot_turns: Vec<BotTurn>,
    pub spoil: Spoiler,
    /// Whether each command that awaits a reply was on offer when it was sent, and what it was.
    expected: BTreeMap<RequestId, (bool, String)>,
    pub last_refusal: Option<Refusal>,
    /// A private room's, as they were last known to be stored.
    settings: Option<Settings>,
    shown_settings: Option<Settings>,
    config: RoomConfig,
    games: Games,
    began: Instant,
    pub now: Instant,
    next_number: u64,
    /// Who may have lost their place or gained a guest's, and whether the save that is under way knows.
    exempt_players: BTreeMap<PlayerId, bool>,
}

fn code() -> RoomCode {
    "AAAAA".parse().unwrap()
}

pub fn is_guest(id: PlayerId) -> bool {
    id.0 >= FIRST_GUEST
}

pub fn player(id: PlayerId) -> Player {
    if is_guest(id) { Player::guest(id) } else { Player::new(id, Some(&format!("player{}", id.0))) }
}

fn wake(disk: &Disk, config: &RoomConfig, games: &Games, now: Instant) -> Room {
    let mut party = disk.party.clone().unwrap_or_else(|| Party::new(config.clone(), 0));
    party.read_names(|id| Ok::<_, Refusal>(Some(player(id)))).unwrap();
    let matches =
        party.matches.clone().into_iter().filter_map(|id| disk.stored_match(code(), id)).collect();
    let now = Now { instant: now, date: Timestamp(0), is_strained: false };
    Room::wake(code(), party, matches, games.clone(), Seed::numbered(0), now)
}

impl World {
    pub fn new(config: RoomConfig, games: Games) -> Self {
        let (disk, now) = (Disk::default(), Instant::now());
        Self {
            room: wake(&disk, &config, &games, now),
            disk,
            connections: BTreeMap::new(),
            asked: BTreeMap::new(),
            wake_at: None,
            save: None,
            preparing: false,
            newcomers: Vec::new(),
            bot_turns: Vec::new(),
            spoil: |_| {},
            config,
            games,
            expected: BTreeMap::new(),
            last_refusal: None,
            settings: None,
            shown_settings: None,
            began: now,
            now,
            next_number: 0,
            exempt_players: BTreeMap::new(),
        }
    }

    fn number(&mut self) -> u64 {
        self.next_number += 1;
        self.next_number
    }

    pub fn handle(&mut self, event: RoomEvent) {
        let date = Timestamp(0).after(self.now - self.began);
        let mut effects =
            self.room.handle(Now { instant: self.now, date, is_strained: false }, event);
        (self.spoil)(&mut effects);
        self.wake_at = effects.wake_at;
        let mut last_views = BTreeMap::new();
        for effect in effects.list {
            match effect {
                Effect::Save(save, _) => {
                    assert!(self.save.replace(save).is_none(), "two saves at once");
                    self.exempt_players.values_mut().for_each(|known| *known = true);
                }
                Effect::Prepare(preparing) => {
                    self.newcomers = preparing.unbriefed;
                    assert!(!std::mem::replace(&mut self.preparing, true), "two starts at once");
                }
                Effect::Show { viewer, view, .. } => {
                    last_views.insert(viewer, view.room.clone());
                    self.see(viewer, view);
                }
                Effect::Dismiss(viewer, _) => {
                    self.connections.retain(|_, other| other.viewer != viewer)
                }
                Effect::Reply(request, result) => {
                    let player = self.asked.remove(&request).expect("a request was answered twice");
                    if let Some((was_offered, command)) = self.expected.remove(&request) {
                        let fault = if was_offered {
                            "was offered, and refused"
                        } else {
                            "was not offered, and accepted"
                        };
                        assert!(was_offered == result.is_ok(), "{command} {fault}: {result:?}");
                    }
                    self.last_refusal = result.clone().err();
                    let is_entering =
                        self.connections.get(&player).is_some_and(|it| it.view.is_none());
                    if is_entering && !self.is_waiting(player) {
                        assert!(result.is_err(), "someone was let in, and shown nothing");
                        self.connections.remove(&player);
                    }
                }
                Effect::Think(turn) => self.bot_turns.push(*turn),
                Effect::Fault(_) => panic!("the game panicked"),
                Effect::Tell(..)
                | Effect::HurrySave
                | Effect::Alert(..)
                | Effect::List(_)
                | Effect::Finished => {}
            }
        }
        for room in self.connections.values().filter_map(|it| last_views.get(&it.viewer)) {
            let shown = Settings::shown_in(room);
            let is_stored = self.settings.as_ref().is_none_or(|stored| *stored == shown);
            // While the disk fails, viewers keep the room as they last saw it.
            let is_change = self.shown_settings.as_ref() != Some(&shown);
            assert!(is_stored || !is_change, "a change was shown before it was stored: {shown:?}");
            self.shown_settings = Some(shown);
        }
        let something_is_coming = self.save.is_some()
            || self.preparing
            || !self.bot_turns.is_empty()
            || self.wake_at.is_some();
        assert!(
            self.asked.is_empty() || something_is_coming,
            "the room is stuck with a request unanswered"
        );
        let is_timed = self
            .room
            .tables
            .unfinished()
            .any(|live| live.clock().is_running() && live.game().deadline().is_some());
        assert!(!is_timed || something_is_coming, "the room is stuck with a clock running");
    }

    fn see(&mut self, viewer: ViewerId, view: RoomView) {
        if let Some(play) = &view.play {
            // A view may have waited for the very save that gave its match up.
            let stored = self.disk.matches.get(&play.id).or(self.disk.given_up.get(&play.id));
            let stored = stored.expect("a match was shown before it was stored");
            if play.rules.id == Sums::ID {
                let private_moves = play.scene.private::<Sums>().map_or(0, |(moves, _)| *moves);
                let moves = private_moves.max(*play.scene.public::<Sums>());
                assert!(moves <= stored.moves, "a move was shown before it was stored");
            }
            assert!(
                play.scene.outcome.is_none() || stored.outcome.is_some(),
                "a result was shown before it was stored"
            );
        }
        assert_once_each(&view.room.people);
        assert!(view.status().ends_with('.'), "{}", view.status());
        if view.room.phase == Phase::Podium {
            let stored = self.disk.podiums.get(&view.room.evening.number);
            let stored = stored.expect("a podium was shown before it was stored");
            let is_same = is_same_podium(stored, &view.room.standings)
                || is_same_podium(&view.room.standings, stored);
            assert!(is_same, "a finished evening changed");
        }
        let stored_party =
            self.disk.party.iter().filter(|party| party.config().access.is_private());
        for stored in
            stored_party.flat_map(|party| party.members.all()).filter(|it| !is_guest(it.id()))
        {
            let shown = view.room.people.iter().find(|member| member.player.id == stored.player.id);
            let is_safe = shown.is_none_or(|shown| shown.wins <= stored.wins);
            assert!(
                is_safe || self.exempt_players.contains_key(&stored.player.id),
                "a win was shown before it was stored"
            );
        }
        let Some(connection) = self.connections.values_mut().find(|other| other.viewer == viewer)
        else {
            return;
        };
        if let Some(old) = connection.view.as_ref().and_then(|old| old.play.as_ref()) {
            let same_match = view.play.as_ref().is_some_and(|play| play.id == old.id);
            let called_to_play = old.scene.own.is_none()
                && view.play.as_ref().is_some_and(|play| play.scene.own.is_some());
            let called_off = self.room.tables.find(old.id).is_none()
                && self.disk.matches.get(&old.id).is_none_or(|row| row.outcome.is_none());
            assert!(
                same_match
                    || called_to_play
                    || called_off
                    || connection.changes_table
                    || old.scene.outcome.is_some(),
                "someone missed an ending"
            );
        }
        connection.view = Some(view);
    }

    pub fn is_waiting(&self, player: PlayerId) -> bool {
        self.asked.values().any(|&asker| asker == player)
    }

    fn ask(&mut self, player: PlayerId, request: Request) {
        let id = RequestId(self.number());
        self.asked.insert(id, player);
        self.handle(RoomEvent::Request(id, request));
    }

    pub fn enter(&mut self, id: PlayerId, mode: ClientMode, spectator: bool) {
        let viewer = ViewerId(self.number());
        let replaced =
            self.connections.insert(id, Connection { viewer, view: None, changes_table: false });
        let arrival = Arrival {
            language: crate::base::Language::ENGLISH,
            zone: None,
            outfit: Default::default(),
            player: player(id),
            has_key: !is_guest(id),
            is_muted: false,
            nickname: None,
            mode,
            spectator,
            display: None,
            preference: Value::Null,
            rating: 0,
        };
        self.ask(id, Request::Enter(viewer, arrival.into()));
        if let Some(old) = replaced {
            self.handle(RoomEvent::Departed(old.viewer));
        }
    }

    pub fn leave(&mut self, player: PlayerId) {
        if let Some(connection) = self.connections.remove(&player) {
            self.handle(RoomEvent::Departed(connection.viewer));
        }
    }

    pub fn send(&mut self, player: PlayerId, command: Command) {
        if let Some(connection) = self.connections.get_mut(&player) {
            connection.changes_table |= command.verb() == Some(Verb::Watch) || is_guest(player);
            let viewer = connection.viewer;
            self.ask(player, Request::Command(viewer, command));
        }
    }

    pub fn view(&self, player: PlayerId) -> Option<&RoomView> {
        self.connections.get(&player)?.view.as_ref()
    }

    /// Sends a command that must be accepted if it is on offer, and refused if it is not.
    pub fn send_expecting(&mut self, player: PlayerId, command: Command, is_offered: bool) {
        // A tick that is due, or a move that may not be seen yet, can change what is on offer.
        let is_ahead =
            self.room.tables.unfinished().any(|live| live.is_ahead() && live.shown().is_some());
        if !is_ahead
            && !self.room.held_views.is_in_force()
            && self.wake_at.is_none_or(|at| at > self.now)
        {
            self.expected
                .insert(RequestId(self.next_number + 1), (is_offered, format!("{command:?}")));
        }
        self.send(player, command);
    }

    /// Frees the player's tally from the checks, until the next save.
    pub fn exempt(&mut self, player: PlayerId) {
        self.exempt_players.insert(player, false);
    }

    /// For what is asked of a room from outside it.
    pub fn give_up_place(&mut self, player: PlayerId, request: fn(PlayerId) -> Request) {
        self.leave(player);
        self.exempt(player);
        self.ask(player, request(player));
    }

    pub fn sign_in(&mut self, guest: PlayerId, account: PlayerId) {
        if self.connections.contains_key(&account) {
            self.leave(guest);
        } else if let Some(connection) = self.connections.remove(&guest) {
            self.connections.insert(account, Connection { changes_table: true, ..connection });
        }
        self.connections.entry(account).and_modify(|connection| connection.changes_table = true);
        self.exempt(account);
        self.ask(account, Request::HandOver { guest, account: player(account) });
    }

    pub fn finish_save(&mut self, result: SaveResult) {
        let Some(save) = self.save.take() else { return };
        let has_party = save.room.is_some();
        if matches!(result, SaveResult::Stored | SaveResult::StoredButReportedFailed) {
            self.disk.write(*save, &self.exempt_players.keys().copied().collect::<BTreeSet<_>>());
        }
        if result == SaveResult::Stored && has_party {
            self.settings = self.disk.settings();
            self.exempt_players.retain(|_, known| !*known);
        }
        self.handle(RoomEvent::Saved(match result {
            SaveResult::Stored | SaveResult::LostButReportedStored => Ok(Vec::new()),
            SaveResult::Failed | SaveResult::StoredButReportedFailed => Err("full".into()),
        }));
    }

    /// And thinking, even about a position that has passed or from before a crash.
    pub fn finish_preparing(&mut self) {
        for turn in std::mem::take(&mut self.bot_turns) {
            self.handle(RoomEvent::Thought(turn.answer(&mut Budget::none()).into()));
        }
        if !std::mem::take(&mut self.preparing) {
            return;
        }
        let id = MatchId(self.number() as i64);
        let config = self.room.config();
        let rules = self.room.factory.games.rulebook.newest(&config.rules).unwrap();
        let deal = rules.dealt(&config.options, Opening::numbered(id.0 as u64, &[])).deal;
        self.handle(RoomEvent::Prepared(Ok(Preparation {
            id,
            seed: None,
            deal,
            room_record: None,
            meetings: Vec::new(),
            newcomers: self.newcomers.clone(),
        }
        .into())));
        let Some(live) = self.room.tables.find(id).filter(|live| live.game().deadline().is_some())
        else {
            return;
        };
        let is_here = |player| self.room.party.members.is_present(player);
        assert!(
            live.seats.iter().filter_map(|row| row.holder.id()).all(is_here)
                || self.room.party.schedule.running_tournament().is_some(),
            "a clock started against someone absent"
        );
    }

    /// Lets time pass, but no further than the room asked to sleep.
    pub fn wait(&mut self, time: Duration) {
        self.now = self.wake_at.map_or(self.now + time, |at| at.clamp(self.now, self.now + time));
        if self.wake_at.is_some_and(|at| at <= self.now) {
            self.handle(RoomEvent::Deadline);
        }
    }

    /// The save that is under way may or may not have reached the disk.
    pub fn crash(&mut self, save_survives: bool) {
        if let (Some(save), true) = (self.save.take(), save_survives) {
            self.disk.write(*save, &self.exempt_players.keys().copied().collect());
        }
        self.room = wake(&self.disk, &self.config, &self.games, self.now);
        (self.preparing, self.wake_at, self.settings) = (false, None, self.disk.settings());
        self.shown_settings = None;
        self.connections.clear();
        self.asked.clear();
        self.expected.clear();
        self.exempt_players.clear();
    }

    /// Settles the room. A match that starts has the same number, and so the same luck, whatever came before.
    pub fn settle_with_known_luck(&mut self) {
        if self.preparing {
            self.next_number = self.next_number.next_multiple_of(1_000_000);
        }
        self.settle();
    }

    /// Answers the room until it has nothing more to ask.
    pub fn settle(&mut self) {
        for _ in 0..1000 {
            if self.save.is_none() && !self.preparing && self.bot_turns.is_empty() {
                return;
            }
            self.finish_preparing();
            self.finish_save(SaveResult::Stored);
        }
        panic!("the room is stuck in a loop");
    }
}
