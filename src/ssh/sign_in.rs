//! Decides who a connection is. Nobody is locked out by someone else having their login name.

use russh::{
    MethodKind, MethodSet,
    keys::{HashAlg, ssh_key::public::KeyData},
    server::Auth,
};

use crate::{
    accounts::Credential,
    base::{Origin, PlayerId, text},
    hub::Hub,
};

pub fn every_method() -> MethodSet {
    [MethodKind::PublicKey, MethodKind::KeyboardInteractive, MethodKind::Password][..].into()
}

pub fn rejection() -> Auth {
    Auth::Reject { proceed_with_methods: Some(every_method()), partial_success: false }
}

pub fn password_prompt(login: &str) -> Auth {
    let prompt = format!(
        "Password for {name} (or just Enter, to play as a guest): ",
        name = text::clean(login, 16)
    );
    Auth::Partial {
        name: "".into(),
        instructions: "".into(),
        prompts: vec![(prompt.into(), false)].into(),
    }
}

pub fn fresh_guest() -> Credential {
    Credential::Guest(PlayerId::random())
}

pub fn asks_to_be_guest(login: &str) -> bool {
    login.eq_ignore_ascii_case("guest")
}

pub fn with_key(login: &str, key: &KeyData) -> Credential {
    if asks_to_be_guest(login) {
        return fresh_guest();
    }
    Credential::Key(key.fingerprint(HashAlg::Sha256).to_string())
}

/// `None` for a wrong password.
pub async fn with_password(
    hub: &Hub,
    login: &str,
    password: &str,
    origin: Origin,
) -> Option<Credential> {
    if password.is_empty() || !hub.accounts().has_password(login).await.ok()? {
        return Some(fresh_guest());
    }
    let checked = hub.accounts().check_password(login, password, origin).await;
    let name = text::clean(login, 16);
    checked
        .inspect_err(|why| tracing::warn!(name, address = %origin, %why, "refused a sign-in"))
        .ok()
}
