//! Grids in a browser.

use maud::{Markup, html};

use super::{Accent, Grid, Spots, Tile};
use crate::ui::drawing::tiles;

fn piece(piece: &str) -> Markup {
    html! {
        svg viewBox="0 0 10 10" aria-hidden="true" { @match piece {
            "X" => path d="M2.5 2.5l5 5m0-5l-5 5" {},
            "O" => circle cx="5" cy="5" r="2.8" {},
            _ => text x="5" y="7.2" { (piece) },
        } }
    }
}

fn tile(spots: &Spots, number: usize, grid: &Grid, tile: &Tile) -> Markup {
    let name = grid.name_of(tile);
    let label = match (tile.piece, tile.accent) {
        (Some((piece, _)), _) => format!("{name}, marked {piece}"),
        (None, Accent::Advised) => format!("{name}, wins"),
        (None, _) => name.clone(),
    };
    let accent = match tile.accent {
        Accent::None => "",
        Accent::Newest => "newest",
        Accent::Advised => "advised",
        Accent::Decisive => "decisive",
    };
    let inside = html! {
        small aria-hidden="true" data-name=(name) {}
        @if let Some((it, hue)) = tile.piece { span class=(hue.class()) { (piece(it)) } }
        @else if tile.accent == Accent::Advised { "★" }
    };
    spots.button(number, &label, accent, inside)
}

pub fn grids(spots: &Spots) -> Markup {
    let Some(first) = spots.grids.first() else { return html! {} };
    let grids = html! {
        @for (at, grid) in spots.grids.iter().enumerate() {
            div class={ "grid " (grid.hue.class()) @if grid.is_dead { " dead" } } role="group"
                aria-label={ (grid.title()) @if grid.is_dead { ", dead" } }
            {
                @for (row, tiles) in grid.tiles.chunks(grid.columns).enumerate() { div {
                    @for (column, it) in tiles.iter().enumerate() {
                        (tile(spots, at * grid.tiles.len() + row * grid.columns + column, grid, it))
                    }
                } }
            }
        }
    };
    tiles(first.columns as f32 / first.rows() as f32, grids)
}
