//! One player's full-screen visit: a stack of pages, and the display that shows the top one.

mod chrome;
mod display;
mod help;
mod stack;
mod status;
#[cfg(test)]
mod tests;
mod visit;

pub use self::{stack::Entrance, visit::run};
