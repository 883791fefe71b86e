//! The buttons for a row's offers.

use maud::{Markup, html};

use crate::{
    base::text::capitalised,
    pages::{Offer, Row},
    ui::keys::NEXT,
};

pub fn label(offer: &Offer) -> String {
    capitalised(offer.longer_label.unwrap_or(offer.label))
}

/// The offers that need a button. An option needs none, since it is changed by tapping it.
pub fn offers(row: &Row) -> impl Iterator<Item = &Offer> {
    row.offers.iter().filter(|offer| offer.actions.len() == 1 && offer.actions != [NEXT])
}

pub fn button(row: &Row, offer: &Offer, class: &str, has_cursor: bool) -> Markup {
    let question = offer
        .confirmation
        .map(|_| format!("{action}: {item}?", action = label(offer), item = row.cells[0]));
    html! {
        button class=(class) name="row" value=(offer.actions[0].name) data-ask=[question] data-cursor[has_cursor] {
            (label(offer))
        }
    }
}

pub fn more<'a>(row: &Row, offers: impl Iterator<Item = &'a Offer>, has_cursor: bool) -> Markup {
    let mut offers = offers.peekable();
    html! {
        @if offers.peek().is_some() {
            details.more {
                summary aria-label=(format!("More for {item}", item = row.cells[0])) data-cursor[has_cursor] { "•••" }
                div.panel { @for offer in offers { (button(row, offer, "", false)) } }
            }
        }
    }
}

/// For a table's row. The first offer is in sight, except in a ranking, whose names need the space.
/// There, a row that only leads to a page of its own has an arrow.
pub fn row_offers(row: &Row, has_cursor: bool, is_ranking: bool) -> Markup {
    let mut offers = offers(row).peekable();
    if is_ranking
        && row.replay.is_none()
        && let [only] = &row.offers[..]
    {
        let label = format!("{action}: {name}", action = label(only), name = row.cells[1]);
        return html! { div.buttons {
            button name="row" value=(only.actions[0].name) aria-label=(label) data-cursor[has_cursor] { "›" }
        } };
    }
    html! {
        div.buttons {
            @if let Some(first) = offers.next_if(|_| !is_ranking) { (button(row, first, "", has_cursor)) }
            (more(row, offers, has_cursor && is_ranking))
        }
    }
}
