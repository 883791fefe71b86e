//! One player's full-screen visit: a stack of pages, and the display that shows the top one.

mod browser;
mod cells;
mod chrome;
mod display;
mod help;
mod live;
mod reminder;
mod stack;
#[cfg(test)]
mod tests;
mod visit;

pub use self::{browser::run_in_browser, stack::Entrance, visit::run};
