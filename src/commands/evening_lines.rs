//! A game night in plain lines.

use std::sync::Arc;

use crate::{
    base::text::{counted, listed},
    engine::TournamentFormat,
    hub::{RoomSession, Visitor, clubs},
    kit::Catalog,
    pages::room::{
        People,
        evening::{
            EveningReport, describe_decision, describe_round, describe_tables, describe_winners,
            tournament_title,
        },
    },
    rooms::{Contest, RoomState, RoomView},
};

pub fn standings(view: &RoomView, catalog: &Catalog) -> Vec<String> {
    let room = &view.room;
    match room.evening {
        _ if !room.config.access.is_private() => {
            vec!["Only a private room keeps standings.".into()]
        }
        evening if evening.finished => EveningReport::of(room).summary(catalog),
        _ => People::of(view).sentences(),
    }
}

pub fn tournament(room: &RoomState) -> Vec<String> {
    let Some(contest) = &room.contest else {
        return vec!["There is no tournament. The host starts one with: tournament round-robin, knockout or winner-stays.".into()];
    };
    let tournament = contest.tournament();
    let mut lines = vec![format!("{}.", tournament_title(contest))];
    for round in tournament.pairings.chunk_by(|a, b| a.round == b.round) {
        let results =
            listed(round.iter().filter_map(|pairing| describe_decision(contest, pairing)));
        if !results.is_empty() {
            lines.push(format!("Round {}: {results}.", round[0].round));
        }
    }
    lines.push(if tournament.is_finished() {
        describe_winners(contest)
    } else {
        describe_round(contest)
    });
    if tournament.format == TournamentFormat::WinnerStays && !tournament.is_finished() {
        lines.push(format!(
            "The queue: {}.",
            listed(tournament.queue.iter().map(|&at| contest.name(at)))
        ));
    }
    lines
}

pub fn playlist(session: &RoomSession, visitor: &Visitor) -> Vec<String> {
    let Some(fixtures) =
        session.view().room.playlist.clone().filter(|fixtures| !fixtures.is_empty())
    else {
        return vec!["Nothing is on the playlist.".into()];
    };
    let entries = (1..)
        .zip(fixtures.iter())
        .map(|(number, fixture)| format!("{number}. {}", visitor.catalog().label(fixture)));
    let heading = format!("Playlist, about {}:", counted(session.minutes(&fixtures), "minute"));
    [heading].into_iter().chain(entries).collect()
}

pub fn next_evening(view: &RoomView, visitor: &Visitor) -> Vec<String> {
    let Some(next) = &view.room.next_evening else { return vec!["No next evening is set.".into()] };
    let link = view.code().and_then(|code| clubs::calendar_link(visitor, code));
    let mut lines = clubs::describe(visitor, next);
    lines.extend(link.map(|link| format!("For your calendar: {link}")));
    lines
}

/// Whether the playlist is read out: to a newcomer, and after the host's edits. It would be too long
/// at every arrival, and the host may be typing one of its numbers.
pub fn lists_playlist(old: Option<&RoomView>, room: &RoomState) -> bool {
    let is_edited = old.is_none_or(|RoomView { room: before, .. }| {
        before.playlist != room.playlist
            && before.players().count() == room.players().count()
            && Arc::ptr_eq(&before.config, &room.config)
    });
    room.playlist.is_some() && is_edited && !room.evening.finished && !room.is_closing
}

/// Results at other tables, and then the next round or the winner.
fn contest_changes(old: Option<&Contest>, new: &Contest, view: &RoomView) -> Vec<String> {
    let (pairings, mut lines) = (&new.tournament().pairings, Vec::new());
    let old = old.filter(|old| old.tournament().is_finished() <= new.tournament().is_finished());
    let earlier = old.map_or(&[][..], |old| &old.tournament().pairings);
    let on_show = view.play.as_ref().map(|play| play.id);
    for (at, pairing) in pairings.iter().enumerate() {
        let is_news =
            old.is_some() && earlier.get(at).is_none_or(|before| before.decision.is_none());
        if is_news && pairing.match_id != on_show {
            lines.extend(describe_decision(new, pairing).map(|decision| decision + "."));
        }
    }
    if !new.tournament().is_finished() && pairings.len() > earlier.len() {
        lines.push(describe_round(new));
    } else if new.tournament().is_finished()
        && old.is_some_and(|old| !old.tournament().is_finished())
    {
        lines.push(describe_winners(new));
    }
    lines
}

/// What has changed in the evening since `old`, or what a newcomer should know of it.
pub fn changes(old: Option<&RoomView>, session: &RoomSession, visitor: &Visitor) -> Vec<String> {
    let (view, mut lines) = (session.view(), Vec::new());
    let (room, before) = (&view.room, old.map(|old| &old.room));
    let earlier = before.map(|room| room.evening).unwrap_or_default();
    let has_new_result = room.evening.matches > 0
        && (earlier.number, earlier.matches) != (room.evening.number, room.evening.matches);
    let own_has_ended = view.finished_match().is_some()
        && old.and_then(RoomView::finished_match) != view.finished_match();
    if room.evening.finished && !earlier.finished {
        lines.extend(EveningReport::of(room).summary(visitor.catalog()));
    } else if has_new_result
        && (own_has_ended || old.is_none() || room.tables_in_play().next().is_none())
    {
        let is_game_over = room.contest.is_none() && room.tables_in_play().next().is_none();
        lines.extend(describe_tables(room).filter(|_| is_game_over));
        lines.push(format!("Standings: {}.", People::of(view).line(usize::MAX)));
    }
    if let Some(contest) = &room.contest {
        lines.extend(contest_changes(before.and_then(|room| room.contest.as_ref()), contest, view));
    }
    if let Some(club) = &room.club
        && before.is_none_or(|before| before.club != room.club)
    {
        lines.push(format!("This room is the club {club}."));
    }
    if before.map_or(room.next_evening.is_some(), |it| it.next_evening != room.next_evening) {
        lines.extend(next_evening(view, visitor));
    }
    if before.is_some_and(|it| it.is_relaxed) != room.is_relaxed {
        lines.push(format!(
            "The timers are {}.",
            if room.is_relaxed { "relaxed" } else { "normal" }
        ));
    }
    if before.map_or(0, |it| it.displays) != room.displays {
        lines.push(format!("The room is shown on {}.", counted(room.displays, "display")));
    }
    let players = room.players().count();
    if lists_playlist(old, room) {
        lines.extend(playlist(session, visitor));
    } else if before
        .is_some_and(|it| it.playlist != room.playlist && it.players().count() != players)
    {
        lines.push(format!(
            "The playlist now suits {}: playlist shows it.",
            counted(players, "player")
        ));
    }
    lines
}
