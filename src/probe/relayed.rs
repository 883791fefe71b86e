//! Finds out whether an address that a relay has printed is really this arcade's.
//!
//! The answer to a request proves little: any server can repeat the host key, or pass the request
//! on. So each probe has a number, and the arcade's own web says how that number reached it.

use std::collections::HashMap;

use axum::http::{HeaderMap, uri::Authority};
use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::{Fault, PROOF_PATH, check_proof, get, stranger};
use crate::base::WebAddress;

const NUMBER_HEADER: &str = "arcade-probe";
/// An address that is kept for documentation, so that no real client has it.
const MADE_UP_CLIENT: &str = "192.0.2.1";

/// What a probe looked like when it came out of the relay.
#[derive(Debug)]
pub struct Sighting {
    /// The name that the relay was asked for, unless it hides that.
    pub host: Option<String>,
    /// Whether the relay added the client's address, after the one that the probe made up.
    pub names_client: bool,
}

/// The probes that are on their way, by number.
#[derive(Default)]
pub struct Probes(Mutex<HashMap<u128, oneshot::Sender<Sighting>>>);

impl Probes {
    pub async fn send(&self, link: &WebAddress, fingerprint: &str) -> Result<Sighting, Fault> {
        let (number, (watcher, mut sighting)) = (rand::random(), oneshot::channel());
        self.0.lock().retain(|_, watcher| !watcher.is_closed());
        self.0.lock().insert(number, watcher);
        let headers =
            vec![(NUMBER_HEADER, number.to_string()), ("x-forwarded-for", MADE_UP_CLIENT.into())];
        check_proof(get(link, PROOF_PATH, headers).await?, fingerprint)?;
        sighting.try_recv().map_err(|_| stranger("it does not pass through the relay"))
    }

    /// The web calls this for each request for the host key that comes through the relay.
    pub fn notice(&self, headers: &HeaderMap) {
        let last = |name| headers.get_all(name).iter().next_back()?.to_str().ok();
        let number = last(NUMBER_HEADER).and_then(|number| number.parse::<u128>().ok());
        let Some(watcher) = number.and_then(|number| self.0.lock().remove(&number)) else { return };
        let host = last("host").and_then(|host| host.parse::<Authority>().ok());
        let _ = watcher.send(Sighting {
            host: host.map(|host| host.host().to_ascii_lowercase()),
            names_client: last("x-forwarded-for")
                .is_some_and(|hops| !hops.ends_with(MADE_UP_CLIENT)),
        });
    }
}
