//! What a host can bound. `config/arcade.toml` explains each value.

use std::{
    fmt,
    net::{IpAddr, Ipv6Addr},
    num::NonZeroU32,
    time::Duration,
};

use governor::Quota;
use serde::Deserialize;

use super::{Refusal, RefusalKind};

/// The most bytes in a list for a room's pack, in every medium. A real list would not fit the
/// limits on other lines and pastes.
pub const LONGEST_LIST: usize = 30_000;

pub fn list_too_long() -> Refusal {
    let why =
        format!("That list is over {LONGEST_LIST} bytes, so none of it was taken: add it in parts");
    RefusalKind::Limit.because(why)
}

const fn positive(value: u32) -> NonZeroU32 {
    NonZeroU32::new(value).expect("defaults are positive")
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    pub connections: NonZeroU32,
    pub connections_per_address: NonZeroU32,
    pub exempt_loopback: bool,
    pub handshakes: NonZeroU32,
    pub handshake_seconds: NonZeroU32,
    pub channels_per_connection: NonZeroU32,
    pub new_accounts_per_address_per_day: NonZeroU32,
    pub rooms_per_player: NonZeroU32,
    pub saved_games_per_player: NonZeroU32,
    pub clubs_per_player: NonZeroU32,
    pub challenges_per_day: NonZeroU32,
    pub inputs_per_second: NonZeroU32,
    pub line_bytes: NonZeroU32,
    pub paste_bytes: NonZeroU32,
    pub chat_characters: NonZeroU32,
    pub chat_lines_per_minute: NonZeroU32,
    pub terminal_columns: NonZeroU32,
    pub terminal_rows: NonZeroU32,
    pub idle_seconds: NonZeroU32,
    pub stall_seconds: NonZeroU32,
    pub pages_per_minute: NonZeroU32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: positive(12_000),
            connections_per_address: positive(50),
            exempt_loopback: true,
            handshakes: positive(1_000),
            handshake_seconds: positive(120),
            channels_per_connection: positive(4),
            new_accounts_per_address_per_day: positive(50),
            rooms_per_player: positive(20),
            saved_games_per_player: positive(50),
            clubs_per_player: positive(10),
            challenges_per_day: positive(20),
            inputs_per_second: positive(200),
            line_bytes: positive(4096),
            paste_bytes: positive(4096),
            chat_characters: positive(200),
            chat_lines_per_minute: positive(30),
            terminal_columns: positive(320),
            terminal_rows: positive(120),
            idle_seconds: positive(3600),
            stall_seconds: positive(30),
            pages_per_minute: positive(300),
        }
    }
}

impl Limits {
    pub fn exempts(&self, origin: Origin) -> bool {
        self.exempt_loopback && origin.0.is_loopback()
    }

    pub fn handshake(&self) -> Duration {
        Duration::from_secs(self.handshake_seconds.get().into())
    }

    /// The columns and rows that a screen of this size is drawn at.
    pub fn clamp_size(&self, columns: u32, rows: u32) -> (u16, u16) {
        let side = |asked: u32, most: NonZeroU32| {
            u16::try_from(asked.clamp(1, most.get())).unwrap_or(u16::MAX)
        };
        (side(columns, self.terminal_columns), side(rows, self.terminal_rows))
    }

    pub fn idle(&self) -> Duration {
        Duration::from_secs(self.idle_seconds.get().into())
    }

    pub fn stall(&self) -> Duration {
        Duration::from_secs(self.stall_seconds.get().into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Expiry {
    pub empty_room_days: NonZeroU32,
    pub played_room_days: NonZeroU32,
    pub guest_days: NonZeroU32,
    /// `None` keeps replays for ever.
    pub replay_days: Option<NonZeroU32>,
}

impl Default for Expiry {
    fn default() -> Self {
        Self {
            empty_room_days: positive(7),
            played_room_days: positive(60),
            guest_days: positive(30),
            replay_days: None,
        }
    }
}

/// Where a connection comes from, for limits: an IPv4 address, or an IPv6 /64, since one
/// subscriber holds all of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin(IpAddr);

impl From<IpAddr> for Origin {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(v6) if !v6.is_loopback() => {
                Ipv6Addr::from_bits(v6.to_bits() >> 64 << 64).into()
            }
            other => other,
        })
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Allows a whole day's worth at once, and refills evenly over a day.
pub fn daily_quota(per_day: NonZeroU32) -> Quota {
    let period = Duration::from_hours(24) / per_day.get();
    Quota::with_period(period).expect("a day is long").allow_burst(per_day)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn origin(address: &str) -> Origin {
        address.parse::<IpAddr>().unwrap().into()
    }

    #[test]
    fn ipv6_counts_by_its_64_and_mapped_ipv4_as_ipv4() {
        assert_eq!(origin("2001:db8:0:1::1"), origin("2001:db8:0:1:ffff::2"));
        assert_ne!(origin("2001:db8:0:1::1"), origin("2001:db8:0:2::1"));
        assert_eq!(origin("::ffff:192.0.2.1"), origin("192.0.2.1"));
        assert_ne!(origin("::ffff:192.0.2.1"), origin("::ffff:192.0.2.2"));
    }

    #[test]
    fn only_loopback_is_exempt() {
        let limits = Limits::default();
        assert!(limits.exempts(origin("::1")) && limits.exempts(origin("::ffff:127.0.0.1")));
        assert!(!limits.exempts(origin("192.0.2.1")));
    }
}
