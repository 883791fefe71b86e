//! The account screen, and the prompts that it and the welcome lead to.

use std::sync::Arc;

use async_trait::async_trait;

use super::{
    prompt::{Handout, Prompt},
    screen::{Next, Screen, Step, open, otherwise},
};
use crate::{
    accounts::{LINK_LIFE, LONGEST_PASSWORD, Spent, is_browser},
    base::{Name, Refusal, Secret, refuse},
    hub::{Destination, Visitor},
    store::KeyRow,
    ui::{
        Canvas, Field, Hint, Ink, Menu, Press,
        keys::{CHOOSE, CONFIRM},
    },
};

fn password_fields() -> Vec<(&'static str, Field)> {
    vec![("Password", Field::secret(LONGEST_PASSWORD)), ("Again", Field::secret(LONGEST_PASSWORD))]
}

fn agreed(typed: &[String]) -> Result<String, Refusal> {
    Some(typed[0].clone())
        .filter(|first| *first == typed[1])
        .ok_or_else(|| "The two passwords differ".into())
}

/// Where a guest goes once they have an account.
#[derive(Clone)]
pub enum After {
    Lobby,
    /// To the screen that opened the prompt.
    Back,
    Go(Destination),
}

fn greet(visitor: &Visitor, more: &str, after: After) -> Next {
    let greeting = format!("Welcome, {}.{more}", visitor.player().name);
    Ok(match after {
        After::Lobby => Step::Home(Some(greeting)),
        After::Back => Step::Done(greeting),
        After::Go(destination) => Step::Go(destination),
    })
}

/// Shows a new account its recovery code, and then greets it.
fn hand_out(visitor: &Visitor, code: &Secret, after: After) -> Result<Box<dyn Screen>, Refusal> {
    let explanation =
        "It gets you back in once, if all else is lost. Keep it safe: it is shown only now.";
    let handout = Handout::new("Your recovery code", explanation, code.to_string());
    Ok(Box::new(handout.followed_by(greet(visitor, "", after)?)))
}

/// `show` is how the next screen is put up: the recovery code, or first the prompt for a password.
pub async fn take_name(
    visitor: Arc<Visitor>,
    name: String,
    after: After,
    show: fn(Box<dyn Screen>) -> Step,
) -> Next {
    if visitor.has_ssh_key() {
        let code = visitor.register(&name, None, None).await?;
        return hand_out(&visitor, &code, after).map(show);
    }
    if !visitor.is_name_free(&name.parse()?).await {
        refuse!("The name {name} is taken");
    }
    let explanation = if visitor.is_in_browser() {
        "This browser will remember you. The password gets you in anywhere else.".into()
    } else {
        let line = visitor.house().address.ssh_as(name.trim());
        format!("Next time, connect with {line} and give this password.")
    };
    Ok(show(Box::new(Prompt::new(
        "Choose a password",
        explanation,
        password_fields(),
        &(visitor, name, after),
        |(visitor, name, after), typed| async move {
            let code = visitor.register(&name, Some(agreed(&typed)?), None).await?;
            hand_out(&visitor, &code, after).map(Step::Replace)
        },
    ))))
}

pub fn name_prompt(visitor: &Arc<Visitor>, after: After) -> Prompt {
    let explanation = "3 to 16 letters, digits, _ or -. You keep your results and your points.";
    let mut field = Field::new(32);
    if let Some(nickname) = visitor.player().nickname() {
        field = field.suggesting(nickname.as_str());
    }
    Prompt::new(
        "Take a name",
        explanation,
        vec![("Name", field)],
        &(visitor.clone(), after),
        |(visitor, after), typed| take_name(visitor, typed[0].clone(), after, Step::Replace),
    )
}

pub fn sign_in(visitor: &Arc<Visitor>, after: After) -> Prompt {
    let fields =
        vec![("Name", Field::new(Name::LONGEST)), ("Password", Field::secret(LONGEST_PASSWORD))];
    let explanation = if visitor.is_in_browser() {
        "This browser will remember you."
    } else {
        "If you came with an ssh key, it is added to the account."
    };
    Prompt::new(
        "Sign in",
        explanation,
        fields,
        &(visitor.clone(), after),
        |(visitor, after), typed| async move {
            visitor.sign_in(&typed[0], &typed[1]).await?;
            greet(&visitor, "", after)
        },
    )
}

