//! One webhook's thread and queue, so that a slow service holds up nobody else.

use std::{
    sync::mpsc::{self, SyncSender},
    thread,
    time::{Duration, Instant},
};

use ureq::{
    Agent, Body,
    http::{Response, StatusCode},
};

use super::{Post, PostTopic, Webhook};
use crate::base::https;

const MOST_WAITING: usize = 16;
const PATIENCE: Duration = Duration::from_secs(10);
const ATTEMPTS: u32 = 3;
/// After a 429 that does not say how long to wait.
const USUAL_WAIT: Duration = Duration::from_mins(1);
const LONGEST_WAIT: Duration = Duration::from_hours(24);
/// A post that someone is waiting to play is dropped after this, since they have probably gone.
const CALL_GOES_STALE: Duration = Duration::from_mins(5);

pub struct Courier {
    /// Its place in the config, by which the log names it.
    number: usize,
    queue: SyncSender<(Instant, Post)>,
}

impl Courier {
    pub fn start(number: usize, webhook: Webhook) -> std::io::Result<Self> {
        let (queue, posts) = mpsc::sync_channel(MOST_WAITING);
        thread::Builder::new().name("webhook".into()).spawn(move || {
            let agent = https::agent(PATIENCE);
            for (made, post) in posts {
                if let Err(why) = deliver(&agent, &webhook, &post, made) {
                    tracing::warn!(webhook = number, why, "a post was not delivered");
                }
            }
        })?;
        Ok(Self { number, queue })
    }

    pub fn send(&self, post: Post) {
        if self.queue.try_send((Instant::now(), post)).is_err() {
            tracing::warn!(webhook = self.number, "dropped a post, since too many are waiting");
        }
    }
}

fn deliver(agent: &Agent, webhook: &Webhook, post: &Post, made: Instant) -> Result<(), String> {
    let (content_type, body) = post.encode(webhook.style);
    for _ in 0..ATTEMPTS {
        if post.event == PostTopic::Waiting && made.elapsed() > CALL_GOES_STALE {
            return Err("it had waited too long".into());
        }
        let mut request = agent.post(webhook.address()).content_type(content_type);
        if let Some(credentials) = webhook.authorization() {
            request = request.header("authorization", credentials);
        }
        let mut response = request.send(&body).map_err(describe)?;
        match response.status() {
            status if status.is_success() => return Ok(()),
            StatusCode::TOO_MANY_REQUESTS => {
                thread::sleep(wait_asked_for(&mut response).unwrap_or(USUAL_WAIT).min(LONGEST_WAIT))
            }
            status => return Err(format!("the service answered {status}")),
        }
    }
    Err("the service kept answering 429".into())
}

/// ureq's own message is not used, since it may hold the secret address.
fn describe(error: ureq::Error) -> String {
    match (https::tls_error(&error), &error) {
        (Some(rustls::Error::InvalidCertificate(_)), _) => {
            "its certificate is not good: it has expired, is for another name, or is from an \
             authority that this system does not trust"
                .into()
        }
        (Some(_), _) => "no secure connection could be agreed".into(),
        (_, ureq::Error::Timeout(_)) => "the service took too long".into(),
        (_, ureq::Error::HostNotFound) => "its host was not found".into(),
        (_, ureq::Error::Io(error)) => {
            format!("the connection failed: {reason}", reason = error.kind())
        }
        _ => "the request failed".into(),
    }
}

/// `Retry-After` is seconds or a date. Discord also gives the seconds in the body.
fn wait_asked_for(response: &mut Response<Body>) -> Option<Duration> {
    let seconds = match response.headers().get("retry-after").and_then(|value| value.to_str().ok())
    {
        Some(header) => header.trim().parse().ok().or_else(|| {
            let date = jiff::fmt::rfc2822::DateTimeParser::new().parse_timestamp(header).ok()?;
            Some(date.duration_since(jiff::Timestamp::now()).as_secs_f64().max(0.0))
        })?,
        None => {
            let body = response.body_mut().with_config().limit(4096).read_to_vec().ok()?;
            serde_json::from_slice::<serde_json::Value>(&body).ok()?["retry_after"].as_f64()?
        }
    };
    Duration::try_from_secs_f64(seconds).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_is_read_from_the_header_or_the_body() {
        let wait = |header: Option<&str>, body: &str| {
            let mut response = Response::new(Body::builder().data(body));
            response.headers_mut().extend(
                header.map(|value| (ureq::http::header::RETRY_AFTER, value.parse().unwrap())),
            );
            wait_asked_for(&mut response)
        };
        assert_eq!(wait(Some("120"), ""), Some(Duration::from_secs(120)));
        assert_eq!(wait(None, r#"{"retry_after": 1.5}"#), Some(Duration::from_millis(1500)));
        assert_eq!(wait(Some("Sun, 06 Nov 1994 08:49:37 GMT"), ""), Some(Duration::ZERO));
        assert!(wait(Some("Fri, 01 Jan 2100 00:00:00 GMT"), "").unwrap() > LONGEST_WAIT);
        assert_eq!([wait(Some("-1"), ""), wait(Some("soon"), ""), wait(None, "")], [None; 3]);
    }
}
