//! Where a password may be typed, setting one, and making the codes that can stand in for one.

use std::sync::Arc;

use super::Visitor;
use crate::{
    accounts::{Proof, is_browser},
    base::{Refusal, Secret, refuse},
    rooms::{Ending, Session},
    store::Purpose,
};

pub const NO_HTTPS: &str = "This page has no https, so it takes no password";

#[derive(Clone, Copy)]
pub struct PasswordService<'a> {
    pub(super) visitor: &'a Visitor,
}

impl PasswordService<'_> {
    /// False where the network could read one. That goes by the page's own address, which no proxy
    /// changes.
    pub fn are_allowed(self) -> bool {
        let page = self.visitor.web_address.get();
        !self.visitor.is_in_browser() || page.is_some_and(|it| it.is_secure || it.is_loopback())
    }

    pub(super) fn check_allowed(self) -> Result<(), Refusal> {
        if !self.are_allowed() {
            refuse!(Forbidden: "{NO_HTTPS}");
        }
        Ok(())
    }

    /// Whether a name that is taken here comes with a password.
    pub fn are_needed(self) -> bool {
        self.are_allowed() && !self.visitor.has_ssh_key()
    }

    /// What setting the password takes. A session that came by the old one is asked for it again.
    pub async fn proof_to_set(self) -> Result<Option<Proof>, Refusal> {
        self.visitor.proof().needed_without_key().await
    }

    /// Returns what to tell the player.
    pub async fn set_password(
        self,
        new: &str,
        proof: Option<&str>,
    ) -> Result<&'static str, Refusal> {
        self.check_allowed()?;
        self.visitor.proof().check(self.proof_to_set().await?, proof).await?;
        let (hub, own, id, new) = (
            self.visitor.hub.clone(),
            self.visitor.session.clone(),
            self.visitor.id(),
            new.to_owned(),
        );
        let set = async move {
            let replaced = hub.accounts.set_password(id, &new, own.key.clone()).await?;
            if replaced {
                let ending =
                    Ending::Revoked("The password was changed, so you are signed out.".into());
                hub.presence
                    .end(|other| other.belongs_to(id) && is_signed_out(other, &own), ending);
            }
            Ok::<_, Refusal>(replaced)
        };
        // Apart, so that the others are signed out even if the client does not wait.
        let replaced = tokio::spawn(set).await.map_err(|_| "Something went wrong: try again")??;
        Ok(if replaced {
            "Your password is changed. Other browsers and password sessions are signed out."
        } else {
            "Your password is set."
        })
    }

    /// Replaces any earlier one.
    pub async fn new_recovery_code(self, proof: Option<&str>) -> Result<Secret, Refusal> {
        self.visitor.proof().require(proof).await?;
        self.visitor.hub.accounts.new_recovery_code(self.visitor.id()).await
    }

    /// Only for a session that has just signed in with the recovery code, which was its proof.
    pub async fn replace_spent_recovery_code(self) -> Result<Secret, Refusal> {
        self.visitor.hub.accounts.new_recovery_code(self.visitor.id()).await
    }

    pub async fn link_code(self, proof: Option<&str>) -> Result<Secret, Refusal> {
        self.visitor.proof().require(proof).await?;
        self.visitor.hub.accounts.issue(Purpose::Link, Some(self.visitor.id())).await
    }
}

/// Whether a session ends when `changer` changes the password. Those with an ssh key go on.
fn is_signed_out(session: &Session, changer: &Arc<Session>) -> bool {
    match &session.key {
        Some(key) => is_browser(key) && session.key != changer.key,
        None => !std::ptr::eq(session, Arc::as_ptr(changer)),
    }
}
