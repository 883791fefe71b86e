//! What every page has around it. `maud` escapes all that is put into one.

use maud::{DOCTYPE, Markup, html};

use super::assets;
use crate::{
    hub::{Visitor, links},
    kit::Info,
};

const NAME: &str = "SSH Arcade";

pub struct Document<'a> {
    title: &'a str,
    /// What a chat shows under the link.
    description: &'a str,
    /// The whole address of the picture that it shows.
    picture: Option<String>,
}

impl<'a> Document<'a> {
    pub fn new(title: &'a str, description: &'a str) -> Self {
        Self { title, description, picture: None }
    }

    pub fn with_picture(self, visitor: &Visitor) -> Self {
        Self { picture: links::page(visitor, &assets::address("preview.png")), ..self }
    }

    pub fn bare(&self, class: &str, body: Markup) -> Markup {
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content";
                    meta name="color-scheme" content="dark light";
                    title { (self.title) " · " (NAME) }
                    meta name="description" content=(self.description);
                    meta property="og:title" content=(self.title);
                    meta property="og:description" content=(self.description);
                    meta property="og:site_name" content=(NAME);
                    meta property="og:type" content="website";
                    @if let Some(picture) = &self.picture {
                        meta property="og:image" content=(picture);
                        meta name="twitter:card" content="summary_large_image";
                    }
                    meta name="theme-color" content="#0e1018";
                    link rel="stylesheet" href=(assets::address("arcade.css"));
                    link rel="icon" href=(assets::address("icon.svg"));
                    link rel="apple-touch-icon" href=(assets::address("icon.png"));
                    link rel="manifest" href=(assets::address("manifest.json"));
                }
                body class=(class) { (body) }
            }
        }
    }

    /// With a way to each of these games' leaderboards.
    pub fn around(&self, games: &[Info], content: Markup) -> Markup {
        self.bare(
            "page",
            html! {
                header {
                    a.brand href="/" { "ARCADE" }
                    nav aria-label="Leaderboards" {
                        @for game in games.iter().filter(|game| !game.boards.is_empty()) {
                            a href={ "/leaderboard/" (game.id) } { (game.name) }
                        }
                        @if !games.is_empty() { a href="/seasons" { "Hall of fame" } }
                    }
                    a.button.primary href="/play" { "Play" }
                }
                main { (content) }
            },
        )
    }
}

/// A guest has no page that would last.
pub fn player(name: &str, is_guest: bool) -> Markup {
    html! {
        @if is_guest { bdi { (name) } } @else { a href={ "/u/" (name) } { (name) } }
    }
}
