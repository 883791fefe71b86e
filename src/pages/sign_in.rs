//! The prompts by which a guest takes an account, or gets into theirs.

use std::sync::Arc;

use super::{
    InputKind, Model, Step, StepResult, TextInput,
    prompt::{CopyPage, FormPage},
    replace_with,
};
use crate::{
    accounts::{CodeKind, LONGEST_PASSWORD},
    base::{Name, Refusal, Secret},
    hub::{Destination, NO_HTTPS, Visitor, account, passwords},
    term::Key::Char,
    ui::KeyAction,
};

pub const TAKE_NAME: KeyAction =
    KeyAction::new("take-name", &[Char('n')], "take a name", "take a name, to be ranked");

pub(super) fn password(label: &'static str) -> TextInput {
    TextInput::new(label, LONGEST_PASSWORD).of(InputKind::Password)
}

pub(super) fn own_name() -> TextInput {
    TextInput::new("Name", Name::LONGEST).of(InputKind::OwnName)
}

pub(super) fn new_password() -> Vec<TextInput> {
    ["Password", "Again"].map(|label| password(label).of(InputKind::NewPassword)).into()
}

pub(super) fn agreed(typed: &[String]) -> Result<String, Refusal> {
    if typed[0] == typed[1] { Ok(typed[0].clone()) } else { Err("The two passwords differ".into()) }
}

/// Where a guest goes once they have an account.
#[derive(Clone)]
pub enum After {
    Lobby,
    /// To the page that opened the prompt.
    Back,
    Go(Destination),
}

/// A menu's row that leads a guest into their account.
#[derive(Clone, Copy, PartialEq)]
pub enum SignInMethod {
    Password,
    Code,
}

impl SignInMethod {
    pub fn all_for(visitor: &Visitor) -> &'static [Self] {
        if visitor.may_send_password() { &[Self::Password, Self::Code] } else { &[Self::Code] }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Password => "Sign in with a password",
            Self::Code => "Sign in with a code",
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Self::Password => "For an account that you have already.",
            Self::Code => "A link code from another machine, or a recovery code.",
        }
    }

    pub fn prompt(self, visitor: &Arc<Visitor>, after: After) -> FormPage {
        match self {
            Self::Password => sign_in(visitor, after),
            Self::Code => use_code(visitor, after),
        }
    }
}

pub fn greet(visitor: &Visitor, advice: Option<&str>, after: After) -> Step {
    let welcome = format!("Welcome, {name}.", name = visitor.player().name);
    let greeting = advice.map_or(welcome.clone(), |advice| format!("{welcome} {advice}"));
    match after {
        After::Lobby => Step::Home(Some(greeting)),
        After::Back => Step::Done(greeting),
        After::Go(destination) => Step::Go(destination),
    }
}

/// Shows a new account its recovery code, and then greets it.
fn hand_out(visitor: &Visitor, code: &Secret, after: After) -> Box<dyn Model> {
    let explanation = if visitor.may_send_password() {
        "It gets you back in once, if all else is lost. Keep it safe: it is shown only now.".into()
    } else {
        format!(
            "{NO_HTTPS}. This code is all that shows the name is yours: you need it to add another \
             machine, or to get back in. Keep it safe: it is shown only now."
        )
    };
    let copyable = CopyPage::shown_once("Your recovery code", explanation, code.to_string());
    Box::new(copyable.followed_by(greet(visitor, None, after)))
}

