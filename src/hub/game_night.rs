//! Running an evening from inside its room: the playlist, tournaments and the club.

use super::RoomSession;
use crate::{
    base::{Refusal, refuse, text},
    engine::{Fixture, TournamentFormat},
    rooms::{Command, HostCommand, Playlist},
};

const LONGEST_PLAYLIST: usize = 30;
pub const LONGEST_CLUB_NAME: usize = 30;

/// Entries are numbered from 0.
#[derive(Clone)]
pub enum PlaylistEdit {
    Add(Fixture),
    Replace(usize, Fixture),
    Remove(usize),
    Move {
        from: usize,
        to: usize,
    },
    /// Starts afresh from what suits those who are here.
    Suggest,
}

impl RoomSession {
    pub async fn as_host(&mut self, command: HostCommand) -> Result<(), Refusal> {
        self.send(Command::Host(command)).await
    }

    /// So that someone who may not do a thing is told that, and not what else is wrong with it.
    fn check_host(&self) -> Result<(), Refusal> {
        self.view().room.check_host(self.visitor.id())
    }

    /// A game with the room's last settings for it, changed by these options.
    pub fn fixture(&self, game: &str, options: &[String]) -> Result<Fixture, Refusal> {
        self.check_host()?;
        let catalog = self.visitor.catalog();
        catalog.fixture(game, self.view().room.last_config(catalog.find(game)?.id()), options)
    }

    pub async fn switch(&mut self, fixture: Fixture) -> Result<(), Refusal> {
        if fixture.tournament.is_some() {
            return self.as_host(HostCommand::StartTournament(fixture)).await;
        }
        self.as_host(HostCommand::Switch(fixture)).await
    }

    pub async fn start_tournament(
        &mut self,
        format: TournamentFormat,
        options: &[String],
    ) -> Result<(), Refusal> {
        self.check_host()?;
        let (room, catalog) = (self.view().room.clone(), self.visitor.catalog());
        let game = &room.config.game;
        let fixture = catalog.tournament_of(format, game, room.last_config(game), options)?;
        self.switch(fixture).await
    }

    /// What a game night has still to play. `None` in a room that has no playlist.
    pub fn playlist(&self) -> Option<Vec<Fixture>> {
        let room = &self.view().room;
        Some(match room.playlist.as_ref()? {
            Playlist::Suggested => self.visitor.catalog().suggest_playlist(room.players().count()),
            Playlist::Chosen(fixtures) => fixtures.to_vec(),
        })
    }

    /// Roughly how long these take with those who are here.
    pub fn minutes(&self, fixtures: &[Fixture]) -> u64 {
        let people = self.view().room.players().count();
        let lengths = fixtures.iter().map(|fixture| self.visitor.catalog().length(fixture, people));
        lengths.map(|length| length.as_secs()).sum::<u64>().div_ceil(60)
    }

    pub async fn edit_playlist(&mut self, edit: PlaylistEdit) -> Result<(), Refusal> {
        self.check_host()?;
        let mut fixtures = self.playlist().unwrap_or_default();
        let count = fixtures.len();
        match edit {
            PlaylistEdit::Suggest => {
                return self.as_host(HostCommand::SetPlaylist(Playlist::Suggested)).await;
            }
            PlaylistEdit::Add(_) if count >= LONGEST_PLAYLIST => {
                refuse!(Limit: "A playlist holds {LONGEST_PLAYLIST} games")
            }
            PlaylistEdit::Add(fixture) => fixtures.push(fixture),
            PlaylistEdit::Replace(at, fixture) if at < count => fixtures[at] = fixture,
            PlaylistEdit::Remove(at) if at < count => _ = fixtures.remove(at),
            PlaylistEdit::Move { from, to } if from < count && to < count => {
                let moved = fixtures.remove(from);
                fixtures.insert(to, moved);
            }
            _ => refuse!(NotFound: "The playlist has {}", text::counted(count, "game")),
        }
        self.as_host(HostCommand::SetPlaylist(Playlist::Chosen(fixtures.into()))).await
    }

    /// Starts what is next. At a game night that is the top of the playlist, and then the podium.
    pub async fn start_next(&mut self) -> Result<(), Refusal> {
        let room = self.view().room.clone();
        let playlist =
            self.playlist().filter(|_| self.is_host() && room.running_contest().is_none());
        let Some(playlist) = playlist else { return self.send(Command::Start).await };
        let Some((next, rest)) = playlist.split_first() else {
            return self.as_host(HostCommand::Finish).await;
        };
        let mut next = next.clone();
        // So many have left that a single match is all that is left of it.
        if room.players().count() == next.config.most_people {
            next.tournament = None;
        }
        self.as_host(HostCommand::Play(next, Playlist::Chosen(rest.into()))).await
    }

    /// Makes the room a club, or renames the club.
    pub async fn make_club(&mut self, typed: &str) -> Result<(), Refusal> {
        self.check_host()?;
        let name = text::clean(text::clean(typed, usize::MAX).trim(), LONGEST_CLUB_NAME);
        if name.is_empty() {
            refuse!(Invalid: "A club needs a name");
        }
        self.visitor.allow_speech()?;
        self.as_host(HostCommand::Club(name.trim_end().into())).await
    }

    /// Watches the table where someone is playing.
    pub async fn watch_player(&mut self, name: &str) -> Result<(), Refusal> {
        let (player, room) = (self.find_player(name).await?, self.view().room.clone());
        match room.tables.iter().rfind(|table| table.players.contains(&player.id)) {
            Some(table) => self.send(Command::Watch(table.id)).await,
            None => refuse!(NotFound: "{} is not at a table", player.name),
        }
    }

    /// Goes round the tables that are being played at.
    pub async fn watch_next_table(&mut self) -> Result<(), Refusal> {
        let (room, current) =
            (self.view().room.clone(), self.view().play.as_ref().map(|play| play.id));
        let later = room.tables_in_play().find(|table| Some(table.id) > current);
        match later.or(room.tables_in_play().next()) {
            Some(table) => self.send(Command::Watch(table.id)).await,
            None => refuse!(NotFound: "No match is being played"),
        }
    }
}
