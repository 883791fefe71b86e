//! A player's records, and what their matches add up to.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Honour, Trophy, Visitor, career::Career, count_earned};
use crate::{
    base::{Player, Refusal, TextTable, Timestamp, text::counted},
    engine::{Outfit, RATING_BOARD, Slot},
    games::Catalog,
    scores::Query,
    store::{Exposure, PastMatch, Standing},
};

/// Wins, streaks and rivals are worked out from this many, so that a long history costs no more.
const MATCHES_CONSIDERED: u32 = 300;
const RATINGS_SHOWN: u32 = 40;

fn result(past: &PastMatch) -> String {
    match (past.won, past.score) {
        (true, Some(score)) => format!("won {score}"),
        (false, Some(score)) => format!("scored {score}"),
        (_, None) => past.result.to_string(),
    }
}

/// For a command.
pub fn history_table(matches: &[PastMatch], catalog: &Catalog) -> TextTable {
    TextTable::new(["Match", "Game", "Result", "Kind", "Date", "With"]).with_rows(
        matches.iter().map(|past| {
            let (day, with) = (past.finished.day().to_string(), past.opponents.to_string());
            [
                past.id.to_string(),
                catalog.name(&past.game),
                result(past),
                past.title.clone(),
                day,
                with,
            ]
        }),
    )
}

pub struct Profile {
    pub player: Player,
    pub since: Option<Timestamp>,
    pub outfit: Outfit,
    pub records: Vec<(Query, Standing)>,
    /// Someone else's private matches are left out.
    pub recent: Vec<PastMatch>,
    pub career: Career,
    /// For each rated game, oldest first.
    pub ratings: Vec<(&'static str, Vec<u32>)>,
    pub honours: Vec<Honour>,
    pub trophies: Vec<Trophy>,
    /// Days in a row with a daily.
    pub streak: u32,
    pub now: Timestamp,
    pub catalog: Arc<Catalog>,
}

impl Profile {
    /// "ada", or "ada, Anaconda".
    pub fn heading(&self) -> String {
        match self.outfit.get(Slot::Title) {
            Some(title) => format!("{}, {title}", self.player.name),
            None => self.player.name.to_string(),
        }
    }

    pub fn earned(&self) -> Vec<Trophy> {
        self.trophies.iter().filter(|trophy| trophy.earned.is_some()).copied().collect()
    }

    /// Each a label and its figures.
    pub fn summary(&self) -> Vec<(&'static str, String)> {
        let mut lines = self.career.lines(&self.catalog);
        if self.streak > 0 {
            lines.push(("Dailies", format!("{} in a row", counted(self.streak, "day"))));
        }
        lines.push(("Earned", format!("{} achievements", count_earned(&self.trophies))));
        if let Some(Honour { champion, board, .. }) = self.honours.first() {
            let more = if self.honours.len() > 1 {
                format!(", +{}", self.honours.len() - 1)
            } else {
                String::new()
            };
            lines.push(("Seasons", format!("#{} {board} {}{more}", champion.rank, champion.month)));
        }
        lines
    }

    pub fn records_table(&self) -> TextTable {
        TextTable::new(["Game", "Board", "Score", "Rank", "Details"]).with_rows(
            self.records.iter().map(|(query, standing)| {
                let board =
                    format!("{}{}", query.board.title, if query.bots { " (program)" } else { "" });
                let details =
                    standing.details.iter().map(|(name, value)| format!("{name} {value}"));
                let details = details.collect::<Vec<_>>().join(", ");
                [
                    query.game_name.into(),
                    board,
                    standing.score.to_string(),
                    standing.rank.to_string(),
                    details,
                ]
            }),
        )
    }

    /// For people to read, as the next is.
    pub fn best_table(&self) -> TextTable {
        TextTable::new(["Board", "Rank", "Record"]).with_rows(self.records.iter().map(
            |(query, standing)| {
                let pool = if query.bots { " (program)" } else { "" };
                let board = format!("{} {}{pool}", query.game_name, query.board.id);
                [
                    board,
                    format!("#{}", standing.rank),
                    query.board.describe(standing.score, &standing.details),
                ]
            },
        ))
    }

    pub fn recent_table(&self) -> TextTable {
        TextTable::new(["Game", "Result", "When", "With", "Kind"]).with_rows(
            self.recent.iter().map(|past| {
                let with = match past.opponents.named.len() + past.opponents.unnamed as usize {
                    ..=2 => past.opponents.to_string(),
                    many => format!("{many} others"),
                };
                [
                    self.catalog.name(&past.game),
                    result(past),
                    self.now.how_long_since(past.finished),
                    with,
                    past.title.clone(),
                ]
            }),
        )
    }

    pub fn json(&self) -> Value {
        let records = self.records.iter().map(|(query, standing)| {
            json!({"game": query.game, "board": query.board.id, "bots": query.bots, "score": standing.score, "rank": standing.rank})
        });
        json!({
            "name": self.player.name,
            "guest": self.player.guest,
            "since": self.since,
            "records": records.collect::<Vec<_>>(),
            "matches": self.recent,
            "played": self.career.played,
            "streak": self.streak,
            "wears": self.outfit,
            "achievements": self.earned().iter().map(Trophy::json).collect::<Vec<_>>(),
            "honours": self.honours.iter().map(Honour::json).collect::<Vec<_>>(),
        })
    }
}

impl Visitor {
    pub async fn profile(&self, player: Player, matches: u32) -> Result<Profile, Refusal> {
        let (boards, hub) = (self.every_leaderboard(), self.hub.clone());
        self.read(move |db, viewer| {
            let (mut records, mut ratings) = (Vec::new(), Vec::new());
            for bots in [false, true] {
                for query in boards.iter().map(|query| Query { bots, ..query.clone() }) {
                    let Some(standing) = db.standing_of(&query.chart(), player.id)? else {
                        continue;
                    };
                    if query.board.id == RATING_BOARD.id && !bots {
                        ratings.push((
                            query.game,
                            db.latest_scores(player.id, &query.chart(), RATINGS_SHOWN)?,
                        ));
                    }
                    records.push((query, standing));
                }
            }
            let is_own = player.id == viewer;
            let (counted, listed) = if is_own {
                (Exposure::Own, Exposure::Own)
            } else {
                (Exposure::Counted, Exposure::Replayable)
            };
            let considered = db.history(player.id, counted, MATCHES_CONSIDERED)?;
            let mut career = Career::of(db.count_matches(player.id)?, &considered);
            if !is_own {
                let viewers = db.history(viewer, Exposure::Own, MATCHES_CONSIDERED)?;
                career.compare_with(&player.name, &viewers);
            }
            let recent = db.history(player.id, listed, matches)?;
            let (since, outfit) =
                db.player(player.id)?.map(|row| (row.created, row.outfit)).unzip();
            let honours = Honour::of_all(db.champions(Some(player.id))?, &hub.catalog);
            let (trophies, streak) =
                (Trophy::all_of(player.id, db, &hub.catalog)?, db.streak(player.id, db.now)?);
            Ok(Profile {
                player,
                since,
                outfit: outfit.unwrap_or_default(),
                records,
                recent,
                career,
                ratings,
                honours,
                trophies,
                streak,
                now: db.now,
                catalog: hub.catalog.clone(),
            })
        })
        .await
    }
}
