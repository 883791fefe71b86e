//! Who is in a battle, the rounds that they have won, and the latest news: beside the pit, or over it.

use maud::{Markup, html};

use super::{figures::Line, length::BattleLength, skin::Skin};
use crate::{
    engine::Scene,
    kit::{
        parts::Player,
        stage::{Part, Space},
    },
    ui::{Canvas, Drawing, Ink, rows_of, width_of},
};

const ROWS_OF_NEWS: i32 = 2;
const TALLEST: i32 = 32;
/// With a longer name, a browser uses smaller letters.
const LONGEST_USUAL_NAME: i32 = 12;

pub struct Fighter {
    /// Its points are rounds.
    pub player: Player,
    pub skin: Skin,
    pub is_out: bool,
}

impl Fighter {
    fn name(&self) -> &str {
        if self.player.is_viewer { "You" } else { &self.player.name }
    }
}

pub struct Fighters {
    pub round: u32,
    pub length: BattleLength,
    pub fighters: Vec<Fighter>,
    /// What matters most comes first.
    pub news: Vec<Line>,
}

impl Fighters {
    pub const PANEL: Space = Space::new(20, 5 + ROWS_OF_NEWS);

    fn heading(&self) -> String {
        match self.length.last_round() {
            Some(last) => format!("Round {round} of {last}", round = self.round),
            None => format!("Round {round}", round = self.round),
        }
    }

    fn goal(&self) -> String {
        match self.length.fixed_rounds() {
            Some(_) => "most rounds wins".into(),
            None => format!("first to {wins}", wins = self.length.rounds_to_win),
        }
    }

    /// The most rounds that anyone can take.
    fn stars(&self) -> u32 {
        self.length.fixed_rounds().unwrap_or(self.length.rounds_to_win)
    }

    fn longest_name(&self) -> i32 {
        self.fighters.iter().map(|fighter| width_of(fighter.name())).max().unwrap_or(0)
    }

    /// Long names leave room for only one mark of a skin, and for a number in place of the stars.
    fn draw_fighter(&self, row: &mut Canvas, fighter: &Fighter, spare: i32) {
        let (player, to_win) = (&fighter.player, self.stars() as usize);
        let look = row.look();
        let skin = if fighter.skin.is_pattern(look) { fighter.skin } else { Skin::Solid };
        let mark = if fighter.is_out { "x".into() } else { skin.mark(look.has_unicode()) };
        let swatch = if spare >= 5 { format!("{mark}{mark} ") } else { mark };
        let x = row.text(0, 0, &swatch, player.hue.ink());
        let ink = if fighter.is_out { Ink::QUIET } else { player.hue.ink().bold() };
        let x = row.text(x, 0, fighter.name(), ink);
        if player.is_away && x + 6 + to_win as i32 <= row.width {
            row.text(x + 1, 0, "away", Ink::QUIET);
        }
        let won = to_win.min(player.points as usize);
        if spare < 4 + to_win as i32 {
            return row.right(0, &won.to_string(), if won > 0 { Ink::WIN } else { Ink::QUIET });
        }
        let stars = [(&*"★".repeat(won), Ink::WIN), (&"·".repeat(to_win - won), Ink::QUIET)];
        row.spans(row.width - to_win as i32, 0, &stars);
    }
}

impl Part for Fighters {
    /// It keeps its size as news comes, so that the pit stays where it is.
    fn fit(&self, space: Space) -> Option<Space> {
        let (count, width) = (self.fighters.len() as i32, 2 * Self::PANEL.width);
        if space.width >= width {
            return Space { width, ..space }.rows(1 + (count + 1) / 2 + ROWS_OF_NEWS);
        }
        space.rows(space.height.clamp(2 + count, TALLEST))
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        let columns = (canvas.width / Self::PANEL.width).max(1);
        let (width, mut canvas) =
            (canvas.width / columns - 1, canvas.part(1, 0, canvas.width - 1, canvas.height));
        canvas.text(0, 0, &self.heading(), Ink::BOLD);
        let gap = i32::from(canvas.height >= 15);
        let top = if columns > 1 {
            canvas.right(0, &self.goal(), Ink::QUIET);
            1
        } else {
            canvas.text(0, 1, &self.goal(), Ink::QUIET);
            2 + gap
        };
        let stride = if canvas.height >= 2 * self.fighters.len() as i32 + 12 { 2 } else { 1 };
        let longest = self.longest_name();
        let mut y = 0;
        for (at, fighter) in (0..).zip(&self.fighters) {
            y = top + at / columns * stride;
            let mut row = canvas.part(at % columns * (width + 1), y, width, 1);
            self.draw_fighter(&mut row, fighter, width - longest);
        }
        y += 1 + gap;
        for (text, ink) in &self.news {
            if y + rows_of(text, canvas.width) > canvas.height {
                break;
            }
            y = canvas.paragraph(y, text, *ink);
        }
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        html! {
            p.battle-round { strong { (self.heading()) } " · " (self.goal()) }
            ul.fighters.long[self.longest_name() > LONGEST_USUAL_NAME] {
                @for it @ Fighter { player, .. } in &self.fighters {
                    li class={ (player.hue.class()) @if it.is_out { " out" } @if player.is_viewer { " own" } } {
                        bdi { (it.name()) }
                        span role="img" aria-label={ "Rounds won: " (player.points) } {
                            @for round in 0..self.stars() { @if round < player.points { "★" } @else { "·" } }
                        }
                    }
                }
            }
            p.crash { @for (text, ink) in self.news.iter().take(ROWS_OF_NEWS as usize) {
                bdi class=(ink.class()) { (text) }
            } }
        }
    }
}
