//! A solo run on the screen.

use std::time::Duration;

use ratatui::{layout::Rect, symbols::border};
use serde_json::Value;

use super::{
    field::{Field, Tile, direction},
    grid::Cell,
    held_key::HeldKey,
    solo::{Action, Arena, Event, LIVES, MOST_PAUSES, Phase, Run, Solo},
};
use crate::{
    engine::{MatchTime, Scene, SeedOrigin, erased},
    term::Key,
    ui::{
        Canvas, Controls, GameScreen, Hint, Hue, Ink, KeyAction, Needs, Press, Response,
        keys::{BACK, STEERING},
    },
};

const PAUSE: KeyAction =
    KeyAction::new("snake.pause", &[Key::Char('p'), Key::Char(' ')], "pause", "pause, or go on");
const END_RUN: KeyAction =
    KeyAction::new("snake.end", &[Key::Char('x')], "end run", "end the run, and record its score");
const STEER: Hint = Hint::of(STEERING, "steer");

const PANEL: i32 = 15;
/// Turns meant for the life just lost are still arriving, and must not start the next.
const DEAF_AFTER_CRASH: Duration = Duration::from_millis(400);
const MONGOOSE: Tile = Tile::thing("$$", "$", Hue::Gold);
const GHOST: Tile = Tile { solid: false, ..Tile::thing("░░", ":", Hue::Grey) };
const OPEN_WALLS: border::Set = border::Set {
    vertical_left: "·",
    vertical_right: "·",
    horizontal_top: "·",
    horizontal_bottom: "·",
    ..border::ROUNDED
};

#[derive(Default)]
pub struct SoloScreen {
    field: Field,
    /// The lives last drawn, and when one was seen to be lost.
    lives: u32,
    crashed: Option<MatchTime>,
    held: HeldKey,
}

fn ghost(scene: &Scene) -> Option<&Run> {
    scene.rival.as_ref().map(|view| view.get())
}

fn tiles<'a>(run: &'a Run, ghost: Option<&'a Run>) -> impl Iterator<Item = (Cell, Tile)> {
    let racing = ghost.filter(|run| !matches!(run.phase, Phase::Over { .. }));
    let head_hue = match run.phase {
        Phase::Teetering | Phase::Over { filled: false } => Hue::Orange,
        _ => Hue::Green,
    };
    (racing.into_iter().flat_map(|run| &run.snake.body).map(|&cell| (cell, GHOST)))
        .chain(run.food.map(|cell| (cell, Tile::FOOD)))
        .chain(run.bonus.map(|(cell, _)| (cell, MONGOOSE)))
        .chain(run.snake.body.iter().map(|&cell| (cell, Tile::body("  ", Hue::Green))))
        .chain([(run.snake.head(), Tile::head(run.snake.heading, head_hue))])
}

