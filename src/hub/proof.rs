//! Showing whose an account is, before anything that could take it from them. A cookie does not,
//! or whoever found a browser open would have the account.

use super::Visitor;
use crate::{
    accounts::Proof,
    base::{Refusal, refuse},
};

#[derive(Clone, Copy)]
pub struct ProofService<'a> {
    pub(super) visitor: &'a Visitor,
}

impl ProofService<'_> {
    /// What to ask for. Nothing of a guest, or of a connection that was let in by one of the
    /// account's ssh keys or by its password.
    pub async fn needed(self) -> Result<Option<Proof>, Refusal> {
        if self.visitor.password_of == Some(self.visitor.id()) {
            return Ok(None);
        }
        self.needed_without_key().await
    }

    /// Likewise, but only an ssh key spares the question.
    pub(super) async fn needed_without_key(self) -> Result<Option<Proof>, Refusal> {
        let Some(account) = self.visitor.accounts().account().await? else { return Ok(None) };
        let holds_key = self.visitor.has_ssh_key()
            && account.keys.iter().any(|key| self.visitor.key() == Some(&key.fingerprint));
        let takes_password = account.has_password && self.visitor.passwords().are_allowed();
        let kind = if takes_password { Proof::PasswordOrRecoveryCode } else { Proof::RecoveryCode };
        Ok((!holds_key).then_some(kind))
    }

    /// Refuses unless `given` is what is [needed](Self::needed).
    pub(super) async fn require(self, given: Option<&str>) -> Result<(), Refusal> {
        self.check(self.needed().await?, given).await
    }

    pub(super) async fn check(
        self,
        needed: Option<Proof>,
        given: Option<&str>,
    ) -> Result<(), Refusal> {
        let Some(kind) = needed else { return Ok(()) };
        let Some(given) = given else { refuse!(Forbidden: "That needs your {}", kind.words()) };
        let Visitor { hub, origin, .. } = self.visitor;
        hub.accounts.check_proof(self.visitor.id(), kind, given, *origin).await
    }
}
