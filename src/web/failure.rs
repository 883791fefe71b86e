//! A request that gets no page.

use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use clap::error::{ContextKind, ErrorKind};
use maud::{Markup, html};
use serde::Serialize;

use super::document::Document;
use crate::{
    base::{Refusal, RefusalKind},
    commands,
    engine::erased,
    render::html::Root,
};

/// What an address named, that is not there. Something private must look just the same.
#[derive(Clone, Copy, PartialEq)]
pub enum Missing {
    Page,
    Room,
    Player,
    Match,
    Game,
}

impl Missing {
    /// A title, and what to do about it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Page => ("No such page", "This arcade has no page at that address."),
            Self::Room => (
                "No such room",
                "No room has that code. It may have closed, or the code may be mistyped.",
            ),
            Self::Player => {
                ("No such player", "Nobody here has that name. Only accounts have a profile.")
            }
            Self::Match => (
                "No such replay",
                "No public replay has that number. If it is a private match of yours, sign in with this browser first. Old replays expire.",
            ),
            Self::Game => ("No such game", "This arcade has no game by that name."),
        }
    }
}

#[derive(Serialize)]
struct JsonFailure {
    error: String,
}

#[derive(Clone)]
pub struct HttpError {
    status: StatusCode,
    /// What the JSON routes say. A page says it only if nothing is `missing`.
    reason: String,
    missing: Option<Missing>,
}

impl HttpError {
    pub fn new(status: StatusCode, reason: impl ToString) -> Self {
        Self { status, reason: reason.to_string(), missing: None }
    }

    /// Says what was not found, if the fault is in the address.
    pub fn of(self, missing: Missing) -> Self {
        let is_wrong_address =
            [StatusCode::NOT_FOUND, StatusCode::BAD_REQUEST].contains(&self.status);
        Self { missing: is_wrong_address.then_some(missing), ..self }
    }

    /// Puts a page's own words in place of a parser's.
    pub fn reworded(self, reason: String) -> Self {
        if self.status == StatusCode::BAD_REQUEST { Self { reason, ..self } } else { self }
    }

    pub fn not_found() -> Self {
        Self::new(StatusCode::NOT_FOUND, "There is nothing here.").of(Missing::Page)
    }

    pub fn bad_request(reason: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, reason)
    }

    pub fn json(self) -> String {
        erased(&JsonFailure { error: self.reason }).to_string()
    }

    pub fn page(&self, root: Root) -> Markup {
        let (title, words): (&str, &str) = match self.missing {
            Some(missing) => missing.words(),
            None => (self.status.canonical_reason().unwrap_or("Error"), &self.reason),
        };
        let content = html! {
            section.hero {
                h1 { (title) }
                p { (words) }
                @if self.missing == Some(Missing::Room) {
                    form.code action=(root.address("/j")) {
                        label { "Room code " input name="code" required autocapitalize="characters" autocomplete="off" autocorrect="off"; }
                        button.primary { "Join" }
                    }
                }
                a.button href=(root.address("/play")) { "Go to the arcade" }
            }
        };
        Document { title, description: words, root, picture: None, games: &[] }.around(content)
    }
}

/// For `map_err`, where a refusal may mean that the address names nothing.
pub fn no_such(missing: Missing) -> impl Fn(Refusal) -> HttpError {
    move |refusal| HttpError::from(refusal).of(missing)
}

impl From<Refusal> for HttpError {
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

impl From<commands::Failure> for HttpError {
    fn from(failure: commands::Failure) -> Self {
        match failure {
            commands::Failure::Refused(refusal) => refusal.into(),
            commands::Failure::Usage(why) => Self::bad_request(why),
        }
    }
}

/// clap's own text has several lines, and advice about the command line.
impl From<clap::Error> for HttpError {
    fn from(error: clap::Error) -> Self {
        let detail = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
        let (option, value) = (detail(ContextKind::InvalidArg), detail(ContextKind::InvalidValue));
        let (allowed, other) = (detail(ContextKind::ValidValue), detail(ContextKind::PriorArg));
        Self::bad_request(match (error.kind(), std::error::Error::source(&error)) {
            (ErrorKind::InvalidValue, _) => {
                format!("invalid value '{value}' for '{option}' [possible values: {allowed}]")
            }
            (ErrorKind::ValueValidation, Some(why)) => {
                format!("invalid value '{value}' for '{option}': {why}")
            }
            (ErrorKind::TooManyValues, _) => {
                format!("unexpected value '{value}' for '{option}' found; no more were expected")
            }
            (ErrorKind::UnknownArgument, _) => format!("unexpected argument '{option}' found"),
            (ErrorKind::ArgumentConflict, _) => {
                format!("the argument '{option}' cannot be used with '{other}'")
            }
            (kind, _) => kind.to_string(),
        })
    }
}

/// `guard::check` writes the body, since it knows whether a program or a person is asking.
impl IntoResponse for HttpError {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{games::GamesConfig, kit::Catalog};

    #[test]
    fn a_bad_parameter_is_explained_as_it_is_on_the_command_line() {
        let catalog = Catalog::new(&GamesConfig::default());
        for options in ["--level=absurd", "--limit=0", "--bots=x", "--odd=1", "--friends --club=A"]
        {
            let words = format!("leaderboard {options}").split(' ').map(String::from).collect();
            let Err(error) = commands::parse_words(words, &catalog) else { panic!("{options}") };
            let claps = error.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
            let reason = HttpError::from(error).reason;
            assert!(claps.starts_with(&format!("error: {reason} ")), "{reason} in {claps}");
        }
    }
}
