//! Where an arcade's pages are.

use std::{fmt, net::IpAddr, str::FromStr};

use ureq::http::Uri;

use super::serde_as_text;

/// Written as a browser would write it, and with no slash at its end.
#[derive(Clone, Debug, PartialEq)]
pub struct WebAddress {
    pub is_secure: bool,
    /// An IPv6 address has no brackets here.
    pub host: String,
    pub port: u16,
    /// Empty, or such as `/arcade`.
    pub path: String,
}

impl WebAddress {
    pub fn plain(host: impl ToString, port: u16) -> Self {
        Self { is_secure: false, host: host.to_string(), port, path: String::new() }
    }

    /// All but the path.
    pub fn origin(&self) -> String {
        let (scheme, usual_port) = if self.is_secure { ("https", 443) } else { ("http", 80) };
        let port = if self.port == usual_port { String::new() } else { format!(":{}", self.port) };
        match self.host.contains(':') {
            true => format!("{scheme}://[{}]{port}", self.host),
            false => format!("{scheme}://{}{port}", self.host),
        }
    }

    pub fn is_loopback(&self) -> bool {
        self.host == "localhost" || self.host.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    }

    fn read(text: &str) -> Option<Self> {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || ".-_~:[]/".contains(c);
        let uri: Uri = text.parse().ok().filter(|_| text.chars().all(is_plain))?;
        let (is_secure, usual_port) = match &*uri.scheme_str()?.to_ascii_lowercase() {
            "https" => (true, 443),
            "http" => (false, 80),
            _ => return None,
        };
        let host = uri.host().filter(|host| !host.is_empty())?;
        let port = match uri.authority()?.as_str().strip_prefix(host)? {
            "" => usual_port,
            _ => uri.port_u16()?,
        };
        let host = host.trim_matches(['[', ']']).to_ascii_lowercase();
        let parts = uri.path().split('/').filter(|part| !part.is_empty());
        let path = parts.flat_map(|part| ["/", part]).collect();
        Some(Self { is_secure, host, port, path })
    }
}

impl FromStr for WebAddress {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::read(text.trim()).ok_or("expected an address such as https://arcade.example.org")
    }
}

serde_as_text!(WebAddress);

impl fmt::Display for WebAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.origin(), self.path)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_tidied_as_a_browser_would() {
        for (typed, tidy) in [
            (" HTTPS://Arcade.Example.org:443/ ", "https://arcade.example.org"),
            ("http://example.org:8222//Games/arcade/", "http://example.org:8222/Games/arcade"),
            ("http://[::1]:80", "http://[::1]"),
        ] {
            assert_eq!(typed.parse::<WebAddress>().unwrap().to_string(), tidy);
        }
        for bad in
            ["example.org", "ftp://a", "https://", "http://a:99999", "http://u@a", "http://a/?b"]
        {
            assert!(bad.parse::<WebAddress>().is_err(), "{bad}");
        }
    }
}
