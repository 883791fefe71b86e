//! Slows guessing, and bounds how many accounts an address makes.

use std::time::Duration;

use governor::{DefaultKeyedRateLimiter, RateLimiter};

use crate::base::{Backoff, Limits, Origin, PlayerId, Refusal, daily_quota, refuse};

const ADDRESS_PATIENCE: Duration = Duration::from_secs(15);
/// An account's queue only ever delays, so a stranger's guesses cannot lock its owner out.
const ACCOUNT_PATIENCE: Duration = Duration::from_secs(5);

pub struct Guard {
    addresses: Backoff<Origin>,
    accounts: Backoff<PlayerId>,
    new_accounts: DefaultKeyedRateLimiter<Origin>,
    limits: Limits,
}

impl Guard {
    pub(super) fn new(limits: &Limits) -> Self {
        Self {
            addresses: Backoff::default(),
            accounts: Backoff::default(),
            new_accounts: RateLimiter::keyed(daily_quota(limits.new_accounts_per_address_per_day)),
            limits: limits.clone(),
        }
    }

    /// Makes an attempt at a password or a secret code. One that finds nothing slows the next.
    pub async fn guess<T>(
        &self,
        origin: Origin,
        account: Option<PlayerId>,
        attempt: impl Future<Output = Result<Option<T>, Refusal>>,
    ) -> Result<Option<T>, Refusal> {
        if !self.addresses.take_turn(&origin, ADDRESS_PATIENCE).await {
            refuse!(Limit: "Too many wrong tries from your address: wait a moment");
        }
        if let Some(account) = account
            && !self.accounts.take_turn(&account, ACCOUNT_PATIENCE).await
        {
            tokio::time::sleep(ACCOUNT_PATIENCE).await;
        }
        let found = attempt.await?;
        if found.is_none() {
            self.addresses.fail(origin);
            account.into_iter().for_each(|account| self.accounts.fail(account));
        }
        Ok(found)
    }

    pub(super) fn allow_new_account(&self, origin: Origin) -> Result<(), Refusal> {
        self.new_accounts.retain_recent();
        if !self.limits.exempts(origin) && self.new_accounts.check_key(&origin).is_err() {
            refuse!(Limit: "Too many new accounts from your address today: play as a guest for now");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::net::{IpAddr, Ipv4Addr};

    use tokio::time::Instant;

    use super::*;

    #[tokio::test(start_paused = true)]
    async fn strangers_slow_an_owner_but_never_lock_them_out() {
        let guard = Guard::new(&Limits::default());
        let from = |host| Origin::from(IpAddr::from(Ipv4Addr::new(192, 0, 2, host)));
        let guess = |host, right: bool| {
            guard.guess(from(host), Some(PlayerId(1)), async move { Ok(right.then_some(())) })
        };
        for host in 1..9 {
            assert_eq!(guess(host, false).await, Ok(None));
        }
        let crowd = futures::future::join_all((10..200).map(|host| guess(host, false)));
        let owner = async {
            let start = Instant::now();
            (guess(250, true).await, start.elapsed())
        };
        assert_eq!(tokio::join!(biased; crowd, owner).1, (Ok(Some(())), ACCOUNT_PATIENCE));
    }
}
