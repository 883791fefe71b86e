//! The lobby's block. Thousands of players each keep one, so it holds only shared data, and makes its
//! lines when they are wanted.

use std::sync::Arc;

use super::{Mark, TextLine, Tone};
use crate::{
    base::{
        Player, Timestamp,
        text::{capitalised, counted, listed},
    },
    engine::Slot,
    hub::{HighScore, Highlights, Visitor, describe_whereabouts},
    kit::{Company, GameInfo},
    pages::lobby_actions::{LEADERBOARD, PEOPLE, ROOMS, TODAY},
    rooms::{Listing, Lobby},
    store::KeptRoom,
    ui::KeyAction,
};

/// Enough to find the busy ones among.
const ROOMS_CONSIDERED: usize = 16;

/// What one player's lobby has read from the store.
pub struct Overview {
    pub visitor: Arc<Visitor>,
    pub streak: u32,
    /// Each daily's game, whether it is done, and its line.
    pub dailies: Box<[(&'static str, Mark, Box<str>)]>,
    /// What waits for the player, and then what they have missed.
    pub news: Box<[(Mark, String)]>,
    pub kept: Box<[KeptRoom]>,
    /// The few friends who came last, and when.
    pub friends: Box<[(Player, Option<Timestamp>)]>,
    /// If any game is unfinished, what follows the label Continue: its name, or a count.
    pub to_continue: Option<String>,
}

impl Overview {
    /// The game of the first daily that is still to do.
    pub fn next_daily(&self) -> Option<&'static str> {
        self.dailies.iter().find(|(_, mark, _)| *mark == Mark::ToDo).map(|(game, ..)| *game)
    }
}

/// The games, the menu and the panels.
pub struct LobbyContents {
    pub overview: Arc<Overview>,
    pub lobby: Arc<Lobby>,
    highlights: Arc<Highlights>,
    /// How many public rooms have anyone in them.
    busy_rooms: usize,
}

pub struct GameEntry<'a> {
    pub info: &'a GameInfo,
    /// The key that opens it.
    pub key: Option<char>,
    pub playing: usize,
    pub high_score: Option<&'a HighScore>,
}

impl LobbyContents {
    pub fn new(overview: Arc<Overview>, lobby: Arc<Lobby>) -> Self {
        let (highlights, busy_rooms) =
            (overview.visitor.highlights(), busy_rooms(&overview.visitor).count());
        Self { overview, lobby, highlights, busy_rooms }
    }

    pub fn panel(&self, kind: PanelKind) -> Panel<'_> {
        Panel { kind, contents: self }
    }

    /// Those of the panels that have anything in them.
    pub fn panels(&self, kinds: &[PanelKind]) -> Vec<Panel<'_>> {
        kinds.iter().map(|&kind| self.panel(kind)).filter(|panel| panel.wanted() > 0).collect()
    }

    pub fn game_count(&self) -> usize {
        self.overview.visitor.catalog().games().len()
    }

    /// Each group that has games, with their numbers for [`Self::game`].
    pub fn groups(&self) -> impl Iterator<Item = (Company, &[usize])> {
        let group = |company| (company, self.overview.visitor.catalog().games_for(company));
        Company::ALL.map(group).into_iter().filter(|(_, games)| !games.is_empty())
    }

    pub fn game(&self, at: usize) -> GameEntry<'_> {
        let info = &self.overview.visitor.catalog().games()[at];
        GameEntry {
            info,
            key: self.overview.visitor.catalog().key(info.id),
            playing: self.lobby.playing(info.id),
            high_score: self.highlights.high_scores.iter().find(|it| it.game == info.id),
        }
    }

    /// Whether it was made from the same readings.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.lobby, &other.lobby)
            && Arc::ptr_eq(&self.overview, &other.overview)
            && Arc::ptr_eq(&self.highlights, &other.highlights)
            && self.busy_rooms == other.busy_rooms
    }
}

fn busy_rooms(visitor: &Visitor) -> impl Iterator<Item = Listing> {
    visitor.public_rooms(ROOMS_CONSIDERED).into_iter().filter(|room| room.players > 0)
}

#[derive(Clone, Copy, PartialEq)]
pub enum PanelKind {
    /// What waits for the player, and what they have missed.
    News,
    Today,
    People,
    Rooms,
    Latest,
}

/// A few lines of the page that its action opens.
pub struct Panel<'a> {
    kind: PanelKind,
    contents: &'a LobbyContents,
}

#[derive(Default)]
pub struct PanelEntry {
    pub mark: Option<Mark>,
    pub parts: Vec<TextLine>,
    /// How many are playing there.
    pub count: usize,
    /// Who is there now.
    pub company: Option<String>,
}

fn entry(mark: Option<Mark>, parts: impl Into<Vec<TextLine>>) -> PanelEntry {
    PanelEntry { mark, parts: parts.into(), ..PanelEntry::default() }
}

