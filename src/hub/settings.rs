//! A player's settings, kept alike in all their sessions.

use super::Visitor;
use crate::{
    accounts::Settings,
    base::{Refusal, RefusalKind},
    engine::erased,
    rooms::Notice,
    store::{self, Db},
};

/// Makes the change to what is stored, so that it undoes nothing that another session did.
pub async fn change(
    visitor: &Visitor,
    change: impl Fn(&mut Settings) -> Result<(), Refusal> + Clone + Send + 'static,
) -> Result<(), Refusal> {
    let id = visitor.id();
    let _turn = visitor.hub.turns.lock(id).await;
    let (shown, change_stored) = (visitor.settings(), change.clone());
    let save = move |db: Db| {
        let mut settings =
            Settings::from_stored(store::players::get(db, id)?.and_then(|row| row.settings))
                .unwrap_or(shown);
        change_stored(&mut settings)?;
        let saved = erased(&settings);
        store::players::set_settings(db, id, &saved).map(|()| saved)
    };
    let saved = match visitor.hub.store.write(save).await.map_err(Refusal::from) {
        // A full disk must not keep anyone from making their screen readable.
        Err(why) if why.kind == RefusalKind::Unavailable => {
            change(&mut visitor.settings.lock())?;
            return Err(why);
        }
        saved => saved?,
    };
    visitor.hub.presence.amend(id, |state| state.new_settings = Some(saved.clone()));
    visitor.hub.presence.tell(|session| session.belongs_to(id), &Notice::SettingsChanged);
    Ok(())
}
