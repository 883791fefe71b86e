//! The pages that the arcade is played on. The script brings them to life.

use axum::{Extension, extract::Path, http::HeaderMap, response::Redirect};
use maud::{Markup, html};

use super::{
    HttpError,
    api::Options,
    assets, cookie,
    document::Document,
    guard::{Guest, Requester},
    room_code::{AskedRoom, Tried, no_room},
};
use crate::{
    base::RoomCode,
    hub::{Destination, joining, links},
    pages::{Block, Model, arrival::NicknamePage, waiting::WaitingPage, welcome::WelcomePage},
    render::{
        html::{Overlays, Regions, shell},
        view::PageView,
    },
};

/// `is_known` is whether the browser has a cookie already.
pub fn app(document: &Document, shell: Markup, is_known: bool) -> Markup {
    let script = assets::hashed_name("main.js");
    document.bare("app", html! {
        p #too-old hidden { "This browser is too old for the arcade, which needs iOS 15.4, Firefox 115 or Chrome 108." }
        (shell)
        script #script type="module" src={ "/assets/" (script) } data-version=(script) data-known[is_known] {}
    })
}

/// A newcomer is asked for their name in the page itself, which spares them three round trips.
async fn first_sight(
    door: Option<Box<dyn Model>>,
    ssh_line: Option<String>,
) -> Result<Markup, HttpError> {
    let mut regions = Regions(Vec::new());
    if let Some(mut door) = door {
        let mut page = door.view().await?;
        // Who is in a room is not for whatever fetches a link's preview.
        // The line keeps its place, so that the button under it does not move as it is tapped.
        for block in &mut page.blocks {
            if let Block::Text(line) = block {
                line.text = "\u{a0}".into();
            }
        }
        regions = Regions::of(&PageView::new(page), "", &Overlays::default());
    }
    Ok(html! {
        noscript { p { "Playing in a browser needs JavaScript." @if let Some(line) = ssh_line { " In a terminal: " code { (line) } } } }
        (shell("list", &regions))
    })
}

pub async fn lobby(
    Guest(visitor): Guest,
    Extension(client): Extension<Requester>,
    place: Option<Path<String>>,
    headers: HeaderMap,
) -> Result<Markup, HttpError> {
    let description = "Games with friends, in a browser or over ssh. Nothing to install.";
    let is_known = cookie::token(&headers, client).is_some();
    let is_new = place.is_none() && !is_known && visitor.check_invited().is_ok();
    let shell = first_sight(
        is_new.then(|| Box::new(WelcomePage(visitor.clone())) as _),
        links::offers_ssh(&visitor).then(|| visitor.house().address.ssh()),
    )
    .await?;
    Ok(app(&Document::new("Play", description).with_picture(&visitor), shell, is_known))
}

/// Where the form for a room's code leads.
pub async fn typed_code(options: Options) -> Result<Redirect, HttpError> {
    let typed = options.iter().find(|(name, _)| name == "code").map_or("", |(_, code)| code);
    let code: RoomCode = typed.parse().map_err(no_room)?;
    Ok(Redirect::to(&format!("/j/{code}")))
}

/// The page's socket then does the waiting.
fn wait_page(AskedRoom { visitor, code, tried }: &AskedRoom) -> Option<Box<dyn Model>> {
    let destination = Destination::Code { code: *code, watch: false };
    (*tried == Tried::NotYet)
        .then(|| Box::new(WaitingPage { visitor: visitor.clone(), destination }) as _)
}

pub async fn display(
    asked: AskedRoom,
    Extension(client): Extension<Requester>,
    headers: HeaderMap,
) -> Result<Markup, HttpError> {
    let document = Document::new("Game night", "The room, for a television or a shared screen.");
    let shell = first_sight(wait_page(&asked), None).await?;
    Ok(app(&document, shell, cookie::token(&headers, client).is_some()))
}

pub async fn room(
    asked: AskedRoom,
    Extension(client): Extension<Requester>,
    headers: HeaderMap,
) -> Result<Markup, HttpError> {
    let (is_known, mut door) = (cookie::token(&headers, client).is_some(), wait_page(&asked));
    let AskedRoom { visitor, code, tried } = asked;
    let destination = Destination::Room { code, watch: false };
    if tried == Tried::Right
        && !is_known
        && let Ok(Some(mut doorstep)) = joining::doorstep(&visitor, &destination).await
    {
        // Their names are not for whatever fetches a link's preview.
        doorstep.absent_guests.clear();
        door = Some(Box::new(NicknamePage::new(visitor.clone(), destination, doorstep)));
    }
    let (title, line) = (format!("Join room {code}"), links::join_line(&visitor, code));
    let description = "You are invited to play. Tap to join: no account, and nothing to install.";
    let document = Document::new(&title, description).with_picture(&visitor);
    Ok(app(&document, first_sight(door, line).await?, is_known))
}
