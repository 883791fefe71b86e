//! What stages do that the conformance suite would not notice, each in a game that shows it.

use std::{collections::BTreeSet, time::Duration};

use ratatui::layout::Size;
use serde_json::json;

use super::{Response, Space};
use crate::{
    engine::{MatchTime, Seat},
    kit::parts::hue_of,
    term::Key,
    testing::viewer::{Viewer, WHOLE},
    ui::{
        Press,
        keys::{DOWN, PLAY},
    },
};

/// What a match has of 40x26, 80x24 and 160x48.
const SMALL: Size = Size::new(40, 21);
const USUAL: Size = Size::new(80, 19);
const LARGE: Size = Size::new(120, 45);

fn on_key(viewer: &Viewer, letter: char) -> Press {
    let actions = viewer.ruleset.controls(true).actions;
    let has_key = |it: &crate::ui::KeyAction| it.default_keys.contains(&Key::Char(letter));
    Press::Action(actions.into_iter().find(has_key).unwrap())
}

/// Returns what plain lines are told as it opens.
fn open_ballot(viewer: &mut Viewer) -> Vec<String> {
    viewer.act(0, json!({"write": "soup"}));
    viewer.act(1, json!({"write": "rain"}));
    viewer.act(2, json!({"write": "a goat"}))
}

#[test]
fn a_plain_ballot_has_its_question_first_and_what_to_type_last_but_for_the_clock() {
    let told = open_ballot(&mut Viewer::of("tall-tales", 3));
    assert!(told[0].starts_with("The question was: What does"), "{told:?}");
    assert_eq!(told[5..], ["Which is true?", "Type vote and its number.", "You have 30 seconds."]);
}

#[test]
fn someone_who_looks_during_a_reveal_is_told_the_answers_that_have_been_revealed() {
    let mut viewer = Viewer::of("tall-tales", 3);
    open_ballot(&mut viewer);
    let told = [viewer.tick(), viewer.tick()].concat();
    let revealed: Vec<_> = told.iter().filter(|line| line.contains("wrote it")).collect();
    assert_eq!(revealed.len(), 2, "{told:?}");
    assert!(revealed.iter().all(|line| viewer.look().contains(line)), "{:?}", viewer.look());
}

#[test]
fn everyone_in_a_full_party_has_a_colour_of_their_own() {
    let hues = (0..16).map(|seat| hue_of(Seat::at(seat)).class());
    assert_eq!(hues.collect::<BTreeSet<_>>().len(), 16);
}

#[test]
fn any_key_closes_an_answer_and_does_nothing_else() {
    let mut viewer = Viewer::of("bingo --friend --daub=manual", 2);
    viewer.press(on_key(&viewer, 'f'));
    assert!(viewer.text(USUAL).contains("Commitment"));
    assert!(matches!(viewer.press(Press::Pick(0)), Response::Redraw));
    assert!(!viewer.text(USUAL).contains("Commitment"));
}

#[test]
fn a_doubt_goes_from_the_screen_as_it_lapses() {
    let mut viewer = Viewer::of("bingo --friend --daub=manual", 2);
    viewer.press(on_key(&viewer, 'b'));
    viewer.scene.now = MatchTime(2000);
    assert!(viewer.text(USUAL).contains("No win is marked"));
    let left = Duration::from_millis(500);
    assert_eq!(viewer.draw(USUAL, &[WHOLE]).repaint.unwrap().after, left);
    assert_eq!(viewer.screen.html(&viewer.scene).again_after, Some(left));
}

#[test]
fn the_arrows_follow_the_boards_as_they_were_drawn_even_just_after_a_move() {
    let mut viewer = Viewer::of("notakto --local", 1);
    // Board C is under board A here, and not beside B.
    viewer.text(SMALL);
    viewer.act(0, json!({"mark": "B0"}));
    viewer.press(Press::Action(DOWN));
    viewer.press(Press::Action(DOWN));
    let Response::Act(played) = viewer.press(Press::Action(PLAY)) else { panic!("no move") };
    assert_eq!(played, json!({"mark": "C1"}));
}

