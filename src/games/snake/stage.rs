//! What a solo run shows, and the lines that it takes.

use std::time::Duration;

use serde_json::{Value, json};

use super::{
    contents::{Actor, Contents, Role},
    field::Field,
    figures::{Figures, Line},
    floor::Arrangement,
    grid::{Cell, Direction},
    message::{Height, Message},
    moment::Moment,
    skin::Skin,
    solo::{Action, Arena, Event, LIVES, MOST_PAUSES, Phase, Run, Solo, Wreck},
    sprites::{Sprite, Tile},
};
use crate::{
    engine::{Scene, Seat, SeedOrigin, Targets},
    kit::{
        Reading,
        parts::Steering,
        stage::{GameCommand, Stage, Staged},
    },
    term::Key,
    ui::{Hue, Ink, KeyAction, Needs},
};

pub const PAUSE: KeyAction =
    KeyAction::new("snake.pause", &[Key::Char('p'), Key::Char(' ')], "pause", "pause, or go on");
pub const END_RUN: KeyAction =
    KeyAction::new("snake.end", &[Key::Char('x')], "end run", "end the run, and record its score");
const HOLD: GameCommand = GameCommand::new("hold", "", |_, _| Ok(Reading::act(Action::Hold)));
const OWN_COMMANDS: &[GameCommand] = &[
    GameCommand::new("pause", "pause or resume", |_, _| Ok(Reading::act(Action::Pause)))
        .also(&["p"])
        .on_key(PAUSE),
    GameCommand::new("x", "end the run", |_, _| Ok(Reading::act(Action::End))).on_key(END_RUN),
    HOLD,
];

/// Turns meant for the life just lost are still arriving then, and must not start the next.
const CRASH_ON_SHOW: Duration = Duration::from_millis(800);

fn ghost(scene: &Scene) -> Option<&Run> {
    scene.rival.as_ref().map(|view| view.get())
}

fn is_paused(run: &Run) -> bool {
    matches!(run.phase, Phase::Paused { .. })
}

/// The last crash, while it is on show. The crash that ends the run stays on show.
fn fresh_wreck<'a>(scene: &Scene, run: &'a Run) -> Option<&'a Wreck> {
    run.wreck.as_ref().filter(|wreck| run.lives == 0 || scene.now < wreck.at + CRASH_ON_SHOW)
}

/// The points for a meal, in a free cell beside where it was.
fn gain(run: &Run) -> Option<(Cell, Tile)> {
    let (points, age) = run.meal()?;
    let (eaten, ahead) = (*run.snake.body.get(age)?, run.snake.head().next(run.snake.heading));
    let is_free = |cell: &Cell| {
        ![Some(ahead), run.food, run.bonus.map(|(at, _)| at)].contains(&Some(*cell))
            && !run.snake.body.contains(cell)
            && cell.distance(eaten) == 1
    };
    let cell = Direction::ALL.iter().filter_map(|&way| run.neighbour(eaten, way)).find(is_free)?;
    Some((cell, Tile { sprite: Sprite::Gain(points), hue: Hue::Gold }))
}

fn contents(scene: &Scene) -> Contents {
    let run = scene.public::<Solo>();
    let mut contents = Contents {
        step: run.step,
        is_teetering: run.phase == Phase::Teetering,
        ..Contents::default()
    };
    // A pause is not for planning, but a replay has nothing to hide.
    if is_paused(run) && !scene.replay {
        return contents;
    }
    // Every player's screen keeps its contents, so the lists get no spare capacity.
    contents.actors.reserve_exact(1 + usize::from(scene.rival.is_some()));
    contents.things.reserve_exact(1 + usize::from(run.bonus.is_some()));
    if let Some(ghost) = ghost(scene).filter(|ghost| !matches!(ghost.phase, Phase::Over { .. })) {
        contents.actors.push(Actor::new(ghost.snake.clone(), Role::Ghost, Hue::Grey));
    }
    contents.things.extend(run.food.map(|cell| (cell, Tile::FOOD)));
    contents.things.extend(run.bonus.map(|(cell, _)| (cell, Tile::MONGOOSE)));
    let own = match fresh_wreck(scene, run) {
        Some(Wreck { snake, .. }) => {
            let struck = run.neighbour(snake.head(), snake.heading);
            contents.things.extend(struck.map(|cell| (cell, Tile::BANG)));
            Actor::new(snake.clone(), Role::Wreck, Hue::Gold)
        }
        None if run.phase == Phase::Teetering => {
            Actor::new(run.snake.clone(), Role::Own, Hue::Gold)
        }
        None => Actor::new(run.snake.clone(), Role::Own, Hue::Green),
    };
    let skin = Skin::worn_by(scene, Seat(0)).unwrap_or(Skin::Solid);
    contents.things.extend(gain(run));
    contents.actors.push(Actor { skin, lump: run.meal().map(|(_, age)| age), ..own });
    contents
}

