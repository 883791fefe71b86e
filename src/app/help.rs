//! The help: what a screen says of itself, and the player's own keys for it.

use crate::{
    render::view::PageView,
    ui::{Canvas, Controls, Hint, Hue, Ink, Press, keys::*, width_of, wrapped},
};

const ON_COPYING: &str = "Copying needs a terminal that allows it, and under tmux, set-clipboard on. \
                          Selecting with the mouse always works.";
const SCROLL: Hint = Hint::of(&[UP, DOWN], "scroll");

pub fn controls() -> Controls {
    Controls::of(&[&[UP, DOWN, BACK]])
}

pub fn draw(canvas: &mut Canvas, view: &PageView, scroll: &mut usize) {
    let advice = if view.page.copyable().is_some() { ON_COPYING } else { view.controls().advice };
    let text = format!("{}\n\n{advice}", view.help());
    let (text, width) = (text.trim_end(), (canvas.width - 6).min(68));
    let actions = view.keys(canvas.keymap(), false);
    let indent = actions.iter().map(|(keys, _)| width_of(keys) + 2).max().unwrap_or(0);
    let mut lines: Vec<_> = wrapped(text, width).into_iter().map(|line| (0, "", line)).collect();
    lines.push((0, "", "".into()));
    for (keys, meaning) in &actions {
        for (row, line) in wrapped(meaning, width - indent).into_iter().enumerate() {
            lines.push((indent, if row == 0 { keys } else { "" }, line));
        }
    }

    let (scroll_keys, back) = (canvas.keymap().hint_keys(&SCROLL, false), canvas.key_for(BACK));
    canvas.on_click(Some(Press::Action(BACK)));
    let mut dialog = canvas.dialog("Help", width, lines.len() as i32 + 2, Hue::Cyan);
    let rows = (dialog.height - 1).max(0) as usize;
    *scroll = (*scroll).min(lines.len().saturating_sub(rows));
    for (y, (x, keys, line)) in (0..).zip(lines.iter().skip(*scroll).take(rows)) {
        dialog.text(0, y, keys, Ink::FOCUS);
        dialog.text(*x, y, line, Ink::PLAIN);
    }
    let mut ways_on =
        Vec::from_iter((lines.len() > rows).then(|| format!("{scroll_keys} scroll.")));
    ways_on.push(format!("{back} closes."));
    ways_on.extend((width >= 40).then(|| "Ctrl-C quits.".into()));
    dialog.centred(dialog.height - 1, &ways_on.join(" "), Ink::QUIET);
}
