//! A `[[webhooks]]` entry of the config.

use serde::Deserialize;
use ureq::http::Uri;

use crate::base::word_enum;

word_enum! {
    pub enum Style {
        Discord = "discord",
        Slack = "slack",
        Text = "text",
    }
}

word_enum! {
    pub enum Event {
        Waiting = "waiting",
        Record = "record",
        Season = "season",
    }
}

/// Whoever knows it can post, so it is never shown.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct SecretUrl(pub(super) Uri);

impl std::fmt::Debug for SecretUrl {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("(secret)")
    }
}

impl TryFrom<String> for SecretUrl {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_usable = |uri: &Uri| {
            matches!(uri.scheme_str(), Some("http" | "https"))
                && uri.host().is_some_and(|host| !host.is_empty())
        };
        text.trim()
            .parse()
            .ok()
            .filter(is_usable)
            .map(Self)
            .ok_or("expected an https or http address")
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Webhook {
    pub url: SecretUrl,
    pub style: Style,
    #[serde(default = "every_event")]
    pub events: Vec<Event>,
}

fn every_event() -> Vec<Event> {
    Event::ALL.into()
}
