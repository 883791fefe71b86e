//! The packs that every room can play with: those that are built in, and the host's.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, LazyLock},
};

use parking_lot::RwLock;

use crate::{
    base::{Language, Refusal, refuse, text},
    engine::{LARGEST_PACK, Pack, PackKind, PackName, PackSource, ROOM_PACK},
};

pub const RARE_WORDS: &str = "rare-words";
pub const OPEN_PROMPTS: &str = "open-prompts";
pub const THINGS: &str = "things";
pub const DOUBLE_MEANINGS: &str = "double-meanings";

pub type Packs = BTreeMap<(PackKind, String), Arc<Pack>>;

static BUILT_IN: LazyLock<Packs> = LazyLock::new(|| {
    use PackKind::{Tales, Words};
    let mut packs = Packs::new();
    let mut add = |kind, name: &str, text: &str| {
        let pack = Pack::read(kind, PackSource::TextFile, text, LARGEST_PACK).pack;
        packs.insert((kind, name.into()), Arc::new(pack));
    };
    add(Tales, RARE_WORDS, include_str!("../../config/built-in-packs/rare-words.tales.txt"));
    add(Tales, OPEN_PROMPTS, include_str!("../../config/built-in-packs/open-prompts.tales.txt"));
    add(Words, THINGS, include_str!("../../config/built-in-packs/things.words.txt"));
    add(
        Words,
        DOUBLE_MEANINGS,
        include_str!("../../config/built-in-packs/double-meanings.words.txt"),
    );
    add(Words, "meetings", include_str!("../../config/built-in-packs/meetings.words.txt"));
    packs
});

/// Its clones share the host's packs, which can change while the arcade runs.
#[derive(Clone, Default)]
pub struct Library(Arc<RwLock<Packs>>);

impl Library {
    pub fn set_hosts_packs(&self, packs: Packs) {
        *self.0.write() = packs;
    }

    /// One of the host's takes the place of a built-in one with its name.
    pub fn all(&self) -> Packs {
        BUILT_IN.clone().into_iter().chain(self.0.read().clone()).collect()
    }

    /// English, and every language that a pack is translated into.
    pub fn languages(&self) -> BTreeSet<Language> {
        self.all().values().flat_map(|pack| pack.languages()).chain([Language::ENGLISH]).collect()
    }

    /// What `--pack` can be, ending with the room's own.
    pub fn names(&self, kind: PackKind) -> Vec<String> {
        let of_kind = self.all().into_keys().filter(|(its_kind, _)| *its_kind == kind);
        of_kind.map(|(_, name)| name).chain([ROOM_PACK.into()]).collect()
    }

    pub fn find(&self, PackName { name, kind }: &PackName) -> Result<Arc<Pack>, Refusal> {
        let key = (*kind, name.clone());
        if let Some(pack) = self.0.read().get(&key).or(BUILT_IN.get(&key)) {
            return Ok(pack.clone());
        }
        let names = text::listed(self.names(*kind));
        refuse!(NotFound: "There is no pack of {kind} called {name}. There are {names}", name = text::quoted(name))
    }

    /// Refuses a pack that is missing or too small. A room's own may yet grow, so it is counted
    /// only when a match is to start.
    pub fn check(&self, pack: &PackName, needed: usize) -> Result<(), Refusal> {
        if pack.name == ROOM_PACK {
            return Ok(());
        }
        pack.check_size(self.find(pack)?.entries().len(), needed)
    }
}

/// A pack's name, as a sentence has it.
pub fn pack_in_words(name: &str) -> String {
    if name == ROOM_PACK { "our own pack".into() } else { name.replace('-', " ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_packs_are_large_and_lose_no_line() {
        for (kind, name, fewest, has_truths, languages) in [
            (PackKind::Tales, RARE_WORDS, 200, true, 1),
            (PackKind::Tales, OPEN_PROMPTS, 200, false, 1),
            (PackKind::Words, THINGS, 500, false, 5),
            (PackKind::Words, DOUBLE_MEANINGS, 400, false, 5),
            (PackKind::Words, "meetings", 75, false, 1),
        ] {
            let path = format!("config/built-in-packs/{name}.{kind}.txt");
            let text = std::fs::read_to_string(path).unwrap();
            let pack = Library::default().find(&PackName { name: name.into(), kind }).unwrap();
            let entries = pack.entries();
            assert_eq!(
                entries.len() + usize::from(languages > 1),
                text.lines().filter(|it| !it.starts_with('#')).count(),
                "{name}"
            );
            assert!(entries.iter().all(|entry| entry.text.all().count() == languages), "{name}");
            assert!(entries.len() >= fewest, "{name}");
            assert!(entries.iter().all(|entry| entry.truth.is_some() == has_truths), "{name}");
        }
    }
}
