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
    hub::{Visitor, describe_whereabouts},
    kit::GameInfo,
    pages::lobby_actions::{PEOPLE, ROOMS, TODAY},
    rooms::Lobby,
    store::KeptRoom,
    ui::KeyAction,
};

/// Enough to find the busy ones among.
const ROOMS_CONSIDERED: usize = 16;

/// What one player's lobby has read from the store.
pub struct Overview {
    pub visitor: Arc<Visitor>,
    pub streak: u32,
    pub headlines: Box<[(Mark, String)]>,
    pub kept: Box<[KeptRoom]>,
    /// The few friends who came last, and when.
    pub friends: Box<[(Player, Option<Timestamp>)]>,
    /// If any game is unfinished, what follows the label Continue: its name, or a count.
    pub to_continue: Option<String>,
}

/// The games, the menu and the panels.
pub struct LobbyContents {
    pub overview: Arc<Overview>,
    pub lobby: Arc<Lobby>,
}

pub struct GameEntry<'a> {
    pub info: &'a GameInfo,
    /// The digit that opens it.
    pub key: Option<char>,
    pub playing: usize,
}

impl LobbyContents {
    pub fn panel(&self, kind: PanelKind) -> Panel<'_> {
        Panel { kind, overview: &self.overview, lobby: &self.lobby }
    }

    pub fn game_count(&self) -> usize {
        self.overview.visitor.catalog().games().len()
    }

    pub fn game(&self, at: usize) -> GameEntry<'_> {
        let info = &self.overview.visitor.catalog().games()[at];
        let key = self.overview.visitor.catalog().key(info.id);
        GameEntry { info, key, playing: self.lobby.playing(info.id) }
    }

    /// Who had the last result in a game, and the headline about it.
    pub fn latest(&self, game: &GameEntry) -> Option<(Arc<str>, String)> {
        let results = self.overview.visitor.latest_results();
        let result = results.iter().find(|result| result.game == game.info.id)?;
        Some((result.name.clone(), result.headline.clone()))
    }

    /// Whether it was made from the same readings.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.lobby, &other.lobby) && Arc::ptr_eq(&self.overview, &other.overview)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum PanelKind {
    Today,
    People,
    Rooms,
}

/// A few lines of the page that its action opens.
pub struct Panel<'a> {
    kind: PanelKind,
    overview: &'a Overview,
    lobby: &'a Lobby,
}

#[derive(Default)]
pub struct PanelEntry {
    pub mark: Option<Mark>,
    pub parts: Vec<TextLine>,
    /// How many are playing there.
    pub count: usize,
    /// Who is there now.
    pub company: Option<String>,
    /// Whether it is only there to fill space.
    pub is_aside: bool,
}

fn entry(mark: Option<Mark>, parts: impl Into<Vec<TextLine>>) -> PanelEntry {
    PanelEntry { mark, parts: parts.into(), ..PanelEntry::default() }
}

impl Panel<'_> {
    pub fn action(&self) -> KeyAction {
        match self.kind {
            PanelKind::People => PEOPLE,
            PanelKind::Rooms => ROOMS,
            PanelKind::Today => TODAY,
        }
    }

    pub fn heading(&self) -> String {
        capitalised(self.action().label)
    }

    /// Goes with the heading.
    pub fn remark(&self) -> Option<String> {
        let streak = self.overview.streak;
        (self.kind == PanelKind::Today && streak > 0)
            .then(|| format!("streak {days}", days = counted(streak, "day")))
    }

    /// How many entries are worth finding space for.
    pub fn wanted(&self) -> usize {
        match self.kind {
            PanelKind::People => self.lobby.count().max(1) + self.absent_friends().count(),
            PanelKind::Rooms => 1 + usize::from(!self.overview.kept.is_empty()),
            PanelKind::Today => self.overview.headlines.len(),
        }
    }

    pub fn entries(&self, most: usize) -> Vec<PanelEntry> {
        let mut entries = match self.kind {
            PanelKind::People => self.people(most),
            PanelKind::Rooms => self.rooms(),
            PanelKind::Today => self.today(most),
        };
        entries.truncate(most);
        entries
    }

    fn absent_friends(&self) -> impl Iterator<Item = &(Player, Option<Timestamp>)> {
        self.overview.friends.iter().filter(|(friend, _)| self.lobby.find(friend.id).is_none())
    }

    /// Whoever is online, and then friends who are away.
    fn people(&self, most: usize) -> Vec<PanelEntry> {
        let Overview { visitor, kept, .. } = self.overview;
        let friends = visitor.friends();
        let people = self.lobby.list(&friends).take(most).map(|online| {
            let player = self.lobby.known_as(online, kept.iter().map(|room| room.code));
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
        let Overview { visitor, kept, .. } = self.overview;
        let kept = kept.iter().map(|room| {
            let here = listed(self.lobby.people_in(room.code).iter().map(|player| &player.name));
            let (mark, name) = match &room.club {
                Some(club) => (Some(Mark::Star), club.clone()),
                None => (None, format!("{} {}", visitor.catalog().name(&room.game), room.code)),
            };
            PanelEntry {
                company: Some(here).filter(|it| !it.is_empty()),
                ..entry(mark, [Tone::Strong.line(name)])
            }
        });
        let mut public = visitor.public_rooms(ROOMS_CONSIDERED);
        public.sort_by_key(|room| room.players == 0);
        let public = public.into_iter().map(|room| {
            let game = Tone::Quiet.line(visitor.catalog().name(&room.game));
            PanelEntry { count: room.players, ..entry(None, [game, Tone::Plain.line(room.title)]) }
        });
        kept.chain(public).collect()
    }

    fn today(&self, most: usize) -> Vec<PanelEntry> {
        let Overview { visitor, streak, headlines, .. } = self.overview;
        let shown = if headlines.len() > most { most.saturating_sub(1) } else { headlines.len() };
        let headline = |(mark, text): &(Mark, String)| entry(Some(*mark), [Tone::Plain.line(text)]);
        let mut entries: Vec<_> = headlines[..shown].iter().map(headline).collect();
        if shown < headlines.len() {
            let more = format!("+{count} more", count = headlines.len() - shown);
            entries.push(entry(None, [Tone::Triumph.line(more)]));
        } else if *streak == 0 {
            entries.push(entry(None, [Tone::Quiet.line("Finish one to start a streak.")]));
        }
        for result in visitor.latest_results().iter().take(most.saturating_sub(entries.len())) {
            let text =
                format!("{game}: {headline}", game = result.game_name, headline = result.headline);
            entries.push(PanelEntry { is_aside: true, ..entry(None, [Tone::Quiet.line(text)]) });
        }
        entries
    }
}
