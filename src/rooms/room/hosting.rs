//! What a private room's host can do.

use serde_json::Value;

use super::{event::HostCommand, state::Room, table::Table};
use crate::{
    base::{
        PlayerId, Refusal, refuse,
        text::{counted, quoted},
    },
    engine::RoomConfig,
};

pub const FINISH_BEFORE_SWITCHING: &str = "Finish or resign this match before switching";

impl Room {
    pub(super) fn host_command(
        &mut self,
        player: PlayerId,
        command: HostCommand,
    ) -> Result<(), Refusal> {
        match self.party.host() {
            None => refuse!(Forbidden: "Only a private room has a host to do that"),
            Some(host) if host != player => refuse!(Forbidden: "Only the room's host can do that"),
            Some(_) => {}
        }
        match command {
            HostCommand::Lock(locked) => self.party.locked = locked,
            HostCommand::Pause if !self.party.config.pausable => {
                refuse!("This game cannot be paused")
            }
            HostCommand::Pause if self.tables.unfinished().next().is_none() => {
                refuse!("There is no round to pause")
            }
            HostCommand::Pause => self.party.paused = !self.party.paused,
            HostCommand::Remove(name) => self.remove(player, &name)?,
            HostCommand::Switch(config) => self.switch(*config)?,
            HostCommand::Pair(names) => self.reserve_table(&names)?,
        }
        self.party_changed();
        self.saver.note_urgent_change();
        Ok(())
    }

    fn remove(&mut self, host: PlayerId, name: &str) -> Result<(), Refusal> {
        let player = self.player_called(name)?.id;
        if player == host {
            refuse!("You cannot remove yourself");
        }
        if let Some(live) = self.tables.playing().find(|live| live.seat_of(player).is_some()) {
            if live.seat_of(host).is_some() && !live.game().awaited().is_empty() {
                refuse!("Finish or resign the match before removing your opponent");
            }
            live.someone_removed = true;
        }
        self.party.bar(player);
        self.expel(player, "The host removed you from the room");
        Ok(())
    }

    fn switch(&mut self, config: RoomConfig) -> Result<(), Refusal> {
        if !config.access.is_private() {
            refuse!("A room of friends can only switch to a game for friends");
        } else if !self.tables.are_clear() {
            refuse!("{FINISH_BEFORE_SWITCHING}");
        }
        (self.party.config, self.party.last_match) = (config.into(), None);
        for member in &mut self.party.members {
            (member.ready, member.preference) = (true, Value::Null);
        }
        self.tables.0.clear();
        self.place_viewers(None);
        Ok(())
    }

    pub(super) fn reserve_table(&mut self, names: &[String]) -> Result<(), Refusal> {
        let (config, mut lineup) = (&self.party.config, Vec::new());
        if config.start != Start::WhenSeated {
            refuse!("In this game everyone plays at one table");
        }
        for name in names {
            let player = self.player_called(name)?.id;
            if !self.party.member(player).is_some_and(|member| member.is_present()) {
                refuse!("{} is not here to play", quoted(name));
            } else if self.tables.is_reserved(player) || lineup.contains(&player) {
                refuse!("{} already has a seat waiting", quoted(name));
            }
            lineup.push(player);
        }
        if !(config.fewest_people..=config.most_people).contains(&lineup.len()) {
            refuse!(Invalid: "A table takes {}", counted(config.most_people, "player"));
        }
        self.tables.0.push(Table::Waiting(lineup));
        Ok(())
    }
}
