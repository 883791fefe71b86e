//! A room's pages.

pub mod evening;
