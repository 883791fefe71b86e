//! A match in words, and in line mode.

use serde_json::Value;

use super::{
    bid::{Bid, Hand},
    json,
    rules::{Action, DiceView, LiarsDice, Showdown},
};
use crate::{
    base::{Refusal, RefusalKind, text::listed},
    engine::{Scene, Seat, erased},
    kit::{Narrator, Reading},
};

/// "You lose", "ada loses".
fn does(scene: &Scene, seat: Seat, verb: &str) -> String {
    format!("{} {verb}{}", scene.subject(seat), if scene.is_mine(seat) { "" } else { "s" })
}

pub fn dice_in_words(count: usize) -> String {
    if count == 1 { "1 die".into() } else { format!("{count} dice") }
}

pub fn challenge(scene: &Scene, shown: &Showdown) -> String {
    let whose = if scene.is_mine(shown.bidder) {
        "your".into()
    } else {
        format!("{}'s", scene.name(shown.bidder))
    };
    format!("{} {whose} {} a lie!", does(scene, shown.caller, "call"), shown.bid)
}

pub fn verdict(scene: &Scene, shown: &Showdown) -> String {
    let loser = shown.loser();
    let truth = if loser == shown.bidder { "A lie" } else { "It stands" };
    let die = if shown.hands[loser.index()].len() == 1 { "the last die" } else { "a die" };
    format!(
        "{truth}: {}. {} {die}.",
        shown.bid.dice_in_words(shown.found()),
        does(scene, loser, "lose")
    )
}

/// Whose turn it is, or who has won.
pub fn standing(scene: &Scene) -> String {
    let table = scene.public::<LiarsDice>();
    match (table.turn, &scene.outcome) {
        (Some(seat), _) if scene.is_mine(seat) => "Your turn.".into(),
        (Some(seat), _) if table.players[seat.index()].is_played_for() => {
            format!("{}'s turn (played for).", scene.name(seat))
        }
        (Some(seat), _) => format!("{}'s turn.", scene.name(seat)),
        (None, Some(outcome)) => format!("{}.", scene.who_wins(&outcome.winners)),
        (None, None) => String::new(),
    }
}

fn held(scene: &Scene, hands: &[Hand]) -> Vec<String> {
    let with_dice = (0..).map(Seat).zip(hands).filter(|(_, hand)| !hand.is_empty());
    with_dice.map(|(seat, hand)| format!("{}: {}.", scene.subject(seat), listed(hand))).collect()
}

fn new_round(scene: &Scene, table: &DiceView) -> Vec<String> {
    let with_dice = (0..).map(Seat).zip(&table.players).filter(|(_, player)| player.dice > 0);
    let counts = with_dice.map(|(seat, player)| format!("{} {}", scene.name(seat), player.dice));
    let mut lines = vec![format!(
        "Round {}, with {} dice: {}.",
        table.round,
        table.dice_in_play(),
        listed(counts)
    )];
    match (&table.open_hands, scene.private::<LiarsDice>()) {
        (Some(hands), _) => lines.extend(held(scene, hands)),
        (None, Some(hand)) if !hand.is_empty() => {
            lines.push(format!("Your dice: {}.", listed(hand)))
        }
        _ => {}
    }
    lines
}

fn bids(scene: &Scene, made: &[(Seat, Bid)]) -> Vec<String> {
    made.iter().map(|&(seat, bid)| format!("{} {bid}.", does(scene, seat, "bid"))).collect()
}

fn played_for(scene: &Scene, seat: Seat) -> String {
    format!("{} is away, and is being played for.", scene.name(seat))
}

fn read_bid(words: &str) -> Result<Reading, Refusal> {
    let numbers: Result<Vec<u32>, _> = words.split_whitespace().map(str::parse).collect();
    match numbers.as_deref() {
        Ok(&[count, face]) => Ok(Reading::act(Action::Bid(Bid::new(count, face)?))),
        _ => Err(RefusalKind::Invalid.because("A bid is a count and a face, such as: bid 3 4")),
    }
}

pub struct DiceNarrator;

impl Narrator for DiceNarrator {
    fn json(&self, scene: &Scene) -> Value {
        erased(&json::view(scene))
    }

    fn read(&self, line: &str, _: &Scene) -> Option<Result<Reading, Refusal>> {
        match line.split_once(' ').unwrap_or((line, "")) {
            ("liar" | "liar!", "") => Some(Ok(Reading::act(Action::Liar))),
            ("bid", numbers) => Some(read_bid(numbers)),
            _ => None,
        }
    }

    fn commands(&self) -> Vec<(&'static str, &'static str)> {
        [
            (
                "bid COUNT FACE",
                "bid that all the dice hold that many of a face from 2 to 6; ones are wild",
            ),
            ("liar", "call the last bid a lie"),
        ]
        .to_vec()
    }

    fn look(&self, scene: &Scene) -> Vec<String> {
        let table = scene.public::<LiarsDice>();
        let mut lines = if table.turn.is_some() { new_round(scene, table) } else { Vec::new() };
        lines.extend(bids(scene, &table.bids));
        for (seat, player) in (0..).map(Seat).zip(&table.players) {
            if player.is_played_for() && table.turn.is_some() {
                lines.push(played_for(scene, seat));
            }
        }
        if let Some(due) = table.clock().filter(|_| !scene.replay) {
            lines.push(format!("The turn has {} seconds.", scene.seconds_until(due)));
        }
        lines.push(standing(scene));
        lines
    }

    fn tell(&self, before: &Scene, after: &Scene) -> Vec<String> {
        let (old, new) = (before.public::<LiarsDice>(), after.public::<LiarsDice>());
        let mut lines = Vec::new();
        for (seat, (was, is)) in (0..).map(Seat).zip(old.players.iter().zip(&new.players)) {
            match (was.is_played_for(), is.is_played_for()) {
                (false, true) => lines.push(played_for(after, seat)),
                (true, false) if is.dice > 0 => {
                    lines.push(format!("{} is back.", after.name(seat)))
                }
                _ => {}
            }
        }
        if let Some(shown) = new.shown.as_ref().filter(|_| new.shown != old.shown) {
            let heard = if shown.round == old.round { old.bids.len() } else { 0 };
            lines.extend(bids(after, shown.bids.get(heard..).unwrap_or_default()));
            lines.push(challenge(after, shown));
            lines.extend(held(after, &shown.hands));
            lines.push(verdict(after, shown));
        }
        for (seat, (was, is)) in (0..).map(Seat).zip(old.players.iter().zip(&new.players)) {
            if is.gave_up && !was.gave_up {
                lines.push(format!("{} up.", does(after, seat, "give")));
            }
        }
        if new.round != old.round && new.turn.is_some() {
            lines.extend(new_round(after, new));
        }
        let heard = if new.round == old.round { old.bids.len() } else { 0 };
        lines.extend(bids(after, new.bids.get(heard..).unwrap_or_default()));
        if !lines.is_empty() {
            lines.push(standing(after));
        }
        lines
    }
}
