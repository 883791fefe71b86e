//! A tournament as it stands: a bracket, a cross-table or a queue, and its latest pairings.

use super::{
    TextLine, Tone,
    evening::{describe_decision, describe_meeting, tournament_title},
};
use crate::{
    base::{PlayerId, text::listed},
    engine::{Decision, Pairing, TournamentFormat},
    rooms::RoomTournament,
};

const MOST_RECENT_MATCHES: usize = 6;
const MOST_WINNERS_NAMED: usize = 8;

pub struct TournamentSummary {
    pub title: String,
    pub chart: TournamentChart,
    /// The latest round's with the viewer's first, or for winner stays the latest matches.
    pub pairings: Vec<TextLine>,
    pub tournament: RoomTournament,
}

pub enum TournamentChart {
    /// Each round's places, down to the champion's. One that is not yet decided has no text.
    Bracket {
        rounds: Vec<Vec<TextLine>>,
        rounds_begun: usize,
    },
    CrossTable(Vec<CrossTableRow>),
    Queue(Vec<String>),
}

pub struct CrossTableRow {
    pub name: TextLine,
    /// With each entrant in turn.
    pub meetings: Vec<Meeting>,
    pub wins: u32,
    pub is_winner: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meeting {
    Oneself,
    ToCome,
    Playing,
    Drawn,
    Won,
    Lost,
}

impl Meeting {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Oneself => "",
            Self::ToCome => "·",
            Self::Playing => "?",
            Self::Drawn => "=",
            Self::Won => "W",
            Self::Lost => "L",
        }
    }
}

/// `own` is the viewer's number among the entrants.
fn bracket(tournament: &RoomTournament, own: Option<usize>) -> TournamentChart {
    let bracket = tournament.progress().bracket();
    let place = |round: usize, at: usize| {
        let next = bracket.get(round + 1);
        let through = next.and_then(|next| next[at / 2]);
        let Some(entrant) = bracket[round][at] else {
            return Tone::Quiet.line(match next {
                _ if round == 0 => "(bye)",
                None => "★",
                Some(_) => "",
            });
        };
        let name = tournament.name(entrant);
        match next {
            None => Tone::Triumph.line(format!("★ {name}")),
            _ if through.is_some_and(|winner| winner != entrant) => Tone::Quiet.line(name),
            _ if own == Some(entrant) => Tone::Own.line(name),
            _ => Tone::Strong.line(name),
        }
    };
    let round = |round: usize| (0..bracket[round].len()).map(|at| place(round, at)).collect();
    TournamentChart::Bracket {
        rounds: (0..bracket.len()).map(round).collect(),
        rounds_begun: tournament.progress().round() as usize,
    }
}

fn cross_table(tournament: &RoomTournament, own: Option<usize>) -> TournamentChart {
    let (progress, winners) = (tournament.progress(), tournament.progress().winners());
    let entrant = |number: usize| {
        let mut meetings = vec![Meeting::ToCome; progress.entrants];
        meetings[number] = Meeting::Oneself;
        for pairing in progress.pairings.iter().filter(|pairing| pairing.has(number)) {
            let [first, second] = pairing.players;
            meetings[if first == number { second } else { first }] = match pairing.decision {
                None => Meeting::Playing,
                Some(Decision::Draw) => Meeting::Drawn,
                Some(Decision::WonBy(winner)) if winner == number => Meeting::Won,
                Some(Decision::WonBy(_)) => Meeting::Lost,
            };
        }
        let tone = if own == Some(number) { Tone::Own } else { Tone::Plain };
        CrossTableRow {
            name: tone.line(tournament.name(number)),
            meetings,
            wins: progress.wins(number) as u32,
            is_winner: winners.contains(&number),
        }
    };
    TournamentChart::CrossTable((0..progress.entrants).map(entrant).collect())
}

fn queue(tournament: &RoomTournament) -> TournamentChart {
    let (progress, mut lines) = (tournament.progress(), Vec::new());
    if !progress.is_finished() {
        let at_table = progress.pairings.last().filter(|pairing| pairing.decision.is_none());
        let is_waiting = |entrant: &&usize| at_table.is_none_or(|pairing| !pairing.has(**entrant));
        let waiting = progress.queue.iter().filter(is_waiting).map(|&it| tournament.name(it));
        lines.push(format!("In the queue: {names}", names = listed(waiting)));
    }
    let mut best: Vec<_> = (0..progress.entrants).filter(|&it| progress.wins(it) > 0).collect();
    best.sort_by_key(|&entrant| std::cmp::Reverse(progress.wins(entrant)));
    best.truncate(MOST_WINNERS_NAMED);
    if !best.is_empty() {
        let wins = best.iter().map(|&it| format!("{} {}", tournament.name(it), progress.wins(it)));
        lines.push(format!("Wins: {wins}", wins = wins.collect::<Vec<_>>().join(", ")));
    }
    TournamentChart::Queue(lines)
}

fn pairings(tournament: &RoomTournament, own: Option<usize>) -> Vec<TextLine> {
    let progress = tournament.progress();
    let is_own = |pairing: &Pairing| own.is_some_and(|own| pairing.has(own));
    let mut pairings: Vec<&Pairing> = progress.pairings.iter().collect();
    if progress.format == TournamentFormat::WinnerStays {
        pairings.reverse();
        pairings.truncate(MOST_RECENT_MATCHES);
    } else {
        pairings.retain(|pairing| pairing.round == progress.round());
        pairings.sort_by_key(|pairing| !is_own(pairing));
    }
    let line = |pairing: &Pairing| {
        let tone = match pairing.decision {
            _ if is_own(pairing) => Tone::Own,
            Some(_) => Tone::Quiet,
            None => Tone::Strong,
        };
        let meeting = || describe_meeting(tournament, pairing);
        tone.line(describe_decision(tournament, pairing).unwrap_or_else(meeting))
    };
    pairings.into_iter().map(line).collect()
}

impl TournamentSummary {
    pub fn of(tournament: &RoomTournament, viewer: PlayerId) -> Self {
        let own = tournament.number_of(viewer);
        let chart = match tournament.progress().format {
            TournamentFormat::Knockout => bracket(tournament, own),
            TournamentFormat::RoundRobin => cross_table(tournament, own),
            TournamentFormat::WinnerStays => queue(tournament),
        };
        Self {
            title: tournament_title(tournament),
            chart,
            pairings: pairings(tournament, own),
            tournament: tournament.clone(),
        }
    }
}
