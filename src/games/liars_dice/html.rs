//! A match in a browser: the table, the viewer's dice, and a bid that is chosen by tapping.

use maud::{Markup, html};

use super::{
    bid::{Bid, FACES},
    narrator,
    rules::{DiceView, LiarsDice, Showdown},
    screen::{LIAR, is_own_turn},
    showdown::ON_SHOW,
};
use crate::{
    engine::{Scene, Seat},
    ui::{
        Drawing,
        drawing::{button, countdown},
        keys::{DOWN, PLAY, UP},
    },
};

/// Each face's pips, on a grid of 3 by 3.
const PIPS: [&[u8]; 6] =
    [&[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 2, 3, 5, 6, 8]];

/// It stands out if it counts towards the bid.
fn die(face: u8, bid: Option<Bid>) -> Markup {
    let pips = PIPS.get(usize::from(face).wrapping_sub(1)).copied().unwrap_or_default();
    html! {
        svg.die.counts[bid.is_some_and(|bid| bid.is_matched_by(face))] viewBox="0 0 20 20" role="img" aria-label=(face) {
            rect width="20" height="20" rx="4" {}
            path d={ @for pip in pips { "M" (5 + pip % 3 * 5) " " (5 + pip / 3 * 5) "h0" } } {}
        }
    }
}

fn dice(hand: &[u8], bid: Option<Bid>) -> Markup {
    html! { span.dice { @for &face in hand { (die(face, bid)) } } }
}

fn players(scene: &Scene, table: &DiceView) -> Markup {
    html! {
        ul.cups aria-label="Players" { @for (seat, player) in (0..).map(Seat).zip(&table.players) {
            li.to-move[table.turn == Some(seat)].out[player.dice == 0] {
                bdi { (scene.subject(seat)) @if player.is_played_for() || scene.is_away(seat) { " (away)" } }
                @match &table.open_hands {
                    _ if player.dice == 0 => span { "out" },
                    Some(hands) => (dice(&hands[seat.index()], table.bid())),
                    None => span.hidden-dice role="img" aria-label=(narrator::dice_in_words(player.dice)) {
                        @for _ in 0..player.dice { i {} }
                    },
                }
            }
        } }
    }
}

fn bids(scene: &Scene, table: &DiceView) -> Markup {
    html! {
        ol.bids aria-label="Bids, newest first" {
            @if table.bids.is_empty() && table.turn.is_some() { li { "No bid yet. Ones are wild." } }
            @for (at, &(seat, bid)) in table.bids.iter().enumerate().rev().take(3) {
                li id={ "bid-" (table.round) "-" (at) } {
                    bdi { (scene.subject(seat)) } b { (bid.count()) " ×" } (die(bid.face(), None))
                }
            }
        }
    }
}

/// It keeps its place while others bid, and is only switched off.
fn dial(scene: &Scene, bid: Option<Bid>) -> Markup {
    let can_call = is_own_turn(scene) && scene.public::<LiarsDice>().bid().is_some();
    html! {
        fieldset.dial disabled[bid.is_none() || !is_own_turn(scene)] aria-label="Your bid" {
            div.buttons {
                button name="move" value=(DOWN.name) aria-label="Fewer dice" { "−" }
                b { (bid.map_or(0, Bid::count)) " ×" }
                button name="move" value=(UP.name) aria-label="More dice" { "+" }
            }
            div.buttons.faces { @for face in FACES {
                button name="pick" value=(face) aria-label={ "Face " (face) }
                    aria-pressed=(bid.is_some_and(|bid| bid.face() == face)) { (die(face, None)) }
            } }
        }
        div.buttons.calls {
            button.primary name="move" value=(PLAY.name) disabled[bid.is_none() || !is_own_turn(scene)] {
                "Bid " @if let Some(bid) = bid { (bid) }
            }
            button.primary.pink name="move" value=(LIAR.name) disabled[!can_call] { "Liar!" }
        }
    }
}

/// `bid` is the one that the viewer has dialled.
pub fn round(scene: &Scene, bid: Option<Bid>) -> Drawing {
    let table = scene.public::<LiarsDice>();
    let hand = scene.private::<LiarsDice>().filter(|hand| !hand.is_empty() && table.turn.is_some());
    Drawing {
        above: html! {
            div.plates {
                p.plate.pink.to-move[is_own_turn(scene)] { (narrator::standing(scene)) }
                @if let Some(due) = table.clock().filter(|_| !scene.replay) {
                    p.clock { (countdown(scene.time_until(due), scene.ticking)) }
                }
            }
        },
        board: html! {
            div.dice-table tabindex="0" role="group" aria-label="The table" {
                p.small { "Round " (table.round) ": " (narrator::dice_in_words(table.dice_in_play() as usize)) }
                (players(scene, table))
                (bids(scene, table))
            }
            @if let Some(hand) = hand {
                div.own-dice id={ "hand-" (table.round) } role="group" aria-label="Your dice" { (dice(hand, None)) }
            }
        },
        below: html! { @if scene.playing() && hand.is_some() { (dial(scene, bid)) } },
        marks: Vec::new(),
        moment: format!("{} {}", table.round, table.bids.len()),
        again_after: None,
    }
}

/// The style sheet lifts one cup after another.
pub fn showdown(scene: &Scene, shown: &Showdown) -> Drawing {
    let hands = (0..).map(Seat).zip(&shown.hands).filter(|(_, hand)| !hand.is_empty());
    let goes_on = scene.public::<LiarsDice>().turn.is_some();
    Drawing {
        above: html! { div.captions.brief { p.pink { (narrator::challenge(scene, shown)) } } },
        board: html! {
            div.dice-table.showdown id={ "showdown-" (shown.round) } tabindex="0" role="group" aria-label="All the dice" data-sound="call" {
                ul.cups { @for (seat, hand) in hands {
                    li { bdi { (scene.subject(seat)) } (dice(hand, Some(shown.bid))) }
                } }
            }
        },
        below: html! {
            div.captions.verdict id={ "verdict-" (shown.round) } {
                p.gold { (narrator::verdict(scene, shown)) }
                @if !goes_on { p { (narrator::standing(scene)) } }
            }
            @if scene.playing() { div.buttons { (button(PLAY, "Go on", "primary")) } }
        },
        marks: Vec::new(),
        moment: format!("shown {}", shown.round),
        again_after: (scene.ticking && goes_on)
            .then(|| ON_SHOW.saturating_sub(scene.now.since(shown.at))),
    }
}
