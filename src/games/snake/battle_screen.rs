//! A battle on the screen.

use ratatui::symbols::border;

use super::{
    battle::{Battle, Fight, Phase, ROUNDS_TO_WIN},
    field::{Field, Tile, direction},
    grid::{Cell, Direction},
    pit::{HEIGHT, MOST_SNAKES, Pit, WIDTH},
};
use crate::{
    engine::{Scene, Seat},
    ui::{
        Canvas, Controls, GameScreen, Hint, Hue, Ink, Needs, Press, Response, keys::STEERING,
        widgets::width_of,
    },
};

const PANEL: i32 = 20;
const LETTERS: [&str; MOST_SNAKES] = ["A ", "B ", "C ", "D ", "E ", "F ", "G ", "H "];
const HUES: [Hue; MOST_SNAKES] =
    [Hue::Green, Hue::Blue, Hue::Gold, Hue::Pink, Hue::Cyan, Hue::Orange, Hue::Violet, Hue::Grey];
const WALL: Tile = Tile { solid: false, ..Tile::body("▓▓", Hue::Grey) };
const CLOSING: Tile = Tile { solid: false, ..Tile::thing("░░", ":", Hue::Red) };

#[derive(Default)]
pub struct BattleScreen;

/// The viewer's own snake is the plain one; the others wear their letters.
fn body(scene: &Scene, at: usize) -> Tile {
    match scene.is_mine(Seat::at(at)) {
        true => Tile::body("  ", HUES[at]),
        false => Tile::thing(LETTERS[at], &LETTERS[at][..1], HUES[at]),
    }
}

fn tiles<'a>(scene: &'a Scene, pit: &'a Pit) -> impl Iterator<Item = (Cell, Tile)> {
    let (margin, coming) = (pit.margin(), pit.coming_margin());
    let outside =
        move |margin| Pit::cells().filter(move |&cell| margin > 0 && !Pit::within(margin, cell));
    let snakes =
        pit.snakes.iter().enumerate().filter_map(|(at, snake)| Some((at, snake.as_ref()?)));
    let snakes = snakes.flat_map(move |(at, snake)| {
        let skin = body(scene, at);
        // In half blocks only the tail wears the letter, since its exact row matters least.
        let tail = snake.body.back().map(|&cell| (cell, Tile { signed: true, ..skin }));
        snake
            .body
            .iter()
            .map(move |&cell| (cell, skin))
            .chain(tail)
            .chain([(snake.head(), Tile::head(snake.heading, HUES[at]))])
    });
    (outside(coming).map(|cell| (cell, CLOSING)))
        .chain(pit.food.iter().map(|&cell| (cell, Tile::FOOD)))
        .chain(snakes)
        .chain(outside(margin).map(|cell| (cell, WALL)))
}

fn draw_panel(canvas: &mut Canvas, scene: &Scene, fight: &Fight) {
    canvas.text(1, 0, &format!("Round {}", fight.round), Ink::BOLD);
    canvas.right(0, "first to 3", Ink::QUIET);
    let spacing = if canvas.height >= 20 { 2 } else { 1 };
    for (at, fighter) in fight.fighters.iter().enumerate() {
        let (seat, y) = (Seat::at(at), 2 + at as i32 * spacing);
        let alive = fight.pit.snakes[at].is_some();
        let (name, face) = (scene.subject(seat), body(scene, at).face);
        let state = if scene.is_away(seat) {
            " away"
        } else if alive {
            ""
        } else {
            " out"
        };
        let ink = if alive { Ink::BOLD } else { Ink::QUIET };
        let x = canvas.text(1, y, face, HUES[at].fill()) + 1;
        canvas.part(x, y, canvas.width - x - 4, 1).spans(0, 0, &[(name, ink), (state, Ink::QUIET)]);
        let won = fighter.rounds.min(ROUNDS_TO_WIN) as usize;
        canvas.spans(
            canvas.width - 3,
            y,
            &[(&"★".repeat(won), Ink::WIN), (&"·".repeat(3 - won), Ink::QUIET)],
        );
    }
}

fn draw_message(inside: &mut Canvas, field: Field, scene: &Scene, fight: &Fight) {
    let own = scene.seat().and_then(|seat| fight.pit.snakes.get(seat.index())?.as_ref());
    let message = match fight.phase {
        Phase::Countdown(left) => {
            inside.middle(8, 5).large(&left.to_string(), Ink::WIN);
            if let Some(snake) = own {
                let (x, y, width, _) = field.place(snake.head());
                match snake.heading {
                    Direction::Right => inside.text(x + width + 1, y, "◄ YOU", Ink::FOCUS),
                    _ => inside.text(x - 6, y, "YOU ►", Ink::FOCUS),
                };
            }
            return;
        }
        Phase::Running if scene.playing() && own.is_none() => {
            return inside.centred(0, " Watching until next round ", Ink::QUIET);
        }
        Phase::Running => return,
        Phase::Interval(seat) => format!("{} the round", scene.who_wins(seat.as_slice())),
        Phase::Over(seat) => format!("{} the battle!", scene.who_wins(seat.as_slice())),
    };
    inside.dialog("", width_of(&message), 1, Hue::Gold).centred(0, &message, Ink::WIN);
}

impl GameScreen for BattleScreen {
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let fight = scene.public::<Battle>();
        let mut field = Field::fitting(WIDTH, HEIGHT, canvas.width - PANEL, canvas.height);
        let (width, height) = field.size();
        let panel = (canvas.width - width - 1).min(28);
        let mut stage = canvas.middle(width + panel, height);
        draw_panel(&mut stage.part(width, 0, panel, height), scene, fight);
        let mut place = stage.part(0, 0, width, height);
        let mut inside =
            field.draw(&mut place, border::THICK, Hue::Green.ink(), tiles(scene, &fight.pit));
        draw_message(&mut inside, field, scene, fight);
    }

    fn controls(&self, playing: bool) -> Controls {
        if playing { Controls::of(&[STEERING]) } else { Controls::default() }
    }

    fn press(&mut self, press: Press, scene: &Scene) -> Response {
        match direction(press) {
            Some(to) if scene.playing() => Response::act(to),
            _ => Response::Ignored,
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<Hint> {
        scene.playing().then(|| Hint::of(STEERING, "steer")).into_iter().collect()
    }

    fn help(&self) -> &'static str {
        "The last snake alive takes the round, and three rounds take the battle. Yours is the \
         plain one; the others wear letters.\n\n\
         All snakes move at once, and meeting head-on kills \
         both. Food () makes you longer.\n\n\
         After 30 seconds the walls close in. A battle does not pause: if you drop out, your snake \
         goes straight on, and you are back in the next round."
    }

    fn needs(&self, _: &Scene, _: i32) -> Needs {
        let (width, height) = (i32::from(WIDTH), i32::from(HEIGHT));
        Needs { width: width + 2 + PANEL, height: height / 2 + 2, comfortable_height: height + 2 }
    }

    fn ideal_width(&self, width: i32, height: i32) -> i32 {
        Field::fitting(WIDTH, HEIGHT, width - PANEL, height).size().0 + PANEL
    }

    fn is_at_stake(&self, scene: &Scene) -> bool {
        scene.playing()
    }

    fn wants_attention(&self, scene: &Scene) -> bool {
        scene.playing() && matches!(scene.public::<Battle>().phase, Phase::Countdown(_))
    }
}
