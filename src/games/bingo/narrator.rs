//! A round in line mode.

use serde_json::Value;

use super::{
    card::{Ball, Balls, Card, LETTERS, MOST_CARDS},
    json,
    rules::{Action, Bingo, Daub, Hand, Phase, Preference},
    view::{Floor, own_hand},
    words,
};
use crate::{
    base::{NICKNAME_MARK, Refusal, Spelling, is_same_name, refuse, text},
    engine::{Scene, erased, repeat_key},
    kit::{Narrator, Reading},
};

pub struct BingoNarrator;

fn describe_cards(floor: &Floor, hand: &Hand) -> Vec<String> {
    let marked = floor.marked(hand);
    let describe = |(number, card): (usize, &Card)| {
        let cell = |cell| match card.at(cell) {
            Some(ball) if marked.has(ball) => Some(format!("{} marked", floor.label(ball))),
            Some(ball) => Some(floor.label(ball)),
            None => floor.style.is_usual().then(|| "free".into()),
        };
        let (columns, rows) = floor.style.grid();
        let row = |row: usize| {
            let cells: Vec<_> = (row * columns..(row + 1) * columns).filter_map(cell).collect();
            format!("Row {}: {}.", row + 1, cells.join(", "))
        };
        let heading = format!("Card {}, {} to go.", number + 1, card.to_go(floor.pattern, marked));
        std::iter::once(heading).chain((0..rows).map(row)).collect::<Vec<_>>()
    };
    hand.cards.iter().enumerate().flat_map(describe).collect()
}

fn describe_call(floor: &Floor, hand: Option<&Hand>, index: usize) -> String {
    let ball = floor.called[index];
    let call = words::call(floor, ball);
    match hand.filter(|hand| hand.cards.iter().any(|card| card.has(ball))) {
        Some(_) if floor.daub == Daub::Manual => format!("{call}, on your card."),
        Some(hand) => {
            let to_go = hand.to_go(floor.pattern, Balls::of(&floor.called[..=index]));
            format!("{call}, on your card. {to_go} to go.")
        }
        None => format!("{call}."),
    }
}

/// The numbers that won, on the first winner's card.
fn winning_numbers(floor: &Floor, win: &super::rules::Win) -> Option<String> {
    let called = Balls::of(&floor.called[..win.calls]);
    floor.hands.get(win.winners.first()?.index())?.cards.iter().find_map(|card| {
        let cells = card.completed(win.pattern, called);
        let balls =
            card.cells().filter(|cell| cells >> cell & 1 == 1).filter_map(|cell| card.at(cell));
        let short = (1..=10).contains(&balls.clone().count());
        let what = if floor.has_words() { "words" } else { "numbers" };
        short.then(|| {
            format!("The winning {what}: {}.", text::listed(balls.map(|it| floor.label(it))))
        })
    })
}

fn goal(floor: &Floor) -> String {
    format!("Get {}. {}", floor.pattern.goal(floor.style), words::stakes(floor))
}

fn someones_cards(scene: &Scene, name: &str) -> Result<Reading, Refusal> {
    let floor = scene.public::<Bingo>();
    let seat = {
        let called =
            |name: &str| scene.roster.iter().position(|plate| is_same_name(&plate.name, name));
        called(name).or_else(|| called(&format!("{NICKNAME_MARK}{name}")))
    };
    match seat.and_then(|seat| floor.hands.get(seat)) {
        Some(hand) => Ok(Reading::Answer(describe_cards(floor, hand))),
        None => refuse!("Nobody called {} has a card in this round", text::quoted(name)),
    }
}

/// A word of the round, or else a number.
fn read_ball(floor: &Floor, typed: &str) -> Result<Ball, Refusal> {
    let find = |key: fn(&str) -> String| {
        floor.style.balls().zip(floor.words.iter()).find(|(_, word)| key(word) == key(typed))
    };
    // A round may have both `hår` and `här`.
    match (
        find(repeat_key).or_else(|| find(|text| Spelling::of(text).letters().into())),
        floor.style.read(typed),
    ) {
        (Some((ball, _)), _) => Ok(ball),
        (None, Err(_)) if floor.has_words() => {
            refuse!("{} is not on your card", text::quoted(typed))
        }
        (None, number) => number,
    }
}

impl Narrator for BingoNarrator {
    fn json(&self, scene: &Scene) -> Value {
        erased(&json::view(scene))
    }

