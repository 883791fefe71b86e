//! Leaderboards as pages.

use axum::extract::Path;
use maud::{Markup, html};

use super::{
    Failure,
    api::{Options, invocation},
    guard::Guest,
    layout::{Page, player},
};
use crate::{
    base::text::capitalised,
    commands,
    scores::{LeaderboardPage, Query, period_in_words},
    store::Period,
};

const ROWS: u32 = 50;

pub fn address(query: &Query) -> String {
    let mut address = format!("/leaderboard/{}?board={}", query.game, query.board.id);
    if query.has_periods() && query.period != Period::All {
        address += &format!("&period={}", query.period);
    }
    for (name, value) in &query.filters {
        address += &format!("&{name}={value}");
    }
    if query.bots {
        address += "&bots=true";
    }
    address
}

/// Each a label, and the query that it leads to.
fn choices(
    name: &str,
    current: &Query,
    options: impl IntoIterator<Item = (String, Query)>,
) -> Markup {
    html! {
        nav.choices aria-label=(name) {
            span { (name) }
            @for (label, query) in options {
                @let is_current = address(&query) == address(current);
                a href=(address(&query)) aria-current=[is_current.then_some("page")] { (label) }
            }
        }
    }
}

fn filters(query: &Query, boards: Vec<Query>) -> Markup {
    let board = |other: Query| {
        let label = capitalised(other.board.id);
        (label, if other.board.id == query.board.id { query.clone() } else { other })
    };
    let period =
        |&period: &Period| (period_in_words(period).into(), Query { period, ..query.clone() });
    let pool = |(label, bots): (&str, bool)| (label.into(), Query { bots, ..query.clone() });
    let narrowed = |name: &str, value: Option<&str>| {
        let mut narrowed = query.clone();
        narrowed.filters.remove(name);
        narrowed.filters.extend(value.map(|value| (name.into(), value.into())));
        (value.unwrap_or("any").into(), narrowed)
    };
    html! {
        (choices("Board", query, boards.into_iter().map(board)))
        @if query.has_periods() { (choices("Period", query, Period::ALL.iter().map(period))) }
        @for facet in query.board.facets {
            @let values = [None].into_iter().chain(facet.values.iter().copied().map(Some));
            (choices(&capitalised(facet.name), query, values.map(|value| narrowed(facet.name, value))))
        }
        (choices("Players", query, [("people", false), ("programs", true)].map(pool)))
    }
}

pub fn table(page: &LeaderboardPage, in_full: bool) -> Markup {
    let board = page.query.board;
    let details = if in_full { board.further_details() } else { &[] };
    html! {
        table.ranks {
            thead { tr {
                th { "#" } th { "Name" } th.number { @if board.in_words.is_some() { "Record" } @else { (board.unit) } }
                @for detail in details { th.wide { (capitalised(detail)) } }
                @if in_full { th.wide { "Date" } th { "Match" } }
            } }
            tbody { @for row in &page.rows { tr {
                td { (row.rank) } td { (player(&row.name, false)) } td.number { (board.describe(row.score, &row.details)) }
                @for &detail in details { td.wide { (row.details.get(detail).map_or("", String::as_str)) } }
                @if in_full {
                    td.wide { (row.day) }
                    td { @if row.has_public_replay { a href={ "/m/" (row.match_id) } { "replay" } } }
                }
            } } }
        }
    }
}

pub async fn leaderboard(
    Guest(visitor): Guest,
    Path(game): Path<String>,
    mut options: Options,
) -> Result<Markup, Failure> {
    let game = visitor.catalog().find(&game)?.id();
    // Sites add parameters of their own to a link that is shared through them.
    let known = commands::options_of("leaderboard", visitor.catalog());
    options.retain(|(name, _)| known.contains(name));
    let asked = invocation(&visitor, "leaderboard", Some(game), &options)?;
    let mut query = commands::leaderboard_queries(&visitor, asked)
        .await?
        .pop()
        .ok_or_else(Failure::not_found)?;
    if options.iter().all(|(name, _)| name != "limit") {
        query.limit = ROWS;
    }
    let page = visitor.leaderboard(query).await?;
    let mut boards = visitor.every_leaderboard();
    boards.retain(|board| board.game == game);
    let leaders: Vec<_> = page
        .rows
        .iter()
        .take(3)
        .map(|row| {
            format!(
                "{}. {} {}",
                row.rank,
                row.name,
                page.query.board.describe(row.score, &row.details)
            )
        })
        .collect();
    let description =
        if leaders.is_empty() { "Nobody is on this board yet.".into() } else { leaders.join(", ") };
    Ok(Page::new(&page.title(), &description).around(
        visitor.catalog().cabinets(),
        html! {
            h1 { (visitor.catalog().name(game)) ": " (page.query.board.title) }
            (filters(&page.query, boards))
            section.panel {
                @if page.rows.is_empty() {
                    p.empty { (description) " " a href="/play" { "Be the first." } }
                } @else { (table(&page, true)) }
            }
        },
    ))
}
