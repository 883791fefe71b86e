//! The lobby's menu, as words in a row, and the way back to an unfinished game.

use crate::{
    pages::{
        LobbyContents,
        lobby_actions::{CONTINUE, MENU},
    },
    render::view::{LobbyCursor, LobbyFocus},
    ui::{Canvas, Hue, Ink, KeyAction, Press, width_of},
};

const GAP: i32 = 2;

/// Each item's column and row.
pub struct Menu(Vec<(i32, i32)>);

/// What follows a label whose first letter is not its key.
fn key_after(action: KeyAction, canvas: &Canvas) -> Option<String> {
    canvas.keymap().own_key(action).map(|key| format!(" [{key}]"))
}

fn draw_item(place: &mut Canvas, action: KeyAction, label: &str, cursor: &mut LobbyCursor) {
    let Some(focus) = LobbyFocus::on_action(action.name) else { return };
    cursor.places.push((focus, place.area()));
    place.on_click(Some(Press::Action(action)));
    if place.is_hidden() {
        return;
    }
    let key = key_after(action, place);
    let (initial, rest) = label.split_at(label.ceil_char_boundary(1));
    let [initial_ink, ink] = match key {
        _ if cursor.focus == focus => [Hue::Cyan.fill().bold(); 2],
        Some(_) => [Ink::PLAIN; 2],
        None => [Ink::FOCUS.underlined(), Ink::PLAIN],
    };
    place.spans(
        0,
        0,
        &[(&initial.to_uppercase(), initial_ink), (rest, ink), (&key.unwrap_or_default(), ink)],
    );
}

fn width_of_item(action: KeyAction, label: &str, canvas: &Canvas) -> i32 {
    width_of(label) + key_after(action, canvas).map_or(0, |key| width_of(&key))
}

impl Menu {
    /// Wraps the items, and spreads each row across the canvas.
    pub fn of(canvas: &Canvas) -> Self {
        let widths: Vec<_> = MENU.iter().map(|&it| width_of_item(it, it.label, canvas)).collect();
        let (mut corners, mut rest, mut y) = (Vec::with_capacity(MENU.len()), &widths[..], 0);
        while !rest.is_empty() {
            let used = |count: usize| rest[..count].iter().sum::<i32>() + GAP * (count as i32 - 1);
            let count = (1..=rest.len()).rfind(|&count| used(count) <= canvas.width).unwrap_or(1);
            let extra = ((canvas.width - used(count)) / (count as i32 + 1)).min(6);
            let mut x = (canvas.width - used(count) - extra * (count as i32 - 1)) / 2;
            for width in &rest[..count] {
                corners.push((x, y));
                x += width + GAP + extra;
            }
            (rest, y) = (&rest[count..], y + 1);
        }
        Self(corners)
    }

    pub fn rows(&self) -> i32 {
        self.0.last().map_or(0, |(_, y)| y + 1)
    }

    pub fn draw(&self, canvas: &mut Canvas, cursor: &mut LobbyCursor) {
        for (&action, &(x, y)) in MENU.iter().zip(&self.0) {
            let width = width_of_item(action, action.label, canvas);
            draw_item(&mut canvas.part(x, y, width, 1), action, action.label, cursor);
        }
    }
}

pub fn draw_continue(row: &mut Canvas, lobby: &LobbyContents, cursor: &mut LobbyCursor) {
    if let Some(game) = &lobby.overview.to_continue {
        row.text(1, 0, "►", Hue::Green.ink().bold());
        let label = format!("{} {game}", CONTINUE.label);
        draw_item(&mut row.part(3, 0, row.width - 3, 1), CONTINUE, &label, cursor);
    }
}
