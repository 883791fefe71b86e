//! An arcade with ten games, some of them stand-ins.

use super::*;
use crate::{term::Key, testing::faulty};

#[tokio::test]
async fn games_that_are_out_of_sight_are_named_or_counted() {
    for (arcade, sign) in [
        (Arcade::new(), "6 Tall Tales  7 Doodle ►"),
        (Arcade::with(faulty::ten_games()), "6 more ►"),
    ] {
        let mut lobby = visit(&arcade.account("ada").await, "", "", UNICODE).await;
        let screen = text(&mut lobby, Size::new(66, 22));
        assert!(screen.contains(sign), "{screen}");
    }
}

#[tokio::test]
async fn each_game_can_be_seen_and_reached_at_every_size() {
    let arcade = Arcade::with(faulty::ten_games());
    let ada = arcade.account("ada").await;
    let catalog: &Catalog = ada.catalog();
    assert_eq!(catalog.games().len(), 10);
    for size in [USUAL, Size::new(50, 20), UPRIGHT, Size::new(66, 22), Size::new(160, 48)] {
        let (mut lobby, mut boards) =
            (visit(&ada, "", "", UNICODE).await, visit(&ada, "", "l", UNICODE).await);
        for info in catalog.games() {
            let (name, screen) = (info.name.to_uppercase(), text(&mut lobby, size));
            assert!(
                screen.contains(&name) && screen.contains("Settings") && screen.contains("Daily"),
                "{screen}"
            );
            let has_picture = screen.contains("B  I  N  G  O")
                || screen.contains("a picture")
                || screen.contains("ZARF?")
                || screen.contains("─ A ─");
            assert_eq!(has_picture, size.width >= 66, "{screen}");
            lobby.handle(InputEvent::Key(Key::Right)).await;

            if info.boards.is_empty() {
                continue;
            }
            boards.handle(InputEvent::Key(Key::Char(catalog.key(info.id).unwrap()))).await;
            let screen = text(&mut boards, size);
            assert!(
                screen.contains(&name) && screen.contains(&format!("{}: ", info.name)),
                "{screen}"
            );
        }
    }
}
