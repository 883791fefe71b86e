//! A page on a screen: where its focus is, and what a key or a click means on it.

use super::{FIRST_OPTION, FIRST_TAB, form, setup, stack};
use crate::{
    games::GAME_KEYS,
    hub::Visitor,
    pages::{Block, Input, Intent, Offer, Page, Row, Tab, settings::CHANGE},
    term::Key,
    ui::{
        Canvas, Controls, Field, Hint, KeyAction, Menu,
        Press::{self, Action, Pick, Typed},
        keys::*,
    },
};

const COPY: KeyAction =
    KeyAction::new("copy", &[Key::Char('c')], "copy", "copy it, if your terminal allows that");
pub const HANDOUT: &[KeyAction] = &[COPY, CONFIRM, BACK, QUIT];

const FIRST_OFFERS_OF_A_ROW: usize = 4;

pub enum Reaction {
    Redraw,
    Leave,
    Copy(String),
    Send(Intent),
}

pub struct PageView {
    pub page: Page,
    pub(super) menu: Menu,
    /// One for each of the page's inputs.
    pub(super) fields: Vec<(&'static str, Field)>,
    /// Which of a form's fields, or of the current row's options, has the focus.
    pub(super) part: usize,
    /// The dangerous action that one more press would carry out.
    asked_once: Option<KeyAction>,
}

fn field(input: &Input) -> (&'static str, Field) {
    let field =
        if input.is_secret { Field::secret(input.longest) } else { Field::new(input.longest) };
    (
        input.label,
        match &input.suggestion {
            Some(suggestion) => field.suggesting(suggestion),
            None => field,
        },
    )
}

impl PageView {
    pub fn new(page: Page) -> Self {
        let in_form = page.form().into_iter().flat_map(|form| &form.inputs);
        let in_list = page.rows().iter().filter_map(|row| row.input.as_ref());
        let fields = in_form.chain(in_list).map(field).collect();
        let menu = Menu { at: page.list().map_or(0, |list| list.start) };
        Self { page, menu, fields, part: 0, asked_once: None }
    }

    /// Takes a newer view of the same page. The cursor stays on its row, wherever that now is, unless
    /// the tabs have turned to another list.
    pub fn replace(&mut self, page: Page) {
        let old = std::mem::replace(&mut self.page, page);
        let heading = |page: &Page| page.list().map(|list| list.heading.clone());
        let (rows, at) = (self.page.rows(), self.menu.at);
        let is_current =
            |row: &Row| old.rows().get(at).is_some_and(|it| it.identity() == row.identity());
        if self.tabs().next().is_some() && heading(&old) != heading(&self.page) {
            self.menu.at = 0;
        } else if !rows.get(at).is_some_and(is_current) {
            // A question that was asked about one row must not be answered for another.
            self.asked_once = None;
            self.menu.at =
                rows.iter().position(is_current).unwrap_or(at.min(rows.len().saturating_sub(1)));
        }
    }

    pub(super) fn row(&self) -> Option<&Row> {
        self.page.rows().get(self.menu.at)
    }

    /// In the order in which clicks on them are numbered.
    fn tabs(&self) -> impl Iterator<Item = &Tab> {
        let groups = self.page.blocks.iter().filter_map(|block| match block {
            Block::Tabs(tabs) if tabs.action.is_none() => Some(tabs),
            _ => None,
        });
        groups.flat_map(|tabs| &tabs.tabs)
    }

    /// Those that matter most come first, since a narrow footer shows only a few.
    fn offers(&self) -> impl Iterator<Item = &Offer> {
        let of_row = self.row().map_or(&[][..], |row| &row.offers);
        let (first, rest) = of_row.split_at(of_row.len().min(FIRST_OFFERS_OF_A_ROW));
        let (turning, others): (Vec<_>, Vec<_>) =
            self.page.offers.iter().partition(|offer| offer.actions.len() > 1);
        turning.into_iter().chain(first).chain(others).chain(rest)
    }

    pub fn draw(&self, canvas: &mut Canvas, visitor: &Visitor) {
        if let Some(it) = self.page.form() {
            form::draw_form(canvas, &self.page.title, &it.explanation, &self.fields, self.part);
        } else if let Some(handout) = self.page.handout() {
            form::draw_handout(canvas, &self.page.title, handout);
        } else if matches!(self.page.blocks.first(), Some(Block::Marquee)) {
            form::draw_welcome(canvas, self, visitor);
        } else if self.row().is_some_and(|row| row.game.is_some()) {
            setup::draw(canvas, self, visitor.catalog());
        } else {
            stack::draw(canvas, self);
        }
    }

    pub fn controls(&self) -> Controls {
        if !self.fields.is_empty() {
            return form::form_controls();
        } else if self.page.handout().is_some() {
            return Controls::of(&[HANDOUT]);
        }
        let has_shortcuts = self.tabs().any(|tab| tab.shortcut.is_some());
        let typed_moves = if has_shortcuts { GAME_KEYS } else { "" };
        Controls { typed_moves, ..Controls::of(&[self.page.actions, LIST]) }
    }

