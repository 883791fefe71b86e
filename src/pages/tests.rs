//! Pages as data, with nothing drawn.

use super::{
    account::Account,
    hall_of_fame,
    leaderboard::Leaderboards,
    people::People,
    profile::{self, ProfilePage},
    rooms::RoomsPage,
    saves::Saves,
    settings::SettingsPage,
    setup::SetupPage,
    today::TodayPage,
    trophies::Trophies,
    welcome::Welcome,
    *,
};
use crate::{
    base::{Day, Month, PlayerId},
    hub::{Destination, Honour},
    store::Champion,
    testing::{Arcade, play},
    ui::keys::CONFIRM,
};

fn honour(board: &str, rank: u32, name: &str) -> Honour {
    let champion = Champion {
        month: Month::of(Day(20_000)),
        game: "snake".into(),
        board: board.into(),
        bots: false,
        rank,
        player: PlayerId(1),
        name: name.into(),
        score: 9,
        details: Default::default(),
    };
    Honour { champion, board: board.into(), record: "9".into() }
}

#[tokio::test]
async fn every_page_offers_only_its_own_actions_and_fills_its_columns() {
    let arcade = Arcade::new();
    let (ada, bob) = (arcade.account("ada").await, arcade.account("bob").await);
    let _games = (play(&ada, "notakto --local").await, play(&bob, "bingo").await);
    let models: [Box<dyn Model>; 11] = [
        Box::new(Account::new(ada.clone())),
        Box::new(Leaderboards::new(ada.clone(), None).await.unwrap()),
        Box::new(People::new(ada.clone())),
        Box::new(ProfilePage::new(ada.player(), ada.clone())),
        Box::new(RoomsPage::new(ada.clone())),
        Box::new(Saves::new(ada.clone())),
        Box::new(SettingsPage(ada.clone())),
        Box::new(SetupPage::of_game(ada.clone(), 0).await.unwrap()),
        Box::new(TodayPage::new(ada.clone())),
        Box::new(Trophies::new(ada.player(), ada.clone())),
        Box::new(Welcome(ada.clone())),
    ];
    for mut model in models {
        let page = model.view().await.unwrap();
        let offers = page.rows().iter().flat_map(|row| &row.offers).chain(&page.offers);
        for action in offers.flat_map(|offer| offer.actions) {
            assert!(
                *action == CONFIRM || page.actions.contains(action),
                "{}: {action:?}",
                page.title
            );
        }
        let list = page.list().unwrap();
        assert!(
            list.rows.iter().all(|row| row.cells.len() == list.columns.len().max(1)),
            "{}",
            page.title
        );
        assert!(!list.rows.is_empty() || !list.when_empty.is_empty(), "{}", page.title);
    }
}

#[tokio::test]
async fn a_setups_options_decide_what_is_played() {
    let arcade = Arcade::new();
    let mut setup = SetupPage::of_game(arcade.account("ada").await, 1).await.unwrap();
    let page = setup.view().await.unwrap();
    let row = page.rows().iter().position(|row| row.cells[0] == "With a friend").unwrap();
    setup.update(Intent::Set { row, option: 0, value: 0 }).await.unwrap();
    assert_eq!(setup.view().await.unwrap().rows()[row].options[0].value(), "1");
    let Ok(Step::Go(Destination::Play(request))) = setup.update(Intent::Choose(row)).await else {
        panic!("it led nowhere");
    };
    assert_eq!(request.config.title, "1 board, with a friend");
}

#[test]
fn the_hall_of_fame_has_a_row_for_each_board_with_its_champion_first() {
    let honours = [
        honour("Best run", 1, "ada"),
        honour("Best run", 3, "cyd"),
        honour("Battles won", 2, "bob"),
    ];
    let page = Page::new("", "", hall_of_fame::blocks(&honours));
    let rows: Vec<_> = page.rows().iter().map(|row| &row.cells[1..]).collect();
    assert_eq!(
        rows,
        [["★ ada", "Best run", "9", "", "cyd, 9"], ["", "Battles won", "", "bob, 9", ""]]
    );
}

#[tokio::test]
async fn a_profile_sums_up_its_seasons_by_the_best_place() {
    let arcade = Arcade::new();
    let ada = arcade.account("ada").await;
    let mut profile = ada.profile(ada.player(), 1).await.unwrap();
    profile.honours = vec![honour("Battles won", 3, "ada"), honour("Best run", 1, "ada")];
    let Block::Facts(career) = &profile::blocks(&profile)[0] else { panic!("it has no career") };
    assert!(career.facts.contains(&("Seasons", "1st in Best run, and 1 more".into())));
}
