//! Chat, in the lobby and in rooms.

use crate::{
    pages::ChatLog,
    ui::{Canvas, Hue, Ink, TextField, keys::TALK, width_of, wrapped},
};

/// The newest lines that fit, above the line being typed.
pub fn draw(canvas: &mut Canvas, chat: &ChatLog, chat_draft: Option<&TextField>) {
    if canvas.is_hidden() {
        return;
    }
    let mut y = canvas.rows_in_sight();
    if let Some(field) = chat_draft {
        y -= 1;
        canvas.rows(y, 1).fill(" ", Ink::PLAIN);
        let x = canvas.text(0, y, "Say: ", Ink::FOCUS);
        field.draw(&mut canvas.part(x, y, canvas.width - x, 1), true);
    }
    let lines = chat.lines();
    if lines.is_empty() && chat_draft.is_none() {
        canvas.text(
            0,
            y - 1,
            &format!("Press {key} to talk.", key = canvas.key_for(TALK)),
            Ink::QUIET,
        );
    }
    for line in lines.iter().rev() {
        // Later rows are indented, so that no text can pass for another player's line.
        let name = &line.from.name;
        let said = format!("{} {}", "_".repeat(width_of(name) as usize - 1), line.text);
        let rows = wrapped(&said, canvas.width - 2);
        y -= rows.len() as i32;
        let ink = if chat.mentions_listener(line) { Hue::Gold.fill() } else { Ink::PLAIN };
        for (y, row) in (y..).zip(&rows) {
            canvas.text(2, y, row, ink);
        }
        canvas.text(0, y, name, ChatLog::hue(line).ink().bold());
        canvas.text(width_of(name), y, ":", Ink::QUIET);
        if y <= 0 {
            break;
        }
    }
}
