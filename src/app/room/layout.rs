//! Shares the screen between the match, the people and the chat.

use ratatui::layout::Rect;
use tokio::time::Instant;

use super::{RoomScreen, page::RoomPage, people, score_card, waiting};
use crate::{
    app::chrome::HEADER,
    engine::Access,
    pages::room::evening::EveningReport,
    rooms::{RoomState, RoomView},
    ui::{
        Canvas, Hue, Ink,
        widgets::{shortened, width_of, wrapped},
    },
};

const SIDE_PANEL_FROM: i32 = 116;
const NARROWEST_SIDE_PANEL: i32 = 24;
const MOST_CHAT_ROWS: i32 = 5;

/// Where the room's own parts were last drawn.
#[derive(Default)]
pub(super) struct Areas {
    chat: Rect,
    people: Rect,
    notice: Rect,
}

fn head_to_head(room: &RoomState) -> Option<String> {
    let [first, second] = &room.people[..] else { return None };
    let rivals = matches!(room.config.access, Access::Friends | Access::Queue(_));
    (rivals && first.wins + second.wins > 0).then(|| {
        format!(
            "Wins: {} {} - {} {}",
            first.player.name, first.wins, second.wins, second.player.name
        )
    })
}

/// The room's status, with any countdown in it kept running on that row.
pub(super) fn status_line(row: &mut Canvas, view: &RoomView) -> String {
    match view.room.starts_at {
        Some(at) => {
            view.status_counting(row.countdown(at.saturating_duration_since(Instant::now()), true))
        }
        None => view.status(),
    }
}

impl RoomScreen {
    pub(super) fn lay_out(&mut self, canvas: &mut Canvas) {
        let room = self.session.view().room.clone();
        let social =
            !room.config.access.is_solo() || room.chat.last_number() > 0 || self.chat.is_open();
        let side = if social { self.side_panel_width(canvas) } else { 0 };
        let width = canvas.width - side;
        let on_page = self.is_on_page();
        let wanted = match self.game_in_sight().map(|(game, scene)| game.needs(scene, width)) {
            _ if self.top_ten.is_some() => 21,
            Some(needs) => needs.comfortable_height,
            None if on_page && canvas.height >= 21 => 18,
            None => 16,
        };
        let mut spare = (canvas.height - wanted).max(0);
        let mut claim = |rows: i32| {
            let rows = rows.min(spare);
            spare -= rows;
            rows
        };
        let notice_rows = claim((!on_page).into());
        let shows_points =
            !on_page && room.evening.matches > 0 && self.session.view().finished_match().is_some();
        let points_rows = claim(shows_points.into());
        let chat_rows = claim(if social && side == 0 { MOST_CHAT_ROWS } else { 0 });
        let height = canvas.height - notice_rows - points_rows - chat_rows;
        self.draw_main(&mut canvas.part(0, 0, width, height));
        // With no row of its own, only the reason for a halt may cover the game.
        if notice_rows > 0 || room.halt.is_some() {
            let mut row = canvas.part(0, height + notice_rows - 1, width, 1);
            self.areas.notice = row.area();
            self.draw_notice(&mut row);
        }
        if points_rows > 0 {
            let label = "Standings: ";
            let points = EveningReport::of(&room)
                .line(self.visitor.id(), (width - width_of(label)).max(0) as usize);
            let line = format!("{label}{points}");
            canvas.part(0, height + notice_rows, width, 1).centred(0, &line, Ink::BOLD);
        }
        self.chat_in_sight = side + chat_rows > 0;
        if side > 0 {
            let listed = (room.people.len() + room.spectators.len()) as i32;
            let rows = if on_page { 0 } else { (listed + 2).min(canvas.height / 3) };
            self.areas.people = canvas.locate(width, 0, side, canvas.height);
            self.areas.chat = canvas.locate(width, rows, side, canvas.height - rows);
            people::draw_panel(&mut canvas.part(width, 0, side, rows), &room, self.visitor.id());
            self.chat.draw(
                &mut canvas.part(width, rows, side, canvas.height - rows).panel("Chat"),
                &room.chat,
                &self.visitor,
            );
        } else {
            let rows = chat_rows.max(self.chat.is_open().into());
            let mut strip = canvas.part(1, canvas.height - rows, width - 2, rows);
            (self.areas.chat, self.areas.people) = (strip.area(), Rect::ZERO);
            self.chat.draw(&mut strip, &room.chat, &self.visitor);
        }
        self.won_at.into_iter().for_each(|at| canvas.flourish(at.elapsed()));
        self.draw_menu(canvas);
        let question = match self.question() {
            _ if self.is_leaving => "Leave? The match goes on without you.".into(),
            Some(question) if self.menu.is_none() && !self.chat.is_open() => question.text,
            _ => return,
        };
        let lines = wrapped(&question, canvas.width);
        let mut strip =
            canvas.rows(canvas.rows_in_sight() - lines.len() as i32, lines.len() as i32);
        strip.fill(" ", Hue::Orange.fill());
        strip.centred_paragraph(0, &question, Hue::Orange.fill().bold());
    }

