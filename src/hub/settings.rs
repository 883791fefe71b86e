//! A player's settings, kept alike in all their sessions.

use serde_json::Value;

use super::Visitor;
use crate::{
    accounts::Settings,
    base::{Refusal, RefusalKind},
    engine::erased,
    rooms::Notice,
    store::Db,
};

fn parsed(stored: Option<Value>) -> Option<Settings> {
    serde_json::from_value(stored?).ok()
}

impl Visitor {
    pub fn settings(&self) -> Settings {
        let saved = self.session.state().new_settings.take();
        let mut settings = self.settings.lock();
        if let Some(saved) = parsed(saved) {
            *settings = saved;
        }
        settings.clone()
    }

    /// Makes the change to what is stored, so that it undoes nothing that another session did.
    pub async fn change_settings(
        &self,
        change: impl Fn(&mut Settings) -> Result<(), Refusal> + Clone + Send + 'static,
    ) -> Result<(), Refusal> {
        let id = self.id();
        let _turn = self.hub.turns.lock(id).await;
        let (shown, change_stored) = (self.settings(), change.clone());
        let save = move |db: Db| {
            let mut settings = parsed(db.player(id)?.and_then(|row| row.settings)).unwrap_or(shown);
            change_stored(&mut settings)?;
            let saved = erased(&settings);
            db.set_settings(id, &saved).map(|()| saved)
        };
        let saved = match self.hub.store.write(save).await.map_err(Refusal::from) {
            // A full disk must not keep anyone from making their screen readable.
            Err(why) if why.kind == RefusalKind::Unavailable => {
                change(&mut self.settings.lock())?;
                return Err(why);
            }
            saved => saved?,
        };
        for session in self.hub.presence.sessions_to_amend(|session| session.belongs_to(id)) {
            session.state().new_settings = Some(saved.clone());
            session.tell(Notice::SettingsChanged);
        }
        Ok(())
    }
}
