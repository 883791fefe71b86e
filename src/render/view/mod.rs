//! A page in front of a player: where its focus is, and what a key or a click means on it. The
//! cursor and whatever is being typed belong here, and not to the page.

mod list;
mod lobby;
mod table;

pub use self::{
    list::Cursor,
    lobby::{FIRST_SCROLL, Focus},
    table::{LEAVING, Table},
};
use crate::{
    base::{LONGEST_LIST, Refusal, list_too_long},
    engine::Scene,
    kit::GAME_KEYS,
    pages::{Block, InputKind, Intent, LIST_MARKS, Offer, Page, find},
    ui::{Controls, Field, Hint, Keymap, Press, keys::*},
};

/// Clicks on a page's tabs are numbered from here, clear of those on rows.
pub const FIRST_TAB: usize = 10_000;
/// Those on a row's options are numbered from here, two to each: one for each arrow.
pub const FIRST_OPTION: usize = 20_000;

pub enum Reaction {
    Quiet,
    Redraw,
    /// Likewise, and the player's eyes are no longer on any game.
    LookAway,
    /// Only the lobby's focus has changed, from there.
    Moved(Focus),
    Leave,
    Copy(String),
    Refuse(Refusal),
    Send(Intent),
    /// With what to say if it is accepted.
    SendAndSay(Intent, String),
}

/// A page keeps its kind for as long as it is open.
pub enum State {
    List(Cursor),
    Lobby(Focus),
    Table(Table),
}

pub struct PageView {
    pub page: Page,
    pub state: State,
    /// The line of chat that is being typed.
    pub speech: Option<Box<Field>>,
    /// One that was begun and closed, as it must be to reach any other key.
    unsaid: Option<Box<Field>>,
}

impl PageView {
    pub fn new(page: Page) -> Self {
        let state = if let Some(menu) = find!(page, Menu) {
            State::Lobby(Focus::first(menu))
        } else if page.board().is_some() || find!(page, Chat).is_some() {
            let mut table = Table::default();
            table.follow_match(&page);
            State::Table(table)
        } else {
            State::List(Cursor::new(&page))
        };
        Self { page, state, speech: None, unsaid: None }
    }

    /// Takes a newer view of the same page, and returns the old one.
    pub fn replace(&mut self, page: Page) -> Page {
        match &mut self.state {
            // It has never been viewed.
            _ if self.page.title.is_empty() => {
                return std::mem::replace(self, Self::new(page)).page;
            }
            State::List(cursor) => cursor.follow_row(&self.page, &page),
            State::Table(table) => table.follow_match(&page),
            State::Lobby(_) => {}
        }
        std::mem::replace(&mut self.page, page)
    }

    /// Gives its board a newer scene, and returns the old one.
    pub fn show(&mut self, scene: Scene) -> Option<Scene> {
        let before = self.page.board_mut()?.show(scene);
        if let State::Table(table) = &mut self.state {
            table.follow_match(&self.page);
        }
        Some(before)
    }

    /// While it is covered, it needs only what will tell it where its cursor was. A room is kept
    /// whole, to tell what is new in it.
    pub fn put_away(&mut self) {
        if self.table().is_none() {
            self.page.blocks.retain(|block| matches!(block, Block::List(_) | Block::Board(_)));
            self.page.blocks.shrink_to_fit();
        }
    }

    pub fn table(&self) -> Option<&Table> {
        if let State::Table(table) = &self.state { Some(table) } else { None }
    }

    /// Each set that it can return must be among the key groups.
    pub fn controls(&self) -> Controls {
        match &self.state {
            _ if self.speech.is_some() => Controls::text(&[]),
            State::List(cursor) => cursor.controls(&self.page),
            State::Lobby(_) => Controls {
                typed_moves: GAME_KEYS,
                advice: "Choose with the arrows and Enter, or click. A game's number opens it at once.",
                ..Controls::of(&[self.page.actions])
            },
            State::Table(table) => table.controls(&self.page),
        }
    }