pub fn use_code(visitor: &Arc<Visitor>, after: After) -> Prompt {
    let explanation =
        "A link code from the Account screen on another machine, or your recovery code.";
    Prompt::new(
        "Sign in with a code",
        explanation,
        vec![("Code", Field::for_code())],
        &(visitor.clone(), after),
        |(visitor, after), typed| async move {
            let spent = visitor.redeem(&typed[0]).await?;
            let has_way_in = visitor.account().await?.is_some_and(|it| it.has_lasting_way_in());
            let needs_password = match spent {
                Spent::LinkCode => visitor.key().is_none() || !has_way_in,
                Spent::RecoveryCode => !visitor.has_ssh_key(),
            };
            let advice = if needs_password { " Set a password under Account now." } else { "" };
            let next = greet(&visitor, advice, after)?;
            if spent == Spent::LinkCode {
                return Ok(next);
            }
            let explanation = "That code is now spent. Here is a new one, which also stands in for a forgotten \
                 password. Keep it safe: it is shown only now.";
            let handout = Handout::new(
                "Your new recovery code",
                explanation,
                visitor.replace_spent_recovery_code().await?.to_string(),
            );
            Ok(Step::Replace(Box::new(handout.followed_by(next))))
        },
    )
}

pub fn use_invitation(visitor: &Arc<Visitor>) -> Prompt {
    let mut fields = vec![("Code", Field::for_code()), ("Name", Field::new(Name::LONGEST))];
    fields.extend(password_fields());
    let explanation = "The host's code, and the name and password that you would like.";
    Prompt::new("Use an invitation", explanation, fields, visitor, |visitor, typed| async move {
        let invitation = Some(Secret::typed(&typed[0]));
        let code = visitor.register(&typed[1], Some(agreed(&typed[2..])?), invitation).await?;
        hand_out(&visitor, &code, After::Lobby).map(Step::Replace)
    })
}