/// `show` is how the next page is put up: the recovery code, or first the prompt for a password.
pub async fn take_name(
    visitor: Arc<Visitor>,
    name: String,
    after: After,
    show: fn(Box<dyn Model>) -> Step,
) -> StepResult {
    if !visitor.needs_password() {
        let code = account::register(&visitor, &name, None, None).await?;
        return Ok(show(hand_out(&visitor, &code, after)));
    }
    account::check_name_is_free(&visitor, &name).await?;
    let explanation = if visitor.is_in_browser() {
        "This browser will remember you. The password gets you in anywhere else.".into()
    } else {
        let line = visitor.config().address.ssh_as(name.trim());
        format!("Next time, connect with {line} and give this password.")
    };
    let prompt =
        FormPage::new("Choose a password", explanation, new_password(), |typed| async move {
            let code = account::register(&visitor, &name, Some(agreed(&typed)?), None).await?;
            Ok(Step::Replace(hand_out(&visitor, &code, after)))
        });
    Ok(show(Box::new(prompt)))
}

pub fn name_prompt(visitor: &Arc<Visitor>, after: After) -> FormPage {
    let explanation = "3 to 16 letters, digits, _ or -. You keep your results and your points.";
    let suggestion = visitor.player().nickname().map(|nickname| nickname.as_str().to_owned());
    let visitor = visitor.clone();
    FormPage::new("Take a name", explanation, vec![own_name().suggesting(suggestion)], |typed| {
        take_name(visitor, typed[0].clone(), after, Step::Replace)
    })
}

/// By password, or by code where none may be typed.
pub fn sign_in(visitor: &Arc<Visitor>, after: After) -> FormPage {
    if !visitor.may_send_password() {
        return use_code(visitor, after);
    }
    let (visitor, inputs) = (visitor.clone(), vec![own_name(), password("Password")]);
    let explanation = if visitor.is_in_browser() {
        "This browser will remember you."
    } else {
        "If you came with an ssh key, it is added to the account."
    };
    FormPage::new("Sign in", explanation, inputs, |typed| async move {
        account::sign_in(&visitor, &typed[0], &typed[1]).await?;
        Ok(greet(&visitor, None, after))
    })
}

fn use_code(visitor: &Arc<Visitor>, after: After) -> FormPage {
    let advice = "A link code from the Account screen on another machine, or your recovery code.";
    let explanation =
        if visitor.may_send_password() { advice.into() } else { format!("{advice} {NO_HTTPS}.") };
    let visitor = visitor.clone();
    FormPage::new("Sign in with a code", explanation, vec![TextInput::code()], |typed| async move {
        let spent = account::redeem(&visitor, &typed[0]).await?;
        let has_way_in =
            account::summary(&visitor).await?.is_some_and(|it| it.has_lasting_way_in());
        let needs_password = match spent {
            CodeKind::Link => visitor.key().is_none() || !has_way_in,
            CodeKind::Recovery => !visitor.has_ssh_key(),
        };
        let should_set_one = needs_password && visitor.may_send_password();
        let advice = should_set_one.then_some("Set a password under Account now.");
        let next = greet(&visitor, advice, after);
        if spent == CodeKind::Link {
            return Ok(next);
        }
        let explanation = "That code is now spent. Here is a new one, which also stands in for a forgotten \
                 password. Keep it safe: it is shown only now.";
        let code = passwords::replace_spent_recovery_code(&visitor).await?.to_string();
        let page = CopyPage::shown_once("Your new recovery code", explanation, code);
        replace_with(page.followed_by(next))
    })
}

pub fn use_invitation(visitor: &Arc<Visitor>) -> FormPage {
    let (visitor, mut inputs) = (visitor.clone(), vec![TextInput::code(), own_name()]);
    let explanation = if visitor.needs_password() {
        inputs.extend(new_password());
        "The host's code, and the name and password that you would like.".into()
    } else {
        format!("The host's code, and the name that you would like. {NO_HTTPS}.")
    };
    FormPage::new("Use an invitation", explanation, inputs, |typed| async move {
        let invitation = Some(Secret::typed(&typed[0]));
        let password = (typed.len() > 2).then(|| agreed(&typed[2..])).transpose()?;
        let code = account::register(&visitor, &typed[1], password, invitation).await?;
        Ok(Step::Replace(hand_out(&visitor, &code, After::Lobby)))
    })
}
