//! The cursor in a page's list or form, and what has been typed there.

use std::time::{Duration, Instant};

use super::Reaction;
use crate::{
    kit::GAME_KEYS,
    pages::{InputKind, Intent, Offer, Page, Row, Tab, TextInput, key_groups::CHANGE},
    term::Key,
    ui::{
        Controls, Hint, KeyAction,
        Press::{self, Action, Pick, Typed},
        TextField,
        keys::*,
    },
};

const FIRST_OFFERS_OF_A_ROW: usize = 4;
const ROWS_A_PAGE: usize = 10;
/// A key that comes sooner than this after a page opens was meant for the page before.
const TIME_TO_SEE: Duration = Duration::from_secs(1);
/// A key that is held down repeats within this.
const REPEAT: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct ListCursor {
    /// The current row.
    pub at: usize,
    /// One for each of the page's inputs.
    pub fields: Vec<TextField>,
    /// Which of a form's fields, or of the current row's options, has the focus.
    pub part: usize,
    /// The dangerous action that one more press would carry out.
    pub asked_once: Option<KeyAction>,
    /// Until then, a page that is shown only once cannot be left.
    unseen_until: Option<Instant>,
}

fn field(input: &TextInput) -> TextField {
    TextField::in_form(input.longest, input.is_secret(), input.suggestion.as_deref())
}

/// The tabs that a terminal shows, in the order in which clicks on them are numbered.
fn tabs(page: &Page) -> impl Iterator<Item = &Tab> {
    page.tabs().filter(|tabs| tabs.action.is_none()).flat_map(|tabs| &tabs.tabs)
}

fn follow(tab: Option<&Tab>) -> Reaction {
    tab.map_or(Reaction::Redraw, |tab| Reaction::Send(Intent::Follow(tab.link.clone())))
}

impl ListCursor {
    pub fn new(page: &Page) -> Self {
        let fields = page.inputs().map(field).collect();
        let at = page.list().map_or(0, |list| list.start);
        let unseen_until = page.is_shown_once().then(|| Instant::now() + TIME_TO_SEE);
        Self { at, fields, part: 0, asked_once: None, unseen_until }
    }

    /// Stays on its row, wherever that now is, unless the tabs have turned to another list.
    pub fn follow_row(&mut self, old: &Page, new: &Page) {
        let current_tabs = |page: &Page| {
            page.tabs().flat_map(|group| &group.tabs).map(|tab| tab.is_current).collect::<Vec<_>>()
        };
        let (rows, at) = (new.rows(), self.at);
        let key = self.row(old).and_then(|row| row.key.as_ref());
        let now_at = match key {
            Some(key) => rows.iter().position(|row| row.key.as_ref() == Some(key)),
            None => (rows.len() == old.rows().len()).then_some(at),
        };
        if now_at != Some(at) {
            // A question that was asked about one row must not be answered for another.
            self.asked_once = None;
        }
        self.at = match now_at {
            _ if current_tabs(old) != current_tabs(new) => 0,
            Some(at) => at,
            None => at.min(rows.len().saturating_sub(1)),
        };
    }

