//! How an account is made, guarded and got back.

mod adoption;
mod credential;
mod guard;
mod passwords;
mod settings;

use std::{collections::HashSet, time::Duration};

use parking_lot::Mutex;

pub use self::{
    adoption::SigningIn,
    credential::{Credential, NO_ACCOUNT, is_browser},
    passwords::LONGEST_PASSWORD,
    settings::Settings,
};
use self::{
    adoption::adopt,
    credential::{PASSWORD_CHANGED, account},
    guard::Guard,
    passwords::Passwords,
};
use crate::{
    base::{Limits, Name, Origin, Player, PlayerId, Refusal, RefusalKind, Secret, refuse},
    store::{self, CodePurpose, Db, KeyRow, PlayerRow, Store, codes, keys, players},
};

pub const LINK_LIFE: Duration = Duration::from_mins(10);
pub const REJOIN_LIFE: Duration = Duration::from_hours(24);
pub const INVITATION_LIFE: Duration = Duration::from_hours(7 * 24);
const CODE_BITS: u32 = 60;
pub const RECOVERY_BITS: u32 = 100;

/// The codes that sign in to an account.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CodeKind {
    Link,
    Recovery,
}

/// What is asked of a session that has not shown whose the account is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Proof {
    PasswordOrRecoveryCode,
    RecoveryCode,
}

pub struct Registration {
    pub guest: PlayerId,
    pub name: Name,
    pub key: Option<String>,
    pub password: Option<String>,
    /// Needed, and spent, at an invitation-only arcade.
    pub invitation: Option<Secret>,
    pub recovery_code: Option<Secret>,
    pub origin: Origin,
}

pub struct Accounts {
    store: Store,
    passwords: Passwords,
    /// Accounts whose password has been changed or taken away since the start.
    new_passwords: Mutex<HashSet<PlayerId>>,
    guard: std::sync::Arc<Guard>,
}

impl Accounts {
    pub fn new(store: Store, limits: &Limits) -> std::io::Result<Self> {
        Ok(Self {
            store,
            passwords: Passwords::start()?,
            new_passwords: Mutex::default(),
            guard: Guard::new(limits).into(),
        })
    }

    /// A keyless connection goes on proving only its guest after that has taken a name. So it is
    /// as good as the first password, and no better.
    pub fn check_still_good(&self, credential: &Credential) -> Result<(), Refusal> {
        match credential {
            Credential::Guest(id) if self.new_passwords.lock().contains(id) => {
                refuse!(Forbidden: "{PASSWORD_CHANGED}")
            }
            _ => Ok(()),
        }
    }

    async fn named(&self, name: &str) -> Result<Option<PlayerRow>, Refusal> {
        let Ok(name) = name.parse::<Name>() else { return Ok(None) };
        Ok(self.store.read(move |db| players::named(db, name.as_str())).await?)
    }

    pub async fn has_password(&self, name: &str) -> Result<bool, Refusal> {
        Ok(self.named(name).await?.is_some_and(|row| row.password_hash.is_some()))
    }

    /// Whether nothing is stored about the credential's holder.
    pub async fn is_stranger(&self, credential: Credential) -> Result<bool, Refusal> {
        Ok(self.store.read(move |db| credential.identify(db)).await?.1.is_none())
    }

    pub async fn is_free(&self, name: &Name) -> bool {
        matches!(self.named(name.as_str()).await, Ok(None))
    }

    pub async fn check_password(
        &self,
        name: &str,
        password: &str,
        origin: Origin,
    ) -> Result<Credential, Refusal> {
        let row = self.named(name).await?;
        let Some((player, hash)) = row.and_then(|row| Some((row.player.id, row.password_hash?)))
        else {
            refuse!(NotFound: "No account by that name has a password");
        };
        let check = async { Ok(self.passwords.verify(password, &hash).await?.then_some(())) };
        let proved = self.guard.guess(origin, Some(player), check).await?;
        proved.ok_or(RefusalKind::Forbidden.because("Wrong password"))?;
        Ok(Credential::Password { player, hash })
    }

