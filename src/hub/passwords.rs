//! Setting a password, and making the codes that can stand in for one.

use std::sync::Arc;

use super::{Visitor, proof};
use crate::{
    accounts::is_browser,
    base::{Refusal, Secret},
    rooms::{Session, SessionEnd},
    store::CodePurpose,
};

/// Returns what to tell the player.
pub async fn set(
    visitor: &Visitor,
    new: &str,
    proof: Option<&str>,
) -> Result<&'static str, Refusal> {
    visitor.check_may_send_password()?;
    proof::check(visitor, proof::needed_without_key(visitor).await?, proof).await?;
    let (hub, own, id, new) =
        (visitor.hub.clone(), visitor.session.clone(), visitor.id(), new.to_owned());
    let set = async move {
        let replaced = hub.accounts.set_password(id, &new, own.key.clone()).await?;
        if replaced {
            let ending =
                SessionEnd::Revoked("The password was changed, so you are signed out.".into());
            hub.presence.end(|other| other.belongs_to(id) && is_signed_out(other, &own), ending);
        }
        Ok::<_, Refusal>(replaced)
    };
    // A task of its own, so that the others are signed out even if the client does not wait.
    let replaced = tokio::spawn(set).await.map_err(|_| "Something went wrong: try again")??;
    Ok(if replaced {
        "Your password is changed. Other browsers and password sessions are signed out."
    } else {
        "Your password is set."
    })
}

/// Replaces any earlier recovery code.
pub async fn new_recovery_code(visitor: &Visitor, proof: Option<&str>) -> Result<Secret, Refusal> {
    proof::require(visitor, proof).await?;
    visitor.hub.accounts.new_recovery_code(visitor.id()).await
}

/// Only for a session that has just signed in with the recovery code, which was its proof.
pub async fn replace_spent_recovery_code(visitor: &Visitor) -> Result<Secret, Refusal> {
    visitor.hub.accounts.new_recovery_code(visitor.id()).await
}

pub async fn link_code(visitor: &Visitor, proof: Option<&str>) -> Result<Secret, Refusal> {
    proof::require(visitor, proof).await?;
    visitor.hub.accounts.issue(CodePurpose::Link, Some(visitor.id())).await
}

/// Whether a session ends when `changer` changes the password. Those with an ssh key go on.
fn is_signed_out(session: &Session, changer: &Arc<Session>) -> bool {
    match &session.key {
        Some(key) => is_browser(key) && session.key != changer.key,
        None => !std::ptr::eq(session, Arc::as_ptr(changer)),
    }
}
