//! A page that hands out a way into the room. It is read afresh, since a relay may change the link.

use async_trait::async_trait;

use super::verbs::{Latest, Snapshot};
use crate::{
    base::Refusal,
    hub::links,
    pages::{Model, Page, prompt::CopyPage},
};

const DISPLAY: &str = "Open one of these on a television, or in a window that you share in a call. It shows \
    the way to join and the game, and no secrets. Open it before you lock the room. To hide the way to join, add #hide-code to the link, or \
    --hide-code to the line.";

#[derive(Clone, Copy)]
pub enum WayIn {
    QrCode,
    /// The long invitation, for someone who has never used ssh.
    Invitation,
    Display,
}

pub struct WayInPage {
    pub latest: Latest,
    pub way: WayIn,
}

#[async_trait]
impl Model for WayInPage {
    async fn view(&mut self) -> Result<Page, Refusal> {
        let snapshot = self.latest.borrow().clone();
        let Snapshot { visitor, view, .. } = &*snapshot;
        let room = &view.room;
        let mut page = match (self.way, links::join_link(visitor, room.code)) {
            (WayIn::QrCode, Some(link)) => CopyPage::qr_code(link),
            (WayIn::QrCode | WayIn::Invitation, _) => {
                CopyPage::copied("Invitation", visitor.config().address.invitation(room))
            }
            (WayIn::Display, _) => {
                CopyPage::new("A display", DISPLAY, links::display_lines(visitor, room.code))
            }
        };
        page.view().await
    }
}
