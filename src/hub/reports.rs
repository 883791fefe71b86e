//! Lists that screens and commands both show.

use super::Visitor;
use crate::{
    base::{Player, Refusal},
    engine::Slot,
    kit::Catalog,
    rooms::{Lobby, Whereabouts},
    store::{Db, Relation},
};

pub fn describe_whereabouts(whereabouts: &Whereabouts, catalog: &Catalog) -> String {
    match whereabouts {
        Whereabouts::Lobby => "in the lobby".into(),
        Whereabouts::Room { game, watching: true, .. } => {
            format!("watching {}", catalog.name(game))
        }
        Whereabouts::Room { game, .. } => format!("playing {}", catalog.name(game)),
    }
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
    pub ignored: bool,
}

impl Visitor {
    /// Friends who are online, other friends, everyone else online, and then the absent ignored.
    pub async fn acquaintances(&self, lobby: &Lobby) -> Result<Vec<Acquaintance>, Refusal> {
        let lists = |db: Db, id| {
            Ok((
                db.relations(id, Relation::Friend)?,
                db.relations(id, Relation::Ignored)?,
                db.rooms_of(id)?,
            ))
        };
        let (friends, ignored, own_rooms) = self.read(lists).await?;
        let mut seen = std::collections::HashSet::new();
        let everyone =
            friends.iter().chain(lobby.list(&[]).map(|online| &online.player)).chain(&ignored);
        let describe = |player: &Player| {
            let online = lobby.find(player.id);
            Acquaintance {
                whereabouts: online.map(|online| online.whereabouts.clone()),
                title: online.and_then(|online| online.outfit.get(Slot::Title)).map(String::from),
                doing: online.map_or("offline".into(), |online| {
                    describe_whereabouts(&online.whereabouts, self.catalog())
                }),
                friend: friends.iter().any(|friend| friend.id == player.id),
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
}
