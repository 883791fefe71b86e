//! An evening and its tournaments, in words.

use std::sync::Arc;

use super::People;
use crate::{
    base::text::{capitalised, counted, listed},
    engine::{Decision, Pairing},
    kit::Catalog,
    recap::{MOST_NAMED, verdict},
    rooms::{Ranked, RoomState, RoomTournament},
};

const MOST_HIGHLIGHTS: usize = 4;

fn names_ranked(room: &RoomState, rank: u32) -> Vec<&str> {
    let level = room.standings.iter().filter(|row| row.rank == rank);
    level.map(|row| &*row.player.name).collect()
}

/// Whoever has more of something than everyone else, if that is at least two.
fn alone_ahead(room: &RoomState, figure: impl Fn(&Ranked) -> u32) -> Option<(&Ranked, u32)> {
    let most = room.standings.iter().map(&figure).max()?;
    let mut leaders = room.standings.iter().filter(|row| figure(row) == most);
    match (leaders.next(), leaders.next()) {
        (Some(only), None) if most >= 2 => Some((only, most)),
        _ => None,
    }
}

fn margin(room: &RoomState) -> Option<String> {
    let [first, second, ..] = &room.standings[..] else { return None };
    let winner = &first.player.name;
    let runner_up = match names_ranked(room, second.rank) {
        level if level.len() <= MOST_NAMED => listed(level),
        level => format!("{count} others", count = level.len()),
    };
    Some(match first.tally.points - second.tally.points {
        0 if first.rank == second.rank => "Nothing could part them at the top.".into(),
        0 => format!("{winner} and {runner_up} were level on points, and wins decided it."),
        lead => format!(
            "{winner} finished {points} ahead of {runner_up}.",
            points = counted(lead, "point")
        ),
    })
}

/// Who won the first two kinds of tournament.
fn tournament_titles(room: &RoomState, catalog: &Catalog) -> Vec<String> {
    let (mut titles, mut sentences) = (Vec::new(), Vec::new());
    for Ranked { tally, .. } in room.standings.iter() {
        let (Some(format), game) = (tally.title, &tally.title_game) else { continue };
        if titles.len() == 2 || titles.contains(&(format, game)) {
            continue;
        }
        titles.push((format, game));
        let has_it =
            |row: &&Ranked| row.tally.title == Some(format) && row.tally.title_game == *game;
        let winners = room.standings.iter().filter(has_it).map(|row| &row.player.name);
        let who = match winners.clone().count() {
            ..=MOST_NAMED => listed(winners),
            count => format!("{count} people"),
        };
        let format = format.in_words();
        sentences.push(match game {
            Some(game) => {
                format!("{who} came top in the {game} {format}.", game = catalog.name(game))
            }
            None => format!("{who} came top in the {format}."),
        });
    }
    sentences
}

pub fn highlights(room: &RoomState, catalog: &Catalog) -> Vec<String> {
    let mut highlights = tournament_titles(room, catalog);
    let best_points = |row: &Ranked| row.tally.best_match.as_ref().map_or(0, |best| best.0);
    if let Some((row, points)) = alone_ahead(room, best_points)
        && let Some((_, game)) = &row.tally.best_match
    {
        let (name, game) = (&row.player.name, catalog.name(game));
        highlights.push(format!("{name} took {points} points from one match of {game}."));
    }
    let streak = alone_ahead(room, |row| row.tally.longest_streak);
    if let Some((row, wins)) = streak {
        highlights.push(format!("{name} won {wins} matches in a row.", name = row.player.name));
    }
    if let Some((row, wins)) = alone_ahead(room, |row| row.tally.wins)
        && streak.is_none_or(|(_, in_a_row)| in_a_row < wins)
    {
        let (name, matches) = (&row.player.name, row.tally.matches);
        highlights.push(format!("{name} won the most: {wins} of {matches}."));
    }
    highlights.extend(margin(room));
    highlights.truncate(MOST_HIGHLIGHTS);
    highlights
}

/// "Game night, 2027-01-08: ada wins the evening!"
pub fn dated_verdict(room: &RoomState) -> String {
    let (name, day) =
        (room.club.as_deref().unwrap_or("Game night"), room.evening.day_in(&room.zone));
    format!("{name}, {day}: {verdict}", verdict = verdict(&names_ranked(room, 1)))
}

/// To paste into a chat. It leaves out the room's code, which would let anyone in.
pub fn summary(room: &Arc<RoomState>, catalog: &Catalog) -> Vec<String> {
    [vec![dated_verdict(room)], People::new(room, None).sentences(), highlights(room, catalog)]
        .concat()
}

/// "ada and bob", or with more than `most` names, "ada, bob, cyd and 5 others".
pub fn abridged<'a>(names: impl ExactSizeIterator<Item = &'a str>, most: usize) -> String {
    let others = names.len().saturating_sub(most);
    listed(names.take(most).map(String::from).chain((others > 0).then(|| counted(others, "other"))))
}

/// Who won the last game, if it was played at several tables.
pub fn describe_tables(room: &RoomState) -> Option<String> {
    let finished: Vec<_> = room.tables.iter().filter(|table| table.over).collect();
    let winners: Vec<_> = finished.iter().flat_map(|table| &table.winners).collect();
    (finished.len() > 1 && winners.len() > 1)
        .then(|| format!("{names} win at their tables.", names = listed(winners)))
}

/// "Knockout, round 2 of 3".
pub fn tournament_title(tournament: &RoomTournament) -> String {
    let progress = tournament.progress();
    let (name, round) = (capitalised(&progress.format.in_words()), progress.round());
    match progress.format.rounds(progress.entrants) {
        _ if progress.is_finished() => name,
        Some(rounds) => format!("{name}, round {round} of {rounds}"),
        None => format!("{name}, match {round}"),
    }
}

/// The pairings that are still to be decided.
pub fn describe_round(tournament: &RoomTournament) -> String {
    let open = tournament.progress().pairings.iter().filter(|pairing| pairing.decision.is_none());
    let meetings: Vec<_> = open.map(|pairing| describe_meeting(tournament, pairing)).collect();
    format!(
        "{title}: {meetings}.",
        title = tournament_title(tournament),
        meetings = meetings.join(", ")
    )
}

pub fn describe_meeting(tournament: &RoomTournament, pairing: &Pairing) -> String {
    pairing.players.map(|entrant| tournament.name(entrant)).join(" v ")
}

pub fn describe_decision(tournament: &RoomTournament, pairing: &Pairing) -> Option<String> {
    let [first, second] = pairing.players.map(|entrant| tournament.name(entrant));
    Some(match pairing.decision? {
        Decision::Draw => format!("{first} drew with {second}"),
        Decision::WonBy(winner) if winner == pairing.players[0] => format!("{first} beat {second}"),
        Decision::WonBy(_) => format!("{second} beat {first}"),
    })
}

pub fn describe_winners(tournament: &RoomTournament) -> String {
    let format = tournament.progress().format.in_words();
    let names: Vec<_> =
        tournament.progress().winners().into_iter().map(|winner| tournament.name(winner)).collect();
    match &names[..] {
        [] => format!("The {format} has ended with no winner."),
        [winner] => format!("{winner} wins the {format}!"),
        _ if names.len() <= MOST_NAMED => {
            format!("{names} share the {format}!", names = listed(names))
        }
        _ => format!("{count} people share the {format}!", count = names.len()),
    }
}
