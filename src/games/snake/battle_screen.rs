//! A battle on the screen.

use ratatui::{layout::Rect, symbols::border};

use super::{
    battle::{Battle, Fight, Phase},
    field::{Arrangement, Field, direction, snake_tiles},
    grid::Cell,
    html::Trail,
    pit::{Crash, HEIGHT, MOST_SNAKES, Pit, WIDTH},
    sprites::{SKINS, Skin, Sprite, Tile},
};
use crate::{
    engine::{Scene, Seat, places_by},
    ui::{
        Canvas, Controls, Drawing, GameScreen, Hint, Hue, Ink, Needs, Press, Response,
        keys::STEERING,
        widgets::{shortened, width_of, wrapped},
    },
};

/// Its width beside the box, and its height under it.
const PANEL: (i32, i32) = (20, 7);
pub const HUES: [Hue; MOST_SNAKES] =
    [Hue::Green, Hue::Blue, Hue::Gold, Hue::Pink, Hue::Cyan, Hue::Orange, Hue::Violet, Hue::Grey];
const WALL: Tile = Tile { sprite: Sprite::Shade("▓"), hue: Hue::Grey };
const CLOSING: Tile = Tile { sprite: Sprite::Shade("░"), hue: Hue::Red };
const STEPS_A_CRASH_SHOWS: u32 = 8;
const LONGEST_TAG: i32 = 8;

#[derive(Default)]
pub struct BattleScreen {
    /// As it was last drawn.
    field: Field,
    trails: [Trail; MOST_SNAKES],
}

/// The viewer's own snake is the solid one. Of others who wear the same skin, only the first shows it.
fn skin(scene: &Scene, at: usize) -> Skin {
    if scene.is_mine(Seat::at(at)) {
        return Skin::Solid;
    }
    let worn = |at| Skin::worn_by(scene, Seat::at(at));
    worn(at).filter(|&skin| (0..at).all(|earlier| worn(earlier) != Some(skin))).unwrap_or(SKINS[at])
}

pub fn fresh_crashes(pit: &Pit) -> impl Iterator<Item = &Crash> {
    pit.crashes.iter().filter(|crash| pit.step.saturating_sub(crash.step) < STEPS_A_CRASH_SHOWS)
}

fn tiles<'a>(scene: &'a Scene, pit: &'a Pit) -> impl Iterator<Item = (Cell, Tile)> {
    let (margin, coming) = (pit.margin(), pit.coming_margin());
    let outside =
        move |margin| Pit::cells().filter(move |&cell| margin > 0 && !Pit::within(margin, cell));
    let snakes =
        pit.snakes.iter().enumerate().filter_map(|(at, snake)| Some((at, snake.as_ref()?)));
    (outside(coming).map(|cell| (cell, CLOSING)))
        .chain(outside(margin).map(|cell| (cell, WALL)))
        .chain(fresh_crashes(pit).map(|crash| (crash.cell, Tile::BANG)))
        .chain(pit.food.iter().map(|&cell| (cell, Tile::FOOD)))
        .chain(
            snakes
                .flat_map(move |(at, snake)| snake_tiles(snake, skin(scene, at), HUES[at], false)),
        )
}

pub fn describe_crash(scene: &Scene, crash: &Crash) -> String {
    let what = match crash.into {
        None => "the wall",
        Some(other) if other == crash.seat && scene.is_mine(other) => "yourself",
        Some(other) if other == crash.seat => "their own tail",
        Some(other) if scene.is_mine(other) => "you",
        Some(other) => scene.name(other),
    };
    format!("{} ran into {what}.", scene.subject(crash.seat))
}

/// A snake's skin, its name and the rounds that it has won.
fn draw_fighter(row: &mut Canvas, scene: &Scene, fight: &Fight, seat: Seat) {
    let (at, to_win) = (seat.index(), fight.settings.rounds_to_win as usize);
    let is_out = fight.phase == Phase::Running && fight.pit.snakes[at].is_none();
    let swatch =
        if is_out { "xx".into() } else { skin(scene, at).mark(row.look().has_unicode()).repeat(2) };
    let x = row.text(0, 0, &swatch, HUES[at].ink()) + 1;
    let (name, room) = (scene.subject(seat), row.width - x - to_win as i32 - 1);
    let end = row.text(x, 0, &shortened(name, room), if is_out { Ink::QUIET } else { Ink::BOLD });
    if scene.is_away(seat) && width_of(name) + 5 <= room {
        row.text(end + 1, 0, "away", Ink::QUIET);
    }
    let won = to_win.min(fight.fighters[at].rounds as usize);
    let stars = [(&*"★".repeat(won), Ink::WIN), (&"·".repeat(to_win - won), Ink::QUIET)];
    row.spans(row.width - to_win as i32, 0, &stars);
}

