//! What a browser shows, and what it must be sent to be up to date. `web/assets/main.js` is the other end.

use std::{collections::BTreeMap, hash::Hash};

use maud::Markup;
use serde::Serialize;
use tokio::time::Instant;

use super::chrome::{AlertKind, Chrome};
use crate::{
    hub::Visitor,
    pages::{Layout, Page, find},
    render::{
        html::{Overlays, Regions, drawing, of_match, taps::digest},
        view::{ListCursor, PageView},
    },
    term::Key,
    ui::{
        Controls, Keymap, Press, is_browsers_key,
        keys::{CONFIRM, PLAY, STEERING, TALK},
    },
};

/// A screen reader could not keep up with more.
const MOST_TOLD: usize = 12;

/// One message to the browser.
#[derive(Default, PartialEq, Serialize)]
pub struct Frame {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    regions: Vec<(&'static str, String)>,
    /// How many of the board's marks stay, and those that follow them.
    #[serde(skip_serializing_if = "Option::is_none")]
    marks: Option<(usize, String)>,
    /// The board's stamp, sent with any change to the match.
    #[serde(skip_serializing_if = "Option::is_none")]
    moment: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<Box<PageState>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cues: Vec<Cue>,
}

/// Something that happens once.
#[derive(PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    Alert {
        sound: AlertKind,
        words: &'static str,
    },
    Copy(String),
    /// For a screen reader.
    Tell(String),
    OpenChat,
    /// The line that was sent has been said, or refused.
    Said(bool),
    /// The board's line that was sent has been taken, or refused.
    Taken(bool),
}

/// What the script needs to know of a page besides its HTML.
#[derive(Hash, PartialEq, Serialize)]
struct PageState {
    page: u32,
    title: String,
    /// `None` leaves the address as it is.
    address: Option<String>,
    layout: &'static str,
    can_go_back: bool,
    /// The keys that the browser must leave to the page. `None` is all of them.
    keys: Option<Vec<String>>,
    /// The keys that play or choose what the cursor is on.
    press_keys: Vec<String>,
    /// The name of the action of each key that steers.
    steering_keys: BTreeMap<String, &'static str>,
    talk_key: String,
    /// In characters. 0 on a page with no chat.
    longest_line: usize,
    is_playing: bool,
    is_own_turn: bool,
    has_motion: bool,
    is_shown_once: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outdated {
    Nothing,
    Board,
    #[default]
    All,
}

#[derive(Default)]
pub struct LivePage {
    /// Rises whenever another page comes to the top.
    pub number: u32,
    outdated: Outdated,
    /// A hash of each part as it was last sent.
    sent: Vec<(&'static str, u64)>,
    sent_marks: Vec<u64>,
    cues: Vec<Cue>,
    again_at: Option<Instant>,
    was_own_turn: bool,
}

/// The layout's name in the style sheet.
fn layout_name(layout: Layout) -> &'static str {
    match layout {
        Layout::Match | Layout::Replay => "match",
        Layout::Lobby => "lobby",
        Layout::Finale => "finale",
        _ if layout.is_room() => "room",
        _ => "list",
    }
}

fn keys(page: &Page, controls: &Controls, visitor: &Visitor) -> Option<Vec<String>> {
    let keymap = visitor.settings().keys;
    let bound = controls.actions.iter().flat_map(|&action| keymap.keys(action));
    let all = bound.chain(controls.typed_moves.chars().map(Key::Char));
    let all = all.filter(|&key| !is_browsers_key(key)).map(String::from);
    (!ListCursor::waits_for_key(page)).then(|| all.collect())
}

fn steering_keys(controls: &Controls, keymap: &Keymap) -> BTreeMap<String, &'static str> {
    let mut steering = BTreeMap::new();
    for &action in STEERING {
        let steers = |&key: &Key| keymap.press(key, controls) == Press::Action(action);
        steering.extend(keymap.keys(action).filter(steers).map(|key| (key.into(), action.name)));
    }
    steering
}

impl LivePage {
    pub fn outdate(&mut self, what: Outdated) {
        self.outdated = self.outdated.max(what);
    }

    pub fn cue(&mut self, cue: Cue) {
        if !matches!(cue, Cue::Tell(_)) || self.cues.len() < MOST_TOLD {
            self.cues.push(cue);
        }
    }

    /// For a browser that has come back, and may have missed anything.
    pub fn forget(&mut self) {
        self.sent.clear();
        self.outdated = Outdated::All;
    }

