//! `admin ...`, for the keys that the config names.

use serde_json::json;

use super::Reply;
use crate::{
    accounts::INVITATION_LIFE,
    base::{Name, Player, Refusal, refuse, text},
    engine::MatchId,
    hub::{Hub, Visitor},
    rooms::{Ending, Notice},
    store::{Flag, Purpose},
};

#[derive(Clone, Debug, clap::Subcommand)]
pub enum Admin {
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

pub async fn answer(visitor: &Visitor, command: Admin) -> Result<Reply, Refusal> {
    let (key, action) = (visitor.session.key.as_deref().unwrap_or("none"), format!("{command:?}"));
    if !visitor.is_admin() {
        tracing::warn!(key, address = %visitor.origin, "refused an admin command");
        refuse!(Forbidden: "Only the keys listed under admins in the config can do that. Yours is: {key}");
    }
    let reply = carry_out(&visitor.hub, command).await;
    tracing::info!(key, action, done = reply.is_ok(), "admin");
    reply
}

fn done(text: String) -> Result<Reply, Refusal> {
    Ok(Reply::answer(&text, json!({"done": text})))
}

fn dismiss(hub: &Hub, player: &Player, ending: Ending) -> usize {
    hub.presence.end(|session| session.belongs_to(player.id), ending)
}

async fn carry_out(hub: &Hub, command: Admin) -> Result<Reply, Refusal> {
    match command {
        Admin::Status => status(hub).await,
        Admin::Announce { text } => {
            let notice =
                Notice::Text(format!("From the host: {}", text::clean(&text.join(" "), 300)));
            let told = hub.presence.tell(|session| session.state().whereabouts.is_some(), &notice);
            done(format!("Told {}.", text::counted(told, "session")))
        }
        Admin::Kick { name } => {
            let player = hub.find_player(&name).await?;
            match dismiss(hub, &player, Ending::Interrupted("The host has kicked you out.".into()))
            {
                0 => refuse!(NotFound: "{} is not online", player.name),
                _ => done(format!("Kicked {}.", player.name)),
            }
        }
        Admin::Ban { name } => set_flag(hub, &name, Flag::Banned, true).await,
        Admin::Unban { name } => set_flag(hub, &name, Flag::Banned, false).await,
        Admin::Mute { name } => set_flag(hub, &name, Flag::Muted, true).await,
        Admin::Unmute { name } => set_flag(hub, &name, Flag::Muted, false).await,
        Admin::Rename { name, new_name } => {
            let (old, name) = (hub.find_player(&name).await?, new_name.parse::<Name>()?);
            if old.guest {
                refuse!("{} is a guest, and has no name to change", old.name);
            }
            let new = Player::new(old.id, Some(name.as_str()));
            hub.store.write(move |db| db.set_name(old.id, &name)).await?;
            hub.rename_sessions(&new);
            hub.store.announce_standings();
            done(format!("{} is now {}.", old.name, new.name))
        }
        Admin::RemoveScore { name, id } => {
            let player = hub.find_player(&name).await?;
            let removed =
                hub.store.write(move |db| db.remove_results(MatchId(id), player.id)).await?;
            hub.store.finish_chores(Some(player.id)).await;
            match removed {
                0 => refuse!(NotFound: "{} has no score from match {id}", player.name),
                _ => done(format!("Removed {}.", text::counted(removed, "score"))),
            }
        }
        Admin::ResetAccess { name } => {
            let player = hub.find_player(&name).await?;
            let code = hub.accounts.reset_access(player.id).await?.to_string();
            dismiss(
                hub,
                &player,
                Ending::Revoked("The host has reset the access to this account.".into()),
            );
            let text = format!(
                "{} can get back in with:\n{} recover {code}",
                player.name,
                hub.house().address.ssh()
            );
            Ok(Reply::answer(text, json!({"name": player.name, "recovery_code": code})))
        }
        Admin::Invite => {
            let code = hub.accounts.issue(Purpose::Invitation, None).await?.to_string();
            let (days, ssh) = (INVITATION_LIFE.as_secs() / 86_400, hub.house().address.ssh());
            let text =
                format!("Good once, for {days} days:\n{ssh} register NAME --invitation {code}");
            Ok(Reply::answer(text, json!({"code": code})))
        }
    }
}

async fn set_flag(hub: &Hub, name: &str, flag: Flag, on: bool) -> Result<Reply, Refusal> {
    // A guest who is banned is never online, and has no stored name to be found by.
    let flagged = hub.store.read(|db| db.flagged_players()).await?;
    let player = match flagged.into_iter().find(|row| row.player.name.eq_ignore_ascii_case(name)) {
        Some(row) => row.player,
        None => hub.find_player(name).await?,
    };
    hub.store.write(move |db| db.set_flag(player.id, flag, on)).await?;
    match flag {
        Flag::Banned if on => {
            _ = dismiss(hub, &player, Ending::Revoked("You are banned from this arcade.".into()))
        }
        Flag::Banned => {}
        Flag::Muted => {
            for session in hub.presence.sessions_to_amend(|session| session.belongs_to(player.id)) {
                session.state().muted = on;
            }
        }
    }
    let state = if matches!(flag, Flag::Banned) { "banned" } else { "muted" };
    done(format!("{} is {} {state}.", player.name, if on { "now" } else { "no longer" }))
}

async fn status(hub: &Hub) -> Result<Reply, Refusal> {
    let (accounts, flagged) =
        hub.store.read(|db| Ok((db.count_accounts()?, db.flagged_players()?))).await?;
    let (banned, muted) =
        (flagged.iter().filter(|row| row.banned), flagged.iter().filter(|row| row.muted));
    let metrics = &hub.metrics;
    let status = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "uptime_seconds": hub.started.elapsed().as_secs(),
        "connections": metrics.connections.get(),
        "sessions": metrics.sessions.get(),
        "online": hub.presence.picture().count(),
        "rooms": metrics.rooms.get(),
        "tasks": tokio::runtime::Handle::current().metrics().num_alive_tasks(),
        "accounts": accounts,
        "matches_finished": metrics.matches_finished.get(),
        "saving": metrics.failing_writes.get() == 0,
        "panics": metrics.panics.get(),
        "banned": banned.map(|row| &row.player.name).collect::<Vec<_>>(),
        "muted": muted.map(|row| &row.player.name).collect::<Vec<_>>(),
    });
    let lines =
        status.as_object().into_iter().flatten().map(|(name, value)| format!("{name:17} {value}"));
    Ok(Reply::answer(lines.collect::<Vec<_>>().join("\n"), status))
}
