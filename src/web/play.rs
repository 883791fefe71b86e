//! The pages that the arcade is played on. The script fills them.

use axum::{extract::Path, response::Redirect};
use maud::{Markup, html};

use super::{Failure, api::Options, failure::Missing, guard::Guest, layout::Document};
use crate::base::{Refusal, RoomCode};

/// The screen, and all that goes with it.
pub fn cabinet() -> Markup {
    html! {
        div #cabinet {
            div #tools {
                button #mode type="button" aria-pressed="false" title="Plain lines, for screen readers" { "Plain text" }
                button #select type="button" { "Copy text" }
                p #news role="status" {}
            }
            div #stage {
                canvas #screen role="img" aria-label="The arcade. Choose Plain text for a screen reader." {}
                textarea #keys aria-label="Keys for the arcade" autocapitalize="off" autocomplete="off" spellcheck="false" {}
            }
            div #log role="log" aria-live="polite" tabindex="0" hidden {}
            div #bar {
                input #field aria-label="Type here" placeholder="Type here" autocapitalize="off" autocomplete="off" enterkeyhint="go" hidden;
                div #pad hidden {
                    @for (way, arrow) in [("up", "▲"), ("left", "◄"), ("down", "▼"), ("right", "►")] {
                        button type="button" value={ "steer-" (way) } aria-label={ "Steer " (way) } { (arrow) }
                    }
                }
                div #buttons {}
            }
            dialog #sheet {
                textarea #text readonly aria-label="Text to copy" {}
                button #copy type="button" { "Copy" }
                button #close type="button" { "Close" }
            }
            div #ended hidden {
                p #why role="alert" {}
                button #again.button type="button" { "Play on" }
            }
        }
        script type="module" src="/assets/main.js" {}
    }
}

fn play_page(page: &Document, ssh_line: &str) -> Markup {
    page.bare("play", html! {
        noscript { p { "Playing in a browser needs JavaScript. In a terminal: " code { (ssh_line) } } }
        (cabinet())
    })
}

pub async fn lobby(Guest(visitor): Guest) -> Markup {
    let page =
        Document::new("Play", "Games with friends, in a browser or over ssh. Nothing to install.");
    play_page(&page, &visitor.house().address.ssh())
}

fn no_room(why: Refusal) -> Failure {
    Failure::from(why).of(Missing::Room)
}

/// Where the form for a room's code leads.
pub async fn typed_code(options: Options) -> Result<Redirect, Failure> {
    let typed = options.iter().find(|(name, _)| name == "code").map_or("", |(_, code)| code);
    let code: RoomCode = typed.parse().map_err(no_room)?;
    Ok(Redirect::to(&format!("/j/{code}")))
}

pub async fn room(Guest(visitor): Guest, Path(code): Path<String>) -> Result<Markup, Failure> {
    let code: RoomCode = code.parse().map_err(no_room)?;
    // At an invitation-only arcade members need the page, and strangers must learn nothing from it.
    if visitor.check_invited().is_ok() {
        visitor.play().look_for_room(code, true).await.map_err(no_room)?;
    }
    let title = format!("Join room {code}");
    let page = Document::new(
        &title,
        "You are invited to play. Tap to join: no account, and nothing to install.",
    );
    Ok(play_page(&page, &visitor.house().address.join_line(code)))
}
