//! Both sides of a room's page at once, for plain lines, which cannot turn from a match to the standings.

use super::finale::Playing;
use crate::{
    hub::{RoomSession, Visitor, clubs, today},
    pages::{
        Block, JoinDetails, Lineup, MatchBoard, Page, People, RoomStatus, Tone, TournamentSummary,
        evening::describe_tables,
    },
    rooms::{NextStep, RoomView, Status, Verb},
};

pub fn next_evening(view: &RoomView, visitor: &Visitor) -> Vec<String> {
    let Some(next) = &view.room.next_evening else { return vec!["No next evening is set.".into()] };
    let link = view.code().and_then(|code| clubs::calendar_link(visitor, code));
    let mut lines = clubs::describe(visitor, next);
    lines.extend(link.map(|link| format!("For your calendar: {link}")));
    lines
}

pub fn board(session: &RoomSession) -> Option<Block> {
    let play = session.view().play.as_ref()?;
    Some(Block::Board(MatchBoard::new(play.id, session.ruleset(play), play.scene.clone())))
}

fn status(session: &RoomSession, visitor: &Visitor) -> RoomStatus {
    let view = session.view();
    let mut status = RoomStatus { is_halt: view.is_halted(), ..RoomStatus::default() };
    if view.is_status_news() {
        status.text = Some(Status::of(view));
        let is_possible =
            |step: &NextStep| *step != NextStep::PlayBot || session.pastime().is_some();
        status.next_step = view.next_step().filter(is_possible);
    }
    if let Some(play) = &view.play {
        status
            .news
            .extend(play.scene.friendly.filter(|_| play.scene.outcome.is_none()).map(String::from));
        status.news.extend(play.result_in_sentences());
        status.news.extend(play.earned().map(|achievement| achievement.announcement()));
        status.news.extend(today::share(visitor, play).map(|lines| format!("To share:\n{lines}")));
    }
    let (room, people) = (&view.room, People::of(view));
    if people.has_points() && !room.evening.finished && session.is_between_matches() {
        let is_game_over = room.tournament.is_none() && room.tables_in_play().next().is_none();
        status.news.extend(describe_tables(room).filter(|_| is_game_over));
        status.standings = Some(people);
    }
    status
}

pub fn whole_page(session: &RoomSession, visitor: &Visitor) -> Page {
    let (view, room) = (session.view(), &session.view().room);
    let (text, mut blocks) = (|text| Block::Text(Tone::Plain.line(text)), Vec::new());
    if room.is_private() {
        blocks.push(Block::Invitation(JoinDetails::to(view, visitor)));
    }
    if let Some(line) = visitor.rejoin_line() {
        let advice = format!("If you are cut off, this secret line gets your seat back: {line}");
        blocks.push(text(advice));
    }
    blocks.push(Block::People(People::of(view)));
    blocks.extend(board(session));
    blocks.push(Block::Status(status(session, visitor)));
    if let Some(finale) = Playing::default().block(session) {
        blocks.push(Block::Finale(finale.into()));
        if !view.spectator {
            let command = format!("recap {code}", code = room.code);
            blocks.push(text(format!("To keep the evening as a file, run the command: {command}")));
        }
        if view.allows(Verb::SameAgain) {
            blocks.push(text("Same again next week? Type schedule again.".into()));
        }
    }
    let tournament = room.tournament.as_ref().map(|it| TournamentSummary::of(it, view.you.id));
    blocks.extend(tournament.map(Block::Tournament));
    if room.club.is_some() {
        blocks.extend(next_evening(view, visitor).into_iter().map(text));
    }
    if room.next.playlist.is_some() && !room.evening.finished && !room.waits.is_closing {
        blocks.push(Block::Lineup(Lineup::of(session, visitor)));
    }
    let game = visitor.catalog().name(&room.config.game);
    Page::new(format!("{game}: {title}", title = session.title()), "", blocks)
}
