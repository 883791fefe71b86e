use super::{
    Canvas, Hue, Ink,
    Press::{self, Action, Pick},
    keys::*,
};

const PAGE: usize = 10;

/// A cursor in a list.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selection {
    pub at: usize,
}

impl Selection {
    /// Moves the cursor. Returns the item that Enter, or a click on the current one, chose.
    pub fn press(&mut self, press: Press, length: usize) -> Option<usize> {
        let last = length.checked_sub(1)?;
        let at = self.at.min(last);
        self.at = match press {
            Action(UP) => at.checked_sub(1).unwrap_or(last),
            Action(DOWN) => (at + 1) % length,
            Action(PAGE_UP) => at.saturating_sub(PAGE),
            Action(PAGE_DOWN) => (at + PAGE).min(last),
            Action(FIRST) => 0,
            Action(LAST) => last,
            Pick(item) if item <= last => item,
            _ => at,
        };
        (press == Action(CONFIRM) || press == Pick(at)).then_some(self.at)
    }

    /// Draws a row for each item, scrolled to keep the cursor in sight.
    pub fn draw(&self, canvas: &mut Canvas, items: &[impl AsRef<str>]) {
        let at = self.at.min(items.len().saturating_sub(1));
        Self { at }.draw_part(canvas, items, 0);
    }

    /// Draws the part of a longer list whose items are numbered from `offset`.
    pub fn draw_part(&self, canvas: &mut Canvas, items: &[impl AsRef<str>], offset: usize) {
        let rows = canvas.height.max(1) as usize;
        let at = self.at.checked_sub(offset).filter(|&at| at < items.len());
        let first = at.unwrap_or(0).saturating_sub(rows / 2).min(items.len().saturating_sub(rows));
        for (y, (index, item)) in (0..).zip(items.iter().enumerate().skip(first).take(rows)) {
            let mut row = canvas.rows(y, 1);
            row.on_click(Some(Pick(offset + index)));
            row.menu_item(item.as_ref(), Some(index) == at);
        }
        if first + rows < items.len() {
            canvas.right(canvas.height - 1, " ↓", Ink::QUIET);
        }
    }
}

impl Canvas<'_> {
    pub fn menu_item(&mut self, label: &str, current: bool) {
        if current {
            self.fill(" ", Hue::Cyan.fill());
            self.spans(0, 0, &[("► ", Hue::Cyan.fill()), (label, Hue::Cyan.fill())]);
        } else {
            self.text(2, 0, label, Ink::PLAIN);
        }
    }
}
