//! What happens in a match, in sentences.

use super::{
    bid::{Bid, Hand},
    rules::{LiarsDice, Showdown},
};
use crate::{
    base::text::listed,
    engine::{Scene, Seat},
    kit::stage::Event,
};

/// "You bid 3 fours", "ada bids 3 fours".
pub fn bid_made(scene: &Scene, seat: Seat, bid: Bid) -> String {
    let name = scene.name(seat);
    if scene.is_mine(seat) { format!("You bid {bid}") } else { format!("{name} bids {bid}") }
}

pub fn challenge(scene: &Scene, shown: &Showdown) -> String {
    let (caller, bidder, bid) = (scene.name(shown.caller), scene.name(shown.bidder), shown.bid);
    match (scene.is_mine(shown.caller), scene.is_mine(shown.bidder)) {
        (true, _) => format!("You call {bidder}'s {bid} a lie!"),
        (_, true) => format!("{caller} calls your {bid} a lie!"),
        _ => format!("{caller} calls {bidder}'s {bid} a lie!"),
    }
}

pub fn finding(scene: &Scene, shown: &Showdown) -> String {
    let (loser, found) = (shown.loser(), shown.bid.dice_in_words(shown.found()));
    let loss = match (scene.is_mine(loser), shown.hands[loser.index()].len()) {
        (true, 1) => "You lose the last die.".into(),
        (true, _) => "You lose a die.".into(),
        (false, 1) => format!("{name} loses the last die.", name = scene.name(loser)),
        (false, _) => format!("{name} loses a die.", name = scene.name(loser)),
    };
    let truth = if loser == shown.bidder { "A lie" } else { "It stands" };
    format!("{truth}: {found}. {loss}")
}

fn bids(scene: &Scene, round: u32, made: &[(Seat, Bid)]) -> impl Iterator<Item = Event> {
    made.iter().map(move |&(seat, bid)| {
        Event::new(format!("bid {round} {bid}"), format!("{}.", bid_made(scene, seat, bid)))
    })
}

fn hands(scene: &Scene, id: String, hands: &[Hand]) -> impl Iterator<Item = Event> {
    let with_dice = (0..).map(Seat).zip(hands).filter(|(_, hand)| !hand.is_empty());
    with_dice.map(move |(seat, hand)| {
        let text = format!("{name}: {dice}.", name = scene.subject(seat), dice = listed(hand));
        Event::new(format!("{id} {}", seat.index()), text)
    })
}

/// `counts` is how many dice each seat has.
fn opening(scene: &Scene, round: u32, counts: Vec<usize>) -> Event {
    let with_dice = (0..).map(Seat).zip(&counts).filter(|(_, count)| **count > 0);
    let each =
        listed(with_dice.map(|(seat, count)| format!("{name} {count}", name = scene.name(seat))));
    let all: usize = counts.iter().sum();
    Event::new(format!("round {round}"), format!("Round {round}, with {all} dice: {each}."))
}

/// The last rounds that were called, and who has given up.
fn before_this_round(scene: &Scene) -> Vec<Event> {
    let (table, mut events) = (scene.public::<LiarsDice>(), Vec::new());
    for shown @ Showdown { round, .. } in table.untold.iter().chain(&table.shown) {
        events.push(opening(scene, *round, shown.hands.iter().map(Vec::len).collect()));
        events.extend(bids(scene, *round, &shown.bids));
        events.push(Event::new(format!("call {round}"), challenge(scene, shown)));
        events.extend(hands(scene, format!("shown {round}"), &shown.hands));
        events.push(Event::new(format!("found {round}"), finding(scene, shown)));
    }
    for (seat, _) in (0..).map(Seat).zip(&table.players).filter(|(_, player)| player.gave_up) {
        let name = scene.name(seat);
        let text =
            if scene.is_mine(seat) { "You give up.".into() } else { format!("{name} gives up.") };
        events.push(Event::new(format!("gave up {}", seat.index()), text));
    }
    events
}

/// All that someone who has just come needs to know.
fn this_round(scene: &Scene) -> Vec<Event> {
    let (table, mut events) = (scene.public::<LiarsDice>(), Vec::new());
    let (round, players) = (table.round, (0..).map(Seat).zip(&table.players));
    if table.turn.is_some() {
        events.push(opening(scene, round, table.players.iter().map(|it| it.dice).collect()));
        if let Some(open) = &table.open_hands {
            events.extend(hands(scene, format!("open {round}"), open));
        } else if let Some(hand) = scene.private::<LiarsDice>().filter(|hand| !hand.is_empty()) {
            events.push(Event::new(
                format!("hand {round}"),
                format!("Your dice: {dice}.", dice = listed(hand)),
            ));
        }
    }
    events.extend(bids(scene, round, &table.bids));
    for (seat, player) in players.filter(|(_, player)| player.has_stayed_away()) {
        let name = scene.name(seat);
        let text = match player.dice {
            0 => format!("{name} is away."),
            _ => format!("{name} is away, and is being played for."),
        };
        let away = Event::new(format!("away {}", seat.index()), text);
        events.push(away.or_undone(format!("{name} is back.")));
    }
    events
}

pub fn all(scene: &Scene) -> Vec<Event> {
    let recalled = this_round(scene).into_iter().map(Event::recalled);
    before_this_round(scene).into_iter().chain(recalled).collect()
}
