//! The boards in a browser.

use maud::{Markup, html};

use super::{
    boards::Marks,
    position::{Grid, Position, Square, letter},
};
use crate::ui::drawing::tiles;

fn cell(square: Square, grid: Grid, marks: Marks, cursor: Option<Square>) -> Markup {
    let (is_marked, is_winning) = (grid.has(square.cell()), marks.winning.contains(&square));
    let state = match (is_marked, is_winning) {
        (true, _) => ", marked",
        (false, true) => ", wins",
        (false, false) => "",
    };
    html! {
        button.marked[is_marked].last[marks.last == Some(square)].kills[grid.killing_cells().has(square.cell())]
            name="pick" value=(square.board() * 9 + square.cell()) aria-label={ (square) (state) } data-name=(square)
            aria-disabled=[(is_marked || grid.is_dead() || cursor.is_none()).then_some("true")]
            data-cursor[cursor == Some(square)]
        {
            @if is_marked { svg viewBox="0 0 10 10" aria-hidden="true" { path d="M2.5 2.5l5 5m0-5l-5 5" {} } }
            @else if is_winning { "★" }
        }
    }
}

/// `cursor` is `None` unless the viewer is to move.
pub fn boards(position: &Position, marks: Marks, cursor: Option<Square>) -> Markup {
    tiles(
        1.0,
        html! {
            @for (board, &grid) in position.0.iter().enumerate() {
                div.notakto.dead[grid.is_dead()] role="group"
                    aria-label={ "Board " (letter(board)) @if grid.is_dead() { ", dead" } }
                {
                    @for square in (0..9).filter_map(|cell| Square::new(board, cell)) {
                        (cell(square, grid, marks, cursor))
                    }
                }
            }
        },
    )
}
