//! A page in front of a player: where its focus is, and what a key or a click means on it. The
//! cursor and whatever is being typed belong here, and not to the page.

mod list;
mod lobby;
mod match_view;

pub use self::{
    list::ListCursor,
    lobby::{LobbyCursor, LobbyFocus},
    match_view::MatchView,
};
use crate::{
    base::{LONGEST_LIST, Refusal, list_too_long},
    engine::Scene,
    kit::{GAME_KEYS, stage::Screen},
    pages::{Block, InputKind, Intent, LIST_MARKS, Layout, Offer, Page, find},
    ui::{Controls, Hint, Keymap, Press, TextField, keys::*},
};

pub enum Reaction {
    Quiet,
    Redraw,
    /// A redraw, after which the player's eyes are no longer on any game.
    LookAway,
    /// Only the lobby's focus has changed, from there.
    Moved(LobbyFocus),
    Leave,
    Copy(String),
    Refuse(Refusal),
    Send(Intent),
    /// With what to say if it is accepted.
    SendAndSay(Intent, String),
}

/// A page keeps its kind for as long as it is open.
pub enum ViewState {
    List(ListCursor),
    Lobby(LobbyCursor),
    Match(MatchView),
}

pub struct PageView {
    pub page: Page,
    pub state: ViewState,
    /// The line of chat that is being typed.
    pub chat_draft: Option<Box<TextField>>,
    /// A line that was begun and closed, kept because closing is the only way to reach other keys.
    closed_draft: Option<Box<TextField>>,
}

impl PageView {
    pub fn new(page: Page) -> Self {
        let state = match page.layout {
            Layout::Lobby if let Some(lobby) = find!(page, Lobby) => {
                ViewState::Lobby(LobbyCursor::new(lobby))
            }
            layout if layout.is_room() || layout == Layout::Replay => {
                let mut match_view = MatchView::default();
                match_view.follow_match(&page);
                ViewState::Match(match_view)
            }
            _ => ViewState::List(ListCursor::new(&page)),
        };
        Self { page, state, chat_draft: None, closed_draft: None }
    }

    /// Takes a newer view of the same page, and returns the old one.
    pub fn replace(&mut self, page: Page) -> Page {
        match &mut self.state {
            // The lobby begins as an empty page.
            ViewState::List(_) if page.layout == Layout::Lobby => {
                return std::mem::replace(self, Self::new(page)).page;
            }
            ViewState::List(cursor) => cursor.follow_row(&self.page, &page),
            ViewState::Match(match_view) => match_view.follow_match(&page),
            ViewState::Lobby(cursor) => {
                find!(page, Lobby).into_iter().for_each(|it| cursor.follow(it))
            }
        }
        std::mem::replace(&mut self.page, page)
    }

    /// Gives its board a newer scene, and returns the old one.
    pub fn show(&mut self, scene: Scene) -> Option<Scene> {
        let before = self.page.board_mut()?.show(scene);
        if let ViewState::Match(match_view) = &mut self.state {
            match_view.follow_match(&self.page);
        }
        Some(before)
    }

    /// While it is covered, it needs only what will tell it where its cursor was. A room is kept
    /// whole, to tell what is new in it.
    pub fn put_away(&mut self) {
        if self.match_view().is_none() {
            self.page.blocks.retain(|block| matches!(block, Block::List(_) | Block::Tabs(_)));
            self.page.blocks.shrink_to_fit();
        }
    }

    pub fn match_view(&self) -> Option<&MatchView> {
        if let ViewState::Match(match_view) = &self.state { Some(match_view) } else { None }
    }

    /// Whether a double click must count as one.
    pub fn takes_single_clicks(&self) -> bool {
        self.match_view().is_some_and(|it| !it.game().is_some_and(Screen::takes_quick_taps))
    }

    /// Each set of controls that this can return must be among the key groups.
    pub fn controls(&self) -> Controls {
        match &self.state {
            _ if self.chat_draft.is_some() => Controls::text(&[]),
            ViewState::List(cursor) => cursor.controls(&self.page),
            ViewState::Lobby(_) => Controls {
                typed_moves: GAME_KEYS,
                advice: "Choose with the arrows and Enter, or click. The key beside a game opens it at once.",
                ..Controls::of(&[self.page.actions])
            },
            ViewState::Match(match_view) => match_view.controls(&self.page),
        }
    }

