//! Tables. On a phone, the further cells of each row go on a line under it.

use maud::{Markup, html};

use super::{Root, buttons::row_offers, taps::stamp, text::mark};
use crate::pages::{DataTable, Row};

fn is_ranking(table: &DataTable) -> bool {
    table.rows.first().is_some_and(|row| row.rank.is_some())
}

fn is_further(table: &DataTable, column: usize) -> bool {
    column >= if is_ranking(table) { 3 } else { 2 }
}

fn cell(table: &DataTable, row: &Row, column: usize, root: Option<&Root>) -> Markup {
    let (text, is_further) = (&row.cells[column], is_further(table, column));
    let link = row.links.iter().find(|(linked, _)| *linked == column).zip(root);
    html! {
        td.further[is_further] data-label=[table.columns.get(column).filter(|_| is_further)] {
            @if column == 0 { (mark(row.mark)) }
            @if let Some(((_, link), root)) = link { a href=(root.link(link)) { bdi { (text) } } }
            @else if !text.is_empty() { bdi { (text) } }
            @if let Some((so_far, goal)) = row.progress.filter(|_| column == 1) {
                progress value=(so_far) max=(goal) aria-hidden="true" {}
            }
        }
    }
}

/// A live page gives no `root`, since links would lead out of it. `cursor` is its current row.
pub fn table(table: &DataTable, root: Option<&Root>, cursor: Option<usize>) -> Markup {
    let is_live = root.is_none();
    let has_replays = !is_live && table.rows.iter().any(|row| row.replay.is_some());
    let has_offers = cursor.is_some() && table.rows.iter().any(|row| !row.offers.is_empty());
    let is_ranking = is_ranking(table);
    let is_own_out_of_sight = is_live && !table.rows.iter().any(|row| row.is_own);
    let line = |row: &Row, at: Option<usize>| {
        html! {
            tr.first[row.rank == Some(1)].own[row.is_own]
                data-row=[at.filter(|_| has_offers).map(|at| stamp(at, row))]
            {
                @for column in 0..row.cells.len() { (cell(table, row, column, root)) }
                @if has_replays {
                    td.further { @if let Some((id, root)) = row.replay.zip(root) { a href=(root.address(&format!("/m/{id}"))) { "replay" } } }
                }
                @if has_offers { td.offers { @if at.is_some() { (row_offers(row, at == cursor, is_ranking)) } } }
            }
        }
    };
    html! {
        @if table.rows.is_empty() { p.empty { (table.when_empty) } } @else {
            table.ranks[is_ranking].with-offers[has_offers] {
                thead { tr {
                    @for (column, heading) in table.columns.iter().enumerate() {
                        th.further[is_further(table, column)] scope="col" { (heading) }
                    }
                    @if has_replays { th.further scope="col" { "Match" } }
                    @if has_offers { th.further scope="col" { span.unseen { "Actions" } } }
                } }
                tbody { @for (at, row) in table.rows.iter().enumerate() { (line(row, Some(at))) } }
                @if is_own_out_of_sight && !table.around_you.is_empty() {
                    tbody { @for row in &table.around_you { (line(row, None)) } }
                }
            }
        }
        @if let Some(note) = table.note.as_ref().filter(|_| is_live) { p.gold { (note) } }
    }
}

pub fn panel(it: &DataTable, root: Option<&Root>, cursor: Option<usize>) -> Markup {
    html! { section.panel { @if !it.heading.is_empty() { h2 { (it.heading) } } (table(it, root, cursor)) } }
}
