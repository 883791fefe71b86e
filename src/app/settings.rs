use std::sync::Arc;

use async_trait::async_trait;

use super::{
    keys::KeysScreen,
    screen::{Next, Screen, Step, open, otherwise},
};
use crate::{
    accounts::Settings,
    hub::Visitor,
    term::{Colours, Glyphs, Key},
    ui::{
        Canvas, Controls, Hint, Hue, Ink, KeyAction, Keymap, Menu,
        Press::{self, Action},
        Theme,
        keys::*,
    },
};

const CHANGE: KeyAction = KeyAction::new(
    "settings.change",
    &[Key::Right, Key::Char(' ')],
    "change",
    "change the setting",
);
pub const ACTIONS: &[KeyAction] = &[LEFT, CHANGE];
const KEYS_ROW: usize = 6;

pub struct SettingsScreen {
    visitor: Arc<Visitor>,
    menu: Menu,
}

fn turned<T: Copy + PartialEq>(values: &[T], value: T, by: isize) -> T {
    let at = values.iter().position(|candidate| *candidate == value).unwrap_or(0);
    values[(at as isize + by).rem_euclid(values.len() as isize) as usize]
}

fn or_automatic<T: Copy>(values: &[T]) -> Vec<Option<T>> {
    std::iter::once(None).chain(values.iter().rev().copied().map(Some)).collect()
}

/// Each setting's name, value and meaning.
fn rows(settings: &Settings) -> [(&'static str, &'static str, &'static str); 7] {
    let switch = |on| if on { "on" } else { "off" };
    [
        ("Theme", settings.theme.word(), settings.theme.description()),
        (
            "Colours",
            settings.colours.map_or("automatic", Colours::word),
            "How many your terminal can show",
        ),
        (
            "Characters",
            settings.glyphs.map_or("automatic", Glyphs::word),
            "If lines look broken, try cjk or ascii",
        ),
        ("Motion", switch(settings.motion), "Confetti and countdowns"),
        ("Mouse", switch(settings.mouse), "Off leaves it free for selecting text"),
        ("Bell", switch(settings.bell), "Rings for your turn, and for invitations"),
        (
            "Keys",
            if settings.keys == Keymap::default() { "usual" } else { "your own" },
            "Steering presets, and any key changed",
        ),
    ]
}

impl SettingsScreen {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { visitor, menu: Menu::default() }
    }
}

#[async_trait]
impl Screen for SettingsScreen {
    fn title(&self) -> String {
        "Settings".into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let rows = rows(&self.visitor.settings());
        let mut stage = canvas.middle(48, 15);
        let mut panel = stage.panel("Settings");
        self.menu.draw(
            &mut panel.rows(1, 7),
            &rows.map(|(name, value, _)| format!("{name:12} ◄ {value} ►")),
        );
        panel.text(2, 9, rows[self.menu.at].2, Ink::QUIET);
        for (x, hue) in (2..).step_by(6).zip(Hue::RAINBOW) {
            panel.spans(x, 11, &[(" 7 ", hue.fill()), ("●", hue.ink())]);
        }
    }

    fn controls(&self) -> Controls {
        Controls::of(&[ACTIONS, LIST])
    }

    fn hints(&self) -> Vec<Hint> {
        vec![CHOOSE, Hint::of(&[LEFT, CHANGE], "change")]
    }

    fn help(&self) -> String {
        "Changes show at once, and are kept with your account. Automatic goes by what your ssh \
         client says about your terminal."
            .into()
    }

    async fn press(&mut self, press: Press) -> Next {
        let by = match (press, self.menu.press(press, KEYS_ROW + 1)) {
            (Action(LEFT), _) => -1,
            (Action(CHANGE), _) | (_, Some(_)) => 1,
            _ => return otherwise(press),
        };
        let row = self.menu.at;
        if row == KEYS_ROW {
            return open(KeysScreen::new(self.visitor.clone()));
        }
        let turn = move |settings: &mut Settings| {
            match row {
                0 => settings.theme = turned(Theme::ALL, settings.theme, by),
                1 => settings.colours = turned(&or_automatic(Colours::ALL), settings.colours, by),
                2 => settings.glyphs = turned(&or_automatic(Glyphs::ALL), settings.glyphs, by),
                3 => settings.motion = !settings.motion,
                4 => settings.mouse = !settings.mouse,
                _ => settings.bell = !settings.bell,
            }
            Ok(())
        };
        self.visitor.change_settings(turn).await.map(|()| Step::Redraw)
    }
}
