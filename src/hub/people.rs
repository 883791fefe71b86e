//! Other players: finding one by name, friends, and those who are ignored.

use super::{Hub, Visitor};
use crate::{
    base::{Player, Refusal, Timestamp, refuse, text},
    engine::Slot,
    kit::Catalog,
    rooms::{Lobby, Whereabouts},
    store::{self, Db, Relation},
};

const MOST_RELATIONS: usize = 200;

fn cleaned(name: &str) -> String {
    text::clean(name.trim(), 32)
}

/// An account, or a guest who is online, wherever they are. For admins, and what shows no name.
pub(super) async fn find_anywhere(hub: &Hub, name: &str) -> Result<Player, Refusal> {
    choose_player(hub, name, online_called(hub, name)).await
}

fn online_called(hub: &Hub, name: &str) -> Vec<Player> {
    let wanted = cleaned(name);
    let sessions = hub.presence.sessions(|session| session.state().player.is_called(&wanted));
    let mut online: Vec<_> = sessions.iter().map(|session| session.player()).collect();
    online.sort_by_key(|player| player.id);
    online.dedup_by_key(|player| player.id);
    online
}

/// The one of those who are online by that name, or else the account that has it.
async fn choose_player(hub: &Hub, name: &str, mut online: Vec<Player>) -> Result<Player, Refusal> {
    let wanted = cleaned(name);
    if online.len() > 1 {
        let tags = online.iter().take(5).map(|guest| guest.going_by(None).name);
        refuse!("Several guests go by {wanted}. Say which: {tags}", tags = text::listed(tags));
    }
    if let Some(player) = online.pop() {
        return Ok(player);
    }
    match hub.store.read(move |db| store::players::named(db, &wanted)).await? {
        Some(account) => Ok(account.player),
        None => refuse!(NotFound: "Nobody is called {name}", name = text::quoted(name)),
    }
}

/// A guest who is in someone else's private room has only their tag, to be found by or shown by.
pub async fn find(visitor: &Visitor, name: &str) -> Result<Player, Refusal> {
    let mut online = online_called(&visitor.hub, name);
    if online.iter().any(|player| player.nickname().is_some()) {
        let own_rooms = visitor.read(store::places::rooms_of).await?;
        for player in online.iter_mut().filter(|player| player.id != visitor.id()) {
            let rooms = visitor.hub.presence.private_rooms_of(player.id);
            if !rooms.is_empty() && !rooms.iter().any(|room| own_rooms.contains(room)) {
                *player = player.going_by(None);
            }
        }
        online.retain(|player| player.is_called(&cleaned(name)));
    }
    choose_player(&visitor.hub, name, online).await
}

/// Returns what to tell the player.
pub async fn relate(
    visitor: &Visitor,
    kind: Relation,
    other: &Player,
    on: bool,
) -> Result<String, Refusal> {
    let (id, other_id) = (visitor.id(), other.id);
    if id == other_id {
        refuse!("That is you");
    }
    let relate = move |db: Db| {
        store::relations::set(db, id, kind, other_id, on)?;
        let related = store::relations::list(db, id, kind)?;
        if related.len() > MOST_RELATIONS {
            refuse!(Limit: "That list is full, at {MOST_RELATIONS} people");
        }
        Ok(related)
    };
    let related = visitor.hub.store.write(relate).await?;
    for session in visitor.hub.presence.sessions_of(id) {
        let ids = related.iter().map(|player| player.id);
        match kind {
            Relation::Friend => session.state().friends = ids.collect(),
            Relation::Ignored => session.state().ignored = ids.collect(),
        }
    }
    let name = &other.name;
    Ok(match (kind, on) {
        (Relation::Friend, true) => format!("{name} is now a friend."),
        (Relation::Friend, false) => format!("{name} is no longer a friend."),
        (Relation::Ignored, true) => format!("{name} is now ignored."),
        (Relation::Ignored, false) => format!("{name} is no longer ignored."),
    })
}

pub(super) fn is_online(visitor: &Visitor, other: &Player) -> bool {
    let sessions = visitor.hub.presence.sessions_of(other.id);
    sessions.iter().any(|session| session.state().whereabouts.is_some())
}

pub fn describe_whereabouts(whereabouts: &Whereabouts, catalog: &Catalog) -> String {
    match whereabouts {
        Whereabouts::Lobby => "in the lobby".into(),
        Whereabouts::Room { game, watching: true, .. } => {
            format!("watching {game}", game = catalog.name(game))
        }
        Whereabouts::Room { game, .. } => format!("playing {game}", game = catalog.name(game)),
    }
}

/// For a friend who is not online.
fn describe_absence(came: Option<Timestamp>, now: Timestamp) -> String {
    came.map_or("offline".into(), |came| {
        format!("last came {when}", when = now.how_long_since(came))
    })
}

/// Friends, and when each last came. The latest is first.
pub async fn friends_visits(
    visitor: &Visitor,
) -> Result<Vec<(Player, Option<Timestamp>)>, Refusal> {
    if visitor.friends().is_empty() {
        return Ok(Vec::new());
    }
    visitor.read(store::relations::friends_visits).await
}

#[derive(Clone)]
pub struct Acquaintance {
    pub player: Player,
    /// `None` if they are offline.
    pub whereabouts: Option<Whereabouts>,
    /// Known only while they are online.
    pub title: Option<String>,
    /// The whereabouts, in words.
    pub doing: String,
    pub friend: bool,
    /// When a friend last came.
    pub came: Option<Timestamp>,
    pub ignored: bool,
}

/// Friends who are online, other friends, everyone else online, and then the absent ignored.
pub async fn acquaintances(visitor: &Visitor, lobby: &Lobby) -> Result<Vec<Acquaintance>, Refusal> {
    let lists = |db: Db, id| {
        Ok((
            store::relations::friends_visits(db, id)?,
            store::relations::list(db, id, Relation::Ignored)?,
            store::places::rooms_of(db, id)?,
        ))
    };
    let (friends, ignored, own_rooms) = visitor.read(lists).await?;
    let mut seen = std::collections::HashSet::new();
    let everyone = friends
        .iter()
        .map(|(friend, _)| friend)
        .chain(lobby.list(&[]).map(|online| &online.player))
        .chain(&ignored);
    let describe = |player: &Player| {
        let online = lobby.find(player.id);
        let friend = friends.iter().find(|(friend, _)| friend.id == player.id);
        let came = friend.and_then(|(_, came)| *came);
        Acquaintance {
            came,
            whereabouts: online.map(|online| online.whereabouts.clone()),
            title: online.and_then(|online| online.outfit.get(Slot::Title)).map(String::from),
            doing: online.map_or_else(
                || describe_absence(came, visitor.now()),
                |online| describe_whereabouts(&online.whereabouts, visitor.catalog()),
            ),
            friend: friend.is_some(),
            ignored: ignored.iter().any(|other| other.id == player.id),
            player: online
                .map_or(player, |online| lobby.known_as(online, own_rooms.iter().copied()))
                .clone(),
        }
    };
    let mut people: Vec<_> =
        everyone.filter(|player| seen.insert(player.id)).map(describe).collect();
    people.sort_by_key(|person| (!person.friend, person.whereabouts.is_none()));
    Ok(people)
}
