//! What any page may have: lines of text, offers, tables and forms.

use std::sync::Arc;

use crate::{
    base::RoomCode,
    engine::{MatchId, RoomConfig},
    kit::OptionField,
    scores::Query,
    store::Period,
    ui::{Hint, Hue, Ink, KeyAction, keys::CONFIRM},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tone {
    Plain,
    Strong,
    Quiet,
    Gold,
    /// For a winner.
    Triumph,
    /// About the viewer.
    Own,
}

/// What a sign beside a line or a row says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Done,
    ToDo,
    Waiting,
    News,
    Star,
    Locked,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TextLine {
    pub text: String,
    pub tone: Tone,
    pub mark: Option<Mark>,
}

impl Tone {
    pub fn line(self, text: impl Into<String>) -> TextLine {
        TextLine { text: text.into(), tone: self, mark: None }
    }

    pub fn ink(self) -> Ink {
        match self {
            Self::Plain => Ink::PLAIN,
            Self::Strong => Ink::BOLD,
            Self::Quiet => Ink::QUIET,
            Self::Gold => Hue::Gold.ink(),
            Self::Triumph => Ink::WIN,
            Self::Own => Ink::FOCUS,
        }
    }
}

#[derive(Clone, Debug)]
pub enum LinkTarget {
    /// An account's profile.
    Player(Arc<str>),
    /// A leaderboard, from the part of it that has this rank.
    Board(Box<Query>, u32),
    /// A group's table, for one period.
    Table(RoomCode, Period),
    /// The viewer's own data, as a file.
    Export,
    /// A club's next evening, as a file.
    Calendar(RoomCode),
}

/// Something that can be done now. Text names the action, and each medium says how to do it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    /// Two, if they turn something one way and the other.
    pub actions: &'static [KeyAction],
    pub label: &'static str,
    /// For what cannot be undone: its label once it has been asked for, and must be again.
    pub confirmation: Option<&'static str>,
    pub priority: Priority,
    /// Where a button needs more words than a footer has space for.
    pub longer_label: Option<&'static str>,
    /// What is typed for it in line mode, if that is not the end of its action's name.
    pub word: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Priority {
    /// Worth thinking of now.
    Timely,
    /// Always at hand, like the menu.
    Tool,
    /// The first to be left out.
    Minor,
}

impl Offer {
    pub const fn of(action: &'static KeyAction) -> Self {
        Self::labelled(action, action.label)
    }

    pub const fn labelled(action: &'static KeyAction, label: &'static str) -> Self {
        Self {
            actions: std::slice::from_ref(action),
            label,
            longer_label: None,
            word: None,
            confirmation: None,
            priority: Priority::Timely,
        }
    }

    /// What choosing a row does.
    pub const fn primary(label: &'static str) -> Self {
        Self::labelled(&CONFIRM, label)
    }

    pub const fn dangerous(action: &'static KeyAction, confirmation: &'static str) -> Self {
        Self { confirmation: Some(confirmation), ..Self::of(action) }
    }

    pub const fn turning(actions: &'static [KeyAction; 2], label: &'static str) -> Self {
        Self { actions, ..Self::labelled(&actions[0], label) }
    }

    pub const fn hint(&self) -> Hint {
        Hint::of(self.actions, self.label)
    }

    pub const fn typed_as(self, word: &'static str) -> Self {
        Self { word: Some(word), ..self }
    }

    pub fn word(&self) -> &'static str {
        let name = self.actions[0].name;
        self.word.unwrap_or(name.rsplit_once('.').map_or(name, |(_, end)| end))
    }

    pub const fn or_longer(self, label: &'static str) -> Self {
        Self { longer_label: Some(label), ..self }
    }

    pub const fn with_priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }
}

pub struct Tabs {
    pub label: String,
    pub tabs: Vec<Tab>,
    /// Goes to the next of them. A screen that is short of rows offers that in their place.
    pub action: Option<KeyAction>,
}

pub struct Tab {
    pub label: String,
    pub link: LinkTarget,
    pub is_current: bool,
    /// A game's number.
    pub shortcut: Option<char>,
}

/// Who stands on one step of a podium. Several can share it.
pub struct Placed {
    pub names: Vec<Arc<str>>,
    pub score: String,
    pub is_own: bool,
}

impl Placed {
    /// Whether a step is empty only because a higher one is shared.
    pub fn is_skipped(steps: &[Option<Self>; 3], at: usize) -> bool {
        steps[at].is_none() && steps[..at].iter().flatten().any(|above| above.names.len() > 1)
    }
}

