use async_trait::async_trait;
use ratatui::layout::Rect;

use crate::{
    base::{Refusal, RoomCode},
    hub::{Destination, RoomSession},
    term::Key,
    ui::{Canvas, Hint},
};

/// What a screen wants done next. A refusal is shown in the footer, and changes nothing.
pub type Next = Result<Step, Refusal>;

pub enum Step {
    /// Nothing on the screen has changed.
    Quiet,
    Redraw,
    /// Only these parts have changed.
    Patch(Vec<Rect>),
    /// Call [`Screen::refresh`].
    Refresh,
    Say(String),
    Ring,
    /// Puts text on the player's clipboard.
    Copy(String),
    Open(Box<dyn Screen>),
    /// Opens a screen in place of this one.
    Replace(Box<dyn Screen>),
    Back,
    /// Back, with a word about what happened.
    Done(String),
    /// All the way back to the lobby.
    Home(Option<String>),
    Go(Destination),
    /// Shows a room that has been joined.
    Enter(Box<RoomSession>),
    Quit,
}

pub fn open(screen: impl Screen + 'static) -> Next {
    Ok(Step::Open(Box::new(screen)))
}

/// What a key does on a screen that has no use of its own for it.
pub fn otherwise(key: Key) -> Next {
    Ok(if matches!(key, Key::Esc | Key::Char('q')) { Step::Back } else { Step::Redraw })
}

#[async_trait]
pub trait Screen: Send {
    fn title(&self) -> String;

    /// For the right of the header.
    fn status(&self) -> Option<String> {
        None
    }

    /// The least that [`Self::draw`] can work in.
    fn least_size(&self, _width: i32) -> (i32, i32) {
        (40, 14)
    }

    fn draw(&mut self, canvas: &mut Canvas);

    /// Besides `?` and Esc, which every screen has.
    fn hints(&self) -> Vec<Hint>;

    /// What Esc does.
    fn way_out(&self) -> Hint {
        Hint::new("Esc", "back")
    }

    fn help(&self) -> String;

    /// Whether every character is text, and none a shortcut.
    fn is_typing(&self) -> bool {
        false
    }

    /// Whether there is text to select, which a terminal allows only while it keeps the mouse.
    fn has_text_to_copy(&self) -> bool {
        false
    }

    /// Whether the match in that room is in plain sight on it.
    fn shows_match_in(&self, _room: RoomCode) -> bool {
        false
    }

    async fn key(&mut self, key: Key) -> Next;

    fn paste(&mut self, _text: &str) {}

    /// Waits for something other than a key. Must be safe to cancel.
    async fn wait(&mut self) -> Next {
        std::future::pending().await
    }

    /// Keeps up with what it shows while another screen covers it. Must be safe to cancel.
    async fn keep_up(&mut self) {}

    /// Loads what the screen shows. Called whenever it comes to the top.
    async fn refresh(&mut self) -> Next {
        Ok(Step::Redraw)
    }

    /// The player can no longer see it: it is under another, or the window is too small.
    async fn look_away(&mut self) {}

    /// The player is leaving it on purpose.
    async fn close(&mut self) {}
}
