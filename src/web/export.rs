//! A player's own data, as a download.

use std::sync::Arc;

use async_trait::async_trait;
use axum::{Extension, body::Body, extract::State, http::header::*, response::IntoResponse};
use tokio::sync::mpsc;

use super::{HttpError, Site, guard::Requester};
use crate::{
    commands::{self, Console},
    term::{Gone, Link, Output},
};

/// Holds one piece, so the export is read no faster than it is sent.
struct Download(mpsc::Sender<Result<Vec<u8>, std::io::Error>>);

#[async_trait]
impl Output for Download {
    async fn write(&mut self, bytes: Vec<u8>) -> Result<(), Gone> {
        self.0.send(Ok(bytes)).await.map_err(|_| Gone)
    }

    /// Breaks the download off, so that half a file is not taken for a whole one.
    async fn write_error(&mut self, _: Vec<u8>) -> Result<(), Gone> {
        self.0.send(Err(std::io::ErrorKind::Interrupted.into())).await.map_err(|_| Gone)
    }
}

pub async fn download(
    State(site): State<Arc<Site>>,
    Extension(client): Extension<Requester>,
) -> Result<impl IntoResponse, HttpError> {
    let visitor = client.returning(&site).await.ok_or_else(HttpError::not_found)?;
    visitor.check_invited()?;
    let (sender, mut pieces) = mpsc::channel(1);
    tokio::spawn(async move {
        let link = Link { inbox: Arc::default(), output: Box::new(Download(sender)) };
        let mut console = Console::new(link, false, &visitor.config().limits);
        if commands::export(&mut console, &visitor, false).await.is_err() {
            let _ = console.print_error("").await;
        }
    });
    let head = [
        (CONTENT_TYPE, "application/json"),
        (CONTENT_DISPOSITION, "attachment; filename=\"arcade.json\""),
        (CACHE_CONTROL, "no-store"),
    ];
    let stream = futures::stream::poll_fn(move |context| pieces.poll_recv(context));
    Ok((head, Body::from_stream(stream)))
}
