//! A match's page. The script plays it, and without scripts it is stepped through by links.

use std::sync::Arc;

use axum::{
    Extension,
    extract::{Path, Query, State, rejection::QueryRejection},
};
use maud::{Markup, html};
use serde::Deserialize;

use super::{
    HttpError, Site,
    document::Document,
    failure::{Missing, no_such},
    guard::{Guest, Requester},
    play::app,
};
use crate::{
    engine::MatchId,
    kit::stage::Screen,
    pages::replay::players,
    render::html::{of_match, shell},
};

#[derive(Deserialize)]
pub struct ReplayParameters {
    step: Option<usize>,
}

pub async fn page(
    State(site): State<Arc<Site>>,
    Guest(guest): Guest,
    Extension(client): Extension<Requester>,
    Path(id): Path<String>,
    parameters: Result<Query<ReplayParameters>, QueryRejection>,
) -> Result<Markup, HttpError> {
    // A private match shows to those who played it.
    let visitor = client.returning(&site).await.unwrap_or(guest);
    visitor.check_invited()?;
    let Query(ReplayParameters { step }) =
        parameters.map_err(|_| HttpError::bad_request("A replay's step is a whole number."))?;
    let id = MatchId(id.parse().map_err(|_| HttpError::not_found().of(Missing::Match))?);
    let mut playback = visitor.playback(id).await.map_err(no_such(Missing::Match))?;
    playback.seek(step.unwrap_or(usize::MAX)).await?;
    let (scene, step) = (playback.scene(), playback.replay.frame());
    let ruleset = visitor.catalog().ruleset(playback.rules);

    let title = format!(
        "{game}: {title}",
        game = visitor.catalog().name(&playback.config.game),
        title = playback.title
    );
    let players = players(&scene);
    let result = match scene.outcome.as_ref().map(|outcome| outcome.points) {
        None => format!("This is step {step}."),
        Some(Some(points)) => format!("Score: {points}."),
        Some(None) => ruleset.recap(&scene).join(" "),
    };
    let description = format!("A replay, with {players}. {result}");
    let mut regions = of_match(Screen::new(ruleset).html(&scene));
    let document = Document::new(&visitor, &title, &description);
    let steps = html! {
        noscript { nav.buttons aria-label="Steps" {
            a.button href="?step=0" { "Start" }
            a.button href={ "?step=" (step.saturating_sub(1)) } { "Back" }
            a.button href={ "?step=" (step + 1) } { "Next" }
            a.button href=(document.root.address(&format!("/m/{id}"))) { "End" }
        } }
    };
    regions.0.extend([
        ("top", html! { div.heading { h1 { (title) } } }),
        ("status", html! { p { bdi { (description) } } }),
        ("offers", steps),
    ]);
    Ok(app(&document, shell("match", &regions), client.token.is_some()))
}
