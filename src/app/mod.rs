//! One player's full-screen visit: a stack of pages, and the surface that shows the top one.

mod browser;
mod cells;
mod chrome;
mod help;
mod live;
mod reminder;
mod stack;
mod surface;
#[cfg(test)]
mod tests;
mod visit;

pub use self::{browser::run_in_browser, stack::Entrance, visit::run};
