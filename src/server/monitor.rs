//! Prometheus metrics and a health check, over HTTP.

use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    extract::State,
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::get,
};
use hyper::server::conn::http1;
use hyper_util::{rt::TokioIo, service::TowerToHyperService};
use tokio::{net::TcpListener, sync::Semaphore};

use crate::base::{Metrics, net};

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const MOST_CONNECTIONS: usize = 32;
const TIME_FOR_A_REQUEST: Duration = Duration::from_secs(5);

/// Serves until it is dropped. `axum::serve` would bound neither connections nor their time.
pub async fn serve(listener: TcpListener, metrics: Metrics) {
    let routes = Router::new()
        .route("/metrics", get(figures))
        .route("/health", get(health))
        .fallback((StatusCode::NOT_FOUND, "try /metrics or /health\n"))
        .with_state(metrics);
    let places = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    while let Ok(place) = places.clone().acquire_owned().await {
        let (stream, _) = net::accept(&listener).await;
        let service = TowerToHyperService::new(routes.clone());
        let answer = http1::Builder::new()
            .keep_alive(false)
            .half_close(true)
            .serve_connection(TokioIo::new(stream), service);
        tokio::spawn(async move {
            let _ = tokio::time::timeout(TIME_FOR_A_REQUEST, answer).await;
            drop(place);
        });
    }
}

async fn figures(State(metrics): State<Metrics>) -> Response {
    let mut text = String::new();
    match prometheus_client::encoding::text::encode(&mut text, &metrics.registry()) {
        Ok(()) => ([(CONTENT_TYPE, OPEN_METRICS)], text).into_response(),
        Err(_) => StatusCode::INTERNAL_SERVER_ERROR.into_response(),
    }
}

async fn health(State(metrics): State<Metrics>) -> (StatusCode, &'static str) {
    match metrics.failing_writes.get() {
        0 => (StatusCode::OK, "ok\n"),
        _ => (StatusCode::SERVICE_UNAVAILABLE, "the database is refusing writes\n"),
    }
}
