//! What keys are for. A screen declares its actions, and is told which one a key or a click meant.

use crate::term::Key;

/// Controls are listed afresh at every key, so they start with space for a game's and its room's.
const USUAL_ACTIONS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyAction {
    /// Players' own keys are stored under it, so it never changes.
    pub name: &'static str,
    /// A word or two, for the footer and for buttons.
    pub label: &'static str,
    /// For the help.
    pub meaning: &'static str,
    pub default_keys: &'static [Key],
}

impl KeyAction {
    pub const fn new(
        name: &'static str,
        default_keys: &'static [Key],
        label: &'static str,
        meaning: &'static str,
    ) -> Self {
        Self { name, label, meaning, default_keys }
    }

    pub const fn hint(&'static self) -> Hint {
        self.labelled(self.label)
    }

    pub const fn labelled(&'static self, label: &'static str) -> Hint {
        Hint::of(std::slice::from_ref(self), label)
    }
}

/// What a player did, as a screen is told it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Action(KeyAction),
    /// One of the steering actions, from a browser that says which step it was showing.
    Steer {
        action: KeyAction,
        step: u64,
    },
    /// A click on the thing that the screen gave this number.
    Pick(usize),
    /// A right click, or a long press, on such a thing.
    Hold(usize),
    /// A click on one of a page's tabs, which are counted across their groups.
    Tab(usize),
    /// A click on an arrow beside one of the current row's options.
    Turn {
        option: usize,
        by: isize,
    },
    /// A key that no action has: text, or part of a typed move.
    Typed(Key),
}

/// What can be done now, for the footer.
#[derive(Clone, Copy, Debug)]
pub struct Hint {
    pub actions: &'static [KeyAction],
    pub label: &'static str,
    /// An example of what can be typed in place of the key.
    pub typed: Option<&'static str>,
}

impl Hint {
    pub const fn of(actions: &'static [KeyAction], label: &'static str) -> Self {
        Self { actions, label, typed: None }
    }

    pub const fn or_typing(self, example: &'static str) -> Self {
        Self { typed: Some(example), ..self }
    }
}

/// All that a screen listens for at one time. No two of its actions may share a key.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    pub actions: Vec<KeyAction>,
    /// The characters of moves that are typed, such as A4.
    pub typed_moves: &'static str,
    /// Whether a text field has the keys that it can use.
    pub is_text: bool,
    /// For the help, where the list of keys would not say enough.
    pub advice: &'static str,
}

impl Controls {
    pub fn of(groups: &[&[KeyAction]]) -> Self {
        let mut controls = Self { actions: Vec::with_capacity(USUAL_ACTIONS), ..Self::default() };
        for group in groups {
            controls = controls.with(group);
        }
        controls
    }

    /// For a screen with a text field.
    pub fn text(actions: &[KeyAction]) -> Self {
        Self { is_text: true, ..Self::of(&[&[keys::CONFIRM, keys::BACK], actions]) }
    }

    pub fn with(mut self, actions: &[KeyAction]) -> Self {
        for action in actions {
            if !self.actions.contains(action) {
                self.actions.push(*action);
            }
        }
        self
    }
}

/// The actions that many screens share.
pub mod keys {
    use super::{Hint, KeyAction};
    use crate::term::Key::{self, Char};

    pub const UP: KeyAction = KeyAction::new("up", &[Key::Up], "up", "move up");
    pub const DOWN: KeyAction = KeyAction::new("down", &[Key::Down], "down", "move down");
    pub const LEFT: KeyAction = KeyAction::new("left", &[Key::Left], "left", "move left");
    pub const RIGHT: KeyAction = KeyAction::new("right", &[Key::Right], "right", "move right");
    pub const ARROWS: &[KeyAction] = &[LEFT, UP, DOWN, RIGHT];

    pub const CHOOSE: Hint = Hint::of(&[UP, DOWN], "choose");

    pub const CONFIRM: KeyAction = KeyAction::new("confirm", &[Key::Enter], "confirm", "confirm");
    pub const BACK: KeyAction = KeyAction::new("back", &[Key::Esc], "back", "go back");
    pub const QUIT: KeyAction =
        KeyAction::new("quit", &[Char('q')], "quit", "go back, or quit the lobby");
    pub const NEXT: KeyAction = KeyAction::new("next", &[Key::Tab], "next", "go to the next");
    pub const PREVIOUS: KeyAction =
        KeyAction::new("previous", &[Key::BackTab], "previous", "go to the one before");

