//! The focus in the lobby, which the arrows move to whatever is drawn next to it.

use ratatui::layout::Rect;

use super::Reaction;
use crate::{
    pages::{
        Intent, LobbyContents,
        lobby_actions::{ACTIONS, CONTINUE, MENU, TODAY},
    },
    term::Key,
    ui::{KeyAction, Press, keys::*},
};

/// Small, because each player in the lobby keeps one for everything that is drawn there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LobbyFocus {
    Game(u8),
    /// Its place in [`ACTIONS`].
    Action(u8),
}

impl LobbyFocus {
    pub fn on_game(at: usize) -> Self {
        Self::Game(at as u8)
    }

    /// The place of the action with that name, if the focus can stand on it.
    pub fn on_action(name: &str) -> Option<Self> {
        [CONTINUE, TODAY].iter().chain(MENU).find(|action| action.name == name)?;
        ACTIONS.iter().position(|action| action.name == name).map(|at| Self::Action(at as u8))
    }

    /// What it stands on, unless that is a game.
    pub fn action(self) -> Option<KeyAction> {
        if let Self::Action(at) = self { Some(ACTIONS[usize::from(at)]) } else { None }
    }

    /// Everything that it can stand on, in the order of reading.
    fn all(lobby: &LobbyContents) -> Vec<Self> {
        let on = |action: &KeyAction| Self::on_action(action.name);
        let first =
            lobby.overview.to_continue.as_ref().and(on(&CONTINUE)).into_iter().chain(on(&TODAY));
        let games = lobby.groups().flat_map(|(_, games)| games).map(|&at| Self::on_game(at));
        first.chain(games).chain(MENU.iter().filter_map(on)).collect()
    }
}

pub struct LobbyCursor {
    pub focus: LobbyFocus,
    /// Where a terminal last drew each thing. A browser has none.
    pub places: Vec<(LobbyFocus, Rect)>,
}

/// How far `to` lies from `from` in an arrow's direction. Whatever is straight ahead comes first.
/// `None` if it is not that way.
fn distance(from: Rect, to: Rect, arrow: KeyAction) -> Option<(bool, u32)> {
    let turned = |it: Rect| {
        if [UP, DOWN].contains(&arrow) { Rect::new(it.y, it.x, it.height, it.width) } else { it }
    };
    let (from, to) = (turned(from), turned(to));
    let (near, far) = if [RIGHT, DOWN].contains(&arrow) { (from, to) } else { (to, from) };
    let ahead = far.left().checked_sub(near.right())?;
    let is_aside = to.bottom() <= from.top() || from.bottom() <= to.top();
    Some((is_aside, 100 * u32::from(ahead) + u32::from(from.top().abs_diff(to.top()))))
}

impl LobbyCursor {
    /// Someone who was cut off needs only Enter to be back in their seat.
    pub fn new(lobby: &LobbyContents) -> Self {
        let is_first = |focus: &LobbyFocus| focus.action() != Some(TODAY);
        let all = LobbyFocus::all(lobby);
        let places = Vec::with_capacity(all.len());
        Self { focus: all.into_iter().find(is_first).unwrap_or(LobbyFocus::Game(0)), places }
    }

    pub fn place_of(&self, focus: LobbyFocus) -> Option<Rect> {
        self.places.iter().find(|(it, _)| *it == focus).map(|(_, place)| *place)
    }

    /// With nothing that way, or in a browser, it goes by the order of reading and round at the ends.
    fn moved(&self, arrow: KeyAction, lobby: &LobbyContents) -> LobbyFocus {
        let from = self.place_of(self.focus);
        let ahead = self
            .places
            .iter()
            .filter_map(|&(focus, to)| Some((distance(from?, to, arrow)?, focus)));
        if let Some((_, nearest)) = ahead.min_by_key(|(distance, _)| *distance) {
            return nearest;
        }
        let all = LobbyFocus::all(lobby);
        let at = all.iter().position(|focus| *focus == self.focus).unwrap_or(0);
        let step = if [RIGHT, DOWN].contains(&arrow) { 1 } else { all.len() - 1 };
        all[(at + step) % all.len()]
    }

    fn open_game(&mut self, at: usize) -> Reaction {
        self.focus = LobbyFocus::on_game(at);
        Reaction::Send(Intent::Choose(at))
    }

    pub fn press(&mut self, press: Press, lobby: &LobbyContents) -> Reaction {
        match (press, self.focus) {
            (Press::Action(CONFIRM), LobbyFocus::Game(at)) => self.open_game(at.into()),
            (Press::Action(CONFIRM), focus) if let Some(action) = focus.action() => {
                Reaction::Send(Intent::Act(action, None))
            }
            (Press::Action(arrow), from) if ARROWS.contains(&arrow) => {
                self.focus = self.moved(arrow, lobby);
                Reaction::Moved(from)
            }
            (Press::Action(action), focus) => {
                self.focus = LobbyFocus::on_action(action.name).unwrap_or(focus);
                Reaction::Send(Intent::Act(action, None))
            }
            (Press::Pick(at), _) if at < lobby.game_count() => self.open_game(at),
            (Press::Typed(Key::Char(key)), _)
                if let Some(at) =
                    (0..lobby.game_count()).find(|&at| lobby.game(at).key == Some(key)) =>
            {
                self.open_game(at)
            }
            _ => Reaction::Quiet,
        }
    }

    /// Takes a newer lobby, which may have nothing left to continue.
    pub fn follow(&mut self, lobby: &LobbyContents) {
        if self.focus.action() == Some(CONTINUE) && lobby.overview.to_continue.is_none() {
            self.focus = Self::new(lobby).focus;
        }
    }
}
