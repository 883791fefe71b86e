//! What a browser is told besides the cells: above all its buttons, which are the footer's hints.

use super::{chrome::Chrome, stack::Stack};
use crate::{
    engine::Scene,
    render::terminal::needs,
    term::{Button, Status, Stay},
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

fn stay(stack: &mut Stack) -> Option<Stay> {
    let top = &*stack.view();
    let game = top.table().and_then(|table| table.game(&top.page));
    let is_own_turn = game.is_some_and(|(game, scene)| game.wants_attention(scene));
    let is_in_play = game.is_some_and(|(_, scene)| scene.outcome.is_none());
    let columns = needs(top, 0).phone_columns.filter(|_| is_in_play);
    let session = stack.session()?;
    Some(Stay {
        room: session.view().room.code,
        is_watching: session.view().spectator,
        is_playing: session.scene().is_some_and(Scene::playing),
        is_own_turn,
        columns,
    })
}

pub fn status(stack: &mut Stack, chrome: &Chrome, is_secret: bool) -> Status {
    let (stay, top) = (stay(stack), stack.view());
    let mut hints = match chrome.help {
        Some(_) => vec![BACK.labelled("close")],
        None => top.hints(),
    };
    if chrome.invitation.is_some() {
        hints.splice(..0, [ACCEPT.hint(), DECLINE.hint()]);
    }
    Status {
        title: top.page.title.clone(),
        stay,
        buttons: hints.iter().flat_map(buttons).collect(),
        is_steering: hints.iter().any(|hint| hint.actions == STEERING),
        is_secret,
    }
}
