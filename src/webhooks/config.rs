//! A `[[webhooks]]` entry of the config.

use base64::prelude::*;
use percent_encoding::percent_decode_str;
use serde::Deserialize;
use ureq::http::Uri;

use crate::base::word_enum;

word_enum! {
    pub enum PostStyle {
        Discord = "discord",
        Slack = "slack",
        Text = "text",
    }
}

word_enum! {
    pub enum PostTopic {
        Waiting = "waiting",
        Record = "record",
        Season = "season",
    }
}

/// Whoever knows it can post, so it is never shown.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct SecretUrl(Uri);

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
        let uri = text.trim().parse().ok().filter(is_usable);
        uri.map(Self).ok_or("expected an https or http address")
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Webhook {
    pub url: SecretUrl,
    pub style: PostStyle,
    #[serde(default = "every_event")]
    pub events: Vec<PostTopic>,
}

fn every_event() -> Vec<PostTopic> {
    PostTopic::ALL.into()
}

impl Webhook {
    /// The name and password, if there are any, and the host with its port.
    fn authority(&self) -> (Option<&str>, &str) {
        let authority = self.url.0.authority().map_or("", |authority| authority.as_str());
        authority.rsplit_once('@').map_or((None, authority), |(user, host)| (Some(user), host))
    }

    pub(super) fn authorization(&self) -> Option<String> {
        let user = self.authority().0?;
        let mut credentials: Vec<u8> = percent_decode_str(user).collect();
        if !user.contains(':') {
            credentials.push(b':');
        }
        Some(format!("Basic {}", BASE64_STANDARD.encode(credentials)))
    }

    /// Discord is asked for version 10, since older ones give a wait in milliseconds.
    pub(super) fn address(&self) -> String {
        let uri = &self.url.0;
        let mut target = uri.path_and_query().map_or("/", |target| target.as_str()).to_owned();
        if self.style == PostStyle::Discord
            && let Some((start, rest)) = target.split_once("/webhooks/")
            && (start == "/api" || start.starts_with("/api/v"))
        {
            target = format!("/api/v10/webhooks/{rest}");
        }
        format!("{}://{}{target}", uri.scheme_str().unwrap_or_default(), self.authority().1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_discord_is_asked_for_a_version() {
        for (style, path, asked) in [
            (
                PostStyle::Discord,
                "/api/webhooks/1/t?thread_id=2",
                "/api/v10/webhooks/1/t?thread_id=2",
            ),
            (PostStyle::Discord, "/api/v6/webhooks/1/t", "/api/v10/webhooks/1/t"),
            (PostStyle::Discord, "/own/webhooks/1", "/own/webhooks/1"),
            (PostStyle::Slack, "/api/webhooks/1/t/slack", "/api/webhooks/1/t/slack"),
        ] {
            let url = format!("https://u:p@chat.example{path}").try_into().unwrap();
            let webhook = Webhook { url, style, events: Vec::new() };
            assert_eq!(webhook.address(), format!("https://chat.example{asked}"));
        }
    }
}
