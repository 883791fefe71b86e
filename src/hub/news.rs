//! What has happened that a player should know of, in words.

use serde::Serialize;

use super::Visitor;
use crate::{
    base::Timestamp,
    kit::Catalog,
    rooms::Alert,
    store::{InboxEvent, InboxItem, SavedGame},
};

pub fn describe_turn(save: &SavedGame, catalog: &Catalog) -> String {
    let game = catalog.name(&save.game);
    match &save.opponents {
        _ if save.access.is_solo() => format!("Unfinished: {game}"),
        _ if catalog.is_puzzle(&save.game) => format!("Still racing: {game}"),
        opponents if opponents.named.is_empty() => format!("Your turn: {game}"),
        opponents => format!("Your turn: {game} with {opponents}"),
    }
}

pub fn describe_news(item: &InboxItem, catalog: &Catalog) -> String {
    let (name, club) = (&item.other.name, item.club.as_deref());
    match &item.event {
        InboxEvent::MatchChallenge { game, .. } => {
            format!("{name} challenges you: {game}", game = catalog.name(game))
        }
        InboxEvent::RunChallenge { game, score, .. } => {
            format!("{name} challenges you: beat {score} in {game}", game = catalog.name(game))
        }
        InboxEvent::Raced { game, score, against } => {
            let game = catalog.name(game);
            if score > against {
                format!("{name} beat your {against} in {game}, with {score}")
            } else {
                format!("{name} did not beat your {against} in {game}, with {score}")
            }
        }
        InboxEvent::Declined => format!("{name} declined your challenge"),
        InboxEvent::Passed { game, board, score } => {
            let score =
                catalog.board(game, board).map_or(score.to_string(), |it| it.figure(*score));
            format!("{name} passed you: {game} {board}, {score}", game = catalog.name(game))
        }
        InboxEvent::CalledOff { weekly, .. } => describe_call_off(name, club, *weekly),
        InboxEvent::Evening { .. } => {
            format!("{club} met: {name} came top", club = club.unwrap_or("Your club"))
        }
    }
}

/// As programs get it.
#[derive(Serialize)]
pub struct NewsJson<'a> {
    #[serde(flatten)]
    event: &'a InboxEvent,
    from: &'a str,
    text: String,
    added: Timestamp,
}

impl<'a> NewsJson<'a> {
    pub fn of(item: &'a InboxItem, catalog: &Catalog) -> Self {
        let text = describe_news(item, catalog);
        Self { event: &item.event, from: &item.other.name, text, added: item.added }
    }
}

pub(super) fn describe_call_off(host: &str, club: Option<&str>, is_weekly: bool) -> String {
    let club = club.unwrap_or("your club");
    if is_weekly {
        format!("{host} called off the weekly evenings of {club}")
    } else {
        format!("{host} called off the next evening of {club}")
    }
}

pub fn describe_alert(visitor: &Visitor, Alert { room, game, is_own_turn }: &Alert) -> String {
    let name = visitor.catalog().name(game);
    if *is_own_turn {
        format!("Your clock is running in {name}, room {room}.")
    } else {
        format!("Your match of {name} has begun in room {room}.")
    }
}
