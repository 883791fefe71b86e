//! A player's ways in, and their data.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    Block, DataTable, Intent, LinkTarget, Model, Page, Row, Step, StepResult, TextInput, Tone,
    open,
    prompt::{CopyPage, FormPage},
    replace_with,
    sign_in::{After, SignInMethod, agreed, name_prompt, new_password, password},
};
use crate::{
    accounts::{CodeKind, LINK_LIFE, Proof, is_browser},
    base::Refusal,
    hub::{NO_HTTPS, Visitor, account, links, passwords, proof},
    store::KeyRow,
};

const HELP: &str = "Any of your ssh keys lets you in, whatever login name you use. A password works \
                    with your own name as the login name. The last way in cannot be removed.\n\n\
                    A link code adds another machine's key. A recovery code does the same after you \
                    have lost every key, so make one now and keep it somewhere safe.";

fn proof_input(proof: Proof) -> TextInput {
    match proof {
        Proof::PasswordOrRecoveryCode => password("Password"),
        Proof::RecoveryCode => TextInput::code(),
    }
}

fn with_proof(explanation: &str, proof: Option<Proof>) -> String {
    match proof {
        None => explanation.into(),
        Some(Proof::PasswordOrRecoveryCode) => {
            format!("{explanation} It takes your password, or your recovery code in its place.")
        }
        Some(Proof::RecoveryCode) => format!(
            "{explanation} It takes your recovery code. If that is lost, use an ssh key of yours, or \
             ask the host to reset your access."
        ),
    }
}

async fn password_prompt(visitor: &Arc<Visitor>) -> Result<FormPage, Refusal> {
    let has_one = account::summary(visitor).await?.is_some_and(|account| account.has_password);
    let (title, explanation, proof_field) = if has_one {
        let explanation = "This signs out other browsers and password sessions.";
        ("Change the password", explanation, password("Current"))
    } else {
        ("Set a password", "A password lets you in from any machine or browser.", TextInput::code())
    };
    let proof = proof::needed_without_key(visitor).await?;
    let inputs = proof.map(|_| proof_field).into_iter().chain(new_password()).collect();
    let visitor = visitor.clone();
    Ok(FormPage::new(title, with_proof(explanation, proof), inputs, |typed| async move {
        let (old, new) = typed.split_at(typed.len() - 2);
        let done = passwords::set(&visitor, &agreed(new)?, old.first().map(String::as_str)).await?;
        Ok(Step::Done(done.into()))
    }))
}

async fn new_code(
    visitor: &Visitor,
    kind: CodeKind,
    proof: Option<&str>,
) -> Result<CopyPage, Refusal> {
    Ok(match kind {
        CodeKind::Link => {
            let minutes = LINK_LIFE.as_secs() / 60;
            let code = passwords::link_code(visitor, proof).await?;
            let mut text = code.to_string();
            let explanation = if links::offers_ssh(visitor) || !visitor.is_in_browser() {
                text = format!("{ssh} link {code}", ssh = visitor.config().address.ssh());
                format!(
                    "Run this there within {minutes} minutes, or in a browser sign in with its code. It works once."
                )
            } else {
                format!("Sign in there with this code, within {minutes} minutes. It works once.")
            };
            CopyPage::shown_once("Add another machine", explanation, text)
        }
        CodeKind::Recovery => {
            let explanation =
                "Keep this safe: it is shown only now, works once, and replaces any earlier one.";
            let code = passwords::new_recovery_code(visitor, proof).await?;
            CopyPage::shown_once("Your recovery code", explanation, code.to_string())
        }
    })
}

