//! Lists that screens and commands both show.

use serde_json::{Value, json};

use super::Visitor;
use crate::{
    base::{
        Player, Refusal, Table, Timestamp,
        text::{capitalised, listed},
    },
    rooms::{Listing, Lobby, Whereabouts},
    scores::Query,
    store::{Db, PastMatch, Relation, SavedGame, Standing},
};

pub fn describe_whereabouts(whereabouts: &Whereabouts) -> String {
    match whereabouts {
        Whereabouts::Lobby => "in the lobby".into(),
        Whereabouts::Room { game, watching: true, .. } => format!("watching {}", capitalised(game)),
        Whereabouts::Room { game, .. } => format!("playing {}", capitalised(game)),
    }
}

#[derive(Clone)]
pub struct Acquaintance {
    pub player: Player,
    /// `None` if they are offline.
    pub whereabouts: Option<Whereabouts>,
    pub friend: bool,
    pub ignored: bool,
}

impl Acquaintance {
    fn doing(&self) -> String {
        self.whereabouts.as_ref().map_or("offline".into(), describe_whereabouts)
    }

    pub fn json(&self) -> Value {
        let (game, room) = match &self.whereabouts {
            Some(Whereabouts::Room { game, room, .. }) => (Some(game), *room),
            _ => (None, None),
        };
        json!({
            "name": self.player.name, "guest": self.player.guest, "online": self.whereabouts.is_some(),
            "doing": self.doing(), "game": game, "room": room, "friend": self.friend, "ignored": self.ignored,
        })
    }
}

pub fn people_table(people: &[Acquaintance]) -> Table {
    Table::new(["Name", "Doing", ""]).with_rows(people.iter().map(|person| {
        let marks = [person.friend.then_some("friend"), person.ignored.then_some("ignored")];
        [person.player.name.to_string(), person.doing(), listed(marks.into_iter().flatten())]
    }))
}

pub fn rooms_table(rooms: &[Listing]) -> Table {
    Table::new(["Game", "Room", "Players", "State", "Code", "Watching"]).with_rows(
        rooms.iter().map(|room| {
            let (players, watching) = (room.players.to_string(), room.watching.to_string());
            [
                capitalised(&room.game),
                room.title.clone(),
                players,
                room.state.into(),
                room.room.to_string(),
                watching,
            ]
        }),
    )
}

pub fn saves_table(games: &[SavedGame]) -> Table {
    Table::new(["Game", "State", "Kind", "With", "Code", "Last played"]).with_rows(
        games.iter().map(|save| {
            let state = match (&save.turn, save.id) {
                (Some(_), _) if save.your_turn => "your turn".into(),
                (Some(name), _) => format!("{name}'s turn"),
                (None, Some(_)) => "unfinished".into(),
                (None, None) if save.others_playing => "others playing".into(),
                (None, None) if save.between_matches => "match over".into(),
                (None, None) => "not started".into(),
            };
            let (with, day) = (save.opponents.to_string(), save.updated.day().to_string());
            [capitalised(&save.game), state, save.title.clone(), with, save.room.to_string(), day]
        }),
    )
}

pub fn history_table(matches: &[PastMatch]) -> Table {
    Table::new(["Match", "Game", "Result", "Kind", "Date", "With"]).with_rows(matches.iter().map(
        |past| {
            let result = match (past.won, past.score) {
                (true, Some(score)) => format!("won {score}"),
                (false, Some(score)) => format!("scored {score}"),
                (_, None) => past.result.to_string(),
            };
            let (day, with) = (past.finished.day().to_string(), past.opponents.to_string());
            [past.id.to_string(), capitalised(&past.game), result, past.title.clone(), day, with]
        },
    ))
}

pub struct Profile {
    pub player: Player,
    pub since: Option<Timestamp>,
    pub records: Vec<(Query, Standing)>,
    /// Someone else's private matches are left out.
    pub recent: Vec<PastMatch>,
}

impl Profile {
    pub fn records_table(&self) -> Table {
        Table::new(["Game", "Board", "Score", "Rank", "Details"]).with_rows(
            self.records.iter().map(|(query, standing)| {
                let board =
                    format!("{}{}", query.board.title, if query.bots { " (program)" } else { "" });
                let details = standing
                    .details
                    .iter()
                    .map(|(name, value)| format!("{name} {value}"))
                    .collect::<Vec<_>>();
                [
                    capitalised(query.game),
                    board,
                    standing.score.to_string(),
                    standing.rank.to_string(),
                    details.join(", "),
                ]
            }),
        )
    }

    pub fn json(&self) -> Value {
        let records = self.records.iter().map(|(query, standing)| {
            json!({"game": query.game, "board": query.board.id, "bots": query.bots, "score": standing.score, "rank": standing.rank})
        });
        json!({
            "name": self.player.name, "guest": self.player.guest, "since": self.since,
            "records": records.collect::<Vec<_>>(), "matches": self.recent,
        })
    }
}

impl Visitor {
    /// Friends who are online, other friends, everyone else online, and then the absent ignored.
    pub async fn acquaintances(&self, lobby: &Lobby) -> Result<Vec<Acquaintance>, Refusal> {
        let lists = |db: Db, id| {
            Ok((db.relations(id, Relation::Friend)?, db.relations(id, Relation::Ignored)?))
        };
        let (friends, ignored) = self.read(lists).await?;
        let mut seen = std::collections::HashSet::new();
        let everyone =
            friends.iter().chain(lobby.list(&[]).map(|online| &online.player)).chain(&ignored);
        let describe = |player: &Player| Acquaintance {
            whereabouts: lobby.find(player.id).map(|online| online.whereabouts.clone()),
            friend: friends.contains(player),
            ignored: ignored.contains(player),
            player: player.clone(),
        };
        let mut people: Vec<_> =
            everyone.filter(|player| seen.insert(player.id)).map(describe).collect();
        people.sort_by_key(|person| (!person.friend, person.whereabouts.is_none()));
        Ok(people)
    }

    /// Every board of every game, as a screen first shows it.
    pub fn every_leaderboard(&self) -> Vec<Query> {
        let cabinets = self.hub.catalog.cabinets().iter();
        cabinets
            .flat_map(|cabinet| {
                cabinet.boards().iter().map(|board| Query::new(cabinet.id(), board))
            })
            .collect()
    }

    pub async fn profile(&self, player: Player, matches: u32) -> Result<Profile, Refusal> {
        let boards = self.every_leaderboard();
        self.read(move |db, viewer| {
            let mut records = Vec::new();
            for query in [false, true]
                .iter()
                .flat_map(|&bots| boards.iter().map(move |query| Query { bots, ..query.clone() }))
            {
                records.extend(
                    db.standing_of(&query.chart(), player.id)?.map(|standing| (query, standing)),
                );
            }
            let since = db.player(player.id)?.map(|row| row.created);
            Ok(Profile {
                recent: db.history(player.id, player.id != viewer, matches)?,
                player,
                since,
                records,
            })
        })
        .await
    }
}
