//! The front page, and players' profiles.

use axum::extract::Path;
use maud::{Markup, html};

use super::{
    Failure, boards,
    guard::Guest,
    layout::{Page, player},
};
use crate::{
    base::{
        TextTable,
        text::{counted, listed},
    },
    hub::{Visitor, by_season, describe_whereabouts, honours_table, trophies_table},
    scores::Query,
};

const MOST_LISTED: usize = 12;
const ROWS_OF_EACH_BOARD: u32 = 5;
const RECENT_MATCHES: u32 = 20;

fn ways_in(visitor: &Visitor) -> Markup {
    let house = visitor.house();
    let games = listed(visitor.catalog().cabinets().iter().map(|game| game.name()));
    html! {
        section.hero {
            h1.marquee { @for letter in "ARCADE".chars() { span { (letter) } } }
            p { (games) ", with friends. There is nothing to install." }
            @if house.invitation_only { p { "This arcade is invitation-only." } }
            a.button.large href="/play" { "Play in the browser" }
            p { "or in a terminal" }
            p { code.line { (house.address.ssh()) } }
            p.small { "Its host key is " code { (house.address.fingerprint) } }
        }
    }
}

fn who_is_here(visitor: &Visitor) -> Markup {
    let lobby = visitor.lobby();
    html! {
        section.panel {
            h2 { "Here now" }
            @if lobby.count() == 0 { p.empty { "It is quiet. The house bots are always ready." } }
            ul {
                @for online in lobby.list(&[]).take(MOST_LISTED) {
                    li { (player(&online.player.name, online.player.guest)) span { (describe_whereabouts(&online.whereabouts, visitor.catalog())) } }
                }
                @if lobby.count() > MOST_LISTED { li { "and " (lobby.count() - MOST_LISTED) " more" } }
            }
        }
        section.panel {
            h2 { "Open rooms" }
            ul { @for room in visitor.public_rooms(MOST_LISTED) { li {
                a href={ "/j/" (room.room) } { (visitor.catalog().name(&room.game)) " " (room.title) }
                span { @if room.players > 0 { (counted(room.players, "player")) } @else { "open" } }
            } } }
        }
    }
}

pub async fn front(Guest(visitor): Guest) -> Result<Markup, Failure> {
    let page = Page::new(
        "Games with friends",
        "An arcade that you reach with ssh or a browser. Nothing to install.",
    );
    if visitor.check_invited().is_err() {
        return Ok(page.around(&[], ways_in(&visitor)));
    }
    let tops = visitor
        .every_leaderboard()
        .into_iter()
        .map(|query| Query { limit: ROWS_OF_EACH_BOARD, ..query });
    let tops = visitor.leaderboards(tops.collect()).await?;
    Ok(page.around(
        visitor.catalog().cabinets(),
        html! {
            (ways_in(&visitor))
            div.panels {
                (who_is_here(&visitor))
                @for top in tops.iter().filter(|top| !top.rows.is_empty()) {
                    section.panel {
                        h2 { a href=(boards::address(&top.query)) { (top.title()) } }
                        (boards::table(top, false))
                    }
                }
            }
        },
    ))
}

/// `link` gives the address that a row's first cell leads to.
fn table(table: &TextTable, link: impl Fn(usize) -> Option<String>) -> Markup {
    const KEPT_ON_A_PHONE: usize = 3;
    html! {
        table {
            thead { tr { @for (column, heading) in table.headings().iter().enumerate() {
                th.wide[column >= KEPT_ON_A_PHONE] { (heading) }
            } } }
            tbody { @for (number, row) in table.rows().iter().enumerate() { tr {
                @for (column, cell) in row.iter().enumerate() {
                    td.wide[column >= KEPT_ON_A_PHONE] {
                        @match link(number).filter(|_| column == 0) {
                            Some(address) => a href=(address) { (cell) },
                            None => bdi { (cell) },
                        }
                    }
                }
            } } }
        }
    }
}

fn rating_graph(game: &str, ratings: &[u32]) -> Markup {
    let (low, high) = (ratings.iter().min().unwrap_or(&0), ratings.iter().max().unwrap_or(&0));
    let point = |(at, rating): (usize, &u32)| {
        format!(
            "{},{} ",
            at * 400 / (ratings.len() - 1).max(1),
            55 - (rating - low) * 50 / (high - low).max(1)
        )
    };
    html! {
        p { (game) " rating: " (ratings.last().unwrap_or(&0)) }
        svg.graph viewBox="0 0 400 60" role="img" aria-label={ "Between " (low) " and " (high) } {
            polyline points=(ratings.iter().enumerate().map(point).collect::<String>()) {}
        }
    }
}

pub async fn profile(Guest(visitor): Guest, Path(name): Path<String>) -> Result<Markup, Failure> {
    visitor.check_invited()?;
    let profile = visitor.profile(visitor.find_player(&name).await?, RECENT_MATCHES).await?;
    let (name, records) = (&profile.player.name, profile.best_table());
    let earned = profile.earned();
    let best = profile.records.iter().min_by_key(|(_, standing)| standing.rank);
    let description = match best {
        Some((query, standing)) => {
            format!("Number {} in {}: {}.", standing.rank, query.game_name, query.board.title)
        }
        None => format!("The records and matches of {name}."),
    };
    Ok(Page::new(name, &description).around(visitor.catalog().cabinets(), html! {
        h1 { bdi { (profile.heading()) } }
        @if let Some(since) = profile.since { p.small { "Here since " (since.day()) } }
        section.panel {
            h2 { "Career" }
            dl { @for (label, figures) in profile.summary() { dt { (label) } dd { bdi { (figures) } } } }
            @for (game, ratings) in &profile.ratings { (rating_graph(&visitor.catalog().name(game), ratings)) }
        }
        section.panel {
            h2 { "Records" }
            @if records.is_empty() { p.empty { "None yet." } } @else {
                (table(&records, |row| Some(boards::address(&profile.records[row].0))))
            }
        }
        @if !earned.is_empty() {
            section.panel { h2 { "Achievements" } (table(&trophies_table(&earned), |_| None)) }
        }
        @if !profile.honours.is_empty() {
            section.panel { h2 { "Seasons" } (table(&honours_table(&profile.honours), |_| Some("/seasons".into()))) }
        }
        section.panel {
            h2 { "Recent matches" }
            @if profile.recent.is_empty() { p.empty { "None in public yet." } } @else {
                (table(&profile.recent_table(), |row| Some(format!("/m/{}", profile.recent[row].id))))
            }
        }
    }))
}

pub async fn seasons(Guest(visitor): Guest) -> Result<Markup, Failure> {
    visitor.check_invited()?;
    let honours = visitor.hall_of_fame().await?;
    let page = Page::new("Hall of fame", "The top three of every board, for each finished month.");
    Ok(page.around(
        visitor.catalog().cabinets(),
        html! {
            h1 { "Hall of fame" }
            @if honours.is_empty() {
                section.panel { p.empty { "No season has finished yet. A season is a month, in UTC." } }
            }
            @for season in by_season(&honours) {
                section.panel {
                    h2 { (season[0].champion.month) }
                    table {
                        thead { tr { th { "Board" } th { "#" } th { "Name" } th.number { "Record" } } }
                        tbody { @for honour in season { tr {
                            td { (honour.board) }
                            td { (honour.champion.rank) }
                            td { (player(&honour.champion.name, false)) }
                            td.number { (honour.record) }
                        } } }
                    }
                }
            }
        },
    ))
}
