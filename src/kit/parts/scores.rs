//! Everyone's points as bars, with what the round added at the end of each.

use maud::{Markup, html};

use super::{Player, Players};
use crate::{
    engine::Scene,
    kit::stage::{Part, Space, Speech},
    ui::{Canvas, Drawing, Hue, Ink, width_of},
};

const WIDEST: i32 = 110;
/// For the points before a bar, and the gain after it.
const FIGURES_WIDTH: i32 = 10;
const MOST_ROWS_EACH: i32 = 4;

pub struct Scores(Players);

impl Scores {
    /// Best first.
    pub fn new(players: Vec<Player>) -> Self {
        Self(Players(players))
    }

    /// "Scores: ada 5 (+2), bob 1."
    pub fn sentence(players: &[Player]) -> String {
        let score = |player: &Player| match player.gained {
            0 => format!("{name} {points}", name = player.name, points = player.points),
            _ => format!(
                "{name} {points} ({gain})",
                name = player.name,
                points = player.points,
                gain = player.gain()
            ),
        };
        format!(
            "Scores: {scores}.",
            scores = players.iter().map(score).collect::<Vec<_>>().join(", ")
        )
    }

    fn players(&self) -> &[Player] {
        &self.0.0
    }

    fn most(&self) -> u32 {
        self.players().iter().map(|player| player.points).max().unwrap_or(0).max(1)
    }

    /// With 0, there is no room for bars.
    fn rows_each(&self, height: i32) -> i32 {
        (height / self.players().len().max(1) as i32).min(MOST_ROWS_EACH)
    }
}

impl Part for Scores {
    fn fit(&self, space: Space) -> Option<Space> {
        match self.rows_each(space.height) {
            0 => self.0.fit(space),
            rows => {
                let width = (space.width - 2).min(WIDEST).min(44 + 18 * rows);
                Some(Space::new(width, rows * self.players().len() as i32))
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene) {
        let rows = self.rows_each(canvas.height);
        if rows == 0 {
            return self.0.draw(canvas, scene);
        }
        let names = self.players().iter().map(|it| width_of(&it.name)).max().unwrap_or(0);
        let (room, thickness) = ((canvas.width - names - FIGURES_WIDTH).max(0), (rows - 1).max(1));
        let length =
            |points: u32| (i64::from(points) * i64::from(room) / i64::from(self.most())) as i32;
        for (at, player) in (0..).zip(self.players()) {
            let (mut place, middle) = (canvas.rows(at * rows, thickness), (thickness - 1) / 2);
            place.text(names - width_of(&player.name), middle, &player.name, player.ink());
            let x = place.text(names + 1, middle, &format!("{:3} ", player.points), Ink::BOLD);
            let (whole, old) =
                (length(player.points), length(player.points.saturating_sub(player.gained)));
            let earlier = if self.players().iter().any(|it| it.gained > 0) { "▒" } else { "█" };
            place.part(x, 0, old, thickness).fill(earlier, player.hue.ink());
            place.part(x + old, 0, whole - old, thickness).fill("█", player.hue.ink());
            place.text(x + whole + 1, middle, &player.gain(), Hue::Green.ink().bold());
        }
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        html! {
            ol.scores.crowd[self.players().len() > 7] tabindex="0" aria-label="Scores" { @for player in self.players() {
                li class=(player.hue.class()) {
                    bdi.own[player.is_viewer] translate="no" { (player.name) }
                    progress value=(player.points) max=(self.most()) aria-hidden="true" {}
                    span.green { (player.gain()) }
                    b { (player.points) }
                }
            } }
        }
    }

    fn speak(&self, _: &Scene, speech: &mut Speech) {
        speech.say(Self::sentence(self.players()));
    }

    fn side_width(&self, _: Space) -> Option<i32> {
        Some(0)
    }
}
