//! Accepts connections, proves who they are, moves their bytes and holds them to the limits.

mod admission;
mod channel;
mod connection;
mod listener;
mod proxy;
mod sign_in;

pub use self::listener::serve;
