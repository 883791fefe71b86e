//! Gives every person one award: from the games' feats if it can, and otherwise from the standings.

use std::cmp::Reverse;

use super::{PersonsFeat, PlayedGame};
use crate::{
    base::text::{counted, ordinal},
    engine::{FeatKind, Keepsake},
    store::PastStanding,
};

const fn kind(id: &'static str, best_title: &'static str, title: &'static str) -> FeatKind {
    FeatKind { id, best_title, title, is_headline: false }
}

const COMEBACK: FeatKind =
    FeatKind { is_headline: true, ..kind("comeback", "Best comeback", "On the way up") };
const TOURNAMENT: FeatKind = kind("tournament", "Tournament ace", "Tournament ace");
const WINS: FeatKind = kind("wins", "Most wins", "Winning ways");
const FIRST_LEAD: FeatKind = kind("first-lead", "Flying start", "Flying start");
const HAUL: FeatKind = kind("haul", "Biggest haul", "On form");
const EVERY_GAME: FeatKind = kind("every-game", "Ever present", "Ever present");
const COMPANY: FeatKind = kind("company", "Good company", "Good company");

#[derive(Clone)]
pub struct EveningAward {
    pub person: usize,
    pub title: &'static str,
    /// With no full stop, and none of the person's own words.
    pub detail: String,
    pub keepsake: Option<Keepsake>,
}

impl EveningAward {
    /// The detail, with the answer that it is about.
    pub fn in_full(&self) -> String {
        match &self.keepsake {
            Some(Keepsake::Answer { prompt, text }) => {
                format!("{detail} with \"{text}\", for: {prompt}", detail = self.detail)
            }
            _ => format!("{detail}.", detail = self.detail),
        }
    }
}

/// Something true that a person could be given an award for.
struct Claim {
    person: usize,
    kind: &'static FeatKind,
    merit: u32,
    detail: String,
    keepsake: Option<Keepsake>,
}

/// How far someone rose from their lowest place after a game that they had played in.
fn comeback(
    person: usize,
    standings: &[PastStanding],
    games: &[PlayedGame],
) -> Option<(u32, String)> {
    let final_rank = standings[person].rank;
    let is_shared = standings.iter().filter(|row| row.rank == final_rank).count() > 1;
    let joint = if is_shared { "joint " } else { "" };
    let (_, earlier) = games.split_last()?;
    let played = earlier.iter().filter(|game| game.gains.iter().any(|(who, _)| *who == person));
    let rank_after = |game: &PlayedGame| {
        1 + game.totals.iter().filter(|&&points| points > game.totals[person]).count() as u32
    };
    let lowest = played.max_by_key(|game| rank_after(game))?;
    let (from, to) = (ordinal(rank_after(lowest)), ordinal(final_rank));
    let detail =
        format!("Rose from {from} after {game} to finish {joint}{to}", game = lowest.title);
    Some((rank_after(lowest).saturating_sub(final_rank), detail))
}

fn claims_from_standings(
    person: usize,
    standings: &[PastStanding],
    games: &[PlayedGame],
) -> Vec<Claim> {
    let (row, mut claims) = (&standings[person], Vec::new());
    let mut claim =
        |kind, merit, detail| claims.push(Claim { person, kind, merit, detail, keepsake: None });
    if let Some((places, detail)) = comeback(person, standings, games) {
        claim(&COMEBACK, places, detail);
    }
    if let Some(game) = games.iter().find(|game| game.is_tournament && game.winners == [person]) {
        claim(&TOURNAMENT, 1, format!("Came top in {game}", game = game.title));
    }
    let times = match row.wins {
        1 => "once".into(),
        2 => "twice".into(),
        wins => format!("{wins} times"),
    };
    claim(&WINS, row.wins, format!("Won {times} in the evening"));
    if let [first, _, ..] = games
        && (0..standings.len()).all(|it| it == person || first.totals[it] < first.totals[person])
    {
        claim(&FIRST_LEAD, 1, format!("Led after {game}", game = first.title));
    }
    let mut played = 0;
    for game in games {
        for &(_, points) in game.gains.iter().filter(|(who, _)| *who == person) {
            played += 1;
            let taken = counted(points, "point");
            claim(&HAUL, points, format!("Took {taken} from {game}", game = game.title));
        }
    }
    if played > 1 && played == games.len() {
        claim(&EVERY_GAME, 1, "Played in every game".into());
    }
    claim(&COMPANY, 1, "Came and played, which is what makes an evening".into());
    claims
}

/// Every claim with any merit. Kinds come in the order in which they are worth giving, and within a
/// kind the best claim is first.
fn claims(standings: &[PastStanding], games: &[PlayedGame], feats: &[PersonsFeat]) -> Vec<Claim> {
    let mut claims = Vec::new();
    for PersonsFeat { person, feat } in feats.iter().cloned() {
        let (kind, merit) = (feat.kind, feat.merit);
        claims.push(Claim { person, kind, merit, detail: feat.detail, keepsake: feat.keepsake });
    }
    for person in 0..standings.len() {
        claims.extend(claims_from_standings(person, standings, games));
    }
    claims.retain(|claim| claim.merit > 0);
    let plain = [&TOURNAMENT, &WINS, &FIRST_LEAD, &HAUL, &EVERY_GAME, &COMPANY];
    claims.sort_by_key(|Claim { kind, merit, .. }| {
        let worth = plain.iter().position(|it| it.id == kind.id);
        (!kind.is_headline, kind.id == COMEBACK.id, worth, kind.id, Reverse(*merit))
    });
    claims
}

/// First the best of each kind goes to whoever has no award yet, and is called the best only if
/// nobody equalled it. The rest then get a claim of
/// whichever kind has been given least. Someone who has deleted their data gets none.
pub fn one_each(
    standings: &[PastStanding],
    games: &[PlayedGame],
    feats: &[PersonsFeat],
) -> Vec<EveningAward> {
    let claims = claims(standings, games, feats);
    let mut given: Vec<Option<(&Claim, &'static str)>> = vec![None; standings.len()];
    for of_kind in claims.chunk_by(|a, b| a.kind.id == b.kind.id) {
        let best: Vec<_> = of_kind.iter().filter(|claim| claim.merit == of_kind[0].merit).collect();
        let is_for_anyone = [EVERY_GAME.id, COMPANY.id].contains(&of_kind[0].kind.id);
        let is_shared = best.iter().any(|claim| claim.person != best[0].person);
        if let Some(claim) =
            best.iter().find(|claim| given[claim.person].is_none() && !is_for_anyone)
        {
            let title = if is_shared { claim.kind.title } else { claim.kind.best_title };
            given[claim.person] = Some((claim, title));
        }
    }
    for person in 0..standings.len() {
        let own = claims.iter().filter(|claim| claim.person == person);
        let times_given = |claim: &Claim| {
            given.iter().flatten().filter(|(_, title)| *title == claim.kind.title).count()
        };
        let choice = own.min_by_key(|claim| (claim.kind.id == COMPANY.id, times_given(claim)));
        given[person] = given[person].or(choice.map(|claim| (claim, claim.kind.title)));
    }
    let given =
        given.into_iter().rev().flatten().filter(|(claim, _)| !standings[claim.person].is_gone);
    let award = |(claim, title): (&Claim, _)| EveningAward {
        person: claim.person,
        title,
        detail: claim.detail.clone(),
        keepsake: claim.keepsake.clone(),
    };
    given.map(award).collect()
}