fn draw_panel(canvas: &mut Canvas, scene: &Scene, fight: &Fight) {
    if canvas.is_hidden() {
        return;
    }
    canvas.text(0, 0, &format!("Round {}", fight.round), Ink::BOLD);
    canvas.right(0, &format!("first to {}", fight.settings.rounds_to_win), Ink::QUIET);
    let columns = if canvas.height > PANEL.1 { 1 } else { 2 };
    let (width, top) = ((canvas.width + 2) / columns - 2, 1 + i32::from(canvas.height >= 14));
    let mut y = top;
    for at in 0..fight.fighters.len() as i32 {
        y = top + at / columns;
        draw_fighter(
            &mut canvas.part(at % columns * (width + 2), y, width, 1),
            scene,
            fight,
            Seat(at as u16),
        );
    }
    y += top;
    for (age, crash) in fight.pit.crashes.iter().rev().enumerate() {
        let text = describe_crash(scene, crash);
        if y + wrapped(&text, canvas.width).len() as i32 > canvas.height {
            break;
        }
        y = canvas.paragraph(y, &text, if age == 0 { Hue::Orange.ink() } else { Ink::QUIET });
    }
}

/// Over each head, or under it, where that covers nothing.
fn draw_tags(inside: &mut Canvas, field: Field, scene: &Scene, fight: &Fight) {
    let is_counting = matches!(fight.phase, Phase::Countdown(_));
    for (at, snake) in fight.pit.snakes.iter().enumerate() {
        let Some(snake) = snake else { continue };
        let (x, y, width, height) = field.place(snake.head());
        let (tag, ink) = match scene.is_mine(Seat::at(at)) {
            true if is_counting => (" YOU ".into(), Hue::Cyan.fill().bold()),
            false if is_counting || width > 1 => {
                (shortened(scene.name(Seat::at(at)), LONGEST_TAG), HUES[at].ink())
            }
            _ => continue,
        };
        let length = width_of(&tag);
        let left = (x + (width - length) / 2).clamp(0, (inside.width - length).max(0));
        let beside = if x < inside.width / 2 { x + width + 1 } else { x - length - 1 };
        let is_free = |&(x, y): &(i32, i32)| {
            (0..inside.height).contains(&y) && (x..x + length).all(|x| inside.is_blank(x, y))
        };
        let places = [(left, y - 1), (left, y + height), (beside, y)];
        if let Some((x, y)) = places.into_iter().take(if is_counting { 3 } else { 2 }).find(is_free)
        {
            inside.text(x, y, &tag, ink);
        }
    }
}

/// `places` are best first.
fn draw_table(
    canvas: &mut Canvas,
    scene: &Scene,
    fight: &Fight,
    heading: &str,
    places: &[Vec<Seat>],
) {
    let rows = fight.fighters.len() as i32;
    let mut dialog = canvas.dialog("", 34, rows + 2, Hue::Gold);
    dialog.centred(0, heading, Ink::WIN);
    let mut y = (dialog.height - rows).max(1);
    let first = y;
    for place in places {
        let rank = y - first + 1;
        for &seat in place {
            dialog.text(0, y, &format!("{rank}."), if rank == 1 { Ink::WIN } else { Ink::QUIET });
            draw_fighter(&mut dialog.part(3, y, dialog.width - 3, 1), scene, fight, seat);
            y += 1;
        }
    }
}

