//! `config/arcade.toml`.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs},
    num::NonZeroU16,
};

use ipnet::IpNet;
use serde::Deserialize;

use crate::{
    base::{Expiry, Limits, WebAddress, text::clean, word_enum},
    games::GamesConfig,
    relay::{Port, Via},
    web,
    webhooks::Webhook,
};

const LARGEST_TERMINAL_SIDE: u32 = 1000;

word_enum! {
    #[derive(Default)]
    pub enum LogLevel {
        Error = "error",
        Warn = "warn",
        #[default]
        Info = "info",
        Debug = "debug",
    }
}

word_enum! {
    #[derive(Default)]
    pub enum Tls {
        #[default]
        Off = "off",
        Acme = "acme",
    }
}

pub fn parse_address(text: &str) -> Result<SocketAddr, String> {
    let text = text.trim();
    let port_only =
        text.trim_start_matches(':').parse().map(|port: u16| (Ipv4Addr::UNSPECIFIED, port).into());
    let resolved =
        port_only.ok().or_else(|| text.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6));
    resolved
        .ok_or_else(|| "expected an address and a port, such as 0.0.0.0:2222 or [::]:2222".into())
}

/// `None` is off.
pub fn parse_web_address(text: &str) -> Result<Option<SocketAddr>, String> {
    if text.trim().eq_ignore_ascii_case("off") {
        return Ok(None);
    }
    let expected = "expected off, or an address and a port, such as 127.0.0.1:8222";
    parse_address(text).map(Some).or(Err(expected.into()))
}

/// Declares a string from the config that is checked, and tidied, as it is read.
macro_rules! checked {
    ($name:ident($inner:ty), $check:expr) => {
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[serde(try_from = "String")]
        pub struct $name(pub $inner);

        impl TryFrom<String> for $name {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                $check(text.trim()).map(Self)
            }
        }
    };
}

checked!(Listen(SocketAddr), parse_address);
checked!(Network(IpNet), |text: &str| {
    let one_address = text.parse::<IpAddr>().map(|address| address.to_canonical().into());
    one_address
        .or(text.parse())
        .or(Err("expected an address or a network, such as 10.0.0.0/8".into()))
});
checked!(HostName(String), |text: &str| {
    let allowed = |c: char| c.is_ascii_alphanumeric() || ".-_:".contains(c);
    let has_port = text.matches(':').count() == 1;
    let good = !text.is_empty() && text.chars().all(allowed) && !has_port && !text.starts_with('-');
    good.then(|| text.to_owned()).ok_or("expected a host name or an address, with no port".into())
});
checked!(WebListen(Option<SocketAddr>), parse_web_address);
checked!(PublicUrl(WebAddress), |text: &str| {
    let url: WebAddress = text.parse()?;
    let clash = "expected a path that is not one of the arcade's own, such as /arcade";
    web::is_usable_prefix(&url.path).then_some(url).ok_or(clash.into())
});
checked!(Email(String), |text: &str| {
    let email = text.trim_start_matches("mailto:");
    let is_good = email.contains('@') && email.chars().all(|c| c.is_ascii_graphic());
    is_good.then(|| email.to_owned()).ok_or("expected an email address".into())
});
checked!(Fingerprint(String), |text: &str| {
    let hash = text.split_once(':').filter(|(kind, _)| kind.eq_ignore_ascii_case("sha256"));
    let fingerprint = hash.map(|(_, hash)| format!("SHA256:{}", hash.trim_end_matches('=')));
    let valid = fingerprint
        .filter(|fingerprint| fingerprint.parse::<russh::keys::ssh_key::Fingerprint>().is_ok());
    let expected =
        "expected a key's fingerprint, as ssh-keygen -l prints it: SHA256: and 43 characters";
    valid.ok_or(expected.into())
});

impl Default for Listen {
    fn default() -> Self {
        Self((Ipv4Addr::UNSPECIFIED, 2222).into())
    }
}

