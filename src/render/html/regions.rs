//! A live page as named regions, each sent when it changes, and the shell that holds them.

use maud::{Markup, PreEscaped, html};

use super::{
    Root, blocks,
    buttons::label,
    icons::{self, icon},
    lobby::lobby,
    room,
};
use crate::{
    base::text::capitalised,
    hub::Visitor,
    pages::{
        Layout, Offer, Page, Priority, find,
        room_actions::{INVITE, LEAVE, MENU, NO, YES},
    },
    render::view::{PageView, ViewState},
    rooms::Invitation,
    ui::{Drawing, Hue, Keymap, keys::*},
};

/// What goes over any page.
#[derive(Default)]
pub struct Overlays<'a> {
    pub toast: Option<(&'a str, Hue)>,
    pub invitation: Option<&'a Invitation>,
    /// How the player's match stands, while this page covers it.
    pub reminder: Option<&'a str>,
    /// The player's keys, while the help is open.
    pub help: Option<Keymap>,
}

/// Each region's id in the shell, and its content.
pub struct Regions(pub Vec<(&'static str, Markup)>);

pub fn of_match(drawing: Drawing) -> Regions {
    Regions(vec![("above", drawing.above), ("board", drawing.board), ("below", drawing.below)])
}

fn offer(offer: &Offer, class: &str) -> Markup {
    html! {
        button class=(class) name="offer" value=(offer.actions[0].name) data-seen=(offer.label) { (label(offer)) }
    }
}

fn top(view: &PageView, name: &str) -> Markup {
    let page = &view.page;
    let is_room = page.layout.is_room();
    // Where leaving would lose the match, the arcade asks for itself.
    let must_ask = is_room && !view.match_view().is_some_and(|match_view| match_view.is_at_stake());
    let name = Some(name).filter(|_| !is_room && page.layout != Layout::Welcome);
    let small_print = page.title.detail.iter().chain(&page.status).map(String::as_str).chain(name);
    html! {
        @if is_room {
            button.plain name="action" value=(LEAVE.name) aria-label="Leave"
                data-ask=[must_ask.then_some("Leave this room? You can come back to it.")] { (icon(icons::BACK)) }
        } @else if page.can_go_back() {
            button.plain name="action" value=(BACK.name) aria-label="Back"
                data-ask=[page.is_shown_once().then_some("Have you kept this code? It is not shown again.")] { (icon(icons::BACK)) }
        }
        div.heading {
            h1 { @if page.layout == Layout::Lobby { (blocks::logo()) } @else { bdi { (page.title.name) } } }
            p.small { @for (at, part) in small_print.enumerate() { @if at > 0 { " · " } bdi { (part) } } }
        }
        button.plain name="action" value=(HELP.name) aria-label="Help" { (icon(icons::HELP)) }
        @if is_room && page.actions.contains(&MENU) { button.plain name="action" value=(MENU.name) aria-label="Menu" { (icon(icons::MENU)) } }
    }
}

/// What is worth doing now, but for what has a control elsewhere on the page.
fn offers(page: &Page) -> Markup {
    let is_elsewhere = |offer: &Offer| {
        let action = offer.actions[0];
        [YES, NO, INVITE].contains(&action) || page.tabs().any(|tabs| tabs.action == Some(action))
    };
    let timely =
        page.offers.iter().filter(|it| it.priority == Priority::Timely && !is_elsewhere(it));
    let single = timely.filter(|offer| offer.actions.len() == 1);
    let is_replay = page.layout == Layout::Replay;
    html! {
        @if is_replay { div.transport { @for (name, strokes, words) in icons::TRANSPORT {
            button name="action" value=(name) aria-label=(words) title=(words) { (icon(strokes)) }
        } } }
        @for it in single { (offer(it, if it.actions == [CONFIRM] || is_replay { "primary" } else { "" })) }
    }
}

/// What is always at hand, but for what has a control elsewhere on the page.
fn tools(page: &Page) -> Markup {
    let tools = page.offers.iter().filter(|it| it.priority != Priority::Timely);
    html! { @for tool in tools.filter(|it| ![MENU, TALK].contains(&it.actions[0])) { (offer(tool, "")) } }
}

fn reminder(text: &str) -> Markup {
    html! {
        p role="timer" { (text) }
        button.primary name="action" value=(RETURN.name) { "Back to the match" }
    }
}

fn notice(page: &Page, overlays: &Overlays) -> Markup {
    html! {
        @if let Some((text, hue)) = overlays.toast { p class={ "toast " (hue.class()) } { (text) } }
        @if let Some(Invitation { from, to, room }) = overlays.invitation {
            div.question id={ "invitation-" (room) } {
                p { (format!("{name} invites you to {to}.", name = from.name)) }
                button.primary name="action" value=(ACCEPT.name) { "Accept" }
                button name="action" value=(DECLINE.name) { "Decline" }
            }
        }
        @if let Some(question) = find!(page, Question) {
            div.question data-seen=(question) {
                p { (question) }
                button.primary name="offer" value=(YES.name) { "Yes" }
                button name="offer" value=(NO.name) { "No" }
            }
        }
    }
}

fn dialog(view: &PageView, overlays: &Overlays) -> Markup {
    html! {
        @if let Some(keymap) = &overlays.help {
            div.help tabindex="0" role="group" aria-label="Help" {
                h2 { "Help" }
                @for paragraph in view.help().split("\n\n") { p { (paragraph) } }
                div.for-keys {
                    p { (view.controls().advice) }
                    dl { @for (keys, meaning) in view.keys(keymap, true) {
                        dt { kbd { (keys) } } dd { (capitalised(meaning)) }
                    } }
                }
            }
            div.buttons { button.primary name="action" value=(BACK.name) { "Close" } }
        } @else if let Some(question) = view.match_view().and_then(|match_view| match_view.leaving) {
            h2 { (question) }
            div.buttons {
                button name="action" value=(BACK.name) { "Stay" }
                button.primary.red name="action" value=(YES.name) { "Leave" }
            }
        }
    }
}

impl Regions {
    /// All but the match's own.
    pub fn of(view: &PageView, visitor: &Visitor, overlays: &Overlays) -> Self {
        let (page, root) = (&view.page, &Root::of(&visitor.config()));
        let people = find!(page, People).filter(|_| page.layout.has_board_in_front());
        let (body, offers) = match (&view.state, find!(page, Lobby)) {
            (ViewState::Lobby(cursor), Some(contents)) => {
                (lobby(page, contents, cursor.focus), html! {})
            }
            (ViewState::List(cursor), _) => (blocks::live(page, Some(cursor), root), offers(page)),
            _ => (blocks::live(page, None, root), offers(page)),
        };
        let celebration = html! {
            @if find!(page, Celebration).is_some_and(|since| since.elapsed().as_secs() < 3) {
                div.confetti data-sound="win" { @for _ in 0..18 { i {} } }
            }
        };
        Self(vec![
            ("top", top(view, &visitor.player().name)),
            ("page", body),
            ("status", find!(page, Status).map(room::status).unwrap_or_default()),
            ("offers", offers),
            ("tools", tools(page)),
            ("people", people.map(room::people).unwrap_or_default()),
            ("lines", find!(page, Chat).map(room::chat).unwrap_or_default()),
            ("reminder", overlays.reminder.map(reminder).unwrap_or_default()),
            ("notice", notice(page, overlays)),
            ("dialog", dialog(view, overlays)),
            ("celebration", celebration),
        ])
    }
}

/// Holds whichever regions are known before the script runs. `layout` is the body's.
pub fn shell(layout: &str, Regions(regions): &Regions) -> Markup {
    let region =
        |id| PreEscaped(regions.iter().find(|(it, _)| *it == id).map_or("", |(_, it)| &it.0));
    html! {
        div #app data-layout=(layout) {
            header {
                div #top { (region("top")) }
                button #mute.plain data-choice="sound" aria-label="Sounds" { (icon(icons::SOUND)) }
            }
            main {
                div #reminder {}
                div #notices { p #link.toast.orange role="alert" {} div #notice role="status" {} }
                div #stage tabindex="0" {
                    div #page { (region("page")) }
                    div #match { div #above { (region("above")) } div #board { (region("board")) } div #below { (region("below")) } }
                }
                div #status role="status" { (region("status")) }
                div #offers.buttons { (region("offers")) }
                div #told.unseen role="log" {}
            }
            aside aria-label="People and chat" {
                div #sheet {
                    div #people tabindex="0" role="group" aria-label="People" {}
                    div #lines role="log" aria-label="Chat" tabindex="0" {}
                    form #say method="dialog" {
                        input #speech aria-label="Say something" placeholder="Say something" dir="auto"
                            autocomplete="off" enterkeyhint="send";
                        button { "Send" }
                    }
                }
                div #bar {
                    button #chat aria-expanded="false" aria-controls="sheet" {
                        (icon(icons::CHAT)) span.unseen { "Chat: " } span #latest {}
                    }
                    div #tools.buttons {}
                }
            }
            div #celebration aria-hidden="true" {}
            dialog #dialog aria-label="From the arcade" {}
            dialog #ask aria-labelledby="question" {
                h2 #question {}
                form.buttons method="dialog" { button value="no" { "No" } button.primary.red value="yes" { "Yes" } }
            }
            dialog #ended aria-labelledby="why" {
                h2 #why {}
                form.buttons method="dialog" { button.primary { "Play on" } }
            }
        }
    }
}
