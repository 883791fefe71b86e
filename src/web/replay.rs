//! A match's page. The script plays it, and without scripts it is stepped through by links.

use axum::{
    Extension,
    extract::{Path, Query, rejection::QueryRejection},
    http::HeaderMap,
};
use maud::{Markup, html};
use serde::Deserialize;

use super::{
    HttpError, cookie,
    document::Document,
    failure::Missing,
    guard::{Guest, Requester},
    play::app,
};
use crate::{
    base::text::listed,
    engine::MatchId,
    kit::stage::Screen,
    render::html::{of_match, shell},
};

const MOST_NAMED: usize = 8;

#[derive(Deserialize)]
pub struct Parameters {
    step: Option<usize>,
}

pub async fn page(
    Guest(visitor): Guest,
    Extension(client): Extension<Requester>,
    headers: HeaderMap,
    Path(id): Path<String>,
    parameters: Result<Query<Parameters>, QueryRejection>,
) -> Result<Markup, HttpError> {
    visitor.check_invited()?;
    let Query(Parameters { step }) =
        parameters.map_err(|_| HttpError::bad_request("A replay's step is a whole number."))?;
    let id = MatchId(id.parse().map_err(|_| HttpError::not_found().of(Missing::Match))?);
    let mut playback =
        visitor.playback(id).await.map_err(|why| HttpError::from(why).of(Missing::Match))?;
    playback.seek(step.unwrap_or(usize::MAX)).await?;
    let (scene, step) = (playback.scene(), playback.replay.frame());
    let variant = visitor.catalog().variant(playback.rules);

    let title = format!("{}: {}", visitor.catalog().name(&playback.config.game), playback.title);
    let players = listed(scene.roster.iter().take(MOST_NAMED).map(|plate| &plate.name));
    let result = match scene.outcome.as_ref().map(|outcome| outcome.points) {
        None => format!("This is step {step}."),
        Some(Some(points)) => format!("Score: {points}."),
        Some(None) => variant.recap(&scene).join(" "),
    };
    let description = format!("A replay, with {players}. {result}");
    let mut regions = of_match(Screen::new(variant).html(&scene));
    let steps = html! {
        noscript { nav.buttons aria-label="Steps" {
            a.button href="?step=0" { "Start" }
            a.button href={ "?step=" (step.saturating_sub(1)) } { "Back" }
            a.button href={ "?step=" (step + 1) } { "Next" }
            a.button href={ "/m/" (playback.id) } { "End" }
        } }
    };
    regions.0.extend([
        ("top", html! { div.heading { h1 { (title) } } }),
        ("status", html! { p { bdi { (description) } } }),
        ("offers", steps),
    ]);
    let document = Document::new(&title, &description).with_picture(&visitor);
    Ok(app(&document, shell("match", &regions), cookie::token(&headers, client).is_some()))
}
