//! The arcade's look: inks and themes, a canvas and widgets.

mod action;
mod banner;
mod canvas;
pub mod drawing;
mod field;
pub mod font;
mod ink;
mod keymap;
mod menu;
mod needs;
mod tabs;
mod theme;
pub mod widgets;

pub use action::{Controls, Hint, KeyAction, Press, is_browsers_key, keys};
pub use banner::Banner;
pub use canvas::{Canvas, Repaint, Sheet};
pub use drawing::Drawing;
pub use field::{Field, OVERFLOW};
pub use ink::{Hue, Ink};
pub use keymap::{Keymap, STEERING_PRESETS, is_fixed};
pub use menu::Menu;
pub use needs::Needs;
pub use tabs::Tab;
pub use theme::{Look, Theme};
