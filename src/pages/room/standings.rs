//! A private room between its matches: who is there, how the evening stands, and what is next.

use crate::{
    hub::{RoomSession, Visitor, clubs},
    pages::{
        Block, JoinDetails, Lineup, Offer, People, RoomStatus, Tone, TournamentSummary,
        evening::{describe_tables, describe_winners},
    },
    rooms::{Phase, Play, RoomState, RoomTournament, RoomView, Verb},
};

/// The tournament that is under way, or that was the last thing played.
fn tournament_on_show(room: &RoomState) -> Option<&RoomTournament> {
    let tournament = room.tournament.as_ref()?;
    let was_last =
        room.tables.last().is_some_and(|table| tournament.pairing_of(table.id).is_some());
    (was_last || !tournament.progress().is_finished()).then_some(tournament)
}

fn status(view: &RoomView) -> RoomStatus {
    let (room, mut status) = (&view.room, RoomStatus::of(view));
    if let Some(tournament) = tournament_on_show(room)
        && !tournament.is_running()
        && room.phase == Phase::Between
        && !room.next.was_stopped
    {
        status.news.push(describe_winners(tournament));
    }
    let waits_for_viewer =
        view.allows(Verb::Start) && room.phase != Phase::Playing && room.waits.starts_at.is_none();
    status.prompt = waits_for_viewer.then_some(Offer::primary(""));
    status
}

/// How the last game came out, at all of its tables.
fn last_result(session: &RoomSession) -> Vec<String> {
    let RoomView { room, play, .. } = session.view();
    if let Some(line) = describe_tables(room) {
        return vec![line];
    }
    play.iter().flat_map(|play| session.ruleset(play).recap(&play.scene)).collect()
}

pub fn blocks(session: &RoomSession, visitor: &Visitor) -> Vec<Block> {
    let (view, room) = (session.view(), &session.view().room);
    let mut blocks = vec![Block::Invitation(JoinDetails::to(view, visitor))];
    if let Some(tournament) = tournament_on_show(room) {
        blocks.push(Block::Tournament(TournamentSummary::of(tournament, view.you.id)));
    } else {
        blocks.extend(
            last_result(session).into_iter().map(|line| Block::Text(Tone::Triumph.line(line))),
        );
        let own = view.play.iter().flat_map(Play::result_in_sentences);
        let notes = own.chain(People::of(view).tie_break());
        blocks.extend(notes.map(|line| Block::Text(Tone::Quiet.line(line))));
        blocks.push(Block::Lineup(Lineup::of(session, visitor)));
    }
    if let Some(next) = room.next_evening.as_ref().filter(|_| room.phase != Phase::Between) {
        let line = clubs::next_in_brief(visitor, next);
        blocks.push(Block::Text(Tone::Gold.line(line)));
    }
    blocks.extend([Block::People(People::of(view)), Block::Status(status(view))]);
    blocks
}