    pub fn next_change(&self) -> Option<Instant> {
        self.again_at
    }

    pub fn note_time(&mut self, now: Instant) {
        if self.again_at.take_if(|at| *at <= now).is_some() {
            self.outdate(Outdated::Board);
        }
    }

    /// Remembers it as sent, and returns whether it is news.
    fn is_news(&mut self, name: &'static str, content: impl Hash) -> bool {
        let new = digest(content);
        match self.sent.iter_mut().find(|(sent, _)| *sent == name) {
            Some((_, hash)) => std::mem::replace(hash, new) != new,
            None => {
                self.sent.push((name, new));
                true
            }
        }
    }

    /// A board that is sent afresh has lost all its marks.
    fn news_of_marks(&mut self, marks: &[Markup], is_new_board: bool) -> Option<(usize, String)> {
        let hashes: Vec<_> = marks.iter().map(|mark| digest(&mark.0)).collect();
        let mut old = std::mem::replace(&mut self.sent_marks, hashes);
        if is_new_board {
            old.clear();
        }
        let kept = old.iter().zip(&self.sent_marks).take_while(|(old, new)| old == new).count();
        (old != self.sent_marks).then(|| (kept, marks[kept..].iter().map(|it| &*it.0).collect()))
    }

    /// `room` gives the address of the player's room. Returns nothing if nothing has changed.
    pub fn paint(
        &mut self,
        view: &mut PageView,
        room: impl FnOnce() -> Option<String>,
        chrome: &Chrome,
        visitor: &Visitor,
    ) -> Vec<u8> {
        let mut frame = Frame { cues: std::mem::take(&mut self.cues), ..Frame::default() };
        let outdated = std::mem::replace(&mut self.outdated, Outdated::Nothing);
        if outdated > Outdated::Nothing {
            let mut drawing = drawing(view).unwrap_or_default();
            self.again_at = drawing.again_after.map(|after| Instant::now() + after);
            frame.moment =
                Some(std::mem::take(&mut drawing.moment)).filter(|it| self.is_news("moment", it));
            let marks = std::mem::take(&mut drawing.marks);
            let Regions(mut regions) = of_match(drawing);
            let game = view.match_view().and_then(|match_view| match_view.game());
            let is_own_turn = game.is_some_and(|game| game.is_awaited());
            if std::mem::replace(&mut self.was_own_turn, is_own_turn) != is_own_turn
                || outdated == Outdated::All
            {
                let (page, settings) = (&view.page, visitor.settings());
                let overlays = Overlays {
                    toast: chrome.toast(),
                    invitation: chrome.invitation.as_ref().map(|(invitation, _)| invitation),
                    reminder: chrome.reminder.as_ref().map(|reminder| &*reminder.text),
                    help: chrome.help.map(|_| settings.keys.clone()),
                };
                regions.extend(Regions::of(view, visitor, &overlays).0);
                let place = match page.place.as_deref() {
                    Some("") => Some("/play".into()),
                    place => place.map(|place| format!("/play/{place}")),
                };
                let controls = chrome.controls(view);
                let presses = controls.actions.iter().filter(|it| [PLAY, CONFIRM].contains(it));
                let press_keys = presses.flat_map(|&action| settings.keys.keys(action));
                let state = PageState {
                    page: self.number,
                    title: page.title.to_string(),
                    address: room().or(place),
                    layout: layout_name(page.layout),
                    can_go_back: page.can_go_back(),
                    keys: keys(page, &controls, visitor),
                    press_keys: press_keys.map(String::from).collect(),
                    steering_keys: steering_keys(&controls, &settings.keys),
                    talk_key: settings.keys.name(TALK),
                    longest_line: find!(page, Chat).map_or(0, |chat| chat.longest_line()),
                    is_playing: page.board().is_some_and(|board| board.scene.playing()),
                    is_own_turn,
                    has_motion: settings.motion,
                    is_shown_once: page.is_shown_once(),
                };
                frame.state = self.is_news("state", &state).then(|| state.into());
            }
            regions.retain(|(name, content)| self.is_news(name, &content.0));
            frame.marks = self.news_of_marks(&marks, regions.iter().any(|(id, _)| *id == "board"));
            frame.regions = regions.into_iter().map(|(name, content)| (name, content.0)).collect();
        }
        if frame == Frame::default() {
            return Vec::new();
        }
        serde_json::to_vec(&frame).expect("a frame is plain data")
    }
}
