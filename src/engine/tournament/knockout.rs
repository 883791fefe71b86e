//! Losers go out, until one is left.

use super::{Pairing, Tournament};

impl Tournament {
    /// A column for each round, and a last for the champion. Each two places lead to one in the
    /// next column. `None` is a bye in the first, and not yet known in the others.
    pub fn bracket(&self) -> Vec<Vec<Option<usize>>> {
        let mut columns = vec![self.draw()];
        for round in 1..=self.entrants.next_power_of_two().ilog2() {
            let through = |places: &[Option<usize>]| match *places {
                [Some(a), Some(_)] => self.last_meeting(round, a)?.winner(),
                [Some(alone), None] if round == 1 => Some(alone),
                _ => None,
            };
            let next = columns[columns.len() - 1].chunks(2).map(through).collect();
            columns.push(next);
        }
        columns
    }

    /// The first round, by lot. The byes are spread evenly, so that no two meet.
    fn draw(&self) -> Vec<Option<usize>> {
        let mut hat: Vec<_> = (0..self.entrants).collect();
        self.lot.rng("draw", 0).shuffle(&mut hat);
        let ties = self.entrants.next_power_of_two() / 2;
        let byes = ties * 2 - self.entrants;
        let mut places = Vec::new();
        for tie in 0..ties {
            let is_bye = (tie + 1) * byes / ties > tie * byes / ties;
            places.push(hat.pop());
            places.push(if is_bye { None } else { hat.pop() });
        }
        places
    }

    fn last_meeting(&self, round: u32, entrant: usize) -> Option<&Pairing> {
        self.pairings.iter().rfind(|pairing| pairing.round == round && pairing.has(entrant))
    }

    pub(super) fn champion(&self) -> Option<usize> {
        self.bracket().pop()?[0]
    }

    /// The replays of this round's draws, if it has any, and otherwise the next round.
    pub(super) fn next_knockout_round(&self) -> (u32, Vec<[usize; 2]>) {
        let bracket = self.bracket();
        let is_unsettled = |column: &usize| bracket[*column].contains(&None);
        let round = (1..bracket.len()).find(is_unsettled).unwrap_or(1);
        let mut rng = self.lot.rng("first move", round as u64);
        let mut pairs = Vec::new();
        for (places, through) in bracket[round - 1].chunks(2).zip(&bracket[round]) {
            let ([Some(a), Some(b)], None) = (places, through) else { continue };
            pairs.push(match self.last_meeting(round as u32, *a) {
                Some(drawn) => [drawn.players[1], drawn.players[0]],
                None if rng.percent(50) => [*a, *b],
                None => [*b, *a],
            });
        }
        (round as u32, pairs)
    }
}