    /// Checks a password or a recovery code, as `kind` allows. The code is not spent.
    pub async fn check_proof(
        &self,
        id: PlayerId,
        kind: Proof,
        proof: &str,
        origin: Origin,
    ) -> Result<(), Refusal> {
        let code = Secret::typed(proof);
        let check = async {
            let look = move |db: Db| Ok((account(db, id)?, codes::recovery_code_owner(db, &code)?));
            let (row, code_owner) = self.store.read(look).await?;
            let is_right = match row.password_hash {
                _ if code_owner == Some(id) => true,
                Some(hash) if kind == Proof::PasswordOrRecoveryCode => {
                    self.passwords.verify(proof, &hash).await?
                }
                _ => false,
            };
            Ok(is_right.then_some(()))
        };
        let proved = self.guard.guess(origin, Some(id), check).await?;
        proved.ok_or(RefusalKind::Forbidden.because(match kind {
            Proof::PasswordOrRecoveryCode => "Wrong password or recovery code",
            Proof::RecoveryCode => "Wrong recovery code",
        }))
    }

    pub async fn register(&self, registration: Registration) -> Result<Player, Refusal> {
        let Registration { guest, name, key, password, invitation, recovery_code, origin } =
            registration;
        let hash = match password {
            Some(password) => Some(self.passwords.hash(&password).await?),
            None => None,
        };
        let (guard, guesses) = (self.guard.clone(), invitation.is_some());
        let register = move |db: Db| {
            if let Ok(row) = account(db, guest) {
                refuse!("You are already {name}", name = row.player.name);
            }
            if let Some(code) = invitation
                && codes::spend(db, &code, CodePurpose::Invitation)?.is_none()
            {
                return Ok(None);
            }
            players::set_name(db, guest, &name)?;
            players::set_password(db, guest, hash.as_deref())?;
            key.map_or(Ok(()), |key| keys::add(db, guest, &key))?;
            codes::revoke_all(db, guest)?;
            recovery_code.map_or(Ok(()), |code| codes::set_recovery_code(db, guest, &code))?;
            guard.allow_new_account(origin)?;
            Ok(Some(Player::new(guest, Some(name.as_str()))))
        };
        let attempt = async { Ok(self.store.write(register).await?) };
        let registered =
            if guesses { self.guard.guess(origin, None, attempt).await? } else { attempt.await? };
        self.store.finish_chores(Some(guest)).await;
        registered
            .ok_or(RefusalKind::NotFound.because("That invitation is wrong, used or out of date"))
    }

    /// Gives the account whose password was given the key that signed in to it, and begins to hand
    /// over what its guest has.
    pub async fn adopt(
        &self,
        password: Credential,
        signing_in: SigningIn,
    ) -> Result<PlayerId, Refusal> {
        let sign_in = move |db: Db| {
            // The password may have been changed while it was being checked.
            let id = password.identify(db)?.0.id;
            adopt(db, id, signing_in).map(|()| id)
        };
        Ok(self.store.write(sign_in).await?)
    }

    /// Spends a link or recovery code, and then does as [`Self::adopt`]. Also returns which it was.
    pub async fn redeem(
        &self,
        code: Secret,
        signing_in: SigningIn,
        origin: Origin,
    ) -> Result<(PlayerId, CodeKind), Refusal> {
        let redeem = move |db: Db| {
            let linked = codes::spend(db, &code, CodePurpose::Link)?.flatten();
            let owner =
                if linked.is_some() { linked } else { codes::spend_recovery_code(db, &code)? };
            let spent = if linked.is_some() { CodeKind::Link } else { CodeKind::Recovery };
            owner.map(|id| adopt(db, id, signing_in).map(|()| (id, spent))).transpose()
        };
        let owner =
            self.guard.guess(origin, None, async { Ok(self.store.write(redeem).await?) }).await?;
        owner.ok_or(RefusalKind::NotFound.because("That code is wrong, used or out of date"))
    }

