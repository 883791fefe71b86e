//! Posts to the chat services that the host's config names.

mod config;
mod courier;
mod post;

use self::courier::Courier;
pub use self::{
    config::{PostTopic, Webhook},
    post::Post,
};

pub struct Webhooks(Vec<(Vec<PostTopic>, Courier)>);

impl Webhooks {
    pub fn start(webhooks: &[Webhook]) -> std::io::Result<Self> {
        let start = |(number, webhook): (usize, &Webhook)| {
            Ok((webhook.events.clone(), Courier::start(number, webhook.clone())?))
        };
        (1..).zip(webhooks).map(start).collect::<std::io::Result<_>>().map(Self)
    }

    pub fn want(&self, event: PostTopic) -> bool {
        self.0.iter().any(|(events, _)| events.contains(&event))
    }

    /// Never waits.
    pub fn send(&self, post: &Post) {
        for (_, courier) in self.0.iter().filter(|(events, _)| events.contains(&post.event)) {
            courier.send(post.clone());
        }
    }
}
