//! Snake: alone, against a ghost, or in a battle.

mod achievements;
mod battle;
mod battle_html;
mod battle_screen;
mod bot;
mod choices;
mod field;
mod grid;
mod held_key;
mod html;
mod json;
mod narrator;
mod pit;
mod runner;
mod solo;
mod solo_html;
mod solo_panel;
mod solo_screen;
mod sprites;
#[cfg(test)]
mod tests;

use ratatui::symbols::border;

use self::{
    battle::Battle,
    choices::{BattleChoices, daily_config},
    field::{Field, snake_tiles},
    grid::{Cell, Direction, Snake},
    solo::{Arena, Level, Solo},
    sprites::{SKINS, Skin, Tile},
};
use crate::{
    engine::{Facet, Game, Leaderboard, Ranking, RoomConfig, Rules},
    kit::{Briefing, Daily, Info, Variant},
    ui::{Canvas, Hue},
};

const ID: &str = "snake";
const HUE: Hue = Hue::Green;
const SOLO_BOARD: Leaderboard = Leaderboard {
    details: &["level", "arena"],
    facets: &[
        Facet { name: "level", values: &["easy", "medium", "hard"] },
        Facet { name: "arena", values: &["bounded", "unbounded"] },
    ],
    raceable: true,
    ..Leaderboard::new("solo", "Best run", "Score", Ranking::Best)
};
const DAILY_BOARD: Leaderboard =
    Leaderboard { id: Leaderboard::DAILY_ID, title: "Daily game", daily: true, ..SOLO_BOARD };
const BATTLE_BOARD: Leaderboard = Leaderboard::new("battle", "Battles won", "Wins", Ranking::Total);

pub fn info() -> Info {
    Info {
        name: "Snake",
        tagline: "Eat, grow, battle",
        hue: HUE,
        briefing: Briefing {
            goal: "All the snakes move at once, and the last alive takes the round. Before a wall or a \
                   body yours holds still for one step, so turn at once. Your name shows where you start.",
            keys: "Steer with the arrows.",
            action: None,
            touch: "Swipe, or tap the arrows, to steer.",
        },
        picture: Some(picture),
        emblem: Some(include_str!("emblem.svg")),
        style: include_str!("style.css"),
        preview: Some(preview),
        advice,
        boards: &[SOLO_BOARD, DAILY_BOARD, BATTLE_BOARD],
        daily: Some(Daily {
            title: "Daily Snake",
            config: daily_config(),
            is_won_or_lost: false,
            advice_on_zero: Some("it takes an apple"),
        }),
        suggestions: vec![vec![BattleChoices::for_a_party().config()]],
        ..Info::new(ID, variants(), choices::ways())
    }
}

fn variants() -> Vec<Variant> {
    let solo = Variant::of::<Solo, solo_screen::SoloScreen>(&narrator::SoloNarrator);
    let battle = Variant::of::<Battle, battle_screen::BattleScreen>(&narrator::BattleNarrator);
    let [solo, battle] =
        [solo, battle].map(|variant| Variant { unspeakable: Some(narrator::TOO_FAST), ..variant });
    vec![
        solo,
        battle,
        Variant { rules: Rules::older::<Solo, 1>(), ..solo },
        Variant { rules: Rules::older::<Battle, 1>(), ..battle },
        Variant { rules: Rules::older::<Battle, 2>(), ..battle },
    ]
}

fn picture(canvas: &mut Canvas) {
    let mut snake = Snake::straight(Cell(2, 3), Direction::Right, 3);
    for way in [
        Direction::Up,
        Direction::Up,
        Direction::Up,
        Direction::Right,
        Direction::Right,
        Direction::Down,
        Direction::Down,
        Direction::Right,
    ] {
        snake.heading = way;
        snake.advance(snake.head().next(way), true);
    }
    for (Cell(x, y), tile) in
        snake_tiles(&snake, Skin::Solid, HUE, false).chain([(Cell(6, 2), Tile::FOOD)])
    {
        tile.draw_small(&mut canvas.part(i32::from(x) * 2, y.into(), 2, 1));
    }
}

/// A snake that has turned twice, on its way to an apple.
fn posed(head: Cell) -> Snake {
    let mut snake = Snake::straight(Cell(head.0 - 2, head.1 + 1), Direction::Right, 3);
    for way in [Direction::Up, Direction::Right, Direction::Right] {
        snake.heading = way;
        snake.advance(snake.head().next(way), true);
    }
    snake
}

fn preview(canvas: &mut Canvas, config: &RoomConfig) {
    let solo = serde_json::from_value::<(Level, Arena)>(config.options.clone()).ok();
    // Half as many cells each way as the real box has.
    let columns = solo.map_or(pit::WIDTH, |(level, _)| level.side()).div_euclid(2).max(7);
    let rows = solo.map_or(pit::HEIGHT, |(level, _)| level.side()) / 2;
    let rows = rows.min((canvas.height - 2).clamp(3, 20) as i8);
    let mut tiles: Vec<_> = snake_tiles(&posed(Cell(4, 0)), Skin::Solid, HUE, false).collect();
    tiles.push((Cell(6, 1), Tile::FOOD));
    if config.rules == Battle::ID {
        tiles.extend(snake_tiles(&posed(Cell(12, rows - 2)), SKINS[0], Hue::Blue, false));
    }
    let walls = if solo.is_some_and(|(_, arena)| arena == Arena::Unbounded) {
        solo_screen::OPEN_WALLS
    } else {
        border::THICK
    };
    let mut field = Field::fitting(columns, rows, i32::from(columns) * 2 + 2, i32::from(rows) + 2);
    let (width, height) = field.size();
    field.draw(&mut canvas.middle(width, height), walls, HUE.ink(), tiles.into_iter());
}

fn advice(config: &RoomConfig) -> Option<String> {
    let (level, arena): (Level, Arena) = serde_json::from_value(config.options.clone()).ok()?;
    let walls = match arena {
        Arena::Bounded => "A wall costs a life",
        Arena::Unbounded => "Walls wrap round",
    };
    Some(format!("The box is {0} by {0}. {walls}.", level.side()))
}
