//! What those in a room can ask of it.

use std::time::Duration;

use serde_json::Value;

use super::{
    event::{ClientMode, Command, ViewerId},
    state::Room,
};
use crate::{
    base::{PlayerId, Refusal, RefusalKind, refuse},
    engine::{Input, MatchId, Start},
    rooms::Halt,
    store::Driver,
};

/// How long a stranger who asks for a rematch is kept for the same opponent.
const REMATCH_PATIENCE: Duration = Duration::from_secs(10);

impl Room {
    pub(super) fn command(&mut self, id: ViewerId, command: Command) -> Result<(), Refusal> {
        let viewer = self.audience.viewers.get(&id);
        let viewer = viewer.ok_or(RefusalKind::Ended.because("You are no longer in this room"))?;
        let (player, spectator) = (viewer.player.clone(), viewer.spectator);
        match (command, &self.saver.trouble) {
            (Command::Say(text), _) => {
                self.chat.add(player, text);
                self.audience.changes.room = true;
            }
            (Command::Nickname(nickname), _) => self.change_nickname(id, &nickname)?,
            (Command::Watch(table), _) => self.watch(id, table)?,
            (Command::Activity | Command::Part, _) if spectator => {}
            _ if spectator => refuse!(Forbidden: "You are only watching"),
            (Command::Activity, _) => self.note_activity(id, player.id),
            (Command::Part, _) => {
                if let Some(member) = self.party.member_mut(player.id) {
                    member.parted = true;
                }
                if let Some(contest) = &mut self.party.contest {
                    contest.set_walked_out(player.id, true);
                }
                self.party_changed();
            }
            (_, Some(why)) => refuse!(Unavailable: "{}", Halt::CannotSave(why.clone())),
            (Command::Act(action), _) => self.act(id, action)?,
            (Command::Prefer(preference), _) => {
                if let Some(member) = self.party.member_mut(player.id) {
                    member.preference = preference;
                }
                self.party_changed();
            }
            (Command::Start, _) => self.ask_to_start(player.id)?,
            (Command::Resign, _) => {
                self.note_driver(id);
                self.resign(player.id)?;
            }
            (Command::Host(command), _) => self.host_command(player.id, command)?,
        }
        Ok(())
    }

    fn note_activity(&mut self, id: ViewerId, player: PlayerId) {
        let Some(member) = self.party.member_mut(player) else { return };
        let was_idle = member.is_idle();
        (member.active, member.idle_rounds) = (true, 0);
        if was_idle {
            self.audience.viewers.entry(id).and_modify(|viewer| viewer.is_idle = false);
            self.take_seat(id);
            self.place_viewers(Some(id));
            self.audience.unserved_viewers.push(id);
        }
    }

    fn watch(&mut self, id: ViewerId, table: MatchId) -> Result<(), Refusal> {
        let Some(live) = self.tables.find(table).filter(|live| live.shown().is_some()) else {
            refuse!(NotFound: "That match is no longer on a table");
        };
        let Some(viewer) = self.audience.viewers.get_mut(&id) else { return Ok(()) };
        let own_seat = if viewer.spectator { None } else { live.seat_of(viewer.player.id) };
        if !viewer.spectator && own_seat.is_none() && self.tables.is_busy(viewer.player.id) {
            refuse!("You have a match of your own to play");
        }
        (viewer.table, viewer.seat) = (Some(table), own_seat);
        self.audience.changes.room = true;
        self.audience.unserved_viewers.push(id);
        Ok(())
    }

    fn note_driver(&mut self, id: ViewerId) {
        let viewer = &self.audience.viewers[&id];
        if let (ClientMode::Json, Some(table), Some(seat)) =
            (viewer.mode, viewer.table, viewer.seat)
            && let Some(live) = self.tables.find_mut(table)
        {
            live.change_seat(seat, |row| row.driver = Driver::Program);
        }
    }

    fn act(&mut self, id: ViewerId, action: Value) -> Result<(), Refusal> {
        if self.party.paused {
            refuse!("{}", Halt::Paused);
        }
        let viewer = &self.audience.viewers[&id];
        let live = viewer.table.and_then(|table| self.tables.find_mut(table));
        let live = live.ok_or("The game has not started")?;
        let seat = viewer.seat.ok_or("You have no seat in this match, so you are watching")?;
        let change = live.apply(Input::Act(seat, action), self.now.instant)?;
        self.note_driver(id);
        self.match_changed(change, Some(id));
        Ok(())
    }

    fn ask_to_start(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let (config, format) = (self.party.config.clone(), self.format());
        self.check_offered(&config)?;
        if format.rest().is_some() {
            refuse!("Rounds here start by themselves");
        } else if self.party.running_contest().is_some() {
            return self.cut_break_short(player);
        } else if !self.tables.are_clear() {
            return self.ask_while_others_play(player);
        }
        let willing = self.party.present().filter(|member| !member.sits_out);
        let is_next = willing.take(config.most_people).any(|member| member.player.id == player);
        let is_host = self.party.host() == Some(player);
        if !is_host && (config.start == Start::ByHost || self.party.playlist.is_some()) {
            refuse!(Forbidden: "Only the room's host can start");
        } else if config.access.is_private() && !is_next && !is_host {
            refuse!(Forbidden: "Only the players can start their next match");
        }
        for member in &mut self.party.members {
            if member.player.id == player || format.one_asks_for_all() {
                member.ready = true;
            }
        }
        if config.start == Start::ByHost {
            self.starts_at = Some(self.now.instant);
        } else if config.is_rated() {
            self.rematch_until.get_or_insert(self.now.instant + REMATCH_PATIENCE);
        }
        self.party_changed();
        if config.access.is_private() && self.lineup().len() < config.fewest_people {
            refuse!("The match starts when another player joins");
        }
        Ok(())
    }

    fn cut_break_short(&mut self, player: PlayerId) -> Result<(), Refusal> {
        if self.party.host() != Some(player) || self.starts_at.is_none() {
            refuse!("A tournament's rounds start by themselves");
        }
        self.starts_at = Some(self.now.instant);
        Ok(())
    }

    fn ask_while_others_play(&mut self, player: PlayerId) -> Result<(), Refusal> {
        // Two who ask for a rematch at the same moment both get it.
        let own = self.tables.seat_of(player).and_then(|(id, _)| self.tables.find(id));
        let just_begun = self.tables.is_busy(player) && own.is_some_and(|live| live.inputs() == 0);
        if (just_begun && self.party.round > 0) || self.tables.is_about_to_seat(player) {
            return Ok(());
        }
        match own {
            Some(finished)
                if !self.tables.is_busy(player) && self.party.config.access.is_private() =>
            {
                let names: Vec<_> =
                    finished.seats.iter().map(|row| row.occupant.name().to_string()).collect();
                self.reserve_table(&names)
            }
            _ => refuse!("A match is already under way"),
        }
    }
}
