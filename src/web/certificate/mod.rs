//! Gets a certificate, and renews it, by answering the authority's challenge on the https port.

mod authority;
mod folder;
mod resolver;

use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, SystemTime},
};

use futures::future::BoxFuture;
use tokio::time::sleep;
use tokio_rustls::TlsAcceptor;

use self::{
    authority::{Authority, AuthorityError},
    folder::{Certificate, Folder},
    resolver::Resolver,
};
use crate::base::{Doubling, text};

/// Let's Encrypt allows five failed challenges an hour.
const WAITS_AFTER_REFUSAL: Doubling = Doubling::new(Duration::from_mins(2), LONGEST_WAIT);
/// An authority that was not reached has counted nothing, and the network may be just coming up.
const WAITS_WHILE_OFFLINE: Doubling = Doubling::new(Duration::from_secs(5), LONGEST_WAIT);
const LONGEST_WAIT: Duration = Duration::from_mins(30);

pub struct Acme {
    pub name: String,
    pub directory: String,
    /// An email address.
    pub contact: Option<String>,
    /// Where the certificate and the account's key are kept.
    pub folder: PathBuf,
    /// Nothing is asked for until this resolves.
    pub when_reachable: BoxFuture<'static, ()>,
}

impl Acme {
    /// The acceptor has a certificate for as long as the future is polled.
    pub(super) fn start(self) -> (TlsAcceptor, impl Future<Output = ()>) {
        let Self { name, directory, contact, folder, when_reachable } = self;
        let contact = contact.map(|email| format!("mailto:{email}"));
        let folder = Folder::new(&folder, &name, contact.as_deref(), &directory);
        let authority = Authority { name, directory, contact };
        let resolver = Arc::new(Resolver::default());
        let acceptor = resolver.clone().acceptor();
        let keep_up = async move {
            let mut renew_at = SystemTime::now();
            match folder.certificate() {
                Ok(Some(kept)) => renew_at = resolver.serve(kept),
                Ok(None) => {}
                Err(why) => tracing::warn!("{why:#}. A new certificate is being asked for"),
            }
            when_reachable.await;
            loop {
                sleep_until_date(renew_at).await;
                let order = || authority.order(&folder, &resolver);
                let certificate = insist(&authority.name, order).await;
                if let Err(why) = folder.keep_certificate(&certificate) {
                    tracing::warn!("{why:#}. The certificate is in use until the arcade stops");
                }
                renew_at = resolver.serve(certificate);
                tracing::info!(name = authority.name, "got a certificate");
            }
        };
        (acceptor, keep_up)
    }
}

/// A timer stands still while the machine is suspended, so the date is read again now and then.
async fn sleep_until_date(date: SystemTime) {
    while let Ok(left) = date.duration_since(SystemTime::now()) {
        sleep(left.min(Duration::from_hours(1))).await;
    }
}

/// Orders until it has a certificate. A failure is logged once, however often it repeats.
async fn insist<Order>(name: &str, order: impl Fn() -> Order) -> Certificate
where
    Order: Future<Output = Result<Certificate, AuthorityError>>,
{
    let (mut after_refusal, mut while_offline) = (WAITS_AFTER_REFUSAL, WAITS_WHILE_OFFLINE);
    let mut last_cause = String::new();
    loop {
        let failure = match order().await {
            Ok(certificate) => return certificate,
            Err(failure) => failure,
        };
        let wait = match failure {
            AuthorityError::Unreachable(_) => while_offline.next_wait(),
            _ => after_refusal.next_wait(),
        };
        let cause = text::clean(&failure.to_string(), 400);
        if cause != last_cause {
            let cure = failure.cure(name);
            let wait = jiff::SignedDuration::try_from(wait).unwrap_or_default();
            tracing::warn!(
                "no new certificate for {name}: {cause}. {cure}. Trying again in {wait:#}"
            );
        }
        last_cause = cause;
        sleep(wait).await;
    }
}

#[cfg(test)]
mod tests {
    use parking_lot::Mutex;
    use tokio::time::{Instant, timeout};

    use super::*;

    /// In seconds from the first, over two hours.
    async fn times_of_orders(failure: fn(String) -> AuthorityError) -> Vec<u64> {
        let (start, times) = (Instant::now(), Mutex::new(Vec::new()));
        let order = || async {
            times.lock().push(start.elapsed().as_secs());
            Err(failure("a cause".into()))
        };
        assert!(timeout(Duration::from_mins(119), insist("arcade.test", order)).await.is_err());
        times.into_inner()
    }

    #[tokio::test(start_paused = true)]
    async fn a_failed_challenge_is_followed_by_waits_of_2_to_30_minutes() {
        let minutes = [0, 2, 6, 14, 30, 60, 90];
        assert_eq!(times_of_orders(AuthorityError::Challenge).await, minutes.map(|it| it * 60));
    }

    #[tokio::test(start_paused = true)]
    async fn an_authority_that_cannot_be_reached_is_tried_sooner() {
        let times = times_of_orders(AuthorityError::Unreachable).await;
        assert_eq!(times[..4], [0, 5, 15, 35]);
        assert_eq!(times.windows(2).map(|pair| pair[1] - pair[0]).max(), Some(30 * 60));
    }
}