#[test]
fn boards_widen_to_fill_a_large_window() {
    let mut viewer = Viewer::of("notakto --friend", 2);
    // The chat can do with 24 of 160 columns.
    let wanted = viewer.screen.ideal_width(Space::new(136, 45));
    let text = viewer.text(Size::new(wanted.max(120) as u16, LARGE.height));
    let rows: Vec<_> = text.lines().filter(|row| row.contains('│')).collect();
    assert!(rows.len() >= 21 && rows[0].trim().chars().count() >= 130, "{text}");
}

#[test]
fn a_move_that_is_taken_back_is_told_by_its_number() {
    let mut viewer = Viewer::of("notakto", 1);
    viewer.act(0, json!({"mark": "A0"}));
    viewer.act(1, json!({"mark": "B0"}));
    let told = viewer.act(0, json!("undo"));
    assert_eq!(told[..2], ["Took back move 2: B0.", "Took back move 1: A0."]);
}

#[test]
fn a_sheet_leaves_a_large_window_its_chat() {
    let mut viewer = Viewer::of("doodle", 3);
    viewer.act(0, json!({"choose": 0}));
    assert!(viewer.screen.ideal_width(Space::new(136, 45)) <= 136);
}

#[test]
fn a_table_of_dice_shows_the_rounds_earlier_bids_and_then_everyones_pips() {
    let mut viewer = Viewer::of("liars-dice --friend", 3);
    for (seat, count) in [(0, 1), (1, 2), (2, 3), (0, 4), (1, 5)] {
        viewer.act(seat, json!({"bid": [count, 4]}));
    }
    for size in [USUAL, Size::new(80, 23), LARGE] {
        let text = viewer.text(size);
        assert!(text.contains("2 fours"), "{text}");
    }
    assert!(viewer.screen.html(&viewer.scene).board.0.contains("2 fours"));
    viewer.act(2, json!("liar"));
    let text = viewer.text(USUAL);
    assert!(text.contains('●'), "{text}");
}

#[test]
fn a_player_is_told_each_showdown_that_they_were_in_though_the_bots_have_gone_on() {
    let mut viewer = Viewer::of("liars-dice --dice=1 --house-bots=3", 1);
    let before = viewer.scene.clone();
    viewer.act(0, json!({"bid": [4, 6]}));
    while let Some(Seat(seat)) = viewer.game.awaited().pop() {
        let has_bid = !viewer.ruleset.view_in_json(&viewer.scene)["bid"].is_null();
        viewer.act(seat, if has_bid { json!("liar") } else { json!({"bid": [2, 6]}) });
    }
    let told = viewer.ruleset.tell(&before, &viewer.scene);
    assert_eq!(told[..2], ["You bid 4 sixes.", "p1 calls your 4 sixes a lie!"], "{told:?}");
    let findings: Vec<_> = told.iter().filter(|line| line.ends_with("the last die.")).collect();
    assert!(told.contains(&"Round 3, with 2 dice: p2 1 and p3 1.".into()), "{told:?}");
    // The bots' own rounds are left out, but for the one that ends the match.
    assert!(findings.len() == 2 && findings[0].contains("You lose"), "{told:?}");
}

#[test]
fn a_scene_that_comes_again_with_a_line_of_chat_builds_no_stage() {
    let mut viewer = Viewer::of("bingo --friend", 2);
    viewer.scene.own = Some((Seat(0), viewer.game.private(Seat(0))));
    viewer.screen.follow(&viewer.scene);
    assert!(!viewer.screen.has_news());

    viewer.scene.own = Some((Seat(0), viewer.game.private(Seat(1))));
    viewer.screen.follow(&viewer.scene);
    assert!(viewer.screen.has_news(), "other cards are another stage");
}
