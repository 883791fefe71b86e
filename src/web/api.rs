//! The JSON routes. Each runs the command of its name, as a guest.

use std::sync::Arc;

use axum::{
    extract::{Path, Query},
    http::header::CONTENT_TYPE,
    response::{IntoResponse, Response},
};

use super::{HttpError, guard::Guest};
use crate::{
    base::text::{clean, quoted},
    commands::{self, Invocation, Reply},
    hub::Visitor,
};

pub type Options = Query<Vec<(String, String)>>;
type JsonResult = Result<Response, HttpError>;

/// `subject` is the game or the name. `?level=hard&bots=true` is `--level=hard --bots`.
pub fn invocation(
    visitor: &Visitor,
    command: &str,
    subject: Option<&str>,
    Query(options): &Options,
) -> Result<Invocation, HttpError> {
    visitor.check_invited()?;
    let mut words = vec![command.to_owned()];
    for (name, value) in options {
        if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_lowercase()) || name == "help"
        {
            return Err(HttpError::bad_request(format!(
                "There is no parameter {name}",
                name = quoted(name)
            )));
        }
        let is_switch = ["bots", "friends"].contains(&name.as_str());
        match value.to_ascii_lowercase().as_str() {
            "" | "1" | "true" if is_switch => words.push(format!("--{name}")),
            "0" | "false" if is_switch => {}
            _ => words.push(format!("--{name}={}", clean(value, 40))),
        }
    }
    words.extend(subject.into_iter().flat_map(|subject| ["--".into(), subject.into()]));
    Ok(commands::parse_words(words, visitor.catalog())?.0)
}

async fn answer(
    visitor: &Arc<Visitor>,
    command: &str,
    subject: Option<&str>,
    options: &Options,
) -> JsonResult {
    let invocation = invocation(visitor, command, subject, options)?;
    let Reply::Answer { json, .. } = commands::answer(visitor, invocation).await? else {
        return Err(HttpError::not_found());
    };
    Ok(([(CONTENT_TYPE, "application/json")], json.to_string()).into_response())
}

pub async fn leaderboard(
    Guest(visitor): Guest,
    Path(game): Path<String>,
    options: Options,
) -> JsonResult {
    visitor.catalog().find(&game)?;
    answer(&visitor, "leaderboard", Some(&game), &options).await
}

pub async fn profile(
    Guest(visitor): Guest,
    Path(name): Path<String>,
    options: Options,
) -> JsonResult {
    answer(&visitor, "profile", Some(&name), &options).await
}

pub async fn rooms(Guest(visitor): Guest, options: Options) -> JsonResult {
    answer(&visitor, "rooms", None, &options).await
}
