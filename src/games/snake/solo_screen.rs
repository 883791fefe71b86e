//! A solo run on the screen.

use std::time::Duration;

use ratatui::{layout::Rect, symbols::border};

use super::{
    field::{Arrangement, Field, direction, snake_tiles},
    grid::{Cell, Snake},
    held_key::HeldKey,
    html::Trail,
    solo::{Action, Arena, LIVES, MOST_PAUSES, Phase, Run, Solo},
    solo_panel::Panel,
    sprites::{Skin, Sprite, Tile},
};
use crate::{
    engine::{Scene, Seat},
    term::Key,
    ui::{
        Canvas, Controls, Drawing, GameScreen, Hint, Hue, Ink, KeyAction, Needs, Press, Response,
        keys::{BACK, LOOK_AWAY, STEERING},
    },
};

pub const PAUSE: KeyAction =
    KeyAction::new("snake.pause", &[Key::Char('p'), Key::Char(' ')], "pause", "pause, or go on");
pub const END_RUN: KeyAction =
    KeyAction::new("snake.end", &[Key::Char('x')], "end run", "end the run, and record its score");
const STEER: Hint = Hint::of(STEERING, "steer");

/// Its width beside the box, and its height above it.
const PANEL: (i32, i32) = (17, 3);
/// Turns meant for the life just lost are still arriving then, and must not start the next.
const CRASH_ON_SHOW: Duration = Duration::from_millis(800);
const GHOST: Tile = Tile { sprite: Sprite::Shade("░"), hue: Hue::Grey };
pub const OPEN_WALLS: border::Set = border::Set {
    vertical_left: "·",
    vertical_right: "·",
    horizontal_top: "·",
    horizontal_bottom: "·",
    ..border::ROUNDED
};

#[derive(Default)]
pub struct SoloScreen {
    field: Field,
    held: HeldKey,
    trail: Trail,
}

pub fn ghost(scene: &Scene) -> Option<&Run> {
    scene.rival.as_ref().map(|view| view.get())
}

pub fn is_paused(run: &Run) -> bool {
    matches!(run.phase, Phase::Paused { .. })
}

/// The last crash, and for how much longer it is on show.
pub fn fresh_wreck<'a>(scene: &Scene, run: &'a Run) -> Option<(&'a Snake, Duration)> {
    let wreck = run.wreck.as_ref()?;
    let left = CRASH_ON_SHOW.checked_sub(scene.now.since(wreck.at)).filter(|left| !left.is_zero());
    Some((&wreck.snake, if run.lives == 0 { Duration::MAX } else { left? }))
}

fn tiles<'a>(scene: &'a Scene, run: &'a Run) -> impl Iterator<Item = (Cell, Tile)> {
    let racing = ghost(scene).filter(|run| !matches!(run.phase, Phase::Over { .. }));
    let wreck = fresh_wreck(scene, run).map(|(snake, _)| snake);
    let hue = if wreck.is_some() || run.phase == Phase::Teetering { Hue::Gold } else { Hue::Green };
    let side = run.level.side();
    let struck = wreck.map(|snake| snake.head().next(snake.heading)).and_then(|Cell(x, y)| {
        let wrapped = Cell(x.rem_euclid(side), y.rem_euclid(side));
        (wrapped == Cell(x, y) || run.arena == Arena::Unbounded).then_some(wrapped)
    });
    (racing.into_iter().flat_map(|run| &run.snake.body).map(|&cell| (cell, GHOST)))
        .chain(run.food.map(|cell| (cell, Tile::FOOD)))
        .chain(run.bonus.map(|(cell, _)| (cell, Tile::MONGOOSE)))
        .chain(snake_tiles(
            wreck.unwrap_or(&run.snake),
            Skin::worn_by(scene, Seat(0)).unwrap_or(Skin::Solid),
            hue,
            wreck.is_some(),
        ))
        .chain(struck.map(|cell| (cell, Tile::BANG)))
}

fn draw_message(inside: &mut Canvas, scene: &Scene, run: &Run) {
    match run.phase {
        Phase::Paused { .. } => {
            let mut middle = inside.rows(inside.height / 2 - 1, inside.height);
            middle.centred(0, "PAUSED", Ink::WIN);
            if scene.playing() {
                middle.centred(1, &format!("{} resumes", middle.key_for(PAUSE)), Ink::QUIET);
            }
            if run.capped_score.is_some() {
                middle.centred_paragraph(
                    2,
                    "Ten pauses: more points will not rank",
                    Hue::Orange.ink(),
                );
            } else if run.pauses >= MOST_PAUSES / 2 {
                middle.centred(3, &format!("{} of {MOST_PAUSES}", run.pauses), Ink::QUIET);
            }
        }
        Phase::Countdown(left) => {
            // On the side away from the head, which the player needs to find.
            let high = run.snake.head().1 >= run.level.side() / 2;
            let half = inside.height / 2;
            inside.rows(if high { 0 } else { half }, half).large(&left.to_string(), Ink::WIN);
        }
        Phase::Ready if scene.playing() => {
            let keys = inside.keymap().hint_keys(&STEER, false);
            let text = &match inside.width {
                ..20 => keys,
                _ if keys.starts_with('↑') => "Arrow keys start".into(),
                _ => format!("{keys} or arrows start"),
            };
            let food_is_high = run.food.is_some_and(|food| food.1 < run.level.side() / 2);
            inside.centred(if food_is_high { inside.height - 1 } else { 0 }, text, Ink::FOCUS);
        }
        _ => {}
    }
}

