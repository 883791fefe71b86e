//! The room that a game needs on a terminal.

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
