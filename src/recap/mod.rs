//! A finished evening as a story: its games, its standings after each, an award for every person, and
//! what people wrote and drew. The finale and the recap's file both show this.

mod awards;
#[cfg(test)]
mod tests;

use std::{cmp::Reverse, sync::Arc};

pub use self::awards::EveningAward;
use crate::{
    base::{Day, RoomCode, text::listed},
    engine::{Feat, Keepsake, MatchId, feats_in},
    kit::Catalog,
    store::{self, Db, Leg, PastStanding, evenings, matches},
};

const MOST_ANSWERS: usize = 10;
const MOST_DRAWINGS: usize = 48;
const MOST_CHAINS: usize = 16;

/// People are known by their index in `standings`.
#[derive(Clone)]
pub struct Recap {
    pub club: Option<String>,
    pub day: Day,
    /// Best first.
    pub standings: Vec<PastStanding>,
    pub games: Vec<PlayedGame>,
    /// From the last place to the first.
    pub awards: Vec<EveningAward>,
    /// In the order in which they were drawn.
    pub drawings: Vec<PersonsFeat>,
    /// Those with the most votes, the best first.
    pub answers: Vec<PersonsFeat>,
    pub chains: Vec<Chain>,
}

/// Each link, after the person who made it.
pub type Chain = Vec<(usize, Keepsake)>;

#[derive(Clone)]
pub struct PlayedGame {
    pub id: String,
    /// "Notakto, knockout".
    pub title: String,
    pub is_tournament: bool,
    /// Those who took part and their points from it, best first.
    pub gains: Vec<(usize, u32)>,
    pub winners: Vec<usize>,
    /// Everyone's points for the evening once it was over.
    pub totals: Vec<u32>,
}

#[derive(Clone)]
pub struct PersonsFeat {
    pub person: usize,
    pub feat: Feat,
}

impl PlayedGame {
    /// Totals are counted back from the final standings, so they end on those even if the first
    /// games were not kept.
    fn of(leg: &Leg, standings: &[PastStanding], catalog: &Catalog) -> Self {
        let (mut tallies, mut totals) = (Vec::new(), Vec::new());
        for (person, row) in standings.iter().enumerate() {
            tallies.extend(row.legs.iter().find(|it| it.leg == leg.number).map(|it| (person, *it)));
            let later = row.legs.iter().filter(|it| it.leg > leg.number).map(|it| it.points);
            totals.push(row.points.saturating_sub(later.sum()));
        }
        tallies.sort_by_key(|(_, tally)| Reverse((tally.points, tally.wins)));
        let best = tallies.first().map(|(_, tally)| (tally.points, tally.wins));
        let winners = tallies.iter().filter(|(_, tally)| {
            tally.wins > 0 && (leg.tournament.is_none() || Some((tally.points, tally.wins)) == best)
        });
        let name = catalog.name(&leg.game);
        Self {
            id: leg.game.clone(),
            title: leg
                .tournament
                .map_or(name.clone(), |format| format!("{name}, {}", format.in_words())),
            is_tournament: leg.tournament.is_some(),
            winners: winners.map(|(person, _)| *person).collect(),
            gains: tallies.iter().map(|(person, tally)| (*person, tally.points)).collect(),
            totals,
        }
    }
}

/// A match whose replay has gone has none.
fn feats_of_match(db: Db, id: MatchId, catalog: &Catalog) -> store::Result<Vec<Feat>> {
    let Some(stored) = matches::get(db, id)? else { return Ok(Vec::new()) };
    let recording = stored.recording(&catalog.rulebook(), matches::log(db, id)?.into())?;
    Ok(feats_in(recording, stored.hidden_seats)?)
}

fn feats_of_evening(
    db: Db,
    room: RoomCode,
    legs: &[Leg],
    standings: &[PastStanding],
    catalog: &Catalog,
) -> store::Result<(Vec<PersonsFeat>, Vec<Chain>)> {
    let (mut feats, mut chains) = (Vec::new(), Vec::new());
    for &id in legs.iter().flat_map(|leg| &leg.matches) {
        let people = evenings::people_in(db, room, id)?;
        let person_in = |seat| {
            let &(_, sitter) = people.iter().find(|(other, _)| *other == seat)?;
            standings.iter().position(|row| row.person == Some(sitter) && !row.is_gone)
        };
        for feat in feats_of_match(db, id, catalog)? {
            if let Some(Keepsake::Chain(links)) = feat.keepsake {
                let named = |(seat, link)| Some((person_in(seat)?, link));
                chains.push(links.into_iter().filter_map(named).collect());
            } else if let Some(person) = person_in(feat.seat) {
                feats.push(PersonsFeat { person, feat });
            }
        }
    }
    chains.retain(|links: &Chain| links.len() > 1);
    chains.truncate(MOST_CHAINS);
    Ok((feats, chains))
}

