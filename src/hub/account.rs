//! A visitor's own account.

use std::sync::atomic::Ordering;

use super::Visitor;
use crate::{
    accounts::{Adoptee, Registration, Spent, is_browser},
    base::{Name, Player, PlayerId, Refusal, RefusalKind, RoomCode, Secret, refuse},
    rooms::{Ending, find_by_name},
    store::{KeyRow, Pending},
};

pub struct AccountSummary {
    pub has_password: bool,
    pub has_recovery_code: bool,
    pub keys: Vec<KeyRow>,
}

impl AccountSummary {
    /// Whether it has a way in that outlasts a browser's cookie.
    pub fn has_lasting_way_in(&self) -> bool {
        self.has_password || self.keys.iter().any(|key| !is_browser(&key.fingerprint))
    }
}

#[derive(Clone, Copy)]
pub struct AccountService<'a> {
    pub(super) visitor: &'a Visitor,
}

impl AccountService<'_> {
    /// `None` for a guest.
    pub async fn account(self) -> Result<Option<AccountSummary>, Refusal> {
        self.visitor
            .read(|db, id| match db.player(id)? {
                Some(row) if !row.player.guest => Ok(Some(AccountSummary {
                    has_password: row.password_hash.is_some(),
                    has_recovery_code: row.has_recovery_code,
                    keys: db.keys(id)?,
                })),
                _ => Ok(None),
            })
            .await
    }

    pub async fn is_name_free(self, name: &Name) -> bool {
        self.visitor.hub.accounts.is_free(name).await
    }

    /// Makes what a room has let a guest be called their name outside it too. Returns the write,
    /// which happens whether or not it is awaited.
    pub(super) fn keep_nickname(self, in_room: &Player) -> Option<Pending<()>> {
        let (player, nickname) = (self.visitor.player(), in_room.nickname()?);
        if !player.guest || player.id != in_room.id || player == *in_room {
            return None;
        }
        for session in
            self.visitor.hub.presence.sessions_to_amend(|session| session.belongs_to(player.id))
        {
            let mut state = session.state();
            state.player = state.player.going_by(Some(&nickname));
        }
        self.visitor.hub.presence.note_change();
        Some(self.visitor.hub.store.write(move |db| db.set_nickname(player.id, &nickname)))
    }

    /// Returns the recovery code, which the player must be shown.
    pub async fn register(
        self,
        name: &str,
        password: Option<String>,
        invitation: Option<Secret>,
    ) -> Result<Secret, Refusal> {
        if password.is_some() {
            self.visitor.passwords().check_allowed()?;
        } else if self.visitor.passwords().are_needed() {
            refuse!("A name needs an ssh key, or a password");
        }
        let invitation = match self.visitor.check_invited() {
            Ok(()) => None,
            Err(why) => Some(invitation.ok_or(why)?),
        };
        let (guest, key, origin) =
            (self.visitor.id(), self.visitor.session.key.clone(), self.visitor.origin);
        let registration =
            Registration { guest, name: name.parse()?, key, password, invitation, origin };
        let (player, recovery_code) = self.visitor.hub.accounts.register(registration).await?;
        tracing::info!(name = %player.name, "registered");
        self.visitor.hub.spread_name(&player).await;
        Ok(recovery_code)
    }

    fn adoptee(self) -> Adoptee {
        let most_clubs = self.visitor.house().limits.clubs_per_player.get() as usize;
        Adoptee { guest: self.visitor.id(), key: self.visitor.session.key.clone(), most_clubs }
    }

    pub async fn sign_in(self, name: &str, password: &str) -> Result<(), Refusal> {
        self.visitor.passwords().check_allowed()?;
        let accounts = &self.visitor.hub.accounts;
        let password = accounts.check_password(name, password, self.visitor.origin).await?;
        let account = accounts.adopt(password, self.adoptee()).await?;
        self.sign_in_as(account).await
    }

    /// Signs in with a link code or a recovery code.
    pub async fn redeem(self, code: &str) -> Result<Spent, Refusal> {
        let (code, adoptee) = (Secret::typed(code), self.adoptee());
        let (account, spent) =
            self.visitor.hub.accounts.redeem(code, adoptee, self.visitor.origin).await?;
        self.sign_in_as(account).await.map(|()| spent)
    }

    async fn sign_in_as(self, account: PlayerId) -> Result<(), Refusal> {
        let (hub, guest) = (self.visitor.hub.clone(), self.visitor.id());
        // Apart, so that it goes on even if the client does not wait.
        let _ = tokio::spawn(async move { hub.finish_handovers(Some(guest)).await }).await;
        self.visitor.become_player(account).await
    }

    /// Also ends the key's sessions.
    pub async fn remove_key(self, fingerprint: &str, proof: Option<&str>) -> Result<(), Refusal> {
        self.visitor.proof().require(proof).await?;
        self.visitor.hub.accounts.remove_key(self.visitor.id(), fingerprint.into()).await?;
        let what = if is_browser(fingerprint) { "browser" } else { "key" };
        let ending = Ending::Revoked(format!("This {what} has been removed from the account."));
        self.visitor
            .hub
            .presence
            .end(|session| session.key.as_deref() == Some(fingerprint), ending);
        Ok(())
    }

    /// Makes this browser a stranger again.
    pub async fn sign_out(self) -> Result<(), Refusal> {
        let Some(key) = self.visitor.key().filter(|key| is_browser(key)) else {
            refuse!("Only a browser can sign out");
        };
        if !self.visitor.player().guest {
            self.visitor.hub.accounts.remove_key(self.visitor.id(), key.into()).await?;
        }
        self.visitor.signed_out.store(true, Ordering::Relaxed);
        let ending = Ending::Revoked("You have signed out.".into());
        self.visitor.hub.presence.end(|session| session.key.as_deref() == Some(key), ending);
        Ok(())
    }

    pub fn has_signed_out(self) -> bool {
        self.visitor.signed_out.load(Ordering::Relaxed)
    }

    /// `confirmation` must be the player's name.
    pub async fn delete_account(
        self,
        confirmation: &str,
        proof: Option<&str>,
    ) -> Result<(), Refusal> {
        let player = self.visitor.player();
        let Player { id, ref name, .. } = player;
        if find_by_name([&player].into_iter(), confirmation.trim()).is_none() {
            refuse!(Invalid: "To delete everything for good, give your own name: {name}");
        }
        self.visitor.proof().require(proof).await?;
        let turn = self.visitor.hub.turns.lock(id).await;
        self.visitor.hub.rooms.forget_where_awake(id).await;
        for code in self.visitor.read(|db, id| db.rooms_that_know(id)).await? {
            self.visitor.hub.rooms.forget(code, id).await?;
        }
        self.visitor.hub.store.write(move |db| db.delete_account(id)).await?;
        let ending = Ending::Revoked("Your account and its data have been deleted.".into());
        self.visitor.hub.presence.end(|session| session.belongs_to(id), ending);
        self.visitor.hub.presence.withdraw(&player);
        drop(turn);
        self.visitor.hub.store.finish_chores(Some(id)).await;
        Ok(())
    }
}

