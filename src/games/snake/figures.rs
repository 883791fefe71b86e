//! The figures of a run: beside the box, or over it.

use maud::{Markup, html};

use super::{solo::LIVES, stage::PAUSE};
use crate::{
    engine::Scene,
    kit::stage::{Part, Space},
    ui::{Canvas, Drawing, Hue, Ink, rows_of, width_of},
};

const WIDTH_OVER_BOX: i32 = 40;

pub type Line = (String, Ink);

pub struct Figures {
    pub score: u32,
    pub has_gained: bool,
    pub lives: u32,
    /// The mongoose, and then whatever sets this run apart.
    pub remarks: Vec<Line>,
    /// The scores to beat.
    pub targets: Vec<Line>,
    /// The level and the arena, which the title of a daily game does not say.
    pub mode: String,
    /// Whether the run can be paused now. `None` for a watcher, who has no button.
    pub can_pause: Option<bool>,
}

impl Figures {
    pub const PANEL: Space = Space::new(16, 3);

    fn hue(&self) -> Hue {
        if self.has_gained { Hue::Gold } else { Hue::Green }
    }

    fn hearts(&self, canvas: &Canvas) -> String {
        let heart = if canvas.look().has_unicode() { "♥ " } else { "<3 " };
        heart.repeat(self.lives as usize) + &"· ".repeat((LIVES - self.lives) as usize)
    }

    /// The score to beat comes first, so that it is never left out.
    fn lines(&self) -> impl Iterator<Item = &Line> {
        let (first, rest) = self.targets.split_at(self.targets.len().min(1));
        first.iter().chain(&self.remarks).chain(rest)
    }

    fn draw_down(&self, canvas: &mut Canvas) {
        let gap = i32::from(canvas.height >= 16);
        let digits = if canvas.width >= 22 && canvas.height >= 16 { 5 } else { 3 };
        canvas.centred(0, &format!("Score {score}", score = self.score), Ink::BOLD);
        canvas.rows(1, digits).large(&self.score.to_string(), self.hue().ink());
        let mut y = 1 + digits + gap;
        canvas.centred_spans(y, &[("Lives ", Ink::QUIET), (&self.hearts(canvas), Hue::Red.ink())]);
        y += 1 + gap;
        for (text, ink) in self.lines() {
            if y + rows_of(text, canvas.width) <= canvas.height {
                y = canvas.centred_paragraph(y, text, *ink);
            }
        }
        if y < canvas.height {
            canvas.centred(canvas.height - 1, &self.mode, Ink::QUIET);
        }
    }

    fn draw_across(&self, canvas: &mut Canvas) {
        canvas.text(1, 0, &format!("Score {score}", score = self.score), Ink::BOLD);
        canvas.right(0, &self.hearts(canvas), Hue::Red.ink());
        let mode = [(self.mode.clone(), Ink::QUIET)];
        draw_in_a_row(&mut canvas.rows(1, 1), self.targets.iter());
        draw_in_a_row(&mut canvas.rows(2, 1), self.remarks.iter().chain(&mode));
    }
}

/// As many as fit.
fn draw_in_a_row<'a>(row: &mut Canvas, lines: impl Iterator<Item = &'a Line>) {
    let (mut spans, mut width) = (Vec::new(), 0);
    for (text, ink) in lines {
        let gap = if spans.is_empty() { "" } else { "  " };
        width += width_of(gap) + width_of(text);
        if width <= row.width || spans.is_empty() {
            spans.extend([(gap, Ink::PLAIN), (text, *ink)]);
        }
    }
    row.centred_spans(0, &spans);
}

impl Part for Figures {
    fn fit(&self, space: Space) -> Option<Space> {
        if space.width >= WIDTH_OVER_BOX {
            return Space { width: WIDTH_OVER_BOX, ..space }.rows(Self::PANEL.height);
        }
        space.rows(space.height.clamp(10, 18))
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Scene) {
        if canvas.height > Self::PANEL.height {
            self.draw_down(canvas);
        } else {
            self.draw_across(canvas);
        }
    }

    fn html(&mut self, _: &Scene, _: &mut Drawing) -> Markup {
        html! {
            div.run {
                p class={ "score " (self.hue().class()) } { span.unseen { "Score " } (self.score) }
                p.small { @for (text, ink) in self.lines() {
                    bdi class=(ink.class()) { (text) }
                } span.grey { (self.mode) } }
                p.lives.red role="img" aria-label={ "Lives: " (self.lives) } {
                    @for life in 0..LIVES { @if life < self.lives { "♥\u{fe0e}" } @else { "♡" } }
                }
                @if let Some(can_pause) = self.can_pause {
                    button name="move" value=(PAUSE.name) disabled[!can_pause] { "Pause" }
                }
            }
        }
    }
}
