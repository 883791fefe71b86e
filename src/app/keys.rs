//! Choosing one's own keys.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    chrome::EVERYWHERE,
    key_groups::{KeyGroup, key_groups, new_clash},
    screen::{Next, Screen, Step, otherwise},
};
use crate::{
    accounts::Settings,
    base::refuse,
    hub::Visitor,
    term::Key,
    ui::{
        Canvas, Controls, Hint, Hue, Ink, KeyAction, Keymap, Menu,
        Press::{self, Action},
        STEERING_PRESETS, is_fixed,
        keys::*,
        widgets::shortened,
    },
};

const RESET: KeyAction = KeyAction::new(
    "settings.reset-key",
    &[Key::Backspace, Key::Delete],
    "usual key",
    "give an action its usual keys again",
);
pub const ACTIONS: &[KeyAction] = &[RESET, LEFT, RIGHT];

const STEERING_ROW: usize = 0;
const RESET_ROW: usize = 1;
const FIRST_ACTION_ROW: usize = 2;

pub struct KeysScreen {
    visitor: Arc<Visitor>,
    groups: Arc<[KeyGroup]>,
    /// Each once, with the group that it was first found in.
    actions: Vec<(usize, KeyAction)>,
    menu: Menu,
    /// The action that the next key is for.
    binding: Option<KeyAction>,
}

impl KeysScreen {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        let groups = key_groups(visitor.catalog());
        let mut actions: Vec<(usize, KeyAction)> = Vec::new();
        for (number, group) in groups.iter().enumerate() {
            for &action in &group.controls.actions {
                if actions.iter().all(|(_, listed)| *listed != action) {
                    actions.push((number, action));
                }
            }
        }
        // The games' keys are the ones that people come for.
        let is_game = |group: usize| visitor.catalog().find(&groups[group].title).is_ok();
        actions.sort_by_key(|&(group, action)| (!STEERING.contains(&action), !is_game(group)));
        Self { visitor, groups: groups.into(), actions, menu: Menu::default(), binding: None }
    }

    fn current(&self) -> Option<KeyAction> {
        self.actions.get(self.menu.at.checked_sub(FIRST_ACTION_ROW)?).map(|(_, action)| *action)
    }

    fn labels(&self, keymap: &Keymap, width: i32) -> Vec<String> {
        let steering = match keymap.steering_preset() {
            Some(preset) => STEERING_PRESETS[preset].0,
            None if STEERING.iter().any(|&action| keymap.own_key(action).is_some()) => "your own",
            None => "usual",
        };
        let mut labels =
            vec![format!("Steering ◄ {steering} ►"), "Put every key back as it was".into()];
        for &(group, action) in &self.actions {
            let (place, keys) = (&self.groups[group].title, keymap.all_names(action));
            let mark = if keymap.own_key(action).is_some() { "*" } else { " " };
            let label = match width {
                60.. => format!("{place:12}{keys:17}{mark}{}", action.meaning),
                _ => format!("{:10}{mark}{}", shortened(&keys, 10), action.meaning),
            };
            labels.push(shortened(&label, width));
        }
        labels
    }

    async fn change(&mut self, change: impl Fn(&mut Keymap) + Clone + Send + 'static) -> Next {
        let groups = self.groups.clone();
        let change = move |settings: &mut Settings| {
            let mut keys = settings.keys.clone();
            change(&mut keys);
            if let Some(clash) = new_clash(&groups, &settings.keys, &keys) {
                refuse!("{clash}. Nothing is changed.");
            }
            settings.keys = keys;
            Ok(())
        };
        self.visitor.change_settings(change).await.map(|()| Step::Redraw)
    }

    /// Passes over any preset that needs a key which the player has put to another use.
    async fn turn_steering(&mut self, by: isize) -> Next {
        let before = self.visitor.settings().keys;
        let mut keys = before.clone();
        let mut place = keys.steering_preset().map_or(0, |preset| preset as isize + 1);
        let mut passed_over = None;
        for _ in 0..=STEERING_PRESETS.len() {
            place = (place + by).rem_euclid(STEERING_PRESETS.len() as isize + 1);
            keys.steer_with((place as usize).checked_sub(1));
            match new_clash(&self.groups, &before, &keys) {
                Some(clash) => passed_over = Some(clash),
                None => break,
            }
        }
        self.change(move |keys| keys.steer_with((place as usize).checked_sub(1))).await?;
        Ok(passed_over
            .map_or(Step::Redraw, |clash| Step::Say(format!("One is left out. {clash}."))))
    }

    async fn bind(&mut self, action: KeyAction, press: Press) -> Next {
        match press {
            Action(BACK) | Press::Pick(_) => Ok(Step::Redraw),
            Press::Typed(key) if !is_fixed(key.physical()) => {
                self.change(move |keys| keys.bind(action, Some(key.physical()))).await
            }
            Action(other) if EVERYWHERE.contains(&other) => {
                refuse!("That key is used to {}", other.meaning)
            }
            _ => refuse!("The arrows, Enter and Esc always keep their meaning"),
        }
    }
}

#[async_trait]
impl Screen for KeysScreen {
    fn title(&self) -> String {
        "Keys".into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let mut page = canvas.middle(80, 36);
        let mut panel = page.panel("Your keys");
        let labels = self.labels(panel.keymap(), panel.width - 4);
        self.menu.draw(&mut panel, &labels);
        if let Some(action) = self.binding {
            let mut dialog = canvas.dialog("Press the new key", 32, 4, Hue::Gold);
            dialog.centred_paragraph(1, action.meaning, Ink::BOLD);
        }
    }

    fn controls(&self) -> Controls {
        match self.binding {
            Some(_) => Controls::text(&[]),
            None => Controls::of(&[ACTIONS, LIST]),
        }
    }

    fn hints(&self) -> Vec<Hint> {
        match self.menu.at {
            _ if self.binding.is_some() => Vec::new(),
            STEERING_ROW => vec![Hint::of(&[LEFT, RIGHT], "change"), CHOOSE],
            RESET_ROW => vec![CONFIRM.labelled("do it"), CHOOSE],
            _ => vec![CONFIRM.labelled("change"), RESET.hint(), CHOOSE],
        }
    }

    fn help(&self) -> String {
        "Choose an action, and press its new key. Your keys are kept with your account, and marked \
         with a star here. The arrows, Enter, Esc and Ctrl-C always work.\n\n\
         The usual steering takes WASD, hjkl and the keypad all at once."
            .into()
    }

    async fn press(&mut self, press: Press) -> Next {
        if let Some(action) = self.binding.take() {
            return self.bind(action, press).await;
        }
        let is_chosen = self.menu.press(press, FIRST_ACTION_ROW + self.actions.len()).is_some();
        match (self.menu.at, self.current()) {
            (STEERING_ROW, _) if press == Action(LEFT) => self.turn_steering(-1).await,
            (STEERING_ROW, _) if press == Action(RIGHT) || is_chosen => self.turn_steering(1).await,
            (RESET_ROW, _) if is_chosen => self.change(|keys| *keys = Keymap::default()).await,
            (_, Some(action)) if press == Action(RESET) => {
                self.change(move |keys| keys.bind(action, None)).await
            }
            (_, Some(action)) if is_chosen => {
                self.binding = Some(action);
                Ok(Step::Redraw)
            }
            _ => otherwise(press),
        }
    }
}
