//! The lobby: what to do first, the list of games, and its panels.

use maud::{Markup, PreEscaped, html};

use super::{
    buttons::label,
    text::{line, mark},
};
use crate::{
    base::text::capitalised,
    pages::{LobbyContents, Page, Panel, PanelKind, lobby_actions::*, rooms::JOIN_BY_CODE},
    render::view::LobbyFocus,
    ui::{KeyAction, keys::TALK},
};

const MOST_ENTRIES: usize = 6;

fn game_list(lobby: &LobbyContents, focus: LobbyFocus) -> Markup {
    html! {
        ul.games aria-label="Games" { @for at in 0..lobby.game_count() {
            @let game = lobby.game(at);
            li { button class=(game.info.hue.class()) name="game" value=(at) data-cursor[focus == LobbyFocus::Game(at)] {
                svg.emblem viewBox="0 0 60 40" aria-hidden="true" { (PreEscaped(game.info.emblem_svg())) }
                b { (game.info.name) }
                span.small { @if game.playing > 0 { (format!("{count} playing", count = game.playing)) } @else { (game.info.tagline) } }
            } }
        } }
    }
}

fn panel(panel: Panel, focus: LobbyFocus) -> Markup {
    let has_cursor = focus.action() == Some(panel.action());
    html! {
        section.panel.glance {
            h2 { button name="action" value=(panel.action().name) data-cursor[has_cursor] {
                (panel.heading()) @if let Some(remark) = panel.remark() { " " span.small { (remark) } }
            } }
            ul { @for entry in panel.entries(MOST_ENTRIES) { li {
                (mark(entry.mark))
                @for part in &entry.parts { bdi { (line(part)) } " " }
                @if entry.count > 0 { span.green { (format!("{count} playing", count = entry.count)) } }
                @if let Some(company) = &entry.company { bdi.green { (company) } }
            } } }
        }
    }
}

pub fn lobby(page: &Page, lobby: &LobbyContents, focus: LobbyFocus) -> Markup {
    let to_continue = &lobby.overview.to_continue;
    let button = |action: KeyAction, label: &str, class: &str| {
        html! { button class=(class) name="action" value=(action.name) data-cursor[focus.action() == Some(action)] { (label) } }
    };
    let first = [CONTINUE, GAME_NIGHT, JOIN_BY_CODE];
    html! {
        div.buttons.first-things {
            @if let Some(game) = to_continue { (button(CONTINUE, &format!("Continue {game}"), "primary green")) }
            (button(GAME_NIGHT, "Game night", if to_continue.is_none() { "primary pink" } else { "" }))
            (button(JOIN_BY_CODE, "Join by code", ""))
        }
        (game_list(lobby, focus))
        div.panels { @for kind in [PanelKind::Today, PanelKind::People, PanelKind::Rooms] {
            (panel(lobby.panel(kind), focus))
        } }
        nav.destinations aria-label="More" {
            @for action in MENU.iter().filter(|action| !first.contains(action)) {
                (button(*action, &capitalised(action.label), ""))
            }
            @for offer in page.offers.iter().filter(|offer| ![TODAY, TALK].contains(&offer.actions[0])) {
                (button(offer.actions[0], &label(offer), ""))
            }
        }
    }
}
