//! Leaderboards as pages.

use axum::extract::Path;
use maud::{Markup, html};

use super::{
    HttpError,
    api::{Options, invocation},
    document::Document,
    failure::{Missing, no_such},
    guard::Guest,
};
use crate::{
    base::text::{listed, quoted},
    commands,
    hub::leaderboards,
    pages::leaderboard,
    render::html::{self, ROWS_A_PAGE},
    scores::{LeaderboardPage, where_results_are},
};

/// What a chat shows under the link.
fn description(board: &LeaderboardPage) -> String {
    let leaders = board.rows.iter().take(3).map(|row| {
        let score = board.query.board.describe(row.score, &row.details);
        format!("{rank}. {name} {score}", rank = row.rank, name = row.name)
    });
    leaders.reduce(|all, next| all + ", " + &next).unwrap_or("Nobody is on this board yet.".into())
}

pub async fn leaderboard(
    Guest(visitor): Guest,
    game: Option<Path<String>>,
    mut options: Options,
) -> Result<Markup, HttpError> {
    let first_ranked = visitor.catalog().games().iter().find(|info| !info.boards.is_empty());
    let game = game.as_deref().map(String::as_str).or(first_ranked.map(|info| info.id));
    let info = visitor.catalog().find(game.unwrap_or_default()).map_err(no_such(Missing::Game))?;
    if info.boards.is_empty() {
        let note = where_results_are(info.name);
        let document = Document::new(&visitor, info.name, &note);
        return Ok(document.around(html! {
            h1 { (info.name) }
            p { (note) }
            a.button href=(document.root.address("/play/history")) { "Your history" }
        }));
    }
    let page = options.iter().find(|(name, _)| name == "page");
    let page = page.and_then(|(_, number)| number.parse::<u16>().ok()).map_or(1, u32::from).max(1);
    // Sites add parameters of their own to a link that is shared through them.
    let known = commands::options_of("leaderboard", visitor.catalog());
    options.retain(|(name, _)| known.contains(name));
    let asked = async {
        let invocation = invocation(&visitor, "leaderboard", Some(info.id), &options)?;
        let mut queries = commands::leaderboard_queries(&visitor, invocation).await?;
        queries.pop().ok_or_else(HttpError::not_found)
    };
    let choices = listed(options.iter().map(|(name, value)| format!("{name} {}", quoted(value))));
    let no_board = format!("{game} has no board for these choices: {choices}.", game = info.name);
    let mut query = asked.await.map_err(|failure| failure.reworded(no_board))?;
    let rows =
        if options.iter().any(|(name, _)| name == "limit") { query.limit } else { ROWS_A_PAGE };
    // One row more shows whether there is another page.
    (query.skip, query.limit) = ((page - 1) * ROWS_A_PAGE, rows + 1);
    let mut board = leaderboards::read(&visitor, query).await?;
    if page > 1 && board.rows.is_empty() {
        return Err(HttpError::not_found());
    }
    let has_more = rows == ROWS_A_PAGE && board.rows.len() > rows as usize;
    board.rows.truncate(rows as usize);
    let (title, description) = (board.title(), description(&board));
    let document = Document::new(&visitor, &title, &description);
    let root = &document.root;
    Ok(document.around(html! {
        h1 { (info.name) ": " (board.query.board.title) }
        (html::blocks(&leaderboard::blocks(&board, &leaderboards::every_query(&visitor)), root))
        @if page > 1 || has_more {
            nav.choices aria-label="Pages" {
                @if page > 1 { a rel="prev" href=(root.leaderboard(&board.query, page - 1)) { "Higher places" } }
                @if has_more { a rel="next" href=(root.leaderboard(&board.query, page + 1)) { "Lower places" } }
            }
        }
    }))
}
