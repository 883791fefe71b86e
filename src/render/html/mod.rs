//! A page as semantic HTML. `maud` escapes all that is put into it.

mod address;
mod blocks;
mod buttons;
mod finale;
mod form;
mod icons;
mod invitation;
mod list;
mod lobby;
mod regions;
mod room;
mod table;
pub mod taps;
mod text;

pub use self::{
    address::{ROWS_A_PAGE, Root},
    blocks::{blocks, logo},
    regions::{Overlays, Regions, of_match, shell},
    table::table,
    taps::drawing,
};
