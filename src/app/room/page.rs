//! A private room as a place: who is in it, how the evening stands, and what is next.

use super::{layout::status_line, people, tournament};
use crate::{
    base::{
        PlayerId,
        text::{counted, listed},
    },
    engine::{Fixture, RoomConfig},
    hub::{RoomSession, Visitor},
    pages::Placed,
    pages::room::evening::{EveningReport, describe_winners},
    render::terminal::{QrCode, podium},
    rooms::{Contest, Next, Phase, RoomState, Verb},
    ui::{
        Canvas, Hue, Ink,
        keys::CONFIRM,
        widgets::{shortened, width_of, wrapped},
    },
};

const SIDE_BY_SIDE_FROM: i32 = 68;
const NARROWEST_QR_CODE: i32 = 25;
const STANDINGS_WIDTH: i32 = 28;

pub struct RoomPage<'a> {
    session: &'a RoomSession,
    visitor: &'a Visitor,
    room: &'a RoomState,
    me: PlayerId,
}

/// The tournament that is under way, or that was the last thing played.
fn contest_on_show(room: &RoomState) -> Option<&Contest> {
    let contest = room.contest.as_ref()?;
    let was_last = room.tables.last().is_some_and(|table| contest.pairing_of(table.id).is_some());
    (was_last || !contest.tournament().is_finished()).then_some(contest)
}

impl<'a> RoomPage<'a> {
    pub fn of(session: &'a RoomSession, visitor: &'a Visitor) -> Self {
        Self { session, visitor, room: &session.view().room, me: visitor.id() }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let contest = contest_on_show(self.room);
        let is_gathering = self.room.phase == Phase::Gathering;
        let qr_width = if is_gathering { self.draw_qr_code(canvas) } else { 0 };
        let mut beside = canvas.part(0, 0, canvas.width - qr_width, canvas.height);
        let mut stage = beside.middle(104, 28);
        let is_wide = stage.width >= SIDE_BY_SIDE_FROM;
        let mut top = if is_gathering && !self.room.locked {
            self.draw_invitation(&mut stage)
        } else {
            self.draw_heading(&mut stage, true)
        };
        if contest.is_none() && !self.room.evening.finished {
            top = self.draw_recap(&mut stage, top);
        }
        let bottom = self.draw_status(&mut stage);
        let mut body = stage.rows(top, bottom - top);
        let (width, height) = (body.width, body.height);
        if !self.room.evening.finished && contest.is_none() {
            return self.draw_people_and_next(&mut body);
        }
        let side = if is_wide { (width / 3).max(STANDINGS_WIDTH) } else { 0 };
        let mut main = body.part(1, 0, width - side - 2, height - i32::from(!is_wide));
        match contest {
            Some(contest) if !self.room.evening.finished => {
                tournament::draw(&mut main, contest, self.me)
            }
            _ => self.draw_podium(&mut main),
        }
        if is_wide {
            people::draw_panel(&mut body.part(width - side, 0, side, height), self.room, self.me);
        } else {
            body.text(
                1,
                height - 1,
                &EveningReport::of(self.room).line(self.me, (width - 2).max(0) as usize),
                Ink::PLAIN,
            );
        }
    }

    /// At the right, if that leaves the rest its room. Returns the columns that it took.
    fn draw_qr_code(&self, canvas: &mut Canvas) -> i32 {
        let link = self.visitor.house().address.join_link(self.room.code);
        let spare = canvas.width - SIDE_BY_SIDE_FROM;
        let Some(code) =
            link.filter(|_| spare > NARROWEST_QR_CODE).and_then(|link| QrCode::of(&link))
        else {
            return 0;
        };
        let width = spare.min(code.size().0 + 2);
        let mut place = canvas.part(canvas.width - width, 0, width, canvas.height);
        if !code.fits(&place) {
            return 0;
        }
        code.draw(&mut place);
        width
    }

