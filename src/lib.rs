//! A multi-user terminal arcade that players reach with `ssh`.
//!
//! The product is the `arcade` binary, and [`run`] is all of it. `ARCHITECTURE.md` explains the
//! modules, and which may know of which.

mod accounts;
mod app;
mod audit;
mod base;
mod commands;
mod dispatch;
mod engine;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod games;
mod hub;
mod kit;
mod pages;
mod probe;
mod recap;
mod relay;
mod render;
mod rooms;
mod scores;
mod server;
mod ssh;
mod store;
mod term;
#[cfg(test)]
mod testing;
mod ui;
mod web;
mod webhooks;

pub use server::run;
