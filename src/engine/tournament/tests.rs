use std::collections::{BTreeSet, VecDeque};

use super::{TournamentFormat::*, *};
use crate::engine::Rng;

/// Every number of entrants, with several seeds each.
fn cases() -> impl Iterator<Item = (usize, Seed)> {
    ENTRANTS.flat_map(|entrants| (0..8).map(move |seed| (entrants, Seed::numbered(seed))))
}

/// Pairs a round and decides it by chance, in any order. Returns its pairings.
fn play_round(tournament: &mut Tournament, rng: &mut Rng) -> Vec<Pairing> {
    let before = tournament.pairings.len();
    tournament.pair_next_round(|_| true);
    let mut open: Vec<_> = (before..tournament.pairings.len()).collect();
    let seated: BTreeSet<_> = open.iter().flat_map(|&at| tournament.pairings[at].players).collect();
    assert!(!open.is_empty() && seated.len() == open.len() * 2, "nobody has two seats at once");
    rng.shuffle(&mut open);
    for at in open {
        let paired = tournament.pairings.len();
        tournament.pair_next_round(|_| true);
        assert_eq!(tournament.pairings.len(), paired, "a round waits for the one before");
        assert!(!tournament.is_finished() && tournament.winners().is_empty());
        let winner = tournament.pairings[at].players[rng.below(2)];
        tournament
            .decide(at, if rng.percent(15) { Decision::Draw } else { Decision::WonBy(winner) });
    }
    // A restart changes nothing.
    *tournament = serde_json::from_str(&serde_json::to_string(tournament).unwrap()).unwrap();
    tournament.pairings[before..].to_vec()
}

fn play_out(format: TournamentFormat, entrants: usize, seed: Seed) -> Tournament {
    let (mut tournament, mut rng) =
        (Tournament::new(format, entrants, seed).unwrap(), seed.rng("results", 0));
    while !tournament.is_finished() {
        play_round(&mut tournament, &mut rng);
    }
    tournament
}

#[test]
fn too_few_and_too_many_are_refused() {
    for &format in TournamentFormat::ALL {
        for entrants in [0, 1, 2, 33] {
            assert!(Tournament::new(format, entrants, Seed::numbered(0)).is_err());
        }
    }
}

#[test]
fn in_a_round_robin_everyone_meets_once_and_first_moves_are_even() {
    for (entrants, seed) in cases().step_by(4) {
        let tournament = play_out(RoundRobin, entrants, seed);
        let meetings: BTreeSet<_> =
            tournament.pairings.iter().map(|pairing| BTreeSet::from(pairing.players)).collect();
        assert_eq!([meetings.len(), tournament.pairings.len()], [entrants * (entrants - 1) / 2; 2]);
        assert_eq!(Some(tournament.round()), RoundRobin.rounds(entrants));
        let mut counts = vec![[0i32; 3]; entrants];
        for pairing in &tournament.pairings {
            counts[pairing.players[0]][0] += 1;
            counts[pairing.players[1]][1] += 1;
            if let Some(winner) = pairing.winner() {
                counts[winner][2] += 1;
            }
        }
        assert!(counts.iter().all(|[first, second, _]| (first - second).abs() <= 1), "{counts:?}");
        let most = counts.iter().map(|count| count[2]).max().unwrap();
        let best: Vec<_> = (0..entrants).filter(|&at| counts[at][2] == most).collect();
        assert_eq!(tournament.winners(), best);
    }
}

#[test]
fn a_knockout_has_byes_only_at_first_replays_its_draws_and_leaves_one() {
    for (entrants, seed) in cases() {
        let tournament = play_out(Knockout, entrants, seed);
        let mut left: BTreeSet<_> = (0..entrants).collect();
        for round in 1..=tournament.round() {
            let pairings: Vec<_> =
                tournament.pairings.iter().filter(|pairing| pairing.round == round).collect();
            let played: BTreeSet<_> = pairings.iter().flat_map(|pairing| pairing.players).collect();
            assert!(played.is_subset(&left) && (round == 1 || played == left));
            for (at, pairing) in pairings.iter().enumerate() {
                let [first, second] = pairing.players;
                let next = pairings[at + 1..].iter().find(|later| later.has(first));
                match pairing.winner() {
                    Some(winner) => {
                        assert!(next.is_none());
                        left.remove(if winner == first { &second } else { &first });
                    }
                    None => assert_eq!(next.unwrap().players, [second, first]),
                }
            }
            assert!(left.len().is_power_of_two());
        }
        assert_eq!(Some(tournament.round()), Knockout.rounds(entrants));
        assert_eq!(tournament.winners(), Vec::from_iter(left.iter().copied()));
        assert!(
            left.len() == 1 && (0..entrants).all(|at| tournament.is_out(at) != left.contains(&at))
        );
    }
}

#[test]
fn a_knockouts_draw_and_first_moves_are_by_lot() {
    let opening_pairs: BTreeSet<_> = (0..200)
        .map(|seed| play_out(Knockout, 4, Seed::numbered(seed)).pairings[0].players)
        .collect();
    assert_eq!(opening_pairs.len(), 4 * 3);
}

#[test]
fn in_winner_stays_the_loser_queues_behind_everyone_and_the_challenger_moves_first() {
    for (entrants, seed) in cases().step_by(4) {
        let mut tournament = Tournament::new(WinnerStays, entrants, seed).unwrap();
        let (mut holder, mut queue) = (0, VecDeque::from_iter(1..entrants));
        let mut rng = seed.rng("results", 0);
        for _ in 0..70 {
            if rng.percent(5) {
                queue.extend(tournament.admit_latecomer());
            }
            let (played, challenger) =
                (play_round(&mut tournament, &mut rng), queue.pop_front().unwrap());
            assert!(matches!(&played[..], [only] if only.players == [challenger, holder]));
            let unseated = played[0].winner() == Some(challenger);
            queue.push_back(if unseated {
                std::mem::replace(&mut holder, challenger)
            } else {
                challenger
            });
        }
        assert!(tournament.entrants <= 32);
        tournament.stop(|_| false);
        assert!(!tournament.winners().is_empty() && tournament.admit_latecomer().is_none());
    }
}

#[test]
fn winner_stays_passes_over_the_absent_and_ends_at_its_limit() {
    let mut tournament = Tournament::new(WinnerStays, 4, Seed::numbered(0)).unwrap();
    tournament.pair_next_round(|entrant| entrant == 2);
    assert!(tournament.pairings.is_empty());
    tournament.pair_next_round(|entrant| entrant != 1);
    assert_eq!(tournament.pairings[0].players, [2, 0]);
    assert_eq!(play_out(WinnerStays, 3, Seed::numbered(0)).pairings.len(), MOST_PAIRINGS);
}