    pub const FIRST: KeyAction =
        KeyAction::new("first", &[Key::Home], "first", "jump to the start");
    pub const LAST: KeyAction = KeyAction::new("last", &[Key::End], "last", "jump to the end");
    pub const PAGE_UP: KeyAction =
        KeyAction::new("page-up", &[Key::PageUp], "page up", "move up a page");
    pub const PAGE_DOWN: KeyAction =
        KeyAction::new("page-down", &[Key::PageDown], "page down", "move down a page");
    /// What a screen with a list has.
    pub const LIST: &[KeyAction] =
        &[UP, DOWN, CONFIRM, BACK, QUIT, FIRST, LAST, PAGE_UP, PAGE_DOWN];

    pub const HELP: KeyAction = KeyAction::new("help", &[Char('?')], "help", "explain this screen");
    pub const REDRAW: KeyAction =
        KeyAction::new("redraw", &[Key::Ctrl('l')], "redraw", "draw the screen again");
    pub const ACCEPT: KeyAction =
        KeyAction::new("accept", &[Key::Ctrl('y')], "accept", "accept an invitation");
    pub const DECLINE: KeyAction =
        KeyAction::new("decline", &[Key::Ctrl('n')], "decline", "decline an invitation");
    pub const RETURN: KeyAction =
        KeyAction::new("return", &[Key::Ctrl('g')], "back to it", "go back to your match");
    pub const EVERYWHERE: &[KeyAction] = &[HELP, REDRAW, ACCEPT, DECLINE, RETURN];

    /// Players' own keys for these two are stored under the names that they had in Bingo.
    pub const APPLAUD: KeyAction =
        KeyAction::new("bingo.applaud", &[Char('a')], "applaud", "applaud");
    pub const GROAN: KeyAction = KeyAction::new("bingo.groan", &[Char('d')], "groan", "groan");
    /// What each says in the chat.
    pub const REACTIONS: [(KeyAction, &str); 2] =
        [(APPLAUD, "* applauds *"), (GROAN, "* groans *")];
    pub const TALK: KeyAction = KeyAction::new("talk", &[Char('t')], "talk", "say something");
    pub const COPY: KeyAction =
        KeyAction::new("copy", &[Char('c')], "copy", "copy it, where that is allowed");
    /// What a page of text to copy has.
    pub const COPYING: &[KeyAction] = &[COPY, CONFIRM, BACK, QUIT];
    /// What a form has, besides its fields' keys.
    pub const FORM: &[KeyAction] = &[UP, DOWN, NEXT, PREVIOUS];

    pub const PLAY: KeyAction =
        KeyAction::new("play", &[Key::Enter, Char(' ')], "mark", "play where the cursor is");
    pub const PAUSE: KeyAction = KeyAction::new("pause", &[Char('p')], "pause", "pause, or go on");
    /// Sent to a game, with no key, when the player can no longer see or steer it.
    pub const LOOK_AWAY: KeyAction = KeyAction::new("look-away", &[], "", "");
    /// Sent to a game, with no key, just before time runs out for what is being typed.
    pub const TIME_UP: KeyAction = KeyAction::new("time-up", &[], "", "");
    /// Sent to a game, with no key, when the text that was just sent has been refused.
    pub const REFUSED: KeyAction = KeyAction::new("refused", &[], "", "");
    pub const ERASE: KeyAction = KeyAction::new(
        "erase",
        &[Key::Backspace, Key::Delete],
        "erase",
        "take back what you typed",
    );

    pub const STEER_UP: KeyAction =
        KeyAction::new("steer-up", &[Key::Up, Char('w'), Char('k'), Char('8')], "up", "steer up");
    pub const STEER_LEFT: KeyAction = KeyAction::new(
        "steer-left",
        &[Key::Left, Char('a'), Char('h'), Char('4')],
        "left",
        "steer left",
    );
    pub const STEER_DOWN: KeyAction = KeyAction::new(
        "steer-down",
        &[Key::Down, Char('s'), Char('j'), Char('2'), Char('5')],
        "down",
        "steer down",
    );
    pub const STEER_RIGHT: KeyAction = KeyAction::new(
        "steer-right",
        &[Key::Right, Char('d'), Char('l'), Char('6')],
        "right",
        "steer right",
    );
    pub const STEERING: &[KeyAction] = &[STEER_UP, STEER_LEFT, STEER_DOWN, STEER_RIGHT];
}

/// Whether a browser keeps the key for itself, whatever is bound to it.
pub fn is_browsers_key(key: Key) -> bool {
    match key {
        Key::Ctrl(letter) => "acflnprtvwxz".contains(letter),
        key => matches!(key, Key::Tab | Key::BackTab),
    }
}
