//! `admin ...`, for the keys that the config names.

use super::{Reply, json_answers::AnswerJson};
use crate::{
    accounts::INVITATION_LIFE,
    base::{Refusal, Secret, text::counted},
    engine::{MatchId, erased},
    hub::{self, Address, Visitor, admin},
    store::Flag,
};

#[derive(Clone, Debug, clap::Subcommand)]
pub enum AdminCommand {
    /// How the arcade is doing
    Status,
    /// Show a message to everyone online
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// End a player's connections
    Kick { name: String },
    /// Kick a player, and keep them out
    Ban { name: String },
    /// Let a banned player back in
    Unban { name: String },
    /// Stop a player's chat and invitations
    Mute { name: String },
    /// Let a muted player speak again
    Unmute { name: String },
    /// Give an account another name
    Rename { name: String, new_name: String },
    /// Take a player's scores from one match off the leaderboards
    RemoveScore {
        name: String,
        #[arg(value_name = "MATCH")]
        id: i64,
    },
    /// Remove an account's keys and password, and make it a recovery code
    #[command(alias = "reset")]
    ResetAccess { name: String },
    /// Make a one-time code to register with, for an invitation-only arcade
    Invite,
}

pub async fn answer(visitor: &Visitor, command: AdminCommand) -> Result<Reply, Refusal> {
    let (admin, action) = (admin::authorize(visitor)?, format!("{command:?}"));
    let reply = carry_out(admin, command, &visitor.config().address).await;
    tracing::info!(key = visitor.key(), action, done = reply.is_ok(), "admin");
    reply
}

fn done(text: String) -> Result<Reply, Refusal> {
    Ok(Reply::answer(&text, AnswerJson::Done(&text)))
}

/// Says where to enter a code that the admin will pass on. `command` takes it over ssh.
fn how_to_use(code: &Secret, command: &str, address: &Address) -> String {
    match address.page("/play").filter(|_| !address.offers_ssh) {
        Some(link) => format!("the code {code}, at {link}"),
        None => format!("{} {command} {code}", address.ssh()),
    }
}

async fn carry_out(
    admin: hub::Admin<'_>,
    command: AdminCommand,
    address: &Address,
) -> Result<Reply, Refusal> {
    match command {
        AdminCommand::Status => {
            let status: hub::ArcadeStatus = admin.status().await?;
            let object = erased(&status);
            let fields = object.as_object().into_iter().flatten();
            let lines: Vec<_> = fields.map(|(name, value)| format!("{name:17} {value}")).collect();
            Ok(Reply::answer(lines.join("\n"), &status))
        }
        AdminCommand::Announce { text } => done(format!(
            "Told {people}.",
            people = counted(admin.announce(&text.join(" "))?, "session")
        )),
        AdminCommand::Kick { name } => {
            done(format!("Kicked {kick}.", kick = admin.kick(&name).await?.name))
        }
        AdminCommand::Ban { name } => set_flag(admin, &name, Flag::Banned, true).await,
        AdminCommand::Unban { name } => set_flag(admin, &name, Flag::Banned, false).await,
        AdminCommand::Mute { name } => set_flag(admin, &name, Flag::Muted, true).await,
        AdminCommand::Unmute { name } => set_flag(admin, &name, Flag::Muted, false).await,
        AdminCommand::Rename { name, new_name } => {
            let (old, new) = admin.rename(&name, &new_name).await?;
            done(format!("{old} is now {new}.", old = old.name, new = new.name))
        }
        AdminCommand::RemoveScore { name, id } => {
            let removed = admin.remove_scores(&name, MatchId(id)).await?;
            done(format!("Removed {scores}.", scores = counted(removed, "score")))
        }
        AdminCommand::ResetAccess { name } => {
            let (player, code) = admin.reset_access(&name).await?;
            let how = how_to_use(&code, "recover", address);
            let text = format!("{name} can get back in with:\n{how}", name = player.name);
            let recovery_code = code.to_string();
            Ok(Reply::answer(text, AnswerJson::WayIn { name: &player.name, recovery_code }))
        }
        AdminCommand::Invite => {
            let (code, days) = (admin.invite().await?, INVITATION_LIFE.as_secs() / 86_400);
            let how = how_to_use(&code, "register NAME --invitation", address);
            let text = format!("Good once, for {days} days:\n{how}");
            Ok(Reply::answer(text, AnswerJson::Code(code.to_string())))
        }
    }
}

async fn set_flag(
    admin: hub::Admin<'_>,
    name: &str,
    flag: Flag,
    on: bool,
) -> Result<Reply, Refusal> {
    let name = admin.set_flag(name, flag, on).await?.name;
    done(match (flag, on) {
        (Flag::Banned, true) => format!("{name} is now banned."),
        (Flag::Banned, false) => format!("{name} is no longer banned."),
        (_, true) => format!("{name} is now muted."),
        (_, false) => format!("{name} is no longer muted."),
    })
}
