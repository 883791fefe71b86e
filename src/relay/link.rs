//! Follows the addresses that a relay prints, and takes the newest that leads back here.

use std::time::Duration;

use futures::{StreamExt, stream::FuturesUnordered};
use tokio::time::{Instant, sleep, sleep_until};

use super::{Relay, connection::RelayConnection, printed::MOST_ADDRESSES};
use crate::{
    base::{Doubling, WebAddress},
    probe::Fault,
};

/// A service may print an address some time before it works.
const WAITS: Doubling = Doubling::new(Duration::from_secs(1), Duration::from_secs(30));
const MOST_TRIES: u32 = 7;
/// Each probe holds one of the few threads that may block.
const MOST_AT_ONCE: usize = 3;
/// So that a flood of addresses makes no flood of requests.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(500);
/// Time for the same tunnel's https address to be tried first.
const WAIT_FOR_HTTPS: Duration = Duration::from_secs(2);

/// How the search stands on one connection.
#[derive(Clone, Default)]
pub struct LinkSearch {
    pub found: Option<WebAddress>,
    /// The likeliest address that failed.
    pub missed: Option<(WebAddress, Fault)>,
}

/// Any https address is better than a plain one, and after that the newer is.
type LinkPreference = (bool, u64);

struct LinkCandidate {
    link: WebAddress,
    rank: LinkPreference,
    tries: u32,
    waits: Doubling,
    due: Instant,
}

impl LinkCandidate {
    fn new((number, link): (u64, WebAddress)) -> Self {
        let due = Instant::now() + if link.is_secure { Duration::ZERO } else { WAIT_FOR_HTTPS };
        Self { rank: (link.is_secure, number), link, tries: 0, waits: WAITS, due }
    }

    async fn attempt(mut self, relay: &Relay) -> (Self, Result<(), Fault>) {
        let outcome = check(relay, &self.link).await;
        self.tries += 1;
        if outcome.is_err() {
            self.due = Instant::now() + self.waits.next_wait();
            sleep(PAUSE_AFTER_FAILURE).await;
        }
        (self, outcome)
    }
}

/// Whether the link leads here through the relay. It also learns the relay's habits.
pub async fn check(relay: &Relay, link: &WebAddress) -> Result<(), Fault> {
    let sighting = relay.probes.send(link, &relay.fingerprint).await?;
    let has_own_name = sighting.host.as_ref() == Some(&link.host);
    let mut traits = relay.traits.lock();
    // Some services print each request, so a player can make one print any address. If that passed
    // the probe on to the real link, every page would be moved to it.
    if traits.keeps_host && !has_own_name {
        return Err(Fault::Stranger("it passes requests on to another address".into()));
    }
    traits.keeps_host = has_own_name;
    traits.names_clients = sighting.names_client;
    Ok(())
}

/// Goes on until it is dropped.
pub async fn follow(connection: &RelayConnection) -> ! {
    let RelayConnection { relay, search, .. } = connection;
    let (mut heard, mut trials) = (connection.listen(), FuturesUnordered::new());
    let mut waiting: Vec<LinkCandidate> = Vec::new();
    let (mut last_seen, mut best_found, mut best_missed) = (0, None, None);
    loop {
        for (number, link) in heard.borrow_and_update().printed.addresses_after(last_seen) {
            last_seen = number;
            waiting.retain(|other| other.link != link);
            if search.borrow().found.as_ref() != Some(&link) {
                waiting.push(LinkCandidate::new((number, link)));
            }
        }
        waiting.retain(|candidate| Some(candidate.rank) > best_found);
        waiting.sort_by_key(|candidate| std::cmp::Reverse(candidate.rank));
        waiting.truncate(MOST_ADDRESSES);
        while trials.len() < MOST_AT_ONCE
            && let Some(at) = waiting.iter().position(|it| it.due <= Instant::now())
        {
            trials.push(waiting.remove(at).attempt(relay));
        }
        let next_due =
            waiting.iter().map(|it| it.due).min().filter(|_| trials.len() < MOST_AT_ONCE);
        let until_due = sleep_until(next_due.unwrap_or_else(Instant::now));
        let (candidate, outcome) = tokio::select! {
            Some(tried) = trials.next() => tried,
            _ = heard.changed() => continue,
            () = until_due, if next_due.is_some() => continue,
        };
        let rank = Some(candidate.rank);
        match outcome {
            Ok(()) if rank > best_found => {
                best_found = rank;
                connection.forget_words();
                relay.take_link(candidate.link.clone());
                search.send_modify(|search| search.found = Some(candidate.link));
            }
            Ok(()) => {}
            Err(fault) => {
                if rank >= best_missed {
                    best_missed = rank;
                    search.send_modify(|it| it.missed = Some((candidate.link.clone(), fault)));
                }
                if candidate.tries < MOST_TRIES {
                    waiting.push(candidate);
                }
            }
        }
    }
}
