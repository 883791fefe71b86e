//! What those in a room can ask of it.

use serde_json::Value;
use tokio::time::Instant;

use super::{ClientMode, Command, Halt, handle::ViewerId, room::Room};
use crate::{
    base::{PlayerId, Refusal, refuse, text::quoted},
    engine::{Access, Input, RoomConfig, Start},
    store::Driver,
};

const MOST_REMOVED: usize = 200;
pub const FINISH_BEFORE_SWITCHING: &str = "Finish or resign this match before switching";

impl Room {
    pub async fn command(&mut self, id: ViewerId, command: Command) -> Result<(), Refusal> {
        let viewer = self.viewers.get(&id).ok_or("You are no longer in this room")?;
        let (player, spectator) = (viewer.player.clone(), viewer.spectator);
        let stopped = self.halt().filter(|halt| matches!(halt, Halt::CannotSave(_)));
        match (command, stopped) {
            (Command::Say(text), _) => {
                self.chat.add(player, text);
                self.publishing.room_changed();
            }
            (Command::Activity | Command::Part, _) if spectator => {}
            _ if spectator => refuse!("You are only watching"),
            (Command::Activity, _) => self.note_activity(id, player.id).await,
            (Command::Part, _) => {
                self.party
                    .member_mut(player.id)
                    .into_iter()
                    .for_each(|member| member.parted = true);
                self.party_changed();
            }
            (_, Some(halt)) => refuse!(Unavailable: "{halt}"),
            (Command::Act(action), _) => self.act(id, action).await?,
            (Command::Prefer(preference), _) => {
                self.party.member_mut(player.id).ok_or("You are only watching")?.preference =
                    preference;
                self.party_changed();
            }
            (Command::Start, _) => self.ask_to_start(player.id)?,
            (Command::Resign, _) => {
                self.note_driver(id);
                self.resign(player.id).await?;
            }
            _ if !self.party.is_private() => refuse!("Only a private room has a host to do that"),
            _ if self.party.host() != Some(player.id) => {
                refuse!("Only the room's host can do that")
            }
            (command, _) => {
                self.host_command(player.id, command).await?;
                self.party_changed();
                self.regulate_clock();
                self.save_now().await;
            }
        }
        Ok(())
    }

    async fn host_command(&mut self, host: PlayerId, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Lock(locked) => self.party.locked = locked,
            Command::Pause if !self.party.config.pausable => refuse!("This game cannot be paused"),
            Command::Pause if self.unfinished().is_none() => refuse!("There is no round to pause"),
            Command::Pause => self.party.paused = !self.party.paused,
            Command::Remove(name) => self.remove(host, &name).await?,
            Command::Switch(config) => self.switch(*config).await?,
            _ => {}
        }
        Ok(())
    }

    async fn note_activity(&mut self, id: ViewerId, player: PlayerId) {
        let Some(member) = self.party.member_mut(player) else { return };
        let was_benched = member.is_benched();
        (member.active, member.idle_rounds) = (true, 0);
        if was_benched {
            self.viewers.entry(id).and_modify(|viewer| viewer.benched = false);
            self.take_seat(id).await;
            self.publish_to(id);
        }
    }

    fn note_driver(&mut self, id: ViewerId) {
        let program = self.viewers.get(&id).filter(|viewer| viewer.mode == ClientMode::Json);
        if let (Some(seat), Some(live)) = (program.and_then(|it| it.seat), &mut self.live) {
            live.change_seat(seat, |row| row.driver = Driver::Program);
        }
    }

    async fn act(&mut self, id: ViewerId, action: Value) -> Result<(), Refusal> {
        if self.party.paused {
            refuse!("{}", Halt::Paused);
        }
        let live = self.live.as_mut().ok_or("The game has not started")?;
        let seat =
            self.viewers[&id].seat.ok_or("You have no seat in this match, so you are watching")?;
        let change = live.apply(Input::Act(seat, action))?;
        self.note_driver(id);
        self.commit(change, Some(id)).await;
        Ok(())
    }

    /// Among friends one key is enough. Strangers must each agree.
    fn ask_to_start(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let config = self.party.config.clone();
        match self.unfinished() {
            _ if config.access.is_hall() => refuse!("Rounds here start by themselves"),
            // Two who ask for a rematch at the same moment both get it.
            Some(live) if self.party.round > 0 && live.logged == 0 => return Ok(()),
            Some(_) => refuse!("A match is already under way"),
            None if config.start == Start::ByHost && self.party.host() != Some(player) => {
                refuse!("Only the room's host can start")
            }
            None if self.party.is_private()
                && !self
                    .party
                    .present()
                    .take(config.most_people)
                    .any(|it| it.player.id == player) =>
            {
                refuse!("Only the players can start their next match")
            }
            None => {}
        }
        for member in &mut self.party.members {
            member.ready |= member.player.id == player || !config.access.is_public();
        }
        if config.start == Start::ByHost {
            self.starts_at = Some(Instant::now());
        }
        self.party_changed();
        if self.party.is_private() && self.party.lineup().len() < config.fewest_people {
            refuse!("The match starts when another player joins");
        }
        Ok(())
    }

    async fn remove(&mut self, host: PlayerId, name: &str) -> Result<(), Refusal> {
        let members = self.party.members.iter().map(|member| &member.player);
        let mut everyone = members.chain(self.viewers.values().map(|viewer| &viewer.player));
        let player = match everyone.find(|it| it.name.eq_ignore_ascii_case(name)).map(|it| it.id) {
            None => refuse!("Nobody here is called {}", quoted(name)),
            Some(player) if player == host => refuse!("You cannot remove yourself"),
            Some(player) => player,
        };
        // Removal resigns for them, which would hand the host a win that counts.
        if self
            .unfinished()
            .is_some_and(|live| !live.game.awaited().is_empty() && live.seat_of(player).is_some())
        {
            refuse!("Finish or resign the match before removing your opponent");
        }
        if self.party.removed.len() == MOST_REMOVED {
            self.party.removed.remove(0);
        }
        self.party.removed.push(player);
        self.expel(player, "The host removed you from the room").await;
        Ok(())
    }

    async fn switch(&mut self, config: RoomConfig) -> Result<(), Refusal> {
        if config.access != Access::Friends {
            refuse!("A room of friends can only switch to a game for friends");
        } else if self.unfinished().is_some() {
            refuse!("{FINISH_BEFORE_SWITCHING}");
        }
        self.await_save().await;
        (self.party.config, self.party.last_match, self.live) = (config.into(), None, None);
        for member in &mut self.party.members {
            (member.ready, member.preference) = (true, Value::Null);
        }
        self.find_seats();
        Ok(())
    }
}
