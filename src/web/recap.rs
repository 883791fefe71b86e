//! An evening's recap, for a browser whose player has a place in its room.

use std::sync::Arc;

use axum::{
    Extension,
    extract::{Path, Query, State},
    http::{StatusCode, header::*},
    response::IntoResponse,
};
use serde::Deserialize;

use super::{HttpError, Site, guard::Requester};
use crate::{base::RefusalKind, hub::groups, recap::Recap, render::recap_file};

#[derive(Deserialize)]
pub struct Which {
    date: Option<String>,
}

/// A wrong code, a stranger's room and a browser with no cookie are all refused alike.
async fn read(
    site: &Site,
    client: Requester,
    code: &str,
    which: Which,
) -> Result<Recap, HttpError> {
    let day = which.date.map(|date| date.parse()).transpose()?;
    let visitor = client.returning(site).await.filter(|visitor| visitor.check_invited().is_ok());
    let recap = match visitor.zip(code.parse().ok()) {
        Some((visitor, code)) => groups::recap(&visitor, Some(code), day).await,
        None => Err(groups::no_place()),
    };
    // The usual page for what is missing would not say why.
    recap.map_err(|why| match why.kind {
        RefusalKind::NotFound => HttpError::new(StatusCode::NOT_FOUND, why.sentence()),
        _ => why.into(),
    })
}

pub async fn page(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Requester>,
    Path(code): Path<String>,
    Query(which): Query<Which>,
) -> Result<impl IntoResponse, HttpError> {
    let recap = read(&site, client, &code, which).await?;
    let head = [
        (CONTENT_TYPE, "text/html; charset=utf-8".into()),
        (CONTENT_DISPOSITION, format!("inline; filename=\"recap-{day}.html\"", day = recap.day)),
        (CONTENT_SECURITY_POLICY, format!("{}; frame-ancestors 'none'", recap_file::POLICY)),
        (CACHE_CONTROL, "no-store".into()),
    ];
    Ok((head, recap_file::page(&recap)))
}

pub async fn picture(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Requester>,
    Path(code): Path<String>,
    Query(which): Query<Which>,
) -> Result<impl IntoResponse, HttpError> {
    let recap = read(&site, client, &code, which).await?;
    Ok((
        [(CONTENT_TYPE, "image/svg+xml"), (CACHE_CONTROL, "no-store")],
        recap_file::picture(&recap),
    ))
}
