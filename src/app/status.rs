//! What a browser is told besides the cells: above all its buttons, which are the footer's hints.

use super::{
    chrome::{ACCEPT, Chrome, DECLINE, footer},
    screen::Screen,
};
use crate::{
    term::{Button, Status},
    ui::{Hint, KeyAction, keys::*},
};

fn buttons(hint: &Hint) -> Vec<Button> {
    match hint.actions {
        [only] => vec![Button { action: only.name, label: hint.label.into() }],
        [first, second] if hint.actions != CHOOSE.actions => {
            let button = |action: &KeyAction| {
                let label = format!("{} {}", action.default_keys[0], hint.label);
                Button { action: action.name, label }
            };
            vec![button(first), button(second)]
        }
        // A finger moves about by tapping, and steers with a pad or by swiping.
        _ => Vec::new(),
    }
}

pub fn status(screens: &[Box<dyn Screen>], chrome: &Chrome, is_secret: bool) -> Status {
    let top = &**screens.last().expect("the lobby is never closed");
    let mut hints = match chrome.help {
        Some(_) => vec![BACK.labelled("close")],
        None => footer(top),
    };
    if chrome.invitation.is_some() {
        hints.splice(..0, [ACCEPT.hint(), DECLINE.hint()]);
    }
    Status {
        title: top.title(),
        stay: screens.iter().find_map(|screen| screen.stay()),
        buttons: hints.iter().flat_map(buttons).collect(),
        is_steering: hints.iter().any(|hint| hint.actions == STEERING),
        is_secret,
    }
}
