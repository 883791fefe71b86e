//! Still pictures of the game, for the lobby and for previews.

use super::{
    battle::Battle,
    contents::{Actor, Contents, Role},
    field::Field,
    floor::Arrangement,
    grid::{
        Cell,
        Direction::{self, Down, Right, Up},
        Snake,
    },
    pit::WIDTH,
    skin::SKINS,
    small,
    solo::{Arena, Level},
    sprites::Tile,
};
use crate::{
    engine::{Game, RoomConfig},
    kit::stage::Space,
    ui::{Canvas, Hue},
};

/// A snake that has grown from `start` along the `ways`.
fn posed(start: Cell, ways: &[Direction], hue: Hue) -> Actor {
    let mut snake = Snake::straight(start, Right, 3);
    for &way in ways {
        snake.heading = way;
        snake.advance(snake.head().next(way), true);
    }
    Actor::new(snake, Role::Rival, hue)
}

pub fn picture(canvas: &mut Canvas) {
    let snake = posed(Cell(2, 3), &[Up, Up, Up, Right, Right, Down, Down, Right], Hue::Green);
    let things = vec![(Cell(6, 2), Tile::FOOD)];
    Contents { actors: vec![snake], things, ..Contents::default() }.each_tile(|cell, tile| {
        small::draw(&mut canvas.part(i32::from(cell.0) * 2, cell.1.into(), 2, 1), cell, tile)
    });
}

/// A box that is half as wide as the real one.
pub fn sample(config: &RoomConfig) -> Field {
    let solo = config.options_as::<(Level, Arena)>();
    let cells = match solo {
        Some((level, _)) => ((level.side() / 2).max(7), level.side() / 3 + 1),
        None => (WIDTH / 2, 5),
    };
    let mut actors = vec![posed(Cell(2, 1), &[Up, Right, Right], Hue::Green)];
    if config.rules == Battle::ID {
        let rival = posed(Cell(10, 4), &[Up, Right, Right], Hue::Blue);
        actors.push(Actor { skin: SKINS[0], number: 1, ..rival });
    }
    let contents =
        Contents { actors, things: vec![(Cell(6, 1), Tile::FOOD)], ..Contents::default() };
    let wraps = solo.is_some_and(|(_, arena)| arena == Arena::Unbounded);
    Field { wraps, ..Field::new(Arrangement { cells, panel: Space::default() }, contents) }
}
