use async_trait::async_trait;
use ratatui::layout::Rect;
use tokio::time::Instant;

use crate::{
    base::{Refusal, RoomCode},
    hub::{Destination, RoomSession},
    term::Stay,
    ui::{
        Canvas, Controls, Hint, Press,
        keys::{BACK, LIST, QUIT},
    },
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
    /// Likewise, for news that a change of screen does not outdate.
    Announce(String),
    Ring,
    /// Says it, and rings.
    Alert(String),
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

impl Step {
    /// The same, on a screen that has changed all over for another reason.
    pub fn or_redraw(self) -> Self {
        if matches!(self, Self::Quiet | Self::Patch(_)) { Self::Redraw } else { self }
    }
}

pub fn open(screen: impl Screen + 'static) -> Next {
    Ok(Step::Open(Box::new(screen)))
}

/// What a key does on a screen that has no use of its own for it.
pub fn otherwise(press: Press) -> Next {
    Ok(if matches!(press, Press::Action(BACK | QUIT)) { Step::Back } else { Step::Redraw })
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

    /// See [`GameScreen::tall_size`](crate::ui::GameScreen::tall_size).
    fn tall_size(&self) -> Option<(i32, i32)> {
        None
    }

    fn draw(&mut self, canvas: &mut Canvas);

    /// What it listens for now. Each set that it can return must be in `key_groups`.
    fn controls(&self) -> Controls {
        Controls::of(&[LIST])
    }

    /// Besides the help and the way out, which every screen has.
    fn hints(&self) -> Vec<Hint>;

    /// What Esc does.
    fn way_out(&self) -> Hint {
        BACK.hint()
    }

    /// It names no key that a player can change. The list of those is added.
    fn help(&self) -> String;

    /// When the step in real time that it has just taken in was due. It is given only once.
    fn take_step_due(&mut self) -> Option<Instant> {
        None
    }

    /// The room that it shows.
    fn stay(&self) -> Option<Stay> {
        None
    }

    /// Whether leaving now would probably lose a match.
    fn is_at_stake(&self) -> bool {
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

    /// Whether it knows that the player has a match going on in that room.
    fn has_match_in(&self, _room: RoomCode) -> bool {
        false
    }

    /// Whether it shows a match that others are playing, which takes no key.
    fn is_watching_live(&self) -> bool {
        false
    }

    async fn press(&mut self, press: Press) -> Next;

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
