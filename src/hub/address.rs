//! How the outside world reaches this arcade, as lines to paste.

use serde::{Deserialize, Serialize};

use crate::{
    base::{RoomCode, Secret, WebAddress},
    rooms::RoomState,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Address {
    pub host: String,
    pub port: u16,
    /// Whether the host and port are of use only on the arcade's own machine.
    pub is_local: bool,
    /// False if friends can come by the link, and not by ssh.
    pub offers_ssh: bool,
    /// Of the host key that ssh asks about on a first connection.
    pub fingerprint: String,
    pub public_url: Option<WebAddress>,
    /// The links that a relay gave before `public_url`.
    pub former_links: Vec<WebAddress>,
}

impl Address {
    pub(super) fn line(&self, flags: &str, login: Option<&str>) -> String {
        let port = if self.port == 22 { String::new() } else { format!("-p {} ", self.port) };
        let login = login.map(|login| format!("{login}@")).unwrap_or_default();
        format!("ssh {flags}{port}{login}{}", self.host)
    }

    pub fn ssh(&self) -> String {
        self.line("", None)
    }

    pub fn ssh_as(&self, login: &str) -> String {
        self.line("", Some(login))
    }

    /// The link, or else the ssh line.
    pub fn best_way_in(&self) -> String {
        self.page("").unwrap_or_else(|| self.ssh())
    }

    pub fn join_line(&self, code: RoomCode) -> Option<String> {
        self.offers_ssh.then(|| format!("{} join {code}", self.line("-t ", None)))
    }

    pub fn join_link(&self, code: RoomCode) -> Option<String> {
        self.page(&format!("/j/{code}"))
    }

    /// `None` for an arcade with no public web address.
    pub fn page(&self, path: &str) -> Option<String> {
        self.public_url.as_ref().map(|url| format!("{url}{path}"))
    }

    /// Whether a relay has replaced the link that `before` had.
    pub fn has_moved_from(&self, before: &Self) -> bool {
        before.public_url.as_ref().is_some_and(|link| self.former_links.contains(link))
    }

    /// Where a page at that address must move to, if anywhere. Its cookie never leaves https.
    pub fn replacement_of(&self, page: &WebAddress) -> Option<&WebAddress> {
        let link = self.public_url.as_ref().filter(|link| link.is_secure || !page.is_secure)?;
        let is_former = self.former_links.iter().any(|former| former.host == page.host);
        (is_former && page != link).then_some(link)
    }

    pub fn rejoin_line(&self, code: &Secret) -> String {
        format!("{} rejoin {code}", self.line("-t ", Some("guest")))
    }

    /// For someone who has never used ssh.
    pub fn invitation(&self, room: &RoomState) -> String {
        let greeting = match &room.club {
            Some(club) => format!("Come and play at {club}! There is nothing to install."),
            None => "Come and play! There is nothing to install.".into(),
        };
        let steps = self.join_line(room.code).map(|line| self.first_steps(&line));
        match (self.join_link(room.code), steps) {
            (Some(link), Some(steps)) => {
                format!("{greeting} Open\n{link}\nin a browser, or:\n{steps}")
            }
            (Some(link), None) => format!("{greeting} Open\n{link}\nin a browser."),
            (None, Some(steps)) => format!("{greeting}\n{steps}"),
            (None, None) => greeting,
        }
    }

    fn first_steps(&self, line: &str) -> String {
        format!(
            "1. Open a terminal. On Windows it is Terminal or PowerShell in the Start menu, on a Mac \
             Terminal in Applications > Utilities, and on Linux usually Ctrl-Alt-T.\n\
             2. Paste this line, and press Enter:\n\
             {line}\n\
             3. The first time, it asks if you are sure that you want to connect. Type yes if the \
             fingerprint that it shows is:\n\
             {fingerprint}",
            fingerprint = self.fingerprint
        )
    }
}
