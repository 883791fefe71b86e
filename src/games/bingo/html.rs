//! A round in a browser: the last calls and the pattern, over cards to daub.

use maud::{Markup, html};

use super::{
    card::{Ball, LETTERS},
    card_face::{Face, column_hue, sign_of},
    dauber::CLAIM,
    rules::Bingo,
    screen::{CARDS, OTHERS, OWN_CARDS, PROOF, REACTIONS},
    view::{Floor, own_hand},
    words,
};
use crate::{
    base::text::length,
    engine::Scene,
    ui::{
        drawing::{button, tiles},
        keys::CONFIRM,
    },
};

const MOST_RECENT: usize = 4;
/// In characters. A longer one would not fit a phone in large letters.
const LONGEST_LARGE_CALL: usize = 20;
const MOST_CLOSEST: usize = 3;

fn hue(floor: &Floor, ball: Ball) -> &'static str {
    column_hue(floor.style.column(ball)).class()
}

pub fn calls(scene: &Scene) -> Markup {
    let floor = scene.public::<Bingo>();
    let (shape, (columns, rows)) = (floor.pattern.shapes(floor.style)[0], floor.style.grid());
    html! {
        div.bingo-calls {
            @if let Some(&ball) = floor.called.last().filter(|_| !floor.has_words()) {
                p class={ "ball " (hue(floor, ball)) } id={ "call-" (floor.called.len()) }
                    data-sound="call" data-speak=(words::call(floor, ball).replace('-', " "))
                { small { (floor.style.letter(ball).unwrap_or_default()) } (ball.number()) }
            } @else if floor.called.is_empty() { p.ball.gold { small { "Eyes down" } } }
            div.recent {
                @if let Some((&ball, earlier)) = floor.called.split_last().filter(|_| floor.has_words()) {
                    div.called-word.long[length(&floor.name_of(ball)) > LONGEST_LARGE_CALL]
                        id={ "call-" (floor.called.len()) } data-sound="call" data-speak=(floor.name_of(ball))
                        { bdi { (floor.name_of(ball)) } }
                    div.earlier-words.small { @for &ball in earlier.iter().rev().take(MOST_RECENT) { bdi { (floor.name_of(ball)) } " · " } }
                }
                ol aria-label="The calls before" hidden[floor.has_words()] {
                    @for &ball in floor.called.iter().rev().skip(1).take(MOST_RECENT).filter(|_| !floor.has_words()) {
                        li class=(hue(floor, ball)) { (ball.number()) }
                    }
                }
                p.small {
                    @for &(to_go, seat) in floor.closest.iter().take(MOST_CLOSEST) {
                        span { bdi { (scene.subject(seat)) } ": " (to_go) " to go" }
                    }
                }
            }
            div.pattern {
                svg viewBox={ "0 0 " (columns) " " (rows) } aria-hidden="true" {
                    @for is_wanted in [false, true] {
                        path.wanted[is_wanted] d={
                            @for cell in (0..columns * rows).filter(|cell| (shape >> cell & 1 == 1) == is_wanted) {
                                "M" (cell % columns) ".5 " (cell / columns) ".5h0"
                            }
                        } {}
                    }
                }
                p.small { (floor.pattern.short_name(floor.style)) }
            }
        }
    }
}

/// One that the viewer can daub has a `spot`, which counts the cells of all their cards.
fn square(floor: &Floor, face: &Face, cell: usize, wanted: bool, spot: Option<usize>) -> Markup {
    let (has_won, Some(ball)) = (face.winning >> cell & 1 == 1, face.card.at(cell)) else {
        let is_free = floor.style.is_usual();
        // The cursor passes over it, so it must take the focus.
        let has_cursor = face.cursor == Some(cell);
        return html! {
            span.violet.daubed[is_free] tabindex=[has_cursor.then_some(-1)] data-cursor[has_cursor] { @if is_free { "★" } }
        };
    };
    let is_marked = face.marked.has(ball);
    let states = [
        ("daubed", is_marked),
        ("wanted", wanted),
        ("won", has_won),
        ("newest", face.newest == Some(ball)),
        ("long", floor.label(ball).split([' ', '-']).any(|word| word.chars().count() > 8)),
    ];
    let class = html! { (hue(floor, ball)) @for (state, _) in states.iter().filter(|it| it.1) { " " (state) } };
    let sign = face.mark.and_then(sign_of).filter(|_| is_marked);
    html! {
        @if let Some(spot) = spot {
            button class=(class) name="pick" value=(ball.number()) aria-pressed=(is_marked)
                data-spot=(spot) data-sign=[sign] data-cursor[face.cursor == Some(cell)] { (floor.label(ball)) }
        } @else {
            span class=(class) data-sign=[sign] { (floor.label(ball)) @if is_marked { i.unseen { " marked" } } }
        }
    }
}

