//! The first three, on steps.

use crate::ui::{Canvas, Hue, Ink, widgets::shortened};

/// Who stands on one step. Several can share it.
pub struct Placed {
    pub names: String,
    pub score: String,
    pub is_own: bool,
}

/// `steps` are first, second and third.
pub fn draw(canvas: &mut Canvas, steps: [Option<Placed>; 3]) {
    let width = (canvas.width / 3).min(22);
    let mut stage = canvas.middle(width * 3, canvas.height);
    let tallest = stage.height - 2;
    for (column, rank, hue) in [(1, 0, Hue::Gold), (0, 1, Hue::Grey), (2, 2, Hue::Orange)] {
        let height = (tallest - rank * (tallest / 4).max(1)).max(1);
        let mut step = stage.part(column * width, tallest - height, width, height + 2);
        if let Some(Placed { names, score, is_own }) = &steps[rank as usize] {
            step.centred(0, &shortened(names, width), if *is_own { Ink::FOCUS } else { Ink::BOLD });
            step.centred(1, score, hue.ink().bold());
        }
        let mut block = step.part(1, 2, width - 2, height);
        block.fill(" ", hue.fill());
        block.centred(
            (height - 1) / 2,
            ["★ 1st ★", "2nd", "3rd"][rank as usize],
            hue.fill().bold(),
        );
    }
}
