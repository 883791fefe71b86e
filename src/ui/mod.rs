//! The arcade's look: inks and themes, a canvas and widgets.

mod action;
mod banner;
mod canvas;
pub mod drawing;
mod field;
pub mod font;
mod ink;
mod keymap;
mod needs;
mod poster;
mod theme;
mod widgets;

pub use action::{Controls, Hint, KeyAction, Press, is_browsers_key, keys};
pub use banner::Banner;
pub use canvas::{Canvas, FrameBuffer, Repaint};
pub use drawing::Drawing;
pub use field::{OVERFLOW, TextField};
pub use font::Lettering;
pub use ink::{Hue, Ink};
pub use keymap::{Keymap, STEERING_PRESETS, is_fixed};
pub use needs::Needs;
pub use poster::POSTER_SIZE;
pub use theme::{Look, Theme};
pub use widgets::{rows_of, shortened, width_of, wrapped};
