//! A row of tabs that scrolls to keep the current one in sight.

use crate::{
    pages::Tab,
    ui::{Canvas, Hue, Ink, Press, width_of},
};

/// For an arrow at an end, and its margin.
const ARROW_WIDTH: i32 = 2;

/// `above` is how many tabs the page has above these.
pub fn draw(row: &mut Canvas, tabs: &[Tab], above: usize) {
    let width = |tabs: &[Tab]| tabs.iter().map(|tab| width_of(&tab.label) + 3).sum::<i32>();
    let room = if width(tabs) <= row.width { row.width } else { row.width - 2 * ARROW_WIDTH };
    let Some(current) = tabs.iter().position(|tab| tab.is_current) else { return };
    let first =
        (0..current).find(|&first| width(&tabs[first..=current]) <= room).unwrap_or(current);
    let last =
        (current..tabs.len()).rfind(|&last| width(&tabs[first..=last]) <= room).unwrap_or(current);
    let current_ink = if above == 0 { Hue::Pink.fill().bold() } else { Hue::Cyan.fill() };

    let mut x = 1;
    let mut put = |text: &str, at: usize, ink: Ink| {
        x = row.button(x, 0, text, ink, Press::Tab(above + at)) + 1;
    };
    if first > 0 {
        put("◄", first - 1, Ink::FOCUS);
    }
    for (at, tab) in (first..).zip(&tabs[first..=last]) {
        put(&format!(" {} ", tab.label), at, if at == current { current_ink } else { Ink::QUIET });
    }
    if last + 1 < tabs.len() {
        put("►", last + 1, Ink::FOCUS);
    }
}
