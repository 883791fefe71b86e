//! What every page has around it. `maud` escapes all that is put into one.

use maud::{DOCTYPE, Markup, html};

use crate::games::Cabinet;

const NAME: &str = "SSH Arcade";

pub struct Document<'a> {
    title: &'a str,
    /// What a chat shows under the link.
    description: &'a str,
}

impl<'a> Document<'a> {
    pub fn new(title: &'a str, description: &'a str) -> Self {
        Self { title, description }
    }

    pub fn bare(&self, class: &str, body: Markup) -> Markup {
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta name="color-scheme" content="dark light";
                    title { (self.title) " · " (NAME) }
                    meta name="description" content=(self.description);
                    meta property="og:title" content=(self.title);
                    meta property="og:description" content=(self.description);
                    meta property="og:site_name" content=(NAME);
                    meta property="og:type" content="website";
                    link rel="icon" href="/assets/icon.svg";
                    link rel="stylesheet" href="/assets/arcade.css";
                }
                body class=(class) { (body) }
            }
        }
    }

    /// With a way to each of these games' leaderboards.
    pub fn around(&self, games: &[Box<dyn Cabinet>], content: Markup) -> Markup {
        self.bare(
            "page",
            html! {
                header {
                    a.brand href="/" { "ARCADE" }
                    nav aria-label="Leaderboards" {
                        @for game in games {
                            a href={ "/leaderboard/" (game.id()) } { (game.name()) }
                        }
                        @if !games.is_empty() { a href="/seasons" { "Hall of fame" } }
                    }
                    a.button href="/play" { "Play" }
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
