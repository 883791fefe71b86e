//! Small pictures for buttons, as strokes in a box of 24 by 24.

use maud::{Markup, html};

pub const BACK: &str = "M15 5l-7 7 7 7";
pub const HELP: &str = "M8.5 8.5a3.5 3.5 0 1 1 5.2 3c-1.1.7-1.7 1.3-1.7 2.7M12 18.5h0";
pub const MENU: &str = "M4 7h16M4 12h16M4 17h16";
pub const SOUND: &str = "M4 10v4h3l5 4V6l-5 4zM16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12";
pub const CHAT: &str = "M4 5h16v11H10l-4 4v-4H4z";

pub fn icon(strokes: &str) -> Markup {
    html! { svg.icon viewBox="0 0 24 24" aria-hidden="true" { path d=(strokes) {} } }
}

/// A replay's controls: each one's action, strokes and label.
pub const TRANSPORT: [(&str, &str, &str); 6] = [
    ("first", "M6 6v12M18 6l-8 6 8 6z", "To the start"),
    ("left", BACK, "Step back"),
    ("right", "M9 5l7 7-7 7", "Step on"),
    ("last", "M18 6v12M6 6l8 6-8 6z", "To the end"),
    ("replay.slower", "M6 12h12", "Slower"),
    ("replay.faster", "M6 12h12M12 6v12", "Faster"),
];
