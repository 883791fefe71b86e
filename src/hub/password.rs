//! Setting a password, and making the codes that can stand in for one. A cookie is not enough for
//! either, or whoever found a browser open could take the account.

use std::sync::Arc;

use super::Visitor;
use crate::{
    accounts::is_browser,
    base::{Refusal, Secret, refuse},
    rooms::{Ending, Session},
    store::Purpose,
};

#[derive(Clone, Copy)]
pub struct PasswordService<'a> {
    pub(super) visitor: &'a Visitor,
}

impl PasswordService<'_> {
    /// Whether changing the password takes the old one, or the recovery code in its place.
    pub async fn needs_old_password(self) -> Result<bool, Refusal> {
        let Some(account) = self.visitor.accounts().account().await? else { return Ok(false) };
        let holds_key = self.visitor.has_ssh_key()
            && account.keys.iter().any(|key| self.visitor.key() == Some(&key.fingerprint));
        Ok(account.has_password && !holds_key)
    }

    /// Whether making a link code or a recovery code takes the same proof.
    pub async fn needs_password_for_codes(self) -> Result<bool, Refusal> {
        Ok(!self.visitor.came_by_password && self.needs_old_password().await?)
    }

    async fn check_proof(self, proof: Option<&str>) -> Result<(), Refusal> {
        let Some(proof) = proof else {
            refuse!(Forbidden: "That needs your current password, or your recovery code");
        };
        self.visitor.hub.accounts.check_proof(self.visitor.id(), proof, self.visitor.origin).await
    }

    async fn check_may_make_codes(self, proof: Option<&str>) -> Result<(), Refusal> {
        if self.needs_password_for_codes().await? {
            self.check_proof(proof).await?;
        }
        Ok(())
    }

    /// Returns what to tell the player.
    pub async fn set_password(
        self,
        new: &str,
        proof: Option<&str>,
    ) -> Result<&'static str, Refusal> {
        if self.needs_old_password().await? {
            self.check_proof(proof).await?;
        }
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
        self.check_may_make_codes(proof).await?;
        self.visitor.hub.accounts.new_recovery_code(self.visitor.id()).await
    }

    /// Only for a session that has just signed in with the recovery code, which was its proof.
    pub async fn replace_spent_recovery_code(self) -> Result<Secret, Refusal> {
        self.visitor.hub.accounts.new_recovery_code(self.visitor.id()).await
    }

    pub async fn link_code(self, proof: Option<&str>) -> Result<Secret, Refusal> {
        self.check_may_make_codes(proof).await?;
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
