//! The commands that make an account, get into one and guard it, at a prompt or in a room. No line
//! carries a password: it is asked for, so that it is hidden, and taken exactly as typed.

use super::{
    Console, Reply, console::Echo, grammar::AccountCommand, json_answers::AnswerJson, json_lines,
    reply::signed_in,
};
use crate::{
    accounts::{CodeKind, LINK_LIFE, NO_ACCOUNT, Proof},
    base::{Refusal, RefusalKind, Secret, refuse},
    hub::{Visitor, account, farewell, passwords, proof},
};

const NEEDS_KEY: &str = "That needs an ssh key: make one with ssh-keygen. \
                         Without one, connect with no command and choose a password";

impl AccountCommand {
    /// Whether someone may use it before an invitation-only arcade has let them in.
    pub fn is_way_in(&self) -> bool {
        matches!(
            self,
            Self::Register { .. } | Self::SignIn { .. } | Self::Link { .. } | Self::Recover { .. }
        )
    }

    pub async fn answer(self, visitor: &Visitor, console: &mut Console) -> Result<Reply, Refusal> {
        let mut dialogue =
            Dialogue { visitor, console, setting: Setting::Command, has_begun: false };
        match self {
            Self::Register { name, invitation } => dialogue.register(&name, invitation).await,
            Self::SignIn { name } => dialogue.sign_in(&name).await,
            Self::Password => dialogue.set_password().await,
            Self::Link { code } if code.is_empty() => dialogue.make_link_code().await,
            Self::Link { code } | Self::Recover { code } => {
                visitor.key().ok_or(NEEDS_KEY)?;
                Ok(signed_in(visitor, redeem(visitor, &code.join(" ")).await?))
            }
            Self::RecoveryCode => dialogue.make_recovery_code().await,
            Self::RemoveKey { fingerprint } => dialogue.remove_key(&fingerprint).await,
            Self::DeleteAccount { name } => dialogue.delete_account(&name).await,
        }
    }
}

/// `register NAME`, as a room's line. Returns what to tell the player.
pub async fn register_in_room(
    visitor: &Visitor,
    console: &mut Console,
    name: &str,
    json: bool,
) -> Result<Vec<String>, Refusal> {
    // What follows the name may be meant as a password, so it is not repeated.
    if name.contains(char::is_whitespace) {
        refuse!(Invalid: "register takes only a name, with no spaces. It asks for a password if you need one");
    }
    let setting = if json { Setting::JsonRoom } else { Setting::PlainRoom };
    let mut dialogue = Dialogue { visitor, console, setting, has_begun: false };
    let password = dialogue.choose_first_password(name).await?;
    let code = account::register(visitor, name, password, None).await?;
    let welcome = format!(
        "Welcome, {player}. You keep your place and your points.",
        player = visitor.player().name
    );
    Ok(vec![welcome, recovery_advice(visitor, &code)])
}

/// Where a question is put, which decides how it is written.
#[derive(Clone, Copy)]
enum Setting {
    Command,
    PlainRoom,
    JsonRoom,
}

struct Dialogue<'a> {
    visitor: &'a Visitor,
    console: &'a mut Console,
    setting: Setting,
    has_begun: bool,
}

