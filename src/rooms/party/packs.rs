//! A room's own packs, and which entries of any pack it has seen.

use std::{
    collections::{BTreeMap, HashSet},
    ops::RangeInclusive,
    sync::Arc,
};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{
    base::{Refusal, refuse, text::quoted},
    engine::{
        CatalogForRooms, Joining, Pack, PackEntry, PackKind, PackListing, PackName, PackReading,
        ROOM_PACK, Rng,
    },
};

#[derive(Clone, Debug)]
pub enum PackEdit {
    Add(PackReading),
    Remove(String),
    Clear,
}

pub const LARGEST_ROOM_PACK: usize = 1000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RoomPacks {
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    own_packs: BTreeMap<PackKind, Arc<Pack>>,
    /// For each pack, the fingerprints of what has been drawn since it was last used up.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    seen_entries: BTreeMap<String, Arc<[u32]>>,
    #[serde(skip)]
    changed: bool,
}

/// Fingerprints are stored. They depend only on the text, so a pack can be edited between evenings.
fn fingerprint(entry: &PackEntry) -> u32 {
    let hash = Sha256::digest(&**entry.text.first());
    u32::from_le_bytes([hash[0], hash[1], hash[2], hash[3]])
}

impl RoomPacks {
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    fn own(&self, kind: PackKind) -> Arc<Pack> {
        self.own_packs.get(&kind).cloned().unwrap_or_default()
    }

    pub fn size(&self, kind: PackKind) -> usize {
        self.own_packs.get(&kind).map_or(0, |pack| pack.entries().len())
    }

    pub fn listings(&self) -> BTreeMap<PackKind, PackListing> {
        self.own_packs.iter().map(|(&kind, pack)| (kind, PackListing::of(pack.clone()))).collect()
    }

    /// Adds all of them or none. Returns what to tell whoever asked.
    fn add(&mut self, kind: PackKind, more: &Pack) -> Result<String, Refusal> {
        let mut pack = Pack::clone(&self.own(kind));
        let Joining { repeats, new_truths, new_translations } = pack.join(more);
        if pack.entries().len() > LARGEST_ROOM_PACK {
            let size = self.size(kind);
            refuse!(Limit: "Nothing was added: a room keeps up to {LARGEST_ROOM_PACK} {kind}, and this one has {size}");
        }
        let mut news = self.replace(kind, pack);
        if repeats > 0 {
            news += &format!(" It had {repeats} of those already.");
        }
        if new_truths > 0 {
            news += &format!(" The truth of {new_truths} was replaced.");
        }
        if new_translations > 0 {
            news += &format!(" The translations of {new_translations} were replaced.");
        }
        Ok(news)
    }

    /// Returns what to tell whoever asked.
    fn remove(&mut self, kind: PackKind, text: &str) -> Result<String, Refusal> {
        let mut pack = Pack::clone(&self.own(kind));
        let Some(removed) = pack.remove(text) else {
            refuse!(NotFound: "The room's own pack has no {noun} {entry}", noun = kind.noun(), entry = quoted(text));
        };
        Ok(format!(
            "Removed {entry}. {size}",
            entry = quoted(&removed),
            size = self.replace(kind, pack)
        ))
    }

    fn replace(&mut self, kind: PackKind, pack: Pack) -> String {
        self.own_packs.insert(kind, pack.into());
        self.changed = true;
        format!("The room's own pack of {kind} now has {entries}.", entries = self.size(kind))
    }

    /// Returns what to tell whoever asked.
    pub fn edit(
        &mut self,
        kind: PackKind,
        edit: PackEdit,
        is_host: bool,
    ) -> Result<String, Refusal> {
        match edit {
            PackEdit::Add(reading) => self.add(kind, &reading.pack),
            PackEdit::Remove(text) => self.remove(kind, &text),
            PackEdit::Clear if is_host => {
                self.changed |= self.own_packs.remove(&kind).is_some();
                Ok(format!("The room's own pack of {kind} is empty."))
            }
            PackEdit::Clear => refuse!(Forbidden: "Only the room's host can clear a pack"),
        }
    }

    /// Refuses a pack that is missing, or has fewer entries than are `needed`.
    pub fn find(
        &self,
        name: &PackName,
        needed: usize,
        catalog: &dyn CatalogForRooms,
    ) -> Result<Arc<Pack>, Refusal> {
        let pack = if name.name == ROOM_PACK { self.own(name.kind) } else { catalog.pack(name)? };
        name.check_size(pack.entries().len(), needed).map(|()| pack)
    }

    /// Entries that the room has not seen come first. A table gets none that is `at_other_tables`, where a
    /// display or a watcher could learn it early, and no more than its share of the pack.
    pub fn draw(
        &mut self,
        name: &PackName,
        (count, tables): (RangeInclusive<usize>, usize),
        at_other_tables: &[PackEntry],
        catalog: &dyn CatalogForRooms,
        rng: &mut Rng,
    ) -> Result<Vec<PackEntry>, Refusal> {
        let pack = self.find(name, count.start() * tables, catalog)?;
        let most = (pack.entries().len() / tables).min(*count.end());
        let taken: HashSet<u32> = at_other_tables.iter().map(fingerprint).collect();
        let seen = self.seen_entries.entry(format!("{}.{}", name.name, name.kind)).or_default();
        let was_seen: HashSet<u32> = seen.iter().copied().collect();
        let mut shuffled: Vec<_> = pack.entries().iter().map(|it| (fingerprint(it), it)).collect();
        shuffled.retain(|(print, _)| !taken.contains(print));
        rng.shuffle(&mut shuffled);
        let (used, fresh): (Vec<_>, Vec<_>) =
            shuffled.into_iter().partition(|(print, _)| was_seen.contains(print));

        let drawn: Vec<_> = fresh.iter().chain(&used).take(most).collect();
        let mut now_seen: Vec<u32> = drawn.iter().map(|(print, _)| *print).chain(taken).collect();
        if drawn.len() <= fresh.len() {
            now_seen.extend(used.iter().map(|(print, _)| *print));
        }
        (*seen, self.changed) = (now_seen.into(), true);
        Ok(drawn.into_iter().map(|(_, entry)| PackEntry::clone(entry)).collect())
    }
}
