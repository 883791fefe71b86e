//! The keymap, held against every screen.

use super::*;
use crate::{
    games::GamesConfig,
    kit::Catalog,
    pages::key_groups::{key_groups, new_clash},
    term::Key,
    ui::{Keymap, STEERING_PRESETS},
};

#[test]
fn no_two_actions_on_a_screen_share_a_key_or_a_name() {
    let groups = key_groups(&Catalog::new(&GamesConfig::default()));
    let mut keymap = Keymap::default();
    for preset in (0..STEERING_PRESETS.len()).map(Some).chain([None]) {
        keymap.steer_with(preset);
        for group in &groups {
            assert_eq!(keymap.clashes(&group.controls), [], "{}", group.title);
        }
    }
    let actions: Vec<_> = groups.iter().flat_map(|group| &group.controls.actions).collect();
    for action in &actions {
        assert!(
            actions.iter().all(|other| other.name != action.name || other == action),
            "{action:?}"
        );
    }
}

#[test]
fn a_key_that_was_chosen_before_an_action_took_it_does_not_block_other_changes() {
    let groups = key_groups(&Catalog::new(&GamesConfig::default()));
    let mut before = Keymap::default();
    before.bind(crate::pages::room_actions::SKIP, Some(Key::Char('n')));
    assert!(new_clash(&groups, &Keymap::default(), &before).is_some());
    let mut after = before.clone();
    after.steer_with(Some(0));
    assert_eq!(new_clash(&groups, &before, &after), None);
}

#[tokio::test]
async fn every_screens_actions_are_in_a_group_and_its_hints_among_them() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let groups = key_groups(ada.catalog());
    for (game, keys, _) in SCREENS {
        let mut visit = visit(&ada, game, keys, UNICODE).await;
        let actions = visit.controls().actions;
        let holds_them = |group: &crate::pages::key_groups::KeyGroup| {
            actions.iter().all(|action| group.controls.actions.contains(action))
        };
        assert!(groups.iter().any(holds_them), "{game} {keys:?}");
        let actions = visit
            .stack
            .view()
            .controls()
            .with(&[crate::ui::keys::HELP, crate::ui::keys::BACK])
            .actions;
        for hint in visit.stack.view().hints() {
            assert!(
                hint.actions.iter().all(|action| actions.contains(action)),
                "{game} {keys:?}: {hint:?}"
            );
        }
    }
}

#[tokio::test]
async fn no_footer_or_help_shows_a_letter_that_the_player_has_replaced() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;

    let lettered: Vec<_> =
        key_groups(ada.catalog()).into_iter().flat_map(|group| group.controls.actions).collect();
    let mut changed = ada.settings();
    for action in &lettered {
        for key in action.default_keys {
            if let Key::Char(letter @ 'a'..='z') = *key {
                changed.keys.bind(*action, Some(Key::Alt(letter)));
            }
        }
    }
    for (game, keys, _) in
        SCREENS.iter().filter(|(_, keys, _)| !["?", "s\x1b[A\x1b[A\r"].contains(keys))
    {
        choose(&ada, Settings::default()).await;
        let mut visit = visit(&ada, game, keys, UNICODE).await;
        choose(&ada, changed.clone()).await;
        let mut shown = text(&mut visit, Size::new(160, 70));
        if !visit.controls().is_text {
            visit.handle(InputEvent::Key(Key::Char('?'))).await;
            shown += &text(&mut visit, Size::new(160, 70));
        }
        // These letters are words or marks.
        let lone = shown.split([' ', '\n']).find(|word| {
            let opens_a_game = shown.contains("Lobby") && crate::kit::GAME_KEYS.contains(word);
            word.len() == 1
                && ("b"..="z").contains(word)
                && !["v", "x", "o"].contains(word)
                && !opens_a_game
        });
        assert_eq!(lone, None, "{shown}");
    }
}

#[tokio::test]
async fn a_games_text_field_gets_question_marks_and_pastes() {
    let arcade = Arcade::with(faulty::catalog());
    let keys = "=why?\x1b[200~ tm\x1b[201~";
    let mut visit = visit(&arcade.account("ada").await, "faulty", keys, UNICODE).await;
    let screen = text(&mut visit, USUAL);
    assert!(screen.contains("why?tm") && !screen.contains("Help"), "{screen}");
}