impl GameScreen for SoloScreen {
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let run = scene.public::<Solo>();
        let side = run.level.side();
        let arranged = Arrangement::fitting((side, side), PANEL, canvas.width, canvas.height);
        self.field = arranged.field;
        let (width, height) = self.field.size();
        let panel = Panel { run, ghost: ghost(scene), targets: scene.targets.as_deref() };
        let mut stage;
        let mut place = if arranged.is_upright {
            stage = canvas.middle(width.max(38), height + PANEL.1);
            panel.draw_across(&mut stage.rows(0, PANEL.1));
            stage.part((stage.width - width) / 2, PANEL.1, width, height)
        } else {
            let beside = (canvas.width - width).min(26);
            stage = canvas.middle(width + beside, height.max(12));
            let rows = stage.height.min(20);
            panel.draw_down(&mut stage.part(width, (stage.height - rows) / 2, beside, rows));
            stage.part(0, (stage.height - height) / 2, width, height)
        };

        let walls = if run.arena == Arena::Bounded { border::THICK } else { OPEN_WALLS };
        let wreck = fresh_wreck(scene, run);
        if let Some((_, left)) = wreck
            && scene.ticking
            && run.lives > 0
        {
            place.repaint_after(left + Duration::from_millis(5));
        }
        let is_hidden = is_paused(run);
        let ink = if wreck.is_some() { Hue::Red } else { Hue::Green }.ink();
        let mut inside =
            self.field.draw(&mut place, walls, ink, tiles(scene, run).filter(|_| !is_hidden));
        if wreck.is_none() || is_hidden {
            draw_message(&mut inside, scene, run);
        }
    }

    fn html(&mut self, scene: &Scene) -> Drawing {
        super::solo_html::drawing(scene, &mut self.trail)
    }

    fn controls(&self, playing: bool) -> Controls {
        if playing { Controls::of(&[STEERING, &[PAUSE, END_RUN]]) } else { Controls::default() }
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Response {
        let run = scene.public::<Solo>();
        match (press, direction(press)) {
            _ if !scene.playing() => Response::Ignored,
            (_, Some(to)) => {
                let is_held = self.held.note(to, scene.now);
                let is_dazed = fresh_wreck(scene, run).is_some();
                match run.phase {
                    // A repeat turns nothing, but could reach the room just after a crash.
                    Phase::Running | Phase::Teetering if is_held => Response::Ignored,
                    Phase::Ready if run.lives < LIVES && (is_held || is_dazed) => Response::Ignored,
                    _ => Response::act(Action::Turn(to)),
                }
            }
            (Press::Action(PAUSE), _) => Response::act(Action::Pause),
            (Press::Action(END_RUN), _) => Response::act(Action::End),
            (Press::Action(BACK), _) if !is_paused(run) => Response::act(Action::Hold),
            (Press::Action(LOOK_AWAY), _) if !is_paused(run) && run.phase != Phase::Ready => {
                Response::act(Action::Hold)
            }
            _ => Response::Ignored,
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        let mut hints = vec![STEER, PAUSE.hint(), END_RUN.hint()];
        hints.extend((!is_paused(scene.public::<Solo>())).then(|| BACK.labelled("pause")));
        if scene.playing() { hints } else { Vec::new() }
    }

    fn help(&self) -> &'static str {
        "Quick turns all count, one a step. Each apple is 1 \
         point and one more segment.\n\n\
         After every 15th food the snake speeds up and an angry mongoose appears, worth 5 points until \
         its countdown ends.\n\n\
         You have three lives. Running into yourself costs one, and so does a solid wall; dotted \
         walls wrap round. A fatal step waits one more step for your turn to arrive.\n\n\
         Leaving pauses the run and keeps it. A run \
         ranks with the score that it had at its tenth pause."
    }

    fn needs(&self, scene: &Scene, width: i32) -> Needs {
        let side = scene.public::<Solo>().level.side();
        let needs = Arrangement::needs((side, side), PANEL, width);
        let twice = i32::from(side) * 2;
        let (tall_width, tall_height) = (twice + 2 + PANEL.0, i32::from(side) + 2);
        // On a large terminal, a row more can double the largest box.
        let comfortable_height = if twice > 40 && twice * 2 + 2 + PANEL.0 <= width {
            twice + 2
        } else if tall_width <= width {
            tall_height.max(16)
        } else {
            needs.comfortable_height
        };
        Needs { comfortable_height, tall_size: Some((tall_width, tall_height)), ..needs }
    }

    /// Most steps move a head and a tail, and nothing else.
    fn changes(&self, before: &Scene, after: &Scene) -> Option<Vec<Rect>> {
        let still = |old: &Run, new: &Run| {
            let outward = |run: &Run| {
                (run.phase, run.score(), run.lives, run.food, run.bonus, run.recent_event())
            };
            outward(old) == outward(new)
                && new.step.checked_sub(old.step).is_some_and(|steps| steps <= 1)
        };
        let mut pairs = vec![(before.public::<Solo>(), after.public::<Solo>())];
        pairs.extend(ghost(before).zip(ghost(after)));
        let mut parts = Vec::new();
        for (old, new) in pairs {
            if !still(old, new) {
                return None;
            }
            // A turn shows only at the next step.
            if old.step == new.step && old.snake.heading == new.snake.heading {
                continue;
            }
            let heads = [old, new].map(|run| self.field.on_screen(run.snake.head()));
            let tails = [old, new].map(|run| Some(self.field.on_screen(*run.snake.body.back()?)));
            parts.extend([heads[0].union(heads[1]), tails[0]?.union(tails[1]?)]);
        }
        Some(parts)
    }
}
