//! The room that a game needs on a terminal.

#[derive(Clone, Copy, Debug)]
pub struct Needs {
    pub width: i32,
    pub height: i32,
    /// Rows beyond these may go to the chat.
    pub comfortable_height: i32,
    /// A size at which it is drawn much better, and which is worth moving the header and the footer for.
    pub tall_size: Option<(i32, i32)>,
}

impl Needs {
    pub const USUAL: Self = Self { width: 40, height: 14, comfortable_height: 16, tall_size: None };
}
