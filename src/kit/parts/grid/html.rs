//! Grids in a browser.

use maud::{Markup, html};

use super::{Accent, Card, Grids, Spots, Tile};
use crate::ui::{Hue, drawing::tiles_to_tap};

/// The least width in pixels of a tile that is tapped.
const LEAST_TILE: usize = 32;

fn piece(piece: &str) -> Markup {
    html! {
        svg viewBox="0 0 10 10" aria-hidden="true" { @match piece {
            "X" => path d="M2.5 2.5l5 5m0-5l-5 5" {},
            "O" => circle cx="5" cy="5" r="2.8" {},
            _ => text x="5" y="7.2" { (piece) },
        } }
    }
}

fn tile(spots: &Spots, index: usize, tile: &Tile) -> Markup {
    let name = spots.grid.name_of(tile);
    let label = match (tile.piece, tile.accent) {
        (Some((piece, _)), _) => format!("{name}, marked {piece}"),
        (None, Accent::Advised) => format!("{name}, wins"),
        (None, _) => name.clone(),
    };
    let inside = html! {
        small aria-hidden="true" data-name=(name) {}
        @if let Some((it, hue)) = tile.piece { span class=(hue.class()) { (piece(it)) } }
        @else if tile.accent == Accent::Advised { "★" }
    };
    spots.button(index, &label, tile.accent.word(), inside)
}

/// A tile of a card.
fn square(spots: &Spots, index: usize, tile: &Tile) -> Markup {
    let (name, has_cursor) = (spots.grid.name_of(tile), spots.cursor == Some(index));
    let class = html! {
        (tile.accent.word()) @if let Some((_, hue)) = tile.piece { " daubed " (hue.class()) }
    };
    let sign = tile.piece.map(|(sign, _)| sign).filter(|&sign| sign != Tile::DAUB);
    html! {
        @if tile.number.is_none() {
            // The cursor passes over it, so it must take the focus.
            span class=(class) tabindex=[has_cursor.then_some(-1)] data-cursor[has_cursor] {
                @if let Some(sign) = sign { (sign) }
            }
        } @else if spots.is_own_turn && spots.grid.is_own() && !spots.grid.is_dead {
            button class=(class) name="pick" value=(spots.first + index) aria-pressed=(tile.piece.is_some())
                aria-disabled=[(!spots.is_open(index)).then_some("true")]
                data-sign=[sign] data-cursor[has_cursor] { (name) }
        } @else {
            span class=(class) data-sign=[sign] {
                (name) @if tile.piece.is_some() { i.unseen { " marked" } }
            }
        }
    }
}

fn rows(spots: &Spots, tile: fn(&Spots, usize, &Tile) -> Markup) -> Markup {
    let grid = spots.grid;
    html! {
        @for (row, tiles) in grid.tiles.chunks(grid.columns).enumerate() { div {
            @for (column, it) in tiles.iter().enumerate() {
                (tile(spots, row * grid.columns + column, it))
            }
        } }
    }
}

fn card(spots: &Spots, card: &Card) -> Markup {
    let grid = spots.grid;
    let hue = if grid.has_won() { Hue::Gold } else { grid.hue };
    let [(progress, ink), (end, _)] = card.footer();
    html! {
        div class={ "tile-card " (hue.class()) @if card.has_words() { " worded" } }
            data-columns=(grid.columns) lang=(card.language) translate=[card.has_words().then_some("no")] role="group" aria-label=(card.title)
        {
            @if !card.heads.is_empty() {
                p.heads { @for (head, hue) in card.heads { b class=(hue.class()) { (head) } } }
            }
            (rows(spots, square))
            p.footer { bdi { (card.title) } b class=(ink.class()) { (progress) (end) } }
        }
    }
}

pub fn grids(all: &Grids) -> Markup {
    let Some(grid) = all.grids.first() else { return html! {} };
    let grids = html! {
        @for (at, grid) in all.grids.iter().enumerate() {
            @let spots = &all.spots(at);
            @if let Some(it) = &grid.card { (card(spots, it)) } @else {
                div class={ "grid " (grid.hue.class()) @if grid.is_dead { " dead" } } role="group"
                    aria-label={ (grid.title()) @if grid.is_dead { ", dead" } }
                    { (rows(spots, tile)) }
            }
        }
    };
    let (columns, rows) = (grid.columns as f32, grid.rows() as f32);
    // The gaps, and the rows of a card's heads and footer, are as in the style sheet.
    match &grid.card {
        None => tiles_to_tap(Some(columns / rows), (LEAST_TILE + 3) * grid.columns + 3, grids),
        Some(card) => {
            let trim = if card.heads.is_empty() { 0.7 } else { 1.0 };
            let ratio = (!card.has_words()).then_some(columns / (rows + trim));
            let least = if all.is_own_turn { (LEAST_TILE + 2) * grid.columns + 8 } else { 0 };
            tiles_to_tap(ratio, least, grids)
        }
    }
}
