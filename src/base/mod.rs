//! Small values and helpers that every other module shares.

mod appointment;
mod backoff;
mod clock;
mod code;
pub mod files;
pub mod https;
mod keyed_lock;
mod lateness;
mod limits;
mod metrics;
pub mod net;
mod nickname;
mod player;
mod refusal;
pub mod round_trip;
mod spelling;
mod table;
pub mod text;
mod web_address;
mod words;

pub use appointment::{Appointment, Zone};
pub use backoff::Backoff;
pub use clock::{Clock, Day, Month, Timestamp};
pub use code::{RoomCode, Secret};
pub use keyed_lock::KeyedLock;
pub use lateness::Lateness;
pub use limits::{Expiry, LONGEST_LIST, Limits, Origin, daily_quota, list_too_long};
pub use metrics::Metrics;
pub use nickname::{NICKNAME_MARK, Nickname, is_same_name};
pub use player::{Name, Player, PlayerId};
pub(crate) use refusal::refuse;
pub use refusal::{Refusal, RefusalKind};
pub use spelling::Spelling;
pub use table::TextTable;
pub use web_address::WebAddress;
pub(crate) use words::word_enum;
