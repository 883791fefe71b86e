//! How a host names a relay, and its ports.

use std::{fmt, net::Ipv6Addr, str::FromStr};

use serde::Deserialize;

/// `[USER@]HOST[:PORT]`.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Via {
    pub user: String,
    pub host: String,
    pub port: u16,
}

impl FromStr for Via {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().trim_start_matches("ssh://").trim_end_matches('/');
        let (user, place) = text.rsplit_once('@').unwrap_or(("arcade", text));
        let (host, port) = match place.rsplit_once(':') {
            Some((host, port)) if !place.ends_with(']') && place.parse::<Ipv6Addr>().is_err() => {
                (host, port.parse().unwrap_or(0))
            }
            _ => (place, 22),
        };
        let host = host.trim_matches(['[', ']']).to_ascii_lowercase();
        let is_name = host.starts_with(|c: char| c.is_ascii_alphanumeric())
            && host.chars().all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c));
        let is_user = !user.is_empty() && user.chars().all(|c| c.is_ascii_graphic());
        if !(is_name || host.parse::<Ipv6Addr>().is_ok()) || !is_user || port == 0 {
            return Err("expected [USER@]HOST[:PORT], such as me@relay.example.org");
        }
        Ok(Self { user: user.into(), host, port })
    }
}

impl TryFrom<String> for Via {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

/// The user is left out, since some services take a secret token there.
impl fmt::Display for Via {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.host.contains(':') {
            true => write!(f, "[{}]:{}", self.host, self.port),
            false => write!(f, "{}:{}", self.host, self.port),
        }
    }
}

/// `None` is off, and 0 lets the relay choose.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Port(pub Option<u16>);

impl TryFrom<toml::Value> for Port {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into());
        if text.eq_ignore_ascii_case("off") {
            return Ok(Self(None));
        }
        text.parse()
            .map(|port| Self(Some(port)))
            .or(Err("expected a port from 0 to 65535, or \"off\""))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relay_is_named_as_for_ssh() {
        for (text, user, place) in [
            ("Relay.example.org", "arcade", "relay.example.org:22"),
            (" ssh://me@relay:2200/", "me", "relay:2200"),
            ("a@b@[2001:db8::1]:23", "a@b", "[2001:db8::1]:23"),
            ("2001:db8::1", "arcade", "[2001:db8::1]:22"),
        ] {
            let via: Via = text.parse().unwrap();
            assert_eq!((&*via.user, &*via.to_string()), (user, place));
        }
        for bad in [
            "",
            "me@",
            "@relay",
            "relay:",
            "relay:99999",
            "-oProxy",
            "ssh me@relay",
            "https://relay",
        ] {
            assert!(bad.parse::<Via>().is_err(), "{bad}");
        }
    }
}
