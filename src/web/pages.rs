//! The front page, and players' profiles.

use axum::extract::Path;
use maud::{Markup, html};

use super::{
    HttpError,
    document::Document,
    failure::{Missing, no_such},
    guard::Guest,
};
use crate::{
    base::text::{counted, listed},
    hub::{Visitor, describe_whereabouts, leaderboards, links, people, profile, seasons},
    pages::{self, LinkTarget, hall_of_fame, leaderboard::brief_table},
    render::html::{self, Root},
    scores::Query,
};

const MOST_LISTED: usize = 12;
const ROWS_OF_EACH_BOARD: u32 = 5;
const RECENT_MATCHES: u32 = 20;

fn ways_in(visitor: &Visitor, root: &Root) -> Markup {
    let config = visitor.config();
    let games = listed(visitor.catalog().games().iter().map(|game| game.name));
    html! {
        section.hero {
            h1 { (html::logo()) }
            p { (format!("{games}, with friends. There is nothing to install.")) }
            @if config.invitation_only { p { "This arcade is invitation-only." } }
            a.button.primary.large href=(root.address("/play")) { "Play in the browser" }
            @if links::offers_ssh(visitor) {
                p { "or in a terminal" }
                p { code.line { (config.address.ssh()) } }
                p.small { "Its host key is " code { (config.address.fingerprint) } }
            }
        }
    }
}

fn who_is_here(visitor: &Visitor, root: &Root) -> Markup {
    let lobby = visitor.lobby();
    html! {
        section.panel {
            h2 { "Here now" }
            @if lobby.count() == 0 { p.empty { "It is quiet. The house bots are always ready." } }
            ul {
                @for online in lobby.list(&[]).take(MOST_LISTED) {
                    @let name = &online.player.name;
                    li {
                        // A guest has no page that would last.
                        @if online.player.guest { bdi { (name) } } @else { a href=(root.link(&LinkTarget::Player(name.clone()))) { (name) } }
                        span { (describe_whereabouts(&online.whereabouts, visitor.catalog())) }
                    }
                }
                @if lobby.count() > MOST_LISTED { li { (format!("and {count} more", count = lobby.count() - MOST_LISTED)) } }
            }
        }
        section.panel {
            h2 { "Open rooms" }
            ul { @for room in visitor.public_rooms(MOST_LISTED) { li {
                a href=(root.address(&format!("/j/{}", room.room))) { (visitor.catalog().name(&room.game)) " " (room.title) }
                span { @if room.players > 0 { (counted(room.players, "player")) } @else { "open" } }
            } } }
        }
    }
}

pub async fn front(Guest(visitor): Guest) -> Result<Markup, HttpError> {
    let description = "An arcade that you reach with ssh or a browser. Nothing to install.";
    let page = Document::new(&visitor, "Games with friends", description);
    let root = &page.root;
    if visitor.check_invited().is_err() {
        return Ok(page.around(ways_in(&visitor, root)));
    }
    let tops = leaderboards::every_query(&visitor)
        .into_iter()
        .map(|query| Query { limit: ROWS_OF_EACH_BOARD, ..query });
    let tops = leaderboards::read_all(&visitor, tops.collect()).await?;
    Ok(page.around(html! {
        (ways_in(&visitor, root))
        div.panels {
            (who_is_here(&visitor, root))
            @for top in tops.iter().filter(|top| !top.rows.is_empty()) {
                section.panel {
                    h2 { a href=(root.leaderboard(&top.query, 1)) { (top.title()) } }
                    (html::table(&brief_table(top), Some(root), None))
                }
            }
        }
    }))
}

pub async fn profile(Guest(visitor): Guest, Path(name): Path<String>) -> Result<Markup, HttpError> {
    visitor.check_invited()?;
    let player = people::find(&visitor, &name).await.map_err(no_such(Missing::Player))?;
    let profile = profile::read(&visitor, player, RECENT_MATCHES).await?;
    let name = &profile.player.name;
    let best = profile.records.iter().min_by_key(|(_, standing)| standing.rank);
    let description = match best {
        Some((query, standing)) => {
            format!(
                "Number {rank} in {game}: {board}.",
                rank = standing.rank,
                game = query.game_name,
                board = query.board.title
            )
        }
        None => format!("The records and matches of {name}."),
    };
    let page = Document::new(&visitor, name, &description);
    Ok(page.around(html! {
        h1 { bdi { (profile.heading()) } }
        @if let Some(since) = profile.since { p.small { (format!("Here since {day}", day = since.day())) } }
        (html::blocks(&pages::profile::blocks(&profile), &page.root))
    }))
}

pub async fn seasons(Guest(visitor): Guest) -> Result<Markup, HttpError> {
    visitor.check_invited()?;
    let blocks = hall_of_fame::blocks(&seasons::hall_of_fame(&visitor).await?);
    let page = Document::new(&visitor, "Hall of fame", hall_of_fame::EXPLANATION);
    Ok(page.around(html! { h1 { (page.title) } (html::blocks(&blocks, &page.root)) }))
}
