//! The room's actions, and which of them are listened for when.

use super::{
    recap::RECAP,
    sign_in::TAKE_NAME,
    today::{NEXT_DAILY, SHARE},
};
use crate::{
    term::Key::Char,
    ui::{Controls, KeyAction, keys::*},
};

pub const MENU: KeyAction =
    KeyAction::new("room.menu", &[Char('m')], "menu", "open the room's menu");
pub const LEAVE: KeyAction =
    KeyAction::new("room.leave", &[Char('!')], "leave", "leave, keeping the game");
/// Players' own keys are stored under its first name.
pub const YES: KeyAction = KeyAction::new(
    "room.leave-anyway",
    &[Char('y')],
    "yes",
    "say yes to the room's question, or to leaving",
);
pub const NO: KeyAction =
    KeyAction::new("room.no", &[Char('n')], "no", "say no to the room's question");
pub const TURN_PAGE: KeyAction = KeyAction::new(
    "room.turn-page",
    &[Char('r')],
    "room",
    "turn between the table and the standings",
);
pub const WATCH: KeyAction =
    KeyAction::new("room.watch", &[Char('w')], "watch a table", "watch another table");
pub const INVITE: KeyAction =
    KeyAction::new("room.invite", &[Char('i')], "invite", "copy an invitation for a newcomer");
pub const REVIEW: KeyAction =
    KeyAction::new("room.review", &[Char('v')], "review", "review the last match");
pub const PASS_TIME: KeyAction = KeyAction::new(
    "room.pass-time",
    &[Char('b')],
    "play the bot meanwhile",
    "play the bot while you wait",
);
pub const COPY_SUMMARY: KeyAction =
    KeyAction::new("room.copy-summary", &[Char('c')], "copy summary", "copy the evening's summary");
pub const EDIT: KeyAction = KeyAction::new("room.edit", &[Char('e')], "edit", "edit the playlist");
pub const SKIP: KeyAction = KeyAction::new("room.skip", &[Char('s')], "skip", "skip the next game");
pub const OTHER_GAME: KeyAction =
    KeyAction::new("room.other-game", &[Char('g')], "other game", "switch to another game");

/// One for each game on the ballot.
pub const VOTES: [KeyAction; 3] = [
    KeyAction::new("room.vote-1", &[Char('1')], "vote", "vote for the first of the next games"),
    KeyAction::new("room.vote-2", &[Char('2')], "vote", "vote for the second"),
    KeyAction::new("room.vote-3", &[Char('3')], "vote", "vote for the third"),
];

pub const NEXT_EVENING: KeyAction =
    KeyAction::new("room.next-evening", &[Char('x')], "next evening", "the club's next evening");

pub const NEW_EVENING: KeyAction =
    KeyAction::new("room.new-evening", &[Char('a')], "new evening", "begin another evening now");
pub const FINALE: KeyAction =
    KeyAction::new("room.finale", &[Char('f')], "finale", "watch the evening's finale again");

pub const RACE_FRIENDS: KeyAction = KeyAction::new(
    "room.race-friends",
    &[Char('g')],
    "race friends",
    "open a room to race friends at this puzzle",
);

pub const ON_DISPLAY: &[KeyAction] = &[LEAVE, BACK, QUIT];
pub const ON_STANDINGS: &[KeyAction] = &[
    NEXT_EVENING,
    TALK,
    MENU,
    LEAVE,
    BACK,
    CONFIRM,
    QUIT,
    TURN_PAGE,
    WATCH,
    INVITE,
    REVIEW,
    PAUSE,
    COPY_SUMMARY,
    NEW_EVENING,
    FINALE,
    RECAP,
    EDIT,
    SKIP,
    OTHER_GAME,
    VOTES[0],
    VOTES[1],
    VOTES[2],
    YES,
    NO,
];
/// Only a game for one has a result to share.
pub const WATCHING: &[KeyAction] = &[
    TALK,
    MENU,
    LEAVE,
    BACK,
    CONFIRM,
    QUIT,
    TURN_PAGE,
    WATCH,
    INVITE,
    REVIEW,
    PAUSE,
    PASS_TIME,
    SHARE,
    TAKE_NAME,
    NEXT_DAILY,
    RACE_FRIENDS,
];
/// Only a private room has questions.
pub const WATCHING_FRIENDS: &[KeyAction] = &[
    TALK, MENU, LEAVE, BACK, CONFIRM, QUIT, TURN_PAGE, WATCH, INVITE, REVIEW, PAUSE, YES, NO,
    APPLAUD, GROAN,
];
pub const IN_MENU: &[KeyAction] = &[MENU, LEFT, RIGHT, NEXT];

/// The room's actions beside a game with these controls. No letter leaves the match, and while
/// someone steers, no letter turns away from it.
pub fn playing(game: &Controls) -> &'static [KeyAction] {
    if game.actions.iter().any(|action| action.default_keys.contains(&PAUSE.default_keys[0])) {
        // It is played alone, and has that key to pause itself.
        &[TALK, MENU, LEAVE, BACK, YES, NO]
    } else if game.actions.contains(&STEER_UP) {
        &[TALK, MENU, LEAVE, BACK, PAUSE, YES, NO]
    } else if game.typed_moves.contains('n') {
        // The game needs that letter, so a no must wait for the standings.
        &[TALK, MENU, LEAVE, BACK, TURN_PAGE, PAUSE, YES]
    } else {
        &[TALK, MENU, LEAVE, BACK, TURN_PAGE, PAUSE, YES, NO]
    }
}
