//! Up, down, left and right: by the steering keys, and in a browser by a pad or a swipe.

use std::time::Duration;

use maud::{Markup, html};
use ratatui::layout::Rect;

use crate::{
    base::{Refusal, refuse},
    engine::{MatchTime, Scene, Steer},
    kit::{
        Reading,
        stage::{GameCommand, Keys, Part, Redraw, Reply, Space},
    },
    ui::{
        Canvas, Drawing, Hint, KeyAction, Press,
        keys::{BACK, LOOK_AWAY, STEER_DOWN, STEER_LEFT, STEER_RIGHT, STEER_UP, STEERING},
    },
};

pub(super) const WAYS: [(KeyAction, &str); 4] =
    [(STEER_UP, "up"), (STEER_DOWN, "down"), (STEER_LEFT, "left"), (STEER_RIGHT, "right")];
/// The longest that common systems wait before they repeat a key.
const BEFORE_FIRST_REPEAT: Duration = Duration::from_millis(700);
/// Between later repeats, with room for the network's jitter.
const BETWEEN_REPEATS: Duration = Duration::from_millis(300);

/// The last key, and by when it would repeat if it were held. A terminal sends a key that is held
/// like one that is pressed again, so only the rhythm can tell them apart.
#[derive(Clone, Copy, Default)]
pub struct HeldKey(Option<(KeyAction, MatchTime)>);

impl HeldKey {
    /// Notes a key. Returns whether it may be the last one, repeating.
    fn note(&mut self, key: KeyAction, now: MatchTime) -> bool {
        let is_repeat = self.0.is_some_and(|(last, due)| last == key && now < due);
        self.0 = Some((key, now + if is_repeat { BETWEEN_REPEATS } else { BEFORE_FIRST_REPEAT }));
        is_repeat
    }
}

#[derive(Default)]
pub struct Steering {
    pub held: HeldKey,
    /// Whether a key that is held down counts only once.
    pub ignores_held_keys: bool,
    /// For a while in which the keys that arrive were meant for what went before.
    pub ignores_all_keys: bool,
    /// The command that pauses the game, which Esc sends in place of leaving.
    pub on_escape: Option<&'static GameCommand>,
    /// The command to send when something covers the game, such as the menu.
    pub on_looking_away: Option<&'static GameCommand>,
    /// Keys for the footer that get no button, since the pad leaves a phone no room for one.
    pub listed: &'static [KeyAction],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Swipe {
    /// Each turn of the finger is sent.
    Steers,
    /// Only its first direction is.
    IsOneMove,
}

/// While the pad is on the page, a swipe does what its buttons do.
pub(super) fn pad(verb: &str, swipe: Swipe, is_open: impl Fn(&KeyAction) -> bool) -> Markup {
    html! {
        div #pad role="group" aria-label="Steering" data-one-move[swipe == Swipe::IsOneMove] { @for action in STEERING {
            button name="action" value=(action.name) aria-label={ (verb) " " (action.label) }
                aria-disabled=[(!is_open(action)).then_some("true")] {
                svg viewBox="0 0 10 10" aria-hidden="true" { path d="M2.5 6.5L5 3.5l2.5 3" {} }
            }
        } }
    }
}

fn steer(way: &'static str, step: &str) -> Result<Reading, Refusal> {
    match step.parse() {
        _ if step.is_empty() => Ok(Reading::Steer(Steer { way, step: None })),
        Ok(step) => Ok(Reading::Steer(Steer { way, step: Some(step) })),
        Err(_) => refuse!(Invalid: "Only the number of a step may follow {way}"),
    }
}

impl Steering {
    pub const HINT: Hint = Hint::of(STEERING, "steer");
    /// The game's action for each must be stored as the command's name, such as "up".
    pub const COMMANDS: &[GameCommand] = &[
        GameCommand::new("up [STEP]", "steer up, at the step that you saw", |at, _| {
            steer("up", at)
        })
        .by(Keys { actions: STEERING, ..Keys::NONE }),
        GameCommand::new("down [STEP]", "steer down", |at, _| steer("down", at)),
        GameCommand::new("left [STEP]", "steer left", |at, _| steer("left", at)),
        GameCommand::new("right [STEP]", "steer right", |at, _| steer("right", at)),
    ];

    /// `None` for a key that does not steer, or not just now.
    fn way_of(&mut self, key: KeyAction, scene: &Scene) -> Option<&'static str> {
        let (_, way) = WAYS.into_iter().find(|(action, _)| *action == key)?;
        let is_held = self.held.note(key, scene.now);
        let is_ignored = self.ignores_all_keys || (is_held && self.ignores_held_keys);
        (!is_ignored).then_some(way)
    }
}

impl Part for Steering {
    fn fit(&self, space: Space) -> Option<Space> {
        space.rows(0)
    }

    fn draw(&mut self, _: &mut Canvas, _: &Scene) {}

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        pad("Steer", Swipe::Steers, |_| true)
    }

    fn succeed(&mut self, old: &mut dyn Part, _: Rect, _: bool) -> Redraw {
        if let Some(old) = old.downcast_mut::<Self>() {
            self.held = old.held;
            if old.on_escape.is_some() == self.on_escape.is_some() {
                return Redraw::Nothing;
            }
        }
        // The footer has changed, and is no part of the stage.
        Redraw::Screen
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Reply {
        let line = match press {
            Press::Action(BACK) => self.on_escape.map(|command| command.name().into()),
            Press::Action(LOOK_AWAY) => self.on_looking_away.map(|command| command.name().into()),
            Press::Action(key) => self.way_of(key, scene).map(String::from),
            Press::Steer { action, step } => {
                self.way_of(action, scene).map(|way| format!("{way} {step}"))
            }
            _ => None,
        };
        line.map_or(Reply::Ignored, Reply::Line)
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = vec![Self::HINT];
        hints.extend(self.listed.iter().map(|key| key.hint()));
        hints.extend(self.on_escape.map(|_| BACK.labelled("pause")));
        hints
    }

    #[cfg(test)]
    fn offers(&self) -> Vec<(String, Vec<Press>)> {
        let ways = WAYS.into_iter().filter(|_| !self.ignores_all_keys);
        ways.map(|(key, line)| (line.into(), vec![Press::Action(key)])).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn repeats(times: &[u64]) -> Vec<bool> {
        let mut held = HeldKey::default();
        times.iter().map(|&at| held.note(STEER_RIGHT, MatchTime(at))).collect()
    }

    #[test]
    fn a_held_key_repeats_until_it_is_let_go_and_tapping_gets_through() {
        assert_eq!(repeats(&[0, 660, 700, 950, 1300]), [false, true, true, true, false]);
        assert_eq!(repeats(&[0, 400, 800]), [false, true, false]);
    }
}
