//! The lobby of an arcade with fourteen games, some of them stand-ins.

use std::collections::BTreeSet;

use super::*;
use crate::{
    kit::Company,
    render::view::{LobbyCursor, LobbyFocus, ViewState},
    term::Key,
};

const SIZES: [Size; 6] =
    [USUAL, Size::new(50, 20), UPRIGHT, Size::new(66, 22), Size::new(120, 36), Size::new(160, 48)];

#[tokio::test]
async fn every_game_is_in_sight_in_its_group_at_every_size_and_has_its_boards() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let catalog: &Catalog = ada.catalog();
    assert_eq!(catalog.games().len(), 14);
    assert_eq!(
        ["bingo", "notakto", "snake"].map(|game| catalog.key(game).unwrap()),
        ['1', '2', '3']
    );
    for size in SIZES {
        let screen = text(&mut visit(&ada, "", "", UNICODE).await, size);
        let headings = Company::ALL.map(Company::heading);
        assert!(
            headings.iter().chain(&["Today", "Settings"]).all(|it| screen.contains(it)),
            "{screen}"
        );
        assert!(!screen.contains("Classic") && !screen.contains("People ["), "{screen}");
        let mut boards = visit(&ada, "", "l", UNICODE).await;
        for info in catalog.games() {
            let name = info.name.to_uppercase();
            assert!(screen.contains(&name), "{name}:\n{screen}");
            if !info.boards.is_empty() {
                boards.handle(InputEvent::Key(Key::Char(catalog.key(info.id).unwrap()))).await;
                let screen = text(&mut boards, size);
                assert!(
                    screen.contains(&name) && screen.contains(&format!("{}: ", info.name)),
                    "{screen}"
                );
            }
        }
    }
}

#[tokio::test]
async fn the_arrows_reach_every_game_at_every_size() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    for size in SIZES {
        let (mut lobby, mut rng) =
            (visit(&ada, "", "", UNICODE).await, crate::engine::Seed::numbered(0).rng("walk", 0));
        text(&mut lobby, size);
        let mut reached = BTreeSet::new();
        for _ in 0..3000 {
            let arrow = rng.pick(&[Key::Up, Key::Down, Key::Left, Key::Right]).unwrap();
            lobby.handle(InputEvent::Key(arrow)).await;
            if let ViewState::Lobby(LobbyCursor { focus: LobbyFocus::Game(at), .. }) =
                lobby.stack.view().state
            {
                reached.insert(at);
            }
        }
        assert_eq!(reached.len(), 14, "{size}");
    }
}

#[tokio::test]
async fn the_chat_has_no_panel_until_someone_speaks() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let size = Size::new(160, 48);
    assert!(!text(&mut visit(&ada, "", "", UNICODE).await, size).contains("Chat"));
}