    /// What is worth doing now, ending with the help and the way out.
    pub fn hints(&self) -> Vec<Hint> {
        let mut hints = match &self.state {
            _ if self.speech.is_some() => vec![CONFIRM.labelled("send"), BACK.labelled("close")],
            State::List(cursor) => cursor.hints(&self.page),
            State::Table(table) => table.hints(&self.page),
            State::Lobby(_) => {
                let offers = self.page.offers.iter().map(Offer::hint);
                [Hint::of(ARROWS, "choose"), CONFIRM.labelled("open")]
                    .into_iter()
                    .chain(offers)
                    .collect()
            }
        };
        let way_out = match hints.iter().position(|hint| hint.actions == [BACK]) {
            Some(at) => hints.remove(at),
            None => self.page.way_out.map_or(BACK.hint(), |offer| offer.hint()),
        };
        hints.extend((!self.controls().is_text).then(|| HELP.hint()));
        hints.push(way_out);
        hints
    }

    /// The page's own, after the rules of its game or of the one that the cursor is on.
    pub fn help(&self) -> String {
        let of_row = match &self.state {
            State::List(cursor) => cursor.row(&self.page).and_then(|row| row.game.as_ref()),
            _ => None,
        };
        match self.page.rules.or(of_row.map(|game| game.rules)) {
            Some(rules) => format!("{rules}\n\n{}", self.page.help),
            None => self.page.help.to_string(),
        }
    }

    /// Each action's keys and meaning. Moving about needs no explaining, unless the player has changed it.
    pub fn keys(&self, keymap: &Keymap) -> Vec<(String, &'static str)> {
        let mut actions = self.controls().with(&[HELP]).actions;
        actions.retain(|action| {
            let is_obvious = [CONFIRM, FIRST, LAST, PAGE_UP, PAGE_DOWN].contains(action)
                || ARROWS.contains(action);
            !is_obvious || keymap.own_key(*action).is_some()
        });
        actions.iter().map(|&action| (keymap.all_names(action), action.meaning)).collect()
    }

    /// A list is taken whole or refused. Anything else is cut to `most_bytes`.
    pub fn paste(&mut self, whole: &str, most_bytes: usize) -> Result<(), Refusal> {
        let text = &whole[..whole.floor_char_boundary(most_bytes)];
        match (&mut self.speech, &mut self.state) {
            (Some(field), _) => field.paste(text),
            (None, State::List(cursor))
                if self.page.inputs().any(|it| it.kind == InputKind::Lines) =>
            {
                let lines = whole.replace("\r\n", "\n").replace('\r', "\n");
                let marked = LIST_MARKS.iter().fold(lines, |it, (of, mark)| it.replace(of, mark));
                let held: usize = cursor.fields.iter().map(|(_, it)| it.value().len()).sum();
                if whole.len().max(marked.chars().count()) + held > LONGEST_LIST {
                    return Err(list_too_long());
                }
                cursor.paste(&marked)
            }
            (None, State::List(cursor)) => cursor.paste(text),
            (None, State::Table(table)) => table.paste(text, &mut self.page),
            (None, State::Lobby(_)) => {}
        }
        Ok(())
    }

    pub fn press(&mut self, press: Press) -> Reaction {
        if let Some(field) = &mut self.speech {
            match press {
                Press::Typed(key) => field.key(key),
                Press::Action(CONFIRM) if !field.value().trim().is_empty() => {
                    let line = field.value().to_owned();
                    self.speech = None;
                    return Reaction::Send(Intent::Say(line));
                }
                Press::Action(CONFIRM) => self.speech = None,
                Press::Action(BACK) => self.unsaid = self.speech.take(),
                _ => {}
            }
            return Reaction::Redraw;
        }
        let reaction = match &mut self.state {
            State::List(cursor) => cursor.press(press, &self.page),
            State::Table(table) => table.press(press, &mut self.page),
            State::Lobby(focus) => match find!(self.page, Shelf).zip(find!(self.page, Menu)) {
                Some((shelf, menu)) => focus.press(press, shelf, menu),
                None if press == Press::Action(QUIT) => Reaction::Leave,
                None => Reaction::Quiet,
            },
        };
        if let (Reaction::Send(Intent::Act(TALK, _)), Some(chat)) =
            (&reaction, find!(self.page, Chat))
        {
            self.speech =
                self.unsaid.take().or_else(|| Some(Field::new(chat.longest_line()).into()));
            return Reaction::LookAway;
        }
        reaction
    }

    /// Whether something is drawn over the page, which any key may take away.
    pub fn has_overlay(&self) -> bool {
        self.speech.is_some() || self.table().is_some_and(|table| table.is_leaving)
    }
}
