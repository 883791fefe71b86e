//! What a round shows, where the conformance suite would not notice a fault.

use ratatui::{buffer::Buffer, layout::Size};

use super::options;
use crate::games::bingo::{
    card::Style,
    lines::CLAIM_KEY,
    nicknames::nickname,
    pattern::Pattern,
    rules::{Bingo, Daub, Options},
};
use crate::{
    engine::{MatchTime, Opening, PlayerKind, Scene, Seat, erased},
    kit::{Ruleset, parts::Pages, stage::Response},
    term::Key,
    testing::viewer::{Viewer, WHOLE},
    ui::{Press, keys::CONFIRM},
};

fn round_of_six(options: Options, seed: u64) -> Viewer {
    let opening = Opening::numbered(seed, &[PlayerKind::Account; 6]);
    Viewer::new(Ruleset::of::<Bingo>(), &erased(&options), &opening)
}

#[test]
fn a_call_redraws_only_parts_of_the_screen_and_leaves_nothing_stale() {
    for (balls, cards) in [(Style::SeventyFive, 1), (Style::SeventyFive, 3), (Style::Ninety, 2)] {
        for size in [Size::new(40, 24), Size::new(80, 19), Size::new(126, 45)] {
            let usual = options(Daub::Auto, &Pattern::STAGES);
            let options = Options { balls, cards, jackpot_calls: Some(9), ..usual };
            let mut viewer = round_of_six(options, 1);
            let (mut shown, mut wholes): (Buffer, _) = (viewer.draw(size, &[WHOLE]).to_buffer(), 0);
            while viewer.game.outcome().is_none() {
                viewer.tick();
                let parts = viewer.screen.changes().unwrap_or(&[WHOLE]).to_vec();
                wholes += usize::from(parts.contains(&WHOLE));
                for (x, y, cell) in viewer.draw(size, &parts).cells() {
                    shown[(x, y)] = cell.clone();
                }
                assert_eq!(shown, viewer.draw(size, &[WHOLE]).to_buffer());
            }
            assert!(wholes <= 6, "{wholes} in {size}");
        }
    }
}

#[test]
fn a_winners_card_comes_after_all_three_of_ones_own() {
    let finished = |seed| {
        let mut viewer =
            round_of_six(Options { cards: 3, ..options(Daub::Auto, &[Pattern::Line]) }, seed);
        while viewer.game.outcome().is_none() {
            viewer.tick();
        }
        viewer
    };
    let has_lost = |it: &Viewer| !it.game.outcome().unwrap().winners.contains(&Seat(0));
    let mut viewer = (0..).map(finished).find(has_lost).unwrap();
    let html = viewer.screen.html(&viewer.scene).board.0;
    assert_eq!(html.matches(r#"aria-label="Your card""#).count(), 3);
    assert!(html.contains("BINGO!"));
    let text = viewer.text(Size::new(80, 19));
    assert!(text.matches("Your card").count() == 3 && text.contains("BINGO!"), "{text}");
    viewer.screen.press(Press::Action(*Pages::NEXT), &viewer.scene);
    assert!(!viewer.text(Size::new(80, 19)).contains("Your card"));
}

#[test]
fn a_browser_shows_the_nickname_and_keeps_the_calls_out_of_more() {
    let ninety = Options { balls: Style::Ninety, ..options(Daub::Auto, &Pattern::STAGES) };
    let mut viewer = round_of_six(ninety, 0);
    (0..10).for_each(|_| _ = viewer.tick());
    let drawing = viewer.screen.html(&viewer.scene);
    let newest = nickname(viewer.scene.public::<Bingo>().called[9]);
    assert!(drawing.above.0.contains(&format!(">{newest}<")));
    let calls = drawing.above.0.split_once("<ol").unwrap().1.split_once("</ol>").unwrap().0;
    assert_eq!(calls.matches("<li").count(), 9);
    assert!(!drawing.below.0.contains("Called"));
}

#[test]
fn a_claim_with_no_win_needs_enter_and_what_is_half_typed_is_forgotten() {
    let Viewer { mut screen, scene, .. } = round_of_six(options(Daub::Manual, &[Pattern::Line]), 0);
    let later = Scene { now: MatchTime(scene.now.0 + 3000), ..scene.clone() };
    let mut last_move = |keys: &str, last_at: &Scene| {
        let mut response = Response::Ignored;
        for (at, key) in keys.char_indices() {
            let press = match key {
                'b' => Press::Action(CLAIM_KEY),
                '\r' => Press::Action(CONFIRM),
                _ => Press::Typed(Key::Char(key)),
            };
            response = screen.press(press, if at + 1 == keys.len() { last_at } else { &scene });
        }
        match response {
            Response::Act(action) => action.to_string(),
            _ => String::new(),
        }
    };
    assert_eq!(last_move("b", &scene), "");
    assert_eq!(last_move("bingo\r", &scene), r#""claim""#);
    assert_eq!(last_move("b-12", &scene), r#"{"daub":12}"#);
    assert_eq!(last_move("b3\r", &scene), r#"{"daub":3}"#);
    assert_eq!(last_move("19", &later), r#"{"daub":9}"#);
    assert_ne!(last_move("b\r", &later), r#""claim""#);
}

#[test]
fn the_list_of_who_is_closest_counts_ones_own_marks_at_once() {
    let mut viewer = round_of_six(options(Daub::Manual, &[Pattern::Blackout]), 0);
    // The others see a mark only with the next call.
    let (public, line) = loop {
        viewer.tick();
        if let Some((line, _)) = viewer.screen.offers().into_iter().find(|it| it.0.contains("daub"))
        {
            break (viewer.scene.public.clone(), line);
        }
    };
    viewer.act(0, serde_json::json!({"daub": line["daub ".len()..].parse::<u8>().unwrap()}));
    viewer.scene.public = public;
    viewer.screen.follow(&viewer.scene);
    let html = viewer.screen.html(&viewer.scene).above.0;
    assert!(html.contains("You</bdi>23 to go"), "{html}");
}
