//! The pages that the arcade is played on. The script brings them to life.

use axum::{Extension, extract::Path, response::Redirect};
use maud::{Markup, html};

use super::{
    HttpError,
    api::Options,
    assets,
    document::Document,
    failure::{Missing, no_such},
    guard::{Guest, Requester},
    room_code::{AskedRoom, Tried},
};
use crate::{
    base::RoomCode,
    hub::{Destination, Visitor, joining, links},
    pages::{Block, Model, arrival::NicknamePage, waiting::WaitingPage, welcome::WelcomePage},
    render::{
        html::{Overlays, Regions, Root, shell},
        view::PageView,
    },
};

pub fn app(document: &Document, shell: Markup, has_cookie: bool) -> Markup {
    document.bare("app", html! {
        p #too-old hidden { "This browser is too old for the arcade, which needs iOS 15.4, Firefox 115 or Chrome 108." }
        (shell)
        script #script type="module" src=(document.asset("main.js")) data-version=(assets::hashed_name("main.js")) data-known[has_cookie] {}
    })
}

/// A newcomer is asked for their name in the page itself, which spares them three round trips.
async fn first_sight(
    visitor: &Visitor,
    model: Option<Box<dyn Model>>,
    ssh_line: Option<String>,
) -> Result<Markup, HttpError> {
    let mut regions = Regions(Vec::new());
    if let Some(mut model) = model {
        let mut page = model.view().await?;
        // Who is in a room is not for whatever fetches a link's preview.
        // The line keeps its place, so that the button under it does not move as it is tapped.
        for block in &mut page.blocks {
            if let Block::Text(line) = block {
                line.text = "\u{a0}".into();
            }
        }
        regions = Regions::of(&PageView::new(page), visitor, &Overlays::default());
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
) -> Result<Markup, HttpError> {
    let description = "Games with friends, in a browser or over ssh. Nothing to install.";
    let is_new = place.is_none() && client.token.is_none() && visitor.check_invited().is_ok();
    let welcome = is_new.then(|| Box::new(WelcomePage(visitor.clone())) as _);
    let ssh_line = links::offers_ssh(&visitor).then(|| visitor.config().address.ssh());
    let shell = first_sight(&visitor, welcome, ssh_line).await?;
    Ok(app(&Document::new(&visitor, "Play", description), shell, client.token.is_some()))
}

/// Where the form for a room's code leads.
pub async fn typed_code(Guest(visitor): Guest, options: Options) -> Result<Redirect, HttpError> {
    let typed = options.iter().find(|(name, _)| name == "code").map_or("", |(_, code)| code);
    let code: RoomCode = typed.parse().map_err(no_such(Missing::Room))?;
    Ok(Redirect::to(&Root::of(&visitor.config()).address(&format!("/j/{code}"))))
}

/// For a code that cannot be tried yet. The page's socket waits, and then tries it.
fn wait_page(AskedRoom { visitor, code, tried, .. }: &AskedRoom) -> Option<Box<dyn Model>> {
    let destination = Destination::Code { code: *code, watch: false };
    (*tried == Tried::NotYet)
        .then(|| Box::new(WaitingPage { visitor: visitor.clone(), destination }) as _)
}

pub async fn display(asked: AskedRoom) -> Result<Markup, HttpError> {
    let description = "The room, for a television or a shared screen.";
    let shell = first_sight(&asked.visitor, wait_page(&asked), None).await?;
    Ok(app(&Document::new(&asked.visitor, "Game night", description), shell, asked.has_cookie))
}

pub async fn room(asked: AskedRoom) -> Result<Markup, HttpError> {
    let mut model = wait_page(&asked);
    let AskedRoom { visitor, code, has_cookie, tried } = asked;
    let destination = Destination::Room { code, watch: false };
    if tried == Tried::Right
        && !has_cookie
        && let Ok(Some(mut preview)) = joining::preview(&visitor, &destination).await
    {
        // Guests' names are not for whatever fetches a link's preview.
        preview.absent_guests.clear();
        model = Some(Box::new(NicknamePage::new(visitor.clone(), destination, preview)));
    }
    let (title, line) = (format!("Join room {code}"), links::join_line(&visitor, code));
    let description = "You are invited to play. Tap to join: no account, and nothing to install.";
    let document = Document::new(&visitor, &title, description);
    Ok(app(&document, first_sight(&visitor, model, line).await?, has_cookie))
}
