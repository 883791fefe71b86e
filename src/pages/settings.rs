//! How the arcade looks and sounds to one player.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    Block, DataTable, Intent, Model, Offer, Page, Row, Step, StepResult,
    key_groups::{CHANGE, SETTINGS},
    keys::KeysPage,
    open,
};
use crate::{
    accounts::Settings,
    base::{Language, Refusal},
    hub::{self, Visitor, settings::AUTOMATIC},
    kit::OptionField,
    term::{Colours, Glyphs},
    ui::{Keymap, Theme, keys::LEFT},
};

const HELP: &str = "Changes show at once, and are kept with your account. Automatic goes by what \
                    your ssh client says about your terminal.";
const HELP_IN_A_BROWSER: &str =
    "Sound and alerts are kept in this browser, and the rest with your account.";
const KEYS_ROW: usize = 6;
const LANGUAGE_ROW: usize = 7;
/// Motion, keys and language. The other rows are about a terminal.
const ROWS_IN_A_BROWSER: [usize; 3] = [3, KEYS_ROW, LANGUAGE_ROW];
const SWITCH: [bool; 2] = [true, false];

fn or_automatic<T: Copy>(values: &[T]) -> Vec<Option<T>> {
    std::iter::once(None).chain(values.iter().rev().copied().map(Some)).collect()
}

fn row<T: Copy + PartialEq, N: Into<String>>(
    (word, label): (&str, &'static str),
    values: &[T],
    current: T,
    name: fn(T) -> N,
) -> Row {
    let chosen = values.iter().position(|value| *value == current).unwrap_or(0);
    let values = values.iter().map(|&value| name(value).into()).collect();
    Row {
        options: vec![OptionField { values, chosen, ..OptionField::new(word, label) }],
        offers: vec![Offer::turning(&[LEFT, CHANGE], "change")],
        ..Row::of([label])
    }
}

fn rows(settings: &Settings, languages: &[Option<Language>]) -> [Row; LANGUAGE_ROW + 1] {
    let switch =
        |names, is_on| row(names, &SWITCH, is_on, |is_on| if is_on { "on" } else { "off" });
    let (colours, glyphs) = (or_automatic(Colours::ALL), or_automatic(Glyphs::ALL));
    let keys = if settings.keys == Keymap::default() { "Keys" } else { "Keys, your own" };
    [
        row(("theme", "Theme"), Theme::ALL, settings.theme, Theme::word)
            .explained(settings.theme.description()),
        row(("colours", "Colours"), &colours, settings.colours, |it| {
            it.map_or(AUTOMATIC, Colours::word)
        })
        .explained("How many your terminal can show"),
        row(("characters", "Characters"), &glyphs, settings.glyphs, |it| {
            it.map_or(AUTOMATIC, Glyphs::word)
        })
        .explained("If lines look broken, try cjk or ascii"),
        switch(("motion", "Motion"), settings.motion).explained("Confetti and countdowns"),
        switch(("mouse", "Mouse"), settings.mouse)
            .explained("Off leaves it free for selecting text"),
        switch(("bell", "Bell"), settings.bell)
            .explained("Rings for your turn, and for invitations"),
        Row { needs_keyboard: true, ..Row::item(keys, "open") }
            .explained("Steering presets, and any key changed"),
        row(("language", "Language"), languages, settings.language, |it| {
            it.map_or(AUTOMATIC.into(), Language::name)
        })
        .explained("Of the words in party games"),
    ]
}

fn set(settings: &mut Settings, row: usize, value: usize, language: Option<Language>) {
    match row {
        0 => settings.theme = Theme::ALL[value],
        1 => settings.colours = or_automatic(Colours::ALL)[value],
        2 => settings.glyphs = or_automatic(Glyphs::ALL)[value],
        3 => settings.motion = SWITCH[value],
        4 => settings.mouse = SWITCH[value],
        5 => settings.bell = SWITCH[value],
        _ => settings.language = language,
    }
}

pub struct SettingsPage(pub Arc<Visitor>);

impl SettingsPage {
    /// The number of each row that is shown.
    fn shown(&self) -> Vec<usize> {
        if self.0.is_in_browser() { ROWS_IN_A_BROWSER.into() } else { (0..=LANGUAGE_ROW).collect() }
    }

    fn languages(&self) -> Vec<Option<Language>> {
        [None].into_iter().chain(hub::settings::languages(&self.0).into_iter().map(Some)).collect()
    }
}

#[async_trait]
impl Model for SettingsPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let (help, last) = match self.0.is_in_browser() {
            true => (HELP_IN_A_BROWSER, Block::Alerts),
            false => (HELP, Block::Colours),
        };
        let (shown, rows) = (self.shown(), (0..).zip(rows(&self.0.settings(), &self.languages())));
        let rows = rows.filter(|(number, _)| shown.contains(number)).map(|(_, row)| row);
        let list = Block::List(DataTable::menu("", rows));
        let page = Page::new("Settings", help, vec![list, last]).at("settings");
        Ok(Page { actions: SETTINGS, ..page })
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let shown = self.shown();
        match intent {
            Intent::Choose(row) | Intent::Act(CHANGE, Some(row)) if shown[row] == KEYS_ROW => {
                open(KeysPage::new(self.0.clone()))
            }
            Intent::Set { row, value, .. } => {
                let language = self.languages().get(value).copied().flatten();
                let change = move |settings: &mut Settings| {
                    set(settings, shown[row], value, language);
                    Ok(())
                };
                hub::settings::change(&self.0, change).await.map(|()| Step::Stay)
            }
            _ => Ok(Step::Stay),
        }
    }
}