/// Shows a new code, once the player has given any proof that it takes.
pub async fn ask_for_code(visitor: &Arc<Visitor>, kind: CodeKind) -> StepResult {
    let Some(proof) = proof::needed(visitor).await? else {
        return open(new_code(visitor, kind, None).await?);
    };
    let title = match proof {
        Proof::PasswordOrRecoveryCode => "Give your password",
        Proof::RecoveryCode => "Give your recovery code",
    };
    let explanation = with_proof("A new code lets its holder into your account.", Some(proof));
    let visitor = visitor.clone();
    open(FormPage::new(title, explanation, vec![proof_input(proof)], move |typed| async move {
        replace_with(new_code(&visitor, kind, Some(&typed[0])).await?)
    }))
}

fn sign_out_prompt(visitor: Arc<Visitor>, warning: &str) -> FormPage {
    let explanation = format!("{warning} Type yes to go on.");
    FormPage::new("Sign out", explanation, vec![TextInput::new("Confirm", 3)], |typed| async move {
        if typed[0].eq_ignore_ascii_case("yes") {
            account::sign_out(&visitor).await?;
        }
        Ok(Step::Back)
    })
}

async fn key_removal_prompt(visitor: Arc<Visitor>, key: String) -> Result<FormPage, Refusal> {
    let (title, explanation, done) = if is_browser(&key) {
        let explanation = "This signs it out. Type yes to remove it.".into();
        ("Remove a browser", explanation, "The browser is removed.")
    } else {
        let explanation =
            format!("This ends every connection that uses {key}. Type yes to remove it.");
        ("Remove a key", explanation, "The key is removed.")
    };
    let proof = proof::needed(&visitor).await?;
    let inputs = [TextInput::new("Confirm", 3)].into_iter().chain(proof.map(proof_input)).collect();
    Ok(FormPage::new(title, with_proof(&explanation, proof), inputs, move |typed| async move {
        if !typed[0].eq_ignore_ascii_case("yes") {
            return Ok(Step::Back);
        }
        account::remove_key(&visitor, &key, typed.get(1).map(String::as_str)).await?;
        Ok(Step::Done(done.into()))
    }))
}

async fn deletion_prompt(visitor: Arc<Visitor>) -> Result<FormPage, Refusal> {
    let (name, proof) = (visitor.player().name, proof::needed(&visitor).await?);
    let warning = format!("Your scores, games and friends go for good. Type {name} to confirm.");
    let inputs = [TextInput::new("Name", 32)].into_iter().chain(proof.map(proof_input)).collect();
    Ok(FormPage::new(
        "Delete everything",
        with_proof(&warning, proof),
        inputs,
        |typed| async move {
            account::delete(&visitor, &typed[0], typed.get(1).map(String::as_str)).await?;
            Ok(Step::Stay)
        },
    ))
}

enum Item {
    SignOut,
    TakeName,
    SignIn(SignInMethod),
    Password,
    Code(CodeKind),
    /// Its fingerprint.
    Key(String),
    Export,
    Delete,
}

pub struct AccountPage {
    visitor: Arc<Visitor>,
    items: Vec<Item>,
}

impl AccountPage {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { visitor, items: Vec::new() }
    }

    fn key_row(&self, key: &KeyRow) -> Row {
        let is_in_use = self.visitor.key() == Some(&key.fingerprint);
        let (day, fingerprint) = (key.added.day(), &key.fingerprint);
        let label = match (is_in_use, is_browser(fingerprint)) {
            (true, true) => format!("Remove this browser, added {day}"),
            (false, true) => format!("Remove another browser, added {day}"),
            (true, false) => format!("Remove this key, added {day}: {fingerprint}"),
            (false, false) => format!("Remove a key, added {day}: {fingerprint}"),
        };
        Row { key: Some(fingerprint.clone()), ..Row::item(label, "remove it") }
    }

    async fn sign_out(&self) -> StepResult {
        let warning = match account::summary(&self.visitor).await? {
            None => "A guest cannot sign in again, so your games are lost.",
            Some(account) if !account.has_lasting_way_in() => {
                "You have no password, so you need your recovery code to get back in."
            }
            Some(_) if !self.visitor.may_send_password() => {
                "No password works on this page, so you need a link code or your recovery code to get back in."
            }
            Some(_) => return account::sign_out(&self.visitor).await.map(|()| Step::Stay),
        };
        open(sign_out_prompt(self.visitor.clone(), warning))
    }
}

