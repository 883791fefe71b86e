//! The commands that make an account and get into one, at a prompt or in a room. A command asks
//! for its passwords, since splitting a command line would change them.

use super::{Console, Reply, answers::signed_in, json_answers::Answer};
use crate::{
    accounts::{LINK_LIFE, NO_ACCOUNT, Spent},
    base::{Refusal, RefusalKind, Secret, refuse},
    hub::Visitor,
};

pub const NEEDS_KEY: &str = "That needs an ssh key: make one with ssh-keygen. \
                             Without one, connect with no command and choose a password";

/// A command that may ask for a password.
pub enum Access {
    Register { name: String, invitation: Option<String> },
    SignIn { name: String },
    SetPassword,
    MakeLinkCode,
    MakeRecoveryCode,
}

impl Access {
    pub async fn answer(self, visitor: &Visitor, console: &mut Console) -> Result<Reply, Refusal> {
        let mut dialogue = Dialogue { visitor, console, has_begun: false };
        match self {
            Self::Register { name, invitation } => dialogue.register(&name, invitation).await,
            Self::SignIn { name } => dialogue.sign_in(&name).await,
            Self::SetPassword => dialogue.set_password().await,
            Self::MakeLinkCode => dialogue.make_link_code().await,
            Self::MakeRecoveryCode => dialogue.make_recovery_code().await,
        }
    }
}

struct Dialogue<'a> {
    visitor: &'a Visitor,
    console: &'a mut Console,
    has_begun: bool,
}

impl Dialogue<'_> {
    async fn ask(&mut self, question: &str) -> Result<String, Refusal> {
        let lead = match std::mem::replace(&mut self.has_begun, true) {
            true => "",
            false if self.console.has_terminal() => "What you type is hidden. ! cancels.\n",
            false => "What you type may show: ssh -t hides it. ! cancels.\n",
        };
        let question = format!("{lead}{question}");
        let line = tokio::select! {
            biased;
            ending = self.visitor.ended() => {
                let why = self.visitor.explain(&ending.into()).await;
                return Err(why.unwrap_or_default().into());
            }
            line = self.console.ask_secret(&question) => line?,
        };
        line.filter(|line| line != "!").ok_or_else(|| {
            RefusalKind::Invalid.because("No password was given. Nothing has changed")
        })
    }

    /// Scripts are asked twice too, so that one line too many never becomes the password.
    async fn ask_twice(&mut self, what: &str) -> Result<String, Refusal> {
        let password = self.ask(&format!("{what}:")).await?;
        if password != self.ask(&format!("{what} again:")).await? {
            refuse!(Invalid: "The two passwords differ");
        }
        Ok(password)
    }

    async fn ask_for_proof(&mut self, is_needed: bool) -> Result<Option<String>, Refusal> {
        if !is_needed {
            return Ok(None);
        }
        self.ask("Current password, or your recovery code:").await.map(Some)
    }

    fn check_is_guest(&self) -> Result<(), Refusal> {
        let player = self.visitor.player();
        if !player.guest {
            refuse!("You are already signed in as {}", player.name);
        }
        Ok(())
    }

    /// First refuses what it can, so that nobody types a password for nothing.
    async fn choose_first_password(&mut self, name: &str) -> Result<String, Refusal> {
        // A program that has lost its key must fail, and not wait at a question.
        if !self.console.has_terminal() {
            refuse!(Forbidden: "{NEEDS_KEY}");
        }
        self.check_is_guest()?;
        if !self.visitor.accounts().is_name_free(&name.parse()?).await {
            refuse!("The name {name} is taken");
        }
        self.ask_twice("Password").await
    }

    async fn register(&mut self, name: &str, invitation: Option<String>) -> Result<Reply, Refusal> {
        let visitor = self.visitor;
        if invitation.is_none() {
            visitor.check_invited()?;
        }
        let password = if visitor.has_ssh_key() {
            None
        } else {
            Some(self.choose_first_password(name).await?)
        };
        let code = visitor
            .accounts()
            .register(name, password, invitation.as_deref().map(Secret::typed))
            .await?;
        let name = visitor.player().name;
        let way_in = if visitor.has_ssh_key() {
            "This key is your way in."
        } else {
            "Next time, connect under that name and give the password."
        };
        let text = format!("Welcome, {name}. {way_in}\n{}", recovery_advice(visitor, &code));
        Ok(Reply::answer(text, Answer::WayIn { name: &name, recovery_code: code.to_string() }))
    }

    async fn sign_in(&mut self, name: &str) -> Result<Reply, Refusal> {
        self.check_is_guest()?;
        let password = self.ask("Password:").await?;
        self.visitor.accounts().sign_in(name, &password).await?;
        Ok(signed_in(self.visitor, Vec::new()))
    }

    async fn set_password(&mut self) -> Result<Reply, Refusal> {
        if self.visitor.player().guest {
            refuse!("{NO_ACCOUNT}");
        }
        let proof =
            self.ask_for_proof(self.visitor.passwords().needs_old_password().await?).await?;
        let new = self.ask_twice("New password").await?;
        let text = self.visitor.passwords().set_password(&new, proof.as_deref()).await?;
        Ok(Reply::answer(text, Answer::HasPassword(true)))
    }

    async fn make_link_code(&mut self) -> Result<Reply, Refusal> {
        let proof =
            self.ask_for_proof(self.visitor.passwords().needs_password_for_codes().await?).await?;
        let code = self.visitor.passwords().link_code(proof.as_deref()).await?.to_string();
        let line = format!("{} link {code}", self.visitor.house().address.ssh());
        let minutes = LINK_LIFE.as_secs() / 60;
        let text = format!("Run this on the other machine within {minutes} minutes:\n{line}");
        Ok(Reply::answer(text, Answer::LinkCode { code, expires_in_seconds: LINK_LIFE.as_secs() }))
    }

    async fn make_recovery_code(&mut self) -> Result<Reply, Refusal> {
        let proof =
            self.ask_for_proof(self.visitor.passwords().needs_password_for_codes().await?).await?;
        let code = self.visitor.passwords().new_recovery_code(proof.as_deref()).await?;
        let text = recovery_advice(self.visitor, &code);
        Ok(Reply::answer(text, Answer::RecoveryCode(code.to_string())))
    }
}

pub fn recovery_advice(visitor: &Visitor, code: &Secret) -> String {
    let loss = if visitor.has_ssh_key() { "lose your key" } else { "forget your password" };
    format!(
        "Your recovery code is {code}\nKeep it safe. It is shown only now, and gets you back in once if you {loss}."
    )
}

/// Signs in with a link or recovery code. Returns the lines of advice that go with that.
pub async fn redeem(visitor: &Visitor, code: &str) -> Result<Vec<String>, Refusal> {
    let mut advice = Vec::new();
    match visitor.accounts().redeem(code).await? {
        Spent::LinkCode => {}
        Spent::RecoveryCode if visitor.has_ssh_key() => advice.push(
            "That recovery code is now spent. The command recovery-code makes a new one.".into(),
        ),
        // They may have no other way back, so they are not left without a code.
        Spent::RecoveryCode => advice.extend([
            "That code is now spent.".into(),
            recovery_advice(visitor, &visitor.passwords().replace_spent_recovery_code().await?),
            "It also stands in for a forgotten password. To set a new one, type this outside any room: password".into(),
        ]),
    }
    if visitor.accounts().account().await?.is_some_and(|account| !account.has_lasting_way_in()) {
        advice.push("This account has no password, and is easily lost until you set one.".into());
    }
    Ok(advice)
}
