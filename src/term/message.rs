//! What a browser sends in place of a terminal's bytes. `web/assets/wire.js` is the other end.

use serde::Deserialize;

use super::Key;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Message {
    /// With the stamp of the row, and the control, to which the player has moved the browser's focus.
    Key {
        key: Key,
        row: Option<String>,
        focus: Option<Tap>,
    },
    Tap(Tap),
    /// What is in each field of the form on the page with that number.
    Submit {
        page: u32,
        typed: Vec<String>,
    },
    Say(String),
    /// A move in the words of line mode, with the stamp of the board that it was made on.
    Line {
        text: String,
        seen: String,
    },
    /// A move that is still being typed, with the stamp of its board.
    Draft {
        text: String,
        seen: String,
    },
    /// The tab is hidden, or the browser has put something of its own over the game.
    LookAway,
    /// Asks for any answer, to tell a dead link from a quiet one.
    Ping,
}

/// A control's `name` and `value`, and what it was shown with.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tap {
    pub page: u32,
    pub name: Control,
    pub value: String,
    /// The stamp of its row, offer or board. For steering, the step that was on show.
    #[serde(default)]
    pub seen: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    /// An action that always means the same.
    Action,
    Offer,
    /// One of a game's actions.
    Move,
    /// A numbered thing on a board.
    Pick,
    /// A long press on one.
    Hold,
    Row,
    Option,
    Tab,
    /// In the lobby's list of games.
    Game,
}

impl Message {
    /// Roughly how much memory it takes.
    pub fn bytes(&self) -> usize {
        let of_tap = |tap: &Tap| tap.value.len() + tap.seen.len();
        let held = match self {
            Self::Key { row, focus, .. } => {
                row.as_ref().map_or(0, String::len) + focus.as_ref().map_or(0, of_tap)
            }
            Self::Tap(tap) => of_tap(tap),
            Self::Submit { typed, .. } => {
                typed.iter().map(|it| size_of::<String>() + it.len()).sum()
            }
            Self::Say(line) => line.len(),
            Self::Line { text, seen } | Self::Draft { text, seen } => text.len() + seen.len(),
            Self::LookAway | Self::Ping => 0,
        };
        size_of::<Self>() + held
    }
}
