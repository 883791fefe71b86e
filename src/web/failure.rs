//! A request that gets no page.

use axum::{
    http::{
        HeaderValue, StatusCode,
        header::{CONTENT_LENGTH, CONTENT_TYPE},
    },
    response::{IntoResponse, Response},
};
use maud::html;
use serde_json::json;

use super::layout::Page;
use crate::{
    base::{Refusal, RefusalKind},
    commands,
};

#[derive(Clone)]
pub struct Failure {
    status: StatusCode,
    reason: String,
}

impl Failure {
    pub fn new(status: StatusCode, reason: impl ToString) -> Self {
        Self { status, reason: reason.to_string() }
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "There is nothing here.")
    }

    pub fn bad_request(reason: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, reason)
    }

    /// The same answer for a program, if it is a failure.
    pub fn as_json(mut response: Response) -> Response {
        if let Some(Self { reason, .. }) = response.extensions_mut().remove() {
            *response.body_mut() = json!({"error": reason}).to_string().into();
            response.headers_mut().remove(CONTENT_LENGTH);
            response
                .headers_mut()
                .insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        }
        response
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        match refusal.kind {
            RefusalKind::Invalid => Self::bad_request(refusal),
            RefusalKind::Limit => Self::new(StatusCode::TOO_MANY_REQUESTS, refusal),
            RefusalKind::Unavailable => Self::new(StatusCode::SERVICE_UNAVAILABLE, refusal),
            // What may not be seen must look like what does not exist.
            _ => Self::not_found(),
        }
    }
}

impl From<commands::Failure> for Failure {
    fn from(failure: commands::Failure) -> Self {
        match failure {
            commands::Failure::Refused(refusal) => refusal.into(),
            // The rest is advice about the command line.
            commands::Failure::Usage(why) => {
                let reason =
                    why.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
                Self::bad_request(reason.split_whitespace().collect::<Vec<_>>().join(" "))
            }
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let title = self.status.canonical_reason().unwrap_or("Error");
        let page = Page::new(title, &self.reason).around(
            &[],
            html! {
                section.hero {
                    h1 { (title) }
                    p { (self.reason) }
                    a.button href="/play" { "Go to the arcade" }
                }
            },
        );
        (self.status, axum::Extension(self), page).into_response()
    }
}