impl super::Hub {
    /// Gives accounts the seats, places and results of one guest who has signed in, or of all.
    pub(super) async fn finish_handovers(&self, only: Option<PlayerId>) -> Result<(), Refusal> {
        let mut handovers = self.store.read(|db| db.handovers()).await?;
        handovers.retain(|(guest, _)| only.is_none_or(|only| only == *guest));
        for (guest, account) in handovers {
            let turn = self.turns.lock(guest).await;
            let mut rooms = self.store.read(move |db| db.rooms_that_know(guest)).await?;
            rooms.extend(self.replace_in_sessions(guest, &account));
            rooms.sort();
            rooms.dedup();
            for code in rooms {
                match self.rooms.hand_over(code, guest, account.clone()).await {
                    Err(why) if why.kind != RefusalKind::NotFound => return Err(why),
                    _ => {}
                }
            }
            self.store.write(move |db| db.end_handover(guest)).await?;
            drop(turn);
            self.store.finish_chores(Some(guest)).await;
        }
        Ok(())
    }

    /// Brings a new name to the player's sessions, and to the rooms that they are in.
    pub(super) async fn spread_name(&self, player: &Player) {
        for code in self.replace_in_sessions(player.id, player) {
            self.rooms.rename(code, player.clone()).await;
        }
    }

    /// Returns the rooms that those sessions have been in.
    fn replace_in_sessions(&self, old: PlayerId, new: &Player) -> Vec<RoomCode> {
        let mut rooms = Vec::new();
        for session in self.presence.sessions_to_amend(|session| session.belongs_to(old)) {
            let mut state = session.state();
            state.player = new.clone();
            rooms.extend(&state.rooms);
        }
        self.presence.note_change();
        rooms
    }
}
