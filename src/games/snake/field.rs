//! The box, with whatever is in it: one picture for a run, a battle and a preview.

use std::{collections::BTreeMap, time::Duration};

use maud::{Markup, html};
use ratatui::{layout::Rect, symbols::border};

use super::{
    contents::{Actor, Contents, Role},
    floor::{Arrangement, Floor},
    grid::Cell,
    large::LargeCells,
    message::Message,
    moment::Moment,
    pit::MOST_SNAKES,
    small,
    sprites::{Sprite, Tile},
    svg::{self, Trail},
};
use crate::{
    engine::Scene,
    kit::stage::{Part, Redraw, Space},
    ui::{Canvas, Drawing, Hue, Needs, drawing::tiles, shortened, width_of},
};

const OPEN_WALLS: border::Set = border::Set {
    vertical_left: "·",
    vertical_right: "·",
    horizontal_top: "·",
    horizontal_bottom: "·",
    ..border::ROUNDED
};

pub struct Field {
    pub arrangement: Arrangement,
    pub needs: fn(Arrangement, i32) -> Needs,
    pub wraps: bool,
    pub contents: Contents,
    /// The contents of the later of two scenes, if nothing else on the stage differs.
    pub step: fn(&Scene, &Scene) -> Option<Contents>,
    /// The time of a step, while the snakes are moving.
    pub period: Option<Duration>,
    pub message: Option<Message>,
    pub moment: Option<Moment>,
    pub trails: [Trail; MOST_SNAKES],
}

impl Field {
    /// A field in which nothing moves.
    pub fn new(arrangement: Arrangement, contents: Contents) -> Self {
        Self {
            arrangement,
            needs: Arrangement::needs,
            wraps: false,
            contents,
            step: |_, _| None,
            period: None,
            message: None,
            moment: None,
            trails: Default::default(),
        }
    }

    fn hue(&self) -> Hue {
        self.moment.as_ref().map_or(Hue::Green, |moment| moment.hue)
    }

    fn is_counting(&self) -> bool {
        matches!(self.message, Some(Message::Count { .. }))
    }

    fn draw_tiles(&self, inside: &mut Canvas, floor: Floor) {
        let mut halves = BTreeMap::<(i32, i32), [Option<Tile>; 2]>::new();
        let mut large = LargeCells::new(floor.side);
        self.contents.each_tile(|cell, tile| {
            let (x, y, width, height) = floor.place(cell);
            let mut place = inside.part(x, y, width, height);
            match floor.side {
                _ if place.is_hidden() => {}
                // With no room for its figures, it would look like something to eat.
                1 if matches!(tile.sprite, Sprite::Gain(_)) => {}
                1 => halves.entry((x, y)).or_default()[cell.1 as usize % 2] = Some(tile),
                2 => small::draw(&mut place, cell, tile),
                _ => large.add(inside, cell, tile),
            }
        });
        large.finish(inside);
        for ((x, y), pair) in halves {
            small::draw_halves(&mut inside.part(x, y, 1, 1), pair);
        }
    }

    /// Puts a name over each head, or under it, wherever that covers nothing.
    fn draw_tags(&self, inside: &mut Canvas, floor: Floor) {
        let is_counting = self.is_counting();
        for actor in &self.contents.actors {
            let (tag, ink) = match (&actor.name, actor.role) {
                (Some(_), Role::Own) if is_counting => (" YOU ", actor.hue.fill().bold()),
                (Some(name), Role::Rival) if is_counting || floor.side > 1 => {
                    (name.as_str(), actor.hue.ink())
                }
                _ => continue,
            };
            let ((x, y, width, height), length) = (floor.place(actor.snake.head()), width_of(tag));
            let left = (x + (width - length) / 2).clamp(0, (inside.width - length).max(0));
            let beside = if x < inside.width / 2 { x + width + 1 } else { x - length - 1 };
            let is_free = |&(x, y): &(i32, i32)| {
                (0..inside.height).contains(&y) && (x..x + length).all(|x| inside.is_blank(x, y))
            };
            let places = [(left, y - 1), (left, y + height), (beside, y)];
            if let Some((x, y)) =
                places.into_iter().take(if is_counting { 3 } else { 2 }).find(is_free)
            {
                inside.text(x, y, tag, ink);
            }
        }
    }

