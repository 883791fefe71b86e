//! The lobby: what waits for the player, today, the games by who they are for, and whoever is about.

use maud::{Markup, PreEscaped, html};

use super::{
    buttons::label,
    text::{line, mark},
};
use crate::{
    base::text::capitalised,
    pages::{
        GameEntry, LobbyContents, Page, Panel, PanelEntry, PanelKind, lobby_actions::*,
        rooms::JOIN_BY_CODE, today::NEXT_DAILY,
    },
    render::view::LobbyFocus,
    ui::{KeyAction, keys::TALK},
};

const MOST_ENTRIES: usize = 6;

fn cabinet(at: usize, game: GameEntry, focus: LobbyFocus) -> Markup {
    html! {
        button class=(game.info.hue.class()) name="game" value=(at) data-cursor[focus == LobbyFocus::on_game(at)] {
            b { (game.info.name) }
            svg.emblem viewBox="0 0 60 40" aria-hidden="true" { (PreEscaped(game.info.emblem_svg())) }
            @match game.high_score {
                Some(high) => span.small.high-score { span.gold { "★ " (high.score) } " " bdi { (high.holder) } },
                None => span.small { (game.info.tagline) },
            }
            @if game.playing > 0 { span.small.green { (format!("{count} playing", count = game.playing)) } }
        }
    }
}

fn panel(panel: &Panel, entries: Vec<PanelEntry>, class: &str, has_cursor: bool) -> Markup {
    html! {
        section class={ "panel glance " (class) } {
            h2 { button name="action" value=(panel.action().name) data-cursor[has_cursor] {
                (panel.heading()) @if let Some(remark) = panel.remark() { " " span.small { (remark) } }
            } }
            ul { @for entry in entries { li {
                (mark(entry.mark))
                @for part in &entry.parts { bdi { (line(part)) } " " }
                @if entry.count > 0 { span.green { (format!("{count} playing", count = entry.count)) } }
                @if let Some(company) = &entry.company { bdi.green { (company) } }
            } } }
        }
    }
}

pub fn lobby(page: &Page, lobby: &LobbyContents, focus: LobbyFocus) -> Markup {
    let overview = &lobby.overview;
    let button = |action: KeyAction, label: &str, class: &str| {
        html! { button class=(class) name="action" value=(action.name) data-cursor[focus.action() == Some(action)] { (label) } }
    };
    let in_full = |it: &Panel| panel(it, it.entries(MOST_ENTRIES), "", false);
    let (first, about) =
        ([GAME_NIGHT, JOIN_BY_CODE], lobby.panels(&[PanelKind::People, PanelKind::Rooms]));
    html! {
        @if let Some(game) = &overview.to_continue {
            div.buttons.first-things { (button(CONTINUE, &format!("Continue {game}"), "primary green")) }
        }
        div.panels {
            @for it in lobby.panels(&[PanelKind::News]) { (in_full(&it)) }
            @for it in lobby.panels(&[PanelKind::Today]) {
                (panel(&it, it.brief_entries(MOST_ENTRIES), "dailies", focus.action() == Some(TODAY)))
            }
        }
        div.buttons.first-things {
            @if let Some(game) = overview.next_daily() {
                @let label = format!("Play today's {game}", game = overview.visitor.catalog().name(game));
                (button(NEXT_DAILY, &label, if overview.to_continue.is_none() { "primary gold wide" } else { "wide" }))
            }
            (button(GAME_NIGHT, "Game night", "pink"))
            (button(JOIN_BY_CODE, "Join by code", ""))
        }
        div.shelves { @for (company, games) in lobby.groups() { section {
            h2 { (company.heading()) }
            ul.games aria-label=(company.heading()) { @for &at in games { li { (cabinet(at, lobby.game(at), focus)) } } }
        } } }
        @if !about.is_empty() { div.panels { @for it in &about { (in_full(it)) } } }
        nav.destinations aria-label="More" {
            @for action in MENU.iter().filter(|action| !first.contains(action)) {
                (button(*action, &capitalised(action.label), ""))
            }
            @for offer in page.offers.iter().filter(|offer| ![NEXT_DAILY, TALK].contains(&offer.actions[0])) {
                (button(offer.actions[0], &label(offer), ""))
            }
        }
    }
}
