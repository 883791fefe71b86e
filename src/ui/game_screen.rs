use ratatui::layout::Rect;
use serde::Serialize;
use serde_json::Value;

use super::Canvas;
use crate::{
    base::Refusal,
    engine::{Scene, erased},
    term::Key,
};

/// A key and what it does, for the footer.
#[derive(Clone, Copy, Debug)]
pub struct Hint {
    pub keys: &'static str,
    pub does: &'static str,
    /// What a click on the hint presses.
    pub click: Option<Key>,
}

impl Hint {
    pub fn new(keys: &'static str, does: &'static str) -> Self {
        let click = match (keys, keys.as_bytes()) {
            ("Enter", _) => Some(Key::Enter),
            ("Esc", _) => Some(Key::Esc),
            ("Tab", _) => Some(Key::Tab),
            ("Space", _) => Some(Key::Char(' ')),
            (_, &[only]) => Some(Key::Char(only.into())),
            _ => None,
        };
        Self { keys, does, click }
    }
}

pub enum Response {
    /// The key is not the game's, so the room may use it.
    Ignored,
    Redraw,
    Act(Value),
    /// What this player would like from the next match on, and that in words.
    Prefer(Value, String),
    Refuse(Refusal),
}

impl Response {
    pub fn act(action: impl Serialize) -> Self {
        Self::Act(erased(&action))
    }
}

/// The room that a game needs on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Needs {
    pub width: i32,
    pub height: i32,
    /// Rows beyond these may go to the chat.
    pub comfortable_height: i32,
}

/// Draws one game, for a player, a spectator and a replay alike.
pub trait GameScreen: Send + Sync {
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene);

    /// `t`, `m`, `v`, `?` and `!` belong to the room, and so does Esc unless it closes something.
    fn key(&mut self, key: Key, scene: &Scene) -> Response;

    fn hints(&self, scene: &Scene) -> Vec<Hint>;

    fn help(&self) -> &'static str;

    /// `width` is what there is.
    fn needs(&self, scene: &Scene, width: i32) -> Needs;

    /// The columns that would let the game be drawn larger in this space, if it has a use for them.
    fn ideal_width(&self, _width: i32, _height: i32) -> i32 {
        0
    }

    /// The only parts of the last frame that differ for the new scene, if they are cheap to name.
    fn changes(&self, _before: &Scene, _after: &Scene) -> Option<Vec<Rect>> {
        None
    }

    /// What to do when the player can no longer see or steer the game.
    fn look_away(&self, _scene: &Scene) -> Option<Value> {
        None
    }

    /// Whether the match is waiting for this player.
    fn wants_attention(&self, _scene: &Scene) -> bool {
        false
    }
}
