//! Draws a page for each medium.

pub mod html;
pub mod plain;
pub mod recap_file;
pub mod room_lines;
pub mod terminal;
pub mod view;
