//! All that a room stores besides its matches.

mod ballot;
mod claims;
mod club;
mod evening;
mod kind;
mod legs;
mod member;
mod members;
mod packs;
mod playlist;
mod schedule;
mod tournament;

use serde::{Deserialize, Serialize};

pub use self::{
    ballot::Ballot,
    claims::{Claim, ClaimState, Claims, SecretRound},
    club::NextEvening,
    evening::{Evening, Ranked, standings_so_far},
    kind::RoomKind,
    member::{Member, ViewerId},
    members::{MOST_CLUB_MEMBERS, Members, Onlooker},
    packs::{LARGEST_ROOM_PACK, PackEdit},
    playlist::{PlaylistEdit, ShownEntry},
    schedule::NextGame,
    tournament::RoomTournament,
};
use self::{
    club::ClubDetails,
    evening::{Scoreboard, scaled},
    packs::RoomPacks,
    schedule::Schedule,
};
use super::live::LiveMatch;
use crate::{
    base::{Player, PlayerId, Timestamp},
    engine::{Achievement, MatchId, RoomConfig, milestones::NightOut},
    store::{EveningPlace, EveningRow, PlaceRow, RoomRow, SeatHolder},
};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Party {
    #[serde(flatten)]
    pub members: Members,
    #[serde(flatten)]
    pub club: ClubDetails,
    #[serde(flatten)]
    pub schedule: Schedule,
    #[serde(flatten)]
    pub scoreboard: Scoreboard,
    #[serde(flatten)]
    pub packs: RoomPacks,
    /// The matches at its tables when it was saved.
    pub matches: Vec<MatchId>,
}

impl Party {
    pub fn new(config: RoomConfig, lot: u32) -> Self {
        Self {
            members: Members::new(),
            club: ClubDetails::default(),
            schedule: Schedule::new(config, lot),
            scoreboard: Scoreboard::default(),
            packs: RoomPacks::default(),
            matches: Vec::new(),
        }
    }

    pub fn config(&self) -> &RoomConfig {
        self.schedule.config()
    }

    pub fn kind(&self) -> RoomKind {
        RoomKind::of(self.config())
    }

    pub fn is_club(&self) -> bool {
        self.club.name().is_some()
    }

    /// Only a private room has a host.
    pub fn host(&self) -> Option<PlayerId> {
        if self.kind() == RoomKind::Friends { self.members.acting_host() } else { None }
    }

    /// The members who are here, besides the host.
    pub fn others_present(&self) -> Vec<PlayerId> {
        let host = self.host();
        self.members.present().map(|it| it.id()).filter(|&id| Some(id) != host).collect()
    }

    pub fn is_enough(&self, lineup: &[&Member]) -> bool {
        lineup.len() >= self.config().fewest_people
            && lineup.iter().any(|member| member.is_present())
    }

    /// A club's evening that nobody finished is over once it is long past.
    pub fn is_clubs_evening_long_past(&self, now: Timestamp) -> bool {
        self.is_club() && self.scoreboard.evening().is_long_past(now)
    }

    pub fn next(&self) -> NextGame {
        match self.ballot().leader() {
            Some(leader) => NextGame::Listed(leader.clone()),
            None => self.schedule.next(self.scoreboard.is_open()),
        }
    }

    /// There is none before the evening's first game, while the host is still making the list.
    pub fn ballot(&self) -> Ballot {
        let games = if self.scoreboard.is_open() { self.schedule.ballot() } else { Vec::new() };
        Ballot::count(games, &self.members)
    }

    /// Votes were for the list as it stood, and go with any change to it.
    pub fn clear_votes(&mut self) {
        self.members.edit_all(|member| member.vote = None);
    }

    pub fn take_change(&mut self) -> bool {
        self.members.take_change()
            | self.club.take_change()
            | self.schedule.take_change()
            | self.scoreboard.take_change()
            | self.packs.take_change()
    }

    /// Gives a party that has been read back its people's names. `find` does not know the deleted.
    pub fn read_names<E>(
        &mut self,
        find: impl Fn(PlayerId) -> Result<Option<Player>, E>,
    ) -> Result<(), E> {
        self.members.read_names(&find)?;
        let entrants =
            self.schedule.tournament().map_or(0, |tournament| tournament.progress().entrants);
        for entrant in 0..entrants {
            let Some(tournament) = self.schedule.tournament() else { break };
            let id = tournament.player(entrant).id;
            let player = find(id)?.unwrap_or_else(|| gone(id));
            self.schedule.edit_tournament(|tournament| tournament.replace(id, &player));
        }
        self.take_change();
        Ok(())
    }

    /// Whether the party holds that player's name anywhere.
    pub fn knows(&self, player: PlayerId) -> bool {
        self.members.get(player).is_some()
            || self.members.is_removed(player)
            || self.scoreboard.podium().iter().any(|row| row.player.id == player)
            || self.schedule.tournament().is_some_and(|it| it.number_of(player).is_some())
    }

    /// Takes a deleted account's name out of all that outlasts a place in the room.
    pub fn forget(&mut self, player: PlayerId) {
        self.members.unbar(player);
        self.scoreboard.forget(player);
        self.schedule.edit_tournament(|tournament| tournament.replace(player, &gone(player)));
    }

