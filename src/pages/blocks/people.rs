//! Who is in a room, with the evening's points. Every medium's standings come from here.

use std::{collections::HashSet, sync::Arc};

use unicode_width::UnicodeWidthStr;

use crate::{
    base::{Player, PlayerId, text::counted},
    engine::Slot,
    rooms::{Member, Ranked, RoomState, RoomView},
};

const MOST_IN_A_LINE: usize = 32;

/// Its rows are made only when they are wanted, since a hall has 500 people and as many viewers.
pub struct People {
    pub room: Arc<RoomState>,
    pub viewer: Option<PlayerId>,
}

pub struct Person<'a> {
    pub player: &'a Player,
    pub is_own: bool,
    /// `None` before the first match, and for someone who has no place in the standings.
    pub standing: Option<&'a Ranked>,
}

/// A word on what someone is in this room, if they are anything but a player who is here.
pub fn role(room: &RoomState, player: PlayerId) -> Option<&'static str> {
    let is_host = room.host == Some(player);
    match room.member(player) {
        Some(member) if !member.is_present() => Some("away"),
        Some(member) if member.sits_out => Some("sits out"),
        Some(member) if member.slow_link_ms().is_some() => {
            Some(if is_host { "host, slow link" } else { "slow link" })
        }
        Some(_) => is_host.then_some("host"),
        None if room.admission.removed.iter().any(|it| it.id == player) => Some("removed"),
        None => room.onlookers.spectators.iter().any(|it| it.id == player).then_some("watching"),
    }
}

impl PartialEq for People {
    /// A room's state is replaced whenever it changes, so its rows need not be compared.
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.room, &other.room)
    }
}

impl People {
    pub fn new(room: &Arc<RoomState>, viewer: Option<PlayerId>) -> Self {
        Self { room: room.clone(), viewer }
    }

    pub fn of(view: &RoomView) -> Self {
        Self::new(&view.room, Some(view.you.id))
    }

    pub fn has_points(&self) -> bool {
        self.room.evening.matches > 0
    }

    /// Whether what the last match added is still of interest.
    pub fn has_gains(&self) -> bool {
        !self.room.evening.finished
    }

    pub fn heading(&self) -> String {
        if self.has_points() {
            return "Standings".into();
        }
        format!(
            "Here: {count}",
            count = self.room.people.iter().filter(|member| member.is_present()).count()
        )
    }

    /// At least as many as there are rows.
    pub fn count(&self) -> usize {
        self.room.people.len() + self.room.onlookers.spectators.len()
    }

    pub fn role(&self, person: &Person) -> Option<&'static str> {
        role(&self.room, person.player.id)
    }

    /// False for someone who is away, or only watches.
    pub fn takes_part(&self, person: &Person) -> bool {
        self.room.member(person.player.id).is_some_and(Member::is_present)
    }

    /// The title that they have earned and chosen to wear.
    pub fn title(&self, person: &Person) -> Option<&str> {
        self.room.member(person.player.id)?.outfit.get(Slot::Title)
    }

    /// The standings, and then everyone else who is here.
    pub fn rows(&self) -> Vec<Person<'_>> {
        let room = &self.room;
        let ranked: HashSet<_> = room.standings.iter().map(|row| row.player.id).collect();
        // A club's absent members would crowd out those who have come.
        let is_listed = |member: &&Member| {
            !ranked.contains(&member.id()) && (member.is_present() || room.club.is_none())
        };
        let members = room.people.iter().filter(is_listed).map(|member| &member.player);
        let others =
            members.chain(&room.onlookers.spectators).map(|player| self.person(player, None));
        let ranked = room.standings.iter().map(|row| self.person(&row.player, Some(row)));
        ranked.chain(others).collect()
    }

    fn person<'a>(&self, player: &'a Player, standing: Option<&'a Ranked>) -> Person<'a> {
        let standing = standing.filter(|_| self.has_points());
        Person { player, is_own: Some(player.id) == self.viewer, standing }
    }

    /// The first `most` of the standings, and the viewer's own row if that is further down.
    fn leaders(&self, most: usize) -> impl Iterator<Item = &Ranked> {
        let standings = &self.room.standings;
        let own = standings.iter().skip(most).find(|row| Some(row.player.id) == self.viewer);
        standings.iter().take(most).chain(own)
    }

    /// "ada 5 (+1), bob 2, and 4 more": points, with what the last match added. It keeps to `widest`
    /// letters by leaving out others before the viewer.
    pub fn line(&self, widest: usize) -> String {
        let entry = |Ranked { player, tally, .. }: &Ranked| match tally.gained {
            0 => format!("{name} {points}", name = player.name, points = tally.points),
            gained => {
                format!("{name} {points} (+{gained})", name = player.name, points = tally.points)
            }
        };
        let line = |most| {
            let mut parts: Vec<_> = self.leaders(most).map(entry).collect();
            let rest = self.room.standings.len() - parts.len();
            parts.extend((rest > 0).then(|| format!("and {rest} more")));
            parts.join(", ")
        };
        let mut lines = (1..=self.room.standings.len().min(MOST_IN_A_LINE)).rev().map(line);
        // The shortest names the viewer, or for a watcher the leader.
        let fewest = usize::from(self.leaders(0).next().is_none());
        lines.find(|line| line.width() <= widest).unwrap_or_else(|| line(fewest))
    }

    /// What has parted people who are level on points, if anything has.
    pub fn tie_break(&self) -> Option<String> {
        let is_parted = |pair: &[Ranked]| {
            pair[0].tally.points == pair[1].tally.points && pair[0].rank != pair[1].rank
        };
        self.room
            .standings
            .windows(2)
            .any(is_parted)
            .then(|| "Level on points, more wins comes first.".into())
    }

    /// "1. ada: 5 points, 2 wins".
    pub fn sentences(&self) -> Vec<String> {
        let sentence = |Ranked { player, tally, rank, .. }: &Ranked| {
            let (points, wins) = (counted(tally.points, "point"), counted(tally.wins, "win"));
            format!("{rank}. {name}: {points}, {wins}", name = player.name)
        };
        self.leaders(MOST_IN_A_LINE).map(sentence).collect()
    }
}