fn draw_panel(canvas: &mut Canvas, run: &Run, ghost: Option<&Run>) {
    if canvas.is_hidden() {
        return;
    }
    let event = run.recent_event();
    let tall = canvas.height >= 16;
    let digits = if canvas.width >= 22 && tall { 5 } else { 3 };
    let gained = matches!(event, Some(Event::Ate | Event::MongooseEaten));
    canvas.centred(0, &format!("Score {}", run.score()), Ink::BOLD);
    canvas
        .rows(1, digits)
        .large(&run.score().to_string(), if gained { Ink::WIN } else { Hue::Green.ink() });
    let mut y = 1 + digits;
    let mut line = |canvas: &mut Canvas, gap: bool, spans: &[(&str, Ink)]| {
        y += i32::from(gap && tall);
        canvas.centred_spans(y, spans);
        y += 1;
    };
    let (left, lost) = ("♥ ".repeat(run.lives as usize), "· ".repeat((LIVES - run.lives) as usize));
    line(canvas, true, &[("Lives ", Ink::QUIET), (&left, Hue::Red.ink()), (&lost, Ink::QUIET)]);
    let news = match event {
        Some(Event::Crashed) => ("Ouch!", Ink::ERROR),
        Some(Event::MongooseEaten) => ("Got it! +5", Ink::WIN),
        Some(Event::MongooseCame) => ("A mongoose!", Ink::WIN),
        Some(Event::Ate) => ("+1", Ink::WIN),
        None => ("", Ink::PLAIN),
    };
    line(canvas, true, &[news]);
    let (steps, bar) = run.bonus.map_or_else(Default::default, |(_, steps)| {
        (format!("$$ {steps:2} "), "■".repeat((steps * 7).div_ceil(run.bonus_steps()) as usize))
    });
    line(canvas, false, &[(&steps, Ink::WIN), (&format!("{bar:7}"), Hue::Gold.ink())]);
    line(canvas, true, &[(run.level.word(), Ink::QUIET)]);
    line(canvas, false, &[(run.arena.word(), Ink::QUIET)]);
    if let Some(ghost) = ghost {
        line(canvas, true, &[(&format!("Ghost {}", ghost.score()), Ink::PLAIN)]);
    }
    if run.origin == SeedOrigin::Borrowed {
        line(canvas, false, &[("practice", Ink::QUIET)]);
    } else if let Some(score) = run.capped_score {
        line(canvas, false, &[(&format!("Ranks as {score}"), Hue::Orange.ink())]);
    }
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
        let (run, ghost) = (scene.public::<Solo>(), ghost(scene));
        if std::mem::replace(&mut self.lives, run.lives) > run.lives {
            self.crashed = Some(scene.now);
        }
        let side = run.level.side();
        self.field = Field::fitting(side, side, canvas.width - PANEL, canvas.height);
        let (width, height) = self.field.size();
        let panel = (canvas.width - width).min(26);
        let mut stage = canvas.middle(width + panel, height.max(12));
        let panel_height = stage.height.min(20);
        draw_panel(
            &mut stage.part(width, (stage.height - panel_height) / 2, panel, panel_height),
            run,
            ghost,
        );
        let walls = if run.arena == Arena::Bounded { border::THICK } else { OPEN_WALLS };
        let hurt = run.recent_event() == Some(Event::Crashed) && run.phase != Phase::Running;
        let hidden = matches!(run.phase, Phase::Paused { .. });
        let tiles = tiles(run, ghost).filter(|_| !hidden);
        let mut place = stage.part(0, (stage.height - height) / 2, width, height);
        let mut inside = self.field.draw(
            &mut place,
            walls,
            if hurt { Hue::Red } else { Hue::Green }.ink(),
            tiles,
        );
        draw_message(&mut inside, scene, run);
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
                let is_dazed =
                    self.crashed.is_some_and(|at| scene.now.since(at) < DEAF_AFTER_CRASH);
                match run.phase {
                    // A repeat turns nothing, but could reach the room just after a crash.
                    Phase::Running | Phase::Teetering if is_held => Response::Ignored,
                    Phase::Ready if run.lives < LIVES && (is_held || is_dazed) => Response::Ignored,
                    _ => Response::act(Action::Turn(to)),
                }
            }
            (Press::Action(PAUSE), _) => Response::act(Action::Pause),
            (Press::Action(END_RUN), _) => Response::act(Action::End),
            (Press::Action(BACK), _) if self.way_out(scene).is_some() => {
                Response::act(Action::Hold)
            }
            _ => Response::Ignored,
        }
    }

    fn way_out(&self, scene: &Scene) -> Option<&'static str> {
        let is_paused = matches!(scene.public::<Solo>().phase, Phase::Paused { .. });
        (scene.playing() && !is_paused).then_some("pause")
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        let hints = [STEER, PAUSE.hint(), END_RUN.hint()];
        if scene.playing() { hints.to_vec() } else { Vec::new() }
    }

    fn help(&self) -> &'static str {
        "Quick turns all count, one a step. Each food () is 1 \
         point and one more segment.\n\n\
         After every 15th food the snake speeds up and a mongoose $$ appears, worth 5 points until \
         its countdown ends.\n\n\
         You have three lives. Running into yourself costs one, and so does a solid wall; dotted \
         walls wrap round. A fatal step waits one more step for your turn to arrive.\n\n\
         Leaving pauses the run and keeps it. A run \
         ranks with the score that it had at its tenth pause."
    }

    fn needs(&self, scene: &Scene, width: i32) -> Needs {
        let side = scene.public::<Solo>().level.side();
        let (least_width, least_height) = Field::fitting(side, side, 0, 0).size();
        let (_, usual_height) = Field::fitting(side, side, width - PANEL, 22).size();
        Needs {
            width: least_width + PANEL,
            height: least_height.max(12),
            comfortable_height: usual_height.max(16),
        }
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
            let heads = [old, new].map(|run| self.field.on_screen(run.snake.head()));
            parts.extend([heads[0].union(heads[1]), self.field.on_screen(*old.snake.body.back()?)]);
            if !still(old, new) {
                return None;
            }
        }
        Some(parts)
    }

    fn look_away(&self, scene: &Scene) -> Option<Value> {
        let moving = matches!(
            scene.public::<Solo>().phase,
            Phase::Running | Phase::Teetering | Phase::Countdown(_)
        );
        (moving && scene.playing()).then(|| erased(&Action::Hold))
    }
}