#[async_trait]
impl Model for AccountPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let account = account::summary(&self.visitor).await?;
        let takes_passwords = self.visitor.may_send_password();
        let about = match &account {
            None => "Guests are not ranked.",
            Some(account) if account.has_lasting_way_in() => "Your ways in, and your data.",
            Some(_) if takes_passwords => "Easily lost: set a password.",
            Some(_) => "Keep your recovery code safe.",
        };
        let about = if takes_passwords { about.into() } else { format!("{about} {NO_HTTPS}.") };
        let mut items = vec![("Take a name", Item::TakeName)];
        let methods = SignInMethod::all_for(&self.visitor);
        items.extend(methods.iter().map(|&method| (method.label(), Item::SignIn(method))));
        if let Some(account) = &account {
            let password =
                if account.has_password { "Change the password" } else { "Set a password" };
            let recovery = match account.has_recovery_code {
                true => "Replace the recovery code",
                false => "Make a recovery code",
            };
            items = Vec::from_iter(takes_passwords.then_some((password, Item::Password)));
            items.push(("Add another machine", Item::Code(CodeKind::Link)));
            items.push((recovery, Item::Code(CodeKind::Recovery)));
        }
        items.extend(self.visitor.is_in_browser().then_some(("Sign out", Item::SignOut)));
        items.extend([("Export my data", Item::Export), ("Delete everything", Item::Delete)]);
        // Where proof is needed, asking for that is the question.
        let voids_code_at_once = account.as_ref().is_some_and(|it| it.has_recovery_code)
            && proof::needed(&self.visitor).await?.is_none();
        let row = |(label, item): &(&str, Item)| {
            let row = Row::item(label, "open");
            match item {
                Item::Export => Row { links: vec![(0, LinkTarget::Export)], ..row },
                Item::Code(CodeKind::Recovery) if voids_code_at_once => row.asking_first(),
                _ => row,
            }
        };
        let mut rows: Vec<_> = items.iter().map(row).collect();
        self.items = items.into_iter().map(|(_, item)| item).collect();
        for key in account.iter().flat_map(|account| &account.keys) {
            rows.push(self.key_row(key));
            self.items.push(Item::Key(key.fingerprint.clone()));
        }
        let list = DataTable::menu(&*self.visitor.player().name, rows);
        let blocks = vec![Block::Text(Tone::Quiet.line(about)), Block::List(list)];
        Ok(Page::new("Account", HELP, blocks).at("account"))
    }

    async fn update(&mut self, intent: Intent) -> StepResult {
        let (visitor, Intent::Choose(row)) = (&self.visitor, intent) else { return Ok(Step::Stay) };
        match &self.items[row] {
            Item::SignIn(way) => open(way.prompt(visitor, After::Lobby)),
            Item::SignOut => self.sign_out().await,
            Item::TakeName => open(name_prompt(visitor, After::Lobby)),
            Item::Password => open(password_prompt(visitor).await?),
            Item::Code(kind) => ask_for_code(visitor, *kind).await,
            Item::Export => {
                let explanation = "This saves everything that is stored about you.";
                open(CopyPage::new(
                    "Export",
                    explanation,
                    links::line_to_save(visitor, "export", "arcade.json").await?,
                ))
            }
            Item::Key(key) if is_browser(key) && visitor.key() == Some(key) => open(
                sign_out_prompt(visitor.clone(), "That is this browser, so you are signed out."),
            ),
            Item::Key(key) => open(key_removal_prompt(visitor.clone(), key.clone()).await?),
            Item::Delete => open(deletion_prompt(visitor.clone()).await?),
        }
    }
}
