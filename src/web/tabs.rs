//! The visits that are going on, each under the number that its tab drew, so that a tab which is cut
//! off comes back to the page that it was on.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio_util::sync::CancellationToken;

use crate::term::Link;

/// The most visits that wait for their tabs. Any further tab starts again from its address.
const MOST_CUT_OFF: usize = 2000;

/// The tab's number, and its browser's token if that keeps cookies. Nobody else can know both.
pub type TabKey = (u128, Option<String>);

struct BrowserTab {
    links: mpsc::Sender<Link>,
    /// Ends its current connection.
    hang_up: CancellationToken,
    /// Held while it is cut off.
    place: Option<OwnedSemaphorePermit>,
}

pub struct BrowserTabs {
    tabs: Mutex<HashMap<TabKey, BrowserTab>>,
    places_to_wait: Arc<Semaphore>,
}

impl Default for BrowserTabs {
    fn default() -> Self {
        Self { tabs: Mutex::default(), places_to_wait: Semaphore::new(MOST_CUT_OFF).into() }
    }
}

impl BrowserTabs {
    /// Hands the link to the tab's visit, in place of any that it has. If it has no visit, this gives
    /// the link back with the way to receive later ones.
    pub fn connect(
        &self,
        key: &TabKey,
        mut link: Link,
        hang_up: &CancellationToken,
    ) -> Option<(Link, mpsc::Receiver<Link>)> {
        let mut tabs = self.tabs.lock();
        if let Some(tab) = tabs.get_mut(key) {
            std::mem::replace(&mut tab.hang_up, hang_up.clone()).cancel();
            tab.place = None;
            link = tab.links.try_send(link).err()?.into_inner();
        }
        let (links, later_links) = mpsc::channel(1);
        tabs.insert(key.clone(), BrowserTab { links, hang_up: hang_up.clone(), place: None });
        Some((link, later_links))
    }

    /// The tab's connection has ended. Its visit ends too, unless it may come back.
    pub fn disconnect(&self, key: &TabKey, hang_up: &CancellationToken, may_come_back: bool) {
        let mut tabs = self.tabs.lock();
        // A connection that was hung up on has been replaced by another.
        if !hang_up.is_cancelled()
            && let Some(tab) = tabs.get_mut(key)
        {
            tab.place = self.places_to_wait.clone().try_acquire_owned().ok();
            if !may_come_back || tab.place.is_none() {
                tabs.remove(key);
            }
        }
    }

    /// A visit is over, and has dropped its receiver.
    pub fn end(&self, key: &TabKey) {
        let mut tabs = self.tabs.lock();
        if tabs.get(key).is_some_and(|tab| tab.links.is_closed())
            && let Some(tab) = tabs.remove(key)
        {
            tab.hang_up.cancel();
        }
    }
}
