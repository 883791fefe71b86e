//! A page's blocks as semantic HTML. `maud` escapes all that is put into it.

use maud::{Markup, html};

use crate::{
    pages::{Block, Facts, Link, Row, Table, Tabs},
    scores::Query,
    store::Period,
};

/// Of a leaderboard.
pub const ROWS_A_PAGE: u32 = 50;

pub fn board_address(query: &Query, page: u32) -> String {
    let mut address = format!("/leaderboard/{}?board={}", query.game, query.board.id);
    if query.has_periods() && (query.period != Period::All || query.board.daily) {
        address += &format!("&period={}", query.period);
    }
    for (name, value) in &query.filters {
        address += &format!("&{name}={value}");
    }
    if query.bots {
        address += "&bots=true";
    }
    if page > 1 {
        address += &format!("&page={page}");
    }
    address
}

pub fn address(link: &Link) -> String {
    match link {
        Link::Player(name) => format!("/u/{name}"),
        Link::Board(query, rank) => board_address(query, rank.div_ceil(ROWS_A_PAGE)),
    }
}

fn is_ranking(table: &Table) -> bool {
    table.columns.first().is_some_and(|first| first == "#")
}

/// On a phone, such a column's cells go on a line under their rows, each with its label.
fn is_further(table: &Table, column: usize) -> bool {
    column >= if is_ranking(table) { 3 } else { 2 }
}

fn cell(table: &Table, row: &Row, column: usize) -> Markup {
    let (text, is_further) = (&row.cells[column], is_further(table, column));
    let link = row.links.iter().find(|(linked, _)| *linked == column);
    html! {
        td.further[is_further] data-label=[table.columns.get(column).filter(|_| is_further)] {
            @if let Some((_, link)) = link { a href=(address(link)) { bdi { (text) } } }
            @else if !text.is_empty() { bdi { (text) } }
        }
    }
}

pub fn table(table: &Table) -> Markup {
    let has_replays = table.rows.iter().any(|row| row.replay.is_some());
    let is_ranking = is_ranking(table);
    html! {
        @if table.rows.is_empty() { p.empty { (table.when_empty) } } @else {
            table.ranks[is_ranking] {
                thead { tr {
                    @for (column, heading) in table.columns.iter().enumerate() {
                        th.further[is_further(table, column)] scope="col" { (heading) }
                    }
                    @if has_replays { th.further scope="col" { "Match" } }
                } }
                tbody { @for row in &table.rows { tr.first[is_ranking && row.cells[0] == "1"] {
                    @for column in 0..row.cells.len() { (cell(table, row, column)) }
                    @if has_replays {
                        td.further { @if let Some(id) = row.replay { a href={ "/m/" (id) } { "replay" } } }
                    }
                } } }
            }
        }
    }
}

fn graph(label: &str, values: &[u32]) -> Markup {
    let (low, high) = (values.iter().min().unwrap_or(&0), values.iter().max().unwrap_or(&0));
    let point = |(at, value): (usize, &u32)| {
        let x = at * 400 / (values.len() - 1).max(1);
        format!("{x},{} ", 55 - (value - low) * 50 / (high - low).max(1))
    };
    html! {
        p { (label) ": " (values.last().unwrap_or(&0)) }
        svg.graph viewBox="0 0 400 60" role="img" aria-label={ "Between " (low) " and " (high) } {
            polyline points=(values.iter().enumerate().map(point).collect::<String>()) {}
        }
    }
}

fn facts(Facts { heading, facts, graphs }: &Facts) -> Markup {
    html! {
        section.panel {
            h2 { (heading) }
            dl { @for (label, figures) in facts { dt { (label) } dd { bdi { (figures) } } } }
            @for (label, values) in graphs { (graph(label, values)) }
        }
    }
}

fn tabs(Tabs { label, tabs, .. }: &Tabs) -> Markup {
    html! {
        nav.choices aria-label=(label) {
            span { (label) }
            @for tab in tabs {
                a href=(address(&tab.link)) aria-current=[tab.is_current.then_some("page")] { (tab.label) }
            }
        }
    }
}

/// For a page that is only read, and so has nothing to fill in or to hand out.
pub fn blocks(blocks: &[Block]) -> Markup {
    html! {
        @for block in blocks {
            @match block {
                Block::Text(line) => p { bdi { (line.text) } },
                Block::Tabs(it) => (tabs(it)),
                Block::Facts(it) => (facts(it)),
                Block::Table(it) | Block::List(it) => section.panel { h2 { (it.heading) } (table(it)) },
                _ => {},
            }
        }
    }
}
