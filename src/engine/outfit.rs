//! Things to wear. Others see them, and no game's rules do.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::base::word_enum;

word_enum! {
    pub enum Slot {
        Skin = "skin",
        Mark = "mark",
        Title = "title",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Wearable {
    pub slot: Slot,
    /// It is stored, so it never changes. No two wearables share one.
    pub name: &'static str,
}

impl std::fmt::Display for Wearable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{name} {slot}", name = self.name, slot = self.slot)
    }
}

/// What one player is wearing. Cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outfit(Arc<BTreeMap<Slot, String>>);

impl Outfit {
    pub fn get(&self, slot: Slot) -> Option<&str> {
        self.0.get(&slot).map(String::as_str)
    }

    pub fn has(&self, wearable: Wearable) -> bool {
        self.get(wearable.slot) == Some(wearable.name)
    }

    pub fn put_on(&mut self, wearable: Wearable) {
        Arc::make_mut(&mut self.0).insert(wearable.slot, wearable.name.into());
    }

    pub fn take_off(&mut self, slot: Slot) {
        Arc::make_mut(&mut self.0).remove(&slot);
    }
}