    /// Most steps move the heads with their tags, and the tails.
    fn changes_since(&self, old: &Contents, area: Rect) -> Redraw {
        let new = &self.contents;
        if area.is_empty() || old.margins != new.margins || old.actors.len() != new.actors.len() {
            return Redraw::Whole;
        }
        let floor = Floor::across(self.arrangement.cells, area.width.into());
        let on_screen = |cell: Cell| {
            let (x, y, width, height) = floor.place(cell);
            Rect::new(area.x + 1 + x as u16, area.y + 1 + y as u16, width as u16, height as u16)
        };
        let with_tag = |Rect { x, y, width, height }, name: &str| {
            let reach = width_of(name) as u16;
            Rect::new(x.saturating_sub(reach), y.saturating_sub(1), width + 2 * reach, height + 2)
        };
        let mut areas = Vec::new();
        for (was, is) in old.actors.iter().zip(&new.actors) {
            if !is.is_a_step_from(was) {
                return Redraw::Whole;
            }
            let heads = on_screen(was.snake.head()).union(on_screen(is.snake.head()));
            areas.push(is.name.as_ref().map_or(heads, |name| with_tag(heads, name)));
            areas.push(on_screen(was.snake.tail()).union(on_screen(is.snake.tail())));
            areas.extend([was, is].into_iter().filter_map(Actor::lump_cell).map(on_screen));
        }
        if old.things != new.things {
            areas.extend(old.things.iter().chain(&new.things).map(|&(cell, _)| on_screen(cell)));
        }
        Redraw::Only(areas)
    }
}

impl Part for Field {
    fn fit(&self, space: Space) -> Option<Space> {
        Some(Floor::fitting(self.arrangement.cells, space).size()).filter(|&size| space.holds(size))
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let floor = Floor::across(self.arrangement.cells, canvas.width);
        let walls = if self.wraps { OPEN_WALLS } else { border::THICK };
        canvas.frame(walls, "", self.hue().ink());
        if let Some(Moment { words, hue }) = &self.moment {
            let words = format!(" {} ", shortened(words, canvas.width - 2));
            canvas.centred(0, &words, hue.fill().bold());
        }
        let mut inside = canvas.part(1, 1, canvas.width - 2, canvas.height - 2);
        // A countdown is the time to find every snake, so it goes under them.
        let (under, over) = if self.is_counting() {
            (self.message.as_ref(), None)
        } else {
            (None, self.message.as_ref())
        };
        if let Some(message) = under {
            message.draw(&mut inside);
        }
        self.draw_tiles(&mut inside, floor);
        if let Some(message) = over {
            message.draw(&mut inside);
        }
        self.draw_tags(&mut inside, floor);
    }

    fn html(&mut self, scene: &Scene, _: &mut Drawing) -> Markup {
        let (columns, rows) = self.arrangement.cells;
        let has_tags = self.is_counting() || (scene.own.is_none() && self.message.is_none());
        let (contents, step_ms) = (&self.contents, self.period.unwrap_or_default().as_millis());
        let is_steered_from_afar = scene.is_far && scene.playing() && self.period.is_some();
        let own = contents.actors.iter().find(|actor| actor.role == Role::Own);
        let far =
            own.filter(|_| is_steered_from_afar).map(|own| svg::forecast_basis(own, contents));
        let field = html! {
            div class={ "field " (self.hue().class()) @if self.wraps { " open" } } data-step-ms=(step_ms) data-columns=(columns) data-far=[far] {
                @if let Some(moment) = &self.moment { p.moment { bdi { (moment.words) } } }
                svg viewBox={ "-.5 -.5 " (columns) " " (rows) } role="img" aria-label="The box" {
                    (svg::scenery(contents))
                    @if has_tags { (svg::tags(&contents.actors)) }
                    @for actor in &contents.actors { @if actor.role == Role::Ghost { (svg::ghost(actor)) } @else {
                        @let trail = self.trails[actor.number].follow(&actor.snake, contents.step);
                        (svg::snake(actor, self.period.and(Some(trail))))
                    } }
                }
                div.message { @if let Some(message) = &self.message { (message.html()) } }
            }
        };
        tiles(f32::from(columns) / f32::from(rows), field)
    }

    fn side_width(&self, window: Space) -> Option<i32> {
        Some(self.arrangement.side_width(window))
    }

    fn needs(&self, width: i32, _: Needs) -> Needs {
        (self.needs)(self.arrangement, width)
    }

    fn ideal_height(&self, most: Space) -> i32 {
        self.arrangement.height(most)
    }

    fn ideal_width(&self, most: Space) -> i32 {
        // The chat goes under the box sooner than make it smaller.
        let floor = self.arrangement.floor_beside_panel(Space::new(u16::MAX.into(), most.height));
        floor.size().width + self.arrangement.panel.width
    }

    fn succeed(&mut self, old: &mut dyn Part, area: Rect, _: bool) -> Redraw {
        let Some(old) = old.downcast_mut::<Self>() else { return Redraw::Whole };
        self.trails = old.trails;
        if (&old.message, &old.moment) != (&self.message, &self.moment) {
            return Redraw::Whole;
        }
        self.changes_since(&old.contents, area)
    }

    fn follow(&mut self, before: &Scene, after: &Scene, area: Rect) -> Option<Redraw> {
        let old = std::mem::replace(&mut self.contents, (self.step)(before, after)?);
        Some(self.changes_since(&old, area))
    }
}
