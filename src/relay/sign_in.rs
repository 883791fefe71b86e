//! Signs in to a relay in the ways that `ssh` would try without asking its user anything.

use russh::{
    MethodKind,
    client::{AuthResult, Handle, Handler, KeyboardInteractiveAuthResponse},
    keys::PrivateKeyWithHashAlg,
};

use super::{Relay, RelayKind, error::RelayError};

/// A server could send rounds with no question in them for ever.
const MOST_EMPTY_ROUNDS: usize = 4;

/// `kind` is asked only once the relay has answered.
pub async fn sign_in(
    ssh: &mut Handle<impl Handler>,
    relay: &Relay,
    kind: impl Fn() -> RelayKind,
) -> Result<(), RelayError> {
    let user = &relay.via.user;
    let refusal = || match kind() {
        RelayKind::Server => RelayError::ServerRefusesKey(user.clone()),
        _ => RelayError::ServiceRefusesKey,
    };
    let mut result = ssh.authenticate_none(user).await?;
    if may_try(&result, MethodKind::PublicKey) {
        let key = PrivateKeyWithHashAlg::new(relay.key.clone(), None);
        result = ssh.authenticate_publickey(user, key).await?;
    }
    if may_try(&result, MethodKind::KeyboardInteractive) {
        let is_in = answer_no_questions(ssh, user).await;
        return if is_in { Ok(()) } else { Err(refusal()) };
    }
    match result {
        AuthResult::Success => Ok(()),
        // russh reports a hang-up as no methods left. A server's is a refusal: fail2ban counts it.
        AuthResult::Failure { remaining_methods, .. }
            if remaining_methods.is_empty() && kind().is_service() =>
        {
            Err(RelayError::HungUp)
        }
        AuthResult::Failure { .. } => Err(refusal()),
    }
}

fn may_try(result: &AuthResult, method: MethodKind) -> bool {
    match result {
        AuthResult::Success => false,
        AuthResult::Failure { remaining_methods, .. } => remaining_methods.contains(&method),
    }
}

async fn answer_no_questions(ssh: &mut Handle<impl Handler>, user: &str) -> bool {
    let mut response = ssh.authenticate_keyboard_interactive_start(user, None).await;
    for _ in 0..MOST_EMPTY_ROUNDS {
        match response {
            Ok(KeyboardInteractiveAuthResponse::Success) => return true,
            Ok(KeyboardInteractiveAuthResponse::InfoRequest { prompts, .. })
                if prompts.is_empty() =>
            {
                response = ssh.authenticate_keyboard_interactive_respond(Vec::new()).await;
            }
            // Hanging up at this point is a refusal too.
            _ => break,
        }
    }
    false
}
