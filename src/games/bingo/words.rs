//! Sentences about a round.

use super::{
    card::{Ball, Balls, Style},
    nicknames::nickname,
    pattern::Pattern,
    rules::{Bingo, Daub, Phase, Win},
    view::{Floor, own_hand},
};
use crate::{
    base::text::{capitalised, counted, listed},
    engine::{Scene, Seat, Winners},
    kit::stage::Event,
};

fn tickets(win: &Win) -> String {
    let tickets = counted(win.tickets_each, "ticket");
    if win.winners.len() > 1 { format!("{tickets} each") } else { tickets }
}

/// "10 tickets in 29 calls."
pub fn winnings(win: &Win) -> String {
    let (tickets, calls) = (tickets(win), win.calls);
    match win.jackpot_winners[..] {
        [] => format!("{tickets} in {calls} calls."),
        _ => format!("{tickets} in {calls} calls, and the jackpot."),
    }
}

pub fn headline(scene: &Scene, win: &Win) -> String {
    match scene.winners(&win.winners) {
        Winners::Nobody => NO_WINNER.into(),
        Winners::Singular(name) => format!("Bingo! {name} wins"),
        Winners::Plural(names) => format!("Bingo! {names} win"),
    }
}

fn win(scene: &Scene, win: &Win) -> String {
    let (tickets, calls) = (tickets(win), win.calls);
    match (scene.winners(&win.winners), &win.jackpot_winners[..]) {
        (Winners::Nobody, _) => NO_WINNER.into(),
        (Winners::Singular(name), []) => format!("Bingo! {name} wins {tickets} in {calls} calls."),
        (Winners::Plural(names), []) => format!("Bingo! {names} win {tickets} in {calls} calls."),
        (Winners::Singular(name), _) => {
            format!("Bingo! {name} wins {tickets} in {calls} calls, and the jackpot.")
        }
        (Winners::Plural(names), _) => {
            format!("Bingo! {names} win {tickets} in {calls} calls, and the jackpot.")
        }
    }
}

pub fn claims(scene: &Scene, seats: &[Seat]) -> String {
    let names = listed(seats.iter().take(3).map(|&seat| scene.subject(seat)));
    format!("{names} called Bingo! Any others?")
}

pub fn false_claim(scene: &Scene, seat: Seat) -> String {
    format!("{name} called a false Bingo: barred for 3 calls.", name = scene.subject(seat))
}

pub const NO_WINNER: &str = "The round is over, with no winner.";

/// Labels for the prize and any jackpot, with no full stops.
pub fn stakes(floor: &Floor) -> Vec<String> {
    let mut stakes = vec![format!("Prize: {tickets}", tickets = counted(floor.prize, "ticket"))];
    if let Some(jackpot) = floor.open_jackpot() {
        stakes.push(format!(
            "Jackpot: {tickets} by call {call}",
            tickets = jackpot.tickets,
            call = jackpot.within_calls
        ));
    }
    stakes
}

/// As the caller says it: "B-12", or "One dozen, 12".
pub fn call(scene: &Scene, ball: Ball) -> String {
    let floor = scene.public::<Bingo>();
    match floor.style {
        Style::SeventyFive => floor.name_of(ball, scene.language),
        Style::Ninety => {
            format!("{nickname}, {number}", nickname = nickname(ball), number = ball.number())
        }
    }
}

/// The call with that index, and what it does for the viewer.
pub fn told_call(scene: &Scene, index: usize) -> String {
    let floor = scene.public::<Bingo>();
    let ball = floor.called[index];
    let call = call(scene, ball);
    match own_hand(scene).filter(|hand| hand.cards.iter().any(|card| card.has(ball))) {
        Some(_) if floor.daub == Daub::Manual => format!("{call}, on your card."),
        Some(hand) => {
            let to_go = hand.to_go(floor.pattern, Balls::of(&floor.called[..=index]));
            format!("{call}, on your card. {to_go} to go.")
        }
        None => format!("{call}."),
    }
}