async fn password_prompt(visitor: &Arc<Visitor>) -> Result<Prompt, Refusal> {
    let mut fields = password_fields();
    let (title, explanation) = if visitor.needs_old_password().await? {
        fields.insert(0, ("Current", Field::secret(LONGEST_PASSWORD)));
        (
            "Change the password",
            "This signs out other browsers and password sessions. If you have forgotten the \
             current one, give your recovery code in its place.",
        )
    } else if visitor.account().await?.is_some_and(|account| account.has_password) {
        ("Change the password", "This signs out other browsers and password sessions.")
    } else {
        ("Set a password", "A password lets you in from any machine or browser.")
    };
    Ok(Prompt::new(title, explanation, fields, visitor, |visitor, typed| async move {
        let (old, new) = typed.split_at(typed.len() - 2);
        let done = visitor.set_password(&agreed(new)?, old.first().map(String::as_str)).await?;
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
) -> Result<Handout, Refusal> {
    Ok(match kind {
        CodeKind::Link => {
            let explanation = format!(
                "Run this there within {} minutes, or in a browser sign in with its code. It works once.",
                LINK_LIFE.as_secs() / 60
            );
            let (ssh, code) = (visitor.house().address.ssh(), visitor.link_code(password).await?);
            Handout::new("Add another machine", explanation, format!("{ssh} link {code}"))
        }
        CodeKind::Recovery => {
            let explanation =
                "Keep this safe: it is shown only now, works once, and replaces any earlier one.";
            let code = visitor.new_recovery_code(password).await?;
            Handout::new("Your recovery code", explanation, code.to_string())
        }
    })
}

#[derive(Clone)]
enum Item {
    SignOut,
    TakeName,
    SignIn,
    UseCode,
    Password,
    Code(CodeKind),
    Key(KeyRow),
    Export,
    Delete,
}

pub struct AccountScreen {
    visitor: Arc<Visitor>,
    about: &'static str,
    items: Vec<(String, Item)>,
    menu: Menu,
}

impl AccountScreen {
    pub fn new(visitor: Arc<Visitor>) -> Self {
        Self { visitor, about: "", items: Vec::new(), menu: Menu::default() }
    }

    async fn choose(&mut self, item: Item) -> Next {
        let visitor = &self.visitor;
        let confirmation = || vec![("Name", Field::new(32))];
        match item {
            Item::SignIn => open(sign_in(visitor, After::Lobby)),
            Item::UseCode => open(use_code(visitor, After::Lobby)),
            Item::SignOut if visitor.player().guest => {
                let explanation =
                    "A guest cannot sign in again, so your games are lost. Type yes to go on.";
                let fields = vec![("Sure?", Field::new(3))];
                open(Prompt::new(
                    "Sign out",
                    explanation,
                    fields,
                    visitor,
                    |visitor, typed| async move {
                        if typed[0].eq_ignore_ascii_case("yes") {
                            visitor.sign_out().await?;
                        }
                        Ok(Step::Back)
                    },
                ))
            }
            Item::SignOut => visitor.sign_out().await.map(|()| Step::Redraw),
            Item::TakeName => open(name_prompt(visitor, After::Lobby)),
            Item::Password => open(password_prompt(visitor).await?),
            Item::Code(kind) if visitor.needs_password_for_codes().await? => open(Prompt::new(
                "Give your password",
                "A code lets its holder into your account, so making one takes the password, or \
                 your recovery code in its place.",
                vec![("Password", Field::secret(LONGEST_PASSWORD))],
                &(visitor.clone(), kind),
                |(visitor, kind), typed| async move {
                    Ok(Step::Replace(Box::new(new_code(&visitor, kind, Some(&typed[0])).await?)))
                },
            )),
            Item::Code(kind) => open(new_code(visitor, kind, None).await?),
            Item::Export => {
                let explanation = "This saves everything that is stored about you.";
                open(Handout::new("Export", explanation, visitor.export_line().await?))
            }
            Item::Key(key) => {
                let explanation = format!(
                    "This ends every connection that uses {}. Type yes to remove it.",
                    key.fingerprint
                );
                let with = (visitor.clone(), key.fingerprint);
                open(Prompt::new(
                    "Remove a key",
                    explanation,
                    vec![("Sure?", Field::new(3))],
                    &with,
                    |(visitor, key), typed| async move {
                        if !typed[0].eq_ignore_ascii_case("yes") {
                            return Ok(Step::Back);
                        }
                        visitor
                            .remove_key(&key)
                            .await
                            .map(|()| Step::Done("The key is removed.".into()))
                    },
                ))
            }
            Item::Delete => {
                let explanation = format!(
                    "Your scores, games and friends go for good. Type {} to confirm.",
                    visitor.player().name
                );
                open(Prompt::new(
                    "Delete everything",
                    explanation,
                    confirmation(),
                    visitor,
                    |visitor, typed| async move {
                        visitor.delete_account(&typed[0]).await.map(|()| Step::Redraw)
                    },
                ))
            }
        }
    }
}

#[async_trait]
impl Screen for AccountScreen {
    fn title(&self) -> String {
        "Account".into()
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        let player = self.visitor.player();
        let mut stage = canvas.middle(78, self.items.len() as i32 + 6);
        let mut panel = stage.panel(&player.name);
        panel.text(2, 1, self.about, Ink::QUIET);
        let labels: Vec<_> = self.items.iter().map(|(label, _)| label).collect();
        self.menu.draw(&mut panel.rows(3, panel.height - 3), &labels);
    }

    fn hints(&self) -> Vec<Hint> {
        let on_key = matches!(self.items.get(self.menu.at), Some((_, Item::Key(_))));
        vec![CHOOSE, CONFIRM.labelled(if on_key { "remove it" } else { "open" })]
    }

    fn help(&self) -> String {
        "Any of your ssh keys lets you in, whatever login name you use. A password works with your \
         own name as the login name. The last way in cannot be removed.\n\n\
         A link code adds another machine's key. A recovery code does the same after you have lost \
         every key, so make one now and keep it somewhere safe."
            .into()
    }

    async fn press(&mut self, press: Press) -> Next {
        match self.menu.press(press, self.items.len()) {
            Some(chosen) => self.choose(self.items[chosen].1.clone()).await,
            None => otherwise(press),
        }
    }

    async fn refresh(&mut self) -> Next {
        let account = self.visitor.account().await?;
        self.about = match &account {
            None => "Guests are not ranked.",
            Some(account) if account.has_lasting_way_in() => "Your ways in, and your data.",
            Some(_) => "Easily lost: set a password.",
        };
        let mut items = match &account {
            None => vec![
                ("Take a name", Item::TakeName),
                ("Sign in with a password", Item::SignIn),
                ("Sign in with a code", Item::UseCode),
            ],
            Some(account) => vec![
                (
                    if account.has_password { "Change the password" } else { "Set a password" },
                    Item::Password,
                ),
                ("Add another machine", Item::Code(CodeKind::Link)),
                (
                    if account.has_recovery_code {
                        "Replace the recovery code"
                    } else {
                        "Make a recovery code"
                    },
                    Item::Code(CodeKind::Recovery),
                ),
            ],
        };
        items.extend(self.visitor.is_in_browser().then_some(("Sign out", Item::SignOut)));
        items.extend([("Export my data", Item::Export), ("Delete everything", Item::Delete)]);
        self.items = items.into_iter().map(|(label, item)| (label.into(), item)).collect();
        let keys = account.map(|account| account.keys).unwrap_or_default();
        self.items.extend(keys.into_iter().map(|key| {
            let which = match (
                self.visitor.key() == Some(&key.fingerprint),
                is_browser(&key.fingerprint),
            ) {
                (true, true) => "This one",
                (true, false) => "This key",
                (false, true) => "Browser",
                (false, false) => "Key",
            };
            (format!("{which:8} {} {}", key.added.day(), key.fingerprint), Item::Key(key))
        }));
        Ok(Step::Redraw)
    }
}
