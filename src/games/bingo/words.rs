//! Sentences about a round, shared by the screen and line mode.

use super::{
    card::{Ball, Style},
    nicknames::nickname,
    pattern::Pattern,
    rules::Win,
    view::Floor,
};
use crate::{
    base::text::{capitalised, counted, listed},
    engine::{Scene, Seat},
};

pub fn win(scene: &Scene, win: &Win) -> String {
    let each = if win.winners.len() > 1 { " each" } else { "" };
    let tickets = counted(win.tickets_each, "ticket");
    let jackpot = if win.jackpot_winners.is_empty() { "" } else { ", and the jackpot" };
    format!(
        "Bingo! {} {tickets}{each} in {} calls{jackpot}.",
        scene.who_wins(&win.winners),
        win.calls
    )
}

pub fn claims(scene: &Scene, seats: &[Seat]) -> String {
    let names = listed(seats.iter().take(3).map(|&seat| scene.subject(seat)));
    format!("{names} called Bingo! Any others?")
}

pub fn false_claim(scene: &Scene, seat: Seat) -> String {
    format!("{} called a false Bingo: barred for 3 calls.", scene.subject(seat))
}

pub const NO_WINNER: &str = "The round is over, with no winner.";

pub fn stakes(floor: &Floor) -> String {
    let prize = format!("Prize: {}.", counted(floor.prize, "ticket"));
    match floor.jackpot.filter(|jackpot| floor.called.len() <= jackpot.within_calls) {
        Some(jackpot) => {
            format!("{prize} Jackpot: {} within {} calls.", jackpot.tickets, jackpot.within_calls)
        }
        None => prize,
    }
}

/// As the caller says it: "B-12", or "One dozen, 12".
pub fn call(floor: &Floor, ball: Ball) -> String {
    match floor.style {
        Style::SeventyFive => floor.name_of(ball),
        Style::Ninety => format!("{}, {}", nickname(ball), ball.number()),
    }
}

fn stage_name(floor: &Floor, win: &Win) -> String {
    match (floor.style, win.pattern) {
        (Style::Ninety, Pattern::Blackout) => "Full house".into(),
        (_, pattern) => capitalised(&pattern.word().replace('-', " ")),
    }
}

/// Every stage that has been won, with its winners: "Two lines: ada wins 20 tickets."
pub fn stages_won(scene: &Scene, floor: &Floor) -> Vec<String> {
    let stage = |win: &Win| {
        let name = stage_name(floor, win);
        let each = if win.winners.len() > 1 { " each" } else { "" };
        format!(
            "{name}: {} {}{each}.",
            scene.who_wins(&win.winners),
            counted(win.tickets_each, "ticket")
        )
    };
    floor.wins.iter().map(stage).collect()
}

/// The same on one line, without the tickets.
pub fn stage_winners(scene: &Scene, floor: &Floor) -> String {
    let stage = |win: &Win| {
        let names = listed(win.winners.iter().map(|&seat| scene.subject(seat)));
        format!("{}: {names}", stage_name(floor, win))
    };
    floor.wins.iter().map(stage).collect::<Vec<_>>().join(" · ")
}
