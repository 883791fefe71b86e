//! What sort of relay it is, by the name that it gives its software.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RelayKind {
    /// A machine's ordinary SSH server. It opens the ports that it is asked for, and prints no link.
    #[default]
    Server,
    /// The one tunnel service that is known by its name to carry ssh beside the web.
    Sish,
    /// Any other tunnel service.
    Service,
}

impl RelayKind {
    /// `id` is the line that an SSH server starts with.
    pub fn of(id: &[u8]) -> Self {
        let id = String::from_utf8_lossy(id);
        let software = id.splitn(3, '-').last().unwrap_or_default();
        if software.starts_with("OpenSSH") || software.starts_with("dropbear") {
            Self::Server
        } else if software.starts_with("sish") {
            Self::Sish
        } else {
            Self::Service
        }
    }

    pub fn is_service(self) -> bool {
        self != Self::Server
    }

    /// A server listens on all its addresses only if this is empty. A service reads it as the name
    /// that is wanted, and expects what `ssh -R` sends when it is given none.
    pub fn bind_address(self) -> &'static str {
        if self.is_service() { "localhost" } else { "" }
    }

    /// The port to ask for if the config sets none. A service may drop the web's forward for a
    /// second one, so an unknown one is not asked. sish only pretends to give a port that is named.
    pub fn usual_ssh_port(self) -> Option<u16> {
        match self {
            Self::Server => Some(2222),
            Self::Sish => Some(0),
            Self::Service => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relay_is_known_by_its_first_line() {
        for (id, kind) in [
            ("SSH-2.0-OpenSSH_9.2p1 Debian-2+deb12u3", RelayKind::Server),
            ("SSH-2.0-OpenSSH_for_Windows_9.5", RelayKind::Server),
            ("SSH-2.0-dropbear_2022.83", RelayKind::Server),
            ("SSH-2.0-sish", RelayKind::Sish),
            ("SSH-2.0-srv.us-1.0", RelayKind::Service),
            ("SSH-2.0-Go", RelayKind::Service),
        ] {
            assert_eq!(RelayKind::of(id.as_bytes()), kind, "{id}");
        }
    }
}
