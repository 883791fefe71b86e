//! What can be done in the lobby.

use super::{rooms::JOIN_BY_CODE, today::NEXT_DAILY, trophies::TROPHIES};
use crate::{
    term::Key::Char,
    ui::{KeyAction, keys::*},
};

pub const CONTINUE: KeyAction =
    KeyAction::new("lobby.continue", &[Char('c')], "Continue", "go back to your game");
pub const GAME_NIGHT: KeyAction = KeyAction::new(
    "lobby.game-night",
    &[Char('g')],
    "Game night",
    "open a room with an evening of games",
);
pub const LEADERBOARD: KeyAction =
    KeyAction::new("lobby.leaderboard", &[Char('l')], "Leaderboard", "see the leaderboards");
pub const HISTORY: KeyAction =
    KeyAction::new("lobby.history", &[Char('h')], "History", "see your records and matches");
pub const ACCOUNT: KeyAction =
    KeyAction::new("lobby.account", &[Char('a')], "Account", "open your account");
pub const SETTINGS: KeyAction =
    KeyAction::new("lobby.settings", &[Char('s')], "Settings", "change the settings and your keys");
pub const PEOPLE: KeyAction =
    KeyAction::new("lobby.people", &[Char('p')], "People", "see who is here");
pub const ROOMS: KeyAction =
    KeyAction::new("lobby.rooms", &[Char('r')], "Rooms", "see your clubs and the public rooms");
pub const UNFINISHED: KeyAction =
    KeyAction::new("lobby.unfinished", &[Char('u')], "unfinished", "list your unfinished games");
pub const TODAY: KeyAction = KeyAction::new(
    "lobby.today",
    &[Char('d')],
    "today",
    "see the dailies, and what you have missed",
);
pub const MENU: &[KeyAction] =
    &[GAME_NIGHT, JOIN_BY_CODE, LEADERBOARD, HISTORY, PEOPLE, ROOMS, ACCOUNT, SETTINGS];

pub const ACTIONS: &[KeyAction] = &[
    CONTINUE,
    GAME_NIGHT,
    LEADERBOARD,
    JOIN_BY_CODE,
    HISTORY,
    ACCOUNT,
    SETTINGS,
    TODAY,
    NEXT_DAILY,
    TROPHIES,
    PEOPLE,
    ROOMS,
    UNFINISHED,
    TALK,
    CONFIRM,
    QUIT,
    LEFT,
    UP,
    DOWN,
    RIGHT,
];
