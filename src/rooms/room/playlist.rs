//! What a game night has still to play.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    base::{Refusal, RefusalKind, refuse, text::counted},
    engine::{Fixture, Repertoire},
};

const LONGEST: usize = 30;

/// A place in the list as someone was shown it, counted from 0. Arrivals may have changed the list
/// since, and the edit must still reach the game that they meant.
#[derive(Clone, Debug)]
pub struct Shown {
    pub list: Arc<[Fixture]>,
    pub at: usize,
}

#[derive(Clone, Debug)]
pub enum PlaylistEdit {
    Add(Fixture),
    Replace(Shown, Fixture),
    Remove(Shown),
    Move {
        from: Shown,
        to: usize,
    },
    /// Starts afresh from what suits those who are here.
    Suggest,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Origin {
    Suggested,
    /// Suggested, and put in its place by the host.
    Moved,
    Chosen,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Entry {
    fixture: Fixture,
    origin: Origin,
}

/// Until its first game starts, its suggestions follow the number of players, around the host's edits.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub struct Playlist {
    entries: Vec<Entry>,
    /// How many players its suggestions are for. `None` once it no longer follows them.
    suits: Option<usize>,
    /// Suggestions that the host has taken off.
    dropped: Vec<Fixture>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Stored {
    Current { entries: Vec<Entry>, suits: Option<usize>, dropped: Vec<Fixture> },
    Format2(Format2),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Format2 {
    Suggested,
    Chosen(Vec<Fixture>),
}

impl From<Stored> for Playlist {
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Current { entries, suits, dropped } => Self { entries, suits, dropped },
            Stored::Format2(Format2::Suggested) => Self::suggested(),
            Stored::Format2(Format2::Chosen(fixtures)) => {
                let chosen = |fixture| Entry { fixture, origin: Origin::Chosen };
                Self { entries: fixtures.into_iter().map(chosen).collect(), ..Self::default() }
            }
        }
    }
}

/// A game for two is the same game as one match or as a tournament.
fn is_same_game(a: &Fixture, b: &Fixture) -> bool {
    a.config == b.config
}

fn take_same_game(from: &mut Vec<Fixture>, fixture: &Fixture) -> Option<Fixture> {
    let at = from.iter().position(|other| is_same_game(other, fixture))?;
    Some(from.remove(at))
}

impl Playlist {
    /// Empty, until it is first suited to its players.
    pub fn suggested() -> Self {
        Self { suits: Some(0), ..Self::default() }
    }

    pub fn fixtures(&self) -> impl Iterator<Item = &Fixture> {
        self.entries.iter().map(|entry| &entry.fixture)
    }

    /// Returns whether it had to change.
    pub fn suit(&mut self, players: usize, repertoire: &dyn Repertoire) -> bool {
        if self.suits.is_none_or(|suits| suits == players) {
            return false;
        }
        let mut suggestions = repertoire.suggest(players);
        for dropped in &self.dropped {
            take_same_game(&mut suggestions, dropped);
        }
        let last_suggested = self.entries.iter().rposition(|it| it.origin == Origin::Suggested);
        let mut hosts_own: Vec<_> =
            std::mem::take(&mut self.entries).into_iter().enumerate().collect();
        hosts_own.retain(|(_, entry)| entry.origin != Origin::Suggested);
        for (_, entry) in hosts_own.iter_mut().filter(|(_, entry)| entry.origin == Origin::Moved) {
            if let Some(suited) = take_same_game(&mut suggestions, &entry.fixture) {
                entry.fixture = suited;
            }
        }
        suggestions.truncate(LONGEST.saturating_sub(hosts_own.len()));
        let suggested = |fixture| Entry { fixture, origin: Origin::Suggested };
        self.entries = suggestions.into_iter().map(suggested).collect();
        for (at, entry) in hosts_own {
            let was_at_the_end = last_suggested.is_none_or(|last| at > last);
            let end = self.entries.len();
            self.entries.insert(if was_at_the_end { end } else { at.min(end) }, entry);
        }
        self.suits = Some(players);
        true
    }

    /// Where the game that was shown is now.
    fn find(&self, Shown { list, at }: &Shown) -> Result<usize, Refusal> {
        let Some(meant) = list.get(*at) else {
            refuse!(NotFound: "The playlist has {}", counted(list.len(), "game"));
        };
        let earlier = list[..*at].iter().filter(|other| is_same_game(other, meant)).count();
        let mut places = (0..).zip(self.fixtures()).filter(|(_, it)| is_same_game(it, meant));
        let gone = "The playlist has changed, and no longer has that game: look at it again";
        places.nth(earlier).map(|(at, _)| at).ok_or(RefusalKind::NotFound.because(gone))
    }

    pub fn edit(&mut self, edit: PlaylistEdit) -> Result<(), Refusal> {
        let chosen = |fixture| Entry { fixture, origin: Origin::Chosen };
        match edit {
            PlaylistEdit::Suggest => *self = Self::suggested(),
            PlaylistEdit::Add(_) if self.entries.len() >= LONGEST => {
                refuse!(Limit: "A playlist holds {LONGEST} games")
            }
            PlaylistEdit::Add(fixture) => self.entries.push(chosen(fixture)),
            PlaylistEdit::Replace(shown, fixture) => {
                let at = self.find(&shown)?;
                self.remove(at);
                self.entries.insert(at, chosen(fixture));
            }
            PlaylistEdit::Remove(shown) => self.remove(self.find(&shown)?),
            PlaylistEdit::Move { from, to } if to >= from.list.len() => {
                refuse!(NotFound: "The playlist has {}", counted(from.list.len(), "game"))
            }
            PlaylistEdit::Move { from, to } => {
                let mut entry = self.entries.remove(self.find(&from)?);
                if entry.origin == Origin::Suggested {
                    entry.origin = Origin::Moved;
                }
                self.entries.insert(to.min(self.entries.len()), entry);
            }
        }
        Ok(())
    }

    pub fn remove(&mut self, at: usize) {
        let entry = self.entries.remove(at);
        if self.entries.iter().all(|entry| entry.origin == Origin::Chosen) {
            // A host who has taken off every suggestion wants no more.
            self.stop_following();
        } else if entry.origin != Origin::Chosen && self.suits.is_some() {
            self.dropped.push(entry.fixture);
        }
    }

    pub fn stop_following(&mut self) {
        (self.suits, self.dropped) = (None, Vec::new());
    }
}