pub struct Facts {
    pub heading: String,
    /// Each a label and its figures.
    pub facts: Vec<(&'static str, String)>,
    /// Each a label and its values, oldest first.
    pub graphs: Vec<(String, Vec<u32>)>,
}

#[derive(Default)]
pub struct DataTable {
    pub heading: String,
    /// A menu has none.
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
    pub when_empty: String,
    /// The row that is most likely wanted.
    pub start: usize,
    /// The viewer's row between its neighbours, for when it is out of sight.
    pub around_you: Vec<Row>,
    pub note: Option<String>,
    /// The first row of a menu's second part, and that part's heading.
    pub second_part: Option<(usize, &'static str)>,
}

impl DataTable {
    pub fn new(
        heading: impl Into<String>,
        columns: &[&str],
        rows: impl IntoIterator<Item = Row>,
    ) -> Self {
        Self {
            heading: heading.into(),
            columns: columns.iter().map(|&column| column.into()).collect(),
            rows: rows.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn menu(heading: impl Into<String>, rows: impl IntoIterator<Item = Row>) -> Self {
        Self::new(heading, &[], rows)
    }

    pub fn or_else(self, when_empty: impl Into<String>) -> Self {
        Self { when_empty: when_empty.into(), ..self }
    }
}

#[derive(Default)]
pub struct Row {
    pub cells: Vec<String>,
    /// Tells it from the other rows, in a list whose rows can come, go or move.
    pub key: Option<String>,
    /// In a ranking.
    pub rank: Option<u32>,
    pub mark: Option<Mark>,
    pub is_own: bool,
    /// Whether it is of no use on a touch screen.
    pub needs_keyboard: bool,
    /// So far, and the goal.
    pub progress: Option<(u32, u32)>,
    /// Each with the number of the cell that leads there.
    pub links: Vec<(usize, LinkTarget)>,
    pub replay: Option<MatchId>,
    /// Shown while the row has the focus.
    pub detail: Vec<TextLine>,
    pub offers: Vec<Offer>,
    pub options: Vec<OptionField>,
    /// Only a list's first row may have one.
    pub input: Option<TextInput>,
    pub game: Option<Box<GameChoice>>,
}

impl Row {
    pub fn of(cells: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { cells: cells.into_iter().map(|cell| cell.to_string()).collect(), ..Self::default() }
    }

    /// A menu's row, with what choosing it does.
    pub fn item(label: impl ToString, verb: &'static str) -> Self {
        Self { offers: vec![Offer::primary(verb)], ..Self::of([label]) }
    }

    /// For an item that cannot be undone.
    pub fn asking_first(mut self) -> Self {
        self.offers[0].confirmation = Some("again to do it");
        self
    }

    pub fn explained(self, advice: &str) -> Self {
        Self { detail: vec![Tone::Quiet.line(advice)], ..self }
    }
}

/// A way to play, as its options stand.
pub struct GameChoice {
    pub name: String,
    /// In a paragraph.
    pub rules: &'static str,
    pub config: RoomConfig,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum InputKind {
    #[default]
    Text,
    /// Of the player's own account.
    OwnName,
    Nickname,
    Code,
    Password,
    NewPassword,
    /// Such as 2027-01-08.
    Date,
    /// Such as 19:30.
    Time,
    /// Several lines in one, with [`LIST_MARKS`].
    Lines,
    /// A single key, given by its name.
    Key,
}

/// What stands for a line end and a tab that are pasted into a field. `web/assets/taps.js` puts them
/// there too.
pub const LIST_MARKS: [(&str, &str); 2] = [("\n", "¶"), ("\t", "→|")];

#[derive(Clone, Default)]
pub struct TextInput {
    pub label: &'static str,
    pub longest: usize,
    pub kind: InputKind,
    /// Stands until the first letter is typed.
    pub suggestion: Option<String>,
    /// Goes in front of whatever is typed.
    pub prefix: Option<char>,
    pub advice_while_empty: Option<&'static str>,
}

impl TextInput {
    pub fn new(label: &'static str, longest: usize) -> Self {
        Self { label, longest, ..Self::default() }
    }

    pub fn of(self, kind: InputKind) -> Self {
        Self { kind, ..self }
    }

    pub fn is_secret(&self) -> bool {
        matches!(self.kind, InputKind::Password | InputKind::NewPassword)
    }

    pub fn suggesting(self, suggestion: Option<String>) -> Self {
        Self { suggestion, ..self }
    }

    /// Long enough for the whole message that a code came in.
    pub fn code() -> Self {
        Self::new("Code", 1000).of(InputKind::Code)
    }
}

#[derive(Clone)]
pub struct Form {
    pub explanation: String,
    pub inputs: Vec<TextInput>,
}

/// Text to be copied.
#[derive(Clone, Default)]
pub struct Copyable {
    pub explanation: String,
    pub text: String,
    /// Whether it goes to the clipboard unasked.
    pub copies_at_once: bool,
    /// Whether it is a link for a phone's camera.
    pub is_qr_code: bool,
    /// Whether leaving its page loses it.
    pub is_shown_once: bool,
}
