//! What the arcade's host has decided, and whom that lets in.

use super::address::Address;
use crate::{
    accounts::is_browser,
    base::{Expiry, Limits, Refusal, refuse},
    rooms::Session,
    ui::Banner,
    webhooks::Webhook,
};

#[derive(Clone, Debug)]
pub struct Banners {
    pub welcome: Banner,
    pub game_over: Banner,
}

#[derive(Clone)]
pub struct ArcadeConfig {
    pub address: Address,
    pub limits: Limits,
    pub expiry: Expiry,
    /// Peers that must send a PROXY header, and are believed.
    pub relays: Vec<ipnet::IpNet>,
    /// Web proxies whose word on a client's address is believed.
    pub proxies: Vec<ipnet::IpNet>,
    pub banners: Banners,
    /// Key fingerprints.
    pub admins: Vec<String>,
    pub invitation_only: bool,
    pub webhooks: Vec<Webhook>,
}

impl ArcadeConfig {
    pub(super) fn is_admin(&self, session: &Session) -> bool {
        session.key.as_ref().is_some_and(|key| self.admins.contains(key))
    }

    pub(super) fn check_invited(&self, session: &Session) -> Result<(), Refusal> {
        if !self.invitation_only || !session.player().guest || self.is_admin(session) {
            return Ok(());
        }
        if session.key.as_deref().is_some_and(is_browser) {
            refuse!(Forbidden: "This arcade is invitation-only. Ask its host for a code, then reload this page");
        }
        let line = format!("{} register NAME --invitation CODE", self.address.ssh());
        refuse!(Forbidden: "This arcade is invitation-only. Ask its host for a code, then run: {line}");
    }
}
