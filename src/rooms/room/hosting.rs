//! What a private room's host can do.

use std::time::Duration;

use serde_json::Value;

use super::{
    event::HostCommand,
    naming::find_by_name,
    party::{MOST_CLUB_MEMBERS, Member, Playlist},
    state::Room,
    table::Table,
};
use crate::{
    base::{
        Player, PlayerId, Refusal, refuse,
        text::{counted, quoted},
    },
    engine::{Fixture, Start},
};

/// A club's evening that nobody finished is over after this long without a result.
const LONGEST_BREAK: Duration = Duration::from_hours(12);
const TOURNAMENT_UNDER_WAY: &str = "A tournament is under way: let it end, or stop it first";
pub const FINISH_BEFORE_SWITCHING: &str = "Finish or resign this match before switching";

pub fn check_host(host: Option<PlayerId>, player: PlayerId) -> Result<(), Refusal> {
    match host {
        None => refuse!(Forbidden: "Only a private room has a host to do that"),
        Some(host) if host != player => refuse!(Forbidden: "Only the room's host can do that"),
        Some(_) => Ok(()),
    }
}

impl Room {
    pub(super) fn host_command(
        &mut self,
        player: PlayerId,
        command: HostCommand,
    ) -> Result<(), Refusal> {
        check_host(self.party.host(), player)?;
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
            HostCommand::Readmit(name) => self.readmit(&name)?,
            HostCommand::HandOver(name) => {
                self.party.chosen_host = Some(self.present_member(&name)?.id)
            }
            HostCommand::SitOut(name, sits_out) => self.sit_out(&name, sits_out)?,
            HostCommand::Reseat { away, back } => self.reseat(&away, &back)?,
            HostCommand::Switch(_)
                if self.party.running_contest().is_none() && !self.tables.are_clear() =>
            {
                refuse!("{FINISH_BEFORE_SWITCHING}")
            }
            HostCommand::Switch(fixture) | HostCommand::StartTournament(fixture) => {
                self.switch(fixture)?
            }
            HostCommand::Play(fixture, rest) => self.play(fixture, rest)?,
            HostCommand::SetPlaylist(playlist) => self.party.playlist = Some(playlist),
            HostCommand::StopTournament => self.stop_contest()?,
            HostCommand::Finish => self.finish_evening()?,
            HostCommand::Club(name) => self.make_club(player, name)?,
            HostCommand::Pair(names) => self.reserve_table(&names)?,
        }
        self.party_changed();
        self.saver.note_urgent_change();
        Ok(())
    }

    fn remove(&mut self, host: PlayerId, name: &str) -> Result<(), Refusal> {
        let found = self.player_called(name)?;
        let player = found.id;
        if player == host {
            refuse!("You cannot remove yourself");
        }
        if let Some(live) = self.tables.playing().find(|live| live.seat_of(player).is_some()) {
            if live.seat_of(host).is_some() && !live.game().awaited().is_empty() {
                refuse!("Finish or resign the match before removing your opponent");
            }
            live.someone_removed = true;
        }
        let member = self.party.member(player).cloned();
        self.party.bar(member.unwrap_or_else(|| Member::new(found, false)));
        self.expel(player, "The host removed you from the room");
        Ok(())
    }

    /// They get their place and their points back, so that even a locked room lets them in.
    fn readmit(&mut self, name: &str) -> Result<(), Refusal> {
        let removed = self.party.removed.iter().map(|member| &member.player);
        let Some(player) = find_by_name(removed, name).map(|player| self.without_clash(player))
        else {
            refuse!(NotFound: "Nobody called {} has been removed from this room", quoted(name));
        };
        if !self.make_room(&player) {
            refuse!(Limit: "This room is full");
        }
        for mut member in self.party.removed.extract_if(.., |member| member.player.id == player.id)
        {
            member.set_player(player.clone());
            (member.ready, member.seen) = (false, self.now.date);
            self.party.members.push(member);
        }
        Ok(())
    }

    fn present_member(&self, name: &str) -> Result<Player, Refusal> {
        let player = self.player_called(name)?;
        if !self.party.is_present(player.id) {
            refuse!("{} is not here to play", quoted(name));
        }
        Ok(player)
    }

    fn sit_out(&mut self, name: &str, sits_out: bool) -> Result<(), Refusal> {
        let player = self.player_called(name)?;
        let Some(member) = self.party.member_mut(player.id) else {
            refuse!("{} is only watching", player.name);
        };
        member.sits_out = sits_out;
        Ok(())
    }

    fn reseat(&mut self, away: &str, back: &str) -> Result<(), Refusal> {
        let (away, back) = (self.player_called(away)?, self.present_member(back)?);
        let is_away = self.party.member(away.id).is_some_and(|member| !member.is_present());
        if !away.guest || !back.guest || !is_away {
            refuse!("Only the place of a guest who is away can go to another guest");
        } else if self.tables.is_busy(away.id) && self.tables.is_busy(back.id) {
            refuse!("Both are in a match: wait for it to end");
        }
        let back = back.going_by(away.nickname().or(back.nickname()).as_ref());
        self.hand_over(away.id, back.clone());
        self.replace_player(back.id, &back);
        if let Some(viewer) = self.party.member(back.id).and_then(|member| member.viewer) {
            self.take_seat(viewer);
        }
        Ok(())
    }

    /// A game for two begins by itself when the second person comes. That must not keep the host
    /// from doing something else, so a match in which nobody has moved can be called off.
    fn check_nothing_is_in_play(&self) -> Result<(), Refusal> {
        if self.party.running_contest().is_some() {
            refuse!("{TOURNAMENT_UNDER_WAY}");
        }
        let by_turns = self.party.config.start == Start::WhenSeated;
        if self
            .tables
            .unfinished()
            .any(|live| !by_turns || live.inputs() > 0 || live.outcome().is_some())
        {
            refuse!("A match is under way: let it end first");
        }
        Ok(())
    }

    fn switch(&mut self, Fixture { config, tournament }: Fixture) -> Result<(), Refusal> {
        if !config.access.is_private() {
            refuse!("A room of friends can only switch to a game for friends");
        }
        self.check_offered(&config)?;
        self.check_nothing_is_in_play()?;
        let contest = tournament.map(|asked| self.draw_contest(asked)).transpose()?;
        self.call_off_tables();
        self.tables.0.retain(|table| !table.is_over());
        self.party.set_config(config);
        self.party.last_match = None;
        for member in &mut self.party.members {
            (member.ready, member.preference) = (true, Value::Null);
        }
        self.place_viewers(None);
        if let Some(contest) = contest {
            self.begin_contest(contest);
        }
        Ok(())
    }

    fn play(&mut self, fixture: Fixture, rest: Playlist) -> Result<(), Refusal> {
        let playing = self.party.present().filter(|member| !member.sits_out).count();
        if playing < fixture.config.fewest_people {
            refuse!(
                "That takes {}: wait, or skip it",
                counted(fixture.config.fewest_people, "player")
            );
        }
        self.switch(fixture)?;
        self.party.playlist = Some(rest);
        if self.party.config.start == Start::ByHost {
            self.starts_at = Some(self.now.instant);
        }
        Ok(())
    }

    fn finish_evening(&mut self) -> Result<(), Refusal> {
        if self.party.evening.finished {
            refuse!("The evening is finished already. The next match begins another");
        } else if self.party.evening.matches == 0 {
            refuse!("No match has been played yet, so there is nothing to finish");
        } else if self.party.running_contest().is_some() {
            self.stop_contest()?;
        } else {
            self.check_nothing_is_in_play()?;
            self.call_off_tables();
        }
        self.close_evening();
        Ok(())
    }

    fn close_evening(&mut self) {
        self.party.evening.finished = true;
        self.party.members.iter_mut().for_each(|member| member.ready = false);
        if self.party.playlist.is_some() {
            self.party.playlist = Some(Playlist::Suggested);
        }
        self.party_changed();
        // The next match wipes the standings, so they must be stored before it.
        self.saver.raise_fence();
    }

    /// So that next week does not add to an evening whose host forgot to finish it.
    pub(super) fn close_forgotten_evening(&mut self) {
        let evening = self.party.evening;
        let is_stale = evening.last_result.after(LONGEST_BREAK) < self.now.date;
        let is_open = evening.matches > 0 && !evening.finished;
        if self.party.club.is_some() && is_open && is_stale {
            let _ = self.stop_contest();
            if self.tables.are_clear() {
                self.close_evening();
            }
        }
    }

    fn make_club(&mut self, host: PlayerId, name: String) -> Result<(), Refusal> {
        let is_playing = |id| self.tables.is_busy(id) || self.tables.is_about_to_seat(id);
        if self.party.member(host).is_none_or(|member| member.player.guest) {
            refuse!(Forbidden: "A club needs a host with an account: take a name first");
        } else if !self.party.drop_absent_guests(MOST_CLUB_MEMBERS, true, self.now.date, is_playing)
        {
            refuse!(Limit: "A club can have {MOST_CLUB_MEMBERS} members, and this room has more");
        }
        self.party.club = Some(name);
        // It keeps the evening that has just been finished, if there is one.
        self.saver.raise_fence();
        Ok(())
    }

    pub(super) fn reserve_table(&mut self, names: &[String]) -> Result<(), Refusal> {
        let (config, mut lineup) = (&self.party.config, Vec::new());
        if config.start != Start::WhenSeated {
            refuse!("In this game everyone plays at one table");
        } else if self.party.running_contest().is_some() {
            refuse!("{TOURNAMENT_UNDER_WAY}");
        }
        for name in names {
            let player = self.present_member(name)?.id;
            if self.tables.is_reserved(player) || lineup.contains(&player) {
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
