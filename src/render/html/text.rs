//! Lines of text, with their tones and marks.

use maud::{Markup, html};

use crate::pages::{Mark, TextLine};

pub fn mark(mark: Option<Mark>) -> Markup {
    let (sign, hue, meaning) = match mark {
        None => return html! {},
        Some(Mark::Done) => ("✓", "green", "Done"),
        Some(Mark::ToDo) => ("○", "gold", "To do"),
        Some(Mark::Waiting) => ("!", "orange", "Waiting"),
        Some(Mark::News) => ("•", "cyan", "News"),
        Some(Mark::Star) => ("★", "gold", "Star"),
        Some(Mark::Locked) => ("·", "grey", "Not yet"),
    };
    html! { span class={ "mark " (hue) } role="img" aria-label=(meaning) { (sign) } }
}

pub fn line(line: &TextLine) -> Markup {
    html! { span class=(line.tone.ink().class_with_weight()) { (mark(line.mark)) (line.text) } }
}
