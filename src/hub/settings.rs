//! A player's settings, kept alike in all their sessions.

use std::collections::BTreeSet;

use super::Visitor;
use crate::{
    accounts::Settings,
    base::{Language, Refusal, RefusalKind},
    engine::erased,
    rooms::Notice,
    store::{self, Db},
};

/// Leaves a choice to what the client says of itself.
pub const AUTOMATIC: &str = "automatic";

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

/// With nothing typed, it only says what the language is. Returns what to tell the player.
pub async fn set_language(visitor: &Visitor, typed: &str) -> Result<String, Refusal> {
    if !typed.is_empty() {
        let language =
            if typed.eq_ignore_ascii_case(AUTOMATIC) { None } else { Some(typed.parse()?) };
        let set = move |settings: &mut Settings| {
            settings.language = language;
            Ok(())
        };
        change(visitor, set).await?;
    }
    let language = visitor.language();
    Ok(if visitor.catalog().library().languages().contains(&language) {
        format!("Your words are in {name}, wherever a pack has that.", name = language.name())
    } else {
        format!(
            "Your language is {language}. None of the arcade's packs has that, so you see their first."
        )
    })
}

/// The languages worth offering: those of the arcade's packs, and the player's own.
pub fn languages(visitor: &Visitor) -> BTreeSet<Language> {
    let mut languages = visitor.catalog().library().languages();
    languages.extend(visitor.settings().language);
    languages
}
