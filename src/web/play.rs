//! The pages that the arcade is played on. The script brings them to life.

use axum::{Extension, extract::Path, http::HeaderMap, response::Redirect};
use maud::{Markup, html};

use super::{
    Failure,
    api::Options,
    assets, cookie,
    failure::Missing,
    guard::{Client, Guest},
    layout::Document,
};
use crate::{
    base::{Refusal, RoomCode},
    hub::Destination,
    pages::{Block, Model, arrival::Arrival, welcome::Welcome},
    render::{
        html::{Overlays, Regions, shell},
        view::PageView,
    },
};

/// `is_known` is whether the browser has a cookie already.
pub fn app(document: &Document, shell: Markup, is_known: bool) -> Markup {
    let script = assets::hashed_name("main.js");
    document.bare("app", html! {
        p #too-old { "This browser is too old for the arcade, which needs iOS 15.4, Firefox 115 or Chrome 108." }
        (shell)
        script #script type="module" src={ "/assets/" (script) } data-version=(script) data-known[is_known] {}
    })
}

/// A newcomer is asked for their name in the page itself, which spares them three round trips.
async fn first_sight(
    door: Option<impl Model>,
    ssh_line: Option<String>,
) -> Result<Markup, Failure> {
    let mut regions = Regions(Vec::new());
    if let Some(mut door) = door {
        let mut page = door.view().await?;
        // Who is in a room is not for whatever fetches a link's preview.
        page.blocks.retain(|block| !matches!(block, Block::Text(_)));
        regions = Regions::of(&PageView::new(page), "", &Overlays::default());
    }
    Ok(html! {
        noscript { p { "Playing in a browser needs JavaScript." @if let Some(line) = ssh_line { " In a terminal: " code { (line) } } } }
        (shell("list", &regions))
    })
}

pub async fn lobby(
    Guest(visitor): Guest,
    Extension(client): Extension<Client>,
    place: Option<Path<String>>,
    headers: HeaderMap,
) -> Result<Markup, Failure> {
    let description = "Games with friends, in a browser or over ssh. Nothing to install.";
    let is_known = cookie::token(&headers, client).is_some();
    let is_new = place.is_none() && !is_known && visitor.check_invited().is_ok();
    let shell = first_sight(
        is_new.then(|| Welcome(visitor.clone())),
        visitor.offers_ssh().then(|| visitor.house().address.ssh()),
    )
    .await?;
    Ok(app(&Document::new("Play", description).with_picture(&visitor), shell, is_known))
}

pub fn no_room(why: Refusal) -> Failure {
    Failure::from(why).of(Missing::Room)
}

/// Where the form for a room's code leads.
pub async fn typed_code(options: Options) -> Result<Redirect, Failure> {
    let typed = options.iter().find(|(name, _)| name == "code").map_or("", |(_, code)| code);
    let code: RoomCode = typed.parse().map_err(no_room)?;
    Ok(Redirect::to(&format!("/j/{code}")))
}

pub async fn display(
    Guest(visitor): Guest,
    Extension(client): Extension<Client>,
    Path(code): Path<String>,
    headers: HeaderMap,
) -> Result<Markup, Failure> {
    let code: RoomCode = code.parse().map_err(no_room)?;
    if visitor.check_invited().is_ok() {
        visitor.play().look_for_room(code, true).await.map_err(no_room)?;
    }
    let document = Document::new("Game night", "The room, for a television or a shared screen.");
    let shell = first_sight(None::<Arrival>, None).await?;
    Ok(app(&document, shell, cookie::token(&headers, client).is_some()))
}

pub async fn room(
    Guest(visitor): Guest,
    Extension(client): Extension<Client>,
    Path(code): Path<String>,
    headers: HeaderMap,
) -> Result<Markup, Failure> {
    let code: RoomCode = code.parse().map_err(no_room)?;
    let (is_known, mut door) = (cookie::token(&headers, client).is_some(), None);
    // At an invitation-only arcade members need the page, and strangers must learn nothing from it.
    if visitor.check_invited().is_ok() {
        visitor.play().look_for_room(code, true).await.map_err(no_room)?;
        let destination = Destination::Room { code, watch: false };
        if !is_known && let Ok(Some(doorstep)) = visitor.play().doorstep(&destination).await {
            door = Some(Arrival::new(visitor.clone(), destination, doorstep));
        }
    }
    let (title, line) = (format!("Join room {code}"), visitor.join_line(code));
    let description = "You are invited to play. Tap to join: no account, and nothing to install.";
    let document = Document::new(&title, description).with_picture(&visitor);
    Ok(app(&document, first_sight(door, line).await?, is_known))
}
