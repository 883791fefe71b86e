//! What every page has around it. `maud` escapes all that is put into one.

use maud::{DOCTYPE, Markup, html};

use super::assets;
use crate::{
    hub::{Visitor, links},
    kit::GameInfo,
    render::html::Root,
};

const NAME: &str = "SSH Arcade";

pub struct Document<'a> {
    pub title: &'a str,
    /// What a chat shows under the link.
    pub description: &'a str,
    /// The whole address of the picture that a chat shows with the link.
    pub picture: Option<String>,
    pub root: Root,
    /// The games whose leaderboards the header links to.
    pub games: &'a [GameInfo],
}

impl<'a> Document<'a> {
    pub fn new(visitor: &'a Visitor, title: &'a str, description: &'a str) -> Self {
        let picture = links::page(visitor, &assets::route("preview.png"));
        let games = if visitor.check_invited().is_ok() { visitor.catalog().games() } else { &[] };
        Self { title, description, picture, root: Root::of(&visitor.config()), games }
    }

    pub fn asset(&self, name: &str) -> String {
        self.root.address(&assets::route(name))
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
                    link rel="stylesheet" href=(self.asset("arcade.css"));
                    link rel="icon" href=(self.asset("icon.svg"));
                    link rel="apple-touch-icon" href=(self.asset("icon.png"));
                    link rel="manifest" href=(self.asset("manifest.json"));
                }
                body class=(class) { (body) }
            }
        }
    }

    pub fn around(&self, content: Markup) -> Markup {
        let Self { root, games, .. } = self;
        self.bare(
            "page",
            html! {
                header {
                    a.brand href=(root.address("/")) { "ARCADE" }
                    nav aria-label="Leaderboards" {
                        @for game in games.iter().filter(|game| !game.boards.is_empty()) {
                            a href=(root.address(&format!("/leaderboard/{}", game.id))) { (game.name) }
                        }
                        @if !games.is_empty() { a href=(root.address("/seasons")) { "Hall of fame" } }
                    }
                    a.button.primary href=(root.address("/play")) { "Play" }
                }
                main { (content) }
            },
        )
    }
}