/// A drawing may be in two feats of one round, and the later has it finished.
fn drawings(feats: &[PersonsFeat]) -> Vec<PersonsFeat> {
    let mut drawings: Vec<PersonsFeat> = Vec::new();
    for drawn in
        feats.iter().filter(|it| matches!(it.feat.keepsake, Some(Keepsake::Drawing { .. })))
    {
        drawings.pop_if(|last| {
            (last.person, last.feat.round) == (drawn.person, drawn.feat.round)
                && last.feat.kind.id != drawn.feat.kind.id
        });
        drawings.push(drawn.clone());
    }
    drawings.truncate(MOST_DRAWINGS);
    drawings
}

fn best_answers(feats: &[PersonsFeat]) -> Vec<PersonsFeat> {
    let answers =
        feats.iter().filter(|it| matches!(it.feat.keepsake, Some(Keepsake::Answer { .. })));
    let mut answers: Vec<_> = answers.cloned().collect();
    answers.sort_by_key(|answer| Reverse(answer.feat.merit));
    answers.truncate(MOST_ANSWERS);
    answers
}

impl Recap {
    pub fn read(
        db: Db,
        room: RoomCode,
        (number, day): (u32, Day),
        catalog: &Catalog,
    ) -> store::Result<Self> {
        let (standings, legs) =
            (evenings::standings(db, room, number)?, evenings::legs(db, room, number)?);
        let games: Vec<_> =
            legs.iter().map(|leg| PlayedGame::of(leg, &standings, catalog)).collect();
        let (feats, chains) = feats_of_evening(db, room, &legs, &standings, catalog)?;
        Ok(Self {
            club: store::clubs::name(db, room)?,
            day,
            awards: awards::one_each(&standings, &games, &feats),
            drawings: drawings(&feats),
            answers: best_answers(&feats),
            chains,
            standings,
            games,
        })
    }

    /// "Game night, 2027-01-08". It leaves out the room's code, which would let anyone in.
    pub fn title(&self) -> String {
        format!(
            "{name}, {day}",
            name = self.club.as_deref().unwrap_or("Game night"),
            day = self.day
        )
    }

    pub fn name(&self, person: usize) -> &Arc<str> {
        &self.standings[person].name
    }

    pub fn names(&self, people: &[usize]) -> String {
        listed(people.iter().map(|&person| self.name(person)))
    }

    pub fn winners(&self) -> Vec<usize> {
        (0..self.standings.len()).filter(|&person| self.standings[person].rank == 1).collect()
    }

    pub fn verdict(&self) -> String {
        verdict(&self.winners().into_iter().map(|person| &**self.name(person)).collect::<Vec<_>>())
    }

    /// A sentence for each set of people who are level on points.
    pub fn ties(&self) -> Vec<String> {
        ties(self.standings.iter().map(|row| (&*row.name, row.points, row.rank)))
    }

    /// "Won by ada".
    pub fn result_of(&self, game: &PlayedGame) -> String {
        match game.winners.len() {
            0 => "Nobody here won it".into(),
            1..=MOST_NAMED => format!("Won by {names}", names = self.names(&game.winners)),
            count => format!("Won by {count} people"),
        }
    }
}

pub const MOST_NAMED: usize = 4;

pub fn verdict(winners: &[&str]) -> String {
    match winners {
        [] => "The evening is over.".into(),
        [winner] => format!("{winner} wins the evening!"),
        _ if winners.len() <= MOST_NAMED => {
            format!("{names} share the evening!", names = listed(winners))
        }
        _ => format!("{count} people share the evening!", count = winners.len()),
    }
}

/// What became of each tie on points. `rows` have a name, points and a rank, and are best first.
pub fn ties<'a>(rows: impl Iterator<Item = (&'a str, u32, u32)>) -> Vec<String> {
    let (rows, mut sentences) = (rows.collect::<Vec<_>>(), Vec::new());
    for level in rows.chunk_by(|a, b| a.1 == b.1).filter(|level| level.len() > 1) {
        let names = match level.len() {
            ..=MOST_NAMED => listed(level.iter().map(|(name, ..)| name)),
            count => format!("{count} people"),
        };
        sentences.push(match level.iter().all(|(.., rank)| *rank == level[0].2) {
            true => format!("{names} are level on points and wins, and share a place."),
            false => format!("{names} are level on points: more wins comes first."),
        });
    }
    sentences
}