    /// The room's name, and its sign if it is locked. Returns the row after it.
    fn draw_heading(&self, canvas: &mut Canvas, with_join_line: bool) -> i32 {
        let name = match &self.room.club {
            Some(club) => format!("{club} · room {}", self.room.code),
            None => format!("Room {}", self.room.code),
        };
        let sign = if self.room.locked { " LOCKED " } else { "" };
        let spans = [(&*name, Ink::BOLD), (" ", Ink::PLAIN), (sign, Hue::Red.fill().bold())];
        if !with_join_line {
            canvas.centred_spans(0, &spans);
            return 1;
        }
        let (x, line) =
            (canvas.spans(1, 0, &spans), self.visitor.house().address.join_line(self.room.code));
        if x + width_of(&line) + 2 <= canvas.width && !self.room.locked {
            canvas.text(canvas.width - width_of(&line) - 1, 0, &line, Ink::QUIET);
        }
        1
    }

    /// Before the first match, the code and the line to send matter most.
    fn draw_invitation(&self, canvas: &mut Canvas) -> i32 {
        let mut y = self.draw_heading(canvas, false);
        let sign = match canvas.height {
            24.. => 5,
            17.. if canvas.width >= SIDE_BY_SIDE_FROM || self.room.people.len() <= 4 => 3,
            _ => 0,
        };
        if sign > 0 {
            canvas.rows(y, sign).large(&self.room.code.to_string(), Hue::Gold.ink());
            y += sign + i32::from(sign > 3);
        }
        let address = &self.visitor.house().address;
        let link = address.join_link(self.room.code);
        let what = if link.is_some() { "either of these" } else { "this line" };
        canvas.centred(y, &format!("Send your friends {what}:"), Ink::PLAIN);
        y += 1;
        for line in link.into_iter().chain([address.join_line(self.room.code)]) {
            y = canvas.centred_paragraph(y, &line, Ink::FOCUS);
        }
        y
    }

    fn draw_recap(&self, canvas: &mut Canvas, mut y: i32) -> i32 {
        if let Some(play) = &self.session.view().play {
            for line in self.session.variant(play).narrator.recap(&play.scene) {
                canvas.centred(y, &shortened(&line, canvas.width), Ink::WIN);
                y += 1;
            }
        }
        y
    }

    /// People take whatever width they need, and what is next gives way to them.
    fn draw_people_and_next(&self, canvas: &mut Canvas) {
        let (width, height) = (canvas.width, canvas.height);
        let (count, per_column) = (people::rows(self.room).len() as i32, (height - 2).max(1));
        let split = match (count + per_column - 1) / per_column {
            _ if width < SIDE_BY_SIDE_FROM => width,
            ..=1 => width * 9 / 20,
            2 => width * 3 / 5,
            _ => width,
        };
        if split < width {
            people::draw_panel(&mut canvas.part(0, 0, split, height), self.room, self.me);
            return self.draw_next(&mut canvas.part(split, 0, width - split, height));
        }
        people::draw_panel(&mut canvas.rows(0, height - 1), self.room, self.me);
        if let Some(next) = self.next() {
            let label = self.visitor.catalog().label(&next);
            canvas.centred_spans(height - 1, &[("Next: ", Ink::QUIET), (&label, Ink::BOLD)]);
        }
    }

    fn next(&self) -> Option<Fixture> {
        match &self.room.next {
            Next::Listed(fixture) => Some(fixture.clone()),
            Next::Current => Some(Fixture { config: self.room.config.clone(), tournament: None }),
            Next::Podium => None,
        }
    }

    /// What is still to be played at a game night, with a game that the host has switched to first.
    fn playlist(&self) -> Option<Vec<Fixture>> {
        let switched_to = self.next().filter(|_| self.room.next == Next::Current);
        Some(
            switched_to.into_iter().chain(self.room.playlist.as_deref()?.iter().cloned()).collect(),
        )
    }

