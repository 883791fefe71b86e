//! The rack in a browser: each column is a button, and a new disc falls down it.

use maud::{Markup, html};

use super::{
    position::{COLUMNS, Column, Position, ROWS, cell},
    rack::Marks,
};
use crate::ui::drawing::tiles;

const COLOURS: [&str; 2] = ["red", "yellow"];

fn column(column: Column, position: Position, marks: &Marks) -> Markup {
    let players = position.by_player();
    let colour_at =
        |row| Some(COLOURS[players.iter().position(|it| it & cell(column.index(), row) != 0)?]);
    let discs: Vec<_> = (0..ROWS).map_while(colour_at).collect();
    let is_advised = marks.advised.contains(&column);
    html! {
        button.advised[is_advised] name="pick" value=(column.index()) data-cursor[marks.cursor == Some(column)]
            aria-label={ "Column " (column) @if !discs.is_empty() { ": " (discs.join(", ")) } }
            aria-disabled=[(marks.cursor.is_none() || discs.len() == ROWS).then_some("true")]
        {
            @for row in 0..ROWS {
                @let is_in = |cells| cells & cell(column.index(), row) != 0;
                span { @if let Some(colour) = discs.get(row) {
                    i.last[is_in(marks.last)].wins[is_in(marks.line)] data-colour=(colour) {}
                } }
            }
        }
    }
}

pub fn rack(position: Position, marks: &Marks) -> Markup {
    let columns = (0..COLUMNS).filter_map(Column::at);
    tiles(
        COLUMNS as f32 / ROWS as f32,
        html! {
            div.rack role="group" aria-label="The rack" { @for it in columns { (column(it, position, marks)) } }
        },
    )
}
