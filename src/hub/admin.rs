//! What the keys that the config names can do.

use std::sync::Arc;

use serde::Serialize;

use super::{Hub, Visitor, account, people};
use crate::{
    base::{Name, Player, Refusal, Secret, refuse, text},
    engine::MatchId,
    rooms::{Notice, Request, SessionEnd},
    store::{CodePurpose, Flag, PlayerRow, players, recount},
};

const LONGEST_ANNOUNCEMENT: usize = 300;

/// Proof that a visitor is an admin.
#[derive(Clone, Copy)]
pub struct Admin<'a>(&'a Hub);

#[derive(Serialize)]
pub struct ArcadeStatus {
    version: &'static str,
    uptime_seconds: u64,
    connections: i64,
    sessions: i64,
    online: usize,
    rooms: i64,
    tasks: usize,
    accounts: u32,
    matches_finished: u64,
    saving: bool,
    panics: u64,
    banned: Vec<Arc<str>>,
    muted: Vec<Arc<str>>,
}

pub fn authorize(visitor: &Visitor) -> Result<Admin<'_>, Refusal> {
    if !visitor.config().is_admin(&visitor.session) {
        let key = visitor.key().unwrap_or("none");
        tracing::warn!(key, address = %visitor.origin, "refused an admin command");
        refuse!(Forbidden: "Only the keys listed under admins in the config can do that. Yours is: {key}");
    }
    Ok(Admin(&visitor.hub))
}

impl Admin<'_> {
    pub async fn status(self) -> Result<ArcadeStatus, Refusal> {
        let (hub, metrics) = (self.0, &self.0.metrics);
        let accounts = hub.store.read(players::count_accounts).await?;
        let flagged = hub.store.read(players::flagged).await?;
        let names = |has_flag: fn(&PlayerRow) -> bool| {
            flagged.iter().filter(|row| has_flag(row)).map(|row| row.player.name.clone()).collect()
        };
        Ok(ArcadeStatus {
            version: env!("CARGO_PKG_VERSION"),
            uptime_seconds: hub.started.elapsed().as_secs(),
            connections: metrics.connections.get(),
            sessions: metrics.sessions.get(),
            online: hub.presence.picture().count(),
            rooms: metrics.rooms.get(),
            tasks: tokio::runtime::Handle::current().metrics().num_alive_tasks(),
            accounts,
            matches_finished: metrics.matches_finished.get(),
            saving: metrics.failing_writes.get() == 0,
            panics: metrics.panics.get(),
            banned: names(|row| row.banned),
            muted: names(|row| row.muted),
        })
    }

    /// Returns how many sessions were told.
    pub fn announce(self, message: &str) -> Result<usize, Refusal> {
        let message = text::clean(message, usize::MAX);
        if text::length(&message) > LONGEST_ANNOUNCEMENT {
            refuse!(Limit: "An announcement can have up to {LONGEST_ANNOUNCEMENT} characters");
        }
        let notice = Notice::Text(format!("From the host: {message}"));
        Ok(self.0.presence.tell(|session| session.state().whereabouts.is_some(), &notice))
    }

    fn end_sessions(self, player: &Player, ending: SessionEnd) -> usize {
        self.0.presence.end(|session| session.belongs_to(player.id), ending)
    }

    pub async fn kick(self, name: &str) -> Result<Player, Refusal> {
        let player = people::find_anywhere(self.0, name).await?;
        let ending = SessionEnd::Interrupted("The host has kicked you out.".into());
        if self.end_sessions(&player, ending) == 0 {
            refuse!(NotFound: "{name} is not online", name = player.name);
        }
        Ok(player)
    }

    pub async fn set_flag(self, name: &str, flag: Flag, on: bool) -> Result<Player, Refusal> {
        let hub = self.0;
        // A guest who is banned is never online, and has no stored name to be found by.
        let flagged = hub.store.read(players::flagged).await?;
        let player = match flagged.into_iter().find(|row| row.player.is_called(name)) {
            Some(row) => row.player,
            None => people::find_anywhere(hub, name).await?,
        };
        hub.store.write(move |db| players::set_flag(db, player.id, flag, on)).await?;
        match flag {
            Flag::Banned if on => {
                let ending = SessionEnd::Revoked("You are banned from this arcade.".into());
                self.end_sessions(&player, ending);
                hub.rooms.ask_all_awake(Request::Silence(player.id)).await;
                hub.presence.withdraw(&player);
            }
            Flag::Banned => {}
            Flag::Muted => hub.presence.amend(player.id, |state| state.muted = on),
        }
        Ok(player)
    }

    /// Returns the player as they were, and as they are.
    pub async fn rename(self, name: &str, new_name: &str) -> Result<(Player, Player), Refusal> {
        let (old, name) = (people::find_anywhere(self.0, name).await?, new_name.parse::<Name>()?);
        if old.guest {
            refuse!("{name} is a guest, and has no name to change", name = old.name);
        }
        let new = Player::new(old.id, Some(name.as_str()));
        self.0.store.write(move |db| players::set_name(db, old.id, &name)).await?;
        account::spread_name(self.0, &new).await;
        self.0.store.announce_standings();
        Ok((old, new))
    }

    /// Returns how many scores were removed.
    pub async fn remove_scores(self, name: &str, id: MatchId) -> Result<usize, Refusal> {
        let player = people::find_anywhere(self.0, name).await?;
        let removed =
            self.0.store.write(move |db| recount::remove_results(db, id, player.id)).await?;
        if removed == 0 {
            refuse!(NotFound: "{name} has no score from match {id}", name = player.name);
        }
        self.0.store.finish_chores(Some(player.id)).await;
        Ok(removed)
    }

    /// Returns the recovery code that is now the only way in.
    pub async fn reset_access(self, name: &str) -> Result<(Player, Secret), Refusal> {
        let player = people::find_anywhere(self.0, name).await?;
        let code = self.0.accounts.reset_access(player.id).await?;
        let why = "The host has reset the access to this account.";
        self.end_sessions(&player, SessionEnd::Revoked(why.into()));
        Ok((player, code))
    }

    pub async fn invite(self) -> Result<Secret, Refusal> {
        self.0.accounts.issue(CodePurpose::Invitation, None).await
    }
}
