use ratatui::layout::{Position, Rect};
use serde::Serialize;
use serde_json::Value;

use super::{Canvas, Controls, Drawing, Hint, Press};
use crate::{
    base::Refusal,
    engine::{MatchTime, Scene, erased},
};

pub enum Response {
    /// The key is not the game's, so the room may use it.
    Ignored,
    Redraw,
    Act(Value),
    /// The move to make if time runs out, in place of any earlier one.
    Draft(Option<Value>),
    /// What this player would like from the next match on, and that in words.
    Prefer(Value, String),
    /// A line for the chat.
    Say(&'static str),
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
    /// The columns that would let it be drawn larger in so many columns and rows.
    pub ideal_width: fn(i32, i32) -> i32,
    /// A size at which it is drawn much better, and which is worth moving the header and the footer for.
    pub tall_size: Option<(i32, i32)>,
}

impl Needs {
    pub const USUAL: Self = Self {
        width: 40,
        height: 14,
        comfortable_height: 16,
        ideal_width: |_, _| 0,
        tall_size: None,
    };
}

/// Draws one game, for a player, a spectator and a replay alike.
pub trait GameScreen: Send + Sync {
    /// Takes each new scene, before anything is asked about it.
    fn follow(&mut self, _scene: &Scene) {}

    /// Each move that is on offer: its line, and the presses that make it.
    #[cfg(test)]
    fn offers(&self) -> Vec<(String, Vec<Press>)> {
        Vec::new()
    }

    /// Whether the last scene may have brought anything to say.
    fn has_news(&self) -> bool {
        true
    }

    /// Whether the match has begun to wait for this player with the last scene.
    fn is_newly_awaited(&self, before: Option<&Scene>, scene: &Scene) -> bool {
        self.wants_attention(scene) && !before.is_some_and(|before| self.wants_attention(before))
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene);

    /// The same for a browser.
    fn html(&mut self, scene: &Scene) -> Drawing;

    /// What it listens for from a player, or from a watcher. The room adds its own actions, and a test
    /// finds any that share a key.
    fn controls(&self, _playing: bool) -> Controls {
        Controls::default()
    }

    /// The game is asked before the room, so it can keep Esc for closing something of its own. It is
    /// also sent [`LOOK_AWAY`](super::keys::LOOK_AWAY).
    fn press(&mut self, press: Press, scene: &Scene) -> Response;

    /// A browser's focus is on the thing with that number, so any cursor goes there.
    fn point_at(&mut self, _number: usize, _scene: &Scene) {}

    /// Whether a text field of its own has the keys now, in place of its controls.
    fn is_typing(&self, _scene: &Scene) -> bool {
        false
    }

    /// When it must be sent [`TIME_UP`](super::keys::TIME_UP), or what has been typed will be lost.
    fn last_call(&self, _scene: &Scene) -> Option<MatchTime> {
        None
    }

    /// A terminal's mouse has gone over these cells with its button down. It `begins` as that is pressed.
    fn drag(&mut self, _cells: &[Position], _begins: bool, _scene: &Scene) -> Response {
        Response::Ignored
    }

    /// One for Esc says what that does, while the game keeps it.
    fn hints(&self, _scene: &Scene) -> Vec<Hint> {
        Vec::new()
    }

    /// The rules. It names no keys, since the help lists the player's own.
    fn help(&self) -> &'static str;

    /// `width` is what there is.
    fn needs(&self, _scene: &Scene, _width: i32) -> Needs {
        Needs::USUAL
    }

    /// Whether a review should open here. It opens at the first scene for which this holds.
    fn is_worth_reviewing(&self, _scene: &Scene) -> bool {
        true
    }

    /// The only parts of the last frame that differ for the new scene, if they are cheap to name.
    fn changes(&self, _before: &Scene, _after: &Scene) -> Option<Vec<Rect>> {
        None
    }

    /// Whether leaving now would probably lose the match.
    fn is_at_stake(&self, _scene: &Scene) -> bool {
        false
    }

    /// Whether the match is waiting for this player.
    fn wants_attention(&self, _scene: &Scene) -> bool {
        false
    }
}
