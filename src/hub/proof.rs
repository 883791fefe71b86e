//! Showing whose an account is, before anything that could take it from them. A cookie does not,
//! or whoever found a browser open would have the account.

use super::{Visitor, account};
use crate::{
    accounts::Proof,
    base::{Refusal, refuse},
};

/// What to ask for. Nothing of a guest, or of a connection that was let in by one of the
/// account's ssh keys or by its password.
pub async fn needed(visitor: &Visitor) -> Result<Option<Proof>, Refusal> {
    if visitor.password_of == Some(visitor.id()) {
        return Ok(None);
    }
    needed_without_key(visitor).await
}

/// What setting the password takes. Only an ssh key spares the question, so a session that came by
/// the old password is asked for it again.
pub async fn needed_without_key(visitor: &Visitor) -> Result<Option<Proof>, Refusal> {
    let Some(account) = account::summary(visitor).await? else { return Ok(None) };
    let holds_key = visitor.has_ssh_key()
        && account.keys.iter().any(|key| visitor.key() == Some(&key.fingerprint));
    let takes_password = account.has_password && visitor.may_send_password();
    let kind = if takes_password { Proof::PasswordOrRecoveryCode } else { Proof::RecoveryCode };
    Ok((!holds_key).then_some(kind))
}

/// Refuses unless `given` is what is [needed](needed).
pub(super) async fn require(visitor: &Visitor, given: Option<&str>) -> Result<(), Refusal> {
    check(visitor, needed(visitor).await?, given).await
}

pub(super) async fn check(
    visitor: &Visitor,
    needed: Option<Proof>,
    given: Option<&str>,
) -> Result<(), Refusal> {
    match (needed, given) {
        (None, _) => Ok(()),
        (Some(kind), Some(given)) => {
            visitor.hub.accounts.check_proof(visitor.id(), kind, given, visitor.origin).await
        }
        (Some(Proof::RecoveryCode), None) => refuse!(Forbidden: "That needs your recovery code"),
        (Some(Proof::PasswordOrRecoveryCode), None) => {
            refuse!(Forbidden: "That needs your password or recovery code")
        }
    }
}
