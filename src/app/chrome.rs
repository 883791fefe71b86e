//! What surrounds every screen: the header, the footer, and the help.

use std::time::Duration;

use serde::Serialize;
use tokio::time::Instant;

use super::{help, reminder::Reminder};
use crate::{
    base::RoomCode,
    hub::Visitor,
    render::{
        terminal::{self, Areas, needs},
        view::PageView,
    },
    rooms::Invitation,
    term::Key,
    ui::{
        Canvas, Controls, Hue, Ink, Press,
        keys::{ACCEPT, DECLINE, EVERYWHERE, RETURN},
        rows_of, shortened, width_of,
    },
};

const SEPARATOR: &str = " · ";
const SIDE_WIDTH: i32 = 17;
const FEWEST_TITLE_COLUMNS: i32 = 24;
const ALERT_LIFE: Duration = Duration::from_secs(30);
const INVITATION_LIFE: Duration = Duration::from_secs(120);

/// Why a player is being called.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AlertKind {
    Turn,
    Mention,
    Invitation,
}

impl AlertKind {
    /// These go to the system's notifications, so they hold nothing that a player wrote.
    pub fn words(self) -> &'static str {
        match self {
            Self::Turn => "It is your turn in the arcade",
            Self::Mention => "Someone has mentioned you in the arcade",
            Self::Invitation => "You are invited to a game in the arcade",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum ToastKind {
    /// It is about the last key, so the next one clears it.
    Refusal,
    /// What has just been done.
    Done,
    Notice,
    /// From elsewhere, so a change of page does not outdate it.
    News,
    /// Calls the player to their match in that room.
    Alert(RoomCode),
}

impl ToastKind {
    fn hue(self) -> Hue {
        match self {
            Self::Refusal => Hue::Red,
            Self::Done => Hue::Green,
            Self::Notice | Self::News => Hue::Gold,
            Self::Alert(_) => Hue::Orange,
        }
    }
}

struct Toast {
    text: String,
    kind: ToastKind,
    until: Instant,
}

#[derive(Default)]
pub struct Chrome {
    toast: Option<Toast>,
    pub invitation: Option<(Invitation, Instant)>,
    pub reminder: Option<Reminder>,
    /// How far the help is scrolled, while it is open.
    pub help: Option<usize>,
    /// Whether the last frame found the window too small.
    pub cramped: bool,
}

impl Chrome {
    pub fn toast(&self) -> Option<(&str, Hue)> {
        self.toast.as_ref().map(|toast| (&*toast.text, toast.kind.hue()))
    }

    /// All that is listened for, over this page.
    pub fn controls(&self, view: &PageView) -> Controls {
        if self.help.is_some() { help::controls() } else { view.controls() }.with(EVERYWHERE)
    }

    pub fn say(&mut self, text: impl ToString, kind: ToastKind) {
        let text = text.to_string();
        let life = match kind {
            ToastKind::Alert(_) => ALERT_LIFE,
            _ => Duration::from_millis(3000 + 60 * text.len() as u64),
        };
        self.toast = Some(match self.toast.take() {
            // News must not hide why the last key was refused.
            Some(old) if old.kind == ToastKind::Refusal && kind == ToastKind::News => {
                Toast { text: format!("{}. {text}", old.text), until: old.until + life, ..old }
            }
            _ => Toast { text, kind, until: Instant::now() + life },
        });
    }

    pub fn alert_for(&self) -> Option<RoomCode> {
        if let ToastKind::Alert(room) = self.toast.as_ref()?.kind { Some(room) } else { None }
    }

    pub fn drop_toast(&mut self) {
        self.toast = None;
    }

    pub fn covers_page(&self) -> bool {
        self.help.is_some() || self.cramped
    }

    /// Whether nothing of its own is drawn over any of the page.
    pub fn leaves_page_clear(&self) -> bool {
        !self.covers_page() && self.toast.is_none() && self.reminder.is_none()
    }

    pub fn turn_page(&mut self) {
        self.help = None;
        self.toast.take_if(|toast| toast.kind != ToastKind::News);
    }

    pub fn invite(&mut self, invitation: Invitation) {
        self.invitation = Some((invitation, Instant::now() + INVITATION_LIFE));
    }

    /// Returns whether a refusal was on show.
    pub fn clear_error(&mut self) -> bool {
        self.toast.take_if(|toast| toast.kind == ToastKind::Refusal).is_some()
    }

    pub fn next_expiry(&self) -> Option<Instant> {
        let toast = self.toast.as_ref().map(|toast| toast.until);
        let invitation = self.invitation.as_ref().map(|(_, until)| *until);
        let reminder = self.reminder.as_ref().and_then(|reminder| reminder.outdated_at);
        [toast, invitation, reminder].into_iter().flatten().min()
    }

    /// Returns whether anything went.
    pub fn expire(&mut self) -> bool {
        let now = Instant::now();
        self.toast.take_if(|toast| toast.until <= now).is_some()
            | self.invitation.take_if(|invitation| invitation.1 <= now).is_some()
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        view: &mut PageView,
        areas: &mut Areas,
        visitor: &Visitor,
    ) {
        // A reminder has a row of its own if the page can spare one, and otherwise the header's.
        let has_own_row =
            self.reminder.is_some() && canvas.height > needs(view, canvas.width).height + 2;
        let top = i32::from(has_own_row);
        self.draw_page(&mut canvas.rows(top, canvas.height - top), view, areas, visitor);
        if let Some(reminder) = &self.reminder {
            draw_reminder(&mut canvas.rows(0, 1), &reminder.text);
        }
    }

    fn draw_page(
        &mut self,
        canvas: &mut Canvas,
        view: &mut PageView,
        areas: &mut Areas,
        visitor: &Visitor,
    ) {
        let needs = needs(view, canvas.width);
        let (width, height) = (needs.width, needs.height + 2);
        self.cramped = canvas.width < width || canvas.height < height;
        if self.cramped {
            canvas.paragraph(0, &format!("Too small: needs at least {width}x{height}"), Ink::BOLD);
            if let Some((text, hue)) = self.toast() {
                canvas.paragraph(canvas.height / 2, text, hue.ink());
            }
            return;
        }
        let bottom = canvas.height - 1;
        let needs_every_row = needs.tall_size.is_some_and(|(width, height)| {
            (bottom..=canvas.height).contains(&height) && width + SIDE_WIDTH <= canvas.width
        });
        let toast_width = canvas.width - if needs_every_row { SIDE_WIDTH } else { 0 };
        let (mut toast_top, mut toast_rows) = (0, 0);
        if let Some(toast) = &self.toast {
            // Clear of the footer's keys, and of a line that is being typed just above them.
            toast_rows = rows_of(&toast.text, toast_width - 2);
            toast_top = if view.controls().is_text { 1 } else { bottom - toast_rows };
            canvas.part(0, toast_top, toast_width, toast_rows).mark_as_covered();
        }
        if needs_every_row {
            let split = canvas.width - SIDE_WIDTH;
            terminal::draw(&mut canvas.part(0, 0, split, canvas.height), view, areas, visitor);
            let mut side = canvas.part(split + 1, 0, SIDE_WIDTH - 1, canvas.height);
            areas.header = side.area();
            self.draw_side(&mut side, view, visitor);
        } else {
            terminal::draw(&mut canvas.rows(1, bottom - 1), view, areas, visitor);
            areas.header = canvas.rows(0, 1).area();
            if !canvas.rows(0, 1).is_hidden() {
                self.draw_header(&mut canvas.rows(0, 1), view, visitor);
            }
            if !canvas.rows(bottom, 1).is_hidden() {
                canvas.rows(bottom, 1).hints(&view.hints(), view.controls().is_text);
            }
        }
        if let Some((text, hue)) = self.toast() {
            let mut strip = canvas.part(0, toast_top, toast_width, toast_rows);
            strip.fill(" ", hue.fill());
            strip.part(1, 0, strip.width - 2, toast_rows).paragraph(0, text, hue.fill());
        }
        if let Some(scroll) = &mut self.help {
            help::draw(canvas, view, scroll);
        }
    }

    /// The header and the footer, in a column.
    fn draw_side(&self, side: &mut Canvas, view: &PageView, visitor: &Visitor) {
        if side.is_hidden() {
            return;
        }
        side.text(0, 0, " ARCADE ", Hue::Pink.fill().bold());
        let y = side.paragraph(2, &view.page.title.to_string(), Ink::BOLD);
        let y = side.paragraph(y, &view.page.status.join(SEPARATOR), Ink::QUIET);
        if !view.page.is_on_display {
            side.text(0, y, &visitor.player().name, Ink::FOCUS);
        }
        let mut hints = view.hints();
        if let Some((invitation, _)) = &self.invitation {
            side.paragraph(y + 2, &invites(invitation), Ink::WIN);
            hints.splice(..0, [ACCEPT.hint(), DECLINE.hint()]);
        }
        side.hints_in_a_column(&hints);
    }

    fn draw_header(&self, row: &mut Canvas, view: &PageView, visitor: &Visitor) {
        if let Some((invitation, _)) = &self.invitation {
            let ink = Hue::Gold.fill();
            row.fill(" ", ink);
            let mut right = row.width;
            for (action, short) in [(DECLINE, "no"), (ACCEPT, "yes")] {
                let button = match row.keymap().main_key(action, false) {
                    _ if row.width >= 70 => format!(" {} {} ", row.key_for(action), action.label),
                    Some(Key::Ctrl(letter)) => format!(" ^{} {short}", letter.to_ascii_uppercase()),
                    _ => format!(" {} {short}", row.key_for(action)),
                };
                right -= width_of(&button);
                row.button(right, 0, &button, ink, Press::Action(action));
            }
            row.text(1, 0, &shortened(&invites(invitation), right - 1), ink.bold());
            return;
        }
        let (title, name) = (&view.page.title.to_string(), visitor.player().name);
        let x =
            if row.width >= 70 { row.text(0, 0, " ARCADE ", Hue::Pink.fill().bold()) } else { 0 };
        let title_start = x + 1;
        let x = title_start + width_of(title);
        let ended = |parts: &[String]| {
            parts.iter().map(|it| format!("{it}{SEPARATOR}")).collect::<String>()
        };
        // The last part of the status matters most. The others give way to the title.
        let mut parts = &view.page.status[..];
        while parts.len() > 1
            && x.min(title_start + FEWEST_TITLE_COLUMNS) + width_of(&ended(parts)) > row.width
        {
            parts = &parts[1..];
        }
        let has_room =
            parts.is_empty() || x + width_of(&ended(parts)) + width_of(&name) + 2 <= row.width;
        let (status, name) = match has_room && !view.page.is_on_display {
            true => (ended(parts), &*name),
            false => (parts.join(SEPARATOR), ""),
        };
        let x = row.width - width_of(&status) - width_of(name) - 2;
        row.part(title_start, 0, x - title_start, 1).text(0, 0, title, Ink::BOLD);
        let margin = (" ", Ink::PLAIN);
        row.spans(x, 0, &[margin, (&status, Ink::QUIET), (name, Ink::FOCUS), margin]);
    }
}

fn invites(Invitation { from, to, .. }: &Invitation) -> String {
    format!("{name} invites you to {to}", name = from.name)
}

fn draw_reminder(row: &mut Canvas, text: &str) {
    let ink = Hue::Orange.fill();
    row.fill(" ", ink);
    row.on_click(Some(Press::Action(RETURN)));
    let x = row.text(1, 0, text, ink.bold());
    row.text(x + 1, 0, &format!("{} {}", row.key_for(RETURN), RETURN.label), ink);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn news_is_shown_after_a_refusal_and_not_in_its_place() {
        let mut chrome = Chrome::default();
        chrome.say("That name is taken", ToastKind::Refusal);
        chrome.say("bob is online", ToastKind::News);
        assert_eq!(chrome.toast(), Some(("That name is taken. bob is online", Hue::Red)));
    }
}
