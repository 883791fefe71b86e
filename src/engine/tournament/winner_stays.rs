//! One table, and a queue for it.

use super::Pairing;

/// The first two who are available. The challenger moves first.
pub fn pair(queue: &[usize], available: impl Fn(usize) -> bool) -> Option<[usize; 2]> {
    let mut ready = queue.iter().copied().filter(|&entrant| available(entrant));
    let (holder, challenger) = (ready.next()?, ready.next()?);
    Some([challenger, holder])
}

/// The loser goes to the back. A draw does not unseat whoever holds the table.
pub fn requeue(queue: &mut Vec<usize>, decided: &Pairing) {
    let [challenger, holder] = decided.players;
    let stays = decided.winner().unwrap_or(holder);
    let goes = if stays == holder { challenger } else { holder };
    queue.retain(|&entrant| !decided.has(entrant));
    queue.insert(0, stays);
    queue.push(goes);
}
