//! Choosing one's own keys.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    Block, DataTable, InputKind, Intent, Model, Offer, Page, Row, Step, StepResult, TextInput,
    key_groups::{KEYS, KeyGroup, RESET, key_groups, new_clash},
    open,
    prompt::FormPage,
};
use crate::{
    accounts::Settings,
    base::{Refusal, refuse},
    hub::{self, Visitor},
    kit::OptionField,
    term::Key,
    ui::{KeyAction, Keymap, STEERING_PRESETS, is_fixed, keys::*},
};

const STEERING_ROW: usize = 0;
const RESET_ROW: usize = 1;
const FIRST_ACTION_ROW: usize = 2;
const HELP_TEXT: &str = "Choose an action, and press its new key. Your keys are kept with your \
                         account, and marked with a star here. The arrows, Enter, Esc and Ctrl-C \
                         always work.\n\nThe usual steering takes WASD, hjkl and the keypad all at once.";

#[derive(Clone)]
pub struct KeysPage {
    visitor: Arc<Visitor>,
    groups: Arc<[KeyGroup]>,
    /// Each once, with the group that it was first found in.
    actions: Arc<[(usize, KeyAction)]>,
}

/// The usual steering, each preset, and last any keys of the player's own choosing.
fn steering_row(keymap: &Keymap) -> Row {
    let presets = STEERING_PRESETS.iter().map(|(name, _)| *name);
    let mut values: Vec<_> = ["usual"].into_iter().chain(presets).map(String::from).collect();
    let mut chosen = keymap.steering_preset().map_or(0, |preset| preset + 1);
    if chosen == 0 && STEERING.iter().any(|&action| keymap.own_key(action).is_some()) {
        chosen = values.len();
        values.push("your own".into());
    }
    Row {
        options: vec![OptionField { values, chosen, ..OptionField::new("steering", "Steering") }],
        offers: vec![Offer::turning(&[LEFT, RIGHT], "change")],
        ..Row::of(["Steering"])
    }
}

impl KeysPage {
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
        if visitor.is_in_browser() {
            actions.retain(|(_, action)| *action != REDRAW);
        }
        // The games' keys are the ones that people come for.
        actions
            .sort_by_key(|&(group, action)| (!STEERING.contains(&action), !groups[group].is_game));
        Self { visitor, groups: groups.into(), actions: actions.into() }
    }

    fn action_row(&self, group: usize, action: KeyAction, keymap: &Keymap) -> Row {
        let star = if keymap.own_key(action).is_some() { "*" } else { "" };
        let keys = format!("{star}{}", keymap.all_names(action, self.visitor.is_in_browser()));
        Row {
            key: Some(action.name.into()),
            offers: vec![Offer::primary("change"), Offer::of(&RESET).typed_as("usual key")],
            ..Row::of([
                keys,
                format!(
                    "{meaning} ({group})",
                    meaning = action.meaning,
                    group = self.groups[group].title
                ),
            ])
        }
    }

    async fn change(&self, change: impl Fn(&mut Keymap) + Clone + Send + 'static) -> StepResult {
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
        hub::settings::change(&self.visitor, change).await.map(|()| Step::Stay)
    }

    /// Passes over any preset that needs a key which the player has put to another use.
    async fn steer_with(&self, value: usize) -> StepResult {
        let (before, count) = (self.visitor.settings().keys, STEERING_PRESETS.len() + 1);
        let is_backwards = value == steering_row(&before).options[0].neighbour(-1);
        let (mut keys, mut value, mut passed_over) = (before.clone(), value % count, None);
        for _ in 0..count {
            keys.steer_with(value.checked_sub(1));
            let Some(clash) = new_clash(&self.groups, &before, &keys) else { break };
            passed_over = Some(clash);
            value = (value + if is_backwards { count - 1 } else { 1 }) % count;
        }
        self.change(move |keys| keys.steer_with(value.checked_sub(1))).await?;
        Ok(passed_over.map_or(Step::Stay, |clash| Step::Say(format!("One is left out. {clash}."))))
    }

    async fn bind(self, action: KeyAction, name: String) -> StepResult {
        let key = name.parse::<Key>()?.physical();
        if is_fixed(key) {
            refuse!("The arrows, Enter and Esc always keep their meaning");
        }
        self.change(move |keys| keys.bind(action, Some(key))).await.map(|_| Step::Back)
    }

    fn key_prompt(&self, action: KeyAction) -> FormPage {
        let input = TextInput::new("Key", 16).of(InputKind::Key);
        let explanation = format!("It will {meaning}.", meaning = action.meaning);
        let page = self.clone();
        FormPage::new("Press the new key", explanation, vec![input], move |typed| {
            page.bind(action, typed.concat())
        })
    }
}

#[async_trait]
impl Model for KeysPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let keymap = self.visitor.settings().keys;
        let mut rows = vec![
            steering_row(&keymap),
            Row::item("Put every key back as it was", "do it").asking_first(),
        ];
        rows.extend(
            self.actions.iter().map(|&(group, action)| self.action_row(group, action, &keymap)),
        );
        let list = Block::List(DataTable::menu("Your keys", rows));
        Ok(Page { actions: KEYS, ..Page::new("Keys", HELP_TEXT, vec![list]).at("keys") })
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        match intent {
            Intent::Set { row: STEERING_ROW, value, .. } => self.steer_with(value).await,
            Intent::Choose(RESET_ROW) => self.change(|keys| *keys = Keymap::default()).await,
            Intent::Choose(row @ FIRST_ACTION_ROW..) => {
                open(self.key_prompt(self.actions[row - FIRST_ACTION_ROW].1))
            }
            Intent::Act(RESET, Some(row @ FIRST_ACTION_ROW..)) => {
                let action = self.actions[row - FIRST_ACTION_ROW].1;
                self.change(move |keys| keys.bind(action, None)).await
            }
            _ => Ok(Step::Stay),
        }
    }
}
