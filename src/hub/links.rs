//! The links and ssh lines that one visitor is given, which depend on how they came.

use super::{Visitor, account};
use crate::base::{Refusal, RoomCode};

/// Someone who came with a password is known only by their login name.
fn login(visitor: &Visitor) -> Option<String> {
    let player = visitor.player();
    (!visitor.has_ssh_key() && !player.guest).then(|| player.name.to_string())
}

/// With no public address, the one that this browser came by is the likeliest to work.
pub fn page(visitor: &Visitor, path: &str) -> Option<String> {
    let own = || visitor.web_address.get().map(|address| format!("{address}{path}"));
    visitor.config().address.page(path).or_else(own)
}

pub fn join_link(visitor: &Visitor, code: RoomCode) -> Option<String> {
    page(visitor, &format!("/j/{code}"))
}

/// A browser that came from elsewhere shows that there is a better way in than ssh to loopback.
pub fn offers_ssh(visitor: &Visitor) -> bool {
    let (address, came_by) = (&visitor.config().address, visitor.web_address.get());
    address.offers_ssh && !(address.is_local && came_by.is_some_and(|it| !it.is_loopback()))
}

/// The ssh line that takes a friend to a room.
pub fn join_line(visitor: &Visitor, code: RoomCode) -> Option<String> {
    visitor.config().address.join_line(code).filter(|_| offers_ssh(visitor))
}

/// The link and the line that open a room's display.
pub fn display_lines(visitor: &Visitor, code: RoomCode) -> String {
    let ssh = visitor.config().address.line("-t ", login(visitor).as_deref());
    let line = offers_ssh(visitor).then(|| format!("{ssh} watch {code} --display"));
    page(visitor, &format!("/tv/{code}")).into_iter().chain(line).collect::<Vec<_>>().join("\n")
}

/// The line that takes this player, and not a friend, to a room.
pub fn own_join_line(visitor: &Visitor, code: RoomCode) -> String {
    format!("{} join {code}", visitor.config().address.line("-t ", login(visitor).as_deref()))
}

/// The line that saves a command's answer in a file. A guest with no key has to say who they are.
pub async fn line_to_save(visitor: &Visitor, command: &str, file: &str) -> Result<String, Refusal> {
    let address = &visitor.config().address;
    if visitor.has_ssh_key() || !visitor.player().guest {
        return Ok(format!("{} {command} > {file}", address.line("", login(visitor).as_deref())));
    }
    let code = account::rejoin_code(visitor).await?;
    Ok(format!("{} {command} --rejoin {code} > {file}", address.ssh_as("guest")))
}