/// The calls so far and how the round stands, for someone who asks.
pub fn so_far(scene: &Scene) -> Vec<String> {
    let (floor, mut lines) = (scene.public::<Bingo>(), Vec::new());
    let called = Vec::from(floor.called_set);
    let letter_of = |ball| floor.style.letter(ball).filter(|_| !floor.has_words());
    for group in called.chunk_by(|&a, &b| letter_of(a) == letter_of(b)) {
        let balls = listed(group.iter().map(|&it| floor.label(it, scene.language)));
        lines.push(match letter_of(group[0]) {
            Some(letter) => format!("Called under {letter}: {balls}."),
            None => format!("Called: {balls}."),
        });
    }
    if let (Some(&ball), Some(&(to_go, seat))) = (floor.called.last(), floor.closest.first()) {
        let (call, name) = (floor.name_of(ball, scene.language), scene.name(seat));
        lines.push(format!("The last call was {call}. Closest: {name}, {to_go} to go."));
    }
    lines.extend(floor.just_won().map(|it| win(scene, it)));
    if floor.stages.len() > 1 {
        lines.extend(stages_won(scene, floor));
    }
    lines
}

/// The numbers that won, on the first winner's card.
fn winning_numbers(scene: &Scene, win: &Win) -> Option<String> {
    let floor = scene.public::<Bingo>();
    let called = Balls::of(&floor.called[..win.calls]);

    floor.hands.get(win.winners.first()?.index())?.cards.iter().find_map(|card| {
        let balls = card.balls_in(card.completed(win.pattern, called));
        let labels: Vec<_> = balls.map(|ball| floor.label(ball, scene.language)).collect();
        (1..=10).contains(&labels.len()).then(|| match floor.has_words() {
            true => format!("The winning words: {words}.", words = listed(labels)),
            false => format!("The winning numbers: {numbers}.", numbers = listed(labels)),
        })
    })
}

/// Everything that has happened but the calls, which the caller tells as a series.
pub fn events(scene: &Scene) -> Vec<Event> {
    let (floor, mut events) = (scene.public::<Bingo>(), Vec::new());
    if let Some(hand) = own_hand(scene).filter(|hand| hand.daubed != Balls::default()) {
        let text = match hand.to_go(floor.pattern, hand.daubed) {
            0 => "Marked. That is complete: call Bingo!".into(),
            to_go => format!("Marked. {to_go} to go."),
        };
        events.push(Event::new(format!("marks {:?}", hand.daubed), text));
    }
    for &(calls, seat) in &floor.false_claims {
        events.push(Event::new(format!("false {calls} {seat:?}"), false_claim(scene, seat)));
    }
    if let Phase::Claims(seats) = &floor.phase {
        events.push(Event::new(format!("claims {}", floor.wins.len()), claims(scene, seats)));
    }
    let mut results = Vec::new();
    for it in &floor.wins {
        results.push(win(scene, it));
        results.extend(winning_numbers(scene, it));
    }
    if floor.phase == Phase::Over {
        results.extend(floor.just_won().is_none().then(|| NO_WINNER.into()));
        results.extend(stages_won(scene, floor).into_iter().filter(|_| floor.stages.len() > 1));
    }
    events.extend(results.into_iter().enumerate().map(|(at, text)| Event::new(at, text)));
    events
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
        let (stage, tickets) = (stage_name(floor, win), tickets(win));
        match scene.winners(&win.winners) {
            Winners::Nobody => NO_WINNER.into(),
            Winners::Singular(name) => format!("{stage}: {name} wins {tickets}."),
            Winners::Plural(names) => format!("{stage}: {names} win {tickets}."),
        }
    };
    floor.wins.iter().map(stage).collect()
}

/// The winners of every stage on one line: "Line: ada · Two lines: bob".
pub fn stage_winners(scene: &Scene, floor: &Floor) -> String {
    let stage = |win: &Win| {
        let names = listed(win.winners.iter().map(|&seat| scene.subject(seat)));
        format!("{stage}: {names}", stage = stage_name(floor, win))
    };
    floor.wins.iter().map(stage).collect::<Vec<_>>().join(" · ")
}