impl Panel<'_> {
    pub fn action(&self) -> KeyAction {
        match self.kind {
            PanelKind::News | PanelKind::Today => TODAY,
            PanelKind::People => PEOPLE,
            PanelKind::Rooms => ROOMS,
            PanelKind::Latest => LEADERBOARD,
        }
    }

    pub fn heading(&self) -> String {
        match self.kind {
            PanelKind::News => "For you".into(),
            PanelKind::Latest => "Latest".into(),
            _ => capitalised(self.action().label),
        }
    }

    /// Goes with the heading.
    pub fn remark(&self) -> Option<String> {
        let streak = self.contents.overview.streak;
        (self.kind == PanelKind::Today && streak > 0)
            .then(|| format!("streak {days}", days = counted(streak, "day")))
    }

    /// How many entries it has. With none it takes no room.
    pub fn wanted(&self) -> usize {
        let LobbyContents { overview, lobby, highlights, busy_rooms } = self.contents;
        match self.kind {
            PanelKind::News => overview.news.len(),
            PanelKind::Today => overview.dailies.len(),
            PanelKind::People => {
                let is_listed = lobby.find(overview.visitor.id()).is_some();
                lobby.count() - usize::from(is_listed) + self.absent_friends().count()
            }
            PanelKind::Rooms => overview.kept.len() + busy_rooms,
            PanelKind::Latest => highlights.latest.len(),
        }
    }

    pub fn entries(&self, most: usize) -> Vec<PanelEntry> {
        let LobbyContents { overview, highlights, .. } = self.contents;
        let mut entries = match self.kind {
            PanelKind::News => self.news(most),
            PanelKind::Today => overview
                .dailies
                .iter()
                .map(|(_, mark, line)| entry(Some(*mark), [Tone::Plain.line(&**line)]))
                .collect(),
            PanelKind::People => self.people(most),
            PanelKind::Rooms => self.rooms(),
            PanelKind::Latest => {
                highlights.latest.iter().map(|line| entry(None, [Tone::Quiet.line(line)])).collect()
            }
        };
        entries.truncate(most);
        entries
    }

    /// For where there is room for only a line or two: the dailies by their games' names alone.
    pub fn brief_entries(&self, most: usize) -> Vec<PanelEntry> {
        let Overview { visitor, dailies, .. } = &*self.contents.overview;
        let brief = |(game, mark, _): &(&str, Mark, _)| {
            entry(Some(*mark), [Tone::Plain.line(visitor.catalog().name(game))])
        };
        if self.kind == PanelKind::Today {
            dailies.iter().map(brief).collect()
        } else {
            self.entries(most)
        }
    }

    fn absent_friends(&self) -> impl Iterator<Item = &(Player, Option<Timestamp>)> {
        let LobbyContents { overview, lobby, .. } = self.contents;
        overview.friends.iter().filter(|(friend, _)| lobby.find(friend.id).is_none())
    }

    /// Whoever else is online, and then friends who are away.
    fn people(&self, most: usize) -> Vec<PanelEntry> {
        let (Overview { visitor, kept, .. }, lobby) =
            (&*self.contents.overview, &self.contents.lobby);
        let friends = visitor.friends();
        let others = lobby.list(&friends).filter(|online| online.player.id != visitor.id());
        let people = others.take(most).map(|online| {
            let player = lobby.known_as(online, kept.iter().map(|room| room.code));
            let mut parts = vec![Tone::Plain.line(&*player.name)];
            parts.extend(online.outfit.get(Slot::Title).map(|title| Tone::Gold.line(title)));
            let whereabouts = describe_whereabouts(&online.whereabouts, visitor.catalog());
            parts.push(Tone::Quiet.line(whereabouts));
            entry(friends.contains(&online.player.id).then_some(Mark::Star), parts)
        });
        let mut people: Vec<_> = people.collect();
        let absent = self.absent_friends().map(|(friend, came)| {
            let name = &friend.name;
            let line = match came {
                Some(came) => {
                    format!("{name} came {when}", when = visitor.now().how_long_since(*came))
                }
                None => format!("{name} is away"),
            };
            entry(None, [Tone::Quiet.line(line)])
        });
        // Whoever can be played with now keeps at least half of the panel.
        let absent: Vec<_> = absent.take(most - people.len().min(most.div_ceil(2))).collect();
        people.truncate(most - absent.len());
        people.extend(absent);
        people
    }

    fn rooms(&self) -> Vec<PanelEntry> {
        let (Overview { visitor, kept, .. }, lobby) =
            (&*self.contents.overview, &self.contents.lobby);
        let kept = kept.iter().map(|room| {
            let here = listed(lobby.people_in(room.code).iter().map(|player| &player.name));
            let (mark, name) = match &room.club {
                Some(club) => (Some(Mark::Star), club.clone()),
                None => (None, format!("{} {}", visitor.catalog().name(&room.game), room.code)),
            };
            PanelEntry {
                company: Some(here).filter(|it| !it.is_empty()),
                ..entry(mark, [Tone::Strong.line(name)])
            }
        });
        let public = busy_rooms(visitor).map(|room| {
            let game = Tone::Quiet.line(visitor.catalog().name(&room.game));
            PanelEntry { count: room.players, ..entry(None, [game, Tone::Plain.line(room.title)]) }
        });
        kept.chain(public).collect()
    }

    fn news(&self, most: usize) -> Vec<PanelEntry> {
        let news = &self.contents.overview.news;
        let headline = |(mark, text): &(Mark, String)| entry(Some(*mark), [Tone::Plain.line(text)]);
        let mut entries: Vec<_> = news.iter().take(most).map(headline).collect();
        if let Some(last) = entries.last_mut().filter(|_| news.len() > most) {
            last.parts
                .push(Tone::Triumph.line(format!("+{count} more", count = news.len() - most)));
        }
        entries
    }
}
