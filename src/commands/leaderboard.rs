//! The `leaderboard` command.

use std::collections::BTreeMap;

use clap::ArgMatches;

use super::{
    Failure, Invocation, Reply,
    grammar::{LeaderboardOptions, ShellCommand},
    json_answers::{AnswerJson, BoardJson},
};
use crate::{
    hub::{Visitor, clubs, leaderboards},
    scores::{LeaderboardPage, Query, find_leaderboard, where_results_are},
};

/// What a `leaderboard` command asks, for a front end that shows the answer in its own way.
pub async fn leaderboard_queries(
    visitor: &Visitor,
    invocation: Invocation,
) -> Result<Vec<Query>, Failure> {
    if let Invocation::Run(command, matches) = invocation
        && let ShellCommand::Leaderboard(options) = *command
    {
        return queries(visitor, options, &matches).await;
    }
    Err(Failure::usage("That does not ask for a leaderboard"))
}

async fn queries(
    visitor: &Visitor,
    options: LeaderboardOptions,
    matches: &ArgMatches,
) -> Result<Vec<Query>, Failure> {
    let LeaderboardOptions { game, mut board, period, friends, club, bots, limit } = options;
    let catalog = visitor.catalog();
    let filter =
        |name: &str| Some((name.to_owned(), matches.get_one::<String>(name)?.to_lowercase()));
    let mut filters: BTreeMap<_, _> =
        catalog.facets().filter_map(|facet| filter(facet.name)).collect();
    // A puzzle has a board for each level, where Snake has one that a level narrows.
    if game.as_ref().is_some_and(|game| catalog.is_puzzle(game)) && board.is_none() {
        board = filters.remove("level");
    }
    let lacking = |query: &Query| {
        filters.keys().find(|name| query.board.facets.iter().all(|facet| facet.name != *name))
    };
    let mut queries = leaderboards::every_query(visitor);
    if let Some(game) = &game {
        let info = catalog.find(game).map_err(Failure::usage)?;
        let Some(default) = info.boards.first() else { return Ok(Vec::new()) };
        let name = board.as_deref().unwrap_or(default.id);
        let query = Query::new(info, find_leaderboard(info, name).map_err(Failure::usage)?);
        if let Some(facet) = lacking(&query) {
            let (board, game) = (query.board.id, query.game);
            return Err(Failure::usage(format!("The {board} board of {game} has no --{facet}")));
        }
        queries = vec![query];
    }
    queries.retain(|query| {
        lacking(query).is_none()
            && board.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(query.board.id))
    });
    if queries.is_empty() && (board.is_some() || !filters.is_empty()) {
        return Err(Failure::usage("No game has such a board"));
    }
    let limit = limit.unwrap_or(if game.is_some() { 10 } else { 5 });
    let club = match club {
        Some(code) => Some(clubs::own_club(visitor, code.parse()?).await?),
        None => None,
    };
    let narrowed = move |query| Query {
        period,
        friends,
        club: club.clone(),
        bots,
        limit,
        filters: filters.clone(),
        ..query
    };
    Ok(queries.into_iter().map(narrowed).collect())
}

pub async fn answer(
    visitor: &Visitor,
    options: LeaderboardOptions,
    matches: &ArgMatches,
) -> Result<Reply, Failure> {
    let game = options.game.clone();
    let mut boards =
        leaderboards::read_all(visitor, queries(visitor, options, matches).await?).await?;
    let text = |page: &LeaderboardPage| {
        let lines = [page.title(), page.table().text_or("Nobody is on this board yet.")];
        lines.into_iter().chain(page.tie_break().map(String::from)).collect::<Vec<_>>().join("\n")
    };
    if let Some(game) = game {
        let Some(only) = boards.first() else {
            let info = visitor.catalog().find(&game)?;
            let (game, note) = (info.id, &where_results_are(info.name));
            return Ok(Reply::answer(
                note,
                AnswerJson::NoBoard { game, board: (), entries: [], note },
            ));
        };
        return Ok(Reply::answer(text(only), BoardJson::from(only)));
    }
    boards.retain(|board| !board.rows.is_empty());
    let mut texts: Vec<_> = boards.iter().map(text).collect();
    if texts.is_empty() {
        texts.push("Nobody is on any board yet. Take a name and play!".into());
    }
    Ok(Reply::answer(
        texts.join("\n\n"),
        AnswerJson::Boards(boards.iter().map(Into::into).collect()),
    ))
}