fn step(before: &Scene, after: &Scene) -> Option<Contents> {
    let figures = |scene: &Scene| {
        let run = scene.public::<Solo>();
        let ghost = ghost(scene).map(Run::score);
        let news = (run.lingering_event(), run.meal().is_some());
        (run.phase, run.score(), run.lives, run.bonus, news, run.pauses, ghost)
    };
    let is_running = after.public::<Solo>().phase == Phase::Running;
    (is_running && figures(before) == figures(after)).then(|| contents(after))
}

fn message(scene: &Scene, run: &Run) -> Option<Message> {
    let clear_of = |cell| Height::clear_of(cell, run.level.side());
    match run.phase {
        Phase::Paused { .. } => {
            let remark = match run.capped_score {
                Some(_) => "Ten pauses: more points will not rank".into(),
                None if run.pauses >= MOST_PAUSES / 2 => {
                    format!("{pauses} of {MOST_PAUSES}", pauses = run.pauses)
                }
                None => String::new(),
            };
            Some(Message::Paused { can_resume: scene.playing(), remark })
        }
        Phase::Countdown(left) => Some(Message::Count { left, height: clear_of(run.snake.head()) }),
        Phase::Ready if scene.playing() && fresh_wreck(scene, run).is_none() => {
            let things = run.food.into_iter().chain(run.bonus.map(|(cell, _)| cell));
            let outermost = things.min_by_key(|&Cell(_, y)| y.min(run.level.side() - 1 - y));
            Some(Message::Start(outermost.map_or(Height::Top, clear_of)))
        }
        _ => None,
    }
}

fn moment(scene: &Scene, run: &Run) -> Option<Moment> {
    let is_fresh = match run.lingering_event()? {
        Event::Crashed => fresh_wreck(scene, run).is_some(),
        _ => run.is_moving(),
    };
    Moment::of(run, scene.targets.as_deref()).filter(|_| is_fresh)
}

fn remarks(scene: &Scene, run: &Run) -> Vec<Line> {
    let mut lines = Vec::new();
    if let Some((_, steps)) = run.bonus {
        let bar = "■".repeat((steps * 4).div_ceil(run.bonus_steps()) as usize);
        lines.push((format!("Mongoose {bar:4}{steps:3}"), Hue::Orange.ink().bold()));
    }
    lines.extend(
        ghost(scene).map(|ghost| (format!("Ghost {score}", score = ghost.score()), Ink::PLAIN)),
    );
    if run.origin == SeedOrigin::Borrowed {
        lines.push(("practice".into(), Ink::QUIET));
    } else if let Some(score) = run.capped_score {
        lines.push((format!("Ranks as {score}"), Hue::Orange.ink()));
    }
    lines
}

/// The next score to beat, the player's own best, and the best of the others.
fn targets(targets: &Targets, score: u32) -> Vec<Line> {
    let next = targets.others.iter().find(|(other, _)| *other >= score);
    let mut lines = Vec::new();
    match (next, &targets.others[..]) {
        (Some((other, name)), _) => lines.push((format!("Beat {name} {other}"), Ink::WIN)),
        (None, []) if targets.own_best.is_some() => {}
        (None, []) => lines.push(("No score to beat".into(), Ink::QUIET)),
        (None, [(_, name)]) => lines.push((format!("Past {name}!"), Ink::WIN)),
        (None, _) => lines.push(("Past them all!".into(), Ink::WIN)),
    }
    match targets.own_best {
        Some(best) if score > best => lines.push(("New best!".into(), Ink::WIN)),
        Some(best) => lines.push((format!("Your best {best}"), Ink::PLAIN)),
        None => {}
    }
    let is_top = |top: &&(u32, _)| {
        next.is_some_and(|next| next != *top) && targets.own_best.is_none_or(|best| best < top.0)
    };
    if let Some((best, name)) = targets.others.last().filter(is_top) {
        lines.push((format!("Top: {name} {best}"), Ink::QUIET));
    }
    lines
}

