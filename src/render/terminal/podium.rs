//! The first three, on steps.

use crate::{
    pages::Placed,
    ui::{Canvas, Hue, Ink, shortened, width_of},
};

/// Everyone on a step, on as few lines as will hold them. If `most_lines` will not, the last says
/// how many more there are.
fn name_lines(placed: &Placed, width: i32, most_lines: usize) -> Vec<String> {
    let mut lines: Vec<(String, usize)> = Vec::new();
    for name in &placed.names {
        match lines.last_mut() {
            Some((line, count)) if width_of(line) + 2 + width_of(name) < width => {
                (*line, *count) = (format!("{line}, {name}"), *count + 1);
            }
            _ => lines.push((shortened(name, width), 1)),
        }
    }
    if lines.len() > most_lines {
        let left_out: usize = lines.drain(most_lines - 1..).map(|(_, count)| count).sum();
        let more =
            if lines.is_empty() { format!("{left_out} tied") } else { format!("{left_out} more") };
        lines.push((more, left_out));
    }
    lines.into_iter().map(|(line, _)| line).collect()
}

/// `steps` are first, second and third.
pub fn draw(canvas: &mut Canvas, steps: &[Option<Placed>; 3]) {
    let width = (canvas.width / 3).min(22);
    let mut area = canvas.middle(width * 3, canvas.height);
    // Each step needs a row of its own, and one for the score.
    let most_lines = (area.height - 2).clamp(1, 4) as usize;
    let names = steps.each_ref().map(|step| {
        step.as_ref().map_or(Vec::new(), |placed| name_lines(placed, width - 1, most_lines))
    });
    let tallest = area.height - 1 - names[0].len().max(1) as i32;
    for (column, rank, hue) in [(1, 0, Hue::Gold), (0, 1, Hue::Grey), (2, 2, Hue::Orange)] {
        if Placed::is_skipped(steps, rank) {
            continue;
        }
        let lines = names[rank].len() as i32;
        let height =
            (tallest - rank as i32 * (tallest / 4).max(1)).min(area.height - 1 - lines).max(1);
        let top = area.height - height;
        let mut step = area.part(column * width, 0, width, area.height);
        if let Some(Placed { score, is_own, .. }) = &steps[rank] {
            for (y, line) in (top - 1 - lines..).zip(&names[rank]) {
                step.centred(y, line, if *is_own { Ink::FOCUS } else { Ink::BOLD });
            }
            step.centred(top - 1, score, hue.ink().bold());
        }
        let mut block = step.part(1, top, width - 2, height);
        block.fill(" ", hue.fill());
        block.centred((height - 1) / 2, ["★ 1st ★", "2nd", "3rd"][rank], hue.fill().bold());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everyone_on_a_step_is_named_whole_or_else_counted() {
        let names = ["~Bob", "~Christabel", "ada"].map(Into::into).into();
        let placed = Placed { names, score: String::new(), is_own: false };
        assert_eq!(name_lines(&placed, 16, 3), ["~Bob", "~Christabel", "ada"]);
        assert_eq!(name_lines(&placed, 22, 3), ["~Bob, ~Christabel", "ada"]);
        assert_eq!(name_lines(&placed, 16, 2), ["~Bob", "2 more"]);
        assert_eq!(name_lines(&placed, 16, 1), ["3 tied"]);
    }
}
