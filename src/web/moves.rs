//! Takes a page from a link that the relay has given up to the one that replaces it.
//!
//! A cookie stays with the address that set it. So the page is given a ticket, for which the new
//! address sets the same cookie. `assets/moving.js` is the other end.

use std::{collections::HashMap, time::Duration};

use parking_lot::Mutex;
use serde::Serialize;
use tokio::time::Instant;

use super::cookie;
use crate::{base::WebAddress, hub::Hub};

/// Some services show a warning at a new name, which the player must get past first.
const TICKET_LIFE: Duration = Duration::from_mins(2);
const MOST_TICKETS: usize = 20_000;

struct Ticket {
    /// The browser's token, if it keeps cookies.
    token: Option<String>,
    /// The origin where it is good.
    destination: String,
    expires: Instant,
}

#[derive(Default)]
pub struct Tickets(Mutex<HashMap<String, Ticket>>);

#[derive(Debug, PartialEq)]
pub struct VoidTicket;

impl Tickets {
    /// `None` if there are too many. The page then stays where it is.
    fn issue(&self, token: Option<String>, destination: &WebAddress) -> Option<String> {
        let mut tickets = self.0.lock();
        if tickets.len() >= MOST_TICKETS {
            return None;
        }
        let (secret, expires) = (cookie::new_token(), Instant::now() + TICKET_LIFE);
        let ticket = Ticket { token, destination: destination.origin(), expires };
        tickets.insert(secret.clone(), ticket);
        Some(secret)
    }

    /// Returns the token that it stood for. `origin` is where the page that shows it is.
    pub fn spend(&self, secret: &str, origin: &str) -> Result<Option<String>, VoidTicket> {
        let mut tickets = self.0.lock();
        let is_good = |it: &Ticket| it.destination == origin && Instant::now() < it.expires;
        if !tickets.get(secret).is_some_and(is_good) {
            return Err(VoidTicket);
        }
        Ok(tickets.remove(secret).and_then(|ticket| ticket.token))
    }

    pub fn tidy(&self) {
        self.0.lock().retain(|_, ticket| Instant::now() < ticket.expires);
    }
}

#[derive(Serialize)]
struct MoveFrame {
    move_to: String,
    ticket: String,
}

/// Waits until a page at that address must move, and returns the frame that tells it so.
pub async fn until_due(
    hub: &Hub,
    tickets: &Tickets,
    page: Option<&WebAddress>,
    token: Option<&String>,
) -> String {
    let mut configs = hub.follow_config();
    loop {
        let config = configs.borrow_and_update().clone();
        if let Some(link) = page.and_then(|page| config.address.replacement_of(page))
            && let Some(ticket) = tickets.issue(token.cloned(), link)
        {
            let frame = MoveFrame { move_to: link.to_string(), ticket };
            return serde_json::to_string(&frame).expect("a frame is plain data");
        }
        configs.changed().await.expect("the site keeps the hub");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NEW: &str = "https://new.example";

    #[tokio::test(start_paused = true)]
    async fn a_ticket_is_good_once_briefly_and_only_at_its_destination() {
        let tickets = Tickets::default();
        let issue = || tickets.issue(Some("token".into()), &NEW.parse().unwrap()).unwrap();
        let (used, late) = (issue(), issue());
        for elsewhere in ["https://old.example", "http://new.example", "https://new.example:8443"] {
            assert_eq!(tickets.spend(&used, elsewhere), Err(VoidTicket));
        }
        assert_eq!(tickets.spend(&used, NEW), Ok(Some("token".into())));
        assert_eq!(tickets.spend(&used, NEW), Err(VoidTicket));
        tokio::time::advance(TICKET_LIFE).await;
        assert_eq!(tickets.spend(&late, NEW), Err(VoidTicket));
        tickets.tidy();
        assert!(tickets.0.lock().is_empty());
    }
}