fn needs(arrangement: Arrangement, width: i32) -> Needs {
    let side = i32::from(arrangement.cells.0);
    // Two columns to a cell are far better than one.
    let tall_size = (side * 2 + 2 + Figures::PANEL.width, side + 2);
    Needs { tall_size: Some(tall_size), ..arrangement.needs(width) }
}

fn steering(scene: &Scene, run: &Run) -> Steering {
    let is_between_lives = run.phase == Phase::Ready && run.lives < LIVES;

    let hold = (!is_paused(run)).then_some(&HOLD);
    Steering {
        // A repeat turns nothing, but could reach the room just after a crash.
        ignores_held_keys: run.is_moving() || is_between_lives,
        ignores_all_keys: is_between_lives && fresh_wreck(scene, run).is_some(),
        on_escape: hold,
        on_looking_away: hold.filter(|_| run.phase != Phase::Ready),
        listed: &[PAUSE, END_RUN],
        ..Steering::default()
    }
}

impl Staged for Solo {
    const HELP: &'static str = "Quick turns all count, one a step. Each apple is 1 \
        point and one more segment.\n\n\
        After every 15th food the snake speeds up and an angry mongoose appears, worth 5 points until \
        its countdown ends.\n\n\
        You have three lives. Running into yourself costs one, and so does a solid wall; dotted \
        walls wrap round. A fatal step waits one more step for a turn, and on a slow link a turn \
        counts for the step that you saw.\n\n\
        Leaving pauses the run and keeps it. A run \
        ranks with the score that it had at its tenth pause.";
    const COMMANDS: &'static [&'static [GameCommand]] = &[Steering::COMMANDS, OWN_COMMANDS];
    const UNSPEAKABLE: Option<&'static str> = Some(super::TOO_FAST);

    fn stage(scene: &Scene) -> Stage {
        let (run, score) = (scene.public::<Self>(), scene.public::<Self>().score());
        let figures = Figures {
            score,
            has_gained: run.meal().is_some(),
            lives: run.lives,
            remarks: remarks(scene, run),
            targets: scene.targets.as_ref().map(|it| targets(it, score)).unwrap_or_default(),
            mode: format!("{level}, {arena}", level = run.level, arena = run.arena),
            can_pause: scene.playing().then_some(!is_paused(run)),
        };
        let cells = (run.level.side(), run.level.side());
        let field = Field {
            needs,
            wraps: run.arena == Arena::Unbounded,
            step,
            period: run.is_moving().then_some(run.period()),
            message: message(scene, run),
            moment: moment(scene, run),
            ..Field::new(Arrangement { cells, panel: Figures::PANEL }, contents(scene))
        };
        let passing_wreck = fresh_wreck(scene, run).filter(|_| run.lives > 0);
        let stage = Stage::new("")
            .aside(figures)
            .main(field)
            .until(passing_wreck.map(|wreck| wreck.at + CRASH_ON_SHOW));
        if scene.playing() { stage.input(steering(scene, run)) } else { stage }
    }

    fn json(scene: &Scene) -> Value {
        let run = scene.public::<Self>();
        json!({
            "width": run.level.side(),
            "height": run.level.side(),
            "level": run.level,
            "arena": run.arena,
            "snake": run.snake.body,
            "heading": run.snake.heading,
            "food": run.food,
            "bonus": run.bonus.map(|(cell, _)| cell),
            "bonus_steps": run.bonus.map(|(_, steps)| steps),
            "score": run.score(),
            "lives": run.lives,
            "step": run.step,
            "phase": match run.phase {
                Phase::Ready => "ready",
                Phase::Running => "running",
                Phase::Teetering => "teetering",
                Phase::Paused { .. } => "paused",
                Phase::Countdown(_) => "countdown",
                Phase::Over { .. } => "over",
            },
            "pauses": run.pauses,
            "ranked_score": run.capped_score.unwrap_or(run.score()),
            "paused": is_paused(run),
            "ghost": ghost(scene).map(|ghost| &ghost.snake.body),
        })
    }
}
