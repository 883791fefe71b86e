//! What a game night has still to play.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    base::{Refusal, RefusalKind, refuse, text::counted},
    engine::{CatalogForRooms, EveningNeeds, LONGEST_PLAYLIST, PlannedGame, RecentGames},
};

/// A place in the list as someone was shown it, counted from 0. Arrivals may have changed the list
/// since, and the edit must still reach the game that they meant.
#[derive(Clone, Debug)]
pub struct ShownEntry {
    pub list: Arc<[PlannedGame]>,
    pub at: usize,
}

#[derive(Clone, Debug)]
pub enum PlaylistEdit {
    Add(PlannedGame),
    Replace(ShownEntry, PlannedGame),
    Remove(ShownEntry),
    Move {
        from: ShownEntry,
        to: usize,
    },
    /// Starts afresh from what suits those who are here, for so many minutes or as many as before.
    Suggest(Option<u32>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum EntryOrigin {
    Suggested,
    /// Suggested, and put in its place by the host.
    Moved,
    Chosen,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct PlaylistEntry {
    #[serde(rename = "fixture")]
    planned_game: PlannedGame,
    origin: EntryOrigin,
    /// What is played instead, while those who are here cannot all play a suggestion.
    #[serde(skip)]
    stand_in: Option<PlannedGame>,
}

impl PlaylistEntry {
    fn new(planned_game: PlannedGame, origin: EntryOrigin) -> Self {
        Self { planned_game, origin, stand_in: None }
    }
}

/// Until its first game starts, its suggestions follow who is here, around the host's edits.
/// After that the list is fixed, and only its stand-ins follow them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Playlist {
    entries: Vec<PlaylistEntry>,
    /// How many players its suggestions are for. `None` once it no longer follows them.
    suits: Option<usize>,
    /// Suggestions that the host has taken off.
    dropped: Vec<PlannedGame>,
    /// The games that have come off it, which the room is least likely to want to vote for.
    #[serde(default)]
    passed_over: BTreeSet<String>,
    /// How long its suggestions take, if the host has said.
    minutes: Option<u32>,
    /// Whether its suggestions are for people who do not all have English.
    #[serde(default)]
    avoids_english: bool,
    /// How many players its stand-ins are for, and whether those all have English.
    #[serde(skip)]
    stand_ins_suit: (usize, bool),
    /// What the room could vote for in place of the first entry. `None` until it is worked out.
    #[serde(skip)]
    alternatives: Option<Vec<PlannedGame>>,
    /// How many games the evening had had by then.
    #[serde(skip)]
    alternatives_follow: usize,
}

/// A game for two is the same as one match or as a tournament. A party game is the same with any
/// number of rounds, which changes with the number of people.
fn is_same_game(a: &PlannedGame, b: &PlannedGame) -> bool {
    let has_same_pack = a.config.pack.is_some() && a.config.pack == b.config.pack;
    a.config == b.config || (a.config.game == b.config.game && has_same_pack)
}

fn take_same_game(from: &mut Vec<PlannedGame>, planned_game: &PlannedGame) -> Option<PlannedGame> {
    let at = from.iter().position(|other| is_same_game(other, planned_game))?;
    Some(from.remove(at))
}

impl Playlist {
    /// Empties the list, which is filled when it is next suited to its players.
    pub fn start_afresh(&mut self) {
        *self = Self { suits: Some(0), minutes: self.minutes, ..Self::default() };
    }

    pub fn planned_games(&self) -> impl Iterator<Item = &PlannedGame> {
        self.entries.iter().map(|entry| entry.stand_in.as_ref().unwrap_or(&entry.planned_game))
    }

    /// The first entry, and then its alternatives.
    pub fn ballot(&self) -> Vec<PlannedGame> {
        self.planned_games().take(1).chain(self.alternatives.iter().flatten()).cloned().collect()
    }

    /// Returns whether it had to change.
    pub fn suit(
        &mut self,
        needs: EveningNeeds,
        recent: &RecentGames,
        catalog: &dyn CatalogForRooms,
    ) -> bool {
        let has_changed = self.follow_company(needs, recent, catalog);
        let played = recent.tonight.len();
        let is_stale =
            has_changed || self.alternatives.is_none() || self.alternatives_follow != played;
        if played == 0 || !is_stale {
            return has_changed;
        }
        let listed: Vec<_> = self.planned_games().cloned().collect();
        let mut unwanted = recent.clone();
        unwanted.tonight.extend(self.passed_over.iter().cloned());
        self.alternatives = Some(catalog.alternatives(&listed, needs, &unwanted));
        self.alternatives_follow = played;
        true
    }

    fn follow_company(
        &mut self,
        needs: EveningNeeds,
        recent: &RecentGames,
        catalog: &dyn CatalogForRooms,
    ) -> bool {
        let needs = EveningNeeds { minutes: self.minutes.unwrap_or(needs.minutes), ..needs };
        let company = (needs.people, needs.is_all_english);
        match self.suits {
            Some(suits) if (suits, !self.avoids_english) != company => {
                self.suggest_again(needs, recent, catalog)
            }
            None if self.stand_ins_suit != company => {
                for entry in
                    self.entries.iter_mut().filter(|entry| entry.origin != EntryOrigin::Chosen)
                {
                    entry.stand_in = catalog.stand_in(&entry.planned_game, needs);
                }
                self.stand_ins_suit = company;
            }
            _ => return false,
        }
        true
    }

    fn suggest_again(
        &mut self,
        needs: EveningNeeds,
        recent: &RecentGames,
        catalog: &dyn CatalogForRooms,
    ) {
        let mut suggestions = catalog.suggest(needs, recent);
        for dropped in &self.dropped {
            take_same_game(&mut suggestions, dropped);
        }
        let last_suggested =
            self.entries.iter().rposition(|it| it.origin == EntryOrigin::Suggested);
        let mut hosts_own: Vec<_> =
            std::mem::take(&mut self.entries).into_iter().enumerate().collect();
        hosts_own.retain(|(_, entry)| entry.origin != EntryOrigin::Suggested);
        for (_, entry) in
            hosts_own.iter_mut().filter(|(_, entry)| entry.origin == EntryOrigin::Moved)
        {
            if let Some(suited) = take_same_game(&mut suggestions, &entry.planned_game) {
                entry.planned_game = suited;
            }
        }
        suggestions.truncate(LONGEST_PLAYLIST.saturating_sub(hosts_own.len()));
        let suggested = |planned_game| PlaylistEntry::new(planned_game, EntryOrigin::Suggested);
        self.entries = suggestions.into_iter().map(suggested).collect();
        for (at, entry) in hosts_own {
            let was_at_the_end = last_suggested.is_none_or(|last| at > last);
            let end = self.entries.len();
            self.entries.insert(if was_at_the_end { end } else { at.min(end) }, entry);
        }
        (self.suits, self.avoids_english) = (Some(needs.people), !needs.is_all_english);
    }

    /// Where the game that was shown is now.
    fn find(&self, ShownEntry { list, at }: &ShownEntry) -> Result<usize, Refusal> {
        let Some(meant) = list.get(*at) else {
            refuse!(NotFound: "The playlist has {games}", games = counted(list.len(), "game"));
        };
        let earlier = list[..*at].iter().filter(|other| is_same_game(other, meant)).count();
        let mut places = (0..).zip(self.planned_games()).filter(|(_, it)| is_same_game(it, meant));
        let gone = "The playlist has changed, and no longer has that game: look at it again";
        places.nth(earlier).map(|(at, _)| at).ok_or(RefusalKind::NotFound.because(gone))
    }

    pub fn edit(&mut self, edit: PlaylistEdit) -> Result<(), Refusal> {
        let chosen = |planned_game| PlaylistEntry::new(planned_game, EntryOrigin::Chosen);
        self.alternatives = None;
        match edit {
            PlaylistEdit::Suggest(minutes) => {
                self.minutes = minutes.or(self.minutes);
                self.start_afresh();
            }
            PlaylistEdit::Add(_) if self.entries.len() >= LONGEST_PLAYLIST => {
                refuse!(Limit: "A playlist holds {LONGEST_PLAYLIST} games")
            }
            PlaylistEdit::Add(planned_game) => self.entries.push(chosen(planned_game)),
            PlaylistEdit::Replace(shown, planned_game) => {
                let at = self.find(&shown)?;
                self.remove(at);
                self.entries.insert(at, chosen(planned_game));
            }
            PlaylistEdit::Remove(shown) => self.remove(self.find(&shown)?),
            PlaylistEdit::Move { from, to } if to >= from.list.len() => {
                refuse!(NotFound: "The playlist has {games}", games = counted(from.list.len(), "game"))
            }
            PlaylistEdit::Move { from, to } => {
                let mut entry = self.entries.remove(self.find(&from)?);
                if entry.origin == EntryOrigin::Suggested {
                    entry.origin = EntryOrigin::Moved;
                }
                self.entries.insert(to.min(self.entries.len()), entry);
            }
        }
        Ok(())
    }

    pub fn remove(&mut self, at: usize) {
        let entry = self.entries.remove(at);
        self.alternatives = None;
        self.passed_over.insert(entry.planned_game.config.game.clone());
        if self.entries.iter().all(|entry| entry.origin == EntryOrigin::Chosen) {
            // A host who has taken off every suggestion wants no more.
            self.stop_following();
        } else if entry.origin != EntryOrigin::Chosen && self.suits.is_some() {
            self.dropped.push(entry.planned_game);
        }
    }

    /// Takes the first entry off, as that game starts in its place. If the room has voted for one that
    /// was to come later, the two change places.
    pub fn take_first_for(&mut self, started: &PlannedGame) {
        self.stop_following();
        let at = self.planned_games().position(|it| it.config.game == started.config.game);
        self.entries.swap(0, at.unwrap_or(0));
        self.remove(0);
    }

    fn stop_following(&mut self) {
        (self.suits, self.dropped) = (None, Vec::new());
    }
}
