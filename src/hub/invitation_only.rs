//! Whom an invitation-only arcade lets in.

use super::{House, Hub};
use crate::{
    accounts::is_browser,
    base::{Refusal, refuse},
    rooms::{Ending, Notice, Session},
};

impl House {
    pub(super) fn is_admin(&self, session: &Session) -> bool {
        session.key.as_ref().is_some_and(|key| self.admins.contains(key))
    }

    pub(super) fn check_invited(&self, session: &Session) -> Result<(), Refusal> {
        if !self.invitation_only || !session.player().guest || self.is_admin(session) {
            return Ok(());
        }
        let how = if session.key.as_deref().is_some_and(is_browser) {
            "reload this page".into()
        } else {
            format!("run: {} register NAME --invitation CODE", self.address.ssh())
        };
        refuse!(Forbidden: "This arcade is invitation-only. Ask its host for a code, then {how}");
    }
}

impl Hub {
    /// Ends the sessions that only the `old` rules let in. One that was never let in may be busy
    /// signing in, and one that is just starting has yet to be checked.
    pub(super) fn send_away_uninvited(&self, old: &House) {
        let house = self.house();
        for session in self.presence.sessions(|session| session.state().is_identified) {
            if let (Ok(()), Err(why)) = (old.check_invited(&session), house.check_invited(&session))
            {
                session.tell(Notice::Ended(Ending::Interrupted(format!("{why}."))));
            }
        }
    }
}