    /// For the first match after a break, or the first of a round.
    pub fn open_scoring(&mut self) {
        if self.scoreboard.open_scoring(&mut self.members) {
            self.schedule.drop_finished_tournament();
        }
        if self.schedule.running_tournament().is_none() {
            self.scoreboard.legs.close();
        }
    }

    pub fn finish_evening(&mut self) {
        self.scoreboard.finish(&self.members);
        self.members.edit_all(|member| member.ready = false);
        self.clear_votes();
        self.schedule.note_evening_finished();
    }

    /// Counts a finished match in the tallies, the evening and the tournament.
    pub fn count_in(&mut self, live: &LiveMatch, now: Timestamp) {
        let Some(outcome) = live.outcome() else { return };
        let (kind, player_in) = (self.kind(), |seat| live.player_in(seat));
        self.schedule.note_match_finished();
        kind.end_match(&mut self.members, outcome, player_in);
        if kind != RoomKind::Friends {
            return;
        }
        let (config, in_all) = (self.schedule.config(), self.schedule.people_at_tables());
        let is_knockout =
            self.schedule.tournament().is_some_and(|it| it.is_knockout_match(live.id));
        let points = |seat, behind| {
            // The winner of a game for two, or a member of a team, may never have been asked for a move.
            let is_in_team = outcome.teams.iter().any(|team| team.contains(&seat));
            let has_played = config.is_for_two() || is_in_team || live.has_played(seat);
            if is_knockout || !has_played {
                0
            } else {
                scaled(behind, live.players().count(), in_all)
            }
        };
        let (game, before) = (config.game.clone(), legs::totals(&self.members));
        let result = (live.id, &*game, outcome);
        self.scoreboard.count_points(&mut self.members, result, player_in, points, now);
        let mut has_real_winner = false;
        for &seat in &outcome.winners {
            if let Some(winner) = player_in(seat)
                && outcome.was_really_played_by(seat)
                && !live.someone_removed
            {
                self.members.edit(winner, |member| member.tally.has_real_win = true);
                has_real_winner = true;
            }
        }
        let members = &mut self.members;
        self.schedule.edit_tournament(|tournament| {
            tournament.count(live.id, outcome, has_real_winner, members)
        });
        let tournament = self.schedule.tournament().filter(|it| it.pairing_of(live.id).is_some());
        let format = tournament.map(|tournament| tournament.progress().format);
        self.scoreboard.legs.count(live, game, format, &before, &mut self.members);
    }

    /// `matches` are those at its tables, and `unfinished` is one of those that has no outcome.
    pub fn into_row(mut self, matches: Vec<MatchId>, unfinished: Option<MatchId>) -> RoomRow {
        let played = self.schedule.round() > 0 || !matches.is_empty();
        self.matches = matches;
        if !self.kind().remembers_members() {
            self.members.retain(|_| false);
        }
        let mut places = Vec::new();
        if self.kind() == RoomKind::Friends {
            // A club that has had its podium has nothing to continue until it next meets.
            let is_over = self.is_club() && self.scoreboard.evening().finished;
            let offered = |parted: bool| unfinished.is_some() || !(is_over || (parted && played));
            places.extend(self.members.all().iter().map(|member| PlaceRow {
                player: member.id(),
                nickname: member.nickname.clone(),
                is_offered: offered(member.parted),
            }));
        }
        let on_podium = self.scoreboard.podium().into_iter().map(|row| row.player.id);
        RoomRow {
            config: self.schedule.config().clone(),
            party: serde_json::to_string(&self).expect("a party is plain data"),
            places,
            mentioned: on_podium.chain(self.members.removed().iter().map(|it| it.id())).collect(),
            played,
            club: self.club.name().cloned(),
            evening: self.finished_evening(),
            achievements: self.achievements(),
            unfinished,
        }
    }

    fn finished_evening(&self) -> Option<EveningRow> {
        let evening = Some(self.scoreboard.evening()).filter(|evening| evening.finished)?;
        let place = |Ranked { rank, player, tally }| EveningPlace {
            rank,
            player,
            points: tally.points,
            wins: tally.wins,
            legs: tally.legs,
        };
        Some(EveningRow {
            number: evening.number,
            day: evening.day_in(&self.club.zone()),
            legs: self.scoreboard.legs.all().to_vec(),
            places: self.scoreboard.podium().into_iter().map(place).collect(),
        })
    }

    /// What the evening has earned people so far.
    fn achievements(&self) -> Vec<(PlayerId, &'static Achievement)> {
        let (podium, mut earned) = (self.scoreboard.podium(), Vec::new());
        for member in self.members.all() {
            let night = NightOut {
                is_finished: self.scoreboard.evening().finished,
                people: podium.len(),
                rank: match podium.iter().find(|row| row.player.id == member.id()) {
                    Some(row) => row.rank,
                    None if podium.is_empty() => 0,
                    None => continue,
                },
                has_real_win: member.tally.has_real_win,
                won_tournament: member.tally.has_real_title,
            };
            earned.extend(night.achievements().into_iter().map(|it| (member.id(), it)));
        }
        earned
    }
}

pub fn gone(id: PlayerId) -> Player {
    Player { name: SeatHolder::Gone.name(), ..Player::guest(id) }
}
