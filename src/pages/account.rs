//! A player's ways in, and their data.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    Block, Input, Intent, Link, Model, Next, Page, Row, Step, Table, Tone, open,
    prompt::{HandoutPage, Prompt},
    sign_in::{After, agreed, name_prompt, new_password, password, sign_in, use_code},
};
use crate::{
    accounts::{LINK_LIFE, is_browser},
    base::Refusal,
    hub::Visitor,
    store::KeyRow,
};

const HELP: &str = "Any of your ssh keys lets you in, whatever login name you use. A password works \
                    with your own name as the login name. The last way in cannot be removed.\n\n\
                    A link code adds another machine's key. A recovery code does the same after you \
                    have lost every key, so make one now and keep it somewhere safe.";

async fn password_prompt(visitor: &Arc<Visitor>) -> Result<Prompt, Refusal> {
    let mut inputs = new_password();
    let (title, explanation) = if visitor.passwords().needs_old_password().await? {
        inputs.insert(0, password("Current"));
        (
            "Change the password",
            "This signs out other browsers and password sessions. If you have forgotten the \
             current one, give your recovery code in its place.",
        )
    } else if visitor.accounts().account().await?.is_some_and(|account| account.has_password) {
        ("Change the password", "This signs out other browsers and password sessions.")
    } else {
        ("Set a password", "A password lets you in from any machine or browser.")
    };
    Ok(Prompt::new(title, explanation, inputs, visitor, |visitor, typed| async move {
        let (old, new) = typed.split_at(typed.len() - 2);
        let done = visitor
            .passwords()
            .set_password(&agreed(new)?, old.first().map(String::as_str))
            .await?;
        Ok(Step::Done(done.into()))
    }))
}

#[derive(Clone, Copy)]
enum CodeKind {
    Link,
    Recovery,
}

async fn new_code(
    visitor: &Visitor,
    kind: CodeKind,
    password: Option<&str>,
) -> Result<HandoutPage, Refusal> {
    Ok(match kind {
        CodeKind::Link => {
            let (minutes, by_ssh) =
                (LINK_LIFE.as_secs() / 60, visitor.offers_ssh() || !visitor.is_in_browser());
            let explanation = match by_ssh {
                true => format!(
                    "Run this there within {minutes} minutes, or in a browser sign in with its code. It works once."
                ),
                false => format!(
                    "Sign in there with this code, within {minutes} minutes. It works once."
                ),
            };
            let (ssh, code) =
                (visitor.house().address.ssh(), visitor.passwords().link_code(password).await?);
            let text = if by_ssh { format!("{ssh} link {code}") } else { code.to_string() };
            HandoutPage::shown_once("Add another machine", explanation, text)
        }
        CodeKind::Recovery => {
            let explanation =
                "Keep this safe: it is shown only now, works once, and replaces any earlier one.";
            let code = visitor.passwords().new_recovery_code(password).await?;
            HandoutPage::shown_once("Your recovery code", explanation, code.to_string())
        }
    })
}

fn proof_prompt(visitor: &Arc<Visitor>, kind: CodeKind) -> Prompt {
    let explanation = "A code lets its holder into your account, so making one takes the password, or \
                       your recovery code in its place.";
    let with = (visitor.clone(), kind);
    Prompt::new(
        "Give your password",
        explanation,
        vec![password("Password")],
        &with,
        |(visitor, kind), typed| async move {
            Ok(Step::Replace(Box::new(new_code(&visitor, kind, Some(&typed[0])).await?)))
        },
    )
}

fn guests_sign_out_prompt(visitor: &Arc<Visitor>) -> Prompt {
    let explanation = "A guest cannot sign in again, so your games are lost. Type yes to go on.";
    Prompt::new(
        "Sign out",
        explanation,
        vec![Input::new("Sure?", 3)],
        visitor,
        |visitor, typed| async move {
            if typed[0].eq_ignore_ascii_case("yes") {
                visitor.accounts().sign_out().await?;
            }
            Ok(Step::Back)
        },
    )
}

fn key_removal_prompt(visitor: &Arc<Visitor>, fingerprint: &str) -> Prompt {
    let explanation =
        format!("This ends every connection that uses {fingerprint}. Type yes to remove it.");
    let with = (visitor.clone(), fingerprint.to_owned());
    Prompt::new(
        "Remove a key",
        explanation,
        vec![Input::new("Sure?", 3)],
        &with,
        |(visitor, key), typed| async move {
            if !typed[0].eq_ignore_ascii_case("yes") {
                return Ok(Step::Back);
            }
            visitor
                .accounts()
                .remove_key(&key)
                .await
                .map(|()| Step::Done("The key is removed.".into()))
        },
    )
}

