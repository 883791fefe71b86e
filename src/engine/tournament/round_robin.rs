//! Everyone meets everyone once, by the circle method.

/// The circle has an odd number of places. With an even number of entrants the last stands
/// outside it, and meets whoever would have had the bye.
fn circle(entrants: usize) -> usize {
    if entrants.is_multiple_of(2) { entrants - 1 } else { entrants }
}

pub fn rounds(entrants: usize) -> u32 {
    circle(entrants) as u32
}

/// The pairs of the round that follows this many, first mover first.
pub fn pairs(entrants: usize, rounds_played: u32) -> Vec<[usize; 2]> {
    let (places, pivot) = (circle(entrants), rounds_played as usize);
    let mut pairs = Vec::new();
    if places < entrants {
        pairs.push(if pivot.is_multiple_of(2) { [pivot, places] } else { [places, pivot] });
    }
    // Each entrant is at every distance from the pivot once on each side, so moves first in half.
    for distance in 1..=places / 2 {
        let (ahead, behind) = ((pivot + distance) % places, (pivot + places - distance) % places);
        pairs.push(if distance.is_multiple_of(2) { [ahead, behind] } else { [behind, ahead] });
    }
    pairs
}
