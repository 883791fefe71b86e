//! A post, and how each service must be sent it for it to be only text.

use serde::Serialize;

use super::{PostTopic, config::PostStyle};
use crate::engine::erased;

/// A little under what Discord takes.
const LONGEST: usize = 1800;

#[derive(Clone, Debug)]
pub struct Post {
    pub event: PostTopic,
    /// Lines that may hold accounts' names. Nothing else that a player typed is ever in them.
    pub lines: Vec<String>,
    /// A line to paste into a terminal.
    pub command: Option<String>,
    pub link: Option<String>,
}

fn escaped_for_discord(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if "\\*_~`|<>[]#@-".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

fn escaped_for_slack(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[derive(Serialize)]
struct DiscordPost {
    content: String,
    allowed_mentions: Mentions,
}

/// The kinds of mention that may notify someone, which is none.
#[derive(Serialize)]
struct Mentions {
    parse: [(); 0],
}

#[derive(Serialize)]
struct SlackPost {
    text: String,
    mrkdwn: bool,
}

impl Post {
    fn text(&self, escape: fn(&str) -> String, quote: &str) -> String {
        let mut length = 0;
        let fitting = self.lines.iter().map(|line| escape(line)).take_while(|line| {
            length += line.len() + 1;
            length <= LONGEST
        });
        let command = self.command.iter().map(|command| format!("{quote}{command}{quote}"));
        fitting.chain(command).chain(self.link.clone()).collect::<Vec<_>>().join("\n")
    }

    /// The content type, and the body.
    pub(super) fn encode(&self, style: PostStyle) -> (&'static str, String) {
        let body = match style {
            PostStyle::Text => return ("text/plain; charset=utf-8", self.text(str::to_owned, "")),
            PostStyle::Discord => erased(&DiscordPost {
                content: self.text(escaped_for_discord, "`"),
                allowed_mentions: Mentions { parse: [] },
            }),
            PostStyle::Slack => {
                erased(&SlackPost { text: self.text(escaped_for_slack, ""), mrkdwn: false })
            }
        };
        ("application/json", body.to_string())
    }
}