    fn draw_next(&self, canvas: &mut Canvas) {
        if let Some(fixtures) = self.playlist() {
            return self.draw_playlist(canvas, &fixtures);
        }
        let (config, mut panel) = (&self.room.config, canvas.panel("Next"));
        let label = self.next().map(|next| self.visitor.catalog().label(&next));
        panel.text(0, 0, &label.unwrap_or_default(), Ink::BOLD);
        let settings = self.visitor.catalog().describe_settings(&RoomConfig::clone(config).into());
        let y = settings.map_or(1, |settings| panel.paragraph(1, &settings, Ink::QUIET));
        if self.room.players().count() > config.most_people {
            let seated = listed(
                self.room.players().take(config.most_people).map(|member| &member.player.name),
            );
            let advice = if config.is_for_two() {
                "A tournament seats everyone."
            } else {
                "The host can choose who."
            };
            panel.paragraph(y + 1, &format!("{seated} play. {advice}"), Ink::PLAIN);
        }
    }

    fn draw_playlist(&self, canvas: &mut Canvas, fixtures: &[Fixture]) {
        let Some(next) = fixtures.first() else {
            return canvas.panel("Next").empty_state("That was the last game. The podium is next.");
        };
        let mut panel = canvas
            .panel(&format!("Next: about {}", counted(self.session.minutes(fixtures), "minute")));
        panel.text(
            0,
            0,
            &shortened(&format!("► {}", self.visitor.catalog().label(next)), panel.width),
            Ink::FOCUS,
        );
        let mut y = 1;
        if let Some(settings) = self.visitor.catalog().describe_settings(next) {
            y = panel.part(2, 0, panel.width - 2, 4).paragraph(1, &settings, Ink::QUIET).min(4);
        }
        for (at, fixture) in fixtures.iter().enumerate().skip(1) {
            let left = fixtures.len() - at;
            if y >= panel.height - 1 && left > 1 {
                panel.text(2, y, &format!("and {left} to follow"), Ink::QUIET);
                break;
            }
            panel.text(
                2,
                y,
                &shortened(&self.visitor.catalog().label(fixture), panel.width - 2),
                Ink::PLAIN,
            );
            y += 1;
        }
    }

    fn draw_podium(&self, canvas: &mut Canvas) {
        let report = EveningReport::of(self.room);
        let y =
            canvas.centred_paragraph(i32::from(canvas.height >= 15), &report.verdict(), Ink::WIN);
        let placed = |rank| {
            let level: Vec<_> = report.rows.iter().filter(|row| row.rank == rank).collect();
            Some(Placed {
                names: level.iter().map(|row| row.player.name.clone()).collect(),
                score: counted(level.first()?.tally.points, "point"),
                is_own: level.iter().any(|row| row.player.id == self.me),
            })
        };
        let rows = (canvas.height - y - 7).clamp(5, 12);
        podium::draw(&mut canvas.rows(y + 1, rows), &[1, 2, 3].map(placed));
        report
            .highlights(self.visitor.catalog())
            .iter()
            .fold(y + rows + 2, |y, line| canvas.centred_paragraph(y, line, Ink::PLAIN));
    }

    /// At the foot. Returns its first row.
    fn draw_status(&self, stage: &mut Canvas) -> i32 {
        let view = self.session.view();
        let mut status = status_line(&mut stage.rows(stage.height - 2, 2), view);
        if let Some(contest) = contest_on_show(self.room)
            && !contest.is_running()
            && self.room.phase == Phase::Between
        {
            status = format!("{} {status}", describe_winners(contest));
        }
        let with_key = format!("{status} Press {}.", stage.key_for(CONFIRM));
        if view.allows(Verb::Start)
            && self.room.phase != Phase::Playing
            && self.room.starts_at.is_none()
            && width_of(&with_key) <= stage.width
        {
            status = with_key;
        }
        let top = stage.height - wrapped(&status, stage.width).len() as i32;
        stage.centred_paragraph(top, &status, Ink::WIN);
        top
    }
}
