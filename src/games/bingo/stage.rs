//! A round on show.

use serde_json::{Value, json};

use super::{
    caller::Caller,
    card::{Card, MOST_CARDS},
    cards::{self, daubing},
    lines::{CARD, CARDS, CLAIM, DAUB, PROOF, REACTING},
    rules::{Bingo, Daub, Hand, Phase, Win},
    view::{Floor, own_hand},
    words,
};
use crate::{
    engine::{Scene, Seat},
    kit::{
        parts::{Button, Doubt, Note, Pages, Verdict},
        stage::{GameCommand, Stage, Staged},
    },
    ui::Ink,
};

const MOST_CLOSEST_IN_JSON: usize = 5;
/// During this many calls, a player is told that they need not mark their card.
const FIRST_CALLS: usize = 3;

fn verdict(scene: &Scene, win: &Win) -> Verdict {
    let headline = words::headline(scene, win);
    Verdict::won_by(scene, &win.winners).headed(headline).because(words::winnings(win)).silent()
}

/// What has just happened, or else what to do. `None` where a verdict says it all.
fn caption(scene: &Scene) -> Option<(String, Ink)> {
    let floor = scene.public::<Bingo>();
    let false_claim =
        floor.false_claims.first().filter(|(calls, _)| calls + 1 >= floor.called.len());
    Some(match (&floor.phase, false_claim, daubing(scene)) {
        (Phase::Over, ..) if floor.wins.len() > 1 => (words::stage_winners(scene, floor), Ink::WIN),
        _ if floor.just_won().is_some() => return None,
        (Phase::Over, ..) => (words::NO_WINNER.into(), Ink::BOLD),
        (Phase::Claims(seats), ..) => (words::claims(scene, seats), Ink::WIN),
        (_, Some(&(_, seat)), _) => (words::false_claim(scene, seat), Ink::ERROR),
        (.., Some(hand)) if floor.to_go(hand) == 0 => ("Complete: call Bingo!".into(), Ink::WIN),
        (.., Some(_)) => ("Mark each call on your card.".into(), Ink::BOLD),
        _ if scene.playing() && floor.called.len() <= FIRST_CALLS => {
            ("We mark your card for you.".into(), Ink::PLAIN)
        }
        _ => (format!("Get {goal}.", goal = floor.pattern.goal(floor.style)), Ink::PLAIN),
    })
}

fn claim_button(floor: &Floor, hand: &Hand, caption: Option<(String, Ink)>) -> Button {
    let is_complete = floor.to_go(hand) == 0;
    let thing = if floor.has_words() { "word" } else { "number" };
    let is_usable = floor.phase != Phase::Interval && hand.barred_until <= floor.called.len();
    let mut button = Button::new(&CLAIM, "Bingo!").primary().usable_if(is_usable);
    button.doubt = (!is_complete).then_some(Doubt { reason: "No win is marked.", verb: "claim" });
    button.instruction = Some(match is_complete {
        true => "Type bingo to claim.".into(),
        false => format!("Mark your own card: type daub and the {thing}. Type bingo to claim."),
    });
    button.caption = caption;
    button
}

impl Staged for Bingo {
    const HELP: &'static str = "Everyone here sees the same calls. The first to complete the pattern \
        wins the tickets, and all who do so on one ball share them. The centre is free. With 90 balls \
        a round has three prizes: one line, two lines, and a full house.\n\n\
        In most halls your card is marked for you. In a manual hall you mark each call yourself, and \
        then call Bingo! A false claim bars you for 3 calls.";
    const COMMANDS: &'static [&'static [GameCommand]] =
        &[&[DAUB, CLAIM, CARD, CARDS, PROOF], REACTING];

    fn stage(scene: &Scene) -> Stage {
        let (floor, caption) = (scene.public::<Self>(), caption(scene));
        // A win is a new moment, so that everyone turns back to the page that shows it.
        let mut stage = Stage::new(floor.wins.len())
            .verdict(floor.just_won().map(|win| verdict(scene, win)))
            .aside(Caller(scene.clone()))
            .main(cards::pages(scene))
            .events(words::events);
        if let Some(hand) = daubing(scene) {
            stage = stage.button(claim_button(floor, hand, caption));
        } else if let Some((text, ink)) = caption {
            stage = stage.note(Note::new(text, ink).silent());
        }
        if daubing(scene).is_none() && !scene.replay {
            for (command, label) in REACTING.iter().zip(["applaud", "so close", "groan"]) {
                stage = stage.button(Button::new(command, label));
            }
        }
        stage = stage.button(Button::for_key(Pages::NEXT, "next player's card").minor());
        if let Some(hand) = own_hand(scene).filter(|_| !scene.replay && !floor.has_words()) {
            let mut cards = Button::new(&CARDS, "change my number of cards").minor();
            cards.count = Some((hand.cards.len(), MOST_CARDS));
            stage = stage.button(cards);
        }
        let mut recap = words::stages_won(scene, floor);
        if recap.is_empty() && scene.outcome.is_some() {
            recap.push(words::NO_WINNER.into());
        }
        stage.recap = Some(recap);
        stage.button(Button::new(&PROOF, "check the draw").minor())
    }

    fn json(scene: &Scene) -> Value {
        let (floor, hand) = (scene.public::<Self>(), own_hand(scene));
        let names = |seats: &[Seat]| seats.iter().map(|&seat| scene.name(seat)).collect::<Value>();
        let contender = |&(to_go, seat)| json!({ "name": scene.name(seat), "to_go": to_go });
        let win = |win: &Win| {
            json!({
                "pattern": win.pattern,
                "calls": win.calls,
                "winners": names(&win.winners),
                "tickets_each": win.tickets_each,
                "jackpot_winners": names(&win.jackpot_winners),
            })
        };
        let mut view = json!({
            "balls": floor.style,
            "called": floor.called,
            "cards": hand.iter().flat_map(|hand| hand.cards.iter().map(Card::rows)).collect::<Value>(),
            "daubed": hand.filter(|_| floor.daub == Daub::Manual).map(|hand| hand.daubed),
            "to_go": hand.map(|hand| floor.to_go(hand)),
            "barred_calls": hand.map(|hand| hand.barred_until.saturating_sub(floor.called.len())),
            "commitment": floor.commitment,
            "seed": floor.seed,
            "pattern": floor.pattern,
            "daub": floor.daub,
            "prize": floor.prize,
            "jackpot": floor.jackpot,
            "claims": names(if let Phase::Claims(seats) = &floor.phase { seats } else { &[] }),
            "false_claims": floor.false_claims.iter().map(|&(_, seat)| scene.name(seat)).collect::<Value>(),
            "closest": floor.closest.iter().take(MOST_CLOSEST_IN_JSON).map(contender).collect::<Value>(),
            "wins": floor.wins.iter().map(win).collect::<Value>(),
        });
        if floor.has_words() {
            view["words"] = floor.words.iter().map(|word| scene.text(word)).collect();
        }
        view
    }
}