    pub fn hints(&self) -> Vec<Hint> {
        if self.page.form().is_some() {
            let is_last = self.part + 1 == self.fields.len();
            return vec![CONFIRM.labelled(if is_last { "confirm" } else { "next" })];
        }
        let hint = |offer: &Offer| {
            let confirmation =
                offer.confirmation.filter(|_| self.asked_once == Some(offer.actions[0]));
            Hint::of(offer.actions, confirmation.unwrap_or(offer.label))
        };
        let mut hints: Vec<_> = self.offers().map(hint).collect();
        hints.extend(self.page.handout().map(|_| COPY.hint()));
        if self.page.rows().len() > 1 {
            hints.insert(hints.len().min(1), CHOOSE);
        }
        hints
    }

    /// The page's own, after the rules of any game that the cursor is on.
    pub fn help(&self, visitor: &Visitor) -> String {
        let game = self.row().and_then(|row| row.game.as_ref());
        match game.and_then(|game| visitor.catalog().find(&game.config.game).ok()) {
            Some(cabinet) => {
                let rules = (cabinet.variants()[0].screen)().help();
                format!("{}\n\n{}", rules.split("\n\n").next().unwrap_or_default(), self.page.help)
            }
            None => self.page.help.clone(),
        }
    }

    /// The field that typing goes to. In a list, that takes the cursor to its row.
    fn focus_on_field(&mut self) -> Option<&mut Field> {
        let (_, field) = self.fields.get_mut(self.part)?;
        self.menu.at = 0;
        Some(field)
    }

    pub fn paste(&mut self, text: &str) {
        if let Some(field) = self.focus_on_field() {
            field.paste(text);
        }
    }

    fn submit(&mut self) -> Reaction {
        let typed = self.fields.iter().map(|(_, field)| field.value().into()).collect();
        self.fields.iter_mut().for_each(|(_, field)| field.forget_if_secret());
        let first_empty = self.fields.iter().position(|(_, field)| field.value().is_empty());
        self.part = first_empty.unwrap_or(self.part);
        Reaction::Send(Intent::Submit(typed))
    }

    pub fn press(&mut self, press: Press) -> Reaction {
        if let Typed(key) = press
            && let Some(field) = self.focus_on_field()
        {
            field.key(key);
            return Reaction::Redraw;
        }
        match (press, self.page.handout()) {
            (Action(BACK | QUIT), _) | (Action(CONFIRM), Some(_)) => Reaction::Leave,
            (Action(COPY), Some(handout)) => Reaction::Copy(handout.text.clone()),
            _ if self.page.form().is_some() => self.press_in_form(press),
            _ => self.press_in_list(press),
        }
    }

    fn press_in_form(&mut self, press: Press) -> Reaction {
        let count = self.fields.len();
        match press {
            Action(CONFIRM) if self.part + 1 == count => return self.submit(),
            Action(CONFIRM | NEXT | DOWN) => self.part = (self.part + 1) % count,
            Action(PREVIOUS | UP) => self.part = (self.part + count - 1) % count,
            Pick(field) => self.part = field.min(count - 1),
            Action(_) | Typed(_) => {}
        }
        Reaction::Redraw
    }

    fn turn_option(&self, by: isize) -> Reaction {
        let Some(option) = self.row().and_then(|row| row.options.get(self.part)) else {
            return Reaction::Redraw;
        };
        Reaction::Send(Intent::Set {
            row: self.menu.at,
            option: self.part,
            value: option.neighbour(by),
        })
    }

    fn choose(&mut self, at: usize) -> Reaction {
        let row = &self.page.rows()[at];
        let has_primary = row.offers.iter().any(|offer| offer.actions == [CONFIRM]);
        if row.input.is_some() {
            self.submit()
        } else if !has_primary && !row.options.is_empty() {
            self.turn_option(1)
        } else {
            Reaction::Send(Intent::Choose(at))
        }
    }

    fn press_in_list(&mut self, press: Press) -> Reaction {
        let (asked_once, before) = (self.asked_once.take(), self.menu.at);
        let options = self.row().map_or(0, |row| row.options.len());
        let follow = |tab: Option<&Tab>| match tab {
            Some(tab) => Reaction::Send(Intent::Follow(tab.link.clone())),
            None => Reaction::Redraw,
        };
        match press {
            Action(LEFT) if options > 0 => return self.turn_option(-1),
            Action(RIGHT | CHANGE) if options > 0 => return self.turn_option(1),
            Action(NEXT) if options > 0 => self.part = (self.part + 1) % options,
            Action(PREVIOUS) if options > 0 => self.part = (self.part + options - 1) % options,
            Pick(click @ FIRST_OPTION..) => {
                self.part = (click - FIRST_OPTION) / 2;
                return self.turn_option(if click % 2 == 0 { -1 } else { 1 });
            }
            Pick(click @ FIRST_TAB..) => return follow(self.tabs().nth(click - FIRST_TAB)),
            Typed(Key::Char(digit)) => {
                return follow(self.tabs().find(|tab| tab.shortcut == Some(digit)));
            }
            Action(action) if self.page.actions.contains(&action) => {
                let is_dangerous = self
                    .offers()
                    .any(|offer| offer.actions == [action] && offer.confirmation.is_some());
                if !is_dangerous || asked_once == Some(action) {
                    return Reaction::Send(Intent::Act(action, self.row().map(|_| self.menu.at)));
                }
                self.asked_once = Some(action);
            }
            _ => {
                let chosen = self.menu.press(press, self.page.rows().len());
                if self.menu.at != before {
                    self.part = 0;
                }
                return chosen.map_or(Reaction::Redraw, |at| self.choose(at));
            }
        }
        Reaction::Redraw
    }
}
