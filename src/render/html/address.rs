//! Where a link leads.

use crate::{pages::LinkTarget, scores::Query, store::Period};

/// Of a leaderboard.
pub const ROWS_A_PAGE: u32 = 50;

pub fn board_address(query: &Query, page: u32) -> String {
    let mut address = format!("/leaderboard/{}?board={}", query.game, query.board.id);
    if query.has_periods() && (query.period != Period::All || query.board.daily) {
        address += &format!("&period={}", query.period);
    }
    for (name, value) in &query.filters {
        address += &format!("&{name}={value}");
    }
    if query.bots {
        address += "&bots=true";
    }
    if page > 1 {
        address += &format!("&page={page}");
    }
    address
}

pub fn address(link: &LinkTarget) -> String {
    match link {
        LinkTarget::Player(name) => format!("/u/{name}"),
        LinkTarget::Board(query, rank) => board_address(query, rank.div_ceil(ROWS_A_PAGE)),
        // From `/play/account`, under whatever path the arcade is served.
        LinkTarget::Export => "../export".into(),
        // Likewise from the room's own address.
        LinkTarget::Calendar(room) => format!("{room}/next.ics"),
    }
}
