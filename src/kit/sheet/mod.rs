//! Drawing, for any game that has it.

pub mod pencil;
pub mod picture;
pub mod raster;
