//! A page's list: a menu of buttons, or a table with buttons in its rows.

use maud::{Markup, html};

use super::{
    Root,
    blocks::{line, mark},
    form::field,
    table,
    taps::stamp,
};
use crate::{
    base::text::capitalised,
    kit::OptionField,
    pages::{DataTable, LinkTarget, Offer, Page, Row},
    ui::keys::{CONFIRM, NEXT},
};

pub fn label(offer: &Offer) -> String {
    capitalised(offer.longer_label.unwrap_or(offer.label))
}

/// Those that a finger needs: it turns an option, and goes to the next, by tapping that.
fn offers(row: &Row) -> impl Iterator<Item = &Offer> {
    row.offers.iter().filter(|offer| offer.actions.len() == 1 && offer.actions != [NEXT])
}

fn button(row: &Row, offer: &Offer, class: &str, has_cursor: bool) -> Markup {
    let question = offer.confirmation.map(|_| format!("{}: {}?", label(offer), row.cells[0]));
    html! {
        button class=(class) name="row" value=(offer.actions[0].name) data-ask=[question] data-cursor[has_cursor] {
            (label(offer))
        }
    }
}

fn more<'a>(row: &Row, offers: impl Iterator<Item = &'a Offer>, has_cursor: bool) -> Markup {
    let mut offers = offers.peekable();
    html! {
        @if offers.peek().is_some() {
            details.more {
                summary aria-label=(format!("More for {}", row.cells[0])) data-cursor[has_cursor] { "•••" }
                div.panel { @for offer in offers { (button(row, offer, "", false)) } }
            }
        }
    }
}

/// For a table's row. The first is in sight, but in a ranking, whose names need the room.
pub fn row_offers(row: &Row, has_cursor: bool, is_ranking: bool) -> Markup {
    let mut offers = offers(row).peekable();
    html! {
        div.buttons {
            @if let Some(first) = offers.next_if(|_| !is_ranking) { (button(row, first, "", has_cursor)) }
            (more(row, offers, has_cursor && is_ranking))
        }
    }
}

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
            @let question = primary.and_then(|it| it.confirmation).map(|_| format!("{}: {}?", page.list().map_or("", |list| &list.heading), row.cells[0]));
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