    /// The guest whose rejoin code this is.
    pub async fn rejoin(&self, code: Secret, origin: Origin) -> Result<PlayerId, Refusal> {
        let look = self.store.read(move |db| codes::owner(db, &code, CodePurpose::Rejoin));
        let guest = self.guard.guess(origin, None, async { Ok(look.await?) }).await?;
        guest.ok_or(RefusalKind::NotFound.because("That rejoin code is wrong or out of date"))
    }

    pub async fn issue(
        &self,
        purpose: CodePurpose,
        player: Option<PlayerId>,
    ) -> Result<Secret, Refusal> {
        let code = Secret::random(CODE_BITS);
        let issue = move |db: Db| {
            let life = match (purpose, player) {
                (CodePurpose::Link, Some(id)) => account(db, id).map(|_| LINK_LIFE)?,
                (CodePurpose::Rejoin, Some(id)) => {
                    players::remember(db, id).map(|()| REJOIN_LIFE)?
                }
                _ => INVITATION_LIFE,
            };
            codes::issue(db, &code, purpose, player, life).map(|()| code)
        };
        Ok(self.store.write(issue).await?)
    }

    /// Replaces any earlier recovery code.
    pub async fn new_recovery_code(&self, id: PlayerId) -> Result<Secret, Refusal> {
        Ok(self.store.write(move |db| new_recovery_code(db, id)).await?)
    }

    /// Takes away every way in, and returns a recovery code as the only one.
    pub async fn reset_access(&self, id: PlayerId) -> Result<Secret, Refusal> {
        let reset = move |db: Db| {
            for key in keys::of_player(db, id)? {
                keys::remove(db, id, &key.fingerprint)?;
            }
            players::set_password(db, id, None)?;
            codes::revoke_all(db, id)?;
            new_recovery_code(db, id)
        };
        let code = self.store.write(reset).await?;
        self.new_passwords.lock().insert(id);
        Ok(code)
    }

    /// Returns whether it replaced a password. If so, link codes and all browsers but `own_key` are void.
    pub async fn set_password(
        &self,
        id: PlayerId,
        password: &str,
        own_key: Option<String>,
    ) -> Result<bool, Refusal> {
        let hash = self.passwords.hash(password).await?;
        let set = move |db: Db| {
            let replaces = account(db, id)?.password_hash.is_some();
            players::set_password(db, id, Some(&hash))?;
            if replaces {
                codes::revoke_all(db, id)?;
                for KeyRow { fingerprint, .. } in keys::of_player(db, id)? {
                    if is_browser(&fingerprint) && own_key.as_ref() != Some(&fingerprint) {
                        keys::remove(db, id, &fingerprint)?;
                    }
                }
            }
            Ok(replaces)
        };
        let replaced = self.store.write(set).await?;
        if replaced {
            self.new_passwords.lock().insert(id);
        }
        Ok(replaced)
    }

    pub async fn remove_key(&self, id: PlayerId, fingerprint: String) -> Result<(), Refusal> {
        let remove = move |db: Db| {
            let row = account(db, id)?;
            if !keys::remove(db, id, &fingerprint)? {
                refuse!(NotFound: "Your account has no key with that fingerprint");
            } else if row.password_hash.is_some() {
                return Ok(());
            }
            let left = keys::of_player(db, id)?;
            match (is_browser(&fingerprint), left.is_empty()) {
                (true, true) if !row.has_recovery_code => {
                    refuse!("That browser is your last way in: set a password first")
                }
                (false, true) => {
                    refuse!("That key is your last way in: set a password or add another key first")
                }
                (false, false) if left.iter().all(|key| is_browser(&key.fingerprint)) => {
                    refuse!("Only a browser's cookie would be left: set a password first")
                }
                _ => Ok(()),
            }
        };
        Ok(self.store.write(remove).await?)
    }
}

fn new_recovery_code(db: Db, id: PlayerId) -> store::Result<Secret> {
    let code = Secret::random(RECOVERY_BITS);
    account(db, id).and_then(|_| codes::set_recovery_code(db, id, &code)).map(|()| code)
}