    /// The parts that differ, if all that has happened in a hall is people coming, going and talking.
    pub(super) fn changes_in_hall(&self, old: &RoomView) -> Option<Vec<Rect>> {
        let (new, areas) = (self.session.view(), &self.areas);
        let outward = |view: &RoomView| {
            (view.room.halt.clone(), view.room.starts_at, view.is_idle, view.you.clone())
        };
        if !new.room.config.access.is_hall() || outward(old) != outward(new) {
            return None;
        }
        let mut parts = vec![areas.people];
        if old.room.chat.last_number() != new.room.chat.last_number() {
            parts.push(areas.chat);
        }
        if (old.room.people.len(), old.room.watchers) != (new.room.people.len(), new.room.watchers)
        {
            parts.push(HEADER);
        }
        if new.play.as_ref()?.scene.own.is_none() {
            parts.push(areas.notice);
        }
        Some(parts)
    }

    fn side_panel_width(&self, canvas: &Canvas) -> i32 {
        let usual = (canvas.width / 4).clamp(32, 40);
        let (width, height) = (canvas.width - NARROWEST_SIDE_PANEL, canvas.height - 2);
        match &self.game {
            _ if canvas.width < SIDE_PANEL_FROM => 0,
            // While people gather, the QR code has the better claim to the space.
            None if canvas.width < SIDE_PANEL_FROM + usual
                && self.visitor.house().address.public_url.is_some() =>
            {
                0
            }
            Some((_, game)) if let Some(scene) = self.session.scene() => {
                usual.min(canvas.width - (game.needs(scene, width).ideal_width)(width, height))
            }
            _ => usual,
        }
    }

    fn draw_main(&mut self, canvas: &mut Canvas) {
        if self.is_on_page() {
            return RoomPage::of(&self.session, &self.visitor).draw(canvas);
        }
        match (&mut self.game, &self.session.view().play, &self.top_ten) {
            (_, Some(play), Some(top_ten)) => {
                score_card::draw(canvas, play, top_ten, &self.visitor)
            }
            (Some((_, game)), Some(play), _) => game.draw(canvas, &play.scene),
            _ => waiting::draw(canvas, &self.session, &self.visitor),
        }
    }

    /// One line about the room itself: why it has stopped, or what comes next.
    fn draw_notice(&self, row: &mut Canvas) {
        let (view, room) = (self.session.view(), &self.session.view().room);
        if row.is_hidden() {
            return;
        } else if room.halt.is_some() {
            row.fill(" ", Hue::Orange.fill());
            return row.centred(0, &shortened(&view.status(), row.width), Hue::Orange.fill());
        }
        let (Some(play), None, false) = (&view.play, &self.top_ten, self.is_on_page()) else {
            return;
        };
        let mut parts: Vec<String> = play.news().map(String::from).collect();
        if play.scene.outcome.is_none() {
            parts.extend(play.scene.friendly.map(String::from));
        }
        // Alone, the board and the footer say all that there is to say.
        if view.is_status_news() && !room.config.access.is_solo() {
            parts.push(status_line(row, view));
        }
        let fits = |parts: &[String]| width_of(&parts.join("  ")) <= row.width;
        // What comes next matters more than what the last match changed, and the tally least.
        while parts.len() > 1 && !fits(&parts) {
            parts.remove(0);
        }
        if let Some(tally) = head_to_head(room) {
            parts.push(tally);
            if !fits(&parts) {
                parts.pop();
            }
        }
        if !parts.is_empty() {
            row.centred(0, &parts.join("  "), Hue::Gold.ink());
        }
    }
}
