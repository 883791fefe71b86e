//! Grids in a browser.

use maud::{Markup, html};

use super::{Accent, Card, Grid, Spots, Tile};
use crate::ui::{Hue, drawing::tiles_to_tap};

/// In pixels, of a tile that is tapped.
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

fn class_of(accent: Accent) -> &'static str {
    match accent {
        Accent::None => "",
        Accent::Newest => "newest",
        Accent::Advised => "advised",
        Accent::Decisive => "decisive",
    }
}

fn tile(spots: &Spots, number: usize, grid: &Grid, tile: &Tile) -> Markup {
    let name = grid.name_of(tile);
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
    spots.button(number, &label, class_of(tile.accent), inside)
}

/// A tile of a card.
fn square(spots: &Spots, number: usize, grid: &Grid, tile: &Tile) -> Markup {
    let (name, has_cursor) = (grid.name_of(tile), spots.cursor == Some(number));
    let class = html! {
        (class_of(tile.accent)) @if let Some((_, hue)) = tile.piece { " daubed " (hue.class()) }
    };
    let sign = tile.piece.map(|(sign, _)| sign).filter(|&sign| sign != Tile::DAUB);
    html! {
        @if tile.number.is_none() {
            // The cursor passes over it, so it must take the focus.
            span class=(class) tabindex=[has_cursor.then_some(-1)] data-cursor[has_cursor] {
                @if let Some(sign) = sign { (sign) }
            }
        } @else if spots.cursor.is_some() && grid.is_playable() {
            button class=(class) name="pick" value=(number) aria-pressed=(tile.piece.is_some())
                aria-disabled=[(!spots.is_open(number)).then_some("true")]
                data-sign=[sign] data-cursor[has_cursor] { (name) }
        } @else {
            span class=(class) data-sign=[sign] {
                (name) @if tile.piece.is_some() { i.unseen { " marked" } }
            }
        }
    }
}

/// `first` is the number of its first tile.
fn rows(
    spots: &Spots,
    grid: &Grid,
    first: usize,
    tile: fn(&Spots, usize, &Grid, &Tile) -> Markup,
) -> Markup {
    html! {
        @for (row, tiles) in grid.tiles.chunks(grid.columns).enumerate() { div {
            @for (column, it) in tiles.iter().enumerate() {
                (tile(spots, first + row * grid.columns + column, grid, it))
            }
        } }
    }
}

fn card(spots: &Spots, grid: &Grid, card: &Card, first: usize) -> Markup {
    let hue = if grid.has_won() { Hue::Gold } else { grid.hue };
    html! {
        div class={ "tile-card " (hue.class()) @if card.has_words() { " worded" } }
            data-columns=(grid.columns) lang="en" role="group" aria-label=(card.title)
        {
            @if !card.heads.is_empty() {
                p.heads { @for (head, hue) in card.heads { b class=(hue.class()) { (head) } } }
            }
            (rows(spots, grid, first, square))
            p.footer { bdi { (card.title) } b class=(card.footer.1.class()) { (card.footer.0) } }
        }
    }
}

pub fn grids(spots: &Spots) -> Markup {
    let Some(grid) = spots.grids.first() else { return html! {} };
    let grids = html! {
        @for (at, grid) in spots.grids.iter().enumerate() {
            @let first = at * grid.tiles.len();
            @if let Some(it) = &grid.card { (card(spots, grid, it, first)) } @else {
                div class={ "grid " (grid.hue.class()) @if grid.is_dead { " dead" } } role="group"
                    aria-label={ (grid.title()) @if grid.is_dead { ", dead" } }
                    { (rows(spots, grid, first, tile)) }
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
            let least = spots.cursor.map_or(0, |_| (LEAST_TILE + 2) * grid.columns + 8);
            tiles_to_tap(ratio, least, grids)
        }
    }
}
