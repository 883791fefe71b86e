//! A page: its title, its layout, its blocks and what it offers.

use std::{borrow::Cow, fmt};

use super::{Block, Copyable, DataTable, Form, MatchBoard, Offer, Row, Tabs, TextInput};
use crate::ui::KeyAction;

/// The page's first block of that kind.
macro_rules! find {
    ($page:expr, $kind:ident) => {
        $page.blocks.iter().find_map(|block| match block {
            $crate::pages::Block::$kind(it) => Some(it),
            _ => None,
        })
    };
}
pub(crate) use find;

/// How a page's blocks are arranged.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Layout {
    /// From the top down, ending with a list.
    #[default]
    Column,
    Form,
    /// Text to be copied.
    Copy,
    /// A menu under the arcade's logo.
    Welcome,
    /// Ways to play, beside the current one's options.
    Setup,
    Lobby,
    /// A list, and smaller panels that give way to it.
    GroupTable,
    RoomMenu,
    /// A public room before its first match.
    Waiting,
    Briefing,
    /// A private room between its matches.
    Standings,
    /// A private room whose evening is over.
    Finale,
    Match,
    ScoreCard,
    Replay,
}

impl Layout {
    pub fn is_room(self) -> bool {
        use Layout::*;
        matches!(self, Waiting | Briefing | Standings | Finale | Match | ScoreCard)
    }

    /// Whether keys go to the page's match.
    pub fn has_board_in_front(self) -> bool {
        matches!(self, Self::Match | Self::ScoreCard | Self::Replay)
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Title {
    pub name: String,
    /// On a phone it goes under the name.
    pub detail: Option<String>,
}

impl<T: Into<String>> From<T> for Title {
    fn from(name: T) -> Self {
        Self { name: name.into(), detail: None }
    }
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.detail {
            Some(detail) => write!(f, "{}: {detail}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

#[derive(Default)]
pub struct Page {
    pub layout: Layout,
    pub title: Title,
    /// A few words each. The last matters most.
    pub status: Vec<String>,
    /// Whether it is on a shared screen, where the player's name would mean nothing.
    pub is_on_display: bool,
    /// Its name among the [places](super::places), if it can be gone to directly.
    pub place: Option<Cow<'static, str>>,
    pub help: Cow<'static, str>,
    /// The rules of the page's game, which come before the help.
    pub rules: Option<&'static str>,
    pub blocks: Vec<Block>,
    /// Every action of its own that it may be sent.
    pub actions: &'static [KeyAction],
    /// The actions that are worth showing now, besides each row's.
    pub offers: Vec<Offer>,
    /// How it is left, if that is more than going back.
    pub way_out: Option<Offer>,
}

impl Page {
    pub fn new(
        title: impl Into<Title>,
        help: impl Into<Cow<'static, str>>,
        blocks: Vec<Block>,
    ) -> Self {
        Self { title: title.into(), help: help.into(), blocks, ..Self::default() }
    }

    pub fn at(self, place: impl Into<Cow<'static, str>>) -> Self {
        Self { place: Some(place.into()), ..self }
    }

    pub fn offering(self, actions: &'static [KeyAction], offers: Vec<Offer>) -> Self {
        Self { actions, offers, ..self }
    }

    pub fn laid_out(self, layout: Layout) -> Self {
        Self { layout, ..self }
    }

    pub fn list(&self) -> Option<&DataTable> {
        find!(self, List)
    }

    pub fn rows(&self) -> &[Row] {
        self.list().map_or(&[], |list| &list.rows)
    }

    /// The welcome has no page before it, though it can be left for the lobby.
    pub fn can_go_back(&self) -> bool {
        self.layout != Layout::Lobby && !(self.layout == Layout::Welcome && self.way_out.is_some())
    }

    pub fn tabs(&self) -> impl Iterator<Item = &Tabs> {
        self.blocks
            .iter()
            .filter_map(|block| if let Block::Tabs(it) = block { Some(it) } else { None })
    }

    /// Its form's, or those in its list.
    pub fn inputs(&self) -> impl Iterator<Item = &TextInput> {
        let in_form = self.form().into_iter().flat_map(|form| &form.inputs);
        in_form.chain(self.rows().iter().filter_map(|row| row.input.as_ref()))
    }

    pub fn form(&self) -> Option<&Form> {
        find!(self, Form)
    }

    pub fn copyable(&self) -> Option<&Copyable> {
        find!(self, Copyable)
    }

    /// Whether it has a code that the player cannot come back to.
    pub fn is_shown_once(&self) -> bool {
        self.copyable().is_some_and(|copyable| copyable.is_shown_once)
    }

    pub fn board(&self) -> Option<&MatchBoard> {
        find!(self, Board).map(|board| &**board)
    }

    pub fn board_in_front(&self) -> Option<&MatchBoard> {
        self.board().filter(|_| self.layout.has_board_in_front())
    }

    pub fn board_mut(&mut self) -> Option<&mut MatchBoard> {
        self.blocks.iter_mut().find_map(|block| match block {
            Block::Board(board) => Some(&mut **board),
            _ => None,
        })
    }
}