    pub fn row<'a>(&self, page: &'a Page) -> Option<&'a Row> {
        page.rows().get(self.at)
    }

    /// Those that matter most come first, since a narrow footer shows only a few.
    fn offers<'a>(&self, page: &'a Page) -> impl Iterator<Item = &'a Offer> + use<'a> {
        let of_row = self.row(page).map_or(&[][..], |row| &row.offers);
        let (first, rest) = of_row.split_at(of_row.len().min(FIRST_OFFERS_OF_A_ROW));
        let (turning, others): (Vec<_>, Vec<_>) =
            page.offers.iter().partition(|offer| offer.actions.len() > 1);
        turning.into_iter().chain(first).chain(others).chain(rest)
    }

    pub fn waits_for_key(page: &Page) -> bool {
        page.inputs().any(|input| input.kind == InputKind::Key)
    }

    pub fn controls(&self, page: &Page) -> Controls {
        if Self::waits_for_key(page) {
            return Controls::text(&[]);
        } else if !self.fields.is_empty() {
            return Controls::text(FORM);
        } else if page.copyable().is_some() {
            return Controls::of(&[COPYING]);
        }
        let has_shortcuts = tabs(page).any(|tab| tab.shortcut.is_some());
        let typed_moves = if has_shortcuts { GAME_KEYS } else { "" };
        Controls { typed_moves, ..Controls::of(&[page.actions, LIST]) }
    }

    pub fn hints(&self, page: &Page) -> Vec<Hint> {
        if Self::waits_for_key(page) {
            return Vec::new();
        } else if page.form().is_some() {
            let is_last = self.part + 1 == self.fields.len();
            return vec![CONFIRM.labelled(if is_last { "confirm" } else { "next" })];
        }
        let hint = |offer: &Offer| {
            let confirmation =
                offer.confirmation.filter(|_| self.asked_once == Some(offer.actions[0]));
            Hint::of(offer.actions, confirmation.unwrap_or(offer.label))
        };
        let mut hints: Vec<_> = self.offers(page).map(hint).collect();
        hints.extend(page.copyable().map(|_| COPY.hint()));
        if page.rows().len() > 1 {
            // Beside a field there is no help, so the last of these is sure of its place.
            hints.insert(if self.fields.is_empty() { hints.len().min(1) } else { 0 }, CHOOSE);
        }
        hints
    }

    /// The field that typing goes to. In a list, that takes the cursor to its row.
    fn focus_on_field(&mut self) -> Option<&mut TextField> {
        let field = self.fields.get_mut(self.part)?;
        self.at = 0;
        Some(field)
    }

    pub fn paste(&mut self, text: &str) {
        if let Some(field) = self.focus_on_field() {
            field.paste(text);
        }
    }

    fn submit(&mut self, page: &Page) -> Reaction {
        let typed = self.fields.iter().map(|field| field.value().into()).collect();
        self.fields.iter_mut().for_each(|field| field.forget_if_secret());
        let first_empty = self.fields.iter().position(|field| field.value().is_empty());
        self.part = first_empty.unwrap_or(self.part);
        Intent::submit(typed, page).map_or_else(Reaction::Refuse, Reaction::Send)
    }

    pub fn press(&mut self, press: Press, page: &Page) -> Reaction {
        match (press, page.copyable()) {
            (Typed(key), _) if Self::waits_for_key(page) => {
                Reaction::Send(Intent::Submit(vec![key.to_string()]))
            }
            (Action(CONFIRM), _) if Self::waits_for_key(page) => {
                Reaction::Send(Intent::Submit(vec![Key::Enter.to_string()]))
            }
            (Typed(key), _) if !self.fields.is_empty() => {
                self.focus_on_field().into_iter().for_each(|field| field.key(key));
                Reaction::Redraw
            }
            (Action(BACK | QUIT), _) | (Action(CONFIRM), Some(_)) => self.leave(),
            (Action(COPY), Some(copyable)) => {
                self.unseen_until = None;
                Reaction::Copy(copyable.text.clone())
            }
            _ if page.form().is_some() => self.press_in_form(press, page),
            _ => {
                // A question lasts for only one more press.
                let asked_before = self.asked_once;
                let reaction = self.press_in_list(press, page);
                self.asked_once.take_if(|action| Some(*action) == asked_before);
                reaction
            }
        }
    }

    fn leave(&mut self) -> Reaction {
        let now = Instant::now();
        let Some(until) = self.unseen_until.filter(|&until| now < until) else {
            return Reaction::Leave;
        };
        self.unseen_until = Some(until.max(now + REPEAT));
        Reaction::Redraw
    }

    fn press_in_form(&mut self, press: Press, page: &Page) -> Reaction {
        let count = self.fields.len();
        match press {
            Action(CONFIRM) if self.part + 1 == count => return self.submit(page),
            Action(CONFIRM | NEXT | DOWN) => self.part = (self.part + 1) % count,
            Action(PREVIOUS | UP) => self.part = (self.part + count - 1) % count,
            Pick(field) => self.part = field.min(count - 1),
            _ => {}
        }
        Reaction::Redraw
    }

    fn turn_option(&self, by: isize, page: &Page) -> Reaction {
        let Some(option) = self.row(page).and_then(|row| row.options.get(self.part)) else {
            return Reaction::Redraw;
        };
        let (row, value) = (self.at, option.neighbour(by));
        Reaction::Send(Intent::Set { row, option: self.part, value })
    }

    /// Sends the intent, unless the action is dangerous and has not been asked for once already.
    fn send(&mut self, action: KeyAction, intent: Intent, page: &Page) -> Reaction {
        let mut offers = self.offers(page).filter(|offer| offer.actions == [action]);
        let was_asked = self.asked_once == Some(action);
        if !was_asked && offers.any(|offer| offer.confirmation.is_some()) {
            self.asked_once = Some(action);
            return Reaction::Redraw;
        }
        Reaction::Send(intent)
    }

    fn choose(&mut self, page: &Page) -> Reaction {
        let row = &page.rows()[self.at];
        let has_primary = row.offers.iter().any(|offer| offer.actions == [CONFIRM]);
        if row.input.is_some() {
            self.submit(page)
        } else if !has_primary && !row.options.is_empty() {
            self.turn_option(1, page)
        } else {
            self.send(CONFIRM, Intent::Choose(self.at), page)
        }
    }

    fn move_cursor(&mut self, press: Press, length: usize) {
        let Some(last) = length.checked_sub(1) else { return };
        let to = match press {
            Action(UP) => self.at.checked_sub(1).unwrap_or(last),
            Action(DOWN) => (self.at + 1) % length,
            Action(PAGE_UP) => self.at.saturating_sub(ROWS_A_PAGE),
            Action(PAGE_DOWN) => (self.at + ROWS_A_PAGE).min(last),
            Action(FIRST) => 0,
            Action(LAST) => last,
            Pick(row) if row <= last => row,
            _ => return,
        };
        if to != self.at {
            self.at = to;
            self.part = 0;
        }
    }

    fn press_in_list(&mut self, press: Press, page: &Page) -> Reaction {
        let before = self.at;
        let options = self.row(page).map_or(0, |row| row.options.len());
        let second_part = page.list().and_then(|list| list.second_part).map(|(first, _)| first);
        match press {
            Action(LEFT) if options > 0 => return self.turn_option(-1, page),
            Action(RIGHT | CHANGE) if options > 0 => return self.turn_option(1, page),
            Action(NEXT) if options > 0 => self.part = (self.part + 1) % options,
            Action(PREVIOUS) if options > 0 => self.part = (self.part + options - 1) % options,
            Action(LEFT | RIGHT | NEXT) if let Some(first) = second_part => {
                self.at = if before < first && first < page.rows().len() { first } else { 0 };
            }
            Press::Turn { option, by } => {
                self.part = option;
                return self.turn_option(by, page);
            }
            Press::Tab(at) => return follow(tabs(page).nth(at)),
            Typed(Key::Char(digit)) => {
                return follow(tabs(page).find(|it| it.shortcut == Some(digit)));
            }
            Action(action) if page.actions.contains(&action) => {
                let intent = Intent::Act(action, self.row(page).map(|_| before));
                return self.send(action, intent, page);
            }
            _ if [Action(CONFIRM), Pick(before)].contains(&press) && self.row(page).is_some() => {
                return self.choose(page);
            }
            _ => self.move_cursor(press, page.rows().len()),
        }
        Reaction::Redraw
    }
}