impl GameScreen for BattleScreen {
    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let fight = scene.public::<Battle>();
        if let Some(outcome) = &scene.outcome {
            let heading = format!("{} the battle!", scene.who_wins(&outcome.winners));
            let mut stage = canvas.middle(canvas.width, fight.fighters.len() as i32 + 5);
            if let Some(crash) = fight.pit.crashes.last() {
                stage.centred(stage.height - 1, &describe_crash(scene, crash), Ink::QUIET);
            }
            return draw_table(
                &mut stage.rows(0, stage.height - 1),
                scene,
                fight,
                &heading,
                &outcome.places,
            );
        }
        let Arrangement { mut field, is_upright } =
            Arrangement::fitting((WIDTH, HEIGHT), PANEL, canvas.width, canvas.height);
        let (width, height) = field.size();
        let mut stage;
        let mut place = if is_upright {
            stage = canvas.middle(width.max(40), height + PANEL.1);
            draw_panel(&mut stage.rows(height, PANEL.1), scene, fight);
            stage.part((stage.width - width) / 2, 0, width, height)
        } else {
            let panel = (canvas.width - width).min(30);
            stage = canvas.middle(width + panel, height);
            draw_panel(&mut stage.part(width + 1, 0, panel - 1, height), scene, fight);
            stage.part(0, 0, width, height)
        };
        let mut inside =
            field.draw(&mut place, border::THICK, Hue::Green.ink(), tiles(scene, &fight.pit));
        self.field = field;
        match fight.phase {
            Phase::Countdown(left) => {
                inside.middle(6, 5).large(&left.to_string(), Ink::WIN);
                let why = fight.settings.describe_slowing().unwrap_or_default();
                inside.centred(inside.height - 1, why, Ink::QUIET);
            }
            Phase::Interval(winner) | Phase::Over(winner) => {
                let heading = format!("{} the round", scene.who_wins(winner.as_slice()));
                let places =
                    places_by(fight.fighters.len(), |seat| fight.fighters[seat.index()].rounds);
                return draw_table(&mut inside, scene, fight, &heading, &places);
            }
            Phase::Running => {}
        }
        draw_tags(&mut inside, field, scene, fight);
        let own = scene.seat().and_then(|seat| fight.pit.snakes.get(seat.index())?.as_ref());
        if scene.playing() && own.is_none() {
            inside.centred(0, " Watching until next round ", Ink::QUIET);
        }
    }

    fn html(&mut self, scene: &Scene) -> Drawing {
        super::battle_html::drawing(scene, &mut self.trails)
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
        "The last snake alive takes the round, and the first to enough rounds takes the battle. Yours \
         is marked as a round begins.\n\n\
         All snakes move at once, and meeting head-on kills both. Apples make you longer.\n\n\
         Before a wall or a body a snake holds still for one step, and can again after five more. A \
         private battle slows down for a slow link, unless its host chose the speed.\n\n\
         After 250 steps the walls close in. Only a private battle's host can pause it. If you drop out, \
         your snake goes straight on, and you are back in the next round."
    }

    fn needs(&self, scene: &Scene, width: i32) -> Needs {
        let ideal_width = |width, height| {
            Field::fitting(WIDTH, HEIGHT, width - PANEL.0, height).size().0 + PANEL.0
        };
        let needs = Needs { ideal_width, ..Arrangement::needs((WIDTH, HEIGHT), PANEL, width) };
        if scene.outcome.is_some() { Needs { comfortable_height: 14, ..needs } } else { needs }
    }

    /// Most steps move the heads with their tags, and the tails.
    fn changes(&self, before: &Scene, after: &Scene) -> Option<Vec<Rect>> {
        let (old, new) = (before.public::<Battle>(), after.public::<Battle>());
        let outward = |fight: &Fight| {
            (
                fight.phase,
                fight.round,
                fight.pit.margin(),
                fight.pit.coming_margin(),
                fight.pit.alive().count(),
            )
        };
        if new.phase != Phase::Running
            || outward(old) != outward(new)
            || new.pit.step.checked_sub(old.pit.step)? > 1
        {
            return None;
        }
        let with_tag = |head: Cell| {
            let (Rect { x, y, width, height }, reach) =
                (self.field.on_screen(head), LONGEST_TAG as u16);
            Rect::new(x.saturating_sub(reach), y.saturating_sub(1), width + 2 * reach, height + 2)
        };
        let mut parts = Vec::new();
        for (was, is) in old.pit.alive().zip(new.pit.alive()) {
            parts.push(with_tag(was.head()).union(with_tag(is.head())));
            parts.push(
                self.field
                    .on_screen(*was.body.back()?)
                    .union(self.field.on_screen(*is.body.back()?)),
            );
        }
        let new_food = new.pit.food.iter().filter(|food| !old.pit.food.contains(food));
        let fading =
            new.pit.crashes.iter().filter(|crash| crash.step + STEPS_A_CRASH_SHOWS == new.pit.step);
        parts.extend(
            new_food.chain(fading.map(|crash| &crash.cell)).map(|&cell| self.field.on_screen(cell)),
        );
        Some(parts)
    }

    fn is_at_stake(&self, scene: &Scene) -> bool {
        scene.playing()
    }

    fn wants_attention(&self, scene: &Scene) -> bool {
        scene.playing() && matches!(scene.public::<Battle>().phase, Phase::Countdown(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        engine::{Nameplate, Opening, Outfit, PlayerKind, Rules, Slot},
        games::GamesConfig,
        kit::Catalog,
    };

    #[test]
    fn every_skin_shows_and_snakes_stay_distinct_whatever_they_wear() {
        let opening = Opening::numbered(0, &[PlayerKind::Account; MOST_SNAKES]);
        let battle = (Rules::of::<Battle>().start)(&serde_json::Value::Null, &opening).unwrap();
        let achievements = Catalog::new(&GamesConfig::default()).achievements();
        let rewards = achievements.iter().filter_map(|(_, achievement)| achievement.reward);
        for wearable in rewards.filter(|reward| reward.slot == Slot::Skin) {
            let mut outfit = Outfit::default();
            outfit.put_on(wearable);
            let roster = vec![
                Nameplate { player: None, name: "ada".into(), away: false, outfit };
                MOST_SNAKES
            ];
            let scene = Scene { roster: roster.into(), own: None, ..crate::fuzz::scene(&*battle) };
            assert!(!SKINS.contains(&skin(&scene, 0)), "{wearable}");
            for has_unicode in [true, false] {
                let marks = (0..MOST_SNAKES).map(|at| skin(&scene, at).mark(has_unicode));
                assert_eq!(marks.collect::<std::collections::BTreeSet<_>>().len(), MOST_SNAKES);
            }
        }
    }
}
