//! A row of tabs that scrolls to keep the current one in sight.

use super::{Canvas, Ink, Press, widgets::width_of};

/// For an arrow at an end, and its margin.
const SIGN_WIDTH: i32 = 2;

pub struct Tab {
    pub label: String,
    /// The number of a click on it.
    pub click: usize,
    pub is_current: bool,
}

impl Canvas<'_> {
    pub fn tabs(&mut self, tabs: &[Tab], current_ink: Ink) {
        let width = |tabs: &[Tab]| tabs.iter().map(|tab| width_of(&tab.label) + 3).sum::<i32>();
        let room = if width(tabs) <= self.width { self.width } else { self.width - 2 * SIGN_WIDTH };
        let Some(current) = tabs.iter().position(|tab| tab.is_current) else { return };
        let first =
            (0..current).find(|&first| width(&tabs[first..=current]) <= room).unwrap_or(current);
        let last = (current..tabs.len())
            .rfind(|&last| width(&tabs[first..=last]) <= room)
            .unwrap_or(current);

        let mut x = 1;
        let mut put = |text: &str, click: usize, ink: Ink| {
            let mut place = self.part(x, 0, width_of(text), 1);
            place.on_click(Some(Press::Pick(click)));
            x += place.text(0, 0, text, ink) + 1;
        };
        if first > 0 {
            put("◄", tabs[first - 1].click, Ink::FOCUS);
        }
        for tab in &tabs[first..=last] {
            put(
                &format!(" {} ", tab.label),
                tab.click,
                if tab.is_current { current_ink } else { Ink::QUIET },
            );
        }
        if let Some(next) = tabs.get(last + 1) {
            put("►", next.click, Ink::FOCUS);
        }
    }
}
