//! The addresses on a page.

use crate::{hub::ArcadeConfig, pages::LinkTarget, scores::Query, store::Period};

/// The rows on one web page of a leaderboard.
pub const ROWS_A_PAGE: u32 = 50;

/// The path that the arcade is served under, which is mostly empty.
pub struct Root(String);

impl Root {
    pub fn of(config: &ArcadeConfig) -> Self {
        Self(config.address.public_url.as_ref().map(|url| url.path.clone()).unwrap_or_default())
    }

    /// Every address is made here. `route` begins with a slash.
    pub fn address(&self, route: &str) -> String {
        format!("{}{route}", self.0)
    }

    pub fn leaderboard(&self, query: &Query, page: u32) -> String {
        let mut route = format!("/leaderboard/{}?board={}", query.game, query.board.id);
        if query.has_periods() && (query.period != Period::All || query.board.daily) {
            route += &format!("&period={}", query.period);
        }
        for (name, value) in &query.filters {
            route += &format!("&{name}={value}");
        }
        if query.bots {
            route += "&bots=true";
        }
        if page > 1 {
            route += &format!("&page={page}");
        }
        self.address(&route)
    }

    pub fn link(&self, target: &LinkTarget) -> String {
        match target {
            LinkTarget::Player(name) => self.address(&format!("/u/{name}")),
            LinkTarget::Board(query, rank) => self.leaderboard(query, rank.div_ceil(ROWS_A_PAGE)),
            LinkTarget::Table(..) => self.address("/play/leaderboard"),
            LinkTarget::Export => self.address("/export"),
            LinkTarget::Calendar(room) => self.address(&format!("/j/{room}/next.ics")),
        }
    }
}
