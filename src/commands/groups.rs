//! The commands `table`, `rivals` and `recap`. Every field of their JSON is a public interface.

use std::{collections::BTreeMap, sync::Arc};

use serde::Serialize;

use super::{Reply, json_answers::AnswerJson};
use crate::{
    base::{Day, Refusal, RoomCode},
    hub::{Visitor, groups},
    pages::{self, Block, Tone},
    recap::{PlayedGame, Recap},
    render::{plain, recap_file},
    store::{PastStanding, Period, TableRow},
};

#[derive(Serialize)]
struct TableJson<'a> {
    room: RoomCode,
    club: Option<&'a str>,
    period: Period,
    games: Vec<&'a str>,
    holders: BTreeMap<&'a str, Vec<&'a str>>,
    people: &'a [TableRow],
}

#[derive(Serialize)]
struct RecapJson<'a> {
    date: String,
    club: Option<&'a str>,
    standings: &'a [PastStanding],
    games: Vec<GameJson<'a>>,
    awards: Vec<AwardJson<'a>>,
}

#[derive(Serialize)]
struct GameJson<'a> {
    game: &'a str,
    title: &'a str,
    winners: Vec<&'a Arc<str>>,
    points: Vec<GainJson<'a>>,
}

#[derive(Serialize)]
struct GainJson<'a> {
    name: &'a str,
    points: u32,
}

#[derive(Serialize)]
struct AwardJson<'a> {
    name: &'a str,
    title: &'static str,
    detail: String,
}

fn read_code(words: &[String]) -> Result<Option<RoomCode>, Refusal> {
    (!words.is_empty()).then(|| words.join(" ").parse()).transpose()
}

pub async fn table(visitor: &Visitor, code: &[String], period: Period) -> Result<Reply, Refusal> {
    let (table, catalog) =
        (groups::table(visitor, read_code(code)?, period).await?, visitor.catalog());
    let mut standings = pages::group_table::standings(&table, visitor.id(), catalog);
    let note = standings.note.take().map(|note| Block::Text(Tone::Plain.line(note)));
    let mut blocks = vec![Block::Table(standings)];
    blocks.extend(note);
    blocks.extend(
        (!table.people.is_empty())
            .then(|| Block::Table(pages::group_table::holders(&table, catalog))),
    );
    let holders_of = |game| (game, table.holders(game).iter().map(|row| &*row.name).collect());
    let json = TableJson {
        room: table.group.room,
        club: table.group.club.as_deref(),
        period,
        games: table.games(),
        holders: table.games().into_iter().map(holders_of).collect(),
        people: &table.people,
    };
    Ok(Reply::answer(plain::blocks(&blocks), json))
}

pub async fn rivals(visitor: &Visitor, name: &[String]) -> Result<Reply, Refusal> {
    if name.is_empty() {
        let rivals = groups::rivals(visitor).await?;
        return Ok(Reply::answer(
            plain::table(&pages::rivals::everyone(&rivals)),
            AnswerJson::Rivals(&rivals),
        ));
    }
    let rivals = groups::rivals_called(visitor, &name.join(" ")).await?;
    let blocks: Vec<_> =
        rivals.iter().flat_map(|it| pages::rivals::game_by_game(it, visitor.catalog())).collect();
    Ok(Reply::answer(plain::blocks(&blocks), AnswerJson::Rivals(&rivals)))
}

fn game_json<'a>(game: &'a PlayedGame, recap: &'a Recap) -> GameJson<'a> {
    let gain = |&(person, points): &(usize, u32)| GainJson { name: recap.name(person), points };
    GameJson {
        game: &game.id,
        title: &game.title,
        winners: game.winners.iter().map(|&person| recap.name(person)).collect(),
        points: game.gains.iter().map(gain).collect(),
    }
}

pub async fn recap(visitor: &Visitor, code: &[String], day: Option<Day>) -> Result<Reply, Refusal> {
    let recap = groups::recap(visitor, read_code(code)?, day).await?;
    let awards = recap.awards.iter().rev().map(|award| AwardJson {
        name: recap.name(award.person),
        title: award.title,
        detail: award.in_full(),
    });
    let json = RecapJson {
        date: recap.day.to_string(),
        club: recap.club.as_deref(),
        standings: &recap.standings,
        games: recap.games.iter().map(|game| game_json(game, &recap)).collect(),
        awards: awards.collect(),
    };
    Ok(Reply::answer(recap_file::page(&recap), json))
}
