//! A visitor's own account.

use std::sync::atomic::Ordering;

use super::{Hub, Visitor, proof};
use crate::{
    accounts::{CodeKind, RECOVERY_BITS, Registration, SigningIn, is_browser},
    base::{Player, PlayerId, Refusal, RefusalKind, RoomCode, Secret, refuse},
    rooms::{Request, SessionEnd, find_by_name},
    store::{self, CodePurpose, KeyRow, Pending},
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

/// `None` for a guest.
pub async fn summary(visitor: &Visitor) -> Result<Option<AccountSummary>, Refusal> {
    visitor
        .read(|db, id| match store::players::get(db, id)? {
            Some(row) if !row.player.guest => Ok(Some(AccountSummary {
                has_password: row.password_hash.is_some(),
                has_recovery_code: row.has_recovery_code,
                keys: store::keys::of_player(db, id)?,
            })),
            _ => Ok(None),
        })
        .await
}

pub async fn check_name_is_free(visitor: &Visitor, name: &str) -> Result<(), Refusal> {
    if !visitor.hub.accounts.is_free(&name.parse()?).await {
        refuse!("The name {name} is taken");
    }
    Ok(())
}

/// Makes what a room has let a guest be called their name outside it too. Returns the write,
/// which happens whether or not it is awaited.
pub(super) fn keep_nickname(visitor: &Visitor, in_room: &Player) -> Option<Pending<()>> {
    let (player, nickname) = (visitor.player(), in_room.nickname()?);
    if !player.guest || player.id != in_room.id || player == *in_room {
        return None;
    }
    let renamed = |player: &Player| player.going_by(Some(&nickname));
    visitor.hub.presence.amend(player.id, |state| state.player = renamed(&state.player));
    visitor.hub.presence.note_change();
    Some(visitor.hub.store.write(move |db| store::players::set_nickname(db, player.id, &nickname)))
}

/// Returns the recovery code, which the player must be shown.
pub async fn register(
    visitor: &Visitor,
    name: &str,
    password: Option<String>,
    invitation: Option<Secret>,
) -> Result<Secret, Refusal> {
    let code = Secret::random(RECOVERY_BITS);
    create(visitor, name, password, invitation, Some(code.clone())).await.map(|()| code)
}

/// For someone whose ssh key is their way back in. They are offered a recovery code once they have
/// something to lose.
pub async fn register_without_code(visitor: &Visitor, name: &str) -> Result<(), Refusal> {
    create(visitor, name, None, None, None).await
}

async fn create(
    visitor: &Visitor,
    name: &str,
    password: Option<String>,
    invitation: Option<Secret>,
    recovery_code: Option<Secret>,
) -> Result<(), Refusal> {
    if password.is_some() {
        visitor.check_may_send_password()?;
    } else if visitor.needs_password() {
        refuse!("A name needs an ssh key, or a password");
    }
    let invitation = match visitor.check_invited() {
        Ok(()) => None,
        Err(why) => Some(invitation.ok_or(why)?),
    };

    let registration = Registration {
        guest: visitor.id(),
        name: name.parse()?,
        key: visitor.session.key.clone(),
        password,
        invitation,
        recovery_code,
        origin: visitor.origin,
    };
    let player = visitor.hub.accounts.register(registration).await?;
    tracing::info!(name = %player.name, "registered");
    spread_name(&visitor.hub, &player).await;
    Ok(())
}

fn signing_in(visitor: &Visitor) -> SigningIn {
    let most_clubs = visitor.config().limits.clubs_per_player.get() as usize;
    SigningIn { guest: visitor.id(), key: visitor.session.key.clone(), most_clubs }
}

pub async fn sign_in(visitor: &Visitor, name: &str, password: &str) -> Result<(), Refusal> {
    visitor.check_may_send_password()?;
    let accounts = &visitor.hub.accounts;
    let password = accounts.check_password(name, password, visitor.origin).await?;
    let account = accounts.adopt(password, signing_in(visitor)).await?;
    sign_in_as(visitor, account).await
}

/// Signs in with a link code or a recovery code.
pub async fn redeem(visitor: &Visitor, code: &str) -> Result<CodeKind, Refusal> {
    let (code, signing_in) = (Secret::typed(code), signing_in(visitor));
    let (account, spent) = visitor.hub.accounts.redeem(code, signing_in, visitor.origin).await?;
    sign_in_as(visitor, account).await.map(|()| spent)
}

async fn sign_in_as(visitor: &Visitor, account: PlayerId) -> Result<(), Refusal> {
    let (hub, guest) = (visitor.hub.clone(), visitor.id());
    // A task of its own, so that it goes on even if the client does not wait.
    let _ = tokio::spawn(async move { finish_handovers(&hub, Some(guest)).await }).await;
    visitor.become_player(account).await
}

/// Also ends the key's sessions.
pub async fn remove_key(
    visitor: &Visitor,
    fingerprint: &str,
    proof: Option<&str>,
) -> Result<(), Refusal> {
    proof::require(visitor, proof).await?;
    visitor.hub.accounts.remove_key(visitor.id(), fingerprint.into()).await?;
    let why = if is_browser(fingerprint) {
        "This browser has been removed from the account."
    } else {
        "This key has been removed from the account."
    };
    let ending = SessionEnd::Revoked(why.into());
    visitor.hub.presence.end(|session| session.key.as_deref() == Some(fingerprint), ending);
    Ok(())
}

/// Makes this browser a stranger again.
pub async fn sign_out(visitor: &Visitor) -> Result<(), Refusal> {
    let Some(key) = visitor.key().filter(|key| is_browser(key)) else {
        refuse!("Only a browser can sign out");
    };
    if !visitor.player().guest {
        visitor.hub.accounts.remove_key(visitor.id(), key.into()).await?;
    }
    visitor.signed_out.store(true, Ordering::Relaxed);
    let ending = SessionEnd::Revoked("You have signed out.".into());
    visitor.hub.presence.end(|session| session.key.as_deref() == Some(key), ending);
    Ok(())
}

/// `confirmation` must be the player's name.
pub async fn delete(
    visitor: &Visitor,
    confirmation: &str,
    proof: Option<&str>,
) -> Result<(), Refusal> {
    let player = visitor.player();
    let Player { id, ref name, .. } = player;
    if find_by_name([&player].into_iter(), confirmation.trim()).is_none() {
        refuse!(Invalid: "To delete everything for good, give your own name: {name}");
    }
    proof::require(visitor, proof).await?;
    let turn = visitor.hub.turns.lock(id).await;
    // The store does not know of the rooms in which they only watched or spoke.
    visitor.hub.rooms.ask_all_awake(Request::Forget(id)).await;
    for code in visitor.read(store::places::rooms_that_know).await? {
        visitor.hub.rooms.ask(code, Request::Forget(id)).await?;
    }
    visitor.hub.store.write(move |db| store::deletion::delete_account(db, id)).await?;
    let ending = SessionEnd::Revoked("Your account and its data have been deleted.".into());
    visitor.hub.presence.end(|session| session.belongs_to(id), ending);
    visitor.hub.presence.withdraw(&player);
    drop(turn);
    visitor.hub.store.finish_chores(Some(id)).await;
    Ok(())
}

/// Gives accounts the seats, places and results of one guest who has signed in, or of all.
pub(super) async fn finish_handovers(hub: &Hub, only: Option<PlayerId>) -> Result<(), Refusal> {
    let mut handovers = hub.store.read(store::handovers::pending).await?;
    handovers.retain(|(guest, _)| only.is_none_or(|only| only == *guest));
    for (guest, account) in handovers {
        let turn = hub.turns.lock(guest).await;
        let mut rooms = hub.store.read(move |db| store::places::rooms_that_know(db, guest)).await?;
        rooms.extend(replace_in_sessions(hub, guest, &account));
        rooms.sort();
        rooms.dedup();
        for code in rooms {
            match hub.rooms.ask(code, Request::HandOver { guest, account: account.clone() }).await {
                Err(why) if why.kind != RefusalKind::NotFound => return Err(why),
                _ => {}
            }
        }
        hub.store.write(move |db| store::handovers::end(db, guest)).await?;
        drop(turn);
        hub.store.finish_chores(Some(guest)).await;
    }
    Ok(())
}

/// Brings a new name to the player's sessions, and to the rooms that they are in.
pub(super) async fn spread_name(hub: &Hub, player: &Player) {
    for code in replace_in_sessions(hub, player.id, player) {
        let _ = hub.rooms.ask_if_awake(code, Request::Renamed(player.clone())).await;
    }
}

/// Returns the rooms that those sessions have been in.
fn replace_in_sessions(hub: &Hub, old: PlayerId, new: &Player) -> Vec<RoomCode> {
    let mut rooms = Vec::new();
    hub.presence.amend(old, |state| {
        state.player = new.clone();
        rooms.extend(&state.rooms);
    });
    hub.presence.note_change();
    rooms
}

/// What gets a keyless guest their seats back.
pub(super) async fn rejoin_code(visitor: &Visitor) -> Result<Secret, Refusal> {
    if let Some(code) = visitor.rejoin.lock().clone() {
        return Ok(code);
    }
    let code = visitor.hub.accounts.issue(CodePurpose::Rejoin, Some(visitor.id())).await?;
    Ok(visitor.rejoin.lock().insert(code).clone())
}

/// Becomes the guest whose rejoin code this is.
pub async fn become_guest(visitor: &Visitor, code: Secret) -> Result<(), Refusal> {
    visitor.become_player(visitor.hub.accounts.rejoin(code.clone(), visitor.origin).await?).await?;
    *visitor.rejoin.lock() = Some(code);
    Ok(())
}