    fn read(&self, line: &str, scene: &Scene) -> Option<Result<Reading, Refusal>> {
        let floor = scene.public::<Bingo>();
        let daub = |ball: &str| read_ball(floor, ball).map(|ball| Reading::act(Action::Daub(ball)));
        Some(match line.split_once(' ').unwrap_or((line, "")) {
            ("bingo" | "bingo!", "") => Ok(Reading::act(Action::Claim)),
            ("daub", ball) => daub(ball),
            ("card", name) => someones_cards(scene, name),
            ("cards", _) if floor.has_words() => Err("With words, everyone has one card".into()),
            ("cards", count) => match count.parse() {
                Ok(cards @ 1..=MOST_CARDS) => Ok(Reading::Prefer(
                    erased(&Preference { cards }),
                    "That holds from the next round.".into(),
                )),
                _ => Err("You can have 1, 2 or 3 cards".into()),
            },
            ("proof", "") => {
                let seed = floor.seed.as_deref().unwrap_or("secret until the round ends");
                Ok(Reading::Answer(vec![
                    format!("Commitment: {}", floor.commitment),
                    format!("Seed: {seed}"),
                ]))
            }
            _ if line.trim_start_matches(|c| "bingo-".contains(c)).parse::<u64>().is_ok() => {
                daub(line)
            }
            _ => return None,
        })
    }

    fn commands(&self) -> Vec<(&'static str, &'static str)> {
        [
            ("daub 12", "mark a called number or word, in a manual hall"),
            ("bingo", "claim the prize, in a manual hall"),
            ("card NAME", "someone else's card"),
            ("cards 2", "play that many cards from the next round"),
            ("proof", "the round's commitment, and after it the seed"),
        ]
        .to_vec()
    }

    fn look(&self, scene: &Scene) -> Vec<String> {
        let floor = scene.public::<Bingo>();
        let mut lines = vec![goal(floor)];
        if floor.daub == Daub::Manual && scene.playing() {
            let what = if floor.has_words() { "word" } else { "number" };
            lines.push(format!(
                "Mark your own card: type daub and the {what}. Type bingo to claim."
            ));
        }
        lines.extend(own_hand(scene).into_iter().flat_map(|hand| describe_cards(floor, hand)));
        if (floor.has_words() || !floor.style.is_usual()) && !floor.called.is_empty() {
            lines.push(format!(
                "Called: {}.",
                text::listed(Vec::from(floor.called_set).into_iter().map(|ball| floor.label(ball)))
            ));
        }
        for letter in LETTERS.into_iter().filter(|_| !floor.has_words()) {
            let called = floor.style.balls().filter(|ball| {
                floor.style.letter(*ball) == Some(letter) && floor.called_set.has(*ball)
            });
            let numbers = text::listed(called.map(Ball::number));
            lines.extend(
                (!numbers.is_empty()).then(|| format!("Called under {letter}: {numbers}.")),
            );
        }
        if let (Some(ball), Some(&(to_go, seat))) = (floor.called.last(), floor.closest.first()) {
            lines.push(format!(
                "The last call was {}. Closest: {}, {to_go} to go.",
                floor.name_of(*ball),
                scene.name(seat)
            ));
        }
        lines.extend(floor.just_won().map(|win| words::win(scene, win)));
        if floor.stages.len() > 1 {
            lines.extend(words::stages_won(scene, floor));
        }
        lines
    }

    fn recap(&self, scene: &Scene) -> Vec<String> {
        let stages = words::stages_won(scene, scene.public::<Bingo>());
        if stages.is_empty() && scene.outcome.is_some() {
            vec![words::NO_WINNER.into()]
        } else {
            stages
        }
    }

    fn tell(&self, before: &Scene, after: &Scene) -> Vec<String> {
        let (old, new, hand) = (before.public::<Bingo>(), after.public::<Bingo>(), own_hand(after));
        let mut lines = Vec::new();
        match (own_hand(before), hand) {
            (None, Some(hand)) => lines.extend(describe_cards(new, hand)),
            (Some(was), Some(is)) if was.daubed != is.daubed => {
                match is.to_go(new.pattern, is.daubed) {
                    0 => lines.push("Marked. That is complete: type bingo!".into()),
                    to_go => lines.push(format!("Marked. {to_go} to go.")),
                }
            }
            _ => {}
        }
        lines.extend(
            (old.called.len()..new.called.len()).map(|index| describe_call(new, hand, index)),
        );
        let false_claims =
            new.false_claims.iter().filter(|claim| !old.false_claims.contains(claim));
        lines.extend(false_claims.map(|&(_, seat)| words::false_claim(after, seat)));
        if let Phase::Claims(seats) = &new.phase
            && !matches!(old.phase, Phase::Claims(_))
        {
            lines.push(words::claims(after, seats));
        }
        for win in new.wins.iter().skip(old.wins.len()) {
            lines.push(words::win(after, win));
            lines.extend(winning_numbers(new, win));
        }
        match new.phase {
            Phase::Over if old.phase != Phase::Over && new.just_won().is_none() => {
                lines.push(words::NO_WINNER.into());
            }
            _ if old.pattern != new.pattern => lines.push(goal(new)),
            _ => {}
        }
        if new.phase == Phase::Over && old.phase != Phase::Over && new.stages.len() > 1 {
            lines.extend(words::stages_won(after, new));
        }
        lines
    }
}
