//! What a room stores, and what follows once it is stored.

use super::{
    evening::{Ranked, standings},
    event::Effect,
    format::Format,
    live::Live,
    party::Party,
    state::Room,
    table::Table,
};
use crate::{
    base::{PlayerId, Timestamp},
    engine::{Achievement, MatchId, milestones::NightOut},
    store::{ClubRow, EveningPlace, EveningRow, News, RoomRow, RoomSave},
};

fn count_in(party: &mut Party, live: &Live, now: Timestamp) {
    let Some(outcome) = live.outcome() else { return };
    let format = Format::of(&party.config);
    format.end_match(party, outcome, |seat| live.player_in(seat));
    if format == Format::Friends {
        party.count_points(outcome, |seat| live.player_in(seat), now);
        for &seat in &outcome.winners {
            if let Some(winner) = live.player_in(seat)
                && outcome.was_really_played_by(seat)
                && !live.someone_removed
            {
                party.note_real_win(live.id, winner);
            }
        }
        party.count_in_contest(live.id, outcome);
    }
}

fn club_row(party: &Party) -> Option<ClubRow> {
    let mut evening = None;
    if party.evening.finished {
        let place = |Ranked { rank, member }| {
            let (points, wins) = (member.tally.points, member.tally.wins);
            EveningPlace { rank, player: member.player.clone(), points, wins }
        };
        let places = standings(&party.members, &party.evening).into_iter().map(place).collect();
        let (number, day) = (party.evening.number, party.evening.last_result.day());
        evening = Some(EveningRow { number, day, places });
    }
    Some(ClubRow { name: party.club.clone()?, evening })
}

fn night_achievements(party: &Party) -> Vec<(PlayerId, &'static Achievement)> {
    let mut rows = standings(&party.members, &party.evening);
    rows.retain(|row| row.member.tally.matches > 0);
    let mut earned = Vec::new();
    for &Ranked { rank, member } in &rows {
        let night = NightOut {
            is_finished: party.evening.finished,
            people: rows.len(),
            rank,
            has_real_win: member.tally.has_real_win,
            won_tournament: member.tally.has_real_title,
        };
        earned.extend(
            night.achievements().into_iter().map(|achievement| (member.player.id, achievement)),
        );
    }
    earned
}

impl Room {
    /// The party as it will be once the matches that are ending have been stored with it.
    fn room_row(&self) -> RoomRow {
        let mut party = self.party.clone();
        for table in &self.tables.0 {
            if let Table::Ending(live) = table {
                count_in(&mut party, live, self.now.date);
            }
        }
        party.matches = self.tables.matches().map(|live| live.id).collect();
        if !self.format().remembers_members() {
            party.members.clear();
        }
        let played = party.round > 0 || party.last_match.is_some();
        let unfinished =
            self.tables.matches().find(|live| live.outcome().is_none()).map(|live| live.id);
        let mut places = Vec::new();
        if party.config.access.is_private() {
            let offered = |parted: bool| !parted || !played || unfinished.is_some();
            places.extend(
                party.members.iter().map(|member| (member.player.id, offered(member.parted))),
            );
        }
        RoomRow {
            game: party.config.game.clone(),
            title: party.config.title.clone(),
            party: serde_json::to_string(&party).expect("a party is plain data"),
            places,
            played,
            club: club_row(&party),
            achievements: night_achievements(&party),
            unfinished,
        }
    }

    pub(super) fn save_if_due(&mut self) {
        let now = self.now.instant;
        if self.audience.viewers.is_empty() && self.saver.trouble.is_none() {
            self.saver.hurry();
        }
        if self.saver.must_hurry(now) {
            self.effects.push(Effect::HurrySave);
        }
        // A match that is about to start can share the commit.
        if self.tables.is_one_starting() {
            return;
        }
        let Some(urgency) = self.saver.begin(now) else { return };
        let ending = self.tables.0.iter().any(|table| matches!(table, Table::Ending(_)));
        let room =
            (std::mem::take(&mut self.saver.party_changed) || ending).then(|| self.room_row());
        let unfinished = self.tables.0.iter_mut().filter(|table| !table.is_over());
        let progress =
            unfinished.filter_map(Table::live_mut).map(|live| live.begin_save(now)).collect();
        let save = RoomSave { code: self.code, room, progress, given_up: self.given_up.clone() };
        self.given_up_in_save = self.given_up.len();
        self.effects.push(Effect::Save(save.into(), urgency));
    }

    pub(super) fn saved(&mut self, result: Result<Vec<(MatchId, News)>, String>) {
        let trouble = result.as_ref().err().cloned();
        if self.saver.trouble != trouble {
            (self.audience.changes.room, self.audience.changes.urgent) = (true, true);
        }
        if trouble.is_none() {
            self.given_up.drain(..std::mem::take(&mut self.given_up_in_save));
        }
        self.saver.end(trouble, self.now.instant);
        for at in 0..self.tables.0.len() {
            let Some(live) = self.tables.0[at].live_mut() else { continue };
            let (id, before) = (live.id, live.shown().map(|shown| shown.position.game.awaited()));
            let own_news = |all: &Vec<(MatchId, News)>| {
                all.iter()
                    .find(|(other, _)| *other == id)
                    .map(|(_, news)| news.clone())
                    .unwrap_or_default()
            };
            if !live.end_save(result.as_ref().ok().map(own_news)) {
                continue;
            }
            self.audience.changes.urgent = true;
            self.tables.0[at].update_phase();
            if before.is_none() {
                self.new_table_shown = true;
            }
            if self.tables.0[at].is_over() {
                self.match_stored_as_over(at);
            } else {
                self.alert_players(at, before);
            }
        }
    }

    fn match_stored_as_over(&mut self, at: usize) {
        if let Some(live) = self.tables.0[at].live() {
            count_in(&mut self.party, live, self.now.date);
        }
        for member in &self.party.members {
            if let Some(viewer) = member.viewer.and_then(|id| self.audience.viewers.get_mut(&id)) {
                viewer.is_idle = member.is_idle();
            }
        }
        self.starts_at = self.format().rest().map(|rest| self.now.instant + rest);
        self.audience.changes.room = true;
        self.effects.push(Effect::Finished);
    }
}
