//! An evening's finale in a browser. `web/assets/finale.css` moves it.

use std::cmp::Reverse;

use maud::{Markup, html};

use super::Root;
use crate::{
    base::text::counted,
    engine::Keepsake,
    kit::sheet::{self, Picture},
    pages::{Beat, Finale, RecapLinks},
    recap::EveningAward,
    ui::{shortened, width_of},
};

const FULL_SIZE_LANES: usize = 7;
const MOST_LANES: usize = 12;
const MOST_LISTED: usize = 32;
/// In the race's own units.
const LANE_HEIGHT: usize = 46;
const SPACE_FOR_POINTS: u32 = 80;

/// A name is set as large as still fits on one line.
fn length_of(name: &str) -> &'static str {
    match width_of(name) {
        ..=7 => "short-name",
        8..=11 => "long-name",
        _ => "longest-name",
    }
}

fn and_more(finale: &Finale, shown: usize) -> Markup {
    let more = finale.recap.standings.len().saturating_sub(shown);
    html! { @if more > 0 { p.small { "and " (more) " more" } } }
}

/// Each person keeps their element from one game to the next, so that it slides to its new place.
fn track(finale: &Finale, game: usize, shape: &str, narrowest: u32) -> Markup {
    let (recap, lanes) = (&finale.recap, finale.lanes(game));
    let mut order: Vec<_> = (0..lanes.len()).collect();
    order.sort_by_key(|&person| Reverse(lanes[person].to));
    let leaders = order.iter().take(MOST_LANES);
    let label: Vec<_> = leaders.map(|&it| format!("{} {}", recap.name(it), lanes[it].to)).collect();
    let height = LANE_HEIGHT * lanes.len().min(MOST_LANES);
    // More lanes are drawn smaller, and still as wide as the screen.
    let width =
        narrowest * lanes.len().clamp(FULL_SIZE_LANES, MOST_LANES) as u32 / FULL_SIZE_LANES as u32;
    html! {
        svg class={ "race " (shape) } viewBox={ "0 0 " (width) " " (height) } role="img" aria-label=(label.join(", ")) {
            @for lane in lanes.iter().take(MOST_LISTED) {
                @let place = order.iter().position(|&person| person == lane.person).unwrap_or(0);
                @let length = 3 + lane.to * (width - SPACE_FOR_POINTS) / finale.most_points();
                g class=(Finale::hue_of(lane.person).class()) transform={ "translate(0 " (place * LANE_HEIGHT) ")" } {
                    text.own[finale.own == Some(lane.person)] y="16" { (shortened(recap.name(lane.person), 24)) }
                    rect y="22" width="1" height="18" transform={ "scale(" (length) " 1)" } {}
                    g transform={ "translate(" (length) " 0)" } { text x="6" y="37" {
                        (lane.to) @if lane.to > lane.from { tspan { " +" (lane.to - lane.from) } }
                    } }
                }
            }
        }
    }
}

/// The style sheet shows whichever track suits the screen.
fn race(finale: &Finale, game: usize) -> Markup {
    let played = &finale.recap.games[game];
    html! {
        p.small { (finale.race_heading(game)) }
        h2.sign.pink { (played.title) }
        p.gold.strong { bdi { (finale.recap.result_of(played)) } }
        (track(finale, game, "upright", 340))
        (track(finale, game, "lying", 720))
        (and_more(finale, MOST_LANES))
    }
}

fn award(finale: &Finale, award: &EveningAward, is_alone: bool) -> Markup {
    html! {
        article.award.alone[is_alone] id={ "award-" (award.person) } {
            h2.gold.sign[is_alone] { (award.title) }
            p class={ "awardee " (Finale::hue_of(award.person).class()) " " (length_of(finale.recap.name(award.person))) } { bdi { (finale.recap.name(award.person)) } }
            p { bdi { (award.detail) } }
            @match &award.keepsake {
                Some(Keepsake::Answer { prompt, text }) => {
                    p.small { bdi { (prompt) } }
                    blockquote { bdi { (text) } }
                },
                Some(Keepsake::Drawing { word, picture }) if is_alone => (sheet::in_svg(word, picture.get::<Picture>())),
                _ => {},
            }
        }
    }
}

fn winner(finale: &Finale) -> Markup {
    let recap = &finale.recap;
    let rows = recap.standings.iter().enumerate();
    let shown: Vec<_> =
        rows.filter(|(person, _)| *person < MOST_LISTED || finale.own == Some(*person)).collect();
    let more = and_more(finale, shown.len());
    html! {
        div.champion {
            svg.cup viewBox="0 0 60 50" aria-hidden="true" {
                path d="M16 3h28v15a14 14 0 0 1-11 14v8h8v7H19v-7h8v-8a14 14 0 0 1-11-14z" {}
                path.handles d="M16 8H7v5a11 11 0 0 0 11 11M44 8h9v5a11 11 0 0 1-11 11" {}
            }
            @if let [winner] = recap.winners()[..] { p class={ "sign gold " (length_of(recap.name(winner))) } aria-hidden="true" { bdi { (recap.name(winner)) } } }
            h2 { bdi { (recap.verdict()) } }
            p.small { (finale.winning_points()) }
        }
        div.final-standings.crowded[recap.standings.len() > FULL_SIZE_LANES] {
            ol { @for (person, row) in shown { li.own[finale.own == Some(person)] {
                span.rank.gold[row.rank == 1] { (row.rank) }
                span.who {
                    bdi.strong { (row.name) }
                    @if let Some(award) = finale.award_of(person) {
                        " " span.gold { (award.title) } bdi.small { (award.detail) }
                    }
                }
                b aria-hidden="true" { (row.points) } span.unseen { (counted(row.points, "point")) }
            } } }
            (more)
            @for tie in recap.ties() { p.small { bdi { (tie) } } }
        }
    }
}

pub fn finale(finale: &Finale) -> Markup {
    html! {
        section.finale.at-winner[finale.beat == Beat::Winner] aria-live="polite" aria-label="The finale" {
            @match &finale.beat {
                Beat::Race(game) => (race(finale, *game)),
                Beat::Awards(range) => @for it in &finale.recap.awards[range.clone()] { (award(finale, it, range.len() == 1)) },
                Beat::Winner => (winner(finale)),
            }
        }
    }
}

/// `web/assets/sharing.js` makes the picture one that a chat will take.
pub fn recap_links(RecapLinks { room, day }: &RecapLinks, root: &Root) -> Markup {
    let address = |file: &str| root.address(&format!("/j/{room}/{file}?date={day}"));
    html! {
        section.keepsake {
            div.buttons {
                button.primary data-share-picture=(format!("recap-{day}.png")) { "Share as a picture" }
                a.button href=(address("recap")) download { "Save as a file" }
            }
            img src=(address("recap.svg")) alt="The evening as one picture";
        }
    }
}