impl Dialogue<'_> {
    async fn ask(&mut self, question: &str) -> Result<String, Refusal> {
        let lead = match std::mem::replace(&mut self.has_begun, true) {
            true => "",
            false if self.console.has_terminal() => "What you type is hidden. ! cancels.\n",
            false => "What you type may show: ssh -t hides it. ! cancels.\n",
        };
        let question = [format!("{lead}{question}")];
        let _ = match self.setting {
            Setting::Command => self.console.print_question(&question[0]).await,
            Setting::PlainRoom => self.console.print(&question).await,
            Setting::JsonRoom => self.console.print(&[json_lines::notice(&question)]).await,
        };
        let line = tokio::select! {
            biased;
            ending = self.visitor.ended() => {
                let why = farewell::explain(self.visitor, &ending.into()).await;
                return Err(why.unwrap_or_default().into());
            }
            line = self.console.read_line(Echo::Hidden) => line?,
        };
        line.filter(|line| line != "!").ok_or_else(|| {
            RefusalKind::Invalid.because("No password was given. Nothing has changed")
        })
    }

    /// Scripts are asked twice too, so that one line too many never becomes the password.
    async fn ask_twice(&mut self, question: &str, again: &str) -> Result<String, Refusal> {
        let password = self.ask(question).await?;
        if password != self.ask(again).await? {
            refuse!(Invalid: "The two passwords differ");
        }
        Ok(password)
    }

    async fn ask_for_proof(&mut self, needed: Option<Proof>) -> Result<Option<String>, Refusal> {
        let question = match needed {
            None => return Ok(None),
            Some(Proof::PasswordOrRecoveryCode) => "Current password, or your recovery code:",
            Some(Proof::RecoveryCode) => "Your recovery code:",
        };
        self.ask(question).await.map(Some)
    }

    fn check_is_guest(&self) -> Result<(), Refusal> {
        let player = self.visitor.player();
        if !player.guest {
            refuse!("You are already signed in as {name}", name = player.name);
        }
        Ok(())
    }

    /// First refuses what it can, so that nobody types a password for nothing.
    async fn choose_first_password(&mut self, name: &str) -> Result<Option<String>, Refusal> {
        if !self.visitor.needs_password() {
            return Ok(None);
        }
        self.check_is_guest()?;
        account::check_name_is_free(self.visitor, name).await?;
        self.ask_twice("Password:", "Password again:").await.map(Some)
    }

    async fn register(&mut self, name: &str, invitation: Option<String>) -> Result<Reply, Refusal> {
        let visitor = self.visitor;
        if invitation.is_none() {
            visitor.check_invited()?;
        }
        // A program that has lost its key must fail, and not wait at a question.
        if !visitor.has_ssh_key() && !self.console.has_terminal() {
            refuse!(Forbidden: "{NEEDS_KEY}");
        }
        let password = self.choose_first_password(name).await?;
        let code =
            account::register(visitor, name, password, invitation.as_deref().map(Secret::typed))
                .await?;
        let name = visitor.player().name;
        let way_in = if visitor.has_ssh_key() {
            "This key is your way in."
        } else {
            "Next time, connect under that name and give the password."
        };
        let text = format!(
            "Welcome, {name}. {way_in}\n{advice}",
            advice = recovery_advice(visitor, &code)
        );
        Ok(Reply::answer(text, AnswerJson::WayIn { name: &name, recovery_code: code.to_string() }))
    }

    async fn sign_in(&mut self, name: &str) -> Result<Reply, Refusal> {
        self.check_is_guest()?;
        let password = self.ask("Password:").await?;
        account::sign_in(self.visitor, name, &password).await?;
        Ok(signed_in(self.visitor, Vec::new()))
    }

    async fn set_password(&mut self) -> Result<Reply, Refusal> {
        if self.visitor.player().guest {
            refuse!("{NO_ACCOUNT}");
        }
        let proof = self.ask_for_proof(proof::needed_without_key(self.visitor).await?).await?;
        let new = self.ask_twice("New password:", "New password again:").await?;
        let text = passwords::set(self.visitor, &new, proof.as_deref()).await?;
        Ok(Reply::answer(text, AnswerJson::HasPassword(true)))
    }

    async fn make_link_code(&mut self) -> Result<Reply, Refusal> {
        let proof = self.ask_for_proof(proof::needed(self.visitor).await?).await?;
        let code = passwords::link_code(self.visitor, proof.as_deref()).await?.to_string();
        let line = format!("{} link {code}", self.visitor.config().address.ssh());
        let minutes = LINK_LIFE.as_secs() / 60;
        let text = format!("Run this on the other machine within {minutes} minutes:\n{line}");
        Ok(Reply::answer(
            text,
            AnswerJson::LinkCode { code, expires_in_seconds: LINK_LIFE.as_secs() },
        ))
    }

    async fn make_recovery_code(&mut self) -> Result<Reply, Refusal> {
        let proof = self.ask_for_proof(proof::needed(self.visitor).await?).await?;
        let code = passwords::new_recovery_code(self.visitor, proof.as_deref()).await?;
        let text = recovery_advice(self.visitor, &code);
        Ok(Reply::answer(text, AnswerJson::RecoveryCode(code.to_string())))
    }

    async fn remove_key(&mut self, fingerprint: &str) -> Result<Reply, Refusal> {
        let proof = self.ask_for_proof(proof::needed(self.visitor).await?).await?;
        account::remove_key(self.visitor, fingerprint, proof.as_deref()).await?;
        Ok(Reply::answer("The key is removed.", AnswerJson::Removed(fingerprint)))
    }

    async fn delete_account(&mut self, name: &str) -> Result<Reply, Refusal> {
        let proof = self.ask_for_proof(proof::needed(self.visitor).await?).await?;
        account::delete(self.visitor, name, proof.as_deref()).await?;
        let text = "Your account and its data have been deleted.";
        Ok(Reply::answer(text, AnswerJson::Deleted(&self.visitor.player().name)))
    }
}

fn recovery_advice(visitor: &Visitor, code: &Secret) -> String {
    let advice = match visitor.has_ssh_key() {
        true => {
            "Keep it safe. It is shown only now, and gets you back in once if you lose your key."
        }
        false => {
            "Keep it safe. It is shown only now, and gets you back in once if you forget your password."
        }
    };
    format!("Your recovery code is {code}\n{advice}")
}

/// Signs in with a link or recovery code. Returns the lines of advice that go with that.
pub async fn redeem(visitor: &Visitor, code: &str) -> Result<Vec<String>, Refusal> {
    let mut advice = Vec::new();
    match account::redeem(visitor, code).await? {
        CodeKind::Link => {}
        CodeKind::Recovery if visitor.has_ssh_key() => advice.push(
            "That recovery code is now spent. The command recovery-code makes a new one.".into(),
        ),
        // They may have no other way back, so they are not left without a code.
        CodeKind::Recovery => advice.extend([
            "That code is now spent.".into(),
            recovery_advice(visitor, &passwords::replace_spent_recovery_code(visitor).await?),
            "It also stands in for a forgotten password. To set a new one, type this outside any room: password".into(),
        ]),
    }
    if account::summary(visitor).await?.is_some_and(|account| !account.has_lasting_way_in()) {
        advice.push("This account has no password, and is easily lost until you set one.".into());
    }
    Ok(advice)
}