impl Default for WebListen {
    fn default() -> Self {
        Self(Some((Ipv4Addr::LOCALHOST, 8222).into()))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ServerSection {
    pub listen: Listen,
    pub public_host: Option<HostName>,
    pub public_port: Option<NonZeroU16>,
    pub admins: Vec<Fingerprint>,
    pub invitation_only: bool,
    pub proxy_protocol: Vec<Network>,
    pub metrics: Option<Listen>,
    pub log: LogLevel,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WebSection {
    pub listen: WebListen,
    pub public_url: Option<PublicUrl>,
    pub trusted_proxies: Vec<Network>,
    pub tls: Tls,
    /// `None` is Let's Encrypt.
    pub acme_directory: Option<WebAddress>,
    pub acme_contact: Option<Email>,
}

impl WebSection {
    pub fn link(&self) -> Option<&WebAddress> {
        self.public_url.as_ref().map(|url| &url.0)
    }

    /// The link, unless it leads only to this machine.
    pub fn public_link(&self) -> Option<&WebAddress> {
        self.link().filter(|link| !link.is_loopback())
    }

    /// The address that a certificate is to be got for.
    pub fn certified(&self) -> Option<&WebAddress> {
        self.link().filter(|link| {
            self.tls == Tls::Acme && link.is_secure && link.host.parse::<IpAddr>().is_err()
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RelaySection {
    pub via: Option<Via>,
    /// `None` depends on the kind of relay.
    pub ssh_port: Option<Port>,
    /// `None` is 80, or with a certificate the port that it is for.
    pub web_port: Option<Port>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ConfigFile {
    pub server: ServerSection,
    pub web: WebSection,
    pub relay: RelaySection,
    pub limits: Limits,
    pub expiry: Expiry,
    pub games: GamesConfig,
    pub webhooks: Vec<Webhook>,
}

/// TOML allows only `true` and `false`, and people write `True`.
fn fold_boolean(line: &str) -> String {
    let is_boolean = |value: &str| {
        let word = value.split('#').next().unwrap_or_default().trim();
        word.eq_ignore_ascii_case("true") || word.eq_ignore_ascii_case("false")
    };
    match line.split_once('=') {
        Some((key, value)) if is_boolean(value) => {
            format!("{key}={}\n", value.to_ascii_lowercase())
        }
        _ => format!("{line}\n"),
    }
}

/// Faults are logged, and a webhook's address is a secret, even when it is on the wrong line.
fn without_addresses(text: &str) -> String {
    let is_address = |word: &str| {
        word.contains("://")
            || (word.contains('/') && word.contains(char::is_alphabetic) && word.contains('.'))
    };
    let words = text.split(' ').map(|word| if is_address(word) { "(address)" } else { word });
    words.collect::<Vec<_>>().join(" ")
}

/// Gives the line's number, what was expected and what is on the line.
fn describe_fault(text: &str, offset: usize, message: &str) -> String {
    let number = text.as_bytes()[..offset.min(text.len())].split(|&byte| byte == b'\n').count();
    let line = clean(text.lines().nth(number - 1).unwrap_or_default().trim(), 80);
    let message = message
        .replace("a nonzero u32", "a whole number above 0")
        .replace("a nonzero u16", "a port from 1 to 65535");
    if line.split_once('=').is_some_and(|(key, _)| key.trim() == "url") {
        return format!("line {number}: {message}\n    url = (address)");
    }
    let fault = format!("line {number}: {problem}\n    {line}", problem = clean(&message, 1000));
    if line.starts_with("public_url") { fault } else { without_addresses(&fault) }
}

impl ConfigFile {
    pub fn parse(text: &str) -> Result<Self, String> {
        let text: String =
            text.replace("\r\n", "\n").split(['\n', '\r']).map(fold_boolean).collect();
        let config: Self = toml::from_str(&text).map_err(|error| {
            describe_fault(&text, error.span().map_or(0, |span| span.start), error.message())
        })?;
        let Limits { terminal_columns, terminal_rows, .. } = config.limits;
        for (key, side) in
            [("terminal_columns", terminal_columns), ("terminal_rows", terminal_rows)]
        {
            if side.get() > LARGEST_TERMINAL_SIDE {
                let message = format!("expected at most {LARGEST_TERMINAL_SIDE}");
                return Err(describe_fault(&text, text.rfind(key).unwrap_or(0), &message));
            }
        }
        if config.web.tls == Tls::Acme && config.web.certified().is_none() {
            let at = text.lines().position(|line| line.trim_start().starts_with("tls"));
            let offset = text.lines().take(at.unwrap_or(0)).map(|line| line.len() + 1).sum();
            let message = "a certificate needs public_url to be https, and to have a name";
            return Err(describe_fault(&text, offset, message));
        }
        Ok(config)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHIPPED: &str = include_str!("../../config/arcade.toml");

    /// Without the mark before each default. Examples are indented, and so keep theirs.
    fn uncommented() -> String {
        let is_setting = |line: &&str| {
            line.starts_with("[[") || line.split(' ').nth(1).is_some_and(|word| word == "=")
        };
        let lines =
            SHIPPED.lines().map(|it| it.strip_prefix("# ").filter(is_setting).unwrap_or(it));
        lines.collect::<Vec<_>>().join("\n")
    }

    #[test]
    fn the_shipped_file_states_the_defaults() {
        assert_eq!(ConfigFile::parse(SHIPPED), Ok(ConfigFile::default()));
        assert!(uncommented().contains("\n[[games.bingo.halls]]\nname = "));
        assert_eq!(ConfigFile::parse(&uncommented()), Ok(ConfigFile::default()));
    }

    #[test]
    fn line_ends_and_letter_case_do_not_matter() {
        let shouted = uncommented()
            .replace("false", "FALSE")
            .replace("\"info\"", "\" Info\"")
            .replace("\"manual\"", "\"Manual\"");
        for line_end in ["\r\n", "\r"] {
            assert_eq!(
                ConfigFile::parse(&shouted.replace('\n', line_end)),
                Ok(ConfigFile::default())
            );
        }
    }

    #[test]
    fn an_accent_does_not_count_towards_a_halls_name() {
        let hall = |letters| {
            ConfigFile::parse(&format!(
                "[[games.bingo.halls]]\nname = '{}'",
                "e\u{301}".repeat(letters)
            ))
        };
        assert!(hall(20).is_ok() && hall(21).is_err());
    }

    #[test]
    fn a_fault_names_its_line_and_what_is_expected() {
        for (text, line, expected) in [
            ("[server]\nlisen = \"x\"", 2, "expected one of `listen`"),
            ("[server]\n\nlisten = \"nowhere\"", 3, "expected an address and a port"),
            ("[server]\nadmins = [\"ada\"]", 2, "expected a key's fingerprint"),
            ("[server]\npublic_host = \"example.org:22\"", 2, "with no port"),
            ("[server]\nproxy_protocol = [\"10.0.0.0/33\"]", 2, "expected an address or a network"),
            ("[web]\nlisten = \"no\"", 2, "expected off, or an address"),
            ("[web]\npublic_url = \"example.org\"", 2, "such as https://"),
            ("[web]\npublic_url = \"https://a.example/play\"", 2, "not one of the arcade's own"),
            ("[web]\ntls = \"acme\"", 2, "needs public_url"),
            ("[relay]\nvia = \"me@\"", 2, "expected [USER@]HOST[:PORT]"),
            ("[relay]\nssh_port = 70000", 2, "from 0 to 65535"),
            ("[limits]\nconnections = 0", 2, "expected a whole number above 0"),
            ("[limits]\nterminal_rows = 70000", 2, "expected at most 1000"),
            ("[[games.bingo.halls]]\nname = \"A\"\npace = 99", 3, "expected 0.05 to 30"),
            ("[[games.bingo.halls]]\nname = \"A\"\ndaub = \"no\"", 3, "auto, manual"),
            ("[server]\nlog = debug", 2, "quoted"),
        ] {
            let fault = ConfigFile::parse(text).unwrap_err();
            assert!(
                fault.starts_with(&format!("line {line}:")) && fault.contains(expected),
                "{fault}"
            );
        }
    }
}