    /// What is worth doing now, ending with the help and the way out.
    pub fn hints(&self) -> Vec<Hint> {
        let mut hints = match &self.state {
            _ if self.chat_draft.is_some() => {
                vec![CONFIRM.labelled("send"), BACK.labelled("close")]
            }
            ViewState::List(cursor) => cursor.hints(&self.page),
            ViewState::Match(match_view) => match_view.hints(&self.page),
            ViewState::Lobby(_) => {
                let moving = [Hint::of(ARROWS, "choose"), CONFIRM.labelled("open")];
                moving.into_iter().chain(self.page.offers.iter().map(Offer::hint)).collect()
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
            ViewState::List(cursor) => cursor.row(&self.page).and_then(|row| row.game.as_ref()),
            _ => None,
        };
        match self.page.rules.or(of_row.map(|game| game.rules)) {
            Some(rules) => format!("{rules}\n\n{}", self.page.help),
            None => self.page.help.to_string(),
        }
    }

    /// Each action's keys and meaning. Moving about needs no explaining, unless the player has changed it.
    pub fn keys(&self, keymap: &Keymap, is_browser: bool) -> Vec<(String, &'static str)> {
        let mut actions = self.controls().with(&[HELP]).actions;
        actions.retain(|action| {
            let is_obvious = [CONFIRM, FIRST, LAST, PAGE_UP, PAGE_DOWN].contains(action)
                || ARROWS.contains(action);
            !is_obvious || keymap.own_key(*action).is_some()
        });
        let named = actions.iter().map(|&it| (keymap.all_names(it, is_browser), it.meaning));
        named.filter(|(keys, _)| !keys.is_empty()).collect()
    }

    /// A list is taken whole or refused. Anything else is cut to `most_bytes`.
    pub fn paste(&mut self, whole: &str, most_bytes: usize) -> Result<(), Refusal> {
        let text = &whole[..whole.floor_char_boundary(most_bytes)];
        match (&mut self.chat_draft, &mut self.state) {
            (Some(field), _) => field.paste(text),
            (None, ViewState::List(cursor))
                if self.page.inputs().any(|it| it.kind == InputKind::Lines) =>
            {
                let lines = whole.replace("\r\n", "\n").replace('\r', "\n");
                let marked = LIST_MARKS.iter().fold(lines, |it, (of, mark)| it.replace(of, mark));
                let held: usize = cursor.fields.iter().map(|it| it.value().len()).sum();
                if whole.len().max(marked.chars().count()) + held > LONGEST_LIST {
                    return Err(list_too_long());
                }
                cursor.paste(&marked)
            }
            (None, ViewState::List(cursor)) => cursor.paste(text),
            (None, ViewState::Match(match_view)) => match_view.paste(text, &mut self.page),
            (None, ViewState::Lobby(_)) => {}
        }
        Ok(())
    }

    pub fn press(&mut self, press: Press) -> Reaction {
        if let Some(field) = &mut self.chat_draft {
            match press {
                Press::Typed(key) => field.key(key),
                Press::Action(CONFIRM) if !field.value().trim().is_empty() => {
                    let line = field.value().to_owned();
                    self.chat_draft = None;
                    return Reaction::Send(Intent::Say(line));
                }
                Press::Action(CONFIRM) => self.chat_draft = None,
                Press::Action(BACK) => self.closed_draft = self.chat_draft.take(),
                _ => {}
            }
            return Reaction::Redraw;
        }
        let reaction = match &mut self.state {
            ViewState::List(cursor) => cursor.press(press, &self.page),
            ViewState::Match(match_view) => match_view.press(press, &mut self.page),
            ViewState::Lobby(cursor) => match find!(self.page, Lobby) {
                Some(lobby) => cursor.press(press, lobby),
                None if press == Press::Action(QUIT) => Reaction::Leave,
                None => Reaction::Quiet,
            },
        };
        if let (Reaction::Send(Intent::Act(TALK, _)), Some(chat)) =
            (&reaction, find!(self.page, Chat))
        {
            let empty = || TextField::new(chat.longest_line()).into();
            self.chat_draft = Some(self.closed_draft.take().unwrap_or_else(empty));
            return Reaction::LookAway;
        }
        reaction
    }

    /// Whether something is drawn over the page, which any key may take away.
    pub fn has_overlay(&self) -> bool {
        self.chat_draft.is_some()
            || self.match_view().is_some_and(|match_view| match_view.leaving.is_some())
    }
}
