//! Who sits with whom, when more have come than a game seats.

use std::cmp::Reverse;

use crate::{base::PlayerId, engine::Rng};

/// As few tables as will do, as even in size as can be. Each player comes with their points, and
/// sits with their neighbours in the standings. Those who are level go by lot.
pub fn draw_tables(
    mut players: Vec<(PlayerId, u32)>,
    seats: usize,
    lot: &mut Rng,
) -> Vec<Vec<PlayerId>> {
    lot.shuffle(&mut players);
    players.sort_by_key(|&(_, points)| Reverse(points));
    let (people, tables) = (players.len(), players.len().div_ceil(seats));
    let table = |number: usize| {
        let own = &players[number * people / tables..(number + 1) * people / tables];
        own.iter().map(|&(player, _)| player).collect()
    };
    (0..tables).map(table).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Seed;

    fn drawn(points: impl Iterator<Item = u32>, seed: u64) -> Vec<Vec<i64>> {
        let players = (0..).map(PlayerId).zip(points).collect();
        let tables = draw_tables(players, 8, &mut Seed::numbered(seed).rng("lot", 0));
        tables.iter().map(|table| table.iter().map(|player| player.0).collect()).collect()
    }

    #[test]
    fn tables_are_even_and_go_by_lot_and_then_by_the_standings() {
        let sizes = |people| drawn(0..people, 0).iter().map(Vec::len).collect::<Vec<_>>();
        assert_eq!([sizes(9), sizes(14), sizes(17)], [vec![4, 5], vec![7, 7], vec![5, 6, 6]]);
        assert_eq!(drawn(0..9, 0), [vec![8, 7, 6, 5], vec![4, 3, 2, 1, 0]]);
        assert_ne!(drawn([0; 9].into_iter(), 0), drawn([0; 9].into_iter(), 1));
    }
}
