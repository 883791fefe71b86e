//! Fields, which belong to the browser: it is never told what they hold.

use maud::{Markup, html};

use super::taps::digest;
use crate::{
    pages::{Form, InputKind, TextInput},
    ui::OVERFLOW,
};

/// The id makes it the same field for as long as its page is open, and another on any other page.
pub fn field(title: &str, input: &TextInput, has_cursor: bool) -> Markup {
    let (autocomplete, capitals) = match input.kind {
        InputKind::OwnName => ("username", "none"),
        InputKind::Nickname => ("nickname", "words"),
        InputKind::Code => ("off", "characters"),
        InputKind::Password => ("current-password", "none"),
        InputKind::NewPassword => ("new-password", "none"),
        _ => ("off", "none"),
    };
    let kind = match input.kind {
        InputKind::Date => "date",
        InputKind::Time => "time",
        _ if input.is_secret() => "password",
        _ => "text",
    };
    // A browser cuts without a word, so it takes more than may be sent. That is then refused.
    let cut_at = (input.kind != InputKind::Lines).then_some(input.longest + OVERFLOW);
    html! {
        label id={ "field-" (digest((title, input.label))) } {
            span { (input.label) }
            input type=(kind) inputmode="text" dir="auto"
                name=(input.label) value=[&input.suggestion] maxlength=[cut_at] required
                autocomplete=(autocomplete) autocapitalize=(capitals) autocorrect="off"
                spellcheck="false" enterkeyhint="go" data-cursor[has_cursor]
                data-lines[input.kind == InputKind::Lines];
        }
    }
}

pub fn form(title: &str, Form { explanation, inputs }: &Form) -> Markup {
    html! {
        // It is sent over the socket. The method only keeps a password out of an address if that fails.
        form.panel id={ "form-" (digest(title)) } method="dialog" {
            p { (explanation) }
            @if inputs.iter().all(|input| input.kind != InputKind::Key) {
                @for (at, input) in inputs.iter().enumerate() { (field(title, input, at == 0)) }
                button.primary { "Go on" }
            }
        }
    }
}
