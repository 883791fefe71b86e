//! The commands that make an account and get into one, at a prompt or in a room.

use serde_json::json;

use super::Reply;
use crate::{
    accounts::Spent,
    base::{Refusal, Secret},
    hub::Visitor,
};

pub fn recovery_advice(visitor: &Visitor, code: &Secret) -> String {
    let loss = if visitor.has_ssh_key() { "lose your key" } else { "forget your password" };
    format!(
        "Your recovery code is {code}\nKeep it safe. It is shown only now, and gets you back in once if you {loss}."
    )
}

pub async fn register(
    visitor: &Visitor,
    name: &str,
    password: Option<String>,
    invitation: Option<String>,
) -> Result<Reply, Refusal> {
    let code = visitor.register(name, password, invitation.as_deref().map(Secret::typed)).await?;
    let way_in = if visitor.has_ssh_key() {
        "This key is your way in."
    } else if visitor.is_in_browser() {
        "This browser will remember you, and the password gets you in anywhere else."
    } else {
        "Next time, connect under that name and give the password."
    };
    let name = visitor.player().name;
    let text = format!("Welcome, {name}. {way_in}\n{}", recovery_advice(visitor, &code));
    Ok(Reply::answer(text, json!({"name": name, "recovery_code": code.to_string()})))
}

/// Signs in with a link or recovery code. Returns the lines of advice that go with that.
pub async fn redeem(visitor: &Visitor, code: &str) -> Result<Vec<String>, Refusal> {
    let mut advice = Vec::new();
    match visitor.redeem(code).await? {
        Spent::LinkCode => {}
        Spent::RecoveryCode if visitor.has_ssh_key() => advice.push(
            "That recovery code is now spent. The command recovery-code makes a new one.".into(),
        ),
        // They may have no other way back, so they are not left without a code.
        Spent::RecoveryCode => advice.extend([
            "That code is now spent. To set a new password, type this now, outside any room: password NEW".into(),
            recovery_advice(visitor, &visitor.new_recovery_code(None).await?),
        ]),
    }
    if visitor.account().await?.is_some_and(|account| !account.has_lasting_way_in()) {
        advice.push("This account has no password, and is easily lost until you set one.".into());
    }
    Ok(advice)
}
