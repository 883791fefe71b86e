//! Prometheus metrics and a health check, over HTTP.

use std::net::SocketAddr;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

use crate::base::Metrics;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

/// Serves until the process ends. Returns the real address.
pub fn start(address: SocketAddr, metrics: Metrics) -> Result<SocketAddr> {
    let server = Server::http(address)
        .map_err(|error| anyhow!("cannot serve metrics on {address}: {error}"))?;
    let address = server.server_addr().to_ip().unwrap_or(address);
    let registry = metrics.registry();
    std::thread::Builder::new().name("monitor".into()).spawn(move || {
        for request in server.incoming_requests() {
            let mut figures = String::new();
            let response = match request.url().split('?').next() {
                Some("/metrics")
                    if prometheus_client::encoding::text::encode(&mut figures, &registry)
                        .is_ok() =>
                {
                    let kind =
                        Header::from_bytes("Content-Type", OPEN_METRICS).expect("it is ASCII");
                    Response::from_string(figures).with_header(kind)
                }
                Some("/health") if metrics.failing_writes.get() == 0 => {
                    Response::from_string("ok\n")
                }
                Some("/health") => {
                    Response::from_string("the database is refusing writes\n").with_status_code(503)
                }
                _ => Response::from_string("try /metrics or /health\n").with_status_code(404),
            };
            let _ = request.respond(response);
        }
    })?;
    Ok(address)
}
