//! A page's list: a menu of buttons, or a table with buttons in its rows.

use maud::{Markup, html};

use super::{
    Root,
    buttons::{button, label, more, offers},
    form::field,
    table,
    taps::stamp,
    text::{line, mark},
};
use crate::{
    kit::OptionField,
    pages::{DataTable, LinkTarget, Page, Row},
    ui::keys::CONFIRM,
};

/// A value is named as on a command line, which reads badly in a list.
fn in_words(option: &OptionField, value: &str) -> String {
    match value {
        "0" if let Some(label) = option.zero_label => label.into(),
        _ => value.replace('-', " "),
    }
}

fn option(number: usize, option: &OptionField, has_cursor: bool) -> Markup {
    html! {
        label.option {
            span { (option.long_label.unwrap_or(option.label)) }
            select name="option" data-cursor[has_cursor] {
                @for (at, value) in option.values.iter().enumerate() {
                    option value={ (number) " " (at) } selected[at == option.chosen] { (in_words(option, value)) }
                }
            }
        }
    }
}

fn detail(row: &Row) -> Markup {
    html! { @if !row.detail.is_empty() { span.detail { @for it in &row.detail { (line(it)) } } } }
}

/// Only the current way to play is open.
fn way_to_play(row: &Row, is_current: bool) -> Markup {
    html! {
        div.way.open[is_current] {
            button.choice name="row" value="" aria-expanded=(is_current) { (row.cells[0]) }
            @if is_current {
                (detail(row))
                @for (number, it) in row.options.iter().enumerate() { (option(number, it, false)) }
                @for offer in offers(row) { (button(row, offer, "primary", true)) }
            }
        }
    }
}

fn menu_row(row: &Row, page: &Page, is_current: bool, is_likeliest: bool, root: &Root) -> Markup {
    let words = html! {
        span { (mark(row.mark)) @for cell in &row.cells { bdi { (cell) } " " } }
        (detail(row))
    };
    let primary = row.offers.iter().find(|offer| offer.actions == [CONFIRM]);
    let class = if is_likeliest { "primary" } else { "" };
    html! {
        @if row.game.is_some() { (way_to_play(row, is_current)) }
        @else if let Some(input) = &row.input {
            form method="dialog" {
                (field(&page.title.name, input, is_current))
                button class=(class) { (primary.map(label).unwrap_or_default()) }
                (detail(row))
            }
        } @else if let [only] = &row.options[..] {
            div.setting { (option(0, only, is_current)) (detail(row)) }
        } @else if let [(_, link @ (LinkTarget::Export | LinkTarget::Calendar(_)))] = &row.links[..] {
            a.choice href=(root.link(link)) download data-cursor[is_current] { (words) }
        } @else {
            @let question = primary.and_then(|it| it.confirmation).map(|_| format!("{heading}: {item}?", heading = page.list().map_or("", |list| &list.heading), item = row.cells[0]));
            @if primary.is_some() {
                button class={ "choice " (class) } name="row" value=(CONFIRM.name) data-ask=[question]
                    data-cursor[is_current] { (words) }
            } @else { p.choice tabindex="-1" data-cursor[is_current] { (words) } }
            (more(row, offers(row).filter(|offer| offer.actions != [CONFIRM]), false))
        }
    }
}

pub fn list(list: &DataTable, page: &Page, cursor: usize, root: &Root) -> Markup {
    if !list.columns.is_empty() || list.rows.is_empty() {
        return table::panel(list, None, Some(cursor));
    }
    let has_input = list.rows[0].input.is_some();
    let (split, second_heading) = list.second_part.unwrap_or((list.rows.len(), ""));
    html! {
        @for (heading, rows) in [(&*list.heading, 0..split), (second_heading, split..list.rows.len())] {
            @if !rows.is_empty() {
                section.menu {
                    @if !heading.is_empty() { h2 { bdi { (heading) } } }
                    ul { @for at in rows {
                        li.for-keys[list.rows[at].needs_keyboard] data-row=(stamp(at, &list.rows[at])) {
                            (menu_row(&list.rows[at], page, at == cursor, has_input && at == list.start, root))
                        }
                    } }
                }
            }
        }
    }
}
