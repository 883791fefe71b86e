//! What is written across the box.

use maud::{Markup, html};

use super::{
    grid::Cell,
    stage::{END_RUN, PAUSE},
};
use crate::{
    kit::parts::Steering,
    term::Key,
    ui::{Canvas, Hue, Ink, Lettering, drawing::button, keys::STEER_UP, rows_of},
};

/// Where a message goes, to keep clear of what the player needs to find.
#[derive(Clone, Copy, PartialEq)]
pub enum Height {
    Top,
    Middle,
    Bottom,
}

impl Height {
    /// The other half of a box with so many rows.
    pub fn clear_of(Cell(_, y): Cell, rows: i8) -> Self {
        if y < rows / 2 { Self::Bottom } else { Self::Top }
    }
}

#[derive(PartialEq)]
pub enum Message {
    /// The run waits for a direction.
    Start(Height),
    Count {
        left: u8,
        height: Height,
    },
    Paused {
        can_resume: bool,
        remark: String,
    },
    /// How a round has ended.
    Result(String, Hue),
}

fn draw_result(inside: &mut Canvas, text: &str, hue: Hue) {
    if let Some(large) = Lettering::fitting(text, inside.width - 6, inside.height / 2) {
        let mut dialog = inside.dialog("", large.width() + 2, large.height(), hue);
        return large.draw(&mut dialog, hue.ink().bold());
    }
    let width = inside.width - 6;
    let mut dialog = inside.dialog("", width, rows_of(text, width), hue);
    dialog.centred_paragraph(0, text, hue.ink().bold());
}

impl Message {
    pub fn draw(&self, inside: &mut Canvas) {
        let half = inside.height / 2;
        match self {
            Self::Start(height) => {
                let keys = inside.keymap().hint_keys(&Steering::HINT, false);
                let has_arrows = inside.keymap().keys(STEER_UP).next() == Some(Key::Up);
                let text = match inside.width {
                    ..20 => keys,
                    _ if has_arrows => "Arrow keys start".into(),
                    _ => format!("{keys} or arrows start"),
                };
                let y = if *height == Height::Top { 0 } else { inside.height - 1 };
                inside.centred(y, &text, Ink::FOCUS);
            }
            Self::Count { left, height } => {
                let y = match height {
                    Height::Top => 0,
                    Height::Middle => (inside.height - half) / 2,
                    Height::Bottom => half,
                };
                inside.rows(y, half).large(&left.to_string(), Ink::WIN);
            }
            Self::Paused { can_resume, remark } => {
                inside.centred(half - 1, "PAUSED", Ink::WIN);
                if *can_resume {
                    inside.centred(
                        half,
                        &format!("{key} resumes", key = inside.key_for(PAUSE)),
                        Ink::QUIET,
                    );
                }
                inside.centred_paragraph(half + 1, remark, Hue::Orange.ink());
            }
            Self::Result(text, hue) => draw_result(inside, text, *hue),
        }
    }

    pub fn html(&self) -> Markup {
        html! {
            @match self {
                Self::Start(height) => {
                    @let is_high = *height == Height::Top;
                    p.for-touch.high[is_high] { "Swipe or steer to start" }
                    p.for-keys.high[is_high] { "Arrow keys start" }
                }
                Self::Count { left, .. } => p.large.gold { (left) },
                Self::Paused { can_resume, remark } => {
                    p.large.gold { "Paused" }
                    @if !remark.is_empty() { p.orange { (remark) } }
                    @if *can_resume {
                        (button(PAUSE, "Go on", "primary green"))
                        button name="move" value=(END_RUN.name) data-ask="End this run, and record its score?" { "End the run" }
                    }
                }
                Self::Result(text, hue) => p class={ "large said " (hue.class()) } { bdi { (text) } },
            }
        }
    }
}