/// `is_daubing` is whether the viewer marks their own cards.
pub fn cards(floor: &Floor, faces: &[Face], is_daubing: bool) -> Markup {
    let (is_usual, (columns, rows)) = (floor.style.is_usual(), floor.style.grid());
    let cards = html! {
        @for (number, face) in faces.iter().enumerate() {
            @let (wanted, to_go) = (face.wanted(), face.card.to_go(face.pattern, face.marked));
            div.bingo-card.ninety[!is_usual].words[floor.has_words()].own[face.own] lang="en" role="group" aria-label=(face.owner) {
                @for (column, letter) in LETTERS.iter().enumerate().filter(|_| is_usual && !floor.has_words()) {
                    b class=(column_hue(column).class()) { (letter) }
                }
                @for cell in face.card.cells() {
                    @let spot = (face.own && is_daubing).then_some(number * columns * rows + cell);
                    (square(floor, face, cell, wanted >> cell & 1 == 1, spot))
                }
                p { bdi { (face.owner) } @if to_go == 0 { ": complete!" } @else { ": " (to_go) " to go" } }
            }
        }
    };
    // Words need all the width there is, whatever shape that makes the card.
    if floor.has_words() { cards } else { tiles(if is_usual { 0.86 } else { 2.5 }, cards) }
}

/// Every number, for a display.
pub fn called_board(floor: &Floor) -> Markup {
    html! {
        div.called-board aria-hidden="true" { @for ball in floor.style.balls() {
            span class={ (hue(floor, ball)) @if floor.called_set.has(ball) { " lit" } } { (ball.number()) }
        } }
    }
}

pub fn proof(floor: &Floor) -> Markup {
    html! {
        section.panel.proof {
            h2 { "The draw can be checked" }
            dl {
                dt { "Commitment, the SHA-256 of the seed" } dd { code { (floor.commitment) } }
                dt { "Seed" } dd { code { (floor.seed.as_deref().unwrap_or("Secret until the round ends.")) } }
            }
            p.small { "Balls come in order of the SHA-256 of SEED:N." }
            div.buttons { (button(PROOF, "Back to the card", "")) }
        }
    }
}

fn more(scene: &Scene, floor: &Floor) -> Markup {
    html! {
        details.more {
            summary { "More" }
            div.panel {
                p { (words::stakes(floor)) }
                p.called { "Called: " @for ball in Vec::from(floor.called_set) { (floor.label(ball)) @if floor.has_words() { "," } " " } }
                (button(OTHERS, "Next player's card", ""))
                @if own_hand(scene).is_some() && !scene.replay && !floor.has_words() { (button(CARDS, "Change my number of cards", "")) }
                (button(PROOF, "Check the draw", ""))
                button data-choice="speech" { "Speak the calls" }
            }
        }
    }
}

/// From someone else's cards.
pub fn way_back() -> Markup {
    html! {
        div.buttons {
            button.primary name="pick" value=(OWN_CARDS) { "My card" }
            (button(OTHERS, "Next player's", ""))
        }
    }
}

/// `is_claiming` is whether a claim has been begun on a card that does not look complete.
pub fn buttons(scene: &Scene, is_daubing: bool, is_claiming: bool) -> Markup {
    html! {
        div.buttons.bingo-buttons {
            @if is_claiming { (button(CONFIRM, "Call it anyway?", "primary orange")) }
            @else if is_daubing { (button(CLAIM, "Bingo!", "primary orange")) }
            @else if !scene.replay {
                @for ((action, _), label) in REACTIONS.into_iter().zip(["Applaud", "So close", "Groan"]) {
                    (button(action, label, ""))
                }
            }
            (more(scene, scene.public::<Bingo>()))
        }
    }
}
