//! A match in a browser.

use maud::{Markup, html};

use super::{
    rules::{Phase, Revealed, TallTales},
    screen::{takes_part, while_waiting},
    words,
};
use crate::{
    engine::{LONGEST_ANSWER, Scene},
    kit::party::{
        self, PartyView,
        html::{clock, players, scores},
    },
    ui::{Drawing, drawing::line_form},
};

fn writing(scene: &Scene) -> Markup {
    let game = &scene.public::<TallTales>().game;
    html! {
        div.tale id={ "prompt-" (game.round) } data-sound="call" {
            @if let Some(word) = words::lone_word(game) {
                p.word.violet { (word) } p { "What does it mean?" }
            } @else { p.prompt.violet { bdi { (game.prompt) } } }
            @if let Some(written) = scene.private::<TallTales>().and_then(|own| own.written.as_ref()) {
                p.green { "Yours: " bdi { (written) } }
            }
        }
    }
}

fn ballot(scene: &Scene, cursor: Option<usize>) -> Markup {
    let (game, own) = (&scene.public::<TallTales>().game, scene.private::<TallTales>());
    html! {
        ol.ballot id={ "ballot-" (game.round) } tabindex="0" aria-label="The answers" data-sound="call" {
            @for (at, text) in game.answers.iter().enumerate() { li {
                @let is_own = own.is_some_and(|own| own.answer == Some(at));
                button name="pick" value=(at) aria-pressed=(own.is_some_and(|own| own.vote == Some(at)))
                    disabled[!takes_part(scene, Phase::Voting)]
                    // The cursor passes over these, so they must still take the focus.
                    aria-disabled=[(is_own || text.is_none()).then_some("true")]
                    data-cursor[cursor == Some(at)]
                { b { (at + 1) } bdi { (words::answer(scene, at)) } @if is_own { small { "yours" } } }
            } }
        }
    }
}

fn reveal(scene: &Scene, shown: &Revealed) -> Markup {
    let round = scene.public::<TallTales>().game.round;
    let hue = match shown.authors {
        _ if words::is_truth(shown) => "gold",
        Some(_) => "pink",
        None => "grey",
    };
    html! {
        div class={ "tale " (hue) } id={ "reveal-" (round) "-" (shown.answer) } {
            blockquote { bdi { (words::answer(scene, shown.answer)) } }
            @if let Some(origin) = words::origin(scene, shown) {
                p.origin #origin data-sound=(if words::is_truth(shown) { "win" } else { "call" }) { (origin) }
            } @else { p.origin { "Who wrote it?" } }
            p.voters { (words::voters(scene, shown)) }
        }
    }
}

fn below(scene: &Scene) -> Markup {
    let PartyView { steps, game } = scene.public::<TallTales>();
    let is_awaited = scene.playing() && scene.seat().is_some_and(|seat| steps.is_awaited(seat));
    html! {
        @if matches!(game.phase, Phase::Writing | Phase::Voting) {
            p.task { @match game.phase {
                _ if !is_awaited => (while_waiting(scene)),
                Phase::Writing => (words::how_to_write(game)),
                _ => (words::how_to_vote(game)),
            } }
        }
        @if takes_part(scene, Phase::Writing) {
            @let (prompt, verb) = if is_awaited { ("Your answer", "Send") } else { ("Another answer", "Change") };
            div.sends-itself[is_awaited] {
                (line_form(&format!("answer-{}", game.round), "write", prompt, LONGEST_ANSWER, verb))
            }
        }
        @if matches!(game.phase, Phase::Writing | Phase::Reveal) { (players(scene, steps)) }
    }
}

pub fn drawing(scene: &Scene, cursor: Option<usize>) -> Drawing {
    let PartyView { steps, game } = scene.public::<TallTales>();
    if let Some(verdict) = party::words::verdict(scene) {
        let above = html! { div.captions.brief { p.gold { (verdict) } } };
        return Drawing { above, board: scores(scene, steps), ..Drawing::default() };
    }
    Drawing {
        above: html! {
            div.plates {
                p.plate.violet { (words::round(game)) }
                @if matches!(game.phase, Phase::Writing | Phase::Voting) { (clock(scene, steps)) }
            }
            @if matches!(game.phase, Phase::Voting | Phase::Reveal) {
                p.task.violet { bdi { (words::question(game)) } }
            }
        },
        board: match (game.phase, game.revealed.last()) {
            (Phase::Writing, _) => writing(scene),
            (Phase::Voting, _) => ballot(scene, cursor),
            (Phase::Reveal, Some(shown)) => reveal(scene, shown),
            _ => scores(scene, steps),
        },
        below: below(scene),
        moment: steps.number().to_string(),
        ..Drawing::default()
    }
}
