//! Asks the relay for its ports, and finds out which addresses then lead back here.

use std::{collections::VecDeque, future::pending, time::Duration};

use futures::{StreamExt, stream::FuturesUnordered};
use russh::ChannelMsg;
use tokio::{sync::Notify, time::sleep};

use super::{Forward, Relay, connection::Connection, printed::Printed};
use crate::{
    base::WebAddress,
    probe::{self, Fault},
};

/// Each wait between two tries is twice the last, within these.
const FIRST_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_mins(1);
/// A service may print an address a moment before it works.
const TRIES_OF_A_PRINTED_ADDRESS: u32 = 3;
const MOST_BEING_TRIED: usize = 16;
/// Some services print each request, so an address that has failed is remembered.
const MOST_REMEMBERED: usize = 64;

const OPEN_THE_PORT: &str = "Set GatewayPorts clientspecified in the relay's sshd_config, and open the port in its firewall";

/// Tries until it works, and logs the first failure.
async fn insist<T, E, Attempt>(attempt: impl Fn() -> Attempt, complaint: impl Fn(E) -> String) -> T
where
    Attempt: Future<Output = Result<T, E>>,
{
    let mut wait = FIRST_WAIT;
    loop {
        match attempt().await {
            Ok(result) => return result,
            Err(why) if wait == FIRST_WAIT => tracing::warn!("{}", complaint(why)),
            Err(_) => {}
        }
        sleep(wait).await;
        wait = LONGEST_WAIT.min(wait * 2);
    }
}

/// A port may still be held for an earlier connection, until the relay sees that that is dead.
async fn get_port(connection: &Connection, forward: &Forward, key: &str) -> u16 {
    let cause =
        if (1..1024).contains(&forward.port) { "only root may have it" } else { "it is in use" };
    let complaint = |_| {
        format!(
            "the relay refuses port {}: perhaps {cause}, or forwarding is off. Set {key} under [relay] to another, or to \"off\"",
            forward.port
        )
    };
    insist(|| connection.forward(forward), complaint).await
}

async fn open_ssh(relay: &Relay, connection: &Connection) {
    let Some(forward) = &relay.ssh else { return };
    let (host, port) = (&relay.via.host, get_port(connection, forward, "ssh_port").await);
    relay.update(|relayed| {
        relayed.has_ssh &= relayed.ssh_port == Some(port);
        relayed.ssh_port = Some(port);
    });
    let complaint = |fault| {
        format!("ssh to port {port} of the relay does not lead here: {fault}. {OPEN_THE_PORT}")
    };
    insist(|| probe::ssh(host, port, &relay.fingerprint), complaint).await;
    relay.update(|relayed| relayed.has_ssh = true);
}

async fn try_printed(
    relay: &Relay,
    number: usize,
    link: WebAddress,
) -> (usize, WebAddress, Result<(), Fault>) {
    let mut outcome = probe::page(&link, &relay.fingerprint).await;
    for tries in 1..TRIES_OF_A_PRINTED_ADDRESS {
        if outcome.is_err() {
            sleep(FIRST_WAIT * tries).await;
            outcome = probe::page(&link, &relay.fingerprint).await;
        }
    }
    (number, link, outcome)
}

/// Takes the last printed address that leads back here, but never plain HTTP in place of https.
async fn follow_printed(relay: &Relay, connection: &Connection, has_printed: &Notify) {
    let Ok(mut session) = connection.open_session().await else { return };
    let (mut printed, mut trials) = (Printed::default(), FuturesUnordered::new());
    let (mut failed, mut best, mut count) = (VecDeque::new(), None, 0);
    loop {
        tokio::select! {
            Some(message) = session.wait() => {
                let (ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. }) = message else { continue };
                for link in printed.feed(&data) {
                    if !failed.contains(&link) && trials.len() < MOST_BEING_TRIED {
                        count += 1;
                        trials.push(try_printed(relay, count, link));
                    }
                }
            }
            Some((number, link, outcome)) = trials.next() => match outcome {
                Ok(()) if best < Some((link.is_secure, number)) => {
                    best = Some((link.is_secure, number));
                    has_printed.notify_one();
                    connection.note_is_service();
                    relay.update(|relayed| relayed.link = Some(link));
                }
                Ok(()) => {}
                Err(fault) => {
                    tracing::debug!(%link, %fault, "an address that the relay printed does not lead here");
                    failed.push_front(link);
                    failed.truncate(MOST_REMEMBERED);
                }
            },
            else => return,
        }
    }
}

async fn open_web(relay: &Relay, connection: &Connection) {
    let Some(forward) = &relay.web else { return };
    let port = get_port(connection, forward, "web_port").await;
    relay.update(|relayed| relayed.web_port = Some(port));
    if !relay.seeks_link {
        return;
    }
    let (link, has_printed) = (WebAddress::plain(&relay.via.host, port), Notify::new());
    let own_name = async {
        // A service is given time to print something better, before this is offered or complained of.
        sleep(FIRST_WAIT).await;
        if probe::page(&link, &relay.fingerprint).await.is_err() {
            sleep(FIRST_WAIT * 4).await;
            let complaint = |fault| {
                format!(
                    "{link} does not lead here: {fault}. Nor has the relay printed an address that does. {OPEN_THE_PORT}"
                )
            };
            insist(|| probe::page(&link, &relay.fingerprint), complaint).await;
        }
        relay.update(|relayed| relayed.link = Some(link.clone()));
    };
    let until_printed = async {
        tokio::select! {
            biased;
            () = has_printed.notified() => {}
            () = own_name => {}
        }
    };
    tokio::join!(follow_printed(relay, connection, &has_printed), until_printed);
}

/// Returns when the connection is lost.
pub async fn keep_open(relay: &Relay, connection: &Connection) {
    let open = async {
        tokio::join!(open_ssh(relay, connection), open_web(relay, connection));
        pending::<()>().await
    };
    connection.ended.run_until_cancelled(open).await;
}
