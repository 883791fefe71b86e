//! The arcade's look: inks and themes, a canvas, widgets, and what a game's screen must do.

mod banner;
mod canvas;
mod field;
pub mod font;
mod game_screen;
mod ink;
mod menu;
mod theme;
pub mod widgets;

pub use banner::Banner;
pub use canvas::{Canvas, Repaint, Sheet};
pub use field::Field;
pub use game_screen::{GameScreen, Hint, Needs, Response};
pub use ink::{Hue, Ink};
pub use menu::Menu;
pub use theme::{Look, Theme};
