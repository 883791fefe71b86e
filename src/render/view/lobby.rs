//! The focus in the lobby, where the arrows go between the list of games, the menu and the panels.

use super::Reaction;
use crate::{
    pages::{
        Intent, LobbyContents,
        lobby_actions::{MENU, PEOPLE, ROOMS, TODAY},
    },
    term::Key,
    ui::{KeyAction, Press, keys::*},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LobbyFocus {
    Game(usize),
    Menu(usize),
    Today,
    People,
    Rooms,
}

const PANELS: [(LobbyFocus, KeyAction); 3] =
    [(LobbyFocus::Today, TODAY), (LobbyFocus::People, PEOPLE), (LobbyFocus::Rooms, ROOMS)];

impl LobbyFocus {
    /// Someone who was cut off needs only Enter to be back in their seat.
    pub fn first(lobby: &LobbyContents) -> Self {
        if lobby.overview.to_continue.is_some() { Self::Menu(0) } else { Self::Game(0) }
    }

    /// The place of the action with that name, if it has one.
    pub fn on_action(name: &str) -> Option<Self> {
        let in_menu = MENU.iter().position(|it| it.name == name).map(Self::Menu);
        in_menu.or(PANELS.iter().find(|(_, it)| it.name == name).map(|(focus, _)| *focus))
    }

    /// What it stands on, unless that is a game.
    pub fn action(self) -> Option<KeyAction> {
        match self {
            Self::Menu(at) => Some(MENU[at]),
            _ => PANELS.iter().find(|(focus, _)| *focus == self).map(|(_, action)| *action),
        }
    }

    fn moved(self, arrow: KeyAction, lobby: &LobbyContents) -> Self {
        let games = lobby.game_count();
        match (self, arrow) {
            (Self::Game(at), LEFT) => Self::Game((at + games - 1) % games),
            (Self::Game(at), RIGHT) => Self::Game((at + 1) % games),
            (Self::Game(_), DOWN) => Self::Menu(usize::from(lobby.overview.to_continue.is_none())),
            (Self::Menu(0), UP) => Self::Game(0),
            (Self::Menu(at), UP) => Self::Menu(at - 1),
            (Self::Menu(at), DOWN) => Self::Menu((at + 1).min(MENU.len() - 1)),
            (Self::Menu(_), RIGHT) | (Self::People, LEFT) => Self::Today,
            (Self::Today, RIGHT) | (Self::Rooms, LEFT | UP) => Self::People,
            (Self::Menu(_), LEFT) | (Self::People, RIGHT | DOWN) => Self::Rooms,
            (Self::Today, LEFT) | (Self::Rooms, RIGHT) => Self::Menu(1),
            (Self::Today, UP) => Self::Game(games / 2),
            (Self::People, UP) => Self::Game(games - 1),
            (focus, _) => focus,
        }
    }

    fn move_to(&mut self, to: Self) -> Reaction {
        if *self == to { Reaction::Quiet } else { Reaction::Moved(std::mem::replace(self, to)) }
    }

    fn open_game(&mut self, at: usize) -> Reaction {
        *self = Self::Game(at);
        Reaction::Send(Intent::Choose(at))
    }

    pub fn press(&mut self, press: Press, lobby: &LobbyContents) -> Reaction {
        match press {
            Press::Action(CONFIRM) if let Self::Game(at) = *self => self.open_game(at),
            Press::Action(CONFIRM) if let Some(action) = self.action() => {
                Reaction::Send(Intent::Act(action, None))
            }
            Press::Action(arrow) if ARROWS.contains(&arrow) => {
                self.move_to(self.moved(arrow, lobby))
            }
            Press::Action(action) => {
                *self = Self::on_action(action.name).unwrap_or(*self);
                Reaction::Send(Intent::Act(action, None))
            }
            Press::Pick(at) if at < lobby.game_count() => self.open_game(at),
            Press::ScrollTo(at) => self.move_to(Self::Game(at)),
            Press::Typed(Key::Char(digit))
                if let Some(at) =
                    (0..lobby.game_count()).find(|&at| lobby.game(at).key == Some(digit)) =>
            {
                self.open_game(at)
            }
            _ => Reaction::Quiet,
        }
    }
}