fn deletion_prompt(visitor: &Arc<Visitor>) -> Prompt {
    let name = visitor.player().name;
    let explanation =
        format!("Your scores, games and friends go for good. Type {name} to confirm.");
    Prompt::new(
        "Delete everything",
        explanation,
        vec![Input::new("Name", 32)],
        visitor,
        |visitor, typed| async move {
            visitor.accounts().delete_account(&typed[0]).await.map(|()| Step::Stay)
        },
    )
}

enum Item {
    SignOut,
    TakeName,
    SignIn,
    UseCode,
    Password,
    Code(CodeKind),
    /// Its fingerprint.
    Key(String),
    Export,
    Delete,
}

pub struct Account {
    visitor: Arc<Visitor>,
    items: Vec<Item>,
}

impl Account {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { visitor, items: Vec::new() }
    }

    fn key_row(&self, key: &KeyRow) -> Row {
        let is_in_use = self.visitor.key() == Some(&key.fingerprint);
        let which = match (is_in_use, is_browser(&key.fingerprint)) {
            (true, true) => "This one",
            (true, false) => "This key",
            (false, true) => "Browser",
            (false, false) => "Key",
        };
        Row::item(format!("{which:8} {} {}", key.added.day(), key.fingerprint), "remove it")
    }
}

#[async_trait]
impl Model for Account {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let account = self.visitor.accounts().account().await?;
        let about = match &account {
            None => "Guests are not ranked.",
            Some(account) if account.has_lasting_way_in() => "Your ways in, and your data.",
            Some(_) => "Easily lost: set a password.",
        };
        let mut items = vec![
            ("Take a name", Item::TakeName),
            ("Sign in with a password", Item::SignIn),
            ("Sign in with a code", Item::UseCode),
        ];
        if let Some(account) = &account {
            let password =
                if account.has_password { "Change the password" } else { "Set a password" };
            let recovery = if account.has_recovery_code {
                "Replace the recovery code"
            } else {
                "Make a recovery code"
            };
            items = vec![
                (password, Item::Password),
                ("Add another machine", Item::Code(CodeKind::Link)),
                (recovery, Item::Code(CodeKind::Recovery)),
            ];
        }
        items.extend(self.visitor.is_in_browser().then_some(("Sign out", Item::SignOut)));
        items.extend([("Export my data", Item::Export), ("Delete everything", Item::Delete)]);
        let mut rows: Vec<_> = items.iter().map(|(label, _)| Row::item(label, "open")).collect();
        for (row, (_, item)) in rows.iter_mut().zip(&items) {
            row.links.extend(matches!(item, Item::Export).then_some((0, Link::Export)));
        }
        self.items = items.into_iter().map(|(_, item)| item).collect();
        for key in account.iter().flat_map(|account| &account.keys) {
            rows.push(self.key_row(key));
            self.items.push(Item::Key(key.fingerprint.clone()));
        }
        let list = Table::menu(&*self.visitor.player().name, rows);
        Ok(Page::new(
            "Account",
            HELP,
            vec![Block::Text(Tone::Quiet.line(about)), Block::List(list)],
        )
        .at("account"))
    }

    async fn update(&mut self, intent: Intent) -> Next {
        let (visitor, Intent::Choose(row)) = (&self.visitor, intent) else { return Ok(Step::Stay) };
        match &self.items[row] {
            Item::SignIn => open(sign_in(visitor, After::Lobby)),
            Item::UseCode => open(use_code(visitor, After::Lobby)),
            Item::SignOut if visitor.player().guest => open(guests_sign_out_prompt(visitor)),
            Item::SignOut => visitor.accounts().sign_out().await.map(|()| Step::Stay),
            Item::TakeName => open(name_prompt(visitor, After::Lobby)),
            Item::Password => open(password_prompt(visitor).await?),
            Item::Code(kind) if visitor.passwords().needs_password_for_codes().await? => {
                open(proof_prompt(visitor, *kind))
            }
            Item::Code(kind) => open(new_code(visitor, *kind, None).await?),
            Item::Export => {
                let explanation = "This saves everything that is stored about you.";
                open(HandoutPage::new("Export", explanation, visitor.export_line().await?))
            }
            Item::Key(fingerprint) => open(key_removal_prompt(visitor, fingerprint)),
            Item::Delete => open(deletion_prompt(visitor)),
        }
    }
}
