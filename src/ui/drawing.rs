//! A match as a browser is shown it, and the pieces that games share. `maud` escapes every name.

use std::time::Duration;

use maud::{Markup, html};

use super::KeyAction;

/// Three parts, each sent only when it changes. Upright they stand in a column, and otherwise the
/// board has the other two beside it.
///
/// A tap on `button name="pick" value=N` comes back as [`Press::Pick`](super::Press::Pick). The
/// element marked `data-cursor` takes the keyboard's focus. A pick that is given the focus comes back
/// to `Part::point_at`.
/// One marked `data-sound` plays that sound when it first appears.
#[derive(Default)]
pub struct Drawing {
    pub above: Markup,
    pub board: Markup,
    pub below: Markup,
    /// The children of the board's `#marks`. They mostly grow at the end, and only the end is sent.
    pub marks: Vec<Markup>,
    /// Differs whenever a tap would mean something else, so that a late one is refused.
    pub moment: String,
    /// When it will look different, though nothing happens.
    pub again_after: Option<Duration>,
}

/// A button for one of the game's actions. The class `primary` is for the one thing to do now.
pub fn button(action: KeyAction, label: &str, class: &str) -> Markup {
    html! { button class=(class) name="move" value=(action.name) { (label) } }
}

/// A sentence whose end, from that byte on, is words in play. A browser's translation leaves those alone.
pub fn with_quote(text: &str, quoted_from: Option<usize>) -> Markup {
    let (sentence, quote) = text.split_at(quoted_from.unwrap_or(text.len()));
    html! { bdi { (sentence) @if !quote.is_empty() { bdi translate="no" { (quote) } } } }
}

/// The script makes each of the `tiles` as large as fits. `ratio` is their width over their height.
pub fn tiles(ratio: f32, tiles: Markup) -> Markup {
    html! { div.tiles data-ratio=(ratio) { (tiles) } }
}

/// Tiles that take turns at being large, if each would have fewer than `least` pixels across.
/// With no `ratio` they take the shape of the space.
pub fn tiles_to_tap(ratio: Option<f32>, least: usize, tiles: Markup) -> Markup {
    html! { div.tiles data-ratio=[ratio] data-least=(least) { (tiles) } }
}

/// Whole seconds, which the script counts down while they are `ticking`.
pub fn countdown(left: Duration, ticking: bool) -> Markup {
    let milliseconds = left.as_millis();
    html! {
        span.countdown role="timer" translate="no" data-left=[ticking.then_some(milliseconds)] {
            (milliseconds.div_ceil(1000).max(1))
        }
    }
}
